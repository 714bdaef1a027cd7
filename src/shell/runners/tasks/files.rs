//! Finds a runner's files. Each round of reads costs the host a millisecond or more, so the likely names are asked for
//! together, and the folders above only once those are missing.

use crate::shell::eval::{Shell, Sought, io, resolve};
use crate::shell::limits::Walk;
use crate::shell::{Partial, literal};
use wildmatch::WildMatch;

/// How many folders above the current one are searched.
pub const MAX_ABOVE: usize = 6;
/// The most paths that a pattern is taken to name.
pub const MAX_MATCHES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct TaskFile<'a> {
    pub path: Partial<'a>,
    pub folder: Partial<'a>,
    pub text: Partial<'a>,
    /// The command may or may not have rewritten it, so the text holds each version.
    pub has_versions: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Search<'a> {
    Found(TaskFile<'a>),
    Missing,
    /// The answer has to wait for the next reading, or the file is too long.
    Unread,
}

impl<'a> Search<'a> {
    pub fn found(self) -> Option<TaskFile<'a>> {
        if let Self::Found(file) = self { Some(file) } else { None }
    }
}

pub fn current_folder<'a>(shell: &Shell<'a, '_>) -> Partial<'a> {
    io::path(shell, literal("."))
}

pub fn parent<'a>(shell: &Shell<'a, '_>, path: Partial) -> Partial<'a> {
    resolve(shell.arena(), path, literal(".."))
}

/// The folders above one, nearest first.
pub fn above<'a>(shell: &Shell<'a, '_>, folder: Partial<'a>) -> Vec<Partial<'a>> {
    let next = |folder: &Partial<'a>| (!folder.ends_with('/') && !folder.is_unknown()).then(|| parent(shell, *folder));
    std::iter::successors(Some(folder), next).skip(1).take(MAX_ABOVE).collect()
}

/// The first of `names` in the first of `folders` that has one.
pub fn first<'a>(shell: &mut Shell<'a, '_>, folders: &[Partial<'a>], names: &[Partial]) -> Walk<Search<'a>> {
    let mut search = Search::Missing;
    for (folder, name) in folders.iter().flat_map(|folder| names.iter().map(move |name| (*folder, *name))) {
        let path = io::path_from(shell, folder, name);
        match (shell.task_file(path)?, search) {
            (Sought::Text { text, has_versions }, Search::Missing) => {
                return Ok(Search::Found(TaskFile { path, folder: parent(shell, path), text, has_versions }));
            }
            (Sought::Unread, _) => search = Search::Unread,
            _ => {}
        }
    }
    Ok(search)
}

/// The same in one folder. A start of the path that is not known, as in `$ROOT/web`, is taken for the project's folder.
pub fn within<'a>(shell: &mut Shell<'a, '_>, folder: Partial<'a>, names: &[Partial]) -> Walk<Search<'a>> {
    let search = first(shell, &[folder], names)?;
    let Search::Missing = search else { return Ok(search) };
    let guess = |name: &Partial| {
        let path = resolve(shell.arena(), folder, *name);
        path.trim_unknown_start().strip_prefix("/").filter(|_| path.starts_unknown())
    };
    let guesses = Vec::from_iter(names.iter().filter_map(guess));
    Ok(match first(shell, &[Partial::START], &guesses)? {
        // It may be the wrong file, so what it runs is not said to run in any known folder.
        Search::Found(file) => {
            let folder = Partial::concat(shell.arena(), &[Partial::UNKNOWN, file.folder.slice(Partial::START.len()..)]);
            Search::Found(TaskFile { folder, ..file })
        }
        search => search,
    })
}

/// The same in a folder, or else in the nearest one above it.
pub fn nearest<'a>(shell: &mut Shell<'a, '_>, folder: Partial<'a>, names: &[Partial]) -> Walk<Search<'a>> {
    match within(shell, folder, names)? {
        Search::Missing => first(shell, &above(shell, folder), names),
        search => Ok(search),
    }
}

/// Whether a name fits a pattern, in which `*` and each hole stand for any text.
pub fn fits(pattern: Partial, name: &str) -> bool {
    pattern == name
        || ((pattern.contains('*') || !pattern.is_known())
            && pattern.len().max(name.len()) < 256
            && WildMatch::new(&pattern.filled("*")).matches(name))
}

/// The paths on disk that a pattern names from `folder`. `**` stands for one folder or two.
pub fn glob<'a>(shell: &mut Shell<'a, '_>, folder: Partial<'a>, pattern: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
    shell.budget().spend(100 + folder.len() + pattern.len())?;
    let (arena, pattern) = (shell.arena(), resolve(shell.arena(), folder, pattern));
    let Some((start, _)) = pattern.split_once('*').and_then(|(start, _)| start.rsplit_once('/')) else {
        return Ok(vec![pattern]);
    };
    let mut paths = vec![start];
    for part in pattern.slice(start.len() + 1..).split('/') {
        let inside = |shell: &mut Shell<'a, '_>, folders: &[Partial<'a>]| -> Walk<Vec<Partial<'a>>> {
            let mut found = Vec::new();
            for &folder in folders {
                let names = if part.contains('*') { shell.names_in(folder)? } else { vec![part] };
                shell.budget().spend(names.len() * 40)?;
                let is_named = |name: &&Partial| {
                    **name == part || (!name.starts_with('.') && **name != "node_modules" && fits(part, name))
                };
                found.extend(names.iter().filter(is_named).map(|name| resolve(arena, folder, *name)));
            }
            found.truncate(MAX_MATCHES);
            Ok(found)
        };
        paths = inside(shell, &paths)?;
        if part == "**" {
            paths.extend(inside(shell, &paths)?);
            paths.truncate(MAX_MATCHES);
        }
    }
    Ok(paths)
}
