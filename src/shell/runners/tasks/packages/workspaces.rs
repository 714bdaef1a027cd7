//! Which packages a command line chooses: the nearest one, or some of a project's workspaces.

use super::manifest::Package;
use crate::shell::eval::{Shell, resolve};
use crate::shell::flags::Parsed;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files::{self, Search, TaskFile};
use crate::shell::{Partial, literal};

const MANIFEST: &[Partial] = &[literal("package.json")];

#[derive(Debug, Default)]
pub struct Selection<'a> {
    /// Names, folders or patterns of either.
    pub filters: Vec<Partial<'a>>,
    pub is_all: bool,
    has_root: bool,
}

impl<'a> Selection<'a> {
    pub fn take(&mut self, flags: &Parsed<'a>) {
        self.filters.extend(flags.values("filter"));
        self.is_all |= ["workspaces", "recursive", "r"].iter().any(|flag| flags.is_on(flag));
        self.has_root |= ["include-workspace-root", "workspace-root", "w", "top-level", "T", "all", "A"]
            .iter()
            .any(|flag| flags.is_on(flag));
    }

    pub fn is_some(&self) -> bool {
        self.is_all || self.has_root || !self.filters.is_empty()
    }
}

/// The entries under `packages:` in `pnpm-workspace.yaml`, as a block or in brackets.
fn pnpm_patterns(text: Partial<'_>) -> Vec<Partial<'_>> {
    let mut lines = text.lines().skip_while(|line| !line.starts_with("packages:"));
    let first = lines.next().map(|line| line.slice("packages:".len()..));
    let block = lines.take_while(|line| !line.starts_with(|c: char| c.is_ascii_alphabetic()));
    let entries =
        first.into_iter().chain(block).filter_map(|line| line.split('#').next()).flat_map(|line| line.split(','));
    let bare = entries.map(|entry| entry.part(entry.as_str().trim_matches([' ', '-', '[', ']', '"', '\''])));
    bare.filter(|entry| !entry.is_empty()).collect()
}

/// The nearest package that has workspaces, and their patterns.
fn root<'a>(shell: &mut Shell<'a, '_>) -> Walk<Option<(Partial<'a>, Vec<Partial<'a>>)>> {
    let here = files::current_folder(shell);
    for folder in [vec![here], files::above(shell, here)].concat() {
        let (of_pnpm, of_npm) = (
            files::first(shell, &[folder], &[literal("pnpm-workspace.yaml")])?,
            files::first(shell, &[folder], MANIFEST)?,
        );
        if matches!((of_pnpm, of_npm), (Search::Unread, _) | (_, Search::Unread)) {
            break;
        }
        let mut patterns = of_pnpm.found().map_or(Vec::new(), |file| pnpm_patterns(file.text));
        if let Some(file) = of_npm.found().filter(|file| file.text.contains("\"workspaces\"")) {
            patterns.extend(Package::read(shell, file)?.workspaces);
        }
        if !patterns.is_empty() {
            return Ok(Some((folder, patterns)));
        }
    }
    Ok(None)
}

/// Whether a filter may choose a package. One that goes by dependencies or by what has changed may choose any.
fn chooses<'a>(shell: &mut Shell<'a, '_>, filter: Partial<'a>, file: TaskFile<'a>) -> Walk<bool> {
    if filter.contains("...") || filter.contains('[') || !filter.is_known() {
        return Ok(true);
    }
    shell.budget().spend(200)?;
    let path = resolve(shell.arena(), files::current_folder(shell), filter.trim_by('{').trim_by('}'));
    let is_inside = file.folder.strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    if is_inside || (filter.contains('/') && files::fits(path, &file.folder)) {
        return Ok(true);
    }
    let name = if filter.contains('*') || file.text.contains(&*filter) {
        Package::read(shell, file)?.name
    } else {
        return Ok(false);
    };
    Ok(files::fits(filter, &name) || name.rsplit_once('/').is_some_and(|(_, unscoped)| files::fits(filter, &unscoped)))
}

/// The `package.json` of each package that is chosen.
pub fn select<'a>(shell: &mut Shell<'a, '_>, selection: &Selection<'a>) -> Walk<Vec<TaskFile<'a>>> {
    let root = if selection.is_some() { root(shell)? } else { None };
    let Some((root, patterns)) = root else {
        return Ok(Vec::from_iter(files::nearest(shell, files::current_folder(shell), MANIFEST)?.found()));
    };
    let (refused, wanted): (Vec<Partial>, Vec<Partial>) =
        selection.filters.iter().partition(|one| one.starts_with('!'));
    let mut folders = Vec::new();
    for pattern in
        patterns.iter().filter(|one| !one.starts_with('!') && (selection.is_all || !selection.filters.is_empty()))
    {
        folders.extend(files::glob(shell, root, *pattern)?);
        // The command may have made a workspace, which is in no listing yet.
        let start = resolve(shell.arena(), root, pattern.trim_by('*'));
        let named = wanted.iter().filter_map(|filter| filter.split('/').next_back());
        folders.extend(named.filter(|_| pattern.ends_with('*')).map(|name| resolve(shell.arena(), start, name)));
    }
    folders.truncate(files::MAX_MATCHES);
    folders.extend((selection.has_root || !wanted.is_empty()).then_some(root));
    let mut chosen = Vec::new();
    for (at, &folder) in folders.iter().enumerate() {
        shell.budget().spend(at)?;
        let Some(file) = files::first(shell, &[folder], MANIFEST)?.found().filter(|_| !folders[..at].contains(&folder))
        else {
            continue;
        };
        let mut is_chosen = wanted.is_empty() || (selection.has_root && folder == root);
        for filter in &wanted {
            is_chosen = is_chosen || chooses(shell, *filter, file)?;
        }
        for filter in refused.iter().filter(|one| one.is_known() && !one.contains(['.', '['])) {
            is_chosen = is_chosen && !chooses(shell, filter.slice(1..), file)?;
        }
        chosen.extend(is_chosen.then_some(file));
    }
    Ok(chosen)
}
