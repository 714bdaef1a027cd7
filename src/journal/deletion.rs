//! Picks the files to delete: a conversation's, all of them, or those past their time. What was derived from them
//! goes too, and the title of each conversation that has no record left.

use super::days::Days;
use super::index;
use super::layout::{self, DAY_MS};
use super::record::has_newer_format;
use super::source::{Entry, Need, ReadFaults, Source};
use crate::sort::sorted;

/// This many files are fetched or removed at once. The host's calls overlap well, but a save waits for a whole batch.
const BATCH: usize = 16;

#[derive(Debug, Default)]
pub struct Deletion {
    session: Option<String>,
    days: Days,
    /// The day's files that have yet to be read.
    files: Vec<String>,
    /// What is removed once those are, each batch after the one behind it.
    after: Vec<Vec<String>>,
    /// Whether titles and months may have been left with no records, and the search for the former.
    needs_sweep: bool,
    sweep: Option<Sweep>,
    /// Files of a newer format, and those that cannot be read to tell.
    pub spared: usize,
    pub faults: ReadFaults,
}

#[derive(Debug)]
struct Sweep {
    /// The names of the files in the folder of titles, sorted, and whether each one's conversation has been seen.
    names: Vec<String>,
    is_seen: Vec<bool>,
    days: Days,
}

impl Deletion {
    pub fn of(session: Option<&str>) -> Self {
        let days = Days::default().oldest_first();
        Self { session: session.map(layout::session_name), days, needs_sweep: true, ..Self::default() }
    }

    /// No record, and only the titles of conversations that have none left.
    pub fn of_leftovers() -> Self {
        Self { days: Days::new(None, Some(0)), needs_sweep: true, ..Self::default() }
    }

    /// The days that ended more than `days` days ago. Zero keeps everything.
    pub fn older_than(days: f64, now_ms: i64) -> Option<Self> {
        let until = now_ms.saturating_sub((days * DAY_MS as f64) as i64).div_euclid(DAY_MS).saturating_mul(DAY_MS);
        (days > 0.0 && until > 0).then(|| Self { days: Days::new(None, Some(until)).oldest_first(), ..Self::default() })
    }

    /// The next files to remove, which may be none yet or missing, or a folder, to be removed if it is empty.
    pub fn next(&mut self, source: &mut dyn Source) -> Result<Option<Vec<String>>, Need> {
        if !self.files.is_empty() {
            return self.next_files(source).map(Some);
        } else if let Some(paths) = self.after.pop() {
            return Ok(Some(paths));
        }
        let Some(day) = self.days.next(source, &mut self.faults)? else {
            return if self.needs_sweep { self.sweep(source).map(|()| Some(Vec::new())) } else { Ok(None) };
        };
        let prefix = self.session.as_deref().unwrap_or_default();
        let names = day.folder.entries().map(|entry| entry.name).filter(|name| name.starts_with(prefix));
        self.files =
            names.filter(|name| layout::holds_records(name)).map(|name| [&day.name, "/", name].concat()).collect();
        if self.session.is_none() || !self.files.is_empty() {
            self.after = vec![vec![day.name.clone()], layout::derived_from(&day.name).into()];
        }
        Ok(Some(Vec::new()))
    }

    fn next_files(&mut self, source: &mut dyn Source) -> Result<Vec<String>, Need> {
        let (mut removable, mut unread) = (Vec::new(), Vec::new());
        for path in self.files.split_off(self.files.len().saturating_sub(BATCH)) {
            match source.read(&path) {
                Ok(Some(text)) if !has_newer_format(&text) => removable.push(path),
                Ok(_) => self.spared += 1,
                Err(_) => unread.push(path),
            }
        }
        self.files.extend_from_slice(&unread);
        self.needs_sweep |= !removable.is_empty();
        if removable.is_empty() && !unread.is_empty() { Err(Need::Read(unread)) } else { Ok(removable) }
    }

    /// One step of the search for what no record is left of.
    fn sweep(&mut self, source: &mut dyn Source) -> Result<(), Need> {
        let Some(Sweep { names, is_seen, days }) = &mut self.sweep else {
            let (folder, prefix) = (source.list(layout::CONVERSATIONS)?, self.session.as_deref().unwrap_or_default());
            let is_title = |name: &&str| name.starts_with(prefix) && name.trim_end_matches(".tmp").ends_with(".json");
            let names = sorted(folder.entries().map(|entry| entry.name).filter(is_title).map(String::from));
            self.sweep = Some(Sweep { is_seen: vec![false; names.len()], names, days: Days::default() });
            return Ok(());
        };
        let mut faults = ReadFaults::default();
        if !names.is_empty()
            && let Some(day) = days.next(source, &mut faults)?
        {
            // Forgetting may leave a file empty. One that is not saved yet has no size either, nor any time.
            let is_filled = |entry: &Entry| entry.size() > 0 || entry.modified_ms().is_none();
            for entry in day.folder.entries().filter(|entry| entry.holds_records() && is_filled(entry)) {
                let found = names.binary_search(&[layout::session_of(entry.name), ".json"].concat());
                found.into_iter().for_each(|at| is_seen[at] = true);
            }
            // A day that cannot be listed may hold any conversation.
            if faults.has_missed_files() {
                is_seen.fill(true);
            }
            return Ok(());
        }
        let mut paths = index::orphans(source)?;
        let unseen = names.iter().zip(is_seen).filter(|(_, is_seen)| !**is_seen && source.list_fault("").is_none());
        paths.extend(unseen.map(|(name, _)| [layout::CONVERSATIONS, "/", name].concat()));
        self.after = vec![vec![layout::CONVERSATIONS.into(), layout::MONTHS.into()]];
        self.after.extend(paths.chunks(BATCH).map(Vec::from));
        self.needs_sweep = false;
        Ok(())
    }
}
