//! Finds the gh command in a list of arguments, as gh itself does, and says what it does.

use super::aliases::{Aliases, Expansion};
use super::api::request;
use super::collector::Run;
use super::table::{self, Command, Kind};
use super::{Detail, Doubt, Effect, Operation, placement};
use crate::shell::{Call, Handoff, Partial, PartialBuf, has_word, limits, literal};

#[derive(Debug)]
pub enum Meaning {
    Run(Run),
    /// An alias that starts with `!`.
    Shell(Handoff),
}

fn harmless() -> Meaning {
    Meaning::Run(Run::default())
}

/// Where the next command word is. A bare `--name` or `-x` swallows the word after it, even if it is a switch.
fn next_word(args: &[Partial]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match args.get(at)?.as_str() {
            "--" => return None,
            "" | "--help" | "-h" | "--version" => 1,
            word if !word.starts_with('-') => return Some(at),
            word if !word.contains('=') && (word.starts_with("--") || word.len() == 2) => 2,
            _ => 1,
        };
    }
}

/// The command or group that the words lead to, the other arguments, and the first word that led nowhere.
fn descend<'a>(args: &[Partial<'a>]) -> (String, Vec<Partial<'a>>, Option<usize>) {
    let (mut path, mut rest) = (String::new(), args.to_vec());
    while let Some(at) = next_word(&rest) {
        let longer = if path.is_empty() { rest[at].to_string() } else { [&path, " ", &rest[at]].concat() };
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

fn judge_words<'a>(args: &[Partial<'a>], call: &mut Call<'_, 'a>, aliases: &mut Aliases, depth: usize) -> Meaning {
    let (path, mut rest, stray) = descend(args);
    if let Some(command) = table::command(&path) {
        let meaning = known(command, &rest, call, aliases);
        placement::note_changes(command, &rest, call);
        return meaning;
    }
    let Some(at) = stray else {
        // With its words used up by flags, as in `gh pr --squash merge`, gh fails. It was still meant as a write.
        let words: Vec<Partial> = args.iter().filter(|word| !word.starts_with('-')).copied().collect();
        let is_help = has_word(args, "--help") || has_word(args, "-h");
        return if words.len() < args.len() && !is_help {
            definite(judge_words(&words, call, aliases, depth))
        } else {
            harmless()
        };
    };
    let word = rest.remove(at);
    let name = if path.is_empty() {
        word
    } else {
        Partial::concat(call.arena(), &[Partial::clean(call.arena(), &path), literal(" "), word])
    };
    let is_help = !path.is_empty()
        && rest.last().is_some_and(|last| *last == "--help" || *last == "-h")
        && !rest[..rest.len() - 1].iter().any(|word| word.starts_with('-'));
    let effect = match aliases.expand(name, &rest, call) {
        Some(Expansion::Shell(text)) => {
            return Meaning::Shell(Handoff {
                text: PartialBuf::from_word(text),
                args: rest.into_iter().map(PartialBuf::from_word).collect(),
            });
        }
        Some(Expansion::Words(words)) if depth < limits::MAX_DEPTH && call.afford(words.len() * limits::COMMAND) => {
            return judge_words(&words, call, aliases, depth + 1);
        }
        Some(_) => Effect::unsure(Doubt::Alias).about(name),
        None if is_help => return harmless(),
        // No command has a slash in it, so these words are for some other program.
        None if call.is_guess && word.contains('/') => return harmless(),
        None if !word.is_known() => {
            let may_write = if path.is_empty() { !call.is_guess } else { table::under(&path).any(Command::may_write) };
            // A URL or a path is no command's name, whatever its holes stand for.
            if !may_write || (call.is_guess && word.contains(['/', ':'])) {
                return harmless();
            }
            Effect::unsure(Doubt::UnknownCommand).about(name)
        }
        None if call.is_guess => return harmless(),
        None if path.is_empty() => extension(word, rest.get(at..).filter(|_| at == 0).unwrap_or(&[Partial::UNKNOWN])),
        None => Effect::unsure(Doubt::UnlistedCommand).about(name),
    };
    Meaning::Run(effect.into())
}

fn definite(meaning: Meaning) -> Meaning {
    match meaning {
        Meaning::Run(mut run) => {
            run.effects.retain(|effect| effect.doubt.is_none());
            Meaning::Run(run)
        }
        Meaning::Shell(_) => harmless(),
    }
}

/// `args` are those after its name. Where the first is a flag, the verb is not known, as the next may be its value.
fn extension(name: Partial, args: &[Partial]) -> Effect {
    let operation = name.known().map_or(Operation::Unknown, |name| Operation::Extension(name.into()));
    let verb = args.first().map(|verb| if verb.starts_with('-') { Partial::UNKNOWN } else { *verb });
    let mut effect = Effect { operation, ..Effect::unsure(Doubt::Extension).about(name) };
    effect
        .details
        .extend(verb.map(|verb| Detail { name: Effect::VERB.into(), value: Some(PartialBuf::from_word(verb)) }));
    effect
}

fn known<'a>(
    command: &'static Command,
    args: &[Partial<'a>],
    call: &mut Call<'_, 'a>,
    aliases: &mut Aliases,
) -> Meaning {
    match command.name {
        "alias set" | "alias import" => aliases.learn(command.name, args, call),
        // `gh help NAME` runs the extension of that name.
        "help" if !call.is_guess => {
            if let (path, rest, Some(at)) = descend(args)
                && path.is_empty()
                && aliases.expand(rest[at], &[], call).is_none()
            {
                return Meaning::Run(extension(rest[at], &[]).into());
            }
        }
        _ => {}
    }
    if !command.may_write() {
        return Meaning::Run(Run { prints_links: args.iter().any(|arg| arg.starts_with("--json")), ..Run::default() });
    }
    let parsed = command.flags.parse(args);
    let is_help = parsed.is_on("help") || parsed.has("h");
    Meaning::Run(match (command.kind, command.name, parsed.operands.first()) {
        (Kind::Extension, "extension exec", None) => Run::default(),
        (Kind::Extension, "extension exec", Some(name)) => {
            extension(*name, args.strip_prefix(&[*name]).unwrap_or(&[Partial::UNKNOWN])).into()
        }
        (Kind::Extension, name, _) => extension(literal(name), args).into(),
        _ if is_help => Run::default(),
        (_, "api", _) => request::from_gh(&parsed, call),
        _ => super::command::judge(command, &parsed, call),
    })
}
