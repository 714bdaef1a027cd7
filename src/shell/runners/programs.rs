//! What is known of programs by name: the table in `data/programs.tsv`.

use crate::shell::flags::Flags;
use crate::shell::limits::Budget;
use crate::shell::syntax::tree::{Part, Simple, bare};
use crate::shell::syntax::{self, Parsed};
use crate::shell::{Setting, Watchlist};
use bumpalo::Bump;
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Is on the watchlist, and runs nothing but what the watcher hands back.
    Client,
    Git,
    Shell,
    /// A builtin that runs text in the current shell.
    Evaluator,
    /// Runs code in another language.
    Interpreter,
    Xargs,
    Find,
    /// Runs its arguments as a command.
    Wrapper,
    /// Joins its arguments and runs them as shell text.
    Joiner,
    /// May run any one argument, or its input, as shell text.
    Relay,
    /// Prints, searches or files its arguments, and never runs them.
    Text,
}

pub struct Program {
    pub kind: Kind,
    pub flags: Flags,
    /// The words between a wrapper and its command: `_` is any word, and `a|b` either.
    pub lead: &'static str,
    /// The flags with which it changes the files that it is handed, or `*` if it always may.
    edits_with: &'static str,
}

impl Program {
    pub fn edits(&self, args: &[&str]) -> bool {
        let is_given = |flag: &str| {
            // `-i` may be in a cluster or have a suffix, as in `-Ei.bak`.
            let holds = |arg: &&str| match (flag.strip_prefix("--"), arg.strip_prefix("--")) {
                (Some(name), Some(given)) => given.starts_with(name),
                (None, None) => arg.starts_with('-') && arg.contains(&flag[1..]),
                _ => false,
            };
            flag == "*" || args.iter().any(holds)
        };
        self.edits_with.split_terminator(' ').any(is_given)
    }
}

/// The name that a program is known by: no folder, no `.exe`, in lower case, and `python` for `python3.12`.
pub fn program_name(word: &str) -> Cow<'_, str> {
    let start = word.bytes().rposition(|byte| matches!(byte, b'/' | b'\\' | b'#')).map_or(0, |at| at + 1);
    fn trim(name: &str) -> &str {
        let name = name.strip_suffix(".exe").unwrap_or(name);
        if name.starts_with("py") { name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') } else { name }
    }
    match &word[start..] {
        name if name.bytes().any(|byte| byte.is_ascii_uppercase()) => {
            trim(&name.to_ascii_lowercase()).to_owned().into()
        }
        name => trim(name).into(),
    }
}

fn lookup(name: &str) -> Option<&'static Program> {
    include!(concat!(env!("OUT_DIR"), "/programs.rs"))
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

/// The file of code that an interpreter is told to run: `x.py`, or `scripts/x.py` for `-m scripts.x`.
pub fn source_file(args: &[&str]) -> Option<String> {
    let is_code = |word: &str| {
        word.rsplit_once('.')
            .is_some_and(|(_, end)| matches!(end, "py" | "js" | "mjs" | "cjs" | "ts" | "mts" | "rb" | "pl" | "php"))
    };
    let at = args.iter().position(|word| is_code(word) || matches!(*word, "-m" | "-c" | "-e" | "-" | "--check"))?;
    match args[at..] {
        ["-m", module, ..] if module.contains('.') => Some(module.replace('.', "/") + ".py"),
        _ => is_code(args[at]).then(|| args[at].into()),
    }
}

/// Whether a program that we do not know seems to be handed something to run, even with no sign:
/// `retry bash x.sh`, `loader -- ./x.sh`, or git where git is watched.
pub fn is_handed_over(before: &str, word: &str, setting: Setting) -> bool {
    match word {
        "bash" | "sh" | "zsh" | "tsx" | "ts-node" | "node" | "python" | "python3" => {
            before == "--" || before == "-c" || !before.starts_with('-')
        }
        "git" => setting.watchlist.watches("git"),
        _ => matches!(before, "--" | "-c") && word.starts_with("./"),
    }
}

/// Whether text with no sign can be seen, without walking it, to run no script.
pub fn is_inert(parsed: &Parsed, setting: Setting) -> bool {
    let is_inert = |simple: &&Simple| {
        let [name, args @ ..] = simple.split().1 else { return true };
        let Some(name) = bare(name).filter(|name| !name.bytes().any(|byte| matches!(byte, b'/' | b'{' | b'~' | ..=7)))
        else {
            return false;
        };
        let hands_over = || {
            let mut before = "";
            args.iter().any(|arg| {
                let word = if let [Part::Bare(text) | Part::Quoted(text)] = arg { text } else { "" };
                is_handed_over(std::mem::replace(&mut before, word), word, setting)
            })
        };
        match watched_kind(name, setting.watchlist) {
            Some(Kind::Text) => true,
            None => !hands_over(),
            Some(Kind::Git) => !setting.watchlist.watches("git"),
            Some(Kind::Interpreter) => {
                let words: Option<Vec<_>> = args.iter().map(|arg| bare(arg)).collect();
                words.is_some_and(|words| source_file(&words).is_none()) && !hands_over()
            }
            _ => false,
        }
    };
    !parsed.has_escapes && parsed.commands.iter().all(is_inert)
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
