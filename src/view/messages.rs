//! What the person is told when something has been done to the history, or could not be.

use crate::api::view::ExportFault;
use crate::journal::ReadFaults;
use crate::text::{counted, line};

#[derive(Debug, Default)]
pub struct Cleared {
    pub removed: usize,
    pub failed: usize,
    pub spared: usize,
    pub faults: ReadFaults,
}

fn sentences(parts: impl IntoIterator<Item = (usize, &'static str, &'static str)>) -> Option<String> {
    let told =
        |(count, noun, what): (usize, &str, &str)| (count > 0).then(|| what.replace("{}", &counted(count, noun)));
    joined(parts.into_iter().map(told), " ")
}

/// The parts that there are, one after another.
fn joined(parts: impl IntoIterator<Item = Option<String>>, separator: &str) -> Option<String> {
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(separator)).filter(|text| !text.is_empty())
}

fn unlisted(faults: &ReadFaults) -> Option<String> {
    let (first, cause) = faults.unlisted.first()?;
    let what = match faults.unlisted.len() - 1 {
        _ if first.is_empty() => "the history folder".into(),
        0 => format!("the history of {first}"),
        others => format!("the history of {first} and {}", counted(others, "other day")),
    };
    Some(format!("Could not list {what} ({}).", host_cause(cause)))
}

pub fn read_faults(faults: ReadFaults) -> Option<String> {
    let skipped = sentences([
        (faults.damaged_lines, "damaged line", "Skipped {} in the history."),
        (faults.newer_files, "history file", "Left {} of a newer format alone: update command-log to read it all."),
        (faults.unreadable_files, "history file", "Could not read {}."),
    ]);
    joined([unlisted(&faults), skipped], " ")
}

/// The status line of a conversation whose records could not all be counted.
pub fn partial_count(status: Option<String>) -> Option<String> {
    joined([status, Some("some history is unreadable".into())], " · ")
}

/// The cause in one of the host's file errors, without the name of the call.
fn host_cause(error: &str) -> String {
    if error.contains("not a link or a directory") {
        "it is a folder or a link".into()
    } else {
        line(error.rsplit(": ").next().unwrap_or(error), 300)
    }
}

pub fn save_failed(folder: &str, cause: &str) -> String {
    let (folder, cause) = (line(folder, 300), host_cause(cause));
    format!(
        "Cannot write the history in {folder} ({cause}). Commands still run, and their records will be written once it clears."
    )
}

/// For the model, where the person cannot be told.
pub fn unlogged(cause: &str) -> String {
    format!(
        "command-log cannot write its history ({}), so this run's commands may go unrecorded. \
         The commands themselves are not affected. Do not try to fix this: mention it in your final answer.",
        line(&crate::secrets::mask(cause), 600)
    )
}

pub fn save_fault(folder: &str, cause: &str) -> String {
    format!("{folder}: {}", host_cause(cause))
}

pub fn cleared(cleared: Option<Cleared>) -> String {
    let Some(Cleared { removed, failed, spared, faults }) = cleared else {
        return "Nothing was deleted. It takes a confirmation on screen.".into();
    };
    let parts = [
        (removed, "history file", "Deleted {}."),
        (failed, "file", "Could not delete {}."),
        (spared, "file", "Left alone {} that this release cannot read."),
    ];
    joined([sentences(parts), unlisted(&faults)], " ").unwrap_or_else(|| "There was no history to delete.".into())
}

pub fn exported(written: &[String], fault: Option<ExportFault>, missed: ReadFaults) -> String {
    let done = (!written.is_empty()).then(|| format!("Exported to {}", line(&written.join(", "), 1000)));
    let failed = fault.map(|ExportFault { path, cause }| match cause {
        Some(cause) => format!("Cannot write {} ({}).", line(&path, 300), host_cause(&cause)),
        None => format!("{} exists already, and was left as it is. Name another file.", line(&path, 300)),
    });
    let nothing = if missed.has_missed_files() {
        "Nothing was exported."
    } else {
        "This conversation has no commands to export."
    };
    let outcome = joined([done, failed], "\n").or_else(|| Some(nothing.into()));
    joined([outcome, read_faults(missed)], "\n").unwrap_or_default()
}
