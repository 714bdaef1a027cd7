//! The state of the walk, and the ways to run something within it: in a branch, in a subshell, or with its output kept.
//!
//! The fields belong to `eval`. The public methods are for the runners.

use super::files::{Files, Piece, Stream};
use super::flow::{Flow, Paths};
use super::functions::Functions;
use super::jumps::{self, Jump, Targets};
use super::library::{Library, Script};
use super::notes::{Change, Note};
use super::personal::Personal;
use super::repeats::Repeats;
use super::store::Changes;
use super::tasks::Task;
use super::traps::Traps;
use super::variables::{ShellOption, Variables};
use super::{io, search};
use crate::shell::limits::{self, Budget, Stop, Walk};
use crate::shell::names::NameMap;
use crate::shell::runners::Analysis;
use crate::shell::runners::Makefiles;
use crate::shell::slice::Aim;
use crate::shell::syntax::tree::Node;
use crate::shell::{Dialect, Obstacle, Partial, Setting, Watcher, Watchlist};
use bumpalo::Bump;
use std::fmt;
use std::rc::Rc;

/// How the command being walked comes to be run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context<'a> {
    pub dialect: Dialect,
    pub personal: Personal<'a>,
    pub stdin: Stream<'a>,
    /// Whether standard output goes somewhere that may be read again.
    pub is_captured: bool,
    /// Whether standard error goes there too.
    pub merges_errors: bool,
    /// It may not run, or may run more than once, counting from where the capture of its output began.
    pub is_output_uncertain: bool,
    pub is_in_loop: bool,
    pub is_in_function: bool,
    /// The innermost function has the name of a watched program.
    pub is_in_stand_in: bool,
    /// Its exit status is looked at, so `set -e` does not apply to it.
    pub is_tested: bool,
    /// It is in text given to `eval` or `source`, where an unknown word may be an assignment.
    pub is_evaluated: bool,
    /// It may be no command at all, only words handed to a program that we do not know.
    pub is_guess: bool,
    /// The program that starts it may do so in another folder, or on another machine.
    pub may_have_moved: bool,
    /// It is another reading of the command just walked, for other values of its variables.
    pub is_alternative: bool,
    /// No other command can start anything, so what this one prints and writes is of no interest.
    pub is_alone: bool,
    /// It is in a script that stands in for a watched program, and may hand over to the real one.
    pub is_in_stub: bool,
    /// Tells one place in the text from another.
    pub site: usize,
    pub task: Option<&'a Task<'a>>,
    pub depth: usize,
    pub nesting: usize,
}

/// How one branch ended.
#[derive(Clone, Debug)]
pub(super) struct BranchEnd<'a> {
    pub changes: Changes<'a>,
    pub flow: Flow,
}

impl From<Flow> for BranchEnd<'_> {
    /// The ending of a branch that does nothing.
    fn from(flow: Flow) -> Self {
        Self { changes: Vec::new(), flow }
    }
}

pub type Step<'s, 'a, 'w> = &'s mut dyn FnMut(&mut Shell<'a, 'w>) -> Walk;

/// Each alias's text, or none while it is being expanded. A program's own aliases have its name and a space before them.
pub type Aliases<'a> = NameMap<'a, Option<Partial<'a>>>;

