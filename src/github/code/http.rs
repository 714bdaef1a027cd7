//! The calls of HTTP clients: `fetch`, `requests`, `urllib`, `axios`, `Net::HTTP` and their like.

use super::{Search, request};
use crate::github::sign::is_api_host;
use crate::shell::{Code, Invocation, Partial, Value, holds_any, literal};

/// Paths that only GitHub's API is likely to have, at the start and further in.
const AREAS: [&str; 6] = ["repos/", "orgs/", "gists", "user/repos", "repositories/", "app/installations"];
const IN_REPOSITORY: [&str; 5] = ["issues", "pulls", "releases", "git/", "statuses/"];
const PARTS: [&str; 8] =
    ["/issues", "/pulls", "/releases", "/labels", "/comments", "/statuses/", "/actions/", "/check-runs"];

pub fn is_write(method: &str) -> bool {
    matches!(method, "POST" | "PUT" | "PATCH" | "DELETE")
}

#[derive(Debug)]
enum Place<'a> {
    GitHub(Partial<'a>),
    Elsewhere,
    Unknown,
}

#[derive(Debug)]
struct Sent<'a> {
    method: Partial<'a>,
    place: Place<'a>,
    body: Value<'a>,
}

/// Whether headers hold GitHub's token or ask for its media type.
fn is_for_github<'a>(code: &mut Code<'a>, headers: Value<'a>) -> bool {
    let mut values = headers.entries().iter().map(|(_, value)| code.text(*value));
    values.any(|text| text.has(Partial::TOKEN) || text.contains("application/vnd.github"))
}

/// Whether a name suggests the address of a chat service.
fn is_for_chat(name: &str) -> bool {
    holds_any(name, &["hook", "slack", "discord"])
}

fn place<'a>(code: &mut Code<'a>, url: Value<'a>, is_ours: bool, names_api: bool) -> Place<'a> {
    let text = code.text(url);
    let rest = text.split_around("://").map(|(_, rest)| rest);
    let host = rest.and_then(|rest| rest.split('/').next()?.split('@').next_back());
    if let Some(host) = host.filter(|host| !host.starts_unknown()) {
        let is_api = is_api_host(&host.known_start().to_ascii_lowercase());
        return if is_api || (is_ours && text.contains("/api/")) { Place::GitHub(text) } else { Place::Elsewhere };
    }
    let path = rest.unwrap_or(text).trim_unknown_start().trim_by('/');
    let is_from_outside = url.is_from_environment()
        || url.links().iter().any(|link| matches!(link.name, "argv" | "args") || is_for_chat(link.name));
    match path.as_str() {
        _ if AREAS.iter().any(|area| path.starts_with(area)) => Place::GitHub(path),
        "graphql" if is_ours || names_api => Place::GitHub(path),
        // What comes before these can only be a repository.
        _ if (is_ours || names_api)
            && text.starts_unknown()
            && IN_REPOSITORY.iter().any(|area| path.starts_with(area)) =>
        {
            Place::GitHub(Partial::join(code.arena, &[literal("repos"), Partial::UNKNOWN, Partial::UNKNOWN, path], "/"))
        }
        _ if is_ours || (names_api && text.starts_unknown() && PARTS.iter().any(|part| text.contains(part))) => {
            Place::GitHub(text)
        }
        "" if text.is_unknown() && names_api && !is_from_outside => Place::Unknown,
        _ => Place::Elsewhere,
    }
}

/// The method that a call's name tells, which is empty for a client that is told it by an argument.
fn named_method(call: &Invocation) -> Option<&'static str> {
    let name = call.path[usize::from(call.path[0] == "new")];
    let method = ["POST", "PUT", "PATCH", "DELETE"].into_iter().find(|method| method.eq_ignore_ascii_case(name));
    let is_client =
        matches!(name, "request" | "Request" | "urlopen" | "axios" | "got" | "ky" | "ofetch" | "_request" | "api")
            || name.starts_with("fetch");
    // These take the routes of a server or a mock.
    let is_server = matches!(call.path[1], "app" | "router" | "server" | "responses" | "mock" | "os");
    method.or(is_client.then_some("")).filter(|_| !is_server)
}

