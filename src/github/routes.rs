//! Puts a REST write into words.

use super::{Change, Severity, wording};
use crate::shell::{Call, hole};

/// The common writes under `repos/OWNER/REPO/`. `*` is one segment, and `{0}` is the first of them.
const ROUTES: [(&str, &str, &str); 27] = [
    ("POST", "issues", "Open an issue in {repo}"),
    ("PATCH", "issues/comments/*", "Edit comment {0} in {repo}"),
    ("DELETE", "issues/comments/*", "Delete comment {0} in {repo}"),
    ("PATCH", "issues/*", "Edit {issue} in {repo}"),
    ("POST", "issues/*/comments", "Comment on {issue} in {repo}"),
    ("POST", "issues/*/labels", "Add labels to {issue} in {repo}"),
    ("POST", "issues/*/assignees", "Assign {issue} in {repo}"),
    ("POST", "pulls", "Open a pull request in {repo}"),
    ("PATCH", "pulls/comments/*", "Edit review comment {0} in {repo}"),
    ("PATCH", "pulls/*", "Edit {pr} in {repo}"),
    ("PUT", "pulls/*/merge", "Merge {pr} in {repo}"),
    ("POST", "pulls/*/comments", "Comment on the changes of {pr} in {repo}"),
    ("POST", "pulls/*/comments/*/replies", "Reply to a review comment on {pr} in {repo}"),
    ("POST", "pulls/*/reviews", "Review {pr} in {repo}"),
    ("POST", "pulls/*/requested_reviewers", "Ask for a review of {pr} in {repo}"),
    ("POST", "releases", "Create a release in {repo}"),
    ("DELETE", "releases/*", "Delete release {0} in {repo}"),
    ("POST", "labels", "Create a label in {repo}"),
    ("DELETE", "labels/*", "Delete label {0} in {repo}"),
    ("POST", "forks", "Fork {repo}"),
    ("POST", "dispatches", "Start workflows in {repo}"),
    ("POST", "actions/workflows/*/dispatches", "Run workflow {0} in {repo}"),
    ("POST", "git/refs", "Create a branch or tag in {repo}"),
    ("DELETE", "git/refs/heads/*", "Delete branch {0} in {repo}"),
    ("POST", "statuses/*", "Set a commit status in {repo}"),
    ("PATCH", "", "Change the settings of {repo}"),
    ("DELETE", "", "Delete {repo}"),
];

/// The repository in a path, and the segments after it. One hole may stand for both owner and name.
fn in_repository(path: &str) -> Option<(&str, Vec<&str>)> {
    let rest = path.strip_prefix("repos/")?;
    let segments: Vec<_> = rest.split('/').collect();
    let count = if hole::is_unknown(segments[0]) && !segments.get(1).is_some_and(|name| hole::is_unknown(name)) {
        1
    } else {
        2
    };
    let length = segments.get(..count)?.iter().map(|segment| segment.len() + 1).sum::<usize>() - 1;
    Some((&rest[..length], segments[count..].to_vec()))
}

/// The POSTs that only render or compute something.
pub fn stores_nothing(path: &str) -> bool {
    matches!(path, "markdown" | "markdown/raw")
        || in_repository(path)
            .is_some_and(|(repository, rest)| rest == ["releases", "generate-notes"] && !repository.contains(".."))
}

pub fn describe(method: &str, path: &str, is_forced: bool, call: &Call) -> Change {
    let operation = format!("api {method} {path}");
    let last = path.rsplit('/').next().unwrap_or(path);
    let is_roundabout =
        path.split('/').any(|segment| matches!(segment, "." | "..")) || path.to_ascii_lowercase().contains("%2e");
    // A last word that is not known might be `merge` or `transfer`, unless a collection stands before it.
    let has_unknown_action = matches!(method, "PUT" | "POST")
        && !hole::is_known(last)
        && in_repository(path).is_none_or(|(_, rest)| rest.len() < 2 || rest[0] == "pulls" || !hole::is_known(rest[0]));
    if hole::leads(path) || is_roundabout || has_unknown_action {
        let why = format!("it sends {method} to {path}, and where that leads is not known until it runs");
        return Change { operation, ..Change::unsure(why) };
    }
    let known = in_repository(path).and_then(|(repository, segments)| {
        ROUTES.iter().filter(|(verb, ..)| *verb == method).find_map(|(_, pattern, template)| {
            let pattern: Vec<_> = pattern.split_terminator('/').collect();
            let pairs = pattern.iter().zip(&segments);
            let first = pairs.clone().find(|(part, _)| **part == "*").map(|(_, segment)| *segment);
            let fits =
                pattern.len() == segments.len() && pairs.clone().all(|(part, segment)| *part == "*" || part == segment);
            let blank = |name: &str| match name {
                "repo" if repository.starts_with(['{', ':']) => Some(wording::default_repository(call)),
                "repo" => Some(wording::named_repository(repository)),
                "pr" => Some(wording::numbered("pull request", first?)),
                "issue" => Some(wording::numbered("issue", first?)),
                _ => first.map(String::from),
            };
            fits.then(|| wording::fill(template, &blank)).flatten()
        })
    });
    let severity = match (method, last) {
        ("DELETE", _) | ("PUT", "merge") | ("POST", "merges") => Severity::Destructive,
        _ if is_forced => Severity::Destructive,
        ("POST", "transfer" | "rename") => Severity::Drastic,
        _ => Severity::Plain,
    };
    let summary = known
        .map_or_else(|| format!("Send {method} {path} to GitHub's API"), |words| format!("{words} ({method} {path})"));
    let is_on_repository = in_repository(path).is_some_and(|(_, rest)| matches!(rest[..], [] | ["transfer"]));
    // The API answers a write with the thing written, and a refusal with no link.
    Change { operation, summary, severity, is_on_repository, link: Some("*".into()), ..Change::default() }
}
