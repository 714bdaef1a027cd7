//! What kind of write an effect is. Its name is what rules are matched against, and what history stores.

use super::Way;
use super::table::{self, Command, Kind, Sentence};
use crate::shell::PartialBuf;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const PUSH: &str = "git push";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Operation {
    /// `pr merge`, however it is made, or `pr reply`, which gh has no command for.
    Command(&'static Command),
    /// `poi`, or any other word that gh does not know.
    Extension(String),
    /// One that has no name but that of the way it is made, such as `api POST repos/acme/app/hooks`.
    Unnamed(Way),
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
            Self::Unnamed(way) => way.name(),
            Self::Push => PartialBuf::literal(PUSH),
            Self::Unknown => PartialBuf::default(),
        }
    }

    /// The operation that was stored under this name.
    pub fn named(name: &str) -> Self {
        match (name, Way::named(name)) {
            ("", _) => Self::Unknown,
            (PUSH, _) => Self::Push,
            (_, Some(way)) => Self::Unnamed(way),
            _ => table::operation(name)
                .filter(|command| command.kind != Kind::Extension)
                .map_or_else(|| Self::Extension(name.into()), Self::Command),
        }
    }

    pub fn sentence(&self) -> Option<Sentence> {
        match self {
            Self::Command(command) => command.sentence,
            Self::Push => Some(table::PUSH_SENTENCE),
            Self::Extension(_) | Self::Unnamed(_) | Self::Unknown => None,
        }
    }

    /// Its kind for an organization's collector, with nothing in it that came from the command's text.
    pub fn category(&self) -> String {
        match self {
            Self::Command(command) => command.name.replace(' ', "_"),
            Self::Extension(_) => "extension".into(),
            Self::Unnamed(Way::Rest { method, .. })
                if matches!(method.as_str(), "POST" | "PUT" | "PATCH" | "DELETE") =>
            {
                ["api_", &method.to_ascii_lowercase()].concat()
            }
            Self::Unnamed(Way::Rest { .. }) => "api".into(),
            Self::Unnamed(Way::Mutation(_)) => "api_graphql".into(),
            Self::Unnamed(Way::Tool(_)) => "mcp".into(),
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
