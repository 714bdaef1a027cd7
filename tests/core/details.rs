//! The details that a prompt takes from flags, request items and gh's configuration.

use crate::support::{disk, judge, reason, test, token, writes};
use command_log::api::guard::Options;
use command_log::guard::Guard;

fn summary(command: &str) -> String {
    let guard = Guard::new(Options { ask_git_push: true, ..Options::default() }, String::new(), Vec::new());
    let files = disk(&[("body.md", "From a file"), ("issue.json", r#"{"title":"Whole"}"#)]);
    writes(&judge(&guard, command, &files).expect(command))[0].summary.replace(" in this folder's repository", "")
}

#[test]
fn a_switch_is_on_only_if_its_last_mention_is_true() {
    for off in ["-d=0", "-d=f", "--delete-branch=F", "-d --delete-branch=false", "-d=true -d=FALSE", "-d=False"] {
        assert_eq!(summary(&format!("gh pr merge 1 {off}")), "Merge pull request #1", "{off}");
    }
    for on in ["-d", "-d=1", "--delete-branch=T", "-d=false -d", "-d=0 -d=True"] {
        assert_eq!(summary(&format!("gh pr merge 1 {on}")), "Merge pull request #1 (deletes the branch)", "{on}");
    }
    assert_eq!(summary("gh pr create --draft=F"), "Open a pull request");
    assert_eq!(summary("gh pr create --draft=t"), "Open a draft pull request");
    assert_eq!(summary("gh pr merge 1 -d=$D"), "Merge pull request #1 (--delete-branch may be on)");
}

#[test]
fn the_last_value_wins_unless_the_flag_is_a_list() {
    assert_eq!(summary("gh pr create -B dev --base main"), "Open a pull request (into main)");
    assert_eq!(summary("gh pr create -B dev -B ''"), "Open a pull request");
    assert_eq!(summary("gh issue create -l bug -l false"), "Open an issue (labels bug, false)");
    assert_eq!(summary("gh workflow run ci --ref true"), "Run workflow ci (on true)");
}

#[test]
fn a_request_shows_the_endpoint_and_text_that_are_sent() {
    const ISSUES: &str = "https://api.github.com/repos/o/r/issues";
    let rows = [
        (format!("http {ISSUES} body=@body.md"), "From a file"),
        (format!("http {ISSUES} @issue.json"), "Whole"),
        (format!(r#"http {ISSUES} 'title:="Raw"'"#), "Raw"),
        (format!(r"http {ISSUES} 'title=\@sam'"), "@sam"),
        (format!("wget -e post_file=issue.json {ISSUES}"), "Whole"),
        (format!(r#"curl --variable b@body.md --expand-json '{{"body":"{{{{b:json}}}}"}}' {ISSUES}"#), "From a file"),
        (format!(r#"echo 'data = "{{\"title\": \"A b\"}}"' | curl -K - {ISSUES}"#), "A b"),
        ("curl -d @issue.json --request-target /repos/o/r/issues https://api.github.com/user".into(), "Whole"),
    ];
    for (command, text) in rows {
        let summary = summary(&command);
        assert!(summary.starts_with("Open an issue in o/r") && summary.contains(text), "{command}: {summary}");
    }
    assert!(reason(&format!("curl --variable t={} --expand-data '{{{{t}}}}' {ISSUES}", token())).contains("WARNING"));
}

#[test]
fn appdata_holds_the_aliases_only_on_windows() {
    let operation = |appdata: &str| {
        let environment = vec![("HOME".into(), "/home/me".into()), ("APPDATA".into(), appdata.into())];
        let windows = format!("{appdata}/GitHub CLI/config.yml").replace('\\', "/");
        let files =
            disk(&[("/home/me/.config/gh/config.yml", "aliases: {m: pr merge}"), (&windows, "aliases: {m: pr close}")]);
        let guard = Guard::new(Options::default(), String::new(), environment);
        writes(&judge(&guard, "gh m 1", &files).unwrap())[0].operation.clone()
    };
    assert_eq!(operation("/mnt/c/Users/me"), "pr merge");
    assert_eq!(operation(r"C:\Users\me\AppData\Roaming"), "pr close");
    assert_eq!(operation("C:/Users/me"), "pr close");
}

#[test]
fn a_write_past_the_limits_on_options_and_urls_is_still_asked_about() {
    let options = "silent\n".repeat(2000) + "request DELETE\nurl https://api.github.com/repos/o/r\n";
    let urls = "https://api.github.com/markdown\n".repeat(100) + "https://api.github.com/user/repos\n";
    let files = disk(&[("options", &options), ("urls", &urls)]);
    for command in ["curl -K options", "wget --post-data x -i urls"] {
        assert!(writes(&judge(&Guard::default(), command, &files).expect(command))[0].unsure, "{command}");
    }
}
