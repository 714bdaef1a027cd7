//! What the history already has, and what was deleted from it.

use crate::stored;
use anyhow::Result;
use command_log::journal::forgotten::{self, CLEARED_ENDING, MARKS_ENDING, Mark};
use command_log::journal::{Outcome, Record, layout};
use memchr::memmem;
use std::collections::{HashMap, HashSet};
use std::{path::Path, rc::Rc};

#[derive(Default)]
pub struct Known {
    /// The records that an import has nothing to add to.
    pub settled: HashSet<Mark>,
    /// The imported records whose end is not known, each with its file.
    pub unended: HashMap<Mark, Rc<str>>,
    pub forgotten: HashSet<Mark>,
    /// The time in each `.cleared` file, by its path.
    cleared: HashMap<String, i64>,
}

impl Known {
    /// Takes in the history files that `is_wanted`, and then the marks: a record that is being forgotten has its mark
    /// before it leaves its file, so it is met in one or the other.
    pub fn read(&mut self, root: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
        let unknown = memmem::Finder::new("\"outcome\":\"unknown\"");
        stored::each_file(
            root,
            |path| stored::is_history(path) && is_wanted(path),
            |path, text| {
                let path: Rc<str> = path.into();
                for line in layout::lines(text).map(|line| &text[line]) {
                    // A line that was cut short is no record, and the transcript may make up for it.
                    let Some(mark) = Mark::of_line(line).filter(|_| line.trim_ascii_end().ends_with(b"}")) else {
                        continue;
                    };
                    let is_unended = |record: Record| record.imported && record.outcome == Outcome::Unknown;
                    if unknown.find(line).is_some() && Record::from_line(line).is_ok_and(is_unended) {
                        self.unended.insert(mark, path.clone());
                    } else {
                        self.settled.insert(mark);
                    }
                }
            },
        )?;
        for name in stored::names(&root.join(forgotten::FOLDER))? {
            let path = [forgotten::FOLDER, "/", &name].concat();
            let text = String::from_utf8_lossy(&stored::read(&root.join(&path))?).into_owned();
            if name.ends_with(MARKS_ENDING) {
                self.forgotten.extend(forgotten::marks(&text));
            } else if name.ends_with(CLEARED_ENDING) {
                // A time that cannot be read still tells of a clear.
                self.cleared.insert(path, text.trim_start_matches('\u{feff}').trim().parse().unwrap_or(i64::MAX));
            }
        }
        Ok(())
    }

    pub fn was_cleared(&self, session: &str, start_ms: i64) -> bool {
        let is_before = |scope| self.cleared.get(&forgotten::cleared_path(scope)).is_some_and(|&ms| start_ms <= ms);
        !self.cleared.is_empty() && (is_before(None) || is_before(Some(session)))
    }
}
