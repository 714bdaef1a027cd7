//! The arguments of HTTPie and of xh, which copies them: `http [METHOD] URL [ITEM…]`.

use super::{Effect, Request, on_github, send};
use crate::github::watch::GITHUB;
use crate::shell::flags::{Abbreviated, Flags, OPERAND, Parsed};
use crate::shell::{Call, Partial, literal};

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
    name: Partial<'i>,
    kind: Kind,
    value: Partial<'i>,
    is_file: bool,
}

/// Splits an item at its first separator that no backslash escapes.
fn item(word: Partial<'_>) -> Option<Item<'_>> {
    let mut is_escaped = false;
    word.char_indices().find_map(|(at, c)| {
        if std::mem::take(&mut is_escaped) {
            return None;
        }
        is_escaped = c == '\\';
        let &(separator, kind) = SEPARATORS.iter().find(|(separator, _)| word[at..].starts_with(separator))?;
        Some(Item {
            name: word.slice(..at),
            kind,
            value: word.slice(at + separator.len()..),
            is_file: separator.ends_with('@'),
        })
    })
}

fn unescape(text: &str) -> String {
    [":", "=", "@", ";"].iter().fold(text.into(), |text, mark| text.replace(&["\\", mark].concat(), mark))
}

/// Where the URL is. A word of letters before it is the method, and an unknown word may be either, or flags.
fn url_index(operands: &[Partial]) -> Option<usize> {
    let may_be_method = |word: &&Partial| word.known_chars().all(|c| c.is_ascii_alphabetic());
    let at = operands.iter().take_while(may_be_method).count();
    // Read as an item, a URL has no separator, or a scheme's slashes after it, or a host before it.
    let is_url =
        |word: &Partial| item(*word).is_none_or(|item| item.value.starts_with("//") || item.name.contains('.'));
    match operands[..at].iter().rposition(|word| !word.is_known()) {
        Some(_) if operands.get(at).is_some_and(is_url) => Some(at),
        Some(last) => {
            let is_telling = |word: &Partial| GITHUB.made_from([*word]) != Partial::UNKNOWN;
            operands[..at].iter().position(is_telling).or(Some(last))
        }
        None => (at < operands.len()).then_some(at),
    }
}

fn request<'r>(items: &[Partial<'r>], call: &mut Call<'_, 'r>) -> Request<'r> {
    let (arena, mut request) = (call.arena(), Request::default());
    for Item { name, kind, value, is_file } in items.iter().filter_map(|word| item(*word)) {
        let value = match kind {
            Kind::Query => continue,
            Kind::Upload if !name.is_empty() => Partial::UNKNOWN,
            Kind::Upload => call.read(value.split_around(";type=").map_or(value, |(path, _)| path)),
            _ if is_file => call.read(value),
            _ if value.contains('\\') => value.rewritten(arena, unescape),
            _ => value,
        };
        match kind {
            Kind::Header => request.headers.push(Partial::join(arena, &[name, value], ":")),
            Kind::Upload if name.is_empty() => request.body = Some(value),
            Kind::Json => {
                let text =
                    serde_json::from_str::<String>(&value).map(|text| Partial::clean(arena, arena.alloc_str(&text)));
                request.fields.push((name, text.unwrap_or_else(|_| value.trim().trim_by('"'))));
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
    let Some(target) = on_github(operands[at], &parsed, call.arena()) else { return Vec::new() };
    let mut request = request(&operands[at + 1..], call);
    let before = &operands[..at];
    request.method = before.iter().find(|word| word.is_known()).or(before.first()).copied();
    // With no terminal, both also POST the empty input of a command that is given none. That is meant as a read.
    let input =
        (call.has_input() && !is_set("ignore-stdin") && request.fields.is_empty()).then(|| call.read(literal("-")));
    let empty_form = (is_xh && is_set("multipart") && request.fields.is_empty()).then_some(Partial::EMPTY);
    let raw = parsed.value("raw").filter(|_| is_set("raw"));
    request.body = request.body.or(raw).or(input).or(empty_form);
    send(request, &[target], call)
}
