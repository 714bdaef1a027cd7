//! A verdict → the reason at a prompt, the refusal that the model reads, and the answer to `check`.

use super::{Language, effect, in_english, message};
use crate::api::guard::Decision;
use crate::github::{Operation, Repetition, Secret, Severity};
use crate::policy::{Remark, Ruling, Verdict};
use crate::secrets::Kind;
use crate::shell::partial::Secrecy;
use crate::text;

/// The host folds a reason away past ten rows, counted after it wraps them, and one is its own. So the gravest writes
/// come first, and those that would not fit in a window of 80 columns are counted.
const MAX_ROWS: usize = 9;
const ROW_COLUMNS: usize = 72;
/// The most rules that a refusal names.
const MAX_ADVISED: usize = 20;
const INDENT: &str = "\n  ";

fn secret(secret: Secret) -> &'static str {
    match secret {
        Secret::Hidden(Secrecy::Environment) => message::secret_environment(),
        Secret::Hidden(Secrecy::Token) => message::secret_github_token(),
        Secret::Hidden(Secrecy::Named) => message::secret_named(),
        Secret::Seen(kind) => include!(concat!(env!("OUT_DIR"), "/secret_names.rs")),
    }
}

fn line(ruling: &Ruling) -> String {
    let effect = &ruling.write.effect;
    let repetition = match ruling.repetition {
        Repetition::Once => None,
        Repetition::InLoop => Some(message::runs_in_loop()),
        Repetition::Again => Some(message::runs_again()),
    };
    let severity = match effect.severity {
        Severity::Plain => None,
        Severity::Drastic => Some(message::drastic()),
        Severity::Destructive => Some(message::destructive()),
    };
    let warning = effect.posted.secret.map(secret).map(message::secret_warning);
    let by_rules = match (&ruling.remark, &ruling.write.rule) {
        (Some(Remark::DenyRuleUnreadable), _) => Some(message::deny_rule_unreadable().into()),
        (Some(Remark::MightBeDenied), _) => Some(message::might_be_denied().into()),
        (Some(Remark::NotCoveredBy(rule)), _) => Some(message::rule_does_not_cover(rule)),
        (None, Some(rule)) if ruling.decision == Decision::Deny => Some(message::denied_by_rule(rule)),
        (None, rule) => rule.as_ref().map(|_| message::allowed_by_rule().into()),
    };
    let unknown_text = (ruling.has_unknown_text && ruling.decision == Decision::Ask).then(message::text_unknown);
    let task = ruling.task.as_ref().map(|task| match &task.through {
        Some(name) => message::run_by_task_through(&task.started, name),
        None => message::run_by_task(&task.started),
    });
    let remarks = [task.as_deref(), repetition, unknown_text, severity, warning.as_deref(), by_rules.as_deref()];
    let stop = if effect.quote.is_empty() || remarks.iter().any(Option::is_some) { "." } else { "" };
    remarks.iter().flatten().fold(effect::summary(effect) + stop, |line, remark| line + " " + remark)
}

fn rest_line(rest: &[&Ruling]) -> String {
    let names = rest.iter().map(|ruling| ruling.write.effect.operation.name());
    let mut names: Vec<_> =
        names.filter(|name| !name.is_empty()).take(ROW_COLUMNS).map(|name| name.to_string()).collect();
    names.dedup();
    let line = match rest.iter().filter(|ruling| ruling.write.effect.is_hard_to_undo()).count() {
        0 => message::rest_of_writes(rest.len(), names.join(", ")),
        grave => message::rest_with_grave_writes(rest.len(), grave, names.join(", ")),
    };
    text::line(&line, ROW_COLUMNS - 2)
}

/// A line for each write that there is room for, each after a line break.
pub fn lines(verdict: &Verdict) -> String {
    let (ordered, mut lines, mut rows) = (verdict.gravest_first(), String::new(), 1);
    for (shown, ruling) in ordered.iter().enumerate() {
        let line = [INDENT, &line(ruling)].concat();
        // A single write is shown whatever its length.
        rows += if ordered.len() > 1 { text::wrapped(&line[1..], ROW_COLUMNS).count() } else { 0 };
        if shown > 0 && rows + usize::from(shown + 1 < ordered.len()) > MAX_ROWS {
            return lines + INDENT + &rest_line(&ordered[shown..]);
        }
        lines += &line;
    }
    lines
}

