//! Shell text → the programs it would run, with their arguments.
//!
//! [`syntax`] parses the text. `eval` walks the tree as its shell would run it, taking every branch, and `runners` follows
//! the programs that start other programs. What cannot be known beforehand is a hole in a [`Partial`] word. The caller
//! says what to look for with a [`Watchlist`], and its [`Watcher`] hears of each run. All work is bounded by [`limits`].

mod eval;
pub mod flags;
pub mod limits;
pub mod names;
pub mod partial;
pub mod profile;
mod runners;
mod slice;
pub mod syntax;
mod watch;

use crate::api::guard::File;
pub use eval::{Call, Change, Fate, Flow, Found, Library, Note, Outcome, Task, Tracked, inspect};
pub use partial::{Partial, PartialBuf, first_words, has_word, literal};
pub use runners::{
    Code, Invocation, Value, cloned_folder, holds_any, is_listed, main_program, program_name, selects_numbers,
};
pub use syntax::Dialect;
pub use watch::{Handoff, Mention, Obstacle, Requests, Watcher, Watchlist};

/// What a command is read against.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    pub environment: &'a [(String, String)],
    pub files: &'a [File],
    pub dialect: Dialect,
    /// It counts only if it is in the same dialect.
    pub profile: Option<&'a profile::Profile>,
    /// The scripts that earlier readings of the command have parsed.
    pub library: &'a Library,
    pub watchlist: &'a dyn Watchlist,
    /// Whether to skip text that plainly runs nothing of interest. Only tests turn this off.
    pub takes_shortcuts: bool,
}
