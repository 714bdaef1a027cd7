//! A command's input, output and files: redirections, and what builtins and runners use to read, print and write.
//!
//! Output is kept only while something captures it, since it may then become an argument, a script or a request.

use super::edits::{Edit, Reach};
use super::expand::Expander;
use super::files::{Piece, Stream, is_temporary};
use super::flow::Flow;
use super::shell::{Shell, Step};
use super::variables::INHERITED;
use super::{paths, repeats};
use crate::secrets;
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::{Part, Redirect, Word};
use crate::shell::{Partial, literal};

pub const UNKNOWN: Stream = &[Piece::Text(Partial::UNKNOWN)];
pub const ENVIRONMENT: Stream = &[Piece::Text(Partial::ENVIRONMENT)];
/// The input of a command that has no pipe or redirection.
pub(super) const NO_INPUT: Stream = &[Piece::Text(Partial::WORDS)];

pub(super) fn is_stdin(path: &str) -> bool {
    matches!(path, "-" | "/dev/stdin" | "/dev/fd/0")
}

pub fn stdin<'a>(shell: &Shell<'a, '_>) -> Stream<'a> {
    shell.context.stdin
}

/// Standard input, with a hole for each file on disk, which is not worth fetching here.
pub fn known_input<'a>(shell: &mut Shell<'a, '_>) -> Walk<Partial<'a>> {
    shell.files.glance(shell.context.stdin, &mut shell.budget)
}

/// The path that a word names, from the current folder.
pub fn path<'a>(shell: &Shell<'a, '_>, word: Partial) -> Partial<'a> {
    path_from(shell, shell.variables.text("PWD"), word)
}

pub fn with_slashes<'a>(shell: &Shell<'a, '_>, word: Partial<'a>) -> Partial<'a> {
    shell.files.with_slashes(word)
}

pub fn path_from<'a>(shell: &Shell<'a, '_>, folder: Partial, word: Partial) -> Partial<'a> {
    shell.files.path(folder, word)
}

pub fn open<'a>(shell: &mut Shell<'a, '_>, word: Partial) -> Walk<Stream<'a>> {
    if is_stdin(&word) { Ok(shell.context.stdin) } else { shell.files.open(path(shell, word), &mut shell.budget) }
}

/// A stream's text, with a hole for whatever is not known.
pub fn read<'a>(shell: &mut Shell<'a, '_>, stream: Stream<'a>) -> Walk<Partial<'a>> {
    shell.files.read(stream, &mut shell.budget)
}

pub fn save<'a>(shell: &mut Shell<'a, '_>, word: Partial, content: Stream<'a>, appends: bool) -> Walk {
    shell.budget.spend(limits::COMMAND + word.len())?;
    for piece in content {
        if let Piece::Text(text) = *piece {
            repeats::note(shell, text)?;
            let is_lost = !paths::file_name(word).is_known() && !is_temporary(word);
            shell.files.spills += usize::from(is_lost && shell.watchlist.is_worth_following(text));
        }
    }
    shell.files.write(path(shell, word), content, appends);
    Ok(())
}

/// Notes that each file under the folder `from`, if it is one, may now be under `to` as well.
pub fn copy_folder(shell: &mut Shell, from: Partial, to: Partial) {
    let (from, to) = (path(shell, from), path(shell, to));
    shell.files.copy_folder(from, to);
}

/// Notes what `chmod` does with these arguments.
pub fn change_mode(shell: &mut Shell, args: &[Partial]) {
    let [mode, files @ ..] = args else { return };
    let is_executable = mode.ends_with("+x") || matches!(mode.trim_start_matches('0').as_bytes(), [b'5' | b'7', _, _]);
    for file in files {
        let path = path(shell, *file);
        match is_executable && shell.files.executables.len() < limits::MAX_FILES {
            true => shell.files.executables.push(path),
            false => may_remove(shell, &[*file]),
        }
    }
}

