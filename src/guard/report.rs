//! The guard's answers to `/command-log check`, `allow` and `doctor`.

use super::Guard;
use super::rules::{PUSH, Rule, Rules};
use crate::api::guard::{Answer, Checkup, Decision, Dialect, Grant, Permission, Verdict, Write};
use serde_json::json;

/// Writes for `doctor` to try. They are only judged, and name a repository that cannot exist.
const SAMPLES: [&str; 3] = [
    "gh issue delete 0 --repo command-log/-",
    "gh run delete 0 --repo command-log/-",
    "gh label create sample --repo command-log/-",
];

/// A verdict does not show a push that nothing watches, so an answer that lets a command pass says so.
const UNWATCHED: &str = "\nAny `git push` is asked about only with askGitPush, and refused only by a deny rule.";

/// The answer to `check`. It tells what the guard found, which is not all that a command can do.
pub fn explain(verdict: Option<&Verdict>) -> String {
    let Some(verdict) = verdict else { return ["pass: the guard found nothing to ask about.", UNWATCHED].concat() };
    let is_push = |write: &Write| write.operation == PUSH;
    let is_unsure = verdict.writes.iter().all(|write| write.unsure);
    let heading = match verdict.decision {
        Decision::Pass if verdict.writes.iter().all(|write| write.rule.is_some()) => match is_unsure {
            true => "pass: it may change GitHub, and your rules allow that.",
            false => "pass: it changes GitHub, and your rules allow that.",
        },
        Decision::Pass if verdict.writes.iter().all(|write| write.rule.is_some() || is_push(write)) => {
            "pass: it pushes, and a push is asked about only with askGitPush."
        }
        Decision::Pass if is_unsure => "pass: it may change GitHub, but asking is turned off.",
        Decision::Pass => "pass: it changes GitHub, but asking is turned off.",
        Decision::Ask if is_unsure => "ask: it may change GitHub.",
        Decision::Ask => "ask: it changes GitHub.",
        Decision::Deny => "deny: a rule forbids it.",
    };
    let may_hide_push = verdict.decision == Decision::Pass && !verdict.writes.iter().any(is_push);
    let lines = verdict.reason.find('\n').map_or("", |at| &verdict.reason[at..]);
    [heading, lines, if may_hide_push { UNWATCHED } else { "" }].concat()
}

/// A verdict for a program to read.
pub fn to_json(verdict: Option<&Verdict>) -> String {
    let write = |write: &Write| {
        let Write { operation, summary, irreversible, unsure, rule, .. } = write;
        json!({ "operation": operation, "summary": summary, "irreversible": irreversible, "unsure": unsure, "rule": rule })
    };
    let decision = verdict.map_or(Decision::Pass, |verdict| verdict.decision);
    let writes: Vec<_> = verdict.iter().flat_map(|verdict| &verdict.writes).map(write).collect();
    json!({ "decision": decision.name(), "reason": verdict.map(|verdict| &verdict.reason), "writes": writes })
        .to_string()
}

fn listed(rules: &[Rule], spell: impl Fn(&Rule) -> String) -> String {
    let mut spelled: Vec<_> = rules.iter().map(spell).collect();
    spelled.dedup();
    if spelled.is_empty() { "none".into() } else { crate::text::visible(&spelled.join(", ")) }
}

impl Guard {
    /// Adds rules for this conversation, where it is the person who asks.
    pub fn grant(&self, typed: &str, origin: &str) -> Grant {
        let refused = |text: String| Grant { rules: self.granted.clone(), text };
        let rules = Rules::parse("allow", typed);
        if !matches!(origin, "composer" | "bridge") {
            return refused(
                "Only the person, at the prompt, can allow a write. For a headless run, set the `allow` option.".into(),
            );
        } else if let Some(problem) = rules.problems.iter().find(|problem| problem.is_fatal) {
            return refused(format!("{} Nothing was allowed.", problem.text));
        } else if rules.all.is_empty() {
            return refused("Name the write to allow, as in: /command-log allow pr comment".into());
        }
        let names = listed(&rules.all, |rule| rule.text.clone());
        let mut text = format!("Allowed for this conversation: {names}.");
        text.extend(rules.problems.iter().flat_map(|problem| ["\n", &problem.text]));
        if rules.all.iter().any(Rule::has_wildcard) {
            text += "\nA wildcard does not cover what cannot be undone or cannot be read.";
        }
        text += &format!(
            "\nClaude Code's own rules still apply. To stop its prompt too, add to /permissions: {}",
            listed(&rules.all, Rule::host_rule)
        );
        Grant { rules: [&self.granted, ",", &names].concat(), text }
    }

    fn sample_decision(&self, sample: &str) -> Decision {
        match self.judge(sample, Dialect::Bash, &[]) {
            Answer::Writes(verdict) => verdict.decision,
            _ => Decision::Pass,
        }
    }

    pub fn sample(&self) -> &'static str {
        SAMPLES.into_iter().find(|sample| self.sample_decision(sample) == Decision::Ask).unwrap_or(SAMPLES[0])
    }

    pub fn doctor(&self, checkup: &Checkup) -> String {
        let health = match (self.sample_decision(self.sample()), checkup.decision) {
            _ if !checkup.heard => {
                "NOT LIVE. A sample write never reached it: another mod answers permission checks first"
            }
            (Decision::Pass, _) => "live, but with these options it does not ask about a sample write",
            (_, Permission::Deny) => "live. A sample write was refused by the real permission check",
            (_, Permission::Ask) if checkup.decided_by.as_deref() == Some("command-log") => {
                "live. A sample write was asked about by the real permission check"
            }
            (_, Permission::Ask) => "live, though another mod words the question",
            (_, Permission::Allow) => "OVERRULED. It objected to a sample write, and another mod answered `allow`",
        };
        let switch = |is_on| if is_on { "on" } else { "off" };
        let text = |rule: &Rule| rule.text.clone();
        let fault =
            checkup.history_fault.as_ref().map_or_else(String::new, |fault| format!(" (CANNOT BE WRITTEN: {fault})"));
        let mut lines = vec![
            format!("Guard: {health}."),
            format!(
                "Versions: command-log {}, Claude Code {}, commands of gh {}",
                env!("CARGO_PKG_VERSION"),
                checkup.host_version,
                crate::github::table::GH_VERSION
            ),
            format!(
                "Asking: askGhWrite {}, askGitPush {}",
                switch(self.options.ask_gh_write),
                switch(self.options.ask_git_push)
            ),
            format!("Allow: {}", listed(&Rules::parse("allow", &self.options.allow).all, text)),
            format!("Allowed for this conversation: {}", listed(&Rules::parse("allow", &self.granted).all, text)),
            format!("Deny: {}", listed(&self.deny.all, text)),
            crate::text::visible(&format!("History: {}{fault}", checkup.history)),
        ];
        if !self.allow.all.is_empty() {
            lines.insert(
                5,
                format!("Claude Code also needs, in /permissions: {}", listed(&self.allow.all, Rule::host_rule)),
            );
        }
        lines.extend(self.problems());
        lines.join("\n")
    }
}
