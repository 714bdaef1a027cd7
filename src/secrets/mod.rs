//! Finds secrets in text, by their shape (`shapes`), by the name they are given (`names`) and by the
//! program they are handed to (`tools`). The text is any mix of shell, code and prose, so it is scanned
//! word by word and never parsed.

mod names;
mod shapes;
mod sources;
mod tools;
mod values;

pub use sources::{could_be_secret, is_secret_file, is_secret_name};
use std::{borrow::Cow, ops::Range};

pub const MASK: &str = "***";

static IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        byte += 1;
    }
    table
};

struct Secret {
    range: Range<usize>,
    /// What it is, where its shape says so.
    kind: Option<&'static str>,
}

#[derive(Default)]
struct Scanner<'t> {
    text: &'t str,
    found: Vec<Secret>,
    /// Variables that stand where a secret does, so that what they were set to is one too.
    references: Vec<&'t str>,
    /// Where the arguments start of each `echo` whose output stands there.
    printed: Vec<usize>,
    /// How far each kind of look-ahead has gone, so that no text is read over and over.
    value_end: usize,
    url_end: usize,
    heredoc_end: usize,
    tool_ends: [usize; tools::COUNT],
    last_echo: Option<usize>,
}

fn find(text: &str) -> Vec<Secret> {
    let mut scanner = Scanner { text, ..Scanner::default() };
    let bytes = text.as_bytes();
    let (mut at, mut previous) = (0, 0..0);
    while at < bytes.len() {
        let start = at;
        while at < bytes.len() && IS_WORD[usize::from(bytes[at])] {
            at += 1;
        }
        if at - start >= 2 {
            if at - start >= shapes::SHORTEST_WORD {
                scanner.by_shape(start..at);
            }
            scanner.by_name(start..at, previous.clone());
            scanner.by_tool(start..at, previous);
            previous = start..at;
        }
        at += 1;
    }
    scanner.follow_references();
    scanner.found
}

/// The text with each secret replaced by [`MASK`].
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut found = find(text);
    if found.is_empty() {
        return text.into();
    }
    found.sort_unstable_by_key(|secret| secret.range.start);
    let (mut masked, mut at) = (String::with_capacity(text.len()), 0);
    for Secret { range, .. } in found {
        if range.start > at || masked.is_empty() {
            masked.extend([&text[at..range.start], MASK]);
        }
        at = at.max(range.end);
    }
    (masked + &text[at..]).into()
}

/// The secrets that [`mask`] would hide in the text.
pub fn values(text: &str) -> Vec<&str> {
    find(text).into_iter().map(|secret| &text[secret.range]).filter(|value| *value != MASK).collect()
}

/// What the text seems to hold, if that is very likely a real secret and not an example.
pub fn suspect(text: &str) -> Option<&'static str> {
    let is_strong = |value: &str| {
        value.len() >= 8
            && value.contains(|c: char| c.is_ascii_digit())
            && value.contains(|c: char| c.is_ascii_alphabetic())
    };
    let found = find(text);
    let by_place = || found.iter().any(|secret| is_strong(&text[secret.range.clone()])).then_some("a password or key");
    found.iter().find_map(|secret| secret.kind).or_else(by_place)
}
