//! Which buttons each page of the pane has.

use super::{Page, Pane, Scope};
use crate::api::view::PaneAction;
use crate::view::controls::{Button, button};
use crate::words::message;

impl Pane {
    pub(super) fn buttons(&self) -> Vec<Button> {
        let close = button("q", PaneAction::Close, message::button_close());
        let link = || button("l", PaneAction::CopyLink, message::button_link());
        if self.detail.as_ref().is_some_and(|detail| detail.is_asking) {
            let keep = button("n", PaneAction::Keep, message::button_keep());
            return vec![keep, button("y", PaneAction::Delete, message::button_delete())];
        } else if self.detail.is_some() {
            let buttons = [
                Some(button("b", PaneAction::Back, message::button_back())),
                Some(button("c", PaneAction::Copy, message::button_copy())),
                self.link().map(|_| link()),
                self.can_run_again().then(|| button("r", PaneAction::RunAgain, message::button_run_again())),
                self.undo().map(|_| button("u", PaneAction::Undo, message::button_undo())),
                Some(button("d", PaneAction::Forget, message::button_forget())),
                Some(close),
            ];
            return buttons.into_iter().flatten().collect();
        }
        let page = |page: Page, button: Button| Button { is_on: self.page == page, ..button };
        let scope = match self.scope() {
            Scope::Conversation => message::button_conversation(),
            Scope::Project => message::button_project(),
            Scope::History => message::button_history(),
        };
        let is_opened = self.opened.is_some();
        let buttons = [
            is_opened.then(|| button("b", PaneAction::Back, message::button_back())),
            Some(page(Page::All, button("a", PaneAction::All, message::button_all()))),
            Some(page(Page::Failed, button("f", PaneAction::Failed, message::button_failed()))),
            Some(page(Page::Github, button("g", PaneAction::Github, message::button_github()))),
            Some(page(Page::Stats, button("s", PaneAction::Stats, message::button_stats()))),
            (!is_opened).then(|| page(Page::Sessions, button("e", PaneAction::Sessions, message::button_sessions()))),
            Some(if is_opened {
                button("c", PaneAction::Copy, message::button_resume())
            } else {
                button("w", PaneAction::Scope, scope)
            }),
            Some(button("/", PaneAction::Search, message::button_search())),
            // It is there whether or not this row has a link, so that the list holds still.
            (self.page == Page::Github).then(link),
            Some(close),
        ];
        buttons.into_iter().flatten().collect()
    }
}
