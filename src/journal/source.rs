//! The history folder as its readers see it, whether the binary reads it or the mod fetches it.

use super::about::About;
use super::index::{self, Draft};
use super::layout;
use super::summary::Outline;
use crate::sort::sorted;
use memchr::memmem::Finder;
use std::{cell::OnceCell, rc::Rc};

/// What a source must fetch before it can answer.
#[derive(Debug, PartialEq)]
pub enum Need {
    List(Vec<String>),
    Read(Vec<String>),
    /// What some conversations are called. Each is given by its id, and a folder that it ran in.
    About(Vec<(String, String)>),
}

/// The history folder. The binary's answers at once; the mod's may first need something fetched.
pub trait Source {
    /// The entries of a folder in the history folder, or of that itself for an empty path.
    fn list(&mut self, path: &str) -> Result<Folder, Need>;
    /// Why a folder that was just listed gave none of its stored entries, unless the source reports that itself.
    fn list_fault(&self, _path: &str) -> Option<&str> {
        None
    }
    /// A file's content, or none if it cannot be read.
    fn read(&mut self, path: &str) -> Result<Option<Rc<Vec<u8>>>, Need>;
    /// What is kept about a conversation. If nothing is, it is taken from its transcript, should that still be there.
    fn about(&mut self, session: &str, folder: &str) -> Result<About, Need>;
    /// The part of `need` that has not been fetched. A reader that must wait asks for what it will want next too.
    fn lacking(&self, need: Need) -> Need {
        need
    }
    fn now_ms(&self) -> i64;
    /// Writes a file of the index, and removes it again unless it is still current. A failure costs only time.
    fn keep(&mut self, draft: Draft);
    /// Removes files of the index.
    fn remove_stale(&mut self, paths: &[String]);
}

/// A folder's entries, each as `NAME/SIZE/MODIFIED` and a NUL. They stay one text, because handing 20,000 of them to
/// the wasm one by one takes longer than listing them.
#[derive(Clone, Debug, Default)]
pub struct Folder(Rc<Listed>);

#[derive(Debug, Default)]
struct Listed {
    text: String,
    days: OnceCell<Rc<[String]>>,
    stamp: OnceCell<u64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'f> {
    pub name: &'f str,
    line: &'f str,
}

impl Entry<'_> {
    /// An entry as it stands in a [`Folder`]. Whatever is not a regular file has 0 for both numbers.
    pub fn spelled(name: &str, size: u64, modified_ms: i64) -> String {
        format!("{name}/{size}/{modified_ms}\0")
    }

    pub fn holds_records(&self) -> bool {
        self.name.ends_with(".jsonl")
    }

    pub fn size(&self) -> usize {
        self.line[self.name.len()..].split('/').nth(1).and_then(|size| size.parse().ok()).unwrap_or(0)
    }

    /// When it last changed, if that is known.
    pub fn modified_ms(&self) -> Option<i64> {
        self.line.rsplit('/').next()?.parse().ok().filter(|ms| *ms > 0)
    }
}

impl From<String> for Folder {
    fn from(text: String) -> Self {
        Self(Rc::new(Listed { text, ..Listed::default() }))
    }
}

impl Folder {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let (text, mut start) = (self.0.text.as_str(), 0);
        memchr::memchr_iter(0, text.as_bytes()).map(move |end| {
            let line = &text[std::mem::replace(&mut start, end + 1)..end];
            Entry { name: &line[..memchr::memchr(b'/', line.as_bytes()).unwrap_or(line.len())], line }
        })
    }

    /// A quick test for whether an entry's name may hold this text.
    pub(super) fn mentions(&self, text: &Finder) -> bool {
        text.find(self.0.text.as_bytes()).is_some()
    }

    /// The same folder with some more entries, which replace any of their names, and whose times are not known.
    pub(super) fn with(&self, names: &[&str]) -> Self {
        let others = self.entries().filter(|entry| !names.contains(&entry.name)).flat_map(|entry| [entry.line, "\0"]);
        Self::from(String::from_iter(others.chain(names.iter().flat_map(|name| [name, "/0/0\0"]))))
    }

    /// The days in the history folder, the earliest first.
    pub fn days(&self) -> Rc<[String]> {
        let days = self.entries().filter(|entry| layout::is_day(entry.name));
        self.0.days.get_or_init(|| sorted(days.map(|entry| String::from(entry.name))).into()).clone()
    }

    /// A number that changes with the name, size or time of any file of records. It is 0 where there is none.
    pub(super) fn stamp(&self) -> u64 {
        let hashes = self.entries().filter(Entry::holds_records).map(|entry| index::hash(0, entry.line));
        *self.0.stamp.get_or_init(|| hashes.fold(0, u64::wrapping_add))
    }
}

/// What could not be read.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct ReadFaults {
    pub damaged_lines: usize,
    pub newer_files: usize,
    pub unreadable_files: usize,
    /// The folders that could not be listed, each with the cause. The history folder itself has an empty name.
    pub unlisted: Vec<(String, String)>,
}

impl ReadFaults {
    /// Whether files were missed that another try may reach.
    pub fn has_missed_files(&self) -> bool {
        self.unreadable_files > 0 || !self.unlisted.is_empty()
    }

    pub(super) fn add(&mut self, outline: &Outline) {
        self.damaged_lines += outline.damaged_lines;
        self.newer_files += outline.newer_files;
    }

    pub(super) fn list(&mut self, source: &mut dyn Source, path: &str) -> Result<Folder, Need> {
        let folder = source.list(path)?;
        self.unlisted.extend(source.list_fault(path).map(|cause| (path.into(), cause.into())));
        Ok(folder)
    }
}
