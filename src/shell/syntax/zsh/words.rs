//! What zsh reads differently inside a word: patterns, and the flags, subscripts and modifiers of a parameter.

use crate::shell::limits::{Stop, Walk};
use crate::shell::syntax::parser::{Parser, ends_word};
use crate::shell::syntax::tree::{Parameter, Part, name_length};

/// The letters that make a modifier of `$name:x`.
const MODIFIERS: &[u8] = b"aAcehlPqQrstu";
/// The flags that take text between delimiters, as `s:,:` does.
const DELIMITED: &[u8] = b"gIjlrsZ_";

impl<'a> Parser<'a, '_> {
    /// Whether a `(` here is a part of a word, as in `(a|b).txt` and `*(N)`.
    pub(in crate::shell::syntax) fn is_at_pattern(&self) -> bool {
        self.is_zsh && matches!(self.rest(), [b'(', after @ ..] if !after.starts_with(b")"))
    }

    /// The length of the pattern `<1-9>` if one starts here, and else 0.
    pub(in crate::shell::syntax) fn range_length(&self) -> usize {
        let (true, [b'<', inside @ ..]) = (self.is_zsh, self.rest()) else { return 0 };
        let length = inside.iter().take(40).take_while(|byte| byte.is_ascii_digit() || **byte == b'-').count();
        if inside[..length].contains(&b'-') && inside.get(length) == Some(&b'>') { length + 2 } else { 0 }
    }

    /// Whether the `}` here ends a group, and so the word that began at `start`: `{echo a}`.
    pub(in crate::shell::syntax) fn closes_group(&self, start: usize) -> bool {
        let count = |brace: u8| memchr::memchr_iter(brace, &self.text.as_bytes()[start..self.at]).count();
        self.rest().get(1).is_none_or(|&byte| ends_word(byte)) && count(b'{') <= count(b'}')
    }

    /// The signs before a name, as in `${=x}` and `$#x`. Without a name after it, a `#` is the name.
    fn prefix(&mut self, is_braced: bool) -> &'a str {
        let length = self.rest().iter().take(8).take_while(|byte| b"=^~#+".contains(byte)).count();
        let has_subject = self.rest().get(length).is_some_and(|byte| {
            byte.is_ascii_alphanumeric() || b"_@*".contains(byte) || (is_braced && b"$\":".contains(byte))
        });
        self.take(if has_subject { length } else { 0 })
    }

    /// Any subscripts. Each one but the last makes an inner parameter.
    fn subscripts(&mut self, mut parameter: Parameter<'a>, is_quoted: bool) -> Walk<Parameter<'a>> {
        // With no braces, a `[` that its word does not close is text.
        let is_closed =
            |rest: &[u8]| rest.iter().take(200).take_while(|&&byte| byte != b'\n').any(|&byte| byte == b']');
        while self.rest().starts_with(b"[") && is_closed(self.rest()) {
            if parameter.index.is_some() {
                let inner = Part::Parameter { parameter: self.arena.alloc(parameter), is_quoted };
                parameter = Parameter { inner: Some(self.arena.alloc([inner])), ..Parameter::default() };
            }
            parameter.index = Some(self.nested(Self::subscript)?);
        }
        Ok(parameter)
    }

    /// A parameter with no braces: `$name`, `$=name`, `$name[1]` or `$name:h`.
    pub(in crate::shell::syntax) fn short_parameter(&mut self, is_quoted: bool) -> Walk<Parameter<'a>> {
        let prefix = self.prefix(false);
        let name = match self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count() {
            0 => self.parameter_name(),
            digits => self.take(digits),
        };
        let mut parameter = Parameter { prefix, name, ..Parameter::default() };
        let after_name = self.at;
        if !name.is_empty() {
            parameter = self.subscripts(parameter, is_quoted)?;
            let start = self.at;
            while matches!(self.rest(), [b':', letter, ..] if MODIFIERS.contains(letter)) {
                self.at += 2;
            }
            if self.at > start {
                parameter.operator = ":";
                parameter.operand = self.arena.alloc([Part::Bare(&self.text[start + 1..self.at])]);
            }
        }
        Ok(Parameter { is_short: self.at > after_name, ..parameter })
    }

    /// The flags between the `(` here and its `)`.
    fn flags(&mut self) -> Walk<&'a str> {
        let (rest, mut length) = (self.rest(), 1);
        while let [letter, after @ ..] = &rest[length..]
            && *letter != b')'
        {
            length += 1;
            let Some(&opener) = after.first().filter(|_| DELIMITED.contains(letter)) else { continue };
            let closer = b"([{<".iter().position(|&one| one == opener).map_or(opener, |at| b")]}>"[at]);
            while rest.get(length) == Some(&opener) {
                length += 2 + memchr::memchr(closer, &rest[length + 1..]).ok_or_else(|| self.unclosed())?;
            }
        }
        self.budget.scan(length)?;
        if length == rest.len() { Err(Stop::Syntax) } else { Ok(&self.take(length + 1)[1..length]) }
    }

    /// What comes before the operator of a braced parameter.
    pub(in crate::shell::syntax) fn zsh_subject(&mut self, is_quoted: bool) -> Walk<Parameter<'a>> {
        let flags = if self.rest().starts_with(b"(") { self.flags()? } else { "" };
        let prefix = self.prefix(true);
        let mut subject = Parameter::default();
        match self.rest() {
            [] | [b' ' | b'\t' | b'\n' | b'|', ..] => return Err(Stop::Syntax),
            [b'"', ..] => subject.inner = Some(self.collect(Self::special)?),
            [b'$', b'{' | b'(', ..] | [b'`', ..] => {
                subject.inner = Some(self.arena.alloc([self.expansion(is_quoted)?]));
            }
            [b'0'..=b'9', ..] => subject.name = self.take(name_length(&self.text[self.at..])),
            _ => subject.name = self.parameter_name(),
        }
        // `${:-text}` has no subject, which is the same as an empty one.
        subject.inner = subject.inner.or(subject.name.is_empty().then_some(&[]));
        Ok(Parameter { flags, prefix, ..self.subscripts(subject, is_quoted)? })
    }
}
