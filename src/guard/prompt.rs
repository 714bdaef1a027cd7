//! Puts a verdict into words. Every text that leaves here is masked and safe to draw.

use super::Ruling;
use crate::api::guard::{Decision, Preview, Verdict, Write};
use crate::github::{Change, Severity};
use crate::shell::hole;
use crate::{secrets, text};

/// The host folds a reason away past ten rows, counted after it wraps them, and one is its own. So the gravest writes come first, and
/// those that would not fit in a window of 80 columns are counted.
const MAX_ROWS: usize = 9;
const ROW_COLUMNS: usize = 72;
/// A record must fit in one write of the host's, so it lists this many writes and counts the rest.
const MAX_WRITES: usize = 200;
const SUMMARY_COLUMNS: usize = 220;
const QUOTE_COLUMNS: usize = 60;
const PREVIEW_LINES: usize = 6;
/// A text is masked before it is cut, but only this much of it, which is more than is ever shown.
const MASKED_BYTES: usize = 8192;

fn masked(raw: &str) -> String {
    hole::shown(&secrets::mask(&raw[..raw.floor_char_boundary(MASKED_BYTES)]))
}

fn preview(change: &Change) -> Preview {
    let shown = |raw: &str| if hole::is_unknown(raw.trim()) { String::new() } else { masked(raw) };
    let body = shown(&change.body);
    let mut lines: Vec<_> = body.trim().lines().take(PREVIEW_LINES + 1).map(|line| text::line(line, 200)).collect();
    if let Some(last) = lines.get_mut(PREVIEW_LINES) {
        *last = "…".into();
    }
    Preview { title: text::line(&shown(&change.title), 200), body: lines.join("\n") }
}

fn summary(change: &Change, preview: &Preview) -> String {
    let mut summary = text::line(&masked(&change.summary), SUMMARY_COLUMNS);
    if change.is_unsure {
        summary.insert_str(0, "Cannot tell: ");
    }
    match if preview.title.is_empty() { &preview.body } else { &preview.title } {
        quote if quote.is_empty() => summary,
        quote => format!("{summary}: \"{}\"", text::line(quote, QUOTE_COLUMNS)),
    }
}

fn line(change: &Change, write: &Write, ruling: &Ruling) -> String {
    let denial = write
        .rule
        .as_ref()
        .filter(|_| ruling.decision == Decision::Deny)
        .map(|rule| format!("Denied by the rule `{rule}`."));
    let warning = change.secret.map(|kind| format!("WARNING: the text to be posted looks like it holds {kind}."));
    let remarks = [
        change.is_in_loop.then_some("Runs in a loop."),
        (change.is_repeated && !change.is_in_loop).then_some("Runs more than once."),
        (change.severity == Severity::Destructive).then_some("Cannot be undone."),
        (change.severity == Severity::Drastic).then_some("Hard to undo."),
        warning.as_deref(),
        ruling.remark.as_deref(),
        denial.as_deref(),
        (ruling.decision == Decision::Pass && write.rule.is_some()).then_some("Allowed by a rule."),
    ];
    let stop = if write.summary.ends_with('"') && remarks.iter().all(Option::is_none) { "" } else { "." };
    remarks.iter().flatten().fold(format!("\n  {}{stop}", write.summary), |line, remark| line + " " + remark)
}

