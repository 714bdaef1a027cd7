//! The guard's answers to `/command-log check` and `doctor`.

use super::Guard;
use crate::api::guard::{self as api, Answer, Checkup, Decision, Dialect, Permission};
use crate::github::table::GH_VERSION;
use crate::policy::{Rule, Source, Verdict, Write};
use crate::text;
use crate::words::rules::listed;
use crate::words::{self, message};
use serde_json::json;

/// Writes for `doctor` to try. They are only judged, and name a repository that cannot exist.
const SAMPLES: [&str; 3] = [
    "gh issue delete 0 --repo command-log/-",
    "gh run delete 0 --repo command-log/-",
    "gh label create sample --repo command-log/-",
];

/// The answer to `check`.
pub fn explain(verdict: Option<&api::Verdict>) -> String {
    verdict.map_or_else(
        || words::verdict::explanation(&Verdict::new(Vec::new()), ""),
        |verdict| verdict.explanation.clone(),
    )
}

/// A verdict for a program to read. It must have been reached `in_english`, since its reason is in words already.
pub fn to_json(verdict: Option<&api::Verdict>) -> String {
    let write = |packed: &String| {
        let Write { effect, rule, .. } = Write::unpack(packed);
        json!({
            "operation": effect.operation,
            "way": effect.way(),
            "summary": words::in_english(|| words::effect::summary(&effect)),
            "repository": effect.target.known_repository(),
            "irreversible": effect.is_hard_to_undo(),
            "unsure": effect.doubt.is_some(),
            "rule": rule,
        })
    };
    let decision = verdict.map_or(Decision::Pass, |verdict| verdict.decision);
    let writes: Vec<_> = verdict.iter().flat_map(|verdict| &verdict.writes).map(write).collect();
    json!({ "decision": decision.name(), "reason": verdict.map(|verdict| &verdict.reason), "writes": writes })
        .to_string()
}

impl Guard {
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
            _ if !checkup.heard => message::doctor_not_live(),
            (Decision::Pass, _) => message::doctor_not_asking(),
            (_, Permission::Deny) => message::doctor_refused(),
            (_, Permission::Ask) if checkup.decided_by.as_deref() == Some(env!("CARGO_PKG_NAME")) => {
                message::doctor_asked()
            }
            (_, Permission::Ask) => message::doctor_reworded(),
            (_, Permission::Allow) => message::doctor_overruled(),
        };
        let (options, allowed) = (&self.policy.options, &self.policy.allow.all);
        let switch = |is_on| if is_on { message::switch_on() } else { message::switch_off() };
        let rules_from = |is_option: bool| {
            let rules = allowed.iter().filter(|rule| (self.policy.source(rule) == Source::Option) == is_option);
            listed(&Vec::from_iter(rules.cloned()), Rule::text)
        };
        let mut lines = vec![
            health.into(),
            message::doctor_versions(env!("CARGO_PKG_VERSION"), &checkup.host_version, GH_VERSION),
            message::doctor_asking(switch(options.ask_gh_write), switch(options.ask_git_push)),
            message::doctor_allow(rules_from(true)),
            message::doctor_granted(rules_from(false)),
        ];
        lines.extend((!allowed.is_empty()).then(|| message::doctor_host_rules(listed(allowed, Rule::host_rule))));
        lines.push(message::doctor_deny(listed(&self.policy.deny.all, Rule::text)));
        lines.push(text::visible(&match &checkup.history_fault {
            Some(fault) => message::doctor_history_fault(&checkup.history, fault),
            None => message::doctor_history(&checkup.history),
        }));
        lines.extend(self.problems());
        lines.join("\n")
    }
}
