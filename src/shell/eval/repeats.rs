//! Functions and scripts that a script runs again and again, as a test suite does.
//!
//! Once one has cost enough, it is walked a last time with its arguments and variables unknown. That walk is a *cover* for
//! the runs after it, which are skipped. It is first made as a trial, of which the watcher keeps nothing: where there is
//! something to hear, unknown words would be a reason to ask, so the runs go on being walked as they are.
//!
//! What an unknown word cannot stand for is a *clue*: a sign, the path of a script, or the name of something that the run
//! may start. Runs that are handed a sign have a cover of their own, with tainted words in those places. A run that is
//! handed another clue is still walked, and a new sign or path in a variable, a file or a function makes every cover void.

use super::files::Piece;
use super::shell::{BranchEnd, Shell};
use super::store::{Changes, Key};
use super::{Reach, file_name, functions, io, locate};
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::Node;
use crate::shell::{Partial, literal, runners, slice};

/// The work that the runs of one function or script may take before they are covered.
const EXACT_WORK: usize = 6_000;
/// The same where a trial has been heard.
const EXACT_HEARD_WORK: usize = 60_000;

/// Which of a run's arguments have a sign, a bit each. The lowest is for its input.
type Signs = u32;

#[derive(Debug)]
struct Cover<'a> {
    changes: Changes<'a>,
    folder: Partial<'a>,
    /// How many clues there were by its end.
    clues: usize,
    signs: Signs,
    /// How many covers were begun before it.
    number: usize,
}

#[derive(Debug, Default)]
struct Attempt<'a> {
    cover: Option<Cover<'a>>,
    is_heard: bool,
}

#[derive(Debug, Default)]
struct Runs<'a> {
    body: usize,
    work: usize,
    /// An exact run has lost track of tainted text that goes into a file.
    spills: bool,
    /// A cover has shown that it runs no command or script whose name is not known.
    is_closed: bool,
    /// Its cover put a script's name together, as in `steps/$1.sh`, so that any word may be a clue.
    builds_names: bool,
    /// For the runs without a sign, and for those with one.
    attempts: [Attempt<'a>; 2],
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
    covers: usize,
    /// Within a trial, whether there has been anything for the watcher to hear. The rest of it is then skipped.
    pub trial: Option<bool>,
}