/// What the model can do about a refusal.
fn advice(decision: Decision, changes: &[Change], rulings: &[Ruling]) -> String {
    let asked =
        changes.iter().zip(rulings).find(|(_, ruling)| ruling.decision == Decision::Ask).map(|(change, _)| change);
    let way = match asked {
        _ if decision == Decision::Deny => "The person has ruled this out. Tell them what you wanted to do.".into(),
        Some(change) if change.secret.is_some() => {
            "Take the secret out of the text, or leave the command to the person.".into()
        }
        Some(change) if change.operation.is_empty() => {
            "If it only reads, spell the command out plainly. Otherwise leave it to the person.".into()
        }
        Some(change) => {
            let rule =
                [&change.operation.replace(hole::is_hole, "*"), " ", change.aggravated_by.first().unwrap_or(&"")]
                    .concat();
            let rule = text::line(&masked(&rule), SUMMARY_COLUMNS);
            format!("Tell the person: they can run it themselves, or add `{rule}` to command-log's `allow` option.")
        }
        None => return String::new(),
    };
    let cause =
        if decision == Decision::Ask { "This needs a person's approval, and nobody can be asked here. " } else { "" };
    format!("\n{cause}{way} Do not make the change another way.")
}

pub fn verdict(changes: &[Change], rulings: &[Ruling]) -> Verdict {
    let decision = rulings.iter().map(|ruling| ruling.decision).max().unwrap_or(Decision::Pass);
    let mut previews: Vec<_> = changes.iter().map(preview).collect();
    let write = |((change, ruling), preview): ((&Change, &Ruling), &Preview)| Write {
        operation: text::line(&masked(&change.operation), SUMMARY_COLUMNS),
        summary: summary(change, preview),
        irreversible: change.severity > Severity::Plain,
        unsure: change.is_unsure,
        evidence: change.evidence.clone(),
        rule: ruling.rule.map(|rule| text::line(&masked(rule), SUMMARY_COLUMNS)),
    };
    let mut writes: Vec<_> = changes.iter().zip(rulings).zip(&previews).map(write).collect();

    let mut order: Vec<usize> = (0..changes.len()).collect();
    let gravity = |at: usize| {
        let Change { severity, is_on_repository, secret, is_unsure, .. } = changes[at];
        let is_grave = severity > Severity::Plain;
        let is_destructive = severity == Severity::Destructive;
        (rulings[at].decision, is_grave && is_on_repository, is_destructive, secret.is_some(), is_grave, is_unsure)
    };
    order.sort_by_key(|&at| std::cmp::Reverse(gravity(at)));
    let mut reason = String::from(match decision {
        Decision::Deny => "command-log: a deny rule forbids this change to GitHub",
        _ if changes.iter().all(|change| change.is_unsure) => "command-log: this may change GitHub",
        _ => "command-log: this changes GitHub",
    });
    let (mut rows, mut shown) = (1, 0);
    for &at in &order {
        let line = line(&changes[at], &writes[at], &rulings[at]);
        rows += text::wrapped(&line[1..], ROW_COLUMNS).count();
        if shown > 0 && rows + usize::from(shown + 1 < order.len()) > MAX_ROWS {
            break;
        }
        reason += &line;
        shown += 1;
    }
    if let rest @ [_, ..] = &order[shown..] {
        let mut operations: Vec<_> =
            rest.iter().map(|&at| writes[at].operation.as_str()).filter(|one| !one.is_empty()).collect();
        operations.dedup();
        let grave = match rest.iter().filter(|&&at| writes[at].irreversible).count() {
            0 => String::new(),
            count => format!(" ({count} hard to undo)"),
        };
        reason += &format!(
            "\n  {}",
            text::line(&format!("And {} more{grave}: {}", rest.len(), operations.join(", ")), ROW_COLUMNS - 2)
        );
    }
    if let Some(rest @ [_, ..]) = writes.get(MAX_WRITES..) {
        let (summary, irreversible) = (format!("And {} more", rest.len()), rest.iter().any(|write| write.irreversible));
        writes.truncate(MAX_WRITES);
        writes.push(Write {
            operation: String::new(),
            summary,
            irreversible,
            unsure: false,
            rule: None,
            evidence: Default::default(),
        });
    }
    previews.retain(|preview| !preview.title.is_empty() || !preview.body.is_empty());
    previews.truncate(2);
    Verdict {
        decision,
        refusal: [reason.as_str(), &advice(decision, changes, rulings)].concat(),
        reason,
        writes,
        previews,
    }
}
