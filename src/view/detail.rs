//! Everything known of one record.

use super::{Spans, output, row, span, time};
use crate::api::view::{Frame, Tone};
use crate::journal::{Approval, GithubWrite, Outcome, Output, Record, Refusal};
use crate::policy::Lasting;
use crate::text;
use crate::words::message;

/// A longer command is shown last, so that it does not push the facts out of view.
const SHORT_COMMAND_LINES: usize = 3;
/// The same holds for a longer output, on a screen. Its last lines are shown with the facts.
const SHORT_OUTPUT_LINES: usize = 8;

/// What a write was, what became of it, and how it came to be let through.
pub fn write_line(write: &GithubWrite) -> String {
    let approval = match (write.approval, &write.rule, write.rule_lasts) {
        (None, rule, _) => {
            let why = write.refusal.map(|refusal| match refusal {
                Refusal::Rule => rule.as_ref().map_or(message::refused_with_another().into(), message::refused_by_rule),
                Refusal::Unattended => message::refused_unattended().into(),
                Refusal::Person => message::refused_by_person().into(),
                Refusal::Host => message::refused_by_host().into(),
            });
            return why.map_or_else(
                || message::write_not_run(write.sentence()),
                |why| message::write_refused(write.sentence(), why),
            );
        }
        (Some(Approval::Prompt), Some(rule), Some(Lasting::Conversation)) => message::approval_remembered(rule),
        (Some(Approval::Prompt), Some(rule), Some(Lasting::Always)) => message::approval_remembered_always(rule),
        (Some(Approval::Prompt), ..) => message::approval_prompt().into(),
        (Some(Approval::Rule), Some(rule), Some(Lasting::Conversation)) => message::approval_conversation_rule(rule),
        (Some(Approval::Rule), Some(rule), _) => message::approval_rule(rule),
        (Some(Approval::Unknown), ..) => message::approval_unknown().into(),
        (Some(_), ..) => message::approval_unasked().into(),
    };
    let result = if write.unchanged { message::result_unchanged() } else { row::result(write.fate()) };
    message::write_ran(write.sentence(), result, approval)
}

pub fn lines(record: &Record, output: Option<&Output>, frame: Frame) -> Vec<Spans> {
    let columns = frame.columns as usize;
    let block =
        |text: &str, tone: Tone| text::wrapped(text, columns).map(|line| vec![span(line, tone)]).collect::<Vec<_>>();
    let (mark, tone) = row::mark(record.outcome);
    let run_time = row::run_time(record, frame.now as i64);
    let facts = [
        Some(format!("{mark} {}", row::outcome(record))),
        record.exit.map(message::exit_code),
        (!run_time.is_empty() && !record.is_waiting).then(|| message::ran_for(&run_time)),
        (record.wait_ms > 0).then(|| message::waited_for(time::duration(record.wait_ms))),
        Some(time::local(record.start_ms, frame.utc_offset_minutes)),
    ];
    let mut lines = block(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "), tone);
    let command = block(&record.command, Tone::Strong);
    let is_short = command.len() <= SHORT_COMMAND_LINES;
    lines.extend(if is_short {
        command.clone()
    } else {
        vec![vec![span(text::line(&record.command, columns), Tone::Strong)]]
    });
    for write in &record.writes {
        lines.extend(block(&format!("◆ {}", write_line(write)), Tone::Github));
        lines.extend(write.link().iter().flat_map(|url| block(url, Tone::Link)));
        lines.extend(write.undo().iter().flat_map(|undo| block(&message::detail_undo(undo), Tone::Plain)));
    }
    let is_shown = |url: &&String| record.writes.iter().any(|write| write.url.as_ref() == Some(url));
    lines.extend(record.urls.iter().filter(|url| !is_shown(url)).flat_map(|url| block(url, Tone::Link)));
    let bar = if record.outcome == Outcome::Failed { Tone::Bad } else { Tone::Dim };
    let printed = output.map(|output| output::lines(output, bar, columns)).unwrap_or_default();
    let hidden = if frame.rows == 0 { 0 } else { printed.len().saturating_sub(SHORT_OUTPUT_LINES) };
    lines.extend_from_slice(&printed[hidden..]);
    let is_unheard = record.outcome == Outcome::Unknown && record.task.is_some();
    let notes = [
        (!record.description.is_empty()).then(|| message::detail_description(&record.description)),
        (!record.folder.is_empty()).then(|| message::detail_folder(&record.folder)),
        record.agent.as_ref().map(message::detail_agent),
        record.plugin.as_ref().map(message::detail_plugin),
        record.tool.as_ref().map(message::detail_tool),
        record.imported.then(|| message::detail_imported().into()),
        is_unheard.then(|| message::detail_unheard().into()),
        record.command_bytes.map(message::detail_cut),
    ];
    lines.extend(notes.iter().flatten().flat_map(|note| block(note, Tone::Dim)));
    if hidden > 0 {
        lines.extend(block(message::detail_more_output(), Tone::Dim));
        lines.extend(printed);
    }
    if !is_short {
        lines.extend(block(message::detail_whole_command(), Tone::Dim));
        lines.extend(command);
    }
    lines
}
