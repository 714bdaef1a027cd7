//! `import`: adds the calls in Claude Code's transcripts to the history, each once.

mod batch;
mod known;
mod report;
mod sources;

use crate::args::Import;
use crate::disk::History;
use crate::{forget, stored};
use anyhow::{Context, Error, Result};
use batch::Batch;
use command_log::host::transcript::{self, Reader, Sink};
use command_log::journal::forgotten::Mark;
use command_log::journal::{Origin, Outcome, Record, layout};
use command_log::words::message;
use jiff::Timestamp;
use known::Known;
use report::{Progress, Tally};
use sources::{Sources, Transcript};
use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::{rc::Rc, thread, time::Duration};

const LOCK: &str = ".import.lock";
/// A running mod has saved a call by this long after its end.
const SAVING_MS: i64 = 1000;
/// A call with no result that began less long ago may be waiting for its turn, and be logged when it gets it.
const WAITING_MS: i64 = 3_600_000;
/// Only a clock that is wrong makes more calls than this look fresh.
const MAX_FRESH: usize = 1000;

struct Importer<'a> {
    args: &'a Import,
    history: &'a History,
    began_ms: i64,
    known: Known,
    /// The calls met so far. A resumed or a forked conversation has copies of earlier ones.
    met: HashSet<Mark>,
    /// The calls that ended so lately that a mod may have been about to save them as the history was read.
    fresh: Vec<Record>,
    /// The records of earlier imports that give way to better ones, by their files.
    replaced: BTreeMap<Rc<str>, Vec<Mark>>,
    /// The conversations that have new records.
    sessions: HashSet<String>,
    batch: Batch,
    tally: Tally,
    fault: Option<Error>,
}

impl Sink for Importer<'_> {
    fn wants(&mut self, origin: &Origin) -> bool {
        let mark = Mark::of(origin.id);
        if !self.met.insert(mark) || self.args.since.is_some_and(|since| origin.start_ms < since.as_millisecond()) {
            return false;
        }
        let count = match () {
            () if self.known.forgotten.contains(&mark) => &mut self.tally.forgotten,
            () if self.known.settled.contains(&mark) => &mut self.tally.known,
            () if self.known.unended.contains_key(&mark) => return true,
            () if !self.args.cleared && self.known.was_cleared(origin.session, origin.start_ms) => {
                &mut self.tally.cleared
            }
            () => return true,
        };
        *count += 1;
        false
    }

    fn take(&mut self, record: Record, ended_ms: Option<i64>) {
        let mark = Mark::of(&record.id);
        match (self.known.unended.get(&mark), ended_ms) {
            (Some(_), _) if record.outcome == Outcome::Unknown => self.tally.known += 1,
            (Some(path), _) => {
                self.replaced.entry(path.clone()).or_default().push(mark);
                self.tally.ended += 1;
                self.store(record);
            }
            (None, None) if (self.began_ms - record.start_ms).abs() < WAITING_MS => self.tally.unended += 1,
            (None, Some(ms)) if ms > self.began_ms - SAVING_MS && self.fresh.len() < MAX_FRESH => {
                self.fresh.push(record)
            }
            (None, _) => self.add(record),
        }
    }
}

