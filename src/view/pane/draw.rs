//! Lays the pane out. Only the rows in view are made.

use super::{PRINTED_ROWS, Page, Pane, Scope};
use crate::api::view::{Cell, Frame, Line, PaneAction, Screen, SearchField, Tone};
use crate::journal::Recorder;
use crate::text;
use crate::view::controls::{self, Button, bar, button, text_cell};
use crate::view::{Listing, Spans, detail, messages, plain, row, span, stats};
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
        // The host empties a field when it is submitted, so a finished search is shown as text.
        let search = match self.search.trim() {
            _ if self.typing.is_some() => self.typing.clone().map(search_field),
            text => {
                (!text.is_empty() && self.detail.is_none()).then(|| dim_line(&message::searched_for(text), columns))
            }
        };
        let faults = self
            .listing
            .as_ref()
            .and_then(|listing| messages::read_faults(listing.scan.faults.clone()))
            .filter(|_| rows > 3);
        let hint = match frame.is_focused {
            // Any key that we advised would answer the dialog.
            _ if self.is_under_dialog => message::hint_under_dialog(),
            true => message::hint_focused(),
            false => message::hint_unfocused(),
        };
        let hint = (is_list && rows >= ROWS_FOR_HINT).then(|| hint.into());
        let foot = faults.or(hint).map(|text| dim_line(&text, columns));
        let buttons = self.buttons();
        let bars = controls::rows(&buttons, columns);
        self.rows =
            rows.saturating_sub(bars.len() + usize::from(search.is_some()) + usize::from(foot.is_some())).max(1);
        // What has been fetched already is shown at once. The rest comes through the jobs.
        _ = self.work(recorder);
        let (body, note) = if is_list { self.list(frame) } else { self.text_page(recorder, frame) };
        let is_ticking = match (&self.detail, &self.listing) {
            (Some(detail), _) => detail.record.outcome.is_open(),
            (_, listing) => listing
                .iter()
                .flat_map(|listing| listing.records.iter().skip(self.top).take(self.rows))
                .any(|record| record.outcome.is_open()),
        };
        let bars = bars.enumerate().map(|(index, row)| bar(row, if index == 0 { &note } else { "" }, columns));
        let lines = bars.chain(search).chain(body).chain(foot).collect();
        Screen { lines, focus: self.focus(), is_ticking, is_loading: self.needs_records() }
    }

    fn buttons(&self) -> Vec<Button> {
        let close = button("q", PaneAction::Close, message::button_close()).or_short(message::button_close_short());
        if self.detail.is_some() {
            let mut buttons = vec![
                button("b", PaneAction::Back, message::button_back()),
                button("c", PaneAction::Copy, message::button_copy()),
                button("r", PaneAction::RunAgain, message::button_run_again())
                    .or_short(message::button_run_again_short()),
                close,
            ];
            buttons.retain(|button| button.action != PaneAction::RunAgain || self.can_run_again());
            return buttons;
        }
        let page = |page: Page, button: Button| Button { is_on: self.page == page, ..button };
        vec![
            page(Page::All, button("a", PaneAction::All, message::button_all())),
            page(Page::Failed, button("f", PaneAction::Failed, message::button_failed())),
            page(Page::Github, button("g", PaneAction::Github, message::button_github())),
            page(Page::Stats, button("s", PaneAction::Stats, message::button_stats())),
            match self.scope {
                Scope::Conversation => button("w", PaneAction::Scope, message::button_conversation())
                    .or_short(message::button_conversation_short()),
                Scope::Project => {
                    button("w", PaneAction::Scope, message::button_project()).or_short(message::button_project_short())
                }
                Scope::History => {
                    button("w", PaneAction::Scope, message::button_history()).or_short(message::button_history_short())
                }
            },
            button("/", PaneAction::Search, message::button_search()).or_short(message::button_search_short()),
            close,
        ]
    }

    fn list(&mut self, frame: Frame) -> (Vec<Line>, String) {
        let Some(listing) = &self.listing else { return Default::default() };
        if listing.is_done {
            self.selected = self.selected.min(listing.records.len().saturating_sub(1));
            self.top = self.top.min(listing.records.len().saturating_sub(self.rows));
        }
        self.follow_selection();
        let Some(listing) = &self.listing else { return Default::default() };
        let columns = frame.columns as usize;
        let in_view = listing.records.iter().skip(self.top).take(self.rows).enumerate();
        let rows = in_view.map(|(slot, record)| {
            let spans = row::in_pane(record, columns, frame.now as i64, self.scope != Scope::Conversation);
            Line::Cells(vec![Cell { spans, action: Some(PaneAction::Row(slot as u32)), hotkey: None }])
        });
        let mut lines: Vec<_> = rows.collect();
        if lines.is_empty() || (lines.len() < self.rows && !listing.is_done) {
            let can_widen = self.scope != Scope::History && self.typing.is_none();
            let note = match listing.is_done {
                true if can_widen => message::look_wider(self.nothing_found(listing)),
                true => self.nothing_found(listing),
                false => message::reading_history().into(),
            };
            lines.push(dim_line(&note, columns));
        }
        let note = format!("{}/{}{}", self.selected + 1, listing.records.len(), if listing.is_done { "" } else { "+" });
        (lines, if listing.records.is_empty() { String::new() } else { note })
    }

    fn nothing_found(&self, listing: &Listing) -> String {
        let things = match self.page {
            Page::All | Page::Stats => message::things_commands(),
            Page::Failed => message::things_failed(),
            Page::Github => message::things_writes(),
        };
        let place = match self.scope {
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
            open.lines.take_if(|(columns, _)| *columns != frame.columns || open.record.outcome.is_open());
            let (_, lines) = open.lines.get_or_insert_with(|| {
                (frame.columns, detail::lines(&open.record, recorder.tail(&open.record.id), frame))
            });
            return window(lines, &mut self.scrolled, self.rows);
        }
        let (lines, note) = window(&self.stats_lines(frame), &mut self.scrolled, self.rows);
        (lines, if self.needs_records() { message::reading().into() } else { note })
    }

    fn stats_lines(&self, frame: Frame) -> Vec<Spans> {
        let Some(listing @ Listing { stats: Some(stats), .. }) = &self.listing else { return Vec::new() };
        if stats.counts.commands == 0 && listing.scan.faults.has_missed_files() {
            return vec![vec![span(self.nothing_found(listing), Tone::Dim)]];
        }
        stats::lines(stats, frame.columns as usize)
    }

    /// The page as plain text, where there is no screen. That closes it.
    pub fn print(&mut self, recorder: &Recorder, frame: Frame) -> String {
        let mut lines: Vec<String> = self.stats_lines(frame).iter().map(|spans| plain(spans)).collect();
        let Some(listing) = self.listing.take() else { return String::new() };
        if self.page != Page::Stats {
            let row = |record| {
                plain(&row::in_text(record, frame.columns as usize, frame.now as i64, frame.utc_offset_minutes))
            };
            lines.extend(crate::view::status(recorder.counts()));
            lines.extend(listing.records.iter().take(PRINTED_ROWS).map(row));
            lines.extend(listing.records.is_empty().then(|| self.nothing_found(&listing)));
            lines.extend((listing.records.len() > PRINTED_ROWS).then(|| message::newest_only(PRINTED_ROWS)));
        }
        lines.extend(messages::read_faults(listing.scan.faults));
        lines.join("\n")
    }
}
