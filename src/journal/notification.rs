//! The `<task-notification>` text in which the host tells how a background command ended.

use super::record::{Outcome, Record};

#[derive(Debug)]
pub struct Notification {
    task: String,
    outcome: Outcome,
    exit: Option<i32>,
    at_ms: i64,
    /// A Monitor's expiry comes as one more line of its output, so it is believed only once its time is up.
    is_expiry: bool,
}

fn tag<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    Some(text.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0)
}

impl Notification {
    pub fn stopped(task: &str, at_ms: i64) -> Self {
        Self { task: task.into(), outcome: Outcome::Interrupted, exit: None, at_ms, is_expiry: false }
    }

    pub fn parse(text: &str, at_ms: i64) -> Option<Self> {
        // The summary quotes the command unescaped, so only what comes before it is trusted, and its last words.
        let (head, rest) = text.trim_start().strip_prefix("<task-notification>")?.split_once("<summary>")?;
        let summary = rest.rsplit_once("</summary>").map_or("", |(summary, _)| summary).trim_end_matches(')');
        let code =
            summary.rsplit_once(' ').filter(|(words, _)| words.ends_with("exit code") || words.ends_with("(exit"));
        let exit = code.and_then(|(_, code)| code.parse().ok());
        let is_expiry = !head.contains("<status>") && rest.contains("[Monitor expired");
        let (outcome, exit) = match tag(head, "status").or(is_expiry.then_some("stopped"))? {
            "completed" => (Outcome::Ok, exit),
            "failed" => (Outcome::Failed, exit),
            "killed" | "stopped" => (Outcome::Interrupted, None),
            _ => return None,
        };
        Some(Self { task: tag(head, "task-id")?.into(), outcome, exit, at_ms, is_expiry })
    }

    fn run_ms(&self, record: &Record) -> u64 {
        u64::try_from(self.at_ms.saturating_sub(record.start_ms)).unwrap_or(0).saturating_sub(record.wait_ms)
    }

    pub fn ends(&self, record: &Record) -> bool {
        record.task.as_ref() == Some(&self.task)
            && (!self.is_expiry || record.timeout_ms.is_some_and(|limit| self.run_ms(record) >= limit))
    }

    pub fn apply(&self, record: &mut Record) {
        (record.outcome, record.exit, record.run_ms) = (self.outcome, self.exit, Some(self.run_ms(record)));
        record.settle_writes("");
    }
}
