//! Rows of a transcript, in the shapes that the host writes. The tests of the binary use them too.

use serde_json::{Value, json};

/// The `n`th second of 2026-03-04, UTC.
fn time(n: usize) -> String {
    format!("2026-03-04T{:02}:{:02}:{:02}.000Z", n / 3600, n / 60 % 60, n % 60)
}

pub fn with(mut row: Value, more: Value) -> Value {
    row.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    row
}

pub fn id(n: usize) -> String {
    format!("toolu_{n:07}")
}

pub fn row(n: usize, kind: &str, content: Value) -> Value {
    json!({ "type": kind, "timestamp": time(n), "sessionId": "one", "cwd": "/app", "version": "2.1.358", "message": { "content": content } })
}

pub fn tool_use(n: usize, tool: &str, input: Value) -> Value {
    row(n, "assistant", json!([{ "type": "tool_use", "id": id(n), "name": tool, "input": input }]))
}

pub fn bash(n: usize, command: &str) -> Value {
    tool_use(n, "Bash", json!({ "command": command }))
}

fn tool_result(n: usize, content: Value, is_error: bool) -> Value {
    row(
        n + 5,
        "user",
        json!([{ "type": "tool_result", "tool_use_id": id(n), "content": content, "is_error": is_error }]),
    )
}

pub fn success(n: usize, text: &str, fields: Value) -> Value {
    with(tool_result(n, text.into(), false), json!({ "toolUseResult": with(json!({ "stdout": text }), fields) }))
}

pub fn error(n: usize, text: &str) -> Value {
    with(tool_result(n, text.into(), true), json!({ "toolUseResult": format!("Error: {text}") }))
}

pub fn task_failed(task: &str) -> Value {
    let text = format!(
        "<task-notification>\n<task-id>{task}</task-id>\n<status>failed</status>\n<summary>It failed with exit code 4</summary>"
    );
    json!({ "type": "queue-operation", "sessionId": "one", "timestamp": time(900), "content": text })
}

pub fn text(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}