/// Notes that what these words name, or what is under it, may no longer be there to be run.
pub fn may_remove(shell: &mut Shell, words: &[Partial]) {
    for word in words {
        let path = path(shell, *word);
        let start = path.as_str().split('*').next().unwrap_or_default();
        shell
            .files
            .executables
            .retain(|other| !other.starts_with(start) && !start.starts_with(other.trim_end_matches('*')));
    }
}

/// The path of a new empty file.
pub fn temporary<'a>(shell: &mut Shell<'a, '_>) -> Partial<'a> {
    shell.files.temporary()
}

/// Notes that a program may have changed the files that `args` name.
pub fn may_edit<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>], reach: Reach) {
    if !args.is_empty() {
        let (folder, args) = (shell.variables.text("PWD"), &*shell.arena.alloc_slice_copy(args));
        shell.files.edit(Edit { folder, args, reach });
    }
}

/// Whether anything would read what the command prints.
pub fn is_captured(shell: &Shell) -> bool {
    shell.context.is_captured
}

pub fn print<'a>(shell: &mut Shell<'a, '_>, stream: &[Piece<'a>]) -> Walk {
    if !shell.context.is_captured {
        return Ok(());
    } else if shell.context.is_output_uncertain && !matches!(stream, [Piece::Text(Partial::NUMBERS)]) {
        let unknown = made_from(shell, stream, &[])?;
        shell.output.push(Piece::Text(unknown));
    } else {
        shell.output.extend(stream);
    }
    shell.budget.spend(stream.len())
}

pub fn print_text<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk {
    shell.budget.copy(text.len())?;
    print(shell, &[Piece::Text(text)])
}

/// Prints something unknown, made from the command's input. Its arguments may steer it, but are not printed.
pub fn print_unknown<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk {
    if !shell.context.is_captured {
        return Ok(());
    }
    shell.budget.copy(args.iter().map(|text| text.len() + 16).sum())?;
    let steered = shell.watchlist.made_from(args.iter().copied()).without_secret();
    // After a flag, as in `--env-file .env`, a file is used and not printed.
    let is_printed = |at: usize| secrets::is_secret_file(&args[at]) && (at == 0 || !args[at - 1].starts_with("--"));
    let file = if (0..args.len().min(16)).any(is_printed) { Partial::SECRET } else { Partial::EMPTY };
    let unknown = made_from(shell, shell.context.stdin, &[steered, secret_asked_for(args), file])?;
    print(shell, &[Piece::Text(unknown)])
}

/// Prints something unknown, made from the input, the arguments and the files that `operands` name.
pub fn print_filtered<'a>(shell: &mut Shell<'a, '_>, operands: &[Partial<'a>], args: &[Partial<'a>]) -> Walk {
    if !shell.context.is_captured {
        return Ok(());
    }
    let mut input = shell.context.stdin.to_vec();
    for path in operands.iter().take(8).filter(|path| path.len() < 256) {
        input.extend(open(shell, *path)?);
    }
    let unknown = Piece::Text(made_from(shell, &input, args)?.merged(secret_asked_for(args)));
    input.retain(|piece| !matches!(piece, Piece::Text(_)));
    print(shell, &[unknown, Piece::Source(shell.arena.alloc_slice_copy(&input))])
}

/// The hole for a secret if an operand names one, as in `vault kv get db/password` or `jq .token`, and else nothing.
fn secret_asked_for(args: &[Partial]) -> Partial<'static> {
    let names_one = |arg: &Partial| {
        let name = || arg.trim_matches(['^', '=', '$']).rsplit(['/', '.', ':']).next().unwrap_or_default();
        arg.len() < 80 && !arg.starts_with('-') && !arg.contains(' ') && secrets::is_secret_name(name())
    };
    if args.iter().take(16).any(names_one) { Partial::SECRET } else { Partial::EMPTY }
}

