//! Records and output from the host's transcripts.

use crate::rows::*;
use crate::support::{Disk, disk, test, token};
use command_log::api::journal::{Look, Seen};
use command_log::host::transcript::{OutputSearch, Reach, Reader, Sink};
use command_log::journal::{Approval, Fate, Gap, Origin, Outcome, Output, Record};
use serde_json::{Value, json};
use std::collections::BTreeSet;

struct Taken(Vec<Record>);

impl Sink for Taken {
    fn wants(&mut self, _: &Origin) -> bool {
        true
    }

    fn take(&mut self, record: Record, _: Option<i64>) {
        self.0.push(record);
    }
}

/// The records of a transcript, and its number of damaged lines.
fn read(text: &[u8]) -> (Vec<Record>, usize) {
    let (mut reader, mut taken) = (Reader::default(), Taken(Vec::new()));
    let damaged = text.split(|&byte| byte == b'\n').filter(|line| reader.line(line, &mut taken).is_err()).count();
    reader.end(&mut taken);
    (taken.0, damaged)
}

fn only(rows: &[Value]) -> Record {
    let (mut records, damaged) = read(text(rows).as_bytes());
    assert_eq!((records.len(), damaged), (1, 0), "{rows:?}");
    records.remove(0)
}

#[test]
fn each_result_gives_its_outcome_and_what_became_of_a_write() {
    use {Fate as F, Outcome as O};
    let no = "The user doesn't want to proceed with this tool use.";
    let old = |text| with(error(1, text), json!({ "version": "2.0.29" }));
    let rows = [
        (success(1, "", json!({})), O::Ok, Some(0), F::Done),
        (success(1, "Exit code 3", json!({})), O::Ok, Some(0), F::Done),
        (success(1, "", json!({ "interrupted": true })), O::Interrupted, None, F::Unknown),
        (error(1, "Exit code 1\nnot found"), O::Failed, Some(1), F::Failed),
        (error(1, "Exit code 137\n[Request interrupted by user for tool use]"), O::Interrupted, None, F::Unknown),
        (error(1, "<tool_use_error>Sibling tool call errored</tool_use_error>"), O::Interrupted, None, F::Unknown),
        (error(1, no), O::Declined, None, F::Skipped),
        (with(error(1, no), json!({ "toolCallEnded": "stopped_during_run" })), O::Interrupted, None, F::Unknown),
        (error(1, "Permission to use Bash has been denied."), O::Denied, None, F::Skipped),
        (error(1, "A hook's own words"), O::Denied, None, F::Skipped),
        (
            with(error(1, "spawn"), json!({ "permissionDecision": { "decision": "accept" } })),
            O::Failed,
            None,
            F::Unknown,
        ),
        (error(1, "[Tool call interrupted: the session ended]"), O::Unknown, None, F::Unknown),
        (old("gh: not found"), O::Failed, None, F::Unknown),
        (old("Claude requested permissions to use Bash"), O::Denied, None, F::Skipped),
        (json!({ "type": "mode" }), O::Unknown, None, F::Unknown),
    ];
    for (result, outcome, exit, fate) in rows {
        let record = only(&[bash(1, "gh pr merge 7"), result.clone()]);
        assert_eq!((record.outcome, record.exit, record.writes[0].fate()), (outcome, exit, fate), "{result}");
        assert_eq!((record.imported, record.run_ms, record.wait_ms), (true, None, 0));
        assert_eq!(record.writes[0].approval, (fate != F::Skipped).then_some(Approval::Unknown), "{result}");
        assert_eq!(record.writes[0].repository, None);
    }
}

#[test]
fn a_success_with_no_fields_proves_nothing_where_grep_may_hide_a_failure() {
    let bare = with(success(1, "", json!({})), json!({ "toolUseResult": null, "agentId": "a1" }));
    let record = only(&[bash(1, "gh pr merge 7 && grep x y"), bare.clone()]);
    assert_eq!((record.outcome, record.exit, record.writes[0].fate()), (Outcome::Ok, None, Fate::Unknown));
    assert_eq!(only(&[bash(1, "gh pr merge 7"), bare]).writes[0].fate(), Fate::Done);
    assert_eq!(only(&[bash(1, "grep x y"), success(1, "", json!({ "exitMeaning": "no_match" }))]).exit, Some(1));
}

