//! Covers the history with summaries, the latest first: a month's where it has a current one, else each day's.
//! Those that are missing are made on the way, and kept if their time is over.

use super::days::{Day, DayReader, Days};
use super::index::{self, Draft, Stamps, Text};
use super::layout;
use super::record::{Outcome, Record, Unread};
use super::source::{Need, ReadFaults, Source};
use super::summary::{Group, Outline, Summary, Tally};
use memchr::memmem::Finder;
use std::{collections::VecDeque, ops::Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Stats,
    Outlines,
    /// Makes no summary: counting one conversation's lines is far cheaper than adding up everyone's.
    Count,
}

#[derive(Debug)]
pub enum Piece {
    Summary(Summary),
    /// Only for [`Purpose::Count`].
    Unsummarized(Day),
    /// Something was done, at about the cost of parsing this many lines.
    Worked(usize),
    Done,
}

/// A day that is being added up.
#[derive(Debug)]
struct Adding {
    reader: DayReader,
    text: Text,
    lines: Vec<Range<usize>>,
    tally: Tally,
    is_past: bool,
}

/// A month that is being added up from its days.
#[derive(Debug)]
struct Month {
    name: String,
    stamps: Stamps,
    tally: Tally,
    is_settled: bool,
}

#[derive(Debug)]
pub struct Rollup {
    purpose: Purpose,
    /// The one conversation wanted, and what finds its files. Days without it are passed over.
    session: Option<(String, Finder<'static>)>,
    /// The first day with a command that is still running here. From it on, records are always read one by one.
    pub open_day: Option<String>,
    /// The ids of records on those days, or today, that the caller adds itself.
    pub left_out: Vec<String>,
    /// A stored file of the conversation, once one has been seen.
    pub witness: Option<String>,
    days: Days,
    /// One month's days: while they are being listed, and then while they are taken one by one.
    listed: Vec<Day>,
    queue: VecDeque<Day>,
    month: Option<Month>,
    adding: Option<Adding>,
}

impl Rollup {
    pub fn new(purpose: Purpose, session: Option<&str>, since_ms: Option<i64>) -> Self {
        let files = |session| Finder::new(&(layout::session_name(session) + "_")).into_owned();
        Self {
            purpose,
            session: session.map(|session| (session.into(), files(session))),
            open_day: None,
            left_out: Vec::new(),
            witness: None,
            days: Days::new(since_ms, None),
            listed: Vec::new(),
            queue: VecDeque::new(),
            month: None,
            adding: None,
        }
    }

    pub fn percent_done(&self) -> usize {
        self.days.percent_done(self.listed.len() + self.queue.len())
    }

    /// The first day that is not over.
    fn present(&self, source: &dyn Source) -> String {
        let today = layout::day_of(source.now_ms());
        self.open_day.clone().filter(|day| *day < today).unwrap_or(today)
    }

    fn wants(&self, day: &Day) -> bool {
        self.session.as_ref().is_none_or(|(_, files)| day.folder.mentions(files))
    }

    /// How the names of the wanted files start.
    pub(super) fn file_prefix(&self) -> &str {
        self.session.as_ref().and_then(|(_, files)| str::from_utf8(files.needle()).ok()).unwrap_or_default()
    }

