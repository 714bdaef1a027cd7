//! The numbers in the status line.

use super::days::DayReader;
use super::layout;
use super::record::{Outcome, Record, Unread};
use super::rollup::{Piece, Purpose, Rollup};
use super::source::{Need, ReadFaults, Source};
use super::summary::Group;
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

    pub fn absorb(&mut self, other: Self) {
        self.commands += other.commands;
        self.failed += other.failed;
        self.running += other.running;
        self.writes += other.writes;
    }
}

/// A count that has taken this many steps shows how far it has come.
const STEPS_UNSEEN: usize = 200;

/// Counts the records that a conversation had before this copy of the mod took it up.
#[derive(Debug)]
pub struct Recount {
    session: String,
    /// The records that it leaves out are counted as they end.
    pub rollup: Rollup,
    /// Files that are counted as they are written.
    own_files: Vec<String>,
    pub counts: Counts,
    /// The count that this one checks, which is shown in the meantime.
    pub earlier: Option<Counts>,
    pub faults: ReadFaults,
    /// The earliest day with a file of the conversation, among those counted so far.
    pub first_day: Option<String>,
    reader: Option<DayReader>,
    steps: usize,
    writes: Finder<'static>,
}

impl Recount {
    pub fn new(session: &str) -> Self {
        let (own_files, counts, earlier, faults, first_day, reader, steps) = Default::default();
        let (rollup, writes) = (Rollup::new(Purpose::Count, Some(session), None), Finder::new("\"writes\""));
        Self { session: session.into(), rollup, own_files, counts, earlier, faults, first_day, reader, steps, writes }
    }

    /// Leaves out a file that this copy has begun. No summary may then stand for its day.
    pub fn leave_out(&mut self, path: &str, day: &str) {
        self.own_files.push(path.into());
        if self.rollup.open_day.as_deref().is_none_or(|first| day < first) {
            self.rollup.open_day = Some(day.into());
        }
    }

    /// How far it has come, if it is taking long and what it has so far is on show.
    pub fn progress(&self) -> Option<usize> {
        (self.steps > STEPS_UNSEEN && self.earlier.is_none()).then(|| self.rollup.percent_done())
    }

    /// Counts one more file or summary, and answers with what that cost unless there was none.
    pub fn step(&mut self, source: &mut dyn Source) -> Result<Option<usize>, Need> {
        if let Some(reader) = &mut self.reader
            && let Some(text) = reader.next(source, &mut self.faults)?
        {
            if !self.own_files.contains(&reader.path) {
                self.count(text.bytes());
            }
            self.steps += 1;
            return Ok(Some(1 + text.bytes().len() / 1000));
        }
        match self.rollup.step(source, &mut self.faults)? {
            Piece::Summary(summary) => {
                if let Some(row) = summary.row(Group::Conversation, &self.session) {
                    self.counts.absorb(row.outline.counts);
                    self.faults.add(&row.outline);
                    if row.outline.counts.commands > 0 {
                        self.first_day = Some(layout::day_of(row.outline.first_ms));
                    }
                }
            }
            Piece::Unsummarized(day) => {
                self.first_day = Some(day.name.clone());
                self.reader = Some(DayReader::of_files(day, self.rollup.file_prefix()));
            }
            Piece::Worked(_) => {}
            Piece::Done => return Ok(None),
        }
        Ok(Some(20))
    }

    fn count(&mut self, text: &[u8]) {
        let counts = &mut self.counts;
        // From the end, as every reader does: a line of a newer format hides those before it.
        for line in Vec::from_iter(layout::lines(text)).into_iter().rev().map(|line| &text[line]) {
            let id = layout::id_of(line);
            if self.rollup.left_out.iter().any(|own| id == Some(own.as_bytes())) {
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
