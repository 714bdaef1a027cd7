//! `bash`, `sh` and the like, and script files that are run by their `#!` line.

use super::programs::{Kind, kind_of};
use super::{foreign, unknown};
use crate::shell::eval::locate::{self, Located};
use crate::shell::eval::{self, Code, Reach, Shell, io, scripts};
use crate::shell::limits::Walk;
use crate::shell::{Dialect, Partial, literal};

/// The program that a script's `#!` line names, and the words after it.
fn interpreter(start: Partial<'_>) -> Option<(Partial<'_>, Vec<Partial<'_>>)> {
    let line = start.strip_prefix("#!")?.lines().next()?;
    let mut words = line.as_str().split_ascii_whitespace().map(|word| line.part(word));
    let leads = |word: &str| word.starts_with('-') || word.contains('=') || matches!(word, "run" | "npx" | "bunx");
    let program = words.find(|word| !leads(word) && kind_of(word) != Some(Kind::Wrapper));
    // `uv run --script` names no interpreter.
    let program = program.or(line.contains("uv run").then_some(literal("python")))?;
    Some((program, words.take(8).collect()))
}

/// A shell, with its arguments.
pub fn run<'a>(shell: &mut Shell<'a, '_>, dialect: Dialect, mut args: &[Partial<'a>]) -> Walk {
    let (mut letters, options) = (String::new(), args);
    while let [flag, rest @ ..] = args
        && flag.starts_with(['-', '+'])
    {
        args = rest;
        let values = match flag.as_str() {
            "-" | "--" => break,
            "--version" | "--help" => return Ok(()),
            "--rcfile" | "--init-file" | "--emulate" => 1,
            "--command" => {
                letters.push('c');
                0
            }
            flag if flag.starts_with("--") => 0,
            flag => {
                letters.extend(flag.strip_prefix('-'));
                flag.matches(['o', 'O']).count()
            }
        };
        args = args.get(values..).unwrap_or_default();
    }
    match *args {
        _ if letters.contains('n') => Ok(()),
        [text] if letters.contains('c') => {
            scripts::start_shell(shell, options, Code::from(text).run_by(dialect), literal("sh"), &[])
        }
        [text, name, ref rest @ ..] if letters.contains('c') => {
            scripts::start_shell(shell, options, Code::from(text).run_by(dialect), name, rest)
        }
        [path, ref rest @ ..] if !letters.contains('s') => script_file(shell, path, rest, Some((dialect, options))),
        _ => {
            let code = scripts::read_code(shell, io::stdin(shell))?.run_by(dialect);
            shell.with_input(io::UNKNOWN, &mut |shell| scripts::start_shell(shell, options, code, literal("sh"), args))
        }
    }
}

/// Runs a file: as shell text if it is `handed_to` a shell with some options, and otherwise by its `#!` line.
pub fn script_file<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    word: Partial<'a>,
    args: &[Partial<'a>],
    handed_to: Option<(Dialect, &[Partial<'a>])>,
) -> Walk {
    // A script finds its own folder by `$0`.
    let word = io::with_slashes(shell, word);
    let found = locate::files(shell, word)?;
    if found.is_empty() {
        scripts::doubt_if_made(shell, word)?;
        return unknown::program(shell, args);
    }
    shell.one_of(found.len(), &mut |shell, at| {
        let Located { path, stream, start, is_guessed } = found[at];
        let (program, flags) =
            interpreter(start).filter(|_| handed_to.is_none()).unwrap_or((literal("sh"), Vec::new()));
        match kind_of(&program) {
            Some(Kind::Shell) => {
                let (dialect, options) = handed_to.unwrap_or((Dialect::of(&program), &flags));
                let code = scripts::read_code(shell, stream)?.run_by(dialect);
                let mut run = |shell: &mut Shell<'a, 'w>| {
                    eval::once(shell, &[path, code.text], args, &mut |shell| {
                        scripts::start_shell(shell, options, code, word, args)
                    })
                };
                if is_guessed { shell.detached(&mut run) } else { run(shell) }
            }
            Some(Kind::Interpreter) => {
                let code = scripts::read_code(shell, stream)?.text;
                foreign::run_code(shell, &program, path, code)?;
                io::may_edit(shell, &[code], Reach::Nearby);
                unknown::program(shell, args)
            }
            _ => unknown::program(shell, args),
        }
    })
}
