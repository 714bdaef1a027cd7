//! Assignments: `a=b`, `a+=b`, `a[1]=b` and `a=(b c)`.
//!
//! The variable may then hold the value of any reading of the right-hand side.

use super::expand::Expander;
use super::shell::Shell;
use super::store::Value;
use super::variables::{INHERITED, ShellOption, weight};
use super::{arithmetic, jumps, repeats, scripts};
use crate::shell::Partial;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Part, Word, name_length};

/// The variable that an assignment sets.
pub fn assigned_name<'a>(word: Word<'a>) -> &'a str {
    if let [Part::Bare(first), ..] = word { &first[..name_length(first)] } else { "_" }
}

/// Whether programs run a variable of this name as a command.
fn names_a_command(name: &str) -> bool {
    ["PAGER", "BROWSER", "EDITOR", "VISUAL", "_COMMAND"].iter().any(|end| name.ends_with(end))
}

pub fn assign<'a>(shell: &mut Shell<'a, '_>, word: Word<'a>, exports: bool) -> Walk {
    let name = assigned_name(word);
    // A list that is added to in each of many branches would be read once for each way through them.
    if shell.is_hurried() && matches!(word, [Part::Bare(start), ..] if start[name.len()..].starts_with("+=")) {
        let key = shell.variables.saved(name)[0].0;
        if shell.variables.get(name).len() > 3 && !repeats::holds_clue(shell, &[key]) {
            shell.variables.widen(key);
        }
    }
    let name = if name == "argv" && shell.is_zsh() { "@" } else { name };
    let values = Expander::each(shell, &mut |reading| new_value(reading, name, word))?;
    shell.budget.spend(values.iter().map(|value| weight(value)).sum())?;
    values.iter().copied().flatten().try_for_each(|text| repeats::note(shell, *text))?;
    shell.variables.set_any(name, &values);
    if exports {
        shell.variables.export(name, Some(true));
    }
    if exports && shell.is_tainted && names_a_command(name) {
        shell.guess(&mut |shell| scripts::child_shell(shell, shell.variables.text(name), &[Partial::UNKNOWN]))?;
    }
    Ok(())
}

/// A variable that the command never set is taken to be empty, as in `args+=(-q)`.
fn earlier<'a>(reading: &mut Expander<'_, 'a, '_>, name: &'a str) -> Walk<Value<'a>> {
    reading.chosen(name).map(|value| if value == INHERITED { &[] } else { value })
}

fn new_value<'a>(reading: &mut Expander<'_, 'a, '_>, name: &'a str, word: Word<'a>) -> Walk<Value<'a>> {
    let arena = reading.shell.arena;
    if let [Part::Bare(target), Part::Array(elements)] = word {
        let mut value = if target.ends_with("+=") { earlier(reading, name)?.to_vec() } else { Vec::new() };
        for element in reading.fields(elements)? {
            let key_end = element.starts_with('[').then(|| element.find("]=")).flatten();
            value.push(element.slice(key_end.map_or(0, |at| at + 2)..));
        }
        // zsh's `a[2]=(x y)` splices.
        let value = if target.contains('[') {
            let elements = earlier(reading, name)?;
            reading.shell.variables.unknown(&[elements, &value])
        } else {
            arena.alloc_slice_copy(&value)
        };
        reading.shell.variables.note_array(value);
        return Ok(value);
    }
    let (target, mut text) = reading.text(word)?.split_once('=').unwrap_or_default();
    if matches!(word, [Part::Bare(first), ..] if first.get(target.len()..).is_some_and(|rest| rest.starts_with("=~/")))
    {
        text = Partial::concat(arena, &[reading.shell.variables.text("HOME"), text.slice(1..)]);
    }
    if reading.shell.is_zsh() {
        match reading.option(ShellOption::KshArrays) {
            Some(true) if name != "@" => {}
            is_on => {
                return zsh_value(reading, name, target.slice(assigned_name(word).len()..), text, is_on == Some(false));
            }
        }
    }
    if target == name {
        // On an array, this sets the first element alone.
        if !reading.shell.variables.get(name).iter().any(|value| value.len() > 1) {
            return Ok(arena.alloc([text]));
        }
        return Ok(arena.alloc_slice_copy(&[&[text], earlier(reading, name)?.get(1..).unwrap_or_default()].concat()));
    }
    let mut elements = earlier(reading, name)?.to_vec();
    let index = target.part(target.as_str()[name.len()..].trim_end_matches('+').trim_matches(['[', ']']));
    arithmetic::evaluate(reading.shell, index)?;
    let position = if index.is_empty() { Some(0) } else { index.parse().ok().filter(|&at| at <= elements.len()) };
    // If which element is set is not known, no element is.
    let Some(position): Option<usize> = position else {
        return Ok(reading.shell.variables.unknown(&[&elements, &[text]]));
    };
    match elements.get_mut(position) {
        Some(element) if target.ends_with('+') => {
            reading.shell.budget.copy(element.len())?;
            *element = Partial::concat(arena, &[*element, text]);
        }
        Some(element) => *element = text,
        None => elements.push(text),
    }
    Ok(arena.alloc_slice_copy(&elements))
}

/// The same in zsh, where `how` is what stands between the name and the `=`.
fn zsh_value<'a>(
    reading: &mut Expander<'_, 'a, '_>,
    name: &'a str,
    how: Partial<'a>,
    text: Partial<'a>,
    counts_from_one: bool,
) -> Walk<Value<'a>> {
    let arena = reading.shell.arena;
    if how.is_empty() && (counts_from_one || reading.shell.variables.get(name).iter().all(|value| value.len() < 2)) {
        return Ok(arena.alloc([text]));
    }
    // A subscript that is not valid ends the shell.
    if how.starts_with('[') {
        jumps::may_abort(reading.shell, reading.shell.flow.all());
    }
    let (before, index) = (earlier(reading, name)?, how.part(how.as_str().trim_matches(['[', ']'])));
    arithmetic::evaluate(reading.shell, index)?;
    let (is_array, mut elements) = (reading.shell.variables.is_array(before), before.to_vec());
    match (how.as_str(), before, index.parse::<usize>()) {
        ("+", [], _) => return Ok(arena.alloc([text])),
        ("+", [start], _) if !is_array => {
            reading.shell.budget.copy(start.len())?;
            return Ok(arena.alloc([Partial::concat(arena, &[*start, text])]));
        }
        ("+", ..) if counts_from_one => elements.push(text),
        (_, _, Ok(at @ 1..))
            if counts_from_one && is_array && at <= before.len() + 1 && !before.iter().any(|one| one.is_many()) =>
        {
            elements.splice(at - 1..at.min(before.len()), [text]);
        }
        _ => return Ok(reading.shell.variables.unknown(&[before, &[text]])),
    }
    let value = arena.alloc_slice_copy(&elements);
    reading.shell.variables.note_array(value);
    Ok(value)
}
