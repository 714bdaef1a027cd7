//! Finds what one call printed. The caller does each [`Look`] at the disk, and tells what it saw.
//!
//! A transcript is searched from its end, a slice at a time. Only the lines that name the call are handed in, so the
//! cost to the core does not grow with the file.

use super::answer::tool_result;
use super::row::Row;
use crate::api::journal::{Look, Seen, Slice};
use crate::host::{Ending, Reply};
use crate::journal::{Gap, Output, Record};
use crate::sort::sorted;

const MEBIBYTE: u64 = 1024 * 1024;
/// What the host puts where it has left out the middle of an output.
const CUT_MARKS: [&str; 2] = [" characters truncated] ...", " lines truncated] ..."];
/// How it starts an output that it has saved to a file, and how it names such a file.
const SAVED: &str = "<persisted-output>";
const SAVED_TO: &str = "output saved to: ";
const WRITTEN_TO: &str = "Output is being written to: ";

/// How much is read of a transcript.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// The longest line that is sure to be found. Slices overlap by this much, and are three times as long.
    pub line_bytes: u64,
    pub file_bytes: u64,
}

impl Reach {
    /// The host reads at most 4 MiB at a time for a mod.
    pub const IN_MOD: Self = Self { line_bytes: MEBIBYTE, file_bytes: 512 * MEBIBYTE };
    pub const WHOLE: Self = Self { line_bytes: 4 * MEBIBYTE, file_bytes: u64::MAX };
}

#[derive(Debug)]
enum Step {
    Projects,
    /// The folder of a conversation's workflows, each of which has its own subagents.
    Workflows(String),
    /// A file that may be the transcript.
    Transcript(String),
    /// The part of a transcript that ends at `end`.
    Lines {
        path: String,
        end: u64,
        size: u64,
    },
    /// A file that holds the output itself, and then its end.
    Saved(String),
    SavedEnd {
        path: String,
        size: u64,
    },
}

#[derive(Debug)]
pub struct OutputSearch {
    projects: String,
    reach: Reach,
    record: Record,
    /// What is left to do, the next last.
    steps: Vec<Step>,
    output: Output,
}

/// Whether an id can be part of a path without leading elsewhere.
fn is_name(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The path that the host's own words name after `lead`, up to the end of the file's name.
fn named_path<'t>(text: &'t str, lead: &str, ending: &str) -> Option<&'t str> {
    let rest = text.split_once(lead)?.1.lines().next()?;
    Some(&rest[..rest.find(ending)? + ending.len()])
}

impl OutputSearch {
    /// `config` is the host's own folder.
    pub fn new(config: &str, record: &Record, reach: Reach) -> Self {
        let is_named = is_name(&record.session) && record.agent.as_deref().is_none_or(is_name);
        Self {
            projects: [config, "/", super::FOLDER].concat(),
            reach,
            record: record.clone(),
            steps: is_named.then_some(Step::Projects).into_iter().collect(),
            output: Output { tail: String::new(), gap: Some(Gap::TranscriptGone) },
        }
    }

    /// What was found, once there is nothing left to look at.
    pub fn output(&self) -> Option<&Output> {
        self.steps.is_empty().then_some(&self.output)
    }

    pub fn next_look(&self) -> Option<Look> {
        let slice = |path: &String, end: u64, most: u64, needles| {
            let length = end.min(most);
            Look::Lines(Slice { path: path.clone(), offset: (end - length) as f64, length: length as u32, needles })
        };
        Some(match self.steps.last()? {
            Step::Projects => Look::Names(self.projects.clone()),
            Step::Workflows(path) => Look::Names(path.clone()),
            Step::Transcript(path) | Step::Saved(path) => Look::Size(path.clone()),
            Step::Lines { path, end, .. } => {
                let needles = vec![["\"", &self.record.id, "\""].concat(), "\"tool_use_id\"".into()];
                slice(path, *end, 3 * self.reach.line_bytes, needles)
            }
            Step::SavedEnd { path, size } => slice(path, *size, Output::SOURCE_BYTES as u64, Vec::new()),
        })
    }

