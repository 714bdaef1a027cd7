//! One command's record, and its line in a history file. `docs/history.md` documents the format.

use super::layout;
use super::write::GithubWrite;
use crate::api::journal::Guarded;
use crate::policy::Write;
use crate::secrets::mask;
use crate::shell::Fate;
use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;
/// The revision of the masking rules. Raise it when they find more, so that older records are masked again.
pub const MASKING: u32 = 2;
/// Even with every byte escaped, a record this long fits in one write of the host's.
const MAX_COMMAND_BYTES: usize = 512 * 1024;
const MAX_FIELD_BYTES: usize = 4096;
/// The tool of a record that names none.
const DEFAULT_TOOL: &str = "Bash";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Running,
    Ok,
    Failed,
    Background,
    Interrupted,
    /// The person said no.
    Declined,
    /// A rule refused it, or there was nobody to ask.
    Denied,
    /// The end was never heard.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub v: u32,
    pub id: String,
    pub outcome: Outcome,
    pub start_ms: i64,
    pub exit: Option<i32>,
    pub run_ms: Option<u64>,
    #[serde(default)]
    pub wait_ms: u64,
    #[serde(default)]
    pub session: String,
    #[serde(default)]
    pub folder: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// It was read from a transcript, and not heard as it happened.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// The id of the background task that the command became.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// How long the host lets that task run, if it is a Monitor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<GithubWrite>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub urls: Vec<String>,
    /// The command's whole length, where only its start is kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command_bytes: Option<usize>,
    /// The revision of the rules that it was masked with. The records of 0.1 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub masking: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub command: String,
    /// The person is being asked about it now.
    #[serde(skip)]
    pub is_waiting: bool,
}

/// Where a call came from. Its text is not masked yet.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub id: &'a str,
    pub start_ms: i64,
    pub session: &'a str,
    pub folder: &'a str,
    pub tool: &'a str,
    pub description: &'a str,
    pub agent: Option<&'a str>,
    /// The mod that made the call, if the model did not.
    pub plugin: Option<&'a str>,
}

/// Why a line gave no record.
#[derive(Debug, PartialEq)]
pub enum Unread {
    Damaged,
    Newer,
}

/// The masked text, cut to `most` bytes. A secret that the cut would split is masked first.
pub(super) fn kept(text: &str, most: usize) -> String {
    let mut masked = mask(&text[..text.floor_char_boundary(most + MAX_FIELD_BYTES)]).into_owned();
    masked.truncate(masked.floor_char_boundary(most));
    masked
}

pub(super) fn has_newer_format(file: &[u8]) -> bool {
    let mut lines = layout::lines(file).map(|line| &file[line]);
    lines.any(|line| !line.starts_with(layout::LINE_START.as_bytes()) && Record::from_line(line) == Err(Unread::Newer))
}

impl Outcome {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Running | Self::Background)
    }

    pub fn name(self) -> &'static str {
        ["running", "ok", "failed", "background", "interrupted", "declined", "denied", "unknown"][self as usize]
    }
}

impl Record {
    /// A call that has begun. This and `set_command` are the only ways into a record for its text, and they mask it.
    pub fn begun(origin: Origin, command: &str) -> Self {
        let field = |text: &str| kept(text, MAX_FIELD_BYTES);
        let mut record = Self {
            v: FORMAT,
            id: origin.id.into(),
            outcome: Outcome::Running,
            start_ms: origin.start_ms,
            session: origin.session.into(),
            folder: field(origin.folder),
            tool: (origin.tool != DEFAULT_TOOL).then(|| origin.tool.into()),
            agent: origin.agent.map(field),
            plugin: origin.plugin.map(field),
            masking: Some(MASKING),
            description: field(origin.description),
            ..Self::default()
        };
        record.set_command(command);
        record
    }

    /// The writes of any earlier command go with it.
    pub fn set_command(&mut self, command: &str) {
        self.command = kept(command, MAX_COMMAND_BYTES);
        self.command_bytes = Some(command.len()).filter(|&length| length > MAX_COMMAND_BYTES);
        self.writes.clear();
    }

    pub fn has_command(&self, command: &str) -> bool {
        self.command_bytes.is_none_or(|length| length == command.len())
            && self.command == kept(command, MAX_COMMAND_BYTES)
    }

    pub fn set_writes(&mut self, Guarded { decision, writes }: &Guarded) {
        self.writes = writes.iter().map(|packed| GithubWrite::new(Write::unpack(packed), *decision)).collect();
    }

    /// The end of its id, which is how lists show it. Its start is the same for every call.
    pub fn short_id(&self) -> String {
        crate::text::visible(&self.id[self.id.ceil_char_boundary(self.id.len().saturating_sub(7))..])
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    /// The record as it is stored. Until its end is heard it is `unknown` there, which stays true
    /// however the process dies.
    pub fn to_line(&self) -> String {
        if self.outcome.is_open() {
            Self { outcome: Outcome::Unknown, ..self.clone() }.to_json()
        } else {
            self.to_json()
        }
    }

    pub fn from_line(line: &[u8]) -> Result<Self, Unread> {
        #[derive(Deserialize)]
        struct Versioned {
            v: u32,
        }
        // Read as text, like all other JSON, so that the wasm holds each type's reader once.
        let line = str::from_utf8(line).map_err(|_| Unread::Damaged)?.trim_start_matches('\u{feff}');
        match serde_json::from_str::<Self>(line) {
            Ok(record) if record.v == FORMAT => Ok(record),
            _ if serde_json::from_str::<Versioned>(line).is_ok_and(|line| line.v > FORMAT) => Err(Unread::Newer),
            _ => Err(Unread::Damaged),
        }
    }

    /// Whether it is a call of one of GitHub's tools, so that its `command` is no shell text.
    pub fn is_tool_call(&self) -> bool {
        self.tool.as_deref().is_some_and(crate::github::mcp::is_github_tool)
    }

    /// How many of its GitHub writes were let through, and may have run.
    pub fn sent_writes(&self) -> usize {
        self.writes.iter().filter(|write| write.approval.is_some() && write.result != Some(Fate::Skipped)).count()
    }
}
