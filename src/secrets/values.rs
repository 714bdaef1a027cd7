//! Hides a value that stands where a secret does, or follows it to where it was set.

use super::looks::{Look, is_path, is_placeholder, look};
use super::syntax::{closes, extent, is_quote, words};
use super::{Found, Scanner, Sign};
use std::ops::Range;

/// Each reference costs a search of the whole text.
const MAX_REFERENCES: usize = 8;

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
    (!name.is_empty() && matches!(next, None | Some(b'/' | b':' | b'$' | b'}' | b'.')))
        .then_some((name, if after.is_some() { operation } else { "" }))
}

impl Scanner<'_> {
    /// Takes the text in `range` for a secret if its look is `least` or more, and it is no reference, path or placeholder.
    pub fn hide(&mut self, range: Range<usize>, least: Look) {
        let value = &self.text[range.clone()];
        if matches!(value.as_bytes(), [b'$', ..] | [b'\\', b'$', ..]) && self.follow(range.clone(), least) {
            return;
        }
        if (least == Look::Plain || look(value) >= least) && !is_placeholder(value) && !is_path(value) {
            self.found.push(Found { range, sign: Sign::Place(least) });
        }
    }

    /// Notes where the value of a variable or substitution comes from. False if it is neither.
    fn follow(&mut self, range: Range<usize>, least: Look) -> bool {
        let (value, from) = (&self.text[range.clone()], &self.text[range.start..]);
        if let Some(printer) = ["$(echo ", "$(printf "].iter().find(|printer| from.starts_with(**printer)) {
            self.printed.extend((least == Look::Plain).then_some(range.start + printer.len()));
            return true;
        }
        let is_literal = self.text[..range.start].ends_with('\'')
            && value.bytes().any(|byte| byte.is_ascii_lowercase())
            && !value.contains(['{', '(']);
        let Some((name, operation)) = reference(value).filter(|_| !is_literal) else { return false };
        if least == Look::Plain
            && !name.is_empty()
            && self.references.len() < MAX_REFERENCES
            && !self.references.contains(&name)
        {
            self.references.push(name);
        }
        // In `${TOKEN:-abc}`, the default is the secret.
        let default = operation.strip_prefix(":-").or(operation.strip_prefix(":="));
        if let (Some(default), Some(at)) = (default.filter(|default| !default.contains('$')), value.find(':')) {
            self.hide(range.start + at + 2..range.start + at + 2 + default.len(), least);
        }
        true
    }

    /// Hides the word that starts at `at`. Outside quotes, it ends at any of `stops`.
    pub fn hide_value(&mut self, at: usize, stops: &[u8], least: Look) {
        let bytes = self.text.as_bytes();
        let is_after_quote = bytes.get(at).is_some_and(|&byte| is_quote(byte)) && closes(bytes, at);
        if is_after_quote && !bytes.get(at + 1).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'$') {
            return;
        }
        let (range, end) = extent(self.text, at + usize::from(is_after_quote), stops);
        let count = self.found.len();
        self.hide(range.clone(), least);
        // What stays is still searched, such as the command in a substitution, unless that would take too long.
        if self.found.len() > count || range.len() > 128 {
            self.value_end = end;
        }
    }

    /// Masks what the `echo` or `printf` whose arguments start at `at` prints. Answers with where it ends.
    pub fn hide_printed(&mut self, at: usize, least: Look) -> usize {
        let (words, end) = words(self.text, at);
        for word in words {
            match self.text[word.clone()].as_bytes() {
                [b'>', ..] | [b'1' | b'2', b'>', ..] => break,
                [b'-', _] | b"-ne" | [b'%', b's', ..] => {}
                _ => self.hide(word, least),
            }
        }
        end
    }

    /// In `V=hunter2; mysql -p"$V"` and `KEY=$(echo hunter2)`, the secret is one step away.
    pub fn follow_references(&mut self) {
        let mut end = 0;
        for at in std::mem::take(&mut self.printed) {
            end = if at >= end { self.hide_printed(at, Look::Plain) } else { end };
        }
        for name in std::mem::take(&mut self.references) {
            self.value_end = 0;
            for at in memchr::memmem::find_iter(self.text.as_bytes(), &[name, "="].concat()) {
                if at >= self.value_end && !self.text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
                    self.hide_value(at + name.len() + 1, b";|", Look::Plain);
                }
            }
        }
    }
}
