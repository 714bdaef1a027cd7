//! What a call of the API is given, as one flat list, whether it came from a path, a query, JSON or GraphQL.

use crate::shell::{Partial, PartialBuf};

/// A longer key is cut, because each member of a nested value has a copy of it.
const KEY_BYTES: usize = 80;

/// Whether something is so, where that may not be known until the command runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Fit {
    fn from(is_so: bool) -> Self {
        if is_so { Self::Yes } else { Self::No }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// A nested key is `a.b`, and each item of a list has the list's key. The items of a bare list have none.
    pub all: Vec<(String, PartialBuf)>,
    /// How many of the first are from the path. No other field can take their names.
    pub in_path: usize,
    /// There may be others, which are not known until the command runs.
    pub is_incomplete: bool,
}

/// The key of a member of `outer`.
pub fn nested(outer: &str, member: &str) -> String {
    let mut key =
        [outer, if outer.is_empty() { "" } else { "." }, &member[..member.floor_char_boundary(KEY_BYTES)]].concat();
    key.truncate(key.floor_char_boundary(KEY_BYTES));
    key
}

/// What follows `outer` in `key`, if that is `outer` or one of its members.
pub fn within<'k>(key: &'k str, outer: &str) -> Option<&'k str> {
    let rest = key.strip_prefix(outer)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

impl Fields {
    pub fn push(&mut self, key: String, value: PartialBuf) {
        if self.all[..self.in_path].iter().all(|(taken, _)| *taken != key) {
            self.all.push((key, value));
        }
    }

    /// Adds a field that is spelled as gh, HTTPie and a query string spell it: `files[][path]`.
    pub fn push_bracketed(&mut self, key: Partial, value: PartialBuf) {
        self.is_incomplete |= !key.is_known();
        let members = key.as_str().split(['[', ']']).filter(|member| !member.is_empty());
        let key = members.fold(String::new(), |outer, member| nested(&outer, member));
        self.push(PartialBuf::literal(&key).to_string(), value);
    }

    pub fn values<'f>(&'f self, key: &str) -> impl Iterator<Item = &'f PartialBuf> {
        self.all.iter().filter(move |(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn get(&self, key: &str) -> Option<&PartialBuf> {
        self.values(key).next()
    }

    /// Whether the field may be there though it is not listed: the list, or an object that would hold it, is unknown.
    pub fn may_hide(&self, key: &str) -> bool {
        let hides = |(outer, value): &(String, PartialBuf)| {
            within(key, outer).is_some_and(|member| !member.is_empty()) && value.known().is_none()
        };
        self.is_incomplete || (key.contains('.') && self.all.iter().any(hides))
    }

    /// The best fit of any of the field's values.
    pub fn fit(&self, key: &str, test: &dyn Fn(&PartialBuf) -> Fit) -> Fit {
        self.values(key).map(test).max().unwrap_or_else(|| if self.may_hide(key) { Fit::Maybe } else { Fit::No })
    }

    /// A measure of the work that it takes to go through them.
    pub fn weight(&self) -> usize {
        self.all.iter().map(|(key, value)| 60 + (key.len() + value.len()) / 16).sum()
    }
}