impl Importer<'_> {
    fn add(&mut self, record: Record) {
        self.tally.imported += 1;
        self.tally.writes += record.sent_writes();
        self.store(record);
    }

    fn store(&mut self, record: Record) {
        if !self.args.dry_run && self.fault.is_none() {
            if !self.sessions.contains(&record.session) {
                self.sessions.insert(record.session.clone());
            }
            self.fault = self.batch.add(record).err();
        }
    }

    fn read(&mut self, transcript: &Transcript, reader: &mut Reader, progress: &mut Progress) -> Result<()> {
        let result = transcript.each_line(|line, length| {
            match line {
                Some(line) => self.tally.damaged += usize::from(reader.line(line, self).is_err()),
                None => self.tally.overlong += 1,
            }
            progress.advance(length, self.tally.imported);
            self.fault.is_none()
        });
        reader.end(self);
        self.tally.transcripts += usize::from(result.is_ok());
        result
    }

    /// Adds the fresh calls that no mod has saved, once it has had the time to.
    fn settle_fresh(&mut self) -> Result<()> {
        let Some(first_day) = self.fresh.iter().map(|record| record.start_ms).min().map(layout::day_of) else {
            return Ok(());
        };
        thread::sleep(Duration::from_millis(SAVING_MS as u64));
        self.known.read(&self.history.root, |path| path >= first_day.as_str())?;
        for record in std::mem::take(&mut self.fresh) {
            match Mark::of(&record.id) {
                mark if self.known.settled.contains(&mark) || self.known.forgotten.contains(&mark) => {
                    self.tally.known += 1
                }
                _ => self.add(record),
            }
        }
        Ok(())
    }

    /// Saves what is left, and only then takes out what it replaces. If that is cut short, the next import finishes it.
    fn finish(mut self, transcripts: &[Transcript]) -> Result<Tally> {
        self.settle_fresh()?;
        self.fault.take().map_or(Ok(()), Err)?;
        if self.args.dry_run {
            return Ok(self.tally);
        }
        self.batch.save()?;
        for Transcript { path, .. } in transcripts {
            // A conversation's own transcript is named for it. A title is no loss that should fail an import.
            let session = path.file_stem().and_then(|name| self.sessions.get(name.to_str()?));
            _ = session.map(|session| self.history.describe(session, path));
        }
        for (mark, path) in self.known.unended.iter().filter(|(mark, _)| self.known.settled.contains(mark)) {
            self.replaced.entry(path.clone()).or_default().push(*mark);
        }
        self.replaced.iter().try_for_each(|(path, marks)| forget::take_out(&self.history.root, path, marks, false))?;
        Ok(self.tally)
    }
}

pub fn import(args: &Import, out: &mut dyn Write) -> Result<()> {
    let (history, mut sources) = (History::locate()?, Sources::default());
    let own = [history.host_folder().join(transcript::FOLDER)];
    let paths = if args.paths.is_empty() { &own[..] } else { &args.paths };
    paths.iter().filter(|path| !args.paths.is_empty() || path.exists()).try_for_each(|path| sources.add(path))?;
    if sources.transcripts.is_empty() && sources.faults.is_empty() {
        let folders: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        return Ok(writeln!(out, "{}", message::import_none(command_log::text::visible(&folders.join(", "))))?);
    }
    sources.transcripts.sort_unstable();
    let lock = (!args.dry_run).then(|| stored::lock(&history.root, LOCK)).transpose();
    let _lock =
        lock.map_err(|error| if stored::is_taken(&error) { Error::msg(message::import_running()) } else { error })?;
    let began_ms = Timestamp::now().as_millisecond();
    let mut importer = Importer {
        args,
        history: &history,
        began_ms,
        known: Known::default(),
        met: HashSet::new(),
        fresh: Vec::new(),
        replaced: BTreeMap::new(),
        sessions: HashSet::new(),
        batch: Batch::new(history.root.clone(), began_ms),
        tally: Tally::default(),
        fault: None,
    };
    importer.known.read(&history.root, |_| true)?;
    let (mut reader, mut progress) = (Reader::default(), Progress::new(&sources.transcripts));
    for transcript in &sources.transcripts {
        if importer.fault.is_none() {
            sources.faults.extend(importer.read(transcript, &mut reader, &mut progress).err());
        }
    }
    drop(progress);
    writeln!(out, "{}", importer.finish(&sources.transcripts)?.report(args.dry_run))?;
    out.flush()?;
    let count = sources.faults.len();
    sources.faults.into_iter().next().map_or(Ok(()), Err).with_context(|| message::import_unreadable(count))
}
