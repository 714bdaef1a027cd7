//! Programs of which nothing is known, and commands whose very name is not.
//!
//! Such a program may run its arguments, as `retry` does, so those that look like a command are walked as a guess.

use super::programs::{Kind, program_name, watched_kind};
use super::{launch, shells};
use crate::shell::eval::{self, Reach, Shell, io, locate, scripts};
use crate::shell::limits::{self, Walk};
use crate::shell::{Mention, Obstacle, Partial, Watchlist, literal};

/// Flags after which a program that we do not know probably takes shell text.
const TEXT_FLAGS: [&str; 7] = ["-c", "-lc", "--command", "--cmd", "--run", "--exec", "--call"];

/// How many words of `git -C app -c a=b push` are searched for a hint.
const GIT_WORDS: usize = 12;

/// Whether the argument at `at` is shell text that is worth following.
fn is_shell_text(args: &[Partial], at: usize, watchlist: &dyn Watchlist) -> bool {
    at > 0 && TEXT_FLAGS.contains(&args[at - 1].as_str()) && watchlist.is_worth_following(args[at])
}

/// Whether the argument at `at` starts a command even where nothing is tainted: `retry bash x.sh`, `loader -- ./x.sh`.
fn is_handed_over(args: &[Partial], at: usize, watchlist: &dyn Watchlist) -> bool {
    let before = args[..at].last().map_or("", |before| before.as_str());
    match args[at].as_str() {
        "bash" | "sh" | "zsh" | "tsx" | "ts-node" | "node" | "python" | "python3" => {
            before == "--" || before == "-c" || !before.starts_with('-')
        }
        // Without a goal, or after `install`, it is the name of a package.
        "make" | "npm" | "npx" | "pnpm" | "yarn" | "just" => {
            at + 1 < args.len() && !args[..at].iter().any(|arg| *arg == "install" || *arg == "add")
        }
        word if word == "git" || word.ends_with("/git") => {
            watchlist.has_hint_in(&args[at..args.len().min(at + GIT_WORDS)])
        }
        // `python -m` takes a program by the name of its module.
        word if watchlist.watches(word) => {
            (before == "-m" && word.contains('_')) || watchlist.mention(word, &args[at + 1..]) == Mention::Runs
        }
        word => matches!(before, "--" | "-c") && word.starts_with("./"),
    }
}

/// The watched program that is run by the address of its package or image, as in `go run` and `docker run`.
fn packaged<'a>(args: &[Partial<'a>], at: usize, watchlist: &dyn Watchlist) -> Option<Partial<'a>> {
    if args[0] != "run" || !args[at].starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let (owner, last) = args[at].split('@').next()?.split(':').next()?.rsplit_once('/')?;
    let is_version = last.strip_prefix("v").is_some_and(|number| number.parse::<usize>().is_ok());
    let name = if is_version { owner.rsplit_once('/')?.1 } else { last };
    (watchlist.watches(&name) && watchlist.mention(&name, &args[at + 1..]) == Mention::Runs).then_some(name)
}

pub fn may_start(args: &[Partial], watchlist: &dyn Watchlist) -> bool {
    (0..args.len()).any(|at| {
        args[at].starts_unknown()
            || is_handed_over(args, at, watchlist)
            || is_shell_text(args, at, watchlist)
            || packaged(args, at, watchlist).is_some()
    })
}

/// It may run its arguments, and may change the files that they name.
pub fn program<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk {
    let own = follow_arguments(shell, args)?;
    io::may_edit(shell, &args[..own], Reach::Direct);
    io::may_edit(shell, &[Partial::UNKNOWN], Reach::Anywhere);
    io::print_unknown(shell, args)
}

/// Calls the function that the shell runs in place of a program which is not installed, if there is one.
pub fn if_not_found<'a>(shell: &mut Shell<'a, '_>, argv: &[Partial<'a>]) -> Walk {
    let handler = literal(if shell.is_zsh() { "command_not_found_handler" } else { "command_not_found_handle" });
    if !eval::is_function(shell, &handler) || eval::is_running(shell, &handler) || argv[0] == handler {
        return Ok(());
    }
    shell.maybe(&mut |shell| shell.subshell(&mut |shell| eval::invoke(shell, &[&[handler], argv].concat())))
}

/// Looks among the arguments for a command that the program might run. Answers with how many come before it.
pub fn follow_arguments<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk<usize> {
    let (watchlist, mut own) = (shell.watchlist(), args.len());
    for (at, &word) in args.iter().enumerate() {
        shell.budget().spend(1)?;
        if is_handed_over(args, at, watchlist) {
            shell.guess(&mut |shell| launch(shell, &args[at..]))?;
            own = own.min(at);
            continue;
        } else if let Some(name) = packaged(args, at, watchlist) {
            shell.guess(&mut |shell| launch(shell, &[&[name], &args[at + 1..]].concat()))?;
            return Ok(own.min(at));
        } else if !shell.is_tainted() && !is_shell_text(args, at, watchlist) {
            continue;
        }
        shell.budget().spend(limits::WORD + word.len() / 4)?;
        let rest = &args[at + 1 + usize::from(args.get(at + 1).is_some_and(|next| *next == "--"))..];
        match watched_kind(&word, watchlist) {
            Some(Kind::Client) if watchlist.mention(&program_name(&word), rest) == Mention::Name => continue,
            Some(Kind::Client) => shell.guess(&mut |shell| eval::report(shell, &program_name(&word), rest))?,
            Some(Kind::Git | Kind::Shell | Kind::Interpreter | Kind::Relay | Kind::Joiner) => {
                shell.guess(&mut |shell| launch(shell, &args[at..]))?
            }
            _ if word.is_unknown() && word.has_taint() => {
                shell.note_tainted_name();
                shell.guess(&mut |shell| eval::report(shell, watchlist.suspect(rest, true), rest))?
            }
            _ if eval::is_function(shell, &word) => {
                return shell.guess(&mut |shell| eval::invoke(shell, &args[at..])).map(|()| own.min(at));
            }
            _ if is_shell_text(args, at, watchlist) => {
                shell.guess(&mut |shell| scripts::child_shell(shell, word, &[]))?;
            }
            _ => continue,
        }
        own = own.min(at);
    }
    Ok(own)
}

/// A command whose name is not known until it runs.
pub fn name<'a>(shell: &mut Shell<'a, '_>, word: Partial<'a>, args: &[Partial<'a>]) -> Walk {
    shell.note_unknown_name();
    let is_tainted = shell.watchlist().is_tainted(word);
    let suspect = shell.watchlist().suspect(args, is_tainted);
    if is_tainted {
        shell.note_tainted_name();
    }
    if is_tainted && shell.is_tainted() && !shell.is_guess() {
        match args.first().is_some_and(|first| first.is_known()) {
            true => eval::report(shell, suspect, args)?,
            false => shell.doubt(Obstacle::UnknownCommand),
        }
    } else if is_tainted || shell.is_tainted() {
        shell.guess(&mut |shell| eval::report(shell, suspect, args))?;
    }
    if args.is_empty() || word.contains('=') {
        scripts::may_assign(shell);
    }
    // Any file written to an unknown path could be this one, which matters only if it is tainted.
    if word.is_unknown() && !locate::may_be_tainted(shell, word) {
        program(shell, args)
    } else {
        shells::script_file(shell, word, args, None)
    }
}