/// The hole for something made from a stream's known text and some arguments.
pub(super) fn made_from<'a>(
    shell: &mut Shell<'a, '_>,
    stream: &[Piece<'a>],
    args: &[Partial<'a>],
) -> Walk<Partial<'a>> {
    let input = shell.files.glance(stream, &mut shell.budget)?;
    shell.budget.copy(input.len() + args.iter().map(|text| text.len() + 16).sum::<usize>())?;
    Ok(shell.watchlist.made_from(args.iter().copied().chain([input])))
}

/// Runs `walk`, and answers with what it printed.
pub(super) fn capture<'a, 'w>(shell: &mut Shell<'a, 'w>, walk: Step<'_, 'a, 'w>) -> Walk<Stream<'a>> {
    let start = shell.output.len();
    shell.with(|context| (context.is_captured, context.is_output_uncertain) = (true, false), walk)?;
    let printed = shell.arena.alloc_slice_copy(&shell.output[start..]);
    shell.output.truncate(start);
    Ok(printed)
}

/// Whether the file that `word` names may be one that is known by name, as with `for f in *.md` or `$(ls)`.
/// A variable from outside the command, such as `$LOG_FILE`, is taken to name a file of its own.
fn is_any_file(shell: &Shell, word: Word, path: Partial) -> bool {
    let is_computed = |part: &Part| match part {
        Part::Parameter { parameter, .. } => shell.variables.get(parameter.name) != [INHERITED],
        Part::Output { .. } => true,
        _ => false,
    };
    let name = paths::file_name(path);
    (!name.is_known() || name.contains(['*', '?'])) && !is_temporary(path) && word.iter().any(is_computed)
}

/// Runs `walk` with its input and output redirected.
pub(super) fn redirected<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    redirects: &'a [Redirect<'a>],
    walk: Step<'_, 'a, 'w>,
) -> Walk {
    if redirects.is_empty() {
        return walk(shell);
    }
    let (mut stdin, mut target, mut merges_errors) = (shell.context.stdin, None, shell.context.merges_errors);
    for redirect in redirects {
        let word = match *redirect {
            Redirect::Read(word)
            | Redirect::Write { to: word, .. }
            | Redirect::WriteOther(word)
            | Redirect::Other(word) => word,
            Redirect::Text(body) => body.get(),
            Redirect::ErrorsToOutput => {
                merges_errors = true;
                continue;
            }
        };
        let text = Expander::loose(shell).text(word)?;
        match *redirect {
            Redirect::Read(_) => stdin = open(shell, text)?,
            Redirect::Text(_) => stdin = shell.arena.alloc([Piece::Text(text)]),
            Redirect::Write { appends, .. } => {
                // zsh writes to every file, and bash empties all but the last.
                if let Some((_, earlier, _)) = target.replace((word, text, appends)) {
                    may_edit(shell, &[earlier], Reach::Direct);
                }
            }
            Redirect::WriteOther(_) if text != "/dev/null" && !text.is_unknown() => {
                may_edit(shell, &[text], Reach::Direct)
            }
            Redirect::WriteOther(_) | Redirect::Other(_) | Redirect::ErrorsToOutput => {}
        }
    }
    let entering = shell.flow.all();
    let mut run = |shell: &mut Shell<'a, 'w>| {
        shell.with(|context| (context.stdin, context.merges_errors) = (stdin, merges_errors), &mut *walk)
    };
    match target {
        None => run(shell),
        Some((_, path, _)) if path == "/dev/null" || path == "2" => {
            shell.with(|context| context.is_captured = false, run)
        }
        Some((word, path, appends)) => {
            let printed = capture(shell, &mut run)?;
            // If the file cannot be opened, even an `echo` fails.
            if shell.flow.is_live && shell.flow.all() == entering {
                shell.flow = shell.flow.or(Flow::failed(entering));
            }
            if is_any_file(shell, word, path) {
                let content = made_from(shell, printed, &[])?.without_secret();
                let pattern = if path.is_unknown() { literal("*") } else { path };
                may_edit(shell, &[pattern, content], if content.has_taint() { Reach::Direct } else { Reach::Nearby });
            }
            save(shell, path, printed, appends)
        }
    }
}
