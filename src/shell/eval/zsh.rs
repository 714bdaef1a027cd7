//! How zsh runs a command differently: modifiers before it, patterns that match nothing, and functions that it calls itself.

use super::shell::Shell;
use super::variables::ShellOption;
use super::{command, jumps, traps};
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Part, Word};
use crate::shell::{Partial, literal};

/// What may be special in a pattern of zsh's, and is not in bash.
pub const PATTERN_MARKS: [char; 4] = ['<', '^', '#', '~'];

/// Runs a command whose first word means something only to zsh. Answers whether it was one.
pub fn invoke<'a>(shell: &mut Shell<'a, '_>, name: Partial<'a>, args: &[Partial<'a>]) -> Walk<bool> {
    match (name.as_str(), name.split_once('=')) {
        // What follows may be a function or a builtin.
        ("noglob" | "nocorrect" | "-", _) => shell.nested(&mut |shell| command::invoke(shell, args))?,
        ("exec", _) if args.first().is_some_and(|first| super::is_function(shell, first)) => {
            shell.subshell(&mut |shell| command::invoke(shell, args)).and_then(|()| jumps::exit(shell))?
        }
        // `=gh` is the path of gh.
        (_, Some((Partial::EMPTY, program))) if !program.is_empty() => {
            crate::shell::runners::launch(shell, &[&[program], args].concat())?
        }
        // `1=text` sets an argument.
        (_, Some((position, text))) if position.is_number() && args.is_empty() => {
            shell.variables.set_named(literal("@[]"), &[text])
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A pattern that matches no file ends the shell.
pub fn note_patterns(shell: &mut Shell, words: &[Word]) {
    let is_pattern = |part: &Part| match part {
        Part::Bare(text) => *text != "[" && text.contains(['*', '?', '[', '(']),
        // With `ksharrays`, its subscript is one.
        Part::Parameter { parameter, .. } => {
            parameter.is_short && shell.variables.option(ShellOption::KshArrays) != Some(false)
        }
        _ => false,
    };
    if words.iter().copied().flatten().any(is_pattern) {
        jumps::may_abort(shell, shell.flow.all());
    }
}

/// zsh calls a function of some names on a signal, on leaving, or on a change of folder.
pub fn note_definition<'a>(shell: &mut Shell<'a, '_>, name: &'a str) -> Walk {
    match name.starts_with("TRAP") || matches!(name, "zshexit" | "chpwd" | "command_not_found_handler") {
        true => traps::set(shell, Partial::from_walk(name), &[Partial::UNKNOWN]),
        false => Ok(()),
    }
}
