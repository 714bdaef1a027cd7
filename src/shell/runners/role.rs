//! What a command may do that bears on others, told from its text alone. The slice of a script is chosen by it.

use super::programs::Kind;
use super::{Runner, git, may_be_own_script, program_name};
use crate::shell::eval::{SCRIPT_ENDINGS, constant};
use crate::shell::syntax::tree::{Part, Redirect, Word};
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It may start a script, reach the watcher, or put a script or a repository in a new place.
    Starts,
    /// A watched program that matters only where there is a sign, as an HTTP client does.
    Fetches,
    /// A watched program that only reads.
    Reads,
    /// A builtin that changes only the shell's own state.
    Builtin,
    /// It may change the files that it is handed.
    Edits,
    Prints,
    /// Nothing here knows its name, which may be that of a function or of a script on the `PATH`.
    Unknown,
}

/// A word with a hole after its constant start.
fn outline<'a>(arena: &'a Bump, word: Word<'a>) -> Partial<'a> {
    let may_split = |part: &Part| match part {
        Part::Parameter { parameter, is_quoted } => !is_quoted || parameter.name == "@" || parameter.index.is_some(),
        Part::Output { is_quoted, .. } => !is_quoted,
        _ => false,
    };
    constant(arena, word).unwrap_or_else(|| match word {
        _ if word.iter().any(may_split) => Partial::WORDS,
        [Part::Bare(start) | Part::Quoted(start), ..] if !start.starts_with('{') => {
            Partial::concat(arena, &[Partial::from_walk(start), Partial::UNKNOWN])
        }
        _ => Partial::UNKNOWN,
    })
}

/// Whether awk's program is written out in its arguments.
fn constant_program<'a>(arena: &'a Bump, args: &[Word<'a>]) -> bool {
    args.iter().filter_map(|arg| constant(arena, arg)).any(|arg| arg.contains('{') && !arg.contains("system"))
}

fn has_own_code(args: &[Partial]) -> bool {
    match args {
        [flag, code, ..] if *flag == "-c" || *flag == "-e" => code.is_known(),
        [flag, ..] => *flag == "-",
        [] => false,
    }
}

/// Whether a word that is not a constant may be the shell or interpreter of the next, as in `retry "$BASH" a.sh`.
fn has_script_after_unknown<'a>(arena: &'a Bump, args: &[Word<'a>]) -> bool {
    let is_script = |word: Word| matches!(word, [.., Part::Bare(end) | Part::Quoted(end)] if SCRIPT_ENDINGS.iter().any(|one| end.ends_with(one)));
    args.windows(2).any(|pair| is_script(pair[1]) && constant(arena, pair[0]).is_none())
}

/// The role of the command whose first word is `word`.
pub fn role<'a>(
    arena: &'a Bump,
    word: Partial,
    args: &[Word<'a>],
    redirects: &[Redirect<'a>],
    watchlist: &dyn Watchlist,
) -> Role {
    let name = &*program_name(&word);
    let runner = if may_be_own_script(word) { Runner::File } else { Runner::of(word, name, watchlist) };
    let texts = |unknown: Partial<'a>| {
        &*arena.alloc_slice_fill_iter(args.iter().map(|arg| constant(arena, arg).unwrap_or(unknown)))
    };
    let input = || match redirects.iter().rfind(|one| matches!(one, Redirect::Text(_) | Redirect::Read(_))) {
        Some(Redirect::Text(body)) => constant(arena, body.get()).unwrap_or(Partial::WORDS),
        _ => Partial::UNKNOWN,
    };
    match runner {
        Runner::UnknownProgram if runner.may_start(name, || texts(literal("_")), input, watchlist) => Role::Starts,
        Runner::UnknownProgram if has_script_after_unknown(arena, args) => Role::Starts,
        Runner::UnknownProgram => Role::Unknown,
        Runner::Builtin(builtin) if !builtin.runs_text => Role::Builtin,
        Runner::Listed(program) if program.kind == Kind::Text => match name {
            "cp" | "mv" | "ln" | "chmod" => Role::Starts,
            "tee" | "rm" | "uniq" => Role::Edits,
            _ if program.can_edit() && program.edits(texts(literal("_"))) => Role::Edits,
            _ => Role::Prints,
        },
        // The files that it changes are named in the diff, and not in the script.
        Runner::Listed(program) if program.kind == Kind::Patch => Role::Starts,
        Runner::Listed(program) if program.kind == Kind::Client => {
            let args = Vec::from_iter(args.iter().map(|arg| outline(arena, arg)));
            match watchlist.needs_sign(name) {
                true => Role::Fetches,
                false if watchlist.only_reads(name, &args) => Role::Reads,
                false => Role::Starts,
            }
        }
        // What awk is handed in a variable is its data. A sign in its program keeps it by itself.
        Runner::Listed(_) if name.ends_with("awk") && constant_program(arena, args) => Role::Edits,
        // The same goes for the arguments of code that is written out.
        Runner::Listed(program) if program.kind == Kind::Interpreter && has_own_code(texts(Partial::WORDS)) => {
            if runner.may_start(name, || texts(literal("_")), input, watchlist) { Role::Starts } else { Role::Edits }
        }
        Runner::Listed(program) if program.kind == Kind::Git => {
            let mut args = texts(Partial::WORDS);
            // The folder decides nothing here, and is seldom a constant.
            while let [flag, _, rest @ ..] = args
                && *flag == "-C"
            {
                args = rest;
            }
            let matters = git::may_start(program, args, watchlist) || git::changes_repository(arena, program, args);
            if matters { Role::Starts } else { Role::Edits }
        }
        _ if runner.may_start(name, || texts(Partial::WORDS), input, watchlist) => Role::Starts,
        _ => Role::Edits,
    }
}
