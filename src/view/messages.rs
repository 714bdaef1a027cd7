//! What the person is told when something has been done to the history, or could not be.

use crate::api::view::ExportFault;
use crate::journal::ReadFaults;
use crate::text::line;
use crate::words::{in_english, message};

#[derive(Debug, Default)]
pub struct Cleared {
    pub removed: usize,
    pub failed: usize,
    pub spared: usize,
    pub faults: ReadFaults,
}

/// The sentence about a number of things, unless there are none.
fn counted(count: usize, sentence: fn(usize) -> String) -> Option<String> {
    (count > 0).then(|| sentence(count))
}

/// The parts that there are, one after another.
fn joined(parts: impl IntoIterator<Item = Option<String>>, separator: &str) -> Option<String> {
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(separator)).filter(|text| !text.is_empty())
}

fn unlisted(faults: &ReadFaults) -> Option<String> {
    let (first, cause) = faults.unlisted.first()?;
    let cause = host_cause(cause);
    Some(match faults.unlisted.len() - 1 {
        _ if first.is_empty() => message::unlisted_folder(cause),
        0 => message::unlisted_day(first, cause),
        others => message::unlisted_days(first, others, cause),
    })
}

pub fn read_faults(faults: ReadFaults) -> Option<String> {
    let told = [
        unlisted(&faults),
        counted(faults.damaged_lines, message::damaged_lines),
        counted(faults.newer_files, message::newer_files),
        counted(faults.unreadable_files, message::unreadable_files),
    ];
    joined(told, " ")
}

/// The status line of a conversation whose records could not all be counted.
pub fn partial_count(status: Option<String>) -> Option<String> {
    joined([status, Some(message::status_unreadable().into())], " · ")
}

/// The cause in one of the host's file errors, without the name of the call.
fn host_cause(error: &str) -> String {
    if error.contains("not a link or a directory") {
        message::cause_not_a_file().into()
    } else {
        line(error.rsplit(": ").next().unwrap_or(error), 300)
    }
}

pub fn save_failed(folder: &str, cause: &str) -> String {
    message::save_failed(line(folder, 300), host_cause(cause))
}

/// For the model, where the person cannot be told.
pub fn unlogged(cause: &str) -> String {
    message::unlogged(line(&crate::secrets::mask(cause), 600))
}

/// The cause that `unlogged` takes.
pub fn save_fault(folder: &str, cause: &str) -> String {
    format!("{folder}: {}", in_english(|| host_cause(cause)))
}

pub fn cleared(cleared: Option<Cleared>) -> String {
    let Some(Cleared { removed, failed, spared, faults }) = cleared else {
        return message::clear_unconfirmed().into();
    };
    let told = [
        counted(removed, message::cleared),
        counted(failed, message::clear_failed),
        counted(spared, message::clear_spared),
        unlisted(&faults),
    ];
    joined(told, " ").unwrap_or_else(|| message::clear_empty().into())
}

pub fn exported(written: &[String], fault: Option<ExportFault>, missed: ReadFaults) -> String {
    let done = (!written.is_empty()).then(|| message::exported(line(&written.join(", "), 1000)));
    let failed = fault.map(|ExportFault { path, cause }| match cause {
        Some(cause) => message::export_failed(line(&path, 300), host_cause(&cause)),
        None => message::export_exists(line(&path, 300)),
    });
    let nothing = if missed.has_missed_files() { message::export_nothing() } else { message::export_empty() };
    let outcome = joined([done, failed], "\n").or_else(|| Some(nothing.into()));
    joined([outcome, read_faults(missed)], "\n").unwrap_or_default()
}
