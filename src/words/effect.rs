//! An effect → its sentence. Give these a masked effect: they show every text in it as it is.

use super::message::{self, OPERATIONS};
use super::target::{repository, selector};
use crate::github::{Doubt, Effect, Operation};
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

/// The operation's own sentence with its notes, if the catalogue has one.
fn from_catalogue(effect: &Effect) -> Option<String> {
    let (template, notes) = OPERATIONS[effect.operation.sentence()?.place];
    let target = &effect.target;
    let blank = |name: &str| match name {
        "repo" => Some(repository(target)),
        "pr" => Some(selector(target).map_or_else(|| message::current_pull_request().into(), message::pull_request)),
        "issue" => Some(selector(target).map_or_else(|| message::some_issue().into(), message::issue)),
        "branch" => target.branch.as_ref().map(ToString::to_string),
        _ => match name.strip_prefix('?') {
            Some(name) => effect.detail(name).map(|_| String::new()),
            None => effect.detail(name).map(ToString::to_string),
        },
    };
    let sentence = fill(template, &blank)?;
    if effect.details.is_empty() {
        return Some(sentence);
    }
    let undecided = effect.details.iter().filter(|detail| detail.value.is_none() && detail.name.starts_with("--"));
    let notes = notes.split_terminator("; ").filter_map(|note| fill(note, &blank));
    let notes: Vec<_> = notes.chain(undecided.map(|detail| message::undecided_flag(&detail.name))).collect();
    Some(if notes.is_empty() { sentence } else { message::with_notes(sentence, notes.join(", ")) })
}

fn action(effect: &Effect) -> String {
    let sentence = match (&effect.operation, from_catalogue(effect)) {
        (Operation::Rest { method, path, .. }, Some(sentence)) => {
            return message::worded_request(sentence, method, path);
        }
        (Operation::Rest { method, path, .. }, None) => message::any_request(method, path),
        (Operation::Mutation(field), _) => message::any_mutation(field),
        (operation, sentence) => return sentence.unwrap_or_else(|| message::any_command(operation.name())),
    };
    effect.target.host.as_ref().map_or(sentence.clone(), |host| message::request_on_host(sentence, host))
}

fn why(doubt: Doubt, effect: &Effect) -> String {
    let about = effect.subject_of_doubt();
    let endpoint = || if about.is_blank('/') { message::the_api().into() } else { about.to_string() };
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
            Operation::Rest { method, path, .. } => message::doubt_endpoint(method, path),
            _ => message::doubt_arguments(endpoint()),
        },
        Doubt::Document => message::doubt_document().into(),
        Doubt::Mutation => message::doubt_mutation().into(),
        Doubt::OptionsFile => message::doubt_options_file().into(),
        Doubt::ManyUrls => message::doubt_many_urls(about),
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
