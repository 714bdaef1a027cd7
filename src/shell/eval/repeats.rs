//! Functions and scripts that a script runs again and again, as a test suite does.
//!
//! Once one has cost enough, it is walked a last time with its arguments and variables unknown. That walk covers the runs
//! after it, which are skipped. What an unknown word cannot stand for is a *clue*: a sign, the path of a script, or the name
//! of something that the run may start. A run that is handed one is still walked, and a new sign or path in a variable, a
//! file or a function makes every cover void.

use super::shell::{BranchEnd, Shell};
use super::store::{Changes, Key};
use super::{Reach, file_name, functions, io, locate};
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::Node;
use crate::shell::{Partial, literal, runners, slice};

/// The work that the runs of one function or script may take before they are covered.
const EXACT_WORK: usize = 6_000;
/// The same where they reach the watcher, to which unknown words are a reason to ask.
const EXACT_WATCHED_WORK: usize = 60_000;

#[derive(Debug, Default)]
struct Runs<'a> {
    body: usize,
    work: usize,
    is_watched: bool,
    /// Its cover ran a command or a script whose name was not known.
    is_open: bool,
    /// Its cover put a script's name together, as in `steps/$1.sh`, so that any word may be a clue.
    builds_names: bool,
    /// What the covering walk changed, with the folder that it ran in and how many clues there were by its end.
    cover: Option<(Changes<'a>, Partial<'a>, usize)>,
}

#[derive(Debug, Default)]
pub struct Repeats<'a> {
    runs: Vec<Runs<'a>>,
    signs: Vec<Partial<'a>>,
    paths: Vec<Partial<'a>>,
    /// How many commands and scripts have been run whose names were not known.
    pub unknown_names: usize,
    /// How many of those were scripts with a part of their path known.
    pub built_names: usize,
    has_cover: bool,
    /// How many calls the watcher has been told of.
    pub watched: usize,
}

impl Repeats<'_> {
    /// How many clues there have been that bear on the runs at this place.
    fn clues(&self, at: usize) -> usize {
        self.signs.len() + if self.runs[at].is_open { self.paths.len() } else { 0 }
    }
}

fn may_be_script(text: Partial) -> bool {
    // A path in a temporary folder leads to a script only if the command put one there.
    let is_path = text.starts_with(&*Partial::START) || text.starts_with("./") || text.starts_with("../");
    match file_name(text).rsplit_once('.') {
        Some((_, end)) => matches!(&*end, "sh" | "bash" | "zsh" | "py" | "js" | "mjs" | "cjs" | "ts" | "rb" | "pl"),
        None => is_path,
    }
}

/// Whether one of these variables holds a clue.
pub fn holds_clue(shell: &Shell, keys: &[Key]) -> bool {
    let mut texts = keys.iter().flat_map(|key| shell.variables.at(*key)).copied().flatten();
    texts.any(|text| text.len() < 256 && (may_be_script(*text) || shell.watchlist.has_hint(text)))
}

/// Notes text that has been put in a variable or a file.
pub fn note<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk {
    let Repeats { signs, paths, has_cover: true, .. } = &mut shell.repeats else { return Ok(()) };
    let clues = match shell.watchlist.is_worth_following(text) {
        true => signs,
        false if may_be_script(text) => paths,
        false => return Ok(()),
    };
    clues.extend((!clues.contains(&text)).then_some(text));
    shell.budget.spend(clues.len() + text.len() / 16)
}

/// Notes that a function has been given another body, which a cover that called it has not seen.
pub fn note_definition<'a>(shell: &mut Shell<'a, '_>, name: &'a str, body: &'a Node<'a>) {
    let watchlist = shell.watchlist;
    let is_clue = |text: &str| watchlist.has_hint(text) || text == "push" || text.ends_with(".sh");
    if shell.repeats.has_cover && slice::has_text(body, &is_clue) {
        shell.repeats.signs.push(Partial::from_walk(name));
    }
}

/// Whether a word, were it run, may lead to a watched program.
fn may_start(shell: &Shell, word: Partial) -> bool {
    may_be_script(word)
        || functions::is_function(shell, &word)
        || (!word.contains(['/', ' ']) && runners::is_active(&word, &word, shell.watchlist))
}

