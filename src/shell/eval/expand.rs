//! Turns words into the arguments that a program receives.

use super::arithmetic;
use super::files::Stream;
use super::shell::Shell;
use super::variables::ShellOption;
use crate::shell::hole;
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::{Node, Part, Word};
use bumpalo::Bump;

/// A word whose braces give more words than this is unknown.
const MAX_BRACED: usize = 64;

/// Arguments as they are being put together.
pub struct Fields<'a> {
    arena: &'a Bump,
    done: Vec<&'a str>,
    open: Vec<&'a str>,
    /// Assignments and heredocs are not split into words.
    splits: bool,
}

impl<'a> Fields<'a> {
    pub fn push(&mut self, text: &'a str) {
        self.open.push(text);
    }

    pub fn end(&mut self) {
        match self.open[..] {
            [] => {}
            _ if !self.splits => return self.open.push(" "),
            [only] => self.done.push(only),
            _ => self.done.push(self.arena.alloc_str(&self.open.concat())),
        }
        self.open.clear();
    }
}

/// The first `{a,b}` or `{1..3}` in `text`, as the text before it, its items and the text after.
fn first_braces(text: &str) -> Option<(&str, Vec<&str>, &str)> {
    let mut start = None;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, start) {
            (b'{', _) => start = Some(at),
            (b'}', Some(open)) => {
                let (before, inner, after) = (&text[..open], &text[open + 1..at], &text[at + 1..]);
                if inner.contains(',') {
                    return Some((before, inner.split(',').collect(), after));
                } else if inner.contains("..") {
                    return Some((before, vec![hole::ONE], after));
                }
                start = None;
            }
            _ => {}
        }
    }
    None
}

impl<'a> Shell<'a, '_> {
    pub fn fields(&mut self, words: &[Word<'a>]) -> Walk<Vec<&'a str>> {
        let mut fields =
            Fields { arena: self.arena, done: Vec::with_capacity(words.len()), open: Vec::new(), splits: true };
        for word in words {
            self.braced(word, &mut fields, &mut 0)?;
        }
        Ok(fields.done)
    }

    /// A word that is not split, as in an assignment.
    pub fn text(&mut self, word: Word<'a>) -> Walk<&'a str> {
        let mut fields = Fields { arena: self.arena, done: Vec::new(), open: Vec::new(), splits: false };
        self.parts(word, &mut fields, false)?;
        fields.splits = true;
        fields.end();
        Ok(fields.done.pop().unwrap_or_default())
    }

    fn braced(&mut self, word: Word<'a>, fields: &mut Fields<'a>, made: &mut usize) -> Walk {
        let braces = word.iter().enumerate().find_map(|(at, part)| match part {
            Part::Bare(text) => Some((at, text, first_braces(text)?)),
            _ => None,
        });
        let Some((at, text, (before, items, after))) = braces else {
            self.parts(word, fields, false)?;
            fields.end();
            return Ok(());
        };
        *made += items.len();
        let replacements: Vec<String> = match *made > MAX_BRACED {
            true => vec![self.watchlist.made_from([*text]).into()],
            false => items.iter().map(|item| [before, item, after].concat()).collect(),
        };
        for replacement in replacements {
            self.budget.scan(text.len() + word.len())?;
            let one = self.arena.alloc_slice_copy(word);
            one[at] = Part::Bare(self.arena.alloc_str(&replacement));
            self.with(|_| {}, |shell| shell.braced(one, fields, made))?;
        }
        Ok(())
    }

    /// `is_operand` is for the word after `:-`, whose bare text is split as a value is.
    pub fn parts(&mut self, word: Word<'a>, fields: &mut Fields<'a>, is_operand: bool) -> Walk {
        for (index, part) in word.iter().enumerate() {
            self.budget.spend(limits::WORD / 2)?;
            match *part {
                Part::Bare(text) if index == 0 && (text == "~" || text.starts_with("~/")) => {
                    fields.push(self.variables.text("HOME"));
                    fields.push(&text[1..]);
                }
                Part::Bare(text) if is_operand => self.insert(text, false, fields)?,
                Part::Bare(text) | Part::Quoted(text) => {
                    self.budget.copy(text.len())?;
                    fields.push(text);
                }
                Part::Parameter { parameter, is_quoted } => self.parameter(parameter, is_quoted, fields)?,
                Part::Output { body, is_quoted } => {
                    let printed = self.substitute(body)?;
                    let text = match self.files.read(printed, &mut self.budget)?.trim_end_matches('\n') {
                        hole::ONE if !is_quoted && fields.splits => hole::MANY,
                        text => text,
                    };
                    self.insert(text, is_quoted, fields)?;
                }
                Part::Process(body) => {
                    let before = self.flow;
                    let (printed, path) = (self.substitute(body)?, self.files.temporary());
                    self.flow = before.including_calls_of(self.flow.all());
                    self.files.write(path, printed, false);
                    fields.push(path);
                }
                Part::Arithmetic(inner) => {
                    arithmetic::expand(self, inner)?;
                    fields.push(hole::ONE);
                }
                Part::Array(elements) => fields.push(self.watchlist.made_from(self.fields(elements)?)),
            }
        }
        Ok(())
    }

    /// Adds a value, split into words unless it is quoted.
    pub fn insert(&mut self, text: &'a str, is_quoted: bool, fields: &mut Fields<'a>) -> Walk {
        if is_quoted || !fields.splits {
            fields.push(if text == hole::MANY && fields.splits { hole::ONE } else { text });
            return self.budget.copy(text.len());
        }
        self.budget.scan(text.len() * 2)?;
        let separators = self.variables.text("IFS");
        let separates =
            |c: char| c.is_ascii_whitespace() || (!hole::is_hole(c) && separators.chars().take(8).any(|one| one == c));
        for (index, piece) in text.split(separates).enumerate() {
            self.budget.spend(1)?;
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
        self.budget.spend(self.choices.printed.len() / 8)?;
        if let Some((_, printed)) = self.choices.printed.iter().find(|(other, _)| std::ptr::eq(*other, body)) {
            return Ok(printed);
        }
        let outer = std::mem::take(&mut self.choices);
        let printed = self.output_of(body)?;
        self.choices = outer;
        self.choices.printed.push((body, printed));
        Ok(printed)
    }

    fn output_of(&mut self, body: &'a Node<'a>) -> Walk<Stream<'a>> {
        self.capture(&mut |shell| {
            shell.subshell(&mut |shell| {
                // Whether `set -e` holds in a substitution depends on the shell and its options.
                if shell.variables.option(ShellOption::ErrExit) == Some(true) {
                    shell.variables.set_option(ShellOption::ErrExit, None);
                }
                // `$(<file)` is the file's text.
                match body {
                    Node::Simple(only) if only.words.is_empty() => {
                        shell.redirected(only.redirects, &mut |shell| shell.print(shell.context.stdin))
                    }
                    _ => shell.with(|context| context.depth += 1, |shell| shell.node(body)),
                }
            })
        })
    }
}
