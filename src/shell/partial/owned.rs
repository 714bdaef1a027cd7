//! [`PartialBuf`]: a [`Partial`] that outlives the walk, and the ways to show and store one.

use super::{Partial, hole};
use crate::{secrets, text};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// How an unknown stretch is shown and stored.
const ELLIPSIS: char = '…';
/// A text is masked before it is cut, but only this much past the cut, which is more than any token.
const MASKED_MARGIN: usize = 1024;

/// An owned text with holes in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartialBuf(String);

impl PartialBuf {
    /// Two letters that mean nothing to JSON or YAML, even after a backslash.
    pub const FILLERS: [&str; 2] = ["Q", "Z"];

    /// A word from the walk.
    pub fn from_word(word: Partial) -> Self {
        Self(word.0.into())
    }

    pub fn as_word(&self) -> Partial<'_> {
        Partial(&self.0)
    }

    /// What a parser found in `source`, given its results with each of the two [`Self::FILLERS`] for every hole.
    /// Only where they differ is there a hole, so text that spells a control character by its number cannot forge one.
    pub fn from_readings(source: Partial, readings: [&str; 2]) -> Self {
        if readings[0] == readings[1] {
            return Self::literal(readings[0]);
        }
        let (mut text, unknown) = (String::new(), source.without_secret());
        for (one, other) in readings[0].chars().zip(readings[1].chars()) {
            if one == other { text.push(hole::clean_char(one)) } else { text.push_str(&unknown) }
        }
        Self(text)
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
        (self.as_word().known_start(), self.as_word().known_end())
    }

    /// The text with `filler` for each hole.
    pub fn filled(&self, filler: &str) -> String {
        self.as_word().filled(filler)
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

    /// All of the text, masked and safe to draw.
    pub fn masked_whole(&self) -> String {
        text::visible(&hole::shown(&secrets::mask(&self.0)))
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
        serializer.serialize_str(&hole::shown(&self.0))
    }
}

impl<'de> Deserialize<'de> for PartialBuf {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::from_shown(&text))
    }
}
