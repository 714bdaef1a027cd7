//! Splits shell text into simple commands and a skeleton of keywords and operators, in one pass.
//!
//! rable reads the skeleton (see `grammar`). It never sees a word or a heredoc: it parses a nested
//! substitution again at every level, which no budget can bound, and leaves quotes, backticks and
//! heredoc bodies unread.

use super::tree::{Part, Redirect, Script, Simple, Word, bare};
use crate::shell::limits::{self, Budget, Stop, Walk};
use bumpalo::Bump;
use std::cell::Cell;

pub struct Lexed<'a> {
    pub script: &'a Script<'a>,
    /// Every simple command, those in substitutions too. Headers and patterns count, because text
    /// that does not parse is walked as a plain list.
    pub commands: Vec<Simple<'a>>,
    /// Whether `$'…'` spells a character by its number, which can hide a sign of GitHub.
    pub has_escapes: bool,
}

struct Heredoc<'a> {
    delimiter: String,
    is_quoted: bool,
    strips_tabs: bool,
    body: &'a Cell<Word<'a>>,
}

pub struct Lexer<'a, 'b> {
    pub(super) arena: &'a Bump,
    pub(super) budget: &'b mut Budget,
    pub(super) text: &'a str,
    pub(super) at: usize,
    /// The parts of the words being read, the innermost last.
    pub(super) parts: Vec<Part<'a>>,
    pub(super) has_escapes: bool,
    depth: usize,
    nesting: usize,
    heredocs: Vec<Heredoc<'a>>,
    commands: Vec<Simple<'a>>,
}

/// A script as it is being read.
#[derive(Default)]
struct Draft<'a> {
    skeleton: String,
    commands: Vec<Simple<'a>>,
    parentheses: usize,
    /// The open blocks, each with the levels it takes: one, and one more for each `elif`.
    blocks: Vec<usize>,
    is_in_pattern: bool,
    /// A block has just closed, so redirections here are its own.
    follows_block: bool,
    /// Function headers whose bodies have not opened yet.
    headers: usize,
}

pub(super) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}

