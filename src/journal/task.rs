//! The end of a background task, which comes long after the answer to its call.

use super::record::{Outcome, Record};

#[derive(Debug)]
pub struct TaskEnd {
    pub task: String,
    pub outcome: Outcome,
    pub exit: Option<i32>,
    pub at_ms: i64,
    /// A Monitor's expiry comes as one more line of its output, so it is believed only once its time is up.
    pub is_expiry: bool,
}

impl TaskEnd {
    pub fn stopped(task: &str, at_ms: i64) -> Self {
        Self { task: task.into(), outcome: Outcome::Interrupted, exit: None, at_ms, is_expiry: false }
    }

    fn run_ms(&self, record: &Record) -> u64 {
        u64::try_from(self.at_ms.saturating_sub(record.start_ms)).unwrap_or(0).saturating_sub(record.wait_ms)
    }

    pub fn ends(&self, record: &Record) -> bool {
        record.task.as_ref() == Some(&self.task)
            && (!self.is_expiry || record.timeout_ms.is_some_and(|limit| self.run_ms(record) >= limit))
    }

    pub fn apply(&self, record: &mut Record) {
        record.outcome = self.outcome;
        // A tool has no exit code, and its wait at a prompt cannot be told from its run.
        if !record.is_tool_call() {
            (record.exit, record.run_ms) = (self.exit, Some(self.run_ms(record)));
        }
        record.settle_writes("");
    }
}
