//! Shell text → a tree, in one pass of recursive descent.
//!
//! `parser` reads lists and simple commands, `blocks` the compound commands, `redirects` redirections and heredocs,
//! and `words` the quotes and expansions inside a word. They share one cursor, because in bash where a word ends
//! depends on the grammar and the other way round. Nothing here knows what a command does.

mod blocks;
pub mod escapes;
mod parser;
mod redirects;
pub mod tree;
mod words;

pub use parser::{Parsed, parse};
