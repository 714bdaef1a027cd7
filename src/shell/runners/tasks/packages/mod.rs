//! npm, pnpm, yarn and bun: which scripts of which packages a command line runs.

mod bun;
pub mod groups;
mod manifest;
mod request;
mod workspaces;

use super::files::{Search, TaskFile};
use super::steps::{self, Step};
use crate::shell::eval::{self, Shell, io, scripts};
use crate::shell::flags::{Flags, Parsed};
use crate::shell::limits::Walk;
use crate::shell::runners::programs::{Program, lookup};
use crate::shell::runners::{foreign, launch, unknown, wrappers};
use crate::shell::{Obstacle, Partial, literal};
use manifest::Package;
use request::{Request, VERSION};
use workspaces::Selection;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manager {
    Npm,
    Pnpm,
    Yarn,
    Bun,
    /// `node --run`.
    Node,
}

/// One run of a package manager.
#[derive(Debug)]
struct Run<'a> {
    manager: Manager,
    known_flags: Flags,
    flags: Parsed<'a>,
    selection: Selection<'a>,
    /// The command line as far as its goal, which names it in a prompt.
    started: Vec<Partial<'a>>,
}

impl<'a> Run<'a> {
    fn new(manager: Manager, program: &'static str) -> Self {
        let (flags, selection) = Default::default();
        Self { manager, known_flags: Flags::NONE, flags, selection, started: vec![literal(program)] }
    }

    /// Whether it is a release of yarn after the first. A workspace leaves it to the root to say so.
    fn is_modern_yarn(&self, shell: &mut Shell<'a, '_>, package: &Package<'a>) -> Walk<bool> {
        if self.manager != Manager::Yarn || package.has_modern_yarn || !package.workspaces.is_empty() {
            return Ok(self.manager == Manager::Yarn && package.has_modern_yarn);
        }
        Ok(workspaces::root(shell)?.is_some_and(|root| root.has_modern_yarn))
    }

    /// The steps that a request comes to in one package.
    fn steps(&self, shell: &mut Shell<'a, '_>, package: &Package<'a>, request: Request<'_, 'a>) -> Walk<Vec<Step<'a>>> {
        let (arena, mut steps) = (shell.arena(), Vec::new());
        let mut add = |shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>], is_optional: bool| {
            for &(name, text) in package.scripts.iter().filter(|(other, _)| *other == name) {
                steps.push(Step {
                    name,
                    readings: vec![steps::with_arguments(arena, text, args)],
                    folder: package.file.folder,
                    environment: package.environment(shell, name, request, &self.flags),
                    is_optional: is_optional || package.file.has_versions,
                    ..Step::default()
                });
            }
        };
        match request {
            // The managers and their releases differ on which of these they run.
            Request::Lifecycle(names) => names
                .split(' ')
                .for_each(|name| add(shell, name, &[], names != VERSION || self.manager != Manager::Npm)),
            Request::Script { name: pattern, args, .. } => {
                // pnpm and modern yarn hand a `--` on, so the script does not see a `--dry-run` after it as a flag.
                let args = match args.strip_prefix(&[literal("--")]) {
                    Some(rest) if self.manager != Manager::Pnpm && !self.is_modern_yarn(shell, package)? => rest,
                    _ => args,
                };
                for name in package.names_like(shell, pattern)? {
                    shell.budget().spend(package.scripts.len())?;
                    let hooks = ["pre", "post"].map(|when| [when, &name].concat());
                    let has_hooks = package.scripts.iter().any(|(other, _)| hooks.iter().any(|hook| **other == **hook))
                        && match self.manager {
                            Manager::Npm | Manager::Pnpm => !self.flags.is_on("ignore-scripts"),
                            Manager::Yarn => !self.is_modern_yarn(shell, package)?,
                            Manager::Bun => true,
                            Manager::Node => false,
                        };
                    let ([before, after], is_optional) =
                        (if has_hooks { hooks } else { Default::default() }, name != pattern);
                    add(shell, &before, &[], is_optional || self.manager != Manager::Npm);
                    add(shell, &name, args, is_optional);
                    add(shell, &after, &[], is_optional || self.manager != Manager::Npm);
                }
            }
            _ => {}
        }
        Ok(steps)
    }

