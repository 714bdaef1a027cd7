//! Where a value ends, and which values are no secret wherever they stand.

use super::{Scanner, Secret};
use std::ops::Range;

/// Whether a quote closes a quotation is told from this much of the line before it.
const LOOK_BACK: usize = 512;

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

fn closing(bytes: &[u8], mut at: usize, quote: &[u8]) -> Option<usize> {
    while !bytes.get(at..)?.starts_with(quote) {
        at += if bytes.get(at) == Some(&b'\\') && quote == b"\"" { 2 } else { 1 };
    }
    Some(at)
}

/// Whether the quote at `at` ends a quotation, as in `echo "KEY="$KEY`.
fn closes(bytes: &[u8], at: usize) -> bool {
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
    let value = text[at..end].trim_end_matches([';', ',', ')', '&', '|']);
    let value = if value.contains('{') { value } else { value.trim_end_matches('}') };
    (at..at + value.len(), end)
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

pub fn is_path(value: &str) -> bool {
    let is_lower = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let extensions = ["pem", "key", "json", "pub", "txt", "crt", "p12", "yml", "yaml"];
    let is_rooted =
        value.strip_prefix('/').and_then(|rest| rest.split_once('/')).is_some_and(|(first, _)| is_lower(first));
    value.rsplit_once('.').is_some_and(|(_, end)| extensions.contains(&end))
        || ["~/", "./", "../", "/Users/"].iter().any(|start| value.starts_with(start))
        || (is_rooted && !value.contains(['+', '=']))
}

/// The name in a value that is only `$NAME` or `${NAME…}`, and the text after the name inside its braces.
/// For a substitution or a template, the name is empty.
fn reference(value: &str) -> Option<(&str, &str)> {
    let rest = value.trim_start_matches('\\').strip_prefix('$')?;
    if rest.starts_with('(') || rest.starts_with("{{") {
        return Some(("", ""));
    }
    let (inner, after) = rest.strip_prefix('{').map_or((rest, None), |inner| {
        inner.split_once('}').map_or((inner, Some("")), |(inner, after)| (inner, Some(after)))
    });
    let (name, operation) =
        inner.split_at(inner.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count());
    let next = after.unwrap_or(operation).bytes().next();
    (!name.is_empty() && matches!(next, None | Some(b'/' | b':' | b'$' | b'}')))
        .then_some((name, if after.is_some() { operation } else { "" }))
}

pub fn is_placeholder(value: &str) -> bool {
    matches!(value, "" | "true" | "false" | "True" | "False" | "None" | "null" | "0" | "1" | "\\")
        || (value.starts_with('<') && (value.ends_with('>') || value.len() < 4))
        || value.starts_with('`')
        || value.starts_with("{{")
}

impl Scanner<'_> {
    /// Takes the text in `range` for a secret, unless it is a reference, a path or a placeholder.
    pub fn hide(&mut self, range: Range<usize>) {
        let (value, from) = (&self.text[range.clone()], &self.text[range.start..]);
        let is_literal = self.text[..range.start].ends_with('\'')
            && value.bytes().any(|byte| byte.is_ascii_lowercase())
            && !value.contains(['{', '(']);
        if let Some(printer) = ["$(echo ", "$(printf "].iter().find(|printer| from.starts_with(**printer)) {
            self.printed.push(range.start + printer.len());
        } else if let Some((name, operation)) = reference(value).filter(|_| !is_literal) {
            self.references.extend((!name.is_empty() && self.references.len() < 8).then_some(name));
            // In `${TOKEN:-abc}`, the default is the secret.
            let default = operation
                .strip_prefix(":-")
                .or(operation.strip_prefix(":="))
                .filter(|default| !default.starts_with('$'));
            if let (Some(default), Some(at)) = (default, value.find(':')) {
                self.hide(range.start + at + 2..range.start + at + 2 + default.len());
            }
        } else if !is_placeholder(value) && !is_path(value) {
            self.found.push(Secret { range, kind: None });
        }
    }

    pub fn hide_value(&mut self, at: usize, stops: &[u8]) {
        let bytes = self.text.as_bytes();
        let is_after_quote = bytes.get(at).is_some_and(|&byte| is_quote(byte)) && closes(bytes, at);
        let (mut range, mut end) = extent(self.text, at + usize::from(is_after_quote), stops);
        if is_after_quote && !self.text[range.clone()].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '$') {
            return;
        }
        // With more on the line, `a;b` is a value and the next command. At its end, it may all be a password.
        if let Some(length) =
            self.text[range.clone()].find([';', '|']).filter(|_| range.start == at && bytes.get(end) == Some(&b' '))
        {
            (range.end, end) = (at + length, at + length);
        }
        // What a substitution runs is still searched.
        self.value_end = if self.text[range.clone()].starts_with("$(") && range.len() < 4096 { at } else { end };
        self.hide(range);
    }

    /// Masks what the `echo` or `printf` whose arguments start at `at` prints. Answers with where it ends.
    pub fn hide_printed(&mut self, at: usize) -> usize {
        let (words, end) = words(self.text, at);
        for word in words {
            if !matches!(&self.text[word.clone()], "-n" | "-e" | "-ne" | "--" | "%s" | "%s\\n" | "%s:%s") {
                self.hide(word);
            }
        }
        end
    }

    /// In `V=hunter2; mysql -p"$V"` and `KEY=$(echo hunter2)`, the secret is one step away.
    pub fn follow_references(&mut self) {
        let mut end = 0;
        for at in std::mem::take(&mut self.printed) {
            end = if at >= end { self.hide_printed(at) } else { end };
        }
        for name in std::mem::take(&mut self.references) {
            self.value_end = 0;
            for at in memchr::memmem::find_iter(self.text.as_bytes(), &[name, "="].concat()) {
                if at >= self.value_end && !self.text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
                    self.hide_value(at + name.len() + 1, b";");
                }
            }
        }
    }
}
