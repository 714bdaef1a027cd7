//! What else an effect amounts to. A `deny` of any of these refuses it, but an `allow` must name the effect itself.

use super::scope::changed_branch;
use crate::github::{Effect, Fit, Operation};

/// This flag's value is kept as the posted text, and not as a detail.
const COMMENT: &str = "--comment";
/// An operation and a flag that it is given, and the operation and the grave flag that it then amounts to.
const OVERLAPS: [(&str, &str, &str, &str); 32] = [
    ("issue close", COMMENT, "issue comment", ""),
    ("issue reopen", COMMENT, "issue comment", ""),
    ("pr close", COMMENT, "pr comment", ""),
    ("pr reopen", COMMENT, "pr comment", ""),
    ("pr revert", "", "pr create", ""),
    ("issue develop", "", "branch create", ""),
    ("label create", "--force", "label edit", ""),
    ("repo sync", "", "git push", ""),
    ("repo sync", "--force", "git push", "force"),
    ("repo sync", "--force", "branch update", "force"),
    ("tag create", "", "git push", ""),
    ("tag update", "", "git push", ""),
    ("pr comment", "--delete-last", "comment delete", ""),
    ("pr comment", "--edit-last", "comment edit", ""),
    ("issue comment", "--delete-last", "comment delete", ""),
    ("issue comment", "--edit-last", "comment edit", ""),
    ("discussion comment", "--delete", "comment delete", ""),
    ("discussion comment", "--edit", "comment edit", ""),
    ("pr merge", "--delete-branch", "branch delete", ""),
    ("pr close", "--delete-branch", "branch delete", ""),
    ("release delete", "--cleanup-tag", "tag delete", ""),
    ("git push", "--delete", "branch delete", ""),
    ("git push", "--force", "branch update", "force"),
    ("branch create", "", "git push", ""),
    ("branch merge", "", "git push", ""),
    ("branch update", "", "git push", ""),
    ("branch update", "--force", "git push", "force"),
    ("branch delete", "", "git push", "delete"),
    ("file commit", "", "git push", ""),
    ("file delete", "", "git push", ""),
    ("tag update", "--force", "git push", "force"),
    ("tag delete", "", "git push", "delete"),
];

/// Each with whether the effect surely amounts to it.
pub fn overlaps(effect: &Effect) -> Vec<(Fit, Effect)> {
    let name = effect.operation.name().to_string();
    let is_push = effect.operation == Operation::Push;
    let like = |other: &str, flag: &'static str| {
        // A push with no branch is of a tag.
        let other =
            if is_push && effect.target.branch.is_none() { other.replace("branch", "tag") } else { other.into() };
        let mut like =
            Effect { operation: Operation::named(&other), target: effect.target.clone(), ..Effect::default() };
        like.grave_flags.given.extend(Some(flag).filter(|flag| !flag.is_empty()));
        if !is_push {
            like.target.branch = like.target.branch.take().or_else(|| changed_branch(effect));
        }
        like
    };
    let applies = |flag: &str| match effect.details.iter().find(|detail| detail.name == flag) {
        Some(detail) if detail.value.is_none() => Fit::Maybe,
        None if flag == COMMENT => (effect.way.is_none() && !effect.posted.body.is_empty()).into(),
        detail => (flag.is_empty() || detail.is_some()).into(),
    };
    let own = OVERLAPS.iter().filter(|(own, flag, ..)| *own == name && applies(flag) > Fit::No);
    let mut all: Vec<_> = own.map(|(_, given, other, flag)| (applies(given), like(other, flag))).collect();
    if effect.may_be_on_pull_request() {
        all.push((Fit::Maybe, like(&name.replace("issue", "pr"), "")));
    }
    all
}
