//! Code in another language. It is not run, and is looked at closely only where it has a hint.
//!
//! `imports` gathers a script's local modules, `tokens` and `outline` give them a shape, and `reach` says which parts
//! may run. A [`Code`] then works out the arguments of a call, through variables and helpers. `processes` does that for
//! the calls that start a command, and the watchlist for those that do a watched program's work by themselves.

mod code;
mod expression;
mod imports;
mod outline;
mod paths;
mod processes;
mod reach;
mod starters;
mod tokens;
mod value;
mod variables;

use super::programs::program_name;
use super::{environment, launch, unknown};
use crate::shell::eval::{self, Reach, Shell, io, locate, scripts};
use crate::shell::limits::{MAX_BYTES, Stop, Walk};
use crate::shell::{Obstacle, Partial, Requests, Watchlist, has_word, literal};
use crate::text::is_same;
use code::Launch;
pub use code::{Code, holds_any};
use imports::Module;
pub use outline::Invocation;
use std::rc::Rc;
use tokens::Language;
pub use value::Value;

/// Where an interpreter finds its code, besides the text after a flag such as `-c`.
#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Nowhere,
    /// Any argument may be the program, as with awk.
    Arguments,
    File(Partial<'a>),
    /// `-m scripts.x`, which is `scripts/x.py` or `scripts/x/__main__.py`, here or in `src/`.
    Module(Partial<'a>),
    Input,
}

/// Modules that are run too often to be looked for among the project's files.
const INSTALLED_MODULES: [&str; 9] =
    ["pytest", "unittest", "pip", "venv", "build", "mypy", "ruff", "black", "py_compile"];

/// The longest code with no hint that is read for the scripts which it starts.
const MAX_UNHINTED: usize = 32 * 1024;

fn is_file(word: Partial) -> bool {
    word.rsplit_once('.')
        .is_some_and(|(_, end)| matches!(&*end, "py" | "js" | "mjs" | "cjs" | "ts" | "mts" | "rb" | "pl" | "php"))
}

fn is_script(word: Partial) -> bool {
    word.ends_with(".sh") || is_file(word)
}

/// Whether code seems to start a shell script or its own interpreter, either of which may have the hint that it lacks.
fn may_start_script(code: &str) -> bool {
    let has_any =
        |words: &[&str]| words.iter().any(|word| memchr::memmem::find(code.as_bytes(), word.as_bytes()).is_some());
    code.len() <= MAX_UNHINTED
        && has_any(&["subprocess", "child_process", "os.system", "execa"])
        && has_any(&[".sh\"", ".sh'", ".sh ", ".sh`", "sys.executable", "execPath"])
}

fn source<'a>(name: &str, args: &[Partial<'a>]) -> Source<'a> {
    let is_preloaded =
        |at: usize| at > 0 && matches!(args[at - 1].as_str(), "-r" | "--require" | "--import" | "--loader");
    let at = (0..args.len()).find(|&at| {
        (is_file(args[at]) && !is_preloaded(at)) || matches!(args[at].as_str(), "-m" | "-c" | "-e" | "-" | "--check")
    });
    // A script needs no ending, but the first word after bun or deno may be a command of theirs.
    if let Some(&first) = args.first().filter(|_| matches!(name, "python" | "node" | "tsx" | "ts-node" | "ruby"))
        && first.is_known()
        && !first.is_empty()
        && !first.starts_with('-')
        && first != "watch"
    {
        return Source::File(first);
    }
    let operand = args.iter().find(|arg| **arg == "-" || (!arg.starts_with('-') && **arg != "run"));
    match args[at.unwrap_or(args.len())..] {
        _ if name.ends_with("awk") => Source::Arguments,
        [flag, module, ..]
            if flag == "-m"
                && !INSTALLED_MODULES.contains(&module.as_str())
                && (module.is_known() || module.contains('.')) =>
        {
            Source::Module(module)
        }
        [file, ..] if is_file(file) => Source::File(file),
        _ if operand.is_none_or(|operand| *operand == "-") => Source::Input,
        _ => Source::Nowhere,
    }
}

