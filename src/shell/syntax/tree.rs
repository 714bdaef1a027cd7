//! The shapes that shell text is read into. All of them live in one arena.

use std::cell::Cell;

pub type Word<'a> = &'a [Part<'a>];

#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// Unquoted text, in which braces and a tilde mean something.
    Bare(&'a str),
    Quoted(&'a str),
    Parameter {
        parameter: &'a Parameter<'a>,
        is_quoted: bool,
    },
    /// `$(…)` or backticks.
    Output {
        body: &'a Node<'a>,
        is_quoted: bool,
    },
    /// `<(…)`, `>(…)`, or zsh's `=(…)`.
    Process(&'a Node<'a>),
    /// `$((…))`.
    Arithmetic(Word<'a>),
    /// The `(a b)` of an assignment.
    Array(&'a [Word<'a>]),
}

/// `${name[index]<operator><operand>}`.
#[derive(Debug, Default)]
pub struct Parameter<'a> {
    /// zsh's flags, without their parentheses: `s:,:` in `${(s:,:)list}`.
    pub flags: &'a str,
    /// `#` for a length, `!` for an indirection. In zsh, any of `#`, `+`, `=`, `^` and `~`.
    pub prefix: &'a str,
    pub name: &'a str,
    /// What zsh has in place of a name: the inner expansion of `${${path}:h}`.
    pub inner: Option<Word<'a>>,
    /// It has no braces, and zsh has taken a subscript or a modifier after the name for a part of it.
    pub is_short: bool,
    pub index: Option<Word<'a>>,
    pub operator: &'a str,
    pub operand: Word<'a>,
}

/// The text of a heredoc. Only the parser sees the cell, so that a tree can be lent for less than its whole life.
pub trait Body: std::fmt::Debug {
    fn get(&self) -> Word<'_>;
}

impl Body for Cell<Word<'_>> {
    fn get(&self) -> Word<'_> {
        Cell::get(self)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Redirect<'a> {
    Read(Word<'a>),
    /// A heredoc or here-string. A heredoc's text is filled in at the end of its line.
    Text(&'a dyn Body),
    Write {
        to: Word<'a>,
        appends: bool,
    },
    /// One that writes a file, but not from standard output: `2> log`.
    WriteOther(Word<'a>),
    /// `2>&1`, which `|&` implies.
    ErrorsToOutput,
    /// One that writes no file, and leaves standard input and output alone.
    Other(Word<'a>),
}

/// A run of words and redirections between two operators.
#[derive(Clone, Copy, Debug)]
pub struct Simple<'a> {
    pub words: &'a [Word<'a>],
    pub redirects: &'a [Redirect<'a>],
}

/// Which exit status of a command lets the next one run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// Success: `&&`, and the condition of a `while`.
    And,
    /// Failure: `||`, and the condition of an `until`.
    Or,
}

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Simple(&'a Simple<'a>),
    Sequence(&'a [Node<'a>]),
    Chain {
        first: &'a Node<'a>,
        links: &'a [(Link, Node<'a>)],
    },
    Pipeline(&'a [Node<'a>]),
    Not(&'a Node<'a>),
    Subshell(&'a Node<'a>),
    /// `command &`, or a coprocess.
    Background(&'a Node<'a>),
    /// The words of `[[ … ]]`. Each operator is a bare word.
    Test(&'a [Word<'a>]),
    /// `((…))`.
    Arithmetic(Word<'a>),
    If {
        condition: &'a Node<'a>,
        then: &'a Node<'a>,
        otherwise: &'a Node<'a>,
    },
    /// `while`, `until`, and `for ((…))` with its whole header as the condition.
    While {
        condition: &'a Node<'a>,
        link: Link,
        body: &'a Node<'a>,
    },
    /// `for`, or `select` if `is_menu`. With no list, the items are the arguments. In zsh, `name` may be several.
    For {
        name: &'a str,
        items: Option<&'a [Word<'a>]>,
        is_menu: bool,
        body: &'a Node<'a>,
    },
    Case {
        subject: Word<'a>,
        arms: &'a [Arm<'a>],
    },
    Function {
        name: &'a str,
        body: &'a Node<'a>,
    },
    Redirected {
        body: &'a Node<'a>,
        redirects: &'a [Redirect<'a>],
    },
    /// Text that does not parse, and the commands that could be made out in it.
    Broken {
        text: &'a str,
        commands: &'a [Node<'a>],
    },
    /// Statements that a slice leaves out. The parser makes none.
    Omitted,
}

impl Node<'_> {
    pub const NOTHING: Self = Self::Sequence(&[]);
}

#[derive(Clone, Copy, Debug)]
pub struct Arm<'a> {
    pub patterns: &'a [Word<'a>],
    pub body: Node<'a>,
    pub falls_through: bool,
}

/// The text of a word with no quoting or expansion in it.
pub fn bare<'a>(word: Word<'a>) -> Option<&'a str> {
    if let [Part::Bare(text)] = word { Some(text) } else { None }
}

pub fn name_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

/// Whether a word starts as `name=`, `name+=` or `name[…]=` does.
pub fn is_assignment(word: Word) -> bool {
    let [Part::Bare(text), ..] = word else { return false };
    let (name, rest) = text.as_bytes().split_at(name_length(text));
    let closes_index = |part: &Part| matches!(part, Part::Bare(text) if text.contains("]=") || text.contains("]+="));
    match (name, rest) {
        ([] | [b'0'..=b'9', ..], _) => false,
        (_, [b'=', ..] | [b'+', b'=', ..]) => true,
        (_, [b'[', ..]) => word.iter().any(closes_index),
        _ => false,
    }
}

impl<'a> Simple<'a> {
    /// The leading assignments, and the words of the command.
    pub fn split(&self) -> (&'a [Word<'a>], &'a [Word<'a>]) {
        self.words.split_at(self.words.iter().take_while(|word| is_assignment(word)).count())
    }
}
