//! One program's arguments → its effect on GitHub.

mod aliases;
mod gh;
mod graphql;
mod http;
mod push;
mod request;
mod routes;
pub mod table;
mod wording;

use crate::shell::{Call, Handoff, Watcher, hole};
pub use request::endpoint;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Severity {
    #[default]
    Plain,
    /// It reaches far, though it can be reversed.
    Drastic,
    Destructive,
}

/// One thing a command does to GitHub. Its texts may hold holes and secrets.
#[derive(Clone, Default, PartialEq)]
pub struct Change {
    /// What a rule would name. Empty where not even that is known.
    pub operation: String,
    /// The flags that make an ordinary command grave, such as `--delete-last`.
    pub aggravated_by: Vec<&'static str>,
    /// An argument is not known, and might be such a flag.
    pub may_be_aggravated: bool,
    pub summary: String,
    pub severity: Severity,
    /// The guard cannot tell what this does, and `summary` says why.
    pub is_unsure: bool,
    pub is_in_loop: bool,
    /// The same write is reached more than once.
    pub is_repeated: bool,
    pub title: String,
    pub body: String,
    /// What the text to be posted seems to hold.
    pub secret: Option<&'static str>,
}

impl Change {
    fn unsure(why: impl Into<String>) -> Self {
        Self { summary: why.into(), is_unsure: true, ..Self::default() }
    }

    /// Searches text that the change will post.
    fn posts(&mut self, text: &str) {
        let by_variable = match hole::is_known(text) {
            true => None,
            false => [
                (hole::ENVIRONMENT, "your whole environment"),
                (hole::TOKEN, "your GitHub token"),
                (hole::SECRET, "a secret from a variable or a file"),
            ]
            .into_iter()
            .find_map(|(hole, kind)| text.contains(hole).then_some(kind)),
        };
        self.secret = self.secret.or(by_variable).or_else(|| crate::secrets::suspect(text));
    }
}

/// Gathers the changes that a command would make.
#[derive(Default)]
pub struct Changes {
    found: Vec<(usize, Change)>,
    aliases: aliases::Aliases,
}

impl Changes {
    pub fn into_vec(self) -> Vec<Change> {
        self.found.into_iter().map(|(_, change)| change).collect()
    }

    /// Adds a change, unless it is one already found at this place, read again with other values.
    fn add(&mut self, site: usize, is_alternative: bool, change: Change) {
        let is_same = |(at, known): &&mut (usize, Change)| {
            *at == site
                && (&known.operation, known.severity, known.is_unsure)
                    == (&change.operation, change.severity, change.is_unsure)
                && (is_alternative
                    || (&known.summary, &known.title, &known.body) == (&change.summary, &change.title, &change.body))
        };
        const VARIES: &str = " (the details depend on a variable)";
        match self.found.iter_mut().rev().take(64).find(is_same) {
            Some((_, known)) => {
                known.secret = known.secret.or(change.secret);
                known.may_be_aggravated |= change.may_be_aggravated;
                known.is_repeated |= !is_alternative && !change.is_unsure;
                if known.summary != change.summary && !known.summary.ends_with(VARIES) {
                    known.summary.push_str(VARIES);
                }
            }
            None => self.found.push((site, change)),
        }
    }
}

impl Watcher for Changes {
    fn call(&mut self, call: &mut Call) -> Option<Handoff> {
        let changes = match call.program {
            "gh" => match gh::judge(call, &mut self.aliases) {
                gh::Meaning::Changes(changes) => changes,
                gh::Meaning::Shell(handoff) => return Some(handoff),
            },
            "git" => push::judge(call).into_iter().collect(),
            _ => http::judge(call),
        };
        for change in changes {
            if !call.afford(600 + change.body.len() / 2) {
                break;
            }
            self.add(call.site, call.is_alternative, Change { is_in_loop: call.is_in_loop, ..change });
        }
        None
    }

    fn doubt(&mut self, why: String) {
        self.add(0, false, Change::unsure(why));
    }
}
