//! Decodes a call's result.
//!
//! A result has no field for the exit code. A failure's text is the host's on its first line only, and the command's own
//! after that, so a command can print anything but that line.

use crate::api::journal::ToolResult;

/// How the host starts a refusal that came from the person, in the main loop and in a subagent.
const DECLINES: [&str; 2] = ["The user doesn't want to ", "Permission for this tool use was denied"];
/// How the host starts the last line of a failure, where it killed the command on its own way out.
const SHUTDOWN: &str = "This command was cut off: it was killed while Claude Code was shutting down";
/// How the host starts a refusal that came from a rule, a mod or auto mode.
const DENIALS: [&str; 2] = ["Permission to use ", "Permission for this "];
/// What the host adds to the person's no, where a tool had already begun.
const STOPPED_RUNNING: &str = "this call was stopped while running";
/// How the host starts an error where a server was sent the call, and gave no answer.
const UNANSWERED: [&str; 2] = ["The tool call was interrupted ", "Connection closed"];
/// How a failure starts that Esc caused.
const INTERRUPTED: &str = "Exit code 137\n[Request interrupted by user";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending<'a> {
    /// The exit code is 0, or a 1 that the host takes for no failure, as when grep finds nothing.
    Succeeded {
        exit: i32,
    },
    /// It goes on as a task. A Monitor has a time limit.
    Background {
        task: &'a str,
        timeout_ms: Option<u64>,
    },
    Failed {
        exit: i32,
    },
    Interrupted {
        has_run: bool,
    },
    /// The person said no: at the prompt, or with Esc once the command had begun.
    Declined,
    /// Any other error: a refusal if the command had not begun, and a failure if it had.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reply<'a> {
    pub ending: Ending<'a>,
    /// The result's text, less the host's line with the exit code.
    pub output: &'a str,
}

impl Reply<'_> {
    /// The reply to a call that is refused before the host has anything to say.
    pub const REFUSED: Self = Self { ending: Ending::Error, output: "" };

    /// Whether this is an error of the tool's own, and not the host's refusal to run it.
    pub fn is_tools_error(&self) -> bool {
        self.ending == Ending::Error && !DENIALS.iter().any(|start| self.output.starts_with(start))
    }

    /// The same reply, read as an MCP tool's. The host tells in words alone that one goes on, or was cut off.
    pub fn of_tool(self) -> Self {
        let text = self.output;
        let ending = match self.ending {
            Ending::Declined if text.contains(STOPPED_RUNNING) => Ending::Interrupted { has_run: true },
            Ending::Error if is_unanswered(text) => Ending::Interrupted { has_run: true },
            Ending::Succeeded { .. } => {
                background_task(text).map_or(self.ending, |task| Ending::Background { task, timeout_ms: None })
            }
            ending => ending,
        };
        Self { ending, ..self }
    }

    /// Whether the text says that the host's exit ended the command. The command could have printed that itself.
    pub fn tells_of_shutdown(&self) -> bool {
        matches!(self.ending, Ending::Failed { .. } | Ending::Error)
            && self.output.lines().next_back().is_some_and(|line| line.starts_with(SHUTDOWN))
    }
}

fn is_unanswered(text: &str) -> bool {
    UNANSWERED.iter().any(|start| text.starts_with(start))
        || text.starts_with("MCP server \"") && text.contains("\" timed out after ")
}

fn background_task(text: &str) -> Option<&str> {
    text.strip_prefix("MCP tool \"")?.split_once("\" was moved to the background as task ")?.1.split([' ', '.']).next()
}

/// The exit code on a failure's first line, and the rest of its text.
fn split_exit(text: &str) -> Option<(i32, &str)> {
    let rest = text.strip_prefix("Exit code ")?;
    let (code, output) = rest.split_once('\n').unwrap_or((rest, ""));
    Some((code.trim_end().parse().ok()?, output))
}

impl<'a> From<&'a ToolResult> for Reply<'a> {
    fn from(result: &'a ToolResult) -> Self {
        let text = result.deny.as_ref().or(result.text.as_ref()).map_or("", String::as_str);
        let is_interrupted = result.interrupted == Some(true);
        if result.is_done == Some(false) {
            return Self { ending: Ending::Error, output: text };
        }
        if result.is_error != Some(true) && result.deny.is_none() && !is_interrupted {
            let ending = match result.background_task_id.as_ref().or(result.task_id.as_ref()) {
                Some(task) => Ending::Background { task, timeout_ms: result.timeout_ms.map(|ms| ms as u64) },
                None => Ending::Succeeded {
                    exit: (result.exit_meaning.is_some() || result.return_code_interpretation.is_some()).into(),
                },
            };
            return Self { ending, output: text };
        }
        // Only where the abort signal is out of sight is the text believed, since a command could print it.
        let is_aborted = is_interrupted || result.is_aborted.unwrap_or_else(|| text.starts_with(INTERRUPTED));
        let exit = split_exit(text);
        let ending = match exit {
            None if DECLINES.iter().any(|start| text.starts_with(start)) => Ending::Declined,
            _ if is_aborted => Ending::Interrupted { has_run: exit.is_some() },
            Some((exit, _)) => Ending::Failed { exit },
            None => Ending::Error,
        };
        Self { ending, output: exit.map_or(text, |(_, output)| output) }
    }
}
