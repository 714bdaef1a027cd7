//! The shape of tokenized code: its brackets, functions, assignments and calls.
//!
//! Places are indices of tokens. A block is told by its indentation, which serves every language that is laid out as usual.

use super::tokens::Token::{self, Line, Mark, Name, Text};
use super::tokens::{ADD, ARROW, Language, TEMPLATE};
use crate::shell::names::NameMap;
use std::ops::Range;

pub type Span = Range<usize>;

#[derive(Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Span,
    pub body: Span,
    /// The function that it is defined in.
    pub outer: Option<usize>,
    /// It is indented and in no function, as in a class.
    pub is_method: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
    Set,
    /// A loop sets the name to each item of the value.
    Each,
    /// It is set to the member of its own name, as in `const { method } = options`.
    Part,
    /// The value is added to its end.
    Add,
    /// The value becomes its member of this name.
    Member(&'a str),
}

#[derive(Clone, Debug)]
pub struct Assignment<'a> {
    pub change: Change<'a>,
    pub value: Span,
    /// Its function. An attribute, such as `self.url`, has none.
    pub scope: Option<usize>,
    /// It has surely run wherever the code is between its value and here.
    pub block_end: usize,
}

#[derive(Clone, Debug)]
pub struct Invocation<'a> {
    /// The callee's name, and the two names before it: `["merge", "pulls", "rest"]`.
    pub path: [&'a str; 3],
    pub at: usize,
    pub arguments: Span,
}

/// What the outline knows of a name.
#[derive(Debug, Default)]
pub struct Uses<'a> {
    pub assignments: Vec<Assignment<'a>>,
    pub functions: Vec<usize>,
}

#[derive(Debug)]
pub struct Outline<'a> {
    pub language: Language,
    pub tokens: Vec<Token<'a>>,
    /// Where each file starts. The first is the one that is run.
    pub files: Vec<usize>,
    /// For a bracket, the place of its partner. Any other token is its own.
    pub partners: Vec<usize>,
    pub functions: Vec<Function<'a>>,
    pub names: NameMap<'a, Uses<'a>>,
    pub calls: Vec<Invocation<'a>>,
}

#[rustfmt::skip]
pub fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "if" | "elif" | "else" | "unless" | "for" | "while" | "switch" | "catch" | "return" | "in" | "of" | "not" | "is"
            | "await" | "async" | "function" | "yield" | "case" | "when" | "with" | "as" | "from" | "do" | "then" | "assert"
    )
}

fn partners(tokens: &[Token], files: &[usize]) -> Vec<usize> {
    let (mut partners, mut open, mut files) = (Vec::from_iter(0..tokens.len()), Vec::new(), files.iter().peekable());
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            Mark(b'(' | TEMPLATE) => open.push((at, b')')),
            Mark(opener @ (b'[' | b'{')) => open.push((at, opener + 2)),
            Mark(closer @ (b')' | b']' | b'}')) => {
                // A bracket that the tokenizer misread is skipped.
                if let Some(skipped) = open.iter().rev().take(3).position(|(_, wanted)| *wanted == closer) {
                    let start = open[open.len() - 1 - skipped].0;
                    open.truncate(open.len() - 1 - skipped);
                    (partners[start], partners[at]) = (at, start);
                }
            }
            Line(_) if files.next_if_eq(&&at).is_some() => open.clear(),
            _ => {}
        }
    }
    partners
}

impl<'a> Outline<'a> {
    pub fn new(language: Language, tokens: Vec<Token<'a>>, files: Vec<usize>) -> Self {
        let (partners, (functions, names, calls)) = (partners(&tokens, &files), Default::default());
        let mut outline = Self { language, tokens, files, partners, functions, names, calls };
        outline.index();
        outline
    }

