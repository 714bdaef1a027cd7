//! Text that is run as shell code: in this shell by `eval` and `source`, or in a new one.
//!
//! It is parsed, holes and all, and walked one level further in. Text with a sign taints the rest of the walk.

use super::expand::Expander;
use super::files::{Piece, Stream};
use super::jumps::{self, Jump};
use super::library::{self, Script};
use super::reader::Code;
use super::shell::{Context, Shell};
use super::variables::INHERITED;
use super::{Reach, builtins, functions, io, locate, personal, repeats, walk};
use crate::secrets;
use crate::shell::limits::{self, MAX_BYTES, MAX_FILES, Stop, Walk};
use crate::shell::runners::shortcut::{self, Activity};
use crate::shell::slice::{Aim, Cut};
use crate::shell::syntax::tree::{Node, Part, Word, bare, name_length};
use crate::shell::syntax::{self, Parsed};
use crate::shell::{Obstacle, Partial, Watchlist, literal, runners};
use crate::text::is_same;

/// Whether `$@` is tainted.
pub(super) fn has_tainted_arguments(shell: &Shell) -> bool {
    shell.variables.get("@").iter().any(|args| args.iter().any(|arg| shell.watchlist.is_tainted(*arg)))
}

/// Whether text that is not sliced has a hint or a marker, or uses a variable that the watchlist knows.
pub(super) fn is_of_interest(watchlist: &dyn Watchlist, text: Partial) -> bool {
    let is_known = |at: usize| {
        let rest = text[at + 1..].trim_start_matches('{');
        watchlist.inherited(&rest[..name_length(rest)]).is_some()
    };
    watchlist.is_worth_following(text)
        || watchlist.has_marker(&text)
        || memchr::memchr_iter(b'$', text.as_bytes()).any(is_known)
}

/// Parses text that is run one level further in, unless it is too long to read.
pub(super) fn parse<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk<Option<Parsed<'a>>> {
    shell.budget.spend(text.len() / 32)?;
    let is_tainted = shell.watchlist.is_tainted(text);
    if is_tainted {
        shell.taint();
    }
    if shell.aim == Aim::Scripts && is_of_interest(shell.watchlist, text) {
        shell.budget.extend();
        shell.aim_at_everything()?;
    }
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
            } else {
                shell.has_unread_text = true;
            }
            Ok(None)
        }
        Err(stop) => Err(stop),
    }
}

/// Makes text ready to be walked, unless it is too long to read. `is_sourced` says that it runs in this shell.
fn prepare<'a>(shell: &mut Shell<'a, '_>, code: Code<'a>, is_sourced: bool) -> Walk<Option<Script<'a>>> {
    let Code { text, has_versions, .. } = code;
    let kind = (is_sourced, shell.context.dialect);
    shell.budget.spend(shell.prepared.len() / 4)?;
    // A library that is sourced again keeps its tree, or each of its functions would have two bodies to walk.
    if let Some(&(.., script)) = shell.prepared.iter().find(|(other, was, _)| *was == kind && is_same(other, &text)) {
        return Ok(Some(script));
    }
    let is_long = (library::MIN_BYTES..=MAX_BYTES).contains(&text.len());
    let script = if is_long && !shell.is_zsh() && shell.takes_shortcuts && !has_versions {
        let script =
            shell.library.script(text, Cut { aim: shell.aim, is_sourced }, shell.watchlist, &mut shell.budget)?;
        shell.has_left_out |= !script.is_of_interest && shell.aim == Aim::Scripts;
        script
    } else {
        let Some(parsed) = parse(shell, text)? else { return Ok(None) };
        let may_skip = shell.context.is_alone && !shell.is_tainted;
        let activity = may_skip.then(|| shortcut::activity(shell.arena, &parsed, shell.watchlist));
        Script {
            tree: shell.arena.alloc(parsed.tree),
            left_unset: &[],
            is_tainted: false,
            is_of_interest: false,
            is_suspect: false,
            may_write: false,
            before_guard: None,
            activity: activity.unwrap_or(Activity::Several),
        }
    };
    shell.is_tainted |= script.is_tainted;
    shell.is_suspect |= script.is_suspect;
    if script.may_write {
        shell.budget.extend();
    }
    if script.is_of_interest {
        shell.aim_at_everything()?;
    }
    if shell.prepared.len() < MAX_FILES && (is_sourced || code.is_from_stream) {
        shell.prepared.push((text, kind, script));
    }
    Ok(Some(script))
}

