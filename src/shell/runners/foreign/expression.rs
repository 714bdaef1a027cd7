//! Works out an expression, as far as it is made of strings, lists, records and the usual functions on them.

use super::code::{Code, MAX_CHOICES};
use super::outline::{Span, is_keyword};
use super::tokens::Token::{Mark, Name, Text};
use super::tokens::{ARROW, EQUAL, Language, TEMPLATE, UNEQUAL};
use super::value::{Entry, Link, Value};
use crate::shell::{Partial, literal};

/// How far values are followed within each other. It bounds the stack.
const MAX_DEPTH: usize = 24;
/// The most links that are kept of a value which is not known.
const MAX_LINKS: usize = 8;

/// Whether a value is text, and no number.
fn is_words(value: Value) -> bool {
    matches!(value, Value::Text(text) if !text.starts_with(|c: char| c.is_ascii_digit()))
}

impl<'a> Code<'a> {
    /// Which of `count` values this reading takes.
    pub(super) fn pick(&mut self, count: usize) -> usize {
        self.choices = self.choices.max(count.min(MAX_CHOICES));
        self.choice.min(count.saturating_sub(1))
    }

    /// A value as it would be written into a string.
    pub fn text(&mut self, value: Value<'a>) -> Partial<'a> {
        match value {
            Value::Text(text) => text,
            Value::List(_) => {
                let words = self.words_of(value);
                self.joined(&words, " ")
            }
            Value::Opaque([.., Link { name, argument }]) => {
                let name = argument.map_or(*name, Partial::as_str);
                self.watchlist.inherited(name).unwrap_or(Partial::UNKNOWN)
            }
            _ => Partial::UNKNOWN,
        }
    }

    pub(super) fn joined(&mut self, parts: &[Partial<'a>], separator: &'static str) -> Partial<'a> {
        let can_afford = self.afford(parts.iter().map(|part| 1 + part.len() / 8).sum());
        if can_afford { Partial::join(self.arena, parts, separator) } else { Partial::UNKNOWN }
    }

    /// A value as a program's arguments.
    pub(super) fn words_of(&mut self, value: Value<'a>) -> Vec<Partial<'a>> {
        let mut words = Vec::new();
        for &(key, item) in value.entries() {
            match item {
                _ if !self.afford(2) => break,
                _ if key == Value::SPREAD => words.push(Partial::WORDS),
                Value::Nothing | Value::Record(_) => {}
                _ if !key.is_empty() => {}
                Value::List(_) => words.extend(self.words_of(item)),
                _ => words.push(self.text(item)),
            }
        }
        words
    }

    pub(super) fn linked(&mut self, value: Value<'a>, name: &'a str, argument: Option<Partial<'a>>) -> Value<'a> {
        let links = &value.links()[value.links().len().saturating_sub(MAX_LINKS)..];
        Value::Opaque(self.arena.alloc_slice_copy(&[links, &[Link { name, argument }]].concat()))
    }

    /// The entries of `outer`, and then those that `inner` spreads into it.
    pub(super) fn spread(&mut self, outer: &mut Vec<Entry<'a>>, inner: Value<'a>) {
        match inner {
            Value::List(entries) | Value::Record(entries) if self.afford(entries.len()) => outer.extend(entries),
            Value::Nothing => {}
            _ => outer.push((Value::SPREAD, inner)),
        }
    }

    /// The key of an argument or a member, and the rest of it.
    pub(super) fn keyed(&self, item: Span) -> (&'a str, Span) {
        let start = item.start + usize::from(self.outline.token(item.start) == Mark(b':'));
        match (self.outline.token(start), self.outline.token(start + 1)) {
            (Name(key), Mark(b':' | b'=')) if start + 1 < item.end => (key, start + 2..item.end),
            (Name(key), Mark(ARROW)) if start > item.start => (key, start + 2..item.end),
            (Text(key), Mark(b':' | ARROW)) => (key.as_str(), start + 2..item.end),
            (Mark(b'*'), _) => (Value::SPREAD, start + 1..item.end),
            _ => ("", item),
        }
    }

    pub(super) fn entries(&mut self, span: Span, is_record: bool) -> &'a [Entry<'a>] {
        let mut entries = Vec::new();
        for item in self.outline.items(span) {
            let (key, rest) = self.keyed(item.clone());
            let value = self.value(rest);
            match (key, self.outline.token(item.start)) {
                (Value::SPREAD, _) => self.spread(&mut entries, value),
                ("", Name(key)) if is_record && item.len() == 1 => entries.push((key, value)),
                ("", _) if is_record || self.find(item, Name("for")).is_some() => entries.push((Value::SPREAD, value)),
                _ => entries.push((key, value)),
            }
        }
        self.arena.alloc_slice_copy(&entries)
    }

    fn find(&self, span: Span, wanted: super::tokens::Token) -> Option<usize> {
        self.outline.top(span).find(|at| self.outline.tokens[*at] == wanted)
    }

    /// Whether a test holds, if that is known.
    pub(super) fn truth(&mut self, test: Span) -> Option<bool> {
        let is_operator =
            |at: &usize| matches!(self.outline.tokens[*at], Mark(EQUAL | UNEQUAL | b'&' | b'|') | Name("is"));
        let operators = Vec::from_iter(self.outline.top(test.clone()).filter(is_operator));
        match operators[..] {
            [] if matches!(self.outline.token(test.start), Mark(b'!') | Name("not")) => {
                self.value(test.start + 1..test.end).truth().map(|truth| !truth)
            }
            [] => self.value(test).truth(),
            [at] if !matches!(self.outline.tokens[at], Mark(b'&' | b'|')) => {
                let has_not = self.outline.token(at + 1) == Name("not");
                let sides = [test.start..at, at + 1 + usize::from(has_not)..test.end].map(|side| self.value(side));
                let is_known = |side: &Value| side.truth().is_some();
                let is_negated = has_not || self.outline.tokens[at] == Mark(UNEQUAL);
                sides.iter().all(is_known).then(|| (sides[0] == sides[1]) != is_negated)
            }
            _ => None,
        }
    }

    pub(super) fn value(&mut self, span: Span) -> Value<'a> {
        if self.depth >= MAX_DEPTH || span.is_empty() || span.end > self.outline.tokens.len() || !self.afford(12) {
            return Value::UNKNOWN;
        }
        self.depth += 1;
        let value = if span.len() == 1 { self.term(span.start, span.end).0 } else { self.choice_of(span) };
        self.depth -= 1;
        value
    }

    /// `a ? b : c`, `b if a else c`, `b || c` and `a && b`.
    fn choice_of(&mut self, span: Span) -> Value<'a> {
        let (mut question, mut otherwise, mut or, mut and, mut terms) = (None, None, None, None, 0);
        for at in self.outline.top(span.clone()) {
            terms += 1;
            match self.outline.tokens[at] {
                Name("for" | "lambda" | "function") | Mark(ARROW) => return Value::UNKNOWN,
                Mark(b'?') | Name("if") => question = question.or(Some(at)),
                Mark(b':') | Name("else") if question.is_some() => otherwise = otherwise.or(Some(at)),
                Mark(b'|') => or = or.or(Some(at)),
                Mark(b'&') => and = Some(at),
                _ => {}
            }
        }
        self.afford(terms);
        if let Some((question, otherwise)) = question.zip(otherwise) {
            let (first, second) = (span.start..question, question + 1..otherwise);
            let (test, then) =
                if self.outline.language == Language::Python { (second, first) } else { (first, second) };
            let holds = self.truth(test).unwrap_or_else(|| self.pick(2) == 0);
            return self.value(if holds { then } else { otherwise + 1..span.end });
        }
        match (or, and) {
            (Some(or), _) => {
                let first = self.value(span.start..or);
                if first.truth() == Some(true) {
                    return first;
                }
                let default = self.value(or + 1..span.end);
                if first.truth().is_some() { default } else { self.either(first, default) }
            }
            (_, Some(and)) if self.truth(span.start..and) == Some(false) => Value::Nothing,
            (_, Some(and)) => self.value(and + 1..span.end),
            _ => self.sum(span),
        }
    }

