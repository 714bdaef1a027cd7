//! The text of one rule → the rule, or what is wrong with it.

use super::Fault;
use super::glob::glob;
use super::rule::{Pattern, Rule};
use super::scope::{Repositories, Scope, has_branch};
use crate::github::table::{self, API_OPERATIONS, COMMANDS, Command, Kind};
use crate::github::{PUSH, endpoint};

const METHODS: [&str; 5] = ["POST", "PUT", "PATCH", "DELETE", "*"];

/// Whether an effect can bear the command's name. `gh extension exec poi` bears the extension's.
pub fn is_operation(command: &Command) -> bool {
    command.may_write() && !(command.kind == Kind::Extension && command.name.contains(' '))
}

pub fn operations() -> impl Iterator<Item = &'static Command> + Clone {
    COMMANDS.iter().chain(API_OPERATIONS).filter(|command| is_operation(command))
}

/// The operations in a group, whether gh has a command for them or not.
pub fn under(group: &str) -> impl Iterator<Item = &'static Command> {
    let own = API_OPERATIONS.iter().filter(move |operation| operation.name.split(' ').next() == Some(group));
    table::under(group).chain(own)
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
    name == "git" || (name.contains(' ') && glob(name, PUSH) && operations().all(|one| !glob(name, one.name)))
}

/// The flag that a rule about pushes names.
fn push_flag(flag: &str) -> Result<&'static str, Fault> {
    match flag {
        "--force" | "-f" => Ok("force"),
        "--delete" | "-d" => Ok("delete"),
        _ => Err(Fault::BadPush),
    }
}

/// Whether the words can be an extension's name, with or without one verb.
fn may_be_extension(name: &str) -> bool {
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    let (first, verb) = name.split_once(' ').unwrap_or((name, ""));
    let is_free =
        table::under(first).next().is_none() && table::command(first).is_none_or(|one| one.kind == Kind::Extension);
    !first.is_empty() && is_free && is_word(first) && is_word(verb)
}

fn command_rule(name: &str, flag: Option<&str>) -> Result<Rule, Fault> {
    let group = name.strip_suffix(" *").unwrap_or(name);
    let pattern = match (table::operation(name), table::under(group).next(), flag) {
        _ if name.starts_with("git ") => return Err(Fault::BadPush),
        (None, None, None) if name == "gh" || name.bytes().all(|byte| matches!(byte, b'*' | b' ')) => {
            Pattern::Everything
        }
        (Some(command), _, None) if is_operation(command) => Pattern::Named(command.name.into()),
        (Some(command), _, Some(flag)) if is_operation(command) => {
            let grave = command.grave_flags().find(|grave| flag.strip_prefix("--") == Some(grave));
            let flag = Some(grave.ok_or(Fault::BadFlag { command: command.name })?);
            return Ok(Rule { flag, ..Pattern::Named(command.name.into()).into() });
        }
        (Some(_), ..) | (None, Some(_), None)
            if table::command(name).into_iter().chain(under(group)).all(|one| !one.may_write()) =>
        {
            return Err(Fault::OnlyReads);
        }
        (Some(_), ..) | (None, Some(_), None) if !under(group).any(is_operation) => return Err(Fault::NoWrite),
        (None, Some(first), None) => Pattern::Named(
            first.name.split(' ').take(group.split(' ').count()).chain(["*"]).collect::<Vec<_>>().join(" "),
        ),
        // A bare `comment` is more likely to mean `pr comment` than the few operations of that group.
        (None, None, None) if under(group).next().is_some() && name != "comment" => Pattern::Group(group.into()),
        (None, None, None)
            if name.contains('*') && (glob(name, PUSH) || operations().any(|one| glob(name, one.name))) =>
        {
            Pattern::Named(name.into())
        }
        // `pr comment *` is how the host's own rules are spelled.
        (None, None, None) if group != name => return command_rule(group, None),
        (None, None, None) if may_be_extension(name) => Pattern::Extension(name.into()),
        _ => return Err(Fault::NoCommand { name: name.into() }),
    };
    Ok(pattern.into())
}

fn unscoped_rule(mut words: Vec<&str>) -> Result<Rule, Fault> {
    if words.len() > 1 && words[0].eq_ignore_ascii_case("gh") {
        words.remove(0);
    }
    match (&*words[0].to_ascii_lowercase(), &words[1..]) {
        ("api", rest) => return api_pattern(rest).map(Rule::from),
        ("mcp", []) => return Ok(Pattern::Tool("*".into()).into()),
        ("mcp", [tool]) => return Ok(Pattern::Tool((*tool).into()).into()),
        // That is how the host's own rules are spelled.
        (name, []) if name.starts_with("mcp__") => {
            let tool = name["mcp__".len()..].rsplit_once("__").map_or("*", |(_, tool)| tool);
            return Ok(Pattern::Tool(tool.into()).into());
        }
        _ => {}
    }
    // And so is `git push --force *`.
    if matches!(words[..], [.., flag, "*"] if flag.starts_with('-')) {
        words.pop();
    }
    let flag = words.pop_if(|word| word.starts_with('-')).map(str::to_ascii_lowercase);
    let name = words.join(" ").to_ascii_lowercase();
    match is_push(&name) {
        true => Ok(Rule { flag: flag.as_deref().map(push_flag).transpose()?, ..Pattern::Push.into() }),
        false => command_rule(&name, flag.as_deref()),
    }
}

fn scope(words: &[&str]) -> Result<Scope, Fault> {
    let mut scope = Scope::default();
    for pair in words.chunks(2) {
        match (&*pair[0].to_ascii_lowercase(), pair.get(1).map(|word| word.trim_matches(['"', '\'', '`']))) {
            ("in", Some(name)) if scope.repositories.is_none() => {
                scope.repositories = Some(Repositories::parse(name).ok_or(Fault::BadRepository)?);
            }
            ("on", Some(name)) if scope.branch.is_none() => {
                scope.branch = Some(name.trim_start_matches("refs/heads/").into())
            }
            _ => return Err(Fault::BadScope),
        }
    }
    Ok(scope)
}

pub fn rule(typed: &str) -> Result<Rule, Fault> {
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    if words.is_empty() {
        return Err(Fault::NoCommand { name: String::new() });
    }
    let starts_scope = |word: &&str| word.eq_ignore_ascii_case("in") || word.eq_ignore_ascii_case("on");
    let scoping = words.split_off(words[1..].iter().position(starts_scope).map_or(words.len(), |at| at + 1));
    let rule = Rule { scope: scope(&scoping)?, ..unscoped_rule(words)? };
    let lacks_branch =
        |name: &str| !glob(name, PUSH) && !operations().any(|one| glob(name, one.name) && has_branch(one));
    match &rule.pattern {
        Pattern::Named(name) | Pattern::Extension(name) if rule.scope.branch.is_some() && lacks_branch(name) => {
            Err(Fault::NoBranch)
        }
        _ => Ok(rule),
    }
}
