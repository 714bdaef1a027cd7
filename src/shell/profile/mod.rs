//! The person's own shell: its dialect, and the aliases, functions and options that their commands get from it.
//!
//! `snapshot` and `startup` fill a [`Profile`] once. It keeps each definition as text, which is parsed only when a
//! command names it and it may reach a watched program. That is worked out on first use, so its size costs a call nothing.

mod patterns;
mod snapshot;
mod startup;

use super::runners::{is_active, program_name};
use super::{Dialect, Watchlist};
pub use startup::Startup;
use std::cell::Cell;

const BUCKETS: usize = 1024;
/// A definition with no hint is followed only if it is this short, as `alias g=git` is and a version manager is not.
const MAX_UNHINTED: usize = 2048;
/// A longer definition than this is not searched for the others that it uses.
const MAX_SEARCHED: usize = 8192;
/// The most definitions that are searched for one name.
const MAX_VISITED: usize = 64;
/// The most texts that are kept for one name.
const MAX_VERSIONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Alias,
    Function,
}

/// How near a definition comes to a watched program, by itself or through others.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Relevance {
    None,
    /// It starts git, a script or some other program that the walk follows.
    Active,
    Hinted,
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub kind: Kind,
    /// What an alias stands for, or the body of a function.
    pub text: String,
    /// How many times it was read.
    count: usize,
    relevance: Cell<Option<Relevance>>,
}

/// A `setopt` or an `unsetopt`.
#[derive(Debug)]
struct Choice {
    name: String,
    is_on: bool,
    /// How many sources surely make it.
    count: usize,
}

#[derive(Debug, Default)]
pub struct Profile {
    pub dialect: Dialect,
    /// The definitions, by a hash of their names.
    buckets: Vec<Vec<Definition>>,
    options: Vec<Choice>,
    /// How many accounts of the shell were read: each snapshot is one, and the start-up files together are another.
    pub sources: usize,
    /// Whether one of those is known to be of the very shell that runs the commands.
    pub is_own: bool,
}

fn bucket(name: &str) -> usize {
    name.bytes().take(64).fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521) % BUCKETS
}

/// What may be the name of a command in some text.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_ascii_whitespace() || ";&|(){}<>`'\"\\=".contains(c)).filter(|word| !word.is_empty())
}

impl Profile {
    /// One with no definitions.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    fn define(&mut self, kind: Kind, name: &str, text: &str) {
        self.buckets.resize_with(BUCKETS, Vec::new);
        let (has_room, bucket) = (self.named(name).count() < MAX_VERSIONS, &mut self.buckets[bucket(name)]);
        match bucket.iter_mut().find(|known| known.name == name && known.kind == kind && known.text == text) {
            Some(known) => known.count += 1,
            None if has_room => bucket.push(Definition {
                name: name.into(),
                kind,
                text: text.into(),
                count: 1,
                relevance: Cell::default(),
            }),
            None => {}
        }
    }

    fn choose(&mut self, name: &str, is_on: bool, is_sure: bool) {
        let Some((name, turns_on)) = super::eval::expansion_option(name) else { return };
        let is_on = is_on == turns_on;
        let count =
            self.options.iter().find(|known| known.name == name && known.is_on == is_on).map_or(0, |known| known.count);
        let is_disputed = self.options.iter().any(|known| known.name == name && known.is_on != is_on);
        // Each is off unless it is turned on.
        if is_on || is_disputed {
            self.options.retain(|known| known.name != name);
            self.options.push(Choice { name: name.into(), is_on, count: count + usize::from(is_sure && !is_disputed) });
        }
    }

    /// The options that may not be as zsh has them by default. With `None`, one may be on or off.
    pub fn options(&self) -> impl Iterator<Item = (&str, Option<bool>)> {
        self.options.iter().map(|choice| (&*choice.name, (choice.count >= self.sources).then_some(choice.is_on)))
    }

    fn named<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Definition> {
        self.buckets.get(bucket(name)).into_iter().flatten().filter(move |definition| definition.name == name)
    }

    /// The definitions of `name` that are worth walking. `is_known` says that the walk knows a program of that name.
    pub fn relevant(&self, name: &str, is_known: impl Fn() -> bool, watchlist: &dyn Watchlist) -> Vec<&Definition> {
        let is_relevant = |definition: &&Definition| {
            let relevance = definition.relevance.get().unwrap_or_else(|| self.relevance(definition, watchlist));
            definition.relevance.set(Some(relevance));
            // What the walk knows of `cd` or `npm` is worth more than a wrapper that it half understands.
            relevance == Relevance::Hinted || (relevance == Relevance::Active && !is_known())
        };
        self.named(name).filter(is_relevant).collect()
    }

    /// Whether the name is an alias that ends in a blank, as `sudo ` often does. The next word may then be one too.
    pub fn expands_next_word(&self, name: &str) -> bool {
        self.named(name).any(|definition| definition.kind == Kind::Alias && definition.text.ends_with(' '))
    }

    /// Whether this, and nothing else, is what the name means.
    pub fn is_sure_of(&self, definition: &Definition) -> bool {
        self.is_own && definition.count >= self.sources && self.named(&definition.name).count() == 1
    }

    fn relevance(&self, definition: &Definition, watchlist: &dyn Watchlist) -> Relevance {
        let (mut reached, mut next, mut is_active_anywhere) = (vec![definition], 0, false);
        while let Some(Definition { text, .. }) = reached.get(next).copied() {
            next += 1;
            if watchlist.has_hint(text) {
                return Relevance::Hinted;
            }
            for word in words(if text.len() <= MAX_SEARCHED { text } else { "" }) {
                is_active_anywhere = is_active_anywhere || is_active(word, &program_name(word), watchlist);
                for used in self.named(word) {
                    if reached.len() < MAX_VISITED && !reached.iter().any(|known| std::ptr::eq(*known, used)) {
                        reached.push(used);
                    }
                }
            }
        }
        if is_active_anywhere && definition.text.len() <= MAX_UNHINTED { Relevance::Active } else { Relevance::None }
    }
}

/// A file's text as the shell's parser is to have it.
fn normalized(text: &str) -> String {
    let text = super::PartialBuf::literal(text.trim_start_matches('\u{feff}')).to_string();
    if text.contains('\r') { text.replace("\r\n", "\n") } else { text }
}