    pub fn step(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Piece, Need> {
        if self.adding.is_some() {
            self.add_up(source, faults)
        } else if !self.queue.is_empty() {
            self.next_day(source)
        } else if let Some(Month { name, stamps, tally, is_settled }) = self.month.take() {
            let text = tally.to_text(true);
            if is_settled && !faults.has_missed_files() {
                Draft::new(layout::summary_path(&name), stamps, &text).into_iter().for_each(|draft| source.keep(draft));
            }
            Ok(if self.session.is_some() { Piece::Worked(100) } else { Piece::Summary(text.into()) })
        } else {
            self.next_month(source, faults)
        }
    }

    fn next_month(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Piece, Need> {
        while let Some(name) = self.days.peek(source, faults)?
            && self.listed.first().is_none_or(|first| layout::month_of(&first.name) == layout::month_of(name))
        {
            self.listed.extend(self.days.next(source, faults)?);
        }
        let Some(name) = self.listed.first().map(|day| String::from(layout::month_of(&day.name))) else {
            if self.session.is_none() && !faults.has_missed_files() {
                let orphans = index::orphans(source)?;
                source.remove_stale(&orphans);
            }
            return Ok(Piece::Done);
        };
        let Some(day) = self.listed.iter().find(|day| self.wants(day)) else {
            self.listed.clear();
            return Ok(Piece::Worked(10));
        };
        if self.witness.is_none() && self.session.is_some() {
            let mut stored =
                day.folder.entries().filter(|entry| entry.holds_records() && entry.modified_ms().is_some());
            let file = stored.find(|entry| entry.name.starts_with(self.file_prefix()));
            self.witness = file.map(|entry| [&day.name, "/", entry.name].concat());
        }
        if name.as_str() < layout::month_of(&self.present(source)) && !self.days.may_cut(&name) {
            let path = layout::summary_path(&name);
            let file = source.read(&path)?.filter(|file| !file.is_empty());
            let stamps = self.listed.iter().flat_map(Day::stamps).collect();
            match file.map(|file| Text::if_current(file, &stamps).map(Summary::from)) {
                Some(Some(summary)) if self.is_answered_by(&summary) => {
                    self.listed.clear();
                    return Ok(Piece::Summary(summary));
                }
                Some(Some(_)) => {}
                stale => {
                    if stale.is_some() {
                        source.remove_stale(&[path]);
                    }
                    let is_whole = self.purpose != Purpose::Count && self.listed.iter().all(|day| self.wants(day));
                    self.month = is_whole.then(|| Month { name, stamps, tally: Tally::default(), is_settled: true });
                }
            }
        }
        self.queue = std::mem::take(&mut self.listed).into_iter().filter(|day| self.wants(day)).collect();
        Ok(Piece::Worked(10))
    }

    /// A month leaves out the stats of a short conversation, which its days have.
    fn is_answered_by(&self, month: &Summary) -> bool {
        let row = self.session.as_ref().and_then(|(session, _)| month.row(Group::Conversation, session));
        self.purpose != Purpose::Stats || row.is_none_or(|row| !row.stats.is_empty())
    }

    fn next_day(&mut self, source: &mut dyn Source) -> Result<Piece, Need> {
        let day = self.queue[0].clone();
        let (path, is_past) = (layout::summary_path(&day.name), day.name < self.present(source));
        let mut has_pack = day.has(&layout::pack_path(&day.name));
        if is_past && day.has(&path) {
            let summaries = self.queue.iter().map(|day| layout::summary_path(&day.name));
            let file = source.read(&path).map_err(|_| source.lacking(Need::Read(summaries.collect())))?;
            if let Some(text) = file.and_then(|file| Text::if_current(file, &day.stamps())) {
                self.queue.pop_front();
                return Ok(self.pass_on(text.into()));
            }
            source.remove_stale(&layout::derived_from(&day.name));
            has_pack = false;
        }
        self.queue.pop_front();
        let reader = match is_past {
            _ if self.purpose == Purpose::Count => return Ok(Piece::Unsummarized(day)),
            true if has_pack => DayReader::of_files(day, ""),
            true => DayReader::packing(day, source.now_ms()),
            false => DayReader::of_files(day, self.file_prefix()),
        };
        self.adding =
            Some(Adding { reader, text: Text::default(), lines: Vec::new(), tally: Tally::default(), is_past });
        Ok(Piece::Worked(5))
    }

    /// Hands out a day's summary, unless its month's is to stand for it.
    fn pass_on(&mut self, summary: Summary) -> Piece {
        let Some(month) = &mut self.month else { return Piece::Summary(summary) };
        month.tally.absorb(&summary);
        if self.session.is_some() { Piece::Summary(summary) } else { Piece::Worked(100) }
    }

    fn add_up(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Piece, Need> {
        let Some(Adding { reader, text, lines, tally, is_past }) = &mut self.adding else { return Ok(Piece::Done) };
        if let Some(line) = lines.pop() {
            match Record::from_line(&text.bytes()[line]) {
                Ok(record) if !*is_past && self.left_out.contains(&record.id) => {}
                Ok(record) if record.outcome.is_open() => tally.add(&Record { outcome: Outcome::Unknown, ..record }),
                Ok(record) => tally.add(&record),
                Err(Unread::Damaged) => {
                    tally.add_faults(&reader.path, &Outline { damaged_lines: 1, ..Outline::default() })
                }
                Err(Unread::Newer) => {
                    lines.clear();
                    tally.add_faults(&reader.path, &Outline { newer_files: 1, ..Outline::default() });
                }
            }
            return Ok(Piece::Worked(3));
        }
        let unreadable = faults.unreadable_files;
        if let Some(next) = reader.next(source, faults)? {
            *is_past &= faults.unreadable_files == unreadable;
            (*lines, *text) = (layout::lines(next.bytes()).collect(), next);
            return Ok(Piece::Worked(3));
        }
        let (day, summary) = (&reader.day, tally.to_text(false));
        let is_settled = *is_past && day.is_settled(source.now_ms());
        if is_settled && !summary.is_empty() {
            let draft = Draft::new(layout::summary_path(&day.name), day.stamps(), &summary);
            draft.into_iter().for_each(|draft| source.keep(draft));
        }
        self.month.iter_mut().for_each(|month| month.is_settled &= is_settled);
        self.adding = None;
        Ok(self.pass_on(summary.into()))
    }
}
