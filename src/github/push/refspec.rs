//! A refspec, `[+]SOURCE[:DESTINATION]`: what a push sends, and where to.

use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// A ref on the remote, as far as its spelling tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ref<'a> {
    Branch(Partial<'a>),
    Tag(Partial<'a>),
    /// A short name, which git looks up.
    BranchOrTag(Partial<'a>),
    /// Any other, by its full name, such as `refs/notes/commits`.
    Other(Partial<'a>),
    /// The branch that is checked out, whose name is not known.
    Current,
    /// Each branch that the remote has under the same name.
    Matching,
    /// Every branch and every tag.
    Everything,
}

impl<'a> Ref<'a> {
    pub fn parse(name: Partial<'a>) -> Self {
        let short = name.strip_prefix("refs/").unwrap_or(name);
        match (short.strip_prefix("heads/"), short.strip_prefix("tags/")) {
            (Some(branch), _) => Self::Branch(branch),
            (_, Some(tag)) => Self::Tag(tag),
            _ if name == "refs/*" => Self::Everything,
            // The unknown part of `refs/$KIND/main` may be `heads`.
            _ if short != name && short.starts_unknown() => Self::BranchOrTag(Partial::UNKNOWN),
            _ if short != name => Self::Other(name),
            _ => Self::BranchOrTag(name),
        }
    }

    /// The name without `refs/heads/` or `refs/tags/`.
    pub fn name(self) -> Option<Partial<'a>> {
        match self {
            Self::Branch(name) | Self::Tag(name) | Self::BranchOrTag(name) | Self::Other(name) => Some(name),
            Self::Current | Self::Matching | Self::Everything => None,
        }
    }

    /// Whether it may stand for more than one ref.
    pub fn is_many(self) -> bool {
        self != Self::Current && self.name().is_none_or(|name| name.contains('*') || name.has(Partial::WORDS))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source<'a> {
    /// The local ref of the same name, which configuration may send elsewhere.
    Same,
    Named(Partial<'a>),
    /// No source: the destination is deleted.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refspec<'a> {
    pub source: Source<'a>,
    pub destination: Ref<'a>,
    pub is_forced: bool,
}

pub fn is_head(name: Partial) -> bool {
    name == "HEAD" || name == "@"
}

impl<'a> Refspec<'a> {
    pub const MATCHING: Self = Self::to(Ref::Matching);

    pub const fn to(destination: Ref<'a>) -> Self {
        Self { source: Source::Same, destination, is_forced: false }
    }

    /// Sends the commit that is checked out to a branch.
    pub fn to_branch(name: Partial<'a>) -> Self {
        Self { source: Source::Named(literal("HEAD")), ..Self::to(Ref::Branch(name)) }
    }

    /// The two words `tag NAME`.
    pub fn of_tag(name: Partial<'a>) -> Self {
        Self::to(Ref::Tag(name))
    }

    /// Nothing for a negative refspec, `^NAME`, which only takes refs out of a pattern.
    pub fn parse(word: Partial<'a>) -> Option<Self> {
        let rest = word.strip_prefix("+").unwrap_or(word);
        let (source, destination) = match rest.rsplit_once(':') {
            _ if word.starts_with('^') => return None,
            None if is_head(rest) => (Source::Same, Ref::Current),
            None => (Source::Same, Ref::parse(rest)),
            Some((Partial::EMPTY, Partial::EMPTY)) => (Source::Same, Ref::Matching),
            Some((Partial::EMPTY, name)) => (Source::Nothing, Ref::parse(name)),
            Some((source, name)) => (Source::Named(source), Ref::parse(name)),
        };
        Some(Self { source, destination, is_forced: rest != word })
    }

    /// What `--delete` makes of it.
    pub fn as_deletion(self) -> Self {
        Self { source: Source::Nothing, ..self }
    }

    /// Where this refspec from the configuration sends a local branch or tag, if it covers it.
    pub fn map(self, arena: &'a Bump, local: Ref<'a>) -> Option<Self> {
        let Source::Named(source) = self.source else { return None };
        let (pattern, name) = match (source.starts_with("refs/").then(|| Ref::parse(source))?, local) {
            (Ref::Branch(pattern), Ref::Branch(name) | Ref::BranchOrTag(name))
            | (Ref::Tag(pattern), Ref::Tag(name)) => (pattern, name),
            (Ref::Everything, _) => return Some(Self { is_forced: self.is_forced, ..Self::to(local) }),
            _ => return None,
        };
        let starred = match pattern.split_once('*') {
            Some((start, end)) => name.strip_prefix(&start)?.strip_suffix(&end)?,
            None => (pattern == name).then_some(name)?,
        };
        let filled = |pattern: Partial<'a>| pattern.replace(arena, "*", starred);
        let destination = match self.destination {
            Ref::Branch(pattern) => Ref::Branch(filled(pattern)),
            Ref::Tag(pattern) => Ref::Tag(filled(pattern)),
            other => Ref::parse(filled(other.name()?)),
        };
        Some(Self { source: Source::Named(name), destination, is_forced: self.is_forced })
    }
}
