//! Finds the conversations, the one with the latest command first, each with its totals over all its days.

use super::about::About;
use super::days::MAX_AHEAD;
use super::filter::Filter;
use super::rollup::{Piece, Purpose, Rollup};
use super::scan::Progress;
use super::source::{Need, ReadFaults, Source};
use super::summary::{Group, Outline, Summary};
use crate::sort::sorted;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conversation {
    pub id: String,
    pub outline: Outline,
    pub about: About,
}

impl Conversation {
    /// Its commands.
    pub fn filter(&self) -> Filter {
        Filter { session: Some(self.id.clone()), since_ms: Some(self.outline.first_ms), ..Filter::default() }
    }

    /// The folder that it began in.
    pub fn folder(&self) -> &str {
        if self.about.folder.is_empty() { &self.outline.folder } else { &self.about.folder }
    }
}

#[derive(Debug)]
pub struct Conversations {
    /// Its `text` is looked for in a conversation's title, first prompt, folder and branch.
    filter: Filter,
    /// None once `summaries` cover the history.
    rollup: Option<Rollup>,
    summaries: Vec<Summary>,
    /// How many of them have been opened, and the last one's conversations that are yet to be looked at.
    opened: usize,
    queue: Vec<(i64, String, String)>,
}

impl Conversations {
    pub fn new(filter: Filter) -> Self {
        let rollup = Some(Rollup::new(Purpose::Outlines, None, None));
        Self { filter, rollup, summaries: Vec::new(), opened: 0, queue: Vec::new() }
    }

    pub fn percent_done(&self) -> usize {
        let searched = || self.opened.saturating_sub(1) * 100 / self.summaries.len().max(1);
        self.rollup.as_ref().map_or_else(searched, Rollup::percent_done)
    }

    pub fn step(&mut self, source: &mut dyn Source, faults: &mut ReadFaults) -> Result<Progress<Conversation>, Need> {
        if let Some(rollup) = &mut self.rollup {
            match rollup.step(source, faults)? {
                Piece::Summary(summary) => {
                    summary.row(Group::All, "").iter().for_each(|row| faults.add(&row.outline));
                    self.summaries.push(summary);
                }
                Piece::Worked(cost) => return Ok(Progress::Worked(cost)),
                Piece::Unsummarized(_) | Piece::Done => self.rollup = None,
            }
            return Ok(Progress::Worked(30));
        }
        let Some((_, id, folder)) = self.queue.last() else { return Ok(self.open_next()) };
        let ahead = self.queue.iter().rev().take(MAX_AHEAD).map(|(_, id, folder)| (id.clone(), folder.clone()));
        let about = source.about(id, folder).map_err(|_| source.lacking(Need::About(ahead.collect())))?;
        let texts = [&about.name, &about.title, &about.prompt, &about.branch, folder];
        let outline = self.filter.has_words(&texts).then(|| self.outline_of(id)).flatten();
        let id = self.queue.pop().unwrap_or_default().1;
        Ok(outline
            .map_or(Progress::Worked(2), |outline| Progress::Found(Box::new(Conversation { id, outline, about }))))
    }

    fn is_wanted(&self, outline: &Outline) -> bool {
        outline.counts.commands > 0
            && self.filter.has_folder(&outline.folder)
            && self.filter.since_ms.is_none_or(|since| outline.last_ms >= since)
    }

    fn open_next(&mut self) -> Progress<Conversation> {
        let Some(summary) = self.summaries.get(self.opened) else { return Progress::Done };
        let rows = summary.rows(Group::Conversation, self.filter.session.as_deref().unwrap_or_default());
        let wanted = rows.filter(|row| self.is_wanted(&row.outline));
        self.queue = sorted(wanted.map(|row| (row.outline.last_ms, row.name, row.outline.folder)));
        self.opened += 1;
        Progress::Worked(summary.cost())
    }

    /// A conversation's totals, unless it was met in a later summary or the filter leaves it out.
    fn outline_of(&self, id: &str) -> Option<Outline> {
        let mut whole = Outline::default();
        for (at, summary) in self.summaries.iter().enumerate() {
            match summary.row(Group::Conversation, id) {
                Some(row) if at + 1 < self.opened && self.is_wanted(&row.outline) => return None,
                Some(row) => whole.absorb(&row.outline),
                None => {}
            }
        }
        let is_wanted = (!self.filter.is_failed || whole.counts.failed > 0)
            && (!self.filter.is_github || whole.counts.writes > 0)
            && self.filter.until_ms.is_none_or(|until| whole.first_ms < until);
        // An earlier release masked less.
        is_wanted.then(|| Outline { folder: crate::secrets::mask(&whole.folder).into(), ..whole })
    }
}
