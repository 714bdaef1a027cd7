//! Reads the history newest first, a small step at a time, opening no file before it is needed.

use super::filter::{self, Filter};
use super::layout;
use super::record::{Outcome, Record, Unread};
use crate::api::journal::Entry;
use crate::sort::sorted;
use memchr::memmem::Finder;
use std::{cmp::Ordering, collections::BinaryHeap, ops::Range, rc::Rc};

/// What a source must fetch before it can answer.
#[derive(Debug, PartialEq)]
pub enum Need {
    List(String),
    Read(Vec<String>),
}

/// The history folder. The binary's answers at once; the mod's may first need something fetched.
pub trait Source {
    /// The entries of a day's folder, or of the history folder itself for an empty path.
    fn list(&mut self, path: &str) -> Result<Rc<[Entry]>, Need>;
    /// Why a folder that was just listed gave none of its stored entries, unless the source reports that itself.
    fn list_fault(&self, _path: &str) -> Option<&str> {
        None
    }
    /// A file's content, or none if it cannot be read.
    fn read(&mut self, path: &str) -> Result<Option<Rc<Vec<u8>>>, Need>;
}

/// The history's files, the last changed first.
#[derive(Debug)]
pub struct HistoryFiles {
    session: Option<String>,
    /// The days wanted: from the first, and before the second.
    range: Range<String>,
    ending: &'static str,
    is_oldest_day_first: bool,
    days: Option<Vec<String>>,
    /// The current day's files, each with the time it last changed. No record in it began after that.
    queue: Vec<(i64, String)>,
}

impl HistoryFiles {
    pub fn new(session: Option<&str>, since_ms: Option<i64>, until_ms: Option<i64>, ending: &'static str) -> Self {
        let range =
            since_ms.map(layout::day_of).unwrap_or_default()..until_ms.map_or_else(|| "~".into(), layout::day_of);
        Self {
            session: session.map(layout::session_name),
            range,
            ending,
            is_oldest_day_first: false,
            days: None,
            queue: Vec::new(),
        }
    }

    pub fn oldest_day_first(self) -> Self {
        Self { is_oldest_day_first: true, ..self }
    }

    /// The next file, going on to the next day when this one has no more.
    pub fn peek(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Option<&str>, Need> {
        if self.days.is_none() {
            let names = faults.list(source, "")?;
            let names = names.iter().map(|entry| entry.name.clone());
            let mut days = sorted(names.filter(|name| layout::is_day(name) && self.range.contains(name)));
            if self.is_oldest_day_first {
                days.reverse();
            }
            self.days = Some(days);
        }
        while self.queue.is_empty()
            && let Some(days) = &mut self.days
            && let Some(day) = days.last()
        {
            let is_wanted = |entry: &&Entry| {
                entry.name.ends_with(self.ending)
                    && self.session.as_ref().is_none_or(|session| entry.name.starts_with(session))
            };
            let dated = |entry: &Entry| (entry.modified.ceil() as i64, [day, "/", &entry.name].concat());
            self.queue = sorted(faults.list(source, day)?.iter().filter(is_wanted).map(dated));
            days.pop();
        }
        Ok(self.queue.last().map(|(_, path)| path.as_str()))
    }

    pub fn pop(&mut self) {
        self.queue.pop();
    }

    /// Takes the next files, up to `count` of them, all of the day that `peek` is at.
    pub fn take(&mut self, count: usize) -> Vec<String> {
        self.queue.drain(self.queue.len().saturating_sub(count)..).map(|(_, path)| path).collect()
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

    fn list(&mut self, source: &mut dyn Source, path: &str) -> Result<Rc<[Entry]>, Need> {
        let entries = source.list(path)?;
        self.unlisted.extend(source.list_fault(path).map(|cause| (path.into(), cause.into())));
        Ok(entries)
    }
}

/// A file being read from its end.
#[derive(Debug)]
struct Reader {
    text: Rc<Vec<u8>>,
    /// The lines left that may match.
    lines: Vec<Range<usize>>,
}

/// A file's newest record that is yet to be given out.
#[derive(Debug)]
struct Head(Record, Reader);

impl Ord for Head {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.start_ms.cmp(&other.0.start_ms)
    }
}

impl PartialOrd for Head {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head {}

#[derive(Debug)]
pub enum Progress {
    Found(Box<Record>),
    /// A line was parsed or a file searched, at about the cost of parsing this many lines.
    Worked(usize),
    Done,
}

#[derive(Debug)]
pub struct Scan {
    pub filter: Filter,
    pub faults: ReadFaults,
    /// False where records are only added up, which spares masking the older ones again.
    pub is_for_showing: bool,
    needles: Vec<Finder<'static>>,
    folded: Vec<u8>,
    files: HistoryFiles,
    reading: Option<Reader>,
    heads: BinaryHeap<Box<Head>>,
}

impl Scan {
    pub fn new(filter: Filter) -> Self {
        let files = HistoryFiles::new(filter.session.as_deref(), filter.since_ms, filter.until_ms, ".jsonl");
        Self {
            needles: filter.needles(),
            filter,
            faults: ReadFaults::default(),
            is_for_showing: true,
            folded: Vec::new(),
            files,
            reading: None,
            heads: BinaryHeap::new(),
        }
    }

