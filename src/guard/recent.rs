//! The findings of the latest readings that needed files, each with every file that it went by.
//!
//! An agent runs one suite many times, and a reading often asks for files that turn out not to be there. Findings are
//! used again only once each of their files has been fetched afresh and is the same, byte for byte.

use crate::api::guard::{Aspect, Dialect, File, Progress, Stage, Wanted};
use crate::github::Finding;
use crate::text::is_same;

const MAX_KEPT: usize = 16;
/// A reading of more text than this takes too much room.
const MAX_BYTES: usize = 1024 * 1024;
const MAX_ANTICIPATED: usize = 32;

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
    pub fn recall(
        &mut self,
        command: &str,
        dialect: Dialect,
        files: &[File],
    ) -> Option<Result<Vec<Finding>, Vec<Wanted>>> {
        let at = self.0.iter().position(|reading| reading.dialect == dialect && reading.command == command)?;
        let reading = self.0.remove(at);
        self.0.insert(0, reading);
        let reading = &self.0[0];
        if files.is_empty() {
            let progress = Progress { stage: Stage::Recheck, ..Progress::START };
            return Some(Err(reading.files.iter().map(|file| Wanted { progress, ..file.wanted.clone() }).collect()));
        }
        let files = Some(without_rechecked(files)).filter(|fresh| !fresh.is_empty()).unwrap_or(files);
        let is_current = files.len() == reading.files.len() && reading.files.iter().zip(files).all(is_unchanged);
        is_current.then(|| Ok(reading.findings.clone()))
    }

    /// Adds to a command's first wants what an earlier command went on to want after the same ones. Finding a repository
    /// takes several rounds, and the next write is mostly in the same folder.
    pub fn anticipate(&self, wanted: &mut Vec<Wanted>) {
        let Some(first) = wanted.iter().find(|one| one.aspect == Aspect::RealPath) else { return };
        let starts_alike = |reading: &&Reading| {
            // Scripts are left out, since each one that is fetched is searched if the work runs out.
            reading.files.iter().all(|file| !file.text.as_ref().is_some_and(|text| text.starts_with("#!")))
                && reading.files.len() < MAX_ANTICIPATED
                && reading.files.iter().zip(&*wanted).filter(|(file, one)| file.wanted.is_like(one)).count()
                    == wanted.len()
        };
        if let (Some(reading), progress) = (self.0.iter().find(starts_alike), first.progress) {
            let later = reading.files[wanted.len()..].iter();
            wanted.extend(later.map(|file| Wanted { progress, ..file.wanted.clone() }));
        }
    }

    /// Keeps findings that hold for `files`, if the `missing` ones are not there.
    pub fn keep(&mut self, command: &str, dialect: Dialect, files: &[File], missing: &[Wanted], findings: &[Finding]) {
        self.0.retain(|reading| reading.command != command);
        if !files.is_empty() && files.iter().flat_map(|file| &file.text).map(String::len).sum::<usize>() < MAX_BYTES {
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