pub fn may_start(name: &str, args: &[Partial], input: Partial, watchlist: &dyn Watchlist) -> bool {
    let may_have_hint = |code: Partial| {
        code.known().is_none_or(|code| watchlist.has_hint(code) || imports::has_any(code, Language::of(name)))
    };
    let reads_code = match source(name, args) {
        Source::File(_) | Source::Module(_) => true,
        Source::Input => may_have_hint(input),
        Source::Nowhere | Source::Arguments => false,
    };
    reads_code || args.iter().any(|arg| may_have_hint(*arg)) || unknown::may_start(args, watchlist)
}

pub fn interpreter<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let is_code_flag = |flag: &str| match flag.strip_prefix('-') {
        Some("-eval" | "-print") => true,
        Some(letters) => letters.len() <= 4 && letters.ends_with(['c', 'e', 'E', 'p', 'r']),
        None => flag == "eval",
    };
    let mut codes: Vec<_> = args.windows(2).filter(|pair| is_code_flag(&pair[0])).map(|pair| pair[1]).collect();
    let (arena, mut handed, mut file, mut others) = (shell.arena(), args.to_vec(), None, Vec::new());
    let ended = |stem: Partial<'a>, ending| Partial::concat(arena, &[stem, literal(ending)]);
    match source(name, args) {
        Source::Nowhere => {}
        Source::Arguments => {
            // awk only reads the files after its program, unless it is told otherwise.
            let is_in_place = has_word(args, "inplace");
            handed.retain(|arg| is_in_place || arg.contains('>'));
            codes = args.to_vec();
        }
        Source::File(path) => {
            file = Some(path);
            if !is_file(path) && Language::of(name) == Language::JavaScript {
                others = vec![ended(path, if name == "node" { ".js" } else { ".ts" }), ended(path, "/index.js")];
            }
        }
        Source::Module(module) => {
            let stem = module.replace(arena, ".", literal("/"));
            let installed = Partial::concat(arena, &[literal("src/"), stem]);
            file = Some(ended(stem, ".py"));
            others = vec![ended(stem, "/__main__.py"), ended(installed, ".py"), ended(installed, "/__main__.py")];
        }
        Source::Input => {
            let code = if shell.is_tainted() {
                scripts::read_code(shell, io::stdin(shell))?.text
            } else {
                io::known_input(shell)?
            };
            handed.push(code);
            codes.push(code);
        }
    }
    codes.iter().try_for_each(|code| run_code(shell, name, Partial::EMPTY, *code))?;
    let mut found = Vec::new();
    for path in file.into_iter().chain(others) {
        found.extend(locate::files(shell, path)?);
    }
    for located in found {
        let code = scripts::read_code(shell, located.stream)?.text;
        io::may_edit(shell, &[code], Reach::Nearby);
        run_code(shell, name, located.path, code)?;
        codes.push(code);
    }
    let edits_in_place = matches!(name, "perl" | "ruby")
        && args.iter().any(|arg| arg.starts_with('-') && !arg.starts_with("--") && arg.contains('i'));
    let own = unknown::follow_arguments(shell, args)?;
    handed.retain(|arg| Some(*arg) != file && (codes.contains(arg) || !args[own..].contains(arg)));
    io::may_edit(shell, &handed, if edits_in_place { Reach::Editor } else { Reach::Direct });
    if io::is_captured(shell) {
        for code in &codes {
            shell.budget().scan(code.len())?;
            io::print_text(shell, environment::read_by(code, false))?;
        }
    }
    let is_data = |arg: &&Partial| {
        !arg.starts_with('-') && Some(**arg) != file && (name.ends_with("awk") || !codes.contains(arg))
    };
    io::print_filtered(shell, &Vec::from_iter(args.iter().filter(is_data).copied()), args)
}

