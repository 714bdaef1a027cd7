//! Finds the commands that code in another language starts.
//!
//! The arguments of each call that starts a process are worked out. Only where that leaves a command unknown are the
//! code's other strings tried as commands, since any of them may be the one.

use super::code::Code;
use super::outline::Invocation;
use super::tokens::Token::{Line, Mark, Name};
use super::tokens::{EQUAL, Language, UNEQUAL};
use super::value::Value;
use crate::shell::runners::programs::{Kind, program_name, watched_kind};
use crate::shell::{Mention, Partial, literal};

type Argv<'a> = Vec<Partial<'a>>;

/// A string handed to one of these is only text.
const PRINTERS: &str = "print printf puts say echo log info warn warning error debug exit die write write_text writeFile \
    writeFileSync appendFileSync replace sub includes startswith startsWith search match test count add_argument";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Starter {
    Sure,
    /// A function of some library whose name suggests it, such as `run`.
    Likely,
}

/// GitPython's `repo.git.push(…)` runs `git push`.
fn is_git_python(call: &Invocation) -> bool {
    matches!(call.path, ["push", "git", repository] if !repository.is_empty())
}

fn starter(call: &Invocation, names_subprocess: bool) -> Option<Starter> {
    let is_library = matches!(
        call.path[1],
        "" | "cp" | "child_process" | "childProcess" | "shell" | "shelljs" | "exec" | "Kernel" | "os" | "()"
    );
    match call.path[0] {
        "system"
        | "popen"
        | "Popen"
        | "popen3"
        | "capture2"
        | "capture2e"
        | "capture3"
        | "check_call"
        | "check_output"
        | "getoutput"
        | "getstatusoutput"
        | "create_subprocess_exec"
        | "create_subprocess_shell"
        | "shell_exec"
        | "passthru"
        | "proc_open"
        | "$"
        | "execSync"
        | "execFile"
        | "execFileSync"
        | "getExecOutput" => Some(Starter::Sure),
        "run" | "call" if names_subprocess && matches!(call.path[1], "" | "subprocess" | "sp") => Some(Starter::Sure),
        "push" if is_git_python(call) => Some(Starter::Sure),
        "Command" if call.path[1] == "Deno" => Some(Starter::Sure),
        "exec" | "execute" if !is_library => None,
        "run" | "call" | "sh" | "shell" | "command" | "execute" => Some(Starter::Likely),
        name if name.starts_with("exec") || name.starts_with("spawn") => Some(Starter::Sure),
        name => name.starts_with("run").then_some(Starter::Likely),
    }
}