pub struct Shell<'a, 'w> {
    pub(super) arena: &'a Bump,
    pub(super) watchlist: &'a dyn Watchlist,
    pub(super) watcher: &'w mut dyn Watcher,
    pub(super) budget: Budget,
    /// Whether the command, or a script that it runs, has a sign.
    pub(super) is_tainted: bool,
    /// Whether that sign may be more than a read or a message.
    pub(super) is_suspect: bool,
    /// What long scripts are sliced for.
    pub(super) aim: Aim,
    /// Whether a slice has been walked that leaves out what a sign would make matter.
    pub(super) has_left_out: bool,
    /// Whether a text with no sign was too long to read, so that the scripts which it runs were not walked.
    pub(super) has_unread_text: bool,
    has_weighed: bool,
    pub(super) context: Context<'a>,
    pub(super) flow: Flow,
    pub(super) variables: Variables<'a>,
    pub(super) files: Files<'a>,
    /// What has been printed into the captures that are open.
    pub(super) output: Vec<Piece<'a>>,
    pub(super) aliases: Aliases<'a>,
    /// Each text that has been run, whether that was in its caller's shell, and in which dialect.
    pub(super) prepared: Vec<(Partial<'a>, (bool, Dialect), Script<'a>)>,
    /// The person's aliases and functions that have been parsed.
    pub(super) definitions: Vec<(Partial<'a>, &'a Node<'a>)>,
    /// The code in other languages that has been looked at closely.
    analyses: Vec<Rc<Analysis<'a>>>,
    pub(super) library: &'a Library,
    pub(super) takes_shortcuts: bool,
    /// How many files have been looked for as modules that code imports.
    pub(super) imports: usize,
    // Each of these is opaque outside its own module.
    pub(super) functions: Functions<'a>,
    pub(super) repeats: Repeats<'a>,
    pub makefiles: Makefiles<'a>,
    pub(super) targets: Targets<'a>,
    pub(super) traps: Traps<'a>,
}

impl fmt::Debug for Shell<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { context, flow, variables, .. } = self;
        f.debug_struct("Shell")
            .field("context", context)
            .field("flow", flow)
            .field("variables", variables)
            .finish_non_exhaustive()
    }
}

/// What a runner may look at and change.
impl<'a> Shell<'a, '_> {
    pub fn arena(&self) -> &'a Bump {
        self.arena
    }

    pub fn watchlist(&self) -> &'a dyn Watchlist {
        self.watchlist
    }

    pub fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    pub fn variables(&mut self) -> &mut Variables<'a> {
        &mut self.variables
    }

    pub fn aliases(&mut self) -> &mut Aliases<'a> {
        &mut self.aliases
    }

    pub fn analyses(&mut self) -> &mut Vec<Rc<Analysis<'a>>> {
        &mut self.analyses
    }

    pub fn is_zsh(&self) -> bool {
        self.context.dialect == Dialect::Zsh
    }

    /// Whether a sign has been seen, so that guesses are worth making.
    pub fn is_tainted(&self) -> bool {
        self.is_tainted
    }

    pub fn taint(&mut self) {
        (self.is_tainted, self.is_suspect) = (true, true);
        self.budget.extend();
    }

    /// Whether so much work has gone into this reading's scripts that precision must give way.
    pub(super) fn is_hurried(&self) -> bool {
        self.takes_shortcuts && self.context.depth > 0 && self.budget.spent() > limits::UNHURRIED
    }

    /// Whether a file that is probably there has not been fetched, so that this reading will be followed by another.
    pub(super) fn is_provisional(&self) -> bool {
        self.files.disk.waits > 0
    }

    /// Whether this is within [`Self::guess`].
    pub fn is_guess(&self) -> bool {
        self.context.is_guess
    }

    /// Notes that a command runs whose name is not known.
    pub fn note_unknown_name(&mut self) {
        self.repeats.unknown_names += 1;
    }

    /// Notes that a word which is unknown and tainted may be run. A trial cannot stand for every word in its place.
    pub fn note_tainted_name(&mut self) {
        self.repeats.trial = self.repeats.trial.map(|_| true);
    }

    pub fn doubt(&mut self, doubt: Obstacle) {
        match &mut self.repeats.trial {
            _ if self.context.personal.is_in_wrapper => {}
            Some(is_heard) => *is_heard = true,
            None => self.watcher.doubt(doubt),
        }
    }

    /// Notes what the program that is running does to the repository of its folder.
    pub fn note(&mut self, change: Change<'a>) {
        let Context { is_tested, is_alternative, may_have_moved, is_guess, site, .. } = self.context;
        let is_plain =
            !(is_alternative || may_have_moved || is_guess) && self.variables.in_environment("GIT_DIR").is_none();
        let is_certain = is_plain && !is_tested && self.variables.option(ShellOption::ErrExit) == Some(true);
        let folder = self.variables.text("PWD");
        self.files.notes.push(Note { folder, change, is_certain, site: is_plain.then_some(site) });
    }

    /// Says whether the command succeeds. With `None` it may or may not.
    pub fn set_status(&mut self, succeeds: Option<bool>) {
        let paths = self.flow.all();
        self.flow = succeeds.map_or(Flow::either(paths), |ok| if ok { Flow::ok(paths) } else { Flow::failed(paths) });
    }
}

