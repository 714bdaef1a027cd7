//! git: it runs shell text for an alias and for a few of its subcommands, changes files, and may itself be watched.

mod changes;

use super::programs::Program;
use super::{patches, wrappers};
use crate::shell::eval::{self, Reach, Shell, io, scripts};
use crate::shell::flags::Parsed;
use crate::shell::limits::Walk;
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;
pub use changes::cloned_folder;

fn edits_work_tree(subcommand: &str) -> bool {
    const EDITING: &str = "checkout switch restore reset pull merge rebase stash cherry-pick revert mv rm";
    EDITING.split(' ').any(|one| one == subcommand)
}

fn runs_commands(subcommand: &str) -> bool {
    matches!(subcommand, "rebase" | "submodule" | "bisect" | "filter-branch" | "difftool")
}

/// Whether the subcommand may run its arguments, and they have a hint, be it in one word or across several.
fn runs_hinted(command: &[Partial], watchlist: &dyn Watchlist) -> bool {
    command.first().is_some_and(|subcommand| runs_commands(subcommand)) && watchlist.has_hint_in(&command[1..])
}

/// The key and the text of an alias that `git config` is told to set.
fn configured_alias<'a>(command: &[Partial<'a>]) -> Option<(Partial<'a>, Partial<'a>)> {
    let [subcommand, .., key, text] = *command else { return None };
    (subcommand == "config" && key.starts_with("alias.")).then_some((key, text))
}

/// The name and the text of an alias that `-c` sets.
fn given_alias(setting: Partial<'_>) -> Option<(Partial<'_>, Partial<'_>)> {
    setting.strip_prefix("alias.")?.split_once('=')
}

pub fn may_start(program: &Program, args: &[Partial], watchlist: &dyn Watchlist) -> bool {
    let (parsed, command) = program.flags.leading(args);
    let Some(subcommand) = command.first() else { return args.iter().any(|arg| arg.starts_unknown()) };
    // An unknown word matters only up to the subcommand, unless that may set an alias.
    let deciding = if *subcommand == "config" { args } else { &args[..=args.len() - command.len()] };
    deciding.iter().any(|arg| arg.starts_unknown())
        || watchlist.watches_git_command(subcommand)
        || runs_hinted(command, watchlist)
        || configured_alias(command).is_some()
        || parsed.values("c").any(|setting| given_alias(setting).is_some())
}

/// Whether it changes what tells where a later write lands, or applies a patch.
pub fn changes_repository(arena: &Bump, program: &Program, args: &[Partial]) -> bool {
    let (_, [subcommand, rest @ ..]) = program.flags.leading(args) else { return false };
    matches!(subcommand.as_str(), "apply" | "am") || !changes::of(arena, *subcommand, rest).is_empty()
}

pub fn run<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (parsed, command) = program.flags.leading(args);
    if parsed.flags.is_empty() {
        return run_subcommand(shell, &parsed, command);
    }
    shell.subshell(&mut |shell| {
        apply_options(shell, &parsed)?;
        run_subcommand(shell, &parsed, command)
    })
}

/// git turns its own options into a folder and variables, for the subcommand and whatever that starts.
fn apply_options<'a>(shell: &mut Shell<'a, '_>, parsed: &Parsed<'a>) -> Walk {
    parsed.values("C").try_for_each(|folder| eval::change_folder(shell, folder))?;
    let (arena, variables) = (shell.arena(), shell.variables());
    let mut export = |name: &'static str, value: Partial<'a>, appends: bool| {
        let earlier = variables.in_environment(name).filter(|_| appends).unwrap_or_default();
        variables.set_named(literal(name), &[Partial::concat(arena, &[earlier, value])]);
        variables.export(name, Some(true));
    };
    if let Some(folder) = parsed.value("git-dir").or(parsed.has("bare").then_some(literal("."))) {
        export("GIT_DIR", folder, false);
    }
    let from_variables = parsed.values("config-env").map(|setting| {
        Partial::join(arena, &[setting.split_once('=').map_or(setting, |(key, _)| key), Partial::UNKNOWN], "=")
    });
    // An alias that is given here is followed below.
    for setting in parsed.values("c").filter(|setting| given_alias(*setting).is_none()).chain(from_variables) {
        let quoted = [literal(" '"), setting.replace(arena, "'", literal("'\\''")), literal("'")];
        export("GIT_CONFIG_PARAMETERS", Partial::concat(arena, &quoted), true);
    }
    Ok(())
}

fn run_subcommand<'a>(shell: &mut Shell<'a, '_>, parsed: &Parsed<'a>, command: &[Partial<'a>]) -> Walk {
    let arena = shell.arena();
    let &[subcommand, ref rest @ ..] = command else { return Ok(()) };
    if let Some((key, text)) = configured_alias(command) {
        *shell.aliases().entry(Partial::concat(arena, &[literal("git "), key]).as_str()) = Some(text);
    }
    let given = parsed.values("c").filter_map(given_alias).find(|(name, _)| *name == subcommand).map(|(_, text)| text);
    if let Some(alias) = given.or_else(|| *shell.aliases().get(&["git alias.", &subcommand].concat())?) {
        let (start, text) = alias.strip_prefix("!").map_or(("git ", alias), |text| ("", text));
        let line = Partial::concat(arena, &[literal(start), text, literal(" \"$@\"")]);
        eval::once(shell, &[alias], rest, &mut |shell| scripts::child_shell(shell, line, rest))?;
    }
    if (shell.is_tainted() && runs_commands(&subcommand)) || runs_hinted(command, shell.watchlist()) {
        let texts: Vec<_> = rest.iter().map(|arg| arg.strip_prefix("--exec=").unwrap_or(*arg)).collect();
        shell.repeatedly(&mut |shell| wrappers::relay(shell, &texts))?;
    }
    if shell.watchlist().watches_git_command(&subcommand) {
        shell.subshell(&mut |shell| eval::report(shell, "git", command))?;
    }
    changes::of(arena, subcommand, rest).into_iter().for_each(|change| shell.note(change));
    if matches!(&*subcommand, "apply" | "am") {
        return patches::apply(shell, rest);
    } else if edits_work_tree(&subcommand) {
        // A new branch changes no file, and any other checkout may change all of them.
        let is_new_branch = matches!(&*subcommand, "checkout" | "switch")
            && matches!(rest, [flag, _] if matches!(flag.as_str(), "-b" | "-B" | "-c" | "-C"));
        if !is_new_branch {
            io::may_edit(shell, &[literal(".")], Reach::Nearby);
        }
        io::may_edit(shell, rest, Reach::Direct);
    }
    io::print_unknown(shell, rest)
}
