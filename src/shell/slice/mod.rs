//! Cuts a long script down to its *slice*: the statements that may start something, and those that they depend on.
//!
//! Most of a script prints, tests and counts, which cannot reach a watched program. `statements` lists what each
//! statement provides, `names` what it uses, and `prune` builds the tree that is left. Nothing is evaluated, so one slice
//! serves every run of the script. In doubt a statement is kept.

mod names;
mod prune;
mod statements;

use super::syntax::Parsed;
use super::syntax::tree::Node;
use super::{Partial, Watchlist};
use bumpalo::Bump;
use names::Needed;
pub use names::{has_text, runs_variable, uses_variable};
use statements::{Cause, Listing};

/// Dependencies mostly point back in the text, so a few passes from the end find them all. Past this many, the script is
/// kept whole.
const MAX_PASSES: usize = 24;

/// What a slice is cut for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// To find the other scripts that are run, while none has shown a sign.
    Scripts,
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub aim: Aim,
    /// The script runs in its caller's shell, where anything that it sets may be used.
    pub is_sourced: bool,
}

/// What a script's commands show, which leaves its comments aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    Nothing,
    /// A hint, a read, a message with a sign in it, or a variable that the watchlist knows.
    Interest,
    /// A sign that may be more.
    Suspicion,
}

#[derive(Clone, Copy, Debug)]
pub struct Slice<'a> {
    pub tree: &'a Node<'a>,
    pub shown: Shown,
    /// The variables that are set by statements which are left out.
    pub left_unset: &'a [&'a str],
}

/// `text` is the script without its comments.
pub fn slice<'a>(
    arena: &'a Bump,
    parsed: &Parsed<'a>,
    text: Partial,
    cut: Cut,
    watchlist: &dyn Watchlist,
) -> Slice<'a> {
    let (tree, has_hint) = (&*arena.alloc(parsed.tree), watchlist.is_worth_following(text));
    // A hole, an escape or a syntax error can hide any name.
    if parsed.has_escapes || !text.is_known() || parsed.is_broken {
        let is_tainted = has_hint && watchlist.is_tainted(text);
        return Slice { tree, shown: if is_tainted { Shown::Suspicion } else { Shown::Interest }, left_unset: &[] };
    }
    let Listing { statements, provided, assigned, has_eval, shown, .. } =
        Listing::of(arena, tree, parsed, has_hint, cut, watchlist);
    let shown = if watchlist.has_marker(&text) { Shown::Suspicion } else { shown };
    let (mut kept, mut needed) = (vec![false; statements.len()], Needed::new(has_eval));
    for _ in 0..MAX_PASSES {
        let mut is_settled = true;
        for (at, statement) in statements.iter().enumerate().rev() {
            let holds = |cause: &Cause| match *cause {
                Cause::Name(name) => needed.has(name),
                Cause::Local(name, function) => kept[function] && needed.has(name),
                Cause::Within(block) => kept[block],
            };
            if kept[at] || !(statement.is_root || provided[statement.causes.clone()].iter().any(holds)) {
                continue;
            }
            is_settled = false;
            let mut next = Some(at);
            while let Some(at) = next.filter(|&at| !kept[at]) {
                kept[at] = true;
                needed.add_statement(statements[at].node);
                next = statements[at].parent;
            }
        }
        if is_settled {
            let unset = Vec::from_iter(assigned.iter().filter(|(_, at)| !kept[*at]).map(|(name, _)| *name));
            let tree = arena.alloc(prune::prune(arena, tree, &statements, &kept));
            return Slice { tree, shown, left_unset: arena.alloc_slice_copy(&unset) };
        }
    }
    Slice { tree, shown, left_unset: &[] }
}
