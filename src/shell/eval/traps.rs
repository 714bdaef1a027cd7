//! Traps. Their text is walked when the shell ends, with the functions and variables that it may see when it fires.

use super::flow::{Flow, Paths};
use super::jumps::{self, Jump};
use super::shell::Shell;
use super::store::Changes;
use super::{constant, functions, scripts, walk};
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Node, Redirect, Simple, bare};
use crate::shell::{Partial, runners};

#[derive(Clone, Copy, Debug)]
struct Trap<'a> {
    body: &'a Node<'a>,
    /// It fires only as the shell exits, and not on an error or a signal in the middle.
    is_on_exit: bool,
    /// Where the variables' values since it was set are kept.
    held: usize,
    /// Whether it has been walked since the last function was defined, to see which variables it changes.
    is_probed: bool,
    /// The name of each command in it, or a hole.
    commands: &'a [Partial<'a>],
}

/// The traps of the shells being walked, the innermost last.
#[derive(Debug, Default)]
pub struct Traps<'a>(Vec<Trap<'a>>);

impl Traps<'_> {
    pub fn mark(&self) -> usize {
        self.0.len()
    }
}

/// `trap TEXT SIGNAL…`. A trap that is replaced or cleared is kept, since it may have fired before that.
pub fn set<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>, signals: &[Partial]) -> Walk {
    let Some(parsed) = scripts::parse(shell, text)? else { return Ok(()) };
    let body = &*shell.arena.alloc(parsed.tree);
    let is_on_exit = signals.iter().all(|signal| *signal == "0" || signal.eq_ignore_ascii_case("exit"));
    let held = shell.variables.hold();
    let name = |simple: &&Simple<'a>| {
        let name = simple.split().1.first().map_or(Some(Partial::EMPTY), |word| constant(shell.arena, word));
        let writes = |one: &Redirect| matches!(one, Redirect::Write { to, .. } if bare(to) != Some("/dev/null"));
        name.filter(|_| !simple.redirects.iter().any(writes)).unwrap_or(Partial::UNKNOWN)
    };
    let commands = shell.arena.alloc_slice_fill_iter(parsed.commands.iter().map(name));
    shell.traps.0.push(Trap { body, is_on_exit, held, is_probed: is_on_exit, commands });
    Ok(())
}

/// Whether a trap only tidies up, so that it does not matter which values it finds. Most do.
fn is_idle(shell: &Shell, trap: &Trap) -> bool {
    trap.commands.iter().all(|name| match functions::is_function(shell, name) {
        true => functions::is_omitted(shell, name),
        false => {
            let is_alias = shell.aliases.get(name).is_some() || shell.context.personal.profile.is_some();
            !is_alias && (matches!(name.as_str(), "" | "rm" | "rmdir" | "kill" | "wait") || runners::only_prints(name))
        }
    })
}

/// Whether each trap from `first` on only tidies up, as things stand.
pub fn are_idle(shell: &Shell, first: usize) -> bool {
    shell.traps.0[first..].iter().all(|trap| is_idle(shell, trap))
}

/// A function has been defined, which a trap may call.
pub fn note_definition(shell: &mut Shell) {
    shell.traps.0.iter_mut().for_each(|trap| trap.is_probed = trap.is_on_exit);
}

/// Walks a trap, and answers with how it ends the shell, if it may, and what it changes if it goes on.
fn run<'a>(shell: &mut Shell<'a, '_>, trap: Trap<'a>) -> Walk<(Flow, Changes<'a>)> {
    let (before, mut changes, mut ran) = (shell.flow, Vec::new(), Paths::NONE);
    let writes = shell.files.mark();
    shell.subshell(&mut |shell| {
        let mark = shell.variables.mark();
        let enter = |context: &mut super::shell::Context| {
            context.depth += 1;
            context.is_alone = false;
            (context.is_alternative, context.is_output_uncertain, context.is_tested) = (true, true, false);
        };
        shell.with(enter, |shell| jumps::catch(shell, Jump::Return, &mut |shell| walk::node(shell, trap.body)))?;
        if shell.flow.is_live {
            changes = shell.ending_since(mark)?.changes;
        }
        // With the paths that go on taken out, those left at the subshell's end are the ones that called `exit`.
        ran = std::mem::replace(&mut shell.flow, Flow::DEAD).all();
        Ok(())
    })?;
    shell.budget.spend(shell.files.doubt_since(writes))?;
    let exits = std::mem::replace(&mut shell.flow, before.including_calls_of(ran));
    Ok((exits, changes))
}

/// Before a command: whatever a trap may change in the middle of the script is not to be trusted from here on.
pub fn probe(shell: &mut Shell) -> Walk {
    shell.budget.spend(shell.traps.0.len())?;
    while let Some(trap) = shell.traps.0.iter_mut().find(|trap| !trap.is_probed) {
        trap.is_probed = true;
        let trap = *trap;
        let others = std::mem::take(&mut shell.traps);
        let (_, changes) = run(shell, trap)?;
        shell.traps = others;
        for (key, values) in changes {
            if let Some(name) = shell.variables.variable_of(key)
                && values != shell.variables.get(name)
            {
                shell.variables.unsettle(name, values);
            }
        }
    }
    Ok(())
}

/// Fires the traps from `first` on, as their shell ends. `may_abort` says that it may have ended at any command.
pub fn fire(shell: &mut Shell, first: usize, may_abort: bool) -> Walk {
    for trap in shell.traps.0.split_off(first) {
        let mark = shell.variables.mark();
        if (may_abort || !trap.is_on_exit) && !is_idle(shell, &trap) {
            let weighed = shell.variables.recall(trap.held);
            shell.budget.spend(weighed * 2)?;
        }
        let (exits, _) = run(shell, trap)?;
        shell.variables.rewind(mark);
        // A trap that exits sets the status, whatever had been done by then.
        let any_if = |paths: Paths| if paths == Paths::NONE { paths } else { Paths::ANY };
        shell.flow = shell.flow.or(Flow { ok: any_if(exits.ok), failed: any_if(exits.failed), is_live: true });
    }
    Ok(())
}
