//! Finds the script that a word names, among the files on disk and those that the command wrote.

use super::files::Stream;
use super::shell::Shell;
use super::{io, paths};
use crate::shell::limits::{self, Walk};
use crate::shell::{Partial, literal};
use wildmatch::WildMatch;

/// A file that a path may mean.
#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub path: Partial<'a>,
    pub stream: Stream<'a>,
    /// Enough of it to read its `#!` line.
    pub start: Partial<'a>,
    /// Its folder was not known, and a nearby one has a file of its name.
    pub is_guessed: bool,
}

/// The text files that a path may mean. An unknown folder at its start is taken for a nearby one.
pub fn files<'a>(shell: &mut Shell<'a, '_>, word: Partial<'a>) -> Walk<Vec<Located<'a>>> {
    if !paths::file_name(word).is_known() {
        shell.note_unknown_name();
        shell.repeats.built_names += usize::from(!word.is_unknown());
    }
    let (arena, mut found) = (shell.arena, Vec::<Located>::new());
    let mut tried = Vec::new();
    for &folder in shell.variables.get("PWD").iter().filter_map(|value| value.first()) {
        let path = shell.files.path(folder, word);
        let mut paths = vec![path];
        if let Some(tail) = path.trim_unknown_start().strip_prefix("/").filter(|_| path.starts_unknown()) {
            let beside = paths::resolve(arena, io::path(shell, shell.variables.text("BASH_SOURCE")), literal(".."));
            let above = ["..", "../..", "../../.."].map(|up| paths::resolve(arena, Partial::START, literal(up)));
            let nearby = [beside, folder, Partial::START, above[0], above[1], above[2]];
            paths.extend(nearby.iter().map(|folder| paths::resolve(arena, *folder, tail)));
        }
        for (index, path) in paths.into_iter().enumerate() {
            // Many folders lead to one path, if it is absolute or guessed.
            if tried.contains(&path) {
                if found.iter().any(|one| one.path == path) {
                    break;
                }
                continue;
            }
            tried.push(path);
            shell.budget.spend(limits::COMMAND + path.len())?;
            let stream = if word.starts_with("/dev/") {
                io::open(shell, word)?
            } else {
                shell.files.open(path, &mut shell.budget)?
            };
            let (waits, start) = (shell.files.disk.waits, shell.files.start(stream)?);
            if index > 0 {
                shell.files.disk.waits = waits;
            }
            if let Some(start) = start {
                found.push(Located { path, stream, start, is_guessed: index > 0 });
                break;
            }
        }
    }
    Ok(found)
}

/// The folders that the command has put on the `PATH`, and whether each comes before all those that it did not.
fn added_to_path<'a>(shell: &Shell<'a, '_>) -> Vec<(Partial<'a>, bool)> {
    let (mut folders, mut is_first) = (Vec::new(), true);
    for folder in shell.variables.in_environment("PATH").iter().flat_map(|path| path.split(':')).take(16) {
        let is_own = folder.starts_with(&*Partial::START) || !(folder.is_unknown() || folder.starts_with('/'));
        folders.extend(is_own.then_some((folder, is_first)));
        is_first &= is_own;
    }
    folders
}

/// The script with this name in a folder that the command has put on the `PATH`.
pub fn on_path<'a>(shell: &mut Shell<'a, '_>, name: Partial<'a>) -> Walk<Option<Partial<'a>>> {
    for (folder, _) in added_to_path(shell) {
        let word = Partial::join(shell.arena, &[folder, name], "/");
        if (!folder.starts_unknown() || shell.files.is_written(io::path(shell, word)))
            && !files(shell, word)?.is_empty()
        {
            return Ok(Some(word));
        }
    }
    Ok(None)
}

/// The stub that surely runs in a program's place: the command wrote it, made it executable and put it first on the `PATH`.
pub fn stub<'a>(shell: &Shell<'a, '_>, name: &str) -> Option<Partial<'a>> {
    if shell.context.is_in_stub || shell.files.executables.is_empty() {
        return None;
    }
    let (folder, _) = added_to_path(shell).into_iter().next().filter(|(_, is_first)| *is_first)?;
    let path = io::path(shell, Partial::join(shell.arena, &[folder, Partial::from_walk(name)], "/"));
    shell.files.is_surely_executable(path).then_some(path)
}

/// The scripts on disk that a pattern such as `tests/*.sh` names, if they can be listed.
pub(super) fn matching<'a>(shell: &mut Shell<'a, '_>, pattern: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
    let (folder, name) = pattern.rsplit_once('/').unwrap_or((literal("."), pattern));
    if !name.is_known() || !name.contains('*') || !name.ends_with(".sh") || folder.contains(['*', '?']) {
        return Ok(Vec::new());
    }
    let (arena, path, matcher) = (shell.arena, io::path(shell, folder), WildMatch::new(&name));
    let names = shell.names_in(path)?.into_iter().filter(|one| !one.starts_with('.') && matcher.matches(one));
    Ok(names.map(|one| Partial::join(arena, &[folder, one], "/")).collect())
}

/// Whether the command has written tainted text to a file of this name.
pub fn may_be_tainted(shell: &Shell, word: Partial) -> bool {
    shell.files.may_have_written_taint(io::path(shell, word))
}

/// The one spelling of a path.
pub fn resolved<'a>(shell: &Shell<'a, '_>, word: Partial<'a>) -> Partial<'a> {
    io::path(shell, word)
}

/// Counts a look for a module that code imports, and answers whether it is within the limit.
pub fn spare_import(shell: &mut Shell) -> bool {
    shell.imports += 1;
    shell.imports <= limits::MAX_IMPORTS
}

/// Whether this reading waits for a file, and so will be followed by another.
pub fn is_waiting(shell: &Shell) -> bool {
    shell.is_provisional()
}
