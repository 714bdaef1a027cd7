//! Reads rules as people type them, and says what is wrong with those that cannot do what they seem to.

use super::rule::{Pattern, Rule, glob};
use crate::github::table::{self, Command, Kind};
use crate::github::{Effect, PUSH, endpoint, watch};

const METHODS: [&str; 5] = ["POST", "PUT", "PATCH", "DELETE", "*"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    Allow,
    Deny,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    BadApi,
    BadPush,
    BadFlag {
        command: &'static str,
    },
    OnlyReads,
    NoWrite,
    NoCommand {
        nearest: &'static str,
    },
    /// It is taken for an extension, but looks like a mistyped command.
    LikeCommand {
        nearest: &'static str,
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
}

impl Problem {
    /// Whether the rule surely does not say what was meant.
    pub fn is_fatal(&self) -> bool {
        self.fault != Fault::LikeProgram
    }
}

fn writes() -> impl Iterator<Item = &'static str> + Clone {
    table::COMMANDS.iter().filter(|command| is_operation(command)).map(|command| command.name).chain([PUSH])
}

/// Whether an effect can bear the command's name. `gh extension exec poi` bears the extension's.
fn is_operation(command: &Command) -> bool {
    command.may_write() && !(command.kind == Kind::Extension && command.name.contains(' '))
}

/// The write that `typed` most resembles, and how many edits away it is.
fn nearest(typed: &str) -> (usize, &'static str) {
    let typed = &typed[..typed.floor_char_boundary(40)];
    let distance = |name: &str| match typed.contains(' ') {
        true => strsim::osa_distance(typed, name),
        false => {
            name.split(' ').chain([name]).map(|word| strsim::osa_distance(typed, word)).min().unwrap_or(usize::MAX)
        }
    };
    // Among equals, a pull request's command is the likeliest.
    writes()
        .map(|name| (distance(name), !name.starts_with("pr "), name))
        .min()
        .map_or((0, ""), |(edits, _, name)| (edits, name))
}

fn api_pattern(words: &[&str]) -> Result<Pattern, Fault> {
    let words: Vec<&str> = words.iter().filter(|word| !matches!(**word, "-X" | "--method")).copied().collect();
    let is_method = |word: &str| METHODS.iter().any(|method| method.eq_ignore_ascii_case(word));
    let request = |method: &str, path: &str| match endpoint(path) {
        "graphql" => Pattern::Mutation("*".into()),
        path => Pattern::Request { method: method.to_ascii_uppercase(), path: path.into() },
    };
    match words[..] {
        [] | ["*"] => Ok(Pattern::Api),
        [graphql] if graphql.eq_ignore_ascii_case("graphql") => Ok(Pattern::Mutation("*".into())),
        [graphql, field] if graphql.eq_ignore_ascii_case("graphql") => Ok(Pattern::Mutation(field.into())),
        [method] if is_method(method) => Ok(request(method, "*")),
        [method, path] if is_method(method) => Ok(request(method, path)),
        [path] if path.contains('/') => Ok(request("*", path)),
        _ => Err(Fault::BadApi),
    }
}

/// Whether the words can mean nothing but a push: `git`, `git *`, `git p*`, `* push`.
fn is_push(name: &str) -> bool {
    let name = name.strip_suffix(" *").filter(|start| start.contains(' ')).unwrap_or(name);
    name == "git" || (name.contains(' ') && glob(name, PUSH) && writes().all(|one| one == PUSH || !glob(name, one)))
}

/// The flag that a rule about pushes names.
fn push_flag(flag: &str) -> Result<&'static str, Fault> {
    match flag {
        "--force" | "-f" => Ok("force"),
        "--delete" | "-d" => Ok("delete"),
        _ => Err(Fault::BadPush),
    }
}

