//! The mod's copy of the history folder: what has been fetched, and what is yet to be saved.

use super::about::About;
use super::index::Draft;
use super::layout;
use super::record::Record;
use super::source::{Folder, Need, Source};
use crate::api::journal::{IndexFile, Job};
use std::{collections::BTreeMap, rc::Rc};

/// Past this much fetched text, the oldest days are fetched again when they are next needed.
const MAX_BYTES: usize = 36 * 1024 * 1024;
/// While there is other work, files of the index wait until this many can be written at once.
const DRAFTS_AT_ONCE: usize = 16;

#[derive(Debug)]
struct Unsaved {
    line: String,
    /// It is in the text that is being written now.
    is_merged: bool,
}

#[derive(Debug, Default)]
pub struct Cache {
    /// Each folder's entries, or why it could not be listed.
    lists: BTreeMap<String, Result<Folder, String>>,
    texts: BTreeMap<String, Option<Rc<Vec<u8>>>>,
    bytes: usize,
    unsaved: BTreeMap<String, Vec<Unsaved>>,
    /// When the history was last asked for.
    pub now_ms: i64,
    /// Files of the index: to be written, to be checked now that they are, and to be removed.
    drafts: Vec<Draft>,
    written: Vec<Draft>,
    stale: Vec<String>,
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
        self.drafts.clear();
    }

    /// Forgets all that was fetched. Another process may have changed any day.
    pub fn refresh(&mut self) {
        (self.lists, self.texts, self.bytes) = Default::default();
    }

    fn forget(&mut self, path: &str) {
        self.bytes -= self.texts.remove(path).flatten().map_or(0, |text| text.len());
    }

    /// A day's files are fetched again: a pack must not get the stamp of files newer than those it is made from.
    pub fn listed(&mut self, path: String, entries: String) {
        let start = [&path, "/"].concat();
        while layout::is_day(&path)
            && let Some(file) = self.first_text_from(&start).filter(|file| file.starts_with(&start))
        {
            self.forget(&file);
        }
        self.lists.insert(path, Ok(entries.into()));
    }

    fn first_text_from(&self, start: &str) -> Option<String> {
        self.texts.range(String::from(start)..).next().map(|(path, _)| path.clone())
    }

    pub fn list_failed(&mut self, path: String, cause: String) {
        self.lists.insert(path, Err(cause));
    }

    pub fn loaded(&mut self, path: String, text: Option<String>) {
        self.bytes += text.as_ref().map_or(0, String::len);
        let replaced = self.texts.insert(path, text.map(|text| Rc::new(text.into_bytes())));
        self.bytes -= replaced.flatten().map_or(0, |text| text.len());
    }

    /// The next job that keeps the index. Unless the mod is idle, a few files are not worth one.
    pub fn next_index_job(&mut self, is_idle: bool) -> Option<Job> {
        while let Some(draft) = self.written.pop() {
            match draft.is_current(self) {
                Ok(true) => {}
                // Writing it may have brought its folder back too.
                Ok(false) => self.stale.extend([folder_of(&draft.path).into(), draft.path]),
                Err(_) => {
                    self.written.push(draft);
                    let days = self.written.iter().flat_map(|draft| &draft.stamps).map(|(day, _)| day.clone());
                    let mut days = crate::sort::sorted(days);
                    days.dedup();
                    return Some(self.lacking(Need::List(days)).into());
                }
            }
        }
        if let Some(path) = self.stale.pop() {
            return Some(Job::Remove(vec![path]));
        } else if self.drafts.len() < if is_idle { 1 } else { DRAFTS_AT_ONCE } {
            return None;
        }
        let mut files = Vec::new();
        for mut draft in std::mem::take(&mut self.drafts) {
            self.forget(&draft.path);
            draft.stamps.iter().for_each(|(day, _)| _ = self.lists.remove(day));
            files.push(IndexFile { path: draft.path.clone(), text: std::mem::take(&mut draft.text) });
            self.written.push(draft);
        }
        Some(Job::Write(files))
    }
}

impl Source for Cache {
    fn list(&mut self, path: &str) -> Result<Folder, Need> {
        let listed = self.lists.get(path).ok_or_else(|| Need::List(vec![path.into()]))?.clone().unwrap_or_default();
        let files = self.unsaved.keys().filter_map(|unsaved| unsaved.split_once('/'));
        let mut names: Vec<_> = files
            .filter_map(|(day, name)| if path.is_empty() { Some(day) } else { (path == day).then_some(name) })
            .collect();
        names.dedup();
        Ok(if names.is_empty() { listed } else { listed.with(&names) })
    }

    fn list_fault(&self, path: &str) -> Option<&str> {
        self.lists.get(path)?.as_ref().err().map(String::as_str)
    }

    fn read(&mut self, path: &str) -> Result<Option<Rc<Vec<u8>>>, Need> {
        let Some(text) = self.texts.get(path) else {
            // Room is made before files are fetched, and not as they come, so that none pushes out the one wanted.
            while self.bytes > MAX_BYTES
                && let Some(oldest) = self.first_text_from("")
            {
                self.forget(&oldest);
            }
            return Err(Need::Read(vec![path.into()]));
        };
        let Some(lines) = self.unsaved.get(path) else { return Ok(text.clone()) };
        let stored = text.as_ref().and_then(|text| str::from_utf8(text).ok()).unwrap_or_default();
        Ok(Some(Rc::new(layout::merge(stored, lines.iter().map(|one| one.line.as_str())).into_bytes())))
    }

    fn about(&mut self, session: &str, folder: &str) -> Result<About, Need> {
        let stored = self.read(&layout::about_path(session));
        Ok(About::parse(&stored.map_err(|_| Need::About(vec![(session.into(), folder.into())]))?.unwrap_or_default()))
    }

    fn lacking(&self, mut need: Need) -> Need {
        match &mut need {
            Need::List(paths) => paths.retain(|path| !self.lists.contains_key(path.as_str())),
            Need::Read(paths) => paths.retain(|path| !self.texts.contains_key(path.as_str())),
            Need::About(all) => all.retain(|(session, _)| !self.texts.contains_key(&*layout::about_path(session))),
        }
        need
    }

    fn now_ms(&self) -> i64 {
        self.now_ms
    }

    fn keep(&mut self, draft: Draft) {
        self.drafts.retain(|other| other.path != draft.path);
        self.drafts.push(draft);
    }

    fn remove_stale(&mut self, paths: &[String]) {
        self.stale.extend_from_slice(paths);
    }
}
