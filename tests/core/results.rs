//! What the log says became of each write.

use crate::support::{Disk, NOW, begin, call, record, reply, test, work};
use command_log::api::journal::Call;

fn results(command: &str, exit: u8, output: &str) -> String {
    let text = if exit == 0 { output.into() } else { format!("Exit code {exit}\n{output}") };
    let line = record(&Call { reply: Some(reply(exit != 0, &text)), ..call(0, command) }).to_line();
    let stored: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert!(!line.contains("pending"), "{line}");
    stored["writes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|write| write["result"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_exit_code_settles_what_the_structure_lets_it() {
    let rows = [
        ("M", 0, "done"),
        ("M", 1, "failed"),
        ("M", 143, "unknown"),
        ("false && M; echo done", 0, "skipped"),
        ("test -f a && M; echo done", 0, "unknown"),
        ("M 2>&1 | tail -3", 0, "unknown"),
        ("set -o pipefail; M | tail", 0, "done"),
        ("M && false", 1, "unknown"),
        ("M && echo ok", 1, "failed"),
        ("cd app && git push && M && gh issue close 2", 0, "done done done"),
        ("cd app && M", 1, "unknown"),
        ("M || gh issue close 2", 1, "failed failed"),
        ("M || true", 0, "unknown"),
        ("M || exit 1; echo merged", 0, "done"),
        ("M; gh issue close 2", 0, "unknown done"),
        ("set -e; M; gh issue close 2", 0, "done done"),
        ("set -eu; M; echo $X", 1, "unknown"),
        ("bash -ec 'M; ls'", 0, "done"),
        ("! M", 0, "failed"),
        ("if M; then echo yes; else exit 1; fi", 0, "done"),
        ("url=$(M)", 0, "done"),
        ("echo $(M)", 0, "unknown"),
        ("M &", 0, "unknown"),
        ("f() { M; }; f", 0, "done"),
        ("trap 'exit 0' EXIT; M", 0, "unknown"),
        ("trap 'rm -f t' EXIT; M", 0, "done"),
        ("set -e; trap 'rm t' EXIT; M", 0, "done"),
        ("set -e; trap 'rm t' EXIT; M", 1, "unknown"),
        ("for n in 1 2; do gh pr close $n; done", 0, "unknown done"),
        ("while read n; do M; done < list", 0, "unknown"),
        ("tmux new -d 'M'", 0, "unknown"),
        ("M --delete-branch", 1, "unknown"),
        ("curl -X DELETE https://api.github.com/repos/a/b", 0, "unknown"),
        ("curl -fsS -X DELETE https://api.github.com/repos/a/b", 0, "done"),
        ("gh pr $VERB 1", 0, "unknown"),
    ];
    for (command, exit, expected) in rows {
        assert_eq!(results(&command.replace('M', "gh pr merge 1"), exit, ""), expected, "{command}, exit {exit}");
    }
}

#[test]
fn a_link_proves_the_write_that_alone_could_have_printed_it() {
    let (pull, comment) = ("https://github.com/a/b/pull/4\n", "https://github.com/a/b/pull/7#issuecomment-1\n");
    let rows = [
        ("gh pr create -f | tail", 0, pull, "done"),
        ("gh pr create -f 2>&1 | grep -o 'https.*'", 0, pull, "unknown"),
        ("gh pr create -f |& tail -1", 0, pull, "unknown"),
        ("gh pr create -f && false", 1, pull, "done"),
        ("gh pr create -f", 1, &format!("a pull request for branch \"x\" already exists:\n{pull}"), "failed"),
        ("gh pr create -f; gh pr view --json url -q .url", 0, pull, "unknown"),
        ("gh pr create -f; echo https://github.com/a/b/pull/4", 0, pull, "unknown"),
        ("gh pr create -f; gh pr create -f; ls", 0, pull, "unknown unknown"),
        ("gh pr create -f; gh pr comment 6 -b a; gh pr comment 7 -b a; ls", 0, comment, "unknown unknown done"),
        ("gh api repos/a/b/pulls -f a=b; ls", 0, r#"{"html_url":"https://github.com/a/b/pull/4"}"#, "done"),
    ];
    for (command, exit, output, expected) in rows {
        assert_eq!(results(command, exit, output), expected, "{command}");
    }
}

fn exported_from_0_1(command: &str, summary: &str, format: &str) -> String {
    let operation = summary.strip_prefix("Send ").map_or("pr comment".into(), |request| format!("api {request}"));
    let write =
        serde_json::json!({ "operation": operation, "summary": summary, "verdict": "ask", "approval": "prompt" });
    let line = serde_json::json!({ "v": 1, "id": "a", "outcome": "ok", "start_ms": NOW as i64, "exit": 0, "run_ms": 1, "session": "one", "writes": [write], "command": command });
    let mut disk = Disk::from([("2027-01-02/one_a_1.jsonl".into(), line.to_string())]);
    let mut session = begin("b", "one");
    session.parse(&format!("export {format} out"), NOW as i64);
    work(&mut session, &mut disk);
    session.next_export().unwrap().text
}

#[test]
fn a_record_of_0_1_is_ticked_only_with_evidence() {
    for (command, mark) in [
        ("gh pr comment 1 -b a", "✓"),
        ("false && gh pr comment 1 -b a; ls", "−"),
        ("gh pr comment 1 -b a | tail", "?"),
        ("./post.sh", "?"),
    ] {
        let markdown = exported_from_0_1(command, "Comment", "md");
        assert!(
            markdown.contains(&format!("- {mark} ` Comment")) && markdown.contains('✓') == (mark == "✓"),
            "{markdown}"
        );
    }
}

#[test]
fn a_record_of_0_1_is_masked_again() {
    for format in ["jsonl", "csv", "md"] {
        let text = exported_from_0_1(
            "source .env; gh pr comment 1 -b \"Log in with $DB_PASSWORD\"",
            "Comment: \"Log in with correcthorse\"",
            format,
        );
        assert!(text.contains("Log in with ***") && !text.contains("horse"), "{text}");
        let text = exported_from_0_1(". .env; gh api -X POST hooks/$HOOK_TOKEN", "Send POST hooks/plumtree", format);
        assert!(text.contains("hooks/***") && !text.contains("plumtree"), "{text}");
        let text = exported_from_0_1("bash notify.sh", "Comment: \"Log in with plumtree\"", format);
        assert!(text.contains("Comment") && !text.contains("plumtree"), "{text}");
        let text = exported_from_0_1("mysql -pTr0ub4dor9xQz", "Comment", format);
        assert!(text.contains("mysql -p***"), "{text}");
    }
}
