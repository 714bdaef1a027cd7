//! What the person's keys and clicks do to the pane.

use super::{Detail, Page, Pane, Scope};
use crate::api::view::Effect;

/// End goes this far down a list that is not all read yet.
const MAX_JUMP: usize = 1000;

/// The place on screen of the row whose button has this action.
fn slot(action: &str) -> Option<usize> {
    action.strip_prefix("row-")?.parse().ok()
}

impl Pane {
    pub fn act(&mut self, action: &str) -> Effect {
        let command = self.detail.as_ref().map(|detail| detail.record.command.clone());
        let page = self.rows.max(1) as isize;
        self.typing = None;
        match (action, command) {
            ("close", _) => return Effect::Close,
            ("copy", Some(command)) => return Effect::Copy(command),
            ("again", Some(command)) => return Effect::Fill(["Run again: ", &crate::text::visible(&command)].concat()),
            ("search", _) => {
                self.typing = Some(self.search.clone());
                return Effect::Focus("search-field".into());
            }
            ("back", _) => (self.detail, self.scrolled) = (None, 0),
            ("all", _) => self.turn_to(Page::All),
            ("failed", _) => self.turn_to(Page::Failed),
            ("github", _) => self.turn_to(Page::Github),
            ("stats", _) => self.turn_to(Page::Stats),
            ("scope", _) => {
                self.scope = [Scope::Project, Scope::History, Scope::Conversation][self.scope as usize];
                self.query();
            }
            _ if action.starts_with("scroll ") => self.go(action[7..].parse().unwrap_or(0)),
            ("up", _) => self.go(-1),
            ("down", _) => self.go(1),
            ("pageup", _) => self.go(-page),
            ("pagedown", _) => self.go(page),
            ("home", _) => self.go(isize::MIN),
            ("end", _) => self.go(isize::MAX),
            _ => {
                self.focused(action);
                let record = self
                    .listing
                    .as_ref()
                    .and_then(|listing| listing.records.get(self.selected))
                    .filter(|_| slot(action).is_some());
                self.detail =
                    record.map(|record| Detail { record: record.clone(), lines: None }).or(self.detail.take());
            }
        }
        Effect::Focus(self.focus())
    }

    /// The button that should hold the focus.
    pub(super) fn focus(&self) -> String {
        match (&self.detail, self.page) {
            (Some(_), _) => "back".into(),
            (_, Page::Stats) => "stats".into(),
            _ => format!("row-{}", self.selected.saturating_sub(self.top)),
        }
    }

    pub fn focused(&mut self, action: &str) {
        self.selected = slot(action).map_or(self.selected, |slot| self.top + slot);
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
