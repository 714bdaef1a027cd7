//! Picks the files to delete: a conversation's, all of them, or those past their time.

use super::layout::{self, DAY_MS};
use super::record::{Record, Unread};
use super::scan::{Files, Need, Source, Trouble};

pub struct Sweep {
    files: Files,
    /// The day whose files have been handed out, and whose folder may now be empty.
    day: Option<String>,
    /// Files of a newer format, and those that cannot be read to tell.
    pub spared: usize,
    pub trouble: Trouble,
}

impl Sweep {
    fn new(files: Files) -> Self {
        Self { files, day: None, spared: 0, trouble: Trouble::default() }
    }

    pub fn of(session: Option<&str>) -> Self {
        Self::new(Files::new(session, None, None, ""))
    }

    /// The days that ended more than `days` days ago. Zero keeps everything.
    pub fn older_than(days: f64, now_ms: i64) -> Option<Self> {
        let until = now_ms.saturating_sub((days * DAY_MS as f64) as i64);
        (days > 0.0 && until > 0).then(|| Self::new(Files::new(None, None, Some(until), "")))
    }

    /// The next file to remove, or a day's folder, to be removed if it is empty.
    pub fn next(&mut self, source: &mut dyn Source) -> Result<Option<String>, Need> {
        loop {
            let path = self.files.peek(source, &mut self.trouble)?.map(String::from);
            let day = path.as_ref().and_then(|path| path.split('/').next()).map(String::from);
            if self.day.is_some() && self.day != day {
                return Ok(self.day.take());
            }
            let Some(path) = path else { return Ok(None) };
            let is_ours = path.ends_with(".jsonl") || path.ends_with(".jsonl.tmp");
            let text = if is_ours { source.read(&path)? } else { None };
            self.files.pop();
            self.day = day;
            let is_newer = |text: &[u8], line: std::ops::Range<usize>| {
                layout::id_of(&text[line.clone()]).is_none() && Record::from_line(&text[line]) == Err(Unread::Newer)
            };
            match text {
                Some(text) if !layout::lines(&text).any(|line| is_newer(&text, line)) => return Ok(Some(path)),
                _ => self.spared += usize::from(is_ours),
            }
        }
    }
}
