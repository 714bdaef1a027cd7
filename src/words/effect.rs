//! An effect → its sentence. Give these a masked effect: they show every text in it as it is.

use super::identifier::from_name;
use super::message::{self, OPERATIONS};
use super::target::{repository, selector};
use crate::github::{Doubt, Effect, Operation, Way, mcp};
use crate::shell::limits;

/// Fills in an operation's sentence, as the catalogue explains. Nothing if a blank that it needs cannot be filled.
fn fill(template: &str, blank: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let (mut text, mut rest) = (String::new(), template);
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'[' | b'{')) {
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

/// The operation's own sentence and the notes on it, if the catalogue has one.
fn from_catalogue(effect: &Effect) -> Option<(String, Vec<String>)> {
    let [template, notes] = OPERATIONS[effect.operation.sentence()?.place].each_ref().map(message::pick);
    let target = &effect.target;
    let undecided = effect.details.iter().filter(|detail| detail.value.is_none() && detail.name.starts_with("--"));
    let blank = |name: &str| match name {
        "sure" => (undecided.clone().next().is_none() && effect.detail(Effect::MAYBE_BY).is_none()).then(String::new),
        "named" => target.repository.as_ref().filter(|name| !name.is_blank('/')).map(|_| repository(target)),
        "repo" => Some(repository(target)),
        "pr" if effect.way.is_some() && selector(target).is_none() => Some(message::some_pull_request().into()),
        "pr" => Some(selector(target).map_or_else(|| message::current_pull_request().into(), message::pull_request)),
        "issue" if effect.may_be_on_pull_request() => {
            Some(selector(target).map_or_else(|| message::some_issue_or_pull().into(), message::issue_or_pull))
        }
        "issue" => Some(selector(target).map_or_else(|| message::some_issue().into(), message::issue)),
        "branch" => target.branch.as_ref().map(ToString::to_string),
        _ => match name.strip_prefix('?') {
            Some(name) => effect.detail(name).map(|_| String::new()),
            None => effect.detail(name).map(ToString::to_string),
        },
    };
    let sentence = fill(template, &blank)?;
    if effect.details.is_empty() {
        return Some((sentence, Vec::new()));
    }
    let mut notes = Vec::from_iter(notes.split_terminator("; ").filter_map(|note| fill(note, &blank)));
    // A call of the API has fields, and no flags.
    let spelled = |flag: &str| flag.trim_start_matches(|c| c == '-' && effect.way.is_some()).to_owned();
    notes.extend(undecided.map(|detail| message::undecided_flag(spelled(&detail.name))));
    Some((sentence, notes))
}

/// The sentence for an operation that has none in the catalogue, and the note that says how it is made.
fn unnamed(way: &Way, effect: &Effect) -> (String, Vec<String>) {
    let target = &effect.target;
    match way {
        Way::Rest { method, path, route: None } => (message::any_request(method, path), Vec::new()),
        Way::Rest { method, path, .. } if target.repository.is_none() && target.folder.is_none() => {
            (from_name(way), vec![format!("{method} {path}")])
        }
        Way::Rest { method, path, .. } => {
            (message::in_repository(from_name(way), repository(target)), vec![format!("{method} {path}")])
        }
        Way::Mutation(name) | Way::Tool(name) => (from_name(way), vec![message::by_mutation(name)]),
    }
}

fn action(effect: &Effect) -> String {
    let (mut sentence, mut notes) = match &effect.operation {
        Operation::Unnamed(way) => unnamed(way, effect),
        operation => from_catalogue(effect).unwrap_or_else(|| (message::any_command(operation.name()), Vec::new())),
    };
    if let Some(host) =
        effect.target.host.as_ref().filter(|host| !sentence.contains(&[&host.to_string(), "/"].concat()))
    {
        sentence = message::on_host(sentence, host);
    }
    notes.extend(effect.detail(Effect::BY).map(message::by_program));
    notes.extend(effect.detail(Effect::MAYBE_BY).map(message::maybe_by_program));
    notes.extend(effect.fields.iter().map(ToString::to_string));
    notes.extend(effect.detail(Effect::MAY_BE).map(|others| match others.is_empty() {
        true => message::unknown_fields().into(),
        false => message::may_also_be(others),
    }));
    if !effect.mentions.is_empty() {
        notes.push(message::mentions(Vec::from_iter(effect.mentions.iter().map(ToString::to_string)).join(" ")));
    }
    if notes.is_empty() { sentence } else { message::with_notes(sentence, notes.join(", ")) }
}

/// What the write does and to what, with no notes and no quote.
pub fn bare_action(effect: &Effect) -> String {
    match &effect.operation {
        Operation::Unnamed(way) => unnamed(way, effect).0,
        _ => from_catalogue(effect).map_or_else(|| summary(effect), |(sentence, _)| sentence),
    }
}

fn why(doubt: Doubt, effect: &Effect) -> String {
    let about = effect.subject_of_doubt();
    let endpoint = || if about.is_blank('/') { message::the_api().into() } else { about.to_string() };
    let tool = || if let Some(Way::Tool(tool)) = effect.way() { tool.as_str() } else { "" };
    match doubt {
        Doubt::Syntax => message::doubt_syntax().into(),
        Doubt::Size => message::doubt_size(limits::MAX_BYTES / 1024),
        Doubt::Depth => message::doubt_depth(limits::MAX_DEPTH),
        Doubt::Nesting => message::doubt_nesting(limits::MAX_NESTING),
        Doubt::Work => message::doubt_work().into(),
        Doubt::UnknownText => message::doubt_unknown_text().into(),
        Doubt::EditedScript => message::doubt_edited_script().into(),
        Doubt::ForeignCode => message::doubt_foreign_code(about),
        Doubt::Powershell => message::doubt_powershell().into(),
        Doubt::Alias => message::doubt_alias(about),
        Doubt::UnknownCommand => message::doubt_unknown_command(about),
        Doubt::UnlistedCommand => message::doubt_unlisted_command(about),
        Doubt::Extension => message::doubt_extension(about),
        Doubt::OtherCode => message::doubt_other_code(effect.operation.name(), action(effect)),
        Doubt::Arguments => message::doubt_arguments(endpoint()),
        Doubt::Method => message::doubt_method(endpoint()),
        Doubt::Endpoint => match &effect.operation {
            Operation::Unnamed(Way::Rest { method, path, .. }) => message::doubt_endpoint(method, path),
            _ => message::doubt_arguments(endpoint()),
        },
        Doubt::Document => message::doubt_document().into(),
        Doubt::Mutation => message::doubt_mutation().into(),
        Doubt::OptionsFile => message::doubt_options_file().into(),
        Doubt::ManyUrls => message::doubt_many_urls(about),
        Doubt::UnknownTool => message::doubt_unknown_tool(tool(), repository(&effect.target)),
        Doubt::ToolInput => message::doubt_tool_input(tool(), mcp::MAX_INPUT_BYTES >> 10, mcp::MAX_VALUES),
        Doubt::MoreWrites => message::more_writes(about),
    }
}

/// What the write does, to what, and the start of what it posts.
pub fn summary(effect: &Effect) -> String {
    let sentence = match effect.doubt {
        None => action(effect),
        Some(Doubt::MoreWrites) => why(Doubt::MoreWrites, effect),
        Some(doubt) => message::cannot_tell(why(doubt, effect)),
    };
    if effect.quote.is_empty() { sentence } else { message::with_quote(sentence, &effect.quote) }
}
