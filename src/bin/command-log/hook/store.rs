//! The hook's writes to the history. Its processes come and go, so they share a conversation's files
//! under a lock: a new record is appended, and an ended one replaces its file in one step.

use crate::disk::{self, History};
use anyhow::{Context, Result};
use command_log::host::hook::Payload;
use command_log::journal::layout::{self, DAY_MS, FILE_BYTES};
use command_log::journal::{Deletion, Record};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const LOCK_WAIT: Duration = Duration::from_secs(3);
/// The host waits for the hook, so a longer backlog of old files is left for the next batch of calls.
const EXPIRY_TIME: Duration = Duration::from_millis(500);
const WRITER: &str = "hook";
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

/// Takes the lock. A process that is stopped while it holds it must not stall every command.
fn take(lock: &File) -> io::Result<()> {
    let deadline = Instant::now() + LOCK_WAIT;
    loop {
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                std::thread::sleep(Duration::from_micros(500))
            }
            taken => return taken.map_err(io::Error::from),
        }
    }
}

impl<'s> Store<'s> {
    pub fn open(session: &'s str, now_ms: i64) -> Result<Self> {
        let root = History::locate()?.root;
        let open = || disk::private().create(true).open(root.join(".lock"));
        let lock = open().or_else(|_| disk::create_private_folder(&root).and_then(|()| open()));
        let lock = lock.and_then(|file| take(&file).map(|()| file)).with_context(|| root.display().to_string())?;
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
                return file.write_all((record.to_line() + "\n").as_bytes());
            }
        }
        Ok(())
    }

    /// Replaces a record with what `change` makes of it, which is handed nothing if it is not stored.
    pub fn update(&mut self, id: &str, change: impl FnOnce(Option<Record>) -> Option<Record>) -> io::Result<()> {
        for day in (0..RECENT_DAYS).map(|days| layout::day_of(self.now_ms - days * DAY_MS)) {
            for path in (1..=self.last(&day)).rev().take(RECENT_FILES).map(|number| self.path(&day, number)) {
                let Ok(bytes) = fs::read(&path) else { continue };
                let lines = layout::lines(&bytes).map(|line| &bytes[line]);
                let Some(stored) = lines
                    .filter(|line| layout::id_of(line) == Some(id.as_bytes()))
                    .find_map(|line| Record::from_line(line).ok())
                else {
                    continue;
                };
                let Some(changed) = change(Some(stored)) else { return Ok(()) };
                let merged = layout::merge(&String::from_utf8_lossy(&bytes), [changed.to_line().as_str()].into_iter());
                let draft = path.with_extension("jsonl.tmp");
                disk::private().create(true).truncate(true).open(&draft)?.write_all(merged.as_bytes())?;
                return fs::rename(draft, path);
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
    let has_records = || has(layout::file_path(&layout::day_of(now_ms), session, WRITER, 1));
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
