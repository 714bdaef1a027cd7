//! curl, wget and HTTPie, where they talk to GitHub's API.
//!
//! Each client's file reads that program's arguments into a [`Request`] and the URLs that it goes to. The URLs come
//! first, so that no file is read for a request to some other host.

mod curl;
mod httpie;
mod wget;

use super::collector::Run;
use super::request::{Request, endpoint};
use super::sign::is_api_host;
use super::{Doubt, Effect, Operation};
use crate::shell::flags::Parsed;
use crate::shell::{Call, hole};

/// The most URLs of one request that are judged one by one.
const MAX_TARGETS: usize = 64;

/// The URL's endpoint, if it may be on GitHub's API. An unknown host is, when it is sent a GitHub token or asked for
/// GitHub's media type.
fn on_github<'u>(url: &'u str, parsed: &Parsed) -> Option<&'u str> {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let host = authority.rsplit('@').next()?.split(':').next()?.trim_end_matches('.').to_ascii_lowercase();
    let Some((known, _)) = host.split_once(hole::is_hole) else { return is_api_host(&host).then_some(path) };
    let mut values = parsed.flags.iter().filter_map(|(_, value)| *value);
    let may_be_github = is_api_host(known)
        || host.contains(hole::TAINTED)
        || host.contains(hole::ANSWER)
        || values.any(|value| value.contains(hole::TOKEN) || value.contains("application/vnd.github"));
    may_be_github.then_some(if endpoint(path).is_empty() { hole::ONE } else { path })
}

/// The endpoints of those URLs that may be on GitHub's API.
fn targets<'u>(urls: &[&'u str], parsed: &Parsed) -> Vec<&'u str> {
    // Beside a URL that is known, a wholly unknown word is taken for flags.
    let has_url = urls.iter().any(|url| url.contains('/'));
    urls.iter().filter(|url| !has_url || !hole::is_unknown(url)).filter_map(|url| on_github(url, parsed)).collect()
}

/// The lines of a file of URLs, headers or options, without blank lines and comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn send<'r>(mut request: Request<'r>, targets: &[&'r str], call: &mut Call) -> Vec<Effect> {
    let mut effects = Vec::new();
    for target in targets.iter().take(MAX_TARGETS) {
        request.target = target;
        effects.extend(request.judge(call));
    }
    if targets.len() > MAX_TARGETS && request.may_write() {
        effects.push(Effect::unsure(Doubt::ManyUrls).about(&MAX_TARGETS.to_string()));
    }
    effects
}

pub fn judge(call: &mut Call) -> Run {
    let effects = match call.program {
        "curl" => curl::judge(call),
        "wget" => wget::judge(call),
        _ => httpie::judge(call),
    };
    // The status is that of the last request, and GraphQL refuses with a status of 200.
    let is_told =
        matches!(&effects[..], [Effect { operation: Operation::Rest { .. }, .. }]) && fails_when_refused(call);
    Run { prints_links: effects.is_empty(), hides_refusal: !is_told, effects, has_later_steps: false }
}

/// Whether the program's exit status tells of the server's refusal. For curl and HTTPie that takes a flag.
fn fails_when_refused(call: &Call) -> bool {
    match call.program {
        "curl" => curl::fails_when_refused(call.args),
        "http" | "https" => call.args.contains(&"--check-status"),
        _ => !call.args.contains(&"--no-check-status"),
    }
}
