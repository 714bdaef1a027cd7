//! What the person's keys and clicks do to the pane.

use super::{Detail, Page, Pane, hangul};
use crate::api::view::{PaneAction, Reaction};
use crate::journal::GithubWrite;
use crate::view::changes::Change;
use crate::words::message;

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
                return Reaction::Fill(message::run_again(crate::text::visible(command)));
            }
            (PaneAction::CopyLink, _) => {
                return self.link().map_or(Reaction::Tell(message::no_link().into()), Reaction::Copy);
            }
            (PaneAction::Undo, _) => {
                if let Some(undo) = self.undo() {
                    return Reaction::Fill(message::run_undo(undo));
                }
            }
            (PaneAction::Forget | PaneAction::Delete | PaneAction::Keep, _) => {
                if let Some(detail) = &mut self.detail {
                    let was_asking = std::mem::replace(&mut detail.is_asking, action == PaneAction::Forget);
                    if was_asking && action == PaneAction::Delete {
                        return Reaction::Forget(detail.forgetting());
                    }
                    self.scrolled = 0;
                }
            }
            (PaneAction::Copy, None) => {
                if let Some(line) = self.resume_line() {
                    return Reaction::Copy(line);
                }
            }
            (PaneAction::RunAgain | PaneAction::EndSearch, _) => {}
            (PaneAction::Search, _) => {
                self.field_focused();
                return Reaction::FocusSearch;
            }
            (PaneAction::Back, None) => self.back_to_conversations(),
            (PaneAction::Sessions, _) => self.turn_to(Page::Sessions),
            (PaneAction::Back, _) => (self.detail, self.scrolled) = (None, 0),
            (PaneAction::All, _) => self.turn_to(Page::All),
            (PaneAction::Failed, _) => self.turn_to(Page::Failed),
            (PaneAction::Github, _) => self.turn_to(Page::Github),
            (PaneAction::Stats, _) => self.turn_to(Page::Stats),
            (PaneAction::Scope, _) => {
                self.next_scope();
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
                if let Some(each) =
                    self.change(self.selected).filter(|change| change.writes.len() > 1).map(Change::unfolded)
                {
                    self.changes.splice(self.selected..=self.selected, each);
                } else if let Some(conversation) = self.conversations().get(self.selected) {
                    self.open_conversation(conversation.clone());
                } else if let Some(record) = self.record(self.selected) {
                    self.detail = Some(Detail::new(record.clone()));
                }
            }
        }
        Reaction::Focus(self.focus())
    }

    /// A key that the host has not handled yet. Answers with nothing to leave it to the host.
    pub fn key(&mut self, key: &str) -> Option<Reaction> {
        Some(self.act(match key {
            "/" if self.typing.is_none() && self.detail.is_none() => PaneAction::Search,
            "up" => PaneAction::Up,
            "down" => PaneAction::Down,
            "pageup" => PaneAction::PageUp,
            "pagedown" => PaneAction::PageDown,
            "home" => PaneAction::Home,
            "end" => PaneAction::End,
            _ if self.typing.is_some() => return None,
            // A button's hotkey can only be ASCII.
            _ => self.buttons().into_iter().find(|button| hangul::is_typed_by(key, button.key))?.action,
        }))
    }

    /// The search field has the focus, and takes the keys from here on.
    pub fn field_focused(&mut self) {
        self.typing.get_or_insert_with(|| self.search.clone());
    }

    /// The link of the change that is selected, or of the first write of the command that is open.
    pub(super) fn link(&self) -> Option<String> {
        let selected = self.change(self.selected).map(|change| change.link(self.records()));
        match &self.detail {
            Some(detail) => selected.flatten().or_else(|| detail.record.writes.iter().find_map(GithubWrite::link)),
            None => selected?,
        }
    }

    /// What takes back the change that was opened, or else each write of the command that can be, the last first.
    pub(super) fn undo(&self) -> Option<String> {
        let record = &self.detail.as_ref()?.record;
        let opened = self.change(self.selected).filter(|change| change.record(self.records()).id == record.id);
        let writes = opened.map_or(&record.writes[..], |change| std::slice::from_ref(change.write(self.records())));
        let commands = Vec::from_iter(writes.iter().rev().filter_map(GithubWrite::undo));
        (!commands.is_empty()).then(|| commands.join("; "))
    }

    /// Whether a command is open. A tool's call is no text that a shell could run.
    pub(super) fn can_run_again(&self) -> bool {
        self.detail.as_ref().is_some_and(|detail| !detail.record.is_tool_call())
    }

    /// The button that should hold the focus.
    pub(super) fn focus(&self) -> PaneAction {
        match (&self.detail, self.page) {
            (Some(detail), _) if detail.is_asking => PaneAction::Keep,
            (Some(_), _) => PaneAction::Back,
            (_, Page::Stats) => PaneAction::Stats,
            _ => PaneAction::Row(self.selected.saturating_sub(self.top) as u32),
        }
    }

    pub fn focused(&mut self, action: PaneAction) {
        self.typing = None;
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
        } else {
            let last = self.length().saturating_sub(1) + if self.is_whole() { 0 } else { MAX_JUMP };
            self.selected = self.selected.saturating_add_signed(by).min(last);
            self.follow_selection();
        }
    }
}
