//! Expands `$name` and `${name…}`: positions, elements, defaults, slices, trims and replacements.

use super::{Expander, Fields};
use crate::secrets;
use crate::shell::Partial;
use crate::shell::eval::store::Value;
use crate::shell::eval::variables::{ShellOption, weight};
use crate::shell::eval::{arithmetic, jumps, zsh};
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Parameter, bare};
use wildmatch::WildMatch;

/// Patterns are applied to values up to this long, which covers any path or name.
const MAX_TRIMMED: usize = 256;

/// `text` without the start or end that `pattern` matches, as `#`, `##`, `%` and `%%` say.
fn trimmed<'a>(text: &'a str, operator: &str, pattern: &str) -> &'a str {
    let pattern = WildMatch::new(pattern);
    let mut cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    if matches!(operator, "##" | "%") {
        cuts.reverse();
    }
    let mut halves = cuts.into_iter().map(|at| text.split_at(at));
    let kept = match operator {
        "#" | "##" => halves.find(|(start, _)| pattern.matches(start)).map(|(_, end)| end),
        _ => halves.find(|(_, end)| pattern.matches(end)).map(|(start, _)| start),
    };
    kept.unwrap_or(text)
}

impl<'a> Expander<'_, 'a, '_> {
    pub(super) fn parameter(&mut self, parameter: &'a Parameter<'a>, is_quoted: bool, fields: &mut Fields<'a>) -> Walk {
        let (value, is_list) = self.elements(parameter)?;
        let Some(value) = self.operated(value, is_list, parameter, is_quoted)? else {
            return self.nested(&mut |reading| reading.parts(parameter.operand, fields, true));
        };
        if !is_list {
            let joined = if let [only] = value { *only } else { Partial::join(self.shell.arena, value, " ") };
            return self.insert(joined, is_quoted, fields);
        }
        for (index, &element) in value.iter().enumerate() {
            if index > 0 {
                fields.end();
            }
            if element == Partial::WORDS { fields.push(element) } else { self.insert(element, is_quoted, fields)? }
        }
        Ok(())
    }

