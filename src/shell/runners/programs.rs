//! What is known of programs by name: the table in `data/programs.tsv`, which `build.rs` compiles.
//!
//! A program's [`Kind`] picks its runner, and the other columns tell that runner how to read its arguments.

use crate::shell::flags::Flags;
use crate::shell::limits::Budget;
use crate::shell::syntax;
use crate::shell::syntax::tree::bare;
use crate::shell::{Partial, Watchlist};
use bumpalo::Bump;
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Is on the watchlist, and runs nothing but what the watcher hands back.
    Client,
    Git,
    Shell,
    /// A builtin that runs text in the current shell. `eval::builtins` runs it.
    Evaluator,
    /// Runs code in another language.
    Interpreter,
    Xargs,
    Find,
    /// Runs its arguments as a command.
    Wrapper,
    /// The same, where the command is a package that it fetches, and may name a version.
    Fetcher,
    /// Runs tasks that a file defines.
    Tasks,
    /// Joins its arguments and runs them as shell text.
    Joiner,
    /// May run any one argument, or its input, as shell text.
    Relay,
    /// Changes the files that a diff names.
    Patch,
    /// Prints, searches or files its arguments, and never runs them.
    Text,
}

#[derive(Debug)]
pub struct Program {
    pub kind: Kind,
    pub flags: Flags,
    /// The words between a wrapper and its command: `_` is any word, and `a|b` either.
    pub lead: &'static str,
    /// The flags with which it changes the files that it is handed, or `*` if it always may.
    edits_with: &'static str,
}

impl Program {
    pub fn can_edit(&self) -> bool {
        !self.edits_with.is_empty()
    }

    pub fn edits(&self, args: &[Partial]) -> bool {
        let is_given = |flag: &str| {
            // `-i` may be in a cluster or have a suffix, as in `-Ei.bak`.
            let holds = |arg: &Partial| match (flag.strip_prefix("--"), arg.as_str().strip_prefix("--")) {
                (Some(name), Some(given)) => given.starts_with(name),
                (None, None) => arg.starts_with('-') && arg.contains(&flag[1..]),
                _ => false,
            };
            flag == "*" || args.iter().any(holds)
        };
        self.edits_with.split_terminator(' ').any(is_given)
    }
}

/// Where a program's name starts, after its folder or its package.
pub fn name_start(word: &str) -> usize {
    word.bytes().rposition(|byte| matches!(byte, b'/' | b'\\' | b'#')).map_or(0, |at| at + 1)
}

/// The name that a program is known by: no folder, no `.exe`, in lower case, and no version, as in `python3.12` or
/// `goreleaser-v2.1.0`.
pub fn program_name(word: &str) -> Cow<'_, str> {
    fn trim(name: &str) -> &str {
        let name = name.strip_suffix(".exe").unwrap_or(name);
        let is_version = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('.');
        let last_dash = name.bytes().rposition(|byte| byte == b'-');
        let name = last_dash
            .filter(|&at| {
                name[at + 1..].strip_prefix('v').is_some_and(is_version) && !name.ends_with(char::is_alphabetic)
            })
            .map_or(name, |at| &name[..at]);
        if name.starts_with("py") { name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') } else { name }
    }
    match &word[name_start(word)..] {
        name if name.bytes().any(|byte| byte.is_ascii_uppercase()) => {
            trim(&name.to_ascii_lowercase()).to_owned().into()
        }
        name => trim(name).into(),
    }
}

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

pub fn lookup(name: &str) -> Option<&'static Program> {
    let bytes = name.as_bytes();
    // The last byte tells most names apart, and spares a call to compare them whole.
    let is_name = |known: &str| known.len() == bytes.len() && known.as_bytes().last() == bytes.last() && known == name;
    let names = BY_INITIAL.get(usize::from(*bytes.first()?))?;
    names.iter().find(|(known, _)| is_name(known)).map(|(_, place)| &PROGRAMS[*place])
}

/// What the table says of a program, or else the watchlist.
pub fn find(name: &str, watchlist: &dyn Watchlist) -> Option<&'static Program> {
    const CLIENT: &Program = &Program { kind: Kind::Client, flags: Flags::NONE, lead: "", edits_with: "" };
    lookup(name).or_else(|| watchlist.watches(name).then_some(CLIENT))
}

pub fn watched_kind(word: &str, watchlist: &dyn Watchlist) -> Option<Kind> {
    find(&program_name(word), watchlist).map(|program| program.kind)
}

pub fn kind_of(word: &str) -> Option<Kind> {
    lookup(&program_name(word)).map(|program| program.kind)
}

/// Whether the table says what this program does with its arguments.
pub fn is_listed(word: &str) -> bool {
    kind_of(word).is_some()
}

/// The program that a command is mostly about: the first that does more than set the scene.
pub fn main_program(command: &str) -> String {
    let arena = Bump::with_capacity(2048);
    let commands =
        syntax::parse(&arena, command, 0, &mut Budget::default()).map(|parsed| parsed.commands).unwrap_or_default();
    let mut names = commands.iter().filter_map(|simple| {
        let mut words = simple.split().1.iter().filter_map(|word| bare(word));
        let is_program =
            |word: &str| !word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !word.contains('=');
        words.find(|word| is_program(word) && kind_of(word) != Some(Kind::Wrapper))
    });
    let sets_scene = |name: &str| {
        matches!(name, "cd" | "pushd" | "export" | "set" | "source" | "." | "echo" | "mkdir" | "[" | "[[" | "read")
    };
    let main = names.clone().find(|name| !sets_scene(name)).or_else(|| names.next());
    program_name(main.or_else(|| command.split_whitespace().next()).unwrap_or_default()).into_owned()
}
