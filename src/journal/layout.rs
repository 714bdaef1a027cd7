//! Where records are stored: `DAY/SESSION_WRITER_N.jsonl`, by the UTC day on which each began.
//!
//! A record is one line in one file, and a file has one writer at a time. Files stay small, because the host can
//! only replace one whole, so the cost of a record does not grow with the log.

use jiff::{Timestamp, civil::Date, tz::Offset};

/// A file takes no new record once it is this long.
pub const FILE_BYTES: usize = 32 * 1024;
pub const DAY_MS: i64 = 86_400_000;
/// The writer that a settings hook's files are named for. Its processes share them.
pub const HOOK_WRITER: &str = "hook";
/// How every line that this release writes starts.
pub const LINE_START: &str = "{\"v\":1,\"id\":\"";

pub fn day_of(ms: i64) -> String {
    Offset::UTC.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default()).date().to_string()
}

pub fn start_of(day: &str) -> Option<i64> {
    let number = |range| day.get(range).and_then(|digits: &str| digits.parse::<i16>().ok());
    let date = Date::new(number(0..4)?, number(5..7)? as i8, number(8..10)? as i8).ok()?;
    Offset::UTC.to_timestamp(date.into()).ok().map(Timestamp::as_millisecond)
}

pub fn is_day(name: &str) -> bool {
    name.len() == 10
        && name
            .bytes()
            .enumerate()
            .all(|(at, byte)| if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() })
}

/// A session's id as it stands in a file's name.
pub fn session_name(session: &str) -> String {
    session.chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}

pub fn file_path(day: &str, session: &str, writer: &str, number: usize) -> String {
    format!("{day}/{}_{writer}_{number}.jsonl", session_name(session))
}

/// The session that a file of records is named for, given its name or its path.
pub fn session_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split('_').next().unwrap_or(name)
}

/// Whether a file has records in it, be it one that was being replaced.
pub fn holds_records(path: &str) -> bool {
    path.ends_with(".jsonl") || (path.ends_with(".tmp") && path.contains(".jsonl."))
}

/// Where the host keeps the transcript of a conversation that began in `folder`, from the folder of its settings.
pub fn transcript_path(session: &str, folder: &str) -> String {
    let spelled = |c: char| if c.is_ascii_alphanumeric() { c.to_string() } else { "-".repeat(c.len_utf16()) };
    format!("projects/{}/{}.jsonl", String::from_iter(folder.chars().map(spelled)), session_name(session))
}

/// The folder of the files that say what each conversation is called.
pub const CONVERSATIONS: &str = "conversations";
/// The folder of the months' summaries.
pub const MONTHS: &str = "months";
/// How the name of every file ends that can be made again from the records.
pub const INDEX_ENDING: &str = ".idx";

pub fn about_path(session: &str) -> String {
    format!("{CONVERSATIONS}/{}.json", session_name(session))
}

/// A day's records, all in one file.
pub fn pack_path(day: &str) -> String {
    format!("{day}/pack{INDEX_ENDING}")
}

/// The summary of a day, `2027-01-02`, or of a month, `2027-01`.
pub fn summary_path(period: &str) -> String {
    if is_day(period) { format!("{period}/summary{INDEX_ENDING}") } else { format!("{MONTHS}/{period}{INDEX_ENDING}") }
}

pub fn month_of(day: &str) -> &str {
    day.get(..7).unwrap_or_default()
}

/// Every file that may hold something of the history file, or the day, at `path`. Any of them may be missing. Whoever
/// takes records out of a file removes these afterwards, and not before: a reader may be making them again.
pub fn derived_from(path: &str) -> [String; 3] {
    let day = path.split('/').next().unwrap_or_default();
    [pack_path(day), summary_path(day), summary_path(month_of(day))]
}

/// The id in a line that this release wrote, as JSON spells it, found without parsing the line.
pub fn id_of(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(LINE_START.as_bytes())?;
    Some(&rest[..memchr::memchr(b'"', rest)?])
}

/// Where each line that is not blank lies in a file.
pub fn lines(text: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text).chain([text.len()]);
    ends.map(move |end| std::mem::replace(&mut start, end + 1)..end)
        .filter(|line| !text[line.clone()].trim_ascii_start().is_empty())
}

/// A file's text with each of `changed` in place of the line with its id, or at the end. Every other
/// line stays as it is, even one that cannot be read.
pub fn merge<'l>(text: &str, changed: impl Iterator<Item = &'l str> + Clone) -> String {
    let mut merged = String::with_capacity(text.len() + changed.clone().map(|line| line.len() + 1).sum::<usize>() + 1);
    let mut left: Vec<_> = changed.map(|line| (id_of(line.as_bytes()), line)).collect();
    let mut copied = 0;
    for line in lines(text.as_bytes()) {
        let id = id_of(&text.as_bytes()[line.clone()]);
        if let Some(at) = left.iter().position(|(other, _)| id.is_some() && *other == id) {
            merged.extend([&text[copied..line.start], left.remove(at).1]);
            copied = line.end;
        }
    }
    merged.push_str(&text[copied..]);
    if !merged.is_empty() && !merged.ends_with('\n') {
        merged.push('\n');
    }
    merged.extend(left.into_iter().flat_map(|(_, line)| [line, "\n"]));
    merged
}
