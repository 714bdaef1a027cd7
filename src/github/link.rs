//! Addresses on GitHub's site: the page of a write, and what a link that a write printed says of it.

use super::table::Subject;
use super::{DEFAULT_HOST, Effect, Operation, Target};
use crate::shell::PartialBuf;

/// The text, if it is known and can stand as it is in an address or in Markdown.
pub fn plain(text: &PartialBuf) -> Option<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./+".contains(&byte);
    text.known().filter(|text| !text.is_empty() && !text.contains("..") && text.bytes().all(is_plain))
}

impl Target {
    /// The host and `OWNER/REPO`, where both are known.
    pub fn address(&self) -> Option<(&str, &str)> {
        self.known_repository()?;
        Some((self.host.as_ref().map_or(Some(DEFAULT_HOST), plain)?, plain(self.repository.as_ref()?)?))
    }

    /// Whether a link can be to this target, as far as that is known.
    pub fn admits(&self, url: &str) -> bool {
        let url = url.to_ascii_lowercase();
        let has = |part: &str| {
            url.split(['#', '?']).next().is_some_and(|path| [path, "/"].concat().contains(&["/", part, "/"].concat()))
        };
        self.known_repository().is_none_or(|name| has(&name.to_ascii_lowercase()))
            && self.number.as_ref().and_then(plain).is_none_or(has)
    }
}

/// The page on which a write shows, made from its target. There is none for what it deletes.
pub fn page(effect: &Effect) -> Option<String> {
    let target = &effect.target;
    let (host, repository) = target.address().filter(|_| !target.is_elsewhere && effect.doubt.is_none())?;
    let part = |part: Option<&PartialBuf>| part.and_then(plain).map(String::from);
    let (kind, name) = match effect.operation {
        Operation::Push if effect.detail("--delete").is_none() => {
            ("tree", part(target.branch.as_ref().or(effect.detail("tag")))?)
        }
        Operation::Command(command) if command.name.ends_with(" delete") && command.name != "file delete" => {
            return None;
        }
        Operation::Command(command) => match (command.subject, command.name) {
            (Subject::PullRequest, _) => ("pull", part(target.number.as_ref())?),
            // GitHub sends a pull request's number on from here.
            (Subject::Issue, _) => ("issues", part(target.number.as_ref())?),
            (Subject::Branch, _) => ("tree", part(target.branch.as_ref())?),
            (_, "run rerun" | "run cancel" | "run approve") => ("actions/runs", part(effect.detail("0"))?),
            _ => return None,
        },
        _ => return None,
    };
    Some(format!("https://{host}/{repository}/{kind}/{name}"))
}
