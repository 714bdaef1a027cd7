//! What the rules make of a command's effects.

use crate::api::guard::{Choice, Decision};
use crate::github::{ByTask, Doubt, Effect, Evidence, Repetition, Severity};
use crate::sort::sorted;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A record must fit in one write of the host's, so it lists this many writes and counts the rest.
const MAX_WRITES: usize = 200;

/// One write as the guard hands it to the journal. Every text in it is masked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Write {
    pub effect: Effect,
    /// The `allow` or `deny` rule that settled it.
    pub rule: Option<String>,
    /// How long that rule holds, if it allows.
    pub rule_lasts: Option<Lasting>,
    /// The rule that the dialog may offer to remember for it. Either each write that is asked about has one, or none has.
    pub offer: Option<String>,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lasting {
    Conversation,
    /// It is in the `allow` option.
    Always,
}

impl Lasting {
    pub fn of(choice: Choice) -> Option<Self> {
        match choice {
            Choice::Conversation => Some(Self::Conversation),
            Choice::Always => Some(Self::Always),
            Choice::Yes | Choice::No => None,
        }
    }
}

/// Why a write is asked about, where the person might expect that it would not be.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    DenyRuleUnreadable,
    MightBeDenied,
    NotCoveredBy(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub write: Write,
    pub repetition: Repetition,
    pub task: Option<ByTask>,
    pub decision: Decision,
    pub remark: Option<Remark>,
    /// The narrowest rules that would let it pass, if it is asked about and any would.
    pub remedy: Vec<String>,
    /// A field that is not known may make it hard to undo.
    pub may_be_grave: bool,
    /// It posts text, of which nothing is known.
    pub has_unknown_text: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The strictest of the rulings.
    pub decision: Decision,
    /// In the order of the command.
    pub rulings: Vec<Ruling>,
}

impl Write {
    /// The write as it crosses the component's boundary. The mod only carries it from the guard to the journal.
    pub fn pack(&self) -> String {
        serde_json::to_string(self).expect("a write is plain data")
    }

    pub fn unpack(packed: &str) -> Self {
        serde_json::from_str(packed)
            .unwrap_or_else(|_| Self { effect: Effect::unsure(Doubt::UnknownText), ..Self::default() })
    }
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["pass", "ask", "deny"][self as usize]
    }
}

impl Verdict {
    pub fn new(mut rulings: Vec<Ruling>) -> Self {
        // A push elsewhere is no write to GitHub, and is listed only where it is stopped.
        rulings.retain(|ruling| !ruling.write.effect.target.is_elsewhere || ruling.decision != Decision::Pass);
        // To remember some of a command's writes would not spare its next question.
        if rulings.len() > MAX_WRITES
            || rulings.iter().any(|ruling| ruling.decision != Decision::Pass && ruling.write.offer.is_none())
        {
            rulings.iter_mut().for_each(|ruling| ruling.write.offer = None);
        }
        Self { decision: rulings.iter().map(|ruling| ruling.decision).max().unwrap_or(Decision::Pass), rulings }
    }

    /// Whether the guard can tell none of the writes for sure.
    pub fn is_unsure(&self) -> bool {
        self.rulings.iter().all(|ruling| ruling.write.effect.doubt.is_some())
    }

    pub fn gravest_first(&self) -> Vec<&Ruling> {
        let gravity = |ruling: &Ruling| {
            let effect = &ruling.write.effect;
            let signs = [
                effect.is_hard_to_undo() && effect.is_on_whole_repository(),
                effect.severity == Severity::Destructive,
                effect.posted.secret.is_some(),
                effect.is_hard_to_undo(),
                effect.doubt.is_some(),
            ];
            Reverse((ruling.decision, signs))
        };
        let order = sorted(self.rulings.iter().map(gravity).zip(0..));
        order.into_iter().map(|(_, at): (_, usize)| &self.rulings[at]).collect()
    }

    /// The writes for a record.
    pub fn into_writes(self) -> Vec<Write> {
        let mut writes: Vec<_> = self.rulings.into_iter().map(|ruling| ruling.write).collect();
        if let Some(rest @ [_, ..]) = writes.get(MAX_WRITES..) {
            let severity = rest.iter().map(|write| write.effect.severity).max().unwrap_or_default();
            let effect = Effect { severity, ..Effect::unsure(Doubt::MoreWrites).about_text(&rest.len().to_string()) };
            writes.truncate(MAX_WRITES);
            writes.push(Write { effect, ..Write::default() });
        }
        writes
    }
}
