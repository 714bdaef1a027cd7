//! Giving, listing and taking back `allow` rules: `/command-log allow`, `rules` and `revoke`, and the dialog's choices.

use super::Guard;
use crate::api::guard::{Beneath, Choice, Decision, Dialog, Grant, Passed, Verdict};
use crate::policy::{List, Rule, Rules, Source, Write, entries};
use crate::words::rules::{listed, shown};
use crate::words::{self, message};
use crate::{secrets, text};

/// The entries of the `allow` option that `is_kept` picks, as they were typed.
fn option_with(option: &str, is_kept: &dyn Fn(&str) -> bool, added: &[Rule]) -> String {
    let kept = entries(option).filter(|typed| is_kept(typed)).map(String::from);
    Vec::from_iter(kept.chain(added.iter().map(Rule::text))).join(", ")
}

impl Guard {
    /// An answer that changes no rule.
    fn unchanged(&self, text: impl Into<String>) -> Grant {
        Grant { rules: self.policy.granted.text(), option: None, text: text.into() }
    }

    /// Adds rules for this conversation, where it is the person who asks.
    pub fn grant(&self, typed: &str, origin: &str) -> Grant {
        let rules = Rules::parse(List::Allow, typed);
        if !matches!(origin, "composer" | "bridge") {
            return self.unchanged(message::grant_not_person());
        } else if let Some(problem) = rules.problems.iter().find(|problem| problem.is_fatal()) {
            return self.unchanged(message::grant_refused(words::rules::problem(problem)));
        } else if rules.all.is_empty() {
            return self.unchanged(message::grant_empty());
        }
        let (extensions, known): (Vec<Rule>, Vec<Rule>) = rules.all.iter().cloned().partition(Rule::may_name_nothing);
        let mut lines = vec![message::granted(listed(&rules.all, Rule::text))];
        lines.extend(rules.problems.iter().map(words::rules::problem));
        lines.extend(extensions.iter().map(|rule| message::grant_extension(shown(rule))));
        lines.extend(rules.all.iter().any(Rule::has_wildcard).then(|| message::grant_wildcard().into()));
        lines.extend((!known.is_empty()).then(|| message::grant_host_rules(listed(&known, Rule::host_rule))));
        let mut granted = self.policy.granted.clone();
        granted.add(Source::Typed, rules.all);
        Grant { rules: granted.text(), option: None, text: lines.join("\n") }
    }

    /// Keeps the rules that a dialog offered. `option` is the `allow` option as it is stored now, if it can be changed.
    pub fn remember(&self, dialog: &Dialog, choice: Choice, option: Option<&str>) -> Grant {
        let rules = Rules::parse(List::Allow, &dialog.rules).all;
        let names = listed(&rules, Rule::text);
        let mut granted = self.policy.granted.clone();
        granted.tools.extend(dialog.tool.clone().filter(|tool| !granted.tools.contains(tool)));
        let (option, text) = match option.filter(|_| choice == Choice::Always) {
            Some(option) => {
                let known = Rules::parse(List::Allow, option).all;
                let added = Vec::from_iter(rules.into_iter().filter(|rule| !known.contains(rule)));
                (Some(option_with(option, &|_| true, &added)), message::remembered_always(names))
            }
            None => {
                granted.add(Source::Dialog, rules);
                (
                    None,
                    if choice == Choice::Always { message::remembered_unsaved(names) } else { message::granted(names) },
                )
            }
        };
        Grant { rules: granted.text(), option, text: [&text, " ", message::remembered_hint()].concat() }
    }

    /// Whether the person has already answered the host's own question about this call of a tool, in our dialog.
    pub fn is_waived(&self, tool: &str, verdict: &Verdict, beneath: &Beneath) -> bool {
        let is_by_rule = |packed: &String| Write::unpack(packed).rule.is_some();
        self.policy.granted.tools.iter().any(|known| known == tool)
            && beneath.is_only_for_want_of_a_rule()
            && verdict.decision == Decision::Pass
            && verdict.writes.iter().all(is_by_rule)
    }

    /// Takes back the `allow` rules that `typed` names. One with no repository or branch names them in all.
    pub fn revoke(&self, typed: &str, option: Option<&str>) -> Grant {
        let (named, is_all) = (Rules::parse(List::Allow, typed).all, typed.trim().eq_ignore_ascii_case("all"));
        let is_named = |rule: &Rule| is_all || named.iter().any(|one| one.takes_back(rule));
        // An entry that cannot be read is taken back by its own text.
        let is_revoked = |entry: &str| {
            is_all
                || entries(typed).any(|one| one.eq_ignore_ascii_case(entry))
                || Rules::parse(List::Allow, entry).all.iter().any(is_named)
        };
        let mut granted = self.policy.granted.clone();
        let mut gone =
            Vec::from_iter(granted.rules.iter().filter(|(_, rule)| is_named(rule)).map(|(_, rule)| rule.text()));
        granted.rules.retain(|(_, rule)| !is_named(rule));
        if is_all {
            granted.tools.clear();
        }
        let saved =
            Vec::from_iter(entries(option.unwrap_or(&self.policy.options.allow)).filter(|entry| is_revoked(entry)));
        let names = |all: String| text::visible(&secrets::mask(&all));
        gone.dedup();
        let mut lines = Vec::from_iter((!gone.is_empty()).then(|| message::revoked(names(gone.join(", ")))));
        lines.extend((!saved.is_empty()).then(|| match option {
            Some(_) => message::revoked_from_option(names(saved.join(", "))),
            None => message::revoke_locked(names(saved.join(", "))),
        }));
        if lines.is_empty() {
            lines.push(match self.policy.deny.all.iter().any(is_named) && !is_all {
                _ if typed.trim().is_empty() => message::revoke_empty().into(),
                true => message::revoke_deny().into(),
                false => message::revoke_nothing().into(),
            });
        }
        let option =
            option.filter(|_| !saved.is_empty()).map(|option| option_with(option, &|entry| !is_revoked(entry), &[]));
        Grant { rules: granted.text(), option, text: lines.join("\n") }
    }

    /// The answer to `/command-log rules`. `passed` is what each rule has settled in this conversation.
    pub fn list_rules(&self, passed: &[Passed]) -> String {
        let entry = |rule: &Rule, heading: String, is_deny: bool| {
            let settled = passed.iter().find(|one| one.is_refused == is_deny && one.rule == shown(rule));
            let line = match (settled, is_deny) {
                (None, _) => message::rule_unused().into(),
                (Some(one), false) => message::rule_passed(one.count, &one.latest),
                (Some(one), true) => message::rule_refused(one.count, &one.latest),
            };
            [&heading, "\n  ", &line].concat()
        };
        let allowing = self.policy.allow.all.iter().map(|rule| {
            let source = match self.policy.source(rule) {
                Source::Option => message::source_option(),
                Source::Typed => message::source_typed(),
                Source::Dialog => message::source_dialog(),
            };
            entry(rule, message::rule_allows(shown(rule), source), false)
        });
        let denying = self.policy.deny.all.iter().map(|rule| entry(rule, message::rule_denies(shown(rule)), true));
        let mut lines = Vec::from_iter(allowing.chain(denying).chain(self.problems()));
        lines.push(if self.policy.allow.all.is_empty() { message::rules_none() } else { message::rules_hint() }.into());
        lines.join("\n")
    }
}
