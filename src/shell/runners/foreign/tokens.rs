//! A rough tokenizer for Python, JavaScript, Ruby and the like: names, strings and punctuation.
//!
//! It evens out the languages. An operator has one mark however it is spelled, a string with values in it becomes a sum
//! in brackets, and a line break is kept only where it may end a statement.

use crate::shell::syntax::escapes;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// How many strings may lie within each other's values.
const MAX_NESTING: usize = 4;

/// Opens a string with values in it, which `)` closes.
pub const TEMPLATE: u8 = 1;
pub const EQUAL: u8 = 2;
pub const UNEQUAL: u8 = 3;
pub const ARROW: u8 = 4;
/// `+=`, or Ruby's `<<`.
pub const ADD: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    JavaScript,
    Ruby,
    Awk,
    Other,
}

impl Language {
    pub fn of(interpreter: &str) -> Self {
        match interpreter {
            "python" | "pypy" => Self::Python,
            "node" | "nodejs" | "deno" | "bun" | "tsx" | "ts-node" | "zx" => Self::JavaScript,
            "ruby" => Self::Ruby,
            name if name.ends_with("awk") => Self::Awk,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    Text(Partial<'a>),
    Mark(u8),
    /// The start of a line, with its indentation.
    Line(usize),
}
use Token::{Line, Mark, Name, Text};

#[derive(Debug)]
pub struct Tokenizer<'a> {
    arena: &'a Bump,
    language: Language,
    pub tokens: Vec<Token<'a>>,
    open: Vec<u8>,
}

/// The length of a string's body, up to `closer`. Only some strings go on past the end of a line.
fn body_length(text: &[u8], closer: &[u8], is_multiline: bool) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(closer[0], b'\\', b'\n', text.get(at..)?)?;
        match text[at] {
            _ if text[at..].starts_with(closer) => return Some(at),
            b'\n' if !is_multiline => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// The length of a value within a string, from its `{` to its `}`.
fn value_length(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: &u8| {
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        depth == 0
    };
    text.iter().take(1024).position(closes).map(|at| at + 1)
}

/// The length of the body of JavaScript's backticks, whose values may hold more of them.
fn template_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(b'`', b'\\', b'$', text.get(at..)?)?;
        at += match text[at..] {
            [b'`', ..] => return Some(at),
            [b'$', b'{', ..] => 1 + value_length(&text[at + 1..])?,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
}

/// The length of TypeScript's `<…>` between a function's name and its brackets.
fn type_arguments_length(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let ends = |byte: &u8| {
        depth += i32::from(*byte == b'<') - i32::from(*byte == b'>');
        depth == 0 || matches!(byte, b'(' | b')')
    };
    let end = text.iter().take(400).position(ends)?;
    text[end..].starts_with(b">(").then_some(end + 1)
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr(b'\n', text).unwrap_or(text.len())
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 128..)
}

impl<'a> Tokenizer<'a> {
    pub fn new(arena: &'a Bump, language: Language) -> Self {
        Self { arena, language, tokens: Vec::new(), open: Vec::new() }
    }

    pub fn add_file(&mut self, code: Partial<'a>) {
        self.tokens.push(Line(0));
        self.add(code, 0);
        self.open.clear();
    }

    /// Adds a string. `sigil` starts each value in it: `{`, `${` or `#{`, or is empty if it has none.
    fn string(&mut self, mut body: Partial<'a>, sigil: &str, nesting: usize) {
        let (arena, start) = (self.arena, self.tokens.len());
        let text = |text: Partial<'a>| {
            let text = if text.contains('\\') {
                text.replace(arena, "\\\n", Partial::EMPTY).rewritten(arena, escapes::decode)
            } else {
                text
            };
            let single = |text: Partial<'a>| text.replace(arena, "{{", literal("{")).replace(arena, "}}", literal("}"));
            Text(if sigil == "{" && text.contains(['{', '}']) { single(text) } else { text })
        };
        // zx, execa and Bun quote each value.
        let is_quoted = self.tokens.last() == Some(&Name("$"));
        let mut from = 0;
        while let Some(at) = memchr::memchr(b'{', &body.as_bytes()[from..]).filter(|_| !sigil.is_empty()) {
            let at = from + at;
            let is_doubled = sigil == "{" && body[at..].starts_with("{{");
            from = at + 1 + usize::from(is_doubled);
            if is_doubled || !body[..=at].ends_with(sigil) {
                continue;
            }
            let Some(length) = value_length(&body.as_bytes()[at..]) else { break };
            self.tokens.extend((self.tokens.len() == start).then_some(Mark(TEMPLATE)));
            self.tokens.extend([text(body.slice(..at + 1 - sigil.len())), Mark(b'+')]);
            self.tokens.extend(is_quoted.then_some(Name("quote")));
            let outer = std::mem::replace(&mut self.open, vec![b'(']);
            self.tokens.push(Mark(b'('));
            let value = body.slice(at + 1..at + length - 1);
            if nesting < MAX_NESTING && !value.is_empty() {
                self.add(value, nesting + 1);
            } else {
                self.tokens.push(Text(Partial::UNKNOWN));
            }
            self.open = outer;
            self.tokens.extend([Mark(b')'), Mark(b'+')]);
            (body, from) = (body.slice(at + length..), 0);
        }
        let has_values = self.tokens.len() > start;
        self.tokens.push(text(body));
        self.tokens.extend(has_values.then_some(Mark(b')')));
    }

    /// Adds the string that `code` starts with, and answers with its length.
    fn quoted(&mut self, code: Partial<'a>, opener: usize, closer: &[u8], nesting: usize) -> usize {
        let (bytes, is_javascript) = (code.as_str().as_bytes(), self.language == Language::JavaScript);
        let is_multiline = opener == 3 || bytes[0] == b'`';
        let length = match is_javascript && bytes[0] == b'`' {
            true => template_length(&bytes[1..]),
            false => body_length(&bytes[opener..], closer, is_multiline),
        };
        // An unclosed quote spoils only its own line.
        let Some(length) = length else { return if is_multiline { bytes.len() } else { line_length(bytes) } };
        let (body, end) = (code.slice(opener..opener + length), opener + length + closer.len());
        let is_formatted = matches!(self.tokens.last(), Some(Name("f" | "rf" | "fr" | "F")));
        if self.language == Language::Python {
            self.tokens.pop_if(|last| is_formatted || matches!(last, Name("r" | "b" | "u" | "rb")));
        }
        let sigil = match self.language {
            Language::JavaScript if bytes[0] == b'`' => "${",
            Language::Python if is_formatted || bytes[end..].starts_with(b".format") => "{",
            Language::Ruby if bytes[0] != b'\'' => "#{",
            _ => "",
        };
        let kind = if matches!(bytes[0], b'%' | b'q') { bytes[1] } else { bytes[0] };
        let is_run = matches!(kind, b'`' | b'x') && !is_javascript && self.language != Language::Python;
        self.tokens.extend(if is_run { &[Name("system"), Mark(b'(')][..] } else { &[] });
        self.string(body, sigil, nesting);
        self.tokens.extend(match kind {
            b'w' => &[Mark(b'.'), Name("split"), Mark(b'('), Mark(b')')][..],
            _ if is_run => &[Mark(b')')],
            _ => &[],
        });
        end
    }

    /// Adds Ruby's `<<~END`, and answers with its length. The rest of its first line is added after it.
    fn heredoc(&mut self, code: Partial<'a>, nesting: usize) -> Option<usize> {
        let (first, rest) = code.split_once('\n')?;
        let marker = first.slice(3..).as_str().trim_start_matches(['\'', '"']);
        let (name, after) = marker.split_at(marker.bytes().take_while(|byte| is_name_byte(*byte)).count());
        let length = rest.split('\n').take_while(|line| line.trim() != name).map(|line| line.len() + 1).sum::<usize>();
        let length = length.min(rest.len());
        self.string(rest.slice(..length), "#{", nesting);
        self.add(first.part(after.trim_start_matches(['\'', '"'])), nesting);
        Some(first.len() + 1 + length + line_length(&rest.as_bytes()[length..]))
    }

    fn line(&mut self, indentation: usize, next: &[u8]) {
        let is_python = self.language == Language::Python;
        let is_inside = self.open.last().is_some_and(|bracket| is_python || *bracket != b'{');
        let goes_on = match self.tokens.last() {
            Some(Mark(b':')) => !is_python,
            Some(Mark(b'+' | b'=' | b',' | b'?' | b'.' | b'&' | b'\\' | ARROW)) => true,
            Some(Mark(b'|')) => self.language != Language::Ruby,
            _ => {
                !is_python && matches!(next, [b'.' | b'?' | b':' | b'+' | b'|' | b'&', ..]) && !next.starts_with(b"..")
            }
        };
        self.tokens.pop_if(|last| matches!(last, Line(_) | Mark(b'\\')));
        self.tokens.extend((!is_inside && !goes_on).then_some(Line(indentation)));
    }

    fn mark(&mut self, rest: &[u8]) -> usize {
        let (mark, length) = match *rest {
            [b'=', b'=', b'=', ..] => (EQUAL, 3),
            [b'!', b'=', b'=', ..] => (UNEQUAL, 3),
            [b'.', b'.', b'.', ..] => (b'*', 3),
            [b'=', b'=' | b'~', ..] => (EQUAL, 2),
            [b'!', b'=', ..] => (UNEQUAL, 2),
            [b'=', b'>', ..] => (ARROW, 2),
            [b'+', b'=', ..] | [b'<', b'<', ..] => (ADD, 2),
            [b'<' | b'>', b'=', ..] => (b'<', 2),
            [b'|', b'|', ..] | [b'?', b'?', ..] => (b'|', 2),
            [b'&', b'&', ..] | [b'*', b'*', ..] => (rest[0], 2),
            [b'?' | b'&', b'.', ..] | [b':', b':', ..] | [b'-', b'>', ..] => (b'.', 2),
            _ => (rest[0], 1),
        };
        match mark {
            b'(' | b'[' | b'{' => self.open.push(mark),
            b')' | b']' | b'}' => _ = self.open.pop(),
            _ => {}
        }
        self.tokens.push(Mark(mark));
        length
    }

    fn add(&mut self, code: Partial<'a>, nesting: usize) {
        let (bytes, mut at) = (code.as_str().as_bytes(), 0);
        let (is_javascript, is_python) = (self.language == Language::JavaScript, self.language == Language::Python);
        let has_q = !is_javascript && !is_python;
        while let Some(rest) = bytes.get(at..).filter(|rest| !rest.is_empty()) {
            at += match *rest {
                [b' ' | b'\t' | b'\r', ..] => 1,
                [b'\n', ..] => {
                    let indentation = rest[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                    self.line(indentation, &rest[1 + indentation..]);
                    1 + indentation
                }
                [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
                    self.quoted(code.slice(at..), 3, &rest[..3], nesting)
                }
                [b'"' | b'\'' | b'`', ..] => self.quoted(code.slice(at..), 1, &rest[..1], nesting),
                [b'%' | b'q', b'x' | b'w', opener @ (b'(' | b'{' | b'['), ..] if has_q => {
                    self.quoted(code.slice(at..), 3, &[opener + 1 + u8::from(opener != b'(')], nesting)
                }
                [b'<', b'<', b'~' | b'-', ..] if self.language == Language::Ruby => {
                    self.heredoc(code.slice(at..), nesting).unwrap_or(3)
                }
                [b'#', ..] if !is_javascript || at == 0 => line_length(rest),
                [b'/', b'/', ..] if is_javascript => line_length(rest),
                [b'/', b'*', ..] if is_javascript => body_length(rest, b"*/", true).map_or(rest.len(), |end| end + 2),
                // A slash where a value is due starts a regular expression.
                [b'/', ..]
                    if !is_python
                        && !matches!(self.tokens.last(), Some(Text(_) | Mark(b')' | b']' | b'<')))
                        && !matches!(self.tokens.last(), Some(Name(name)) if *name != "return") =>
                {
                    self.tokens.push(Name("pattern"));
                    body_length(&rest[1..], b"/", false).map_or(1, |length| length + 2)
                }
                [b'<', ..] if is_javascript && bytes[..at].last().is_some_and(|byte| is_name_byte(*byte)) => {
                    type_arguments_length(rest).unwrap_or_else(|| self.mark(rest))
                }
                [byte, ..] if is_name_byte(byte) => {
                    let length = rest.iter().take_while(|byte| is_name_byte(**byte)).count();
                    self.tokens.push(match &code.as_str()[at..at + length] {
                        "or" if !is_javascript => Mark(b'|'),
                        "and" if !is_javascript => Mark(b'&'),
                        name => Name(name),
                    });
                    length
                }
                // A hole that the shell left in the code.
                [0..=7, ..] => {
                    self.tokens.push(Text(code.slice(at..=at)));
                    1
                }
                _ => self.mark(rest),
            };
        }
    }
}
