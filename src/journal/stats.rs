//! Where the time went.

use super::cells::{self, Cells};
use super::counts::Counts;
use super::filter::Filter;
use super::index::hash;
use super::record::{Outcome, Record};
use super::rollup::{Piece, Purpose, Rollup};
use super::source::{Need, ReadFaults, Source};
use super::summary::{Group, Row};
use crate::{shell, sort::sorted};
use std::{cmp::Reverse, collections::BTreeMap};

pub const TOP: usize = 5;
/// Commands are told apart, and their program found, by this much of their start.
const KEY_BYTES: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    pub count: usize,
    pub ms: u64,
}

/// Totals by name. They are found by the name's hash: commands start alike, and the host compares text slowly.
#[derive(Debug, Default)]
struct Totals(BTreeMap<u64, (String, Total)>);

#[derive(Debug, Default)]
pub struct Stats {
    pub counts: Counts,
    pub run_ms: u64,
    pub waits: Total,
    /// The slowest commands, the slowest first.
    pub slowest: Vec<(u64, String)>,
    programs: Totals,
    failures: Totals,
}

impl Total {
    fn add(&mut self, count: usize, ms: u64) {
        self.count = self.count.saturating_add(count);
        self.ms = self.ms.saturating_add(ms);
    }
}

impl Totals {
    fn add(&mut self, name: &str, count: usize, ms: u64) {
        self.0.entry(hash(0, name)).or_insert_with(|| (name.into(), Total::default())).1.add(count, ms);
    }

    fn top(&self, size: fn(&Total) -> u64) -> Vec<(&str, Total)> {
        let sizes = self.0.values().map(|(name, total)| (Reverse(size(total)), name.as_str(), *total));
        let sizes = sorted(sizes.filter(|(size, ..)| size.0 > 0));
        sizes.into_iter().take(TOP).map(|(_, name, total)| (name, total)).collect()
    }

    fn write(&self, line: &mut String) {
        cells::put_numbers(line, &[self.0.len() as u64]);
        for (name, total) in self.0.values() {
            cells::put_text(line, name);
            cells::put_numbers(line, &[total.count as u64, total.ms]);
        }
    }

    fn absorb(&mut self, cells: &mut Cells) {
        for _ in 0..cells.count().min(cells.0.len()) {
            self.add(&cells.text(), cells.count(), cells.number());
        }
    }
}

fn key_of(record: &Record) -> &str {
    &record.command[..record.command.floor_char_boundary(KEY_BYTES)]
}

impl Stats {
    pub fn add(&mut self, record: &Record) {
        self.add_run_by(record, &Self::program_of(record));
    }

    pub(super) fn program_of(record: &Record) -> String {
        match record.run_ms {
            Some(_) if record.is_tool_call() => key_of(record).split(' ').next().unwrap_or_default().into(),
            Some(_) => shell::main_program(key_of(record)),
            None => String::new(),
        }
    }

    pub(super) fn add_run_by(&mut self, record: &Record, program: &str) {
        self.counts.add(record);
        if record.wait_ms > 0 {
            self.waits.add(1, record.wait_ms);
        }
        if record.outcome == Outcome::Failed {
            self.failures.add(key_of(record), 1, record.run_ms.unwrap_or(0));
        }
        let Some(ms) = record.run_ms else { return };
        self.run_ms = self.run_ms.saturating_add(ms);
        self.programs.add(program, 1, ms);
        self.rank(ms, key_of(record));
    }

    /// A tie goes by the text, so that the order of adding makes no difference.
    fn rank(&mut self, ms: u64, command: &str) {
        let place = self.slowest.partition_point(|(other_ms, other)| (*other_ms, command) >= (ms, other));
        if place < TOP {
            self.slowest.insert(place, (ms, command.into()));
            self.slowest.truncate(TOP);
        }
    }

    pub(super) fn write(&self, line: &mut String) {
        cells::put_numbers(line, &[self.run_ms, self.waits.count as u64, self.waits.ms, self.slowest.len() as u64]);
        for (ms, command) in &self.slowest {
            cells::put_numbers(line, &[*ms]);
            cells::put_text(line, command);
        }
        self.programs.write(line);
        self.failures.write(line);
    }

    pub(super) fn absorb(&mut self, Row { outline, stats: mut cells, .. }: Row) {
        self.counts.absorb(outline.counts);
        self.run_ms = self.run_ms.saturating_add(cells.number());
        self.waits.add(cells.count(), cells.number());
        for _ in 0..cells.count().min(TOP) {
            self.rank(cells.number(), &cells.text());
        }
        self.programs.absorb(&mut cells);
        self.failures.absorb(&mut cells);
    }

    pub fn by_program(&self) -> Vec<(&str, Total)> {
        self.programs.top(|total| total.ms)
    }

    pub fn repeated_failures(&self) -> Vec<(&str, Total)> {
        self.failures.top(|total| if total.count > 1 { total.count as u64 } else { 0 })
    }

    /// Takes one step of a rollup made by [`Rollup::for_stats`], and answers with its cost unless there was none left.
    pub fn roll_up(
        &mut self,
        rollup: &mut Rollup,
        filter: &Filter,
        source: &mut dyn Source,
        faults: &mut ReadFaults,
    ) -> Result<Option<usize>, Need> {
        let summary = match rollup.step(source, faults)? {
            Piece::Summary(summary) => summary,
            Piece::Worked(cost) => return Ok(Some(cost)),
            Piece::Unsummarized(_) | Piece::Done => return Ok(None),
        };
        let whole = filter.session.as_ref().map_or((Group::All, ""), |session| (Group::Conversation, session));
        let whole = summary.row(whole.0, whole.1);
        whole.iter().for_each(|row| faults.add(&row.outline));
        match &filter.folder {
            Some(_) => summary
                .rows(Group::Folder, filter.folder_start())
                .filter(|row| filter.has_folder(&row.name))
                .for_each(|row| self.absorb(row)),
            None => whole.into_iter().for_each(|row| self.absorb(row)),
        }
        Ok(Some(summary.cost()))
    }
}

impl Rollup {
    /// Where summaries can answer for a filter: it asks only for a folder, or only for a conversation by its whole id.
    /// A conversation's `since_ms` must leave none of its records out.
    pub fn for_stats(filter: &Filter) -> Option<Self> {
        let Filter {
            session,
            folder,
            since_ms,
            until_ms: None,
            is_failed: false,
            is_github: false,
            repository: None,
            text,
        } = filter
        else {
            return None;
        };
        let is_one_place = if session.is_some() { folder.is_none() } else { since_ms.is_none() };
        (is_one_place && text.trim().is_empty()).then(|| Self::new(Purpose::Stats, session.as_deref(), *since_ms))
    }
}
