//! An effect → the narrowest `allow` rules that pass it: for the dialog to remember, or for a refusal to name.

use super::rule::{Pattern, Rule};
use super::scope::{Repositories, Scope};
use super::spelling;
use crate::github::table::Subject;
use crate::github::{DEFAULT_HOST, Effect, Operation, Way};
use crate::secrets;
use crate::shell::PartialBuf;

/// The text, if it is known, holds no secret, and has nothing that a rule would read as a wildcard or a separator.
fn plain(text: &PartialBuf) -> Option<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
    text.known().filter(|text| {
        !text.is_empty() && text.len() < 200 && text.bytes().all(is_plain) && secrets::mask(text) == *text
    })
}

fn repository(effect: &Effect) -> Option<Repositories> {
    let target = &effect.target;
    let host = target.host.as_ref().map_or(Some(DEFAULT_HOST), plain)?;
    target.known_repository()?;
    Some(Repositories { host: host.into(), name: plain(target.repository.as_ref()?)?.into() })
}

fn pattern(effect: &Effect) -> Option<Pattern> {
    Some(match &effect.operation {
        Operation::Command(command) => Pattern::Named(command.name.into()),
        Operation::Push => Pattern::Push,
        Operation::Extension(name) => Pattern::Extension(match effect.detail(Effect::VERB).and_then(plain) {
            Some(verb) if verb.starts_with(char::is_alphabetic) && !verb.contains(['.', '/']) => {
                [name, " ", verb].concat()
            }
            _ => name.clone(),
        }),
        Operation::Unnamed(Way::Rest { method, path, .. }) => Pattern::Request {
            method: method.clone(),
            path: secrets::mask(&path.filled("*")).replace(secrets::MASK, "*"),
        },
        Operation::Unnamed(Way::Mutation(name)) => Pattern::Mutation(name.clone()),
        Operation::Unnamed(Way::Tool(name)) => Pattern::Tool(name.clone()),
        Operation::Unknown => return None,
    })
}

/// Only a rule that reads back as itself is of any use.
fn is_spelled(rule: &Rule) -> bool {
    let text = rule.text();
    !text.contains([',', ';', '\n']) && spelling::rule(&text).is_ok_and(|read| read.text().eq_ignore_ascii_case(&text))
}

/// The rules for this write and as little else as a rule can tell apart: one, or one for each grave flag.
pub fn narrowest(effect: &Effect) -> Vec<Rule> {
    let Some(pattern) = pattern(effect) else { return Vec::new() };
    let has_branch = match effect.operation {
        Operation::Command(command) => command.subject == Subject::Branch,
        _ => effect.operation == Operation::Push,
    };
    let scope = Scope {
        repositories: repository(effect)
            .filter(|_| !matches!(pattern, Pattern::Request { .. }) || effect.target.host.is_some()),
        branch: effect.target.branch.as_ref().filter(|_| has_branch).and_then(plain).map(String::from),
    };
    let flags =
        effect.grave_flags.given.iter().copied().map(Some).chain(effect.grave_flags.given.is_empty().then_some(None));
    let own = flags.map(|flag| Rule { pattern: pattern.clone(), flag, scope: scope.clone() });
    own.chain(effect.may_be.iter().flat_map(narrowest)).filter(is_spelled).collect()
}

/// The rule for this operation in this repository, unless the write is one that must be asked about each time.
pub fn rememberable(effect: &Effect) -> Option<Rule> {
    let target = &effect.target;
    let is_ordinary = !(effect.is_hard_to_undo() || effect.is_unreadable() || effect.detail(Effect::MAY_BE).is_some());
    let is_nowhere =
        target.repository.is_none() && target.folder.is_none() && target.owner.is_none() && target.host.is_none();
    let is_mutation = matches!(effect.way(), Some(Way::Mutation(_))) && target.host.is_none();
    let repositories = repository(effect);
    // With no repository, the rule holds everywhere. That is all that can be said of a mutation, or of a gist.
    if !is_ordinary || effect.posted.secret.is_some() || (repositories.is_none() && !is_mutation && !is_nowhere) {
        return None;
    }
    let pattern = match &effect.operation {
        Operation::Unnamed(Way::Rest { method, route: Some(route), .. }) => {
            let parts = route.path.split('/').map(|part| if part.contains(['{', '|']) { "*" } else { part });
            Pattern::Request { method: method.clone(), path: Vec::from_iter(parts).join("/").replace("*/*", "*") }
        }
        _ => pattern(effect)?,
    };
    Some(Rule { scope: Scope { repositories, branch: None }, ..pattern.into() }).filter(is_spelled)
}
