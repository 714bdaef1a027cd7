//! Which records a query wants.

use super::record::{Outcome, Record};
use crate::windows;
use memchr::memmem::Finder;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A session's id, or the start of one.
    pub session: Option<String>,
    /// Commands run in this folder or below it.
    pub folder: Option<String>,
    pub since_ms: Option<i64>,
    /// Only commands that began before this.
    pub until_ms: Option<i64>,
    pub is_failed: bool,
    pub is_github: bool,
    /// Commands with a GitHub write to this `OWNER/REPO`, in any letter case.
    pub repository: Option<String>,
    /// Words that must each be in the command, its description or a write's summary, in any letter case.
    pub text: String,
}

/// Folds ASCII letter case, and some other bytes together, with one instruction for sixteen bytes.
pub fn fold(bytes: &mut [u8]) {
    let (blocks, rest) = bytes.as_chunks_mut::<16>();
    blocks
        .iter_mut()
        .for_each(|block| *block = (u128::from_ne_bytes(*block) | u128::from_ne_bytes([0x20; 16])).to_ne_bytes());
    rest.iter_mut().for_each(|byte| *byte |= 0x20);
}

/// The longest stretch of `text` that is spelled the same in a line of JSON, ASCII letter case aside.
fn as_stored(text: &str) -> String {
    let differs = |c: char| {
        c.is_control() || matches!(c, '"' | '\\') || (!c.is_ascii() && (c.is_lowercase() || c.is_uppercase()))
    };
    text.split(differs).max_by_key(|stretch| stretch.len()).unwrap_or_default().into()
}

fn lowered(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.to_lowercase() }
}

/// Where a write names no repository, a link that its command printed may.
fn writes_to(record: &Record, repository: &str) -> bool {
    let is_same = |other: &str| {
        let mut parts = other.rsplit('/');
        repository.rsplit('/').all(|part| parts.next().is_some_and(|other| other.eq_ignore_ascii_case(part)))
    };
    let is_linked = |url: &String| is_same(&Vec::from_iter(url.split(['/', '#']).skip(3).take(2)).join("/"));
    record
        .writes
        .iter()
        .any(|write| write.repository.as_deref().map_or_else(|| record.urls.iter().any(is_linked), is_same))
}

impl Record {
    /// The texts that a search looks in.
    pub fn searched_texts(&self) -> Vec<&String> {
        [&self.command, &self.description].into_iter().chain(self.writes.iter().map(|write| &write.summary)).collect()
    }
}

impl Filter {
    pub fn matches(&self, record: &Record) -> bool {
        (!self.is_failed || record.outcome == Outcome::Failed)
            && (!self.wants_writes() || !record.writes.is_empty())
            && self.since_ms.is_none_or(|since| record.start_ms >= since)
            && self.until_ms.is_none_or(|until| record.start_ms < until)
            && self.session.as_ref().is_none_or(|session| record.session.starts_with(session))
            && self.has_folder(&record.folder)
            && self.repository.as_deref().is_none_or(|repository| writes_to(record, repository))
            && (self.text.is_empty() || self.has_words(&record.searched_texts()))
    }

    fn wants_writes(&self) -> bool {
        self.is_github || self.repository.is_some()
    }

    pub(super) fn has_folder(&self, folder: &str) -> bool {
        let holds = |top: &str, folder: &str| {
            folder.strip_prefix(top.trim_end_matches('/')).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.folder.as_deref().is_none_or(|top| match windows::is_absolute(top) {
            true => holds(&windows::folded(top), &windows::folded(folder)),
            false => holds(top, folder),
        })
    }

    /// How every folder that passes starts. On Windows one folder has many spellings.
    pub(super) fn folder_start(&self) -> &str {
        self.folder.as_deref().filter(|top| !windows::is_absolute(top)).unwrap_or_default().trim_end_matches('/')
    }

    pub(super) fn has_words(&self, texts: &[&String]) -> bool {
        lowered(&self.text).split_whitespace().all(|word| texts.iter().any(|text| lowered(text).contains(word)))
    }

    /// Text that a matching record's line must hold once it is folded. Looking for it is far cheaper than parsing.
    pub fn needles(&self) -> Vec<Finder<'static>> {
        let fixed = [self.is_failed.then_some("\"failed\""), self.wants_writes().then_some("\"writes\"")];
        let typed = self.text.split_whitespace().chain([self.folder_start()]).map(as_stored);
        let all = typed.chain(fixed.into_iter().flatten().map(String::from));
        let finder = |needle: String| {
            let mut bytes = needle.into_bytes();
            fold(&mut bytes);
            Finder::new(&bytes).into_owned()
        };
        all.filter(|needle| !needle.is_empty()).map(finder).collect()
    }
}
