//! Writes imported records to files of their own, so that no other writer's file is touched.

use crate::{disk, stored};
use anyhow::{Context, Result};
use command_log::journal::Record;
use command_log::journal::layout::{self, DAY_MS, FILE_BYTES};
use command_log::words::message;
use std::path::PathBuf;

/// Records are gathered up to this size, since a file has them in the order of their starts and they come by their ends.
const MAX_BYTES: usize = 4 * 1024 * 1024;

struct Line {
    session: String,
    start_ms: i64,
    text: String,
}

pub struct Batch {
    root: PathBuf,
    writer: String,
    files_made: usize,
    lines: Vec<Line>,
    bytes: usize,
}

impl Batch {
    /// Imports run one at a time, so the time names one.
    pub fn new(root: PathBuf, now_ms: i64) -> Self {
        Self { root, writer: format!("import{now_ms:x}"), files_made: 0, lines: Vec::new(), bytes: 0 }
    }

    pub fn add(&mut self, record: Record) -> Result<()> {
        let text = record.to_line();
        self.bytes += text.len();
        self.lines.push(Line { session: record.session, start_ms: record.start_ms, text });
        if self.bytes >= MAX_BYTES { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<()> {
        let mut lines = std::mem::take(&mut self.lines);
        self.bytes = 0;
        lines.sort_by(|a, b| (&a.session, a.start_ms).cmp(&(&b.session, b.start_ms)));
        for group in lines.chunk_by(|a, b| a.session == b.session && a.start_ms / DAY_MS == b.start_ms / DAY_MS) {
            let (day, mut text) = (layout::day_of(group[0].start_ms), String::new());
            let folder = self.root.join(&day);
            disk::create_private_folder(&folder).with_context(|| message::cannot_write(folder.display()))?;
            for (at, line) in group.iter().enumerate() {
                text.extend([&line.text, "\n"]);
                if text.len() >= FILE_BYTES || at + 1 == group.len() {
                    self.files_made += 1;
                    let path = self.root.join(layout::file_path(&day, &line.session, &self.writer, self.files_made));
                    stored::replace(&path, "tmp", text.as_bytes())
                        .with_context(|| message::cannot_write(path.display()))?;
                    text.clear();
                }
            }
        }
        Ok(())
    }
}
