//! What else an effect amounts to. A `deny` of any of these refuses it, but an `allow` must name the effect itself.

use crate::github::table::Subject;
use crate::github::{Effect, Fit, Operation};
use crate::shell::PartialBuf;

/// An operation and a flag that it is given, and the operation and the grave flag that it then amounts to.
const OVERLAPS: [(&str, &str, &str, &str); 20] = [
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
        if matches!(effect.operation, Operation::Command(command) if command.subject == Subject::Branch) {
            like.target.branch.get_or_insert_with(PartialBuf::unknown);
        }
        like
    };
    let applies = |flag: &str| flag.is_empty() || effect.detail(flag).is_some();
    let sure = OVERLAPS.iter().filter(|(own, flag, ..)| *own == name && applies(flag));
    let mut all: Vec<_> = sure.map(|(_, _, other, flag)| (Fit::Yes, like(other, flag))).collect();
    if effect.may_be_on_pull_request() {
        all.push((Fit::Maybe, like(&name.replace("issue", "pr"), "")));
    }
    all
}
