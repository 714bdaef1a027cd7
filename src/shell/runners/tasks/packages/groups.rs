//! Programs that run several scripts: npm-run-all, concurrently, and turbo and lerna across workspaces.

use super::{Manager, Request, Run};
use crate::shell::eval::{Shell, scripts};
use crate::shell::limits::Walk;
use crate::shell::runners::programs::Program;
use crate::shell::runners::tasks::steps;
use crate::shell::runners::{client, unknown};
use crate::shell::{Partial, literal};

/// The words before a `--`, and those after it.
fn parted<'s, 'a>(args: &'s [Partial<'a>]) -> (&'s [Partial<'a>], &'s [Partial<'a>]) {
    args.iter().position(|arg| *arg == "--").map_or((args, &[]), |at| (&args[..at], &args[at + 1..]))
}

/// The text with the arguments in place of `{@}`, `{*}`, `{1}` and so on.
fn with_placeholders<'a>(shell: &Shell<'a, '_>, mut text: Partial<'a>, args: &[Partial<'a>]) -> Partial<'a> {
    let arena = shell.arena();
    for (at, place) in ["{@}", "{*}", "{1}", "{2}", "{3}", "{4}"].into_iter().enumerate() {
        let meant = at.checked_sub(2).map_or(args, |at| args.get(at..=at).unwrap_or_default());
        text = text.replacen(arena, place, steps::with_arguments(arena, Partial::EMPTY, meant), 4);
    }
    text
}

/// Runs the scripts that the first word of `text` names, with the rest as their arguments.
fn run_scripts<'a>(shell: &mut Shell<'a, '_>, mut run: Run<'a>, text: Partial<'a>, more: &[Partial<'a>]) -> Walk {
    shell.budget().scan(text.len())?;
    let words = [&text.shell_words(shell.arena()).unwrap_or_default(), more].concat();
    let [name, ref args @ ..] = words[..] else { return Ok(()) };
    run.started.push(name);
    shell.detached(&mut |shell| run.scripts(shell, Request::Script { name, args, or_program: false }, &[]).map(drop))
}

pub fn run_all<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (own, passed) = parted(args);
    for pattern in program.flags.parse(own).operands {
        run_scripts(shell, Run::new(Manager::Npm, "npm run"), with_placeholders(shell, pattern, passed), &[])?;
    }
    steps::run(shell, &[], &[], args)
}

pub fn concurrently<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (own, passed) = parted(args);
    let parsed = program.flags.parse(own);
    let commands = if parsed.has("P") || parsed.has("passthrough-arguments") { &[] } else { passed };
    for text in parsed.operands.iter().chain(commands).copied().chain(parsed.values("teardown")) {
        let text = with_placeholders(shell, text, passed);
        match text.split_once(':') {
            // Here a `*` goes on past a colon, and what `(!…)` leaves out is counted in.
            Some((manager, script)) if matches!(&*manager, "npm" | "pnpm" | "yarn" | "bun" | "node") => {
                let script = script.split_around("(!").map_or(script, |(script, _)| script);
                run_scripts(
                    shell,
                    Run::new(Manager::Npm, "npm run"),
                    script.replace(shell.arena(), "*", literal("**")),
                    &[],
                )?
            }
            _ => shell.detached(&mut |shell| scripts::child_shell(shell, text, &[]))?,
        }
    }
    steps::run(shell, &[], &[], args)
}

pub fn across_workspaces<'a>(shell: &mut Shell<'a, '_>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (own, passed) = parted(args);
    let parsed = program.flags.parse(own);
    let tasks = match &parsed.operands[..] {
        _ if parsed.has("dry") || parsed.has("dry-run") => &[],
        [verb, tasks @ ..] if *verb == "run" => tasks,
        tasks if name == "turbo" => tasks,
        _ if shell.watchlist().watches(name) => return client(shell, name, args),
        _ => return unknown::program(shell, args),
    };
    for task in tasks {
        let mut run = Run::new(Manager::Pnpm, if name == "turbo" { "turbo run" } else { "lerna run" });
        let (package, task) = task.split_once('#').map_or((None, *task), |(package, task)| (Some(package), task));
        run.selection.is_all = true;
        run.selection.filters.extend(parsed.values("filter").chain(package));
        run_scripts(shell, run, task, passed)?;
    }
    steps::run(shell, &[], &[], args)
}
