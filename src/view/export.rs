//! Records as JSON Lines, CSV or Markdown. In each, a command stays text. Only Markdown is in the person's language.

use super::{Listing, detail, markdown, time};
use crate::api::view::{Exported, Format};
use crate::journal::Record;
use crate::text;
use crate::words::in_english;
use std::io::{self, Write};

/// The host writes at most 4 MiB at once.
const MAX_FILE_BYTES: usize = 4 * 1024 * 1024;
pub const MAX_FILE_RECORDS: usize = 10_000;
const CSV_COLUMNS: [&str; 13] = [
    "start",
    "outcome",
    "exit",
    "run_ms",
    "wait_ms",
    "command",
    "description",
    "folder",
    "session",
    "agent",
    "plugin",
    "github_writes",
    "urls",
];

pub const FORMATS: [(&str, Format); 3] = [("jsonl", Format::Jsonl), ("csv", Format::Csv), ("md", Format::Md)];

pub fn format_named(name: &str) -> Option<Format> {
    let name = if name.eq_ignore_ascii_case("markdown") { "md" } else { name };
    FORMATS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, format)| *format)
}

/// A record's line, with the control characters that JSON leaves alone escaped too, for a terminal's sake.
pub fn json_line(record: &Record) -> String {
    let json = record.to_json();
    if !json.bytes().any(|byte| byte >= 0x7f) {
        return json + "\n";
    }
    let escaped = |c: char| if text::stand_in(c) == c { c.to_string() } else { format!("\\u{:04x}", u32::from(c)) };
    json.chars().map(escaped).chain(["\n".into()]).collect()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn cell(text: &str) -> String {
    let text = text::visible(text);
    if text.starts_with('\t') || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

/// csv's own `Writer` would add a parser of floats to the wasm, for a style of quoting that is not used.
fn csv_field(text: String) -> Vec<u8> {
    if !text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        return text.into();
    }
    let mut quoted = vec![b'"'; text.len() * 2 + 2];
    let (.., length) = csv_core::quote(text.as_bytes(), &mut quoted[1..], b'"', b'"', true);
    quoted.truncate(length + 2);
    quoted
}

fn csv_row(record: &Record) -> [String; 13] {
    let writes: Vec<_> = in_english(|| record.writes.iter().map(detail::write_line).collect());
    [
        time::utc(record.start_ms),
        record.outcome.name().into(),
        record.exit.map(|code| code.to_string()).unwrap_or_default(),
        record.run_ms.map(|ms| ms.to_string()).unwrap_or_default(),
        record.wait_ms.to_string(),
        cell(&record.command),
        cell(&record.description),
        cell(&record.folder),
        cell(&record.session),
        cell(record.agent.as_deref().unwrap_or_default()),
        cell(record.plugin.as_deref().unwrap_or_default()),
        cell(&writes.join("\n")),
        cell(&record.urls.join("\n")),
    ]
}

/// Writes records in the order given. `is_start` says that no others came before them.
pub fn write(records: &[Record], format: Format, is_start: bool, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Jsonl => records.iter().try_for_each(|record| out.write_all(json_line(record).as_bytes())),
        Format::Md => markdown::write(records, out),
        Format::Csv => {
            if is_start {
                writeln!(out, "{}", CSV_COLUMNS.join(","))?;
            }
            records.iter().try_for_each(|record| {
                out.write_all(&[&csv_row(record).map(csv_field).join(&b',')[..], b"\n"].concat())
            })
        }
    }
}

/// An export by the mod. The host caps a file's size, so a long conversation takes several: the newest
/// records go to `log.csv`, earlier ones to `log-2.csv`, and so on.
#[derive(Debug)]
pub struct Export {
    pub listing: Listing,
    format: Format,
    path: String,
    files: usize,
}

impl Export {
    pub fn new(listing: Listing, format: Format, path: String) -> Self {
        Self { listing, format, path, files: 0 }
    }

    pub fn next_file(&mut self) -> Option<Exported> {
        let mut count = Some(self.listing.records.len()).filter(|&count| count > 0)?;
        let mut bytes = Vec::new();
        loop {
            self.listing.records[..count].reverse();
            write(&self.listing.records[..count], self.format, true, &mut bytes).ok()?;
            if bytes.len() <= MAX_FILE_BYTES || count == 1 {
                break;
            }
            self.listing.records[..count].reverse();
            count = (count / bytes.len().div_ceil(MAX_FILE_BYTES)).max(1);
            bytes.clear();
        }
        self.listing.records.drain(..count);
        self.files += 1;
        let dot = self.path.rfind('.').filter(|&dot| !self.path[dot..].contains(['/', '\\']));
        let (stem, extension) = self.path.split_at(dot.unwrap_or(self.path.len()));
        let path = if self.files == 1 { self.path.clone() } else { format!("{stem}-{}{extension}", self.files) };
        Some(Exported { path, text: String::from_utf8(bytes).ok()? })
    }
}
