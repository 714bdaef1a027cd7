//! One GitHub write in a record.

use super::record::Record;
use crate::api::guard::Decision;
use crate::github::{Effect, Evidence};
use crate::policy::Write;
use crate::shell::Fate;
use crate::words;
use serde::{Deserialize, Serialize};

/// How a GitHub write came to be let through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Approval {
    Prompt,
    Rule,
    /// Asking was turned off, or another mod or hook acted in the person's place.
    Unasked,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Decision", rename_all = "lowercase")]
enum DecisionName {
    Pass,
    Ask,
    Deny,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GithubWrite {
    pub operation: String,
    /// How it is made, if by the API or a tool: `api PUT repos/acme/app/pulls/1/merge`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way: Option<String>,
    /// The effect in English, for searches and for other programs.
    pub summary: String,
    /// `OWNER/REPO`, where it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    #[serde(with = "DecisionName")]
    pub verdict: Decision,
    /// Absent while the command has not run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<Approval>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub irreversible: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub unsure: bool,
    /// Absent from the records of 0.1. Read it through [`Self::fate`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Fate>,
    /// What the command's end will prove, until that is heard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pending: Option<Evidence>,
    /// The write as data, from which it is put into words. Absent from the records of 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// The result that a record with none is seen to have had.
    #[serde(skip)]
    pub inferred: Option<Fate>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl GithubWrite {
    /// A write that has not run yet, in a command that got the verdict `verdict`.
    pub fn new(Write { effect, rule, evidence }: Write, verdict: Decision) -> Self {
        Self {
            operation: effect.operation.name().to_string(),
            way: effect.way().map(|way| way.name().to_string()),
            summary: words::effect::summary(&effect),
            repository: effect.target.known_repository().map(String::from),
            verdict,
            approval: None,
            rule,
            irreversible: effect.is_hard_to_undo(),
            unsure: effect.doubt.is_some(),
            result: Some(Fate::Unknown),
            pending: Some(evidence),
            effect: Some(effect),
            inferred: None,
        }
    }

    pub fn fate(&self) -> Fate {
        self.result.or(self.inferred).unwrap_or_default()
    }

    pub fn sentence(&self) -> String {
        self.effect.as_ref().map_or_else(|| self.summary.clone(), words::effect::summary)
    }
}

impl Record {
    /// Notes how each write came to be let through, now that the command runs.
    pub fn let_through(&mut self, was_asked: bool) {
        for write in &mut self.writes {
            write.approval = Some(match write.verdict {
                Decision::Ask if was_asked => Approval::Prompt,
                Decision::Pass if write.rule.is_some() => Approval::Rule,
                _ => Approval::Unasked,
            });
        }
    }
}
