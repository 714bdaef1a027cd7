//! Expands a parameter as zsh does: a variable is not split, an array gives all its elements, and they count from 1.
//!
//! The steps are in zsh's order: the subject, its subscript, joining in quotes, the operator, and then the flags.

use super::{Expander, Fields};
use crate::shell::Partial;
use crate::shell::eval::arithmetic;
use crate::shell::eval::store::Value;
use crate::shell::eval::variables::ShellOption;
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::{Parameter, Part, Word, bare};
use std::ops::Range;

/// A parameter part of the way through its expansion. A string is one word, or none if it is not set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expanded<'a> {
    pub words: Value<'a>,
    pub is_array: bool,
}

/// The places among `length` that a subscript such as `2`, `-1` or `2,-1` names, if it is only numbers.
fn places(subscript: &str, length: usize, first: isize) -> Option<Range<usize>> {
    let place = |text: &str| {
        let number = isize::from(text.trim().parse::<i16>().ok()?);
        Some(if number < 0 { length as isize + number } else { number - first })
    };
    let (from, to) = subscript.split_once(',').unwrap_or((subscript, subscript));
    let [from, to] = [place(from)?, place(to)? + 1].map(|at| at.clamp(0, length as isize) as usize);
    Some(from..to.max(from))
}

impl<'a> Expander<'_, 'a, '_> {
    /// `is_whole_word` says that no other text is joined to it.
    pub(super) fn zsh_parameter(
        &mut self,
        parameter: &'a Parameter<'a>,
        is_quoted: bool,
        is_whole_word: bool,
        fields: &mut Fields<'a>,
    ) -> Walk {
        let mut value = self.expanded(parameter, is_quoted)?;
        let is_spread = parameter.prefix.contains('^') || self.option(ShellOption::RcExpand) != Some(false);
        if is_spread && value.is_array && value.words.len() != 1 && !is_whole_word {
            value = self.forgotten(value);
        }
        let splits = if is_quoted || parameter.prefix.contains("==") {
            Some(false)
        } else {
            self.option(ShellOption::WordSplit)
        };
        if splits.is_none() && value.words.iter().any(|word| word.contains(char::is_whitespace)) {
            value = self.forgotten(Expanded { is_array: true, ..value });
        }
        if is_quoted && !value.is_array {
            return self.insert(value.words.first().copied().unwrap_or_default(), true, fields);
        }
        for (index, &word) in value.words.iter().enumerate() {
            if index > 0 {
                fields.end();
            }
            if word == Partial::WORDS {
                fields.push(word);
            } else if is_quoted || !word.is_empty() {
                self.insert(word, splits != Some(true), fields)?;
            }
        }
        Ok(())
    }

