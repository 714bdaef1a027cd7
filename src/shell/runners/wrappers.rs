//! Programs that run one command: wrappers such as `env` and `sudo`, which take it as their arguments, and relays such
//! as `ssh` and `tmux`, which take it as text.

use super::programs::{Program, lookup, program_name, watched_kind};
use super::{launch, shells, unknown};
use crate::shell::eval::{self, Shell, io, scripts};
use crate::shell::flags::Parsed;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::name_length;
use crate::shell::{Dialect, Partial, first_words, literal};

pub fn wrapper<'a, 'w>(shell: &mut Shell<'a, 'w>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (mut parsed, mut command) = program.flags.leading(args);
    if let ("uv", ["tool", "run"], Some(uvx)) = (name, first_words(command), lookup("uvx")) {
        return fetcher(shell, uvx, &command[2..]);
    }
    for expected in program.lead.split_terminator(' ') {
        match command.split_first() {
            Some((word, rest)) if expected == "_" || expected.split('|').any(|one| *word == one) => {
                let (more, rest) = program.flags.leading(rest);
                parsed.flags.extend(more.flags);
                command = rest;
            }
            _ => return unknown::program(shell, args),
        }
    }
    // Tools that load an environment take their own operands up to a `--`.
    if program.lead.starts_with(|c: char| c.is_ascii_alphabetic())
        && let Some(at) = args.iter().position(|arg| *arg == "--")
        && command.first().is_some_and(|first| watched_kind(first, shell.watchlist()).is_none())
    {
        command = &args[at + 1..];
    }
    match name {
        "uv" | "pdm" if command.first().is_some_and(|first| first.ends_with(".py")) => {
            return wrapper(
                shell,
                name,
                program,
                &[&args[..args.len() - command.len()], &[literal("python")], command].concat(),
            );
        }
        "command" if parsed.has("v") || parsed.has("V") => {
            return launch(shell, &[&[literal("which")], command].concat());
        }
        // It searches a standard `PATH`, which has no stub on it.
        "command" if parsed.has("p") => return shell.in_stub(&mut |shell| launch(shell, command)),
        // In zsh, `command` finds only programs, so it changes nothing in the shell.
        "command" if shell.is_zsh() => {}
        "command" | "builtin" => return launch(shell, command),
        _ => {}
    }
    let split = |text: Partial<'a>| {
        text.shell_words(shell.arena()).unwrap_or_else(|| vec![shell.watchlist().made_from([text])])
    };
    let command = [&parsed.value("split-string").map(split).unwrap_or_default(), command].concat();
    let moves = name == "chroot"
        || ["directory", "cd", "chroot"].iter().any(|flag| parsed.has(flag))
        || (name == "sudo" && (parsed.has("i") || parsed.has("login")));
    let mut run = |shell: &mut Shell<'a, 'w>| match moves {
        true => shell.anywhere(&mut |shell| run_wrapped(shell, name, &parsed, &command)),
        false => run_wrapped(shell, name, &parsed, &command),
    };
    match name {
        "setsid" => shell.detached(&mut run),
        "sudo" if parsed.has("b") || parsed.has("background") => shell.detached(&mut run),
        "exec" if command.first().is_some_and(|first| !first.is_unknown()) => {
            shell.subshell(&mut run).and_then(|()| eval::exit(shell))
        }
        _ => shell.subshell(&mut run),
    }
}

/// Runs a package's program, as `npx prettier@3` and `pipx run black==24` do.
pub fn fetcher<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (mut parsed, mut command) = program.flags.leading(args);
    if !program.lead.is_empty() {
        let Some((_, rest)) = command.split_first().filter(|(verb, _)| **verb == program.lead) else {
            return unknown::program(shell, args);
        };
        (parsed, command) = program.flags.leading(rest);
    }
    if let Some(text) = parsed.value("call") {
        return scripts::child_shell(shell, text, &[]);
    }
    let [package, ref rest @ ..] = *command else { return Ok(()) };
    let version = package.bytes().skip(1).position(|byte| b"@=<>[".contains(&byte));
    let mut name = package.slice(..version.map_or(package.len(), |at| at + 1));
    // The program of `@scope/cli` most often has the scope's name.
    if let Some((scope, own)) = name.strip_prefix("@").and_then(|scoped| scoped.split_once('/')) {
        name = if own == "cli" { scope } else { own };
    }
    let rest = rest.strip_prefix(&[literal("--")]).unwrap_or(rest);
    shell.subshell(&mut |shell| launch(shell, &[&[name], rest].concat()))
}

/// Sets up the environment and the folder as the wrapper does, and runs the command.
fn run_wrapped<'a>(shell: &mut Shell<'a, '_>, name: &str, parsed: &Parsed<'a>, command: &[Partial<'a>]) -> Walk {
    let (is_env, has_dash) = (matches!(name, "env" | "genv"), command.first().is_some_and(|first| *first == "-"));
    // `env -i` starts with no variables, and which ones `sudo` keeps is up to its configuration.
    let is_cleared = is_env && (parsed.has("i") || parsed.has("ignore-environment") || has_dash);
    if is_cleared || matches!(name, "sudo" | "doas") {
        for variable in shell.variables().exports().into_iter().filter(|name| !matches!(*name, "HOME" | "PWD")) {
            shell.variables().export(variable, is_cleared.then_some(false));
        }
    }
    parsed.values("unset").for_each(|variable| shell.variables().export(variable.as_str(), Some(false)));
    if let Some(folder) = parsed.value("chdir") {
        eval::change_folder(shell, folder)?;
    }
    let mut command = &command[usize::from(has_dash)..];
    while let Some((variable, value)) = command.first().and_then(|word| word.split_once('='))
        && (name_length(&variable) == variable.len() || !variable.is_known())
    {
        shell.variables().set_named(variable, &[value]);
        shell.variables().export(variable.as_str(), Some(true));
        command = &command[1..];
    }
    let watchlist = shell.watchlist();
    // A watched program's own path may have a space in it too.
    let is_shell_text = |text: Partial| {
        text.contains(' ')
            && watchlist.is_worth_following(text)
            && !watchlist.main_programs().contains(&&*program_name(&text))
    };
    match *command {
        // `sudo -s` and `flock FILE -c TEXT` start a shell.
        [] if name == "sudo" && (parsed.has("s") || parsed.has("i")) => shells::run(shell, Dialect::Bash, &[]),
        [text] | [text, _] if is_shell_text(text) => scripts::child_shell(shell, text, &[]),
        [] if is_env && !is_cleared => io::print(shell, io::ENVIRONMENT),
        [] => parsed.value("command").map_or(Ok(()), |text| scripts::child_shell(shell, text, &[])),
        _ => launch(shell, command),
    }
}

/// Tries each argument that is worth it, and the input, as shell text.
pub fn relay<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk {
    let (input, watchlist) = (io::known_input(shell)?, shell.watchlist());
    shell.with_input(io::UNKNOWN, &mut |shell| {
        let is_run = |text: &Partial| text.contains([' ', '\n']) && watchlist.is_worth_following(*text);
        for text in args.iter().copied().chain([input]).filter(is_run) {
            shell.detached(&mut |shell| shell.anywhere(&mut |shell| scripts::child_shell(shell, text, &[])))?;
        }
        // With its flag still before it, such a text would be followed a second time.
        let is_own = |at: &usize| !(args[*at].starts_with('-') && args.get(at + 1).is_some_and(is_run));
        unknown::program(shell, &Vec::from_iter((0..args.len()).filter(is_own).map(|at| args[at])))
    })
}
