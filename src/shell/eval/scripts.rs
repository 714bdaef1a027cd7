//! Text that is run as shell code: in this shell by `eval` and `source`, or in a new one.
//!
//! It is parsed, holes and all, and walked one level further in. Text with a sign taints the rest of the walk.

use super::files::{Piece, Stream};
use super::jumps::{self, Jump};
use super::reader::Code;
use super::shell::{Context, Shell};
use super::{Reach, builtins, functions, io, locate, personal, walk};
use crate::secrets;
use crate::shell::limits::{MAX_BYTES, MAX_FILES, Stop, Walk};
use crate::shell::runners::shortcut::{self, Activity};
use crate::shell::syntax::tree::Node;
use crate::shell::syntax::{self, Parsed};
use crate::shell::{Obstacle, Partial, literal};

/// Whether `$@` is tainted.
pub(super) fn has_tainted_arguments(shell: &Shell) -> bool {
    shell.variables.get("@").iter().any(|args| args.iter().any(|arg| shell.watchlist.is_tainted(*arg)))
}

/// Parses text that is run one level further in, unless it is too long to read.
pub(super) fn parse<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk<Option<Parsed<'a>>> {
    shell.budget.spend(text.len() / 32)?;
    let is_tainted = shell.watchlist.is_tainted(text);
    shell.is_tainted |= is_tainted;
    match syntax::parse_as(
        shell.context.dialect,
        shell.arena,
        text.as_str(),
        shell.context.depth + 1,
        &mut shell.budget,
    ) {
        Ok(parsed) => {
            shell.is_tainted |= parsed.has_escapes;
            Ok(Some(parsed))
        }
        // Text that cannot be read matters only if it is tainted, and the rest can still be walked.
        Err(Stop::Size) => {
            if is_tainted || has_tainted_arguments(shell) {
                shell.doubt(Obstacle::Unread(Stop::Size));
            }
            Ok(None)
        }
        Err(stop) => Err(stop),
    }
}

fn run<'a>(shell: &mut Shell<'a, '_>, code: Code<'a>) -> Walk {
    // A library that is sourced again keeps its tree, or each of its functions would have two bodies to walk.
    if let Some(&(_, tree)) = shell.sourced.iter().find(|(text, _)| shell.context.is_evaluated && *text == code.text) {
        shell.budget.copy(code.text.len())?;
        return walk_code(shell, code, tree, false);
    }
    let Some(parsed) = parse(shell, code.text)? else {
        shell.set_status(None);
        shell.variables.doubt_all();
        io::may_edit(shell, &[code.text], Reach::Nearby);
        return io::print_unknown(shell, &[]);
    };
    let Context { is_alone, is_in_loop, is_guess, .. } = shell.context;
    let may_skip = is_alone
        && shell.context.personal.profile.is_none()
        && !(is_in_loop || is_guess || shell.is_tainted || has_tainted_arguments(shell));
    let activity = may_skip.then(|| shortcut::activity(shell.arena, &parsed, shell.watchlist));
    if activity == Some(Activity::None) {
        shell.set_status(None);
        return Ok(());
    }
    let tree = &*shell.arena.alloc(parsed.tree);
    if shell.context.is_evaluated && shell.sourced.len() < MAX_FILES {
        shell.sourced.push((code.text, tree));
    }
    walk_code(shell, code, tree, activity == Some(Activity::OneCommand))
}

fn walk_code<'a>(shell: &mut Shell<'a, '_>, code: Code<'a>, tree: &'a Node<'a>, is_alone: bool) -> Walk {
    let enter = |context: &mut Context| {
        context.depth += 1;
        context.is_alone = is_alone;
    };
    if !code.has_versions && code.edited_with.is_none() {
        return shell.with(enter, |shell| walk::node(shell, tree));
    }
    let commands = if let Node::Sequence(commands) = tree { commands } else { std::slice::from_ref(tree) };
    shell.with(enter, |shell| shell.maybe(&mut |shell| walk::any_of(shell, commands)))?;
    if code.edited_with.is_some() {
        shell.variables.doubt_all();
    }
    Ok(())
}

/// Runs text in the current shell, where what it defines may be used by any later command.
pub(super) fn evaluate<'a>(shell: &mut Shell<'a, '_>, code: impl Into<Code<'a>>) -> Walk {
    shell.with(|context| (context.is_evaluated, context.is_alone) = (true, false), |shell| run(shell, code.into()))
}

/// Notes that a command runs whose name is not known. Under `eval` or `source` it may be an assignment.
pub fn may_assign(shell: &mut Shell) {
    if shell.context.is_evaluated {
        shell.variables.doubt_all();
    }
}

