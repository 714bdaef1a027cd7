//! The programs in `data/publishers.tsv` with their rows from `data/publisher-commands.tsv`, whose headers explain them.

use crate::github::table::{API_OPERATIONS, COMMANDS, Command};
use crate::shell::flags::Flags;
use wide::u8x16;

/// What makes a text worth reading for a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    None,
    Name,
    /// Its name is an everyday word, or most of its commands are local.
    Verb,
}

#[derive(Debug)]
pub struct Publisher {
    pub hint: Hint,
    pub flags: Flags,
    pub has_go_flags: bool,
    pub rows: &'static [Row],
}

#[derive(Debug)]
pub struct Row {
    pub verbs: &'static str,
    pub conditions: &'static str,
    pub steps: &'static [Step],
}

#[derive(Debug)]
pub struct Step {
    pub action: Action,
    /// It does not depend on the program's settings, or on what the program finds.
    pub is_sure: bool,
    pub words: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Operation(&'static Command),
    Push,
    Api,
    Git,
    Unknown,
}

include!(concat!(env!("OUT_DIR"), "/publishers.rs"));

pub fn find(name: impl AsRef<[u8]>) -> Option<&'static Publisher> {
    let name = name.as_ref();
    let names = BY_INITIAL.get(usize::from(name.first()?.wrapping_sub(b'a')))?;
    names.iter().find(|(known, _)| known.as_bytes() == name).map(|(_, place)| &PUBLISHERS[*place])
}

impl Publisher {
    /// Whether a command that starts with this word may write.
    pub fn writes_with(&self, verb: &[u8]) -> bool {
        let first_verbs =
            self.rows.iter().filter(|row| !row.steps.is_empty()).filter_map(|row| row.verbs.split(' ').next());
        first_verbs.flat_map(|verbs| verbs.split('|')).any(|known| known.len() > 1 && known.as_bytes() == verb)
    }
}

/// A word's third byte as a bit: one for each letter, and one for anything else.
const fn third_bit(word: &[u8]) -> u32 {
    if let [_, _, letter @ b'a'..=b'z', ..] = *word { 1 << (letter - b'a') } else { 1 << 26 }
}

/// For each first and second letter of a name, the bytes that may come third.
static STARTS: [[u32; 26]; 26] = {
    let (mut starts, mut first) = ([[0; 26]; 26], 0);
    while first < 26 {
        let mut names = BY_INITIAL[first];
        while let [(name, _), rest @ ..] = names {
            starts[first][(name.as_bytes()[1] - b'a') as usize] |= third_bit(name.as_bytes());
            names = rest;
        }
        first += 1;
    }
    starts
};

fn is_separator(byte: &u8) -> bool {
    !(byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// Whether a text starts with the name of one of the programs, and its verb if that is needed.
fn starts_with_hint(text: &[u8]) -> bool {
    /// Flags and their values may stand between a name and its verb.
    const VERB_WITHIN: usize = 4;
    let mut words = text.split(is_separator).filter(|word| word.len() > 1);
    match words.next().map(|word| (word, find(word))) {
        Some((_, Some(publisher))) if publisher.hint == Hint::Verb => {
            words.take(VERB_WITHIN).any(|verb| publisher.writes_with(verb))
        }
        Some((_, Some(publisher))) => publisher.hint == Hint::Name,
        Some((b"git", None)) => words.next().is_some_and(|word| find([b"git-", word].concat()).is_some()),
        _ => false,
    }
}

/// Whether a text seems to run one of the programs, be it as shell text or as a list of strings.
pub fn is_hinted(text: &str) -> bool {
    // Every script comes through here whole, so the starts of its words are found a vector at a time.
    let bytes = text.as_bytes();
    let (blocks, rest) = bytes.as_chunks::<16>();
    let mut follows_letter = 0;
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let places = u8x16::from(*block) - u8x16::splat(b'a');
        let letters = places.min(u8x16::splat(25)).simd_eq(places).to_bitmask();
        let mut starts = letters & !(letters << 1 | follows_letter);
        follows_letter = letters >> 15;
        while starts != 0 {
            let at = number * 16 + starts.trailing_zeros() as usize;
            starts &= starts - 1;
            if let [first, second @ b'a'..=b'z', ..] = bytes[at..]
                && STARTS[usize::from(first - b'a')][usize::from(second - b'a')] & third_bit(&bytes[at..]) != 0
                && bytes[..at].last().is_none_or(is_separator)
                && starts_with_hint(&bytes[at..])
            {
                return true;
            }
        }
    }
    false
}
