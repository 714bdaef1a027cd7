//! Deleting history: the days that are past their time, and what the person chose to clear.

use super::Session;
use crate::api::journal::Job;
use crate::api::view::Clearing;
use crate::journal::{Deletion, Need, layout};
use crate::view::messages;

impl Session {
    pub fn expire(&mut self, days: f64, now_ms: i64) {
        self.expiry = Deletion::older_than(days, now_ms);
    }

    pub fn next_expiry_job(&mut self) -> Option<Job> {
        match self.expiry.as_mut()?.next(&mut self.recorder.cache) {
            Err(need) => Some(need.into()),
            Ok(Some(paths)) => {
                self.has_expired |= !paths.is_empty();
                Some(Job::Remove(paths))
            }
            Ok(None) => {
                self.expiry = None;
                self.has_expired.then(|| self.read_again())
            }
        }
    }

    pub fn clear(&mut self, chosen: Clearing) {
        let session = self.recorder.session.clone();
        let scope = match chosen {
            Clearing::Nothing => None,
            Clearing::Conversation => Some(Some(session.as_str())),
            Clearing::All => Some(None),
        };
        self.cleared = scope.map(|_| messages::Cleared::default());
        if let Some(scope) = scope {
            self.recorder.discard(scope);
            self.unless_shut_down.clear();
            self.recorder.cache.refresh();
            // The report counts every removal, so the expiry gives way until the next start.
            (self.deletion, self.expiry) = (Some(Deletion::of(scope)), None);
        }
    }

    pub fn cleared(&mut self) -> String {
        messages::cleared(self.cleared.take())
    }

    pub(super) fn next_clearing_job(&mut self) -> Result<Option<Job>, Need> {
        let Some(deletion) = &mut self.deletion else { return Ok(None) };
        if let Some(paths) = deletion.next(&mut self.recorder.cache)? {
            return Ok(Some(Job::Remove(paths)));
        }
        if let Some(cleared) = &mut self.cleared {
            (cleared.spared, cleared.faults) = (deletion.spared, std::mem::take(&mut deletion.faults));
        }
        self.deletion = None;
        Ok(Some(self.read_again()))
    }

    /// Somebody else has deleted a file of this conversation.
    pub fn vanished(&mut self) {
        self.recorder.cache.refresh();
        self.read_again();
    }

    pub fn removed(&mut self, path: &str, is_gone: bool) {
        self.recorder.cache.changed(path);
        if let Some(cleared) = self.cleared.as_mut().filter(|_| layout::holds_records(path)) {
            *(if is_gone { &mut cleared.removed } else { &mut cleared.failed }) += 1;
        }
    }
}
