//! A known command of gh and its arguments → its effects.

use super::collector::Run;
use super::effect::{Detail, GraveFlags, Posted};
use super::table::{Command, Kind};
use super::{Doubt, Effect, Operation, Severity, placement};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Partial, PartialBuf, literal};
use bumpalo::Bump;

/// Flags whose value is posted as a title or a body, and those that name a file to post as the body.
const TITLES: [&str; 2] = ["title", "subject"];
const BODIES: [&str; 7] = ["body", "notes", "comment", "description", "desc", "readme", "text"];
const BODY_FILES: [&str; 3] = ["body-file", "notes-file", "from-file"];
/// Flags with which gh or GitHub writes a body, from commits or a tag.
const BODY_MAKERS: [&str; 5] = ["fill", "fill-first", "fill-verbose", "generate-notes", "notes-from-tag"];
/// How many of a gist's files are read.
const GIST_FILES: usize = 8;
/// The flags in the sentences whose values add up. Of any other flag, gh keeps the last value.
const LISTS: [&str; 10] = [
    "assignee",
    "add-assignee",
    "remove-assignee",
    "label",
    "add-label",
    "remove-label",
    "reviewer",
    "add-reviewer",
    "scopes",
    "remove-scopes",
];
/// Flags with which gh goes on to another request, which may fail though the first did not.
const LATER_STEPS: [&str; 2] = ["delete-branch", "cleanup-tag"];

fn is_given(command: &Command, parsed: &Parsed, flag: &str) -> bool {
    parsed.has(flag) && (command.flags.takes_value(flag) || parsed.is_on(flag))
}

fn detail(command: &Command, parsed: &Parsed, name: &str, shows_value: bool, arena: &Bump) -> Option<Detail> {
    let value = match name.strip_prefix("--") {
        Some(flag) if flag.ends_with("=false") => {
            let flag = flag.trim_end_matches("=false");
            let is_off = parsed.has(flag) && !parsed.is_on(flag) && !parsed.is_undecided(flag);
            return is_off.then(|| Detail { name: name.into(), value: Some(PartialBuf::default()) });
        }
        Some(flag) if !parsed.has(flag) => return None,
        Some(flag) if !shows_value && !command.flags.takes_value(flag) => {
            let value = parsed.is_on(flag).then(PartialBuf::default);
            return (value.is_some() || parsed.is_undecided(flag)).then(|| Detail { name: name.into(), value });
        }
        Some(flag) if LISTS.contains(&flag) => Partial::join(arena, &Vec::from_iter(parsed.values(flag)), ", "),
        Some(flag) => parsed.value(flag)?,
        None if name == "*" => Partial::join(arena, &parsed.operands, ", "),
        None => *parsed.operands.get(name.parse::<usize>().ok()?)?,
    };
    let shown = PartialBuf::from_word(if shows_value { value } else { Partial::EMPTY });
    (!value.is_empty()).then(|| Detail { name: name.into(), value: Some(shown) })
}

pub fn posted(command: &Command, parsed: &Parsed, call: &mut Call) -> Posted {
    // A secret's value is sent encrypted, and is never to be shown.
    if command.name == "secret set" {
        return Posted::default();
    }
    let first = |names: &[&str]| names.iter().find_map(|name| parsed.value(name));
    let file = first(&BODY_FILES).map(|path| call.quote(path));
    let body = first(&BODIES).or(file).filter(|_| command.name != "variable set");
    let text = |word: Option<Partial>| PartialBuf::from_word(word.unwrap_or_default());
    let mut posted = Posted { title: text(first(&TITLES)), body: text(body), ..Posted::default() };
    if let Some(path) = first(&BODY_FILES).filter(|_| body == file && file.is_some_and(Partial::is_unknown)) {
        posted.body_now = Some(call.read(path)).filter(|text| !text.is_unknown()).map(PartialBuf::from_word);
    }
    let mut words: Vec<Partial> =
        parsed.flags.iter().filter(|(flag, _)| *flag != "repo").filter_map(|(_, value)| *value).chain(file).collect();
    if body.is_none() && BODY_MAKERS.iter().any(|flag| parsed.is_on(flag)) {
        posted.body = PartialBuf::unknown();
    }
    let first_operand = words.len();
    match (command.name, &parsed.operands[..]) {
        ("gist create", []) => words.push(call.read(literal("-"))),
        ("gist create", paths) => words.extend(paths.iter().take(GIST_FILES).map(|path| call.read(*path))),
        (_, operands) => words.extend(operands),
    }
    if command.name == "gist create" {
        let unread = (parsed.operands.len() > GIST_FILES).then_some(Partial::UNKNOWN);
        let files = Vec::from_iter(words[first_operand..].iter().copied().chain(unread));
        posted.title = std::mem::replace(&mut posted.body, text(Some(Partial::join(call.arena(), &files, "\n\n"))));
    }
    words.into_iter().for_each(|word| posted.search(word));
    posted
}

/// What the command line does, but for where and with what text. Nothing if it changes nothing on GitHub.
pub fn effect(command: &'static Command, parsed: &Parsed, arena: &Bump) -> Option<Effect> {
    let applies = |(flag, _): &&(Option<&str>, Kind)| {
        flag.map_or(parsed.operands.is_empty(), |flag| is_given(command, parsed, flag))
    };
    let (flag, kind) = command.exceptions.iter().find(applies).copied().unwrap_or((None, command.kind));
    let severity = match kind {
        Kind::Read | Kind::Local => return None,
        Kind::Destructive => Severity::Destructive,
        Kind::Drastic => Severity::Drastic,
        Kind::Write | Kind::Opaque | Kind::Extension => Severity::Plain,
    };
    let given: Vec<_> = flag.filter(|_| severity > Severity::Plain).into_iter().collect();
    let has_unknown_flags =
        parsed.operands.len() > 1 && parsed.operands.iter().any(|word| word.starts_with(&*Partial::WORDS));
    let may_be_hidden =
        given.is_empty() && command.grave_flags().any(|flag| has_unknown_flags || parsed.is_undecided(flag));
    let mentioned = command.sentence.map_or(&[][..], |sentence| sentence.details);
    Some(Effect {
        operation: Operation::Command(command),
        severity,
        doubt: (kind == Kind::Opaque).then_some(Doubt::OtherCode),
        details: mentioned
            .iter()
            .filter_map(|&(name, shows_value)| detail(command, parsed, name, shows_value, arena))
            .collect(),
        grave_flags: GraveFlags { given, may_be_hidden },
        ..Effect::default()
    })
}

pub fn judge(command: &'static Command, parsed: &Parsed, call: &mut Call) -> Run {
    let Some(effect) = effect(command, parsed, call.arena()) else { return Run::default() };
    let effect = Effect { posted: posted(command, parsed, call), ..effect };
    let targets = placement::targets(command, parsed, call);
    let affordable = targets.into_iter().take_while(|_| call.afford(effect.posted.body.len() / 16));
    Run {
        effects: affordable.map(|target| Effect { target, ..effect.clone() }).collect(),
        has_later_steps: LATER_STEPS.iter().any(|flag| parsed.has(flag)),
        ..Run::default()
    }
}
