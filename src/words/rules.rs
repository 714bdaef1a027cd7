//! Rules, and what is wrong with them → words.

use super::message;
use crate::policy::{Fault, List, Problem, Rule};
use crate::{secrets, text};

pub fn problem(problem: &Problem) -> String {
    let fault = match &problem.fault {
        Fault::BadApi => message::rule_bad_api().into(),
        Fault::BadPush => message::rule_bad_push().into(),
        Fault::BadScope => message::rule_bad_scope().into(),
        Fault::BadRepository => message::rule_bad_repository().into(),
        Fault::NoBranch => message::rule_no_branch().into(),
        Fault::BadFlag { command } => message::rule_bad_flag(command),
        Fault::OnlyReads => message::rule_only_reads().into(),
        Fault::NoWrite => message::rule_no_write().into(),
        Fault::NoCommand { name } => message::rule_no_command(problem.list.suggestion(name)),
        Fault::LikeCommand { name } => message::rule_like_command(problem.list.suggestion(name)),
        Fault::LikeProgram => message::rule_like_program(problem.typed.to_ascii_lowercase()),
    };
    let told = message::rule_problem(problem.list.option(), text::line(&secrets::mask(&problem.typed), 80), fault);
    if problem.list == List::Deny && problem.is_fatal() { message::rule_until_mended(told) } else { told }
}

/// A rule's text for a prompt or a record. A person may paste anything into one.
pub fn shown(rule: &Rule) -> String {
    text::line(&secrets::mask(&rule.text()), 220)
}

/// The rules, each as `spell` has it.
pub fn listed(rules: &[Rule], spell: fn(&Rule) -> String) -> String {
    let mut spelled: Vec<_> = rules.iter().map(spell).collect();
    spelled.dedup();
    if spelled.is_empty() { message::no_rules().into() } else { text::visible(&spelled.join(", ")) }
}
