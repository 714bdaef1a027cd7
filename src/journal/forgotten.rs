//! What keeps a deleted record from coming back, by a later import or from a host that is still running.
//!
//! `forgotten/DAY_FILE.marks` has a [`Mark`] for each record that was taken out of one history file, and
//! `forgotten/SESSION.cleared` has the time of a `clear`. Neither holds any of a record's text.
//!
//! The mod can take no lock of the system's, so a file's writer and a forgetter keep out of each other's way thus:
//!
//! - The forgetter creates `DAY_FILE.busy`, which only one can, adds its marks, and removes the writer's draft. Then it
//!   replaces the history file, and removes `.busy`.
//! - The writer writes its draft, and only then reads the marks. If they have changed, or `.busy` is there, it starts
//!   again. If a forgetter comes after that, the draft is gone and the rename fails.

use super::layout;
use super::record::{Record, Unread};
use crate::api::journal::KeptFile;

pub const FOLDER: &str = "forgotten";
pub const MARKS_ENDING: &str = ".marks";
pub const CLEARED_ENDING: &str = ".cleared";
/// What follows a history file's name in the forgetter's draft of it. Its writer's has only `tmp`.
pub const DRAFT_ENDING: &str = "forget.tmp";
/// A `.busy` file that is older than this was left by a forgetter that died.
pub const BUSY_MS: u64 = 5000;
/// Stands for every conversation. No session's name has an underscore.
const EVERY_SESSION: &str = "_all";

/// A record's id as a number: its 64-bit FNV-1a hash, which is the same in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(u64);

impl Mark {
    pub fn of(id: &str) -> Self {
        Self(
            id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    /// The mark of a line in a history file. A line that was cut short has one if its id is whole.
    pub fn of_line(line: &[u8]) -> Option<Self> {
        match layout::id_of(line).and_then(|id| str::from_utf8(id).ok()).filter(|id| !id.contains('\\')) {
            Some(id) => Some(Self::of(id)),
            None => Record::from_line(line).ok().map(|record| Self::of(&record.id)),
        }
    }
}

/// The marks in a `.marks` file.
pub fn marks(text: &str) -> impl Iterator<Item = Mark> {
    text.trim_start_matches('\u{feff}').lines().filter_map(|line| u64::from_str_radix(line.trim(), 16).ok()).map(Mark)
}

/// A `.marks` file's text with more marks in it.
pub fn with_marks(text: &str, added: &[Mark]) -> String {
    let known: Vec<_> = marks(text).collect();
    let all = known.iter().chain(added.iter().filter(|mark| !known.contains(mark)));
    all.map(|Mark(number)| format!("{number:016x}\n")).collect()
}

/// The path of a history file's marks, given its own. Both are from the history folder.
pub fn marks_path(path: &str) -> String {
    beside(path, MARKS_ENDING)
}

pub fn busy_path(path: &str) -> String {
    beside(path, ".busy")
}

/// The history file that `path` is, or is a draft of.
pub fn file_of(path: &str) -> Option<&str> {
    let file = path.strip_suffix(".forget.tmp").or(path.strip_suffix(".tmp")).unwrap_or(path);
    file.ends_with(".jsonl").then_some(file)
}

/// Whether a history file is a settings hook's. That finds its last file by counting, so an empty one must stay.
pub fn is_hooks(path: &str) -> bool {
    path.rsplit('_').nth(1) == Some(layout::HOOK_WRITER)
}

/// What the mod needs to know of the history file that `path` is, or is a draft of.
pub fn kept_file(path: &str) -> Option<KeptFile> {
    file_of(path).map(|path| KeptFile {
        path: path.into(),
        marks: marks_path(path),
        busy: busy_path(path),
        busy_ms: BUSY_MS as u32,
        draft: [path, ".", DRAFT_ENDING].concat(),
        writers_draft: [path, ".tmp"].concat(),
        derived: layout::derived_from(path).into(),
        must_stay: is_hooks(path),
    })
}

fn beside(path: &str, ending: &str) -> String {
    [FOLDER, "/", &path.trim_end_matches(".jsonl").replace('/', "_"), ending].concat()
}

/// The file that holds when a conversation, or all of them, was last cleared, in Unix milliseconds.
pub fn cleared_path(session: Option<&str>) -> String {
    [FOLDER, "/", &session.map_or_else(|| EVERY_SESSION.into(), layout::session_name), CLEARED_ENDING].concat()
}

/// A history file's text without the marked records. Every other line stays as it is. A file of a newer format is never
/// changed, and gives none.
pub fn without(text: &[u8], marks: &[Mark]) -> Option<Vec<u8>> {
    let mut kept = Vec::with_capacity(text.len());
    for line in layout::lines(text).map(|line| &text[line]) {
        if layout::id_of(line).is_none() && Record::from_line(line) == Err(Unread::Newer) {
            return None;
        } else if Mark::of_line(line).is_none_or(|mark| !marks.contains(&mark)) {
            kept.extend_from_slice(line);
            kept.push(b'\n');
        }
    }
    Some(kept)
}

/// The same, for the mod, which has a file as text.
pub fn text_without(text: &str, marks: &[Mark]) -> Option<String> {
    String::from_utf8(without(text.as_bytes(), marks)?).ok()
}
