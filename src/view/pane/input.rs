//! What the person's keys and clicks do to the pane.

use super::{Detail, Page, Pane, Scope};
use crate::api::view::{PaneAction, Reaction};

/// End goes this far down a list that is not all read yet.
const MAX_JUMP: usize = 1000;

impl Pane {
    pub fn act(&mut self, action: PaneAction) -> Reaction {
        let command = self.detail.as_ref().map(|detail| detail.record.command.as_str());
        let page = self.rows.max(1) as isize;
        self.typing = None;
        match (action, command) {
            (PaneAction::Close, _) => return Reaction::Close,
            (PaneAction::Copy, Some(command)) => return Reaction::Copy(command.into()),
            (PaneAction::RunAgain, Some(command)) if self.can_run_again() => {
                return Reaction::Fill(crate::words::message::run_again(crate::text::visible(command)));
            }
            (PaneAction::Copy | PaneAction::RunAgain | PaneAction::EndSearch, _) => {}
            (PaneAction::Search, _) => {
                self.typing = Some(self.search.clone());
                return Reaction::FocusSearch;
            }
            (PaneAction::Back, _) => (self.detail, self.scrolled) = (None, 0),
            (PaneAction::All, _) => self.turn_to(Page::All),
            (PaneAction::Failed, _) => self.turn_to(Page::Failed),
            (PaneAction::Github, _) => self.turn_to(Page::Github),
            (PaneAction::Stats, _) => self.turn_to(Page::Stats),
            (PaneAction::Scope, _) => {
                self.scope = [Scope::Project, Scope::History, Scope::Conversation][self.scope as usize];
                self.query();
            }
            (PaneAction::Scroll(rows), _) => self.go(rows as isize),
            (PaneAction::Up, _) => self.go(-1),
            (PaneAction::Down, _) => self.go(1),
            (PaneAction::PageUp, _) => self.go(-page),
            (PaneAction::PageDown, _) => self.go(page),
            (PaneAction::Home, _) => self.go(isize::MIN),
            (PaneAction::End, _) => self.go(isize::MAX),
            (PaneAction::Row(_), _) => {
                self.focused(action);
                if let Some(record) = self.listing.as_ref().and_then(|listing| listing.records.get(self.selected)) {
                    self.detail = Some(Detail { record: record.clone(), lines: None });
                }
            }
        }
        Reaction::Focus(self.focus())
    }

    /// Whether a command is open. A tool's call is no text that a shell could run.
    pub(super) fn can_run_again(&self) -> bool {
        self.detail.as_ref().is_some_and(|detail| !detail.record.is_tool_call())
    }

    /// The button that should hold the focus.
    pub(super) fn focus(&self) -> PaneAction {
        match (&self.detail, self.page) {
            (Some(_), _) => PaneAction::Back,
            (_, Page::Stats) => PaneAction::Stats,
            _ => PaneAction::Row(self.selected.saturating_sub(self.top) as u32),
        }
    }

    pub fn focused(&mut self, action: PaneAction) {
        if let PaneAction::Row(slot) = action {
            self.selected = self.top + slot as usize;
        }
    }

    pub fn search(&mut self, text: String) {
        self.search = text;
        self.query();
    }

    /// Turns to a page, or back to the whole list if it is there already.
    fn turn_to(&mut self, page: Page) {
        if page == Page::All {
            self.search.clear();
        }
        self.page = if self.page == page { Page::All } else { page };
        self.query();
    }

    fn go(&mut self, by: isize) {
        if self.detail.is_some() || self.page == Page::Stats {
            self.scrolled = self.scrolled.saturating_add_signed(by);
        } else if let Some(listing) = &self.listing {
            let last = listing.records.len().saturating_sub(1) + if listing.is_done { 0 } else { MAX_JUMP };
            self.selected = self.selected.saturating_add_signed(by).min(last);
            self.follow_selection();
        }
    }

    pub(super) fn follow_selection(&mut self) {
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.rows.max(1)), self.selected);
    }
}
