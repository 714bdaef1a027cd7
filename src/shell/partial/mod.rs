//! [`Partial`]: text that is known, partly known or unknown.
//!
//! Each unknown stretch is a *hole*, which survives being joined, split and parsed again by a nested shell. A hole
//! remembers what it was made from: a sign, the answer of a watched program, or a secret. Text from outside becomes a
//! `Partial` only through [`Partial::clean`], so no input can forge a hole.

mod hole;
mod owned;

use bumpalo::Bump;
pub use hole::clean_char;
pub use owned::PartialBuf;
use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::slice::SliceIndex;

/// A word that is known, partly known or unknown.
///
/// It can be compared and searched as a `str`, in which a hole matches no ordinary text. The methods here that share a
/// name with those of `str` keep the type, and [`Self::part`] does so for what any other one finds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Partial<'a>(&'a str);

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

/// Text that is spelled in our own source.
pub const fn literal(text: &'static str) -> Partial<'static> {
    Partial(text)
}

impl Partial<'static> {
    pub const EMPTY: Self = Self("");
    /// Unknown text that stays within one word.
    pub const UNKNOWN: Self = Self(hole::ONE);
    /// Unknown text that may be no word, or several.
    pub const WORDS: Self = Self(hole::MANY);
    /// Unknown digits.
    pub const NUMBER: Self = Self(hole::NUMBER);
    /// Any number of words or lines, each of unknown digits.
    pub const NUMBERS: Self = Self(hole::NUMBERS);
    /// Unknown text made from text that has a sign.
    pub const TAINTED: Self = Self(hole::TAINTED);
    /// Unknown text from the answer of a watched program, which may be the URL of another endpoint.
    pub const ANSWER: Self = Self(hole::ANSWER);
    /// The login token of the watched programs.
    pub const TOKEN: Self = Self(hole::TOKEN);
    /// Unknown text made from a variable or a file whose name says that it holds a secret.
    pub const SECRET: Self = Self(hole::SECRET);
    /// Unknown text made from the whole environment, as `env` prints it.
    pub const ENVIRONMENT: Self = Self(hole::ENVIRONMENT);
    /// The folder that the command starts in. The caller resolves paths from there, so its name is never needed.
    pub const START: Self = Self(hole::START);
}

/// Making one.
impl<'a> Partial<'a> {
    /// Text from outside, with a visible stand-in for each character that would be taken for a hole.
    pub fn clean(arena: &'a Bump, text: &'a str) -> Self {
        Self(match hole::cleaned(text) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => arena.alloc_str(&text),
        })
    }

    /// A piece of a `Partial` that the walk kept as a `str`: text in a parsed tree, or a flag's name.
    pub(super) fn from_walk(text: &'a str) -> Self {
        Self(text)
    }

    pub fn concat(arena: &'a Bump, parts: &[Partial]) -> Self {
        Self::join(arena, parts, "")
    }

    pub fn join(arena: &'a Bump, parts: &[Partial], separator: &'static str) -> Self {
        let length = parts.iter().map(|part| part.len() + separator.len()).sum();
        let mut joined = bumpalo::collections::String::with_capacity_in(length, arena);
        for (index, part) in parts.iter().enumerate() {
            joined.push_str(if index > 0 { separator } else { "" });
            joined.push_str(part);
        }
        Self(joined.into_bump_str())
    }

    /// The text after an edit that leaves its holes as they are and makes none, such as a change of case.
    pub fn rewritten<'b>(self, arena: &'b Bump, edit: impl FnOnce(&str) -> String) -> Partial<'b> {
        let edited = edit(self.0);
        debug_assert!(edited.matches(hole::is_hole).all(|found| self.0.contains(found)));
        Partial(arena.alloc_str(&edited))
    }

    /// The text with `with` in place of the first `count` matches of `pattern`.
    pub fn replacen(self, arena: &'a Bump, pattern: &str, with: Partial, count: usize) -> Self {
        Self(arena.alloc_str(&self.0.replacen(pattern, &with, count)))
    }

    pub fn replace(self, arena: &'a Bump, pattern: &str, with: Partial) -> Self {
        if self.0.contains(pattern) { self.replacen(arena, pattern, with, usize::MAX) } else { self }
    }

    /// The text, where its unknown stretches are taken not to be split into words.
    pub fn as_one_word(self, arena: &'a Bump) -> Self {
        if self == Partial::NUMBERS {
            return Partial::NUMBER;
        }
        let has_many = self.0.as_bytes().contains(&hole::MANY.as_bytes()[0]);
        if has_many { self.replace(arena, hole::MANY, Partial::UNKNOWN) } else { self }
    }

    /// The words that a shell would split it into, unless a quote is left open.
    pub fn shell_words(self, arena: &'a Bump) -> Option<Vec<Self>> {
        Some(shlex::split(self.0)?.iter().map(|word| Self(arena.alloc_str(word))).collect())
    }

    /// Unknown text with the origin and the secrets of the holes in both. A watchlist's `made_from` also looks for a sign.
    pub fn merged(self, other: Partial) -> Partial<'static> {
        Partial(hole::merged(&[self.0, other.0]))
    }

    /// Unknown text with the origin of the holes in this one, and none of their secrets.
    pub fn without_secret(self) -> Partial<'static> {
        Partial(hole::without_secret(hole::merged(&[self.0])))
    }
}

