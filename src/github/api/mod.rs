//! A write by REST, GraphQL or an MCP tool → the same effect that gh's command for it has.
//!
//! Each way has a file that finds the name of what is called, its [`Fields`] and its target. `forms` then looks those up in
//! `data/forms.tsv`, which spells each as the command line that would do the same. So an operation has one severity and one
//! sentence, however it is made. What has no row there is weighed by its name.

mod fields;
mod forms;
mod graphql;
mod json;
pub mod mcp;
pub mod request;
mod rest;
pub mod routes;
mod selection;
mod shown;

use super::effect::Detail;
use super::table::{self, Subject};
use super::{Effect, Operation, Severity, Target, Way};
use crate::shell::PartialBuf;
use fields::Fields;
pub use fields::Fit;

/// The fields that give the number of an issue or a pull request, or its link.
const NUMBERS: [&str; 5] = ["pull_number", "pullNumber", "issue_number", "issueNumber", "request"];

/// One call of the API.
struct Sent<'s> {
    /// A REST operation id, a mutation or a tool, if it is known.
    name: Option<&'s str>,
    way: Way,
    fields: Fields,
    /// The host, and the repository or the owner, as far as the call itself names them.
    target: Target,
}

/// How grave a write is, going by the words of its name.
fn severity_by_name(way: &Way) -> Severity {
    let words = way.words();
    let has = |verbs: &[&str]| words.iter().any(|word| verbs.contains(&word.as_str()));
    match words.first().map(String::as_str) {
        Some("merge" | "revoke" | "regenerate" | "reset") => Severity::Destructive,
        Some("remove" | "disable" | "detach" | "transfer" | "rename" | "suspend" | "block") => Severity::Drastic,
        _ if has(&["delete"]) => Severity::Destructive,
        _ if has(&["disable"]) => Severity::Drastic,
        _ => Severity::Plain,
    }
}

impl Sent<'_> {
    /// The target of an effect that `forms` made, which knows only its details.
    fn target_of(&self, effect: &Effect) -> Target {
        let Operation::Command(command) = effect.operation else { return self.target.clone() };
        let mut target = self.target.clone();
        if command.name == "repo create" {
            // GitHub ignores a field that the call does not take, such as `org` in a request to `user/repos`.
            let owner = match self.name {
                Some("repos/create-in-org") => self.fields.get("org"),
                Some("repos/create-using-template") => self.fields.get("owner"),
                Some("create_repository") => self.fields.get("organization"),
                _ => None,
            };
            let name = self.fields.get("name").cloned().unwrap_or_else(PartialBuf::unknown);
            let full = owner.map(|owner| PartialBuf::concat(&[owner, &PartialBuf::literal("/"), &name]));
            return Target { host: target.host, repository: Some(full.unwrap_or(name)), ..Target::default() };
        }
        let is_placed = target.repository.is_some() || target.folder.is_some();
        let is_personal = effect.detail("--user").is_some();
        // A mutation names its object by an id, which does not tell what repository that is in, or whose it is.
        match (command.subject, &target.owner, &self.way) {
            _ if is_placed || is_personal => {}
            (Subject::Other, None, Way::Mutation(_)) => target.owner = Some(PartialBuf::unknown()),
            (Subject::Other, ..) | (_, Some(_), Way::Rest { .. }) => {}
            (_, Some(owner), _) => {
                target.repository =
                    Some(PartialBuf::concat(&[owner, &PartialBuf::literal("/"), &PartialBuf::unknown()]));
            }
            (_, None, _) => target.repository = Some(PartialBuf::unknown()),
        }
        match (command.subject, NUMBERS.into_iter().find_map(|key| self.fields.get(key))) {
            (Subject::PullRequest | Subject::Issue, Some(number)) => target.selected(number.as_word()),
            (Subject::Branch, _) => Target { branch: effect.target.branch.clone(), ..target },
            _ => target,
        }
    }

    /// A write that no row names.
    fn unnamed(&self) -> Effect {
        let is_forced = self.fields.get("force").is_some_and(|force| force.known() != Some("false"));
        let mut target = self.target.clone();
        if !matches!(self.way, Way::Rest { .. }) && target.owner.is_none() {
            target.repository.get_or_insert_with(PartialBuf::unknown);
        }
        Effect {
            severity: if is_forced { Severity::Destructive } else { severity_by_name(&self.way) },
            operation: Operation::Unnamed(self.way.clone()),
            target,
            ..Effect::default()
        }
    }

    /// None for a call that only reads, and several for one that changes several things, such as a state and a title.
    fn effects(&self) -> Vec<Effect> {
        let mut found = forms::find(self.name.and_then(table::forms).unwrap_or_default(), &self.fields);
        if found.only_reads {
            return Vec::new();
        }
        for effect in found.effects.iter_mut().chain(&mut found.may_be) {
            (effect.target, effect.way) = (self.target_of(effect), Some(self.way.clone()));
        }
        let mut last = found.effects.pop().unwrap_or_else(|| self.unnamed());
        if found.is_unsure {
            let as_in_rule = |effect: &Effect| {
                let flags = effect.grave_flags.given.iter();
                flags.fold(effect.operation.name().to_string(), |name, flag| [&name, " --", flag].concat())
            };
            let mut others: Vec<_> = found.may_be.iter().map(as_in_rule).collect();
            others.retain(|name| *name != as_in_rule(&last));
            others.dedup();
            last.details
                .push(Detail { name: Effect::MAY_BE.into(), value: Some(PartialBuf::literal(&others.join(", "))) });
        }
        last.may_be = found.may_be;
        // What is sent as a secret is meant to be one, and is never to be shown.
        if last.operation.name().known() != Some("secret set") {
            last.posted = shown::posted(&self.fields, &last.operation);
            last.fields = shown::settings(&self.fields, &found.used);
        }
        found.effects.push(last);
        found.effects
    }
}
