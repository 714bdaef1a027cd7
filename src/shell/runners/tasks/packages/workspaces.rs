//! Which packages a command line chooses: the nearest one, or some of a project's workspaces.

use super::Manager;
use super::manifest::Package;
use crate::shell::eval::{Shell, io, resolve};
use crate::shell::flags::Parsed;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files::{self, Search, TaskFile};
use crate::shell::{Partial, literal};
use bumpalo::Bump;

const MANIFEST: &[Partial] = &[literal("package.json")];
/// An install is followed into the workspaces of a project only if it has no more than this many. Their scripts seldom
/// write, and reading them all would leave too little of the budget for the rest of the command.
const MAX_INSTALLED: usize = 32;

#[derive(Debug, Default)]
pub struct Selection<'a> {
    /// Names, folders or patterns of either.
    pub filters: Vec<Partial<'a>>,
    pub is_all: bool,
    pub has_root: bool,
}

/// The package that has the workspaces.
#[derive(Debug)]
pub struct Root<'a> {
    folder: Partial<'a>,
    patterns: Vec<Partial<'a>>,
    pub has_modern_yarn: bool,
}

impl<'a> Selection<'a> {
    pub const WHOLE: Self = Self { filters: Vec::new(), is_all: true, has_root: true };

    pub(super) fn take(&mut self, arena: &'a Bump, manager: Manager, flags: &Parsed<'a>) {
        let is_on = |names: &[&str]| names.iter().any(|flag| flags.is_on(flag));
        for filter in flags.values(if manager == Manager::Npm { "workspace" } else { "filter" }) {
            // To bun, that is every package but the root.
            if manager == Manager::Bun && filter == "*" { self.is_all = true } else { self.filters.push(filter) }
        }
        if manager == Manager::Yarn {
            self.filters.extend(flags.values("exclude").map(|name| Partial::concat(arena, &[literal("!"), name])));
        }
        self.is_all |= is_on(&["workspaces", "recursive", "r"]) || (manager == Manager::Pnpm && is_on(&["parallel"]));
        self.has_root |= is_on(&["include-workspace-root", "workspace-root", "w", "top-level", "T"]);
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

pub fn nearest<'a>(shell: &mut Shell<'a, '_>) -> Walk<Search<'a>> {
    files::nearest(shell, files::current_folder(shell), MANIFEST)
}

pub fn is_package<'a>(shell: &mut Shell<'a, '_>, folder: Partial<'a>) -> Walk<bool> {
    let folder = io::path(shell, folder);
    Ok(files::first(shell, &[folder], MANIFEST)?.found().is_some())
}

/// The nearest package that has workspaces. The folders above this one are asked for together.
pub fn root<'a>(shell: &mut Shell<'a, '_>) -> Walk<Option<Root<'a>>> {
    let (here, mut is_awaited) = (files::current_folder(shell), false);
    for folder in [vec![here], files::above(shell, here)].concat() {
        let (of_pnpm, of_npm) = (
            files::first(shell, &[folder], &[literal("pnpm-workspace.yaml")])?,
            files::first(shell, &[folder], MANIFEST)?,
        );
        is_awaited |= matches!((of_pnpm, of_npm), (Search::Unread, _) | (_, Search::Unread));
        if is_awaited && folder == here {
            break;
        } else if is_awaited {
            continue;
        }
        let patterns = of_pnpm.found().map_or(Vec::new(), |file| pnpm_patterns(file.text));
        shell.budget().scan(of_pnpm.found().map_or(0, |file| file.text.len()) + patterns.len() * 80)?;
        let mut root = Root { folder, patterns, has_modern_yarn: false };
        if let Some(file) = of_npm.found().filter(|file| file.text.contains("\"workspaces\"")) {
            let package = Package::read(shell, file)?;
            root.patterns.extend(package.workspaces);
            root.has_modern_yarn = package.has_modern_yarn;
        }
        if !root.patterns.is_empty() {
            return Ok(Some(root));
        }
    }
    Ok(None)
}

impl<'a> Root<'a> {
    fn members(&self, shell: &mut Shell<'a, '_>) -> Walk<Vec<Partial<'a>>> {
        let mut folders = Vec::new();
        for pattern in self.patterns.iter().filter(|one| !one.starts_with('!')) {
            folders.extend(files::glob(shell, self.folder, *pattern)?);
        }
        Ok(folders)
    }
}

/// The `package.json` in each of the folders that has one.
fn manifests<'a>(shell: &mut Shell<'a, '_>, folders: &[Partial<'a>]) -> Walk<Vec<TaskFile<'a>>> {
    let mut found = Vec::new();
    for (at, folder) in folders.iter().enumerate() {
        shell.budget().spend(at)?;
        found.extend(files::first(shell, &[*folder], MANIFEST)?.found().filter(|_| !folders[..at].contains(folder)));
    }
    Ok(found)
}

/// The packages that an install is for: the project's root, and then its workspaces.
pub fn project<'a>(shell: &mut Shell<'a, '_>) -> Walk<Vec<TaskFile<'a>>> {
    let (nearest, root) = (nearest(shell)?.found(), root(shell)?);
    let Some(root) = root else { return Ok(Vec::from_iter(nearest)) };
    let mut folders = [vec![root.folder], root.members(shell)?].concat();
    if nearest.is_some_and(|file| !folders.contains(&file.folder)) {
        return Ok(Vec::from_iter(nearest));
    } else if folders.len() > MAX_INSTALLED + 1 {
        folders.retain(|folder| *folder == root.folder || nearest.is_some_and(|file| file.folder == *folder));
    }
    manifests(shell, &folders)
}

/// Whether a filter may choose a package. One that goes by dependencies or by what has changed may choose any.
fn chooses<'a>(shell: &mut Shell<'a, '_>, filter: Partial<'a>, file: TaskFile<'a>) -> Walk<bool> {
    if filter.contains("...") || filter.contains('[') || !filter.is_known() {
        return Ok(true);
    }
    shell.budget().spend(200)?;
    let path = io::path(shell, filter.trim_by('{').trim_by('}'));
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
    let Some(root) = root else { return Ok(Vec::from_iter(nearest(shell)?.found())) };
    let (refused, wanted): (Vec<Partial>, Vec<Partial>) =
        selection.filters.iter().partition(|one| one.starts_with('!'));
    let mut folders = if selection.is_all || !selection.filters.is_empty() { root.members(shell)? } else { Vec::new() };
    // The command may have made a workspace, which is in no listing yet.
    for pattern in root.patterns.iter().filter(|one| !one.starts_with('!') && one.ends_with('*')) {
        let start = resolve(shell.arena(), root.folder, pattern.trim_by('*'));
        let named = wanted.iter().filter_map(|filter| filter.split('/').next_back());
        folders.extend(named.map(|name| resolve(shell.arena(), start, name)));
    }
    folders.truncate(files::MAX_MATCHES);
    folders.extend((selection.has_root || !wanted.is_empty()).then_some(root.folder));
    let mut chosen = Vec::new();
    for file in manifests(shell, &folders)? {
        let mut is_chosen = wanted.is_empty() || (selection.has_root && file.folder == root.folder);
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
