//! The history as files and lines, for the commands that change it or look for an id.

use crate::disk;
use anyhow::{Context, Result, bail, ensure};
use command_log::journal::forgotten::{self, BUSY_MS, Mark};
use command_log::journal::{Outcome, Record, layout};
use command_log::words::message;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

/// The lock under which hooks change their files.
pub const HOOK_LOCK: &str = ".lock";
const LOCK_WAIT: Duration = Duration::from_secs(3);
/// A shorter end of an id is more likely a slip than a choice.
const LEAST_ID_CHARS: usize = 4;
const MAX_IDS_NAMED: usize = 5;

/// Takes one of the history's locks, until the file is dropped. A process that is stopped while it holds one must not
/// stall every command, so the wait has an end.
pub fn lock(root: &Path, name: &str) -> Result<File> {
    let take = |file: File| {
        let deadline = Instant::now() + LOCK_WAIT;
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_micros(500))
                }
                taken => return taken.map(|()| file).map_err(io::Error::from),
            }
        }
    };
    let open = || disk::private().create(true).open(root.join(name));
    let file = open().or_else(|_| disk::create_private_folder(root).and_then(|()| open()));
    file.and_then(take).with_context(|| root.display().to_string())
}

/// Whether [`lock`] failed because another process holds the lock.
pub fn is_taken(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}

/// Gives a file its content in one step, by way of a draft that has `ending` after the file's name.
pub fn replace(path: &Path, ending: &str, content: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension(ending);
    disk::private().create(true).truncate(true).open(&draft)?.write_all(content)?;
    fs::rename(draft, path)
}

/// Takes what is not there for `T`'s default. Any other failure stays one.
pub fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(T::default()) } else { Err(error) })
}

/// The names in a folder, in order.
pub fn names(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(name).collect());
    let mut names: Vec<String> = unless_missing(listed).with_context(|| message::cannot_read(folder.display()))?;
    names.sort_unstable();
    Ok(names)
}

/// A file's content, which is empty if it is missing. A pipe or a device is never opened.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let content = fs::metadata(path).and_then(|found| if found.is_file() { fs::read(path) } else { Ok(Vec::new()) });
    unless_missing(content).with_context(|| message::cannot_read(path.display()))
}

/// The path of each file in the days' folders.
pub fn paths(root: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for day in names(root)?.iter().filter(|name| layout::is_day(name) && root.join(name).is_dir()) {
        paths.extend(names(&root.join(day))?.iter().map(|name| [day, "/", name].concat()));
    }
    Ok(paths)
}

/// Hands `take` the path and the content of each of those that `is_wanted`.
pub fn each_file(root: &Path, is_wanted: impl Fn(&str) -> bool, mut take: impl FnMut(&str, &[u8])) -> Result<()> {
    for path in paths(root)?.iter().filter(|path| is_wanted(path)) {
        take(path, &read(&root.join(path))?);
    }
    Ok(())
}

pub fn is_history(path: &str) -> bool {
    path.ends_with(".jsonl")
}

/// Whether a file is there, and was changed this long ago or more.
pub fn is_older(path: &Path, age: Duration) -> bool {
    let modified = fs::metadata(path).and_then(|found| found.modified());
    modified.is_ok_and(|time| time.elapsed().unwrap_or_else(|ahead| ahead.duration()) > age)
}

/// The marks of the records that were taken out of the history file at `path`, once nobody is taking out more.
pub fn settled_marks(root: &Path, path: &str) -> Vec<Mark> {
    let Ok(text) = fs::read_to_string(root.join(forgotten::marks_path(path))) else { return Vec::new() };
    let (busy, longest, began) =
        (root.join(forgotten::busy_path(path)), Duration::from_millis(BUSY_MS), Instant::now());
    while busy.exists() && !is_older(&busy, longest) && began.elapsed() < longest {
        std::thread::sleep(Duration::from_millis(2));
    }
    forgotten::marks(&text).collect()
}

/// The one record that each of `ids` names, whole or by its end, ready to be shown.
pub fn records_named(root: &Path, ids: &[String]) -> Result<Vec<Record>> {
    let ids: Vec<_> = ids.iter().map(|id| id.trim()).collect();
    let is_named =
        |id: &[u8]| ids.iter().any(|end| id == end.as_bytes() || (is_long(end) && id.ends_with(end.as_bytes())));
    let mut found: Vec<Record> = Vec::new();
    each_file(root, is_history, |_, text| {
        let lines = layout::lines(text).map(|line| &text[line]).filter(|line| layout::id_of(line).is_none_or(is_named));
        found.extend(lines.filter_map(|line| Record::from_line(line).ok()).filter(|one| is_named(one.id.as_bytes())));
    })?;
    found.sort_by(|a, b| (&a.id, a.imported).cmp(&(&b.id, b.imported)));
    found.dedup_by(|a, b| a.id == b.id);
    ids.iter().map(|id| named(&found, id).cloned().map(for_showing)).collect()
}

fn is_long(id: &str) -> bool {
    id.chars().count() >= LEAST_ID_CHARS
}

fn named<'r>(records: &'r [Record], id: &str) -> Result<&'r Record> {
    if let Some(record) = records.iter().find(|record| record.id == id) {
        return Ok(record);
    }
    ensure!(is_long(id), message::id_too_short(LEAST_ID_CHARS, id));
    match &records.iter().filter(|record| record.id.ends_with(id)).collect::<Vec<_>>()[..] {
        [] => bail!(message::id_unknown(id)),
        [record] => Ok(record),
        all => {
            let some: Vec<_> = all.iter().take(MAX_IDS_NAMED).map(|record| record.id.as_str()).collect();
            bail!(message::id_ambiguous(id, all.len(), some.join(", ")))
        }
    }
}

fn for_showing(mut record: Record) -> Record {
    if record.outcome.is_open() {
        record.outcome = Outcome::Unknown;
    }
    if record.is_older() {
        record.bring_up_to_date();
    }
    record
}
