//! The files on disk. The core does no I/O, so it names those that it wants, and is run again with their text.

use crate::api::guard::{File, Wanted};
use crate::shell::Partial;
use crate::shell::limits::{MAX_FILES, Stop, Walk};

/// Enough for most scripts, and to see that a file is a compiled program.
pub const FIRST_READ: u32 = 32 * 1024;
/// The most that the host reads at once.
pub const FULL_READ: u32 = 4 * 1024 * 1024;

#[derive(Debug)]
pub struct Disk<'a> {
    fetched: &'a [File],
    pub wanted: Vec<Wanted>,
}

impl<'a> Disk<'a> {
    pub fn new(fetched: &'a [File]) -> Self {
        Self { fetched, wanted: Vec::new() }
    }

    /// The start of a file on disk, or all of it. Nothing, while it has yet to be fetched.
    pub fn fetch(&mut self, path: Partial, length: u32) -> Walk<Option<&'a str>> {
        let path =
            path.strip_prefix(&Partial::START).map_or(path, |rest| rest.part(rest.as_str().trim_start_matches('/')));
        let path = path.known().unwrap_or_default();
        if path.is_empty() || path.starts_with("/dev/") || path.starts_with("/proc/") || path.len() > 4096 {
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
}