impl<'a, 'b> Lexer<'a, 'b> {
    pub fn lex(arena: &'a Bump, text: &'a str, depth: usize, budget: &'b mut Budget) -> Walk<Lexed<'a>> {
        if text.len() > limits::MAX_BYTES {
            return Err(Stop::Size);
        }
        budget.scan(text.len())?;
        let (parts, heredocs, commands) = Default::default();
        let mut lexer =
            Self { arena, budget, text, at: 0, parts, has_escapes: false, depth, nesting: 0, heredocs, commands };
        let script = match lexer.script(false) {
            // The commands read so far stay, under a skeleton that does not parse.
            Err(Stop::Syntax) => arena.alloc(Script {
                skeleton: ")",
                commands: arena.alloc_slice_copy(&lexer.commands),
                tree: Cell::new(None),
            }),
            script => script?,
        };
        Ok(Lexed { script, commands: lexer.commands, has_escapes: lexer.has_escapes })
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Runs `read` one level further in.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Walk<T>) -> Walk<T> {
        self.nesting += 1;
        let found = if self.nesting > limits::MAX_NESTING { Err(Stop::Nesting) } else { read(self) };
        self.nesting -= 1;
        found
    }

    /// Runs `read` over another text.
    pub(super) fn within<T>(&mut self, text: &'a str, read: impl FnOnce(&mut Self) -> Walk<T>) -> Walk<T> {
        let outer = (self.text, self.at);
        (self.text, self.at) = (text, 0);
        let found = self.nested(read);
        (self.text, self.at) = outer;
        found
    }

    /// The script of a substitution: up to its `)` if `is_bracketed`, else to the end of the text.
    pub(super) fn substitution(&mut self, is_bracketed: bool) -> Walk<&'a Script<'a>> {
        if self.depth >= limits::MAX_DEPTH {
            return Err(Stop::Depth);
        }
        let outer = std::mem::take(&mut self.heredocs);
        self.depth += 1;
        let script = self.script(is_bracketed);
        self.depth -= 1;
        let unread = std::mem::replace(&mut self.heredocs, outer);
        self.heredocs.extend(unread);
        script
    }

    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                rest @ [b'#', ..] => self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                _ => return,
            }
        }
    }

    fn script(&mut self, is_bracketed: bool) -> Walk<&'a Script<'a>> {
        let mut draft = Draft::default();
        loop {
            self.budget.spend(limits::WORD)?;
            self.skip_blanks();
            match self.rest() {
                [] if is_bracketed => return Err(Stop::Syntax),
                [] => break,
                [b'\n', ..] => {
                    self.at += 1;
                    self.read_heredocs(is_bracketed)?;
                    if !draft.skeleton.is_empty() && !draft.skeleton.ends_with('\n') {
                        draft.push("\n");
                    }
                }
                [b')', ..] if !draft.is_in_pattern && draft.parentheses == 0 => {
                    self.at += 1;
                    if is_bracketed { break } else { return Err(Stop::Syntax) }
                }
                [b'&', b'>', ..] => self.command(&mut draft)?,
                [b';' | b'&' | b'|' | b'(' | b')', ..] => self.operator(&mut draft)?,
                _ => self.keyword_or_command(&mut draft)?,
            }
            if draft.parentheses + draft.headers + draft.blocks.iter().sum::<usize>() > limits::MAX_NESTING {
                return Err(Stop::Nesting);
            }
        }
        let skeleton = self.arena.alloc_str(draft.skeleton.trim_ascii_end());
        Ok(self.arena.alloc(Script {
            skeleton,
            commands: self.arena.alloc_slice_copy(&draft.commands),
            tree: Cell::new(None),
        }))
    }

    fn operator(&mut self, draft: &mut Draft<'a>) -> Walk {
        if !draft.is_in_pattern
            && let Some(number) = self.arithmetic()?
        {
            let words = self.arena.alloc([&[Part::Bare(":")][..], self.arena.alloc([number])]);
            self.add(draft, Simple { words, redirects: &[] });
            draft.follows_block = true;
            return Ok(());
        }
        let (length, token) = match self.rest() {
            [b';', b';', b'&', ..] => (3, ";;&"),
            [b';', b';', ..] => (2, ";;"),
            [b';', b'&', ..] => (2, ";&"),
            [b'&', b'&', ..] => (2, "&&"),
            [b'|', b'|', ..] => (2, "||"),
            [b'|', b'&', ..] => (2, "|"),
            _ => (1, &self.text[self.at..=self.at]),
        };
        self.at += length;
        let is_header = token == ")" && draft.skeleton.ends_with("( ");
        draft.push(token);
        match token {
            ";;&" | ";;" | ";&" => draft.is_in_pattern = true,
            "(" if !draft.is_in_pattern => {
                draft.parentheses += 1;
                // Two together would open arithmetic.
                draft.push(" ");
            }
            ")" if draft.is_in_pattern => draft.is_in_pattern = false,
            ")" => {
                draft.parentheses -= 1;
                draft.headers += usize::from(is_header);
                draft.follows_block = !is_header;
            }
            _ => {}
        }
        Ok(())
    }

    /// As much of the next word as it takes to tell whether it is a keyword.
    fn peek_keyword(&self) -> &'a str {
        let length = self.rest().iter().take(9).take_while(|&&byte| !ends_word(byte)).count();
        self.text.get(self.at..self.at + length).unwrap_or_default()
    }

    fn skip_keyword(&mut self, keyword: &str) -> bool {
        self.skip_blanks();
        let is_there = self.peek_keyword() == keyword;
        self.at += if is_there { keyword.len() } else { 0 };
        is_there
    }

    fn keyword_or_command(&mut self, draft: &mut Draft<'a>) -> Walk {
        let keyword = self.peek_keyword();
        match keyword {
            _ if draft.is_in_pattern && keyword != "esac" => return self.command(draft),
            "if" | "while" | "until" | "{" | "for" | "select" | "case" => {
                draft.blocks.push(1);
                draft.headers = 0;
            }
            "elif" => *draft.blocks.last_mut().ok_or(Stop::Syntax)? += 1,
            "fi" | "done" | "}" | "esac" => _ = draft.blocks.pop(),
            "function" => draft.headers += 1,
            "then" | "else" | "do" => {}
            // These change how a command is run, and never whether it is.
            "!" | "time" | "coproc" => {
                self.at += keyword.len();
                self.skip_keyword("-p");
                return Ok(());
            }
            "[[" => return self.condition(draft),
            _ => return self.command(draft),
        }
        self.at += keyword.len();
        draft.skeleton.extend([" ", keyword, " "]);
        draft.follows_block = matches!(keyword, "fi" | "done" | "}" | "esac");
        draft.is_in_pattern = keyword == "case";
        if matches!(keyword, "for" | "select" | "case" | "function") { self.header(keyword, draft) } else { Ok(()) }
    }

    /// The words between a keyword and its body.
    fn header(&mut self, keyword: &str, draft: &mut Draft<'a>) -> Walk {
        self.skip_blanks();
        let mut words = vec![match self.arithmetic()? {
            Some(number) => self.arena.alloc([number]),
            None => self.word()?,
        }];
        let has_list = keyword != "function" && {
            let line_end = self.at;
            self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
            self.budget.scan(self.at - line_end)?;
            self.skip_keyword("in") || {
                self.at = line_end;
                false
            }
        };
        if has_list && keyword != "case" {
            words.push(&[Part::Bare("in")]);
            words.extend(self.simple()?.words);
        }
        self.add(draft, Simple { words: self.arena.alloc_slice_copy(&words), redirects: &[] });
        draft.push(if keyword == "case" { " in " } else { " " });
        Ok(())
    }

    /// `[[ … ]]`, inside which the operators belong to the test.
    fn condition(&mut self, draft: &mut Draft<'a>) -> Walk {
        let mut words: Vec<Word> = Vec::new();
        while words.last().and_then(|word| bare(word)) != Some("]]") {
            self.skip_blanks();
            match self.rest() {
                [] => return Err(Stop::Syntax),
                [b'<' | b'>', b'(', ..] => words.push(self.word()?),
                // In a regular expression, a `#` after a bracket starts no comment.
                [b'(' | b')' | b'|', b'#', ..] => self.at += 2,
                [byte, ..] if ends_word(*byte) => self.at += 1,
                _ => words.push(self.word()?),
            }
        }
        self.add(draft, Simple { words: self.arena.alloc_slice_copy(&words), redirects: &[] });
        draft.follows_block = true;
        Ok(())
    }

    fn command(&mut self, draft: &mut Draft<'a>) -> Walk {
        self.budget.spend(limits::COMMAND)?;
        let simple = self.simple()?;
        if draft.follows_block && simple.words.is_empty() {
            draft.push(" <");
        }
        self.add(draft, simple);
        Ok(())
    }

    fn add(&mut self, draft: &mut Draft<'a>, simple: Simple<'a>) {
        self.commands.push(simple);
        draft.add(simple);
    }

    fn simple(&mut self) -> Walk<Simple<'a>> {
        let mut words = bumpalo::collections::Vec::with_capacity_in(8, self.arena);
        let mut redirects = bumpalo::collections::Vec::new_in(self.arena);
        loop {
            self.skip_blanks();
            let rest = self.rest();
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            match &rest[digits..] {
                [b'<' | b'>', b'(', ..] => words.push(self.word()?),
                [b'<' | b'>', ..] => redirects.push(self.redirect(digits)?),
                [b'&', b'>', ..] if digits == 0 => {
                    self.at += 1;
                    redirects.push(self.redirect(0)?);
                }
                _ if rest.first().is_none_or(|&byte| ends_word(byte)) => break,
                _ => words.push(self.word()?),
            }
        }
        Ok(Simple { words: words.into_bump_slice(), redirects: redirects.into_bump_slice() })
    }

    fn redirect(&mut self, digits: usize) -> Walk<Redirect<'a>> {
        let descriptor = &self.rest()[..digits];
        self.at += digits;
        let length = match self.rest() {
            [b'<', b'<', b'<' | b'-', ..] => 3,
            [b'<', b'<' | b'&' | b'>', ..] | [b'>', b'>' | b'&' | b'|', ..] => 2,
            _ => 1,
        };
        let operator = &self.text[self.at..self.at + length];
        self.at += length;
        self.skip_blanks();
        let start = self.at;
        let target = self.word()?;
        Ok(match (operator, descriptor) {
            ("<<" | "<<-", _) => {
                let spelling = &self.text[start..self.at];
                let delimiter = shlex::split(spelling).ok_or(Stop::Syntax)?.concat();
                let body = &*self.arena.alloc(Cell::new(&[][..]));
                let is_quoted = spelling.contains(['\'', '"', '\\']);
                self.heredocs.push(Heredoc { delimiter, is_quoted, strips_tabs: length == 3, body });
                Redirect::Text(body)
            }
            ("<<<", _) => Redirect::Text(self.arena.alloc(Cell::new(target))),
            ("<" | "<>", b"" | b"0") => Redirect::Read(target),
            (">" | ">|" | ">>", b"" | b"1") => Redirect::Write { to: target, appends: operator == ">>" },
            (">&", b"" | b"1") => Redirect::Write { to: target, appends: true },
            _ => Redirect::Other(target),
        })
    }

    fn read_heredocs(&mut self, is_bracketed: bool) -> Walk {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let rest = &self.text[self.at..];
            let (length, resume) = heredoc.end(rest, is_bracketed);
            self.at += resume;
            let mut body = &rest[..length];
            if heredoc.strips_tabs {
                let lines = body.split_inclusive('\n').map(|line| line.trim_start_matches('\t'));
                body = self.arena.alloc_str(&lines.collect::<String>());
            }
            heredoc.body.set(match heredoc.is_quoted {
                true => self.arena.alloc([Part::Quoted(body)]),
                false => self.within(body, Self::heredoc_word)?,
            });
        }
        Ok(())
    }
}

impl Heredoc<'_> {
    /// The length of the body at the start of `text`, and where the text after its delimiter starts.
    fn end(&self, text: &str, is_bracketed: bool) -> (usize, usize) {
        let bytes = text.as_bytes();
        let mut start = 0;
        let mut is_continued = false;
        for end in memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]) {
            let line = &bytes[start..end];
            let tabs = if self.strips_tabs { line.iter().take_while(|&&byte| byte == b'\t').count() } else { 0 };
            match line[tabs..].strip_prefix(self.delimiter.as_bytes()) {
                Some([] | [b'\r']) if !is_continued => return (start, bytes.len().min(end + 1)),
                Some(after @ [b')', ..]) if is_bracketed => return (start, end - after.len()),
                _ => {}
            }
            is_continued = !self.is_quoted && line.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
            start = end + 1;
        }
        (bytes.len(), bytes.len())
    }
}

impl<'a> Draft<'a> {
    fn push(&mut self, token: &str) {
        self.skeleton.push_str(token);
        self.follows_block = false;
    }

    fn add(&mut self, simple: Simple<'a>) {
        self.push("c");
        self.skeleton.push_str(itoa::Buffer::new().format(self.commands.len()));
        self.commands.push(simple);
    }
}
