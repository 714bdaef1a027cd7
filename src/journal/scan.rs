//! Reads the history's records strictly newest first, a small step at a time, opening no file long before it is needed.

use super::days::{Day, DayReader, Days};
use super::filter::{self, Filter};
use super::index::Text;
use super::layout;
use super::record::{Outcome, Record, Unread};
use super::source::{Need, ReadFaults, Source};
use memchr::memmem::Finder;
use std::{collections::BinaryHeap, ops::Range};

/// The mod does work of this cost, in lines parsed, before other hooks get their turn.
pub const SLICE: usize = 100;
/// Searching this much text costs about as much as parsing a line.
const BYTES_PER_COST: usize = 6000;

/// A line that may match, and is yet to be parsed. Calls that run side by side are stored as they end, so the order of
/// a file's lines says nothing but which of two that began together is the later.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    start_ms: i64,
    /// Its file's place among the day's, and its own in the file.
    rank: usize,
    start: usize,
    end: usize,
    /// Its file's place in `Scan::texts`.
    text: usize,
}

#[derive(Debug)]
pub enum Progress<T = Record> {
    Found(Box<T>),
    /// Something was done, at about the cost of parsing this many lines.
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
    start_key: Finder<'static>,
    folded: Vec<u8>,
    session: String,
    days: Days,
    /// The next day while its pack is being fetched, and then its reader.
    day: Option<Day>,
    reader: Option<DayReader>,
    /// The day's files that have been opened, each with how many of its lines are in `lines`.
    texts: Vec<(Text, usize)>,
    lines: BinaryHeap<Line>,
}

impl Scan {
    pub fn new(filter: Filter) -> Self {
        Self {
            needles: filter.needles(),
            start_key: Finder::new("\"start_ms\":"),
            session: filter.session.as_deref().map(layout::session_name).unwrap_or_default(),
            days: Days::new(filter.since_ms, filter.until_ms),
            filter,
            faults: ReadFaults::default(),
            is_for_showing: true,
            folded: Vec::new(),
            day: None,
            reader: None,
            texts: Vec::new(),
            lines: BinaryHeap::new(),
        }
    }

    pub fn percent_done(&self) -> usize {
        self.days.percent_done(0)
    }

    pub fn step(&mut self, source: &mut dyn Source) -> Result<Progress, Need> {
        let unread = self.reader.as_ref().and_then(DayReader::latest_unread);
        // A line is the newest once no unopened file of its day can hold a newer one.
        if self.lines.peek().is_some_and(|line| unread.is_none_or(|latest| line.start_ms > latest))
            && let Some(line) = self.lines.pop()
        {
            return Ok(self.parse(&line).map_or(Progress::Worked(1), |record| Progress::Found(Box::new(record))));
        }
        if let Some(reader) = &mut self.reader
            && let Some(text) = reader.next(source, &mut self.faults)?
        {
            let (rank, cost) = (reader.files_left(), 1 + text.bytes().len() / BYTES_PER_COST);
            return Ok(Progress::Worked(cost + self.open(text, rank) / 8));
        }
        self.texts.clear();
        if self.day.is_none() {
            self.day = self.days.next(source, &mut self.faults)?;
        }
        let Some(day) = &self.day else { return Ok(Progress::Done) };
        (self.reader, self.day) = (Some(DayReader::quickest(day, &self.session, &self.days, source)?), None);
        Ok(Progress::Worked(2))
    }

    /// Takes in the lines of a file that may match, and answers with how many there are.
    fn open(&mut self, text: Text, rank: usize) -> usize {
        let known = self.lines.len();
        for Range { start, end } in self.candidates(text.bytes()).into_iter().rev() {
            match self.start_of(&text.bytes()[start..end]) {
                Ok(start_ms) => self.lines.push(Line { start_ms, rank, start, end, text: self.texts.len() }),
                Err(Unread::Damaged) => self.faults.damaged_lines += 1,
                Err(Unread::Newer) => {
                    self.faults.newer_files += 1;
                    break;
                }
            }
        }
        let count = self.lines.len() - known;
        self.texts.extend((count > 0).then_some((text, count)));
        count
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

    /// When a line's command began. A line as this release writes it need not be parsed to tell.
    fn start_of(&self, line: &[u8]) -> Result<i64, Unread> {
        let as_written = || {
            let rest = line.strip_prefix(layout::LINE_START.as_bytes())?;
            let rest = &rest[self.start_key.find(rest)? + self.start_key.needle().len()..];
            let digits = rest.iter().take(18).take_while(|byte| byte.is_ascii_digit());
            Some(digits.fold(0, |ms, digit| ms * 10 + i64::from(digit - b'0'))).filter(|ms| *ms > 0)
        };
        as_written().map_or_else(|| Record::from_line(line).map(|record| record.start_ms), Ok)
    }

    fn parse(&mut self, line: &Line) -> Option<Record> {
        let (text, left) = &mut self.texts[line.text];
        let parsed = Record::from_line(&text.bytes()[line.start..line.end]);
        *left -= 1;
        if *left == 0 {
            *text = Text::default();
        }
        self.faults.damaged_lines += usize::from(parsed.is_err());
        let mut record = parsed.ok().filter(|record| self.filter.matches(record))?;
        if record.outcome.is_open() {
            record.outcome = Outcome::Unknown;
        }
        if self.is_for_showing && record.is_older() {
            record.bring_up_to_date();
            // A search must not find what is masked.
            return self.filter.matches(&record).then_some(record);
        }
        Some(record)
    }
}
