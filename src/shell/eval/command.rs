//! One simple command: its assignments, its redirections, and who gets its arguments.
//!
//! Each reading of its words is run as a branch of its own.

use super::assign::{self, assigned_name};
use super::expand::Expander;
use super::shell::Shell;
use super::{alternatives, builtins, functions, io, personal, scripts, traps, zsh};
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::{Simple, bare};
use crate::shell::{Partial, literal, runners};

pub fn simple<'a>(shell: &mut Shell<'a, '_>, simple: &'a Simple<'a>) -> Walk {
    shell.budget.spend(limits::COMMAND)?;
    traps::probe(shell)?;
    let (assignments, words) = simple.split();
    let Some(first) = words.first() else {
        // The status is that of the last substitution, if there is one.
        shell.set_status(Some(true));
        assignments.iter().try_for_each(|word| assign::assign(shell, word, false))?;
        return io::redirected(shell, simple.redirects, &mut |_| Ok(()));
    };
    let name = bare(first).unwrap_or_default();
    if shell.is_zsh() {
        zsh::note_patterns(shell, words);
    }
    if builtins::declares(name) {
        return io::redirected(shell, simple.redirects, &mut |shell| builtins::declare(shell, name, &words[1..]));
    }
    if name == "eval" {
        words[1..].iter().try_for_each(|word| scripts::define_extracted(shell, word))?;
    }
    let is_function = functions::is_function(shell, name);
    // A command that only prints or tests has nothing to gain from being read with each value in turn.
    let is_plain = !is_function && runners::only_prints(name);
    let mut readings = if is_plain { Vec::new() } else { Expander::each(shell, &mut |reading| reading.fields(words))? };
    if is_plain || (readings.len() > alternatives::MAX_CALLS && is_function) {
        readings = vec![Expander::loose(shell).fields(words)?];
    }
    if readings.len() > 1 && shell.takes_shortcuts && shell.context.depth > 0 {
        readings = alternatives::fewer(shell, readings)?;
    }
    let mut earlier = Vec::new();
    for word in assignments {
        earlier.extend(shell.variables.saved(assigned_name(word)));
        assign::assign(shell, word, true)?;
    }
    let is_personal = !shell.context.personal.running.is_empty();
    let site = if is_personal { shell.context.site } else { std::ptr::from_ref(simple).addr() };
    io::redirected(shell, simple.redirects, &mut |shell| {
        shell.one_of(readings.len(), &mut |shell, at| {
            shell.with(
                |context| (context.site, context.is_alternative) = (site, context.is_alternative || at > 0),
                |shell| invoke(shell, readings[at]),
            )
        })
    })?;
    shell.variables.restore(&earlier);
    Ok(())
}

/// Runs an alias, a function, a builtin or a program, in bash's order.
pub fn invoke<'a>(shell: &mut Shell<'a, '_>, argv: &[Partial<'a>]) -> Walk {
    let [name, args @ ..] = argv else { return Ok(()) };
    if shell.is_zsh() && zsh::invoke(shell, *name, args)? {
        return Ok(());
    }
    if let Some(&Some(text)) = shell.aliases.get(name) {
        let line = Partial::concat(shell.arena, &[text, literal(" \"$@\"")]);
        *shell.aliases.entry(name.as_str()) = None;
        // A shell that is not interactive may leave the alias unexpanded.
        shell
            .maybe(&mut |shell| functions::with_arguments(shell, args, &mut |shell| scripts::evaluate(shell, line)))?;
        *shell.aliases.entry(name.as_str()) = Some(text);
    }
    personal::invoke(shell, argv)
}
