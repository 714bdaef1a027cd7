//! A REST write's method and path → its effect.

use super::effect::Detail;
use super::table::{ROUTES, Route, Subject};
use super::{Doubt, Effect, Operation, Severity, Target};
use crate::shell::{Call, Partial, PartialBuf};

/// The repository in a path, and the segments after it. One hole may stand for both owner and name.
fn in_repository(path: Partial<'_>) -> Option<(Partial<'_>, Vec<Partial<'_>>)> {
    let rest = path.strip_prefix("repos/")?;
    let segments: Vec<_> = rest.split('/').collect();
    let is_one_hole = segments[0].is_unknown() && !segments.get(1).is_some_and(|name| name.is_unknown());
    let count = if is_one_hole { 1 } else { 2 };
    let length = segments.get(..count)?.iter().map(|segment| segment.len() + 1).sum::<usize>() - 1;
    Some((rest.slice(..length), segments[count..].to_vec()))
}

/// The POSTs that only render or compute something.
pub fn stores_nothing(path: Partial) -> bool {
    matches!(&*path, "markdown" | "markdown/raw")
        || in_repository(path)
            .is_some_and(|(repository, rest)| rest == ["releases", "generate-notes"] && !repository.contains(".."))
}

/// The route that fits the segments after a repository, and the segment that its first `*` stands for.
fn find<'s>(method: &str, segments: &[Partial<'s>]) -> Option<(&'static Route, Option<Partial<'s>>)> {
    ROUTES.iter().filter(|route| route.method == method).find_map(|route| {
        let parts = route.path.split_terminator('/');
        let mut pairs = parts.clone().zip(segments);
        let fits =
            pairs.clone().all(|(part, segment)| part == "*" || *segment == part) && parts.count() == segments.len();
        fits.then(|| (route, pairs.find(|(part, _)| *part == "*").map(|(_, segment)| *segment)))
    })
}

pub fn route(method: &str, path: &PartialBuf) -> Option<&'static Route> {
    find(method, &in_repository(path.as_word())?.1).map(|(route, _)| route)
}

pub fn effect(method: &str, path: Partial, is_forced: bool, call: &mut Call) -> Effect {
    let inside = in_repository(path);
    let last = path.split('/').next_back().unwrap_or(path);
    let is_roundabout =
        path.split('/').any(|segment| matches!(&*segment, "." | "..")) || path.to_ascii_lowercase().contains("%2e");
    // A last word that is not known might be `merge` or `transfer`, unless a collection stands before it.
    let has_unknown_action = matches!(method, "PUT" | "POST")
        && !last.is_known()
        && inside.as_ref().is_none_or(|(_, rest)| rest.len() < 2 || rest[0] == "pulls" || !rest[0].is_known());
    let found = inside.as_ref().and_then(|(_, segments)| find(method, segments));
    let operation = Operation::Rest {
        method: method.into(),
        path: PartialBuf::from_word(path),
        route: found.map(|(route, _)| route),
    };
    if path.starts_unknown() || is_roundabout || has_unknown_action {
        return Effect { operation, ..Effect::unsure(Doubt::Endpoint) };
    }
    let severity = match (method, &*last) {
        ("DELETE", _) | ("PUT", "merge") | ("POST", "merges") => Severity::Destructive,
        _ if is_forced => Severity::Destructive,
        ("POST", "transfer" | "rename") => Severity::Drastic,
        _ => Severity::Plain,
    };
    let mut effect = Effect { operation, severity, ..Effect::default() };
    effect.target = inside.as_ref().map(|(name, _)| Target::in_path(*name, call)).unwrap_or_default();
    if let Some((route, Some(segment))) = found {
        match route.subject {
            Subject::PullRequest | Subject::Issue => effect.target = effect.target.selected(segment),
            Subject::Branch => effect.target.branch = Some(PartialBuf::from_word(segment)),
            _ => effect.details.push(Detail { name: "0".into(), value: Some(PartialBuf::from_word(segment)) }),
        }
    }
    effect
}