/// The ways in which a runner may start something.
impl<'a, 'w> Shell<'a, 'w> {
    /// Runs `walk` one level further in. The limit on levels bounds the stack.
    pub fn nested(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        self.with(|_| {}, walk)
    }

    pub fn with_input(&mut self, stdin: Stream<'a>, walk: Step<'_, 'a, 'w>) -> Walk {
        self.with(|context| context.stdin = stdin, walk)
    }

    pub fn in_stub(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        self.with(|context| context.is_in_stub = true, walk)
    }

    /// Runs `walk` as something that may happen many times.
    pub fn repeatedly(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        self.with(|context| context.is_in_loop = true, walk)
    }

    /// Runs `walk` as a command that is written in `code`, which is no shell text. It may be the one before it, read again.
    pub fn within(&mut self, code: Partial, is_alternative: bool, walk: Step<'_, 'a, 'w>) -> Walk {
        let site = code.as_ptr().addr();
        let enter = |context: &mut Context| {
            (context.stdin, context.site) = (io::UNKNOWN, site);
            context.is_alternative |= is_alternative;
        };
        self.with(enter, |shell| shell.anywhere(walk))
    }

    /// Runs `walk` as something that may be started in another folder. Its files are still looked for in this one.
    pub fn anywhere(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let outer = std::mem::replace(&mut self.context.may_have_moved, true);
        let walked = walk(self);
        self.context.may_have_moved = outer;
        walked
    }

    /// Runs `walk` as a process of its own: `exit` ends it, its traps fire, and no variable it sets outlives it.
    pub fn subshell(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let (mark, locals, notes) = (self.variables.mark(), self.functions.mark(), self.files.mark());
        let walked = self.with(|_| {}, |shell| jumps::catch(shell, Jump::Exit, walk));
        // A `set -e` in there proves nothing out here.
        self.files.doubt_notes_since(notes);
        self.variables.rewind(mark);
        self.functions.rewind(locals);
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

    /// Runs something that may be no command at all, so that the watcher counts only what is sure.
    pub fn guess(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        self.with(|context| (context.is_guess, context.is_captured) = (true, false), |shell| shell.detached(walk))
    }

    /// Runs `walk`, or does not.
    pub fn maybe(&mut self, walk: Step<'_, 'a, 'w>) -> Walk {
        let ending = self.branch(self.flow, walk)?;
        self.join(&[Flow::either(self.flow.all()).into(), ending])
    }

    /// Runs `walk` with each number below `count` as a branch of its own, and goes on from whichever it was.
    pub fn one_of(&mut self, count: usize, walk: &mut dyn FnMut(&mut Self, usize) -> Walk) -> Walk {
        if count == 1 {
            return walk(self, 0);
        }
        let mut endings = Vec::new();
        for choice in 0..count {
            endings.push(self.branch(self.flow, &mut |shell| walk(shell, choice))?);
        }
        self.join(&endings)
    }
}

impl<'a, 'w> Shell<'a, 'w> {
    pub(super) fn new(arena: &'a Bump, setting: Setting<'a>, budget: Budget, watcher: &'w mut dyn Watcher) -> Self {
        let Setting { environment, files, watchlist, .. } = setting;
        let mut variables = Variables::new(arena, watchlist);
        variables.export("PATH", Some(true));
        for (name, value) in environment {
            variables.set(name, &[Partial::clean(arena, value)]);
            variables.export(name, Some(true));
        }
        variables.set("SHELL", &[Partial::from_walk(setting.dialect.name())]);
        let (is_tainted, output, aliases, prepared, functions, targets, traps) = Default::default();
        Self {
            arena,
            watchlist,
            watcher,
            budget,
            is_tainted,
            is_suspect: false,
            aim: Aim::Everything,
            has_left_out: false,
            has_unread_text: false,
            has_weighed: false,
            context: Context { dialect: setting.dialect, stdin: io::NO_INPUT, ..Context::default() },
            flow: Flow::ok(Paths::START),
            variables,
            files: Files::new(arena, watchlist, files, crate::windows::is_home_in(environment)),
            output,
            aliases,
            prepared,
            definitions: Vec::new(),
            analyses: Vec::new(),
            library: setting.library,
            takes_shortcuts: setting.takes_shortcuts,
            imports: 0,
            functions,
            repeats: Repeats::default(),
            makefiles: Makefiles::default(),
            targets,
            traps,
        }
    }

