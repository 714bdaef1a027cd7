//! Lays the pane out. Only the rows in view are made.

use super::{Detail, PRINTED_ROWS, Page, Pane, Scope};
use crate::api::view::{Cell, Frame, Line, Screen, SearchField, Tone};
use crate::journal::Recorder;
use crate::text;
use crate::view::controls::{self, bar, text_cell};
use crate::view::{Listing, Spans, changes, messages, plain, row, sessions, span, stats};
use crate::words::message;

/// With fewer rows than this, none is spent on the hint at the foot.
const ROWS_FOR_HINT: usize = 9;

fn text_line(spans: Spans) -> Line {
    Line::Cells(vec![Cell { spans, action: None, hotkey: None }])
}

fn dim_line(text: &str, columns: usize) -> Line {
    Line::Cells(vec![text_cell(text::line(text, columns), Tone::Dim)])
}

/// The lines in view of a longer text, and where they are in it.
fn window(lines: &[Spans], scrolled: &mut usize, rows: usize) -> (Vec<Line>, String) {
    *scrolled = (*scrolled).min(lines.len().saturating_sub(rows));
    let end = lines.len().min(*scrolled + rows);
    let note = if lines.len() > rows { format!("↑↓ {end}/{}", lines.len()) } else { String::new() };
    (lines[*scrolled..end].iter().cloned().map(text_line).collect(), note)
}

fn search_field(text: String) -> Line {
    Line::Search(SearchField {
        label: message::search_label().into(),
        submit_label: message::search_submit().into(),
        text,
    })
}

impl Pane {
    pub fn draw(&mut self, recorder: &mut Recorder, frame: Frame) -> Screen {
        // After a reload, the pane is open with no query behind it.
        if self.listing.is_none() {
            self.query();
        }
        let (columns, rows) = (frame.columns as usize, (frame.rows as usize).max(2));
        let is_list = self.detail.is_none() && self.page != Page::Stats;
        // The field is always there, so that it can take the keys that follow `/` before anything is drawn again.
        let search = self.detail.is_none().then(|| search_field(self.typing.as_ref().unwrap_or(&self.search).clone()));
        let faults = self
            .listing
            .as_ref()
            .and_then(|listing| messages::read_faults(listing.scan.faults.clone()))
            .filter(|_| rows > 3);
        let hint = match frame.is_focused {
            // Any key that we advised would answer the dialog.
            _ if self.is_under_dialog => message::hint_under_dialog(),
            true if self.page == Page::Sessions => message::hint_sessions(),
            true => message::hint_focused(),
            false => message::hint_unfocused(),
        };
        let hint = (is_list && rows >= ROWS_FOR_HINT).then(|| hint.into());
        let foot = faults.or(hint).map(|text| dim_line(&text, columns));
        let buttons = self.buttons();
        let bars = controls::rows(&buttons, columns);
        let resume = self.resume_line().filter(|_| is_list).unwrap_or_default();
        let room = rows.saturating_sub(bars.len() + 3);
        let resume =
            Vec::from_iter(text::wrapped(&resume, columns).map(|line| text_line(vec![span(line, Tone::Busy)])));
        // Half a command would be worse than none, and its key copies it all the same.
        let resume = if resume.len() <= room { resume } else { Vec::new() };
        self.rows = rows
            .saturating_sub(bars.len() + resume.len() + usize::from(search.is_some()) + usize::from(foot.is_some()))
            .max(1);
        // What has been fetched already is shown at once. The rest comes through the jobs.
        _ = self.work(recorder);
        self.regroup();
        let (body, note) = if is_list { self.list(recorder, frame) } else { self.text_page(recorder, frame) };
        let is_ticking = match (&self.detail, &self.listing) {
            (Some(detail), _) => detail.record.outcome.is_open() || detail.was_too_early(),
            (_, listing) => listing
                .iter()
                .flat_map(|listing| listing.records.iter().skip(self.top).take(self.rows))
                .any(|record| record.outcome.is_open()),
        };
        let bars = bars.enumerate().map(|(index, row)| bar(row, if index == 0 { &note } else { "" }, columns));
        let lines = bars.chain(search).chain(resume).chain(body).chain(foot).collect();
        Screen {
            lines,
            focus: self.focus(),
            is_ticking,
            is_loading: self.needs_records(),
            needs_output: self.detail.as_ref().is_some_and(Detail::needs_output),
        }
    }

