//! Walks the history's days, and reads one day's records: from its pack where that is current, else file by file.

use super::index::{Draft, Stamps, Text};
use super::layout;
use super::record::has_newer_format;
use super::source::{Entry, Folder, Need, ReadFaults, Source};
use crate::sort::sorted;
use memchr::memmem::Finder;
use std::{ops::Range, rc::Rc};

/// The host's calls overlap well, so up to this many folders or files are asked for at once.
pub(super) const MAX_AHEAD: usize = 32;
const MAX_AHEAD_BYTES: usize = 1024 * 1024;
/// How far a file's time may lag behind the clock. Some volumes keep it to two seconds.
const CLOCK_SLACK_MS: i64 = 2000;
/// A day is packed if it has this many files, which are this small on average, and this long in all.
const PACKED_FILES: usize = 3;
const PACKED_AVERAGE_BYTES: usize = 8 * 1024;
const MAX_PACK_BYTES: usize = 512 * 1024;

#[derive(Clone, Debug)]
pub struct Day {
    pub name: String,
    pub folder: Folder,
}

impl Day {
    pub(super) fn stamps(&self) -> Stamps {
        vec![(self.name.clone(), self.folder.stamp())]
    }

    /// Whether the file at `path` was in its folder.
    pub(super) fn has(&self, path: &str) -> bool {
        self.folder.mentions(&Finder::new(&path[self.name.len() + 1..]))
    }

    /// Whether it is over, and any change from now on will give a file another time than it has.
    pub(super) fn is_settled(&self, now_ms: i64) -> bool {
        let is_old = |entry: Entry| entry.modified_ms().is_some_and(|ms| ms < now_ms - CLOCK_SLACK_MS);
        self.name < layout::day_of(now_ms) && self.folder.entries().filter(Entry::holds_records).all(is_old)
    }
}

/// The days within some bounds, the latest first.
#[derive(Debug, Default)]
pub struct Days {
    since_ms: Option<i64>,
    until_ms: Option<i64>,
    is_oldest_first: bool,
    names: Option<Rc<[String]>>,
    /// The part of `names` that is still to come, and how many have been taken.
    left: Range<usize>,
    taken: usize,
}

impl Days {
    /// Those that hold any moment from `since_ms` on, and before `until_ms`.
    pub fn new(since_ms: Option<i64>, until_ms: Option<i64>) -> Self {
        Self { since_ms, until_ms, ..Self::default() }
    }

    pub fn oldest_first(self) -> Self {
        Self { is_oldest_first: true, ..self }
    }

    /// How far the walk has come, given how many of the days taken are still waiting.
    pub fn percent_done(&self, waiting: usize) -> usize {
        self.taken.saturating_sub(waiting + 1) * 100 / (self.taken + self.left.len()).max(1)
    }

    /// Whether the walk leaves out an early day of this month.
    pub(super) fn may_cut(&self, month: &str) -> bool {
        let earlier = self.names.as_ref().and_then(|names| names[..self.left.start].last());
        earlier.is_some_and(|day| day.starts_with(month))
    }

    fn coming(&self) -> impl Iterator<Item = &String> {
        let names = self.names.as_ref().map_or(&[][..], |names| &names[self.left.clone()]);
        (0..names.len()).map(|at| &names[if self.is_oldest_first { at } else { names.len() - 1 - at }])
    }

    /// The days worth fetching ahead. A query that has come far is likely to go further.
    fn ahead(&self) -> impl Iterator<Item = &String> {
        self.coming().take((self.taken + 1).min(MAX_AHEAD))
    }

