//! What each kind of program does with its arguments: most of all, which other programs it starts.
//!
//! [`launch`] picks a runner by the program's row in `data/programs.tsv`. A runner is a plain function over the public
//! methods of [`Shell`]. To teach the walk a new wrapper, add a row. For a new kind of program, add a [`Kind`], and give
//! it an arm in both matches below.

mod environment;
mod foreign;
mod git;
mod patches;
mod programs;
mod repeaters;
pub mod role;
mod shells;
pub mod shortcut;
mod tasks;
mod text;
mod unknown;
mod wrappers;

use super::eval::{self, Builtin, Reach, Shell, io, locate};
use super::limits::{self, Walk};
use super::{Dialect, Partial, Watchlist};
pub use foreign::{Analysis, Code, Invocation, Value, holds_any};
pub use git::cloned_folder;
use programs::{Kind, Program};
pub use programs::{is_listed, main_program, program_name};
pub use tasks::Makefiles;
pub use text::{only_prints, selects_numbers};

/// What the first word of a command turns out to be.
#[derive(Clone, Copy, Debug)]
enum Runner {
    Builtin(Builtin),
    Listed(&'static Program),
    /// A path, which may be that of a script.
    File,
    UnknownProgram,
    UnknownName,
}

/// Whether a path that ends in a known program's name, such as `scripts/release-it`, may be the project's own script.
fn may_be_own_script(word: Partial) -> bool {
    let is_inside = word.starts_with(&*Partial::START) || !(word.starts_with(['/', '~']) || word.starts_unknown());
    word.bytes().any(|byte| byte == b'/')
        && is_inside
        && !["node_modules/", "env/bin/"].iter().any(|installed| word.contains(installed))
}

impl Runner {
    /// `name` is the word's [`program_name`].
    fn of(word: Partial, name: &str, watchlist: &dyn Watchlist) -> Self {
        if let Some(program) = programs::find(name, watchlist).filter(|program| program.kind != Kind::Evaluator) {
            Self::Listed(program)
        } else if let Some(builtin) = Builtin::named(&word) {
            Self::Builtin(builtin)
        } else if !word.slice(programs::name_start(&word)..).is_known() {
            Self::UnknownName
        } else if word.bytes().any(|byte| matches!(byte, b'/' | b'\\')) {
            Self::File
        } else {
            Self::UnknownProgram
        }
    }

    /// Whether the run may start a script or reach the watcher, where nothing is tainted. Each answer that depends on
    /// the arguments comes from the function that its runner goes by. An unknown argument or input may be anything.
    fn may_start<'a>(
        self,
        name: &str,
        args: impl Fn() -> &'a [Partial<'a>],
        input: impl Fn() -> Partial<'a>,
        watchlist: &dyn Watchlist,
    ) -> bool {
        match self {
            Self::Builtin(builtin) => builtin.runs_text,
            Self::UnknownProgram => unknown::may_start(args(), watchlist),
            Self::File | Self::UnknownName => true,
            Self::Listed(program) => match program.kind {
                Kind::Text | Kind::Evaluator | Kind::Patch => false,
                Kind::Git => git::may_start(program, args(), watchlist),
                Kind::Fetcher | Kind::Tasks => true,
                Kind::Interpreter if tasks::as_manager(name, args()).is_some() => true,
                Kind::Interpreter => foreign::may_start(name, args(), input(), watchlist),
                Kind::Client | Kind::Shell | Kind::Xargs | Kind::Find | Kind::Wrapper | Kind::Joiner | Kind::Relay => {
                    true
                }
            },
        }
    }
}

/// Whether the walk knows a builtin or a program of this name.
pub fn is_known(word: &str, watchlist: &dyn Watchlist) -> bool {
    Builtin::named(word).is_some() || programs::find(&program_name(word), watchlist).is_some()
}

/// Whether a word, as a command, is a script or a program that may lead to a watched one. `name` is its [`program_name`].
pub fn is_active(word: &str, name: &str, watchlist: &dyn Watchlist) -> bool {
    match programs::find(name, watchlist) {
        Some(program) => program.kind != Kind::Text,
        None => word.contains('/') && !word.starts_with("/dev/"),
    }
}

/// Runs a builtin or a program.
pub fn launch<'a>(shell: &mut Shell<'a, '_>, argv: &[Partial<'a>]) -> Walk {
    let &[word, ref args @ ..] = argv else { return Ok(()) };
    shell.budget().spend(limits::WORD + args.len() + word.len() / 4)?;
    let name = &*program_name(&word);
    let runner = Runner::of(word, name, shell.watchlist());
    if !matches!(runner, Runner::Builtin(_)) {
        shell.set_status(None);
    }
    if let Runner::Listed(Program { kind: Kind::Client, .. }) = runner
        && let Some(stub) = locate::stub(shell, &word)
    {
        return shell.in_stub(&mut |shell| shells::script_file(shell, stub, args, None));
    } else if let Runner::UnknownProgram = runner
        && let Some(script) = locate::on_path(shell, word)?
    {
        shell.maybe(&mut |shell| shells::script_file(shell, script, args, None))?;
    } else if matches!(runner, Runner::Listed(_)) && may_be_own_script(word) {
        shell.maybe(&mut |shell| shells::script_file(shell, word, args, None))?;
    }
    match runner {
        Runner::Builtin(builtin) => builtin.run(shell, &word, args),
        Runner::UnknownProgram => unknown::if_not_found(shell, argv).and_then(|()| unknown::program(shell, args)),
        Runner::File => shells::script_file(shell, word, args, None),
        Runner::UnknownName => unknown::name(shell, word, args),
        Runner::Listed(program) => shell.nested(&mut |shell| match program.kind {
            Kind::Text | Kind::Evaluator => text::run(shell, name, program, args),
            Kind::Patch => patches::apply(shell, args),
            Kind::Git => git::run(shell, program, args),
            Kind::Interpreter => match tasks::as_manager(name, args) {
                Some(manager) => tasks::run(shell, name, manager, args),
                None => foreign::interpreter(shell, name, args),
            },
            Kind::Tasks => tasks::run(shell, name, program, args),
            Kind::Fetcher => wrappers::fetcher(shell, program, args),
            Kind::Client => client(shell, name, args),
            Kind::Shell => shells::run(shell, Dialect::of(name), args),
            Kind::Xargs => repeaters::xargs(shell, program, args),
            Kind::Find => repeaters::find(shell, args),
            Kind::Wrapper => wrappers::wrapper(shell, name, program, args),
            Kind::Joiner => repeaters::joiner(shell, name, program, args),
            Kind::Relay => wrappers::relay(shell, args),
        }),
    }
}

/// A watched program: the watcher says what it does, and the watchlist what it leaves behind.
fn client<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let watchlist = shell.watchlist();
    if !shell.is_tainted() && !shell.is_guess() && watchlist.has_sign(name) {
        shell.taint();
    }
    eval::report(shell, name, args)?;
    io::may_edit(shell, &watchlist.saved_files(args), Reach::Direct);
    if io::is_captured(shell) { io::print_text(shell, watchlist.output(name, args)) } else { Ok(()) }
}
