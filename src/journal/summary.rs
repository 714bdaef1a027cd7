//! What a day's or a month's records add up to: in all, in each folder and in each conversation.
//!
//! A summary has a line for each of those, sorted, so that a query parses only the lines that it wants.

use super::cells::{self, Cells};
use super::counts::Counts;
use super::index::Text;
use super::layout;
use super::record::Record;
use super::stats::Stats;
use std::{ops::Range, rc::Rc};

/// A month keeps a conversation's stats if it has this many commands. Those of all would be as long as the records.
const COMMANDS_FOR_STATS: usize = 50;

/// Which records a line is about. Its name starts with this letter.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Group {
    All = b'a',
    Folder = b'f',
    Conversation = b'c',
}

impl Group {
    fn key(self, name: &str) -> String {
        let mut key = String::from(self as u8 as char);
        key.push_str(&cells::escaped(name));
        key
    }
}

/// The start of a line: enough for the status line and the list of conversations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub counts: Counts,
    /// When the first and the last command began, and where the first did.
    pub first_ms: i64,
    pub last_ms: i64,
    pub folder: String,
    pub damaged_lines: usize,
    pub newer_files: usize,
}

impl Outline {
    fn span(&mut self, first_ms: i64, last_ms: i64, folder: &str) {
        let is_empty = self.counts.commands == 0;
        if is_empty || (first_ms, folder) < (self.first_ms, &self.folder) {
            self.first_ms = first_ms;
            folder.clone_into(&mut self.folder);
        }
        self.last_ms = if is_empty { last_ms } else { self.last_ms.max(last_ms) };
    }

    pub fn absorb(&mut self, other: &Self) {
        if other.counts.commands > 0 {
            self.span(other.first_ms, other.last_ms, &other.folder);
        }
        self.counts.absorb(other.counts);
        self.damaged_lines += other.damaged_lines;
        self.newer_files += other.newer_files;
    }
}

/// One line of a summary.
#[derive(Debug)]
pub struct Row<'s> {
    pub name: String,
    pub outline: Outline,
    /// The stats, which are empty where they were not kept.
    pub stats: Cells<'s>,
}

impl<'s> Row<'s> {
    fn parse(line: &'s [u8]) -> Self {
        let mut cells = Cells(&line[1..]);
        let name = cells.text().into();
        let outline = Outline {
            counts: Counts { commands: cells.count(), failed: cells.count(), running: 0, writes: cells.count() },
            first_ms: cells.number() as i64,
            last_ms: cells.number() as i64,
            damaged_lines: cells.count(),
            newer_files: cells.count(),
            folder: cells.text().into(),
        };
        Self { name, outline, stats: cells }
    }
}

#[derive(Debug)]
pub struct Summary {
    text: Text,
    lines: Vec<Range<usize>>,
}

impl From<Text> for Summary {
    fn from(text: Text) -> Self {
        let mut start = 0;
        let ends = memchr::memchr_iter(b'\n', text.bytes());
        let lines = ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|line| !line.is_empty());
        Self { lines: lines.collect(), text }
    }
}

impl From<String> for Summary {
    fn from(body: String) -> Self {
        Text::from(Rc::new(body.into_bytes())).into()
    }
}

impl Summary {
    /// About how many lines of records could be parsed in the time that it takes to use it.
    pub fn cost(&self) -> usize {
        5 + self.text.bytes().len() / 1000
    }

    fn starting(&self, key: String) -> impl Iterator<Item = Row<'_>> {
        let line = |range: &Range<usize>| &self.text.bytes()[range.clone()];
        let first = self.lines.partition_point(|range| line(range) < key.as_bytes());
        self.lines[first..].iter().map(line).take_while(move |line| line.starts_with(key.as_bytes())).map(Row::parse)
    }

    /// The rows of a group whose names start with `start`.
    pub fn rows(&self, group: Group, start: &str) -> impl Iterator<Item = Row<'_>> {
        self.starting(group.key(start))
    }

    pub fn row(&self, group: Group, name: &str) -> Option<Row<'_>> {
        self.starting(group.key(name) + "\t").next()
    }
}

/// A summary being made.
#[derive(Debug, Default)]
pub struct Tally {
    /// Each row, after the start of its line, by which they are sorted.
    rows: Vec<(String, Box<(Outline, Stats)>)>,
}

impl Tally {
    fn row(&mut self, group: Group, name: &str) -> &mut (Outline, Stats) {
        let key = group.key(name) + "\t";
        let at = self.rows.partition_point(|(other, _)| *other < key);
        if self.rows.get(at).is_none_or(|(other, _)| *other != key) {
            self.rows.insert(at, (key, Box::default()));
        }
        &mut self.rows[at].1
    }

    pub fn add(&mut self, record: &Record) {
        let program = Stats::program_of(record);
        for (group, name) in [(Group::All, ""), (Group::Folder, &record.folder), (Group::Conversation, &record.session)]
        {
            let (outline, stats) = self.row(group, name);
            outline.span(record.start_ms, record.start_ms, &record.folder);
            outline.counts.add(record);
            stats.add_run_by(record, &program);
        }
    }

    /// Notes what could not be read of the file at `path`.
    pub fn add_faults(&mut self, path: &str, faults: &Outline) {
        self.row(Group::All, "").0.absorb(faults);
        self.row(Group::Conversation, layout::session_of(path)).0.absorb(faults);
    }

    pub fn absorb(&mut self, summary: &Summary) {
        for group in [Group::All, Group::Folder, Group::Conversation] {
            for row in summary.rows(group, "") {
                let (outline, stats) = self.row(group, &row.name);
                outline.absorb(&row.outline);
                stats.absorb(row);
            }
        }
    }

    pub fn to_text(&self, is_month: bool) -> String {
        let mut text = String::new();
        for (key, row) in &self.rows {
            let (Outline { counts, first_ms, last_ms, folder, damaged_lines, newer_files }, stats) = &**row;
            text.push_str(key);
            cells::put_numbers(&mut text, &[counts.commands as u64, counts.failed as u64, counts.writes as u64]);
            cells::put_numbers(
                &mut text,
                &[*first_ms as u64, *last_ms as u64, *damaged_lines as u64, *newer_files as u64],
            );
            cells::put_text(&mut text, folder);
            if !is_month || key.as_bytes()[0] != Group::Conversation as u8 || counts.commands >= COMMANDS_FOR_STATS {
                stats.write(&mut text);
            }
            text.push('\n');
        }
        text
    }
}
