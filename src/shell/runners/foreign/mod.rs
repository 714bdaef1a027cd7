//! Code in another language. It is not interpreted: where it has a hint and can start a process, its strings and its
//! lists of strings are tried as commands, and the watchlist searches it for what it does by itself.

mod processes;
mod tokens;

use super::programs::program_name;
use super::{environment, launch, unknown};
use crate::shell::eval::{Reach, Shell, io, locate, scripts};
use crate::shell::limits::{MAX_BYTES, Walk};
use crate::shell::{Obstacle, Partial, Watchlist, has_word, literal};
pub use tokens::Token;

/// Where an interpreter finds its code, besides the text after a flag such as `-c`.
#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Nowhere,
    /// Any argument may be the program, as with awk.
    Arguments,
    File(Partial<'a>),
    /// `-m scripts.x`, which is `scripts/x.py`.
    Module(Partial<'a>),
    Input,
}

fn source<'a>(name: &str, args: &[Partial<'a>]) -> Source<'a> {
    let is_file = |word: Partial| {
        word.rsplit_once('.')
            .is_some_and(|(_, end)| matches!(&*end, "py" | "js" | "mjs" | "cjs" | "ts" | "mts" | "rb" | "pl" | "php"))
    };
    let at =
        args.iter().position(|word| is_file(*word) || matches!(word.as_str(), "-m" | "-c" | "-e" | "-" | "--check"));
    let operand = args.iter().find(|arg| **arg == "-" || (!arg.starts_with('-') && **arg != "run"));
    match args[at.unwrap_or(args.len())..] {
        _ if name.ends_with("awk") => Source::Arguments,
        [flag, module, ..] if flag == "-m" && module.contains('.') => Source::Module(module),
        [file, ..] if is_file(file) => Source::File(file),
        _ if operand.is_none_or(|operand| *operand == "-") => Source::Input,
        _ => Source::Nowhere,
    }
}

pub fn may_start(name: &str, args: &[Partial], input: Partial, watchlist: &dyn Watchlist) -> bool {
    let may_have_hint = |code: Partial| code.known().is_none_or(|code| watchlist.has_hint(code));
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
    let (arena, mut handed, mut file) = (shell.arena(), args.to_vec(), None);
    match source(name, args) {
        Source::Nowhere => {}
        Source::Arguments => {
            // awk only reads the files after its program, unless it is told otherwise.
            let is_in_place = has_word(args, "inplace");
            handed.retain(|arg| is_in_place || arg.contains('>'));
            codes = args.to_vec();
        }
        Source::File(path) => file = Some(path),
        Source::Module(module) => {
            file = Some(Partial::concat(arena, &[module.replace(arena, ".", literal("/")), literal(".py")]))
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
    for located in file.map_or(Ok(Vec::new()), |path| locate::files(shell, path))? {
        let code = scripts::read_code(shell, located.stream)?.text;
        io::may_edit(shell, &[code], Reach::Nearby);
        codes.push(code);
    }
    codes.iter().try_for_each(|code| run_code(shell, name, *code))?;
    let edits_in_place =
        matches!(name, "perl" | "ruby") && args.iter().any(|arg| arg.starts_with('-') && arg.contains('i'));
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

pub fn run_code<'a>(shell: &mut Shell<'a, '_>, interpreter: &str, code: Partial<'a>) -> Walk {
    let (arena, watchlist) = (shell.arena(), shell.watchlist());
    shell.budget().spend(code.len() / 32)?;
    // A file this large is a bundle or a library, which is out of sight as a compiled program is.
    if code.len() > MAX_BYTES || !watchlist.has_hint(&code) {
        return Ok(());
    } else if watchlist.has_sign(&code) {
        shell.taint();
    }
    shell.budget().spend(code.len())?;
    let language = program_name(interpreter);
    let is_javascript = matches!(&*language, "node" | "nodejs" | "deno" | "bun" | "tsx" | "ts-node" | "zx");
    let tokens = tokens::tokens(arena, code, is_javascript);
    if watchlist.is_suspect_code(&tokens) {
        shell.doubt(Obstacle::ForeignCode { language: language.to_string() });
    }
    for argv in processes::commands(arena, &tokens, &language, watchlist, shell.budget())? {
        shell.within(code, &mut |shell| shell.guess(&mut |shell| launch(shell, &argv)))?;
    }
    Ok(())
}
