//! Finds the gh command in a list of arguments, as gh itself does, and says what it does.

use super::aliases::{Aliases, Expansion};
use super::table::{self, Command, Effect};
use super::{Change, Severity, request, wording};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Handoff, hole, limits};

pub enum Meaning {
    Changes(Vec<Change>),
    /// An alias that starts with `!`.
    Shell(Handoff),
}

const HARMLESS: Meaning = Meaning::Changes(Vec::new());
/// Flags whose value is posted as a title or a body, and those that name a file to post as the body.
const TITLES: [&str; 2] = ["title", "subject"];
const BODIES: [&str; 7] = ["body", "notes", "comment", "description", "desc", "readme", "text"];
const BODY_FILES: [&str; 3] = ["body-file", "notes-file", "from-file"];

/// Where the next command word is. A bare `--name` or `-x` swallows the word after it, even if it is a switch.
fn next_word(args: &[&str]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match *args.get(at)? {
            "--" => return None,
            "" | "--help" | "-h" | "--version" => 1,
            word if !word.starts_with('-') => return Some(at),
            word if !word.contains('=') && (word.starts_with("--") || word.len() == 2) => 2,
            _ => 1,
        };
    }
}

/// The command or group that the words lead to, the other arguments, and the first word that led nowhere.
fn descend<'a>(args: &[&'a str]) -> (String, Vec<&'a str>, Option<usize>) {
    let (mut path, mut rest) = (String::new(), args.to_vec());
    while let Some(at) = next_word(&rest) {
        let longer = if path.is_empty() { rest[at].into() } else { [&path, " ", rest[at]].concat() };
        let is_group = table::under(&longer).next().is_some();
        if rest[at].contains(' ') || (!is_group && table::command(&longer).is_none()) {
            return (path, rest, Some(at));
        }
        path = longer;
        rest.remove(at);
        if !is_group {
            break;
        }
    }
    (path, rest, None)
}

pub fn judge(call: &mut Call, aliases: &mut Aliases) -> Meaning {
    let args = call.args;
    judge_words(args, call, aliases, 0)
}

fn judge_words(args: &[&str], call: &mut Call, aliases: &mut Aliases, depth: usize) -> Meaning {
    let (path, mut rest, stray) = descend(args);
    if let Some(command) = table::command(&path) {
        return known(command, &rest, call, aliases);
    }
    let Some(at) = stray else {
        // With its words used up by flags, as in `gh pr --squash merge`, gh fails. It was still meant as a write.
        let words: Vec<&str> = args.iter().filter(|word| !word.starts_with('-')).copied().collect();
        let is_help = args.iter().any(|word| matches!(*word, "--help" | "-h"));
        return if words.len() < args.len() && !is_help {
            definite(judge_words(&words, call, aliases, depth))
        } else {
            HARMLESS
        };
    };
    let word = rest.remove(at);
    let name = if path.is_empty() { word.into() } else { [&path, " ", word].concat() };
    let is_help = !path.is_empty()
        && matches!(rest.last(), Some(&("--help" | "-h")))
        && !rest[..rest.len() - 1].iter().any(|word| word.starts_with('-'));
    let change = match aliases.expand(&name, &rest, call) {
        Some(Expansion::Shell(text)) => {
            return Meaning::Shell(Handoff { text, args: rest.iter().map(|&arg| arg.into()).collect() });
        }
        Some(Expansion::Words(words)) if depth < limits::MAX_DEPTH && call.afford(words.len() * limits::COMMAND) => {
            return judge_words(&Vec::from_iter(words.iter().map(String::as_str)), call, aliases, depth + 1);
        }
        Some(_) => Change::unsure(format!("the gh alias `{name}` cannot be followed to its end")),
        None if is_help => return HARMLESS,
        None if !hole::is_known(word) => {
            let may_write = if path.is_empty() { !call.is_guess } else { table::under(&path).any(Command::may_write) };
            if !may_write {
                return HARMLESS;
            }
            Change::unsure(format!("it runs `gh {name}`, and the command is not known until then"))
        }
        None if call.is_guess => return HARMLESS,
        None if path.is_empty() => extension(word),
        None => Change::unsure(format!("`gh {name}` is no command that command-log knows")),
    };
    Meaning::Changes(vec![change])
}

fn definite(meaning: Meaning) -> Meaning {
    match meaning {
        Meaning::Changes(changes) => Meaning::Changes(changes.into_iter().filter(|change| !change.is_unsure).collect()),
        Meaning::Shell(_) => HARMLESS,
    }
}

fn extension(name: &str) -> Change {
    let why = format!("`gh {name}` is an extension, or a command that command-log does not know");
    Change { operation: if hole::is_known(name) { name.into() } else { String::new() }, ..Change::unsure(why) }
}

