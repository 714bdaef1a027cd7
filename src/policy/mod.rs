//! Effects and the person's rules → a verdict.
//!
//! `list` and `spelling` read rules as people type them, `rule` and `scope` match one against an effect, and [`Policy`]
//! weighs them all.

mod glob;
mod granted;
mod list;
mod narrow;
mod overlaps;
mod rule;
mod scope;
mod spelling;
mod verdict;

use crate::api::guard::{Decision, Options};
use crate::github::{Effect, Finding, Fit, Operation, Way};
use crate::words::rules::shown;
pub use granted::{Granted, Source};
pub use list::{Fault, List, Problem, Rules, entries};
pub use rule::Rule;
pub use verdict::{Lasting, Remark, Ruling, Verdict, Write};

#[derive(Debug)]
pub struct Policy {
    pub options: Options,
    /// The rules of the `allow` option, and those given for the conversation.
    pub allow: Rules,
    pub deny: Rules,
    pub granted: Granted,
}

impl Default for Options {
    fn default() -> Self {
        Self { ask_gh_write: true, ask_git_push: false, allow: String::new(), deny: String::new() }
    }
}

impl Policy {
    /// `granted` is the text of a [`Granted`].
    pub fn new(options: Options, granted: &str) -> Self {
        let (mut allow, mut granted) = (Rules::parse(List::Allow, &options.allow), Granted::parse(granted));
        granted.rules.retain(|(_, rule)| !allow.all.contains(rule));
        allow.all.extend(granted.rules.iter().map(|(_, rule)| rule.clone()));
        Self { allow, deny: Rules::parse(List::Deny, &options.deny), granted, options }
    }

    /// Where one of the `allow` rules came from.
    pub fn source(&self, rule: &Rule) -> Source {
        self.granted.rules.iter().find(|(_, granted)| granted == rule).map_or(Source::Option, |(source, _)| *source)
    }

    pub fn watches_pushes(&self) -> bool {
        self.options.ask_git_push || self.deny.names_pushes
    }

    pub fn ruling(&self, Finding { effect, repetition, evidence, task }: &Finding) -> Ruling {
        let (decision, rule, remark) = self.rule_on(effect, &[]);
        let passes = |added: &[Rule]| decision == Decision::Ask && self.rule_on(effect, added).0 == Decision::Pass;
        let offer = Some(effect).filter(|_| decision == Decision::Ask).and_then(narrow::rememberable);
        let remedy = if decision == Decision::Ask { narrow::narrowest(effect) } else { Vec::new() };
        let lasting = |rule| if self.source(rule) == Source::Option { Lasting::Always } else { Lasting::Conversation };
        let posted = &effect.posted;
        Ruling {
            write: Write {
                effect: effect.masked(),
                rule: rule.map(shown),
                rule_lasts: rule.filter(|_| decision == Decision::Pass).map(lasting),
                offer: offer.filter(|rule| passes(std::slice::from_ref(rule))).as_ref().map(Rule::text),
                evidence: evidence.clone(),
            },
            repetition: *repetition,
            task: task.clone(),
            decision,
            remark,
            remedy: if passes(&remedy) { remedy.iter().map(shown).collect() } else { Vec::new() },
            may_be_grave: effect.may_be.iter().any(Effect::is_hard_to_undo),
            has_unknown_text: posted.body.known().is_none() && posted.body.is_blank(' ') && posted.body_now.is_none(),
        }
    }

