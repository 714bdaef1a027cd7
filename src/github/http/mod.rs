//! curl, wget and HTTPie, where they talk to GitHub's API.
//!
//! Each client's file reads that program's arguments into a [`Request`] and the URLs that it goes to. The URLs come
//! first, so that no file is read for a request to some other host.

mod curl;
mod httpie;
mod wget;

use super::api::request::{Request, endpoint};
use super::collector::Run;
use super::sign::is_api_host;
use super::{Doubt, Effect, Way};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Partial, has_word, literal};
use bumpalo::Bump;

/// The most URLs of one request that are judged one by one.
const MAX_TARGETS: usize = 64;

/// The URL, if it may be on GitHub's API. An unknown host is, when it is sent a GitHub token or asked for GitHub's media
/// type.
fn on_github<'u>(url: Partial<'u>, parsed: &Parsed, arena: &'u Bump) -> Option<Partial<'u>> {
    let rest = url.split_around("://").map_or(url, |(_, rest)| rest);
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = authority.split('@').next_back()?.split(':').next()?;
    let is_api = is_api_host(host.known_start().to_ascii_lowercase().trim_end_matches('.'));
    let whole = |path| Partial::concat(arena, &[literal("https://"), host, path]);
    if host.is_known() {
        return is_api.then(|| whole(path));
    }
    let mut values = parsed.flags.iter().filter_map(|(_, value)| *value);
    let may_be_github = is_api
        || host.has_taint()
        || host.has(Partial::ANSWER)
        || values.any(|value| value.has(Partial::TOKEN) || value.contains("application/vnd.github"));
    may_be_github.then(|| if endpoint(&path).is_empty() { Partial::UNKNOWN } else { whole(path) })
}

/// Those of the URLs that may be on GitHub's API.
fn targets<'u>(urls: &[Partial<'u>], parsed: &Parsed, arena: &'u Bump) -> Vec<Partial<'u>> {
    // Beside a URL that is known, a wholly unknown word is taken for flags.
    let has_url = urls.iter().any(|url| url.contains('/'));
    urls.iter().filter(|url| !has_url || !url.is_unknown()).filter_map(|url| on_github(*url, parsed, arena)).collect()
}

/// The lines of a file of URLs, headers or options, without blank lines and comments.
fn lines(text: Partial<'_>) -> impl Iterator<Item = Partial<'_>> {
    text.lines().map(Partial::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn send<'r>(mut request: Request<'r>, targets: &[Partial<'r>], call: &mut Call) -> Vec<Effect> {
    let mut effects = Vec::new();
    for target in targets.iter().take(MAX_TARGETS) {
        request.target = *target;
        effects.extend(request.judge(call));
    }
    if targets.len() > MAX_TARGETS && request.may_write() {
        effects.push(Effect::unsure(Doubt::ManyUrls).about_text(&MAX_TARGETS.to_string()));
    }
    effects
}

pub fn is_client(program: &str) -> bool {
    matches!(program, "curl" | "wget" | "http" | "https" | "xh" | "xhs")
}

pub fn judge(call: &mut Call) -> Run {
    let effects = match call.program {
        "curl" => curl::judge(call),
        "wget" => wget::judge(call),
        _ => httpie::judge(call),
    };
    // The status is that of the last request, and GraphQL refuses with a status of 200.
    let is_told =
        matches!(&effects[..], [effect] if matches!(effect.way(), Some(Way::Rest { .. }))) && fails_when_refused(call);
    Run { prints_links: effects.is_empty(), hides_refusal: !is_told, effects, has_later_steps: false }
}

/// Whether the program's exit status tells of the server's refusal. For curl and HTTPie that takes a flag.
fn fails_when_refused(call: &Call) -> bool {
    match call.program {
        "curl" => curl::fails_when_refused(call.args),
        "http" | "https" => has_word(call.args, "--check-status"),
        _ => !has_word(call.args, "--no-check-status"),
    }
}
