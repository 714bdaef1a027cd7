//! What the agent is about to do, read from the name of the tool that it calls.

use crate::api::guard::{Answer, Dialect, File, Verdict, Wanted};
use crate::guard::Guard;

/// The host's tools that run shell text.
pub const TOOLS: [(&str, Dialect); 3] =
    [("Bash", Dialect::Bash), ("Monitor", Dialect::Bash), ("PowerShell", Dialect::Powershell)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    Shell { text: &'a str, dialect: Dialect },
}

impl<'a> Action<'a> {
    /// None for a call that runs nothing that we guard or log, such as a Monitor that watches a socket.
    pub fn of(tool: &str, command: &'a str) -> Option<Self> {
        let &(_, dialect) = TOOLS.iter().find(|(name, _)| *name == tool)?;
        (!command.is_empty()).then_some(Self::Shell { text: command, dialect })
    }

    /// What its record shows as the command.
    pub fn text(self) -> &'a str {
        let Self::Shell { text, .. } = self;
        text
    }

    pub fn judge(self, guard: &Guard, files: &[File]) -> Answer {
        let Self::Shell { text, dialect } = self;
        guard.judge(text, dialect, files)
    }

    /// Judges it, fetching each file that the guard needs with `read`.
    pub fn judge_with(self, guard: &Guard, read: impl FnMut(&Wanted) -> Option<String>) -> Option<Verdict> {
        let Self::Shell { text, dialect } = self;
        guard.judge_with(text, dialect, read)
    }
}
