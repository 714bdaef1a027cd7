//! The JSON that Claude Code hands a settings hook, as events.

use super::json::without_lone_surrogates;
use super::permission::objection;
use super::result::{failure, result};
use super::{Action, Event, Reply, Start, Tracker};
use crate::api::guard::{Check, Objection, Permission, Verdict};
use crate::api::journal::{Guarded, ToolResult};
use crate::journal::{Origin, Record};
use serde::Deserialize;
use serde_json::Value;
use std::cell::OnceCell;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct ToolCall {
    tool_name: String,
    tool_use_id: String,
    tool_input: Value,
    tool_response: Value,
    /// `tool_input` as text, once that has been needed.
    #[serde(skip)]
    input_json: OnceCell<String>,
}

#[derive(Debug, Deserialize)]
pub struct Payload {
    pub hook_event_name: String,
    #[serde(default)]
    pub session_id: String,
    #[serde(default)]
    pub cwd: String,
    #[serde(default)]
    pub transcript_path: String,
    pub agent_id: Option<String>,
    duration_ms: Option<f64>,
    error: Option<String>,
    is_interrupt: Option<bool>,
    #[serde(default)]
    tool_calls: Vec<ToolCall>,
    #[serde(flatten)]
    call: ToolCall,
}

/// What a payload tells of the calls that we guard and log.
#[derive(Debug)]
pub enum Stage<'p> {
    Before(Start<'p>),
    After(Box<Finished<'p>>),
    /// A batch of calls is over. These are the ones that may have been refused, each with its id.
    Batch(Vec<(&'p str, ToolResult)>),
    /// The model has given its answer.
    Rest,
}

/// A call that has run.
#[derive(Debug)]
pub struct Finished<'p> {
    pub start: Start<'p>,
    result: ToolResult,
    run_ms: Option<u64>,
    at_ms: i64,
}

impl ToolCall {
    fn action(&self) -> Option<Action<'_>> {
        let input = if Action::may_write(&self.tool_name) {
            self.input_json.get_or_init(|| self.tool_input.to_string())
        } else {
            self.tool_input["command"].as_str()?
        };
        Action::of(&self.tool_name, input)
    }

    /// The result of a call that was answered in words alone, as a refusal is.
    fn refusal(&self) -> Option<(&str, ToolResult)> {
        let text = self.tool_response.as_str().or(self.tool_response[0]["text"].as_str())?;
        self.action().map(|_| (self.tool_use_id.as_str(), failure(text)))
    }
}

impl Payload {
    pub fn parse(input: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(&without_lone_surrogates(input.trim_start_matches('\u{feff}')))
    }

    /// Whether the answer to this event can carry a note for the model.
    pub fn can_tell_model(&self) -> bool {
        self.hook_event_name != "PreSkillShellCommand"
    }

    /// Whether the host would refuse the call, and not put a question about it to the person.
    pub fn asks_nobody(&self) -> bool {
        self.hook_event_name == "PreSkillShellCommand"
    }

    pub fn stage(&self, now_ms: i64) -> Option<Stage<'_>> {
        match self.hook_event_name.as_str() {
            "PreToolUse" => self.start(now_ms).map(Stage::Before),
            "PreSkillShellCommand" => Some(Stage::Before(Start { is_inline: true, ..self.start(now_ms)? })),
            "PostToolUse" => self.after(result(&self.call.tool_response), now_ms),
            "PostToolUseFailure" => {
                let failure = failure(self.error.as_deref().unwrap_or_default());
                self.after(ToolResult { interrupted: self.is_interrupt, ..failure }, now_ms)
            }
            "PostToolBatch" => Some(Stage::Batch(self.tool_calls.iter().filter_map(ToolCall::refusal).collect())),
            "Stop" => Some(Stage::Rest),
            _ => None,
        }
    }

    fn start(&self, start_ms: i64) -> Option<Start<'_>> {
        let origin = Origin {
            id: &self.call.tool_use_id,
            start_ms,
            session: &self.session_id,
            folder: &self.cwd,
            tool: &self.call.tool_name,
            description: self.call.tool_input["description"].as_str().unwrap_or_default(),
            agent: self.agent_id.as_deref(),
            plugin: None,
        };
        Some(Start { origin, action: self.call.action()?, is_inline: false })
    }

    fn after(&self, result: ToolResult, at_ms: i64) -> Option<Stage<'_>> {
        let run_ms = self.duration_ms.map(|ms| ms as u64);
        let start = self.start(at_ms.saturating_sub_unsigned(run_ms.unwrap_or(0)))?;
        Some(Stage::After(Box::new(Finished { start, result, run_ms, at_ms })))
    }
}

/// Begins to track a call. One that the host gave no id is named by its time.
fn begin<'a>(start: Start) -> Tracker<'a> {
    let named = format!("hook-{}", start.origin.start_ms);
    let id = if start.origin.id.is_empty() { &named } else { start.origin.id };
    Tracker::begin(Start { origin: Origin { id, ..start.origin }, ..start })
}

fn guarded(Verdict { decision, writes, .. }: Verdict) -> Guarded {
    Guarded { decision, writes }
}

/// The record of a call that is about to be run, asked about or refused, and what the host is told of it.
pub fn before(start: Start, verdict: Option<Verdict>) -> (Record, Option<Objection>) {
    // A hook is not told who is there, nor what the host's own rules will say.
    let check = Check { beneath: Permission::Allow, has_approver: !start.is_inline, is_query: false };
    let objection = verdict.as_ref().and_then(|verdict| objection(verdict, check));
    let permission = objection.as_ref().map_or(check.beneath, |objection| objection.decision);
    let (guarded, at_ms) = (verdict.map(guarded), start.origin.start_ms);
    let events = [
        guarded.as_ref().map(Event::Judged),
        Some(Event::Checked { permission, has_approver: check.has_approver, at_ms }),
        (permission == Permission::Deny).then_some(Event::Answered { reply: Reply::REFUSED, at_ms }),
    ];
    let mut tracker = begin(start);
    events.into_iter().flatten().for_each(|event| tracker.hear(event));
    (tracker.finish().record, objection)
}

/// The record of a call that ran, if it has one. `judge` serves where its start was not heard, or was of other text.
pub fn after(
    finished: &Finished,
    stored: Option<Record>,
    judge: impl FnOnce(Action) -> Option<Verdict>,
) -> Option<Record> {
    let &Finished { start, ref result, run_ms, at_ms } = finished;
    let resumed = stored.map(Tracker::resume);
    let is_new = !resumed.as_ref().is_some_and(|tracker| tracker.is_of(start.action));
    let guarded = is_new.then(|| judge(start.action)).flatten().map(guarded);
    if resumed.is_none() && !start.action.is_logged(guarded.is_some()) {
        return None;
    }
    let events = [
        (is_new && resumed.is_some()).then_some(Event::Rewritten(start.action)),
        guarded.as_ref().map(Event::Judged),
        Some(Event::Ran { run_ms, until_ms: at_ms }),
        Some(Event::Answered { reply: result.into(), at_ms }),
    ];
    let mut tracker = resumed.unwrap_or_else(|| begin(start));
    events.into_iter().flatten().for_each(|event| tracker.hear(event));
    Some(tracker.finish().for_good())
}

/// The record of a stored call once its batch is over, if that changes it.
pub fn reported(stored: Record, result: &ToolResult, at_ms: i64) -> Option<Record> {
    let mut tracker = Tracker::resume(stored);
    tracker.hear(Event::Reported { reply: result.into(), at_ms });
    tracker.is_answered().then(|| tracker.finish().record)
}