/// What is known of it.
impl<'a> Partial<'a> {
    /// The text to compare and search. It is not for showing.
    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn known(self) -> Option<&'a str> {
        self.is_known().then_some(self.0)
    }

    pub fn is_known(self) -> bool {
        hole::is_known(self.0)
    }

    pub fn is_unknown(self) -> bool {
        hole::is_unknown(self.0)
    }

    /// Whether it can only be digits, known or not.
    pub fn is_number(self) -> bool {
        !self.0.is_empty() && self.0.bytes().all(|byte| byte.is_ascii_digit() || byte == hole::NUMBER.as_bytes()[0])
    }

    /// Whether it stands for any number of words, so that those after it have no known position.
    pub fn is_many(self) -> bool {
        self == Partial::WORDS || (self.0.starts_with(hole::NUMBERS) && self.is_number())
    }

    /// Whether nothing is known of how it starts, so that it might be a flag.
    pub fn starts_unknown(self) -> bool {
        hole::leads(self.0)
    }

    /// Whether some of it is made from text that had a sign.
    pub fn has_taint(self) -> bool {
        hole::has_taint(self.0)
    }

    /// Whether one of its holes is `kind`, such as [`Partial::TOKEN`].
    pub fn has(self, kind: Partial<'static>) -> bool {
        self.0.contains(kind.0)
    }

    /// The worst secret that it was made from.
    pub fn secrecy(self) -> Option<Secrecy> {
        let kinds = [
            (Partial::ENVIRONMENT, Secrecy::Environment),
            (Partial::TOKEN, Secrecy::Token),
            (Partial::SECRET, Secrecy::Named),
        ];
        if self.is_known() { None } else { kinds.into_iter().find_map(|(hole, kind)| self.has(hole).then_some(kind)) }
    }

    /// The text before the first hole.
    pub fn known_start(self) -> &'a str {
        &self.0[..self.0.find(hole::is_hole).unwrap_or(self.0.len())]
    }

    /// The text after the last hole.
    pub fn known_end(self) -> &'a str {
        &self.0[self.0.rfind(hole::is_hole).map_or(0, |at| at + 1)..]
    }

    pub fn known_chars(self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|c| !hole::is_hole(*c))
    }

    /// Each stretch of known text, with the hole after it, which is empty at the end.
    pub fn stretches(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0.split_inclusive(hole::is_hole).map(|piece| {
            let known = piece.trim_end_matches(hole::is_hole);
            (known, Self(&piece[known.len()..]))
        })
    }

    /// The text with `filler` for each hole.
    pub fn filled(self, filler: &str) -> String {
        self.0.replace(hole::is_hole, filler)
    }
}

/// Taking it apart.
impl<'a> Partial<'a> {
    /// A piece of this text, as some method of `str` found it.
    pub fn part(self, piece: &'a str) -> Self {
        debug_assert!(self.0.as_bytes().as_ptr_range().contains(&piece.as_ptr()) || hole::is_known(piece));
        Self(piece)
    }

    pub fn slice(self, range: impl SliceIndex<str, Output = str>) -> Self {
        Self(&self.0[range])
    }

    pub fn split_at(self, at: usize) -> (Self, Self) {
        (self.slice(..at), self.slice(at..))
    }

    /// The text before and after the first `separator`.
    pub fn split_around(self, separator: &str) -> Option<(Self, Self)> {
        self.0.split_once(separator).map(|(before, after)| (Self(before), Self(after)))
    }

    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        self.0.split_once(separator).map(|(before, after)| (Self(before), Self(after)))
    }

    pub fn rsplit_once(self, separator: char) -> Option<(Self, Self)> {
        self.0.rsplit_once(separator).map(|(before, after)| (Self(before), Self(after)))
    }

    pub fn split(self, separator: char) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.0.split(separator).map(Self)
    }

    pub fn split_by(self, separates: impl FnMut(char) -> bool) -> impl Iterator<Item = Self> {
        self.0.split(separates).map(Self)
    }

    pub fn lines(self) -> impl Iterator<Item = Self> {
        self.0.lines().map(Self)
    }

    pub fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.0.strip_prefix(prefix).map(Self)
    }

    pub fn strip_suffix(self, suffix: &str) -> Option<Self> {
        self.0.strip_suffix(suffix).map(Self)
    }

    pub fn trim(self) -> Self {
        Self(self.0.trim())
    }

    pub fn trim_by(self, trimmed: char) -> Self {
        Self(self.0.trim_matches(trimmed))
    }

    /// The text after the holes that it starts with.
    pub fn trim_unknown_start(self) -> Self {
        Self(self.0.trim_start_matches(hole::is_hole))
    }
}

impl Deref for Partial<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq<&str> for Partial<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Debug for Partial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        hole::shown(self.0).fmt(f)
    }
}

/// Whether one of `words` is `text`.
pub fn has_word(words: &[Partial], text: &str) -> bool {
    words.iter().any(|word| *word == text)
}

/// The first `N` words, to match against literals. Those that are missing are empty.
pub fn first_words<'a, const N: usize>(words: &[Partial<'a>]) -> [&'a str; N] {
    std::array::from_fn(|at| words.get(at).map_or("", |word| word.0))
}