/// The same, however many there are.
pub fn every_line(verdict: &Verdict) -> String {
    verdict.gravest_first().into_iter().map(|ruling| [INDENT, &line(ruling)].concat()).collect()
}

pub fn heading(verdict: &Verdict) -> &'static str {
    match verdict.decision {
        Decision::Deny => message::heading_denied(),
        _ if verdict.is_unsure() => message::heading_unsure(),
        _ => message::heading_changes(),
    }
}

/// What the model is told, which is English. `reason` is the person's, and serves where that is English too.
pub fn refusal(verdict: &Verdict, reason: &str) -> String {
    let reason = match Language::current() {
        Language::English => reason.into(),
        _ => in_english(|| [heading(verdict), &lines(verdict)].concat()),
    };
    match advice(verdict) {
        Some(advice) => reason + "\n" + &advice,
        None => reason,
    }
}

/// What the model can do about a refusal.
fn advice(verdict: &Verdict) -> Option<String> {
    if verdict.decision == Decision::Deny {
        return Some(message::refusal_denied().into());
    }
    let asked = Vec::from_iter(verdict.rulings.iter().filter(|ruling| ruling.decision == Decision::Ask));
    let mut rules: Vec<&str> = Vec::new();
    for rule in asked.iter().flat_map(|ruling| &ruling.remedy) {
        if rules.len() < MAX_ADVISED && !rules.contains(&rule.as_str()) {
            rules.push(rule);
        }
    }
    asked.first()?;
    Some(message::refusal_unasked(match () {
        () if asked.iter().any(|ruling| ruling.write.effect.posted.secret.is_some()) => message::advice_secret().into(),
        () if asked.iter().any(|ruling| ruling.remedy.is_empty()) => message::advice_unreadable().into(),
        () => message::advice_rule(rules.join(", ")),
    }))
}

/// What makes the question a grave one, if anything does.
pub fn warning(verdict: &Verdict) -> Option<&'static str> {
    let asked = || verdict.rulings.iter().filter(|ruling| ruling.decision == Decision::Ask);
    let may_be_grave = |ruling: &Ruling| ruling.may_be_grave || ruling.write.effect.grave_flags.may_be_hidden;
    match asked().map(|ruling| ruling.write.effect.severity).max()? {
        Severity::Destructive => Some(message::warning_destructive()),
        _ if asked().any(|ruling| ruling.write.effect.posted.secret.is_some()) => Some(message::warning_secret()),
        Severity::Drastic => Some(message::warning_drastic()),
        Severity::Plain => asked().any(may_be_grave).then(message::warning_may_be_grave),
    }
}

/// The answer to `check`, around the verdict's `lines`.
pub fn explanation(verdict: &Verdict, lines: &str) -> String {
    let is_push = |ruling: &Ruling| ruling.write.effect.operation == Operation::Push;
    let is_allowed = |ruling: &Ruling| ruling.write.rule.is_some();
    let (rulings, is_unsure) = (&verdict.rulings, verdict.is_unsure());
    let heading = match verdict.decision {
        Decision::Pass if rulings.is_empty() => message::check_nothing(),
        Decision::Pass if rulings.iter().all(is_allowed) && is_unsure => message::check_unsure_allowed(),
        Decision::Pass if rulings.iter().all(is_allowed) => message::check_allowed(),
        Decision::Pass if rulings.iter().all(|ruling| is_allowed(ruling) || is_push(ruling)) => message::check_pushes(),
        Decision::Pass if is_unsure => message::check_unsure_not_asking(),
        Decision::Pass => message::check_not_asking(),
        Decision::Ask if is_unsure => message::check_unsure_asks(),
        Decision::Ask => message::check_asks(),
        Decision::Deny => message::check_denies(),
    };
    [heading, lines].concat()
}
