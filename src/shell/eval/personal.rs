//! Runs the person's own aliases and functions, which the [`Profile`](crate::shell::profile::Profile) holds.
//!
//! A definition is seldom known for sure to be in force, so the name is also run as it stands. Everything in a definition
//! counts as written where its name is, so that a wrapper around a program and the program itself make one finding.

use super::shell::{Context, Shell};
use super::{builtins, functions, scripts};
use crate::shell::limits::Walk;
use crate::shell::profile::{Definition, Kind, Profile};
use crate::shell::runners;
use crate::shell::syntax::Parsed;
use crate::shell::syntax::tree::Node;
use crate::shell::{Partial, Watchlist, literal};

/// How the person's shell bears on the command being walked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Personal<'a> {
    /// Nothing in a shell that does not read the start-up files, as that of a script.
    pub profile: Option<&'a Profile>,
    /// The definitions that are being run, the innermost last.
    pub running: &'a [&'a Definition],
    /// One of those has the name of a program, which is judged anyway. What is unclear in it is not worth a question.
    pub is_in_wrapper: bool,
}

fn relevant<'a>(profile: &'a Profile, name: &str, watchlist: &dyn Watchlist) -> Vec<&'a Definition> {
    profile.relevant(name, || runners::is_known(name, watchlist), watchlist)
}

/// Whether any command of a text starts with a name that has to be followed.
pub fn is_named_in<'a>(
    parsed: &Parsed<'a>,
    profile: &Profile,
    watchlist: &dyn Watchlist,
    arena: &'a bumpalo::Bump,
) -> bool {
    let mut names = parsed.commands.iter().filter_map(|simple| super::constant(arena, simple.split().1.first()?));
    names.any(|name| !relevant(profile, &name, watchlist).is_empty())
}

/// Enters a shell that has the person's definitions and options.
pub fn enter<'a>(shell: &mut Shell<'a, '_>, profile: Option<&'a Profile>) {
    let profile = profile.filter(|profile| profile.dialect == shell.context.dialect);
    shell.context.personal = Personal { profile, ..Personal::default() };
    if shell.is_zsh() {
        profile
            .into_iter()
            .flat_map(Profile::options)
            .for_each(|(name, is_on)| builtins::set_option(shell, name, is_on));
    }
}

/// Runs a command as each thing that its name may mean.
pub fn invoke<'a>(shell: &mut Shell<'a, '_>, argv: &[Partial<'a>]) -> Walk {
    let (name, Personal { profile, running, .. }) = (argv[0], shell.context.personal);
    let Some(profile) = profile else { return functions::call_or_launch(shell, argv) };
    if let [_, next, ..] = argv
        && profile.expands_next_word(&name)
        && !relevant(profile, next, shell.watchlist).is_empty()
    {
        shell.maybe(&mut |shell| shell.subshell(&mut |shell| invoke(shell, &argv[1..])))?;
    }
    let mut definitions = relevant(profile, &name, shell.watchlist);
    definitions.retain(|definition| match definition.kind {
        // An alias is not expanded within itself.
        Kind::Alias => !running.iter().any(|outer| outer.kind == Kind::Alias && name == &*outer.name),
        Kind::Function => shell.variables.definitions(&name).any(|body| body.is_none()),
    });
    if definitions.is_empty() {
        return functions::call_or_launch(shell, argv);
    }
    let is_wrapper = runners::is_known(&name, shell.watchlist) || functions::is_function(shell, &name);
    let is_sure = !is_wrapper && profile.is_sure_of(definitions[0]);
    shell.one_of(definitions.len() + usize::from(!is_sure), &mut |shell, at| {
        let definition = definitions.get(at).copied();
        let running = &*shell.arena.alloc_slice_copy(&[running, definition.as_slice()].concat());
        let enter = |context: &mut Context<'a>| {
            context.is_alternative |= at > 0;
            context.personal.running = running;
            context.personal.is_in_wrapper |= is_wrapper && definition.is_some();
        };
        shell.with(enter, |shell| match definition {
            Some(definition) => run(shell, definition, argv),
            None => functions::call_or_launch(shell, argv),
        })
    })
}

fn run<'a>(shell: &mut Shell<'a, '_>, definition: &'a Definition, argv: &[Partial<'a>]) -> Walk {
    let text = Partial::from_walk(&definition.text);
    if definition.kind == Kind::Function {
        return body(shell, text)?.map_or(Ok(()), |body| functions::call(shell, body, argv));
    }
    // The words of an alias take the place of its name, so a `$1` in it is not one of these arguments.
    let outer = shell.variables.saved(ARGUMENTS);
    shell.variables.set(ARGUMENTS, &argv[1..]);
    shell.variables.note_array(shell.variables.get(ARGUMENTS)[0]);
    let rest = if argv.len() > 1 { REST } else { Partial::EMPTY };
    if let Some(line) = body(shell, Partial::concat(shell.arena, &[text, rest]))? {
        super::walk::node(shell, line)?;
    }
    shell.variables.restore(&outer);
    Ok(())
}

/// The variable that holds the words after an alias, and the text that adds them to it.
const ARGUMENTS: &str = "_alias_arguments";
const REST: Partial = literal(" \"${_alias_arguments[@]}\"");

/// A definition is parsed once, so that recursion can be told by its body.
fn body<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk<Option<&'a Node<'a>>> {
    shell.budget.copy(text.len() + shell.definitions.len())?;
    if let Some(&(_, tree)) = shell.definitions.iter().find(|(known, _)| *known == text) {
        return Ok(Some(tree));
    }
    let tree = scripts::parse(shell, text)?.map(|parsed| &*shell.arena.alloc(parsed.tree));
    shell.definitions.extend(tree.map(|tree| (text, tree)));
    Ok(tree)
}
