//! What the host is told of a verdict. It only ever tightens what others decided: a permission never comes from here.

use crate::api::guard::{Check, Decision, Objection, Permission, Verdict};

/// Our answer to a permission check, or none to leave it as it stands.
pub fn objection(verdict: &Verdict, check: Check) -> Option<Objection> {
    let (decision, text) = match verdict.decision {
        _ if check.beneath == Permission::Deny => return None,
        Decision::Pass => return None,
        Decision::Ask if check.has_approver || check.is_query => (Permission::Ask, &verdict.reason),
        // The host refuses a question that nobody can answer, and hands its text to the model.
        Decision::Ask => (Permission::Ask, &verdict.refusal),
        Decision::Deny => (Permission::Deny, &verdict.refusal),
    };
    Some(Objection { decision, reason: text.clone() })
}

/// The text for the host's dialog, if the guard has a question: ours, and then that of any other hook.
pub fn question(verdict: &Verdict, theirs: Option<&str>) -> Option<String> {
    (verdict.decision == Decision::Ask).then(|| match theirs {
        None | Some("") => verdict.reason.clone(),
        // More than one of the mod's hooks can match a call.
        Some(theirs) if theirs.starts_with(&verdict.reason) => theirs.into(),
        Some(theirs) => [&verdict.reason, "\n", theirs].concat(),
    })
}
