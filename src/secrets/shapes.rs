//! Secrets known by their look: the table in `data/secret-shapes.tsv`, and private keys.

use super::{Found, Scanner, Sign};
use regex_automata::dfa::{Automaton, sparse::DFA};
use regex_automata::{Anchored, Input};
use std::{ops::Range, sync::LazyLock};

/// No shape starts with a word shorter than this: `-----BEGIN`.
pub const SHORTEST_WORD: usize = 10;
/// A token is looked for at this many places in a word such as `backup-ghp_…`.
const MAX_STARTS: usize = 8;

include!(concat!(env!("OUT_DIR"), "/shapes.rs"));

static AUTOMATON: LazyLock<DFA<&[u8]>> = LazyLock::new(|| {
    DFA::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/shapes.dfa")))
        .expect("build.rs writes a valid automaton")
        .0
});

impl Scanner<'_> {
    pub fn by_shape(&mut self, word: Range<usize>) {
        let bytes = self.text.as_bytes();
        let text = &self.text[word.clone()];
        if text.ends_with("-----BEGIN") {
            return self.private_key(word.end);
        }
        // A token is longer than this, though the first word of a webhook or a bot's token is not.
        if !text.ends_with(".com") && !text.contains("bot") && text.len() < 16 {
            return;
        }
        // After `\n` or `%20`, the word's first letters belong to the escape.
        let escaped = match bytes[..word.start].last() {
            Some(b'\\') => Some(word.start + 1),
            Some(b'%') => Some(word.start + 2),
            _ => None,
        };
        let inner = word.clone().filter(|&at| matches!(bytes[at], b'_' | b'-' | b'.')).map(|at| at + 1);
        for start in [word.start].into_iter().chain(escaped).chain(inner).take(MAX_STARTS) {
            let input = Input::new(bytes).range(start..).anchored(Anchored::Yes);
            if let Ok(Some(found)) = AUTOMATON.try_search_fwd(&input)
                && let (kind, shortest) = SHAPES[found.pattern().as_usize()]
                && found.offset() - start >= shortest
            {
                self.guess_end = self.guess_end.max(found.offset());
                return self.found.push(Found { range: start..found.offset(), sign: Sign::Shape(kind) });
            }
        }
    }

    /// Masks a key between its `BEGIN` and `END` lines, or as far as it goes on.
    fn private_key(&mut self, after_begin: usize) {
        let rest = &self.text[after_begin..];
        let Some(label) = rest[..rest.floor_char_boundary(48)].find("-----") else { return };
        if !rest[..label].contains("PRIVATE KEY") {
            return;
        }
        let body = &rest[label + 5..];
        let unclosed =
            || body.find(|c: char| !c.is_ascii_alphanumeric() && !"+/=\\\r\n\t :,-".contains(c)).unwrap_or(body.len());
        let length = body.find("-----").unwrap_or_else(unclosed);
        let key = body[..length].trim();
        // A quote right after the label ends a pattern that searches for keys.
        let is_pattern = match body.as_bytes() {
            [_, b' ', b'+' | b'\'', ..] => false,
            rest => matches!(rest, [b'"' | b'\'', b' ' | b')' | b';', ..]),
        };
        if key.len() >= 8 && !is_pattern {
            let start = after_begin + label + 5 + (body.len() - body.trim_start().len());
            self.found.push(Found { range: start..start + key.len(), sign: Sign::Shape(Kind::PrivateKey) });
        }
    }
}
