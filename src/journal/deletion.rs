//! Picks the files to delete: a conversation's, all of them, or those past their time.

use super::layout::{self, DAY_MS};
use super::record::{Record, Unread};
use super::scan::{HistoryFiles, Need, ReadFaults, Source};

/// This many files are fetched or removed at once. The host's calls overlap well, but a save waits for a whole batch.
const BATCH: usize = 16;

#[derive(Debug)]
pub struct Deletion {
    files: HistoryFiles,
    /// Files of `day` that have yet to be read.
    batch: Vec<String>,
    /// The day whose files have been handed out, and whose folder may now be empty.
    day: Option<String>,
    /// Files of a newer format, and those that cannot be read to tell.
    pub spared: usize,
    pub faults: ReadFaults,
}

fn has_newer_format(text: &[u8]) -> bool {
    let mut lines = layout::lines(text).map(|line| &text[line]);
    lines.any(|line| !line.starts_with(layout::LINE_START.as_bytes()) && Record::from_line(line) == Err(Unread::Newer))
}

impl Deletion {
    fn new(files: HistoryFiles) -> Self {
        Self { files: files.oldest_day_first(), batch: Vec::new(), day: None, spared: 0, faults: ReadFaults::default() }
    }

    pub fn of(session: Option<&str>) -> Self {
        Self::new(HistoryFiles::new(session, None, None, ""))
    }

    /// The days that ended more than `days` days ago. Zero keeps everything.
    pub fn older_than(days: f64, now_ms: i64) -> Option<Self> {
        let until = now_ms.saturating_sub((days * DAY_MS as f64) as i64);
        (days > 0.0 && until > 0).then(|| Self::new(HistoryFiles::new(None, None, Some(until), "")))
    }

    /// The next files to remove, which may be none yet, or a day's folder, to be removed if it is empty.
    pub fn next(&mut self, source: &mut dyn Source) -> Result<Option<Vec<String>>, Need> {
        if self.batch.is_empty() {
            let day = self.files.peek(source, &mut self.faults)?.and_then(|path| path.split('/').next());
            if let Some(finished) = self.day.take_if(|last| Some(last.as_str()) != day) {
                return Ok(Some(vec![finished]));
            }
            let Some(day) = day else { return Ok(None) };
            self.day = Some(day.into());
            self.batch = self.files.take(BATCH);
            self.batch.retain(|path| path.ends_with(".jsonl") || path.ends_with(".jsonl.tmp"));
        }
        let mut removable = Vec::new();
        for path in std::mem::take(&mut self.batch) {
            match source.read(&path) {
                Ok(Some(text)) if !has_newer_format(&text) => removable.push(path),
                Ok(_) => self.spared += 1,
                Err(_) => self.batch.push(path),
            }
        }
        if removable.is_empty() && !self.batch.is_empty() {
            return Err(Need::Read(self.batch.clone()));
        }
        Ok(Some(removable))
    }
}
