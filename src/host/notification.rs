//! The `<task-notification>` text in which the host tells how a background command ended.

use crate::journal::{Outcome, TaskEnd};

fn tag<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    Some(text.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0)
}

pub fn parse(text: &str, at_ms: i64) -> Option<TaskEnd> {
    // The summary quotes the command unescaped, so only what comes before it is trusted, and its last words.
    let (head, rest) = text.trim_start().strip_prefix("<task-notification>")?.split_once("<summary>")?;
    let summary = rest.rsplit_once("</summary>").map_or("", |(summary, _)| summary).trim_end_matches(')');
    let code = summary.rsplit_once(' ').filter(|(words, _)| words.ends_with("exit code") || words.ends_with("(exit"));
    let exit = code.and_then(|(_, code)| code.parse().ok());
    let is_expiry = !head.contains("<status>") && rest.contains("[Monitor expired");
    let (outcome, exit) = match tag(head, "status").or(is_expiry.then_some("stopped"))? {
        "completed" => (Outcome::Ok, exit),
        "failed" => (Outcome::Failed, exit),
        "killed" | "stopped" => (Outcome::Interrupted, None),
        _ => return None,
    };
    Some(TaskEnd { task: tag(head, "task-id")?.into(), outcome, exit, at_ms, is_expiry })
}