impl Repeats<'_> {
    /// How many clues there have been that bear on the runs at this place.
    fn clues(&self, at: usize) -> usize {
        self.signs.len() + if self.runs[at].is_closed { 0 } else { self.paths.len() }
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

/// Whether text has a sign or a hint, or may be an address that a watched program gave.
fn may_lead_on(shell: &Shell, text: Partial) -> bool {
    shell.watchlist.is_worth_following(text) || text.has(Partial::ANSWER)
}

/// Whether one of these variables holds a clue.
pub fn holds_clue(shell: &Shell, keys: &[Key]) -> bool {
    let mut texts = keys.iter().flat_map(|key| shell.variables.at(*key)).copied().flatten();
    texts.any(|text| text.len() < 256 && (may_be_script(*text) || shell.watchlist.has_hint(text)))
}

/// Notes text that has been put in a variable or a file.
pub fn note<'a>(shell: &mut Shell<'a, '_>, text: Partial<'a>) -> Walk {
    if shell.repeats.covers == 0 {
        return Ok(());
    }
    let is_sign = may_lead_on(shell, text);
    let Repeats { signs, paths, .. } = &mut shell.repeats;
    let clues = match is_sign {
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
    if shell.repeats.covers > 0 && slice::has_text(body, &is_clue) {
        shell.repeats.signs.push(Partial::from_walk(name));
    }
}

/// Whether a word, were it run, may lead to a watched program.
pub fn may_start(shell: &Shell, word: Partial) -> bool {
    may_be_script(word)
        || functions::is_function(shell, &word)
        || (!word.contains(['/', ' ']) && runners::is_active(&word, &word, shell.watchlist))
}

type Run<'r, 'a, 'w> = &'r mut dyn FnMut(&mut Shell<'a, 'w>, &[Partial<'a>]) -> Walk;

/// Runs a function or a script by `walk`, which is given the arguments to use. `body` tells one from another.
pub fn run<'a, 'w>(shell: &mut Shell<'a, 'w>, body: usize, args: &[Partial<'a>], walk: Run<'_, 'a, 'w>) -> Walk {
    if !shell.takes_shortcuts || shell.context.depth == 0 {
        return walk(shell, args);
    }
    let all = &mut shell.repeats.runs;
    shell.budget.spend(all.len() / 8)?;
    let at = all.iter().position(|runs| runs.body == body).unwrap_or(all.len());
    if at == all.len() {
        all.push(Runs { body, ..Runs::default() });
    }
    if let Some(changes) = covered(shell, at, args, walk)? {
        // Whatever runs this may be covered in turn, and then has done what this does.
        shell.repeats.unknown_names += usize::from(!shell.repeats.runs[at].is_closed);
        shell.set_status(None);
        shell.join(&[shell.flow.into(), BranchEnd { changes, flow: shell.flow }])?;
        io::may_edit(shell, &[Partial::UNKNOWN], Reach::Anywhere);
        return io::print_unknown(shell, args);
    }
    let (spent, spills) = (shell.budget.spent(), shell.files.spills);
    walk(shell, args)?;
    let runs = &mut shell.repeats.runs[at];
    runs.work += shell.budget.spent() - spent;
    runs.spills |= shell.files.spills > spills;
    Ok(())
}

/// Where a run is handed signs, unless it has too many arguments to say.
fn signs(shell: &mut Shell, args: &[Partial]) -> Walk<Option<Signs>> {
    let input = io::known_input(shell)?;
    shell.budget.copy(input.len() + args.iter().map(|arg| 16 + arg.len()).sum::<usize>())?;
    let places = [input].into_iter().chain(args.iter().copied()).enumerate();
    let mut signed = places.filter(|(_, text)| may_lead_on(shell, *text));
    Ok(signed.try_fold(0, |signs, (at, _)| Some(signs | Signs::checked_shl(1, at as u32)?)))
}

/// What a run changes, if a cover stands for it. One is made if it is due.
fn covered<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    at: usize,
    args: &[Partial<'a>],
    walk: Run<'_, 'a, 'w>,
) -> Walk<Option<Changes<'a>>> {
    let Runs { work, builds_names, .. } = shell.repeats.runs[at];
    if work <= EXACT_WORK || builds_names || args.iter().any(|arg| arg.starts_with("push")) {
        return Ok(None);
    }
    let Some(signs) = signs(shell, args)? else { return Ok(None) };
    let kind = usize::from(signs != 0);
    // What a run does with a stub says nothing of one without.
    let is_stubbed = shell.watchlist.main_programs().iter().any(|name| locate::stub(shell, name).is_some());
    let folder = if is_stubbed { literal("stub") } else { shell.variables.text("PWD") };
    let Attempt { ref cover, is_heard } = shell.repeats.runs[at].attempts[kind];
    let is_current = |cover: &Cover| {
        (cover.clues == shell.repeats.clues(at) && cover.signs & signs == signs)
            && (cover.folder == folder || (cover.folder.starts_unknown() && folder.starts_unknown()))
    };
    // A reading that waits for a file is only there to find out which others it needs.
    if !shell.is_provisional() && !cover.as_ref().is_some_and(is_current) {
        if is_heard && (signs != 0 || work <= EXACT_HEARD_WORK || shell.repeats.trial.is_some()) {
            return Ok(None);
        }
        let signs = signs | cover.as_ref().map_or(0, |cover| cover.signs);
        if !make_cover(shell, at, signs, folder, walk)? {
            return Ok(None);
        }
    }
    let Runs { is_closed, builds_names, ref attempts, .. } = shell.repeats.runs[at];
    if builds_names || (!is_closed && args.iter().any(|arg| may_start(shell, *arg))) {
        return Ok(None);
    }
    Ok(Some(attempts[kind].cover.iter().flat_map(|cover| &cover.changes).copied().collect()))
}

/// Answers with whether it could be made.
fn make_cover<'a, 'w>(
    shell: &mut Shell<'a, 'w>,
    at: usize,
    signs: Signs,
    folder: Partial<'a>,
    walk: Run<'_, 'a, 'w>,
) -> Walk<bool> {
    let Repeats { unknown_names, built_names, covers: number, trial: outer, .. } = shell.repeats;
    let (kind, files, edits) = (usize::from(signs != 0), shell.files.mark(), shell.files.edits.all.len());
    let (clues, spills) = (shell.repeats.clues(at), shell.files.spills);
    let attempt = &mut shell.repeats.runs[at].attempts[kind];
    let is_first = attempt.cover.is_none();
    // It may call itself.
    attempt.cover = Some(Cover { changes: Vec::new(), folder, clues, signs, number });
    (shell.repeats.trial, shell.repeats.covers) = ((!attempt.is_heard).then_some(false), number + 1);
    let changes = cover(shell, signs, walk)?;
    // With known words, the run might have said which file gets what.
    let loses_track = !shell.repeats.runs[at].spills && shell.files.spills > spills;
    if std::mem::replace(&mut shell.repeats.trial, outer).is_some_and(|is_heard| is_heard || loses_track) {
        shell.files.rewind(files, edits);
        shell.files.spills = spills;
        for attempt in shell.repeats.runs.iter_mut().flat_map(|runs| &mut runs.attempts) {
            attempt.cover.take_if(|cover| cover.number >= number);
        }
        shell.repeats.runs[at].attempts[kind].is_heard = true;
        return Ok(false);
    }
    let runs = &mut shell.repeats.runs[at];
    let was_closed = runs.is_closed || (is_first && runs.attempts[1 - kind].cover.is_none());
    runs.is_closed = was_closed && shell.repeats.unknown_names == unknown_names;
    runs.builds_names = shell.repeats.built_names > built_names;
    let clues = shell.repeats.clues(at);
    shell.repeats.runs[at].attempts[kind].cover = Some(Cover { changes, folder, clues, signs, number });
    Ok(true)
}

/// Walks a run that stands for any other with these signs, and answers with what it changes.
fn cover<'a, 'w>(shell: &mut Shell<'a, 'w>, signs: Signs, walk: Run<'_, 'a, 'w>) -> Walk<Changes<'a>> {
    let word = |at: u32| if signs >> at & 1 == 1 { Partial::TAINTED } else { Partial::UNKNOWN };
    let args = Vec::from_iter((1..Signs::BITS - signs.leading_zeros()).map(word).chain([Partial::WORDS]));
    let (stdin, mut changes) = (&*shell.arena.alloc([Piece::Text(word(0))]), Vec::new());
    let is_trial = shell.repeats.trial.is_some();
    let ending = shell.branch(shell.flow, &mut |shell| {
        let weighed = shell.variables.forget_all_but_paths();
        shell.budget.spend(limits::COMMAND + weighed)?;
        let (mark, outer) = (shell.variables.mark(), shell.context);
        (shell.context.is_in_loop, shell.context.stdin, shell.context.is_captured) = (true, stdin, false);
        walk(shell, &args)?;
        shell.context = outer;
        changes = shell.variables.since(mark);
        shell.variables.rewind(mark);
        changes.retain(|(key, values)| shell.variables.at(*key) != *values);
        Ok(())
    })?;
    shell.flow = if is_trial { shell.flow } else { shell.flow.or(ending.flow) };
    Ok(changes)
}
