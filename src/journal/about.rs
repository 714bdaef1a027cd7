//! What a conversation is called and where it ran. It is copied from the host's transcript, which the host deletes
//! after some weeks, into a small file of its own: a title comes later than the first records, and may change.

use super::layout;
use super::record::{FORMAT, MASKING, Record, Unread, kept};
use memchr::memmem;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// This much of a transcript is read at each end. Its first prompt is near the start, and the host repeats its title
/// near the end.
pub const TRANSCRIPT_END_BYTES: usize = 128 * 1024;
const MAX_TITLE_BYTES: usize = 200;
const MAX_FOLDER_BYTES: usize = 4096;

/// Each text is masked, and is empty where it is not known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    v: u32,
    masking: u32,
    /// The name that the person gave it.
    pub name: String,
    /// The title that the host made up.
    pub title: String,
    /// The start of its first prompt.
    pub prompt: String,
    /// The folder that it began in, which `claude --resume` must be run from.
    pub folder: String,
    /// The branch that it was last on.
    pub branch: String,
}

/// Slash commands that set the host up, and say nothing of the work.
const SETTING_COMMANDS: [&str; 8] =
    ["/command-log", "/model", "/effort", "/plugin", "/config", "/mcp", "/permissions", "/add-dir"];

/// The text at a place in JSON, as in `"key":"text"`.
fn text_at(json: &[u8]) -> Option<String> {
    let mut is_escaped = false;
    let is_end = |byte: &u8| {
        let was_escaped = std::mem::replace(&mut is_escaped, *byte == b'\\');
        is_escaped &= !was_escaped;
        *byte == b'"' && !was_escaped
    };
    let end = json.get(1..)?.iter().position(is_end)?;
    serde_json::from_str::<Value>(str::from_utf8(&json[..end + 2]).ok()?).ok()?.as_str().map(String::from)
}

/// The values of a key that ends in `":"`, in order. Rows are long and many, so they are not parsed. A quote inside
/// anyone's text is escaped, and so cannot pass for a key.
fn values<'t>(transcript: &'t [u8], key: &'t str) -> impl Iterator<Item = &'t [u8]> {
    memmem::find_iter(transcript, key).map(move |at| &transcript[at + key.len() - 1..])
}

fn between<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    Some(text.split_once(&format!("<{tag}>"))?.1.split_once("</")?.0)
}

/// What the person typed, if the row is a prompt.
fn prompt_in(row: &[u8]) -> Option<String> {
    memmem::find(row, br#""type":"user""#).filter(|_| memmem::find(row, br#""tool_use_id""#).is_none())?;
    let row: Value = serde_json::from_str(str::from_utf8(row).ok()?).ok()?;
    if row["type"] != "user" || ["isMeta", "isSidechain", "isCompactSummary"].iter().any(|flag| row[flag] == true) {
        return None;
    }
    let content = &row["message"]["content"];
    let blocks = content.as_array().into_iter().flatten().map(|block| &block["text"]);
    let typed = |text: &str| match between(text, "command-name") {
        // With no arguments, a command such as /clear says nothing of the work.
        Some(name) => between(text, "command-args")
            .filter(|args| !args.trim().is_empty() && !SETTING_COMMANDS.contains(&name))
            .map(|args| format!("{name} {args}")),
        // The host puts its own notes in tags.
        None => (!text.is_empty() && !text.starts_with('<')).then(|| text.into()),
    };
    blocks.chain([content]).filter_map(Value::as_str).map(str::trim).find_map(typed)
}

impl About {
    /// Reads a conversation's file. One that is missing, damaged or of a newer format tells nothing.
    pub fn parse(stored: &[u8]) -> Self {
        let mut about = Self::as_stored(stored).filter(|about| about.v == FORMAT).unwrap_or_default();
        if about.masking < MASKING {
            for text in [&mut about.name, &mut about.title, &mut about.prompt, &mut about.folder, &mut about.branch] {
                *text = kept(text, MAX_FOLDER_BYTES);
            }
        }
        about
    }

    fn as_stored(stored: &[u8]) -> Option<Self> {
        serde_json::from_str(str::from_utf8(stored).ok()?.trim_start_matches('\u{feff}')).ok()
    }

    /// The next content of a conversation's file, if the transcript has news for it. `transcript` is the whole of it,
    /// or its two ends with a line break between them.
    pub fn updated(stored: &[u8], transcript: &[u8]) -> Option<String> {
        if Record::from_line(stored) == Err(Unread::Newer) {
            return None;
        }
        let known = Self::parse(stored);
        let mut about = known.clone();
        let last = |key| values(transcript, key).last().and_then(text_at).map(|text| kept(&text, MAX_TITLE_BYTES));
        about.name = last(r#""customTitle":""#).unwrap_or(about.name);
        about.title = last(r#""aiTitle":""#).unwrap_or(about.title);
        // Outside a repository, and on no branch, the host says HEAD.
        about.branch = last(r#""gitBranch":""#).filter(|branch| branch != "HEAD").unwrap_or(about.branch);
        if about.prompt.is_empty() {
            let prompt = layout::lines(transcript).find_map(|row| prompt_in(&transcript[row]));
            about.prompt = kept(&prompt.unwrap_or_default(), MAX_TITLE_BYTES);
        }
        if about.folder.is_empty() {
            let folder = values(transcript, r#""cwd":""#).find_map(text_at);
            about.folder = kept(&folder.unwrap_or_default(), MAX_FOLDER_BYTES);
        }
        let is_news = about != known;
        (about.v, about.masking) = (FORMAT, MASKING);
        is_news.then(|| serde_json::to_string(&about).expect("it is plain data") + "\n")
    }

    /// The best that it can be called by, which may be nothing.
    pub fn heading(&self) -> &str {
        [&self.name, &self.title, &self.prompt].into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
    }
}
