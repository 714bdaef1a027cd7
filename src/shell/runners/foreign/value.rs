//! What an expression in another language is known to hold.

use crate::shell::Partial;

/// A name, a member or a call, on the way to a value that is not known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link<'a> {
    pub name: &'a str,
    /// The first argument, if it is a call that has one.
    pub argument: Option<Partial<'a>>,
}

/// An item of a list or an argument has no key. One with the key [`Value::SPREAD`] stands for any number of others.
pub type Entry<'a> = (&'a str, Value<'a>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    /// `None`, `null` or an argument that is left out.
    Nothing,
    /// A string, a number or a truth value.
    Text(Partial<'a>),
    List(&'a [Entry<'a>]),
    Record(&'a [Entry<'a>]),
    /// All that is known is how it was come by: `Github().get_repo("o/r")`.
    Opaque(&'a [Link<'a>]),
}

impl<'a> Value<'a> {
    pub const UNKNOWN: Self = Self::Opaque(&[]);
    pub const SPREAD: &'static str = "*";

    pub fn entries(self) -> &'a [Entry<'a>] {
        if let Self::List(entries) | Self::Record(entries) = self { entries } else { &[] }
    }

    pub fn links(self) -> &'a [Link<'a>] {
        if let Self::Opaque(links) = self { links } else { &[] }
    }

    /// The member of this name, unless it is missing or holds nothing.
    pub fn get(self, key: &str) -> Option<Self> {
        let found = self.entries().iter().rfind(|(known, _)| *known == key);
        found.map(|(_, value)| *value).filter(|value| *value != Self::Nothing)
    }

    /// The entries that have no key.
    pub fn positional(self) -> impl Iterator<Item = Self> + Clone {
        self.entries().iter().filter(|(key, _)| key.is_empty()).map(|(_, value)| *value)
    }

    /// Whether it may have entries that are not listed.
    pub fn is_incomplete(self) -> bool {
        self.entries().iter().any(|(key, _)| *key == Self::SPREAD)
    }

    pub fn is_from_environment(self) -> bool {
        self.links().iter().any(|link| matches!(link.name, "env" | "ENV" | "environ" | "getenv"))
    }

    /// Whether a test of it holds, if that is known.
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Nothing => Some(false),
            Self::Text(text) => text.known().map(|text| !matches!(text, "" | "false" | "0")),
            Self::List(entries) | Self::Record(entries) => (!self.is_incomplete()).then_some(!entries.is_empty()),
            Self::Opaque(_) => None,
        }
    }
}