fn as_shell(text: Partial<'_>) -> Argv<'_> {
    vec![literal("sh"), literal("-c"), text]
}

impl<'a> Code<'a> {
    /// The program that a value names, which may be the interpreter itself.
    fn program(&mut self, value: Value<'a>) -> Partial<'a> {
        match value.links().last().map(|link| link.name) {
            Some("executable") => literal("python"),
            Some("execPath") => literal("node"),
            _ => self.text(value),
        }
    }

    fn command(&mut self, call: &Invocation) -> Argv<'a> {
        let arguments = self.arguments(call);
        if is_git_python(call) {
            let switches = [("force", "--force"), ("force_with_lease", "--force-with-lease"), ("delete", "--delete")];
            let given = switches
                .into_iter()
                .filter(|(key, _)| arguments.get(key).is_some_and(|value| value.truth() != Some(false)));
            let start = ["git", "push"].into_iter().chain(given.map(|(_, flag)| flag)).map(literal);
            return [Vec::from_iter(start), self.words_of(arguments)].concat();
        }
        let given = arguments.entries().iter().filter(|(key, value)| {
            matches!(*key, "" | "args" | Value::SPREAD) && !matches!(value, Value::Record(_) if key.is_empty())
        });
        let mut given = Vec::from_iter(given.map(|&(key, value)| (if key == "args" { "" } else { key }, value)));
        given.extend(arguments.positional().find_map(|options| options.get("args")).map(|args| ("", args)));
        let takes_list = call.path[0].starts_with("spawn")
            || call.path[0].starts_with("execFile")
            || call.path[0].starts_with("execa");
        match given[..] {
            [("", list @ Value::List([(_, first), ..])), ..] => {
                let mut argv = self.words_of(list);
                if let (Value::Opaque(_), [program, ..]) = (first, &mut argv[..]) {
                    *program = self.program(*first);
                }
                argv
            }
            [("", first), ref rest @ ..] => {
                let program = self.program(first);
                let mut argv = vec![program];
                for &(key, value) in rest {
                    match value {
                        Value::Opaque(_) if takes_list && argv.len() == 1 => argv.push(Partial::WORDS),
                        // What is left is a callback, or options.
                        Value::Opaque(_) if key.is_empty() && self.outline.language == Language::JavaScript => {}
                        _ => argv.extend(self.words_of(Value::List(self.arena.alloc([(key, value)])))),
                    }
                }
                match program.contains(char::is_whitespace) {
                    true if matches!(rest, [(_, Value::List(_)), ..]) => as_shell(self.joined(&argv, " ")),
                    true => as_shell(program),
                    false => argv,
                }
            }
            _ => vec![Partial::WORDS],
        }
    }

    /// The words that are known of a command whose program or verb is not.
    fn open_start(&self, argv: &[Partial<'a>]) -> Option<Argv<'a>> {
        let words = match argv {
            [shell, flag, text] if *flag == "-c" && watched_kind(shell, self.watchlist) == Some(Kind::Shell) => {
                Vec::from_iter(text.trim().split(' ').take(3))
            }
            _ => argv.iter().take(3).copied().collect(),
        };
        let known = words.iter().position(|word| word.starts_unknown() && !word.contains('/'))?;
        let is_main = self.watchlist.main_programs().contains(&&*program_name(&words[0]));
        (known == 0 || (is_main && (known == 1 || words[known] == Partial::WORDS))).then(|| words[..known].to_vec())
    }

    /// Whether a command may lead to anything that is watched.
    fn matters(&self, argv: &[Partial<'a>]) -> bool {
        let [program, args @ ..] = argv else { return false };
        match watched_kind(program, self.watchlist) {
            Some(Kind::Text) => false,
            Some(Kind::Git) => args.first().is_none_or(|verb| {
                verb.starts_with('-') || !verb.is_known() || self.watchlist.watches_git_command(verb)
            }),
            Some(_) => true,
            None => !program.is_known() || program.contains('/') || self.watchlist.has_hint_in(argv),
        }
    }

    /// Whether the string here is printed, compared or a comment.
    fn is_only_text(&self, at: usize) -> bool {
        let prints = |name: &str| {
            PRINTERS.split(' ').any(|one| one == name)
                || ["Error", "Exit", "Exception"].iter().any(|end| name.ends_with(end))
        };
        let (outline, openers) = (&self.outline, std::iter::successors(self.opener(at), |open| self.opener(*open)));
        let callee =
            openers.take(4).find_map(|open| if let Name(name) = outline.before(open) { Some(name) } else { None });
        callee.is_some_and(prints)
            || matches!(outline.token(outline.after(at)), Name("in") | Mark(EQUAL | UNEQUAL))
            || match outline.before(at) {
                Name(name) => prints(name) && outline.language != Language::Awk,
                before => matches!(before, Line(_) | Mark(EQUAL | UNEQUAL)),
            }
    }

    /// Tries the strings and lists that no command has been made of, alone and after each of `starts`.
    fn guess(&mut self, starts: &[Argv<'a>]) {
        let watchlist = self.watchlist;
        for (at, text) in self.strings() {
            if self.is_used[at] || text.is_empty() || !self.afford(10 + text.len() / 8) {
                continue;
            }
            let (first, is_sentence) =
                text.trim().split_once(' ').map_or((text.trim(), text.ends_with(' ')), |(first, _)| (first, true));
            let is_first = matches!(self.outline.before(at), Mark(b'(' | b'['));
            let is_program = watchlist.main_programs().contains(&&*program_name(&first)) || watchlist.watches(&first);
            let is_command = is_program || (is_sentence && watchlist.has_hint(&text));
            if !(is_command || (is_first && !starts.is_empty())) || self.is_only_text(at) {
                continue;
            }
            let words = self.within_share(|code| match is_sentence {
                true if is_command => as_shell(code.text_at(at)),
                true => code.text_at(at).shell_words(code.arena).unwrap_or_default(),
                false => {
                    let Some(open) = code.opener(at) else { return Vec::new() };
                    let list = Value::List(code.entries(at..code.outline.inside(open).end, false));
                    code.words_of(list)
                }
            });
            if !is_command {
                starts.iter().for_each(|start| self.add([&start[..], &words].concat()));
            } else if self.open_start(&words).is_some() {
                continue;
            } else if is_sentence || (words.len() > 1 && watchlist.mention(&first, &words[1..]) != Mention::Name) {
                self.add(words);
            }
        }
    }

    pub(super) fn find_commands(&mut self) {
        let names_subprocess = self.words().any(|word| word == "subprocess");
        let mut starts: Vec<Argv> = Vec::new();
        // awk runs a string by piping to it or from it.
        let has_pipe = self.outline.language == Language::Awk && self.outline.tokens.contains(&Mark(b'|'));
        starts.extend(has_pipe.then(Vec::new));
        for call in self.calls() {
            let Some(starter) = starter(&call, names_subprocess) else { continue };
            if self.callee(&call).is_some() && call.path[1] != "()" {
                continue;
            }
            let read = |code: &mut Self| Some(code.command(&call)).filter(|argv| code.matters(argv));
            self.readings(call.at, &read, &mut |code, argv| match code.open_start(&argv) {
                Some(start) if starter == Starter::Sure => {
                    // With its program unknown, the rest may still be plain.
                    if start.len() != 1 && argv.len() > start.len() + 1 {
                        code.add(argv);
                    } else {
                        code.take_back_used();
                    }
                    starts.extend((!starts.contains(&start)).then_some(start));
                }
                None if starter == Starter::Sure || code.watchlist.has_hint_in(&argv) => code.add(argv),
                _ => code.take_back_used(),
            });
        }
        if !starts.is_empty() {
            starts.retain(|start| !start.is_empty());
            self.guess(&starts);
        }
    }
}
