//! The state of the walk, and the ways to run something within it: in a branch, in a subshell, or with its output kept.

use super::choices::Choices;
use super::files::{Files, NO_INPUT, Piece, Stream};
use super::flow::{Flow, Paths};
use super::jumps::{self, Jump, Target};
use super::traps::Trap;
use super::variables::{Changes, Variables};
use crate::shell::limits::{self, Budget, Stop, Walk};
use crate::shell::syntax::tree::Node;
use crate::shell::{Setting, Watcher, Watchlist, hole};
use bumpalo::Bump;
use std::collections::BTreeMap;

/// How the command being walked comes to be run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub stdin: Stream<'a>,
    /// Whether standard output goes somewhere that may be read again.
    pub is_captured: bool,
    /// It may not run, or may run more than once, counting from where the capture of its output began.
    pub is_output_uncertain: bool,
    pub is_in_loop: bool,
    pub is_in_function: bool,
    /// Its exit status is looked at, so `set -e` does not apply to it.
    pub is_tested: bool,
    /// It is in text given to `eval` or `source`, where an unknown word may be an assignment.
    pub is_evaluated: bool,
    /// It may be no command at all, only words handed to a program that we do not know.
    pub is_guess: bool,
    /// It is another reading of the command just walked, for other values of its variables.
    pub is_alternative: bool,
    /// Tells one place in the text from another.
    pub site: usize,
    pub depth: usize,
    pub nesting: usize,
}

/// How one branch ended.
#[derive(Clone, Debug)]
pub struct Ending<'a> {
    pub changes: Changes<'a>,
    pub flow: Flow,
}

impl From<Flow> for Ending<'_> {
    /// The ending of a branch that does nothing.
    fn from(flow: Flow) -> Self {
        Self { changes: Vec::new(), flow }
    }
}

pub type Step<'s, 'a, 'w> = &'s mut dyn FnMut(&mut Shell<'a, 'w>) -> Walk;

pub struct Shell<'a, 'w> {
    pub arena: &'a Bump,
    pub setting: Setting<'a>,
    pub watchlist: &'a dyn Watchlist,
    pub budget: Budget,
    pub watcher: &'w mut dyn Watcher,
    pub variables: Variables<'a>,
    pub files: Files<'a>,
    pub context: Context<'a>,
    pub flow: Flow,
    pub choices: Choices<'a>,
    pub output: Vec<Piece<'a>>,
    /// Where `break`, `return` and `exit` lead, the innermost last.
    pub targets: Vec<Target<'a>>,
    pub traps: Vec<Trap<'a>>,
    /// Every body that each name was given. `variables` says which are in force.
    pub functions: BTreeMap<&'a str, Vec<&'a Node<'a>>>,
    pub aliases: BTreeMap<&'a str, &'a str>,
    /// The functions and scripts being run, each as its body and its arguments.
    pub running: Vec<(usize, Vec<&'a str>)>,
    /// The earlier state of the running functions' local variables.
    pub locals: Changes<'a>,
    /// Whether the command, or a script it runs, has a sign.
    pub is_tainted: bool,
}

impl<'a, 'w> Shell<'a, 'w> {
    pub fn new(arena: &'a Bump, setting: Setting<'a>, budget: Budget, watcher: &'w mut dyn Watcher) -> Self {
        let mut variables = Variables::new(arena, setting.watchlist);
        for (name, value) in setting.environment {
            variables.set(name, &[arena.alloc_str(&hole::cleaned(value))]);
            variables.export(name, Some(true));
        }
        let (choices, output, targets, traps, functions, aliases, running, locals, is_tainted) = Default::default();
        Self {
            arena,
            setting,
            watchlist: setting.watchlist,
            budget,
            watcher,
            variables,
            files: Files::new(arena, setting.watchlist, setting.files),
            context: Context { stdin: NO_INPUT, ..Context::default() },
            flow: Flow::ok(Paths::START),
            choices,
            output,
            targets,
            traps,
            functions,
            aliases,
            running,
            locals,
            is_tainted,
        }
    }