    /// A value that is not known, or its default. The default for a variable of the environment counts only if it is
    /// a program or an address, since the same write would otherwise be listed twice.
    pub(super) fn either(&mut self, unknown: Value<'a>, default: Value<'a>) -> Value<'a> {
        let is_detail = matches!(default, Value::Text(text) if !text.contains("://") && !self.watchlist.has_hint(&text) && text != "git");
        if (unknown.is_from_environment() && is_detail) || self.pick(2) == 1 { unknown } else { default }
    }

    pub(super) fn plus(&mut self, left: Value<'a>, right: Value<'a>) -> Value<'a> {
        if matches!(left, Value::Text(_)) || !(matches!(left, Value::List(_)) || matches!(right, Value::List(_))) {
            let parts = [self.text(left), self.text(right)];
            return Value::Text(self.joined(&parts, ""));
        }
        let mut entries = Vec::new();
        [left, right].into_iter().for_each(|part| self.spread(&mut entries, part));
        Value::List(self.arena.alloc_slice_copy(&entries))
    }

    /// `"issues/%d" % number`.
    fn formatted(&mut self, mut rest: Partial<'a>, given: Value<'a>) -> Value<'a> {
        let values = if let Value::List(_) = given { self.words_of(given) } else { vec![self.text(given)] };
        let (mut values, mut parts) = (values.into_iter(), Vec::new());
        while let Some((before, after)) = rest.split_once('%') {
            let is_plain = after.starts_with(['s', 'd']);
            parts.extend([before, values.next().filter(|_| is_plain).unwrap_or(Partial::UNKNOWN)]);
            rest = after.slice(usize::from(is_plain)..);
        }
        parts.push(rest);
        Value::Text(self.joined(&parts, ""))
    }

    fn sum(&mut self, span: Span) -> Value<'a> {
        let (mut value, mut at) = self.term(span.start, span.end);
        while at < span.end {
            let operator = self.outline.tokens[at];
            let is_beside = matches!(operator, Text(_) | Mark(TEMPLATE))
                || (self.outline.language == Language::Awk && matches!(operator, Name(_)));
            if matches!(operator, Name("as" | "satisfies") | Mark(b':' | b'!')) {
                break;
            } else if !is_beside && !matches!(operator, Mark(b'+' | b'%' | b'.' | b'/')) {
                return Value::UNKNOWN;
            }
            let (right, next) = self.term(at + usize::from(!is_beside), span.end);
            value = match value {
                Value::Text(format) if operator == Mark(b'%') => self.formatted(format, right),
                _ if operator != Mark(b'/') => self.plus(value, right),
                _ if [value, right].into_iter().any(is_words) => self.path_of(&[value, right], true),
                _ => return Value::UNKNOWN,
            };
            at = next;
        }
        value
    }

    /// A name, a string or a bracket with the members and calls that follow it, and the place after them.
    fn term(&mut self, mut start: usize, end: usize) -> (Value<'a>, usize) {
        while start < end && matches!(self.outline.tokens[start], Name("await" | "new") | Mark(b'@')) {
            start += 1;
        }
        let (inside, mut at) = (self.outline.inside(start), self.outline.after(start));
        let mut value = match self.outline.token(start) {
            _ if start >= end || !self.afford(8) => return (Value::UNKNOWN, end),
            Text(text) => {
                self.mark_used(start);
                Value::Text(text)
            }
            Name("None" | "null" | "undefined" | "nil") => Value::Nothing,
            Name("True" | "true") => Value::Text(literal("true")),
            Name("False" | "false") => Value::Text(literal("false")),
            Name(name) if name.starts_with(|c: char| c.is_ascii_digit()) => {
                Value::Text(Partial::clean(self.arena, name))
            }
            Name(name) if is_keyword(name) => return (Value::UNKNOWN, end),
            Name(name) => {
                let value;
                (value, at) = self.named(Value::Nothing, name, start, end);
                value
            }
            Mark(TEMPLATE) => {
                self.mark_used(start);
                self.value(inside)
            }
            Mark(b'(') if self.find(inside.clone(), Mark(b',')).is_none() && !inside.is_empty() => self.value(inside),
            Mark(b'(' | b'[') => Value::List(self.entries(inside, false)),
            Mark(b'{') => Value::Record(self.entries(inside, true)),
            _ => return (Value::UNKNOWN, end),
        };
        while at < end && self.afford(8) {
            (value, at) = match (self.outline.tokens[at], self.outline.token(at + 1)) {
                // In Perl and PHP, a dot before a variable joins strings.
                (Mark(b'.'), Name(name)) if !name.starts_with('$') => {
                    let value = if value == Value::Nothing { Value::List(&[]) } else { value };
                    self.named(value, name, at + 1, end)
                }
                (Mark(b'['), _) => {
                    let key = self.value(self.outline.inside(at));
                    let key = self.text(key);
                    (self.item(value, key), self.outline.after(at))
                }
                _ => break,
            };
        }
        (value, at)
    }
}
