//! How a `Partial` is encoded. Each hole is one control character, which is why it survives joining, splitting and being
//! parsed again. Only this folder knows that.

use std::borrow::Cow;
use wide::u8x16;

// The constants of `Partial` say what each means.
pub const ONE: &str = "\0";
pub const MANY: &str = "\x01";
pub const TAINTED: &str = "\x02";
pub const TOKEN: &str = "\x03";
pub const START: &str = "/\x04";
pub const ANSWER: &str = "\x05";
pub const SECRET: &str = "\x06";
pub const ENVIRONMENT: &str = "\x07";

pub const NUMBER: &str = "\x08";
pub const NUMBERS: &str = "\x08\x08";

const LAST: u8 = 8;

pub fn is_hole(c: char) -> bool {
    c <= char::from(LAST)
}

/// Text from outside, with a visible stand-in for each character that would be taken for a hole.
pub fn cleaned(text: &str) -> Cow<'_, str> {
    match is_known(text) {
        true => text.into(),
        false => text.chars().map(clean_char).collect(),
    }
}

/// A character from outside, or a visible stand-in if it would be taken for a hole.
pub fn clean_char(c: char) -> char {
    if is_hole(c) { crate::text::stand_in(c) } else { c }
}

pub fn is_known(word: &str) -> bool {
    // Every byte of a command comes through here, so long text is read a vector at a time.
    let (blocks, rest) = word.as_bytes().as_chunks::<16>();
    let (fours, blocks) = blocks.as_chunks::<4>();
    let vector = |block: &[u8; 16]| u8x16::from(*block);
    let has_no_hole = |least: u8x16| least.min(u8x16::splat(LAST)).simd_eq(least).to_bitmask() == 0;
    fours.iter().all(|[a, b, c, d]| has_no_hole(vector(a).min(vector(b)).min(vector(c)).min(vector(d))))
        && blocks.iter().all(|block| has_no_hole(vector(block)))
        && rest.iter().all(|&byte| byte > LAST)
}

/// Whether nothing is known of how the word starts, so that it might be a flag.
pub fn leads(word: &str) -> bool {
    word.starts_with(is_hole)
}

pub fn is_unknown(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_hole)
}

/// Whether some of the text is made from text that had a sign.
pub fn has_taint(text: &str) -> bool {
    memchr::memchr(TAINTED.as_bytes()[0], text.as_bytes()).is_some()
}

/// The holes that stand for all those in `sources`: where they came from, and what secret they may hold.
/// Known text counts for nothing here. A watchlist's `made_from` also searches it for a sign.
pub fn merged(sources: &[&str]) -> &'static str {
    const HOLES: [[&str; 4]; 3] = [
        [ONE, SECRET, TOKEN, ENVIRONMENT],
        [ANSWER, "\x05\x06", "\x05\x03", "\x05\x07"],
        [TAINTED, "\x02\x06", "\x02\x03", "\x02\x07"],
    ];
    let (mut origin, mut secrecy) = (0, 0);
    let is = |byte: u8, hole: &str| byte == hole.as_bytes()[0];
    for byte in sources.iter().filter(|text| !is_known(text)).flat_map(|text| text.bytes()).filter(|&byte| byte <= LAST)
    {
        origin = origin.max(HOLES.iter().position(|row| is(byte, row[0])).unwrap_or(0));
        secrecy = secrecy.max(HOLES[0].iter().position(|hole| is(byte, hole)).unwrap_or(0));
    }
    HOLES[origin][secrecy]
}

/// What [`merged`] gave, with only its origin.
pub fn without_secret(holes: &'static str) -> &'static str {
    if holes.starts_with(TAINTED) || holes.starts_with(ANSWER) { &holes[..1] } else { ONE }
}

/// The word as a person should see it.
pub fn shown(word: &str) -> String {
    if is_known(word) {
        return word.into();
    }
    let mut shown = String::with_capacity(word.len());
    for piece in word.replace(START, ".").split_inclusive(is_hole) {
        let known = piece.trim_end_matches(is_hole);
        shown.push_str(known);
        match &piece[known.len()..] {
            SECRET | TOKEN | ENVIRONMENT => {
                shown.truncate(shown.trim_end_matches('…').len());
                shown.push_str(crate::secrets::MASK);
            }
            hole if !hole.is_empty() && !shown.ends_with('…') => shown.push('…'),
            _ => {}
        }
    }
    shown
}