fn sent<'a>(code: &mut Code<'a>, call: &Invocation, named: &'static str, names_api: bool) -> Option<Sent<'a>> {
    let arguments = code.arguments(call);
    let option = |key: &str| arguments.get(key).or_else(|| arguments.positional().find_map(|options| options.get(key)));
    let mut given = arguments.positional().filter(|value| !matches!(value, Value::Record(_))).peekable();
    let takes_method_first = matches!(call.path[0], "request" | "_request")
        && given.clone().count() + usize::from(option("url").is_some()) > 1;
    let is_method = |first: &Value| match first {
        Value::Text(text) => text.len() < 8 && !text.contains('/'),
        _ => !matches!(call.path[1], "https" | "http"),
    };
    let first = given.next_if(|first| takes_method_first && is_method(first));
    let mut url = option("url").filter(|_| given.peek().is_none()).or_else(|| given.next());
    if let Some(host) = option("hostname").or(option("host")).filter(|_| named.is_empty()) {
        let parts =
            [literal("https://"), code.text(host), option("path").map_or(Partial::UNKNOWN, |path| code.text(path))];
        url = Some(Value::Text(Partial::concat(code.arena, &parts)));
    }
    let is_urllib = matches!(call.path[0], "Request" | "urlopen");
    let second =
        arguments.positional().nth(1).filter(|second| *second != Value::Nothing && (is_urllib || !named.is_empty()));
    let body = ["json", "data"]
        .into_iter()
        .find_map(option)
        .or(if named.is_empty() { option("body") } else { arguments.get("body") })
        .or(second);
    let method = match first.or(option("method")).filter(|_| named.is_empty()) {
        Some(method) => code.text(method),
        None if named.is_empty() => {
            literal(if is_urllib && body.is_some() && option("data").or(second).is_some() { "POST" } else { "GET" })
        }
        None => literal(named),
    };
    // What is opened may be a request that was made before, and has been judged there.
    let url = url.filter(|url| url.links().last().is_none_or(|link| !matches!(link.name, "Request" | "new")))?;
    let receiver = code.receiver(call);
    let is_client = |name: &str| matches!(name, "gh" | "octokit" | "GitHubAPI");
    let base = receiver.links().iter().find_map(|link| link.argument.filter(|base| super::names_api(base)));
    let is_based = base.is_some() || receiver.links().iter().any(|link| is_client(link.name));
    let url = match (base, url) {
        (Some(base), Value::Text(path)) if base.contains("://") && !path.contains("://") && !path.starts_unknown() => {
            Value::Text(Partial::join(code.arena, &[base.trim_by('/'), path.trim_by('/')], "/"))
        }
        _ => url,
    };
    let is_ours = is_based || option("headers").is_some_and(|headers| is_for_github(code, headers));
    // `delete`, `put` and `patch` are as likely to be methods of a set, a queue or a database.
    let has_address = code.first_name(call).is_some_and(|name| holds_any(name, &["url", "endpoint"]));
    let is_vague = match named {
        _ if matches!(call.path[1], "requests" | "httpx" | "axios" | "session") => false,
        "PUT" | "PATCH" => !has_address && option("headers").is_none() && option("json").is_none(),
        _ => named == "DELETE",
    };
    match place(code, url, is_ours, names_api) {
        Place::Unknown if is_vague || code.first_name(call).is_some_and(is_for_chat) => None,
        place => Some(Sent {
            method,
            place,
            body: body.unwrap_or(if arguments.is_incomplete() { Value::UNKNOWN } else { Value::Nothing }),
        }),
    }
}

pub fn read(code: &mut Code, call: &Invocation, search: &mut Search) {
    let Some(named) = named_method(call).filter(|_| code.callee(call).is_none()) else { return };
    let names_api = search.names_api;
    code.readings(call.at, &|code| sent(code, call, named, names_api), &mut |code, Sent { method, place, body }| {
        // A helper that nothing calls sends nothing.
        if ["GET", "HEAD"].iter().any(|read| method.eq_ignore_ascii_case(read))
            || (!method.is_known() && code.is_uncalled())
        {
            return;
        }
        match place {
            Place::GitHub(url) if url.ends_with("graphql") => search.sends_graphql = true,
            Place::GitHub(url) => {
                let words = request(code, method, url, body);
                code.add(words);
            }
            Place::Unknown => search.has_unplaced_write |= !code.is_uncalled(),
            Place::Elsewhere => {}
        }
    });
}
