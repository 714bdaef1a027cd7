//! Where the time went.

use super::counts::Counts;
use super::record::{Outcome, Record};
use crate::{shell, sort::sorted};
use std::{cmp::Reverse, collections::BTreeMap};

pub const TOP: usize = 5;
/// Commands are told apart, and their program found, by this much of their start.
const KEY_BYTES: usize = 300;

#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub count: usize,
    pub ms: u64,
}

#[derive(Debug, Default)]
pub struct Stats {
    pub counts: Counts,
    pub run_ms: u64,
    pub waits: Total,
    /// The slowest commands, the slowest first.
    pub slowest: Vec<(u64, String)>,
    programs: BTreeMap<String, Total>,
    failures: BTreeMap<String, Total>,
}

impl Total {
    fn add(&mut self, ms: u64) {
        self.count += 1;
        self.ms = self.ms.saturating_add(ms);
    }
}

fn top(totals: &BTreeMap<String, Total>, size: fn(&Total) -> u64) -> Vec<(&str, Total)> {
    let sizes = totals.iter().map(|(name, total)| (Reverse(size(total)), name)).filter(|(size, _)| size.0 > 0);
    sorted(sizes).into_iter().take(TOP).map(|(_, name)| (name.as_str(), totals[name])).collect()
}

impl Stats {
    pub fn add(&mut self, record: &Record) {
        self.counts.add(record);
        if record.wait_ms > 0 {
            self.waits.add(record.wait_ms);
        }
        let key = &record.command[..record.command.floor_char_boundary(KEY_BYTES)];
        if record.outcome == Outcome::Failed {
            self.failures.entry(key.into()).or_default().add(record.run_ms.unwrap_or(0));
        }
        let Some(ms) = record.run_ms else { return };
        self.run_ms = self.run_ms.saturating_add(ms);
        let tool = key.split(' ').next().filter(|_| record.is_tool_call());
        self.programs.entry(tool.map_or_else(|| shell::main_program(key), String::from)).or_default().add(ms);
        let place = self.slowest.partition_point(|(slower, _)| *slower >= ms);
        if place < TOP {
            self.slowest.insert(place, (ms, key.into()));
            self.slowest.truncate(TOP);
        }
    }

    pub fn by_program(&self) -> Vec<(&str, Total)> {
        top(&self.programs, |total| total.ms)
    }

    pub fn repeated_failures(&self) -> Vec<(&str, Total)> {
        top(&self.failures, |total| if total.count > 1 { total.count as u64 } else { 0 })
    }
}
