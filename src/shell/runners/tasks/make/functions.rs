//! make's functions. One that is not here gives unknown text, made from its arguments.

use super::Make;
use super::expand::{stem, words};
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files;
use crate::shell::runners::tasks::steps::{self, Step};
use crate::shell::{Partial, literal};

/// Splits a function's operands at the commas outside brackets, into at most `most`.
fn split(text: Partial<'_>, most: usize) -> Vec<Partial<'_>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' => depth -= 1,
            b',' if depth == 0 && parts.len() + 1 < most => {
                parts.push(text.slice(start..at));
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text.slice(start..));
    parts
}

impl<'a> Make<'_, 'a, '_> {
    /// Calls a function, whose operands are not yet expanded.
    pub fn function(&mut self, name: &str, text: Partial<'a>) -> Walk<Partial<'a>> {
        let most = match name {
            "call" | "or" | "and" => usize::MAX,
            "if" | "foreach" | "subst" | "patsubst" | "wordlist" => 3,
            "filter" | "filter-out" | "findstring" | "word" | "addprefix" | "addsuffix" | "join" => 2,
            _ => 1,
        };
        self.spend(30 + text.len() / 2)?;
        let operands = split(text, most);
        match (name, &operands[..]) {
            ("if", &[test, then, ref otherwise @ ..]) => {
                let otherwise = otherwise.first().copied().unwrap_or_default();
                let value = self.expand(test)?.trim();
                match self.is_filled(value, test) {
                    Some(holds) => self.expand(if holds { then } else { otherwise }),
                    None => {
                        let sides = [self.expand(then)?, self.expand(otherwise)?];
                        self.either(&sides)
                    }
                }
            }
            ("or" | "and", _) => {
                let mut values = Vec::new();
                for (at, &operand) in operands.iter().enumerate() {
                    let value = self.expand(operand)?.trim();
                    match if at + 1 == operands.len() { Some(name == "or") } else { self.is_filled(value, operand) } {
                        Some(is_filled) if is_filled != (name == "or") => continue,
                        Some(_) if values.is_empty() => return Ok(value),
                        _ => values.push(value),
                    }
                }
                self.either(&values)
            }
            ("foreach", &[variable, list, body]) => {
                let (variable, mut results) = (self.expand(variable)?.trim(), Vec::new());
                for word in words(self.expand(list)?) {
                    self.locals.push((variable, word));
                    results.push(self.expand(body)?);
                    self.locals.pop();
                }
                self.joined(&results)
            }
            _ => {
                let values = operands.iter().map(|operand| self.expand(*operand)).collect::<Walk<Vec<_>>>()?;
                self.apply(name, &values)
            }
        }
    }

    /// Whether a value is not empty in this reading. `source` is the text that it came from.
    fn is_filled(&mut self, value: Partial, source: Partial) -> Option<bool> {
        match value.known_chars().any(|c| c != ' ') {
            false if !value.is_empty() => self.choices.holds(source.as_ptr().addr()),
            is_filled => Some(is_filled),
        }
    }

    fn call(&mut self, name: Partial<'a>, args: &[Partial<'a>]) -> Walk<Partial<'a>> {
        const NUMBERS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
        let outer = self.locals.len();
        // A function that calls itself on each word of an unknown list, as one that walks folders does, would never end.
        if args.iter().any(|arg| !arg.is_known()) && self.locals.contains(&(literal("0"), name)) {
            return Ok(self.shell.watchlist().made_from(args.iter().copied()));
        }
        self.locals.push((literal("0"), name));
        let given = |(at, number)| (literal(number), args.get(at).copied().unwrap_or_default());
        self.locals.extend(NUMBERS.into_iter().enumerate().map(given));
        let value = self.value(&name);
        self.locals.truncate(outer);
        value
    }

    /// Notes the command of a `$(shell …)` as a step, and answers with what it prints.
    fn run_shell(&mut self, command: Partial<'a>) -> Walk<Partial<'a>> {
        if command.trim() == "pwd" {
            return Ok(self.folder);
        }
        self.spend(self.steps.len() * 2 + command.len() / 4)?;
        // The command of a `:=` was noted when the line was read.
        if self.as_of == usize::MAX && !self.steps.iter().any(|step| step.readings == [command]) {
            let name = self.making.last().copied().unwrap_or_default();
            self.steps.push(Step {
                name,
                readings: vec![command],
                folder: self.folder,
                is_optional: true,
                ..Step::default()
            });
        }
        Ok(steps::printed_by(self.shell, command))
    }

    /// Calls a function on values.
    pub fn apply(&mut self, name: &str, values: &[Partial<'a>]) -> Walk<Partial<'a>> {
        let (arena, last) = (self.arena, values.last().copied().unwrap_or_default());
        let count = words(last).count();
        // Each word of the last value may be compared with the others, or be given a copy of them.
        let others: usize = values.iter().rev().skip(1).map(|value| value.len()).sum();
        self.spend(last.len() / 2 + count.saturating_mul(20 + if name == "call" { 0 } else { others / 2 }))?;
        let each = |change: &dyn Fn(Partial<'a>) -> Option<Partial<'a>>| {
            Partial::join(arena, &Vec::from_iter(words(last).filter_map(change)), " ")
        };
        let extension = |word: Partial<'a>| word.rfind(['.', '/']).filter(|&at| word[at..].starts_with('.'));
        let number = |text: Partial| text.trim().parse::<usize>().ok().filter(|_| last.is_known());
        let is_known = values.iter().all(|value| value.is_known());
        Ok(match (name, values) {
            ("call", [name, args @ ..]) => self.call(name.trim(), args)?,
            ("shell", _) => self.run_shell(last)?,
            ("eval", _) if self.as_of == usize::MAX => self.parse(last).map(|()| Partial::EMPTY)?,
            ("eval" | "info" | "warning" | "error", _) => Partial::EMPTY,
            ("value", _) => self.unexpanded(&last.trim())?,
            ("origin", _) => self.origin(&last.trim())?,
            ("strip", _) => each(&Some),
            ("sort", _) => {
                let mut sorted = crate::sort::sorted(words(last).map(Partial::as_str));
                sorted.dedup();
                Partial::join(arena, &Vec::from_iter(sorted.into_iter().map(|word| last.part(word))), " ")
            }
            ("subst", &[from, to, _]) if from.is_known() && !from.is_empty() => {
                self.spend(last.matches(&*from).count().saturating_mul(to.len()) / 4)?;
                last.replace(arena, &from, to)
            }
            ("patsubst", &[from, to, _]) => {
                each(&|word| Some(stem(from.trim(), word).map_or(word, |stem| to.replacen(arena, "%", stem, 1))))
            }
            ("filter" | "filter-out", &[patterns, _]) if patterns.is_known() => each(&|word| {
                let fits = words(patterns).any(|pattern| stem(pattern, word).is_some());
                match word.is_known() {
                    true => (fits == (name == "filter")).then_some(word),
                    false => Some(if fits && name == "filter" { word } else { word.merged(word) }),
                }
            }),
            ("findstring", &[part, _]) if is_known => {
                if last.contains(&*part) {
                    part
                } else {
                    Partial::EMPTY
                }
            }
            ("addprefix", &[start, _]) => each(&|word| Some(Partial::concat(arena, &[start.trim(), word]))),
            ("addsuffix", &[end, _]) => each(&|word| Some(Partial::concat(arena, &[word, end.trim()]))),
            ("firstword", _) => words(last).next().unwrap_or_default(),
            ("lastword", _) => words(last).next_back().unwrap_or_default(),
            ("words", _) if is_known => Partial::clean(arena, arena.alloc_str(&count.to_string())),
            ("word" | "wordlist", &[first, .., end, _] | &[first @ end, _])
                if number(first).and(number(end)).is_some() =>
            {
                let (first, end) = (number(first).unwrap_or(1), number(end).unwrap_or(0));
                Partial::join(arena, &Vec::from_iter(words(last).take(end).skip(first.saturating_sub(1))), " ")
            }
            ("dir", _) => each(&|word| match word.rfind('/') {
                None if !word.is_known() => Some(Partial::concat(arena, &[Partial::UNKNOWN, literal("/")])),
                slash => Some(slash.map_or(literal("./"), |at| word.slice(..=at))),
            }),
            ("notdir", _) => each(&|word| word.split('/').next_back()),
            ("basename", _) => each(&|word| Some(word.slice(..extension(word).unwrap_or(word.len())))),
            ("suffix", _) if is_known => each(&|word| Some(word.slice(extension(word)?..))),
            ("abspath" | "realpath", _) => each(&|word| Some(self.path(word))),
            // Only the Makefiles that a pattern names are worth a look at the disk.
            ("wildcard", _)
                if self.is_listing && self.making.is_empty() && (last.ends_with(".mk") || !last.contains('*')) =>
            {
                let mut paths = Vec::new();
                for pattern in words(last) {
                    paths.extend(if pattern.contains('*') {
                        files::glob(self.shell, self.folder, pattern)?
                    } else {
                        vec![pattern]
                    });
                }
                self.joined(&paths)?
            }
            _ => self.shell.watchlist().made_from(values.iter().copied()),
        })
    }
}