    /// Takes in what the last look gave.
    pub fn saw(&mut self, seen: Seen) {
        let Some(step) = self.steps.pop() else { return };
        match (step, seen) {
            (Step::Projects, Seen::Texts(names)) => self.try_projects(names),
            (Step::Workflows(path), Seen::Texts(names)) => {
                let file = self.agent_file().unwrap_or_default();
                self.steps.extend(names.iter().map(|name| Step::Transcript([&path, "/", name, &file].concat())));
            }
            (Step::Transcript(path), Seen::Size(size)) => {
                self.output.gap = self.output.gap.filter(|gap| *gap != Gap::TranscriptGone).or(Some(Gap::NoResult));
                self.steps.push(Step::Lines { path, end: size as u64, size: size as u64 });
            }
            (Step::Lines { path, end, size }, Seen::Texts(lines)) => {
                let is_found = lines.iter().rev().any(|line| Row::read(line, |row| self.take(row, &path)) == Ok(true));
                if !is_found {
                    self.go_back(path, end, size);
                }
            }
            (Step::Lines { .. }, _) => self.output.gap = Some(Gap::Unreadable),
            (Step::Saved(path), Seen::Size(size)) => self.steps.push(Step::SavedEnd { path, size: size as u64 }),
            (Step::SavedEnd { .. }, Seen::Texts(lines)) => self.output = Output::new(&lines.join("\n"), None),
            _ => {}
        }
    }

    fn agent_file(&self) -> Option<String> {
        self.record.agent.as_ref().map(|agent| ["/agent-", agent, ".jsonl"].concat())
    }

    /// A project's folder is named for where the conversation began, which is most often at or above the command's own.
    fn try_projects(&mut self, names: Vec<String>) {
        let own: String = self.record.folder.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        let ranked = |name: String| (if own.starts_with(&name) { name.len() as i64 } else { 0 }, name);
        for (_, name) in sorted(names.into_iter().map(ranked)) {
            let project = [&self.projects, "/", &name].concat();
            let conversation = [&project, "/", &self.record.session].concat();
            // Older hosts keep a subagent's rows beside the conversation's, and the oldest among them.
            self.steps.push(Step::Transcript([&conversation, ".jsonl"].concat()));
            if let Some(file) = self.agent_file() {
                self.steps.extend([
                    Step::Transcript(project + &file),
                    Step::Workflows([&conversation, "/subagents/workflows"].concat()),
                    Step::Transcript([&conversation, "/subagents", &file].concat()),
                ]);
            }
        }
    }

    fn go_back(&mut self, path: String, end: u64, size: u64) {
        let start = end.saturating_sub(3 * self.reach.line_bytes);
        if start > 0 && size - start >= self.reach.file_bytes {
            self.output.gap = Some(Gap::PastLimit(self.reach.file_bytes));
        } else if start > 0 {
            self.steps.push(Step::Lines { path, end: start + self.reach.line_bytes, size });
        }
    }

    /// Takes the output from a row of the transcript at `path`, if it holds the call's result.
    fn take(&mut self, row: &Row, path: &str) -> bool {
        let Some(block) = row.message().blocks.iter().find(|block| block.tool_use_id.text() == self.record.id) else {
            return false;
        };
        let result = tool_result(row, block);
        let Reply { ending, output: text } = Reply::from(&result);
        let (output, file) = match ending {
            Ending::Background { task, .. } => {
                let file = named_path(text, WRITTEN_TO, &[task, ".output"].concat()).map(String::from);
                (Output::new("", Some(Gap::TaskFileGone)), file)
            }
            _ if text.starts_with(SAVED) => (Output::new(text, Some(Gap::Cut)), self.saved_file(text, path)),
            _ => (Output::new(text, CUT_MARKS.iter().any(|mark| text.contains(mark)).then_some(Gap::Cut)), None),
        };
        (self.output, self.steps) = (output, file.map(Step::Saved).into_iter().collect());
        true
    }

    /// A command could print the host's words itself, so they are believed only of a file in the host's own folder.
    fn saved_file(&self, text: &str, transcript: &str) -> Option<String> {
        let mut parts = named_path(text, SAVED_TO, ".txt")?.strip_suffix(".txt")?.rsplit(['/', '\\']);
        let (name, session) = (parts.next().filter(|name| is_name(name))?, parts.nth(1).filter(|id| is_name(id))?);
        let project = transcript.strip_prefix(&self.projects)?.split('/').nth(1)?;
        Some([&self.projects, "/", project, "/", session, "/tool-results/", name, ".txt"].concat())
    }
}
