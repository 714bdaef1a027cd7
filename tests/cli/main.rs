//! The binary, as whole processes.

mod korean;
mod sessions;
mod transcripts;

use serde_json::{Value, json};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::{fs, path::Path};
use tempfile::TempDir;

const FIXTURE: &str = "2027-01-02/one_sample_1.jsonl";

struct Home(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Home {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_history() -> Self {
        let home = Self::empty();
        let file = home.0.path().join(".claude/command-log").join(FIXTURE);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(FIXTURE), file).unwrap();
        home
    }

    fn spawn(&self, args: &[&str], input: &str, env: &[(&str, &str)]) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_command-log"));
        command
            .args(args)
            .current_dir(&self.0)
            .env_clear()
            .env("HOME", self.0.path())
            .env("TMPDIR", self.0.path())
            .env("TZ", "UTC0");
        let mut child = command
            .envs(env.iter().copied())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A run that reads no input may have ended by now.
        let written = child.stdin.take().unwrap().write_all(input.as_bytes());
        assert!(written.err().is_none_or(|error| error.kind() == std::io::ErrorKind::BrokenPipe));
        child
    }

    fn run_with(&self, args: &[&str], input: &str, env: &[(&str, &str)]) -> Ran {
        let output = self.spawn(args, input, env).wait_with_output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.run_with(args, "", &[])
    }

    fn hook(&self, payload: &Value) -> Ran {
        self.run_with(&["hook"], &payload.to_string(), &[])
    }

    fn listed(&self, args: &[&str], field: &str) -> Vec<Value> {
        let out = self.run(&[&["list", "--json"], args].concat()).out;
        out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].clone()).collect()
    }
}

fn payload(event: &str, id: &str, command: &str, more: Value) -> Value {
    let mut payload = json!({ "hook_event_name": event, "session_id": "s", "cwd": "/", "tool_name": "Bash", "tool_use_id": id, "tool_input": { "command": command } });
    payload.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    payload
}

#[test]
fn check_answers_with_its_exit_code() {
    let home = Home::empty();
    fs::write(home.0.path().join("ship.sh"), "gh pr merge 1\n").unwrap();
    let rows: [(&[&str], i32); 10] = [
        (&["check", "gh pr list"], 0),
        (&["check", "sh ship.sh"], 1),
        (&["check", "gh pr merge", "--deny", "pr merge"], 3),
        (&["check", "--ask-git-push", "true", "git push"], 2),
        (&["check", "--", "gh", "pr", "comment", "1", "-b", "a; b"], 1),
        (&["check", "--allow", "pr merge", "gh pr merge"], 0),
        (&["check", "--ask-gh-write=false", "gh pr merge"], 0),
        (&["check", "--deny", "pr merge", "gh pr merge"], 3),
        (&["check", "--nonsense", "ls"], 2),
        (&["check"], 2),
    ];
    for (args, code) in rows {
        assert_eq!(home.run(args).code, code, "{args:?}");
    }
    let verdict: Value =
        serde_json::from_str(&home.run_with(&["check", "--json"], "\u{feff}gh pr merge 1\r\n", &[]).out).unwrap();
    assert_eq!((&verdict["decision"], &verdict["writes"][0]["operation"]), (&json!("ask"), &json!("pr merge")));
}

#[test]
fn list_selects_newest_first() {
    let home = Home::with_history();
    let rows: [(&[&str], &[u8]); 8] = [
        (&["--limit", "2"], &[9, 8]),
        (&["--failed"], &[7, 2]),
        (&["--github", "--failed"], &[7]),
        (&["CARGO", "test"], &[2]),
        (&["--since", "2027-01-02 00:08"], &[9, 8]),
        (&["--session", "on", "한글"], &[3]),
        (&["--session", "two"], &[]),
        (&["--here"], &[]),
    ];
    for (args, numbers) in rows {
        assert_eq!(
            home.listed(args, "id"),
            Vec::from_iter(numbers.iter().map(|n| json!(format!("toolu_0{n}")))),
            "{args:?}"
        );
    }
    assert_eq!(
        home.run(&["list", "cargo"]).out,
        "oolu_02 2027-01-02 00:02:00 ✗ exit 101     4.2s  ↳ TOKEN=*** cargo test\n"
    );
    assert!(home.run_with(&["list"], "", &[("CLICOLOR_FORCE", "1")]).out.contains('\x1b'));
    assert!(!home.run_with(&["list"], "", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).out.contains('\x1b'));
    assert!(home.run(&["list", "--since", "soon"]).err.contains("a span such as 2h"));
}

