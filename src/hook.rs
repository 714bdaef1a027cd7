//! The JSON that Claude Code hands a settings hook, reduced to the events of a shell call.

use crate::api::guard::{Decision, Dialect, Verdict};
use crate::api::journal::{Call, Guarded, Reply};
use crate::journal::{Outcome, Record, Timing};
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

pub const UNREADABLE: &str =
    "command-log: this may change GitHub\n  Cannot tell: the call names gh, and the hook could not judge it.";
/// The host reports Esc as a failure with this text, and does not set `is_interrupt` for it.
const INTERRUPTED: &str = "Exit code 137\n[Request interrupted by user";
/// Without a prompt of ours, a gap this long before a command ran is taken for the host's own prompt.
const LEAST_WAIT_MS: u64 = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolCall {
    tool_name: String,
    tool_use_id: String,
    tool_input: Value,
    tool_response: Value,
}

#[derive(Deserialize)]
pub struct Payload {
    pub hook_event_name: String,
    #[serde(default)]
    pub session_id: String,
    #[serde(default)]
    pub cwd: String,
    pub agent_id: Option<String>,
    duration_ms: Option<f64>,
    error: Option<String>,
    is_interrupt: Option<bool>,
    #[serde(default)]
    tool_calls: Vec<ToolCall>,
    #[serde(flatten)]
    call: ToolCall,
}

pub struct ShellCall<'p> {
    pub id: &'p str,
    pub command: &'p str,
    pub dialect: Dialect,
    /// A skill's inline shell, about which nobody can be asked.
    pub is_inline: bool,
}

