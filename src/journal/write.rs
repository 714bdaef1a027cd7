//! One GitHub write in a record.

use super::record::{Outcome, Record};
use crate::api::guard::Decision;
use crate::github::inverse::inverse;
use crate::github::{Effect, Evidence, Target, link};
use crate::policy::{Lasting, Write};
use crate::shell::{Fate, PartialBuf};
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
    /// It was imported, so the guard never saw it.
    Unknown,
}

/// Why a GitHub write was not let through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    /// A `deny` rule refuses it, or another write of its command.
    Rule,
    /// It needed approval, and nobody could be asked.
    Unattended,
    Person,
    /// The host's own rules refused it, or a hook or another mod did.
    Host,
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
    /// How long that rule holds, if it allows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_lasts: Option<Lasting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Refusal>,
    /// The rule that the dialog offers to remember for it.
    #[serde(skip)]
    offer: Option<String>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub irreversible: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub unsure: bool,
    /// Absent from the records of 0.1. Read it through [`Self::fate`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Fate>,
    /// The link that it printed, where that is surely its own. Read it through [`Self::link`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// gh found things already as the write would leave them.
    #[serde(default, skip_serializing_if = "is_false")]
    pub unchanged: bool,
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
    pub fn new(Write { effect, rule, rule_lasts, offer, evidence }: Write, verdict: Decision) -> Self {
        Self {
            operation: effect.operation.name().to_string(),
            way: effect.way().map(|way| way.name().to_string()),
            summary: words::in_english(|| words::effect::summary(&effect)),
            repository: effect.target.known_repository().map(String::from),
            verdict,
            approval: None,
            // A command is refused as a whole, so the rule that would have allowed this write settled nothing.
            rule: rule.filter(|_| verdict != Decision::Deny || rule_lasts.is_none()),
            rule_lasts: rule_lasts.filter(|_| verdict != Decision::Deny),
            refusal: None,
            offer,
            irreversible: effect.is_hard_to_undo(),
            unsure: effect.doubt.is_some(),
            result: Some(Fate::Unknown),
            pending: Some(evidence),
            effect: Some(effect),
            url: None,
            unchanged: false,
            inferred: None,
        }
    }

    pub fn fate(&self) -> Fate {
        self.result.or(self.inferred).unwrap_or_default()
    }

    pub fn is_refused(&self) -> bool {
        self.approval.is_none() && self.fate() == Fate::Skipped
    }

    /// Its target, with the repository and the number that its link shows.
    pub fn target(&self) -> Target {
        let linked = self.url.as_ref().and_then(|url| Target::linked(PartialBuf::literal(url).as_word()));
        linked.or_else(|| self.effect.as_ref().map(|effect| effect.target.clone())).unwrap_or_default()
    }

    /// The link that it printed, or else that of the page on which it shows.
    pub fn link(&self) -> Option<String> {
        self.url.clone().or_else(|| link::page(self.effect.as_ref()?))
    }

    /// The command that takes it back, if it surely changed something and has a true inverse.
    pub fn undo(&self) -> Option<String> {
        let effect = self.effect.as_ref().filter(|_| self.fate() == Fate::Done && !self.unchanged)?;
        inverse(effect, &self.target(), self.url.as_deref())
    }

    pub fn sentence(&self) -> String {
        self.effect.as_ref().map_or_else(|| self.summary.clone(), words::effect::summary)
    }
}

impl Record {
    /// Notes how each write came to be let through, now that the command runs. `remembered` is what the person chose.
    pub fn let_through(&mut self, was_asked: bool, remembered: Option<Lasting>) {
        for write in &mut self.writes {
            write.approval = Some(match write.verdict {
                Decision::Pass | Decision::Ask if write.rule.is_some() => Approval::Rule,
                Decision::Ask if was_asked => Approval::Prompt,
                _ => Approval::Unasked,
            });
            if let Some((rule, lasting)) = write.offer.take().zip(remembered) {
                (write.rule, write.rule_lasts) = (Some(rule), Some(lasting));
            }
        }
    }

    /// Notes why the writes were not made, now that the command has been refused. `is_unattended` says that nobody was asked.
    pub fn refuse(&mut self, is_unattended: bool) {
        let is_declined = self.outcome == Outcome::Declined;
        for write in &mut self.writes {
            write.refusal = Some(match write.verdict {
                _ if is_declined => Refusal::Person,
                Decision::Deny => Refusal::Rule,
                Decision::Ask if is_unattended => Refusal::Unattended,
                _ => Refusal::Host,
            });
        }
    }
}
