//! What the host's answer to a call says of how the command ended.
//!
//! A failure's text is the host's on its first line only, and the command's own after that.

use super::record::{Outcome, Record};
use super::write::Approval;
use crate::api::guard::Decision;
use crate::api::journal::{Call, Reply};
use crate::{secrets, text};
use serde::Deserialize;

const TAIL_LINES: usize = 8;
const MAX_URLS: usize = 50;
/// How the host starts a refusal that came from the person, in the main loop and in a subagent.
const DECLINES: [&str; 2] = ["The user doesn't want to ", "Permission for this tool use was denied"];

/// How the host starts the last line of a failure, where it killed the command on its own way out.
const SHUTDOWN: &str = "This command was cut off: it was killed while Claude Code was shutting down";

impl Reply {
    /// Whether the text says that the host's exit ended the command. The command could have printed that itself.
    pub fn tells_of_shutdown(&self) -> bool {
        self.is_error
            && !self.is_aborted
            && self.text.lines().next_back().is_some_and(|line| line.starts_with(SHUTDOWN))
    }
}

#[derive(Debug, Default)]
pub struct Timing {
    pub run_ms: Option<u64>,
    pub wait_ms: u64,
}

fn exit_code(reply: &Reply) -> Option<i32> {
    reply.text.lines().next()?.strip_prefix("Exit code ")?.parse().ok()
}

/// The links that gh prints: one on a line of its own, or the `html_url` of an API's answer.
fn printed_urls(output: &str) -> Vec<String> {
    #[derive(Deserialize)]
    struct Answer {
        html_url: String,
    }
    let is_link = |url: &&str| {
        let Some((host, path)) = url.strip_prefix("https://").and_then(|rest| rest.split_once('/')) else {
            return false;
        };
        let is_github = matches!(host, "github.com" | "gist.github.com")
            || ["/pull/", "/issues/", "/releases/"].iter().any(|kind| path.contains(kind));
        is_github
            && url.len() <= 300
            && url.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":/#._-%+~".contains(&byte))
    };
    let json = output.find('{').map_or("", |at| &output[at..]);
    let answers: Vec<_> =
        serde_json::Deserializer::from_str(json).into_iter::<Answer>().map_while(Result::ok).collect();
    let lines = output.lines().map(|line| line.trim().trim_matches('"'));
    let mut urls: Vec<String> = lines
        .chain(answers.iter().map(|answer| answer.html_url.as_str()))
        .filter(is_link)
        .take(MAX_URLS)
        .map(|url| secrets::mask(url).into())
        .collect();
    urls.dedup();
    urls
}

/// The last lines of a failure, masked. They are for the pane, and never stored.
pub fn failure_tail(reply: &Reply) -> String {
    let output =
        if exit_code(reply).is_some() { reply.text.split_once('\n').map_or("", |(_, rest)| rest) } else { &reply.text };
    // A private key is known by its first line, which may be well above the lines that are kept.
    let masked = secrets::mask(&output[output.ceil_char_boundary(output.len().saturating_sub(8192))..]);
    let mut lines: Vec<_> = masked
        .lines()
        .rev()
        .filter(|line| !line.trim().is_empty())
        .take(TAIL_LINES)
        .map(|line| text::line(line, 300))
        .collect();
    lines.reverse();
    lines.join("\n")
}

impl Record {
    /// The record of a call that the mod has watched, as far as it has got.
    pub fn of(call: &Call) -> Self {
        let mut record = Self::begun(call);
        let span = |from: Option<f64>, to: Option<f64>| Some((to? - from?).max(0.0) as u64);
        record.wait_ms = span(call.asked, call.ran.or(call.ended)).unwrap_or(0);
        let was_asked = call.asked.is_some() && call.plugin.is_none();
        record.is_waiting = call.asked.is_some() && call.ran.is_none() && call.reply.is_none();
        if call.ran.is_some() {
            record.let_through(was_asked);
        }
        if let Some(reply) = &call.reply {
            record.end(reply, Timing { run_ms: span(call.ran, call.ended), wait_ms: record.wait_ms }, was_asked);
        } else if call.is_inline {
            record.outcome = Outcome::Unknown;
        }
        record
    }

    pub fn let_through(&mut self, was_asked: bool) {
        for write in &mut self.writes {
            write.approval = Some(match write.verdict {
                Decision::Ask if was_asked => Approval::Prompt,
                Decision::Pass if write.rule.is_some() => Approval::Rule,
                _ => Approval::Unasked,
            });
        }
    }

    pub fn end(&mut self, reply: &Reply, timing: Timing, was_asked: bool) {
        let exit = exit_code(reply).filter(|_| reply.is_error);
        let has_run = timing.run_ms.is_some() || exit.is_some() || !reply.is_error;
        (self.outcome, self.exit) = match reply {
            _ if !has_run && DECLINES.iter().any(|start| reply.text.starts_with(start)) => (Outcome::Declined, None),
            Reply { is_error: true, is_aborted: true, .. } => (Outcome::Interrupted, None),
            _ if !has_run => (Outcome::Denied, None),
            Reply { is_error: true, .. } => (Outcome::Failed, exit),
            Reply { task: Some(_), .. } => (Outcome::Background, None),
            Reply { exit_meaning, .. } => (Outcome::Ok, Some(i32::from(exit_meaning.is_some()))),
        };
        self.task.clone_from(&reply.task);
        self.timeout_ms = reply.timeout_ms.map(|ms| ms as u64);
        self.run_ms = timing.run_ms.filter(|_| self.outcome != Outcome::Background);
        self.wait_ms = timing.wait_ms;
        if has_run && !self.writes.is_empty() {
            self.let_through(was_asked);
            self.urls = printed_urls(&reply.text);
        }
        self.settle_writes(&reply.text);
    }
}
