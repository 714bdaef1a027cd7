//! The pane's lists, of commands or of changes: their rows, the headings between those, and which are in view.

use super::{Page, Pane};
use crate::api::view::{Cell, Frame, Line, PaneAction, Tone};
use crate::journal::{About, Record};
use crate::text;
use crate::view::changes::{Change, changes};
use crate::view::controls::text_cell;
use crate::view::{Spans, row, sessions, time};

impl Pane {
    pub(super) fn records(&self) -> &[Record] {
        self.listing.as_ref().map_or(&[], |listing| &listing.records)
    }

    /// Groups the writes again, if records have come or changed.
    pub(super) fn regroup(&mut self) {
        if self.page == Page::Github && self.grouped != Some(self.records().len()) {
            (self.changes, self.grouped) = (changes(self.records(), true), Some(self.records().len()));
        }
    }

    pub(super) fn change(&self, at: usize) -> Option<&Change> {
        self.changes.get(at).filter(|_| self.page == Page::Github && self.grouped.is_some())
    }

    /// How many rows the list has so far.
    pub(super) fn length(&self) -> usize {
        if self.page == Page::Github { self.changes.len() } else { self.records().len() + self.conversations().len() }
    }

    pub(super) fn record(&self, at: usize) -> Option<&Record> {
        match self.page {
            Page::Github => self.change(at).map(|change| change.record(self.records())),
            _ => self.records().get(at),
        }
    }

    /// What the row is listed under: its repository, or in a wider list its conversation.
    fn group(&self, at: usize) -> Option<&str> {
        match self.page {
            Page::Github => self.change(at).map(|change| change.heading.as_str()),
            _ => self.record(at).filter(|_| self.has_conversation_headings()).map(|record| record.session.as_str()),
        }
    }

    /// The first row in view always has its heading, where there is room for both.
    fn has_heading(&self, at: usize, top: usize) -> bool {
        self.rows > 1 && self.group(at).is_some() && (at == top || self.group(at - 1) != self.group(at))
    }

    /// How many rows fit in view, with their headings, if `top` is the first.
    fn fitting(&self, top: usize) -> usize {
        let mut lines = 0;
        let fits = |at: &usize| {
            lines += 1 + usize::from(self.has_heading(*at, top));
            lines <= self.rows.max(1)
        };
        (top..).take_while(fits).count()
    }

    pub(super) fn follow_selection(&mut self) {
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.rows.max(1)), self.selected);
        while self.top + self.fitting(self.top) <= self.selected {
            self.top += 1;
        }
    }

    fn heading(&self, at: usize, columns: usize) -> Option<Line> {
        let (text, tone) = match self.change(at) {
            Some(change) => (change.heading.clone(), Tone::Strong),
            None => {
                let (record, unknown) = (self.record(at)?, About::default());
                let about = self.listing.as_ref()?.about(&record.session).unwrap_or(&unknown);
                (sessions::heading(record, about, columns), Tone::Dim)
            }
        };
        Some(Line::Cells(vec![text_cell(text::line(&text, columns), tone)]))
    }

    fn row(&self, at: usize, frame: Frame) -> Option<Spans> {
        let (columns, now_ms) = (frame.columns as usize, frame.now as i64);
        if let Some(conversation) = self.conversations().get(at) {
            return Some(sessions::in_pane(conversation, columns, now_ms));
        }
        let record = self.record(at)?;
        let Some(change) = self.change(at) else {
            return Some(row::in_pane(record, columns, now_ms, self.has_conversation_headings()));
        };
        let is_first = at == self.top || self.change(at - 1).is_none_or(|before| !before.is_with(change));
        let age = time::age_column(now_ms.saturating_sub(record.start_ms));
        Some(change.row(self.records(), is_first, &age, columns))
    }

    pub(super) fn rows_in_view(&mut self, frame: Frame) -> Vec<Line> {
        if self.is_whole() {
            self.selected = self.selected.min(self.length().saturating_sub(1));
            self.top = self.top.min(self.length().saturating_sub(self.rows));
        }
        self.follow_selection();
        let mut lines = Vec::new();
        for (slot, at) in (self.top..self.top + self.fitting(self.top)).enumerate() {
            let Some(spans) = self.row(at, frame) else { break };
            lines.extend(self.has_heading(at, self.top).then(|| self.heading(at, frame.columns as usize)).flatten());
            lines.push(Line::Cells(vec![Cell { spans, action: Some(PaneAction::Row(slot as u32)), hotkey: None }]));
        }
        lines
    }
}
