//! Finds the scripts that a text names, without parsing it.
//!
//! They are fetched ahead of a long walk, which would otherwise start again for each. And they are searched when a walk
//! ends at a limit, since those that it did not get to must not hide a write.

use super::disk::{Disk, SCRIPT_READ};
use super::paths;
use crate::api::guard::{File, Wanted};
use crate::shell::limits;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// A shorter script is soon walked again.
const MIN_SURVEYED: usize = 2048;
/// A script that names more than this many others lists them, and runs few.
const MAX_NAMED: usize = 24;
/// Nothing more is fetched ahead once there are this many files.
const MAX_AHEAD: usize = 64;
const ENDINGS: [&str; 5] = [".sh", ".py", ".js", ".mjs", ".ts"];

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

/// The words of a text that may be paths of scripts, without the variable that they start with.
fn named_scripts(text: &str) -> impl Iterator<Item = &str> {
    let is_in_path = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'.' | b'-' | b'_');
    let bytes = text.as_bytes();
    let mut done = 0;
    memchr::memchr_iter(b'.', bytes).filter_map(move |at| {
        let is_path = matches!(bytes[at + 1..], [b's', b'h', ..] | [b'/', ..] | [b'p', b'y', ..] | [b'j' | b't', b's', ..] | [b'm', b'j', ..]);
        if !is_path || at < done {
            return None;
        }
        let start = at - bytes[..at].iter().rev().take_while(|byte| is_in_path(byte)).count();
        done = at + bytes[at..].iter().take_while(|byte| is_in_path(byte)).count();
        let before = &bytes[start.saturating_sub(200)..start];
        let line = || &before[memchr::memrchr(b'\n', before).map_or(before.len(), |end| end + 1)..];
        let word = &text[start..done];
        let is_script = (ENDINGS.iter().any(|end| word.ends_with(end)) && !word.rsplit('/').next()?.starts_with('.'))
            || (word.starts_with("./") && !word[2..].contains('.'));
        let path = match bytes[..start].last() {
            Some(b'$') => word.split_once('/')?.1,
            _ => word.trim_start_matches('/'),
        };
        (is_script && !is_only_mentioned(word, line())).then_some(path)
    })
}

/// The scripts that `texts` name, each of which is given with its own path, and that are not among `files`.
fn unfetched<'t>(texts: impl Iterator<Item = (&'t str, &'t str)>, files: &[File], most: usize) -> Vec<Wanted> {
    let (arena, mut disk) = (Bump::new(), Disk::new(files));
    for (path, text) in texts {
        let path = paths::resolve(&arena, Partial::START, Partial::clean(&arena, path));
        let (beside, mut names) = (paths::resolve(&arena, path, literal("..")), Vec::new());
        for name in named_scripts(text) {
            names.extend((names.len() <= most && !names.contains(&name)).then_some(name));
        }
        for name in names.iter().filter(|_| names.len() <= most || most == limits::MAX_FILES) {
            for folder in [beside, Partial::START] {
                // Past the limit on files, those that have been searched are all there is to go by.
                _ = disk.fetch(paths::resolve(&arena, folder, Partial::clean(&arena, name)), SCRIPT_READ);
            }
        }
    }
    disk.wanted
}

fn shell_script(file: &File) -> Option<(&str, &str)> {
    let (path, text) = (&*file.wanted.path, file.text.as_deref()?);
    let is_other = ENDINGS[1..].iter().chain(&[".json", ".md"]).any(|end| path.ends_with(end));
    (!is_other).then_some((path, text))
}

/// The long scripts among some files, each with its path.
pub fn long_scripts(files: &[File]) -> impl Iterator<Item = (&str, &str)> {
    let is_script = |path: &str, text: &str| path.ends_with(".sh") || text.starts_with("#!");
    files.iter().filter_map(shell_script).filter(move |(path, text)| text.len() >= MIN_SURVEYED && is_script(path, text))
}

/// What a walk of the `latest` of `files` will probably ask for.
pub fn ahead(latest: &[File], files: &[File]) -> Vec<Wanted> {
    let mut wanted = unfetched(long_scripts(latest), files, MAX_NAMED);
    wanted.truncate(MAX_AHEAD.saturating_sub(files.len()));
    wanted
}

/// Every script that the command or the `latest` of `files` name, and that has yet to be fetched.
pub fn remaining(command: &str, latest: &[File], files: &[File]) -> Vec<Wanted> {
    unfetched(latest.iter().filter_map(shell_script).chain([("command", command)]), files, limits::MAX_FILES)
}
