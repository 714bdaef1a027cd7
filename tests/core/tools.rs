//! The records of calls to GitHub's tools, from the mod and from the settings hook.

use crate::host::by_hook;
use crate::support::{Disk, NOW, begin, call, checked, record, reply, save, test, token, work};
use command_log::api::guard::Permission;
use command_log::api::journal::{Call, Guarded, ToolResult};
use command_log::api::view::{Frame, Line, PaneAction, Reaction};
use command_log::guard::Guard;
use command_log::host::fallback::Fallback;
use command_log::host::{Action, plugin};
use command_log::journal::{Fate, Outcome, Stats};
use serde_json::{Value, json};

const CREATE: &str = "mcp__github__create_pull_request";

fn pull_request() -> Value {
    json!({ "title": "Fix it", "repo": "app", "owner": "acme", "draft": true, "description": "An argument" })
}

fn tool_call(tool: &str, input: &str) -> Call {
    let verdict = Action::of(tool, input).and_then(|action| action.judge_with(&Guard::default(), |_| None));
    Call {
        tool: tool.into(),
        command: input.into(),
        guarded: verdict.map(|verdict| Guarded { decision: verdict.decision, writes: verdict.writes }),
        checked: checked(Permission::Ask, NOW),
        ..call(0, "")
    }
}

fn line(tool: &str, input: &Value) -> String {
    record(&tool_call(&format!("mcp__github__{tool}"), &input.to_string())).command
}