/// Runs a function or a script by `walk`, which is given the arguments to use. `body` tells one from another.
pub fn run<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    body: usize,
    args: &[Partial<'a>],
    walk: &mut dyn FnMut(&mut Shell<'a, 'w>, &[Partial<'a>]) -> Walk,
) -> Walk {
    if !shell.takes_shortcuts || shell.context.depth == 0 {
        return walk(shell, args);
    }
    let all = &mut shell.repeats.runs;
    shell.budget.spend(all.len() / 8)?;
    let at = all.iter().position(|runs| runs.body == body).unwrap_or(all.len());
    if at == all.len() {
        all.push(Runs { body, ..Runs::default() });
    }
    let Runs { work, is_watched, is_open, builds_names, ref cover, .. } = all[at];
    let may_be_open = is_open || cover.is_none();
    let is_clue = |arg: &Partial| {
        (may_be_open && may_start(shell, *arg)) || shell.watchlist.is_worth_following(*arg) || *arg == "push"
    };
    let is_costly =
        !builds_names && work > if is_watched && !shell.is_provisional() { EXACT_WATCHED_WORK } else { EXACT_WORK };
    let has_clue = is_costly && args.iter().any(is_clue);
    if !is_costly || has_clue || has_clue_as_input(shell)? {
        let (spent, watched) = (shell.budget.spent(), shell.repeats.watched);
        walk(shell, args)?;
        let runs = &mut shell.repeats.runs[at];
        runs.work += shell.budget.spent() - spent;
        runs.is_watched |= shell.repeats.watched > watched;
        // Whether the next clue matters is known only once there is a cover.
        if !has_clue || runs.cover.is_some() || is_watched {
            return Ok(());
        }
    }
    // What a run does with a stub says nothing of one without.
    let is_stubbed = shell.watchlist.main_programs().iter().any(|name| locate::stub(shell, name).is_some());
    let folder = if is_stubbed { literal("stub") } else { shell.variables.text("PWD") };
    let is_current = |(_, place, clues): &(Changes, Partial, usize)| {
        *clues == shell.repeats.clues(at) && (*place == folder || (place.starts_unknown() && folder.starts_unknown()))
    };
    if !shell.is_provisional() && !shell.repeats.runs[at].cover.as_ref().is_some_and(is_current) {
        let Repeats { unknown_names, built_names, .. } = shell.repeats;
        shell.repeats.has_cover = true;
        // It may call itself.
        shell.repeats.runs[at].cover = Some((Vec::new(), folder, shell.repeats.clues(at)));
        let changes = self::cover(shell, walk)?;
        shell.repeats.runs[at].is_open |= shell.repeats.unknown_names > unknown_names;
        shell.repeats.runs[at].cover = Some((changes, folder, shell.repeats.clues(at)));
        shell.repeats.runs[at].builds_names = shell.repeats.built_names > built_names;
        if shell.repeats.runs[at].builds_names && !has_clue {
            return walk(shell, args);
        }
    }
    // Whatever runs this may be covered in turn, and then has done what this does.
    shell.repeats.unknown_names += usize::from(shell.repeats.runs[at].is_open);
    shell.repeats.watched += usize::from(is_watched);
    if has_clue {
        return Ok(());
    }
    let changes = shell.repeats.runs[at].cover.iter().flat_map(|(changes, ..)| changes).copied().collect();
    shell.set_status(None);
    shell.join(&[shell.flow.into(), BranchEnd { changes, flow: shell.flow }])?;
    io::may_edit(shell, &[Partial::UNKNOWN], Reach::Anywhere);
    io::print_unknown(shell, args)
}

fn has_clue_as_input(shell: &mut Shell) -> Walk<bool> {
    let input = io::known_input(shell)?;
    shell.budget.copy(input.len())?;
    Ok(shell.watchlist.is_worth_following(input))
}

/// Walks a run that stands for any other, and answers with what it changes.
fn cover<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    walk: &mut dyn FnMut(&mut Shell<'a, 'w>, &[Partial<'a>]) -> Walk,
) -> Walk<Changes<'a>> {
    let mut changes = Vec::new();
    let ending = shell.branch(shell.flow, &mut |shell| {
        let weighed = shell.variables.forget_all_but_paths();
        shell.budget.spend(limits::COMMAND + weighed)?;
        let (mark, outer) = (shell.variables.mark(), shell.context);
        (shell.context.is_in_loop, shell.context.stdin, shell.context.is_captured) = (true, io::UNKNOWN, false);
        walk(shell, &[Partial::WORDS])?;
        shell.context = outer;
        changes = shell.variables.since(mark);
        shell.variables.rewind(mark);
        changes.retain(|(key, values)| shell.variables.at(*key) != *values);
        Ok(())
    })?;
    shell.flow = shell.flow.or(ending.flow);
    Ok(changes)
}
