//! The files on disk. The core does no I/O, so it names those that it wants, and is run again with their text.

use crate::api::guard::{Aspect, File, Wanted};
use crate::shell::Partial;
use crate::shell::limits::{MAX_BYTES, MAX_FILES, Stop, Walk};

/// Enough for most scripts, and to see that a file is a compiled program.
pub const FIRST_READ: u32 = 32 * 1024;
/// The longest script.
pub const SCRIPT_READ: u32 = MAX_BYTES as u32;
/// The most that the host reads at once.
pub const FULL_READ: u32 = 4 * 1024 * 1024;

/// What a look at a file finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found<'a> {
    Text(&'a str),
    Missing,
    TooLong,
    /// The command may have changed it by now.
    Changed,
    /// Its path is not known, or it has not been fetched.
    Unknown,
}

#[derive(Debug)]
pub struct Disk<'a> {
    pub fetched: &'a [File],
    pub wanted: Vec<Wanted>,
    /// Whether the verdict depends on one of the files that are wanted.
    pub is_needed: bool,
    /// How many times the walk has gone on without something that is probably there. Any other file is presumed missing.
    pub waits: usize,
    /// Whether something that only adds detail is wanted.
    pub lacks_detail: bool,
}

/// The path as the caller is given it: absolute, or from the folder that the command starts in.
fn for_caller(path: Partial<'_>) -> Option<&str> {
    let path = path.strip_prefix(&Partial::START).map_or(path, |rest| rest.part(rest.as_str().trim_start_matches('/')));
    path.known().filter(|path| !path.starts_with("/dev/") && !path.starts_with("/proc/") && path.len() <= 4096)
}

/// Most other paths are guesses: a word that may be a file, a module that may be local, a script in a folder above.
fn is_probably_there(path: &str) -> bool {
    path.ends_with(".sh") && !path.starts_with("../") && !path.starts_with("/../") && path.rfind('/') != Some(0)
}

impl<'a> Disk<'a> {
    pub fn new(fetched: &'a [File]) -> Self {
        Self { fetched, wanted: Vec::new(), is_needed: false, waits: 0, lacks_detail: false }
    }

    /// The start of a file on disk, or all of it. Nothing, while it has yet to be fetched.
    pub fn fetch(&mut self, path: Partial, length: u32) -> Walk<Option<&'a str>> {
        let Some(path) = for_caller(path).filter(|path| !path.is_empty()) else { return Ok(None) };
        let found = self.fetched.iter().rfind(|file| file.wanted.aspect == Aspect::Text && file.wanted.path == path);
        let text = found.and_then(|file| file.text.as_deref());
        if found.is_some_and(|file| {
            file.wanted.length >= length
                || text.is_none_or(|text| text.len() < (file.wanted.length as usize).saturating_sub(3))
        }) {
            return Ok(text.map(|text| text.trim_start_matches('\u{feff}')));
        }
        // A file that is named as a script is no compiled program, and reading it in two steps would cost a reading.
        let first = if path.ends_with(".sh") { SCRIPT_READ } else { FIRST_READ };
        let wanted = Wanted::new(Aspect::Text, path, if found.is_some() { length } else { first });
        self.is_needed = true;
        self.waits += usize::from(found.is_some() || is_probably_there(path));
        if !self.wanted.contains(&wanted) {
            if self.wanted.len() + self.fetched.len() >= MAX_FILES {
                return Err(Stop::Work);
            }
            self.wanted.push(wanted);
        }
        Ok(None)
    }

    /// A file of fewer than `limit` bytes that the verdict can do without.
    pub fn look(&mut self, path: Partial, limit: u32) -> Found<'a> {
        if path == "/dev/null" {
            return Found::Missing;
        }
        for_caller(path).map_or(Found::Unknown, |path| self.ask(Aspect::Text, path, limit))
    }

    /// Where a folder really is, with every link followed.
    pub fn real_path(&mut self, folder: Partial) -> Found<'a> {
        let Some(path) = for_caller(folder) else { return Found::Unknown };
        self.ask(Aspect::RealPath, path, FIRST_READ)
    }

    /// The names in a folder, one a line.
    pub fn list(&mut self, folder: Partial) -> Found<'a> {
        let Some(path) = for_caller(folder) else { return Found::Unknown };
        let wanted = self.wanted.len();
        let found = self.ask(Aspect::Names, path, FULL_READ);
        self.is_needed |= self.wanted.len() > wanted;
        self.waits += self.wanted.len() - wanted;
        found
    }

    /// Whether a file has been asked for in this reading. If so, the walk does not presume that it is missing.
    pub fn waits_for(&mut self, path: Partial) -> bool {
        let is_asked = for_caller(path).is_some_and(|path| self.wanted.iter().any(|wanted| wanted.path == path));
        self.waits += usize::from(is_asked);
        is_asked
    }

    fn ask(&mut self, aspect: Aspect, path: &str, limit: u32) -> Found<'a> {
        let path = if path.is_empty() { "." } else { path };
        let is_it = |wanted: &Wanted| (wanted.aspect, wanted.length) == (aspect, limit) && wanted.path == path;
        match self.fetched.iter().find(|file| is_it(&file.wanted)).map(|file| file.text.as_deref()) {
            Some(None) => return Found::Missing,
            // The caller drops a character that the limit cuts in two.
            Some(Some(text)) if text.len() + 3 >= limit as usize => return Found::TooLong,
            Some(Some(text)) => return Found::Text(text.trim_start_matches('\u{feff}')),
            None => {}
        }
        // Half of the files are kept for those that are needed.
        if self.wanted.len() + self.fetched.len() < MAX_FILES / 2 && !self.wanted.iter().any(is_it) {
            self.wanted.push(Wanted::new(aspect, path, limit));
            self.lacks_detail = true;
        }
        Found::Unknown
    }
}
