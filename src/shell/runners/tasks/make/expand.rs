//! Expands `$(…)` in a Makefile's text.

use super::Make;
use super::parser::keyword;
use crate::shell::eval::resolve;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::choices::Choices;
use crate::shell::runners::tasks::steps::MAX_DEPTH;
use crate::shell::{Partial, literal};
use std::mem;

/// Where the first of `wanted` is that is not escaped, and not within brackets that follow a `$`.
pub fn find_outside(text: &str, wanted: &[u8]) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&byte) = bytes.get(at) {
        at += match byte {
            b'$' if matches!(bytes.get(at + 1), Some(b'(' | b'{')) => 2 + closing(&bytes[at + 1..])?,
            b'\\' if matches!(bytes.get(at + 1), Some(b'#' | b':')) => 2,
            b'#' | b',' | b':' | b';' | b'=' if wanted.contains(&byte) => return Some(at),
            _ => 1,
        };
    }
    None
}

/// Where the bracket that `text` starts with is closed. As in make, only brackets of its kind count.
fn closing(text: &[u8]) -> Option<usize> {
    let (open, mut depth) = (text[0], 0);
    memchr::memchr2_iter(open, if open == b'(' { b')' } else { b'}' }, text).find(|&at| {
        depth += if text[at] == open { 1 } else { -1 };
        depth == 0
    })
}

pub fn words(text: Partial<'_>) -> impl DoubleEndedIterator<Item = Partial<'_>> {
    text.as_str().split_ascii_whitespace().map(move |word| text.part(word))
}

/// What `%` stands for if a word fits a pattern. A pattern without one has to be the word.
pub fn stem<'a>(pattern: Partial, word: Partial<'a>) -> Option<Partial<'a>> {
    match pattern.split_once('%') {
        Some((start, end)) => word.strip_prefix(&start)?.strip_suffix(&end),
        None => (*pattern == *word).then_some(Partial::EMPTY),
    }
}

