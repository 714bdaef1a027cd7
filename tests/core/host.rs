//! The mod and the settings hook hear a call in different words, and must make the same of it.

use crate::support::{Disk, NOW, call, checked, judge, record, reply, test};
use command_log::api::guard::{Check, Dialect, Permission};
use command_log::api::journal::{Call, ToolResult};
use command_log::guard::Guard;
use command_log::host::hook::{self, Payload, Stage};
use command_log::host::{Action, permission, plugin};
use command_log::journal::{Approval, Fate, Outcome, Record};
use serde_json::{Value, json};

const WRITE: &str = "gh pr create -f";

/// The stored record after hook processes have heard these events, each that many milliseconds into the call.
pub fn by_hook(command: &str, events: &[(&str, i64, Value)]) -> Option<Record> {
    let judge = |action: Action| action.judge_with(&Guard::default(), |_| None);
    events.iter().fold(None, |stored, (name, ms, more)| {
        let mut json = json!({ "hook_event_name": name, "session_id": "one", "cwd": "/app", "tool_name": "Bash", "tool_use_id": "toolu_0", "tool_input": { "command": command } });
        json.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let (payload, now_ms) = (Payload::parse(&json.to_string()).unwrap(), NOW as i64 + ms);
        let record = match payload.stage(now_ms)? {
            Stage::Before(start) => hook::before(start, judge(start.action)).0,
            Stage::After(finished) => hook::after(&finished, stored, judge)?,
            Stage::Batch(calls) => hook::reported(stored.clone()?, &calls[0].1, now_ms).or(stored)?,
            Stage::Rest => return None,
        };
        Some(as_stored(&record))
    })
}

fn as_stored(record: &Record) -> Record {
    Record::from_line(record.to_line().as_bytes()).unwrap()
}

#[test]
fn a_call_that_ran_has_one_record_whoever_heard_it() {
    let link = "https://github.com/a/b/pull/4";
    let stopped = "Exit code 137\n[Request interrupted by user for tool use]";
    let response = |response: Value| ("PostToolUse", json!({ "duration_ms": 89, "tool_response": response }));
    let error = |error: &str| ("PostToolUseFailure", json!({ "duration_ms": 89, "error": error }));
    let ok = || reply(false, "");
    let rows = [
        (reply(false, link), response(json!({ "stdout": link })), Outcome::Ok, Some(0)),
        (
            ToolResult { exit_meaning: Some("no_match".into()), ..ok() },
            response(json!({ "exitMeaning": "no_match" })),
            Outcome::Ok,
            Some(1),
        ),
        (
            ToolResult { return_code_interpretation: Some("Files differ".into()), ..ok() },
            response(json!({ "returnCodeInterpretation": "Files differ" })),
            Outcome::Ok,
            Some(1),
        ),
        (
            ToolResult { interrupted: Some(true), ..ok() },
            response(json!({ "interrupted": true })),
            Outcome::Interrupted,
            None,
        ),
        (
            ToolResult { background_task_id: Some("b1".into()), ..ok() },
            response(json!({ "backgroundTaskId": "b1" })),
            Outcome::Unknown,
            None,
        ),
        (reply(true, "Exit code 3\nno"), error("Exit code 3\nno"), Outcome::Failed, Some(3)),
        (ToolResult { is_aborted: Some(true), ..reply(true, stopped) }, error(stopped), Outcome::Interrupted, None),
    ];
    for (result, (event, more), outcome, exit) in rows {
        for (command, wait) in [("make", 0), (WRITE, 500)] {
            let ran = NOW + wait as f64;
            let heard =
                Call { ran: Some(ran), ended: Some(ran + 89.0), reply: Some(result.clone()), ..call(0, command) };
            let stored = as_stored(&record(&heard));
            assert_eq!((stored.outcome, stored.exit, stored.wait_ms), (outcome, exit, wait as u64), "{result:?}");
            assert_eq!(
                by_hook(command, &[("PreToolUse", 0, json!({})), (event, wait + 89, more.clone())]),
                Some(stored)
            );
        }
    }
}

#[test]
fn a_declined_call_has_one_record_whoever_heard_it() {
    let text = "The user doesn't want to proceed with this tool use.";
    let stored =
        record(&Call { ran: None, ended: Some(NOW + 700.0), reply: Some(reply(true, text)), ..call(0, WRITE) });
    assert_eq!((stored.outcome, stored.wait_ms, stored.writes[0].fate()), (Outcome::Declined, 700, Fate::Skipped));
    let calls = json!([{ "tool_name": "Bash", "tool_input": { "command": WRITE }, "tool_response": text }]);
    let events = [("PreToolUse", 0, json!({})), ("PostToolBatch", 700, json!({ "tool_calls": calls }))];
    assert_eq!(by_hook(WRITE, &events), Some(stored));
}

#[test]
fn an_inline_shell_is_unknown_or_denied_and_any_other_lone_check_is_no_call() {
    let id = "toolu_0:preamble-0";
    for (command, permission, outcome) in
        [("ls", Permission::Allow, Outcome::Unknown), (WRITE, Permission::Ask, Outcome::Denied)]
    {
        let lone = Call {
            is_announced: false,
            checked: checked(permission, NOW),
            ran: None,
            ended: None,
            reply: None,
            ..call(0, command)
        };
        assert!(plugin::track(&lone).is_none());
        let stored = record(&Call { id: id.into(), ..lone });
        assert_eq!(stored.outcome, outcome);
        assert_eq!(by_hook(command, &[("PreSkillShellCommand", 0, json!({ "tool_use_id": id }))]), Some(stored));
    }
}

#[test]
fn a_call_with_no_text_has_no_record() {
    assert!(plugin::track(&call(0, "")).is_none());
    assert_eq!(by_hook("", &[("PreToolUse", 0, json!({}))]), None);
}

#[test]
fn the_hook_keeps_the_text_that_ran_and_its_writes() {
    let ran = json!({ "duration_ms": 89, "tool_input": { "command": WRITE } });
    let stored = by_hook("ls", &[("PreToolUse", 0, json!({})), ("PostToolUse", 100, ran)]).unwrap();
    assert_eq!((stored.command.as_str(), stored.start_ms), (WRITE, NOW as i64));
    assert_eq!((stored.writes[0].approval, stored.writes[0].fate()), (Some(Approval::Unasked), Fate::Done));
}

#[test]
fn the_tool_gives_the_dialect() {
    let shell = |dialect| Some(Action::Shell { text: "ls", dialect });
    let actions = ["Bash", "Monitor", "PowerShell", "Read"].map(|tool| Action::of(tool, "ls"));
    assert_eq!(actions, [shell(None), shell(None), shell(Some(Dialect::Powershell)), None]);
}

#[test]
fn a_person_gets_the_reason_the_model_gets_the_refusal_and_a_deny_stays() {
    let verdict = judge(&Guard::default(), WRITE, &Disk::new()).unwrap();
    let text = |beneath, has_approver, is_query| {
        permission::objection(&verdict, Check { beneath, has_approver, is_query }).map(|objection| objection.reason)
    };
    assert_eq!(text(Permission::Allow, true, false).as_ref(), Some(&verdict.reason));
    assert_eq!(text(Permission::Ask, false, true).as_ref(), Some(&verdict.reason));
    assert_eq!(text(Permission::Allow, false, false).as_ref(), Some(&verdict.refusal));
    assert_eq!(text(Permission::Deny, true, false), None);
    assert_eq!(permission::question(&verdict, Some("Sure?")), Some(format!("{}\nSure?", verdict.reason)));
}