#[test]
fn a_call_reads_as_its_tool_and_arguments_with_the_place_first() {
    assert_eq!(
        line("create_pull_request", &pull_request()),
        r#"mcp:create_pull_request owner=acme repo=app description="An argument" draft=true title="Fix it""#
    );
    let files = json!({ "files": [{ "path": ".env", "content": "swordfish" }], "message": "Say \"hi\"" });
    assert_eq!(
        line("push_files", &files),
        r#"mcp:push_files message='Say "hi"' files=[{content=(9 bytes) path=.env}]"#
    );
    assert_eq!(line("add_issue_reaction", &json!({ "content": "heart" })), "mcp:add_issue_reaction content=heart");
    assert_eq!(
        record(&tool_call(CREATE, r#"{"title":"\ud83d"}"#)).command,
        "mcp:create_pull_request title=\"\u{fffd}\""
    );
    assert_eq!(record(&tool_call(CREATE, "{")).command, "mcp:create_pull_request (its arguments cannot be read)");
}

#[test]
fn no_escape_or_nesting_hides_a_secret() {
    let token = token();
    for (tool, input, secret) in [
        ("create_issue", json!({ "body": format!("Use\n{token}\t") }), token.as_str()),
        ("create_issue", json!({ "labels": [{ "a": [format!("\t{token}")] }] }), &token),
        ("create_issue", json!({ "body": "{\"password\": \"swordfish\"}" }), "swordfish"),
        ("create_issue", json!({ "body": "Run\nmysql -pswordfish" }), "swordfish"),
        ("actions_run_trigger", json!({ "inputs": { "password": "it's a \"swordfish\"" } }), "swordfish"),
        ("create_gist", json!({ "filename": "token.txt", "content": "swordfish" }), "swordfish"),
        ("set_secret", json!({ "name": "DEPLOY", "value": "swordfish" }), "swordfish"),
    ] {
        let line = line(tool, &input);
        assert!(!line.contains(secret), "{line}");
    }
    let escaped = format!(r#"{{"body":"\u0067{}"}}"#, &token[1..]);
    assert!(!record(&tool_call(CREATE, &escaped)).to_json().contains(&token[4..]));
}

#[test]
fn a_result_settles_the_write_with_no_exit_code_whoever_heard_it() {
    let link = "https://github.com/acme/app/pull/4";
    let (made, api) = (json!({ "url": link }).to_string(), r#"{"url":"https://api.github.com/repos/a/b/issues/1"}"#);
    let error = format!("Exit code 3\n{link}");
    let response = |response: Value| ("PostToolUse", json!({ "tool_response": response }));
    let code_host = |is_done| {
        let result = ToolResult { is_done: Some(is_done), ..reply(false, "") };
        (result, response(json!({ "isDone": is_done, "words": "" })))
    };
    for (tool, (result, (event, mut more)), outcome, fate, links) in [
        (CREATE, (reply(false, &made), response(json!([{ "text": made }]))), Outcome::Ok, Fate::Done, 1),
        (CREATE, (reply(false, &made), response(json!(made))), Outcome::Ok, Fate::Done, 1),
        (CREATE, (reply(false, api), response(json!(api))), Outcome::Ok, Fate::Done, 0),
        (
            CREATE,
            (reply(true, &error), ("PostToolUseFailure", json!({ "error": error }))),
            Outcome::Failed,
            Fate::Failed,
            0,
        ),
        ("CodeHost", code_host(true), Outcome::Ok, Fate::Done, 0),
        ("CodeHost", code_host(false), Outcome::Failed, Fate::Failed, 0),
    ] {
        let input = if tool == CREATE { pull_request() } else { json!({ "action": "reply", "request": link }) };
        let stored = record(&Call { reply: Some(result), ..tool_call(tool, &input.to_string()) });
        assert_eq!((stored.outcome, stored.exit, stored.writes[0].fate()), (outcome, None, fate));
        assert_eq!(stored.urls, vec![link; links]);
        let before = json!({ "tool_name": tool, "tool_input": input });
        (more["tool_name"], more["tool_input"], more["duration_ms"]) = (tool.into(), input, 89.into());
        assert_eq!(by_hook("", &[("PreToolUse", 0, before), (event, 89, more)]), Some(stored));
    }
}

#[test]
fn a_call_of_which_only_the_check_was_heard_claims_only_what_its_result_shows() {
    for (permission, result, outcome) in [
        (Permission::Ask, Some(reply(false, "{}")), Outcome::Ok),
        (Permission::Ask, Some(reply(true, "404 Not Found")), Outcome::Failed),
        (Permission::Ask, Some(reply(true, "The user doesn't want to proceed")), Outcome::Declined),
        (Permission::Allow, Some(reply(true, "Permission for this action has been denied")), Outcome::Denied),
        (Permission::Deny, Some(reply(true, "No")), Outcome::Denied),
        (Permission::Allow, Some(reply(true, "Permission denied")), Outcome::Failed),
        (Permission::Ask, None, Outcome::Unknown),
    ] {
        let heard = Call { is_announced: false, ran: None, ended: Some(NOW), ..tool_call(CREATE, "{}") };
        let stored = record(&Call { checked: checked(permission, NOW), reply: result, ..heard });
        assert_eq!((stored.outcome, stored.run_ms, stored.is_waiting), (outcome, None, false));
    }
}

#[test]
fn a_call_that_its_server_has_not_answered_is_neither_done_nor_failed_nor_skipped() {
    for (is_error, text, outcome) in [
        (true, "The user doesn't want to proceed. But this call was stopped while running.", Outcome::Interrupted),
        (true, "The tool call was interrupted before a result", Outcome::Interrupted),
        (true, "Connection closed", Outcome::Interrupted),
        (true, r#"MCP server "github" tool "x" timed out after 1s"#, Outcome::Interrupted),
        (false, r#"MCP tool "github/x" was moved to the background as task k1 so that"#, Outcome::Background),
    ] {
        let heard = Call { is_announced: false, ran: None, ..tool_call(CREATE, &pull_request().to_string()) };
        let stored = record(&Call { reply: Some(reply(is_error, text)), ..heard });
        assert_eq!((stored.outcome, stored.writes[0].fate(), stored.sent_writes()), (outcome, Fate::Unknown, 1));
        assert_eq!(stored.task.as_deref(), (!is_error).then_some("k1"));
        // A command can print any of this.
        assert_ne!(record(&Call { reply: Some(reply(false, text)), ..call(0, "cat x") }).outcome, outcome);
    }
}

#[test]
fn reads_and_other_servers_tools_have_no_record() {
    for tool in ["mcp__github__get_me", "mcp__gitea__create_pull_request"] {
        assert!(plugin::track(&tool_call(tool, "{}")).is_none());
        let payload = json!({ "tool_name": tool, "tool_input": { "command": "gh pr merge 1" } });
        assert_eq!(by_hook("", &[("PostToolUse", 0, payload)]), None);
    }
    assert!(plugin::track(&Call { guarded: None, ..tool_call("mcp__github__peek", "{}") }).is_none());
}

#[test]
fn a_payload_that_cannot_be_read_is_asked_about_by_its_tool() {
    let of =
        |tool| Fallback::of(&format!(r#"{{"hook_event_name":"PreToolUse","tool_name":"{tool}","tool_input":"gh pr"#));
    let tools = [CREATE, "CodeHost", "mcp__github__get_me", "mcp__gitea__create_issue"];
    assert_eq!(tools.map(of), [Fallback::Ask, Fallback::Ask, Fallback::Pass, Fallback::Pass]);
}

#[test]
fn stats_name_the_tool_and_the_pane_does_not_offer_to_run_it() {
    let heard = tool_call(CREATE, r#"{"body":"a\"'; rm x"}"#);
    let mut stats = Stats::default();
    stats.add(&record(&heard));
    assert_eq!(stats.by_program()[0].0, "mcp:create_pull_request");

    let (mut session, frame) =
        (begin("a", "one"), Frame { columns: 80, rows: 9, is_focused: true, now: NOW, utc_offset_minutes: 0 });
    let mut disk = Disk::new();
    session.observe(&heard);
    save(&mut session, &mut disk);
    session.parse("", NOW as i64);
    session.draw(frame);
    work(&mut session, &mut disk);
    session.pane.act(PaneAction::Row(0));
    let Line::Cells(cells) = &session.draw(frame).lines[0] else { panic!("no buttons") };
    let actions: Vec<_> = cells.iter().filter_map(|cell| cell.action).collect();
    assert_eq!(actions, [PaneAction::Back, PaneAction::Copy, PaneAction::Forget, PaneAction::Close]);
    assert!(!matches!(session.pane.act(PaneAction::RunAgain), Reaction::Fill(_)));
}
