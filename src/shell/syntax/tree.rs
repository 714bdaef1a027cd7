//! The shapes that shell text is read into. All of them live in one arena.

use std::cell::Cell;

pub type Word<'a> = &'a [Part<'a>];

#[derive(Clone, Copy)]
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
        script: &'a Script<'a>,
        is_quoted: bool,
    },
    /// `<(…)` or `>(…)`.
    Process(&'a Script<'a>),
    /// Arithmetic, where only the substitutions inside matter.
    Number(Word<'a>),
    /// The `(a b)` of an assignment.
    Array(&'a [Word<'a>]),
}

/// `${name[index]<operator><operand>}`.
#[derive(Default)]
pub struct Parameter<'a> {
    /// `#` for a length, `!` for an indirection.
    pub prefix: &'a str,
    pub name: &'a str,
    pub index: Option<Word<'a>>,
    pub operator: &'a str,
    pub operand: Word<'a>,
}

#[derive(Clone, Copy)]
pub enum Redirect<'a> {
    Read(Word<'a>),
    /// A heredoc or here-string. A heredoc's text is filled in at the end of its line.
    Text(&'a Cell<Word<'a>>),
    Write {
        to: Word<'a>,
        appends: bool,
    },
    /// One that leaves standard input and output alone.
    Other(Word<'a>),
}

/// A run of words and redirections between two operators.
#[derive(Clone, Copy)]
pub struct Simple<'a> {
    pub words: &'a [Word<'a>],
    pub redirects: &'a [Redirect<'a>],
}

/// Lexed text, without the substitutions inside it.
pub struct Script<'a> {
    /// The keywords and operators, with `c0` standing for `commands[0]` and so on.
    pub skeleton: &'a str,
    pub commands: &'a [Simple<'a>],
    /// The structure, once it has been needed.
    pub tree: Cell<Option<&'a Node<'a>>>,
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Simple(&'a Simple<'a>),
    Sequence(&'a [Node<'a>]),
    /// Commands joined by `&&`, or by `||` where the flag is set.
    Chain(&'a [(bool, Node<'a>)]),
    Pipeline(&'a [Node<'a>]),
    Subshell(&'a Node<'a>),
    If {
        condition: &'a Node<'a>,
        then: &'a Node<'a>,
        otherwise: &'a Node<'a>,
    },
    While(&'a Node<'a>),
    /// `header` is everything between `for` and `do`.
    For {
        header: &'a [Word<'a>],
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
}

#[derive(Clone, Copy)]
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
    let (name, rest) = text.split_at(name_length(text));
    let closes_index = |part: &Part| matches!(part, Part::Bare(text) if text.contains("]=") || text.contains("]+="));
    !name.is_empty()
        && !name.as_bytes()[0].is_ascii_digit()
        && (rest.starts_with('=') || rest.starts_with("+=") || (rest.starts_with('[') && word.iter().any(closes_index)))
}

impl<'a> Simple<'a> {
    /// The leading assignments, and the words of the command.
    pub fn split(&self) -> (&'a [Word<'a>], &'a [Word<'a>]) {
        self.words.split_at(self.words.iter().take_while(|word| is_assignment(word)).count())
    }
}