fn run<'a>(shell: &mut Shell<'a, '_>, code: Code<'a>, script: Option<Script<'a>>) -> Walk {
    let Some(Script { tree, activity, .. }) = script else {
        shell.set_status(None);
        shell.variables.doubt_all();
        io::may_edit(shell, &[code.text], Reach::Nearby);
        return io::print_unknown(shell, &[]);
    };
    let Context { is_alone, is_in_loop, is_guess, .. } = shell.context;
    let may_skip = is_alone
        && shell.context.personal.profile.is_none()
        && !(is_in_loop || is_guess || shell.is_tainted || has_tainted_arguments(shell));
    if may_skip && activity == Activity::None {
        shell.set_status(None);
        return Ok(());
    }
    walk_code(shell, code, tree, may_skip && activity == Activity::OneCommand)
}

fn walk_code<'a>(shell: &mut Shell<'a, '_>, code: Code<'a>, tree: &'a Node<'a>, is_alone: bool) -> Walk {
    let enter = |context: &mut Context| {
        // Real scripts call one another more deeply than a command nests. The limit on nesting still bounds them.
        context.depth =
            if code.is_from_stream && code.text.len() >= library::MIN_BYTES { 1 } else { context.depth + 1 };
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

/// Whether this shell has surely run a library before. From now on it has.
fn is_loaded(shell: &mut Shell, script: Script) -> bool {
    // It is noted as a function that no command can name, since those are undone with their branch or process.
    let name = shell.arena.alloc_str(&[" ", &std::ptr::from_ref(script.tree).addr().to_string()].concat());
    let is_loaded = shell.variables.definitions(name).all(|body| body.is_some());
    shell.variables.define(name, Some(0));
    is_loaded
}

/// Runs text in the current shell, where what it defines may be used by any later command.
pub(super) fn evaluate<'a>(shell: &mut Shell<'a, '_>, code: impl Into<Code<'a>>) -> Walk {
    let code = code.into();
    shell.with(
        |context| (context.is_evaluated, context.is_alone) = (true, false),
        |shell| match prepare(shell, code, true)? {
            Some(script @ Script { before_guard: Some(start), .. }) if is_loaded(shell, script) => {
                walk_code(shell, code, start, false)?;
                shell.set_status(None);
                Ok(())
            }
            script => run(shell, code, script),
        },
    )
}

/// Takes `eval "$(sed -n … lib.sh)"` to define any of that file's functions. Which lines it prints is not worked out.
pub(super) fn define_extracted<'a, 'w>(shell: &mut Shell<'a, 'w>, word: Word<'a>) -> Walk {
    for part in word {
        let Part::Output { body: Node::Simple(filter) | Node::Pipeline([Node::Simple(filter), ..]), .. } = part else {
            continue;
        };
        let [program, .., file] = filter.words else {
            continue;
        };
        if !matches!(bare(program), Some("sed" | "gsed" | "awk" | "gawk" | "grep" | "head" | "tail")) {
            continue;
        }
        let file = Expander::loose(shell).text(file)?;
        for found in locate::files(shell, file)? {
            let code = read_code(shell, found.stream)?;
            let Some(Script { tree, .. }) = prepare(shell, code, true)? else { continue };
            for node in if let Node::Sequence(nodes) = tree { nodes } else { std::slice::from_ref(tree) } {
                if let Node::Function { name, body } = *node {
                    // A function or a program of that name may stay in force.
                    let is_known = functions::is_function(shell, name);
                    let mut define = |shell: &mut Shell<'a, 'w>| {
                        functions::define(shell, name, body);
                        shell.budget.spend(limits::COMMAND)
                    };
                    if is_known || runners::is_listed(name) || shell.watchlist.watches(name) {
                        shell.maybe(&mut define)
                    } else {
                        define(shell)
                    }?;
                }
            }
        }
    }
    Ok(())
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

/// A slice does not know which variables it will inherit. Those that the script sets reach its programs with a new value.
fn doubt_exported(shell: &mut Shell, left_unset: &[&str]) -> Walk {
    if left_unset.is_empty() {
        return Ok(());
    }
    for name in shell.variables.exports() {
        shell.budget.spend(1 + left_unset.len() / 16)?;
        if left_unset.contains(&name) {
            shell.variables.set_any(name, &[shell.variables.get(name), &[INHERITED]].concat());
        }
    }
    Ok(())
}

/// Runs code in a new shell, which has the `options` of its command line and `name` as its `$0`.
pub fn start_shell<'a>(
    shell: &mut Shell<'a, '_>,
    options: &[Partial<'a>],
    code: Code<'a>,
    name: Partial<'a>,
    args: &[Partial<'a>],
) -> Walk {
    let is_flag = |word: &&Partial| word.starts_with('-');
    let reads_startup_files =
        |flag: &Partial| *flag == "--login" || (!flag.starts_with("--") && flag.contains(['i', 'l']));
    let is_personal = options.iter().take_while(is_flag).any(reads_startup_files);
    // A shell that reads the person's files shares its functions with them, as a sourced script does.
    let script = shell.with(|context| context.dialect = code.dialect, |shell| prepare(shell, code, is_personal))?;
    let body = script.map_or(0, |script| std::ptr::from_ref(script.tree).addr());
    repeats::run(shell, body, args, &mut |shell, args| {
        shell.subshell(&mut |shell| {
            let weighed = shell.variables.enter_process(!code.is_from_stream || !code.text.is_known());
            shell.budget.spend(weighed * 4)?;
            doubt_exported(shell, script.map_or(&[], |script| script.left_unset))?;
            // The subshell puts the context back.
            shell.context.dialect = code.dialect;
            personal::enter(shell, shell.context.personal.profile.filter(|_| is_personal));
            builtins::take_options(shell, options);
            shell.variables.set("0", &[name]);
            shell.variables.set("BASH_SOURCE", &[name]);
            shell.variables.set("@", args);
            let enter = |context: &mut Context| {
                // A function may be called again, and then see what this run wrote.
                context.is_alone &= !context.is_in_function;
                context.is_in_stand_in = false;
                (context.is_tested, context.is_evaluated, context.is_in_function) = Default::default();
            };
            shell.with(enter, |shell| {
                if let Some(file) = shell.variables.in_environment("BASH_ENV").filter(|_| !shell.is_zsh()) {
                    shell.context.is_alone = false;
                    shell.maybe(&mut |shell| source(shell, file, &[]))?;
                }
                run(shell, code, script)
            })
        })
    })
}

/// Reads a stream that is about to be run, in any language.
pub fn read_code<'a>(shell: &mut Shell<'a, '_>, stream: Stream<'a>) -> Walk<Code<'a>> {
    let mut code = shell.files.code(stream, &mut shell.budget)?;
    if let Some(change) = code.edited_with
        && (change.has_taint() || shell.library.is_suspect(code.text, false, shell.watchlist, &mut shell.budget))
    {
        shell.taint();
        shell.doubt(Obstacle::EditedScript);
    }
    if code.text.len() <= MAX_BYTES * 2 {
        code.text = shell.files.without_crlf(code.text);
    }
    Ok(code)
}

/// A script that is not there may have been made by a program that was handed its name and tainted text.
pub fn doubt_if_made<'a>(shell: &mut Shell<'a, '_>, word: Partial<'a>) -> Walk {
    if shell.is_guess() || shell.files.edits.all.is_empty() || !word.is_known() {
        return Ok(());
    }
    let path = io::path(shell, word);
    let edited = Piece::Opened { path, content: &[], edits: (0, shell.files.edits.all.len()) };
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
    let waited = shell.files.disk.waits;
    let found = locate::files(shell, word)?;
    if found.is_empty() {
        doubt_if_made(shell, word)?;
        // While the file is on its way, doubt would only have this reading ask for files that do not exist.
        if shell.files.disk.waits == waited {
            shell.variables.doubt_all();
        }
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
