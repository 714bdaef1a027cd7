//! What a result in a transcript says of its call.
//!
//! Nothing there marks the moment at which a command begins to run, so whether it ran is told from the fields that
//! newer hosts add, and else from the host's words.

use super::row::{Block, Row};
use crate::api::journal::ToolResult;
use crate::host::result::{content, result};
use crate::host::{Ending, Event, Reply, Tracker};
use crate::journal::Record;

/// How the host starts an error about a call that it never ran.
const REFUSALS: [&str; 8] = [
    "<tool_use_error>",
    "InputValidationError",
    "Claude requested permissions",
    "Permission ",
    "PreToolUse:",
    "Hook PreToolUse",
    "Error: No such tool",
    "This command requires approval",
];
/// What stands in the first line of such an error.
const BLOCKS: [&str; 2] = [" was blocked. For security", " operation blocked by hook"];
/// How it starts one about a call that it gave up, which may have begun.
const CANCELLATIONS: [&str; 3] =
    ["[Request interrupted by user", "<tool_use_error>Sibling tool call errored", "<tool_use_error>Cancelled"];
/// How it starts the result that it makes up for a call whose own was lost.
const LOSSES: [&str; 2] = ["[Tool call interrupted", "[Tool result missing"];
/// How it starts the result of a command that goes on as a task.
const BACKGROUND: [&str; 3] =
    ["Command running in background", "Command did not complete within", "Command was manually backgrounded"];
/// The programs whose exit code 1 the host reports as a success.
const LENIENT: [&str; 10] = ["grep", "egrep", "fgrep", "rg", "find", "diff", "cmp", "test", "[", "[["];
/// The first release that starts a failure's text with its exit code.
const FIRST_WITH_EXIT_CODES: [u32; 3] = [2, 0, 30];

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

fn task_in(text: &str) -> Option<String> {
    let rest = text.lines().next().filter(|line| starts_with_any(line, &BACKGROUND))?.split_once("ID: ")?.1;
    rest.split(['.', ')', ' ']).next().map(String::from)
}

/// The result as the mod would have heard it.
pub fn tool_result(row: &Row, block: &Block) -> ToolResult {
    let is_text = block.content.json().starts_with('"');
    let text = if is_text { block.content.text().into() } else { content(&block.content.value()).unwrap_or_default() };
    let is_error = block.is_error.json() == "true";
    let fields = result(&if is_error { serde_json::Value::Null } else { row.tool_use_result.value() });
    let task = fields.background_task_id.or_else(|| task_in(&text).filter(|_| !row.tool_use_result.is_there()));
    ToolResult { is_error: Some(is_error), text: Some(text), background_task_id: task, ..fields }
}

/// Whether an error with no exit code is the call's own, and not a refusal to make it.
fn has_run(row: &Row, record: &Record, text: &str) -> bool {
    let decision = row.permission_decision.value();
    if let Some(decision) = decision["decision"].as_str() {
        return decision == "accept";
    }
    let first_line = text.lines().next().unwrap_or_default();
    let is_refusal = row.tool_denial_kind.is_there()
        || starts_with_any(text, &REFUSALS)
        || BLOCKS.iter().any(|words| first_line.contains(words));
    let version = row.version.text();
    let is_old =
        !version.is_empty() && version.split('.').map(|number| number.parse().unwrap_or(0)).lt(FIRST_WITH_EXIT_CODES);
    // A hook refuses in any words that it likes, so where a failure would have its exit code, the rest are refusals.
    !is_refusal && (record.is_tool_call() || is_old)
}

/// Whether a success may have had the exit code 1, with no field to say so.
fn may_hide_exit(row: &Row, record: &Record) -> bool {
    let mut words = record.command.split(|c: char| c.is_whitespace() || ";&|(/".contains(c));
    !row.tool_use_result.is_there() && !record.is_tool_call() && words.any(|word| LENIENT.contains(&word))
}

/// The record of a call, now that `block` has answered it.
pub fn answered(mut record: Record, row: &Row, block: &Block) -> Record {
    let result = tool_result(row, block);
    let mut reply = Reply::from(&result);
    let (ended, at_ms) = (row.tool_call_ended.text(), row.time().unwrap_or(record.start_ms));
    let is_error = reply.ending == Ending::Error;
    let is_lost = ended == "end_unknown" || (is_error && starts_with_any(reply.output, &LOSSES));
    if is_error && starts_with_any(reply.output, &CANCELLATIONS) {
        reply.ending = Ending::Interrupted { has_run: true };
    }
    let is_exit_hidden = matches!(reply.ending, Ending::Succeeded { .. }) && may_hide_exit(row, &record);
    if is_exit_hidden {
        record.doubt_success();
    }
    let has_run = ended == "stopped_during_run"
        || result.interrupted == Some(true)
        || (is_error && has_run(row, &record, reply.output));
    let mut tracker = Tracker::resume(record);
    if is_lost {
        return lost(tracker);
    } else if has_run {
        tracker.hear(Event::RanUnseen);
    }
    tracker.hear(Event::Answered { reply, at_ms });
    let record = tracker.finish().for_good();
    Record { exit: record.exit.filter(|_| !is_exit_hidden), ..record }
}

/// The record of a call that has no answer. It may have run, so its writes are not said to be unsent.
pub fn lost(mut tracker: Tracker) -> Record {
    tracker.hear(Event::RanUnseen);
    tracker.hear(Event::Lost);
    tracker.finish().record
}
