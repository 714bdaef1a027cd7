//! Text that is run as code: `eval`, `sh -c`, a shell's input, and script files.

use super::programs::{self, Kind, kind_of};
use crate::shell::eval::files::{self, Piece, Stream};
use crate::shell::eval::walk::Shell;
use crate::shell::hole;
use crate::shell::limits::{Stop, Walk};
use crate::shell::syntax;

/// A compiled program has a NUL before its first line ends, as bash itself decides.
fn is_binary(start: &str) -> bool {
    start.starts_with("\x7fELF")
        || start.bytes().take(80).take_while(|&byte| byte != b'\n').filter(|&byte| byte == 0).count() > 2
}

/// The program that a script's `#!` line names.
fn interpreter(start: &str) -> Option<&str> {
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_ascii_whitespace();
    words.find(|word| !word.starts_with('-') && !word.contains('=') && kind_of(word) != Some(Kind::Wrapper))
}

impl<'a> Shell<'a, '_> {
    /// Runs text in the current shell.
    pub fn evaluate(&mut self, text: &'a str) -> Walk {
        self.evaluate_unless(text, false)
    }

    pub fn has_signed_arguments(&self) -> bool {
        self.variables.get("@").iter().any(|args| args.iter().any(|arg| hole::is_signed(arg)))
    }

    fn evaluate_unless(&mut self, text: &'a str, skips_inert: bool) -> Walk {
        self.budget.spend(text.len() / 32)?;
        let is_signed = hole::is_signed(text);
        self.is_signed |= is_signed;
        let walked = self.with(
            |context| context.depth += 1,
            |shell| {
                let parsed = syntax::parse(shell.arena, text, shell.context.depth, &mut shell.budget)?;
                shell.is_signed |= parsed.has_escapes;
                let may_skip = skips_inert && !shell.is_signed && !shell.has_signed_arguments();
                if may_skip && programs::is_inert(&parsed, shell.setting) {
                    return shell.print_unknown(&[]);
                }
                shell.node(shell.arena.alloc(parsed.tree))
            },
        );
        match walked {
            // Text that cannot be read matters only if GitHub is in it, and the rest can still be walked.
            Err(stop @ Stop::Size) => {
                if is_signed || self.has_signed_arguments() {
                    self.watcher.doubt(stop.to_string());
                }
                Ok(())
            }
            other => other,
        }
    }

    /// Runs text in a new shell.
    pub fn child_shell(&mut self, text: &'a str, name: &'a str, args: &[&'a str]) -> Walk {
        self.subshell(&mut |shell| {
            let weighed = shell.variables.enter_process();
            shell.budget.spend(weighed * 4)?;
            shell.variables.set("0", &[name]);
            shell.variables.set("BASH_SOURCE", &[name]);
            shell.variables.set("@", args);
            shell.evaluate_unless(text, shell.setting.takes_shortcuts)
        })
    }

    /// `bash`, `sh` and the like, with their arguments.
    pub fn shell_program(&mut self, mut args: &[&'a str]) -> Walk {
        let mut letters = String::new();
        while let [flag, rest @ ..] = args
            && flag.starts_with(['-', '+'])
        {
            args = rest;
            let values = match *flag {
                "-" | "--" => break,
                "--version" | "--help" => return Ok(()),
                "--rcfile" | "--init-file" => 1,
                "--command" => {
                    letters.push('c');
                    0
                }
                _ if flag.starts_with("--") => 0,
                _ => {
                    letters.extend(flag.strip_prefix('-'));
                    flag.matches(['o', 'O']).count()
                }
            };
            args = args.get(values..).unwrap_or_default();
        }
        match args {
            _ if letters.contains('n') => Ok(()),
            [text, rest @ ..] if letters.contains('c') => {
                self.child_shell(text, rest.first().unwrap_or(&"sh"), rest.get(1..).unwrap_or_default())
            }
            [path, rest @ ..] if !letters.contains('s') => self.script_file(path, rest, false),
            _ => {
                let text = self.script_text(self.context.stdin)?;
                self.with(|context| context.stdin = files::UNKNOWN, |shell| shell.child_shell(text, "sh", args))
            }
        }
    }

    pub fn script_text(&mut self, stream: Stream<'a>) -> Walk<&'a str> {
        // `sed … x.sh | bash` runs something like x.sh.
        let in_full = |piece: &Piece<'a>| {
            if let Piece::Source(path) = *piece {
                [Piece::Text("\n"), Piece::Earlier(path)]
            } else {
                [*piece, Piece::Text("")]
            }
        };
        let has_sources = stream.iter().any(|piece| matches!(piece, Piece::Source(_)));
        let stream = if has_sources {
            self.arena.alloc_slice_copy(&Vec::from_iter(stream.iter().flat_map(in_full)))
        } else {
            stream
        };
        let text = self.files.read(stream, &mut self.budget)?;
        let has_returns = text.len() <= crate::shell::limits::MAX_BYTES * 2 && text.contains('\r');
        Ok(if has_returns { self.arena.alloc_str(&text.replace("\r\n", "\n")) } else { text })
    }

    /// The text files that a path may mean. An unknown folder at its start is taken for a nearby one.
    pub fn locate(&mut self, word: &'a str) -> Walk<Vec<(&'a str, Stream<'a>, &'a str)>> {
        let mut found = Vec::new();
        for folder in self.variables.get("PWD").iter().filter_map(|value| value.first()) {
            let path = files::resolve(self.arena, folder, word);
            let mut paths = vec![path];
            if let Some(tail) = path.trim_start_matches(hole::is_hole).strip_prefix('/').filter(|_| hole::leads(path)) {
                let beside = files::resolve(self.arena, self.path(self.variables.text("BASH_SOURCE")), "..");
                let above = ["..", "../..", "../../.."].map(|up| files::resolve(self.arena, hole::START, up));
                let nearby = [beside, folder, hole::START, above[0], above[1], above[2]];
                paths.extend(nearby.map(|folder| files::resolve(self.arena, folder, tail)));
            }
            for path in paths {
                self.budget.spend(crate::shell::limits::COMMAND + path.len())?;
                let stream = if word.starts_with("/dev/") { self.open(word) } else { self.files.open(path) };
                if let Some(start) = self.files.start(stream)? {
                    found.extend((!is_binary(start)).then_some((path, stream, start)));
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Runs a file: by its `#!` line if `is_executed`, and otherwise as shell text.
    pub fn script_file(&mut self, word: &'a str, args: &[&'a str], is_executed: bool) -> Walk {
        let found = self.locate(word)?;
        if found.is_empty() {
            return self.unknown_program(args);
        }
        for (path, stream, start) in found {
            match interpreter(start).filter(|_| is_executed).map(kind_of) {
                None | Some(Some(Kind::Shell)) => {
                    let text = self.script_text(stream)?;
                    self.once(0, &[&[path, text], args].concat(), &mut |shell| shell.child_shell(text, word, args))?;
                }
                Some(kind) => {
                    if kind == Some(Kind::Interpreter) {
                        let code = self.script_text(stream)?;
                        self.foreign_code(interpreter(start).unwrap_or_default(), code)?;
                    }
                    self.unknown_program(args)?;
                }
            }
        }
        Ok(())
    }

    pub fn source(&mut self, word: &'a str, args: &[&'a str]) -> Walk {
        for (path, stream, _) in self.locate(word)? {
            let text = self.script_text(stream)?;
            let outer = self.variables.get("BASH_SOURCE");
            self.variables.set("BASH_SOURCE", &[word]);
            self.once(0, &[&[".", path, text], args].concat(), &mut |shell| match args {
                [] => shell.evaluate(text),
                _ => shell.with_arguments(args, &mut |shell| shell.evaluate(text)),
            })?;
            self.variables.set_all("BASH_SOURCE", outer);
        }
        Ok(())
    }
}