#[test]
fn a_background_command_ends_as_any_later_row_says() {
    let begun = [bash(1, "make"), success(1, "", json!({ "backgroundTaskId": "b1" }))];
    let about = |tool, fields| vec![tool_use(2, tool, json!({ "task_id": "b1" })), success(2, "", fields)];
    let rows = [
        (vec![], Outcome::Unknown, None),
        (vec![task_failed("b1")], Outcome::Failed, Some(4)),
        (vec![task_failed("b2")], Outcome::Unknown, None),
        (vec![row(9, "user", task_failed("b1")["content"].clone())], Outcome::Failed, Some(4)),
        (vec![success(7, task_failed("b1")["content"].as_str().unwrap(), json!({}))], Outcome::Unknown, None),
        (about("TaskStop", json!({})), Outcome::Interrupted, None),
        (about("TaskOutput", json!({ "task": { "status": "running" } })), Outcome::Unknown, None),
        (about("TaskOutput", json!({ "task": { "status": "completed", "exitCode": 0 } })), Outcome::Ok, Some(0)),
    ];
    for (later, outcome, exit) in rows {
        let record = only(&[&begun[..], &later].concat());
        assert_eq!((record.outcome, record.exit, record.run_ms), (outcome, exit, None), "{later:?}");
    }
    assert_eq!(only(&[&[task_failed("b1")], &begun[..]].concat()).exit, Some(4));
}

#[test]
fn a_tool_is_kept_only_if_it_writes() {
    let input = json!({ "owner": "acme", "repo": "app", "pullNumber": 7 });
    let calls = ["Read", "mcp__github__pull_request_read", "mcp__notes__save", "mcp__github__merge_pull_request"];
    let rows =
        calls.iter().enumerate().flat_map(|(n, tool)| [tool_use(n, tool, input.clone()), success(n, "{}", json!({}))]);
    let record = only(&rows.collect::<Vec<_>>());
    assert_eq!((record.writes[0].repository.as_deref(), record.writes[0].fate()), (Some("acme/app"), Fate::Done));
    for (text, outcome) in [("409 Conflict", Outcome::Failed), ("Claude requested permissions", Outcome::Denied)] {
        assert_eq!(only(&[tool_use(1, calls[3], input.clone()), error(1, text)]).outcome, outcome);
    }
}

#[test]
fn a_record_has_no_secret_and_no_output_but_its_links() {
    let (token, link) = (token(), "https://github.com/acme/app/pull/42");
    let input = json!({ "command": format!("gh pr create -t {token} | cat"), "description": token });
    let call = with(tool_use(1, "Bash", input), json!({ "cwd": format!("/{token}"), "agentId": "a1" }));
    let record = only(&[call, success(1, &format!("chatter\n{link}"), json!({}))]);
    assert!(!record.to_line().contains(&token[8..]) && !record.to_line().contains("chatter"));
    assert_eq!((&record.urls[0][..], record.writes[0].fate(), record.agent.as_deref()), (link, Fate::Done, Some("a1")));
}

#[test]
fn damaged_lines_are_counted_and_odd_ones_are_read() {
    let good = text(&[bash(1, "echo HALF"), error(1, "Exit code 2\nHALF")]).replace("HALF", "\\ud83d");
    let (records, _) = read(good.as_bytes());
    assert_eq!((&records[0].command[..], records[0].exit), ("echo \u{fffd}", Some(2)));
    assert_eq!(read(format!("\u{feff}{}\r\n", good.replace('\n', "\r\n")).as_bytes()), (records.clone(), 0));
    let timeless = with(bash(2, "ls"), json!({ "timestamp": "soon" })).to_string();
    let wide = row(3, "user", vec![json!({}); 5000].into()).to_string();
    let deep = "{\"message\":{\"content\":".to_owned() + &"[".repeat(100_000);
    for bad in [
        &b"{\"type\":\"assis"[..],
        b"[]",
        b"7",
        b"\0\0",
        b"{\"a\":\"\xff\"}",
        timeless.as_bytes(),
        deep.as_bytes(),
        wide.as_bytes(),
    ] {
        assert_eq!(read(&[bad, b"\n", good.as_bytes()].concat()), (records.clone(), 1));
    }
}

#[test]
fn calls_that_never_end_do_not_pile_up() {
    let (mut reader, mut taken) = (Reader::default(), Taken(Vec::new()));
    (0..1500).for_each(|n| reader.line(bash(n, "ls").to_string().as_bytes(), &mut taken).unwrap());
    assert_eq!(taken.0.len(), 1500 - 1024);
}

/// Does a look as the mod does.
pub fn see(files: &Disk, look: Look) -> Seen {
    match look {
        Look::Names(folder) => {
            let inside = files.keys().filter_map(|path| path.strip_prefix(&folder)?.split('/').nth(1));
            Seen::Texts(BTreeSet::from_iter(inside).into_iter().map(String::from).collect())
        }
        Look::Size(path) => files.get(&path).map_or(Seen::Nothing, |text| Seen::Size(text.len() as f64)),
        Look::Lines(slice) => {
            let text = String::from_utf8_lossy(
                &files[&slice.path].as_bytes()[slice.offset as usize..][..slice.length as usize],
            );
            let lines = text.lines().filter(|line| slice.needles.iter().all(|needle| line.contains(needle)));
            Seen::Texts(lines.map(String::from).collect())
        }
    }
}

