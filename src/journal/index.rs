//! The files that make a long history quick to read: a day's pack, and the summaries of days and months.
//!
//! Each starts with the stamp of the files that it was made from and its own length, and is believed only while both
//! hold. So nobody needs a lock, a part-written one is harmless, and whoever changes a record need not know of them.

use super::layout;
use super::source::{Need, Source};
use std::rc::Rc;

/// Raise it when the same records would give another pack or summary.
const REVISION: u32 = 1;
/// The host reads and writes at most 4 MiB at once.
const MAX_BYTES: usize = 4_000_000;

/// The same on every machine and in every release, which no hasher of the standard library promises. It takes eight
/// bytes at a time, and no 128-bit product, which wasm lacks.
pub fn hash(seed: u64, text: &str) -> u64 {
    let mix = |state: u64, word: u64| {
        let product = (state ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    };
    let (words, rest) = text.as_bytes().as_chunks::<8>();
    let state = words.iter().fold(mix(seed, text.len() as u64), |state, word| mix(state, u64::from_le_bytes(*word)));
    mix(mix(state, rest.iter().fold(0, |word, byte| word << 8 | u64::from(*byte))), 0)
}

/// The days that a file is made from, each with the stamp of its folder.
pub type Stamps = Vec<(String, u64)>;

fn header(stamps: &Stamps) -> String {
    let with_records = stamps.iter().filter(|(_, stamp)| *stamp != 0);
    let stamp = with_records.fold(0, |sum: u64, (day, stamp)| sum.wrapping_add(hash(*stamp, day)));
    format!("command-log index {REVISION} {stamp} ")
}

/// A file's text from some place on.
#[derive(Clone, Debug, Default)]
pub struct Text {
    file: Rc<Vec<u8>>,
    start: usize,
}

impl From<Rc<Vec<u8>>> for Text {
    fn from(file: Rc<Vec<u8>>) -> Self {
        Self { file, start: 0 }
    }
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        &self.file[self.start..]
    }

    /// What a file of the index holds, if it is whole and was made from these days as they are now.
    pub fn if_current(file: Rc<Vec<u8>>, stamps: &Stamps) -> Option<Self> {
        let rest = file.strip_prefix(header(stamps).as_bytes())?;
        let (length, body) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
        let start = file.len() - body.len();
        (str::from_utf8(length).ok()?.trim_end().parse() == Ok(body.len())).then_some(Self { file, start })
    }
}

/// A file of the index that is yet to be written.
#[derive(Debug)]
pub struct Draft {
    pub path: String,
    pub text: String,
    pub(super) stamps: Stamps,
}

impl Draft {
    pub(super) fn new(path: String, stamps: Stamps, body: &str) -> Option<Self> {
        (body.len() <= MAX_BYTES).then(|| Self {
            path,
            text: format!("{}{}\n{body}", header(&stamps), body.len()),
            stamps,
        })
    }

    /// Asked once it is written. If records were deleted in the meantime, this would be a copy of them.
    pub fn is_current(&self, source: &mut dyn Source) -> Result<bool, Need> {
        for (day, stamp) in &self.stamps {
            if source.list(day)?.stamp() != *stamp {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The summaries of the months of which no day is left.
pub(super) fn orphans(source: &mut dyn Source) -> Result<Vec<String>, Need> {
    let (days, months) = (source.list("")?.days(), source.list(layout::MONTHS)?);
    let has_day = |month: &str| {
        days.get(days.partition_point(|day| day.as_str() < month)).is_some_and(|day| day.starts_with(month))
    };
    let months = months.entries().filter_map(|entry| entry.name.strip_suffix(layout::INDEX_ENDING));
    Ok(months.filter(|month| !has_day(month)).map(layout::summary_path).collect())
}
