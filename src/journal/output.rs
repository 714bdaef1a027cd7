//! What is kept of a command's output: the links that it printed, and the last lines of a failure.

use super::record::{Outcome, Record};
use crate::{secrets, text};
use serde::Deserialize;

const TAIL_LINES: usize = 8;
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

/// The last lines of a failure, masked. They are for the pane, and never stored.
pub fn failure_tail(output: &str) -> String {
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
    pub fn keep_links(&mut self, output: &str) {
        // A tool's error makes nothing, whatever it links to.
        if !self.writes.is_empty() && (self.outcome == Outcome::Ok || !self.is_tool_call()) {
            self.urls = printed_urls(output, self.is_tool_call());
        }
    }
}
