//! Finds the scripts that a text names, without parsing it.
//!
//! They are fetched ahead of a long walk, which would otherwise start again for each. And they are searched when a walk
//! ends at a limit, since those that it did not get to must not hide a write.

use super::disk::{Disk, SCRIPT_READ};
use super::{Library, paths};
use crate::api::guard::{File, Wanted};
use crate::shell::limits::{self, Budget};
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;

/// A script that names this many others lists them, and runs few.
const MAX_NAMED: usize = 24;
/// Once there are this many files, only those that are sourced are fetched ahead.
const MAX_AHEAD: usize = 64;
pub const SCRIPT_ENDINGS: [&str; 5] = [".sh", ".py", ".js", ".mjs", ".ts"];

/// Whether a script's name stands in a comment or a sentence, as in "see other.sh". `before` is the start of its line.
fn is_only_mentioned(word: &str, before: &[u8]) -> bool {
    let before = before.trim_ascii();
    let is_plain = |word: &[u8]| {
        let word = word.strip_prefix(b"(").unwrap_or(word);
        !word.is_empty() && word.iter().all(|byte| byte.is_ascii_alphabetic() || b",.:".contains(byte)) && word != b"."
    };
    let runs = |word: &[u8]| {
        let starters =
            ["bash", "sh", "zsh", "source", "exec", "env", "sudo", "time", "then", "else", "do", "in", "run"];
        starters.iter().any(|starter| starter.as_bytes() == word)
    };
    let mut last = before.rsplit(u8::is_ascii_whitespace);
    let is_prose = !word.contains('/')
        && last.clone().take(2).filter(|word| is_plain(word)).count() == 2
        && !last.next().is_some_and(runs);
    is_prose || before.starts_with(b"#")
}

/// A word that may be the path of a script, without the variable that it starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Named<'t> {
    path: &'t str,
    is_sourced: bool,
}

fn named_scripts(text: &str) -> impl Iterator<Item = Named<'_>> {
    let is_in_path = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'.' | b'-' | b'_');
    let bytes = text.as_bytes();
    let mut done = 0;
    memchr::memchr_iter(b'.', bytes).filter_map(move |at| {
        let after = &bytes[at + 1..];
        if at < done
            || !matches!(
                after,
                [b's', b'h', ..] | [b'p', b'y', ..] | [b'j' | b't', b's', ..] | [b'm', b'j', ..] | [b'/', ..]
            )
        {
            return None;
        }
        let start = at - bytes[..at].iter().rev().take_while(|byte| is_in_path(byte)).count();
        done = at + bytes[at..].iter().take_while(|byte| is_in_path(byte)).count();
        let word = &text[start..done];
        let is_script = (SCRIPT_ENDINGS.iter().any(|end| word.ends_with(end))
            && !word.rsplit('/').next()?.starts_with('.'))
            || (word.starts_with("./") && !word[2..].contains('.'));
        let before = is_script.then(|| &bytes[start.saturating_sub(200)..start])?;
        let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
        let path = match line.last() {
            Some(b'$') => word.split_once('/')?.1,
            _ => word.trim_start_matches('/'),
        };
        let is_sourced = [". ", "source "].iter().any(|verb| line.trim_ascii_start().starts_with(verb.as_bytes()));
        (!is_only_mentioned(word, line)).then_some(Named { path, is_sourced })
    })
}

/// The files of the task runners that a text seems to start.
fn task_files(text: &str) -> impl Iterator<Item = Named<'static>> {
    const RUNNERS: [(&[&str], &str); 3] =
        [(&["npm ", "yarn ", "bun "], "package.json"), (&["make "], "Makefile"), (&["just "], "justfile")];
    let is_run = move |word: &&str| {
        memchr::memmem::find_iter(text.as_bytes(), word).any(|at| {
            let before = text[..at].trim_end_matches([' ', '\t', 'p']);
            before.is_empty() || before.ends_with(['\n', ';', '&', '|', '(', '!']) || before.ends_with("if")
        })
    };
    RUNNERS.iter().filter(move |(words, _)| words.iter().any(is_run)).map(|(_, path)| Named { path, is_sourced: false })
}

/// Asks for the scripts that the text at `path` names, beside it and in the command's folder.
fn fetch<'t>(disk: &mut Disk, arena: &Bump, path: &str, names: impl Iterator<Item = Named<'t>>) {
    let path = paths::resolve(arena, Partial::START, Partial::clean(arena, path));
    let beside = paths::resolve(arena, path, literal(".."));
    for name in names.map(|name| Partial::clean(arena, name.path)) {
        // Past the limit on files, those that have been fetched are all there is to go by.
        _ = disk.fetch(paths::resolve(arena, beside, name), SCRIPT_READ);
        if !name.starts_with("../") {
            _ = disk.fetch(paths::resolve(arena, Partial::START, name), SCRIPT_READ);
        }
    }
}

/// The first `most` scripts that a text names.
fn distinct(text: &str, most: usize) -> Vec<Named<'_>> {
    let (mut names, mut all) = (Vec::new(), named_scripts(text));
    while names.len() < most
        && let Some(name) = all.next()
    {
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

fn shell_script(file: &File) -> Option<(&str, &str)> {
    let (path, text) = (&*file.wanted.path, file.text.as_deref()?);
    let is_other = SCRIPT_ENDINGS[1..].iter().chain(&[".json", ".md"]).any(|end| path.ends_with(end));
    (!is_other).then_some((path, text))
}

/// The shell scripts among some files, each with its path.
pub fn scripts(files: &[File]) -> impl Iterator<Item = (&str, &str)> {
    files.iter().filter_map(shell_script).filter(|(path, text)| path.ends_with(".sh") || text.starts_with("#!"))
}

/// What a walk of the `latest` of `files` will probably ask for.
pub fn ahead(latest: &[File], files: &[File]) -> Vec<Wanted> {
    let (arena, mut disk) = (Bump::new(), Disk::new(files));
    for (path, text) in scripts(latest) {
        let names = distinct(text, MAX_NAMED);
        let count = files.len() + disk.wanted.len();
        let may_run_all = names.len() < MAX_NAMED && count < MAX_AHEAD;
        let is_likely = |name: &Named| may_run_all || (name.is_sourced && count < limits::MAX_FILES / 2);
        fetch(&mut disk, &arena, path, names.into_iter().filter(is_likely));
        fetch(&mut disk, &arena, "command", task_files(text));
    }
    disk.wanted
}

/// Every script that the command or the `latest` of `files` name, and that has yet to be fetched.
pub fn remaining(command: &str, latest: &[File], files: &[File]) -> Vec<Wanted> {
    let (arena, mut disk) = (Bump::new(), Disk::new(files));
    for (path, text) in latest.iter().filter_map(shell_script).chain([("command", command)]) {
        fetch(&mut disk, &arena, path, task_files(text));
        fetch(&mut disk, &arena, path, distinct(text, limits::MAX_FILES).into_iter());
    }
    disk.wanted
}

/// Whether one of these files shows a sign of more than a read, or if `hint_counts`, a hint of that.
pub fn has_suspect(files: &[File], hint_counts: bool, library: &Library, watchlist: &dyn Watchlist) -> bool {
    let (arena, mut budget) = (Bump::new(), Budget::default());
    let mut texts = files.iter().filter_map(|file| file.text.as_deref());
    texts.any(|text| library.is_suspect(Partial::clean(&arena, text), hint_counts, watchlist, &mut budget))
}
