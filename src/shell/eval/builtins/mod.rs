//! The builtins that change the shell's own state or run text in it. Those that only print are among the runners.

mod declare;
mod options;
mod read;
mod zsh;

use super::jumps::{self, Jump};
use super::shell::Shell;
use super::variables::weight;
use super::{arithmetic, functions, io, scripts, traps};
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::{Partial, has_word, literal};
pub use declare::{declare, declares};
pub use options::take_options;
pub use zsh::{Options, expansion_option, set_option};

type Run = for<'a> fn(&mut Shell<'a, '_>, &str, &[Partial<'a>]) -> Walk;

#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    run: Run,
    /// Whether it may run shell text, now or later.
    pub runs_text: bool,
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        let (run, runs_text): (Run, bool) = match name {
            "break" | "continue" | "return" | "exit" => (jump, false),
            "cd" | "pushd" | "popd" => (move_to_folder, false),
            "set" => (options::set, false),
            "shopt" => (options::shopt, false),
            "shift" => (shift, false),
            "unset" => (unset, false),
            "read" | "mapfile" | "readarray" => (read::read, false),
            "let" | "getopts" | "wait" => (set_unknown, false),
            "setopt" | "unsetopt" => (zsh::setopt, false),
            "unfunction" => (zsh::unfunction, false),
            "zparseopts" | "zstyle" | "zformat" | "vared" | "getln" | "sysread" | "strftime" | "zstat" => {
                (zsh::set_named, false)
            }
            "emulate" => (zsh::emulate, true),
            "alias" => (alias, true),
            "eval" => (eval, true),
            "trap" => (trap, true),
            "source" | "." => (source, true),
            _ if declares(name) => (declare::declare_expanded, false),
            _ => return None,
        };
        Some(Self { run, runs_text })
    }

    pub fn run<'a>(self, shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
        // These two pass on the status of the command before.
        if !matches!(name, "return" | "exit") {
            shell.set_status(None);
        }
        (self.run)(shell, name, args)
    }
}

fn operands<'s, 'a>(args: &'s [Partial<'a>]) -> &'s [Partial<'a>] {
    Flags::NONE.leading(args).1
}

fn jump(shell: &mut Shell, name: &str, args: &[Partial]) -> Walk {
    let jump = match name {
        "break" => Jump::Break,
        "continue" => Jump::Continue,
        "return" => Jump::Return,
        _ => Jump::Exit,
    };
    jumps::builtin(shell, jump, args.first().map(|operand| operand.as_str()))
}

/// Does what `cd FOLDER` does.
pub fn change_folder<'a>(shell: &mut Shell<'a, '_>, folder: Partial<'a>) -> Walk {
    move_to_folder(shell, "cd", &[folder])
}

fn move_to_folder<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let folder = match operands(args).first() {
        _ if name == "popd" => shell.variables.text("DIRSTACK"),
        None => shell.variables.text("HOME"),
        Some(folder) if *folder == "-" => shell.variables.text("OLDPWD"),
        Some(folder) => io::path(shell, *folder),
    };
    shell.budget.scan(folder.len())?;
    let (left, variables) = (shell.variables.get("PWD"), &mut shell.variables);
    // Only the top of the stack of folders is kept.
    match name {
        "pushd" => variables.set_all("DIRSTACK", left),
        "popd" => variables.set("DIRSTACK", &[Partial::UNKNOWN]),
        _ => {}
    }
    variables.set_all("OLDPWD", left);
    variables.set("PWD", &[folder]);
    Ok(())
}

fn shift<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    // zsh also shifts the arrays that it is given, and from the end with `-p`.
    if shell.is_zsh() && args.iter().any(|arg| arg.is_known() && !arg.is_number()) {
        return zsh::set_named(shell, "shift", &[args, &[literal("@")]].concat());
    }
    let count: Option<usize> = operands(args).first().map_or(Some(1), |count| count.parse().ok());
    let mut shifted = Vec::new();
    for args in shell.variables.get("@") {
        shell.budget.spend(weight(args))?;
        let most = args.iter().take_while(|arg| !arg.is_many()).count();
        match count.filter(|_| !shell.context.is_in_loop) {
            // A shift past the end fails, and changes nothing.
            Some(count) if count > args.len() && most == args.len() => shifted.push(*args),
            Some(count) => shifted.push(&args[count.min(most)..]),
            None => shifted.extend((if count.is_some() { most.min(1) } else { 0 }..=most).map(|count| &args[count..])),
        }
    }
    shell.variables.set_any("@", &shifted);
    Ok(())
}

fn unset<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    let only_functions = has_word(args, "-f");
    for &name in operands(args) {
        if only_functions {
            shell.variables.define(name.as_str(), None);
            continue;
        }
        // Without `-f`, a function goes only if there is no variable of its name, and the environment may hold one.
        if functions::is_function(shell, &name) {
            shell.variables.may_undefine(name.as_str());
        }
        shell.variables.set_named(name, &[]);
        shell.variables.export(name.as_str(), Some(false));
    }
    Ok(())
}

/// The builtins that set variables to what is not worked out.
fn set_unknown<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let named = match name {
        "let" => return args.iter().try_for_each(|expression| arithmetic::evaluate(shell, *expression)),
        "wait" => Flags { valued: "-p", switches: "" }.leading(args).0.value("p"),
        _ => {
            ["OPTARG", "OPTIND"].iter().for_each(|name| shell.variables.set(name, &[Partial::UNKNOWN]));
            args.get(1).copied()
        }
    };
    named.into_iter().for_each(|name| shell.variables.set_named(name, &[Partial::UNKNOWN]));
    Ok(())
}

fn alias<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    for (name, text) in operands(args).iter().filter_map(|one| one.split_once('=')) {
        *shell.aliases.entry(name.as_str()) = Some(text);
    }
    Ok(())
}

fn eval<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    let words = &args[usize::from(args.first().is_some_and(|first| *first == "--"))..];
    scripts::evaluate(shell, Partial::join(shell.arena, words, " "))
}

fn trap<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    match operands(args) {
        // zsh fires one that a function sets as that function returns.
        [text, _, ..] if shell.is_zsh() && shell.context.is_in_function && *text != "-" => {
            traps::set(shell, *text, &[Partial::UNKNOWN])
        }
        [text, signals @ ..] if !signals.is_empty() && *text != "-" => traps::set(shell, *text, signals),
        _ => Ok(()),
    }
}

fn source<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    operands(args).split_first().map_or(Ok(()), |(path, args)| scripts::source(shell, *path, args))
}
