//! `import`, `show` and `forget`.

#[path = "../core/rows.rs"]
mod rows;

use crate::{Home, payload};
use rows::*;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

impl Home {
    fn put(&self, path: &str, text: &str) -> PathBuf {
        let file = self.0.path().join(".claude").join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, text).unwrap();
        file
    }

    fn with_transcript() -> Self {
        let home = Self::empty();
        home.put(MAIN, &text(&three_calls()));
        home
    }

    fn succeeds(&self, args: &[&str]) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, 0, "{args:?}: {}", ran.err);
        ran.out
    }

    /// The name and the content of every file that we keep.
    fn kept(&self) -> String {
        fn walk(path: &Path) -> String {
            let inside = |entries: fs::ReadDir| entries.map(|entry| walk(&entry.unwrap().path())).collect();
            format!(
                "{}\n{}",
                path.display(),
                fs::read_dir(path).map_or_else(|_| fs::read_to_string(path).unwrap(), inside)
            )
        }
        walk(&self.0.path().join(".claude/command-log"))
    }
}

const MAIN: &str = "projects/-app/one.jsonl";

fn three_calls() -> Vec<Value> {
    let done = |n| success(n, "fine", json!({}));
    vec![
        bash(1, "echo private"),
        done(1),
        bash(2, "make"),
        error(2, "Exit code 2\nno rule"),
        bash(3, "gh pr merge 7"),
        done(3),
    ]
}

#[test]
fn import_keeps_each_call_once_in_the_conversation_that_made_it() {
    let home = Home::with_transcript();
    let forked = three_calls().into_iter().chain([bash(4, "pwd"), success(4, "", json!({}))]);
    let forked: Vec<_> = forked.map(|row| with(row, json!({ "sessionId": "fork" }))).collect();
    home.put("projects/-app/fork.jsonl", &(text(&[row(99, "user", "Go on".into())]) + &text(&forked) + "{\"cut"));
    home.put("projects/-app/one/subagents/agent-a1.jsonl", &text(&[with(bash(5, "ls"), json!({ "agentId": "a1" }))]));
    home.hook(&payload("PreToolUse", &id(2), "make", json!({})));
    assert!(home.succeeds(&["import", "--dry-run"]).starts_with("Would import 4 commands"));
    assert_eq!(
        home.succeeds(&["import"]),
        "Imported 4 commands from 3 transcripts, with 1 GitHub write.\nAlready in the history: 1.\nSkipped 1 damaged line.\n"
    );
    assert_eq!(home.listed(&[], "session"), ["s", "one", "fork", "one", "one"]);
    let before = home.kept();
    assert!(home.succeeds(&["import"]).contains("Already in the history: 5."));
    assert_eq!(home.kept(), before);
}

#[test]
fn imports_at_once_keep_each_call_once() {
    let home = Home::with_transcript();
    let all: Vec<_> = (0..4).map(|_| home.spawn(&["import"], "", &[])).collect();
    all.into_iter().for_each(|child| _ = child.wait_with_output());
    assert_eq!(home.listed(&[], "id").len(), 3);
}

#[test]
fn import_takes_nothing_from_the_disk_or_the_environment_of_today() {
    let home = Home::empty();
    home.put("app/.git/config", "[remote \"origin\"]\nurl = https://github.com/today/app\n");
    home.put("app/.git/HEAD", "ref: refs/heads/today\n");
    let folder = home.put("app/body.md", "today").with_file_name("");
    home.put(MAIN, &text(&[with(bash(1, "gh pr comment 7 -F body.md; git push"), json!({ "cwd": folder }))]));
    home.run_with(&["import"], "", &[("GH_REPO", "today/app")]);
    assert_eq!(home.listed(&[], "writes")[0].as_array().unwrap().len(), 2);
    assert!(!home.kept().contains("today"));
}

#[test]
fn a_later_import_learns_how_a_call_ended() {
    let home = Home::empty();
    let now = json!({ "timestamp": jiff::Timestamp::now().to_string() });
    let mut rows =
        vec![bash(1, "make"), success(1, "", json!({ "backgroundTaskId": "b1" })), with(bash(2, "sleep 9"), now)];
    home.put(MAIN, &text(&rows));
    assert!(home.succeeds(&["import"]).contains("may still be running: 1."));
    assert_eq!(home.listed(&[], "outcome"), ["unknown"]);
    rows.extend([task_failed("b1"), success(2, "", json!({}))]);
    home.put(MAIN, &text(&rows));
    home.succeeds(&["import"]);
    assert_eq!(home.listed(&[], "outcome"), ["ok", "failed"]);
}

#[test]
fn import_leaves_out_what_was_cleared_unless_asked() {
    for name in ["one", "_all"] {
        let home = Home::with_transcript();
        home.put(&format!("command-log/forgotten/{name}.cleared"), "1772582402000");
        assert!(home.succeeds(&["import"]).contains("before a clear: 2."));
        assert!(home.succeeds(&["import", "--cleared"]).starts_with("Imported 2 commands"));
    }
}