    pub fn token(&self, at: usize) -> Token<'a> {
        self.tokens.get(at).copied().unwrap_or(Line(0))
    }

    pub fn before(&self, at: usize) -> Token<'a> {
        self.back(at, 1)
    }

    pub fn back(&self, at: usize, count: usize) -> Token<'a> {
        self.token(at.wrapping_sub(count))
    }

    /// The place after a token, or after the whole group that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.partners.get(at).map_or(at, |partner| at.max(*partner)) + 1
    }

    /// What lies within the brackets that open here.
    pub fn inside(&self, at: usize) -> Span {
        at + 1..(self.after(at) - 1).max(at + 1)
    }

    /// The places in a span that are in none of its brackets.
    pub fn top(&self, span: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(span.start), |at| Some(self.after(*at)))
            .take_while(move |at| *at < span.end.min(self.tokens.len()))
    }

    /// The expression that starts here, or with `is_list`, all that commas join to it.
    pub fn expression(&self, start: usize, is_list: bool) -> Span {
        /// It bounds the work on code that is all one line.
        const MAX_TERMS: usize = 256;
        let mut end = start;
        for at in self.top(start..self.tokens.len()).take(MAX_TERMS) {
            match self.tokens[at] {
                Line(_) | Mark(b';' | b')' | b']' | b'}') => break,
                Mark(b',') if !is_list => break,
                Name("if" | "unless" | "do") if self.language != Language::Python => break,
                _ => end = self.after(at),
            }
        }
        start..end
    }

    /// The items that commas part.
    pub fn items(&self, span: Span) -> Vec<Span> {
        let (mut items, mut item) = (Vec::new(), None::<Span>);
        for at in self.top(span) {
            match self.tokens[at] {
                Mark(b',') => items.extend(item.take()),
                Line(_) => {}
                _ => item.get_or_insert(at..at).end = self.after(at),
            }
        }
        items.extend(item);
        items
    }

    pub fn file_of(&self, at: usize) -> usize {
        self.files.partition_point(|start| *start <= at).saturating_sub(1)
    }

    /// The innermost function around a place, counting its parameters.
    pub fn function_at(&self, at: usize) -> Option<usize> {
        let last = self.functions.partition_point(|function| function.parameters.start <= at).checked_sub(1);
        std::iter::successors(last, |one| self.functions[*one].outer).find(|one| at < self.functions[*one].body.end)
    }

    /// Where the block ends that starts after `at`, on a line with this indentation.
    pub fn block_end(&self, at: usize, indentation: usize) -> usize {
        let ends = |at: &usize| matches!(self.tokens[*at], Line(depth) if depth <= indentation);
        self.top(at..self.tokens.len()).find(ends).unwrap_or(self.tokens.len())
    }

    /// The parameters and the body, if the name at `at` is that of a function which is being defined.
    fn definition(&self, at: usize, indentation: usize) -> Option<(Span, Span)> {
        if self.before(at) == Name("def") || (self.back(at, 2) == Name("self") && self.back(at, 3) == Name("def")) {
            let has_brackets = self.token(at + 1) == Mark(b'(');
            let parameters = if has_brackets { self.inside(at + 1) } else { self.expression(at + 1, true) };
            return Some((parameters.clone(), parameters.end..self.block_end(parameters.end, indentation)));
        } else if matches!(self.language, Language::Python | Language::Ruby) {
            return None;
        }
        let is_value = matches!(self.token(at + 1), Mark(b'=' | b':'));
        let mut start = at + 1 + usize::from(is_value);
        while is_value && matches!(self.token(start), Name("async" | "function")) {
            start += 1;
        }
        if let (Mark(b'<'), Name(_), Mark(b'>')) = (self.token(start), self.token(start + 1), self.token(start + 2)) {
            start += 3;
        }
        let parameters = match self.token(start) {
            Mark(b'(') => self.inside(start),
            Name(_) if is_value && self.token(start + 1) == Mark(ARROW) => start..start + 1,
            _ => return None,
        };
        let opens = |at: &usize| match self.token(*at) {
            Mark(b'{') => !matches!(self.before(*at), Mark(b'<' | b':' | b'|')),
            token => matches!(token, Mark(ARROW | b';') | Line(_)),
        };
        let next = self.after(start);
        let is_typed = self.token(next) == Mark(b':') && self.before(at) != Mark(b'?') && self.before(at) != Mark(b'.');
        let next = if is_typed { self.top(next..self.tokens.len()).take(24).find(opens)? } else { next };
        match (self.token(next), self.token(next + 1)) {
            (Mark(b'{'), _) => Some((parameters, self.inside(next))),
            (Mark(ARROW), Mark(b'{')) if is_value => Some((parameters, self.inside(next + 1))),
            // That is the type of a function.
            (Mark(ARROW), Name("Promise" | "void")) if matches!(self.token(next + 2), Mark(b'<' | b';') | Line(_)) => {
                None
            }
            (Mark(ARROW), _) if is_value => Some((parameters, self.expression(next + 1, false))),
            _ => None,
        }
    }

    /// What the statement that names a variable at `at` does to it, and with what value.
    fn assignment(&self, at: usize) -> Option<(Change<'a>, Span)> {
        let is_declared = matches!(self.before(at), Line(_) | Name("const" | "let" | "var"));
        let is_loop = self.before(at) == Name("for") || (is_declared && self.back(at, 2) == Mark(b'('));
        let value = |skipped: usize| self.expression(at + skipped, false);
        Some(match [1, 2, 3, 4].map(|next| self.token(at + next)) {
            [Mark(b'='), ..] => (Change::Set, value(2)),
            [Mark(b':'), ..] if is_declared => {
                let equals = self.top(value(2)).find(|at| self.tokens[*at] == Mark(b'='))?;
                (Change::Set, self.expression(equals + 1, false))
            }
            [Mark(ADD), ..] => (Change::Add, value(2)),
            [Name("in" | "of"), ..] if is_loop => (Change::Each, value(2)),
            [Mark(b'.'), Name("append" | "extend" | "push" | "concat"), Mark(b'('), _] => {
                (Change::Add, self.inside(at + 3))
            }
            [Mark(b'.'), Name(key), Mark(b'='), _] => (Change::Member(key), value(4)),
            [Mark(b'['), Text(key), Mark(b']'), Mark(b'=')] => (Change::Member(key.as_str()), value(5)),
            _ => return None,
        })
    }

    fn invocation(&self, at: usize, name: &'a str) -> Option<Invocation<'a>> {
        let has_bare_arguments = matches!(self.language, Language::Ruby | Language::Other);
        let arguments = match self.token(at + 1) {
            Mark(b'(') => self.inside(at + 1),
            Text(_) | Mark(TEMPLATE) if has_bare_arguments => self.expression(at + 1, true),
            Text(_) | Mark(TEMPLATE) => at + 1..self.after(at + 1),
            Name(next) if has_bare_arguments && !is_keyword(next) => self.expression(at + 1, true),
            // A method that is handed to another function with its arguments, as in `retry(api.rest.issues.create, {…})`.
            Mark(b',') if self.back(at, 4) == Name("rest") && self.before(at) == Mark(b'.') => {
                self.expression(at + 2, true)
            }
            Line(_) if has_bare_arguments && self.before(at) == Mark(b'.') => at..at,
            _ => return None,
        };
        let outer = |at: usize| match (self.before(at), self.back(at, 2)) {
            (Mark(b'.'), Name(name)) => name,
            (Mark(b'.'), _) => "()",
            _ => "",
        };
        Some(Invocation {
            path: [name, outer(at), if outer(at).is_empty() { "" } else { outer(at.saturating_sub(2)) }],
            at,
            arguments,
        })
    }

    fn index(&mut self) {
        let (mut indentation, mut class, mut brackets) = (0, "", Vec::new());
        // The assignments whose blocks are still open: the name's place, which of its assignments, and the indentation.
        let mut pending: Vec<(usize, usize, usize)> = Vec::new();
        for at in 0..self.tokens.len() {
            let name = match self.tokens[at] {
                Name(name) if !is_keyword(name) => name,
                Line(depth) => {
                    indentation = depth;
                    while let Some((place, which, _)) = pending.pop_if(|(.., inner)| *inner > depth) {
                        self.names.at(place).assignments[which].block_end = at;
                    }
                    continue;
                }
                _ => {
                    brackets.pop_if(|open| self.partners[*open] == at);
                    brackets.extend((self.partners[at] > at).then_some(at));
                    continue;
                }
            };
            if self.before(at) == Name("class") {
                class = name;
                continue;
            } else if let Some((parameters, body)) = self.definition(at, indentation) {
                let name = if matches!(name, "__init__" | "constructor" | "initialize") { class } else { name };
                let outer = self.function_at(at);
                self.names.entry(name).functions.push(self.functions.len());
                self.functions.push(Function {
                    name,
                    parameters,
                    body,
                    outer,
                    is_method: indentation > 0 && outer.is_none(),
                });
                continue;
            }
            self.calls.extend(self.invocation(at, name));
            let bracket = brackets.last().map(|&open| (self.tokens[open], self.after(open)));
            let found = match bracket {
                Some((Mark(b'{'), end)) if self.token(end) == Mark(b'=') && self.before(at) != Mark(b'=') => {
                    // `{ a, ...rest }` is taken for the whole record.
                    let change = if self.before(at) == Mark(b'*') { Change::Set } else { Change::Part };
                    Some((change, self.expression(end + 1, false)))
                }
                // Within brackets, `name=value` is an argument.
                Some((Mark(b'(' | b'['), _)) => self.assignment(at).filter(|(change, _)| *change != Change::Set),
                _ => self.assignment(at),
            };
            let Some((change, value)) = found else { continue };
            let is_attribute = matches!(self.before(at), Mark(b'.' | b'@'));
            let start = if self.before(at) == Mark(b'.') { at.saturating_sub(2) } else { at };
            let is_statement = matches!(change, Change::Each | Change::Part)
                || matches!(self.before(start), Line(_) | Mark(b';' | b'@') | Name("const" | "let" | "var" | "my"));
            let (place, scope) = (self.names.place(name), self.function_at(at).filter(|_| !is_attribute));
            let assignments = &mut self.names.at(place).assignments;
            pending.extend(is_statement.then_some((place, assignments.len(), indentation)));
            assignments.push(Assignment {
                change,
                value,
                scope,
                block_end: if is_statement { usize::MAX } else { at },
            });
        }
    }
}
