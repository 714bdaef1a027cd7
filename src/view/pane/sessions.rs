//! The pane's list of conversations, and the one that is opened from it.

use super::{Page, Pane, Scope};
use crate::journal::Conversation;
use crate::view::sessions::resume_line;

/// A conversation whose commands the other pages show, and where the person was in the list.
#[derive(Debug)]
pub struct Opened {
    pub conversation: Conversation,
    scope: Scope,
    search: String,
    selected: usize,
    top: usize,
}

impl Pane {
    /// The scope in force. A list of one conversation would be of no use.
    pub(super) fn scope(&self) -> Scope {
        if self.page == Page::Sessions && self.scope == Scope::Conversation { Scope::History } else { self.scope }
    }

    pub(super) fn next_scope(&mut self) {
        self.scope = match self.scope() {
            Scope::History if self.page == Page::Sessions => Scope::Project,
            scope => [Scope::Project, Scope::History, Scope::Conversation][scope as usize],
        };
        self.opened = None;
    }

    pub(super) fn has_conversation_headings(&self) -> bool {
        matches!(self.page, Page::All | Page::Failed) && (self.scope != Scope::Conversation || self.opened.is_some())
    }

    pub(super) fn conversations(&self) -> &[Conversation] {
        self.listing.as_ref().map_or(&[], |listing| &listing.conversations)
    }

    pub(super) fn resume_line(&self) -> Option<String> {
        self.opened.as_ref().filter(|_| self.detail.is_none()).map(|opened| resume_line(&opened.conversation))
    }

    pub(super) fn open_conversation(&mut self, conversation: Conversation) {
        let (scope, search) = (std::mem::take(&mut self.scope), std::mem::take(&mut self.search));
        self.opened = Some(Opened { conversation, scope, search, selected: self.selected, top: self.top });
        self.page = Page::All;
        self.query();
    }

    pub(super) fn back_to_conversations(&mut self) {
        let Some(Opened { scope, search, selected, top, .. }) = self.opened.take() else { return };
        (self.page, self.scope, self.search) = (Page::Sessions, scope, search);
        self.query();
        (self.selected, self.top) = (selected, top);
    }
}
