//! What became of each GitHub write in a command.
//!
//! The guard says beforehand what an exit status would prove of each write, and which link each would print. Once the
//! command has ended, those settle its result or leave it unknown.

use super::record::{Outcome, Record};
use super::write::GithubWrite;
use crate::github::Evidence;
use crate::shell::Fate;
use wildmatch::WildMatch;

/// What `gh pr create` says before it prints the link of someone's earlier pull request.
const ALREADY_EXISTS: &str = "already exists";
/// What gh says, and then exits with 0, of an issue that is closed, locked or pinned already.
const ALREADY_SO: [&str; 3] = [" already ", " is not pinned", " is not archived"];

impl Evidence {
    /// What the way that `record` ended proves.
    pub fn fate_in(&self, record: &Record) -> Fate {
        match (record.outcome, record.exit) {
            (Outcome::Declined | Outcome::Denied, _) => Fate::Skipped,
            (Outcome::Failed, _) if record.is_tool_call() => self.if_failed,
            (Outcome::Ok, None | Some(0)) => self.if_ok,
            // A timeout or a signal may have come after the request was sent.
            (Outcome::Ok | Outcome::Failed, Some(..=123 | 125..=127)) => self.if_failed,
            _ => Fate::Unknown,
        }
    }

    /// Whether the write may have printed `url`. A link to a comment is no link to the issue that it is on.
    fn claims(&self, url: &str) -> bool {
        let fits = |link: &String| {
            (link == "*" || link.contains('#') == url.contains('#')) && WildMatch::new(link).matches(url)
        };
        self.link.as_ref().is_some_and(fits) && !url.contains("/pull/new/")
    }
}

impl GithubWrite {
    /// Whether it puts something in a state, which that may be in already.
    fn has_state(&self) -> bool {
        let verbs = ["close", "reopen", "ready", "lock", "unlock", "pin", "unpin", "archive", "unarchive"];
        self.operation.rsplit(' ').next().is_some_and(|verb| verbs.contains(&verb))
    }
}

impl Record {
    /// Gives each write its result, now that the command has ended and printed `output`.
    pub fn settle_writes(&mut self, output: &str) {
        if self.writes.is_empty() || self.outcome.is_open() {
            return;
        }
        let is_new = |url: &&String| !self.command.contains(url.as_str()) && !output.contains(ALREADY_EXISTS);
        let urls: Vec<&String> = self.urls.iter().filter(is_new).collect();
        let all = || self.writes.iter().filter_map(|write| write.pending.as_ref());
        // Links prove a write only if there is one for each write that could have printed them.
        let is_linked = |pending: &Evidence| {
            let own: Vec<_> = urls.iter().filter(|url| pending.claims(url)).collect();
            let rivals = || {
                all().filter(|other| other.fate_in(self) != Fate::Skipped && own.iter().any(|url| other.claims(url)))
            };
            !own.is_empty() && own.len() >= rivals().count()
        };
        let fate = |pending: &Evidence| match pending.fate_in(self) {
            Fate::Failed | Fate::Unknown if is_linked(pending) => Fate::Done,
            fate => fate,
        };
        let fates: Vec<_> = self.writes.iter().map(|write| write.pending.as_ref().map(fate).or(write.result)).collect();
        let may_be_of = |write: &GithubWrite, url: &str| {
            write.pending.as_ref().is_some_and(|pending| pending.claims(url) && pending.fate_in(self) != Fate::Skipped)
                && write.effect.as_ref().is_some_and(|effect| effect.target.admits(url))
        };
        // A link is a write's own if neither could belong with any other.
        let own_url = |write: &GithubWrite| match Vec::from_iter(urls.iter().filter(|url| may_be_of(write, url)))[..] {
            [url] if self.writes.iter().filter(|other| may_be_of(other, url)).count() == 1 => Some((*url).clone()),
            _ => None,
        };
        let own_urls = Vec::from_iter(self.writes.iter().map(own_url));
        let unchanged =
            Vec::from_iter(output.lines().filter(|line| ALREADY_SO.iter().any(|words| line.contains(words))).take(200));
        for ((write, fate), url) in self.writes.iter_mut().zip(fates).zip(own_urls) {
            if write.pending.take().is_some() && fate == Some(Fate::Done) {
                let number = write.target().number.map(|number| format!("#{number} "));
                let is_about_it =
                    |line: &&str| number.as_ref().is_none_or(|number| line.contains(number) || !line.contains('#'));
                (write.url, write.unchanged) = (url, unchanged.iter().any(is_about_it) && write.has_state());
            }
            write.result = fate;
        }
    }
}
