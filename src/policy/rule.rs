//! One `allow` or `deny` rule, and the effects that it matches.

use super::List;
use super::glob::{fit, glob};
use super::scope::Scope;
use crate::github::table::API_OPERATIONS;
use crate::github::{Effect, Fit, Operation, PUSH, Way};
use crate::shell::{Partial, PartialBuf};

/// The operations that a rule names.
#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// `*`.
    Everything,
    /// `pr comment`, `issue *` or `* delete`, matched against an operation's name.
    Named(String),
    /// `milestone *`: a group that gh does not have, and so also the extension of that name.
    Group(String),
    /// `poi`, or one verb of an extension, as in `sub-issue list`.
    Extension(String),
    Push,
    /// `api *`.
    Api,
    Request {
        method: String,
        path: String,
    },
    Mutation(String),
    /// `mcp merge_pull_request`.
    Tool(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub pattern: Pattern,
    /// The grave flag in a rule such as `pr comment --delete-last`, without its dashes.
    pub flag: Option<&'static str>,
    pub scope: Scope,
}

/// A request's path as it is spelled, or as gh fills it in.
fn fit_path(pattern: &str, path: &PartialBuf, effect: &Effect) -> Fit {
    let names = effect.target.known_repository().and_then(|name| name.split_once('/'));
    let filled = |part: Partial| match (&*part, names) {
        ("{owner}" | ":owner", Some((name, _))) | ("{repo}" | ":repo", Some((_, name))) => PartialBuf::literal(name),
        ("{owner}" | ":owner" | "{repo}" | ":repo", None) => PartialBuf::unknown(),
        _ => PartialBuf::from_word(part),
    };
    let (slash, parts) = (PartialBuf::literal("/"), Vec::from_iter(path.as_word().split('/').map(filled)));
    let whole = PartialBuf::concat(&Vec::from_iter(parts.iter().flat_map(|part| [&slash, part]).skip(1)));
    fit(pattern, path).max(fit(pattern, &whole))
}

impl Pattern {
    pub fn text(&self) -> String {
        match self {
            Self::Everything => "*".into(),
            Self::Named(name) | Self::Extension(name) => name.clone(),
            Self::Group(group) => [group, " *"].concat(),
            Self::Push => PUSH.into(),
            Self::Api => "api *".into(),
            Self::Request { method, path } => format!("api {method} {path}"),
            Self::Mutation(field) => format!("api graphql {field}"),
            Self::Tool(tool) => format!("mcp {tool}"),
        }
    }

    fn fit(&self, effect: &Effect) -> Fit {
        match (self, &effect.operation, effect.way()) {
            (_, Operation::Unknown, _) => Fit::No,
            (Self::Everything, ..) | (Self::Push, Operation::Push, _) => Fit::Yes,
            (Self::Named(name) | Self::Group(name) | Self::Extension(name), Operation::Extension(extension), _) => {
                let with_verb = |verb| PartialBuf::concat(&[&PartialBuf::literal(&[extension, " "].concat()), verb]);
                let by_verb = effect.detail(Effect::VERB).map_or(Fit::No, |verb| fit(name, &with_verb(verb)));
                by_verb.max(glob(name, extension).into())
            }
            (Self::Named(name), operation, _) => fit(name, &operation.name()),
            (Self::Group(group), Operation::Command(command), _) => {
                (command.name.split(' ').next() == Some(group)).into()
            }
            (Self::Api, _, Some(Way::Rest { .. } | Way::Mutation(_))) => Fit::Yes,
            (Self::Request { method, path }, _, Some(Way::Rest { method: sent, path: to, route }))
                if glob(method, sent) || route.is_some_and(|route| route.method == method) =>
            {
                fit_path(path, to, effect)
            }
            (Self::Request { method, path }, _, Some(Way::Mutation(field))) => {
                (method == "*" && glob(path, field)).into()
            }
            (Self::Mutation(name), _, Some(Way::Mutation(called))) | (Self::Tool(name), _, Some(Way::Tool(called))) => {
                glob(name, called).into()
            }
            _ => Fit::No,
        }
    }
}

