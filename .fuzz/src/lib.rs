//! What the targets share: an input as a command with its files, and what must hold of every verdict.

use command_log::api::guard::{Aspect, Dialect, Entry, Found, Lookup, Options, Verdict, Wanted};
use command_log::guard::Guard;
use std::borrow::Cow;

/// A command, and after it the files on disk. Each file starts with a line `@@ PATH`, and no other path exists.
pub struct Input<'a> {
    pub command: &'a str,
    pub files: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Input<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut parts = text.split("\n@@ ");
        let command = parts.next().unwrap_or_default();
        let files = parts.filter_map(|part| part.split_once('\n')).map(|(path, text)| (path, text.into()));
        Self { command, files: files.collect() }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.iter().find(|(one, _)| *one == path).map(|(_, text)| &**text)
    }

    /// The same files as an editor on Windows may save them. Nothing if one already has a mark of that.
    pub fn saved_on_windows(&self) -> Option<Self> {
        let saved = |(path, text): &(&'a str, Cow<str>)| {
            (!text.contains(['\r', '\u{feff}']))
                .then(|| (*path, format!("\u{feff}{}", text.replace('\n', "\r\n")).into()))
        };
        Some(Self { command: self.command, files: self.files.iter().map(saved).collect::<Option<_>>()? })
    }

    fn names_in(&self, folder: &str) -> Vec<&'a str> {
        let inside =
            |path: &'a str| if folder == "." { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') };
        let mut names = Vec::from_iter(self.files.iter().filter_map(|(path, _)| inside(path)?.split('/').next()));
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn read(&self, wanted: &Wanted) -> Option<String> {
        let path = &*wanted.path;
        match wanted.aspect {
            Aspect::Text => self.text(path).map(|text| text[..text.floor_char_boundary(wanted.length as usize)].into()),
            Aspect::Names => Some(self.names_in(path).join("\n")),
            Aspect::RealPath => Some(if path == "." { "/app" } else { path }.into()),
        }
    }

    pub fn find(&self, lookup: &Lookup) -> Found {
        let entry = |name: &str| Entry { name: name.into(), modified: name.len() as f64 };
        match lookup {
            Lookup::File(wanted) => self.read(wanted).map_or(Found::Nothing, Found::Text),
            Lookup::Folder(folder) => Found::Entries(self.names_in(folder).into_iter().map(entry).collect()),
        }
    }

    pub fn judge(&self, guard: &Guard, dialect: Dialect) -> Option<Verdict> {
        guard.judge_with(self.command, dialect, |wanted| self.read(wanted)).inspect(assert_safe_to_draw)
    }

    /// The verdict is the same with CRLF and a BOM in each file.
    pub fn assert_same_on_windows(&self, judge: impl Fn(&Self) -> Option<Verdict>) {
        let reason = |input: &Self| judge(input).map(|verdict| verdict.reason);
        let plain = reason(self);
        self.saved_on_windows().inspect(|saved| assert_eq!(reason(saved), plain));
    }
}

/// A guard for someone whose home is `/h`.
pub fn guard(ask_git_push: bool) -> Guard {
    Guard::new(Options { ask_git_push, ..Options::default() }, String::new(), vec![("HOME".into(), "/h".into())])
}

pub fn assert_safe_to_draw(verdict: &Verdict) {
    assert!(!verdict.refusal.contains(|c: char| c.is_control() && c != '\n'), "{:?}", verdict.refusal);
}