fn command_rule(name: &str, flag: Option<&str>) -> Result<Rule, Fault> {
    let group = name.strip_suffix(" *").unwrap_or(name);
    let pattern = match (table::command(name), table::under(group).next(), flag) {
        _ if name.starts_with("git ") => return Err(Fault::BadPush),
        (None, None, None) if name == "gh" || name.bytes().all(|byte| matches!(byte, b'*' | b' ')) => {
            Pattern::Everything
        }
        (Some(command), _, None) if is_operation(command) => Pattern::Named(command.name.into()),
        (Some(command), _, Some(flag)) if is_operation(command) => {
            let grave = command.grave_flags().find(|grave| flag.strip_prefix("--") == Some(grave));
            let flag = Some(grave.ok_or(Fault::BadFlag { command: command.name })?);
            return Ok(Rule { pattern: Pattern::Named(command.name.into()), flag });
        }
        (Some(_), ..) | (None, Some(_), None)
            if table::command(name).into_iter().chain(table::under(group)).all(|one| !one.may_write()) =>
        {
            return Err(Fault::OnlyReads);
        }
        (Some(_), ..) | (None, Some(_), None) if !table::under(group).any(is_operation) => return Err(Fault::NoWrite),
        (None, Some(first), None) => Pattern::Named(
            first.name.split(' ').take(group.split(' ').count()).chain(["*"]).collect::<Vec<_>>().join(" "),
        ),
        (None, None, None) if name.contains('*') && writes().any(|write| glob(name, write)) => {
            Pattern::Named(name.into())
        }
        // `pr comment *` is how the host's own rules are spelled.
        (None, None, None) if group != name => return command_rule(group, None),
        // Any other single word may be an extension.
        (None, None, None) if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')) => {
            Pattern::Extension(name.into())
        }
        _ => return Err(Fault::NoCommand { nearest: nearest(name).1 }),
    };
    Ok(Rule { pattern, flag: None })
}

fn rule(typed: &str) -> Result<Rule, Fault> {
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    if words.len() > 1 && words[0].eq_ignore_ascii_case("gh") {
        words.remove(0);
    }
    if words[0].eq_ignore_ascii_case("api") {
        return api_pattern(&words[1..]).map(|pattern| Rule { pattern, flag: None });
    }
    // `git push --force *` is how the host's own rules are spelled.
    if matches!(words[..], [.., flag, "*"] if flag.starts_with('-')) {
        words.pop();
    }
    let flag = words.pop_if(|word| word.starts_with('-')).map(str::to_ascii_lowercase);
    let name = words.join(" ").to_ascii_lowercase();
    match is_push(&name) {
        true => Ok(Rule { pattern: Pattern::Push, flag: flag.as_deref().map(push_flag).transpose()? }),
        false => command_rule(&name, flag.as_deref()),
    }
}

/// Why a rule that is taken for an extension may not be meant as one.
fn suspicion(rule: &Rule, typed: &str) -> Option<Fault> {
    let Pattern::Extension(name) = &rule.pattern else { return None };
    match nearest(name) {
        (edits, nearest) if edits <= name.len() / 4 => Some(Fault::LikeCommand { nearest }),
        _ => (watch::is_known(typed) && !typed.contains(' ')).then_some(Fault::LikeProgram),
    }
}

impl Rules {
    pub fn parse(list: List, text: &str) -> Self {
        let mut rules = Self::default();
        let all = text
            .split([',', ';', '\n'])
            .map(|one| one.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'`[]".contains(c)));
        for typed in all.filter(|typed| !typed.is_empty()) {
            let fault = match rule(typed) {
                Ok(rule) => {
                    let fault = suspicion(&rule, typed);
                    rules.names_pushes |= rule.names_pushes() || fault == Some(Fault::LikeCommand { nearest: PUSH });
                    rules.all.push(rule);
                    fault
                }
                Err(fault) => {
                    rules.names_pushes |= glob("*push*", typed) || glob("git *", typed);
                    Some(fault)
                }
            };
            rules.problems.extend(fault.map(|fault| Problem { list, typed: typed.into(), fault }));
        }
        rules
    }

    pub fn matching<'r>(&'r self, effect: &Effect) -> impl Iterator<Item = &'r Rule> {
        self.all.iter().filter(|rule| rule.matches(effect))
    }
}
