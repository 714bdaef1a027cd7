//! A program that writes to GitHub by itself, such as hub or goreleaser → the effects that gh and git would have in its
//! place. Its settings are not read, so an effect says where they may decide.

mod table;

use super::api::request;
use super::collector::Run;
use super::gh::Meaning;
use super::remotes::{Choice, push_targets};
use super::table::{Command, Subject};
use super::{Detail, Doubt, Effect, Target, command, push};
use crate::git::Checkout;
use crate::shell::flags::{Flags, Parsed};
use crate::shell::{Call, Handoff, Partial, PartialBuf, literal};
use bumpalo::Bump;
use table::{Action, Row, Step};
pub use table::{find, is_hinted};

/// The flags of `hub api`, which differ from those of hub's other commands.
const API: Flags = Flags { valued: "--method/-X --field/-F --raw-field/-f --header/-H --input --cache", switches: "" };

fn holds(condition: &str, given: &Parsed) -> bool {
    match condition.trim_start_matches('-').split_once('~') {
        Some((flag, text)) => given.values(flag).any(|value| value.contains(text)),
        None => {
            let flag = condition.trim_start_matches('-');
            let is_set = |value: Partial| value != "false" && !value.is_empty();
            let is_taken_back = !flag.starts_with("no-") && !given.stands(flag);
            given.has(flag) && !is_taken_back && given.value(flag).is_none_or(is_set)
        }
    }
}

/// The operands after the row's verbs, if the row fits.
fn fit<'g, 'a>(row: &Row, given: &'g Parsed<'a>) -> Option<&'g [Partial<'a>]> {
    let mut rest = &given.operands[..];
    for verbs in row.verbs.split_terminator(' ') {
        let fits = match verbs {
            // Words that are not known may all be flags.
            "." => rest.iter().all(|word| word.is_unknown()),
            "?" => rest.first().is_some_and(|word| !word.is_known()),
            _ => rest.split_off_first().is_some_and(|word| verbs.split('|').any(|verb| *word == verb)),
        };
        fits.then_some(())?;
    }
    let is_met = |all: &str| all.split('&').all(|condition| holds(condition, given));
    // A switch whose value is not known does not make a dry run.
    let is_decided =
        |all: &&str| !row.steps.is_empty() || all.contains('~') || !given.is_undecided(all.trim_start_matches('-'));
    (row.conditions.is_empty() || row.conditions.split(' ').filter(is_decided).any(is_met)).then_some(rest)
}

/// A step's words, with their blanks filled in from the program's arguments.
fn filled<'a>(step: &Step, given: &Parsed<'a>, operands: &[Partial<'a>], arena: &'a Bump) -> Vec<Partial<'a>> {
    let choice = |name: &'static str| match (name.strip_prefix("--"), name.parse::<usize>()) {
        (Some(flag), _) => given.value(flag).or_else(|| given.has(flag).then_some(literal("true"))),
        (_, Ok(place)) => operands.get(place).copied(),
        _ => Some(if name == "?" { Partial::UNKNOWN } else { literal(name) }),
    };
    let mut words = Vec::new();
    for word in step.words.split_terminator(' ') {
        // Plain text and blanks take turns.
        let piece = |(at, piece): (usize, &'static str)| match at % 2 {
            0 => Some(literal(piece)),
            _ => piece.split('|').find_map(choice),
        };
        if word == "{*}" {
            words.extend(operands);
        } else if let Some(pieces) = word.split(['{', '}']).enumerate().map(piece).collect::<Option<Vec<_>>>() {
            words.push(Partial::concat(arena, &pieces));
        }
    }
    words
}

fn targets<'a>(command: &Command, parsed: &Parsed<'a>, call: &mut Call<'_, 'a>) -> Vec<Target> {
    match (command.subject, parsed.value("repo"), parsed.value("remote"), parsed.operands.first()) {
        (Subject::Other, ..) => vec![Target::default()],
        (Subject::RepositoryOperand, _, _, Some(name)) => vec![Target::named(*name)],
        (_, Some(name), ..) => vec![Target::named(name)],
        (_, _, Some(remote), _) => {
            let checkout = &Checkout::find(call);
            push_targets(call, checkout, remote)
        }
        _ => vec![Target::of_folder(call, Choice::First)],
    }
}

fn operation<'a>(command: &'static Command, words: &[Partial<'a>], call: &mut Call<'_, 'a>) -> Vec<Effect> {
    let parsed = command.flags.parse(words);
    let Some(effect) = command::effect(command, &parsed, call.arena()) else { return Vec::new() };
    let effect = Effect { posted: command::posted(command, &parsed, call), ..effect };
    let selected = |target: Target| match (command.subject, parsed.operands.first()) {
        (Subject::PullRequest | Subject::Issue, Some(selector)) => target.selected(*selector),
        _ => target,
    };
    let on_github = targets(command, &parsed, call).into_iter().filter(|target| !target.is_elsewhere);
    on_github.map(|target| Effect { target: selected(target), ..effect.clone() }).collect()
}

/// Nothing if the call is of no such program. git runs `git-town` for `git town`.
pub fn judge(call: &mut Call) -> Option<Meaning> {
    let (name, args) = match (call.program, call.args) {
        ("git", [subcommand, args @ ..]) => (["git-", subcommand].concat(), args),
        (name, args) => (name.to_owned(), args),
    };
    let (publisher, arena) = (find(&name)?, call.arena());
    let is_long =
        |word: Partial| word.starts_with('-') && !word.starts_with("--") && word.find('=').unwrap_or(word.len()) > 2;
    let dash = |word| {
        if publisher.has_go_flags && is_long(word) { Partial::concat(arena, &[literal("-"), word]) } else { word }
    };
    let given = publisher.flags.parse(&Vec::from_iter(args.iter().copied().map(dash)));
    let is_help = ["help", "h", "version"].iter().any(|flag| given.is_on(flag));
    let row = publisher.rows.iter().find_map(|row| Some((row.steps, fit(row, &given)?)));
    let (steps, operands) = row.filter(|_| !is_help).unwrap_or_default();
    let mut effects = Vec::new();
    for step in steps {
        let words = filled(step, &given, operands, arena);
        let made = match step.action {
            Action::Operation(command) => operation(command, &words, call),
            Action::Push => push::run(&words, call).effects,
            Action::Api => {
                let after = args.iter().position(|word| *word == "api").map_or(0, |at| at + 1);
                request::from_gh(&API.parse(&args[after..]), call).effects
            }
            Action::Git => {
                let args = args.iter().copied().map(PartialBuf::from_word).collect();
                return Some(Meaning::Shell(Handoff { text: PartialBuf::literal("git \"$@\""), args }));
            }
            Action::Unknown => Vec::from_iter((!call.is_guess).then(|| Effect::unsure(Doubt::UnknownText))),
        };
        let by = if step.is_sure { Effect::BY } else { Effect::MAYBE_BY };
        effects.extend(made.into_iter().map(|mut effect| {
            effect.details.push(Detail { name: by.into(), value: Some(PartialBuf::literal(&name)) });
            // Settings may name another repository.
            effect.target.may_be_overridden |= !step.is_sure && !words.iter().any(|word| word.starts_with("--repo="));
            effect
        }));
    }
    let is_plain = matches!(steps, [step] if step.is_sure) && !effects.is_empty();
    Some(Meaning::Run(Run { effects, hides_refusal: !is_plain, has_later_steps: true, prints_links: !is_plain }))
}
