//! Finds the transcripts, and reads them a line at a time.

use anyhow::{Context, Error, Result, anyhow};
use command_log::host::transcript;
use command_log::words::message;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A longer line is skipped. The host cuts a command's output far shorter, so it is of a picture or a document.
pub const MAX_LINE_BYTES: usize = 16 * 1024 * 1024;
const BUFFER_BYTES: usize = 256 * 1024;
/// A transcript's first time is looked for in this much of its start.
const START_BYTES: u64 = 16 * 1024;

/// They sort oldest first, so that a call that a fork has copied is first met in the conversation that made it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Transcript {
    first_ms: i64,
    created: Option<SystemTime>,
    pub path: PathBuf,
    pub bytes: u64,
}

#[derive(Default)]
pub struct Sources {
    pub transcripts: Vec<Transcript>,
    /// What could not be read.
    pub faults: Vec<Error>,
    /// Where the folders really are, so that a link in a circle ends.
    visited: HashSet<PathBuf>,
}

impl Transcript {
    fn at(path: &Path, found: &fs::Metadata) -> io::Result<Self> {
        let mut start = Vec::new();
        File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
        let first_ms = transcript::first_time(&String::from_utf8_lossy(&start)).unwrap_or(i64::MAX);
        Ok(Self { first_ms, created: found.created().or(found.modified()).ok(), path: path.into(), bytes: found.len() })
    }

    /// Hands `take` each line and its length, or only the length of one that is too long. What the host adds meanwhile is
    /// left for the next import.
    pub fn each_line(&self, mut take: impl FnMut(Option<&[u8]>, usize) -> bool) -> Result<()> {
        let mut read = || {
            let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(&self.path)?.take(self.bytes));
            let mut line = Vec::new();
            loop {
                line.clear();
                let length = (&mut file).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
                let goes_on = match length {
                    0 => false,
                    1..=MAX_LINE_BYTES => take(Some(&line), length),
                    _ if line.ends_with(b"\n") => take(Some(&line), length),
                    _ => take(None, length + file.skip_until(b'\n')?),
                };
                if !goes_on {
                    return io::Result::Ok(());
                }
            }
        };
        read().with_context(|| message::cannot_read(self.path.display()))
    }
}

impl Sources {
    /// Adds a transcript, or every `.jsonl` file in or below a folder. A pipe or a device is never opened.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let mut add = || {
            let found = fs::metadata(path)?;
            if found.is_file() {
                self.transcripts.push(Transcript::at(path, &found)?);
            } else if !found.is_dir() {
                return Err(anyhow!(message::not_a_transcript()));
            } else if self.visited.insert(path.canonicalize()?) {
                let inside = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
                let is_wanted = |path: &&PathBuf| {
                    path.is_dir() || (path.extension().is_some_and(|ending| ending == "jsonl") && path.is_file())
                };
                for path in inside.iter().filter(is_wanted) {
                    let fault = self.add(path).err();
                    self.faults.extend(fault);
                }
            }
            Ok(())
        };
        add().with_context(|| message::cannot_read(path.display()))
    }
}
