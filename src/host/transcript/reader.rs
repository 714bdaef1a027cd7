//! Makes records of the calls in transcripts, a line at a time.

use super::answer::{answered, lost};
use super::row::{Block, Damaged, Field, Row};
use crate::api::guard::Decision;
use crate::api::journal::Guarded;
use crate::guard::Guard;
use crate::host::{Action, Event, Start, Tracker, notification};
use crate::journal::{Origin, Outcome, Record, TaskEnd};
use serde::Deserialize;
use std::collections::VecDeque;

/// Past this many calls that wait for their end, or this much of their text, the oldest is taken to have none.
const MAX_OPEN: usize = 1024;
const MAX_OPEN_BYTES: usize = 16 * 1024 * 1024;
/// A task's end may be told before its start, or in the transcript of its subagent's parent. So many are remembered.
const MAX_TASK_ENDS: usize = 4096;
/// An id is not masked, so one that is longer than any of the host's makes its line a damaged one.
const MAX_ID_BYTES: usize = 256;
const NOTIFICATION: &str = "<task-notification>";
/// The host's tools that stop a task, and those that tell how one stands, under the names that they have had.
const STOPPERS: [&str; 3] = ["TaskStop", "KillShell", "KillBash"];
const WATCHERS: [&str; 2] = ["TaskOutput", "BashOutput"];

/// Takes what a [`Reader`] finds.
pub trait Sink {
    /// Whether to make a record of this call. It is asked once for each copy of the call.
    fn wants(&mut self, origin: &Origin) -> bool;
    /// `ended_ms` is the time of the call's result, if it has one.
    fn take(&mut self, record: Record, ended_ms: Option<i64>);
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'l"))]
struct ShellInput<'l> {
    command: Field<'l>,
    description: Field<'l>,
}

#[derive(Debug, Default)]
pub struct Reader {
    /// It has no rules, no environment and no files: today's say nothing of the day on which a command ran.
    guard: Guard,
    /// The calls that wait for their result, and those that have become tasks, with the time of their result.
    open: VecDeque<(Record, Option<i64>)>,
    open_bytes: usize,
    /// The calls about a task that wait for their result: each id, the task, and whether the call stops it.
    about_tasks: VecDeque<(String, String, bool)>,
    /// Each with its conversation.
    task_ends: VecDeque<(String, TaskEnd)>,
}

fn remember<T>(recent: &mut VecDeque<T>, item: T, most: usize) {
    recent.truncate(most - 1);
    recent.push_front(item);
}