impl<'a> Make<'_, 'a, '_> {
    pub fn path(&self, name: Partial) -> Partial<'a> {
        resolve(self.arena, self.folder, name)
    }

    /// Texts with a space between each two.
    pub fn joined(&mut self, texts: &[Partial<'a>]) -> Walk<Partial<'a>> {
        self.spend(texts.iter().map(|text| 2 + text.len() / 8).sum())?;
        Ok(if let [only] = texts { *only } else { Partial::join(self.arena, texts, " ") })
    }

    /// Text that may be any of `texts`.
    pub fn either(&mut self, texts: &[Partial<'a>]) -> Walk<Partial<'a>> {
        let all = self.joined(texts)?;
        Ok(if self.is_listing { all } else { self.shell.watchlist().made_from([all]) })
    }

    /// Each text that this one may expand to.
    pub fn readings(&mut self, text: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let (outer, mut readings) = (mem::take(&mut self.choices), Vec::new());
        loop {
            let reading = self.expand(text)?;
            readings.extend((!readings.contains(&reading)).then_some(reading));
            if !self.choices.advance() {
                self.choices = outer;
                return Ok(readings);
            }
        }
    }

    /// Each name that a list may hold.
    pub fn list(&mut self, text: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let outer = mem::replace(&mut self.is_listing, true);
        let readings = self.readings(text)?;
        self.is_listing = outer;
        let names = readings.into_iter().flat_map(words).map(|name| name.strip_prefix("./").unwrap_or(name));
        let names: Vec<_> = names.collect();
        self.spend(names.len() * 20).map(|()| names)
    }

    /// Whether expanding a text may run a command or add a rule.
    pub fn may_have_effects(&mut self, text: Partial) -> Walk<bool> {
        let mut references = text.split('$').skip(1).map(|rest| rest.as_str().trim_start_matches(['(', '{']));
        self.spend(text.len() / 8 + references.clone().count() * (4 + self.parsed.effectful.len()))?;
        Ok(references.any(|name| {
            ["shell", "eval", "call"].iter().any(|function| name.starts_with(function))
                || self.parsed.effectful.iter().any(|variable| name.starts_with(variable.as_str()))
        }))
    }

    /// Expands text that make expands at once, unless it can neither run a command nor add a rule.
    pub fn expand_for_effects(&mut self, text: Partial<'a>) -> Walk {
        if self.may_have_effects(text)? {
            let outer = mem::replace(&mut self.choices, Choices::NONE);
            self.expand(text)?;
            self.choices = outer;
        }
        Ok(())
    }

    /// What a text expanded to at an earlier time.
    pub fn expand_as_of(&mut self, text: Partial<'a>, time: usize) -> Walk<Partial<'a>> {
        let (has_holes, asked) = (self.choices.has_holes() && !self.is_listing, self.choices.asked);
        match self.parsed.settled.get(time) {
            Some(&[Some(value), _]) => return Ok(value),
            Some(&[_, Some(value)]) if has_holes => {
                self.choices.asked += 1;
                return Ok(value);
            }
            _ => {}
        }
        let outer = (mem::replace(&mut self.as_of, time), mem::take(&mut self.making), mem::take(&mut self.locals));
        let expanded = self.expand(text);
        (self.as_of, self.making, self.locals) = outer;
        let is_open = self.choices.asked > asked;
        if !is_open || has_holes {
            self.parsed.settled.resize(self.parsed.settled.len().max(time + 1), [None; 2]);
            self.parsed.settled[time][usize::from(is_open)] = expanded.ok();
        }
        expanded
    }

    pub fn expand(&mut self, text: Partial<'a>) -> Walk<Partial<'a>> {
        self.spend(4 + text.len() / 16)?;
        if !text.contains('$') {
            return Ok(text);
        } else if self.depth > MAX_DEPTH {
            return Ok(if self.parsed.has_hint { Partial::TAINTED } else { Partial::WORDS });
        }
        self.depth += 1;
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            let (value, length) = match after.chars().next() {
                None => (Partial::EMPTY, 0),
                Some('$') => (literal("$"), 1),
                Some('(' | '{') => match closing(after.as_bytes()) {
                    Some(end) => (self.reference(after.slice(1..end))?, end + 1),
                    None => (self.shell.watchlist().made_from([after]), after.len()),
                },
                Some(letter) => (self.reference(after.slice(..letter.len_utf8()))?, letter.len_utf8()),
            };
            self.spend(20 + (length + value.len()) / 4)?;
            parts.extend([before, value]);
            rest = after.slice(length..);
        }
        self.depth -= 1;
        parts.push(rest);
        Ok(Partial::concat(self.arena, &parts))
    }

    /// The value of what stands between the brackets.
    fn reference(&mut self, inner: Partial<'a>) -> Walk<Partial<'a>> {
        let (word, operands) = keyword(inner);
        if inner[word.len()..].starts_with([' ', '\t'])
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        {
            return self.function(word, operands);
        }
        let name = self.expand(inner)?;
        if let Some((name, (from, to))) =
            name.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('=')?)))
        {
            let start = literal(if from.contains('%') { "" } else { "%" });
            let [from, to] = [from, to].map(|end| Partial::concat(self.arena, &[start, end]));
            let value = self.value(&name)?;
            return self.apply("patsubst", &[from, to, value]);
        }
        match name.as_bytes() {
            [b'@' | b'<' | b'*' | b'^', part @ (b'D' | b'F')] => {
                let value = self.value(&name[..1])?;
                let value = self.apply(if *part == b'D' { "dir" } else { "notdir" }, &[value])?;
                Ok(value.strip_suffix("/").unwrap_or(value))
            }
            _ if name.is_known() => self.value(&name),
            // A name that is put together may be that of any variable which it fits.
            _ => {
                let names = self.parsed.variables.entries().iter().map(|(name, _)| *name);
                let fitting = |other: &&str| other.starts_with(name.known_start()) && other.ends_with(name.known_end());
                let names: Vec<_> = names.filter(|other| !name.is_unknown() && fitting(other)).collect();
                self.spend(self.parsed.variables.entries().len() * 4)?;
                let mut values = vec![Partial::WORDS];
                for name in names {
                    values.push(self.value(name)?);
                }
                self.either(&values)
            }
        }
    }
}
