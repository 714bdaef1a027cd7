//! Turns words into the arguments that a program receives.
//!
//! A variable may hold several values, so an [`Expander`] makes one *reading* of a command, with one choice for each.
//! [`Expander::each`] makes a reading for every combination, and [`Expander::loose`] one with holes where they differ.

mod braces;
mod choices;
mod parameter;
mod zsh;
mod zsh_flags;

use super::files::Stream;
use super::shell::Shell;
use super::store::Value;
use super::variables::{ShellOption, weight};
use super::{arithmetic, io, jumps, walk};
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::{Node, Part, Word};
use crate::shell::{Partial, literal};
use bumpalo::Bump;
use choices::Choices;

/// Past this many readings, one last reading takes what each variable's values have in common.
const MAX_READINGS: usize = 32;
/// A word whose braces give more words than this is unknown.
const MAX_BRACED: usize = 64;

/// Arguments as they are being put together.
#[derive(Debug)]
struct Fields<'a> {
    arena: &'a Bump,
    done: bumpalo::collections::Vec<'a, Partial<'a>>,
    open: Vec<Partial<'a>>,
    /// Assignments and heredocs are not split into words.
    splits: bool,
}

impl<'a> Fields<'a> {
    fn new(arena: &'a Bump, words: usize, splits: bool) -> Self {
        Self { arena, done: bumpalo::collections::Vec::with_capacity_in(words, arena), open: Vec::new(), splits }
    }

    fn push(&mut self, text: Partial<'a>) {
        self.open.push(text);
    }

    fn joined(&self) -> Partial<'a> {
        if let [only] = self.open[..] { only } else { Partial::concat(self.arena, &self.open) }
    }

    fn end(&mut self) {
        match (self.open.is_empty(), self.splits) {
            (true, _) => {}
            (false, false) => self.open.push(literal(" ")),
            (false, true) => {
                self.done.push(self.joined());
                self.open.clear();
            }
        }
    }
}

fn has_tilde(text: &str) -> bool {
    text == "~" || text.starts_with("~/")
}

fn constant_part<'a>(part: &Part<'a>) -> Option<Partial<'a>> {
    match *part {
        Part::Bare(text) if has_tilde(text) || text.bytes().any(|byte| byte == b'{') => None,
        Part::Bare(text) | Part::Quoted(text) => Some(Partial::from_walk(text)),
        _ => None,
    }
}

/// The argument that a word gives, if that is the same wherever it stands.
pub fn constant<'a>(arena: &'a Bump, word: Word<'a>) -> Option<Partial<'a>> {
    match word {
        [only] => constant_part(only),
        _ => Some(Partial::concat(arena, &word.iter().map(constant_part).collect::<Option<Vec<_>>>()?)),
    }
}

#[derive(Debug)]
pub struct Expander<'s, 'a, 'w> {
    pub shell: &'s mut Shell<'a, 'w>,
    choices: Choices<'a>,
    /// What each substitution printed. It is the same in every reading, so it is walked once.
    printed: Vec<(&'a Node<'a>, Stream<'a>)>,
}

