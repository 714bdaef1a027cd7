//! Expands `$name` and `${name…}`.

use super::expand::Fields;
use super::shell::Shell;
use super::variables::{ShellOption, Value, weight};
use super::{arithmetic, jumps};
use crate::secrets;
use crate::shell::hole;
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

impl<'a> Shell<'a, '_> {
    pub fn parameter(&mut self, parameter: &'a Parameter<'a>, is_quoted: bool, fields: &mut Fields<'a>) -> Walk {
        let (mut value, is_list) = self.elements(parameter)?;
        self.budget.spend(weight(value))?;
        let Parameter { operator, operand, .. } = *parameter;
        let may_be_unset = value.first().is_none_or(|first| first.is_empty() || hole::is_unknown(first));
        if may_be_unset && (operator.ends_with('?') || self.variables.option(ShellOption::NoUnset) != Some(false)) {
            jumps::may_abort(self, self.flow.all());
        }
        if operator.ends_with(['-', '=', '+']) {
            let is_empty = value.is_empty() || (operator.starts_with(':') && value == [""]);
            // An unknown value is read twice, as unset and as set, together with every other such value.
            let is_unset = match value {
                [only] if hole::is_unknown(only) => self.choices.pick(":-", 2).map(|index| index == 0),
                _ => Some(is_empty),
            };
            if is_unset.is_none() {
                value = self.arena.alloc([self.watchlist.made_from([self.text(operand)?, value[0]])]);
            } else if is_unset != Some(operator.ends_with('+')) {
                if operator.ends_with('=') || is_quoted {
                    value = self.arena.alloc([self.text(operand)?]);
                } else {
                    return self.with(|_| {}, |shell| shell.parts(operand, fields, true));
                }
                if operator.ends_with('=') {
                    let earlier = self.variables.get(parameter.name);
                    self.variables.set_any(parameter.name, earlier.iter().copied().chain([value]));
                }
            } else if operator.ends_with('+') {
                value = &[];
            }
        } else if !operator.is_empty() {
            let operand = self.with(|_| {}, |shell| shell.text(operand))?;
            if operator == ":" {
                arithmetic::evaluate(self, operand)?;
            }
            value = self.edited(value, is_list, parameter, operand)?;
        }
        if !is_list {
            let joined = if let [only] = value { only } else { &*self.arena.alloc_str(&value.join(" ")) };
            return self.insert(joined, is_quoted, fields);
        }
        for (index, element) in value.iter().enumerate() {
            if index > 0 {
                fields.end();
            }
            if *element == hole::MANY { fields.push(element) } else { self.insert(element, is_quoted, fields)? }
        }
        Ok(())
    }

    /// A variable's text as the rest of the walk may have it. A secret is a hole, so that it stays one wherever it goes.
    pub fn readable(&self, name: &str, text: &'a str) -> &'a str {
        // `AUTH=(-H "…")` holds flags beside the secret.
        let is_flag = || {
            text.starts_with('-')
                && text.split(' ').next().is_some_and(|flag| flag.len() == 2 || flag.starts_with("--h"))
        };
        let is_secret = secrets::is_secret_name(name)
            && !is_flag()
            && if hole::is_known(text) {
                secrets::could_be_secret(text) && !self.watchlist.is_tainted(text)
            } else {
                true
            };
        if is_secret { self.watchlist.made_from([text, hole::SECRET]) } else { text }
    }

    fn expanded(&mut self, name: &'a str) -> Walk<Value<'a>> {
        let value = self.chosen(name)?;
        Ok(match secrets::is_secret_name(name) {
            true => self.arena.alloc_slice_fill_iter(value.iter().map(|element| self.readable(name, element))),
            false => value,
        })
    }

    /// The elements that a parameter names, and whether they stay separate words when quoted.
    fn elements(&mut self, parameter: &'a Parameter<'a>) -> Walk<(Value<'a>, bool)> {
        let index = parameter.index.map(|index| self.with(|_| {}, |shell| shell.text(index))).transpose()?;
        index.map_or(Ok(()), |index| arithmetic::evaluate(self, index))?;
        let name = match parameter.prefix {
            "" => parameter.name,
            "!" if index.is_none() => self.variables.text(parameter.name),
            _ => return Ok((&[hole::ONE], false)),
        };
        let is_literal = parameter.index.is_none_or(|index| bare(index).is_some());
        let (name, position) = match (name, index, name.parse::<usize>()) {
            ("#" | "?" | "$" | "!" | "-", ..) => return Ok((&[hole::ONE], false)),
            ("@" | "*", ..) => return Ok((self.chosen("@")?, name == "@")),
            (_, Some(all @ ("@" | "*")), _) => return Ok((self.expanded(name)?, all == "@")),
            (_, _, Ok(number @ 1..)) => ("@", Some(number - 1)),
            (_, None, _) => (name, Some(0)),
            (_, Some(index), _) => (name, index.parse().ok().filter(|_| is_literal)),
        };
        let all = self.expanded(name)?;
        self.budget.spend(all.len() / 4)?;
        let element = match position.or_else(|| self.choices.pick(name, all.len().max(1))) {
            // After an unknown number of elements, no position is known.
            Some(at) if all.iter().take(at + 1).any(|element| *element == hole::MANY) => {
                match self.watchlist.made_from(all.iter().copied()) {
                    hole::ONE => &[hole::MANY],
                    unknown => &self.arena.alloc([unknown])[..],
                }
            }
            Some(at) => all.get(at..=at).unwrap_or_default(),
            None => self.arena.alloc([self.watchlist.made_from(all.iter().copied())]),
        };
        Ok((element, false))
    }

    /// A value after a slice, a trim, a replacement or a change of case.
    fn edited(&mut self, value: Value<'a>, is_list: bool, parameter: &Parameter, operand: &str) -> Walk<Value<'a>> {
        let operator = parameter.operator;
        if let (":", true, Ok(skipped)) = (operator, is_list, operand.trim().parse::<usize>()) {
            let skipped = if parameter.name == "@" { skipped.saturating_sub(1) } else { skipped };
            return Ok(&value[value.iter().take(skipped).take_while(|element| **element != hole::MANY).count()..]);
        }
        let is_plain = hole::is_known(operand) && operand.len() <= MAX_TRIMMED && !operand.contains(['[', '(']);
        let mut edited = Vec::new();
        for element in value {
            let is_short = element.len() <= MAX_TRIMMED;
            self.budget.spend(if is_short { element.len() * 4 } else { element.len() / 4 })?;
            let (pattern, replacement) = operand.split_once('/').unwrap_or((operand, ""));
            let is_fixed =
                !pattern.is_empty() && !pattern.contains(['*', '?', '[', '#', '%']) && hole::is_known(pattern);
            edited.push(match operator {
                "?" | ":?" => element,
                "^^" => &*self.arena.alloc_str(&element.to_ascii_uppercase()),
                ",," => self.arena.alloc_str(&element.to_ascii_lowercase()),
                "#" | "##" | "%" | "%%" if is_plain && is_short && hole::is_known(element) => {
                    trimmed(element, operator, operand)
                }
                "/" | "//" if is_fixed => {
                    let count = if operator == "/" { 1 } else { element.matches(pattern).count() };
                    self.budget.copy(count.saturating_mul(replacement.len()))?;
                    self.arena.alloc_str(&element.replacen(pattern, replacement, count))
                }
                _ if is_list && self.watchlist.made_from([*element]) == hole::ONE => hole::MANY,
                _ => self.watchlist.made_from([*element, operand]),
            });
        }
        Ok(self.arena.alloc_slice_copy(&edited))
    }
}
