//! The arguments of HTTPie and of xh, which copies them: `http [METHOD] URL [ITEM…]`.

use super::{Effect, Request, on_github, send};
use crate::github::watch::GITHUB;
use crate::shell::flags::{Abbreviated, Flags, OPERAND, Parsed};
use crate::shell::{Call, hole};
use bumpalo::Bump;

/// The flags of HTTPie 3.2 and xh 0.25.
const FLAGS: Abbreviated = Abbreviated {
    common: Flags {
        valued: "--auth/-a --auth-type/-A --output/-o --print/-p --history-print/-P --style/-s --pretty --raw --timeout",
        switches: "--ignore-stdin/-I --version/-V",
    },
    rare: Flags {
        valued: "--bearer --boundary --cert --cert-key --cert-key-pass --ciphers --default-scheme --format-options \
            --generate --http-version --interface --max-headers --max-redirects --proxy --resolve \
            --response-charset --response-mime --session --session-read-only --ssl --unix-socket --verify",
        switches: "--form --multipart --offline --curl --curl-long --help --manual",
    },
};

/// The flags with which nothing is sent.
const SENDS_NOTHING: [&str; 6] = ["offline", "curl", "curl-long", "help", "manual", "version"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Header,
    Query,
    Text,
    Json,
    /// A file that is the whole body, or with a name, one part of a form.
    Upload,
}

/// What may stand between an item's name and its value, longest first. After an `@`, the value names a file.
const SEPARATORS: [(&str, Kind); 10] = [
    (":=@", Kind::Json),
    ("==@", Kind::Query),
    (":=", Kind::Json),
    ("==", Kind::Query),
    ("=@", Kind::Text),
    (":@", Kind::Header),
    ("=", Kind::Text),
    (":", Kind::Header),
    (";", Kind::Header),
    ("@", Kind::Upload),
];

struct Item<'i> {
    name: &'i str,
    kind: Kind,
    value: &'i str,
    is_file: bool,
}

/// Splits an item at its first separator that no backslash escapes.
fn item(word: &str) -> Option<Item<'_>> {
    let mut is_escaped = false;
    word.char_indices().find_map(|(at, c)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        is_escaped = c == '\\';
        let &(separator, kind) = SEPARATORS.iter().find(|(separator, _)| word[at..].starts_with(separator))?;
        Some(Item { name: &word[..at], kind, value: &word[at + separator.len()..], is_file: separator.ends_with('@') })
    })
}

fn unescape(text: &str) -> String {
    [":", "=", "@", ";"].iter().fold(text.into(), |text, mark| text.replace(&["\\", mark].concat(), mark))
}

/// Where the URL is. A word of letters before it is the method, and an unknown word may be either, or flags.
fn url_index(operands: &[&str]) -> Option<usize> {
    let may_be_method = |word: &&&str| word.chars().all(|c| c.is_ascii_alphabetic() || hole::is_hole(c));
    let at = operands.iter().take_while(may_be_method).count();
    // Read as an item, a URL has no separator, or a scheme's slashes after it, or a host before it.
    let is_url = |word: &&str| item(word).is_none_or(|item| item.value.starts_with("//") || item.name.contains('.'));
    match operands[..at].iter().rposition(|word| !hole::is_known(word)) {
        Some(_) if operands.get(at).is_some_and(is_url) => Some(at),
        Some(last) => {
            let is_telling = |word: &&str| GITHUB.made_from([*word]) != hole::ONE;
            operands[..at].iter().position(is_telling).or(Some(last))
        }
        None => (at < operands.len()).then_some(at),
    }
}

fn request<'r, 'a: 'r>(items: &[&'r str], arena: &'r Bump, call: &mut Call<'_, 'a>) -> Request<'r> {
    let mut request = Request::default();
    for Item { name, kind, value, is_file } in items.iter().filter_map(|word| item(word)) {
        let value: &str = match kind {
            Kind::Query => continue,
            Kind::Upload if !name.is_empty() => hole::ONE,
            Kind::Upload => call.read(value.split(";type=").next().unwrap_or(value)),
            _ if is_file => call.read(value),
            _ if value.contains('\\') => arena.alloc_str(&unescape(value)),
            _ => value,
        };
        match kind {
            Kind::Header => request.headers.push(arena.alloc_str(&[name, ":", value].concat())),
            Kind::Upload if name.is_empty() => request.body = Some(value.into()),
            Kind::Json => {
                let text = serde_json::from_str::<String>(value).map(|text| &*arena.alloc_str(&text));
                request.fields.push((name, text.unwrap_or_else(|_| value.trim().trim_matches('"'))));
            }
            _ => request.fields.push((name, value)),
        }
    }
    request
}

/// Whether a flag is in force. For HTTPie, a `--no-NAME` takes it back from anywhere, and for xh only from after it.
fn is_set(parsed: &Parsed, name: &str, is_xh: bool) -> bool {
    parsed.stands(name) && (is_xh || !parsed.flags.iter().any(|(flag, _)| flag.strip_prefix("no-") == Some(name)))
}

pub fn judge(call: &mut Call) -> Vec<Effect> {
    let parsed = FLAGS.parse(call.args);
    let is_xh = call.program.starts_with("xh");
    let is_set = |name: &str| is_set(&parsed, name, is_xh);
    let operands: Vec<_> = parsed.values(OPERAND).collect();
    let Some(at) = url_index(&operands).filter(|_| !SENDS_NOTHING.into_iter().any(is_set)) else { return Vec::new() };
    let Some(target) = on_github(operands[at], &parsed) else { return Vec::new() };
    let arena = Bump::new();
    let mut request = request(&operands[at + 1..], &arena, call);
    let before = &operands[..at];
    request.method = before.iter().find(|word| hole::is_known(word)).or(before.first()).copied();
    // With no terminal, both also POST the empty input of a command that is given none. That is meant as a read.
    let input = (call.has_input() && !is_set("ignore-stdin") && request.fields.is_empty()).then(|| call.read("-"));
    let empty_form = (is_xh && is_set("multipart") && request.fields.is_empty()).then_some("");
    let raw = parsed.value("raw").filter(|_| is_set("raw"));
    request.body = request.body.or(raw.or(input).or(empty_form).map(Into::into));
    send(request, &[target], call)
}
