//! Spares the walk for text with no sign in which no command can start anything, which is most text.
//!
//! It evaluates nothing. A word that is not a constant counts as unknown, and the runners say what may start.

use super::{Runner, may_be_own_script, program_name};
use crate::shell::eval::constant;
use crate::shell::syntax::Parsed;
use crate::shell::syntax::tree::{Part, Redirect, Simple, Word};
use crate::shell::{Partial, Watchlist};
use bumpalo::Bump;

/// How many of a text's commands may start a script or reach the watcher.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    None,
    /// Whatever that command prints or writes, no other can run it.
    OneCommand,
    Several,
}

fn may_start<'a>(arena: &'a Bump, simple: &Simple<'a>, watchlist: &dyn Watchlist) -> bool {
    if simple.words.iter().any(|word| matches!(word, [Part::Bare(start), ..] if start.starts_with("PATH="))) {
        // Any later name may be that of a script.
        return true;
    }
    let [word, args @ ..] = simple.split().1 else { return false };
    let text = |word: Word<'a>| constant(arena, word).unwrap_or(Partial::WORDS);
    let args = || &*arena.alloc_slice_fill_iter(args.iter().map(|arg| text(arg)));
    let input = || match simple.redirects.iter().rfind(|one| matches!(one, Redirect::Text(_) | Redirect::Read(_))) {
        Some(Redirect::Text(body)) => text(body.get()),
        _ => Partial::UNKNOWN,
    };
    let word = text(word);
    let name = program_name(&word);
    may_be_own_script(word) || Runner::of(word, &name, watchlist).may_start(&name, args, input, watchlist)
}

pub fn activity<'a>(arena: &'a Bump, parsed: &Parsed<'a>, watchlist: &dyn Watchlist) -> Activity {
    match parsed.commands.iter().filter(|simple| may_start(arena, simple, watchlist)).take(2).count() {
        0 => Activity::None,
        1 => Activity::OneCommand,
        _ => Activity::Several,
    }
}
