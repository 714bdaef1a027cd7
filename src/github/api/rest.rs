//! A REST write → its effects.

use super::fields::Fields;
use super::{Sent, routes};
use crate::github::{Doubt, Effect, Operation, Severity, Target, Way};
use crate::shell::{Call, Partial, PartialBuf};

/// How grave a request to no known route may be.
fn severity_by_path(method: &str, last: &str) -> Severity {
    match (method, last) {
        ("DELETE", _) | ("PUT", "merge") | ("POST", "merges") => Severity::Destructive,
        ("POST", "transfer" | "rename") => Severity::Drastic,
        _ => Severity::Plain,
    }
}

/// `given` are the fields of the query and the body.
pub fn effects(method: &str, path: Partial, given: Fields, call: &mut Call) -> Vec<Effect> {
    let segments = routes::segments(path);
    let words = Vec::from_iter(segments.iter().map(PartialBuf::as_word));
    let (route, mut fields) =
        routes::find(method, &segments).map(|(route, fields)| (Some(route), fields)).unwrap_or_default();
    let way = Way::Rest { method: method.into(), path: PartialBuf::from_word(path), route };
    let last = words.last().copied().unwrap_or_default();
    let inside = words.get(3..).filter(|_| words[0] == "repos");
    // A last word that is not known might be `merge` or `transfer`, unless a collection stands before it.
    let has_unknown_action = route.is_none()
        && matches!(method, "PUT" | "POST")
        && !last.is_known()
        && inside.is_none_or(|rest| rest.len() < 2 || rest[0] == "pulls" || !rest[0].is_known());
    let is_roundabout = words.iter().flat_map(|word| word.split('/')).any(|word| matches!(&*word, "." | ".."));
    let is_unsure = path.starts_unknown() || is_roundabout || has_unknown_action;
    let mut repository = |parts: [&PartialBuf; 2]| {
        Target::in_path(Partial::join(call.arena(), &parts.map(PartialBuf::as_word), "/"), call)
    };
    let mut target = match (fields.get("owner").zip(fields.get("repo")), &segments[..]) {
        _ if is_unsure => Target::default(),
        (Some((owner, name)), _) => repository([owner, name]),
        (None, [_, owner, name, ..]) if inside.is_some() => repository([owner, name]),
        _ => Target::default(),
    };
    if let [kind, owner, ..] = words[..]
        && matches!(&*kind, "orgs" | "users" | "organizations" | "teams")
        && target == Target::default()
        && !is_unsure
    {
        // The last two are followed by an id.
        let is_named = matches!(&*kind, "orgs" | "users") && !owner.starts_with(['{', ':']);
        target.owner = Some(if is_named { PartialBuf::from_word(owner) } else { PartialBuf::unknown() });
    }
    fields.is_incomplete = given.is_incomplete;
    given.all.into_iter().for_each(|(key, value)| fields.push(key, value));
    // gh fills these in, in a path and in a typed field.
    let name = target.known_repository().and_then(|full| full.split('/').nth(1)).map(PartialBuf::literal);
    for (key, value) in &mut fields.all {
        match value.as_word().as_str() {
            "{repo}" | ":repo" if key == "repo" => *value = name.clone().unwrap_or_else(PartialBuf::unknown),
            ":branch" => *value = PartialBuf::unknown(),
            text if text.len() < 200 && text.contains("{branch}") => *value = value.forgetting("{branch}"),
            _ => {}
        }
    }
    let name = route.filter(|_| !is_unsure).map(|route| route.id);
    let mut effects = Sent { name, way, fields, target }.effects();
    if let [effect @ Effect { operation: Operation::Unnamed(_), .. }] = &mut effects[..] {
        if is_unsure {
            (effect.doubt, effect.severity) = (Some(Doubt::Endpoint), Severity::Plain);
        } else if route.is_none() {
            effect.severity = effect.severity.max(severity_by_path(method, &last));
        }
    }
    effects
}
