//! Code in another language → the requests that it sends to GitHub's API by itself.
//!
//! `sdk` reads the calls of libraries for GitHub, and `http` those of HTTP clients. Each request is spelled as the
//! arguments of a program named [`PROGRAM`], so that the walk reports it as it does any other run.

mod http;
mod sdk;

use super::api::request::Request;
use super::collector::Run;
use super::sign::names_api;
use crate::shell::{Call, Code, Partial, Value, holds_any, literal};

/// No program has this name. Its arguments are a method, a URL, a body, and then each field's key and value.
pub const PROGRAM: &str = "/request";
/// How deep the fields of a request are followed.
const MAX_NESTING: usize = 3;

/// What the calls have shown so far.
#[derive(Debug, Default)]
struct Search {
    names_api: bool,
    sends_graphql: bool,
    /// A write goes to a URL or an object that is not known, and may be GitHub's.
    has_unplaced_write: bool,
}

fn add_field<'a>(code: &mut Code<'a>, words: &mut Vec<Partial<'a>>, key: Partial<'a>, value: Value<'a>, depth: usize) {
    match value {
        Value::Nothing => {}
        Value::List(_) | Value::Record(_) if depth > 0 && value.is_incomplete() => {
            words.extend([key, Partial::UNKNOWN])
        }
        Value::List(entries) | Value::Record(entries) if depth < MAX_NESTING && code.afford(entries.len() * 8) => {
            for &(name, member) in entries.iter().filter(|(name, _)| *name != Value::SPREAD) {
                let name = Partial::clean(code.arena, name);
                add_field(
                    code,
                    words,
                    Partial::concat(code.arena, &[key, literal("["), name, literal("]")]),
                    member,
                    depth + 1,
                );
            }
        }
        _ => words.extend([key, code.text(value)]),
    }
}

/// A request's words. A body is a record of fields, JSON or not known.
fn request<'a>(code: &mut Code<'a>, method: Partial<'a>, url: Partial<'a>, body: Value<'a>) -> Vec<Partial<'a>> {
    let text = match body {
        Value::Text(_) | Value::Opaque(_) => code.text(body),
        _ if body.is_incomplete() => Partial::UNKNOWN,
        _ => Partial::EMPTY,
    };
    let mut words = vec![method, url, text];
    if let Value::List(_) | Value::Record(_) = body {
        add_field(code, &mut words, Partial::EMPTY, body, 0);
    }
    words
}

/// Adds each mutation that the code spells out. A document reaches its request in too many ways to follow.
fn add_mutations(code: &mut Code, strings: &[(usize, Partial)]) -> bool {
    let keyword = |text: &str| {
        let mut lines = text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let first = lines.next().unwrap_or_default();
        let is_document = text.contains(['{', '(']);
        let first = if first.starts_with("fragment ") {
            lines.find(|line| line.starts_with("mutation")).unwrap_or("query")
        } else {
            first
        };
        ["mutation", "query", "{"].into_iter().find(|keyword| is_document && first.starts_with(keyword))
    };
    for (at, _) in strings.iter().filter(|(_, text)| keyword(text) == Some("mutation")) {
        code.readings(*at, &|code| Some(code.text_at(*at)), &mut |code, document| {
            let [method, path, query, variables] = ["POST", "graphql", "query", "variables"].map(literal);
            code.add(vec![method, path, Partial::EMPTY, query, document, variables, Partial::UNKNOWN]);
        });
    }
    strings.iter().any(|(_, text)| keyword(text).is_some())
}

/// Adds the requests to the code's findings. Answers whether it seems to send a write that could not be made out.
pub fn find_requests(code: &mut Code) -> bool {
    let libraries = sdk::Libraries::of(code);
    let is_api = |word: &str| word.len() > 9 && !word.contains(' ') && names_api(word);
    let mut search = Search { names_api: code.words().any(is_api), ..Search::default() };
    let calls = code.calls();
    // A helper such as `gh_graphql`, from a module that was not found.
    let is_helper = |name: &str| {
        name.len() > 8
            && name.starts_with('g')
            && holds_any(name, &["gh_graphql", "ghgraphql", "github_graphql", "githubgraphql"])
    };
    if calls.iter().any(|call| is_helper(call.path[0]) && code.callee(call).is_none()) {
        add_mutations(code, &code.strings());
    }
    if !search.names_api && libraries == sdk::Libraries::default() && !code.words().any(|word| word.ends_with("_TOKEN"))
    {
        return false;
    }
    for call in calls {
        if code.afford(12) && !sdk::read(code, &call, libraries, &mut search) {
            http::read(code, &call, &mut search);
        }
    }
    let strings = code.strings();
    let has_unread_document = search.sends_graphql && !add_mutations(code, &strings);
    let has_stray_method =
        strings.iter().any(|(at, text)| http::is_write(text) && code.is_stray(*at, &["method", "verb"]));
    has_unread_document || search.has_unplaced_write || (search.names_api && has_stray_method)
}

pub fn judge(call: &mut Call) -> Run {
    let &[method, target, body, ref fields @ ..] = call.args else { return Run::default() };
    let fields = fields.as_chunks().0.iter().map(|&[key, value]| (key, value)).collect();
    let body = Some(body).filter(|body| !body.is_empty());
    let effects = Request { method: Some(method), target, fields, body, ..Request::default() }.judge(call);
    Run { effects, hides_refusal: true, has_later_steps: true, prints_links: true }
}
