//! The builtins that only zsh has: `setopt`, `emulate`, and those that set variables to what is not worked out.

use crate::shell::Partial;
use crate::shell::eval::scripts;
use crate::shell::eval::shell::Shell;
use crate::shell::eval::variables::ShellOption::{self, *};
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::name_length;

/// The options that the walk follows in zsh.
const OPTIONS: [ShellOption; 8] = [AllExport, ErrExit, NoUnset, PipeFail, WordSplit, KshArrays, RcExpand, LocalOptions];

/// The state of each of those.
#[derive(Clone, Copy, Debug)]
pub struct Options([Option<bool>; OPTIONS.len()]);

impl Options {
    pub fn of(shell: &Shell) -> Self {
        Self(OPTIONS.map(|option| shell.variables.option(option)))
    }

    /// Puts them back as a function returns, if it has asked for that.
    pub fn restore_if_local(self, shell: &mut Shell) {
        self.restore(shell, shell.variables.option(LocalOptions));
    }

    fn restore(self, shell: &mut Shell, is_restored: Option<bool>) {
        for (option, earlier) in OPTIONS.into_iter().zip(self.0) {
            if is_restored != Some(false) && shell.variables.option(option) != earlier {
                shell.variables.set_option(option, is_restored.and(earlier));
            }
        }
    }
}

/// The option that a name means, in any case and with any underscores, and whether the name turns it on.
fn named(name: &str) -> Option<(ShellOption, bool)> {
    let name = name.replace(['_', '-'], "").to_ascii_lowercase();
    let meaning = |option: ShellOption| {
        let is_opposite =
            name.strip_prefix("no") == Some(option.name()) || option.name().strip_prefix("no") == Some(&name);
        (is_opposite || name == option.name()).then_some((option, !is_opposite))
    };
    OPTIONS.into_iter().find_map(meaning)
}

/// The same by its usual name, if it is one that changes how a word is expanded.
pub fn expansion_option(name: &str) -> Option<(&'static str, bool)> {
    let (option, turns_on) = named(name)?;
    matches!(option, WordSplit | KshArrays | RcExpand).then_some((option.name(), turns_on))
}

/// With `None`, the option may be on or off.
pub fn set_option(shell: &mut Shell, name: &str, is_on: Option<bool>) {
    if let Some((option, turns_on)) = named(name) {
        shell.variables.set_option(option, is_on.map(|is_on| is_on == turns_on));
    } else if !Partial::from_walk(name).is_known() {
        OPTIONS.into_iter().for_each(|option| shell.variables.set_option(option, None));
    }
}

pub fn setopt(shell: &mut Shell, builtin: &str, args: &[Partial]) -> Walk {
    if shell.is_zsh() {
        args.iter().for_each(|name| set_option(shell, name, Some(builtin == "setopt")));
    }
    Ok(())
}

/// Sets the options of the shell that zsh is to imitate.
pub fn take_mode(shell: &mut Shell, mode: Partial) {
    let is_like_bash = mode.known().map(|mode| !matches!(mode, "zsh" | "csh"));
    for option in OPTIONS.into_iter().filter(|option| *option != LocalOptions) {
        let is_on = if matches!(option, WordSplit | KshArrays) { is_like_bash } else { Some(false) };
        if shell.variables.option(option) != is_on {
            shell.variables.set_option(option, is_on);
        }
    }
}

pub fn emulate<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    let (flags, rest) = args.split_at(args.iter().take_while(|arg| arg.starts_with('-')).count());
    let (true, [mode, rest @ ..]) = (shell.is_zsh(), rest) else { return Ok(()) };
    let earlier = Options::of(shell);
    take_mode(shell, *mode);
    if flags.iter().any(|flag| flag.contains('L')) {
        shell.variables.set_option(LocalOptions, Some(true));
    }
    if let [text, ..] = super::take_options(shell, rest) {
        // This is the text after `-c`. The functions that it defines keep the mode, which is not followed.
        let functions = shell.functions.count();
        scripts::evaluate(shell, *text)?;
        earlier.restore(shell, (shell.functions.count() == functions).then_some(true));
    }
    Ok(())
}

pub fn unfunction<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    args.iter().for_each(|name| shell.variables.may_undefine(name.as_str()));
    Ok(())
}

pub fn set_array<'a>(shell: &mut Shell<'a, '_>, name: Partial<'a>, elements: &[Partial<'a>]) -> Walk {
    let value = &*shell.arena.alloc_slice_copy(elements);
    shell.variables.note_array(value);
    shell.variables.set_any_named(name, &[value]);
    Ok(())
}

/// Forgets each variable that an argument may name, as `force` in `zparseopts f=force`.
pub fn set_named<'a>(shell: &mut Shell<'a, '_>, builtin: &str, args: &[Partial<'a>]) -> Walk {
    let arguments = (builtin == "zparseopts").then_some("@");
    let names = args.iter().filter_map(|arg| arg.as_str().rsplit('=').next()).chain(arguments);
    for name in names.filter(|name| *name == "@" || (!name.is_empty() && name_length(name) == name.len())) {
        shell.budget.spend(args.len())?;
        let values = shell.variables.get(name);
        let unknown = shell
            .variables
            .unknown(&[values, &[args, shell.variables.get("@").first().copied().unwrap_or_default()]].concat());
        shell.variables.set(name, unknown);
    }
    Ok(())
}