    fn list(&mut self, recorder: &Recorder, frame: Frame) -> (Vec<Line>, String) {
        let mut lines = self.rows_in_view(frame);
        let Some(listing) = &self.listing else { return Default::default() };
        if lines.len() < self.rows && (lines.is_empty() || !listing.is_done) {
            let can_widen = self.scope() != Scope::History && self.opened.is_none() && self.typing.is_none();
            let note = match listing.is_done {
                true if can_widen => Some(message::look_wider(self.nothing_found(listing))),
                true => Some(self.nothing_found(listing)),
                false if self.needs_records() => Some(message::reading_percent(listing.percent_done())),
                false => self.is_whole().then(|| message::newest_changes_only(listing.records.len())),
            };
            lines.extend(note.map(|note| dim_line(&note, frame.columns as usize)));
        }
        // The list is read as it scrolls, so its length so far is no total.
        let own = || recorder.count.as_ref().is_none_or(|count| count.earlier.is_some()).then(|| recorder.counts());
        let counts = self.opened.as_ref().map_or_else(own, |opened| Some(opened.conversation.outline.counts));
        let counts = counts.filter(|_| self.scope == Scope::Conversation && self.search.trim().is_empty());
        let total = match self.page {
            _ if self.is_whole() => Some(self.length()),
            Page::All => counts.map(|counts| counts.commands),
            Page::Failed => counts.map(|counts| counts.failed),
            _ => None,
        };
        let note = format!("{}/{}", self.selected + 1, total.map_or("…".into(), |total| total.to_string()));
        (lines, if self.length() == 0 { String::new() } else { note })
    }

    fn nothing_found(&self, listing: &Listing) -> String {
        let things = match self.page {
            Page::All | Page::Stats => message::things_commands(),
            Page::Failed => message::things_failed(),
            Page::Github => message::things_writes(),
            Page::Sessions => message::things_conversations(),
        };
        let place = match self.scope() {
            _ if listing.scan.faults.has_missed_files() => message::place_readable(),
            Scope::Conversation => message::place_conversation(),
            Scope::Project => message::place_project(),
            Scope::History => message::place_history(),
        };
        if self.search.trim().is_empty() {
            message::none_found(things, place)
        } else {
            message::none_match(things, place)
        }
    }

    fn text_page(&mut self, recorder: &Recorder, frame: Frame) -> (Vec<Line>, String) {
        if let Some(open) = &mut self.detail {
            let question = open.is_asking.then(|| text::line(message::forget_this(), frame.columns as usize));
            let rows = self.rows.saturating_sub(usize::from(open.is_asking)).max(1);
            let (lines, note) = window(open.lines(recorder, frame), &mut self.scrolled, rows);
            let question = question.map(|text| text_line(vec![span(text, Tone::Bad)]));
            return (
                question.into_iter().chain(lines).collect(),
                if open.needs_output() { message::reading().into() } else { note },
            );
        }
        let (lines, note) = window(&self.stats_lines(frame), &mut self.scrolled, self.rows);
        let percent = self.listing.as_ref().filter(|_| self.needs_records()).map(Listing::percent_done);
        (lines, percent.map_or(note, message::percent))
    }

    fn stats_lines(&self, frame: Frame) -> Vec<Spans> {
        let Some(listing @ Listing { stats: Some(stats), .. }) = &self.listing else { return Vec::new() };
        if stats.counts.commands == 0 && !listing.is_done {
            return vec![vec![span(message::reading_percent(listing.percent_done()), Tone::Dim)]];
        } else if stats.counts.commands == 0 && listing.scan.faults.has_missed_files() {
            return vec![vec![span(self.nothing_found(listing), Tone::Dim)]];
        }
        stats::lines(stats, frame.columns as usize)
    }

    /// The page as plain text, where there is no screen. That closes it.
    pub fn print(&mut self, recorder: &Recorder, frame: Frame) -> String {
        let mut lines: Vec<String> = self.stats_lines(frame).iter().map(|spans| plain(spans)).collect();
        let Some(listing) = self.listing.take() else { return String::new() };
        if self.page == Page::Sessions {
            let shown = listing.conversations.iter().take(PRINTED_ROWS);
            let rows = shown.flat_map(|one| sessions::in_text(one, frame.columns as usize, frame.utc_offset_minutes));
            lines.extend(rows.map(|spans| plain(&spans)));
            lines.extend(
                (listing.conversations.len() > PRINTED_ROWS).then(|| message::newest_conversations_only(PRINTED_ROWS)),
            );
            lines.extend(listing.conversations.is_empty().then(|| self.nothing_found(&listing)));
        } else if self.page != Page::Stats {
            let row = |record| {
                plain(&row::in_text(record, frame.columns as usize, frame.now as i64, frame.utc_offset_minutes))
            };
            lines.extend(crate::view::status(recorder.counts()));
            if self.page == Page::Github {
                lines.extend(changes::lines(&listing.records, frame.columns as usize).iter().map(|spans| plain(spans)));
                lines.extend((!listing.is_done).then(|| message::newest_changes_only(listing.records.len())));
            } else {
                lines.extend(listing.records.iter().take(PRINTED_ROWS).map(row));
                lines.extend((listing.records.len() > PRINTED_ROWS).then(|| message::newest_only(PRINTED_ROWS)));
            }
            lines.extend(listing.records.is_empty().then(|| self.nothing_found(&listing)));
        }
        lines.extend(messages::read_faults(listing.scan.faults));
        lines.join("\n")
    }
}
