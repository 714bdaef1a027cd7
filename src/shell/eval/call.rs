//! What the watcher is told of each run of a watched program.

use super::command::is_stdin;
use super::files::{Files, Piece, Stream};
use super::flow::{Flow, Tracked};
use super::paths;
use super::shell::Shell;
use super::variables::Variables;
use crate::shell::limits::{self, Budget, Walk};
use crate::shell::{Setting, hole};
use bumpalo::Bump;

/// One run of a watched program.
pub struct Call<'c, 'a> {
    pub program: &'c str,
    pub args: &'c [&'a str],
    pub is_in_loop: bool,
    /// The words were only handed to a program that may or may not run them.
    pub is_guess: bool,
    /// Another reading of the call before it at the same `site`.
    pub is_alternative: bool,
    pub site: usize,
    pub setting: Setting<'a>,
    arena: &'a Bump,
    stdin: Stream<'a>,
    variables: &'c Variables<'a>,
    files: &'c mut Files<'a>,
    budget: &'c mut Budget,
    tracked: Vec<Tracked>,
}

impl<'a> Call<'_, 'a> {
    /// A variable's text in the program's environment, if the command or the caller gives it one.
    pub fn variable(&self, name: &str) -> Option<&'a str> {
        self.variables.in_environment(name)
    }

    /// Has the walk work out what the command's exit status will prove of this call.
    pub fn track(&mut self, tracked: Tracked) {
        self.tracked.push(tracked);
    }

    pub fn has_input(&self) -> bool {
        !matches!(self.stdin, [Piece::Text(hole::MANY)])
    }

    /// The text of a file, or of standard input for `-`: a hole where it cannot be read.
    pub fn read(&mut self, path: &str) -> &'a str {
        let stream = match is_stdin(path) {
            true => Ok(self.stdin),
            false => self.files.open(paths::resolve(self.arena, self.variables.text("PWD"), path), self.budget),
        };
        let text = stream.and_then(|stream| self.files.read(stream, self.budget)).unwrap_or(hole::ONE);
        if self.afford(text.len() / 4) { text } else { hole::ONE }
    }

    /// Pays for the watcher's own work. Once this fails, the walk ends at its limit.
    pub fn afford(&mut self, units: usize) -> bool {
        self.budget.spend(units).is_ok()
    }
}

impl<'a> Shell<'a, '_> {
    /// Tells the watcher of a call, and runs any shell text that it hands back.
    pub fn report(&mut self, program: &str, args: &[&'a str]) -> Walk {
        self.budget.spend(limits::COMMAND * 4 + args.iter().map(|arg| limits::WORD + arg.len() / 4).sum::<usize>())?;
        let Self { context, variables, files, budget, .. } = self;
        let mut call = Call {
            program,
            args,
            is_in_loop: context.is_in_loop,
            is_guess: context.is_guess,
            is_alternative: context.is_alternative,
            site: context.site,
            setting: self.setting,
            arena: self.arena,
            stdin: context.stdin,
            variables,
            files,
            budget,
            tracked: Vec::new(),
        };
        let handoff = self.watcher.call(&mut call);
        self.flow = call.tracked.into_iter().fold(Flow::either(self.flow.all()), Flow::after);
        if let Some(handoff) = handoff {
            let args: Vec<&str> = handoff.args.iter().map(|arg| &*self.arena.alloc_str(arg)).collect();
            self.child_shell(self.arena.alloc_str(&handoff.text), "sh", &args)?;
        }
        self.budget.spend(1)
    }
}
