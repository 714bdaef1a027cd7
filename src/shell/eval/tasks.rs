//! What a task runner needs of the walk: its files, and a way to run its steps under the task's name.

use super::disk::Found;
use super::flow::Flow;
use super::shell::{Context, Shell, Step};
use crate::shell::limits::{self, MAX_BYTES, Stop, Walk};
use crate::shell::{Obstacle, Partial};

/// The task by which a command comes to be run.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// The outermost runner and its goal, such as `make release`.
    pub started: Partial<'a>,
    /// The script, target or recipe whose text holds the command.
    pub name: Partial<'a>,
    /// Where that text has several readings, the one place that they all count as.
    pub site: Option<usize>,
}

/// What a look for a runner's file finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sought<'a> {
    /// Where it may hold one of several texts, they follow one another.
    Text {
        text: Partial<'a>,
        has_versions: bool,
    },
    Missing,
    /// It has yet to be fetched, or is too long to read. Either way no other file stands in for it.
    Unread,
}

impl<'a, 'w> Shell<'a, 'w> {
    /// The file of tasks at a resolved path, as it is at this point of the command. A sign in it taints nothing, since
    /// it may belong to a task that is not run.
    pub fn task_file(&mut self, path: Partial<'a>) -> Walk<Sought<'a>> {
        self.budget.spend(limits::COMMAND + path.len())?;
        let stream = self.files.open(path, &mut self.budget)?;
        let code = self.files.code(stream, &mut self.budget)?;
        let text = code.text;
        if (code.edited_with.is_some_and(Partial::has_taint) && self.may_have_changed(path)) || text.has_taint() {
            self.taint();
            self.doubt(if text.has_taint() { Obstacle::UnknownCommand } else { Obstacle::EditedScript });
        }
        self.budget.spend(text.len() / 64)?;
        Ok(if self.files.disk.waits_for(path) {
            Sought::Unread
        } else if text.is_unknown() {
            Sought::Missing
        } else if text.len() > MAX_BYTES {
            if self.watchlist.has_sign(&text) {
                self.doubt(Obstacle::Unread(Stop::Size));
            }
            Sought::Unread
        } else {
            let text = text.strip_prefix("\u{feff}").unwrap_or(text);
            let text = self.files.without_crlf(text);
            Sought::Text { text, has_versions: code.has_versions }
        })
    }

    /// The names in a folder on disk. Nothing, while they have yet to be fetched.
    pub fn names_in(&mut self, folder: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let Found::Text(names) = self.files.disk.list(folder) else { return Ok(Vec::new()) };
        self.budget.scan(names.len())?;
        Ok(Partial::clean(self.arena, names).lines().collect())
    }

    /// Whether a file or a listing has yet to be fetched, so that the command will be read again.
    pub fn is_waiting(&self) -> bool {
        self.is_provisional()
    }

    /// Whether the command has written to a resolved path, or handed it to a program.
    pub fn may_have_changed(&mut self, path: Partial) -> bool {
        self.files.may_have_changed(path)
    }

    pub fn task(&self) -> Option<Task<'a>> {
        self.context.task.copied()
    }

    /// Runs one reading of a task's text, as a process of its own.
    pub fn as_task(&mut self, task: Task<'a>, is_alternative: bool, walk: Step<'_, 'a, 'w>) -> Walk {
        let task = &*self.arena.alloc(task);
        let enter = |context: &mut Context<'a>| {
            context.task = Some(task);
            context.is_alternative |= is_alternative;
            // Tasks call one another more deeply than shells do. The limit on nesting still bounds them.
            context.depth = context.depth.saturating_sub(1);
        };
        self.with(enter, |shell| shell.subshell(walk))
    }

    /// Runs `walk` with each number below `count`, for as long as it succeeds. The runner itself may fail at any point.
    pub fn in_turn(&mut self, count: usize, walk: &mut dyn FnMut(&mut Self, usize) -> Walk) -> Walk {
        let mut failed = self.flow.all();
        self.flow = Flow::ok(failed);
        for at in 0..count {
            self.with(|context| context.is_alone &= count == 1, |shell| walk(shell, at))?;
            failed = failed.or(self.flow.all());
            self.flow = Flow::ok(self.flow.ok);
        }
        self.flow.failed = failed;
        Ok(())
    }
}
