//! Reads a list of rules as people type it, and says what is wrong with those that cannot do what they seem to.

use super::glob::glob;
use super::rule::{Pattern, Rule};
use super::spelling::{operations, rule};
use crate::github::table::{self, Kind};
use crate::github::{PUSH, watch};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Allow,
    Deny,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    BadApi,
    BadPush,
    BadScope,
    BadRepository,
    NoBranch,
    BadFlag {
        command: &'static str,
    },
    OnlyReads,
    NoWrite,
    NoCommand {
        name: String,
    },
    /// It is taken for an extension, but looks like a mistyped command.
    LikeCommand {
        name: String,
    },
    /// It is taken for an extension, but is the name of another program.
    LikeProgram,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub list: List,
    pub typed: String,
    pub fault: Fault,
}

#[derive(Debug, Default)]
pub struct Rules {
    pub all: Vec<Rule>,
    pub problems: Vec<Problem>,
    /// Some rule names pushes, or cannot be read and seems meant to.
    pub names_pushes: bool,
}

impl List {
    /// The name of the option that holds it.
    pub fn option(self) -> &'static str {
        ["allow", "deny"][self as usize]
    }

    /// The operation to suggest for a mistyped name. For `allow` that is never one that is hard to undo.
    pub fn suggestion(self, typed: &str) -> &'static str {
        nearest(typed, self == Self::Deny).1
    }
}

impl Problem {
    /// Whether the rule surely does not say what was meant.
    pub fn is_fatal(&self) -> bool {
        self.fault != Fault::LikeProgram
    }
}

/// The operation that `typed` most resembles, and how many edits away it is.
fn nearest(typed: &str, takes_grave: bool) -> (usize, &'static str) {
    let typed = &typed[..typed.floor_char_boundary(40)];
    let distance = |name: &str| match typed.contains(' ') {
        true => strsim::osa_distance(typed, name),
        false => {
            name.split(' ').chain([name]).map(|word| strsim::osa_distance(typed, word)).min().unwrap_or(usize::MAX)
        }
    };
    let names = operations().filter(|one| takes_grave || one.kind == Kind::Write).map(|one| one.name).chain([PUSH]);
    // A single word is held against gh's commands alone, since an extension may well be called `status` or `star`.
    let names = names.filter(|name| typed.contains(' ') || *name == PUSH || table::command(name).is_some());
    // Among equals, a pull request's command is the likeliest.
    names
        .map(|name| (distance(name), !name.starts_with("pr "), name))
        .min()
        .map_or((0, ""), |(edits, _, name)| (edits, name))
}

/// Why a rule that is taken for an extension may not be meant as one.
fn suspicion(rule: &Rule, typed: &str) -> Option<Fault> {
    let Pattern::Extension(name) = &rule.pattern else { return None };
    let (first, verb) = name.split_once(' ').unwrap_or((name, ""));
    // `merge pr` and `rp merge` are no extensions, but `milestone list` may be one.
    let is_like = table::command(first).is_none()
        && (nearest(first, true).0 <= first.len() / 4
            || (!verb.is_empty() && (nearest(name, true).0 <= 2 || table::under(verb).next().is_some())));
    match is_like {
        true => Some(Fault::LikeCommand { name: name.clone() }),
        false => {
            (watch::is_known(first) && typed.to_ascii_lowercase().starts_with(first)).then_some(Fault::LikeProgram)
        }
    }
}

/// The text of each rule in a list.
pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    let all = text.split([',', ';', '\n']);
    all.map(|one| one.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'`[]".contains(c)))
        .filter(|one| !one.is_empty())
}

impl Rules {
    pub fn parse(list: List, text: &str) -> Self {
        let mut rules = Self::default();
        for typed in entries(text) {
            let fault = match rule(typed) {
                Ok(rule) => {
                    let fault = suspicion(&rule, typed);
                    rules.names_pushes |= rule.names_pushes()
                        || matches!(&fault, Some(Fault::LikeCommand { name }) if nearest(name, true).1 == PUSH);
                    rules.all.push(rule);
                    fault
                }
                Err(fault) => {
                    rules.names_pushes |= ["*push*", "git *", "* in *", "* on *"].iter().any(|like| glob(like, typed));
                    Some(fault)
                }
            };
            rules.problems.extend(fault.map(|fault| Problem { list, typed: typed.into(), fault }));
        }
        rules
    }
}
