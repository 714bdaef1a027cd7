//! `break`, `continue`, `return` and `exit`, and the failures that end a shell.
//!
//! A jump leaves a note of the state with its target, and the walk skips what follows it. When the target's own walk is
//! over, the notes are joined as the branches of an `if` are.

use super::files::Mark;
use super::files::Piece;
use super::flow::{Flow, Paths};
use super::shell::{BranchEnd, Shell, Step};
use super::variables::ShellOption;
use super::{io, traps};
use crate::shell::limits::Walk;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    Break,
    Continue,
    Return,
    Exit,
}

/// A place that a jump leads to: the end of a loop, a round, a function, a sourced script or a process.
#[derive(Debug)]
struct Target<'a> {
    jump: Jump,
    /// The marks of the variables and the traps where it began.
    variables: usize,
    traps: usize,
    /// The marks of the files and the output at the first jump here. What was written after that may not have been.
    first_jump: Option<(Mark, usize)>,
    arrivals: Vec<BranchEnd<'a>>,
    /// The paths that leave a process with no note of their state.
    exits: Flow,
    /// A failure may end the process in the middle of any command.
    may_abort: bool,
}

/// Where `break`, `return` and `exit` lead, the innermost last.
#[derive(Debug, Default)]
pub struct Targets<'a>(Vec<Target<'a>>);

/// Runs `walk` with its end as the target of `jump`.
pub fn catch<'a, 'w>(shell: &mut Shell<'a, 'w>, jump: Jump, walk: Step<'_, 'a, 'w>) -> Walk {
    let (variables, traps) = (shell.variables.mark(), shell.traps.mark());
    let (first_jump, arrivals, may_abort) = Default::default();
    shell.targets.0.push(Target { jump, variables, traps, first_jump, arrivals, exits: Flow::DEAD, may_abort });
    let walked = walk(shell);
    let mut target = shell.targets.0.pop().expect("each target is removed by the call that added it");
    walked?;
    if !target.arrivals.is_empty() {
        target.arrivals.push(shell.ending_since(variables)?);
        shell.variables.rewind(variables);
        shell.join(&target.arrivals)?;
    }
    shell.flow = shell.flow.or(target.exits);
    if let Some((writes, printed)) = target.first_jump {
        shell.budget.spend(shell.files.doubt_since(writes))?;
        let doubted = shell.output.split_off(printed.min(shell.output.len()));
        if !doubted.is_empty() {
            let unknown = io::made_from(shell, &doubted, &[])?;
            shell.output.push(Piece::Text(unknown));
        }
    }
    if jump == Jump::Exit && shell.traps.mark() > traps { traps::fire(shell, traps, target.may_abort) } else { Ok(()) }
}

/// The targets that `jump` can reach, the nearest first. No jump leaves a process, nor a `break` a function.
fn reachable(shell: &Shell, jump: Jump) -> Vec<usize> {
    let is_inside = |(_, target): &(usize, &Target)| jump == Jump::Exit || target.jump != Jump::Exit;
    let targets = shell.targets.0.iter().enumerate().rev().take_while(is_inside);
    targets.filter(|(_, target)| target.jump == jump).map(|(at, _)| at).collect()
}

/// Notes that `flow` may jump to a target.
fn arrive(shell: &mut Shell, at: usize, flow: Flow) -> Walk {
    let Target { jump, variables, traps, .. } = shell.targets.0[at];
    // The variables of a process that ends are of interest only to its traps.
    if jump == Jump::Exit && traps::are_idle(shell, traps.min(shell.traps.mark())) {
        shell.targets.0[at].exits = shell.targets.0[at].exits.or(flow);
    } else {
        let ending = BranchEnd { flow, ..shell.ending_since(variables)? };
        shell.targets.0[at].arrivals.push(ending);
    }
    let marks = (shell.files.mark(), shell.output.len());
    shell.targets.0[at].first_jump.get_or_insert(marks);
    Ok(())
}

/// Notes that `flow` may jump to the nearest target, and walks on.
pub fn may_jump(shell: &mut Shell, jump: Jump, flow: Flow) -> Walk {
    reachable(shell, jump).first().map_or(Ok(()), |&at| arrive(shell, at, flow))
}

/// Ends the process here.
pub fn exit(shell: &mut Shell) -> Walk {
    may_jump(shell, Jump::Exit, shell.flow)?;
    shell.flow = Flow::DEAD;
    Ok(())
}

/// Carries out one of the four builtins, with its operand.
pub fn builtin(shell: &mut Shell, jump: Jump, operand: Option<&str>) -> Walk {
    let (targets, paths) = (reachable(shell, jump), shell.flow.all());
    let number = operand.map(str::parse::<usize>);
    let (levels, flow) = match (jump, number) {
        (Jump::Break | Jump::Continue, None) => (1..=1, Flow::ok(paths)),
        (Jump::Break | Jump::Continue, Some(Ok(level @ 1..))) => (level..=level, Flow::ok(paths)),
        (Jump::Break | Jump::Continue, _) => (1..=targets.len(), Flow::either(paths)),
        (_, None) => (1..=1, shell.flow),
        (_, Some(Ok(status))) => (1..=1, if status % 256 == 0 { Flow::ok(paths) } else { Flow::failed(paths) }),
        (_, Some(Err(_))) => (1..=1, Flow::either(paths)),
    };
    // Whether a `break` in a function or a pipeline reaches the caller's loop depends on the shell and its version.
    let is_in_function = |at: usize| shell.targets.0[at + 1..].iter().any(|target| target.jump == Jump::Return);
    let Some(&outermost) = targets.last() else {
        shell.flow = Flow::either(paths);
        return may_jump(shell, Jump::Exit, shell.flow);
    };
    let chosen: Vec<usize> = levels.map(|level| targets.get(level - 1).copied().unwrap_or(outermost)).collect();
    let is_sure = jump == Jump::Exit || !chosen.iter().any(|&at| is_in_function(at));
    chosen.into_iter().try_for_each(|at| arrive(shell, at, flow))?;
    shell.flow = if is_sure { Flow::DEAD } else { flow };
    Ok(())
}

/// Notes that the process may end here with a failure, as it does for `${name:?}`.
pub fn may_abort(shell: &mut Shell, paths: Paths) {
    if let Some(process) = shell.targets.0.iter_mut().rfind(|target| target.jump == Jump::Exit) {
        process.exits = process.exits.or(Flow::failed(paths));
        process.may_abort = true;
    }
}

/// Applies `set -e` to the command that has just ended.
pub fn check_status(shell: &mut Shell) {
    let is_on = shell.variables.option(ShellOption::ErrExit);
    if is_on != Some(false) && !shell.context.is_tested && shell.flow.failed != Paths::NONE {
        may_abort(shell, shell.flow.failed);
        if is_on == Some(true) {
            shell.flow.failed = Paths::NONE;
        }
    }
}
