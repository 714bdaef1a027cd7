//! What the agent is about to do, read from the name of the tool that it calls.

use super::json::without_lone_surrogates;
use super::tool_line::{Files, tool_line};
use crate::api::guard::{Answer, Dialect, File, Verdict, Wanted};
use crate::github::mcp;
use crate::guard::Guard;
use std::borrow::Cow;

/// The host's tools that run shell text.
const SHELLS: [(&str, Option<Dialect>); 3] =
    [("Bash", None), ("Monitor", None), ("PowerShell", Some(Dialect::Powershell))];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    Shell {
        text: &'a str,
        /// None for that of the person's shell.
        dialect: Option<Dialect>,
    },
    /// A call of a tool that reaches GitHub with no shell.
    Tool {
        name: &'a str,
        /// Its arguments, as JSON.
        input: &'a str,
        /// Whether its server says that it only reads.
        is_read_only: bool,
    },
}

/// A settings hook's matcher for every tool that makes an [`Action`].
pub fn matcher() -> String {
    format!("^({})$|{}", SHELLS.map(|(name, _)| name).join("|"), mcp::MATCHER)
}

impl<'a> Action<'a> {
    /// `input` is a shell's command, or any other tool's arguments as JSON. The answer is none for a call that we neither
    /// guard nor log, such as a Monitor that watches a socket, or a tool that is known to read.
    pub fn of(tool: &'a str, input: &'a str) -> Option<Self> {
        match SHELLS.iter().find(|(name, _)| *name == tool) {
            Some(&(_, dialect)) => (!input.is_empty()).then_some(Self::Shell { text: input, dialect }),
            None => Self::may_write(tool).then_some(Self::Tool { name: tool, input, is_read_only: false }),
        }
    }

    pub(super) fn is_shell(tool: &str) -> bool {
        SHELLS.iter().any(|(name, _)| *name == tool)
    }

    /// Whether this is a tool of GitHub's that is not known to read.
    pub(super) fn may_write(tool: &str) -> bool {
        mcp::is_github_tool(tool) && !mcp::is_known_read(tool)
    }

    /// The same action, with the host's word on whether it only reads.
    pub fn marked(self, is_read_only: bool) -> Self {
        match self {
            Self::Tool { name, input, .. } => Self::Tool { name, input, is_read_only },
            Self::Shell { .. } => self,
        }
    }

    /// Every command has a record. A tool's call has one only if it writes.
    pub fn is_logged(self, has_writes: bool) -> bool {
        has_writes || matches!(self, Self::Shell { .. })
    }

    /// What its record shows as the command.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Shell { text, .. } => text.into(),
            Self::Tool { name, input, .. } => tool_line(name, &without_lone_surrogates(input), Files::BySize).into(),
        }
    }

    /// The same with the content of each file, for the person who is asked about it.
    pub fn whole_text(self) -> Cow<'a, str> {
        match self {
            Self::Shell { text, .. } => text.into(),
            Self::Tool { name, input, .. } => tool_line(name, &without_lone_surrogates(input), Files::InFull).into(),
        }
    }

    pub fn judge(self, guard: &Guard, files: &[File]) -> Answer {
        match self {
            Self::Shell { text, dialect } => guard.judge(text, dialect.unwrap_or(guard.dialect()), files),
            Self::Tool { name, input, is_read_only } => {
                judge_tool(guard, name, input, is_read_only).map_or(Answer::Harmless, Answer::Writes)
            }
        }
    }

    /// Judges it, fetching each file that the guard needs with `read`.
    pub fn judge_with(self, guard: &Guard, read: impl FnMut(&Wanted) -> Option<String>) -> Option<Verdict> {
        match self {
            Self::Shell { text, dialect } => guard.judge_with(text, dialect.unwrap_or(guard.dialect()), read),
            Self::Tool { name, input, is_read_only } => judge_tool(guard, name, input, is_read_only),
        }
    }
}

fn judge_tool(guard: &Guard, name: &str, input: &str, is_read_only: bool) -> Option<Verdict> {
    guard.judge_tool(name, &without_lone_surrogates(input), is_read_only)
}
