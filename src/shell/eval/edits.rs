//! Programs that may change files in a way that is not followed, and which files those may be.
//!
//! Only their arguments are noted as they run. They are compared with a path when that file's text is needed, which
//! for most commands is never.

use super::paths;
use crate::shell::Partial;
use bumpalo::Bump;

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

    /// Whether it may be a change that puts a sign in the file with this name, or alters one. It is quick to tell.
    pub fn may_aim_at(&self, name: Partial) -> bool {
        self.reach == Reach::Editor || self.args.iter().any(|arg| arg.ends_with(&*name) || arg.has_taint())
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