fn output(files: &[(&str, &str)], agent: Option<&str>, reach: Reach) -> Output {
    let record = Record { agent: agent.map(String::from), ..only(&[bash(1, "make")]) };
    let (files, mut search) = (disk(files), OutputSearch::new("/c", &record, reach));
    while let Some(look) = search.next_look() {
        search.saw(see(&files, look));
    }
    search.output().unwrap().clone()
}

const MAIN: &str = "/c/projects/-app/one.jsonl";

#[test]
fn output_is_found_wherever_a_host_keeps_it() {
    let failure = text(&[error(1, "Exit code 2\nno rule")]);
    let places = [
        "-app/one",
        "-else/one",
        "-app/agent-a1",
        "-app/one/subagents/agent-a1",
        "-app/one/subagents/workflows/w/agent-a1",
    ];
    for place in places {
        let files = [(MAIN, ""), (&format!("/c/projects/{place}.jsonl"), &failure)];
        assert_eq!(output(&files, Some("a1"), Reach::IN_MOD), Output { tail: "no rule".into(), gap: None }, "{place}");
    }
    assert_eq!(output(&[], None, Reach::IN_MOD).gap, Some(Gap::TranscriptGone));
    assert_eq!(output(&[(MAIN, &failure)], Some("../x"), Reach::IN_MOD).gap, Some(Gap::TranscriptGone));
    let quoted = text(&[success(2, &failure, json!({}))]);
    assert_eq!(output(&[(MAIN, &quoted)], None, Reach::IN_MOD).gap, Some(Gap::NoResult));
}

#[test]
fn a_line_is_found_across_any_edge_of_a_slice_and_not_past_the_limit() {
    let (line, reach) = (text(&[error(1, "Exit code 2\nno rule")]), Reach { line_bytes: 400, file_bytes: 4000 });
    let found =
        |after: usize| output(&[(MAIN, &["é\n".repeat(900), line.clone(), "\n".repeat(after)].concat())], None, reach);
    (0..3600).step_by(37).for_each(|after| assert_eq!(found(after).tail, "no rule", "{after}"));
    assert_eq!(found(6000).gap, Some(Gap::PastLimit(4000)));
}

#[test]
fn a_long_or_a_background_output_is_read_from_its_own_file() {
    let saved = "<persisted-output>\nToo large. Full output saved to: /moved/one/tool-results/b1.txt\n\nfirst";
    let task = "Command running in background with ID: b1. Output is being written to: /t/b1.output. Wait.";
    let rows = [
        (success(1, saved, json!({})), "/c/projects/-app/one/tool-results/b1.txt", Gap::Cut),
        (success(1, task, json!({ "backgroundTaskId": "b1" })), "/t/b1.output", Gap::TaskFileGone),
    ];
    for (row, file, gap) in rows {
        let (rows, whole) = (text(&[row]), "line\n".repeat(20_000) + "last");
        let found = output(&[(MAIN, &rows), (file, &whole)], None, Reach::IN_MOD);
        assert_eq!(found, Output { tail: "line\n".repeat(39) + "last", gap: None });
        assert_eq!(output(&[(MAIN, &rows)], None, Reach::IN_MOD).gap, Some(gap));
    }
    let printed = text(&[success(1, task, json!({}))]);
    assert_eq!(output(&[(MAIN, &printed), ("/t/b1.output", "other")], None, Reach::IN_MOD).tail, task);
}

#[test]
fn output_is_masked_and_safe_to_draw() {
    let token = token();
    let (start, end) = token.split_at(9);
    let tail = |printed: &str| Output::new(printed, None).tail;
    assert_eq!(
        tail(&format!("\x1b[1;31m{start}\x1b[0m{end}\r\n\n10%\r99%\n\x1b]0;x\x07\u{202e}")),
        "***\n99%\n␛]0;x␇\u{fffd}"
    );
    let key = [
        "-----BEGIN RSA PRIVATE",
        " KEY-----\n",
        &"MIIEowIBAAKCAQEAq7BF\n".repeat(300),
        "-----END RSA PRIVATE KEY-----",
    ];
    assert!(!tail(&key.concat()).contains("MIIE"));
    // Masking leaves so little that the place of the cut is in view.
    for padding in 0..45 {
        let printed = format!("{token} ").repeat(400) + &"x".repeat(padding);
        assert!(!tail(&printed).contains(['B', 'D', 'F']), "{padding}");
    }
}
