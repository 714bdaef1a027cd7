//! The grammar of redirections, and the bodies of heredocs.

use super::parser::Parser;
use super::tree::{Part, Redirect, Word, name_length};
use crate::shell::limits::{Stop, Walk};
use std::cell::Cell;

/// A heredoc whose body has yet to be read.
pub(super) struct Heredoc<'a> {
    delimiter: String,
    is_quoted: bool,
    strips_tabs: bool,
    body: &'a Cell<Word<'a>>,
}

impl<'a> Parser<'a, '_> {
    /// The redirection that starts here, if one does.
    pub(super) fn redirect(&mut self) -> Walk<Option<Redirect<'a>>> {
        let rest = self.rest();
        let (descriptor, operator) = rest.split_at(match rest {
            [b'0'..=b'9', ..] => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            [b'&', b'>', ..] => 1,
            [b'<' | b'>', ..] => 0,
            // `{name}>file` has the shell choose the descriptor.
            [b'{', ..] => match name_length(&self.text[self.at + 1..]) {
                length if rest.get(length + 1) == Some(&b'}') => length + 2,
                _ => 0,
            },
            _ => return Ok(None),
        });
        let length = match operator {
            [b'<', ..] if self.range_length() > 0 => return Ok(None),
            [b'<' | b'>', b'(', ..] => return Ok(None),
            [b'<', b'<', b'<' | b'-', ..] => 3,
            [b'<', b'<' | b'&' | b'>', ..] | [b'>', b'>' | b'&' | b'|', ..] => 2,
            [b'<' | b'>', ..] => 1,
            _ => return Ok(None),
        };
        self.at += descriptor.len() + length;
        // zsh overrides `noclobber` with either of these, after any operator that writes.
        self.at += usize::from(self.is_zsh && operator[0] == b'>' && matches!(self.rest(), [b'|' | b'!', ..]));
        self.skip_blanks();
        let start = self.at;
        // bash wants a word here. Without one this is a placeholder, as in `kill <pid>`, and hides nothing.
        let target = self.word()?;
        Ok(Some(match (&operator[..length], descriptor) {
            (b"<<" | b"<<-", _) => {
                let spelling = self.text[start..self.at].replace("\\\n", "");
                let delimiter = delimiter(target, &spelling).ok_or(Stop::Syntax)?;
                let body = &*self.arena.alloc(Cell::new(&[][..]));
                let is_quoted = spelling.contains(['\'', '"', '\\']);
                self.heredocs.push(Heredoc { delimiter, is_quoted, strips_tabs: length == 3, body });
                Redirect::Text(body)
            }
            (b"<<<", _) => Redirect::Text(self.arena.alloc(Cell::new(target))),
            (b"<" | b"<>", b"" | b"0") => Redirect::Read(target),
            (b">" | b">|" | b">>", b"" | b"1" | b"&") => {
                Redirect::Write { to: target, appends: operator.starts_with(b">>") }
            }
            (b">&", b"" | b"1") => Redirect::Write { to: target, appends: true },
            (b">&", b"2") if matches!(target, [Part::Bare("1")]) => Redirect::ErrorsToOutput,
            (b"<" | b"<&" | b">&", _) => Redirect::Other(target),
            _ => Redirect::WriteOther(target),
        }))
    }

    pub(super) fn read_heredocs(&mut self) -> Walk {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let rest = &self.text[self.at..];
            let (length, resume) = heredoc.end(rest, self.is_bracketed);
            self.budget.copy(resume)?;
            self.at += resume;
            let mut body = &rest[..length];
            if heredoc.strips_tabs {
                let lines = body.split_inclusive('\n').map(|line| line.trim_start_matches('\t'));
                body = self.arena.alloc_str(&lines.collect::<String>());
            }
            heredoc.body.set(match heredoc.is_quoted {
                true => self.arena.alloc([Part::Quoted(body)]),
                false => self.expanded_body(body)?,
            });
        }
        Ok(())
    }

    /// bash expands a body only as it runs the command, so an error in it spoils nothing else.
    fn expanded_body(&mut self, text: &'a str) -> Walk<Word<'a>> {
        let (first, leaves) = (self.parts.len(), self.leaves.len());
        match self.within(text, Self::heredoc_word) {
            Err(Stop::Syntax) => {
                // The substitutions before the error do run.
                let body = self.arena.alloc(self.broken(text, leaves));
                self.parts.push(Part::Output { body, is_quoted: true });
                Ok(self.parts_from(first))
            }
            word => word,
        }
    }
}

/// The line that ends a heredoc: its word with the quotes removed, and nothing expanded.
fn delimiter(word: Word, spelling: &str) -> Option<String> {
    let texts = word.iter().map(|part| match part {
        Part::Bare(text) | Part::Quoted(text) => Some(*text),
        _ => None,
    });
    texts.collect::<Option<String>>().or_else(|| Some(shlex::split(spelling)?.join(" ")))
}

impl Heredoc<'_> {
    /// The length of the body at the start of `text`, and where the text after its delimiter starts.
    fn end(&self, text: &str, is_bracketed: bool) -> (usize, usize) {
        let bytes = text.as_bytes();
        // bash joins continued lines before it looks for the delimiter. `first` is where the joined line starts.
        let (mut first, mut start, mut joined) = (0, 0, Vec::new());
        for end in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
            let last = &bytes[start..end];
            start = end + 1;
            if !self.is_quoted && last.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
                joined.extend_from_slice(&last[..last.len() - 1]);
                continue;
            }
            let line = if joined.is_empty() {
                last
            } else {
                joined.extend_from_slice(last);
                &joined
            };
            let tabs = if self.strips_tabs { line.iter().take_while(|&&byte| byte == b'\t').count() } else { 0 };
            match line[tabs..].strip_prefix(self.delimiter.as_bytes()) {
                Some([] | [b'\r']) => return (first, bytes.len().min(start)),
                // In a substitution, bash 5.2 also takes a line that starts with the delimiter and holds a `)`.
                Some(after) if is_bracketed && after.contains(&b')') => {
                    return (first, end - after.len().min(last.len()));
                }
                _ => {}
            }
            first = start;
            joined.clear();
        }
        (bytes.len(), bytes.len())
    }
}
