//! Shell text → a tree.

pub mod escapes;
pub mod grammar;
pub mod lexer;
pub mod tree;
pub mod words;
