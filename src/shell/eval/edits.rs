//! Programs that may change files in a way that is not followed, and which files those may be.
//!
//! Only their arguments are noted as they run. They are compared with a path when that file's text is needed, which
//! for most commands is never.

use super::paths;
use crate::shell::Partial;
use crate::shell::names::NameMap;
use crate::text::is_same;
use bumpalo::Bump;
use std::ops::Range;

/// How surely a file has been changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nothing is known of the program, and nothing ties it to the file.
    Anywhere,
    /// The program was handed a folder that holds the file, or its own code mentions the file.
    Nearby,
    /// The program was handed the file itself.
    Direct,
    /// The program is known to write the files that it is handed, so a word that is unknown may be any file.
    Editor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit<'a> {
    /// The folder that it ran in.
    pub folder: Partial<'a>,
    pub args: &'a [Partial<'a>],
    /// The most that a mention of a file in `args` amounts to.
    pub reach: Reach,
}

impl Edit<'_> {
    /// The work that [`Self::reaches`] takes.
    pub fn cost(&self) -> usize {
        self.args.iter().map(|arg| if arg.len() < 256 { 12 + arg.len() } else { arg.len() / 16 }).sum()
    }

    /// `==`, which is quick even where an argument is a whole program.
    fn is_like(&self, other: &Self) -> bool {
        (self.reach, self.args.len()) == (other.reach, other.args.len())
            && self.args.iter().zip(other.args).all(|(one, other)| is_same(one, other))
            && self.folder == other.folder
    }

    pub fn reaches(&self, arena: &Bump, path: Partial) -> Option<Reach> {
        let name = paths::file_name(path);
        let by = |arg: &Partial| {
            if arg.is_unknown() && self.reach != Reach::Editor {
                return (self.reach == Reach::Anywhere).then_some(self.reach);
            } else if arg.len() >= 256 || arg.contains(['(', '"', '\'', '\n', ';']) {
                return (name.is_known() && arg.contains(&*name)).then_some(self.reach);
            }
            // `--out=a.md`, `of=a.md` and `./a.md:/a.md` each hold a path.
            let handed = arg
                .split_by(|c| matches!(c, '=' | ':' | ','))
                .filter(|part| !part.is_empty() && !part.starts_with('-'));
            let reaches = handed.map(|part| paths::resolve(arena, self.folder, part)).filter_map(|handed| {
                let is_pattern = handed.contains(['*', '?', '[']) || !paths::file_name(handed).is_known();
                if paths::may_be_same(handed, path) {
                    return Some(self.reach);
                } else if is_pattern && handed != Partial::START && paths::may_match(handed, path) {
                    // A word such as `[ok] done` or `$dir/$name` says nothing of this file, unless an editor gets it.
                    let pattern = paths::file_name(handed).as_str().split('[').next().unwrap_or_default();
                    let is_vague = !pattern.contains(['*', '?']) && !pattern.contains('.');
                    let is_weak =
                        is_vague && self.reach == Reach::Direct && !self.args.iter().any(|arg| arg.has_taint());
                    return Some(if is_weak { Reach::Nearby } else { self.reach });
                }
                path.strip_prefix(&handed).is_some_and(|rest| rest.starts_with('/')).then_some(Reach::Nearby)
            });
            reaches.max()
        };
        self.args.iter().filter_map(by).max()
    }
}

/// The edits of a walk, in order. A suite makes thousands and reads a script after each, so they are indexed on demand.
#[derive(Debug, Default)]
pub struct Edits<'a> {
    pub all: Vec<Edit<'a>>,
    /// The places of the latest edits that were handed each file name.
    by_name: NameMap<'a, Vec<usize>>,
    /// The places of the latest edits that may put a sign in a file which they do not name, or alter one.
    broad: Vec<usize>,
    indexed: usize,
}

impl<'a> Edits<'a> {
    /// The places in `range` of the edits that may be aimed at a file of this name, and the work that it took to tell.
    pub fn aimed_at(&mut self, name: &str, range: Range<usize>) -> (Vec<usize>, usize) {
        let mut work = 0;
        for (at, edit) in self.all.iter().enumerate().skip(self.indexed) {
            // A walk comes to one statement many times, and only the last is needed.
            let mut add = |places: &mut Vec<usize>| {
                work += 4 + places.len();
                places.retain(|other| !self.all[*other].is_like(edit));
                places.push(at);
            };
            let is_open = |arg: &Partial| !arg.is_known() || arg.contains(['*', '?', '[']);
            let is_broad = edit.args.iter().any(|arg| arg.has_taint())
                || (edit.reach == Reach::Editor && edit.args.iter().any(|arg| is_open(&paths::file_name(*arg))));
            if is_broad {
                add(&mut self.broad);
                continue;
            }
            for arg in edit.args.iter().filter(|arg| !arg.is_unknown()) {
                let start =
                    arg.bytes().rev().take(256).position(|byte| matches!(byte, b'/' | b'=' | b':' | b',' | b' '));
                add(self.by_name.entry(&arg.as_str()[start.map_or(0, |back| arg.len() - back)..]));
            }
        }
        self.indexed = self.all.len();
        let named = self.by_name.get(name.rsplit(['=', ':', ',', ' ']).next().unwrap_or(name)).into_iter().flatten();
        let places = Vec::from_iter(named.chain(&self.broad).copied().filter(|at| *at >= range.start));
        // One that comes after the range may stand for an equal one within it.
        let is_within =
            |at: &usize| *at < range.end || self.all[range.clone()].iter().any(|one| one.is_like(&self.all[*at]));
        (places.into_iter().filter(is_within).collect(), work + self.broad.len())
    }

    pub fn truncate(&mut self, count: usize) {
        self.all.truncate(count);
        if self.indexed > count {
            *self = Self { all: std::mem::take(&mut self.all), ..Self::default() };
        }
    }
}
