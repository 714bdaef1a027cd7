//! What is kept of a command's output: the links that it printed. And what is shown of it: its last lines.

use super::record::{Outcome, Record};
use crate::{secrets, text};
use serde::Deserialize;

const FAILURE_LINES: usize = 8;
const FAILURE_BYTES: usize = 1024;
const OUTPUT_LINES: usize = 40;
const OUTPUT_BYTES: usize = 4096;
/// How much is masked before the part that is shown. A private key of 8,192 bits takes 6.4 KB.
const CONTEXT_BYTES: usize = 8192;
const MAX_URLS: usize = 50;

fn is_api(url: &str) -> bool {
    url.starts_with("https://api.") || url.contains("/api/v3/")
}

/// The links that gh prints: one on a line of its own, or the `html_url` of an API's answer. GitHub's MCP server
/// calls that `url`, which in a command's output may as well come from a read.
fn printed_urls(output: &str, is_from_tool: bool) -> Vec<String> {
    #[derive(Deserialize)]
    struct Answer {
        html_url: Option<String>,
        url: Option<String>,
    }
    let link = |Answer { html_url, url }| html_url.or(url.filter(|url| is_from_tool && !is_api(url)));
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
        serde_json::Deserializer::from_str(json).into_iter::<Answer>().map_while(|answer| link(answer.ok()?)).collect();
    let lines = output.lines().map(|line| line.trim().trim_matches('"'));
    let mut urls: Vec<String> = lines
        .chain(answers.iter().map(String::as_str))
        .filter(is_link)
        .take(MAX_URLS)
        .map(|url| secrets::mask(url).into())
        .collect();
    urls.dedup();
    urls
}

/// The text without the sequences that colour it or move the cursor, which could also split a secret in two.
fn without_styles(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = String::from(pieces.next().unwrap_or_default());
    pieces.fold(first, |plain, piece| {
        let rest = piece.trim_start_matches(|c| matches!(c, '0'..='?'));
        plain + rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest)
    })
}

fn last_bytes(text: &str, count: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(count))..]
}

/// The last lines that are not blank, of the last `bytes`, masked and safe to draw.
fn tail(output: &str, lines: usize, bytes: usize) -> String {
    // A secret may be known by what stands well before it, as a private key is by its first line.
    let masked = secrets::mask(&without_styles(last_bytes(output, bytes + CONTEXT_BYTES))).into_owned();
    // Masking shortens the text, so what a cut has left of a secret is dropped by its place from the start.
    let is_cut = output.len() > bytes + CONTEXT_BYTES;
    let sure = if is_cut { masked.trim_start_matches(|c: char| !c.is_whitespace()) } else { &masked };
    let sure = if sure.trim().is_empty() { last_bytes(&masked, masked.len() / 2) } else { sure };
    let shown = last_bytes(sure, bytes);
    // A progress bar draws over itself.
    let drawn = shown.lines().filter_map(|line| line.rsplit('\r').find(|part| !part.trim().is_empty()));
    let mut kept: Vec<_> = drawn.rev().take(lines).map(|line| text::visible(line.trim_end())).collect();
    kept.reverse();
    kept.join("\n")
}

/// The last lines of a failure, masked. They are for the pane, and never stored.
pub fn failure_tail(output: &str) -> String {
    tail(output, FAILURE_LINES, FAILURE_BYTES)
}

/// Why the end of an output cannot be shown, or may not be what is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    TranscriptGone,
    Unreadable,
    /// The transcript is there, and has no result for the call.
    NoResult,
    /// It has none in this many of its last bytes, and the rest was not searched.
    PastLimit(u64),
    /// The host kept only a part of the output.
    Cut,
    /// The file that a background command wrote to is gone.
    TaskFileGone,
}

/// The end of what a command printed, as the host has kept it. It is masked and safe to draw, and never stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Output {
    pub tail: String,
    pub gap: Option<Gap>,
}

impl Output {
    /// How much of an output's end is enough to make one.
    pub const SOURCE_BYTES: usize = 2 * (OUTPUT_BYTES + CONTEXT_BYTES);

    pub fn new(printed: &str, gap: Option<Gap>) -> Self {
        Self { tail: tail(printed, OUTPUT_LINES, OUTPUT_BYTES), gap }
    }
}

impl Record {
    pub fn keep_links(&mut self, output: &str) {
        // A tool's error makes nothing, whatever it links to.
        if !self.writes.is_empty() && (self.outcome == Outcome::Ok || !self.is_tool_call()) {
            self.urls = printed_urls(output, self.is_tool_call());
        }
    }
}