#[test]
fn a_history_that_another_program_saved_again_is_searched_the_same() {
    let home = Home::with_history();
    let file = home.0.path().join(".claude/command-log").join(FIXTURE);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("한글", "\\ud55c\\uae00")).unwrap();
    assert_eq!(home.listed(&["한글"], "id"), ["toolu_03"]);
}

#[test]
fn stats_export_and_completions_print_what_they_name() {
    let home = Home::with_history();
    assert!(home.run(&["stats"]).out.starts_with("commands 9 · failed 2 · GitHub writes 2\n"));
    assert_eq!(home.run(&["export", "jsonl"]).out, include_str!("../fixtures/format-1/2027-01-02/one_sample_1.jsonl"));
    assert_eq!(home.run(&["export", "CSV", "out.csv"]).code, 0);
    let again = home.run(&["export", "md", "out.csv"]);
    assert!(again.code == 2 && again.err.contains("cannot write out.csv: File exists"), "{}", again.err);
    assert_eq!(csv::Reader::from_path(home.0.path().join("out.csv")).unwrap().records().count(), 9);
    assert!(home.run(&["completions", "zsh"]).out.contains("--failed"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = Home::with_history();
    let file = home.0.path().join(".claude/command-log").join(FIXTURE);
    fs::write(&file, fs::read_to_string(&file).unwrap().repeat(500)).unwrap();
    for args in [&["list"][..], &["export", "csv"], &["export", "md"]] {
        let mut child = home.spawn(args, "", &[]);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args:?}");
    }
}

#[test]
fn the_hook_asks_denies_or_says_nothing() {
    let home = Home::empty();
    let decision = |flags: &[&str], command| {
        let ran = home.run_with(
            &[&["hook"], flags].concat(),
            &payload("PreToolUse", "a", command, json!({})).to_string(),
            &[],
        );
        assert_eq!(ran.code, 0);
        serde_json::from_str::<Value>(&ran.out)
            .ok()
            .map(|answer| answer["hookSpecificOutput"]["permissionDecision"].clone())
    };
    assert_eq!(decision(&[], "gh pr list"), None);
    assert_eq!(decision(&[], "gh pr close 1"), Some(json!("ask")));
    assert_eq!(decision(&["--allow", "pr close"], "gh pr close 1"), None);
    assert_eq!(decision(&["--deny", "pr close"], "gh pr close 1"), Some(json!("deny")));
    let inline = home.hook(&payload("PreSkillShellCommand", "b", "gh pr close 1", json!({})));
    assert!(inline.code == 2 && inline.err.contains("Close pull request #1"));
}

#[test]
fn nothing_that_is_wrong_with_the_hook_blocks_a_harmless_command() {
    let home = Home::empty();
    for input in ["", "not json", "[1]", r#"{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":7}"#] {
        let ran = home.run_with(&["hook"], input, &[]);
        assert_eq!((ran.code, ran.out.as_str()), (0, ""), "{input}");
    }
    assert!(home.run_with(&["hook"], r#"{"tool_input":{"command":"gh pr mer"#, &[]).out.contains("\"ask\""));
    let halved = payload("PreToolUse", "a", "gh pr close 1 # HALF", json!({})).to_string().replace("HALF", "\\ud83d");
    assert!(home.run_with(&["hook"], &halved, &[]).out.contains("Close pull request #1"));
    let misspelled = |command| {
        home.run_with(&["hook", "--denny=pr merge"], &payload("PreToolUse", "a", command, json!({})).to_string(), &[])
    };
    assert!(
        misspelled("ls").code == 0
            && misspelled("ls").out.contains("--denny")
            && !misspelled("ls").out.contains("\"ask\"")
    );
    assert!(misspelled("gh pr merge").out.contains("\"ask\""));

    let broken = Home::empty();
    fs::write(broken.0.path().join(".claude"), "a file").unwrap();
    let [first, second] =
        ["ls", "gh pr close 1"].map(|command| broken.hook(&payload("PreToolUse", "a", command, json!({}))));
    assert!(
        first.code == 0 && first.out.contains("cannot write the history") && !first.out.contains("permissionDecision")
    );
    assert!(!first.out.contains("additionalContext"), "the person was there to be told");
    assert!(second.out.contains("\"ask\"") && !second.out.contains("cannot write"));
}

#[test]
fn text_in_a_call_never_decides_which_event_the_fallback_takes_it_for() {
    let home = Home::empty();
    let events = [("PreToolUse", 0, true), ("PreSkillShellCommand", 2, false), ("PostToolUse", 0, false)];
    for (event, code, asks) in events {
        for (other, ..) in events {
            let command = format!(r#"gh pr merge 1 # "hook_event_name":"{other}""#);
            let input = json!({ "hook_event_name": other, "description": other, "command": command });
            let whole = format!(r#"{{"tool_input":{input},"hook_event_name":"{event}","tool_name":"Bash"}}"#);
            for (args, input) in [(&["hook", "--wrong"][..], &whole[..]), (&["hook"], &whole[..whole.len() - 5])] {
                let ran = home.run_with(args, input, &[]);
                assert_eq!((ran.code, ran.out.contains("\"ask\"")), (code, asks), "{input}");
            }
        }
    }
}

#[test]
fn the_hook_records_each_ending() {
    let home = Home::empty();
    for id in ["ok", "failed", "refused", "unheard"] {
        home.hook(&payload("PreToolUse", id, id, json!({})));
    }
    home.hook(&payload("PostToolUse", "ok", "ok", json!({ "duration_ms": 89, "tool_response": { "stdout": "" } })));
    home.hook(&payload(
        "PostToolUseFailure",
        "failed",
        "failed",
        json!({ "duration_ms": 5, "error": "Exit code 3\nboom" }),
    ));
    let calls = ["ok", "refused"]
        .map(|id| payload("", id, id, json!({ "tool_response": "Permission to use Bash has been denied." })));
    home.hook(&json!({ "hook_event_name": "PostToolBatch", "session_id": "s", "tool_calls": calls }));
    assert_eq!(home.listed(&[], "outcome"), ["unknown", "denied", "failed", "ok"]);
    assert_eq!(home.listed(&[], "run_ms")[2..], [5, 89]);
}

#[test]
fn the_hook_claims_no_ending_for_a_command_that_the_host_may_have_cut_off() {
    let home = Home::empty();
    let note = "Exit code 137\n\nThis command was cut off: it was killed while Claude Code was shutting down, so…";
    for (id, error) in [("killed", "Exit code 137"), ("cut", note)] {
        home.hook(&payload("PreToolUse", id, id, json!({})));
        home.hook(&payload("PostToolUseFailure", id, id, json!({ "error": error })));
        let calls = [payload("", id, id, json!({ "tool_response": error }))];
        home.hook(&json!({ "hook_event_name": "PostToolBatch", "session_id": "s", "tool_calls": calls }));
    }
    assert_eq!(home.listed(&[], "outcome"), ["unknown", "failed"]);
    assert_eq!(home.listed(&[], "exit"), [json!(null), json!(137)]);
}

#[test]
fn the_hook_answers_while_the_lock_is_held_and_leaves_a_newer_file_alone() {
    let home = Home::empty();
    home.hook(&payload("PreToolUse", "a", "ls", json!({})));
    let root = home.0.path().join(".claude/command-log");
    let day = fs::read_dir(&root).unwrap().flatten().find(|entry| entry.path().is_dir()).unwrap().path();
    fs::write(day.join("s_hook_1.jsonl"), "{\"v\":2}\n").unwrap();
    home.hook(&payload("PreToolUse", "b", "ls", json!({})));
    assert_eq!(fs::read_to_string(day.join("s_hook_1.jsonl")).unwrap(), "{\"v\":2}\n");
    assert_eq!(home.listed(&[], "id"), ["b"]);

    let lock = fs::File::open(root.join(".lock")).unwrap();
    lock.lock().unwrap();
    assert!(home.hook(&payload("PreToolUse", "c", "gh pr close 1", json!({}))).out.contains("\"ask\""));
}

#[test]
fn the_hook_deletes_old_days_but_no_file_of_a_newer_format() {
    let home = Home::empty();
    let day = home.0.path().join(".claude/command-log/2020-01-01");
    fs::create_dir_all(&day).unwrap();
    for n in 0..40 {
        fs::write(day.join(format!("s_a_{n}.jsonl")), if n == 7 { "{\"v\":2}\n" } else { "{\"v\":1}\n" }).unwrap();
    }
    home.run_with(&["hook", "--retention-days=30"], r#"{"hook_event_name":"PostToolBatch"}"#, &[]);
    assert_eq!(Vec::from_iter(fs::read_dir(day).unwrap().flatten().map(|file| file.file_name())), ["s_a_7.jsonl"]);
}

#[test]
fn parallel_hooks_lose_nothing() {
    let home = Home::empty();
    std::thread::scope(|scope| {
        for thread in 0..8 {
            let home = &home;
            scope.spawn(move || {
                for id in (0..40).map(|n| format!("{thread}-{n}")) {
                    home.hook(&payload("PreToolUse", &id, &"x".repeat(200), json!({})));
                    home.hook(&payload("PostToolUse", &id, &"x".repeat(200), json!({ "duration_ms": 1 })));
                }
            });
        }
    });
    assert_eq!(home.listed(&[], "outcome"), vec!["ok"; 320]);
}

#[test]
fn the_hook_stands_down_only_for_the_conversation_that_the_mod_marked() {
    let home = Home::empty();
    let write = payload("PreToolUse", "a", "gh pr close 1", json!({})).to_string();
    assert_eq!(home.run_with(&["hook"], &write, &[("COMMAND_LOG_LIVE", "s")]).out, "");
    assert!(home.run_with(&["hook"], &write, &[("COMMAND_LOG_LIVE", "parent")]).out.contains("\"ask\""));
    assert_eq!(home.listed(&[], "id").len(), 1);
}

#[test]
fn check_judges_a_tools_call() {
    let (home, merge) = (Home::empty(), "mcp__github__merge_pull_request");
    let input = r#"{"owner":"acme","repo":"app","pullNumber":7}"#;
    let ran = home.run_with(&["check", "--tool", merge], input, &[]);
    assert!(ran.code == 1 && ran.out.contains("#7 in acme/app"), "{}", ran.out);
    assert_eq!(home.run(&["check", "--deny=pr merge", "--tool", merge, input]).code, 3);
    assert_eq!(home.run(&["check", "--tool", "mcp__gitea__merge_pull_request", input]).code, 0);
    for (tool, input, error) in [(merge, "[1]", "JSON object"), ("merge_pull_request", input, "whole name")] {
        let ran = home.run(&["check", "--tool", tool, input]);
        assert!(ran.code == 2 && ran.err.contains(error), "{}", ran.err);
    }
}

#[test]
fn the_plugin_the_changelog_and_the_binary_have_the_version_in_cargo_toml() {
    let plugin: Value = serde_json::from_str(include_str!("../../plugin/.claude-plugin/plugin.json")).unwrap();
    let mut headings = include_str!("../../CHANGELOG.md").lines().filter_map(|line| line.strip_prefix("## "));
    let printed = Home::empty().run_with(&["--version"], "", &[]).out;
    let versions =
        [plugin["version"].as_str(), headings.find(|name| *name != "Unreleased"), printed.split_whitespace().nth(1)];
    assert_eq!(versions, [Some(env!("CARGO_PKG_VERSION")); 3]);
}
