//! zsh's compound commands: short loops and conditions, `repeat`, `always`, and functions with no name or several.
//!
//! Each is read into the nodes that bash's forms have.

use crate::shell::limits::{Stop, Walk};
use crate::shell::syntax::parser::{Parser, ends_word};
use crate::shell::syntax::tree::{Link, Node, Part, Simple, Word, bare, name_length};
use crate::shell::syntax::words::find_closer;

/// What a function with no name is defined and called as.
const ANONYMOUS: &str = "(anonymous)";

type Read<P, T> = fn(&mut P) -> Walk<T>;

impl<'a> Parser<'a, '_> {
    /// How to read what follows `keyword`, where zsh differs from bash.
    pub(in crate::shell::syntax) fn zsh_block(keyword: &str) -> Option<Read<Self, Node<'a>>> {
        Some(match keyword {
            "(" => |parser| if parser.take_empty_parentheses() { parser.functions(&[]) } else { parser.parentheses() },
            "{" => Self::group,
            "if" => Self::zsh_branches,
            "while" => |parser| parser.zsh_while(Link::And),
            "until" => |parser| parser.zsh_while(Link::Or),
            "for" => |parser| parser.zsh_for(false, Self::loop_body),
            "select" => |parser| parser.zsh_for(true, Self::loop_body),
            "foreach" => |parser| parser.zsh_for(false, Self::foreach_body),
            "repeat" => |parser| {
                let count = parser.needed_word().map(|count| parser.leaf(Node::Arithmetic(count)))?;
                Ok(Node::While { condition: parser.arena.alloc(count), link: Link::And, body: parser.loop_body()? })
            },
            "function" => Self::function_names,
            _ => return None,
        })
    }

    /// What follows a `{`, with its `}`.
    fn braced_body(&mut self) -> Walk<&'a Node<'a>> {
        let body = self.commands()?;
        self.take_operator("}").then_some(body).ok_or(Stop::Syntax)
    }

    fn group(&mut self) -> Walk<Node<'a>> {
        let body = self.braced_body()?;
        if !self.take_keyword("always") {
            return Ok(*body);
        }
        self.skip_lines()?;
        self.take_operator("{").then_some(()).ok_or(Stop::Syntax)?;
        // The second part runs wherever the first one stops, and its status is lost.
        let either = Node::Test(&[]);
        let attempt = Node::If { condition: self.arena.alloc(either), then: body, otherwise: &Node::NOTHING };
        Ok(Node::Sequence(self.arena.alloc([attempt, *self.braced_body()?, either])))
    }

    /// A body that is one command, or several joined by `&&` and `||`.
    fn short_body(&mut self) -> Walk<&'a Node<'a>> {
        Ok(if self.is_at_end_of_list() { &Node::NOTHING } else { self.arena.alloc(self.chain()?) })
    }

    fn loop_body(&mut self) -> Walk<&'a Node<'a>> {
        self.take_operator(";");
        self.skip_lines()?;
        if self.take_keyword("do") {
            self.body("done")
        } else if self.take_operator("{") {
            self.braced_body()
        } else {
            self.short_body()
        }
    }

    fn foreach_body(&mut self) -> Walk<&'a Node<'a>> {
        self.take_operator(";");
        self.skip_lines()?;
        if self.keyword() == "do" || self.rest().starts_with(b"{") { self.loop_body() } else { self.body("end") }
    }

    fn zsh_while(&mut self, link: Link) -> Walk<Node<'a>> {
        Ok(Node::While { condition: self.commands()?, link, body: self.loop_body()? })
    }

    fn zsh_branches(&mut self) -> Walk<Node<'a>> {
        let condition = self.commands()?;
        let is_braced = self.take_operator("{");
        let then = match is_braced {
            true => self.braced_body()?,
            false if self.take_keyword("then") => self.commands()?,
            false if self.rest().is_empty() => return Err(Stop::Syntax),
            false => return Ok(Node::If { condition, then: self.short_body()?, otherwise: &Node::NOTHING }),
        };
        let otherwise = if self.take_keyword("elif") {
            self.arena.alloc(self.nested(Self::zsh_branches)?)
        } else if self.take_keyword("else") {
            self.skip_lines()?;
            if is_braced && self.take_operator("{") { self.braced_body()? } else { self.body("fi")? }
        } else if is_braced {
            &Node::NOTHING
        } else {
            self.expect("fi").map(|()| &Node::NOTHING)?
        };
        Ok(Node::If { condition, then, otherwise })
    }

    fn zsh_for(&mut self, is_menu: bool, body: Read<Self, &'a Node<'a>>) -> Walk<Node<'a>> {
        self.skip_blanks();
        if let Some(header) = self.arithmetic()? {
            let condition = self.arena.alloc(self.leaf(Node::Arithmetic(header)));
            return Ok(Node::While { condition, link: Link::And, body: body(self)? });
        }
        let (start, mut end) = (self.at, self.at);
        while let length @ 1.. = name_length(&self.text[self.at..])
            && (end == start || !matches!(self.keyword(), "in" | "do"))
        {
            self.at += length;
            end = self.at;
            self.skip_blanks();
        }
        let name = Some(&self.text[start..end]).filter(|name| !name.is_empty()).ok_or(Stop::Syntax)?;
        self.skip_lines()?;
        let items = match self.rest() {
            [b'(', ..] => Some(self.word_list()?),
            _ if self.take_keyword("in") => Some(self.simple()?.words),
            _ => None,
        };
        self.leaves.extend(items.map(Node::Test));
        Ok(Node::For { name, items, is_menu, body: body(self)? })
    }

    /// A brace may also start a name, as in `function {a,b}_c`.
    fn is_at_body(&self) -> bool {
        let mut word = self.rest().iter().take(200).take_while(|&&byte| !ends_word(byte));
        matches!(self.rest(), [b'{' | b'}', ..]) && (self.rest()[0] == b'}' || !word.any(|&byte| byte == b','))
    }

    /// What follows `function`.
    fn function_names(&mut self) -> Walk<Node<'a>> {
        let mut names = Vec::new();
        self.skip_blanks();
        while self.is_at_word() && !self.is_at_body() {
            names.push(self.word()?);
            self.skip_blanks();
        }
        self.take_empty_parentheses();
        self.take_operator(";");
        self.functions(&names)
    }

    /// One body for all of `names`. With none, it is called at once with the words that follow it.
    pub(in crate::shell::syntax) fn functions(&mut self, names: &[Word<'a>]) -> Walk<Node<'a>> {
        let name = names.first().copied().unwrap_or(&[Part::Bare(ANONYMOUS)]);
        let mut nodes = vec![self.function(name)?];
        if let (Node::Function { body, .. }, Some(&(_, text))) = (nodes[0], self.functions.last()) {
            for name in names.iter().skip(1).filter_map(|name| bare(name)) {
                self.functions.push((name, text));
                nodes.push(Node::Function { name, body });
            }
        }
        if names.is_empty() {
            let Simple { words, redirects } = self.simple()?;
            let words = self.arena.alloc_slice_copy(&[&[name], words].concat());
            nodes.push(Node::Simple(self.arena.alloc(Simple { words, redirects })));
        }
        Ok(Node::Sequence(self.arena.alloc_slice_copy(&nodes)))
    }

    /// The patterns of one arm of a `case`. Any may be empty, and a `(` may open the arm or a group in a pattern.
    pub(in crate::shell::syntax) fn zsh_patterns(&mut self) -> Walk<&'a [Word<'a>]> {
        if let [b'(', inside @ ..] = self.rest() {
            let length = find_closer(inside, b'(', b')');
            self.budget.scan(length)?;
            let after = inside.get(length + 1..).unwrap_or_default();
            let is_group = after.first().is_some_and(|byte| !b" \t\n;".contains(byte))
                || matches!(after.trim_ascii_start(), [b'|' | b')', ..]);
            self.at += usize::from(!is_group);
        }
        let mut patterns = Vec::new();
        while patterns.is_empty() || self.take_operator("|") {
            self.skip_blanks();
            patterns.push(self.word()?);
        }
        self.close(&*self.arena.alloc_slice_copy(&patterns))
    }
}
