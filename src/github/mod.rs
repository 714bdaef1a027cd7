//! One program's arguments → its effect on GitHub.

mod aliases;
mod gh;
mod graphql;
mod http;
mod push;
mod request;
mod routes;
mod sign;
pub mod table;
pub mod watch;
mod wording;

use crate::api::guard::{Evidence, Fate};
use crate::shell::{Call, Doubt, Flow, Handoff, Tracked, Watcher, hole};
pub use request::endpoint;
pub use sign::has_sign;
use watch::GITHUB;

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
    /// It befalls a whole repository.
    pub is_on_repository: bool,
    /// The link that it prints, with holes.
    pub link: Option<String>,
    /// The program does more after the write, and fails if that does.
    pub has_later_steps: bool,
    pub evidence: Evidence,
}

impl Default for Evidence {
    fn default() -> Self {
        Self { if_ok: Fate::Unknown, if_failed: Fate::Unknown, link: None }
    }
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
    /// Some call reads from the API, and may print the link of something that was there already.
    may_print_other_links: bool,
}

/// The words that two readings of a text share at its start and its end, with a hole between.
fn shared_words(one: &str, other: &str) -> String {
    let (ours, theirs): (Vec<_>, Vec<_>) = (one.split(' ').collect(), other.split(' ').collect());
    if ours.len() == theirs.len() {
        let word = |(a, b): (&&str, &&str)| match (a == b, a.starts_with('#')) {
            (true, _) => String::from(*a),
            (false, is_number) => [if is_number { "#" } else { "" }, GITHUB.made_from([*a, *b])].concat(),
        };
        return ours.iter().zip(&theirs).map(word).collect::<Vec<_>>().join(" ");
    }
    let start = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
    [&ours[..start], &[hole::ONE]].concat().join(" ")
}

impl Changes {
    /// The changes, each with what the command's end will prove of it. `flow` has the paths by which it ends.
    pub fn into_vec(self, flow: Flow) -> Vec<Change> {
        let finish = |(number, (site, mut change)): (usize, (usize, Change))| {
            let is_one = !change.is_repeated && (!change.is_in_loop || hole::is_known(&change.summary));
            let link = change.link.as_ref().filter(|_| is_one && !self.may_print_other_links);
            let link = link.map(|link| link.replace(hole::is_hole, "*"));
            if site != 0 {
                change.evidence = Evidence { if_ok: flow.ok.fate(number), if_failed: flow.failed.fate(number), link };
            }
            change
        };
        self.found.into_iter().enumerate().map(finish).collect()
    }

    /// Adds a change, unless it is one already found at this place, read again with other values. Answers with its number.
    fn add(&mut self, site: usize, is_alternative: bool, change: Change) -> usize {
        let is_exact = |known: &Change| {
            (&known.summary, &known.title, &known.body) == (&change.summary, &change.title, &change.body)
        };
        let find = |must_be_exact: bool| {
            let is_same = |(_, (at, known)): &(usize, &(usize, Change))| {
                *at == site
                    && (&known.operation, known.severity, known.is_unsure)
                        == (&change.operation, change.severity, change.is_unsure)
                    && (!must_be_exact || is_exact(known))
            };
            self.found.iter().enumerate().rev().take(64).find(is_same).map(|(number, _)| number)
        };
        let Some(number) = find(true).or_else(|| find(false).filter(|_| is_alternative)) else {
            self.found.push((site, change));
            return self.found.len() - 1;
        };
        let known = &mut self.found[number].1;
        known.secret = known.secret.or(change.secret);
        known.may_be_aggravated |= change.may_be_aggravated;
        known.is_repeated |= !is_alternative && !change.is_unsure;
        known.summary = shared_words(&known.summary, &change.summary);
        known.link.take_if(|link| Some(&*link) != change.link.as_ref());
        for (ours, theirs) in [(&mut known.title, change.title), (&mut known.body, change.body)] {
            if *ours != theirs {
                *ours = hole::ONE.into();
            }
        }
        number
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
        self.may_print_other_links |= changes.is_empty()
            && call.program != "git"
            && (call.program != "gh" || call.args.iter().any(|arg| *arg == "api" || arg.starts_with("--json")));
        let is_single = changes.len() == 1;
        for change in changes {
            if !call.afford(600 + change.body.len() / 2) {
                break;
            }
            let is_believed = !change.is_unsure
                && (matches!(call.program, "gh" | "git")
                    || (is_single && http::fails_when_refused(call) && !change.operation.starts_with("api graphql")));
            let failure_means_failed = is_single && !change.is_unsure && !change.has_later_steps;
            let number = self.add(call.site, call.is_alternative, Change { is_in_loop: call.is_in_loop, ..change });
            call.track(Tracked { number, success_means_done: is_believed, failure_means_failed });
        }
        None
    }

    fn doubt(&mut self, doubt: Doubt) {
        self.add(0, false, Change::unsure(watch::reason(&doubt)));
    }
}
