//! What a record may not claim once it comes from a transcript.

use super::record::Record;
use super::write::Approval;
use crate::shell::Fate;

impl Record {
    /// A transcript's times do not tell a run from a wait at a prompt, and the guard had no say in the call.
    pub fn into_imported(mut self) -> Self {
        (self.imported, self.run_ms, self.wait_ms) = (true, None, 0);
        for write in &mut self.writes {
            write.approval = write.approval.and(Some(Approval::Unknown));
        }
        self
    }

    /// Makes a success prove no more than a failure would, where the exit code may have been either 0 or 1.
    pub fn doubt_success(&mut self) {
        for evidence in self.writes.iter_mut().filter_map(|write| write.pending.as_mut()) {
            if evidence.if_ok != evidence.if_failed {
                evidence.if_ok = Fate::Unknown;
            }
        }
    }
}
