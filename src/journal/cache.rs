//! The mod's copy of the history folder: what has been fetched, and what is yet to be saved.

use super::layout;
use super::record::Record;
use super::scan::{Need, Source};
use crate::api::journal::Entry;
use std::{collections::BTreeMap, rc::Rc};

/// Past this much fetched text, the oldest days are fetched again when they are next needed.
const MAX_BYTES: usize = 40 * 1024 * 1024;

#[derive(Debug)]
struct Unsaved {
    line: String,
    /// It is in the text that is being written now.
    is_merged: bool,
}

#[derive(Debug, Default)]
pub struct Cache {
    /// Each folder's entries, or why it could not be listed.
    lists: BTreeMap<String, Result<Rc<[Entry]>, String>>,
    texts: BTreeMap<String, Option<Rc<Vec<u8>>>>,
    bytes: usize,
    unsaved: BTreeMap<String, Vec<Unsaved>>,
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl Cache {
    /// Puts a record's line in its file. `is_new` says that it is not there yet.
    pub fn put(&mut self, path: &str, line: String, is_new: bool) {
        if !self.unsaved.contains_key(path) {
            self.unsaved.insert(path.into(), Vec::new());
        }
        let Some(lines) = self.unsaved.get_mut(path) else { return };
        let id = layout::id_of(line.as_bytes());
        let known = if is_new { None } else { lines.iter().position(|one| layout::id_of(one.line.as_bytes()) == id) };
        let unsaved = Unsaved { line, is_merged: false };
        match known {
            Some(at) => lines[at] = unsaved,
            None => lines.push(unsaved),
        }
    }

    pub fn unsaved_paths(&self) -> impl Iterator<Item = &String> {
        self.unsaved.keys()
    }

    pub fn unsaved_lines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unsaved.iter().flat_map(|(path, lines)| lines.iter().map(move |one| (path.as_str(), one.line.as_str())))
    }

    /// The file that a record is waiting to be saved in.
    pub fn unsaved_path_of(&self, record: &Record) -> Option<&str> {
        let line = record.to_line();
        self.unsaved_lines().find(|(_, other)| *other == line).map(|(path, _)| path)
    }

    pub fn merge(&mut self, path: &str, text: &str) -> String {
        let lines = self.unsaved.get_mut(path).map_or(&mut [][..], Vec::as_mut_slice);
        lines.iter_mut().for_each(|one| one.is_merged = true);
        layout::merge(text, lines.iter().map(|one| one.line.as_str()))
    }

    pub fn saved(&mut self, path: &str) {
        if let Some(lines) = self.unsaved.get_mut(path) {
            lines.retain(|one| !one.is_merged);
            if lines.is_empty() {
                self.unsaved.remove(path);
            }
        }
        self.changed(path);
    }

    /// A file has been written or removed.
    pub fn changed(&mut self, path: &str) {
        self.forget(path);
        self.lists.remove(folder_of(path));
        self.lists.remove("");
    }

    /// Drops the unsaved lines of some records, by their ids.
    pub fn discard_lines(&mut self, is_chosen: &dyn Fn(&str) -> bool) {
        let has_chosen = |one: &Unsaved| {
            layout::id_of(one.line.as_bytes()).and_then(|id| str::from_utf8(id).ok()).is_some_and(is_chosen)
        };
        self.unsaved.values_mut().for_each(|lines| lines.retain(|one| !has_chosen(one)));
    }

    /// Drops the unsaved lines of a session, or of all.
    pub fn discard(&mut self, session: Option<&str>) {
        let name = session.map(|session| format!("/{}_", layout::session_name(session))).unwrap_or_default();
        self.unsaved.retain(|path, _| !path.contains(&name));
    }

    /// Forgets what other processes may have changed since `day`, and what could not be fetched.
    pub fn refresh(&mut self, day: &str) {
        self.lists.retain(|folder, listed| !folder.is_empty() && folder.as_str() < day && listed.is_ok());
        self.texts.retain(|path, text| text.is_some() && path.as_str() < day);
        self.bytes = self.texts.values().flatten().map(|text| text.len()).sum();
    }

    fn forget(&mut self, path: &str) {
        self.bytes -= self.texts.remove(path).flatten().map_or(0, |text| text.len());
    }

    pub fn listed(&mut self, path: String, entries: Vec<Entry>) {
        self.lists.insert(path, Ok(entries.into()));
    }

    pub fn list_failed(&mut self, path: String, cause: String) {
        self.lists.insert(path, Err(cause));
    }

    pub fn loaded(&mut self, path: String, text: Option<String>) {
        self.forget(&path);
        while self.bytes > MAX_BYTES
            && let Some(oldest) = self.texts.keys().next().cloned()
        {
            self.forget(&oldest);
        }
        self.bytes += text.as_ref().map_or(0, String::len);
        self.texts.insert(path, text.map(|text| Rc::new(text.into_bytes())));
    }
}

impl Source for Cache {
    fn list(&mut self, path: &str) -> Result<Rc<[Entry]>, Need> {
        let listed = self.lists.get(path).ok_or_else(|| Need::List(path.into()))?.clone().unwrap_or_default();
        let name_here = |unsaved: &'_ String| {
            let (day, name) = unsaved.split_once('/')?;
            (path.is_empty() || path == day).then(|| String::from(if path.is_empty() { day } else { name }))
        };
        let mut names: Vec<String> = self.unsaved.keys().filter_map(name_here).collect();
        names.dedup();
        if names.is_empty() {
            return Ok(listed);
        }
        let others: Vec<_> = listed.iter().filter(|entry| !names.contains(&entry.name)).cloned().collect();
        Ok(others.into_iter().chain(names.into_iter().map(|name| Entry { name, modified: f64::MAX })).collect())
    }

    fn list_fault(&self, path: &str) -> Option<&str> {
        self.lists.get(path)?.as_ref().err().map(String::as_str)
    }

    fn read(&mut self, path: &str) -> Result<Option<Rc<Vec<u8>>>, Need> {
        let text = self.texts.get(path).ok_or_else(|| Need::Read(vec![path.into()]))?;
        let Some(lines) = self.unsaved.get(path) else { return Ok(text.clone()) };
        let stored = text.as_ref().and_then(|text| str::from_utf8(text).ok()).unwrap_or_default();
        Ok(Some(Rc::new(layout::merge(stored, lines.iter().map(|one| one.line.as_str())).into_bytes())))
    }
}
