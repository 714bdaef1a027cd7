//! npm, pnpm, yarn and bun: which scripts of which packages a command line runs.

pub mod groups;
mod manifest;
mod workspaces;

use super::files;
use super::steps::{self, Step};
use crate::shell::eval::{self, Shell, io, scripts};
use crate::shell::flags::Parsed;
use crate::shell::limits::Walk;
use crate::shell::runners::programs::{Program, lookup};
use crate::shell::runners::{foreign, launch, unknown, wrappers};
use crate::shell::{Obstacle, Partial, literal};
use manifest::Package;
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

const INSTALL: &str = "preinstall install postinstall prepublish preprepare prepare postprepare";
const VERSION: &str = "preversion version postversion";
const PACK: &str = "prepack prepare postpack";
const PUBLISH: &str = "prepublishOnly prepack prepare postpack publish postpublish";

/// Commands of pnpm, yarn and bun that run none of the project's scripts, and that no script can take the name of.
const OWN_COMMANDS: &str = "add audit bin cache config create help info init link list login logout ls outdated remove rm \
                            unlink update upgrade why";

/// What a command line asks of each package.
#[derive(Clone, Copy, Debug)]
enum Request<'s, 'a> {
    /// A script, with those before and after it. Where there is none of that name, `or_program` runs a program.
    Script {
        name: Partial<'a>,
        args: &'s [Partial<'a>],
        or_program: bool,
    },
    /// Those of these scripts that the package has.
    Lifecycle(&'static str),
    Program(&'s [Partial<'a>]),
    Nothing,
}

/// One run of a package manager.
#[derive(Debug)]
struct Run<'a> {
    manager: Manager,
    flags: Parsed<'a>,
    selection: Selection<'a>,
    /// The command line as far as its goal, which names it in a prompt.
    started: Vec<Partial<'a>>,
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|one| one == word)
}

impl<'a> Run<'a> {
    fn new(manager: Manager, program: &'static str) -> Self {
        Self { manager, flags: Parsed::default(), selection: Selection::default(), started: vec![literal(program)] }
    }

