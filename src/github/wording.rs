//! Fills in the table's sentences.
//!
//! `{0}` is an operand, `{*}` all of them, and `{--flag}` a flag's value, or nothing for a switch that
//! is on. `[a|b]` is the first choice whose blanks can all be filled, and may be none.

use super::table::Command;
use crate::shell::flags::Parsed;
use crate::shell::{Call, hole};

/// The flags in the table's sentences whose values add up. Of any other flag, gh keeps the last value.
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

pub fn fill(template: &str, blank: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let (mut text, mut rest) = (String::new(), template);
    while let Some(at) = rest.find(['[', '{']) {
        let is_choice = rest.as_bytes()[at] == b'[';
        let (inner, after) = rest[at + 1..].split_once(if is_choice { ']' } else { '}' })?;
        text.push_str(&rest[..at]);
        text.push_str(&match is_choice {
            true => inner.split('|').find_map(|choice| fill(choice, blank)).unwrap_or_default(),
            false => blank(inner)?,
        });
        rest = after;
    }
    Some(text + rest)
}

/// The repository that gh would pick with no `--repo`.
pub fn default_repository(call: &Call) -> String {
    match (call.variable("GH_REPO"), call.variable("PWD")) {
        (Some(repository), _) => named_repository(repository),
        (None, None | Some(hole::START)) => "this folder's repository".into(),
        (None, Some(folder)) => format!("the repository of folder {}", hole::shown(folder).trim_start_matches("./")),
    }
}

pub fn named_repository(name: &str) -> String {
    if name.trim_matches(|c| hole::is_hole(c) || c == '/').is_empty() { "repository …".into() } else { name.into() }
}

/// `pull request #42`, from a number, a branch or nothing known.
pub fn numbered(noun: &str, selector: &str) -> String {
    match selector.trim_start_matches('#') {
        "" => format!("{noun} #…"),
        number if number.chars().all(|c| c.is_ascii_digit() || hole::is_hole(c)) => format!("{noun} #{number}"),
        _ => format!("{noun} {selector}"),
    }
}

/// The repository and number in `https://github.com/acme/app/pull/42`.
fn from_url(url: &str) -> Option<(String, &str)> {
    match url.split_once("://")?.1.split(['/', '#', '?']).collect::<Vec<_>>()[..] {
        [_, owner, name, "pull" | "issues" | "discussions", number, ..] => Some((format!("{owner}/{name}"), number)),
        _ => None,
    }
}

pub fn describe(command: &Command, parsed: &Parsed, call: &Call) -> String {
    let first = parsed.operands.first().copied();
    let url = first.and_then(from_url);
    let selectors = |noun: &str| {
        let one = |selector: &&str| numbered(noun, from_url(selector).map_or(selector, |(_, number)| number));
        first.map(|_| {
            parsed
                .operands
                .iter()
                .take(if command.name == "issue edit" { usize::MAX } else { 1 })
                .map(one)
                .collect::<Vec<_>>()
                .join(", ")
        })
    };
    let blank = |name: &str| match name {
        "repo" => {
            let named = url.as_ref().map(|(repository, _)| repository.as_str()).or(parsed.value("repo"));
            Some(named.map_or_else(|| default_repository(call), named_repository))
        }
        "pr" => selectors("pull request").or(Some("the current branch's pull request".into())),
        "issue" => selectors("issue").or(Some("an issue".into())),
        "project" => fill("[project {0}|a project][ of {--owner}]", &|name| operand_or_flag(command, parsed, name)),
        "codespace" => fill("[codespace {--codespace}|a codespace]", &|name| operand_or_flag(command, parsed, name)),
        _ => operand_or_flag(command, parsed, name),
    };
    let notes: Vec<_> = command
        .notes
        .split_terminator("; ")
        .filter_map(|note| {
            // A note that has words after its flag says only that the flag was given.
            match note.strip_prefix("{--").and_then(|note| note.split_once('}')).filter(|(_, words)| !words.is_empty())
            {
                Some((flag, words)) => blank(&["--", flag].concat()).map(|_| words.into()),
                None => fill(note, &blank),
            }
        })
        .chain(undecided_switches(command, parsed))
        .collect();
    let sentence = fill(command.wording, &blank).unwrap_or_else(|| format!("Run `gh {}`", command.name));
    if notes.is_empty() { sentence } else { format!("{sentence} ({})", notes.join(", ")) }
}

/// A note for each switch that would change the sentence if it were on, where that is not known.
fn undecided_switches(command: &Command, parsed: &Parsed) -> impl Iterator<Item = String> {
    let has_any = parsed.flags.iter().any(|(_, value)| value.is_some_and(|value| !hole::is_known(value)));
    [command.wording, command.notes]
        .into_iter()
        .filter(move |_| has_any)
        .flat_map(|template| template.split("{--").skip(1))
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(|flag| parsed.is_undecided(flag) && !command.flags.takes_value(flag))
        .map(|flag| format!("--{flag} may be on"))
}

fn operand_or_flag(command: &Command, parsed: &Parsed, name: &str) -> Option<String> {
    let text = match name.strip_prefix("--") {
        Some(flag) if !parsed.has(flag) => return None,
        Some(flag) if !command.flags.takes_value(flag) => return parsed.is_on(flag).then(String::new),
        Some(flag) if LISTS.contains(&flag) => parsed.values(flag).collect::<Vec<_>>().join(", "),
        Some(flag) => parsed.value(flag)?.into(),
        None if name == "*" => parsed.operands.join(", "),
        None => String::from(*parsed.operands.get(name.parse::<usize>().ok()?)?),
    };
    (!text.is_empty()).then_some(text)
}
