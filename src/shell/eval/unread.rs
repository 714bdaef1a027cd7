//! What is left to do when a walk ends at a limit: the scripts that it did not get to must not hide a write.
//!
//! Every script that the command or another script names is fetched, and searched.

use super::disk::{Disk, SCRIPT_READ};
use super::{paths, scripts};
use crate::api::guard::{File, Wanted};
use crate::shell::limits::{self, Budget};
use crate::shell::{Partial, Setting, literal};
use bumpalo::Bump;

const MAX_SEARCHED: usize = 64;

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
        let is_path = matches!(bytes[at + 1..], [b's', b'h', ..] | [b'/', ..]);
        if !is_path || at < done {
            return None;
        }
        let start = at - bytes[..at].iter().rev().take_while(|byte| is_in_path(byte)).count();
        done = at + bytes[at..].iter().take_while(|byte| is_in_path(byte)).count();
        let line = &bytes[memchr::memrchr(b'\n', &bytes[start.saturating_sub(200)..start])
            .map_or(start, |end| start.saturating_sub(200) + end + 1)..start];
        let word = &text[start..done];
        let is_script = (word.ends_with(".sh") && !word.rsplit('/').next()?.starts_with('.'))
            || (word.starts_with("./") && !word[2..].contains('.'));
        let path = match bytes[..start].last() {
            Some(b'$') => word.split_once('/')?.1,
            _ => word.trim_start_matches('/'),
        };
        (is_script && !is_only_mentioned(word, line)).then_some(path)
    })
}

/// Whether a script that the command may run shows a sign of more than a read, or else the files that it takes to tell.
/// They are to come back with `work` as the work spent.
pub fn is_suspect(command: &str, setting: Setting, work: usize) -> Result<bool, Vec<Wanted>> {
    let Setting { files, watchlist, library, .. } = setting;
    let (arena, mut budget) = (Bump::new(), Budget::default());
    // While there is work left, the answer only decides whether to go on, and a hint is enough for that.
    let hint_counts = work < limits::TOTAL_BUDGET;
    let mut texts = files.iter().filter_map(|file| file.text.as_deref());
    let is_suspect = |text| library.is_suspect(Partial::clean(&arena, text), hint_counts, watchlist, &mut budget);
    let is_of_interest = hint_counts && scripts::is_of_interest(watchlist, Partial::clean(&arena, command));
    if is_of_interest || texts.any(is_suspect) {
        return Ok(true);
    }
    let wanted = unfetched(command, files, work);
    // A walk finds out which of so many are run for less than it takes to read them all.
    if hint_counts && wanted.len() > MAX_SEARCHED {
        return Ok(true);
    }
    if wanted.is_empty() { Ok(false) } else { Err(wanted) }
}

/// The scripts that the command or a file names, and that have yet to be fetched.
fn unfetched(command: &str, files: &[File], work: usize) -> Vec<Wanted> {
    let (arena, mut disk) = (Bump::new(), Disk::new(files));
    let texts = files.iter().filter_map(|file| Some((&*file.wanted.path, file.text.as_deref()?)));
    for (path, text) in texts.chain([("command", command)]) {
        let path = paths::resolve(&arena, Partial::START, Partial::clean(&arena, path));
        let beside = paths::resolve(&arena, path, literal(".."));
        for name in named_scripts(text).take(limits::MAX_FILES) {
            for folder in [beside, Partial::START] {
                // Past the limit on files, those that have been searched are all there is to go by.
                _ = disk.fetch(paths::resolve(&arena, folder, Partial::clean(&arena, name)), SCRIPT_READ);
            }
        }
    }
    disk.wanted.iter_mut().for_each(|file| file.work = work as u32);
    disk.wanted
}
