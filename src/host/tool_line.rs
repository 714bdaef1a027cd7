//! A tool's call as text for its record: `mcp:merge_pull_request owner=acme repo=app pullNumber=7`.
//!
//! Strings are written out with no escapes, so that masking reads them as it reads a command: `\n` before a token would
//! make one word of the two.

use crate::github::mcp::MAX_INPUT_BYTES;
use crate::secrets::{MASK, could_be_secret, is_secret_name};
use crate::words::message;
use serde_json::{Map, Value};

/// A longer string goes last, so that a row's first columns say where the call went.
const SHORT_BYTES: usize = 24;
const RANKS: u8 = 5;

/// How the content of a file is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Files {
    BySize,
    InFull,
}

struct Line {
    text: String,
    files: Files,
    /// The tool is about secrets, so its `value` is one whatever it looks like.
    sets_secret: bool,
}

pub fn tool_line(name: &str, input: &str, files: Files) -> String {
    let text = name.rsplit_once("__").map_or_else(|| name.into(), |(_, tool)| ["mcp:", tool].concat());
    let mut line = Line { sets_secret: text.contains("secret"), text, files };
    match serde_json::from_str(if input.len() > MAX_INPUT_BYTES { "" } else { input }) {
        Ok(Value::Object(fields)) if fields.is_empty() => {}
        Ok(Value::Object(fields)) => {
            line.text.push(' ');
            line.fields(&fields);
        }
        _ => line.text.extend([" ", message::tool_unreadable()]),
    }
    line.text
}

fn rank(key: &str, value: &Value) -> u8 {
    match (key, value) {
        ("owner" | "repo", _) => 0,
        (_, Value::Number(_)) => 1,
        (_, Value::String(text)) if text.len() > SHORT_BYTES => 3,
        (_, Value::Array(_) | Value::Object(_)) => 4,
        _ => 2,
    }
}

impl Line {
    fn fields(&mut self, fields: &Map<String, Value>) {
        let is_file = self.files == Files::BySize && (fields.contains_key("path") || fields.contains_key("filename"));
        let in_order = (0..RANKS).flat_map(|at| fields.iter().filter(move |(key, value)| rank(key, value) == at));
        for (index, (key, value)) in in_order.enumerate() {
            self.text.extend([if index > 0 { " " } else { "" }, key, "="]);
            match value.as_str() {
                Some(text) if is_file && key == "content" => self.text += &message::tool_file(text.len()),
                Some(_) if self.sets_secret && key.ends_with("value") => self.text += MASK,
                Some(text) if is_secret_name(key) && could_be_secret(text) => self.text += MASK,
                _ => self.value(value),
            }
        }
    }

    /// serde_json refuses nesting past 128 levels, which bounds the recursion.
    fn value(&mut self, value: &Value) {
        match value {
            Value::String(text) => {
                let is_bare = !text.is_empty()
                    && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte));
                let quote = match () {
                    () if is_bare => "",
                    () if text.contains('"') => "'",
                    () => "\"",
                };
                self.text.extend([quote, text, quote]);
            }
            Value::Array(items) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.text += if index > 0 { ", " } else { "" };
                    self.value(item);
                }
                self.text.push(']');
            }
            Value::Object(fields) => {
                self.text.push('{');
                self.fields(fields);
                self.text.push('}');
            }
            Value::Number(number) => self.text += &number.to_string(),
            Value::Bool(flag) => self.text += if *flag { "true" } else { "false" },
            Value::Null => self.text += "null",
        }
    }
}
