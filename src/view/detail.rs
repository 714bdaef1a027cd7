//! Everything known of one record.

use super::{Spans, row, span, time};
use crate::api::view::{Frame, Tone};
use crate::journal::{Approval, Fate, GithubWrite, Outcome, Record};
use crate::text;

/// A longer command is shown last, so that it does not push the facts out of view.
const SHORT_COMMAND_LINES: usize = 3;

/// What a write was, what became of it, and how it came to be let through.
pub fn write_line(write: &GithubWrite) -> String {
    let approval = match (write.approval, &write.rule) {
        (Some(Approval::Prompt), _) => "approved at a prompt".into(),
        (Some(Approval::Rule), Some(rule)) => format!("passed by the rule {rule}"),
        (Some(_), _) => "not asked about".into(),
        (None, _) => "not run".to_owned(),
    };
    let result = match write.fate() {
        _ if write.approval.is_none() => "",
        Fate::Done => "done, ",
        Fate::Failed => "failed, ",
        Fate::Skipped => "not reached, ",
        Fate::Unknown => "result unknown, ",
    };
    format!("{} ({result}{approval})", write.sentence())
}

pub fn lines(record: &Record, tail: Option<&str>, frame: Frame) -> Vec<Spans> {
    let columns = frame.columns as usize;
    let block =
        |text: &str, tone: Tone| text::wrapped(text, columns).map(|line| vec![span(line, tone)]).collect::<Vec<_>>();
    let (mark, tone) = row::mark(record.outcome);
    let run_time = row::run_time(record, frame.now as i64);
    let facts = [
        Some(format!("{mark} {}", if record.is_waiting { "waiting" } else { record.outcome.name() })),
        record.exit.map(|code| format!("exit {code}")),
        (!run_time.is_empty() && !record.is_waiting).then(|| format!("ran {run_time}")),
        (record.wait_ms > 0).then(|| format!("waited {}", time::duration(record.wait_ms))),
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
    }
    lines.extend(record.urls.iter().flat_map(|url| block(url, Tone::Link)));
    for line in tail.iter().flat_map(|tail| text::wrapped(tail, columns.saturating_sub(2))) {
        lines.push(vec![span("│ ", Tone::Bad), span(line, Tone::Plain)]);
    }
    let unheard = (record.outcome == Outcome::Unknown && record.task.is_some())
        .then_some("it went to the background, and its end was not heard");
    let cut = record.command_bytes.map(|bytes| format!("only the start of its {bytes} bytes is kept"));
    let labelled = [
        ("Description", Some(record.description.as_str())),
        ("Folder", Some(&record.folder)),
        ("Subagent", record.agent.as_deref()),
        ("Run by the mod", record.plugin.as_deref()),
        ("Tool", record.tool.as_deref()),
        ("Note", unheard.or(cut.as_deref())),
    ];
    for (label, value) in labelled {
        lines.extend(
            value
                .filter(|value| !value.is_empty())
                .into_iter()
                .flat_map(|value| block(&format!("{label}: {value}"), Tone::Dim)),
        );
    }
    if !is_short {
        lines.extend(block("The whole command:", Tone::Dim));
        lines.extend(command);
    }
    lines
}
