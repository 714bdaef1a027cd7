//! What kind of write an effect is. Its name is what rules are matched against, and what history stores.

use super::routes;
use super::table::{self, Command, Kind, Route, Sentence};
use crate::shell::PartialBuf;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const PUSH: &str = "git push";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Operation {
    /// `pr merge`.
    Command(&'static Command),
    /// `poi`, or any other word that gh does not know.
    Extension(String),
    /// `api POST repos/acme/app/issues`, by any client.
    Rest {
        method: String,
        path: PartialBuf,
        route: Option<&'static Route>,
    },
    /// `api graphql addComment`.
    Mutation(String),
    Push,
    /// Not even the kind of write is known.
    #[default]
    Unknown,
}

impl Operation {
    pub fn name(&self) -> PartialBuf {
        match self {
            Self::Command(command) => PartialBuf::literal(command.name),
            Self::Extension(name) => PartialBuf::literal(name),
            Self::Rest { method, path, .. } => {
                PartialBuf::concat(&[&PartialBuf::literal(&["api ", method, " "].concat()), path])
            }
            Self::Mutation(field) => PartialBuf::literal(&["api graphql ", field].concat()),
            Self::Push => PartialBuf::literal(PUSH),
            Self::Unknown => PartialBuf::default(),
        }
    }

    /// The operation that was stored under this name.
    pub fn named(name: &str) -> Self {
        match (name, name.strip_prefix("api ").map(|rest| rest.split_once(' ').unwrap_or((rest, "")))) {
            ("", _) => Self::Unknown,
            (PUSH, _) => Self::Push,
            (_, Some(("graphql", field))) => Self::Mutation(field.into()),
            (_, Some((method, path))) => {
                let path = PartialBuf::from_shown(path);
                Self::Rest { method: method.into(), route: routes::route(method, &path), path }
            }
            _ => table::command(name)
                .filter(|command| command.kind != Kind::Extension)
                .map_or_else(|| Self::Extension(name.into()), Self::Command),
        }
    }

    pub fn is_api(&self) -> bool {
        matches!(self, Self::Rest { .. } | Self::Mutation(_))
    }

    pub fn sentence(&self) -> Option<Sentence> {
        match self {
            Self::Command(command) => command.sentence,
            Self::Rest { route, .. } => route.map(|route| route.sentence),
            Self::Push => Some(table::PUSH_SENTENCE),
            Self::Extension(_) | Self::Mutation(_) | Self::Unknown => None,
        }
    }

    /// Its kind for an organization's collector, with nothing in it that came from the command's text.
    pub fn category(&self) -> String {
        match self {
            Self::Command(command) => command.name.replace(' ', "_"),
            Self::Extension(_) => "extension".into(),
            Self::Rest { method, .. } if matches!(method.as_str(), "POST" | "PUT" | "PATCH" | "DELETE") => {
                ["api_", &method.to_ascii_lowercase()].concat()
            }
            Self::Rest { .. } => "api".into(),
            Self::Mutation(_) => "api_graphql".into(),
            Self::Push => "git_push".into(),
            Self::Unknown => "unknown".into(),
        }
    }
}

impl Serialize for Operation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Operation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self::named(&name))
    }
}