/// Runs text as `sh -c TEXT sh ARGS…` does.
pub fn child_shell<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>, args: &[Partial<'a>]) -> Walk {
    start_shell(shell, &[], text.into(), literal("sh"), args)
}

/// Runs code in a new shell, which has the `options` of its command line and `name` as its `$0`.
pub fn start_shell<'a>(
    shell: &mut Shell<'a, '_>,
    options: &[Partial<'a>],
    code: Code<'a>,
    name: Partial<'a>,
    args: &[Partial<'a>],
) -> Walk {
    shell.subshell(&mut |shell| {
        let weighed = shell.variables.enter_process();
        shell.budget.spend(weighed * 4)?;
        // The subshell puts the context back.
        shell.context.dialect = code.dialect;
        let is_flag = |word: &&Partial| word.starts_with('-');
        let reads_startup_files =
            |flag: &Partial| *flag == "--login" || (!flag.starts_with("--") && flag.contains(['i', 'l']));
        let is_personal = options.iter().take_while(is_flag).any(reads_startup_files);
        personal::enter(shell, shell.context.personal.profile.filter(|_| is_personal));
        builtins::take_options(shell, options);
        shell.variables.set("0", &[name]);
        shell.variables.set("BASH_SOURCE", &[name]);
        shell.variables.set("@", args);
        let enter = |context: &mut Context| {
            // A function may be called again, and then see what this run wrote.
            context.is_alone &= !context.is_in_function;
            (context.is_tested, context.is_evaluated, context.is_in_function) = Default::default();
        };
        shell.with(enter, |shell| run(shell, code))
    })
}

/// Reads a stream that is about to be run, in any language.
pub fn read_code<'a>(shell: &mut Shell<'a, '_>, stream: Stream<'a>) -> Walk<Code<'a>> {
    let mut code = shell.files.code(stream, &mut shell.budget)?;
    if code.edited_with.is_some_and(|change| change.has_taint() || shell.watchlist.is_tainted(code.text)) {
        shell.taint();
        shell.doubt(Obstacle::EditedScript);
    }
    if code.text.len() <= MAX_BYTES * 2 && code.text.contains('\r') {
        code.text = code.text.replace(shell.arena, "\r\n", literal("\n"));
    }
    Ok(code)
}

/// A script that is not there may have been made by a program that was handed its name and tainted text.
pub fn doubt_if_made<'a>(shell: &mut Shell<'a, '_>, word: Partial<'a>) -> Walk {
    if shell.is_guess() || shell.files.edits.is_empty() || !word.is_known() {
        return Ok(());
    }
    let path = io::path(shell, word);
    let edited = Piece::Opened { path, content: &[], edits: (0, shell.files.edits.len()) };
    read_code(shell, shell.arena.alloc([edited])).map(drop)
}

/// In a file of secrets, a value that looks like one is one under any name. The rest are settings, such as a version.
fn conceal_since(shell: &mut Shell, mark: usize) -> Walk {
    for (key, values) in shell.ending_since(mark)?.changes {
        let mut texts = values.iter().flat_map(|value| value.iter());
        if let Some(name) = shell.variables.variable_of(key)
            && texts.any(|text| text.known().is_some_and(secrets::looks_secret))
        {
            shell.variables.set(name, &[Partial::SECRET]);
        }
    }
    Ok(())
}

pub(super) fn source<'a, 'w>(shell: &mut Shell<'a, 'w>, word: Partial<'a>, args: &[Partial<'a>]) -> Walk {
    let found = locate::files(shell, word)?;
    if found.is_empty() {
        doubt_if_made(shell, word)?;
        shell.variables.doubt_all();
        return Ok(());
    }
    shell.one_of(found.len(), &mut |shell, at| {
        let code = read_code(shell, found[at].stream)?;
        let (outer, before, mark) = (shell.variables.get("BASH_SOURCE"), shell.flow, shell.variables.mark());
        shell.variables.set("BASH_SOURCE", &[word]);
        let mut run = |shell: &mut Shell<'a, 'w>| jumps::catch(shell, Jump::Return, &mut |shell| evaluate(shell, code));
        functions::once(shell, &[literal("."), found[at].path, code.text], args, &mut |shell| match args {
            [] => run(shell),
            _ => functions::with_arguments(shell, args, &mut run),
        })?;
        if secrets::is_secret_file(&found[at].path) {
            conceal_since(shell, mark)?;
        }
        shell.variables.set_all("BASH_SOURCE", outer);
        // It may be the wrong file, so its `exit` rules nothing out.
        shell.flow = if found[at].is_guessed { shell.flow.or(before) } else { shell.flow };
        Ok(())
    })
}
