//! Finds the commands that code in another language starts.
//!
//! The arguments of each call that starts a process are worked out. Only where that leaves a command unknown are the
//! code's other strings tried as commands, since any of them may be the one.

use super::code::Code;
use super::outline::Invocation;
use super::starters::{Starter, Starters};
use super::tokens::Token::{Line, Mark, Name};
use super::tokens::{EQUAL, Language, UNEQUAL};
use super::value::Value;
use crate::shell::runners::programs::{Kind, program_name, watched_kind};
use crate::shell::{Mention, Partial, has_word, literal};

type Argv<'a> = Vec<Partial<'a>>;

/// A string handed to one of these is only text.
const PRINTERS: &str = "print printf puts say echo log info warn warning error debug exit die write write_text writeFile \
    writeFileSync appendFileSync replace sub includes startswith startsWith search match test count add_argument";

fn as_shell(text: Partial<'_>) -> Argv<'_> {
    vec![literal("sh"), literal("-c"), text]
}

fn with_input<'a>(argv: Argv<'a>, input: Option<Partial<'a>>) -> Argv<'a> {
    let Some(input) = input else { return argv };
    [as_shell(literal(r#"input=$1; shift; "$@" <<<"$input""#)), vec![literal("sh"), input], argv].concat()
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

    /// A value as JSON.
    fn json(&mut self, value: Value<'a>) -> Partial<'a> {
        let arena = self.arena;
        let quoted = |text: Partial<'a>| {
            let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\t", "\\t")];
            let text = escapes.iter().fold(text, |text, (from, to)| text.replace(arena, from, literal(to)));
            Partial::concat(arena, &[literal("\""), text, literal("\"")])
        };
        let (open, close) = match value {
            _ if value.is_incomplete() || !self.afford(40) => return Partial::UNKNOWN,
            Value::Nothing => return literal("null"),
            Value::Text(text) if text == "true" || text == "false" => return text,
            Value::List(_) => ("[", "]"),
            Value::Record(_) => ("{", "}"),
            _ => return quoted(self.text(value)),
        };
        let mut members = Vec::new();
        for &(key, member) in value.entries() {
            let parts = [quoted(Partial::clean(arena, key)), self.json(member)];
            members.push(self.joined(&parts[usize::from(open == "[")..], ":"));
        }
        let members = self.joined(&members, ",");
        Partial::concat(arena, &[literal(open), members, literal(close)])
    }

    /// What a call hands its command as input, where that command is told to read it.
    fn input(&mut self, call: &Invocation, argv: &[Partial]) -> Option<Partial<'a>> {
        let arguments = has_word(argv, "-").then(|| self.arguments(call))?;
        match arguments.get("input").or_else(|| arguments.positional().find_map(|options| options.get("input")))? {
            Value::Text(text) => Some(text),
            // Only `json.dumps` and its like make text of a record.
            record @ Value::Record(_) => Some(self.json(record)),
            _ => None,
        }
    }

    fn command(&mut self, call: &Invocation, starter: Starter) -> Argv<'a> {
        let arguments = self.arguments(call);
        if let Starter::Bound(program) = starter {
            return [vec![literal(program)], self.words_of(arguments)].concat();
        } else if starter == Starter::Pages {
            let folder = arguments.positional().next().map_or(Partial::UNKNOWN, |folder| self.text(folder));
            return vec![literal("gh-pages"), literal("--dist"), folder];
        } else if starter == Starter::GitPush {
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
        let starters = Starters::of(&self.outline, self.watchlist.main_programs());
        let mut starts: Vec<Argv> = Vec::new();
        // awk runs a string by piping to it or from it.
        let has_pipe = self.outline.language == Language::Awk && self.outline.tokens.contains(&Mark(b'|'));
        starts.extend(has_pipe.then(Vec::new));
        for mut call in self.calls() {
            starters.unalias(&mut call);
            let Some(starter) = starters.starter(&self.outline, &call) else { continue };
            if self.callee(&call).is_some() && call.path[1] != "()" {
                continue;
            }
            let read = |code: &mut Self| {
                let argv = Some(code.command(&call, starter)).filter(|argv| code.matters(argv))?;
                Some((code.input(&call, &argv), argv))
            };
            let is_sure = !matches!(starter, Starter::Likely | Starter::Bound(_));
            self.readings(call.at, &read, &mut |code, (input, argv)| match code.open_start(&argv) {
                Some(start) if is_sure => {
                    // With its program unknown, the rest may still be plain.
                    if start.len() != 1 && argv.len() > start.len() + 1 {
                        code.add(argv);
                    } else {
                        code.take_back_used();
                    }
                    starts.extend((!starts.contains(&start)).then_some(start));
                }
                None if is_sure || code.watchlist.has_hint_in(&argv) => code.add(with_input(argv, input)),
                _ => code.take_back_used(),
            });
        }
        if !starts.is_empty() {
            starts.retain(|start| !start.is_empty());
            self.guess(&starts);
        }
    }
}
