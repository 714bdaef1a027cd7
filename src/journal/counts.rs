//! The numbers in the status line.

use super::layout;
use super::record::{Outcome, Record, Unread};
use super::scan::{HistoryFiles, Need, ReadFaults, Source};
use memchr::memmem::Finder;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub commands: usize,
    pub failed: usize,
    pub running: usize,
    pub writes: usize,
}

impl Counts {
    pub fn add(&mut self, record: &Record) {
        self.commands += 1;
        self.failed += usize::from(record.outcome == Outcome::Failed);
        self.running += usize::from(record.outcome.is_open());
        self.writes += record.sent_writes();
    }
}

/// Counts the records that a conversation had before this copy of the mod took it up.
#[derive(Debug)]
pub struct Recount {
    files: HistoryFiles,
    /// Files that are counted as they are written, and records that are counted as they end.
    pub own_files: Vec<String>,
    pub own_ids: Vec<String>,
    pub faults: ReadFaults,
    /// The earliest day with a file of the conversation, among those counted so far.
    pub first_day: Option<String>,
    writes: Finder<'static>,
}

impl Recount {
    pub fn new(session: &str) -> Self {
        let (own_files, own_ids, faults, first_day) = Default::default();
        Self {
            files: HistoryFiles::new(Some(session), None, None, ".jsonl"),
            own_files,
            own_ids,
            faults,
            first_day,
            writes: Finder::new("\"writes\""),
        }
    }

    /// Counts one more file. Answers whether there was one.
    pub fn step(&mut self, source: &mut dyn Source, counts: &mut Counts) -> Result<bool, Need> {
        let Some(path) = self.files.peek(source, &mut self.faults)?.map(String::from) else { return Ok(false) };
        if !self.own_files.contains(&path) {
            match source.read(&path)? {
                Some(text) => self.count(&text, counts),
                None => self.faults.unreadable_files += 1,
            }
        }
        self.first_day = path.split('/').next().map(String::from);
        self.files.pop();
        Ok(true)
    }

    fn count(&mut self, text: &[u8], counts: &mut Counts) {
        for line in layout::lines(text).map(|line| &text[line]) {
            let id = layout::id_of(line);
            if self.own_ids.iter().any(|own| id == Some(own.as_bytes())) {
                continue;
            }
            // Most lines are whole, ended well and changed nothing, which can be seen without parsing them.
            let is_ok =
                id.is_some_and(|id| line[layout::LINE_START.len() + id.len()..].starts_with(b"\",\"outcome\":\"ok\""));
            if is_ok && line.ends_with(b"\"}") && self.writes.find(line).is_none() {
                counts.commands += 1;
                continue;
            }
            match Record::from_line(line) {
                Ok(record) if record.outcome.is_open() => counts.add(&Record { outcome: Outcome::Unknown, ..record }),
                Ok(record) => counts.add(&record),
                Err(Unread::Damaged) => self.faults.damaged_lines += 1,
                Err(Unread::Newer) => return self.faults.newer_files += 1,
            }
        }
    }
}
