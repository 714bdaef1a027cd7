//! Reads one word into its quoted, bare and expanded parts.

use super::escapes;
use super::parser::{Parser, byte_set, ends_word};
use super::tree::{Parameter, Part, Word, name_length};
use crate::shell::limits::{self, Stop, Walk};

const OPERATORS: [&str; 20] =
    [":-", ":=", ":+", ":?", "##", "%%", "//", "^^", ",,", "-", "=", "+", "?", "#", "%", "/", "^", ",", ":", "@"];

/// The bytes that may mean something in a word. Any other stands for itself.
static IS_SPECIAL: [bool; 256] = byte_set(b" \t\r\n;&|()<>\\'\"$`[]}");

/// Where a word ends.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    Blank,
    /// As `Blank`, but `|` and all that is in parentheses belong to the word.
    EndOfRegex,
    /// The `]` of a subscript, in which brackets nest.
    Bracket,
    Brace,
}

/// Where the bracket before `text` is closed, not counting what is quoted. The length of `text` if it never is.
pub(super) fn find_closer(text: &[u8], opener: u8, closer: u8) -> usize {
    let (mut at, mut open, mut quote) = (0, 1, None);
    while let Some(&byte) = text.get(at) {
        match (byte, quote) {
            (b'\\', None | Some(b'"' | b'`')) => at += 1,
            (b'\'' | b'"' | b'`', None) => quote = Some(byte),
            (_, Some(mark)) => quote = quote.filter(|_| byte != mark),
            _ if byte == closer && open == 1 => return at,
            _ => open += i32::from(byte == opener) - i32::from(byte == closer),
        }
        at += 1;
    }
    text.len()
}