    /// Runs `walk` in a changed context, one level further in.
    pub fn with<T>(
        &mut self,
        change: impl FnOnce(&mut Context<'a>),
        walk: impl FnOnce(&mut Self) -> Walk<T>,
    ) -> Walk<T> {
        let outer = self.context;
        change(&mut self.context);
        self.context.nesting += 1;
        let walked = match self.context {
            Context { depth, .. } if depth > limits::MAX_DEPTH => Err(Stop::Depth),
            Context { nesting, .. } if nesting > limits::MAX_NESTING => Err(Stop::Nesting),
            _ => walk(self),
        };
        self.context = outer;
        walked
    }

    /// Runs `walk` as a process of its own: `exit` ends it, its traps fire, and no variable it sets outlives it.
    pub fn subshell(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let (mark, locals) = (self.variables.mark(), self.locals.len());
        let walked = self.with(|_| {}, |shell| jumps::catch(shell, Jump::Exit, walk));
        self.variables.rewind(mark);
        self.locals.truncate(locals);
        self.flow.is_live = true;
        walked
    }

    /// Runs `walk` as a process whose exit status is lost, and which may not have run by the time the command ends.
    pub fn detached(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let (before, writes) = (self.flow.all(), self.files.mark());
        self.subshell(walk)?;
        self.budget.spend(self.files.doubt_since(writes))?;
        self.flow = Flow::either(before.or(self.flow.all()));
        Ok(())
    }

    /// Runs `walk` as something that may not happen, entered by `flow`, and then undoes it. [`Self::join`] goes on.
    pub fn branch(&mut self, flow: Flow, walk: Step<'_, 'a, 'w>) -> Walk<Ending<'a>> {
        let (mark, writes, outer) = (self.variables.mark(), self.files.mark(), self.flow);
        self.flow = flow;
        self.with(|context| context.is_output_uncertain = true, walk)?;
        let ending = self.ending_since(mark)?;
        self.variables.rewind(mark);
        self.budget.spend(self.files.doubt_since(writes))?;
        self.flow = outer;
        Ok(ending)
    }

    pub fn ending_since(&mut self, mark: usize) -> Walk<Ending<'a>> {
        self.budget.spend(limits::WORD * (1 + self.variables.mark() - mark))?;
        Ok(Ending { changes: self.variables.since(mark), flow: self.flow })
    }

    /// Goes on from any one of `endings`.
    pub fn join(&mut self, endings: &[Ending<'a>]) -> Walk {
        let live = endings.iter().filter(|ending| ending.flow.is_live);
        self.flow = live.clone().fold(Flow::DEAD, |flow, ending| flow.or(ending.flow));
        if live.clone().all(|ending| ending.changes.is_empty()) {
            return Ok(());
        }
        let weighed = self.variables.join(&Vec::from_iter(live.map(|ending| &ending.changes[..])));
        self.budget.spend(weighed * 2)
    }

    /// Runs `walk`, or does not.
    pub fn maybe(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let ending = self.branch(self.flow, walk)?;
        self.join(&[Flow::either(self.flow.all()).into(), ending])
    }

    /// Runs `walk` on one of `choices`, and goes on from whichever it was.
    pub fn one_of<T>(&mut self, choices: &[T], walk: &mut dyn FnMut(&mut Self, &T) -> Walk) -> Walk {
        if let [only] = choices {
            return walk(self, only);
        }
        let endings = choices.iter().map(|choice| self.branch(self.flow, &mut |shell| walk(shell, choice)));
        let endings = endings.collect::<Walk<Vec<_>>>()?;
        self.join(&endings)
    }

    /// Runs `walk`, and answers with what it printed.
    pub fn capture(&mut self, walk: Step<'_, 'a, 'w>) -> Walk<Stream<'a>> {
        let start = self.output.len();
        self.with(|context| (context.is_captured, context.is_output_uncertain) = (true, false), walk)?;
        let printed = self.arena.alloc_slice_copy(&self.output[start..]);
        self.output.truncate(start);
        Ok(printed)
    }
}
