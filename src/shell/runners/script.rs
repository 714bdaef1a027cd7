//! Text that is run as code: `eval`, `sh -c`, a shell's input, and script files.

use super::programs::{self, Kind, kind_of};
use crate::shell::eval::edits::Reach;
use crate::shell::eval::files::{self, Code, Stream};
use crate::shell::eval::flow::Flow;
use crate::shell::eval::jumps::{self, Jump};
use crate::shell::eval::shell::Context;
use crate::shell::eval::shell::Shell;
use crate::shell::eval::{paths, walk};
use crate::shell::limits::{Stop, Walk};
use crate::shell::syntax;
use crate::shell::syntax::Parsed;
use crate::shell::syntax::tree::Node;
use crate::shell::{Doubt, hole};

/// The program that a script's `#!` line names, and the words after it.
fn interpreter(start: &str) -> Option<(&str, Vec<&str>)> {
    let mut words = start.strip_prefix("#!")?.lines().next()?.split_ascii_whitespace();
    let program =
        words.find(|word| !word.starts_with('-') && !word.contains('=') && kind_of(word) != Some(Kind::Wrapper))?;
    Some((program, words.take(8).collect()))
}

/// A file that a path may mean.
pub struct Located<'a> {
    pub path: &'a str,
    pub stream: Stream<'a>,
    /// Enough of it to read its `#!` line.
    start: &'a str,
    /// Its folder was not known, and a nearby one has a file of its name.
    is_guessed: bool,
}

