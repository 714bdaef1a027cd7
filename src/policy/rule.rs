//! One `allow` or `deny` rule, and the effects that it matches.

use crate::github::{Effect, Operation, PUSH};
use crate::shell::PartialBuf;

/// What gh fills in, in a path.
const PLACEHOLDERS: [&str; 4] = ["{owner}", "{repo}", ":owner", ":repo"];

/// The operations that a rule names. In each text, `*` is the only wildcard, and runs across `/`.
#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// `*`.
    Everything,
    /// `pr comment`, `issue *` or `* delete`, matched against an operation's name.
    Named(String),
    Extension(String),
    Push,
    /// `api *`.
    Api,
    Request {
        method: String,
        path: String,
    },
    Mutation(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub pattern: Pattern,
    /// The grave flag in a rule such as `pr comment --delete-last`, without its dashes.
    pub flag: Option<&'static str>,
}

pub fn glob(pattern: &str, text: &str) -> bool {
    wildmatch::WildMatchPattern::<'*', '\u{ffff}'>::new(&pattern.to_ascii_lowercase())
        .matches(&text.to_ascii_lowercase())
}

/// Whether the pattern matches whatever the holes in `text` turn out to be. Only a `*` can stand for one.
fn surely_matches(pattern: &str, text: &PartialBuf) -> bool {
    glob(pattern, &text.filled("\u{fffe}"))
}

impl Pattern {
    fn text(&self) -> String {
        match self {
            Self::Everything => "*".into(),
            Self::Named(name) | Self::Extension(name) => name.clone(),
            Self::Push => PUSH.into(),
            Self::Api => "api *".into(),
            Self::Request { method, path } => format!("api {method} {path}"),
            Self::Mutation(field) => format!("api graphql {field}"),
        }
    }
}

impl Rule {
    /// The rule in its standard spelling.
    pub fn text(&self) -> String {
        self.pattern.text() + &self.flag.map(|flag| [" --", flag].concat()).unwrap_or_default()
    }

    pub fn matches(&self, effect: &Effect) -> bool {
        let is_named = match (&self.pattern, &effect.operation) {
            (_, Operation::Unknown) => false,
            (Pattern::Everything, _) | (Pattern::Push, Operation::Push) => true,
            (Pattern::Named(name), operation) => surely_matches(name, &operation.name()),
            (Pattern::Extension(name), Operation::Extension(extension)) => name.eq_ignore_ascii_case(extension),
            (Pattern::Api, operation) => operation.is_api(),
            (Pattern::Request { method, path }, Operation::Rest { method: sent, path: to, .. }) => {
                glob(method, sent) && surely_matches(path, to)
            }
            (Pattern::Request { method, path }, Operation::Mutation(field)) => method == "*" && glob(path, field),
            (Pattern::Mutation(name), Operation::Mutation(field)) => glob(name, field),
            _ => false,
        };
        is_named && self.flag.is_none_or(|flag| effect.grave_flags.given.contains(&flag))
    }

    /// Whether it might match once the effect's holes are filled: the two agree as far as both are known.
    pub fn may_match(&self, effect: &Effect) -> bool {
        let name = PLACEHOLDERS.iter().fold(effect.operation.name(), |name, placeholder| name.forgetting(placeholder));
        if name.known().is_some() && !effect.grave_flags.may_be_hidden {
            return false;
        }
        let pattern = self.pattern.text().to_ascii_lowercase();
        let (start, end) = (name.known_ends().0.to_ascii_lowercase(), name.known_ends().1.to_ascii_lowercase());
        pattern.split('*').next().is_some_and(|ours| ours.starts_with(&start) || start.starts_with(ours))
            && pattern.rsplit('*').next().is_some_and(|ours| ours.ends_with(&end) || end.ends_with(ours))
    }

    /// Whether this `allow` rule, which matches the effect, may also pass it.
    pub fn covers(&self, effect: &Effect) -> bool {
        let needs_full_name = effect.doubt.is_some() || effect.is_hard_to_undo();
        let names_flags =
            !effect.grave_flags.may_be_hidden && effect.grave_flags.given.iter().all(|flag| self.flag == Some(flag));
        names_flags && !(needs_full_name && self.has_wildcard())
    }

    /// Whether it names pushes. A bare `*` does not: it means every write, and a push is one only with `askGitPush`.
    pub fn names_pushes(&self) -> bool {
        self.pattern == Pattern::Push || matches!(&self.pattern, Pattern::Named(name) if glob(name, PUSH))
    }

    pub fn is_about_api(&self) -> bool {
        matches!(self.pattern, Pattern::Api | Pattern::Request { .. } | Pattern::Mutation(_))
    }

    pub fn has_wildcard(&self) -> bool {
        self.pattern.text().contains('*')
    }

    /// Whether it takes in whole kinds of write without naming any.
    pub fn is_broad(&self) -> bool {
        match &self.pattern {
            Pattern::Everything | Pattern::Api => true,
            Pattern::Request { path: name, .. } | Pattern::Mutation(name) => name == "*",
            Pattern::Named(_) | Pattern::Extension(_) | Pattern::Push => false,
        }
    }

    /// The host's own permission rule that lets such a command run with nobody there.
    pub fn host_rule(&self) -> String {
        let words = match &self.pattern {
            Pattern::Everything => vec!["gh"],
            Pattern::Push => vec![PUSH],
            Pattern::Named(name) | Pattern::Extension(name) => {
                ["gh"].into_iter().chain(name.split(' ').take_while(|word| !word.contains('*'))).collect()
            }
            Pattern::Api | Pattern::Request { .. } | Pattern::Mutation(_) => vec!["gh api"],
        };
        format!("Bash({} *)", words.join(" "))
    }
}
