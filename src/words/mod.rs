//! Data → words, made last. The sentences are in `data/messages/`, and no code reads one back.

pub mod effect;
mod identifier;
mod language;
pub mod message;
pub mod rules;
pub mod target;
pub mod verdict;

pub use language::{Language, in_english};