    /// Takes the flags at the start of `words`, and answers with the rest.
    fn take_flags<'s>(&mut self, program: &Program, words: &'s [Partial<'a>]) -> &'s [Partial<'a>] {
        let (parsed, rest) = program.flags.leading(words);
        self.flags.flags.extend(parsed.flags);
        rest
    }

    fn request<'s>(&mut self, program: &Program, words: &'s [Partial<'a>]) -> Request<'s, 'a> {
        use Manager::{Bun, Node, Npm, Pnpm, Yarn};
        let mut words = self.take_flags(program, words);
        // The words that only choose packages.
        while let [first, rest @ ..] = words {
            words = match (self.manager, first.as_str(), rest) {
                (Yarn, "workspace", [name, rest @ ..]) => {
                    self.selection.filters.push(*name);
                    rest
                }
                (Yarn, "workspaces", [verb, ..]) if *verb == "run" || *verb == "foreach" => {
                    self.selection.is_all = true;
                    &rest[usize::from(*verb == "foreach")..]
                }
                (Pnpm, "recursive" | "multi" | "m", _) => {
                    self.selection.is_all = true;
                    rest
                }
                _ => break,
            };
            words = self.take_flags(program, words);
        }
        let [verb, rest @ ..] = words else {
            let installs =
                self.manager == Yarn && !["v", "version", "h", "help"].iter().any(|flag| self.flags.has(flag));
            return if installs { Request::Lifecycle(INSTALL) } else { Request::Nothing };
        };
        self.started.push(*verb);
        let script = |name, args| Request::Script { name, args, or_program: false };
        let lifecycle = match (self.manager, verb.as_str()) {
            (Node, _) => return script(*verb, rest),
            (_, "run" | "run-script") | (Npm, "rum" | "urn") => {
                let rest = if self.manager == Npm { rest } else { self.take_flags(program, rest) };
                let [name, args @ ..] = rest else { return Request::Nothing };
                self.started.push(*name);
                return Request::Script { name: *name, args, or_program: matches!(self.manager, Yarn | Bun) };
            }
            (Npm | Pnpm, "test" | "t" | "tst") => return script(literal("test"), rest),
            (Npm, "start" | "stop") => return script(*verb, rest),
            (_, "exec") | (Pnpm | Yarn, "dlx") | (Npm | Bun, "x") => return Request::Program(rest),
            (Npm, "restart") => "prerestart restart prestop stop poststop prestart start poststart postrestart",
            (Npm | Pnpm, "it" | "cit" | "install-test" | "install-ci-test") => {
                "preinstall install postinstall prepare pretest test posttest"
            }
            (_, "install" | "i") | (Npm | Bun, "ci") | (Npm, "clean-install") => INSTALL,
            (Npm | Pnpm | Yarn, "version") => VERSION,
            (Npm | Pnpm | Yarn, "pack") => PACK,
            (_, "publish") => PUBLISH,
            (Yarn, "npm") if rest.first().is_some_and(|verb| *verb == "publish") => PUBLISH,
            (Bun, "pm") if rest.first().is_some_and(|verb| *verb == "version") => VERSION,
            (Npm, _) | (Bun, "test" | "build" | "pm") => return Request::Nothing,
            (_, verb) if is_listed(OWN_COMMANDS, verb) => return Request::Nothing,
            _ => return Request::Script { name: *verb, args: rest, or_program: true },
        };
        let parsed = program.flags.parse(rest);
        self.flags.flags.extend(parsed.flags);
        // Given a package to install, or no version to set, npm runs none of the project's scripts.
        match (self.manager, lifecycle, parsed.operands.is_empty()) {
            (Npm, INSTALL, false) | (Npm | Pnpm, VERSION, true) => Request::Nothing,
            _ if self.flags.is_on("ignore-scripts") => Request::Nothing,
            _ => Request::Lifecycle(lifecycle),
        }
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
                let has_hooks = !(self.flags.is_on("ignore-scripts")
                    || self.manager == Manager::Node
                    || (self.manager == Manager::Yarn && package.has_modern_yarn));
                let args = args.strip_prefix(&[literal("--")]).unwrap_or(args);
                for name in package.names_like(shell, pattern)? {
                    shell.budget().spend(package.scripts.len())?;
                    let is_optional = name != pattern;
                    let hook = |when: &str| if has_hooks { [when, &name].concat() } else { String::new() };
                    add(shell, &hook("pre"), &[], is_optional || self.manager != Manager::Npm);
                    add(shell, &name, args, is_optional);
                    add(shell, &hook("post"), &[], is_optional || self.manager != Manager::Npm);
                }
            }
            Request::Program(_) | Request::Nothing => {}
        }
        Ok(steps)
    }

    /// Runs the scripts that a request names. Answers with whether there were any.
    fn scripts(&self, shell: &mut Shell<'a, '_>, request: Request<'_, 'a>, args: &[Partial<'a>]) -> Walk<bool> {
        let mut all = Vec::new();
        let found = workspaces::select(shell, &self.selection)?;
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
    let words = if run.manager == Manager::Npm { npm_words(&mut run, program, args) } else { args.to_vec() };
    let request = run.request(program, &words);
    let flags = &run.flags;
    run.selection.take(flags);
    // `npm pkg set scripts.x=…` writes a script.
    if matches!(words[..], [verb, ..] if verb == "pkg" || verb == "set-script") {
        let change = shell.watchlist().made_from(args.iter().copied());
        io::may_edit(shell, &[literal("package.json"), change], eval::Reach::Direct);
    }
    shell.subshell(&mut |shell| {
        if let Some(folder) = flags.value("cwd") {
            eval::change_folder(shell, folder)?;
        }
        let is_file = |name: Partial| {
            run.manager == Manager::Bun
                && (name == "-"
                    || name.contains('/')
                    || [".ts", ".tsx", ".js", ".mjs"].iter().any(|end| name.ends_with(end)))
        };
        let is_asked = match request {
            Request::Script { name, .. } => !is_file(name),
            Request::Lifecycle(_) => !flags.has("global") && !flags.has("g"),
            Request::Program(_) | Request::Nothing => false,
        };
        if is_asked && run.scripts(shell, request, args)? {
            return Ok(());
        }
        match request {
            Request::Script { name, .. } if name.has_taint() => {
                shell.doubt(Obstacle::UnknownCommand);
                Ok(())
            }
            Request::Program(command) => execute(shell, &run, command),
            Request::Script { name, args, or_program: true } if !is_file(name) => {
                execute(shell, &run, &[&[name], args].concat())
            }
            _ if run.manager == Manager::Bun => foreign::interpreter(shell, name, args),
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
    found.iter().try_for_each(|file: &files::TaskFile<'a>| {
        shell.detached(&mut |shell| eval::change_folder(shell, file.folder).and_then(|()| start(shell)))
    })
}
