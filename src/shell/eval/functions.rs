//! Functions: their definitions, their calls, and their arguments and local variables.
//!
//! A call walks the body anew with its arguments. Recursion ends when the same call is already being walked.

use super::flow::Flow;
use super::jumps::{self, Jump};
use super::shell::{Shell, Step};
use super::store::Values;
use super::variables::Hidden;
use super::{builtins, repeats, traps, walk};
use crate::shell::limits::{self, Walk};
use crate::shell::names::NameMap;
use crate::shell::syntax::tree::Node;
use crate::shell::{Partial, runners};
use crate::text::is_same;

#[derive(Debug, Default)]
pub struct Functions<'a> {
    /// Every body that each name was given. The variables say which are in force.
    bodies: NameMap<'a, Vec<&'a Node<'a>>>,
    /// The file that each of those was last defined in, which is its `BASH_SOURCE` wherever it is called.
    sources: NameMap<'a, Values<'a>>,
    /// The functions and scripts being run, each as its body and its arguments.
    running: Vec<(usize, Vec<Partial<'a>>)>,
    /// The earlier state of the running functions' local variables.
    locals: Vec<Hidden<'a>>,
}

impl Functions<'_> {
    pub fn mark(&self) -> usize {
        self.locals.len()
    }

    /// How many names have been given a body.
    pub fn count(&self) -> usize {
        self.bodies.entries().len()
    }

    /// Forgets the variables made local since `mark`, as their subshell ends.
    pub fn rewind(&mut self, mark: usize) {
        self.locals.truncate(mark);
    }
}

/// Whether any branch has defined a function of this name.
pub fn is_function(shell: &Shell, name: &str) -> bool {
    shell.functions.bodies.get(name).is_some()
}

pub fn is_running(shell: &Shell, name: &str) -> bool {
    shell.functions.running.iter().any(|(_, argv)| argv.first().is_some_and(|first| *first == name))
}

/// Whether a slice has left out the whole of each body that a function was given.
pub fn is_omitted(shell: &Shell, name: &str) -> bool {
    shell.functions.bodies.get(name).into_iter().flatten().all(|body| matches!(body, Node::Omitted))
}

pub fn define<'a>(shell: &mut Shell<'a, '_>, name: &'a str, body: &'a Node<'a>) {
    let bodies = shell.functions.bodies.entry(name);
    let number = bodies.iter().position(|known| std::ptr::eq(*known, body)).unwrap_or(bodies.len());
    if number == bodies.len() {
        bodies.push(body);
        if number > 0 {
            repeats::note_definition(shell, name, body);
        }
    }
    if !matches!(body, Node::Omitted) {
        *shell.functions.sources.entry(name) = shell.variables.get("BASH_SOURCE");
    }
    shell.variables.define(name, Some(number));
    shell.set_status(Some(true));
    traps::note_definition(shell);
}

/// Has the running function put a variable back as it is now, when it returns.
pub fn localize<'a>(shell: &mut Shell<'a, '_>, name: &'a str) {
    shell.functions.locals.push(shell.variables.localize(name, shell.functions.running.len()));
}

/// Calls each function that the name may mean, as `do_$step` does several, or else launches a program.
pub fn call_or_launch<'a>(shell: &mut Shell<'a, '_>, argv: &[Partial<'a>]) -> Walk {
    let (name, defined) = (argv[0], &shell.functions.bodies);
    let mut bodies = Vec::new();
    if !defined.entries().is_empty() && !name.is_known() && !name.starts_unknown() {
        shell.budget.spend(defined.entries().len())?;
        let start = name.known_start();
        for (_, known) in defined.entries().iter().filter(|(one, _)| one.starts_with(start)) {
            bodies.extend(known.iter().map(|body| Some(*body)));
        }
        bodies.push(None);
    } else if let Some(known) = defined.get(&name) {
        bodies.extend(shell.variables.definitions(&name).map(|number| known.get(number?).copied()));
    } else {
        return runners::launch(shell, argv);
    }
    shell.one_of(bodies.len(), &mut |shell, at| match bodies[at] {
        Some(body) if matches!(body, Node::Omitted) => {
            with_arguments(shell, &argv[1..], &mut |shell| walk::node(shell, body))
        }
        Some(body) => repeats::run(shell, std::ptr::from_ref(body).addr(), &argv[1..], &mut |shell, args| {
            call(shell, body, &[&[name], args].concat())
        }),
        None => runners::launch(shell, argv),
    })
}

pub fn call<'a>(shell: &mut Shell<'a, '_>, body: &'a Node<'a>, argv: &[Partial<'a>]) -> Walk {
    unless_running(shell, std::ptr::from_ref(body).addr(), argv.to_vec(), &mut |shell| {
        let (first_local, options) = (shell.functions.mark(), shell.is_zsh().then(|| builtins::Options::of(shell)));
        let callers = shell.variables.get("BASH_SOURCE");
        let own = shell.functions.sources.get(&argv[0]).copied().filter(|own| *own != callers);
        own.into_iter().for_each(|own| shell.variables.set_all("BASH_SOURCE", own));
        with_arguments(shell, &argv[1..], &mut |shell| {
            jumps::catch(shell, Jump::Return, &mut |shell| {
                let is_stand_in = shell.watchlist.main_programs().contains(&argv[0].as_str());
                shell.with(
                    |context| (context.is_in_function, context.is_in_stand_in) = (true, is_stand_in),
                    |shell| walk::node(shell, body),
                )
            })
        })?;
        own.into_iter().for_each(|_| shell.variables.set_all("BASH_SOURCE", callers));
        options.into_iter().for_each(|options| options.restore_if_local(shell));
        let weighed = shell.variables.unhide(&shell.functions.locals[first_local..], shell.functions.running.len());
        shell.functions.rewind(first_local);
        shell.budget.spend(weighed)
    })
}

/// Runs a script or an alias, unless one with the same `identity` is already running with the same arguments.
pub fn once<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    identity: &[Partial<'a>],
    args: &[Partial<'a>],
    walk: Step<'_, 'a, 'w>,
) -> Walk {
    unless_running(shell, 0, [identity, args].concat(), walk)
}

fn unless_running<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    body: usize,
    argv: Vec<Partial<'a>>,
    walk: Step<'_, 'a, 'w>,
) -> Walk {
    let running = &mut shell.functions.running;
    shell.budget.spend(limits::COMMAND + argv.len() + running.len())?;
    let is_alike = |args: &[Partial]| args.len() == argv.len() && args.iter().zip(&argv).all(|(a, b)| is_same(a, b));
    if running.iter().any(|(other, args)| *other == body && is_alike(args)) {
        shell.flow = Flow::ANY;
        return Ok(());
    }
    running.push((body, argv));
    let walked = shell.nested(walk);
    shell.functions.running.pop();
    walked
}

pub fn with_arguments<'a, 'w>(shell: &mut Shell<'a, 'w>, args: &[Partial<'a>], walk: Step<'_, 'a, 'w>) -> Walk {
    let outer = shell.variables.get("@");
    shell.variables.set("@", args);
    walk(shell)?;
    shell.variables.set_all("@", outer);
    Ok(())
}