    pub fn peek(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Option<&str>, Need> {
        if self.names.is_none() {
            let names = faults.list(source, "")?.days();
            let (first, last) = (self.since_ms.map(layout::day_of), self.until_ms.map(|ms| layout::day_of(ms - 1)));
            let start = first.map_or(0, |first| names.partition_point(|day| *day < first));
            let end = last.map_or(names.len(), |last| names.partition_point(|day| *day <= last));
            (self.left, self.names) = (start..end.max(start), Some(names));
        }
        Ok(self.coming().next().map(String::as_str))
    }

    pub fn next(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Option<Day>, Need> {
        let Some(name) = self.peek(source, faults)?.map(String::from) else { return Ok(None) };
        let folder =
            faults.list(source, &name).map_err(|_| source.lacking(Need::List(self.ahead().cloned().collect())))?;
        _ = if self.is_oldest_first { self.left.next() } else { self.left.next_back() };
        self.taken += 1;
        Ok(Some(Day { name, folder }))
    }
}

/// A file of records: the latest that one of them can have begun, its path and its size.
type File = (i64, String, usize);

/// Reads a day's files, the last changed first, and packs them if that is worth it.
#[derive(Debug)]
pub struct DayReader {
    pub day: Day,
    queue: Vec<File>,
    /// The day's pack, until it is handed out.
    pack: Option<Text>,
    /// The files read so far, while a pack is being made.
    packing: Option<Vec<Text>>,
    /// The path of the file that was last handed out.
    pub path: String,
}

impl DayReader {
    /// Reads the files whose names start with `session`, each by itself.
    pub fn of_files(day: Day, session: &str) -> Self {
        let day_start = layout::start_of(&day.name).unwrap_or(0);
        let file = |entry: Entry| {
            let modified = entry.modified_ms().filter(|ms| *ms >= day_start);
            let latest = modified.map_or(i64::MAX, |ms| ms.saturating_add(CLOCK_SLACK_MS));
            (latest, [&day.name, "/", entry.name].concat(), entry.size())
        };
        let wanted = day.folder.entries().filter(|entry| entry.holds_records() && entry.name.starts_with(session));
        Self { queue: sorted(wanted.map(file)), day, pack: None, packing: None, path: String::new() }
    }

    /// Reads all the files, each by itself, and leaves a pack behind.
    pub fn packing(day: Day, now_ms: i64) -> Self {
        let reader = Self::of_files(day, "");
        let (count, bytes) = (reader.queue.len(), reader.queue.iter().map(|file| file.2 as u64).sum::<u64>());
        let is_worth_it = count >= PACKED_FILES && bytes <= MAX_PACK_BYTES.min(count * PACKED_AVERAGE_BYTES) as u64;
        Self { packing: (is_worth_it && reader.day.is_settled(now_ms)).then(Vec::new), ..reader }
    }

    /// Reads the records of the files whose names start with `session`, in the quickest way. `days` are those to come.
    pub fn quickest(day: &Day, session: &str, days: &Days, source: &mut dyn Source) -> Result<Self, Need> {
        let is_other = |entry: Entry| entry.holds_records() && !entry.name.starts_with(session);
        if !session.is_empty() && day.folder.entries().any(is_other) {
            return Ok(Self::of_files(day.clone(), session));
        }
        let path = layout::pack_path(&day.name);
        if day.has(&path) {
            // Only those of the days that were listed with this one, since listing a day drops what was read of it.
            let listed = [&day.name].into_iter().chain(days.coming()).take(days.taken.clamp(1, MAX_AHEAD));
            let packs = listed.map(|day| layout::pack_path(day));
            let file = source.read(&path).map_err(|_| source.lacking(Need::Read(packs.collect())))?;
            if let pack @ Some(_) = file.and_then(|file| Text::if_current(file, &day.stamps())) {
                return Ok(Self { day: day.clone(), queue: Vec::new(), pack, packing: None, path });
            }
            source.remove_stale(&layout::derived_from(&day.name));
        }
        Ok(Self::packing(day.clone(), source.now_ms()))
    }

    /// The latest that a record not yet handed out can have begun, if there may be one.
    pub fn latest_unread(&self) -> Option<i64> {
        if self.pack.is_some() { Some(i64::MAX) } else { self.queue.last().map(|file| file.0) }
    }

    pub fn files_left(&self) -> usize {
        self.queue.len()
    }

    /// The next file's text, which is empty if it cannot be read.
    pub fn next(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Option<Text>, Need> {
        let Some((_, path, _)) = self.queue.last() else { return Ok(self.pack.take()) };
        let file = source.read(path).map_err(|_| source.lacking(Need::Read(self.ahead())))?;
        self.path = self.queue.pop().unwrap_or_default().1;
        faults.unreadable_files += usize::from(file.is_none());
        // A line of a newer format hides the rest of its own file, which in a pack would be the whole day.
        self.packing.take_if(|_| file.as_ref().is_none_or(|file| has_newer_format(file)));
        let text = file.map(Text::from).unwrap_or_default();
        self.packing.iter_mut().for_each(|texts| texts.push(text.clone()));
        if let Some(texts) = self.packing.take_if(|_| self.queue.is_empty()) {
            let mut all = Vec::new();
            for bytes in texts.iter().rev().map(Text::bytes) {
                all.extend_from_slice(bytes);
                all.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
            }
            let draft = |body| Draft::new(layout::pack_path(&self.day.name), self.day.stamps(), body);
            str::from_utf8(&all).ok().and_then(draft).into_iter().for_each(|draft| source.keep(draft));
        }
        Ok(Some(text))
    }

    /// The next file and some more: at first few, since a screenful may be all that is wanted.
    fn ahead(&self) -> Vec<String> {
        let (mut bytes, most) = (0, if self.path.is_empty() { layout::FILE_BYTES } else { MAX_AHEAD_BYTES });
        let has_room = |file: &&File| {
            let had_room = bytes < most;
            bytes = file.2.saturating_add(bytes);
            had_room
        };
        self.queue.iter().rev().take(MAX_AHEAD).take_while(has_room).map(|file| file.1.clone()).collect()
    }
}
