//! Applies the rows of `data/forms.tsv`, whose header explains them, to the fields of a call.

use super::fields::{Fields, Fit};
use super::shown::is_naming;
use crate::github::table::{Command, FORMS, Form};
use crate::github::{Effect, Operation, command};
use crate::shell::flags::Parsed;
use crate::shell::{Partial, PartialBuf, literal};
use bumpalo::Bump;

#[derive(Debug, Default)]
pub struct Found {
    pub effects: Vec<Effect>,
    /// What it may do as well or instead, depending on a field that is not known.
    pub may_be: Vec<Effect>,
    /// A field that decides what it does is not known.
    pub is_unsure: bool,
    pub only_reads: bool,
    /// The fields that the effects' sentences account for.
    pub used: Vec<&'static str>,
}

/// Whether `value` is `wanted`, or with a `*` after that, starts so.
fn compare(value: &PartialBuf, wanted: &str) -> Fit {
    let (start, prefix) = (value.known_ends().0.as_bytes(), wanted.trim_end_matches('*').as_bytes());
    let shared = start.len().min(prefix.len());
    let is_prefix = prefix.len() < wanted.len();
    match value.known() {
        _ if !start[..shared].eq_ignore_ascii_case(&prefix[..shared]) => Fit::No,
        _ if is_prefix && shared == prefix.len() => Fit::Yes,
        Some(_) => (start.len() == prefix.len()).into(),
        // An id is not known to be a pull request's, and the row after this one allows for that.
        None if start.len() > prefix.len() || wanted == "PR_*" => Fit::No,
        None => Fit::Maybe,
    }
}

/// How well a condition holds, and the field that it is about.
fn holds(condition: &'static str, fields: &Fields) -> (Fit, &'static str) {
    if let Some((key, other)) = condition.split_once("!=") {
        let other = fields.get(other).map(PartialBuf::known);
        let differs = |value: &PartialBuf| match (value.known(), other) {
            (_, None) => Fit::Yes,
            (Some(value), Some(Some(other))) => (value != other).into(),
            _ => Fit::Maybe,
        };
        return (fields.fit(key, &differs), key);
    }
    match condition.split_once('=') {
        _ if condition == "?" => (Fit::Maybe, ""),
        Some((key, wanted)) => (fields.fit(key, &|value| compare(value, wanted)), key),
        None => (fields.fit(condition, &|_| Fit::Yes), condition),
    }
}

/// A branch or a tag by its short name.
fn short_name(name: Partial<'_>) -> Partial<'_> {
    let name = name.strip_prefix("refs/").unwrap_or(name);
    name.strip_prefix("heads/").or(name.strip_prefix("tags/")).unwrap_or(name)
}

/// One row's command line, as it is filled in from a call's fields.
struct Filling<'f> {
    fields: &'f Fields,
    arena: &'f Bump,
    parsed: Parsed<'f>,
    branch: Option<PartialBuf>,
}

impl<'f> Filling<'f> {
    /// The value of `{a|b}`, for the flag `flag` or for an operand.
    fn value(&mut self, keys: &str, flag: &str, command: &Command) -> Option<Partial<'f>> {
        let mut keys = keys.split('|').map(|key| if key == "." { "" } else { key });
        let is_ref = matches!(flag, "branch" | "tag");
        let Some(key) = keys.clone().find(|key| self.fields.get(key).is_some()) else {
            // Without these, the sentence would claim a default.
            let has_default = is_ref || (!flag.is_empty() && !command.flags.takes_value(flag));
            return (has_default && keys.any(|key| self.fields.may_hide(key))).then_some(Partial::UNKNOWN);
        };
        // A node's id is no name that a person would know, or that a rule could match.
        if is_ref && is_naming(key) {
            return Some(Partial::UNKNOWN);
        }
        let values = self.fields.values(key).map(PartialBuf::as_word);
        let values: Vec<_> = values.map(|value| if is_ref { short_name(value) } else { value }).collect();
        if let ("branch", [name]) = (flag, &values[..]) {
            self.branch = Some(PartialBuf::from_word(*name));
        }
        Some(Partial::join(self.arena, &values, ", "))
    }

    fn add(&mut self, word: &'static str, command: &Command) {
        let (flag, spelled) = match word.strip_prefix("--") {
            Some(flag) => flag.split_once('=').unwrap_or((flag, "true")),
            None => ("", word),
        };
        let value = match spelled.strip_prefix('{') {
            Some(keys) => self.value(keys.trim_end_matches('}'), flag, command),
            None => Some(literal(spelled)),
        };
        match value {
            _ if flag.is_empty() => self.parsed.operands.push(value.unwrap_or_default()),
            Some(_) => self.parsed.flags.push((flag, value)),
            None => {}
        }
    }
}

/// `is_settled` is false for a row that only stands in for the rows before it, whose switches are then left out.
fn effect(form: &Form, fields: &Fields, is_settled: bool) -> Option<Effect> {
    let (command, arena) = (form.command?, &Bump::new());
    let mut filling = Filling { fields, arena, parsed: Parsed::default(), branch: None };
    form.arguments.iter().filter(|word| is_settled || word.contains('{')).for_each(|word| filling.add(word, command));
    let mut effect = command::effect(command, &filling.parsed, arena)?;
    effect.target.branch = filling.branch;
    Some(effect)
}

/// `rows` are the places in the table of one name's rows.
pub fn find(rows: &[u16], fields: &Fields) -> Found {
    let mut found = Found::default();
    for form in rows.iter().map(|&row| &FORMS[usize::from(row)]) {
        let conditions = Vec::from_iter(form.conditions.iter().map(|condition| holds(condition, fields)));
        let is_left = |(key, _): &(String, PartialBuf)| !found.used.contains(&key.as_str()) && !is_naming(key);
        let has_more =
            found.effects.is_empty() || fields.is_incomplete || fields.all[fields.in_path..].iter().any(is_left);
        match conditions.iter().map(|(fit, _)| *fit).min().unwrap_or(has_more.into()) {
            Fit::No => {}
            Fit::Maybe => {
                found.is_unsure |= form.conditions != ["?"];
                found.may_be.extend(effect(form, fields, true));
            }
            Fit::Yes => {
                let blanks = form.arguments.iter().filter_map(|word| word.split(['{', '}']).nth(1));
                let shown = blanks.filter_map(|keys| keys.split('|').find(|key| fields.get(key).is_some()));
                found.used.extend(conditions.iter().map(|(_, key)| *key).chain(shown));
                let is_same = |other: &Effect| form.command.map(Operation::Command).as_ref() == Some(&other.operation);
                let is_settled = !conditions.is_empty() || !found.may_be.iter().any(is_same);
                found.only_reads = form.command.is_none();
                found.effects.extend(effect(form, fields, is_settled));
                if !form.is_partial {
                    break;
                }
            }
        }
    }
    found
}
