//! Shell text → a tree, in one pass of recursive descent.
//!
//! `parser` reads lists and simple commands, `blocks` the compound commands, `redirects` redirections and heredocs,
//! and `words` the quotes and expansions inside a word. They share one cursor, because in bash where a word ends
//! depends on the grammar and the other way round. `zsh` adds the forms that only zsh has. Nothing here
//! knows what a command does.

mod blocks;
mod comments;
pub mod escapes;
mod parser;
mod redirects;
pub mod tree;
mod words;
mod zsh;

pub use comments::without_comments;
pub use parser::{Parsed, parse, parse_as};

/// The shell that runs a text. Any shell but zsh is read as bash.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    #[default]
    Bash,
    Zsh,
}

impl Dialect {
    /// The dialect of a shell, given its name or its path.
    pub fn of(program: &str) -> Self {
        if program.rsplit('/').next().is_some_and(|name| name.starts_with("zsh")) { Self::Zsh } else { Self::Bash }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Zsh { "zsh" } else { "bash" }
    }
}