    /// Runs the scripts that a request names in the packages that are chosen. Answers with whether there were any.
    fn scripts(&self, shell: &mut Shell<'a, '_>, request: Request<'_, 'a>, args: &[Partial<'a>]) -> Walk<bool> {
        let found = workspaces::select(shell, &self.selection)?;
        self.scripts_in(shell, &found, request, args)
    }

    fn scripts_in(
        &self,
        shell: &mut Shell<'a, '_>,
        found: &[TaskFile<'a>],
        request: Request<'_, 'a>,
        args: &[Partial<'a>],
    ) -> Walk<bool> {
        let mut all = Vec::new();
        for file in found.iter().filter(|file| manifest::may_have(file, request)) {
            let package = Package::read(shell, *file)?;
            all.extend(self.steps(shell, &package, request)?);
        }
        // Workspaces run in an order of their own, and a filter is read loosely.
        all.iter_mut().for_each(|step| step.is_optional |= self.selection.is_some());
        if !all.is_empty() {
            steps::run(shell, &self.started, &all, args)?;
        }
        Ok(!all.is_empty())
    }

    /// Runs the scripts of a request, or else whatever the manager takes it for. Answers with whether that was anything.
    fn follow(&self, shell: &mut Shell<'a, '_>, request: Request<'_, 'a>, all: &[Partial<'a>]) -> Walk<bool> {
        match request {
            Request::Script { name, args, or_program } => {
                let is_file = self.manager == Manager::Bun && bun::is_file(&name);
                if is_file {
                    shell.detached(&mut |shell| self.scripts(shell, request, all).map(drop))?;
                } else if self.scripts(shell, request, all)? {
                    return Ok(true);
                }
                if name.has_taint() {
                    shell.doubt(Obstacle::UnknownCommand);
                } else if is_file {
                    return bun::run_file(shell, name, args);
                } else if !or_program {
                    return Ok(false);
                } else if !self.stand_in(shell, name, args)? {
                    execute(shell, self, &[&[name], args].concat())?;
                }
                Ok(true)
            }
            Request::Several(names) => names.iter().try_fold(false, |has_run, &name| {
                Ok(self.scripts(shell, Request::Script { name, args: &[], or_program: false }, all)? || has_run)
            }),
            Request::Lifecycle(_) => self.scripts(shell, request, all),
            Request::Install { root, members } => {
                let found = workspaces::project(shell)?;
                let (first, others) = found.split_at(found.len().min(1));
                Ok(self.scripts_in(shell, first, Request::Lifecycle(root), all)?
                    | self.scripts_in(shell, others, Request::Lifecycle(members), all)?)
            }
            Request::Program(command) => match (self.manager, command) {
                (Manager::Pnpm, _) if self.flags.has("c") || self.flags.has("shell-mode") => {
                    let text = Partial::join(shell.arena(), command, " ");
                    execute(shell, self, &[literal("sh"), literal("-c"), text])
                }
                (Manager::Yarn | Manager::Bun, [text, args @ ..]) if text.contains(' ') && !text.starts_with('-') => {
                    let text = steps::with_arguments(shell.arena(), *text, args);
                    execute(shell, self, &[literal("sh"), literal("-c"), text])
                }
                _ => execute(shell, self, command),
            }
            .map(|()| true),
            Request::Nothing => Ok(false),
        }
    }

    /// Runs what a name stands for where the package has no such script. Answers with whether there is such a thing.
    fn stand_in(&self, shell: &mut Shell<'a, '_>, name: Partial<'a>, args: &[Partial<'a>]) -> Walk<bool> {
        // Most often the script is there, in a file that has yet to arrive.
        if !name.is_known() || self.selection.is_some() || matches!(workspaces::nearest(shell)?, Search::Unread) {
            return Ok(false);
        }
        match self.manager {
            Manager::Bun => bun::run_file(shell, name, args),
            // Modern yarn finds a name with a colon in any workspace.
            Manager::Yarn if name.contains(':') => {
                let found = workspaces::select(shell, &Selection::WHOLE)?;
                self.scripts_in(shell, &found, Request::Script { name, args, or_program: false }, args)
            }
            // And it takes a folder for the place to run the rest in.
            Manager::Yarn
                if (name.contains('/') || name == "." || name == "..") && workspaces::is_package(shell, name)? =>
            {
                launch(shell, &[&[literal("yarn"), literal("--cwd"), name], args].concat()).map(|()| true)
            }
            _ => Ok(false),
        }
    }
}

/// npm takes its flags from anywhere before a `--`. Answers with the other words.
fn npm_words<'a>(run: &mut Run<'a>, program: &Program, args: &[Partial<'a>]) -> Vec<Partial<'a>> {
    let end = args.iter().position(|arg| *arg == "--").unwrap_or(args.len());
    let spelled = args[..end].iter().map(|arg| if *arg == "-ws" { literal("--workspaces") } else { *arg });
    let parsed = program.flags.parse(&Vec::from_iter(spelled));
    run.flags.flags = parsed.flags;
    [&parsed.operands, args.get(end + 1..).unwrap_or_default()].concat()
}

pub fn run<'a>(shell: &mut Shell<'a, '_>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    let mut run = match name {
        "npm" => Run::new(Manager::Npm, "npm"),
        "pnpm" => Run::new(Manager::Pnpm, "pnpm"),
        "bun" => Run::new(Manager::Bun, "bun"),
        "node" => Run::new(Manager::Node, "node --run"),
        _ => Run::new(Manager::Yarn, "yarn"),
    };
    run.known_flags = if run.manager == Manager::Bun { bun::FLAGS } else { program.flags };
    let words = if run.manager == Manager::Npm { npm_words(&mut run, program, args) } else { args.to_vec() };
    let request = run.request(&words);
    let request = if run.flags.has("help") { Request::Nothing } else { request };
    run.selection.take(shell.arena(), run.manager, &run.flags);
    // `npm pkg set scripts.x=…` writes a script.
    if matches!(words[..], [verb, ..] if verb == "pkg" || verb == "set-script") {
        let change = shell.watchlist().made_from(args.iter().copied());
        io::may_edit(shell, &[literal("package.json"), change], eval::Reach::Direct);
    }
    shell.subshell(&mut |shell| {
        if let Some(folder) = run.flags.value(if run.manager == Manager::Npm { "prefix" } else { "cwd" }) {
            eval::change_folder(shell, folder)?;
        }
        for file in run.flags.values("preload").filter(|file| bun::is_file(file)) {
            shell.detached(&mut |shell| bun::run_file(shell, file, &[]).map(drop))?;
        }
        if let Some(other) = run.other_request() {
            shell.detached(&mut |shell| run.follow(shell, other, args).map(drop))?;
        }
        match request {
            // A flag such as `-e` may stand anywhere among bun's own.
            Request::Script { .. }
                if run.manager == Manager::Bun
                    && ["e", "eval", "p", "print"].iter().any(|flag| run.flags.has(flag)) =>
            {
                foreign::interpreter(shell, name, args)
            }
            _ if run.follow(shell, request, args)? => Ok(()),
            Request::Nothing if run.manager == Manager::Bun => foreign::interpreter(shell, name, args),
            _ => unknown::program(shell, args),
        }
    })
}

/// Runs a package's program, as `npx` does, in each workspace that is chosen.
fn execute<'a, 'w>(shell: &mut Shell<'a, 'w>, run: &Run<'a>, command: &[Partial<'a>]) -> Walk {
    let start = |shell: &mut Shell<'a, 'w>| match (run.flags.value("call"), lookup("npx")) {
        (Some(text), _) => scripts::child_shell(shell, text, &[]),
        (None, Some(npx)) => wrappers::fetcher(shell, npx, command),
        (None, None) => launch(shell, command),
    };
    let found = if run.selection.is_some() { workspaces::select(shell, &run.selection)? } else { Vec::new() };
    if found.is_empty() {
        return start(shell);
    }
    found.iter().try_for_each(|file: &TaskFile<'a>| {
        shell.detached(&mut |shell| eval::change_folder(shell, file.folder).and_then(|()| start(shell)))
    })
}