impl From<Pattern> for Rule {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, flag: None, scope: Scope::default() }
    }
}

impl Rule {
    /// The rule in its standard spelling.
    pub fn text(&self) -> String {
        self.pattern.text() + &self.flag.map(|flag| [" --", flag].concat()).unwrap_or_default() + &self.scope.text()
    }

    /// Whether it matches the effect, as a rule in `list`.
    pub fn fit(&self, effect: &Effect, list: List) -> Fit {
        let by_flag = match self.flag {
            Some(flag) if !effect.grave_flags.given.contains(&flag) && effect.grave_flags.may_be_hidden => Fit::Maybe,
            flag => flag.is_none_or(|flag| effect.grave_flags.given.contains(&flag)).into(),
        };
        match self.pattern.fit(effect).min(by_flag) {
            Fit::No => Fit::No,
            fit => fit.min(self.fit_scope(effect, list)),
        }
    }

    pub fn fit_scope(&self, effect: &Effect, list: List) -> Fit {
        self.scope.fit(effect, !self.has_wildcard(), list)
    }

    /// Whether this `allow` rule, which matches the effect, says enough to pass it, its grave flags apart.
    pub fn reaches(&self, effect: &Effect) -> bool {
        let is_whole_extension =
            matches!((&self.pattern, &effect.operation), (Pattern::Group(_), Operation::Extension(_)));
        is_whole_extension || !self.has_wildcard() || (effect.doubt.is_none() && !effect.is_hard_to_undo())
    }

    /// Whether it names pushes. A bare `*` does not: it means every write, and an ordinary push is one only with
    /// `askGitPush`. With a repository or a branch, it means everything there.
    pub fn names_pushes(&self) -> bool {
        match &self.pattern {
            Pattern::Everything => self.scope != Scope::default(),
            Pattern::Named(name) => glob(name, PUSH),
            pattern => *pattern == Pattern::Push,
        }
    }

    /// Whether it can only be an extension, of which nothing is known: `off` is as good a rule as `poi`.
    pub fn may_name_nothing(&self) -> bool {
        matches!(self.pattern, Pattern::Extension(_))
    }

    /// Whether `revoke` with this rule means `other`.
    pub fn takes_back(&self, other: &Self) -> bool {
        let unscoped = Self { scope: Scope::default(), ..other.clone() };
        [other, &unscoped].iter().any(|one| one.text().eq_ignore_ascii_case(&self.text()))
    }

    /// Whether it names a way of making writes, and not an operation.
    pub fn names_way(&self) -> bool {
        matches!(self.pattern, Pattern::Api | Pattern::Request { .. } | Pattern::Mutation(_) | Pattern::Tool(_))
    }

    /// Whether it has one in its operation. One in its repository or branch only narrows what it names in full.
    pub fn has_wildcard(&self) -> bool {
        self.pattern.text().contains('*')
    }

    /// Whether it takes in whole kinds of write without naming any.
    pub fn is_broad(&self) -> bool {
        match &self.pattern {
            Pattern::Everything | Pattern::Api => true,
            Pattern::Request { path: name, .. } | Pattern::Mutation(name) | Pattern::Tool(name) => name == "*",
            Pattern::Named(_) | Pattern::Group(_) | Pattern::Extension(_) | Pattern::Push => false,
        }
    }

    /// The host's own permission rule that lets such a command run with nobody there.
    pub fn host_rule(&self) -> String {
        let words = match &self.pattern {
            Pattern::Everything => vec!["gh"],
            Pattern::Push => vec![PUSH],
            Pattern::Tool(tool) => return ["mcp__github__", tool].concat(),
            Pattern::Named(name) if API_OPERATIONS.iter().any(|operation| operation.name == name) => vec!["gh api"],
            Pattern::Named(name) | Pattern::Extension(name) => {
                ["gh"].into_iter().chain(name.split(' ').take_while(|word| !word.contains('*'))).collect()
            }
            Pattern::Group(_) | Pattern::Api | Pattern::Request { .. } | Pattern::Mutation(_) => vec!["gh api"],
        };
        format!("Bash({} *)", words.join(" "))
    }
}
