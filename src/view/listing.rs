//! A query's results so far, newest first: read from the history as needed, and kept up to date.

use crate::journal::{Filter, Need, Progress, Record, Recorder, Scan, Stats};

/// The steps of a scan that are taken before other hooks get their turn.
const SLICE: usize = 100;

#[derive(Debug)]
pub struct Listing {
    pub records: Vec<Record>,
    /// Where this is set, records are added up and not kept.
    pub stats: Option<Stats>,
    pub is_done: bool,
    pub scan: Scan,
    /// Records that changed while the scan was under way, and that it must not give again.
    changed: Vec<String>,
}

impl Listing {
    pub fn new(filter: Filter) -> Self {
        Self { records: Vec::new(), stats: None, is_done: false, scan: Scan::new(filter), changed: Vec::new() }
    }

    pub fn is_short_of(&self, wanted: usize) -> bool {
        !self.is_done && self.records.len() < wanted
    }

    /// Reads one slice towards having `wanted` records.
    pub fn fill(&mut self, recorder: &mut Recorder, wanted: usize) -> Result<(), Need> {
        let mut steps = 0;
        while steps < SLICE && self.is_short_of(wanted) {
            steps += 1;
            match self.scan.step(&mut recorder.cache)? {
                Progress::Found(record) if self.changed.contains(&record.id) => {}
                Progress::Found(record) => {
                    let record = recorder.live(&record.id).cloned().unwrap_or(*record);
                    match &mut self.stats {
                        // One that has not ended is added when it does.
                        Some(_) if record.outcome.is_open() => {}
                        Some(stats) => stats.add(&record),
                        None => self.records.push(record),
                    }
                }
                Progress::Worked(cost) => steps += cost,
                Progress::Done => self.is_done = true,
            }
        }
        Ok(())
    }

    /// Takes in a new or changed record. Answers with its place, if it is new here.
    pub fn change(&mut self, record: Record) -> Option<usize> {
        if !self.scan.filter.matches(&record) || (self.stats.is_some() && record.outcome.is_open()) {
            return None;
        } else if !self.is_done {
            self.changed.push(record.id.clone());
        }
        if let Some(stats) = &mut self.stats {
            stats.add(&record);
            return None;
        }
        let place = self.records.partition_point(|other| other.start_ms > record.start_ms);
        let mut peers = self.records[place..].iter_mut().take_while(|other| other.start_ms == record.start_ms);
        match peers.find(|other| other.id == record.id) {
            Some(known) => *known = record,
            None => {
                self.records.insert(place, record);
                return Some(place);
            }
        }
        None
    }
}
