//! The long scripts of one command, each parsed and sliced once however often it is run or the command is read again.
//!
//! A script is found by its whole text, so one that has changed is another script.

use super::declares;
use crate::shell::limits::{self, Budget, Walk};
use crate::shell::runners::shortcut::{self, Activity};
use crate::shell::slice::{Aim, Cut, Shown};
use crate::shell::syntax::tree::{Node, Part, Word, bare, name_length};
use crate::shell::{Partial, Watchlist, slice, syntax};
use crate::text::is_same;
use bumpalo::Bump;
use std::cell::OnceCell;

/// A shorter text is walked whole: slicing it would save little.
pub const MIN_BYTES: usize = 1024;

/// A text, ready to be walked.
#[derive(Clone, Copy, Debug)]
pub struct Script<'a> {
    pub tree: &'a Node<'a>,
    /// The variables that it sets, where `tree` leaves that out.
    pub left_unset: &'a [&'a str],
    pub is_tainted: bool,
    /// Its slice for [`Aim::Scripts`] is not all that matters of it.
    pub is_of_interest: bool,
    /// It has a sign of more than a read.
    pub is_suspect: bool,
    /// The same, or it has what may lead to a write without one, such as a token.
    pub may_write: bool,
    /// All that runs the second time, if it is a library that returns at once when it is sourced again.
    pub before_guard: Option<&'a Node<'a>>,
    pub activity: Activity,
}

struct Source {
    text: String,
    cut: Cut,
    arena: Bump,
}

self_cell::self_cell!(
    struct Prepared {
        owner: Source,
        #[covariant]
        dependent: Script,
    }
);

/// A list that can grow while its scripts are being walked. The work limit bounds its length.
#[derive(Default)]
pub struct Library(OnceCell<Box<(Prepared, Library)>>);

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Library").finish_non_exhaustive()
    }
}

/// What comes before `[ -n "$LOADED" ] && return` or the like, if a script starts with that and then sets the variable.
fn before_guard<'a>(tree: &Node<'a>) -> Option<Node<'a>> {
    fn returns(node: &Node) -> bool {
        match node {
            Node::Simple(simple) => simple.words.first().and_then(|word| bare(word)) == Some("return"),
            Node::If { then, otherwise: Node::Sequence([]), .. } => returns(then),
            Node::Chain { links: [(_, last)], .. } => returns(last),
            _ => false,
        }
    }
    let sets_tested = |test: &'a Node<'a>, next: &'a Node<'a>| {
        let Node::Simple(simple) = next else { return false };
        let is_tested = |word: &Word<'a>| matches!(word, [Part::Bare(text), ..] if slice::uses_variable(test, &text[..name_length(text)]));
        simple.split().1.first().is_none_or(|word| bare(word).is_some_and(declares))
            && simple.words.iter().any(is_tested)
    };
    let Node::Sequence(nodes) = *tree else { return None };
    let at = nodes.windows(2).take(6).position(|pair| returns(&pair[0]) && sets_tested(&pair[0], &pair[1]))?;
    Some(Node::Sequence(&nodes[..at]))
}

impl Library {
    fn all(&self) -> impl Iterator<Item = &(Prepared, Self)> {
        std::iter::successors(self.0.get(), |link| link.1.0.get()).map(|link| &**link)
    }

    /// Whether code has a sign of more than a read or a message, or if `hint_counts`, a hint of that.
    pub fn is_suspect(&self, text: Partial, hint_counts: bool, watchlist: &dyn Watchlist, budget: &mut Budget) -> bool {
        let is_so = |script: &Script| if hint_counts { script.may_write } else { script.is_suspect };
        if let Some((known, _)) = self.all().find(|(known, _)| is_same(&known.borrow_owner().text, &text)) {
            return is_so(known.borrow_dependent());
        }
        let code = syntax::without_comments(&text);
        let code = Partial::from_walk(&code);
        if !if hint_counts {
            super::scripts::is_of_interest(watchlist, code)
        } else {
            watchlist.is_tainted(code) || watchlist.runs_writer(&code)
        } {
            return false;
        }
        let line = text.as_str().lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
        let is_shell = line.split([' ', '/']).any(|word| matches!(word, "sh" | "bash"));
        let cut = Cut { aim: Aim::Everything, is_sourced: false };
        // Where it cannot be told what a sign is of, any counts.
        !(is_shell && (MIN_BYTES..=limits::MAX_BYTES).contains(&text.len()))
            || self.script(text, cut, watchlist, budget).ok().is_none_or(|script| is_so(&script))
    }

    pub fn script(&self, text: Partial, cut: Cut, watchlist: &dyn Watchlist, budget: &mut Budget) -> Walk<Script<'_>> {
        budget.spend(text.len() / 64)?;
        let mut rest = self;
        for (prepared, next) in self.all() {
            budget.spend(1)?;
            let (source, script) = (prepared.borrow_owner(), *prepared.borrow_dependent());
            let is_cut_so = source.cut == cut || (script.is_of_interest && source.cut.is_sourced == cut.is_sourced);
            if is_cut_so && is_same(&source.text, &text) {
                return Ok(script);
            }
            rest = next;
        }
        let source = Source { text: text.as_str().into(), cut, arena: Bump::with_capacity(text.len() * 4) };
        let prepared = Prepared::try_new(source, |Source { text, arena, .. }| {
            let parsed = syntax::parse(arena, text, 1, budget)?;
            let code = parsed.code(text);
            let text = Partial::from_walk(&code);
            budget.spend(parsed.commands.len() * limits::COMMAND)?;
            let mut sliced = slice::slice(arena, &parsed, text, cut, watchlist);
            let shown = sliced.shown;
            if shown > Shown::Nothing && cut.aim == Aim::Scripts {
                sliced = slice::slice(arena, &parsed, text, Cut { aim: Aim::Everything, ..cut }, watchlist);
            }
            let has_sign = shown > Shown::Nothing && watchlist.is_tainted(text);
            Ok(Script {
                tree: sliced.tree,
                left_unset: sliced.left_unset,
                is_tainted: has_sign || parsed.has_escapes,
                is_of_interest: shown > Shown::Nothing,
                is_suspect: shown == Shown::Suspicion && (has_sign || watchlist.runs_writer(&text)),
                may_write: shown == Shown::Suspicion,
                before_guard: before_guard(&parsed.tree).map(|start| &*arena.alloc(start)),
                activity: shortcut::activity(arena, &parsed, watchlist),
            })
        })?;
        Ok(*rest.0.get_or_init(|| Box::new((prepared, Self::default()))).0.borrow_dependent())
    }
}
