//! The grammar of compound commands: groups, conditions, loops, `case`, functions and coprocesses.

use super::parser::{Parser, ends_word};
use super::tree::{Arm, Link, Node, Part, Word, bare, name_length};
use crate::shell::limits::{Stop, Walk};

impl<'a> Parser<'a, '_> {
    /// The compound command that starts here, with its redirections, if one does.
    pub(super) fn block(&mut self) -> Walk<Option<Node<'a>>> {
        let [b'(' | b'{' | b'[' | b'i' | b'w' | b'u' | b'f' | b's' | b'c' | b'r', ..] = self.rest() else {
            return Ok(None);
        };
        // zsh needs no blank after a brace.
        let keyword = if self.is_zsh && self.rest()[0] == b'{' { "{" } else { self.keyword() };
        let opener = if self.rest()[0] == b'(' { "(" } else { keyword };
        let read: fn(&mut Self) -> Walk<Node<'a>> = match keyword {
            _ if self.is_zsh
                && let Some(read) = Self::zsh_block(opener) =>
            {
                read
            }
            "" if self.rest().starts_with(b"(") => Self::parentheses,
            "{" => |parser| parser.body("}").copied(),
            "[[" => Self::test,
            "if" => Self::branches,
            "while" => |parser| parser.while_loop(Link::And),
            "until" => |parser| parser.while_loop(Link::Or),
            "for" => |parser| parser.for_loop(false),
            "select" => |parser| parser.for_loop(true),
            "case" => Self::case,
            "function" => |parser| {
                let name = parser.needed_word()?;
                parser.take_empty_parentheses();
                parser.function(name)
            },
            "coproc" => Self::coprocess,
            _ => return Ok(None),
        };
        self.at += keyword.len();
        let body = self.nested(read)?;
        let mut redirects = Vec::new();
        self.skip_blanks();
        while let Some(redirect) = self.redirect()? {
            redirects.push(redirect);
            self.skip_blanks();
        }
        Ok(Some(match &redirects[..] {
            [] => body,
            all => Node::Redirected { body: self.arena.alloc(body), redirects: self.arena.alloc_slice_copy(all) },
        }))
    }

    pub(super) fn expect(&mut self, keyword: &str) -> Walk {
        self.take_keyword(keyword).then_some(()).ok_or(Stop::Syntax)
    }

    pub(super) fn needed_word(&mut self) -> Walk<Word<'a>> {
        self.skip_blanks();
        if self.is_at_word() || self.is_at_pattern() { self.word() } else { Err(Stop::Syntax) }
    }

    /// At least one command, or in zsh any number.
    pub(super) fn commands(&mut self) -> Walk<&'a Node<'a>> {
        self.skip_lines()?;
        let start = self.at;
        let list = self.list()?;
        if self.at == start && !self.is_zsh { Err(Stop::Syntax) } else { Ok(self.arena.alloc(list)) }
    }

    /// Commands, and the keyword that closes them.
    pub(super) fn body(&mut self, closer: &str) -> Walk<&'a Node<'a>> {
        let body = self.commands()?;
        self.expect(closer).map(|()| body)
    }

    /// Notes something that runs by itself, in case the text around it does not parse.
    pub(super) fn leaf(&mut self, node: Node<'a>) -> Node<'a> {
        self.leaves.push(node);
        node
    }

    pub(super) fn parentheses(&mut self) -> Walk<Node<'a>> {
        if let Some(expression) = self.arithmetic()? {
            return Ok(self.leaf(Node::Arithmetic(expression)));
        }
        self.at += 1;
        let body = self.commands()?;
        self.close(Node::Subshell(body))
    }

    /// `[[ … ]]`, inside which the operators belong to the test.
    fn test(&mut self) -> Walk<Node<'a>> {
        let mut words = Vec::new();
        loop {
            self.skip_lines()?;
            match self.rest() {
                [] => return Err(Stop::Syntax),
                _ if self.take_keyword("]]") => return Ok(self.leaf(Node::Test(self.arena.alloc_slice_copy(&words)))),
                [b'=', ..] if self.take_keyword("=~") => {
                    self.skip_blanks();
                    words.extend([&[Part::Bare("=~")], self.regex()?]);
                }
                [b'}', ..] => self.at += 1,
                [b'(', ..] if self.is_at_pattern() && matches!(words.last(), Some([Part::Bare("=" | "==" | "!=")])) => {
                    words.push(self.word()?)
                }
                _ if self.is_at_word() => words.push(self.word()?),
                [b'&', b'&', ..] | [b'|', b'|', ..] => words.push(self.arena.alloc([Part::Bare(self.take(2))])),
                _ => words.push(self.arena.alloc([Part::Bare(self.take(1))])),
            }
        }
    }

    /// What follows `if` or `elif`.
    fn branches(&mut self) -> Walk<Node<'a>> {
        let (condition, then) = (self.body("then")?, self.commands()?);
        let otherwise = if self.take_keyword("elif") {
            self.arena.alloc(self.nested(Self::branches)?)
        } else if self.take_keyword("else") {
            self.body("fi")?
        } else {
            self.expect("fi").map(|()| &Node::NOTHING)?
        };
        Ok(Node::If { condition, then, otherwise })
    }

    fn while_loop(&mut self, link: Link) -> Walk<Node<'a>> {
        Ok(Node::While { condition: self.body("do")?, link, body: self.body("done")? })
    }

    fn for_loop(&mut self, is_menu: bool) -> Walk<Node<'a>> {
        self.skip_blanks();
        if let Some(header) = self.arithmetic()? {
            let condition = self.arena.alloc(self.leaf(Node::Arithmetic(header)));
            return Ok(Node::While { condition, link: Link::And, body: self.for_body()? });
        }
        let name = bare(self.needed_word()?).unwrap_or("_");
        self.skip_lines()?;
        let items = self.take_keyword("in").then(|| self.simple()).transpose()?.map(|list| list.words);
        self.leaves.extend(items.map(Node::Test));
        Ok(Node::For { name, items, is_menu, body: self.for_body()? })
    }

    fn for_body(&mut self) -> Walk<&'a Node<'a>> {
        self.take_operator(";");
        self.skip_lines()?;
        if self.take_keyword("{") { self.body("}") } else { self.expect("do").and_then(|()| self.body("done")) }
    }

    fn case(&mut self) -> Walk<Node<'a>> {
        let subject = self.needed_word()?;
        self.leaves.push(Node::Test(self.arena.alloc([subject])));
        self.skip_lines()?;
        let closer = if self.is_zsh && self.take_keyword("{") { "}" } else { self.expect("in").map(|()| "esac")? };
        let mut arms = Vec::new();
        loop {
            self.skip_lines()?;
            if self.take_keyword(closer) {
                return Ok(Node::Case { subject, arms: self.arena.alloc_slice_copy(&arms) });
            }
            let patterns = if self.is_zsh { self.zsh_patterns()? } else { self.patterns()? };
            let body = self.list()?;
            let falls_through = self.take_operator(";;&") || self.take_operator(";&") || self.take_operator(";|");
            if !falls_through && !self.take_operator(";;") && self.keyword() != closer {
                return Err(Stop::Syntax);
            }
            arms.push(Arm { patterns, body, falls_through });
        }
    }

    /// The patterns of one arm of a `case`, with their parentheses.
    fn patterns(&mut self) -> Walk<&'a [Word<'a>]> {
        self.take_operator("(");
        let mut patterns = vec![self.needed_word()?];
        while self.take_operator("|") {
            patterns.push(self.needed_word()?);
        }
        self.close(&*self.arena.alloc_slice_copy(&patterns))
    }

    /// Takes the `()` after a function's name, if it is there.
    pub(super) fn take_empty_parentheses(&mut self) -> bool {
        let start = self.at;
        let is_there = self.take_operator("(") && self.take_operator(")");
        self.at = if is_there { self.at } else { start };
        is_there
    }

    /// The body of the function `name`.
    pub(super) fn function(&mut self, name: Word<'a>) -> Walk<Node<'a>> {
        self.skip_lines()?;
        let (start, name) = (self.at, bare(name).unwrap_or("_"));
        let body = if self.is_zsh { self.nested(Self::command)? } else { self.block()?.ok_or(Stop::Syntax)? };
        self.functions.push((name, &self.text[start..self.at]));
        Ok(Node::Function { name, body: self.arena.alloc(body) })
    }

    /// A coprocess has a name only if it is a compound command.
    fn coprocess(&mut self) -> Walk<Node<'a>> {
        self.skip_blanks();
        let mut body = self.block()?;
        if body.is_none() {
            let start = self.at;
            self.at += name_length(&self.text[start..]);
            if self.rest().first().is_some_and(|&byte| ends_word(byte)) {
                self.skip_blanks();
                body = self.block()?;
            }
            self.at = if body.is_some() { self.at } else { start };
        }
        let body = body.map_or_else(|| self.command(), Ok)?;
        Ok(Node::Background(self.arena.alloc(body)))
    }
}