fn known(command: &'static Command, args: &[&str], call: &mut Call, aliases: &mut Aliases) -> Meaning {
    match command.name {
        "alias set" | "alias import" => aliases.learn(command.name, args, call),
        // `gh help NAME` runs the extension of that name.
        "help" if !call.is_guess => {
            if let (path, rest, Some(at)) = descend(args)
                && path.is_empty()
                && aliases.expand(rest[at], &[], call).is_none()
            {
                return Meaning::Changes(vec![extension(rest[at])]);
            }
        }
        _ => {}
    }
    if !command.may_write() {
        return HARMLESS;
    }
    let parsed = command.flags.parse(args);
    let is_help = parsed.is_on("help") || parsed.has("h");
    Meaning::Changes(match (command.effect, command.name, parsed.operands.first()) {
        (Effect::Extension, "extension exec", None) => Vec::new(),
        (Effect::Extension, "extension exec", Some(name)) => vec![extension(name)],
        (Effect::Extension, name, _) => vec![extension(name)],
        _ if is_help => Vec::new(),
        (_, "api", _) => request::from_gh(&parsed, call),
        _ => change(command, &parsed, call).into_iter().collect(),
    })
}

fn change(command: &'static Command, parsed: &Parsed, call: &mut Call) -> Option<Change> {
    let applies = |(condition, _): &(&str, &str)| match condition.strip_prefix("--") {
        Some(flag) => parsed.is_on(flag) || (parsed.has(flag) && command.flags.takes_value(flag)),
        None => parsed.operands.is_empty(),
    };
    let exception = command.exceptions.split(' ').filter_map(|one| one.split_once('=')).find(applies);
    let (severity, aggravated_by) = match (exception, command.effect) {
        (Some((flag, "destructive")), _) => (Severity::Destructive, Some(flag)),
        (Some((flag, "drastic")), _) => (Severity::Drastic, Some(flag)),
        (Some((_, "write")), _) => (Severity::Plain, None),
        (Some(_), _) => return None,
        (None, Effect::Destructive) => (Severity::Destructive, None),
        (None, Effect::Drastic) => (Severity::Drastic, None),
        _ => (Severity::Plain, None),
    };
    let summary = wording::describe(command, parsed, call);
    let mut change = Change { operation: command.name.into(), severity, summary, ..Change::default() };
    change.aggravated_by.extend(aggravated_by);
    let mut grave_flags = command.exceptions.split(' ').filter_map(|one| one.strip_prefix("--")?.split_once("=d"));
    let has_unknown_flags =
        parsed.operands.len() > 1 && parsed.operands.iter().any(|word| word.starts_with(hole::MANY));
    change.may_be_aggravated =
        aggravated_by.is_none() && grave_flags.any(|(flag, _)| has_unknown_flags || parsed.is_undecided(flag));
    change.is_on_repository = command.name.starts_with("repo ") && command.name.split(' ').count() == 2;
    change.has_later_steps = parsed.has("delete-branch")
        || parsed.has("cleanup-tag")
        || (command.name == "issue edit" && parsed.operands.len() > 1);
    let number = parsed.operands.first().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(&"*");
    change.link = match command.name {
        "pr create" | "pr revert" => Some("*/pull/*".into()),
        "issue create" | "issue transfer" => Some("*/issues/*".into()),
        "pr edit" => Some(format!("*/pull/{number}")),
        "issue edit" if parsed.operands.len() == 1 => Some(format!("*/issues/{number}")),
        "pr comment" | "issue comment" => Some(format!("*/{number}#issuecomment-*")),
        "release create" | "release edit" => Some("*/releases/tag/*".into()),
        "gist create" => Some("https://gist.github.com/*".into()),
        _ => None,
    };
    if command.effect == Effect::Opaque {
        change.is_unsure = true;
        change.summary = format!("`gh {}` runs other code with your login. {}", command.name, change.summary);
    }
    // A secret's value is sent encrypted, and is never to be shown.
    if command.name == "secret set" {
        return Some(change);
    }
    let first = |names: &[&str]| names.iter().find_map(|name| parsed.value(name));
    let file = first(&BODY_FILES).map(|path| call.read(path));
    change.title = first(&TITLES).unwrap_or_default().into();
    change.body = first(&BODIES).or(file).unwrap_or_default().into();
    let mut posted: Vec<&str> = parsed.flags.iter().filter_map(|(_, value)| *value).chain(file).collect();
    match (command.name, &parsed.operands[..]) {
        ("gist create", []) => posted.push(call.read("-")),
        ("gist create", paths) => posted.extend(paths.iter().take(8).map(|path| call.read(path))),
        (_, operands) => posted.extend(operands),
    }
    posted.into_iter().for_each(|text| change.posts(text));
    if command.name == "variable set" {
        change.body.clear();
    }
    Some(change)
}