#[test]
fn import_skips_a_line_past_its_limit_and_names_what_it_cannot_read() {
    let home = Home::empty();
    assert!(home.succeeds(&["import"]).starts_with("No transcripts in "));
    home.put(MAIN, &("x".repeat(17 << 20) + "\n" + &text(&three_calls())));
    let out = home.succeeds(&["import"]);
    assert!(out.starts_with("Imported 3") && out.ends_with("Skipped 1 line of over 16 MiB.\n"), "{out}");
    let ran = home.run(&["import", "missing"]);
    assert!(ran.code == 2 && ran.err.contains("missing"));
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_circle_of_links_hangs_nothing() {
    let home = Home::with_transcript();
    let file = home.0.path().join(".claude").join(MAIN);
    std::os::unix::fs::symlink("..", file.with_file_name("loop")).unwrap();
    assert!(home.succeeds(&["import"]).contains("from 1 transcript,"));
    fs::remove_file(&file).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&file).status().unwrap().success());
    assert!(home.succeeds(&["import"]).starts_with("No transcripts"));
    assert_eq!(home.run(&["import", file.to_str().unwrap()]).code, 2);
    assert!(home.succeeds(&["show", &id(2)]).contains("is gone"));
}

#[test]
fn show_gives_the_output_of_the_one_command_that_an_id_names() {
    let home = Home::with_transcript();
    home.succeeds(&["import"]);
    let out = home.succeeds(&["show", "0000002"]);
    assert!(out.contains("exit 2") && out.contains("\n│ no rule\n") && out.contains("Imported from"), "{out}");
    let json: Value = serde_json::from_str(&home.succeeds(&["show", "--json", &id(2)])).unwrap();
    assert_eq!((&json["command"], &json["output"]), (&json!("make"), &json!("no rule")));
    assert!(!home.kept().contains("no rule"));
    home.hook(&payload("PreToolUse", "other_0002", "ls", json!({})));
    for (id, says) in [("0002", "ambiguous"), ("2", "at least"), ("", "at least"), ("9999", "no recorded command")] {
        for ran in [home.run(&["show", id]), home.run(&["forget", "--yes", "0000001", id])] {
            assert!(ran.code == 2 && ran.err.contains(says), "{id}: {}", ran.err);
        }
    }
    assert_eq!(home.listed(&[], "id").len(), 4);
}

#[test]
fn forget_deletes_only_what_was_chosen_and_agreed_to() {
    let home = Home::with_transcript();
    home.succeeds(&["import"]);
    let ran = home.run_with(&["forget", "--failed"], "y\n", &[]);
    assert!(ran.code == 2 && ran.out.contains("make") && ran.err.contains("--yes"));
    for args in [&["-y"][..], &["-y", "--text", " "], &["-y", "--session", ""], &["-y", "0000001", "--failed"]] {
        assert_eq!(home.run(&[&["forget"], args].concat()).code, 2, "{args:?}");
    }
    assert_eq!(home.succeeds(&["forget", "--text", "absent"]), "No recorded command matches.\n");
    assert_eq!(home.listed(&[], "id").len(), 3);
    home.succeeds(&["forget", "--failed", "--yes"]);
    assert_eq!(home.listed(&[], "command"), ["gh pr merge 7", "echo private"]);
}

#[test]
fn a_forgotten_record_is_in_no_file_and_no_import_brings_it_back() {
    let home = Home::with_transcript();
    home.succeeds(&["import"]);
    let line = home.succeeds(&["list", "--json", "private"]);
    home.put("command-log/2026-03-04/one_dead_1.jsonl.tmp", &line[..line.len() - 3]);
    home.succeeds(&["stats"]);
    assert!(home.succeeds(&["forget", "--text", "private", "--yes"]).contains("Deleted 1 record."));
    assert!(home.succeeds(&["import", "--cleared"]).contains("you forgot them: 1."));
    assert!(!home.kept().contains("private") && !home.kept().contains(&id(1)), "{}", home.kept());
    assert_eq!(home.listed(&[], "id").len(), 2);
}

#[test]
fn a_title_comes_with_an_import_and_goes_with_the_last_record() {
    let home = Home::empty();
    home.put(MAIN, &(text(&[row(0, "user", "Mend the roof".into())]) + &text(&three_calls())));
    home.succeeds(&["import"]);
    home.succeeds(&["forget", "--failed", "--yes"]);
    assert!(home.kept().contains("Mend the roof"));
    home.succeeds(&["forget", "--session", "one", "--yes"]);
    home.succeeds(&["import"]);
    assert!(!home.kept().contains("Mend the roof"));
}

#[test]
fn the_hook_does_not_write_back_a_command_that_was_forgotten_while_it_ran() {
    let home = Home::empty();
    home.hook(&payload("PreToolUse", &id(1), "echo private", json!({})));
    home.succeeds(&["forget", &id(1), "--yes"]);
    home.hook(&payload("PostToolUse", &id(1), "echo private", json!({})));
    home.hook(&payload("PostToolUse", &id(2), "ls", json!({})));
    assert_eq!(home.listed(&[], "command"), ["ls"]);
}

#[test]
fn forget_leaves_a_file_of_a_newer_format_and_says_so() {
    let home = Home::with_transcript();
    home.succeeds(&["import"]);
    let text = home.succeeds(&["list", "--json", "private"]) + "{\"v\":2,\"id\":\"x\"}\n";
    let file = home.put("command-log/2026-03-04/one_new_1.jsonl", &text);
    let ran = home.run(&["forget", &id(1), "--yes"]);
    assert!(ran.code == 2 && ran.err.contains("newer format"));
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}