pub enum Event<'p> {
    Begins(ShellCall<'p>),
    Ends(ShellCall<'p>, Reply),
    /// The shell calls of a batch that may have been refused, each with what the model was told.
    BatchEnds(Vec<(&'p str, Reply)>),
    Other,
}

/// What to do with a payload that could not be judged.
#[derive(Debug, PartialEq)]
pub enum Fallback {
    Pass,
    Ask,
    /// It is a skill's inline shell, about which nobody can be asked.
    Refuse,
}

impl Fallback {
    pub fn of(input: &str) -> Self {
        match event_name(input).as_deref() {
            _ if !crate::github::has_sign(input) => Self::Pass,
            Some("PreSkillShellCommand") => Self::Refuse,
            Some("PreToolUse") | None => Self::Ask,
            Some(_) => Self::Pass,
        }
    }
}

/// The payload's own `hook_event_name`, if the JSON is sound as far as that. Text inside another field never counts.
fn event_name(input: &str) -> Option<String> {
    struct Finder<'n>(&'n mut Option<String>);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a payload")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
            while let Some(key) = fields.next_key::<String>()? {
                if key == "hook_event_name" {
                    *self.0 = Some(fields.next_value()?);
                    break;
                }
                fields.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut name = None;
    // What follows the name is left unread, which is an error even in a sound payload.
    _ = serde_json::Deserializer::from_str(input.trim_start_matches('\u{feff}')).deserialize_map(Finder(&mut name));
    name
}

fn failure(text: &str) -> Reply {
    Reply { is_error: true, is_aborted: false, text: text.into(), task: None, timeout_ms: None, exit_meaning: None }
}

/// A stored call that its batch has outlived. If its end was never heard, it did not run.
pub fn refused(mut stored: Record, reply: &Reply, now_ms: i64) -> Option<Record> {
    if stored.outcome != Outcome::Unknown || stored.task.is_some() || reply.tells_of_shutdown() {
        return None;
    }
    stored.end(reply, Timing::default(), false);
    if stored.outcome == Outcome::Declined {
        stored.wait_ms = u64::try_from(now_ms.saturating_sub(stored.start_ms)).unwrap_or(0);
    }
    Some(stored)
}

impl ToolCall {
    fn shell(&self, is_inline: bool) -> Option<ShellCall<'_>> {
        let dialect = match self.tool_name.as_str() {
            "Bash" | "Monitor" => Dialect::Bash,
            "PowerShell" => Dialect::Powershell,
            _ => return None,
        };
        Some(ShellCall { id: &self.tool_use_id, command: self.tool_input["command"].as_str()?, dialect, is_inline })
    }

    fn success(&self) -> Reply {
        let text = |name: &str| self.tool_response[name].as_str().map(String::from);
        let is_aborted = self.tool_response["interrupted"] == true;
        // A host before `exitMeaning` says the same in words.
        let exit_meaning = text("exitMeaning").or_else(|| text("returnCodeInterpretation"));
        let task = text("backgroundTaskId").or_else(|| text("taskId"));
        Reply {
            is_error: is_aborted,
            is_aborted,
            text: text("stdout").unwrap_or_default(),
            task,
            timeout_ms: self.tool_response["timeoutMs"].as_f64(),
            exit_meaning,
        }
    }

    /// The text of a call that was answered in words alone, as a refusal is.
    fn refusal(&self) -> Option<(&str, Reply)> {
        let text = self.tool_response.as_str().or(self.tool_response[0]["text"].as_str())?;
        Some((self.shell(false)?.id, failure(text)))
    }
}

impl Payload {
    pub fn parse(input: &str) -> Result<Self, serde_json::Error> {
        // The host's JSON may hold half of a surrogate pair, which is no character.
        serde_json::from_str(&without_lone_surrogates(input.trim_start_matches('\u{feff}')))
    }

    /// Whether the answer to this event can carry a note for the model.
    pub fn can_tell_model(&self) -> bool {
        self.hook_event_name != "PreSkillShellCommand"
    }

    pub fn event(&self) -> Event<'_> {
        let event = match self.hook_event_name.as_str() {
            "PreToolUse" => self.call.shell(false).map(Event::Begins),
            "PreSkillShellCommand" => self.call.shell(true).map(Event::Begins),
            "PostToolUse" => self.call.shell(false).map(|call| Event::Ends(call, self.call.success())),
            "PostToolUseFailure" => {
                let text = self.error.as_deref().unwrap_or_default();
                let reply = Reply {
                    is_aborted: self.is_interrupt == Some(true) || text.starts_with(INTERRUPTED),
                    ..failure(text)
                };
                self.call.shell(false).map(|call| Event::Ends(call, reply))
            }
            "PostToolBatch" => Some(Event::BatchEnds(self.tool_calls.iter().filter_map(ToolCall::refusal).collect())),
            _ => None,
        };
        event.unwrap_or(Event::Other)
    }

    /// The record of a call that is about to be run, asked about or refused.
    pub fn begun(&self, call: &ShellCall, verdict: Option<&Verdict>, now_ms: i64) -> Record {
        let decision = verdict.map_or(Decision::Pass, |verdict| verdict.decision);
        let is_refused = decision == Decision::Deny || (call.is_inline && decision == Decision::Ask);
        Record::of(&Call {
            id: if call.id.is_empty() { format!("hook-{now_ms}") } else { call.id.into() },
            tool: self.call.tool_name.clone(),
            command: call.command.into(),
            description: self.call.tool_input["description"].as_str().unwrap_or_default().into(),
            folder: self.cwd.clone(),
            session: self.session_id.clone(),
            agent: self.agent_id.clone(),
            plugin: None,
            is_inline: call.is_inline,
            started: now_ms as f64,
            asked: None,
            ran: (call.is_inline && !is_refused).then_some(now_ms as f64),
            ended: None,
            guarded: verdict.map(|verdict| Guarded { decision, writes: verdict.writes.clone() }),
            reply: is_refused.then(|| failure("")),
        })
    }

    /// The record of a call that ran. `afresh` serves where its start was not heard, or was of other text.
    pub fn ended(
        &self,
        call: &ShellCall,
        reply: &Reply,
        stored: Option<Record>,
        afresh: impl Fn() -> Record,
        now_ms: i64,
    ) -> Record {
        let run_ms = self.duration_ms.map(|ms| ms as u64);
        let start_ms =
            stored.as_ref().map_or(now_ms.saturating_sub_unsigned(run_ms.unwrap_or(0)), |stored| stored.start_ms);
        let was_asked =
            stored.as_ref().is_some_and(|stored| stored.writes.iter().any(|write| write.verdict == Decision::Ask));
        let is_same =
            |stored: &Record| stored.command_bytes.is_some() || stored.command == crate::secrets::mask(call.command);
        let mut record = stored.filter(is_same).unwrap_or_else(|| Record { start_ms, ..afresh() });
        let total = u64::try_from(now_ms.saturating_sub(start_ms)).unwrap_or(0);
        let gap = run_ms.map_or(0, |run_ms| total.saturating_sub(run_ms));
        let wait_ms = if was_asked || gap >= LEAST_WAIT_MS { gap } else { 0 };
        record.end(reply, Timing { run_ms: run_ms.or(Some(total)), wait_ms }, was_asked);
        // The hook does not live to see whether the host really went.
        if reply.tells_of_shutdown() {
            (record.outcome, record.exit) = (Outcome::Unknown, None);
        }
        record
    }
}

/// JSON with U+FFFD for each escaped surrogate. `JSON.stringify` escapes only those that have no partner.
fn without_lone_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    if !json.contains("\\ud") || serde_json::from_str::<Value>(json).is_ok() {
        return json.into();
    }
    let pieces = json.split("\\\\").map(|piece| {
        let mut parts = piece.split("\\ud");
        let first = String::from(parts.next().unwrap_or_default());
        parts.fold(first, |text, part| text + "\\ufffd" + part.get(3..).unwrap_or_default())
    });
    pieces.collect::<Vec<_>>().join("\\\\").into()
}