    pub fn step(&mut self, source: &mut dyn Source) -> Result<Progress, Need> {
        if let Some(reader) = self.reading.take() {
            self.advance(reader);
            return Ok(Progress::Worked(1));
        }
        // A record is the newest once no unopened file of its day can hold a newer one.
        let is_newest = |head: &Head| self.files.queue.last().is_none_or(|(modified, _)| head.0.start_ms > *modified);
        if self.heads.peek().is_some_and(|head| is_newest(head))
            && let Some(head) = self.heads.pop()
        {
            let Head(record, reader) = *head;
            self.reading = Some(reader);
            return Ok(Progress::Found(Box::new(record)));
        }
        let Some(path) = self.files.peek(source, &mut self.faults)? else { return Ok(Progress::Done) };
        match source.read(path)? {
            Some(text) => self.reading = Some(Reader { lines: self.candidates(&text), text }),
            None => self.faults.unreadable_files += 1,
        }
        self.files.pop();
        Ok(Progress::Worked(6))
    }

    fn candidates(&mut self, text: &[u8]) -> Vec<Range<usize>> {
        // A file saved again by another program may spell as `\u…` what this one writes as it is.
        let is_escaped = || !self.filter.text.is_ascii() && memchr::memmem::find(text, b"\\u").is_some();
        if self.needles.is_empty() || is_escaped() {
            return layout::lines(text).collect();
        }
        text.clone_into(&mut self.folded);
        filter::fold(&mut self.folded);
        let has_all = |text: &[u8]| self.needles.iter().all(|needle| needle.find(text).is_some());
        if has_all(&self.folded) {
            layout::lines(text).filter(|line| has_all(&self.folded[line.clone()])).collect()
        } else {
            Vec::new()
        }
    }

    fn advance(&mut self, mut reader: Reader) {
        let Some(line) = reader.lines.pop() else { return };
        match Record::from_line(&reader.text[line]) {
            Ok(mut record) if self.filter.matches(&record) => {
                if record.outcome.is_open() {
                    record.outcome = Outcome::Unknown;
                }
                if self.is_for_showing && record.is_older() {
                    record.bring_up_to_date();
                    // A search must not find what is masked.
                    if !self.filter.text.is_empty() && !self.filter.matches(&record) {
                        return self.reading = Some(reader);
                    }
                }
                return self.heads.push(Box::new(Head(record, reader)));
            }
            Ok(_) => {}
            Err(Unread::Damaged) => self.faults.damaged_lines += 1,
            Err(Unread::Newer) => return self.faults.newer_files += 1,
        }
        self.reading = Some(reader);
    }
}