    /// A value after the parameter's operator. Nothing, where the unquoted operand takes its place.
    pub(super) fn operated(
        &mut self,
        mut value: Value<'a>,
        is_list: bool,
        parameter: &'a Parameter<'a>,
        is_quoted: bool,
    ) -> Walk<Option<Value<'a>>> {
        let (arena, watchlist) = (self.shell.arena, self.shell.watchlist);
        self.shell.budget.spend(weight(value))?;
        let Parameter { name, operator, operand, .. } = *parameter;
        let may_be_unset = value.first().is_none_or(|first| first.is_empty() || first.is_unknown());
        if may_be_unset && (operator.ends_with('?') || self.shell.variables.option(ShellOption::NoUnset) != Some(false))
        {
            jumps::may_abort(self.shell, self.shell.flow.all());
        }
        if operator.ends_with(['-', '=', '+']) {
            let is_empty = value.is_empty() || (operator.starts_with(':') && value == [Partial::EMPTY]);
            // An unknown value is read twice, as unset and as set, together with every other such value.
            let is_unset = match value {
                [only] if only.is_unknown() => self.choices.pick(":-", 2).map(|index| index == 0),
                _ => Some(is_empty),
            };
            if is_unset.is_none() {
                value = arena.alloc([watchlist.made_from([self.text(operand)?, value[0]])]);
            } else if is_unset != Some(operator.ends_with('+')) {
                if !operator.ends_with('=') && !is_quoted {
                    return Ok(None);
                }
                value = arena.alloc([self.text(operand)?]);
                if operator.ends_with('=') {
                    let values = [self.shell.variables.get(name), &[value]].concat();
                    self.shell.variables.set_any_named(Partial::from_walk(name), &values);
                }
            } else if operator.ends_with('+') {
                value = &[];
            }
        } else if !operator.is_empty() {
            let operand = self.text(operand)?;
            if operator == ":" {
                arithmetic::evaluate(self.shell, operand)?;
            }
            value = self.edited(value, is_list, parameter, operand)?;
        }
        Ok(Some(value))
    }

    /// A variable's value in this reading, with a hole for a secret.
    pub(super) fn concealed(&mut self, name: &'a str) -> Walk<Value<'a>> {
        let value = self.chosen(name)?;
        let conceal = |element: &Partial<'a>| self.shell.variables.concealed(name, *element);
        Ok(if secrets::is_secret_name(name) {
            self.shell.arena.alloc_slice_fill_iter(value.iter().map(conceal))
        } else {
            value
        })
    }

    /// The elements that a parameter names, and whether they stay separate words when quoted.
    fn elements(&mut self, parameter: &'a Parameter<'a>) -> Walk<(Value<'a>, bool)> {
        let index = parameter.index.map(|index| self.text(index)).transpose()?;
        index.map_or(Ok(()), |index| arithmetic::evaluate(self.shell, index))?;
        let name = match parameter.prefix {
            "" => parameter.name,
            "!" if index.is_none() => self.shell.variables.text(parameter.name).as_str(),
            _ => return Ok((&[Partial::UNKNOWN], false)),
        };
        let is_literal = parameter.index.is_none_or(|index| bare(index).is_some());
        let (name, position) = match (name, index.map(Partial::as_str), name.parse::<usize>()) {
            ("#" | "?" | "$" | "!" | "-", ..) => return Ok((&[Partial::UNKNOWN], false)),
            ("@" | "*", ..) => return Ok((self.chosen("@")?, name == "@")),
            (_, Some(all @ ("@" | "*")), _) => return Ok((self.concealed(name)?, all == "@")),
            (_, _, Ok(number @ 1..)) => ("@", Some(number - 1)),
            (_, None, _) => (name, Some(0)),
            (_, Some(index), _) => (name, index.parse().ok().filter(|_| is_literal)),
        };
        let all = self.concealed(name)?;
        self.shell.budget.spend(all.len() / 4)?;
        let position = position.or_else(|| self.choices.pick(name, all.len().max(1)));
        // After an unknown number of elements, no position is known.
        if let Some(at) = position.filter(|&at| all.iter().take(at + 1).all(|element| !element.is_many())) {
            return Ok((all.get(at..=at).unwrap_or_default(), false));
        }
        let element = match self.shell.variables.made_from(&[all]) {
            _ if all.iter().all(|element| element.is_number()) => &[Partial::NUMBERS],
            Partial::UNKNOWN if position.is_some() => &[Partial::WORDS],
            unknown => &*self.shell.arena.alloc([unknown]),
        };
        Ok((element, false))
    }

    /// A value after a slice, a trim, a replacement or a change of case.
    fn edited(
        &mut self,
        value: Value<'a>,
        is_list: bool,
        parameter: &Parameter,
        operand: Partial<'a>,
    ) -> Walk<Value<'a>> {
        let (arena, watchlist, operator) = (self.shell.arena, self.shell.watchlist, parameter.operator);
        if let (":", true, Ok(skipped)) = (operator, is_list, operand.trim().parse::<usize>()) {
            let skipped = if parameter.name == "@" { skipped.saturating_sub(1) } else { skipped };
            return Ok(&value[value.iter().take(skipped).take_while(|element| !element.is_many()).count()..]);
        }
        let is_plain = operand.is_known() && operand.len() <= MAX_TRIMMED && !operand.contains(['[', '(']);
        let is_plain = is_plain && !(self.shell.is_zsh() && operand.contains(zsh::PATTERN_MARKS));
        let (pattern, replacement) = operand.split_once('/').unwrap_or((operand, Partial::EMPTY));
        let is_fixed =
            !pattern.is_empty() && !pattern.contains(['*', '?', '[', '(', '<', '#', '%']) && pattern.is_known();
        let edited = arena.alloc_slice_copy(value);
        for element in edited.iter_mut() {
            let is_short = element.len() <= MAX_TRIMMED;
            self.shell.budget.spend(if is_short { element.len() * 4 } else { element.len() / 4 })?;
            *element = match operator {
                "?" | ":?" => *element,
                "^^" => element.rewritten(arena, str::to_ascii_uppercase),
                ",," => element.rewritten(arena, str::to_ascii_lowercase),
                "#" | "##" | "%" | "%%" if is_plain && is_short && element.is_known() => {
                    element.part(trimmed(element.as_str(), operator, &operand))
                }
                "/" | "//" if is_fixed => {
                    let count = if operator == "/" { 1 } else { element.matches(&*pattern).count() };
                    self.shell.budget.copy(count.saturating_mul(replacement.len()))?;
                    element.replacen(arena, &pattern, replacement, count)
                }
                _ if is_list && watchlist.made_from([*element]) == Partial::UNKNOWN => Partial::WORDS,
                _ => watchlist.made_from([*element, operand]),
            };
        }
        Ok(edited)
    }
}
