//! How a write is made, where that is not by a command of gh or git.

use super::api::routes;
use super::table::{self, Route};
use crate::shell::PartialBuf;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    /// `api POST repos/acme/app/issues`, by any client.
    Rest { method: String, path: PartialBuf, route: Option<&'static Route> },
    /// `api graphql addComment`.
    Mutation(String),
    /// `mcp add_issue_comment`.
    Tool(String),
}

impl Way {
    /// Its name in a rule and in a record.
    pub fn name(&self) -> PartialBuf {
        match self {
            Self::Rest { method, path, .. } => {
                PartialBuf::concat(&[&PartialBuf::literal(&["api ", method, " "].concat()), path])
            }
            Self::Mutation(field) => PartialBuf::literal(&["api graphql ", field].concat()),
            Self::Tool(tool) => PartialBuf::literal(&["mcp ", tool].concat()),
        }
    }

    /// The way that was stored under this name.
    pub fn named(name: &str) -> Option<Self> {
        let (kind, rest) = name.split_once(' ')?;
        match (kind, rest.split_once(' ').unwrap_or((rest, ""))) {
            ("mcp", _) => Some(Self::Tool(rest.into())),
            ("api", ("graphql", field)) => Some(Self::Mutation(field.into())),
            ("api", (method, path)) => {
                let path = PartialBuf::from_shown(path);
                let route = routes::find(method, &routes::segments(path.as_word())).map(|(route, _)| route);
                Some(Self::Rest { method: method.into(), path, route })
            }
            _ => None,
        }
    }

    /// Whether it is in the lists of GitHub's writes, so that it cannot be some other operation in disguise.
    pub fn is_listed(&self) -> bool {
        match self {
            Self::Rest { route, .. } => route.is_some(),
            Self::Mutation(name) | Self::Tool(name) => table::forms(name).is_some(),
        }
    }

    /// The words of its operation id or its name, in lower case, starting with the verb.
    pub fn words(&self) -> Vec<String> {
        let name = match self {
            Self::Rest { route, .. } => route.and_then(|route| route.id.split('/').nth(1)).unwrap_or_default(),
            Self::Mutation(name) | Self::Tool(name) => name,
        };
        let spaced = name.chars().flat_map(|c| [c.is_ascii_uppercase().then_some('-'), Some(c.to_ascii_lowercase())]);
        let spaced = String::from_iter(spaced.flatten());
        spaced.split(['-', '_']).filter(|word| !word.is_empty()).map(String::from).collect()
    }

    /// The same way, with each of its texts put through `edit`.
    pub fn edited(&self, edit: &dyn Fn(&PartialBuf) -> PartialBuf) -> Self {
        let name = |name: &str| edit(&PartialBuf::literal(name)).to_string();
        match self {
            Self::Rest { method, path, route } => Self::Rest { method: name(method), path: edit(path), route: *route },
            Self::Mutation(field) => Self::Mutation(name(field)),
            Self::Tool(tool) => Self::Tool(name(tool)),
        }
    }
}

impl Serialize for Way {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Way {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("no way of writing"))
    }
}
