//! Text that is known, partly known or unknown.

use super::hole;
use crate::{secrets, text};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// How an unknown stretch is shown and stored.
const ELLIPSIS: char = '…';
/// A text is masked before it is cut, but only this much past the cut, which is more than any token.
const MASKED_MARGIN: usize = 1024;

/// What kind of secret an unknown stretch was made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secrecy {
    /// The whole environment, as `env` prints it.
    Environment,
    /// The login of the watched programs.
    Token,
    /// A variable or a file whose name says that it holds a secret.
    Named,
}

/// An owned text with holes in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartialBuf(String);

impl PartialBuf {
    /// A word from the walk.
    pub fn from_word(word: &str) -> Self {
        Self(word.into())
    }

    pub fn literal(text: &str) -> Self {
        Self(hole::cleaned(text).into())
    }

    pub fn unknown() -> Self {
        Self(hole::ONE.into())
    }

    pub fn concat(parts: &[&Self]) -> Self {
        Self(parts.iter().map(|part| part.0.as_str()).collect())
    }

    pub fn known(&self) -> Option<&str> {
        hole::is_known(&self.0).then_some(&self.0)
    }

    /// The length in bytes, as a measure of work.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether nothing of it is known but white space and `separator`.
    pub fn is_blank(&self, separator: char) -> bool {
        self.0.chars().all(|c| hole::is_hole(c) || c.is_whitespace() || c == separator)
    }

    /// The known text before the first hole and after the last.
    pub fn known_ends(&self) -> (&str, &str) {
        (
            self.0.split(hole::is_hole).next().unwrap_or_default(),
            self.0.rsplit(hole::is_hole).next().unwrap_or_default(),
        )
    }

    /// The text with `filler` for each hole.
    pub fn filled(&self, filler: &str) -> String {
        self.0.replace(hole::is_hole, filler)
    }

    /// Makes a hole of each place where `text` stands.
    pub fn forgetting(&self, text: &str) -> Self {
        Self(self.0.replace(text, hole::ONE))
    }

    /// Becomes what is known of a text that is either this one or `other`.
    pub fn merge(&mut self, other: &Self) {
        if self != other {
            *self = Self::unknown();
        }
    }

    /// The first `count` lines that follow any blank ones, masked and safe to draw, each cut to `columns`.
    pub fn masked_lines(&self, count: usize, columns: usize) -> Vec<String> {
        let text = self.0.trim_start();
        let wanted: usize = text.split_inclusive('\n').take(count).map(str::len).sum();
        let end = text.floor_char_boundary(wanted.min(count * columns * 6) + MASKED_MARGIN);
        hole::shown(&secrets::mask(&text[..end]))
            .trim_end()
            .lines()
            .take(count)
            .map(|line| text::line(line, columns))
            .collect()
    }

    /// The text on one line of at most `columns`, masked and safe to draw.
    pub fn masked(&self, columns: usize) -> Self {
        let end = self.0.floor_char_boundary(columns * 4 + MASKED_MARGIN);
        Self::from_shown(&text::line(&hole::shown(&secrets::mask(&self.0[..end])), columns))
    }

    /// Reads back what [`fmt::Display`] wrote.
    pub fn from_shown(text: &str) -> Self {
        let text = hole::cleaned(text);
        Self(if text.is_ascii() { text.into() } else { text.replace(ELLIPSIS, hole::ONE) })
    }
}

/// The worst secret that a word from the walk was made from.
pub fn secrecy(word: &str) -> Option<Secrecy> {
    let kinds =
        [(hole::ENVIRONMENT, Secrecy::Environment), (hole::TOKEN, Secrecy::Token), (hole::SECRET, Secrecy::Named)];
    kinds.into_iter().filter(|_| !hole::is_known(word)).find_map(|(hole, kind)| word.contains(hole).then_some(kind))
}

impl fmt::Display for PartialBuf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.known() {
            Some(text) => f.write_str(text),
            None => f.write_str(&hole::shown(&self.0)),
        }
    }
}

impl Serialize for PartialBuf {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for PartialBuf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::from_shown(&text))
    }
}
