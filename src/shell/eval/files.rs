//! The files that a command reads: those it wrote itself, and those the caller fetches from disk.

use crate::api::guard::{File, Wanted};
use crate::shell::hole;
use crate::shell::limits::{Budget, MAX_FILES, Stop, Walk};
use bumpalo::Bump;
use std::collections::BTreeMap;

/// Enough for most scripts, and to see that a file is a compiled program.
const FIRST_READ: u32 = 32 * 1024;
/// The most that the host reads at once.
const FULL_READ: u32 = 4 * 1024 * 1024;

const MAX_UNNAMED_PIECES: usize = 64;
const UNKNOWN_LINE: &str = "\n\0\n";

/// Part of what flows through a pipe or sits in a file. A file is fetched only once its text matters.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    File(&'a str),
    /// What a file held before the command may have written to it: nothing, if it did not exist.
    Earlier(&'a str),
    /// No text, but a note that the text around it was made from this file.
    Source(&'a str),
}

pub type Stream<'a> = &'a [Piece<'a>];
pub const UNKNOWN: Stream = &[Piece::Text(hole::ONE)];

/// The input of a command that has no pipe or redirection.
pub const NO_INPUT: Stream = &[Piece::Text(hole::MANY)];

pub struct Files<'a> {
    arena: &'a Bump,
    fetched: &'a [File],
    written: BTreeMap<&'a str, Stream<'a>>,
    pub wanted: Vec<Wanted>,
}

/// `path` from `folder`, without `.` and with each `..` applied.
pub fn resolve<'a>(arena: &'a Bump, folder: &str, path: &str) -> &'a str {
    let is_rooted = path.starts_with('/') || hole::leads(path) || path.get(1..2) == Some(":");
    let folder = if is_rooted { "" } else { folder };
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." && last != &hole::START[1..] => {
                parts.pop_if(|last| !hole::is_unknown(last));
            }
            _ => parts.push(part),
        }
    }
    let root = if (if is_rooted { path } else { folder }).starts_with('/') { "/" } else { "" };
    // Quoted or not, an unknown stretch of a path is the same stretch.
    arena.alloc_str(&[root, &parts.join("/")].concat().replace(hole::MANY, hole::ONE))
}

impl<'a> Files<'a> {
    pub fn new(arena: &'a Bump, fetched: &'a [File]) -> Self {
        Self { arena, fetched, written: BTreeMap::new(), wanted: Vec::new() }
    }

    pub fn open(&self, path: &'a str) -> Stream<'a> {
        self.written.get(path).copied().unwrap_or_else(|| self.arena.alloc([Piece::File(path)]))
    }

    /// What the file holds now, for a write that may keep it.
    pub fn earlier(&self, path: &'a str) -> Stream<'a> {
        self.written.get(path).copied().unwrap_or_else(|| self.arena.alloc([Piece::Earlier(path)]))
    }

    pub fn write(&mut self, path: &'a str, content: &[Stream<'a>], budget: &mut Budget) -> Walk {
        budget.spend(content.iter().map(|stream| stream.len()).sum())?;
        let mut pieces = content.concat();
        // Writes of unknown text to an unknown path pile up in one file, and say no more than one does.
        if hole::is_unknown(path) && pieces.len() > MAX_UNNAMED_PIECES {
            pieces.retain(|piece| matches!(piece, Piece::Text(text) if hole::is_signed(text)));
            pieces.push(Piece::Text(UNKNOWN_LINE));
        }
        self.written.insert(path, self.arena.alloc_slice_copy(&pieces));
        Ok(())
    }

    /// A name that no other file has.
    pub fn temporary(&mut self) -> &'a str {
        let path = &*self.arena.alloc_str(&format!("{}{}", hole::ONE, self.written.len()));
        self.written.insert(path, &[]);
        path
    }

    /// The start of a file on disk, or all of it. Nothing, while it has yet to be fetched.
    fn fetch(&mut self, path: &str, length: u32) -> Walk<Option<&'a str>> {
        let path = path.strip_prefix(hole::START).map_or(path, |rest| rest.trim_start_matches('/'));
        if path.is_empty()
            || !hole::is_known(path)
            || path.starts_with("/dev/")
            || path.starts_with("/proc/")
            || path.len() > 4096
        {
            return Ok(None);
        }
        let found = self.fetched.iter().rfind(|file| file.wanted.path == path);
        let text = found.and_then(|file| file.text.as_deref());
        if found.is_some_and(|file| {
            file.wanted.length >= length
                || text.is_none_or(|text| text.len() < (file.wanted.length as usize).saturating_sub(3))
        }) {
            return Ok(text.map(|text| text.trim_start_matches('\u{feff}')));
        }
        let wanted = Wanted { path: path.into(), length: if found.is_some() { length } else { FIRST_READ }, work: 0 };
        if !self.wanted.contains(&wanted) {
            if self.wanted.len() + self.fetched.len() >= MAX_FILES {
                return Err(Stop::Work);
            }
            self.wanted.push(wanted);
        }
        Ok(None)
    }

    /// Enough of a stream to tell what kind of file it is.
    pub fn start(&mut self, stream: Stream<'a>) -> Walk<Option<&'a str>> {
        for piece in stream {
            match *piece {
                Piece::Text(text) => return Ok(Some(text)),
                Piece::File(path) => return self.fetch(path, FIRST_READ),
                Piece::Source(_) => {}
                Piece::Earlier(path) => {
                    if let Some(text) = self.fetch(path, FIRST_READ)? {
                        return Ok(Some(text));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A stream's text, with a hole for each file that cannot be read.
    pub fn read(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<&'a str> {
        let mut texts = Vec::new();
        for piece in stream {
            let text = match *piece {
                Piece::Text(text) => text,
                Piece::File(path) => self.fetch(path, FULL_READ)?.unwrap_or(hole::ONE),
                Piece::Earlier(path) => self.fetch(path, FULL_READ)?.unwrap_or_default(),
                Piece::Source(_) => continue,
            };
            budget.spend(1 + text.len() / 64)?;
            texts.push(text);
        }
        Ok(if let [only] = texts[..] { only } else { self.arena.alloc_str(&texts.concat()) })
    }
}
