//! Finds the script that a word names, among the files on disk and those that the command wrote.

use super::files::Stream;
use super::shell::Shell;
use super::{io, paths};
use crate::shell::limits::{self, Walk};
use crate::shell::{Partial, literal};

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
    let (arena, mut found) = (shell.arena, Vec::new());
    for &folder in shell.variables.get("PWD").iter().filter_map(|value| value.first()) {
        let path = paths::resolve(arena, folder, word);
        let mut paths = vec![path];
        if let Some(tail) = path.trim_unknown_start().strip_prefix("/").filter(|_| path.starts_unknown()) {
            let beside = paths::resolve(arena, io::path(shell, shell.variables.text("BASH_SOURCE")), literal(".."));
            let above = ["..", "../..", "../../.."].map(|up| paths::resolve(arena, Partial::START, literal(up)));
            let nearby = [beside, folder, Partial::START, above[0], above[1], above[2]];
            paths.extend(nearby.iter().map(|folder| paths::resolve(arena, *folder, tail)));
        }
        for (index, path) in paths.into_iter().enumerate() {
            shell.budget.spend(limits::COMMAND + path.len())?;
            let stream = if word.starts_with("/dev/") {
                io::open(shell, word)?
            } else {
                shell.files.open(path, &mut shell.budget)?
            };
            if let Some(start) = shell.files.start(stream)? {
                found.push(Located { path, stream, start, is_guessed: index > 0 });
                break;
            }
        }
    }
    Ok(found)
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

/// Whether a file that the verdict depends on has yet to be fetched.
pub fn is_waiting(shell: &Shell) -> bool {
    shell.files.disk.is_needed
}