    /// Something of interest has turned up. If a slice has left out too much by now, the walk ends, to begin again.
    pub(super) fn aim_at_everything(&mut self) -> Walk {
        self.aim = Aim::Everything;
        if self.has_left_out { Err(Stop::Work) } else { Ok(()) }
    }

    /// As the work that is allowed without a sign runs low, grants the rest if a file that has come has a hint. That spares
    /// a reading which would only find this out by running dry.
    pub(super) fn weigh_going_on(&mut self) {
        if self.budget.has_reserve() && self.budget.left() < limits::WITHOUT_SIGN / 8 && !self.has_weighed {
            self.has_weighed = true;
            if search::has_suspect(self.files.disk.fetched, true, self.library, self.watchlist) {
                self.budget.extend();
            }
        }
    }

    /// Runs `walk` in a changed context, one level further in.
    pub(super) fn with<T>(
        &mut self,
        change: impl FnOnce(&mut Context<'a>),
        walk: impl FnOnce(&mut Self) -> Walk<T>,
    ) -> Walk<T> {
        let outer = self.context;
        change(&mut self.context);
        let walked = self.context.descend().and_then(|()| walk(self));
        self.context = outer;
        walked
    }

    /// Runs `walk` as something that may not happen, entered by `flow`, and then undoes it. [`Self::join`] goes on.
    pub(super) fn branch(&mut self, flow: Flow, walk: Step<'_, 'a, 'w>) -> Walk<BranchEnd<'a>> {
        let (mark, writes, outer) = (self.variables.mark(), self.files.mark(), self.flow);
        self.flow = flow;
        self.with(|context| context.is_output_uncertain = true, walk)?;
        let ending = self.ending_since(mark)?;
        self.variables.rewind(mark);
        self.budget.spend(self.files.doubt_since(writes))?;
        self.flow = outer;
        Ok(ending)
    }

    pub(super) fn ending_since(&mut self, mark: usize) -> Walk<BranchEnd<'a>> {
        self.budget.spend(limits::WORD * (1 + self.variables.mark() - mark))?;
        Ok(BranchEnd { changes: self.variables.since(mark), flow: self.flow })
    }

    /// Goes on from any one of `endings`.
    pub(super) fn join(&mut self, endings: &[BranchEnd<'a>]) -> Walk {
        let live = endings.iter().filter(|ending| ending.flow.is_live);
        self.flow = live.clone().fold(Flow::DEAD, |flow, ending| flow.or(ending.flow));
        if live.clone().all(|ending| ending.changes.is_empty()) {
            return Ok(());
        }
        let weighed = self.variables.join(&Vec::from_iter(live.map(|ending| &ending.changes[..])));
        self.budget.spend(weighed * 2)
    }
}

impl Context<'_> {
    /// Goes one level further in, unless that is past a limit.
    pub fn descend(&mut self) -> Walk {
        self.nesting += 1;
        match *self {
            Self { depth, .. } if depth > limits::MAX_DEPTH => Err(Stop::Depth),
            Self { nesting, .. } if nesting > limits::MAX_WALKED_NESTING => Err(Stop::Nesting),
            _ => Ok(()),
        }
    }
}
