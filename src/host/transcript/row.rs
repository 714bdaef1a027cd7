//! One line of a transcript. Most of its text is of no use here, so it is checked as JSON and decoded only on demand.

use crate::host::json::without_lone_surrogates;
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::{Value, value::RawValue};
use std::borrow::Cow;

/// A longer value is not made into a tree, which could take many times its size.
const MAX_TREE_BYTES: usize = 2 * 1024 * 1024;
/// A block takes many times the room that it has in a line, so a message with more is taken for damaged.
const MAX_BLOCKS: usize = 4096;

/// The line is not a row of a transcript.
#[derive(Debug, PartialEq)]
pub struct Damaged;

/// A field that may be missing, and of any type.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Field<'l>(#[serde(borrow)] Option<&'l RawValue>);

impl<'l> Field<'l> {
    /// Its JSON, which is empty if it is missing.
    pub fn json(self) -> &'l str {
        self.0.map_or("", RawValue::get)
    }

    pub fn is_there(self) -> bool {
        self.0.is_some()
    }

    /// Its text, which is empty unless it is a string.
    pub fn text(self) -> Cow<'l, str> {
        match self.json().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(text) if text.contains('\\') => self.decoded::<String>().unwrap_or_default().into(),
            text => text.unwrap_or_default().into(),
        }
    }

    pub fn value(self) -> Value {
        (self.json().len() <= MAX_TREE_BYTES).then(|| self.decoded()).flatten().unwrap_or_default()
    }

    fn decoded<T: serde::de::DeserializeOwned>(self) -> Option<T> {
        serde_json::from_str(self.json()).or_else(|_| serde_json::from_str(&without_lone_surrogates(self.json()))).ok()
    }

    /// Its fields, if it is an object.
    pub fn object<T: Deserialize<'l> + Default>(self) -> T {
        serde_json::from_str(self.json()).unwrap_or_default()
    }
}

/// A part of a message: a text, a call or a call's result.
#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'l"))]
pub struct Block<'l> {
    #[serde(rename = "type")]
    pub kind: Field<'l>,
    pub text: Field<'l>,
    pub id: Field<'l>,
    pub name: Field<'l>,
    pub input: Field<'l>,
    pub tool_use_id: Field<'l>,
    pub content: Field<'l>,
    pub is_error: Field<'l>,
}

/// What a message holds: plain text or blocks.
#[derive(Debug, Default)]
pub struct Content<'l> {
    pub text: String,
    pub blocks: Vec<Block<'l>>,
}

impl<'de: 'l, 'l> Deserialize<'de> for Content<'l> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Content::default())
    }
}

impl<'de: 'l, 'l> Visitor<'de> for Content<'l> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("text or blocks")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self { text: text.into(), ..self })
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut blocks: A) -> Result<Self, A::Error> {
        while let Some(block) = blocks.next_element::<Block>()? {
            if self.blocks.len() == MAX_BLOCKS {
                return Err(A::Error::invalid_length(MAX_BLOCKS, &self));
            }
            self.blocks.push(block);
        }
        Ok(self)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'l"))]
struct Message<'l> {
    content: Content<'l>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'l"))]
pub struct Row<'l> {
    #[serde(rename = "type")]
    pub kind: Field<'l>,
    timestamp: Field<'l>,
    pub session_id: Field<'l>,
    pub agent_id: Field<'l>,
    pub cwd: Field<'l>,
    /// The release of the host that wrote it.
    pub version: Field<'l>,
    message: Option<Message<'l>>,
    /// The fields of a result. A subagent's rows may have none.
    pub tool_use_result: Field<'l>,
    pub tool_call_ended: Field<'l>,
    pub tool_denial_kind: Field<'l>,
    pub permission_decision: Field<'l>,
    /// The text of a queued message.
    pub content: Field<'l>,
    pub attachment: Field<'l>,
}

static NO_CONTENT: Content = Content { text: String::new(), blocks: Vec::new() };

impl Row<'_> {
    /// Hands the line's row to `read`.
    pub fn read<T>(line: &str, read: impl FnOnce(&Row) -> T) -> Result<T, Damaged> {
        let line = line.trim_start_matches('\u{feff}').trim_ascii_start();
        // serde would take a list for the fields in their order.
        if !line.starts_with('{') {
            return Err(Damaged);
        }
        let mended;
        let row = match serde_json::from_str(line) {
            Ok(row) => row,
            Err(_) if line.len() > MAX_TREE_BYTES => return Err(Damaged),
            Err(_) => {
                mended = without_lone_surrogates(line);
                serde_json::from_str(&mended).map_err(|_| Damaged)?
            }
        };
        Ok(read(&row))
    }

    pub fn message(&self) -> &Content<'_> {
        self.message.as_ref().map_or(&NO_CONTENT, |message| &message.content)
    }

    /// When it was written, in Unix milliseconds.
    pub fn time(&self) -> Option<i64> {
        self.timestamp.text().parse().ok().map(Timestamp::as_millisecond).filter(|&ms| ms >= 0)
    }
}

/// The time of the first row that has one, in the start of a transcript.
pub fn first_time(start: &str) -> Option<i64> {
    start.lines().find_map(|line| Row::read(line, |row| row.time()).ok()?)
}
