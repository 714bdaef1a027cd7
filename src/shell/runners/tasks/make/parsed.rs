//! What reading a Makefile comes to. A Makefile often starts make again on itself, many times over, so that is kept and
//! used again while the files are the same, and so is each value from outside that the reading looked at.

use super::Make;
use super::targets::{Rule, Target};
use super::variables::{Assignment, Origin};
use crate::shell::Partial;
use crate::shell::limits::Walk;
use crate::shell::names::NameMap;
use crate::shell::runners::tasks::files::{self, TaskFile};

/// The most readings that are kept for one command.
const MAX_KEPT: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Parsed<'a> {
    /// The text of each file that has been read, and whether any has a hint or several versions.
    pub texts: Vec<Partial<'a>>,
    pub has_hint: bool,
    pub has_versions: bool,
    /// Each file that is included, with its text if that could be read.
    pub includes: Vec<(Partial<'a>, Option<Partial<'a>>)>,
    pub missing_includes: Vec<Partial<'a>>,
    /// An included file has yet to be fetched, or is too long.
    pub lacks_include: bool,
    /// Counts assignments, rules and conditions, to put them in order and tell them apart.
    pub clock: usize,
    pub variables: NameMap<'a, Vec<Assignment<'a>>>,
    /// The targets of each assignment that is not for all, and its time.
    pub specific: Vec<(&'a [Partial<'a>], usize)>,
    /// The variables that may be exported, and whether each surely is. An empty name stands for all. Those of the command
    /// line come first.
    pub exports: Vec<(Partial<'a>, bool)>,
    pub rules: Vec<Rule<'a>>,
    pub targets: NameMap<'a, Target>,
    /// The targets with a `%` or a hole, each with the place of its rule.
    pub patterns: Vec<(Partial<'a>, usize)>,
    /// The first target, and any before it that a condition may leave out.
    pub default_goals: Vec<Partial<'a>>,
    pub has_default_goal: bool,
    /// What each `:=` came to, by its time: with no condition met, and in the reading with holes.
    pub settled: Vec<[Option<Partial<'a>>; 2]>,
    /// The recursive variables whose expansion runs a command or adds a rule.
    pub effectful: Vec<Partial<'a>>,
}

/// The variables that a reading has looked at, and whether the environment may have a say in each.
pub type Consulted<'a> = NameMap<'a, bool>;

#[derive(Debug)]
struct Kept<'a> {
    file: TaskFile<'a>,
    /// The name that it was read by, and the folder that make ran in.
    place: [Partial<'a>; 2],
    overrides: Vec<Partial<'a>>,
    /// Each of [`Consulted`], with what it was given from outside.
    inputs: Vec<(&'a str, bool, Option<Partial<'a>>)>,
    parsed: Parsed<'a>,
}

/// The Makefiles that a command has read so far.
#[derive(Debug, Default)]
pub struct Makefiles<'a>(Vec<Kept<'a>>);

impl Parsed<'_> {
    fn cost_of_copy(&self) -> usize {
        12 * (self.variables.entries().len() + self.rules.len() + self.targets.entries().len())
    }
}

/// The name in `NAME=value`, if that is all that an override is.
fn plain_name(text: Partial<'_>) -> Option<&str> {
    let name = text.split_once('=')?.0.as_str();
    (!text.contains('$') && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).then_some(name)
}

impl<'a> Make<'_, 'a, '_> {
    fn input(&mut self, name: &str, is_open: bool, overrides: &[Partial<'a>]) -> Option<Partial<'a>> {
        let set = overrides.iter().copied().rfind(|text| plain_name(*text) == Some(name));
        set.or_else(|| is_open.then(|| self.given(name)).flatten())
    }

    fn is_same_text(&mut self, one: Partial, other: Partial) -> Walk<bool> {
        let is_same_place = std::ptr::eq(one.as_str(), other.as_str());
        self.spend(if is_same_place { 1 } else { one.len() / 16 })?;
        Ok(is_same_place || one == other)
    }

    fn still_holds(&mut self, kept: &Kept<'a>, file: TaskFile<'a>, overrides: &[Partial<'a>]) -> Walk<bool> {
        self.spend(kept.inputs.len() * (20 + overrides.len() * 10))?;
        if !kept.inputs.iter().all(|&(name, is_open, value)| self.input(name, is_open, overrides) == value) {
            return Ok(false);
        }
        for &(path, text) in &kept.parsed.includes {
            match (files::within(self.shell, self.folder, &[path])?.found(), text) {
                (None, None) => {}
                (Some(now), Some(text)) if self.is_same_text(now.text, text)? => {}
                _ => return Ok(false),
            }
        }
        self.is_same_text(file.text, kept.file.text)
    }

    /// Takes over an earlier reading, and answers with whether there is one. Its `$(shell …)` commands have been judged.
    fn reuse(&mut self, name: Partial<'a>, file: TaskFile<'a>, overrides: &[Partial<'a>]) -> Walk<bool> {
        let all = std::mem::take(&mut self.shell.makefiles.0);
        let mut found = None;
        for kept in all.iter().rev() {
            if kept.place == [name, self.folder] && self.still_holds(kept, file, overrides)? {
                found = Some(kept);
                break;
            }
        }
        let is_found = found.is_some();
        if let Some(kept) = found {
            self.spend(kept.parsed.cost_of_copy())?;
            self.parsed = kept.parsed.clone();
            self.parsed.exports.drain(..kept.overrides.len());
            for name in kept.overrides.iter().filter_map(|text| plain_name(*text)) {
                self.parsed.variables.entry(name).retain(|one| one.origin != Origin::CommandLine);
            }
            self.take_overrides(overrides)?;
        }
        self.shell.makefiles.0 = all;
        Ok(is_found)
    }

    /// Reads the only Makefile of a run, after its overrides, unless it has been read in the same way before.
    pub fn read_once(&mut self, name: Partial<'a>, file: TaskFile<'a>, overrides: &[Partial<'a>]) -> Walk {
        let is_plain = overrides.iter().all(|text| plain_name(*text).is_some());
        if !is_plain || !self.include_folders.is_empty() || !self.parsed.texts.is_empty() {
            return self.read(name, file.text, file.has_versions);
        } else if self.reuse(name, file, overrides)? {
            return Ok(());
        }
        self.consulted = Some(Consulted::default());
        self.read(name, file.text, file.has_versions)?;
        let consulted = self.consulted.take().unwrap_or_default();
        let starts_make = |text: &Partial| memchr::memmem::find(text.as_bytes(), b"$(MAKE)").is_some();
        // A write in `$(shell …)` is made by every run.
        let watchlist = self.shell.watchlist();
        if self.shell.makefiles.0.len() < MAX_KEPT
            && (self.shell.task().is_some() || self.parsed.texts.iter().any(starts_make))
            && !self.steps.iter().flat_map(|step| &step.readings).any(|text| watchlist.is_worth_following(*text))
        {
            self.spend(self.parsed.cost_of_copy() + consulted.entries().len() * 20)?;
            let inputs = consulted.entries().iter();
            let inputs = inputs.map(|&(name, is_open)| (name, is_open, self.input(name, is_open, overrides))).collect();
            let (place, overrides, parsed) = ([name, self.folder], overrides.to_vec(), self.parsed.clone());
            self.shell.makefiles.0.push(Kept { file, place, overrides, inputs, parsed });
        }
        Ok(())
    }
}
