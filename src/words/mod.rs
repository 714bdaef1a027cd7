//! Data → words, made last. Every sentence is in `data/messages/`, and no code reads one back.

pub mod effect;
pub mod message;
pub mod rules;
pub mod verdict;
