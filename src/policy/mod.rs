//! Effects and the person's rules → a verdict.
//!
//! `parse` reads rules as people type them, `rule` matches one against an effect, and [`Policy`] weighs them all.

mod parse;
mod rule;
mod verdict;

use crate::api::guard::{Decision, Options};
use crate::github::{Effect, Finding, Operation};
use crate::{secrets, text};
pub use parse::{Fault, List, Problem, Rules};
pub use rule::Rule;
pub use verdict::{Remark, Ruling, Verdict, Write};

#[derive(Debug)]
pub struct Policy {
    pub options: Options,
    /// The rules of the `allow` option, and those given for the conversation.
    pub allow: Rules,
    pub deny: Rules,
}

impl Default for Options {
    fn default() -> Self {
        Self { ask_gh_write: true, ask_git_push: false, allow: String::new(), deny: String::new() }
    }
}

/// A rule's text for a prompt or a record. A person may paste anything into one.
fn shown(rule: &Rule) -> String {
    text::line(&secrets::mask(&rule.text()), 220)
}

impl Policy {
    /// `granted` holds the conversation's own rules, spelled as in the `allow` option.
    pub fn new(options: Options, granted: &str) -> Self {
        let allow = Rules::parse(List::Allow, &[&options.allow, ",", granted].concat());
        Self { allow, deny: Rules::parse(List::Deny, &options.deny), options }
    }

    pub fn watches_pushes(&self) -> bool {
        self.options.ask_git_push || self.deny.names_pushes
    }

    pub fn verdict(&self, findings: Vec<Finding>) -> Verdict {
        let ruling = |Finding { effect, repetition, evidence }| {
            let (decision, rule, remark) = self.rule_on(&effect);
            Ruling {
                write: Write { effect: effect.masked(), rule: rule.map(shown), evidence },
                repetition,
                decision,
                remark,
            }
        };
        // A push elsewhere is no write to GitHub, and is listed only where it is stopped.
        let is_listed = |ruling: &Ruling| !ruling.write.effect.target.is_elsewhere || ruling.decision != Decision::Pass;
        Verdict::new(findings.into_iter().map(ruling).filter(is_listed).collect())
    }

    /// The decision, the rule that settled it, and why none did.
    fn rule_on(&self, effect: &Effect) -> (Decision, Option<&Rule>, Option<Remark>) {
        let is_push = effect.operation == Operation::Push;
        let may_destroy = effect.is_hard_to_undo() || effect.doubt.is_some() || effect.grave_flags.may_be_hidden;
        let is_write = !is_push || (may_destroy && !effect.target.is_elsewhere);
        let asks = (is_write && self.options.ask_gh_write) || (is_push && self.options.ask_git_push);
        // A push that is watched for one rule's sake does not thereby become a write that `*` refuses.
        if let Some(rule) = self.deny.matching(effect).find(|rule| is_write || asks || rule.names_pushes()) {
            return (Decision::Deny, Some(rule), None);
        } else if self.deny.problems.iter().any(Problem::is_fatal) {
            return (Decision::Ask, None, Some(Remark::DenyRuleUnreadable));
        }
        let allowing =
            self.allow.matching(effect).filter(|rule| rule.covers(effect)).min_by_key(|rule| rule.is_broad());
        if (allowing.is_some() || !asks) && self.might_be_denied(effect, allowing.is_some_and(|rule| !rule.is_broad()))
        {
            return (Decision::Ask, None, Some(Remark::MightBeDenied));
        }
        match (allowing, self.allow.matching(effect).next()) {
            (Some(rule), _) if effect.posted.secret.is_none() => (Decision::Pass, Some(rule), None),
            (None, _) if !asks => (Decision::Pass, None, None),
            (None, Some(rule)) => (Decision::Ask, None, Some(Remark::NotCoveredBy(shown(rule)))),
            _ => (Decision::Ask, None, None),
        }
    }

    /// Whether a denied write might be this one in another form. `is_named` says that an `allow` rule spells it out.
    fn might_be_denied(&self, effect: &Effect, is_named: bool) -> bool {
        let is_api = effect.operation.is_api();
        let hides_command = is_api || effect.doubt.is_some();
        let hides_request = !is_api && effect.is_hard_to_undo() && self.deny.all.iter().any(Rule::is_about_api);
        !self.deny.all.is_empty()
            && ((!is_named && (hides_command || hides_request))
                || self.deny.all.iter().any(|rule| rule.may_match(effect)))
    }
}