    pub(super) fn string(&self, text: Partial<'a>) -> Expanded<'a> {
        Expanded { words: self.shell.arena.alloc([text]), is_array: false }
    }

    /// What is left of a value after a step that is not worked out.
    pub(super) fn forgotten(&self, value: Expanded<'a>) -> Expanded<'a> {
        match value.is_array {
            true if value.words.iter().all(|word| word.is_number()) => Expanded { words: &[Partial::NUMBERS], ..value },
            true => Expanded { words: self.shell.variables.unknown(&[value.words]), ..value },
            false => self.string(self.shell.variables.made_from(&[value.words])),
        }
    }

    fn expanded(&mut self, parameter: &'a Parameter<'a>, is_quoted: bool) -> Walk<Expanded<'a>> {
        self.shell.budget.spend(limits::WORD)?;
        let mut value = match parameter.inner {
            Some(inner) => self.inner(inner, is_quoted)?,
            None => self.named(parameter)?,
        };
        if let Some(subscript) = parameter.index {
            value = self.subscripted(value, subscript)?;
        }
        let stays_apart =
            parameter.name == "@" || parameter.index.and_then(bare) == Some("@") || parameter.flags.contains('@');
        if is_quoted && value.is_array && !stays_apart && !parameter.flags.contains(['j', 'F']) {
            value = self.joined(value, None)?;
        }
        value = self.zsh_operated(value, parameter, is_quoted)?;
        if parameter.prefix.contains(['#', '+']) {
            return Ok(self.string(Partial::NUMBER));
        } else if parameter.is_short && self.option(ShellOption::KshArrays) != Some(false) {
            value = self.forgotten(value);
        }
        self.flagged(value, parameter, is_quoted)
    }

    fn inner(&mut self, inner: Word<'a>, is_in_quotes: bool) -> Walk<Expanded<'a>> {
        let mut value = Expanded { words: &[], is_array: false };
        self.nested(&mut |reading| {
            value = match *inner {
                [Part::Parameter { parameter, is_quoted }] => reading.expanded(parameter, is_quoted || is_in_quotes)?,
                [Part::Output { is_quoted: false, .. }] => {
                    Expanded { words: reading.fields(&[inner])?, is_array: true }
                }
                _ => reading.text(inner).map(|text| reading.string(text))?,
            };
            Ok(())
        })?;
        Ok(value)
    }

    fn named(&mut self, parameter: &'a Parameter<'a>) -> Walk<Expanded<'a>> {
        let name = parameter.name;
        Ok(match (name, name.parse::<usize>()) {
            ("#" | "?" | "$" | "!", _) => self.string(Partial::NUMBER),
            ("-", _) => self.string(Partial::UNKNOWN),
            ("@" | "*" | "argv", _) => Expanded { words: self.chosen("@")?, is_array: true },
            // It names the file that is being read, even one that is sourced.
            ("0", _) if !self.shell.context.is_in_function => {
                Expanded { words: self.chosen("BASH_SOURCE")?, is_array: false }
            }
            ("0", _) => self.string(Partial::UNKNOWN),
            (_, Ok(number)) => {
                let all = self.chosen("@")?;
                self.element(all, Some(number.saturating_sub(1)..number))
            }
            _ => {
                let (held, words) = (self.chosen(name)?, self.concealed(name)?);
                let is_array = self.shell.variables.is_array(held) || matches!(held, [only] if only.is_many());
                let value = Expanded { words, is_array };
                match is_array && parameter.index.is_none() {
                    false => value,
                    true => match self.option(ShellOption::KshArrays) {
                        Some(false) => value,
                        Some(true) => self.element(words, Some(0..1)),
                        None => self.forgotten(value),
                    },
                }
            }
        })
    }

    /// The one element of `all` at `place`, or any of them if that is not known.
    fn element(&mut self, all: Value<'a>, place: Option<Range<usize>>) -> Expanded<'a> {
        let place = place.or_else(|| self.choices.pick("[]", all.len().max(1)).map(|at| at..at + 1));
        match place.filter(|place| !all.iter().take(place.end).any(|word| word.is_many())) {
            Some(place) => Expanded { words: all.get(place).unwrap_or_default(), is_array: false },
            None if all.iter().all(|word| word.is_number()) => self.string(Partial::NUMBER),
            None => self.forgotten(Expanded { words: all, is_array: false }),
        }
    }

    fn subscripted(&mut self, value: Expanded<'a>, subscript: Word<'a>) -> Walk<Expanded<'a>> {
        let subscript = self.text(subscript)?;
        arithmetic::evaluate(self.shell, subscript)?;
        self.shell.budget.spend(value.words.len())?;
        if subscript == "@" || subscript == "*" {
            return Ok(value);
        }
        let first = self.option(ShellOption::KshArrays).map(|from_zero| isize::from(!from_zero));
        let places = |length: usize| places(&subscript, length, first?);
        let is_counted = !value.words.iter().any(|word| word.is_many());
        Ok(match (value.is_array, value.words) {
            (false, [text]) if text.is_known() && text.is_ascii() && first == Some(1) => {
                places(text.len()).map_or_else(|| self.forgotten(value), |places| self.string(text.slice(places)))
            }
            (false, _) => self.forgotten(value),
            // It searches, and may give a place in place of an element.
            (true, _) if subscript.starts_with('(') => self.forgotten(value),
            (true, all) if subscript.contains(',') => match places(all.len()).filter(|_| is_counted) {
                Some(places) => Expanded { words: &all[places], ..value },
                None => self.forgotten(value),
            },
            (true, all) if is_counted => self.element(all, places(all.len())),
            (true, all) => {
                let place = places(i16::MAX as usize).unwrap_or(0..usize::MAX);
                self.element(all, Some(place))
            }
        })
    }

    fn zsh_operated(
        &mut self,
        value: Expanded<'a>,
        parameter: &'a Parameter<'a>,
        is_quoted: bool,
    ) -> Walk<Expanded<'a>> {
        let is_slice = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || c == ' ' || c == '(');
        match (parameter.operator, parameter.operand) {
            (":", [Part::Bare(start), ..]) if !is_slice(start) => {
                let modifiers = self.text(parameter.operand)?;
                // `${name::=text}` assigns.
                if let Some(text) = modifiers.strip_prefix(":=") {
                    self.shell.variables.set_named(Partial::from_walk(parameter.name), &[text]);
                    return Ok(self.string(text));
                }
                self.modified(value, modifiers)
            }
            // With no operator, text after the name is an error.
            ("", [_, ..]) => self.text(parameter.operand).map(|_| self.forgotten(value)),
            _ => Ok(match self.operated(value.words, value.is_array, parameter, is_quoted)? {
                Some(words) => Expanded { words, ..value },
                None => {
                    let mut words: Value = &[];
                    self.nested(&mut |reading| reading.fields(&[parameter.operand]).map(|found| words = found))?;
                    Expanded { words, is_array: words.len() != 1 }
                }
            }),
        }
    }
}
