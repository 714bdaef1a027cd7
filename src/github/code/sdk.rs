//! The calls of libraries for GitHub.
//!
//! Octokit, ghapi and githubkit name their methods for the REST operation ids. Those of PyGithub, github3.py and
//! Octokit for Ruby are in `data/sdk-methods.tsv`.

use super::{Search, request};
use crate::github::table::{ROUTES, Route};
use crate::shell::{Code, Invocation, Partial, Value, holds_any, literal};

/// A row of `data/sdk-methods.tsv`, whose header explains it.
#[derive(Debug)]
struct Method {
    is_ruby: bool,
    receivers: &'static str,
    /// A REST write, or else the mutation in `parameters`.
    route: Option<usize>,
    parameters: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

/// The words by which a name tells what kind of thing it holds.
const KINDS: [&str; 27] = [
    "repo",
    "repository",
    "pull",
    "pr",
    "issue",
    "comment",
    "review",
    "label",
    "milestone",
    "release",
    "asset",
    "ref",
    "hook",
    "gist",
    "run",
    "workflow",
    "commit",
    "org",
    "organization",
    "deployment",
    "branch",
    "content",
    "key",
    "secret",
    "variable",
    "team",
    "protection",
];

/// The libraries that some code names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Libraries {
    by_operation_id: bool,
    python: bool,
    ruby: bool,
}

impl Libraries {
    pub fn of(code: &Code) -> Self {
        let (mut found, mut before) = (Self::default(), "");
        for word in code.words() {
            match (before, word) {
                (_, "Github" | "GithubIntegration" | "github3") | ("import" | "from", "github") => found.python = true,
                ("Octokit", "Client") | ("require", "octokit") => found.ruby = true,
                (_, "Octokit" | "octokit" | "getOctokit" | "GhApi" | "ghapi" | "githubkit")
                | ("github", "rest" | "graphql") => {
                    found.by_operation_id = true;
                }
                _ => found.by_operation_id |= word.starts_with("@octokit/"),
            }
            before = word;
        }
        found
    }
}

/// A route's path, with each parameter that `value` knows.
fn path<'a>(code: &mut Code<'a>, template: Partial<'a>, value: &dyn Fn(&str) -> Option<Value<'a>>) -> Partial<'a> {
    let mut parts = Vec::new();
    for part in template.split('/') {
        parts.push(match part.as_str().strip_prefix(['{', ':']) {
            Some(key) => {
                let text = value(key.trim_end_matches(['+', '}'])).map_or(Partial::UNKNOWN, |value| code.text(value));
                // A label may have a slash in its name.
                if key.ends_with("+}") { text } else { text.replace(code.arena, "/", literal("%2F")) }
            }
            None => part.split('|').next().unwrap_or(part),
        });
    }
    Partial::join(code.arena, &parts, "/")
}

/// The words of a request to a route. Those of `fields` that its path does not take are its body.
fn routed<'a>(
    code: &mut Code<'a>,
    method: Partial<'a>,
    template: Partial<'a>,
    fields: &[(&'a str, Value<'a>)],
) -> Vec<Partial<'a>> {
    let all = Value::Record(code.arena.alloc_slice_copy(fields));
    let url = path(code, template, &|key| all.get(key));
    let is_in_path = |key: &str| {
        template
            .split_by(|c| matches!(c, '/' | '+' | '}'))
            .any(|part| part.strip_prefix("{").is_some_and(|name| name == key))
    };
    let body = fields.iter().filter(|(key, _)| {
        !key.is_empty()
            && !matches!(*key, "headers" | "mediaType" | "request" | "url" | "owner" | "repo")
            && !is_in_path(key)
    });
    let body = Value::Record(code.arena.alloc_slice_copy(&Vec::from_iter(body.copied())));
    request(code, method, url, body)
}

/// The named arguments, and the members of a record among the others. `names` are those of the positional ones.
fn fields<'a>(arguments: Value<'a>, names: &[&'a str]) -> Vec<(&'a str, Value<'a>)> {
    let (mut fields, mut names) = (Vec::new(), names.iter());
    for &(key, value) in arguments.entries() {
        match (key, value) {
            ("", Value::Record(members)) => fields.extend(members),
            ("", _) => fields.push((names.next().map_or(Value::SPREAD, |name| name), value)),
            _ => fields.push((key, value)),
        }
    }
    // In a workflow's script, `...context.repo` is only the owner and the name.
    fields.retain(|(key, value)| *key != Value::SPREAD || value.links().last().is_none_or(|link| link.name != "repo"));
    fields
}

