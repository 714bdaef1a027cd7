//! Conversations: what they are called, their list, and the headings between their commands.

use crate::support::{Disk, NOW, begin, call, failing, save, test, token, work};
use command_log::api::journal::Call;
use command_log::api::view::{Frame, Line, PaneAction, Reaction};
use command_log::journal::{About, Conversation, layout};
use command_log::session::Session;
use command_log::view::{plain, sessions::resume_line};
use serde_json::{Value, json};

fn prompt(content: Value) -> Value {
    json!({ "type": "user", "message": { "role": "user", "content": content }, "cwd": "/app", "gitBranch": "main" })
}

fn about(stored: &str, rows: &[Value]) -> About {
    let transcript = String::from_iter(rows.iter().map(|row| format!("{row}\r\n")));
    About::parse(About::updated(stored.as_bytes(), transcript.as_bytes()).unwrap_or(stored.into()).as_bytes())
}

fn screen(session: &mut Session, disk: &mut Disk, columns: u32) -> Vec<String> {
    let frame = Frame { columns, rows: 16, is_focused: true, now: NOW + 600_000.0, utc_offset_minutes: 0 };
    session.draw(frame);
    work(session, disk);
    let text = |line: Line| match line {
        Line::Cells(cells) if cells.len() == 1 => Some(plain(&cells[0].spans)),
        _ => None,
    };
    session.draw(frame).lines.into_iter().filter_map(text).collect()
}

/// Two conversations that take turns. One has a title, and the other only a transcript, as after 0.1.
fn overnight() -> (Session, Disk) {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    let other = |call: Call| Call { session: "two".into(), folder: "/my site".into(), ..call };
    for call in [call(0, "make"), other(failing(1, "npm test")), call(2, "gh pr close 1"), other(call(3, "ls"))] {
        session.observe(&call);
    }
    save(&mut session, &mut disk);
    disk.insert(layout::about_path("one"), r#"{"v":1,"title":"Fix the build","folder":"/app","branch":"ci"}"#.into());
    let row = json!({ "type": "user", "message": { "content": "Make the\ntests pass" }, "cwd": "/my site" });
    disk.insert("../projects/-my-site/two.jsonl".into(), row.to_string());
    (session, disk)
}

#[test]
fn a_conversation_is_called_by_its_name_else_its_title_else_its_first_prompt() {
    let mut rows = vec![
        json!({ "type": "user", "isMeta": true, "message": { "content": "Caveat" }, "cwd": "/app" }),
        prompt(json!("<command-name>/clear</command-name>\n<command-args></command-args>")),
        prompt(json!("<command-name>/plugin</command-name>\n<command-args>install command-log</command-args>")),
        prompt(json!([{ "type": "tool_result", "tool_use_id": "a", "content": r#"{"customTitle":"printed"}"# }])),
        prompt(json!([{ "type": "image" }, { "type": "text", "text": format!("Deploy with {}", token()) }])),
        json!({ "type": "user", "message": { "content": "Later" }, "cwd": "/app/web", "gitBranch": "fix" }),
    ];
    let first = about("", &rows);
    assert_eq!((first.heading(), &*first.folder, &*first.branch), ("Deploy with ***", "/app", "fix"));
    rows.extend(["Old", "Deploy \"it\" \\"].map(|title| json!({ "type": "ai-title", "aiTitle": title })));
    assert_eq!(about("", &rows).heading(), "Deploy \"it\" \\");
    rows.insert(0, json!({ "type": "custom-title", "customTitle": "Mine" }));
    assert_eq!(about("", &rows).heading(), "Mine");
    let skill = prompt(json!("<command-name>/review</command-name>\n<command-args>141</command-args>"));
    assert_eq!(about("", &[skill]).heading(), "/review 141");
}

#[test]
fn a_title_outlives_its_transcript_and_a_newer_format_is_left_alone() {
    let stored = About::updated(b"", prompt(json!("Hello")).to_string().as_bytes()).unwrap();
    assert_eq!(About::updated(stored.as_bytes(), b"{\"aiTitle\":\"cut sho"), None);
    assert_eq!(about(&format!("\u{feff}{stored}"), &[]).heading(), "Hello");
    assert_eq!(About::updated(b"{\"v\":2,\"title\":[]}", br#"{"aiTitle":"New"}"#), None);
}

#[test]
fn the_list_has_each_conversation_once_and_opens_one_with_its_resume_line() {
    let (mut session, mut disk) = overnight();
    session.parse("sessions", NOW as i64);
    let rows = [
        "Make the ↵ tests pass           my site    2 ✗1        9m",
        "Fix the build                  app (ci)    2     ◆1    9m",
    ];
    assert_eq!(screen(&mut session, &mut disk, 57)[..2], rows);
    assert!(disk[&layout::about_path("two")].contains("tests pass"));
    session.pane.act(PaneAction::Row(0));
    let resume = "cd '/my site' && claude --resume two";
    let opened = screen(&mut session, &mut disk, 57);
    assert_eq!(opened[..2], [resume, "── Make the ↵ tests pass · my site"]);
    assert!(opened[2].contains("ls") && opened[3].contains("npm test") && opened.len() == 5, "{opened:?}");
    assert_eq!(session.pane.act(PaneAction::Copy), Reaction::Copy(resume.into()));
    session.pane.act(PaneAction::Back);
    assert_eq!(screen(&mut session, &mut disk, 57)[..2], rows);
    session.pane.search("BUILD".into());
    assert_eq!(screen(&mut session, &mut disk, 57)[0], rows[1]);
    session.pane.search(String::new());
    session.pane.act(PaneAction::Scope);
    assert_eq!(screen(&mut session, &mut disk, 57)[0], rows[1]);
}

#[test]
fn a_wider_list_heads_each_stretch_with_its_conversation() {
    let (mut session, mut disk) = overnight();
    session.parse("", NOW as i64);
    (0..2).for_each(|_| _ = session.pane.act(PaneAction::Scope));
    let headings = Vec::from_iter(screen(&mut session, &mut disk, 60).into_iter().step_by(2).take(4));
    assert_eq!(headings, ["── Make the ↵ tests pass · my site", "── Fix the build · app (ci)"].repeat(2));
}

#[test]
fn the_resume_line_is_read_by_a_shell_as_it_is_meant() {
    let words = |folder: &str| {
        let mut conversation = Conversation { id: "one".into(), ..Conversation::default() };
        conversation.outline.folder = folder.into();
        shlex::split(&resume_line(&conversation)).unwrap()
    };
    for folder in ["/app", "/it's $(here)", "/a;b `c` \"d\"", r"C:\app"] {
        assert_eq!(words(folder), ["cd", folder, "&&", "claude", "--resume", "one"]);
    }
    for unknown in ["", "/keys/***", "/a\x1b[2J", "/a\nb"] {
        assert_eq!(words(unknown), ["claude", "--resume", "one"]);
    }
}
