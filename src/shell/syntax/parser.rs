//! The parser's cursor, and the grammar of lists, pipelines and simple commands.

use super::Dialect;
use super::redirects::Heredoc;
use super::tree::{Link, Node, Part, Redirect, Simple, is_assignment};
use crate::shell::limits::{self, Budget, Stop, Walk};
use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

#[derive(Debug)]
pub struct Parsed<'a> {
    /// [`Node::Broken`] if the text does not parse.
    pub tree: Node<'a>,
    /// Every simple command in the text, those in substitutions too.
    pub commands: Vec<&'a Simple<'a>>,
    /// The name and the text of the body of every function.
    pub functions: Vec<(&'a str, &'a str)>,
    /// Every comment that was passed over, some of them more than once.
    pub comments: Vec<&'a str>,
    /// Whether `$'…'` spells a character by its number where that can hide a name.
    pub has_escapes: bool,
    /// Whether it has a [`Node::Broken`] anywhere, as in a heredoc or in backticks.
    pub is_broken: bool,
}

pub struct Parser<'a, 'b> {
    pub(super) arena: &'a Bump,
    pub(super) budget: &'b mut Budget,
    pub(super) text: &'a str,
    pub(super) at: usize,
    /// The parts of the words being read, the innermost last.
    pub(super) parts: Vec<Part<'a>>,
    pub(super) has_escapes: bool,
    is_broken: bool,
    /// The heredocs whose bodies start on the next line.
    pub(super) heredocs: Vec<Heredoc<'a>>,
    /// Whether the text being read ends at the `)` of a substitution.
    pub(super) is_bracketed: bool,
    /// The commands read so far without their structure, which is all that is left if the text does not parse.
    pub(super) leaves: Vec<Node<'a>>,
    pub(super) is_zsh: bool,
    pub(super) functions: Vec<(&'a str, &'a str)>,
    commands: Vec<&'a Simple<'a>>,
    comments: Vec<&'a str>,
    depth: usize,
    nesting: usize,
}

/// [`parse_as`] for bash.
pub fn parse<'a>(arena: &'a Bump, text: &'a str, depth: usize, budget: &mut Budget) -> Walk<Parsed<'a>> {
    parse_as(Dialect::Bash, arena, text, depth, budget)
}

/// Parses `text`, which is `depth` substitutions, shells and scripts in. It fails only at a limit.
pub fn parse_as<'a>(
    dialect: Dialect,
    arena: &'a Bump,
    text: &'a str,
    depth: usize,
    budget: &mut Budget,
) -> Walk<Parsed<'a>> {
    if text.len() > limits::MAX_BYTES {
        return Err(Stop::Size);
    }
    budget.scan(text.len())?;
    let (parts, heredocs, leaves, commands, has_escapes, is_bracketed) = Default::default();
    let mut parser = Parser {
        arena,
        budget,
        text,
        at: 0,
        parts,
        has_escapes,
        is_broken: false,
        heredocs,
        is_bracketed,
        leaves,
        commands,
        depth,
        nesting: 0,
        is_zsh: dialect == Dialect::Zsh,
        functions: Vec::new(),
        comments: Vec::new(),
    };
    let tree = parser.whole_text()?;
    let Parser { commands, functions, comments, has_escapes, is_broken, .. } = parser;
    Ok(Parsed { tree, commands, functions, comments, has_escapes, is_broken })
}

/// For each byte, whether it is one of `bytes`.
pub(super) const fn byte_set(bytes: &[u8]) -> [bool; 256] {
    let (mut set, mut at) = ([false; 256], 0);
    while at < bytes.len() {
        set[bytes[at] as usize] = true;
        at += 1;
    }
    set
}

pub(super) fn ends_word(byte: u8) -> bool {
    static ENDS_WORD: [bool; 256] = byte_set(b" \t\r\n;&|()<>");
    ENDS_WORD[usize::from(byte)]
}