fn by_operation_id(call: &Invocation) -> Option<&'static Route> {
    let [method, area, _] = call.path;
    let letters = |name: &'_ str| {
        Vec::from_iter(name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()))
    };
    let key = [letters(area), vec![b'/'], letters(method.trim_start_matches("async_"))].concat();
    BY_OPERATION_ID
        .binary_search_by(|(known, _)| known.as_bytes().cmp(&key))
        .ok()
        .map(|at| &ROUTES[BY_OPERATION_ID[at].1])
}

/// What the last name on the way to a value says that it is: `get_pull(1)`, `issue` or `stale_issues`.
fn kind(receiver: Value) -> Option<&'static str> {
    let of_word =
        |word: &str| KINDS.into_iter().find(|kind| kind.eq_ignore_ascii_case(word.strip_suffix('s').unwrap_or(word)));
    receiver.links().iter().rev().find_map(|link| link.name.rsplit('_').find_map(of_word))
}

/// The parameters of a path that the way to the receiver gives, as `get_repo("o/r").get_pull(1)` does.
fn from_receiver<'a>(receiver: Value<'a>) -> Vec<(&'a str, Value<'a>)> {
    let keys = |name| match name {
        "get_repo" => &["repository"][..],
        "get_pull" | "get_issue" => &["pull_number", "issue_number"],
        "get_organization" => &["org"],
        "get_branch" => &["branch"],
        "get_git_ref" => &["ref"],
        _ => &[],
    };
    let links = receiver.links().iter().filter_map(|link| Some((keys(link.name), link.argument?)));
    links.flat_map(|(keys, argument)| keys.iter().map(move |key| (*key, Value::Text(argument)))).collect()
}

/// No words at all for a write on something whose kind is not known.
fn by_table<'a>(
    code: &mut Code<'a>,
    call: &Invocation,
    rows: &[u16],
    libraries: Libraries,
) -> Option<Vec<Partial<'a>>> {
    let receiver = code.receiver(call);
    let kind = kind(receiver);
    let mut rows = rows
        .iter()
        .map(|row| &METHODS[usize::from(*row)])
        .filter(|row| if row.is_ruby { libraries.ruby } else { libraries.python });
    let fits = |row: &&Method| row.receivers.is_empty() || row.receivers.split(' ').any(|one| Some(one) == kind);
    let Some(method) = rows.find(fits).filter(|_| matches!(receiver, Value::Opaque(_))) else {
        let is_fetched =
            receiver.links().iter().any(|link| link.name.starts_with("get_") || link.name.starts_with("search_"));
        let may_write = call.path[0] == "edit" || (call.path[0] == "delete" && is_fetched);
        return (libraries.python && may_write && call.path[1] != "click").then(Vec::new);
    };
    let Some(route) = method.route.map(|route| &ROUTES[route]) else {
        let document = Partial::concat(
            code.arena,
            &[literal("mutation { "), literal(method.parameters), literal("(input: $input) { clientMutationId } }")],
        );
        return Some(vec![
            literal("POST"),
            literal("graphql"),
            Partial::EMPTY,
            literal("query"),
            document,
            literal("variables"),
            Partial::UNKNOWN,
        ]);
    };
    let (fixed, names): (Vec<_>, Vec<_>) = method.parameters.split_terminator(' ').partition(|one| one.contains('='));
    let mut all = from_receiver(receiver);
    all.extend(
        fixed.iter().filter_map(|one| one.split_once('=')).map(|(key, value)| (key, Value::Text(literal(value)))),
    );
    all.extend(fields(code.arguments(call), &names));
    let named = all.iter().rfind(|(key, _)| *key == "repository").map(|(_, name)| code.text(*name));
    let (owner, name) = named.and_then(|name| name.split_once('/')).unwrap_or((Partial::UNKNOWN, Partial::UNKNOWN));
    all.retain(|(key, _)| {
        *key != "repository" && (route.path.contains(key) || !matches!(*key, "pull_number" | "issue_number" | "org"))
    });
    all.extend([("owner", Value::Text(owner)), ("repo", Value::Text(name))]);
    Some(routed(code, literal(route.method), literal(route.path), &all))
}

