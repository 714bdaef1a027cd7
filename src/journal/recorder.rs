//! Follows the calls of one running host: gives each record its file, and keeps those not yet ended.

use super::cache::Cache;
use super::counts::{Counts, Recount};
use super::layout::{self, DAY_MS, FILE_BYTES};
use super::record::{Outcome, Record};
use super::rollup::Rollup;
use super::task::TaskEnd;
use crate::api::journal::Metric;
use crate::github::Operation;
use std::collections::VecDeque;

/// How many failures keep their last lines, and how many background endings are remembered.
const MAX_REMEMBERED: usize = 256;
/// The host keeps a value of up to 4 MiB through a reload, once it is escaped again.
const MAX_HANDOVER_BYTES: usize = 1536 * 1024;

/// The file that takes new records.
#[derive(Debug, Default)]
struct Current {
    path: String,
    session: String,
    day: i64,
    bytes: usize,
}

#[derive(Debug, Default)]
pub struct Recorder {
    pub writer: String,
    pub session: String,
    pub cache: Cache,
    /// The conversation's records that have ended, and the reading of its earlier ones.
    pub ended: Counts,
    pub count: Option<Recount>,
    /// A stored file of the conversation. If that goes, somebody else has cleared its history.
    pub witness: Option<String>,
    pub metrics: Vec<Metric>,
    open: Vec<(String, Record)>,
    /// The calls that another copy of the mod is still running. It may write their files, so this one waits.
    theirs: Vec<(String, String)>,
    /// The files of the ended records that another copy could not save.
    placed: Vec<(String, String)>,
    current: Current,
    files_made: usize,
    task_ends: VecDeque<TaskEnd>,
    tails: VecDeque<(String, String)>,
}

fn remember<T>(recent: &mut VecDeque<T>, item: T) {
    recent.truncate(MAX_REMEMBERED - 1);
    recent.push_front(item);
}

/// Tells a collector what kind of write it was, and nothing that came from the command's text.
fn events(record: &Record) -> impl Iterator<Item = Metric> {
    record.writes.iter().map(|write| {
        // What is sent to the API is counted by its method, as a collector's queries expect.
        let request = write.way.as_ref().filter(|way| way.starts_with("api "));
        Metric {
            operation: Operation::named(request.unwrap_or(&write.operation)).category(),
            verdict: write.verdict.name().into(),
            outcome: record.outcome.name().into(),
            duration_ms: record.run_ms.unwrap_or(0) as f64,
        }
    })
}

impl Recorder {
    /// Starts the count of the conversation again. What is recorded from here on goes to new files.
    pub fn recount(&mut self) {
        let mut count = Recount::new(&self.session);
        self.leave_open_out(&mut count.rollup);
        (self.count, self.ended, self.current) = (Some(count), Counts::default(), Current::default());
        self.witness = None;
    }

    /// Counts again, in case another process has added or deleted records. The numbers on show stay until then.
    pub fn check_count(&mut self) {
        if self.count.is_none() {
            let earlier = Some(self.ended);
            self.recount();
            self.count.iter_mut().for_each(|count| count.earlier = earlier);
        }
    }

    /// Has a rollup leave out the calls that have not ended, which are added when they do.
    pub fn leave_open_out(&self, rollup: &mut Rollup) {
        rollup.left_out.extend(self.open.iter().map(|(_, record)| record.id.clone()));
        rollup.open_day = self.open.iter().map(|(_, record)| record.start_ms).min().map(layout::day_of);
    }

    pub fn saved(&mut self, path: &str) {
        self.cache.saved(path);
        if self.witness.is_none() && layout::session_of(path) == layout::session_name(&self.session) {
            self.witness = Some(path.into());
        }
    }

    pub fn counts(&self) -> Counts {
        let mut counts = self.ended;
        self.count.iter().for_each(|count| counts.absorb(count.earlier.unwrap_or(count.counts)));
        self.open
            .iter()
            .filter(|(_, record)| record.session == self.session)
            .for_each(|(_, record)| counts.add(record));
        counts
    }

    /// The files that have changed, and that no other copy may be writing.
    pub fn to_save(&self) -> Vec<String> {
        self.cache.unsaved_paths().filter(|path| self.theirs.iter().all(|(other, _)| other != *path)).cloned().collect()
    }

    /// The record as it is now, if it has not ended. On disk it reads `unknown`.
    pub fn live(&self, id: &str) -> Option<&Record> {
        self.open.iter().map(|(_, record)| record).find(|record| record.id == id)
    }

    pub fn tail(&self, id: &str) -> Option<super::Output> {
        let tail = self.tails.iter().find(|(other, tail)| other == id && !tail.is_empty());
        tail.map(|(_, tail)| super::Output { tail: tail.clone(), gap: None })
    }

