//! One record on one line.

use super::{Spans, span, time};
use crate::api::view::Tone;
use crate::journal::{Fate, GithubWrite, Outcome, Record};
use crate::text;
use crate::words::message;

/// A mark that reads without colour, and its colour.
pub fn mark(outcome: Outcome) -> (&'static str, Tone) {
    match outcome {
        Outcome::Ok => ("✓", Tone::Good),
        Outcome::Failed => ("✗", Tone::Bad),
        Outcome::Running => ("▸", Tone::Busy),
        Outcome::Background => ("&", Tone::Busy),
        Outcome::Interrupted => ("■", Tone::Dim),
        Outcome::Declined => ("−", Tone::Dim),
        Outcome::Denied => ("⊘", Tone::Dim),
        Outcome::Unknown => ("?", Tone::Dim),
    }
}

pub fn fate_mark(fate: Fate) -> (&'static str, Tone) {
    mark(match fate {
        Fate::Done => Outcome::Ok,
        Fate::Failed => Outcome::Failed,
        Fate::Skipped => Outcome::Declined,
        Fate::Unknown => Outcome::Unknown,
    })
}

pub fn write_mark(write: &GithubWrite) -> (&'static str, Tone) {
    if write.is_refused() { mark(Outcome::Denied) } else { fate_mark(write.fate()) }
}

pub fn result(fate: Fate) -> &'static str {
    match fate {
        Fate::Done => message::result_done(),
        Fate::Failed => message::result_failed(),
        Fate::Skipped => message::result_skipped(),
        Fate::Unknown => message::result_unknown(),
    }
}

/// What follows a first step that only sets the scene: a comment, or `cd`, `pushd` or `set` with plain words.
fn after_preamble(command: &str) -> Option<&str> {
    if command.starts_with('#') {
        return command.split_once('\n').map(|(_, rest)| rest);
    }
    let rest = ["cd ", "pushd ", "set -"].iter().find_map(|start| command.strip_prefix(start))?;
    let mut quote = None;
    let end = rest.find(|c| {
        quote = if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| matches!(c, '"' | '\''))) };
        matches!(c, '(' | '`' | '\\') || (quote.is_none() && matches!(c, '&' | ';' | '\n' | '|' | '<'))
    })?;
    ["&&", ";", "\n"].iter().find_map(|separator| rest[end..].strip_prefix(separator))
}

/// The command on one line, leading with what matters. `…` stands for a preamble that is left out.
pub fn command(record: &Record, columns: usize) -> String {
    let whole = record.command.trim_start();
    let steps = std::iter::successors(Some(whole), |rest| {
        after_preamble(rest).map(str::trim_start).filter(|rest| !rest.is_empty())
    });
    match steps.take(8).last().filter(|rest| rest.len() < whole.len() && columns > 3) {
        Some(rest) => ["… ", &text::line(rest, columns - 2)].concat(),
        None => text::line(whole, columns),
    }
}

/// The mark of a command's row. Beside `◆` a tick would vouch for the writes, so it takes all of them being done.
pub fn record_mark(record: &Record) -> (&'static str, Tone) {
    let is_there =
        |fate: &Fate| record.outcome == Outcome::Ok && record.writes.iter().any(|write| write.fate() == *fate);
    [Fate::Failed, Fate::Unknown, Fate::Skipped].into_iter().find(is_there).map_or(mark(record.outcome), fate_mark)
}

pub fn outcome(record: &Record) -> &'static str {
    match record.outcome {
        _ if record.is_waiting => message::outcome_waiting(),
        Outcome::Running => message::outcome_running(),
        Outcome::Ok => message::outcome_ok(),
        Outcome::Failed => message::outcome_failed(),
        Outcome::Background => message::outcome_background(),
        Outcome::Interrupted => message::outcome_interrupted(),
        Outcome::Declined => message::outcome_declined(),
        Outcome::Denied => message::outcome_denied(),
        Outcome::Unknown => message::outcome_unknown(),
    }
}

/// The exit code, or the outcome where there is none. Nothing for a plain success.
pub fn ending(record: &Record) -> String {
    match (record.outcome, record.exit) {
        (Outcome::Ok, None | Some(0)) => String::new(),
        (_, Some(code)) => message::exit_code(code),
        (_, None) => outcome(record).into(),
    }
}

/// How long the command ran, or has been running.
pub fn run_time(record: &Record, now_ms: i64) -> String {
    let so_far = || u64::try_from(now_ms.saturating_sub(record.start_ms)).unwrap_or(0).saturating_sub(record.wait_ms);
    match record.run_ms {
        Some(ms) => time::duration(ms),
        None if record.outcome.is_open() && so_far() < 60_000 => message::duration_seconds(so_far() / 1000),
        None if record.outcome.is_open() => time::duration(so_far()),
        None => String::new(),
    }
}

/// What stands before the command: that it changes GitHub, and that the main agent did not run it.
fn tags(record: &Record) -> (String, Tone) {
    let by = if record.agent.is_some() || record.plugin.is_some() { "↳ " } else { "" };
    if record.writes.is_empty() { (by.into(), Tone::Plain) } else { (["◆ ", by].concat(), Tone::Github) }
}

/// A row of the pane, exactly `columns` wide. The command gives way to everything else.
pub fn in_pane(record: &Record, columns: usize, now_ms: i64, has_age: bool) -> Spans {
    let (mark, tone) = record_mark(record);
    let (tags, command_tone) = tags(record);
    let mut right = match ending(record) {
        ending if ending.is_empty() || columns < 32 => String::new(),
        ending => [" ", &ending].concat(),
    };
    let run_time = run_time(record, now_ms);
    right.extend([" ", &text::align_right(&run_time, time::duration_columns())]);
    if has_age && columns >= 48 {
        right += &time::age_column(now_ms.saturating_sub(record.start_ms));
    }
    let room = columns.saturating_sub(2 + text::width(&right)).max(2);
    let mut command = command(record, room.saturating_sub(text::width(&tags)).max(1));
    command.insert_str(0, &tags);
    command.push_str(&text::padding(&command, room));
    let right_tone = if record.outcome == Outcome::Failed { Tone::Bad } else { Tone::Dim };
    vec![span([mark, " "].concat(), tone), span(command, command_tone), span(right, right_tone)]
}

/// The two columns that stand between the mark and the command in a row of text.
fn ending_and_time(record: &Record, run_time: &str) -> String {
    let ending =
        Some(ending(record)).filter(|ending| !ending.is_empty()).unwrap_or_else(|| message::outcome_ok().into());
    let widest = text::width(message::outcome_interrupted()).max(text::width(&message::exit_code(u8::MAX)));
    [&text::align_left(&ending, widest), &text::align_right(run_time, time::duration_columns()), "  "].concat()
}

/// A row for a shell or a transcript, with the command last so that it needs no padding.
pub fn in_text(record: &Record, columns: usize, now_ms: i64, offset_minutes: i32) -> Spans {
    let (mark, tone) = record_mark(record);
    let (tags, command_tone) = tags(record);
    let start = [record.short_id(), time::local(record.start_ms, offset_minutes)].join(" ");
    let facts = format!(" {mark} {}", ending_and_time(record, &run_time(record, now_ms)));
    let room = columns.saturating_sub(text::width(&start) + text::width(&facts) + text::width(&tags)).max(20);
    vec![span(start, Tone::Dim), span(facts, tone), span(tags + &command(record, room), command_tone)]
}