impl<'a> Parser<'a, '_> {
    pub(super) fn word(&mut self) -> Walk<Word<'a>> {
        self.collect(|parser| parser.unquoted(Until::Blank, true))
    }

    fn plain_length(&self) -> usize {
        let rest = self.rest();
        rest.iter().position(|&byte| IS_SPECIAL[usize::from(byte)]).unwrap_or(rest.len())
    }

    /// The word here, if it is bare text that no redirection follows. Most words are, and this reads them faster.
    pub(super) fn plain_word(&mut self) -> Walk<Option<Word<'a>>> {
        let length = self.plain_length();
        if length == 0 || !matches!(self.rest().get(length), None | Some(b' ' | b'\n' | b';' | b'|' | b')')) {
            return Ok(None);
        }
        self.budget.spend(limits::WORD)?;
        Ok(Some(self.arena.alloc([Part::Bare(self.take(length))])))
    }

    /// The word after `=~`.
    pub(super) fn regex(&mut self) -> Walk<Word<'a>> {
        self.collect(|parser| parser.unquoted(Until::EndOfRegex, true))
    }

    /// A word where an assignment may stand. There, a subscript may hold blanks and operators: `a[i + 1]=x`.
    pub(super) fn assignment_or_word(&mut self) -> Walk<Word<'a>> {
        match name_length(&self.text[self.at..]) {
            0 => self.word(),
            length => self.subscripted_word(length),
        }
    }

    /// A word that may have `[…]=` after its first `name_length` bytes.
    fn subscripted_word(&mut self, name_length: usize) -> Walk<Word<'a>> {
        let [b'[', subscript @ ..] = &self.rest()[name_length..] else { return self.word() };
        let length = find_closer(subscript, b'[', b']');
        self.budget.scan(length)?;
        if !matches!(subscript[length..], [b']', b'=', ..] | [b']', b'+', b'=', ..]) {
            return self.word();
        }
        self.collect(|parser| {
            let start = parser.at;
            parser.at += name_length + 1;
            parser.unquoted_from(start, Until::Bracket, true)?;
            parser.unquoted(Until::Blank, true)
        })
    }

    /// The whole text, read as an unquoted heredoc is.
    pub(super) fn heredoc_word(&mut self) -> Walk<Word<'a>> {
        self.collect(|parser| parser.quoted(false))
    }

    pub(super) fn collect(&mut self, read: impl FnOnce(&mut Self) -> Walk) -> Walk<Word<'a>> {
        let first = self.parts.len();
        read(self)?;
        self.budget.spend(limits::WORD)?;
        Ok(self.parts_from(first))
    }

    /// Makes a word of the parts read since `first`.
    pub(super) fn parts_from(&mut self, first: usize) -> Word<'a> {
        let word = self.arena.alloc_slice_copy(&self.parts[first..]);
        self.parts.truncate(first);
        word
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    fn unquoted(&mut self, until: Until, has_single_quotes: bool) -> Walk {
        self.unquoted_from(self.at, until, has_single_quotes)
    }

    /// Reads on from the cursor, after bare text that began at `start`.
    fn unquoted_from(&mut self, mut start: usize, until: Until, has_single_quotes: bool) -> Walk {
        // Inside a pattern such as `@(a|b)`, operators are text.
        let (mut brackets, first) = (0, start);
        loop {
            self.at += self.plain_length();
            let run = &self.text[start..self.at];
            let is_over = match (self.rest(), until) {
                ([], Until::Blank | Until::EndOfRegex) if brackets == 0 => true,
                ([], _) => return Err(Stop::Syntax),
                ([b']', ..], Until::Bracket) | ([b'}', ..], Until::Brace) if brackets == 0 => true,
                ([b'<', ..], _) if let length @ 1.. = self.range_length() => {
                    self.at += length;
                    continue;
                }
                ([b'}', ..], Until::Blank) if self.is_zsh && brackets == 0 && self.closes_group(first) => true,
                ([b'(', ..], Until::Blank) if self.is_zsh && run == "=" && start == first => {
                    self.at += 1;
                    let body = self.substitution(true)?;
                    self.parts.push(Part::Process(body));
                    start = self.at;
                    continue;
                }
                ([b'\\' | b'"' | b'$' | b'`', ..] | [b'<' | b'>', b'(', ..], _) => false,
                ([b'\'', ..], _) if has_single_quotes => false,
                ([b'(', ..], Until::Blank) if brackets == 0 && run.ends_with('=') => false,
                ([byte, ..], Until::Blank)
                    if brackets == 0
                        && ends_word(*byte)
                        && !(*byte == b'(' && (run.ends_with(['@', '?', '*', '+', '!']) || self.is_at_pattern())) =>
                {
                    true
                }
                ([byte, ..], Until::EndOfRegex) if brackets == 0 && ends_word(*byte) && !b"(|".contains(byte) => true,
                ([byte, ..], _) => {
                    brackets += match (byte, until) {
                        (b'(', Until::Blank | Until::EndOfRegex) | (b'[', Until::Bracket) => 1,
                        (b')', Until::Blank | Until::EndOfRegex) | (b']', Until::Bracket) => -1,
                        _ => 0,
                    };
                    self.at += 1;
                    continue;
                }
            };
            if !run.is_empty() {
                self.parts.push(Part::Bare(run));
            }
            if is_over {
                return Ok(());
            }
            self.special()?;
            start = self.at;
        }
    }

    /// One escape, quotation or expansion, outside double quotes.
    pub(super) fn special(&mut self) -> Walk {
        self.budget.spend(limits::WORD)?;
        let part = match self.rest() {
            [b'\\', b'\n', ..] | [b'$', b'"', ..] => {
                self.at += if self.rest()[0] == b'$' { 1 } else { 2 };
                return Ok(());
            }
            [b'\\', ..] => {
                self.at += 1;
                Part::Quoted(self.take(self.text[self.at..].chars().next().map_or(0, char::len_utf8)))
            }
            [b'\'', rest @ ..] => {
                let length = memchr::memchr(b'\'', rest).ok_or_else(|| self.unclosed())?;
                Part::Quoted(&self.take(length + 2)[1..=length])
            }
            [b'"', ..] => {
                self.at += 1;
                return self.quoted(true);
            }
            [b'$', b'\'', ..] => {
                self.at += 1;
                let body = self.escaped_until(b'\'')?;
                self.has_escapes |= escapes::may_hide_name(body);
                Part::Quoted(self.arena.alloc_str(&escapes::decode(body)))
            }
            [b'<' | b'>', ..] => {
                self.at += 2;
                Part::Process(self.substitution(true)?)
            }
            [b'(', ..] => self.nested(Self::array)?,
            _ => self.expansion(false)?,
        };
        self.parts.push(part);
        Ok(())
    }

    /// The inside of double quotes, or of a heredoc, which has no closing quote.
    fn quoted(&mut self, has_closer: bool) -> Walk {
        let first = self.parts.len();
        loop {
            self.budget.spend(limits::WORD)?;
            let rest = self.rest();
            let length = match has_closer {
                true => rest
                    .iter()
                    .position(|byte| matches!(byte, b'$' | b'`' | b'\\' | b'"'))
                    .ok_or_else(|| self.unclosed())?,
                false => memchr::memchr3(b'$', b'`', b'\\', rest).unwrap_or(rest.len()),
            };
            let is_over = matches!(rest.get(length), None | Some(b'"'));
            if length > 0 || (is_over && self.parts.len() == first) {
                let text = self.take(length);
                self.parts.push(Part::Quoted(text));
            }
            let part = match self.rest() {
                _ if is_over => {
                    self.at += usize::from(has_closer);
                    return Ok(());
                }
                [b'\\', b'\n', ..] => Part::Quoted(&self.take(2)[2..]),
                [b'\\', b'$' | b'`' | b'\\', ..] => Part::Quoted(&self.take(2)[1..]),
                [b'\\', b'"', ..] if has_closer => Part::Quoted(&self.take(2)[1..]),
                [b'\\', ..] => Part::Quoted(self.take(1)),
                _ => self.expansion(true)?,
            };
            self.parts.push(part);
        }
    }

    /// The text between the delimiter here and the next `closer` that no backslash escapes.
    fn escaped_until(&mut self, closer: u8) -> Walk<&'a str> {
        let rest = &self.rest()[1..];
        let mut length = 0;
        loop {
            length += rest
                .get(length..)
                .and_then(|rest| memchr::memchr2(closer, b'\\', rest))
                .ok_or_else(|| self.unclosed())?;
            if rest[length] == closer {
                return Ok(&self.take(length + 2)[1..=length]);
            }
            length += 2;
        }
    }

    /// What starts with `$` or a backtick.
    pub(super) fn expansion(&mut self, is_quoted: bool) -> Walk<Part<'a>> {
        if self.rest()[0] == b'`' {
            let body = escapes::strip(self.escaped_until(b'`')?, if is_quoted { "$`\\\"" } else { "$`\\" });
            self.budget.scan(body.len())?;
            let body = self.within(self.arena.alloc_str(&body), |parser| parser.substitution(false))?;
            return Ok(Part::Output { body, is_quoted });
        }
        self.at += 1;
        if let Some(expression) = self.arithmetic()? {
            return Ok(Part::Arithmetic(expression));
        }
        let parameter = match self.rest() {
            [b'(', ..] => {
                self.at += 1;
                return Ok(Part::Output { body: self.substitution(true)?, is_quoted });
            }
            [b'[', ..] if self.rest().iter().take(80).any(|&byte| byte == b']') => {
                return self.nested(Self::subscript).map(Part::Arithmetic);
            }
            [b'{', ..] => self.nested(|parser| parser.braced(is_quoted))?,
            _ if self.is_zsh => self.short_parameter(is_quoted)?,
            [b'0'..=b'9', ..] => Parameter { name: self.take(1), ..Parameter::default() },
            _ => Parameter { name: self.parameter_name(), ..Parameter::default() },
        };
        Ok(match parameter.name {
            "" if parameter.inner.is_none() => Part::Quoted("$"),
            _ => Part::Parameter { parameter: self.arena.alloc(parameter), is_quoted },
        })
    }

    pub(super) fn parameter_name(&mut self) -> &'a str {
        match self.rest() {
            [b'@' | b'*' | b'#' | b'?' | b'-' | b'$' | b'!', ..] => self.take(1),
            _ => self.take(name_length(&self.text[self.at..])),
        }
    }

    fn braced(&mut self, is_quoted: bool) -> Walk<Parameter<'a>> {
        self.at += 1;
        let start = if self.is_zsh { self.zsh_subject(is_quoted)? } else { self.subject()? };
        let operator = OPERATORS.iter().find(|operator| self.rest().starts_with(operator.as_bytes()));
        let operator = self.take(operator.map_or(0, |operator| operator.len()));
        // Within double quotes, single quotes do not protect a default value.
        let has_single_quotes = !is_quoted || !(self.is_zsh || operator.ends_with(['-', '=', '+', '?']));
        let operand = self.collect(|parser| parser.unquoted(Until::Brace, has_single_quotes))?;
        self.at += 1;
        Ok(Parameter { operator, operand, ..start })
    }

    /// What comes before the operator of a braced parameter.
    fn subject(&mut self) -> Walk<Parameter<'a>> {
        let has_prefix = matches!(self.rest(), [b'#' | b'!', next, ..] if *next != b'}');
        let prefix = self.take(usize::from(has_prefix));
        let name = self.parameter_name();
        // `${ command; }` is newer than this parser. Any other odd start, such as zsh's `${=x}`, is an unknown value.
        let (prefix, name) = match (name, self.rest()) {
            ("", [] | [b' ' | b'\t' | b'\n' | b'|', ..]) => return Err(Stop::Syntax),
            ("", _) => ("#", "_"),
            _ => (prefix, name),
        };
        let index = self.rest().starts_with(b"[").then(|| self.subscript()).transpose()?;
        Ok(Parameter { prefix, name, index, ..Parameter::default() })
    }

    /// The word between the `[` here and its `]`.
    pub(super) fn subscript(&mut self) -> Walk<Word<'a>> {
        self.at += 1;
        let word = self.collect(|parser| parser.unquoted(Until::Bracket, true))?;
        self.at += 1;
        Ok(word)
    }

    /// `((…))`, unless the parentheses turn out to be two subshells.
    pub(super) fn arithmetic(&mut self) -> Walk<Option<Word<'a>>> {
        let [b'(', b'(', rest @ ..] = self.rest() else { return Ok(None) };
        let length = find_closer(rest, b'(', b')');
        self.budget.scan(length)?;
        if !rest[length..].starts_with(b"))") {
            return Ok(None);
        }
        let body = &self.take(length + 4)[2..length + 2];
        self.within(body, Self::heredoc_word).map(Some)
    }

    fn array(&mut self) -> Walk<Part<'a>> {
        self.word_list().map(Part::Array)
    }

    /// The words between the `(` here and its `)`.
    pub(super) fn word_list(&mut self) -> Walk<&'a [Word<'a>]> {
        self.at += 1;
        let mut elements = Vec::new();
        loop {
            self.skip_blanks();
            match self.rest() {
                [b'\n', ..] => self.at += 1,
                [b')', ..] => break,
                _ if self.is_at_word() || self.is_at_pattern() => match self.subscripted_word(0)? {
                    [] if self.is_zsh && self.rest().starts_with(b"}") => return Err(Stop::Syntax),
                    element => elements.push(element),
                },
                _ => return Err(Stop::Syntax),
            }
        }
        self.at += 1;
        Ok(self.arena.alloc_slice_copy(&elements))
    }
}