impl<'s, 'a, 'w> Expander<'s, 'a, 'w> {
    /// Makes a reading for each combination of the values that `read` comes across.
    pub fn each(
        shell: &'s mut Shell<'a, 'w>,
        read: &mut dyn FnMut(&mut Self) -> Walk<Value<'a>>,
    ) -> Walk<Vec<Value<'a>>> {
        let was_alternative = shell.context.is_alternative;
        let mut expander = Self { shell, choices: Choices::default(), printed: Vec::new() };
        let mut readings = vec![read(&mut expander)?];
        while !expander.choices.is_loose && expander.choices.advance() {
            expander.choices.is_loose = readings.len() >= MAX_READINGS;
            expander.shell.context.is_alternative = true;
            readings.push(read(&mut expander)?);
        }
        expander.shell.context.is_alternative = was_alternative;
        Ok(readings)
    }

    /// A single reading, with a hole wherever values differ.
    pub fn loose(shell: &'s mut Shell<'a, 'w>) -> Self {
        let mut choices = Choices::default();
        choices.is_loose = true;
        Self { shell, choices, printed: Vec::new() }
    }

    /// A variable's value in this reading.
    pub fn chosen(&mut self, name: &'a str) -> Walk<Value<'a>> {
        let values = self.shell.variables.get(name);
        if let Some(value) = self.choices.pick(name, values.len()).and_then(|index| values.get(index)) {
            return Ok(value);
        }
        self.shell.budget.spend(values.iter().map(|value| weight(value) * 4).sum())?;
        Ok(self.shell.variables.common(values))
    }

    /// Whether an option is on in this reading. A loose reading may not know.
    pub fn option(&mut self, option: ShellOption) -> Option<bool> {
        self.shell.variables.option(option).or_else(|| self.choices.pick(option.name(), 2).map(|index| index == 1))
    }

    /// The arguments that words give.
    pub fn fields(&mut self, words: &[Word<'a>]) -> Walk<Value<'a>> {
        let mut fields = Fields::new(self.shell.arena, words.len(), true);
        for word in words {
            if let [part] = word
                && let Some(text) = constant_part(part)
            {
                self.shell.budget.spend(limits::WORD / 2 + 1 + text.len() / 16)?;
                fields.done.push(text);
            } else {
                self.braced(word, &mut fields, &mut 0)?;
            }
        }
        Ok(fields.done.into_bump_slice())
    }

    /// A word that is not split, as in an assignment.
    pub fn text(&mut self, word: Word<'a>) -> Walk<Partial<'a>> {
        let mut fields = Fields::new(self.shell.arena, 0, false);
        self.nested(&mut |reading| reading.parts(word, &mut fields, false))?;
        Ok(fields.joined())
    }

    /// Takes in an arithmetic expression.
    pub fn arithmetic(&mut self, expression: Word<'a>) -> Walk {
        let text = self.text(expression)?;
        // A division by zero ends the shell.
        jumps::may_abort(self.shell, self.shell.flow.all());
        arithmetic::evaluate(self.shell, text)
    }

    fn nested(&mut self, read: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        let walked = self.shell.context.descend().and_then(|()| read(self));
        self.shell.context.nesting -= 1;
        walked
    }

    fn braced(&mut self, word: Word<'a>, fields: &mut Fields<'a>, made: &mut usize) -> Walk {
        let braces = word.iter().enumerate().find_map(|(at, part)| match *part {
            Part::Bare(text) => Some((at, Partial::from_walk(text), braces::first(Partial::from_walk(text))?)),
            _ => None,
        });
        let Some((at, text, (mut before, mut items, mut after))) = braces else {
            self.parts(word, fields, false)?;
            fields.end();
            return Ok(());
        };
        *made += items.len();
        if *made > MAX_BRACED {
            (before, items, after) = (Partial::EMPTY, vec![self.shell.watchlist.made_from([text])], Partial::EMPTY);
        }
        for item in items {
            self.shell.budget.scan(text.len() + word.len())?;
            let one = self.shell.arena.alloc_slice_copy(word);
            one[at] = Part::Bare(Partial::concat(self.shell.arena, &[before, item, after]).as_str());
            let one = &*one;
            self.nested(&mut |reading| reading.braced(one, fields, made))?;
        }
        Ok(())
    }

    /// `is_operand` is for the word after `:-`, whose bare text is split as a value is.
    fn parts(&mut self, word: Word<'a>, fields: &mut Fields<'a>, is_operand: bool) -> Walk {
        for (index, part) in word.iter().enumerate() {
            self.shell.budget.spend(limits::WORD / 2)?;
            match *part {
                Part::Bare(text) if index == 0 && has_tilde(text) => {
                    fields.push(self.shell.variables.text("HOME"));
                    fields.push(Partial::from_walk(&text[1..]));
                }
                Part::Bare(text) if is_operand => self.insert(Partial::from_walk(text), false, fields)?,
                Part::Bare(text) | Part::Quoted(text) => {
                    self.shell.budget.copy(text.len())?;
                    fields.push(Partial::from_walk(text));
                }
                Part::Parameter { parameter, is_quoted } if self.shell.is_zsh() => {
                    self.zsh_parameter(parameter, is_quoted, word.len() == 1, fields)?
                }
                Part::Parameter { parameter, is_quoted } => self.parameter(parameter, is_quoted, fields)?,
                Part::Output { body, is_quoted } => {
                    let printed = self.substitute(body)?;
                    let printed = io::read(self.shell, printed)?;
                    let text = match printed.part(printed.as_str().trim_end_matches('\n')) {
                        Partial::UNKNOWN if !is_quoted && fields.splits => Partial::WORDS,
                        text => text,
                    };
                    self.insert(text, is_quoted, fields)?;
                }
                Part::Process(body) => {
                    let before = self.shell.flow;
                    let (printed, path) = (self.substitute(body)?, self.shell.files.temporary());
                    self.shell.flow = before.including_calls_of(self.shell.flow.all());
                    self.shell.files.write(path, printed, false);
                    fields.push(path);
                }
                Part::Arithmetic(inner) => {
                    self.arithmetic(inner)?;
                    fields.push(Partial::NUMBER);
                }
                Part::Array(elements) => {
                    let elements = self.fields(elements)?;
                    fields.push(self.shell.variables.made_from(&[elements]));
                }
            }
        }
        Ok(())
    }

    /// Adds a value, split into words unless it is quoted.
    fn insert(&mut self, text: Partial<'a>, is_quoted: bool, fields: &mut Fields<'a>) -> Walk {
        let Shell { budget, variables, .. } = &mut *self.shell;
        if is_quoted || !fields.splits {
            fields.push(if text == Partial::WORDS && fields.splits { Partial::UNKNOWN } else { text });
            return budget.copy(text.len());
        }
        budget.scan(text.len() * 2)?;
        let separators: Vec<char> = variables.text("IFS").known_chars().take(8).collect();
        for (index, piece) in text.split_by(|c| c.is_ascii_whitespace() || separators.contains(&c)).enumerate() {
            budget.spend(1)?;
            if index > 0 {
                fields.end();
            }
            if !piece.is_empty() {
                fields.push(piece);
            }
        }
        Ok(())
    }

    fn substitute(&mut self, body: &'a Node<'a>) -> Walk<Stream<'a>> {
        self.shell.budget.spend(self.printed.len() / 8)?;
        if let Some((_, printed)) = self.printed.iter().find(|(other, _)| std::ptr::eq(*other, body)) {
            return Ok(printed);
        }
        let printed = io::capture(self.shell, &mut |shell| shell.subshell(&mut |shell| substitution(shell, body)))?;
        self.printed.push((body, printed));
        Ok(printed)
    }
}

fn substitution<'a>(shell: &mut Shell<'a, '_>, body: &'a Node<'a>) -> Walk {
    // Whether `set -e` holds in a substitution depends on the shell and its options.
    if shell.variables.option(ShellOption::ErrExit) == Some(true) {
        shell.variables.set_option(ShellOption::ErrExit, None);
    }
    match body {
        // `$(<file)` is the file's text.
        Node::Simple(only) if only.words.is_empty() => {
            io::redirected(shell, only.redirects, &mut |shell| io::print(shell, shell.context.stdin))
        }
        _ => shell.with(|context| context.depth += 1, |shell| walk::node(shell, body)),
    }
}