/// `request("POST /repos/{owner}/{repo}/issues", { owner, repo })`.
fn by_route<'a>(code: &mut Code<'a>, call: &Invocation) -> Option<Vec<Partial<'a>>> {
    let arguments = code.arguments(call);
    let all = fields(arguments, &["route"]);
    let given = Value::Record(code.arena.alloc_slice_copy(&all));
    let (method, template) = match (given.get("route"), given.get("method").zip(given.get("url"))) {
        (Some(route), _) => {
            // An answer's `comments_url` or the like has no method in it.
            let is_address = route.links().last().is_some_and(|link| holds_any(link.name, &["url"]));
            let route = code.text(route);
            route.split_once(' ').unwrap_or((
                given
                    .get("method")
                    .map_or(literal(if route.is_unknown() && !is_address { "" } else { "GET" }), |method| {
                        code.text(method)
                    }),
                route,
            ))
        }
        (None, pair) => pair.map(|(method, url)| (code.text(method), code.text(url)))?,
    };
    let rest = Vec::from_iter(all.into_iter().filter(|(key, _)| !matches!(*key, "route" | "method" | "url")));
    (method != "GET" && method != "HEAD")
        .then(|| routed(code, if method.is_empty() { Partial::UNKNOWN } else { method }, template, &rest))
}

/// Whether a text is a route that writes, handed to what may be `request` under another name.
fn is_route(text: &str, call: &Invocation) -> bool {
    text.split_once(" /").is_some_and(|(method, path)| super::http::is_write(method) && !path.contains(' '))
        && call.path[1].is_empty()
        && !matches!(call.path[0], "it" | "test" | "describe")
}

/// Reads a call, and answers whether it is of one of the libraries.
pub fn read<'a>(code: &mut Code<'a>, call: &Invocation, libraries: Libraries, search: &mut Search) -> bool {
    let [name, receiver, _] = call.path;
    let mut add = |code: &mut Code<'a>, words: Vec<Partial<'a>>| match words[..] {
        [] => search.has_unplaced_write = true,
        [_, url, ..] if url == "/graphql" => search.sends_graphql = true,
        [method, ..] if !method.is_known() && code.is_uncalled() => {}
        _ => code.add(words),
    };
    let is_known = libraries != Libraries::default();
    let rows = METHODS_BY_NAME.binary_search_by_key(&name, |(known, _)| known).ok().map(|at| METHODS_BY_NAME[at].1);
    if let Some(route) =
        Some(call).filter(|_| libraries.by_operation_id && !receiver.is_empty()).and_then(by_operation_id)
    {
        let parameters =
            route.path.split('/').filter_map(|part| Some(part.strip_prefix('{')?.trim_end_matches(['+', '}'])));
        let read = |code: &mut Code<'a>| {
            let arguments = code.arguments(call);
            // Octokit takes one record. In Python, what the path needs comes first.
            let names = Vec::from_iter(
                parameters
                    .clone()
                    .filter(|name| code.is_python() && (call.path[2] == "rest" || !matches!(*name, "owner" | "repo"))),
            );
            let is_plain_method = call.path[2].is_empty()
                && matches!(arguments.positional().next(), Some(Value::Text(_) | Value::Opaque(_)));
            (!is_plain_method)
                .then(|| routed(code, literal(route.method), literal(route.path), &fields(arguments, &names)))
        };
        code.readings(call.at, &read, &mut add);
    } else if libraries.by_operation_id
        && (name == "request" || code.first_text(call).is_some_and(|text| is_route(&text, call)))
        && !matches!(receiver, "https" | "http" | "axios")
        && !code.is_python()
        && code.callee(call).is_none()
    {
        code.readings(call.at, &|code| by_route(code, call), &mut add);
    } else if is_known && (name.starts_with("graphql") || receiver == "graphql") {
        search.sends_graphql = true;
    } else if let Some(rows) =
        rows.filter(|_| is_known && !matches!(receiver, "" | "self" | "git" | "requests" | "httpx" | "session"))
    {
        code.readings(call.at, &|code| by_table(code, call, rows, libraries), &mut add);
        return name != "delete";
    } else {
        return false;
    }
    true
}