/// What a script and its modules may start and send.
#[derive(Debug)]
pub struct Analysis<'a> {
    files: Vec<Module<'a>>,
    language: Language,
    commands: Vec<Launch<'a>>,
    requests: Vec<Launch<'a>>,
    program: &'static str,
    has_unread: bool,
}

/// A suite runs one script many times, and its analysis does not depend on the arguments.
fn analysis<'a>(
    shell: &mut Shell<'a, '_>,
    files: Vec<Module<'a>>,
    language: Language,
    has_hint: bool,
) -> Walk<Rc<Analysis<'a>>> {
    let is_it = |known: &&Rc<Analysis>| {
        let is_alike = |(one, other): (&Module, &Module)| one.path == other.path && is_same(&one.code, &other.code);
        known.language == language && known.files.len() == files.len() && known.files.iter().zip(&files).all(is_alike)
    };
    if let Some(known) = shell.analyses().iter().rev().take(32).find(is_it) {
        return Ok(known.clone());
    }
    shell.budget().spend(files.iter().map(|file| file.code.len()).sum())?;
    let (watchlist, granted) = (shell.watchlist(), shell.budget().left());
    let mut code = Code::new(shell.arena(), watchlist, language, &files, granted);
    code.find_commands();
    let mut commands = code.take_found();
    commands.retain(|one| has_hint || one.argv.iter().flat_map(|word| word.split(' ')).any(is_script));
    let Requests { program, has_unread } = watchlist.find_requests(&mut code);
    let requests = code.take_found();
    if has_unread || !requests.is_empty() {
        shell.taint();
    }
    shell.budget().spend(granted - code.work)?;
    let made = Rc::new(Analysis { files, language, commands, requests, program, has_unread });
    shell.analyses().push(made.clone());
    Ok(made)
}

/// `path` is that of the file which the code is from, and is empty for any other code.
pub fn run_code<'a>(shell: &mut Shell<'a, '_>, interpreter: &str, path: Partial<'a>, text: Partial<'a>) -> Walk {
    // A file this large is a bundle or a library, which is out of sight as a compiled program is.
    if text.len() > MAX_BYTES {
        return Ok(());
    }
    let (watchlist, name) = (shell.watchlist(), program_name(interpreter));
    let (language, is_typed) = (Language::of(&name), path.ends_with("ts"));
    let (files, has_hint) = imports::read(shell, Module::at(path, text), language, is_typed)?;
    if has_hint && files.iter().any(|file| watchlist.has_sign(&file.code)) {
        shell.taint();
    }
    // The command is read again once the files have come.
    if !(has_hint || may_start_script(&text)) || locate::is_waiting(shell) {
        return Ok(());
    }
    let Analysis { commands, requests, program, has_unread, .. } = &*analysis(shell, files, language, has_hint)?;
    if *has_unread {
        shell.doubt(Obstacle::ForeignCode { language: name.to_string() });
    }
    let all = commands.iter().map(|one| (one, None)).chain(requests.iter().map(|one| (one, Some(*program))));
    eval::once(shell, &[text], &[], &mut |shell| {
        all.clone().try_for_each(|(Launch { argv, is_alternative }, program)| {
            let mut run = |shell: &mut Shell<'a, '_>| match program {
                Some(program) => eval::report(shell, program, argv),
                None => launch(shell, argv),
            };
            match shell.within(text, *is_alternative, &mut |shell| shell.guess(&mut run)) {
                // A string that was put together wrongly matters only if it starts with what is watched.
                Err(Stop::Syntax)
                    if !argv
                        .last()
                        .and_then(|text| text.split(' ').next())
                        .is_some_and(|first| watchlist.has_sign(&first)) =>
                {
                    Ok(())
                }
                walked => walked,
            }
        })
    })
}
