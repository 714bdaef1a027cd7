//! The mod's part in forgetting a record: it takes one out of its file, and writes none back that anyone has taken out.

use super::Session;
use crate::api::view::Clearing;
use crate::journal::Deletion;
use crate::journal::forgotten::{self, Mark};
use crate::text;
use crate::words::message;

impl Session {
    pub(super) fn is_forgotten(&self, id: &str) -> bool {
        !self.forgotten.is_empty() && self.forgotten.contains(&Mark::of(id))
    }

    /// Takes in the text of a `.marks` file.
    pub fn hear_marks(&mut self, text: &str) {
        let known = self.forgotten.len();
        for mark in forgotten::marks(text) {
            if !self.forgotten.contains(&mark) {
                self.forgotten.push(mark);
            }
        }
        if self.forgotten.len() > known {
            let is_marked = |id: &str| self.forgotten[known..].contains(&Mark::of(id));
            self.recorder.let_go(&is_marked);
            self.unless_shut_down.retain(|(_, record)| !is_marked(&record.id));
            self.pane.let_go(&is_marked);
            self.recorder.cache.refresh();
            self.read_again();
        }
    }

    /// The person's choice in the pane has been carried out, or has failed. Answers with what to tell them.
    pub fn forgot(&mut self, id: &str, fault: Option<&str>) -> String {
        match fault {
            Some(cause) => message::forget_failed(text::visible(cause)),
            None => {
                self.hear_marks(&forgotten::with_marks("", &[Mark::of(id)]));
                self.deletion.get_or_insert_with(Deletion::of_leftovers);
                message::forget_done(1)
            }
        }
    }

    pub fn cleared_path(&self, chosen: Clearing) -> Option<String> {
        let session = (chosen == Clearing::Conversation).then_some(self.recorder.session.as_str());
        (chosen != Clearing::Nothing).then(|| forgotten::cleared_path(session))
    }

    /// A history file's next content, given its content on disk.
    pub fn merge(&mut self, path: &str, text: &str) -> String {
        let merged = self.recorder.cache.merge(path, text);
        let kept = (!self.forgotten.is_empty()).then(|| forgotten::text_without(&merged, &self.forgotten));
        kept.flatten().unwrap_or(merged)
    }
}
