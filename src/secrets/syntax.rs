//! Where a word, a quotation or a command ends, in text that may be shell, code or prose.

use std::ops::Range;

/// Whether a quote closes a quotation is told from this much of the line before it.
const LOOK_BACK: usize = 256;

pub fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

fn closing(bytes: &[u8], mut at: usize, quote: &[u8]) -> Option<usize> {
    while !bytes.get(at..)?.starts_with(quote) {
        at += if bytes.get(at) == Some(&b'\\') && quote == b"\"" { 2 } else { 1 };
    }
    Some(at)
}

/// Whether the quote at `at` ends a quotation, as in `echo "KEY="$KEY`.
pub fn closes(bytes: &[u8], at: usize) -> bool {
    let before = &bytes[at.saturating_sub(LOOK_BACK)..at];
    let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
    let is_apostrophe = |at: usize| {
        at > 0 && line[at - 1].is_ascii_alphabetic() && line.get(at + 1).is_some_and(u8::is_ascii_lowercase)
    };
    let counts =
        |index: &usize| line[..*index].last() != Some(&b'\\') && !(bytes[at] == b'\'' && is_apostrophe(*index));
    memchr::memchr_iter(bytes[at], line).filter(counts).count() % 2 == 1
}

/// The word that starts at `at`, without its quotes, and where the text after it starts.
pub fn extent(text: &str, at: usize, stops: &[u8]) -> (Range<usize>, usize) {
    let bytes = text.as_bytes();
    let goes_on = |at: usize| {
        bytes
            .get(at)
            .is_some_and(|byte| byte.is_ascii_alphanumeric() || is_quote(*byte) || matches!(byte, b'\\' | b':'))
    };
    let (opener, quote) = match &bytes[at..] {
        [b'"' | b'\'', b' ' | b'\n' | b';' | b')' | b',', ..] => return (at..at, at + 1),
        rest @ [b'"' | b'\'', ..] => (1, &rest[..1]),
        rest @ [b'\\', b'"' | b'\'', ..] => (2, &rest[..2]),
        rest @ [b'$', b'\'', ..] => (2, &rest[1..2]),
        _ => (0, &[][..]),
    };
    let mut end = at;
    if opener > 0 {
        let Some(close) = closing(bytes, at + opener, quote) else {
            end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            return (at + opener..end, end);
        };
        end = close + quote.len();
        // `'it'\''s'` goes on, and `"x"'` only closes an outer quotation.
        if !goes_on(end) || (is_quote(bytes[end]) && !goes_on(end + 1)) || bytes[end..].starts_with(b"\\n") {
            return (at + opener..close, end);
        }
    }
    loop {
        match &bytes[end..] {
            [byte, ..] if super::is_word(*byte) => end += 1,
            [] | [b'&', b'&', ..] | [b'|', b'|', ..] | [b'`', ..] | [b'\\', b'"' | b'\n' | b'n', ..] => break,
            [byte, ..] if byte.is_ascii_whitespace() || stops.contains(byte) => break,
            [b'\\', _, ..] => end += 2,
            rest @ [b'"' | b'\'', ..] if goes_on(end + 1) && !is_quote(rest[1]) => {
                end = closing(bytes, end + 1, &rest[..1]).unwrap_or(end) + 1;
            }
            [b'"' | b'\'', ..] => break,
            _ => end += 1,
        }
    }
    let mut last = end;
    while let [value @ .., byte] = &bytes[at..last]
        && (matches!(byte, b';' | b',' | b')' | b'&' | b'|')
            || (*byte == b'}' && value.iter().take(64).all(|&one| one != b'{')))
    {
        last -= 1;
    }
    (at..last, end)
}

/// A command's words, each without its quotes, and where the command ends.
pub fn words(text: &str, mut at: usize) -> (Vec<Range<usize>>, usize) {
    let mut words = Vec::new();
    loop {
        match &text.as_bytes()[at..] {
            [b' ' | b'\t' | b'\r', ..] => at += 1,
            [b'\\', b'\n', ..] => at += 2,
            [] | [b'\n' | b';' | b'|' | b'&' | b')' | b'`', ..] => return (words, at),
            _ => {
                let (word, end) = extent(text, at, b";|)");
                words.push(word);
                at = end.max(text.ceil_char_boundary(at + 1));
            }
        }
    }
}

/// The first place from `at` on whose byte `is_skipped` refuses.
pub fn skip(bytes: &[u8], mut at: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && is_skipped(bytes[at]) {
        at += 1;
    }
    at
}

pub fn skip_blanks(bytes: &[u8], at: usize) -> usize {
    skip(bytes, at, |byte| matches!(byte, b' ' | b'\t'))
}

/// The last `length` bytes before `at`, or as many of them as are on its line.
pub fn line_before(bytes: &[u8], at: usize, length: usize) -> &[u8] {
    let before = &bytes[at.saturating_sub(length)..at];
    &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..]
}

pub fn holds(text: &[u8], part: &[u8]) -> bool {
    memchr::memchr_iter(part[0], text).any(|at| text[at..].starts_with(part))
}