impl<'a> Parser<'a, '_> {
    #[inline(always)]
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

    /// Gives up on the rest of the text, as after a quote that is never closed.
    pub(super) fn unclosed(&mut self) -> Stop {
        self.at = self.text.len();
        Stop::Syntax
    }

    /// The whole text. After a syntax error it reads on, because another shell may run what bash would not.
    fn whole_text(&mut self) -> Walk<Node<'a>> {
        let (first, parts, mut is_broken) = (self.leaves.len(), self.parts.len(), false);
        loop {
            let start = self.at;
            match self.list() {
                Ok(tree) if self.rest().is_empty() && !is_broken => return Ok(tree),
                Ok(_) | Err(Stop::Syntax) => is_broken = true,
                Err(stop) => return Err(stop),
            }
            self.budget.spend(limits::WORD)?;
            self.parts.truncate(parts);
            if self.rest().is_empty() {
                return Ok(self.broken(self.text, first));
            } else if self.at == start {
                self.at = self.text.ceil_char_boundary(self.at + self.keyword().len().max(1));
            }
        }
    }

    /// What is left of a text that does not parse: the commands that were read since there were `first`.
    pub(super) fn broken(&mut self, text: &'a str, first: usize) -> Node<'a> {
        self.is_broken = true;
        Node::Broken { text, commands: self.arena.alloc_slice_copy(&self.leaves[first..]) }
    }

    /// The commands of a substitution: up to its `)` if `is_bracketed`, else to the end of the text.
    pub(super) fn substitution(&mut self, is_bracketed: bool) -> Walk<&'a Node<'a>> {
        if self.depth >= limits::MAX_DEPTH {
            return Err(Stop::Depth);
        }
        let (outer, was_bracketed) = (std::mem::take(&mut self.heredocs), self.is_bracketed);
        let leaves = self.leaves.len();
        (self.depth, self.is_bracketed) = (self.depth + 1, is_bracketed);
        // bash reads what is in backticks only as it runs it, so an error there spoils nothing else.
        let body = if is_bracketed { self.list().and_then(|body| self.close(body)) } else { self.whole_text() };
        (self.depth, self.is_bracketed) = (self.depth - 1, was_bracketed);
        let unread = std::mem::replace(&mut self.heredocs, outer);
        self.heredocs.extend(unread);
        let body = self.arena.alloc(body?);
        self.leaves.truncate(leaves);
        Ok(body)
    }

    /// Takes the `)` that ends `body`.
    pub(super) fn close<T>(&mut self, body: T) -> Walk<T> {
        self.take_operator(")").then_some(body).ok_or(Stop::Syntax)
    }

    pub(super) fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                rest @ [b'#', ..] => {
                    let comment = self.take(memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
                    self.comments.push(comment);
                }
                _ => return,
            }
        }
    }

    /// Skips blanks and line ends, and reads the heredocs that follow a line.
    pub(super) fn skip_lines(&mut self) -> Walk {
        loop {
            self.skip_blanks();
            let [b'\n', ..] = self.rest() else { return Ok(()) };
            self.at += 1;
            self.budget.spend(1)?;
            if !self.heredocs.is_empty() {
                self.read_heredocs()?;
            }
        }
    }

    /// As much of the next word as it takes to tell whether it is a keyword.
    pub(super) fn keyword(&self) -> &'a str {
        let rest = self.rest();
        let mut length = rest.iter().take(9).take_while(|&&byte| !ends_word(byte)).count();
        // A continued line ends the word only if the next line does not carry it on.
        if length > 1
            && let [b'\\', b'\n', next, ..] = rest[length - 1..]
            && ends_word(next)
        {
            length -= 1;
        }
        self.text.get(self.at..self.at + length).unwrap_or_default()
    }

    pub(super) fn take_keyword(&mut self, keyword: &str) -> bool {
        self.skip_blanks();
        let is_there = self.keyword() == keyword;
        self.at += if is_there { keyword.len() } else { 0 };
        is_there
    }

    pub(super) fn take_operator(&mut self, operator: &str) -> bool {
        self.skip_blanks();
        let is_there = self.rest().starts_with(operator.as_bytes());
        self.at += if is_there { operator.len() } else { 0 };
        is_there
    }

    pub(super) fn is_at_end_of_list(&self) -> bool {
        match self.rest() {
            [] | [b')', ..] | [b';', b';' | b'&', ..] => true,
            [b';', b'|', ..] | [b'}', ..] if self.is_zsh => true,
            [b'e', b'n', ..] if self.is_zsh => self.keyword() == "end",
            [b't', b'h', ..] | [b'e', b'l' | b's', ..] | [b'f', b'i', ..] | [b'd', b'o', ..] | [b'}', ..] => {
                matches!(self.keyword(), "then" | "else" | "elif" | "fi" | "do" | "done" | "esac" | "}")
            }
            _ => false,
        }
    }

    /// Commands up to whatever closes the block that they are in. There may be none.
    pub(super) fn list(&mut self) -> Walk<Node<'a>> {
        let mut items = ArenaVec::new_in(self.arena);
        loop {
            self.skip_lines()?;
            if self.is_at_end_of_list() {
                return Ok(if let [only] = items[..] { only } else { Node::Sequence(items.into_bump_slice()) });
            }
            if self.is_zsh && self.take_operator(";") {
                continue;
            }
            let mut item = self.chain()?;
            match self.rest() {
                [b'\n', ..] => {}
                _ if self.is_at_end_of_list() => {}
                [b';', ..] => self.at += 1,
                [b'&', after @ ..] => {
                    self.at += if self.is_zsh && matches!(after, [b'|' | b'!', ..]) { 2 } else { 1 };
                    item = Node::Background(self.arena.alloc(item));
                }
                // In zsh a body may follow its condition with nothing between: `if [[ -f x ]] { … }`.
                _ if self.is_zsh => {
                    items.push(item);
                    return Ok(Node::Sequence(items.into_bump_slice()));
                }
                _ => return Err(Stop::Syntax),
            }
            items.push(item);
        }
    }

    /// Pipelines joined by `&&` and `||`.
    pub(super) fn chain(&mut self) -> Walk<Node<'a>> {
        let first = self.pipeline()?;
        let mut links = ArenaVec::new_in(self.arena);
        loop {
            let link = match self.rest() {
                [b'&', b'&', ..] => Link::And,
                [b'|', b'|', ..] => Link::Or,
                _ if links.is_empty() => return Ok(first),
                _ => return Ok(Node::Chain { first: self.arena.alloc(first), links: links.into_bump_slice() }),
            };
            self.at += 2;
            self.skip_lines()?;
            links.push((link, self.pipeline()?));
        }
    }

    fn pipeline(&mut self) -> Walk<Node<'a>> {
        let (start, mut is_negated) = (self.at, false);
        while let [b'!', ..] | [b't', b'i', ..] = self.rest()
            && let keyword @ ("!" | "time") = self.keyword()
        {
            self.budget.spend(limits::WORD)?;
            self.at += keyword.len();
            is_negated ^= keyword == "!";
            if keyword == "time" {
                self.take_keyword("-p");
                self.take_keyword("--");
            }
            self.skip_blanks();
        }
        let is_bare_prefix = self.at > start && matches!(self.rest(), [] | [b';' | b'\n' | b')', ..]);
        let mut node = if is_bare_prefix { Node::NOTHING } else { self.command()? };
        let mut stages = ArenaVec::with_capacity_in(if self.rest().starts_with(b"|") { 2 } else { 0 }, self.arena);
        while let [b'|', after @ ..] = self.rest()
            && !after.starts_with(b"|")
        {
            self.at += 1;
            if after.starts_with(b"&") {
                self.at += 1;
                node = Node::Redirected { body: self.arena.alloc(node), redirects: &[Redirect::ErrorsToOutput] };
            }
            self.skip_lines()?;
            stages.push(std::mem::replace(&mut node, self.command()?));
        }
        if !stages.is_empty() {
            stages.push(node);
            node = Node::Pipeline(stages.into_bump_slice());
        }
        Ok(if is_negated { Node::Not(self.arena.alloc(node)) } else { node })
    }

    /// One command of any kind, and the blanks after it.
    pub(super) fn command(&mut self) -> Walk<Node<'a>> {
        self.budget.spend(limits::COMMAND)?;
        if let Some(block) = self.block()? {
            return Ok(block);
        } else if self.is_at_end_of_list() {
            return Err(Stop::Syntax);
        }
        match self.simple()? {
            Simple { words: [], redirects: [] } => Err(Stop::Syntax),
            Simple { words: [name], redirects: [] }
                if self.rest().starts_with(b"(") && self.take_empty_parentheses() =>
            {
                self.function(name)
            }
            Simple { words, redirects: [] } if self.is_zsh && self.take_empty_parentheses() => self.functions(words),
            simple => {
                let simple = &*self.arena.alloc(simple);
                self.commands.push(simple);
                self.leaves.push(Node::Simple(simple));
                Ok(Node::Simple(simple))
            }
        }
    }

    /// The words and redirections up to the next operator.
    pub(super) fn simple(&mut self) -> Walk<Simple<'a>> {
        let mut words = ArenaVec::with_capacity_in(8, self.arena);
        let mut redirects = ArenaVec::new_in(self.arena);
        let mut may_assign = true;
        loop {
            let word = match self.rest() {
                [b' ', ..] => {
                    self.at += 1;
                    continue;
                }
                [] | [b'\n' | b';' | b'|' | b')', ..] => break,
                [b'\t' | b'\r' | b'#', ..] | [b'\\', b'\n', ..] => {
                    self.skip_blanks();
                    continue;
                }
                [b'}', after @ ..] if self.is_zsh && after.first().is_none_or(|&byte| ends_word(byte)) => break,
                _ => self.plain_word()?,
            };
            let word = if let Some(word) = word {
                word
            } else if let Some(redirect) = self.redirect()? {
                redirects.push(redirect);
                continue;
            } else if !self.is_at_word() && (words.is_empty() || !self.is_at_pattern()) {
                break;
            } else if may_assign {
                self.assignment_or_word()?
            } else {
                self.word()?
            };
            may_assign = may_assign && is_assignment(word);
            words.push(word);
        }
        Ok(Simple { words: words.into_bump_slice(), redirects: redirects.into_bump_slice() })
    }

    pub(super) fn is_at_word(&self) -> bool {
        matches!(self.rest(), [b'<' | b'>', b'(', ..])
            || self.range_length() > 0
            || self.rest().first().is_some_and(|&byte| !ends_word(byte))
    }
}
