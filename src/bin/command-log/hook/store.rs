//! The hook's writes to the history. Its processes come and go, so they share a conversation's files
//! under a lock: a new record is appended, and an ended one replaces its file in one step.

use crate::disk::{self, History};
use crate::stored::{self, HOOK_LOCK};
use anyhow::Result;
use command_log::host::hook::Payload;
use command_log::journal::forgotten::{self, Mark};
use command_log::journal::layout::{self, DAY_MS, FILE_BYTES, HOOK_WRITER as WRITER};
use command_log::journal::{Deletion, Record};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The host waits for the hook, so a longer backlog of old files is left for the next batch of calls.
const EXPIRY_TIME: Duration = Duration::from_millis(500);
/// A call that has just ended is looked for in this many of a day's last files, on this many days.
const RECENT_FILES: usize = 64;
const RECENT_DAYS: i64 = 8;

pub struct Store<'s> {
    root: PathBuf,
    session: &'s str,
    now_ms: i64,
    /// This process made the conversation's first file of the day.
    pub is_first: bool,
    _lock: File,
}

/// Whether the file's last line is whole. After one that was cut short, the next starts a new file.
fn ends_line(file: &mut File) -> io::Result<bool> {
    let mut end = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut end).map(|()| end == *b"\n")
}

impl<'s> Store<'s> {
    pub fn open(session: &'s str, now_ms: i64) -> Result<Self> {
        let root = History::locate()?.root;
        let lock = stored::lock(&root, HOOK_LOCK)?;
        Ok(Self { root, session, now_ms, is_first: false, _lock: lock })
    }

    fn path(&self, day: &str, number: usize) -> PathBuf {
        self.root.join(layout::file_path(day, self.session, WRITER, number))
    }

    /// The number of the day's last file, or 0, in a number of looks that grows with its logarithm.
    fn last(&self, day: &str) -> usize {
        let (mut found, mut missing) = (0, 1);
        while self.path(day, missing).exists() {
            (found, missing) = (missing, missing * 2);
        }
        while missing - found > 1 {
            let middle = found.midpoint(missing);
            *(if self.path(day, middle).exists() { &mut found } else { &mut missing }) = middle;
        }
        found
    }

    pub fn add(&mut self, record: &Record) -> io::Result<()> {
        let day = layout::day_of(record.start_ms);
        let last = self.last(&day);
        if last == 0 {
            disk::create_private_folder(&self.root.join(&day))?;
            self.is_first = true;
        }
        for number in last.max(1).. {
            let name = layout::file_path(&day, self.session, WRITER, number);
            let marks = stored::settled_marks(&self.root, &name);
            let mut file = disk::private().read(true).append(true).create(true).open(self.path(&day, number))?;
            let mut start = Vec::with_capacity(64);
            let length = file.metadata()?.len();
            (&file).take(32).read_to_end(&mut start)?;
            // A file that another release wrote is left alone.
            if length == 0
                || (length < FILE_BYTES as u64
                    && start.starts_with(layout::LINE_START.as_bytes())
                    && ends_line(&mut file)?)
            {
                file.write_all((record.to_line() + "\n").as_bytes())?;
                return self.make_sure(&name, record, marks);
            }
        }
        Ok(())
    }

    fn rewrite(&self, name: &str, text: &[u8], record: &Record, marks: &[Mark]) -> io::Result<()> {
        let merged = layout::merge(&String::from_utf8_lossy(text), [record.to_line().as_str()].into_iter());
        let kept = (!marks.is_empty()).then(|| forgotten::without(merged.as_bytes(), marks)).flatten();
        let replaced = stored::replace(&self.root.join(name), "tmp", kept.as_deref().unwrap_or(merged.as_bytes()));
        // A forgetter has removed the draft, and so has changed the marks.
        stored::unless_missing(replaced)
    }

    /// The pane cannot take our lock. If it has forgotten a record of this file since `marks` were read, its change
    /// and ours may have crossed, and ours is made again.
    fn make_sure(&self, name: &str, record: &Record, mut marks: Vec<Mark>) -> io::Result<()> {
        loop {
            let now = stored::settled_marks(&self.root, name);
            if now == marks {
                return Ok(());
            }
            marks = now;
            self.rewrite(name, &stored::unless_missing(fs::read(self.root.join(name)))?, record, &marks)?;
        }
    }

    /// Replaces a record with what `change` makes of it, which is handed nothing if it is not stored. One that
    /// was forgotten while it ran stays so.
    pub fn update(&mut self, id: &str, change: impl FnOnce(Option<Record>) -> Option<Record>) -> io::Result<()> {
        for day in (0..RECENT_DAYS).map(|days| layout::day_of(self.now_ms - days * DAY_MS)) {
            for number in (1..=self.last(&day)).rev().take(RECENT_FILES) {
                let name = layout::file_path(&day, self.session, WRITER, number);
                let marks = stored::settled_marks(&self.root, &name);
                if marks.contains(&Mark::of(id)) {
                    return Ok(());
                }
                let Ok(bytes) = fs::read(self.root.join(&name)) else { continue };
                let lines = layout::lines(&bytes).map(|line| &bytes[line]);
                let Some(stored) = lines
                    .filter(|line| layout::id_of(line) == Some(id.as_bytes()))
                    .find_map(|line| Record::from_line(line).ok())
                else {
                    continue;
                };
                let Some(changed) = change(Some(stored)) else { return Ok(()) };
                self.rewrite(&name, &bytes, &changed, &marks)?;
                return self.make_sure(&name, &changed, marks);
            }
        }
        change(None).map_or(Ok(()), |record| self.add(&record))
    }
}

/// Whether `reader` has yet to be told, in this conversation, that the history cannot be written. Where no mark can
/// be left either, telling again is better than never.
pub fn is_first_fault(session: &str, reader: &str) -> bool {
    let mark = std::env::temp_dir().join(format!("command-log-{}-{reader}.told", layout::session_name(session)));
    !disk::private().create_new(true).open(mark).is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
}

/// Keeps what a conversation with records is called. While the model works, that is done only the first time.
pub fn describe(payload: &Payload, now_ms: i64, is_at_rest: bool) {
    let Ok(history) = History::locate() else { return };
    let (session, has) = (&payload.session_id, |path: String| history.root.join(path).exists());
    let first = history.root.join(layout::file_path(&layout::day_of(now_ms), session, WRITER, 1));
    let has_records = || fs::metadata(first).is_ok_and(|file| file.len() > 0);
    if if has(layout::about_path(session)) { is_at_rest } else { has_records() } {
        _ = history.describe(session, Path::new(&payload.transcript_path));
    }
}

pub fn expire(days: u32, now_ms: i64) {
    let (Some(mut deletion), Ok(mut history)) = (Deletion::older_than(days.into(), now_ms), History::locate()) else {
        return;
    };
    let deadline = Instant::now() + EXPIRY_TIME;
    while Instant::now() < deadline
        && let Ok(Some(paths)) = deletion.next(&mut history)
    {
        for path in paths.iter().map(|path| history.root.join(path)) {
            // A day's folder stays while it holds a file that was spared.
            _ = fs::remove_file(&path).or_else(|_| fs::remove_dir(&path));
        }
    }
}
