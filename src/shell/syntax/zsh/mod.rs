//! The grammar that zsh has and bash lacks. `blocks` holds the compound commands, and `words` what is inside a word.

mod blocks;
mod words;