impl<'a> Shell<'a, '_> {
    /// Runs text in the current shell.
    pub fn evaluate(&mut self, text: &'a str) -> Walk {
        self.evaluate_code(Code { text, ..Code::default() })
    }

    fn evaluate_code(&mut self, code: Code<'a>) -> Walk {
        self.with(|context| context.is_evaluated = true, |shell| shell.run(code, false))
    }

    pub fn has_tainted_arguments(&self) -> bool {
        self.variables.get("@").iter().any(|args| args.iter().any(|arg| self.watchlist.is_tainted(arg)))
    }

    /// The tree of text that is run one level further in, unless it is too long to read.
    pub fn parse(&mut self, text: &'a str) -> Walk<Option<&'a Node<'a>>> {
        Ok(self.parsed(text)?.map(|parsed| &*self.arena.alloc(parsed.tree)))
    }

    fn parsed(&mut self, text: &'a str) -> Walk<Option<Parsed<'a>>> {
        self.budget.spend(text.len() / 32)?;
        let is_tainted = self.watchlist.is_tainted(text);
        self.is_tainted |= is_tainted;
        match syntax::parse(self.arena, text, self.context.depth + 1, &mut self.budget) {
            Ok(parsed) => {
                self.is_tainted |= parsed.has_escapes;
                Ok(Some(parsed))
            }
            // Text that cannot be read matters only if it is tainted, and the rest can still be walked.
            Err(Stop::Size) => {
                if is_tainted || self.has_tainted_arguments() {
                    self.watcher.doubt(Doubt::Unread(Stop::Size));
                }
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    fn run(&mut self, code: Code<'a>, skips_inert: bool) -> Walk {
        let parsed = self.parsed(code.text)?;
        let may_skip = skips_inert && !self.is_tainted && !self.has_tainted_arguments();
        let Some(parsed) = parsed.filter(|parsed| !may_skip || !programs::is_inert(parsed, self.setting)) else {
            self.flow = Flow::either(self.flow.all());
            self.variables.doubt_all();
            self.may_edit(&[code.text], Reach::Nearby, false);
            return self.print_unknown(&[]);
        };
        let tree = &*self.arena.alloc(parsed.tree);
        if !code.has_versions && code.edited_with.is_none() {
            return self.with(|context| context.depth += 1, |shell| shell.node(tree));
        }
        let commands = if let Node::Sequence(commands) = tree { commands } else { std::slice::from_ref(tree) };
        self.with(|context| context.depth += 1, |shell| shell.maybe(&mut |shell| walk::any_of(shell, commands)))?;
        if code.edited_with.is_some() {
            self.variables.doubt_all();
        }
        Ok(())
    }

    /// Runs text in a new shell.
    pub fn child_shell(&mut self, text: &'a str, name: &'a str, args: &[&'a str]) -> Walk {
        self.child_shell_with(&[], Code { text, ..Code::default() }, name, args)
    }

    fn child_shell_with(&mut self, options: &[&'a str], code: Code<'a>, name: &'a str, args: &[&'a str]) -> Walk {
        self.subshell(&mut |shell| {
            let weighed = shell.variables.enter_process();
            shell.budget.spend(weighed * 4)?;
            shell.set_options(options);
            shell.variables.set("0", &[name]);
            shell.variables.set("BASH_SOURCE", &[name]);
            shell.variables.set("@", args);
            let enter = |context: &mut Context| {
                (context.is_tested, context.is_evaluated, context.is_in_function) = Default::default()
            };
            shell.with(enter, |shell| shell.run(code, shell.setting.takes_shortcuts))
        })
    }

    /// `bash`, `sh` and the like, with their arguments.
    pub fn shell_program(&mut self, mut args: &[&'a str]) -> Walk {
        let (mut letters, options) = (String::new(), args);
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
                let (name, rest) = rest.split_first().unwrap_or((&"sh", &[]));
                self.child_shell_with(options, Code { text, ..Code::default() }, name, rest)
            }
            [path, rest @ ..] if !letters.contains('s') => self.script_file(path, rest, Some(options)),
            _ => {
                let code = self.code(self.context.stdin)?;
                self.with(
                    |context| context.stdin = files::UNKNOWN,
                    |shell| shell.child_shell_with(options, code, "sh", args),
                )
            }
        }
    }

    /// Reads a stream that is about to be run.
    pub fn code(&mut self, stream: Stream<'a>) -> Walk<Code<'a>> {
        let mut code = self.files.code(stream, &mut self.budget)?;
        if code
            .edited_with
            .is_some_and(|change| self.watchlist.is_tainted(change) || self.watchlist.is_tainted(code.text))
        {
            self.is_tainted = true;
            self.watcher.doubt(Doubt::EditedScript);
        }
        if code.text.len() <= crate::shell::limits::MAX_BYTES * 2 && code.text.contains('\r') {
            code.text = self.arena.alloc_str(&code.text.replace("\r\n", "\n"));
        }
        Ok(code)
    }

    /// The text files that a path may mean. An unknown folder at its start is taken for a nearby one.
    pub fn locate(&mut self, word: &'a str) -> Walk<Vec<Located<'a>>> {
        let mut found = Vec::new();
        for folder in self.variables.get("PWD").iter().filter_map(|value| value.first()) {
            let path = paths::resolve(self.arena, folder, word);
            let mut paths = vec![path];
            if let Some(tail) = path.trim_start_matches(hole::is_hole).strip_prefix('/').filter(|_| hole::leads(path)) {
                let beside = paths::resolve(self.arena, self.path(self.variables.text("BASH_SOURCE")), "..");
                let above = ["..", "../..", "../../.."].map(|up| paths::resolve(self.arena, hole::START, up));
                let nearby = [beside, folder, hole::START, above[0], above[1], above[2]];
                paths.extend(nearby.map(|folder| paths::resolve(self.arena, folder, tail)));
            }
            for (index, path) in paths.into_iter().enumerate() {
                self.budget.spend(crate::shell::limits::COMMAND + path.len())?;
                let stream = if word.starts_with("/dev/") {
                    self.open(word)?
                } else {
                    self.files.open(path, &mut self.budget)?
                };
                if let Some(start) = self.files.start(stream)? {
                    found.push(Located { path, stream, start, is_guessed: index > 0 });
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Runs a file: as shell text if a shell with these `options` is handed it, and otherwise by its `#!` line.
    pub fn script_file(&mut self, word: &'a str, args: &[&'a str], options: Option<&[&'a str]>) -> Walk {
        let found = self.locate(word)?;
        if found.is_empty() {
            return self.unknown_program(args);
        }
        self.one_of(&found, &mut |shell, &Located { path, stream, start, is_guessed }| {
            let (program, flags) = interpreter(start).filter(|_| options.is_none()).unwrap_or(("sh", Vec::new()));
            match kind_of(program) {
                Some(Kind::Shell) => {
                    let code = shell.code(stream)?;
                    let options = options.unwrap_or(&flags);
                    let mut run = |shell: &mut Self| {
                        shell.once(0, &[&[path, code.text], args].concat(), &mut |shell| {
                            shell.child_shell_with(options, code, word, args)
                        })
                    };
                    if is_guessed { shell.detached(&mut run) } else { run(shell) }
                }
                Some(Kind::Interpreter) => {
                    let code = shell.code(stream)?;
                    shell.foreign_code(program, code.text)?;
                    shell.may_edit(&[code.text], Reach::Nearby, false);
                    shell.unknown_program(args)
                }
                _ => shell.unknown_program(args),
            }
        })
    }

    pub fn source(&mut self, word: &'a str, args: &[&'a str]) -> Walk {
        let found = self.locate(word)?;
        if found.is_empty() {
            self.variables.doubt_all();
            return Ok(());
        }
        self.one_of(&found, &mut |shell, located| {
            let code = shell.code(located.stream)?;
            let outer = shell.variables.get("BASH_SOURCE");
            shell.variables.set("BASH_SOURCE", &[word]);
            let mut run = |shell: &mut Self| jumps::catch(shell, Jump::Return, &mut |shell| shell.evaluate_code(code));
            let before = shell.flow;
            shell.once(0, &[&[".", located.path, code.text], args].concat(), &mut |shell| match args {
                [] => run(shell),
                _ => shell.with_arguments(args, &mut run),
            })?;
            shell.variables.set_all("BASH_SOURCE", outer);
            // It may be the wrong file, so its `exit` rules nothing out.
            shell.flow = if located.is_guessed { shell.flow.or(before) } else { shell.flow };
            Ok(())
        })
    }
}
