//! Which records a query wants.

use super::record::{Outcome, Record};
use memchr::memmem::Finder;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A session's id, or the start of one.
    pub session: Option<String>,
    /// Commands run in this folder or below it.
    pub folder: Option<String>,
    pub since_ms: Option<i64>,
    /// Only the UTC days that end by this time.
    pub until_ms: Option<i64>,
    pub is_failed: bool,
    pub is_github: bool,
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

impl Filter {
    pub fn matches(&self, record: &Record) -> bool {
        let is_inside = |folder: &str| {
            record
                .folder
                .strip_prefix(folder.trim_end_matches(['/', '\\']))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
        };
        let texts =
            [&record.command, &record.description].into_iter().chain(record.writes.iter().map(|write| &write.summary));
        let has = |word: &str| texts.clone().any(|text| lowered(text).contains(word));
        (!self.is_failed || record.outcome == Outcome::Failed)
            && (!self.is_github || !record.writes.is_empty())
            && self.since_ms.is_none_or(|since| record.start_ms >= since)
            && self.session.as_ref().is_none_or(|session| record.session.starts_with(session))
            && self.folder.as_deref().is_none_or(is_inside)
            && lowered(&self.text).split_whitespace().all(has)
    }

    /// Text that a matching record's line must hold once it is folded. Looking for it is far cheaper than parsing.
    pub fn needles(&self) -> Vec<Finder<'static>> {
        let fixed = [self.is_failed.then_some("\"failed\""), self.is_github.then_some("\"writes\"")];
        let typed = self
            .text
            .split_whitespace()
            .chain(self.folder.as_deref().map(|folder| folder.trim_end_matches('/')))
            .map(as_stored);
        let all = typed.chain(fixed.into_iter().flatten().map(String::from));
        let finder = |needle: String| {
            let mut bytes = needle.into_bytes();
            fold(&mut bytes);
            Finder::new(&bytes).into_owned()
        };
        all.filter(|needle| !needle.is_empty()).map(finder).collect()
    }
}
