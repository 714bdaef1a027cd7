//! The findings of the latest long readings, each with every file that it went by.
//!
//! An agent runs one suite many times, and a reading often asks for files that turn out not to be there. Findings are
//! used again only once each of their files has been fetched afresh and is the same, byte for byte.

use crate::api::guard::{Dialect, File, Progress, Stage, Wanted};
use crate::github::Finding;
use crate::text::is_same;

const MAX_KEPT: usize = 8;
/// A reading of less text is soon made again, and one of more takes too much room.
const KEPT_BYTES: std::ops::Range<usize> = 2048..2 * 1024 * 1024;

#[derive(Debug)]
struct Reading {
    command: String,
    dialect: Dialect,
    files: Vec<File>,
    findings: Vec<Finding>,
}

#[derive(Debug, Default)]
pub struct Recent(Vec<Reading>);

fn is_unchanged((was, now): (&File, &File)) -> bool {
    let texts = was.text.as_deref().zip(now.text.as_deref());
    was.wanted.is_like(&now.wanted) && texts.map_or(was.text == now.text, |(was, now)| is_same(was, now))
}

impl Recent {
    /// The findings for these files, or, before any has been fetched, the files to fetch again.
    pub fn recall(&self, command: &str, dialect: Dialect, files: &[File]) -> Option<Result<Vec<Finding>, Vec<Wanted>>> {
        let reading = self.0.iter().find(|reading| reading.dialect == dialect && reading.command == command)?;
        if files.is_empty() {
            let progress = Progress { stage: Stage::Recheck, ..Progress::START };
            return Some(Err(reading.files.iter().map(|file| Wanted { progress, ..file.wanted.clone() }).collect()));
        }
        let files = Some(without_rechecked(files)).filter(|fresh| !fresh.is_empty()).unwrap_or(files);
        let is_current = files.len() == reading.files.len() && reading.files.iter().zip(files).all(is_unchanged);
        is_current.then(|| Ok(reading.findings.clone()))
    }

    /// Keeps findings that hold for `files`, if the `missing` ones are not there.
    pub fn keep(&mut self, command: &str, dialect: Dialect, files: &[File], missing: &[Wanted], findings: &[Finding]) {
        self.0.retain(|reading| reading.command != command);
        if KEPT_BYTES.contains(&files.iter().flat_map(|file| &file.text).map(String::len).sum()) {
            let missing = missing.iter().map(|wanted| File { wanted: wanted.clone(), text: None });
            let files = files.iter().cloned().chain(missing).collect();
            self.0.truncate(MAX_KEPT - 1);
            self.0.insert(0, Reading { command: command.into(), dialect, files, findings: findings.into() });
        }
    }
}

/// The files that a fresh reading has asked for. It does not see those of an earlier one, so that a verdict never depends
/// on what was judged before.
pub fn without_rechecked(files: &[File]) -> &[File] {
    &files[files.partition_point(|file| file.wanted.progress.stage == Stage::Recheck)..]
}
