//! A REST write's method and path → its route in `data/rest-writes.tsv`, and the values of the route's parameters.

use super::fields::Fields;
use crate::github::table::{ROUTES, Route};
use crate::shell::{Partial, PartialBuf};
use percent_encoding::percent_decode_str;

/// Text from a URL as the server reads it.
pub fn decoded(text: Partial) -> PartialBuf {
    if !text.contains('%') {
        return PartialBuf::from_word(text);
    }
    let parts = text.stretches().flat_map(|(known, hole)| {
        [PartialBuf::literal(&percent_decode_str(known).decode_utf8_lossy()), PartialBuf::from_word(hole)]
    });
    PartialBuf::concat(&Vec::from_iter(&Vec::from_iter(parts)))
}

/// The routes of one area.
fn near(area: &str) -> impl Iterator<Item = &'static Route> + Clone {
    let area = area.to_ascii_lowercase();
    ROUTES[ROUTES.partition_point(|route| *route.area < *area)..].iter().take_while(move |route| route.area == area)
}

/// The path's segments. A repository always takes two, even where one hole or an id stands for both.
pub fn segments(path: Partial) -> Vec<PartialBuf> {
    let mut all: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).map(decoded).collect();
    let is_unknown = |at: usize| all.get(at).is_some_and(|segment| segment.as_word().is_unknown());
    // What follows the hole tells `repos/$REPO/issues` from `repos/$OWNER/app`.
    let is_area = |word: &str| near(word).any(|route| route.path.starts_with("repos/"));
    let is_whole = match all.first().and_then(PartialBuf::known) {
        Some("repos") => is_unknown(1) && all.get(2).is_none_or(|next| next.known().is_some_and(is_area)),
        Some("repositories") => all.len() > 1,
        _ => false,
    };
    if is_whole {
        (all[0], all[1]) = (PartialBuf::literal("repos"), PartialBuf::unknown());
        all.insert(1, PartialBuf::unknown());
    }
    all
}

/// Each part of the route's path with the segments that it takes, if they fit.
fn pairs<'s>(route: &Route, segments: &'s [PartialBuf]) -> Option<Vec<(&'static str, &'s [PartialBuf])>> {
    let spare = segments.len().checked_sub(usize::from(route.length))?;
    if spare > 0 && !route.path.contains('+') {
        return None;
    }
    let mut rest = segments;
    let pair = |part: &'static str| {
        let taken = rest.split_off(..if part.ends_with("+}") { 1 + spare } else { 1 })?;
        let is_word = |word: &str| word.eq_ignore_ascii_case(&taken[0].as_word());
        (part.starts_with('{') || part.split('|').any(is_word)).then_some((part, taken))
    };
    route.path.split('/').map(pair).collect()
}

/// The route, and its parameters as the first fields of the call. Of several, it is the one that spells out the most.
pub fn find(method: &str, segments: &[PartialBuf]) -> Option<(&'static Route, Fields)> {
    let area = if segments.first()?.known() == Some("repos") {
        segments.get(3).or(segments.first())
    } else {
        segments.first()
    };
    let near = near(area?.known()?);
    let by = |method: &str| {
        let fitting = near
            .clone()
            .filter(|route| route.method == method)
            .filter_map(|route| Some((route, pairs(route, segments)?)));
        fitting.min_by_key(|(_, pairs)| pairs.iter().filter(|(part, _)| part.starts_with('{')).count())
    };
    // GitHub takes a POST for a PATCH, and gh sends one wherever fields are given with no method. But in
    // `repos/$REST`, the hole is likelier to hold a whole route than a repository.
    let is_open_ended = matches!(segments, [_, _, last] if last.known().is_none());
    let (route, pairs) = by(method).or_else(|| (method == "POST" && !is_open_ended).then(|| by("PATCH"))?)?;
    let slash = PartialBuf::literal("/");
    let parameter = |(part, taken): (&str, &[PartialBuf])| {
        let value = PartialBuf::concat(&Vec::from_iter(taken.iter().flat_map(|segment| [&slash, segment]).skip(1)));
        Some((part.strip_prefix('{')?.trim_end_matches(['+', '}']).to_owned(), value))
    };
    let all: Vec<_> = pairs.into_iter().filter_map(parameter).collect();
    Some((route, Fields { in_path: all.len(), all, is_incomplete: false }))
}
