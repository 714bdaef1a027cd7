//! `sessions`, the flags that choose records, and the index on a real disk.

use super::Home;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

/// 2025-03-01 00:00:00 UTC.
const DAY: u64 = 1_740_787_200_000;

fn file(home: &Home, session: &str) -> PathBuf {
    home.0.path().join(format!(".claude/command-log/2025-03-01/{session}_a_1.jsonl"))
}

fn date(path: PathBuf, ms: u64) {
    File::options().write(true).open(path).unwrap().set_modified(UNIX_EPOCH + Duration::from_millis(ms)).unwrap();
}

/// Three conversations that ran side by side, with their calls stored as they ended.
fn overnight() -> Home {
    let home = Home::empty();
    for (at, session) in ["aa1", "aa2", "b"].into_iter().enumerate() {
        let line = |hour: u64| {
            let write = json!({ "operation": "pr close", "summary": "Close", "verdict": "ask", "approval": "prompt",
                "result": "done", "repository": format!("acme/{session}") });
            let record = json!({ "v": 1, "id": format!("id{hour}"), "start_ms": DAY + hour * 3_600_000, "masking": 2,
                "outcome": if hour == 4 { "failed" } else { "ok" }, "run_ms": hour, "session": session,
                "folder": "/my app", "command": format!("echo {hour}"), "writes": Vec::from_iter((hour < 3).then_some(write)) });
            format!("{record}\n")
        };
        fs::create_dir_all(file(&home, session).parent().unwrap()).unwrap();
        fs::write(file(&home, session), [3, 6, 0].map(|hour| line(hour + at as u64)).concat()).unwrap();
        date(file(&home, session), DAY + 9 * 3_600_000);
    }
    home
}

fn hours(home: &Home, args: &[&str]) -> String {
    home.listed(args, "run_ms").iter().map(Value::to_string).collect()
}

#[test]
fn list_is_in_order_of_time_and_takes_until_repo_and_regex() {
    let home = overnight();
    let rows: [(&[&str], &str); 9] = [
        (&[], "876543210"),
        (&["-n", "4"], "8765"),
        (&["--since", "2025-03-01 02:00", "--until", "2025-03-01 05:00"], "432"),
        (&["--until", "2025-03-01"], ""),
        (&["--repo", "ACME/aa2"], "1"),
        (&["--repo", "b"], "2"),
        (&["--repo", "git@github.com:acme/aa1.git"], "0"),
        (&["--repo", "acme/aa"], ""),
        (&["--regex", "^echo [357]$", "-n", "2"], "75"),
    ];
    rows.iter().for_each(|(args, expected)| assert_eq!(hours(&home, args), *expected, "{args:?}"));
    assert_eq!(home.run(&["export", "jsonl", "--until", "2025-03-01 02:00"]).out.lines().count(), 2);
    for bad in [["--regex", "("], ["--until", "soon"], ["--repo", " "]] {
        let ran = home.run(&["list", bad[0], bad[1]]);
        assert!(ran.code == 2 && ran.err.contains(bad[0]), "{}", ran.err);
    }
}

#[test]
fn an_edit_in_place_is_seen_and_forget_leaves_no_copy() {
    let home = overnight();
    let root = home.0.path().join(".claude/command-log");
    let derived = ["2025-03-01/pack.idx", "2025-03-01/summary.idx", "months/2025-03.idx"].map(|path| root.join(path));
    let stats = home.run(&["stats"]).out;
    assert!(derived.iter().all(|path| path.exists()));
    assert_eq!(home.run(&["stats"]).out, stats);
    assert_eq!(home.run(&["stats", "--since", "2020-01-01"]).out, stats);
    fs::write(file(&home, "b"), fs::read_to_string(file(&home, "b")).unwrap().replace("echo 8", "ohce 8")).unwrap();
    date(file(&home, "b"), DAY + 10 * 3_600_000);
    assert_eq!(hours(&home, &["ohce"]), "8");
    assert!(home.run(&["stats"]).out.contains("ohce 8"));
    assert_eq!(home.run(&["forget", "--regex", "^ohce", "--yes"]).code, 0);
    assert!(derived.iter().all(|path| !fs::read_to_string(path).unwrap_or_default().contains("ohce")));
    assert_eq!(hours(&home, &[]), "76543210");
}

#[test]
fn sessions_lists_conversations_and_opens_one() {
    let home = overnight();
    let transcript = home.0.path().join(".claude/projects/-my-app/aa2.jsonl");
    fs::create_dir_all(transcript.parent().unwrap()).unwrap();
    let row = json!({ "type": "user", "message": { "content": "Fix it" }, "cwd": "/my app", "gitBranch": "ci" });
    fs::write(&transcript, row.to_string()).unwrap();
    let shown = "aa2  my app (ci)  Fix it\n  2025-03-01 01:00, for 6h00m · commands 3 · failed 1 · GitHub writes 1\n";
    assert_eq!(home.run(&["sessions", "--failed"]).out, shown);
    fs::remove_file(transcript).unwrap();
    assert_eq!(home.run(&["sessions", "--search", "fix"]).out, shown);
    let all = home.run(&["sessions", "--json"]).out;
    assert!(
        all.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["session"].clone()).eq(["b", "aa2", "aa1"])
    );
    let opened = home.run(&["sessions", "aa2"]).out;
    let commands = opened.strip_prefix(&format!("{shown}  cd '/my app' && claude --resume aa2\n\n")).unwrap();
    assert!(commands.lines().map(|line| line.rsplit(' ').next().unwrap()).eq(["7", "4", "1"]));
    assert!(home.run(&["sessions", "aa"]).err.contains("more than one"));
    assert_eq!(home.run(&["sessions", "zz"]).code, 2);
}

#[test]
fn the_hook_keeps_the_title_of_a_conversation_that_has_records() {
    let home = Home::empty();
    let transcript = home.0.path().join("transcript.jsonl");
    let send = |event: &str, title: &str| {
        fs::write(&transcript, json!({ "type": "ai-title", "aiTitle": title }).to_string()).unwrap();
        let payload = json!({ "hook_event_name": event, "session_id": "s", "transcript_path": transcript,
            "tool_name": "Bash", "tool_use_id": "a", "tool_input": { "command": "ls" } });
        assert_eq!(home.hook(&payload).out, "");
        fs::read_to_string(home.0.path().join(".claude/command-log/conversations/s.json")).unwrap_or_default()
    };
    assert_eq!(send("Stop", "No command yet") + &send("PreToolUse", "Not on a call's path"), "");
    assert!(send("PostToolBatch", "First").contains("First"));
    assert!(send("PostToolBatch", "Second").contains("First"));
    assert!(send("Stop", "Third").contains("Third"));
}
