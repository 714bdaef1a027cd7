//! What the watcher is told of each run of a watched program.
//!
//! A [`Call`] also lets it read the variables, files and input that the program would see, on the walk's own budget.

use super::disk::Found;
use super::files::{Files, Piece, Stream};
use super::flow::{Flow, Tracked};
use super::notes::{Change, Note};
use super::shell::Shell;
use super::tasks::Task;
use super::variables::Variables;
use super::{io, paths, scripts};
use crate::shell::limits::{self, Budget, Walk};
use crate::shell::{Partial, PartialBuf};
use bumpalo::Bump;

type Read<'a> = fn(&mut Files<'a>, Stream<'a>, &mut Budget) -> Walk<Partial<'a>>;

/// One run of a watched program.
#[derive(Debug)]
pub struct Call<'c, 'a> {
    pub program: &'c str,
    pub args: &'c [Partial<'a>],
    pub is_in_loop: bool,
    /// The words were only handed to a program that may or may not run them.
    pub is_guess: bool,
    /// Another reading of the call before it at the same `site`.
    pub is_alternative: bool,
    pub site: usize,
    pub task: Option<Task<'a>>,
    /// Its errors go with its output to a pipe or a file, so that only a part of one may be seen.
    pub has_filtered_errors: bool,
    may_have_moved: bool,
    trial: &'c mut Option<bool>,
    arena: &'a Bump,
    stdin: Stream<'a>,
    variables: &'c Variables<'a>,
    files: &'c mut Files<'a>,
    budget: &'c mut Budget,
    flow: Flow,
}

impl<'a> Call<'_, 'a> {
    /// Where to put new words, which last as long as the walk.
    pub fn arena(&self) -> &'a Bump {
        self.arena
    }

    /// A variable's text in the program's environment, if the command or the caller gives it one.
    pub fn variable(&self, name: &str) -> Option<Partial<'a>> {
        self.variables.in_environment(name)
    }

    /// Whether the watcher is to keep what it has found in this call. If not, the walk only needed to know that there was
    /// something, and will come to the call again.
    pub fn is_for_the_record(&mut self) -> bool {
        self.trial.as_mut().map(|is_heard| *is_heard = true).is_none()
    }

    /// Has the walk work out what the command's exit status will prove of this call.
    pub fn track(&mut self, tracked: Tracked) {
        self.flow = self.flow.after(tracked);
    }

    pub fn has_input(&self) -> bool {
        !matches!(self.stdin, [Piece::Text(Partial::WORDS)])
    }

    /// The text of a file, or of standard input for `-`: a hole where it cannot be read.
    pub fn read(&mut self, path: Partial) -> Partial<'a> {
        self.read_by(path, Files::read)
    }

    /// The same for text that is only shown, and decides nothing. It is given up sooner.
    pub fn quote(&mut self, path: Partial) -> Partial<'a> {
        self.read_by(path, Files::quote)
    }

    fn read_by(&mut self, path: Partial, read: Read<'a>) -> Partial<'a> {
        let stream = match io::is_stdin(&path) {
            true => Ok(self.stdin),
            false => self.files.open(self.path(self.variables.text("PWD"), path), self.budget),
        };
        let text = stream.and_then(|stream| read(self.files, stream, self.budget)).unwrap_or(Partial::UNKNOWN);
        if self.afford(text.len() / 4) { text } else { Partial::UNKNOWN }
    }

    /// Pays for the watcher's own work. Once this fails, the walk ends at its limit.
    pub fn afford(&mut self, units: usize) -> bool {
        self.budget.spend(units).is_ok()
    }
}

/// What tells where a call lands. It only adds detail, so it never makes the walk end at a limit.
impl<'a> Call<'_, 'a> {
    /// The folder that the program runs in.
    pub fn folder(&self) -> Partial<'a> {
        if self.may_have_moved { Partial::UNKNOWN } else { self.variables.text("PWD") }
    }

    /// `path` from `folder`.
    pub fn path(&self, folder: Partial, path: Partial) -> Partial<'a> {
        self.files.path(folder, path)
    }

    /// The file on disk at a [`Self::path`], if it has fewer than `limit` bytes.
    pub fn look(&mut self, path: Partial, limit: u32) -> Found<'a> {
        self.files.reads += 1;
        if !self.spare(limits::COMMAND * 4 + self.files.history_cost()) {
            Found::Unknown
        } else if self.files.may_have_changed(path) {
            Found::Changed
        } else {
            self.files.disk.look(path, limit)
        }
    }

    /// Where the folder at a [`Self::path`] really is, with every link followed.
    pub fn real_path(&mut self, folder: Partial) -> Found<'a> {
        match self.files.disk.real_path(folder) {
            Found::Text(real) => {
                Found::Text(paths::with_slashes(self.arena, Partial::clean(self.arena, real)).as_str())
            }
            found => found,
        }
    }

    /// What the command has done to git repositories before this call.
    pub fn notes(&self) -> &[Note<'a>] {
        &self.files.notes
    }

    /// Whether a change has surely been made to this call's repository. Another folder may or may not be in that one.
    pub fn is_sure_of(&self, note: &Note) -> bool {
        let folder = self.folder();
        let is_placed = folder.strip_prefix(&Partial::START).unwrap_or(folder).is_known();
        note.is_certain && note.folder == folder && is_placed && self.variable("GIT_DIR").is_none()
    }

    /// Notes what this call may do to the repository of its folder.
    pub fn note(&mut self, change: Change<'a>) {
        let folder = self.variables.text("PWD");
        self.files.notes.push(Note { folder, change, is_certain: false, site: None });
    }

    /// Pays for work that can be done without, up to a limit of its own.
    pub fn spare(&mut self, units: usize) -> bool {
        self.files.detail_work = limits::DETAILS.min(self.files.detail_work + units);
        self.files.detail_work < limits::DETAILS
    }
}

/// Tells the watcher of a call, and runs any shell text that it hands back.
pub fn report<'a>(shell: &mut Shell<'a, '_>, program: &str, args: &[Partial<'a>]) -> Walk {
    // What a guess passes over, a known word in its place might not.
    if args.iter().any(|arg| arg.has_taint()) {
        shell.note_tainted_name();
    }
    let Shell { arena, context, variables, files, budget, watcher, flow, repeats, .. } = shell;
    budget.spend(limits::COMMAND * 4 + args.iter().map(|arg| limits::WORD + arg.len() / 4).sum::<usize>())?;
    let mut call = Call {
        program,
        args,
        is_in_loop: context.is_in_loop,
        is_guess: context.is_guess,
        is_alternative: context.is_alternative,
        site: context.task.and_then(|task| task.site).unwrap_or(context.site),
        task: context.task.copied(),
        has_filtered_errors: context.is_captured && context.merges_errors,
        may_have_moved: context.may_have_moved || context.is_guess,
        trial: &mut repeats.trial,
        arena,
        stdin: context.stdin,
        variables,
        files,
        budget,
        flow: Flow::either(flow.all()),
    };
    let handoff = watcher.call(&mut call);
    *flow = call.flow;
    if let Some(handoff) = handoff {
        let kept = |text: &PartialBuf| Partial::concat(arena, &[text.as_word()]);
        let (text, args) = (kept(&handoff.text), Vec::from_iter(handoff.args.iter().map(kept)));
        scripts::child_shell(shell, text, &args)?;
    }
    shell.budget.spend(1)
}