    /// Takes in a call as it now stands, with what it has printed.
    pub fn observe(&mut self, record: Record, output: &str) -> Record {
        self.theirs.retain(|(_, id)| *id != record.id);
        if record.outcome == Outcome::Failed {
            remember(&mut self.tails, (record.id.clone(), super::failure_tail(output)));
        }
        self.store(record)
    }

    /// Hears how a background task ended, and answers with its record if it is one of ours.
    pub fn end_task(&mut self, task_end: TaskEnd) -> Option<Record> {
        let record = self.open.iter().map(|(_, record)| record).find(|record| task_end.ends(record)).cloned();
        remember(&mut self.task_ends, task_end);
        record.map(|record| self.store(record))
    }

    fn store(&mut self, mut record: Record) -> Record {
        // A quick task can end before its start is heard of.
        if let Some(task_end) = self.task_ends.iter().rfind(|one| one.ends(&record)) {
            task_end.apply(&mut record);
        }
        let line = record.to_line();
        let known = self.open.iter().position(|(_, open)| open.id == record.id).map(|at| self.open.swap_remove(at).0);
        let known = known.or_else(|| self.placed.iter().find(|(_, id)| *id == record.id).map(|(path, _)| path.clone()));
        if known.is_none() {
            self.make_room(&record, line.len());
        }
        let path = known.as_ref().unwrap_or(&self.current.path);
        self.cache.put(path, line, known.is_none());
        if record.outcome.is_open() {
            self.open.push((path.clone(), record.clone()));
        } else {
            self.metrics.extend(events(&record));
            if record.session == self.session {
                self.ended.add(&record);
            }
        }
        record
    }

    fn make_room(&mut self, record: &Record, bytes: usize) {
        let day = record.start_ms.div_euclid(DAY_MS);
        let current = &self.current;
        if current.path.is_empty()
            || current.bytes >= FILE_BYTES
            || current.day != day
            || current.session != record.session
        {
            self.files_made += 1;
            let path =
                layout::file_path(&layout::day_of(record.start_ms), &record.session, &self.writer, self.files_made);
            self.count.iter_mut().for_each(|count| count.leave_out(&path, &layout::day_of(record.start_ms)));
            self.current = Current { path, session: record.session.clone(), day, bytes: 0 };
        }
        self.current.bytes += bytes;
    }

    /// Forgets what is not on disk yet of a session, or of all. A command still running is stored when it ends.
    pub fn discard(&mut self, session: Option<&str>) {
        self.cache.discard(session);
        self.tails.clear();
    }

    /// Drops all that is held of some records.
    pub fn let_go(&mut self, is_chosen: &dyn Fn(&str) -> bool) {
        self.open.retain(|(_, record)| !is_chosen(&record.id));
        self.tails.retain(|(id, _)| !is_chosen(id));
        self.cache.discard_lines(is_chosen);
    }

    /// What a reload would lose, as lines of a path, a tab and a record.
    pub fn handover(&self, has_unsaved: bool) -> String {
        let open = self.open.iter().map(|(path, record)| format!("{path}\t{}\n", record.to_json()));
        let unsaved =
            self.cache.unsaved_lines().filter(|_| has_unsaved).map(|(path, line)| format!("{path}\t{line}\n"));
        let mut room = MAX_HANDOVER_BYTES;
        open.chain(unsaved).filter(|line| room.checked_sub(line.len()).map(|left| room = left).is_some()).collect()
    }

    /// Takes over from another copy of the mod. A call that is in flight there still ends there, and
    /// that copy then hands over again.
    pub fn adopt(&mut self, writer: &str, handover: &str) {
        let mark = format!("_{writer}_");
        self.open.retain(|(path, record)| !path.contains(&mark) || record.outcome != Outcome::Running);
        self.theirs.retain(|(path, _)| !path.contains(&mark));
        for (path, line) in handover.lines().filter_map(|line| line.split_once('\t')) {
            let Ok(record) = Record::from_line(line.as_bytes()) else { continue };
            let is_inside =
                path.split_once('/').is_some_and(|(day, name)| layout::is_day(day) && !name.contains(['/', '\\']));
            if !is_inside || self.live(&record.id).is_some() {
                continue;
            } else if record.outcome.is_open() {
                self.open.push((path.into(), record.clone()));
                if record.outcome == Outcome::Running {
                    self.theirs.push((path.into(), record.id));
                } else if self.task_ends.iter().any(|one| one.ends(&record)) {
                    self.store(record);
                }
            } else {
                self.cache.put(path, line.into(), false);
                self.placed.push((path.into(), record.id));
            }
        }
        self.cache.refresh();
        self.recount();
    }
}
