//! `command-log`: the guard and the history at the shell, and as a classic settings hook.

mod args;
mod disk;
mod forget;
mod hook;
mod import;
mod locale;
mod progress;
mod query;
mod sessions;
mod settings;
mod show;
mod stored;
mod terminal;

use anyhow::{Context, Result};
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use command_log::api::guard::Decision;
use command_log::github::mcp::is_github_tool;
use command_log::guard::explain;
use command_log::host::Action;
use command_log::shell::Dialect;
use command_log::words::{Language, message};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

/// `check` gives 1 and 3 for its verdicts, so every error is 2, as clap's own are.
const ERROR: u8 = 2;

fn stdin_text() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).context(message::no_input())?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

fn check(args: args::Check, out: &mut dyn Write) -> Result<ExitCode> {
    let command = match args.command {
        Some(text) if text != "-" => text,
        None if !args.words.is_empty() || io::stdin().is_terminal() => {
            shlex::try_join(args.words.iter().map(String::as_str))?
        }
        _ => stdin_text()?,
    };
    if let Some(tool) = &args.tool {
        anyhow::ensure!(tool.starts_with("mcp__") || is_github_tool(tool), message::no_tool(tool));
        serde_json::from_str::<serde_json::Map<_, _>>(&command).context(message::no_arguments())?;
    }
    anyhow::ensure!(!command.trim().is_empty(), message::no_command());
    let mut guard = args.rules.guard();
    // The first value of a variable is the one that counts.
    let shell = |dialect: Dialect| vec![("SHELL".to_owned(), dialect.name().to_owned())];
    let mut environment =
        [args.shell.map(shell).unwrap_or_default(), guard.environment().into(), shell(Dialect::Bash)].concat();
    environment.retain(|(name, _)| args.shell.is_none() || name != "CLAUDE_CODE_SHELL");
    guard.set_profile(disk::profile(&environment));
    guard.problems().iter().for_each(|problem| eprintln!("command-log: {problem}"));
    let judge = |action: Action| action.judge_with(&guard, |wanted| disk::read_start(Path::new(""), wanted));
    let language = if args.json { Language::English } else { Language::current() };
    let verdict = language.speak(|| Action::of(args.tool.as_deref().unwrap_or("Bash"), &command).and_then(judge));
    let decision = verdict.as_ref().map_or(Decision::Pass, |verdict| verdict.decision);
    let text = if args.json { command_log::guard::to_json(verdict.as_ref()) } else { explain(verdict.as_ref()) };
    // The exit code is the answer, even to a reader that has gone.
    writeln!(out, "{text}")
        .and_then(|()| out.flush())
        .or_else(|error| if terminal::is_closed(&error) { Ok(()) } else { Err(error) })?;
    Ok(ExitCode::from([0, 1, 3][decision as usize]))
}

fn run(command: Command) -> Result<ExitCode> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match command {
        Command::Hook(args) => return Ok(hook::run(&args, &stdin_text().unwrap_or_default())),
        Command::Check(args) => return check(args, &mut out),
        Command::List(args) => query::list(&args, &mut out)?,
        Command::Sessions(args) => sessions::run(&args, &mut out)?,
        Command::Stats(args) => query::stats(&args, &mut out)?,
        Command::Export(args) => query::export(&args, &mut out)?,
        Command::Show(args) => show::show(&args, &mut out)?,
        Command::Import(args) => import::import(&args, &mut out)?,
        Command::Forget(args) => forget::forget(&args, &mut out)?,
        Command::Settings(args) => writeln!(out, "{:#}", settings::settings(&args)?)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "command-log", &mut script);
            out.write_all(&script)?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    locale::language().set();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // To the host, clap's exit code would mean that every command is refused.
        Err(error)
            if error.use_stderr()
                && std::env::args_os().nth(1).is_some_and(|word| word == "hook")
                && !io::stdin().is_terminal() =>
        {
            return hook::run_misconfigured(&error.to_string(), &stdin_text().unwrap_or_default());
        }
        Err(error) => return locale::report(&error),
    };
    run(cli.command).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(terminal::is_closed) {
            return ExitCode::SUCCESS;
        }
        eprintln!("command-log: {}", command_log::text::visible(&format!("{error:#}")));
        ExitCode::from(ERROR)
    })
}