    /// The decision, the rule that settled it, and why none did. `added` are taken for `allow` rules too.
    fn rule_on<'r>(&'r self, effect: &Effect, added: &'r [Rule]) -> (Decision, Option<&'r Rule>, Option<Remark>) {
        let is_push = effect.operation == Operation::Push;
        let may_destroy = effect.is_hard_to_undo() || effect.doubt.is_some() || effect.grave_flags.may_be_hidden;
        let is_write = !is_push || (may_destroy && !effect.target.is_elsewhere);
        let asks = (is_write && self.options.ask_gh_write) || (is_push && self.options.ask_git_push);
        // An ordinary push is no write that `*` refuses, unless it is asked about.
        let heeds_all = is_write || asks;
        let denying = || self.deny.all.iter().filter(|rule| heeds_all || rule.names_pushes());
        let denial = denial(effect, denying());
        if let Some((Fit::Yes, rule)) = denial {
            return (Decision::Deny, Some(rule), None);
        } else if (heeds_all || self.deny.names_pushes) && self.deny.problems.iter().any(Problem::is_fatal) {
            return (Decision::Ask, None, Some(Remark::DenyRuleUnreadable));
        }
        let allowing = self
            .allowing(effect, added)
            .filter(|_| effect.may_be.iter().all(|other| self.allowing(other, added).is_some()));
        let is_named = allowing.is_some_and(|rule| !rule.is_broad());
        if (allowing.is_some() || !asks)
            && (denial.is_some() || (!is_named && denying().any(|rule| may_hide(effect, rule))))
        {
            return (Decision::Ask, None, Some(Remark::MightBeDenied));
        }
        match (allowing, self.allow.all.iter().find(|rule| rule.fit(effect, List::Allow) == Fit::Yes)) {
            (Some(rule), _) if effect.posted.secret.is_none() => (Decision::Pass, Some(rule), None),
            (None, _) if !asks => (Decision::Pass, None, None),
            (None, Some(rule)) => (Decision::Ask, None, Some(Remark::NotCoveredBy(shown(rule)))),
            _ => (Decision::Ask, None, None),
        }
    }

    /// The narrowest `allow` rule that passes the effect. Each of its grave flags must be named by one.
    fn allowing<'r>(&'r self, effect: &Effect, added: &'r [Rule]) -> Option<&'r Rule> {
        let fitting = self
            .allow
            .all
            .iter()
            .chain(added)
            .filter(|rule| rule.fit(effect, List::Allow) == Fit::Yes && rule.reaches(effect));
        let fitting = Vec::from_iter(fitting);
        // A rule that spells out a whole request has no flags to name.
        let is_named = |flag: &&str| fitting.iter().any(|rule| rule.flag == Some(flag) || rule.names_way());
        let is_covered = !effect.grave_flags.may_be_hidden && effect.grave_flags.given.iter().all(is_named);
        fitting.into_iter().filter(|_| is_covered).min_by_key(|rule| (rule.is_broad(), rule.flag.is_none()))
    }
}

/// Whether the effect might be what a `deny` rule names, in a form that the guard cannot match to it.
fn may_hide(effect: &Effect, rule: &Rule) -> bool {
    let is_command = !matches!(effect.way(), Some(Way::Rest { .. } | Way::Mutation(_)));
    let hides_request = is_command && effect.is_hard_to_undo() && rule.names_way();
    (effect.is_unreadable() || hides_request) && rule.fit_scope(effect, List::Deny) > Fit::No
}

/// The first of `rules` that surely refuses the effect, or else one that may.
fn denial<'r>(effect: &Effect, rules: impl Iterator<Item = &'r Rule>) -> Option<(Fit, &'r Rule)> {
    let mut rules = rules.peekable();
    rules.peek()?;
    let overlaps = overlaps::overlaps(effect);
    let others =
        overlaps.iter().map(|(fit, other)| (*fit, other)).chain(effect.may_be.iter().map(|other| (Fit::Maybe, other)));
    let fit = |rule: &Rule| {
        others.clone().chain([(Fit::Yes, effect)]).map(|(most, one)| most.min(rule.fit(one, List::Deny))).max()
    };
    rules
        .filter_map(|rule| Some((fit(rule).filter(|fit| *fit > Fit::No)?, rule)))
        .min_by_key(|(fit, _)| *fit != Fit::Yes)
}
