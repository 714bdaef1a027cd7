//! A call's result as JSON, which a settings hook and a transcript spell alike.

use crate::api::journal::ToolResult;
use serde_json::Value;

/// The text of an MCP tool's result, which is a string or a list of blocks.
pub fn content(response: &Value) -> Option<String> {
    let texts =
        |blocks: &Vec<Value>| blocks.iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n");
    response.as_str().map(String::from).or_else(|| response.as_array().map(texts))
}

/// The fields of a result that are in `response`. A failure has none, and only a text.
pub fn result(response: &Value) -> ToolResult {
    let text = |name: &str| response[name].as_str().map(String::from);
    ToolResult {
        is_error: None,
        deny: None,
        text: text("stdout").or_else(|| text("words")).or_else(|| content(response)),
        is_done: response["isDone"].as_bool(),
        interrupted: response["interrupted"].as_bool(),
        background_task_id: text("backgroundTaskId"),
        task_id: text("taskId"),
        timeout_ms: response["timeoutMs"].as_f64(),
        exit_meaning: text("exitMeaning"),
        return_code_interpretation: text("returnCodeInterpretation"),
        is_aborted: None,
    }
}

pub fn failure(text: &str) -> ToolResult {
    ToolResult { is_error: Some(true), text: Some(text.into()), ..result(&Value::Null) }
}
