//! Makes anyone's text safe to draw, and fits it to a width.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A visible stand-in for a character that would move the cursor, reorder the line or blank the pane.
pub fn stand_in(c: char) -> char {
    match c {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        // Tag characters spell text that nobody sees.
        | '\u{e0000}'..='\u{e007f}'
        | '\u{feff}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// The text with its lines and tabs kept, and every other control character made visible.
pub fn visible(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    text.replace("\r\n", "\n").chars().map(|c| if matches!(c, '\n' | '\t') { c } else { stand_in(c) }).collect()
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// The blanks that fill the text out to `columns`. A width in `format!` counts characters, and some take two columns.
pub fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

pub fn align_left(text: &str, columns: usize) -> String {
    [text, &padding(text, columns)].concat()
}

pub fn align_right(text: &str, columns: usize) -> String {
    padding(text, columns) + text
}

/// The longest start of a line that fits in `columns`.
fn start(text: &str, columns: usize) -> &str {
    if text.is_ascii() {
        return &text[..columns.min(text.len())];
    }
    let mut used = 0;
    let overflows = |(_, grapheme): &(usize, &str)| {
        used += grapheme.width();
        used > columns
    };
    &text[..text.grapheme_indices(true).find(overflows).map_or(text.len(), |(at, _)| at)]
}

/// The text on one line of at most `columns`, ending in `…` if there is more.
pub fn line(text: &str, columns: usize) -> String {
    let text = text.trim_ascii();
    if text.get(..text.len().min(columns + 1)).is_some_and(is_plain) {
        return if text.len() > columns { [&text[..columns.saturating_sub(1)], "…"].concat() } else { text.into() };
    }
    let (mut folded, mut is_in_gap) = (String::new(), false);
    let mut rest = text.chars();
    // One column may take several bytes, so this is enough to fill the line whatever the script.
    let enough = if text.is_ascii() { columns + 8 } else { columns * 6 + 8 };
    while folded.len() < enough
        && let Some(c) = rest.next()
    {
        match c {
            '\n' if !folded.ends_with("↵ ") => folded.push_str(if is_in_gap { "↵ " } else { " ↵ " }),
            ' ' | '\t' | '\r' | '\n' if is_in_gap => {}
            ' ' | '\t' | '\r' => folded.push(' '),
            _ => folded.push(stand_in(c)),
        }
        is_in_gap = c.is_ascii_whitespace();
    }
    if rest.next().is_none() && width(&folded) <= columns {
        folded
    } else {
        [start(&folded, columns.saturating_sub(1)), "…"].concat()
    }
}

/// The text as lines of at most `columns`, broken at spaces where it can be.
pub fn wrapped(text: &str, columns: usize) -> impl Iterator<Item = String> {
    let columns = columns.max(4);
    text.lines().flat_map(move |line| {
        let line = if is_plain(line) { line.into() } else { visible(line).replace('\t', "    ") };
        let mut at = Some(0);
        std::iter::from_fn(move || {
            let rest = &line[at?..];
            let mut part = start(&rest[..rest.floor_char_boundary(columns * 6)], columns);
            if part.len() < rest.len() {
                part = part.rfind(' ').filter(|&blank| blank > part.len() / 2).map_or(part, |blank| &part[..=blank]);
            }
            at = at.map(|at| at + part.len().max(rest.ceil_char_boundary(1))).filter(|&at| at < line.len());
            Some(part.to_owned())
        })
    })
}

/// `==`, which in wasm compares a byte at a time.
pub fn is_same(one: &str, other: &str) -> bool {
    let ((blocks, rest), (others, other_rest)) = (one.as_bytes().as_chunks(), other.as_bytes().as_chunks());
    let is_alike = |(a, b): (&[u8; 16], &[u8; 16])| u128::from_ne_bytes(*a) == u128::from_ne_bytes(*b);
    one.len() == other.len()
        && (std::ptr::eq(one, other) || (blocks.iter().zip(others).all(is_alike) && rest == other_rest))
}
