//! The shell text that a runner has worked out, and running it.

use crate::shell::eval::{self, Reach, Shell, Task, io, scripts};
use crate::shell::limits::{Budget, Stop, Walk};
use crate::shell::runners::programs::{Kind, kind_of};
use crate::shell::runners::{launch, shells};
use crate::shell::{Obstacle, Partial, literal};
use bumpalo::Bump;

/// The most work that one runner spends on its own files, so that a vast one leaves some for the rest of the command.
const ALLOWANCE: usize = 400_000;
/// The deepest nesting of variables, functions, included files and prerequisites. It bounds the stack.
pub const MAX_DEPTH: usize = 40;

pub type Environment<'a> = &'a [(Partial<'a>, Partial<'a>)];

#[derive(Clone, Debug, Default)]
pub struct Step<'a> {
    /// The script, target or recipe that it belongs to.
    pub name: Partial<'a>,
    /// The texts that it may be. One that starts with `#!` is run as a file.
    pub readings: Vec<Partial<'a>>,
    pub folder: Partial<'a>,
    pub environment: Environment<'a>,
    /// The program and flags that are handed the text, if not `sh -c`.
    pub interpreter: &'a [Partial<'a>],
    pub args: &'a [Partial<'a>],
    /// It may be skipped, or may fail without the runner failing.
    pub is_optional: bool,
    /// The text is the path of a script, which may have the name of a program that we know.
    pub is_path: bool,
}

/// A runner's own share of the budget.
#[derive(Debug)]
pub struct Allowance(usize);

impl Allowance {
    pub const FULL: Self = Self(ALLOWANCE);

    pub fn spend(&mut self, budget: &mut Budget, units: usize) -> Walk {
        budget.spend(units)?;
        self.0 = self.0.checked_sub(units).ok_or(Stop::Work)?;
        Ok(())
    }
}

/// Goes on after a runner's files proved too much to read. That is a doubt only if they have a sign.
pub fn recover(shell: &mut Shell, planned: Walk, texts: &[Partial]) -> Walk {
    if let Err(stop) = planned
        && texts.iter().any(|text| shell.watchlist().is_tainted(*text))
    {
        shell.doubt(Obstacle::Unread(stop));
    }
    shell.budget().spend(1)
}

/// A word as shell text.
pub fn quoted<'a>(arena: &'a Bump, word: Partial<'a>) -> Partial<'a> {
    if word == Partial::WORDS {
        return word;
    }
    Partial::concat(arena, &[literal("'"), word.replace(arena, "'", literal(r"'\''")), literal("'")])
}

/// Shell text with more arguments for its last command.
pub fn with_arguments<'a>(arena: &'a Bump, text: Partial<'a>, args: &[Partial<'a>]) -> Partial<'a> {
    let words = args.iter().map(|arg| quoted(arena, *arg));
    Partial::join(arena, &Vec::from_iter([text.trim()].into_iter().chain(words)), " ")
}

/// Text from a JSON or TOML file, which cannot hold a hole, with a variable that nothing sets in place of each.
pub fn without_holes<'a>(arena: &'a Bump, text: Partial<'a>) -> &'a str {
    text.known().unwrap_or_else(|| arena.alloc_str(&text.filled("${_}")))
}

fn run_text<'a>(shell: &mut Shell<'a, '_>, step: &Step<'a>, text: Partial<'a>) -> Walk {
    eval::change_folder(shell, step.folder)?;
    shell.budget().spend(step.environment.len() * 20)?;
    for &(name, value) in step.environment {
        shell.variables().set_named(name, &[value]);
        shell.variables().export(name.as_str(), Some(true));
    }
    if step.is_path {
        return shells::script_file(shell, text, step.args, None);
    } else if text.starts_with("#!") {
        let path = io::temporary(shell);
        io::save(shell, path, shell.arena().alloc([eval::Piece::Text(text)]), false)?;
        return shells::script_file(shell, path, step.args, None);
    }
    eval::once(shell, &[step.folder, step.name, text], step.args, &mut |shell| match step.interpreter {
        [] => scripts::child_shell(shell, text, step.args),
        interpreter => launch(shell, &[interpreter, &[text, step.name], step.args].concat()),
    })
}

/// Runs the steps of `started`, which is the runner and its goal. `args` are all of the runner's arguments.
pub fn run<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    started: &[Partial<'a>],
    steps: &[Step<'a>],
    args: &[Partial<'a>],
) -> Walk {
    let (arena, outer) = (shell.arena(), shell.task());
    let started = outer.map_or_else(|| Partial::join(arena, started, " "), |outer| outer.started);
    shell.in_turn(steps.len(), &mut |shell, at| {
        let step = &steps[at];
        let own_site = (step.readings.len() > 1).then(|| std::ptr::from_ref(arena.alloc(at)).addr());
        let task = Task { started, name: step.name, site: outer.and_then(|outer| outer.site).or(own_site) };
        let mut run = |shell: &mut Shell<'a, 'w>| {
            shell.one_of(step.readings.len(), &mut |shell, at| {
                shell.as_task(task, at > 0, &mut |shell| run_text(shell, step, step.readings[at]))
            })
        };
        if step.is_optional { shell.detached(&mut run) } else { run(shell) }
    })?;
    // The runner prints and writes things of its own.
    io::may_edit(shell, args, Reach::Direct);
    io::may_edit(shell, &[Partial::UNKNOWN], Reach::Anywhere);
    io::print_unknown(shell, args)
}

/// Whether a goal stands for any task at all. Within a task, it is far more often a variable that nobody set.
pub fn is_any_goal(shell: &Shell, goal: Partial) -> bool {
    goal.is_unknown() && shell.task().is_none()
}

/// A variable that the command or its caller sets. What the watchlist only takes one to hold does not count.
pub fn given<'a>(shell: &mut Shell<'a, '_>, name: &str) -> Option<Partial<'a>> {
    let assumed = shell.watchlist().inherited(name);
    shell.variables().in_environment(name).filter(|text| Some(*text) != assumed)
}

/// Whether a program's runs matter by its name alone: it is watched, or it runs code.
pub fn is_followed(shell: &Shell, name: &str) -> bool {
    shell.watchlist().watches(name) || kind_of(name) == Some(Kind::Interpreter)
}

/// Whether a command only prints where a program is. `finder` is its first word.
fn is_lookup(finder: &str, command: Partial) -> bool {
    (finder == "which" || command.trim().starts_with("command -v ")) && !command.contains(['|', ';'])
}

/// The hole for what a command prints, where a runner puts that into its own text.
pub fn printed_by<'a>(shell: &Shell<'a, '_>, command: Partial<'a>) -> Partial<'a> {
    let watchlist = shell.watchlist();
    match Vec::from_iter(command.trim().split(' ').take(16))[..] {
        [finder, name, ..] | [finder, _, name, ..] if is_lookup(&finder, command) && is_followed(shell, &name) => {
            Partial::concat(shell.arena(), &[Partial::UNKNOWN, literal("/"), name])
        }
        [program, ref args @ ..] if watchlist.watches(&program) => watchlist.output(&program, args),
        _ => watchlist.made_from([command]),
    }
}