impl Reader {
    /// Reads one line of a transcript, with or without its line ending.
    pub fn line(&mut self, line: &[u8], sink: &mut dyn Sink) -> Result<(), Damaged> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        Row::read(str::from_utf8(line).map_err(|_| Damaged)?, |row| self.row(row, sink))?
    }

    /// Ends a transcript. The next line is of another one.
    pub fn end(&mut self, sink: &mut dyn Sink) {
        while !self.open.is_empty() {
            self.give_up_oldest(sink);
        }
        self.about_tasks.clear();
    }

    fn row(&mut self, row: &Row, sink: &mut dyn Sink) -> Result<(), Damaged> {
        let blocks = |kind: &'static str| row.message().blocks.iter().filter(move |block| block.kind.text() == kind);
        match &*row.kind.text() {
            "assistant" => return blocks("tool_use").try_for_each(|block| self.call(row, block, sink)),
            "user" => {
                blocks("tool_result").for_each(|block| self.result(row, block, sink));
                self.notified(row, &row.message().text, sink);
                blocks("text").for_each(|block| self.notified(row, &block.text.text(), sink));
            }
            "queue-operation" => self.notified(row, &row.content.text(), sink),
            "attachment" if row.attachment.json().contains(NOTIFICATION) => {
                self.notified(row, row.attachment.value()["prompt"].as_str().unwrap_or_default(), sink);
            }
            _ => {}
        }
        Ok(())
    }

    fn call(&mut self, row: &Row, block: &Block, sink: &mut dyn Sink) -> Result<(), Damaged> {
        let (tool, id) = (block.name.text(), block.id.text());
        let is_stopper = STOPPERS.contains(&&*tool);
        if is_stopper || WATCHERS.contains(&&*tool) {
            let input = block.input.value();
            let task = ["task_id", "shell_id", "bash_id"].iter().find_map(|name| input[name].as_str());
            remember(&mut self.about_tasks, (id.into(), task.unwrap_or_default().into(), is_stopper), MAX_OPEN);
            return Ok(());
        }
        let input: ShellInput = if Action::is_shell(&tool) { block.input.object() } else { ShellInput::default() };
        let text = if Action::may_write(&tool) { block.input.json().into() } else { input.command.text() };
        let Some(action) = Action::of(&tool, &text) else { return Ok(()) };
        let (session, agent) = (row.session_id.text(), row.agent_id.text());
        let origin = Origin {
            id: &id,
            start_ms: row.time().ok_or(Damaged)?,
            session: &session,
            folder: &row.cwd.text(),
            tool: &tool,
            description: &input.description.text(),
            agent: Some(&*agent).filter(|agent| !agent.is_empty()),
            plugin: None,
        };
        if id.is_empty() || id.len().max(session.len()).max(tool.len()) > MAX_ID_BYTES {
            return Err(Damaged);
        } else if !sink.wants(&origin) {
            return Ok(());
        }
        let verdict = action.judge_with(&self.guard, |_| None);
        if action.is_logged(verdict.is_some()) {
            let guarded = verdict.map(|verdict| Guarded { decision: Decision::Pass, writes: verdict.writes });
            let mut tracker = Tracker::begin(Start { origin, action, is_inline: false });
            guarded.iter().for_each(|guarded| tracker.hear(Event::Judged(guarded)));
            self.hold(tracker.finish().record, None, sink);
        }
        Ok(())
    }

    fn hold(&mut self, record: Record, answered_ms: Option<i64>, sink: &mut dyn Sink) {
        self.open_bytes += record.command.len();
        self.open.push_back((record, answered_ms));
        while self.open.len() > MAX_OPEN || self.open_bytes > MAX_OPEN_BYTES {
            self.give_up_oldest(sink);
        }
    }

    fn release(&mut self, at: usize) -> Option<(Record, Option<i64>)> {
        self.open.remove(at).inspect(|(record, _)| self.open_bytes -= record.command.len())
    }

    fn give_up_oldest(&mut self, sink: &mut dyn Sink) {
        let Some((record, answered_ms)) = self.release(0) else { return };
        let record = match answered_ms {
            Some(_) => Record { outcome: Outcome::Unknown, ..record },
            None => lost(Tracker::resume(record)),
        };
        sink.take(record.into_imported(), answered_ms);
    }

    fn result(&mut self, row: &Row, block: &Block, sink: &mut dyn Sink) {
        let id = block.tool_use_id.text();
        let at = self.open.iter().rposition(|(record, answered_ms)| answered_ms.is_none() && record.id == id);
        let Some((record, _)) = at.and_then(|at| self.release(at)) else {
            return self.result_about_task(row, block, sink);
        };
        let at_ms = row.time().unwrap_or(record.start_ms);
        let mut record = answered(record, row, block);
        if record.outcome == Outcome::Background {
            let is_its = |(session, end): &&(String, TaskEnd)| *session == record.session && end.ends(&record);
            match self.task_ends.iter().rfind(is_its) {
                Some((_, end)) => end.apply(&mut record),
                None => return self.hold(record, Some(at_ms), sink),
            }
        }
        sink.take(record.into_imported(), Some(at_ms));
    }

    fn result_about_task(&mut self, row: &Row, block: &Block, sink: &mut dyn Sink) {
        let at = self.about_tasks.iter().position(|(id, ..)| *id == block.tool_use_id.text());
        let Some((_, task, is_stopped)) = at.and_then(|at| self.about_tasks.remove(at)) else { return };
        let (fields, stopped) = (row.tool_use_result.value(), TaskEnd::stopped(&task, row.time().unwrap_or_default()));
        let fields = fields.get("task").unwrap_or(&fields);
        let exit = fields["exitCode"].as_i64().and_then(|code| code.try_into().ok());
        let end = match fields["status"].as_str() {
            _ if block.is_error.json() == "true" => return,
            _ if is_stopped => stopped,
            Some("killed") => stopped,
            Some("completed") => TaskEnd { outcome: Outcome::Ok, exit, ..stopped },
            Some("failed") => TaskEnd { outcome: Outcome::Failed, exit, ..stopped },
            _ => return,
        };
        _ = self.end_task(end, sink);
    }

    fn notified(&mut self, row: &Row, text: &str, sink: &mut dyn Sink) {
        if text.trim_start().starts_with(NOTIFICATION)
            && let Some(end) = notification::parse(text, row.time().unwrap_or_default())
            && let Some(end) = self.end_task(end, sink)
        {
            remember(&mut self.task_ends, (row.session_id.text().into(), end), MAX_TASK_ENDS);
        }
    }

    /// Gives the end back if it is of no task here.
    fn end_task(&mut self, end: TaskEnd, sink: &mut dyn Sink) -> Option<TaskEnd> {
        let at = self.open.iter().rposition(|(record, _)| end.ends(record));
        let Some((mut record, _)) = at.and_then(|at| self.release(at)) else { return Some(end) };
        end.apply(&mut record);
        sink.take(record.into_imported(), Some(end.at_ms));
        None
    }
}
