//! One simple command: its assignments, its redirections, and who gets its arguments.

use super::assign::assigned_name;
use super::edits::{Edit, Reach};
use super::files::{Piece, Stream};
use super::flow::Flow;
use super::shell::Shell;
use super::{paths, traps};
use crate::shell::hole;
use crate::shell::limits::{self, Walk};
use crate::shell::runners::programs::{Kind, kind_of};
use crate::shell::syntax::tree::{Redirect, Simple, bare};

/// A function whose arguments can be read in more ways than this is walked once, with holes.
const MAX_CALLS: usize = 4;

pub fn is_stdin(path: &str) -> bool {
    matches!(path, "-" | "/dev/stdin" | "/dev/fd/0")
}

impl<'a> Shell<'a, '_> {
    pub fn simple(&mut self, simple: &'a Simple<'a>) -> Walk {
        self.budget.spend(limits::COMMAND)?;
        if !self.traps.is_empty() {
            traps::probe(self)?;
        }
        let (assignments, words) = simple.split();
        let Some(first) = words.first() else {
            // The status is that of the last substitution, if there is one.
            self.flow = Flow::ok(self.flow.all());
            assignments.iter().try_for_each(|word| self.assign(word, false))?;
            return self.redirected(simple.redirects, &mut |_| Ok(()));
        };
        let name = bare(first).unwrap_or_default();
        if matches!(name, "export" | "local" | "declare" | "typeset" | "readonly") {
            return self.redirected(simple.redirects, &mut |shell| shell.declare(name, &words[1..]));
        }
        // A command that only prints or tests has nothing to gain from being read with each value in turn.
        let is_plain = kind_of(name) == Some(Kind::Text)
            && !self.functions.contains_key(name)
            && !matches!(name, "printf" | "cp" | "mv" | "rm");
        let mut read = |shell: &mut Self| shell.fields(words);
        let mut readings = if is_plain { Vec::new() } else { self.each_choice(&mut read)? };
        if is_plain || (readings.len() > MAX_CALLS && self.functions.contains_key(name)) {
            readings = vec![self.loosely(&mut read)?];
        }
        let mut earlier = Vec::new();
        for word in assignments {
            earlier.extend(self.variables.saved(assigned_name(word)));
            self.assign(word, true)?;
        }
        let site = std::ptr::from_ref(simple).addr();
        let mut run =
            |shell: &mut Self| shell.with(|context| context.site = site, |shell| shell.run_readings(&readings));
        self.redirected(simple.redirects, &mut run)?;
        self.variables.restore(&earlier);
        Ok(())
    }

    fn run_readings(&mut self, readings: &[Vec<&'a str>]) -> Walk {
        let mut is_alternative = false;
        self.one_of(readings, &mut |shell, argv| {
            let is_later = std::mem::replace(&mut is_alternative, true);
            shell.with(|context| context.is_alternative |= is_later, |shell| shell.invoke(argv))
        })
    }

    /// Runs an alias, a function, a builtin or a program, in bash's order.
    pub fn invoke(&mut self, argv: &[&'a str]) -> Walk {
        let [name, args @ ..] = argv else { return Ok(()) };
        if let Some(text) = self.aliases.remove(name) {
            let line = self.arena.alloc_str(&[text, " \"$@\""].concat());
            // A shell that is not interactive may leave the alias unexpanded.
            self.maybe(&mut |shell| shell.with_arguments(args, &mut |shell| shell.evaluate(line)))?;
            self.aliases.insert(name, text);
        }
        if self.functions.is_empty() { self.launch(argv) } else { self.call_or_launch(argv) }
    }

    pub fn path(&self, word: &str) -> &'a str {
        paths::resolve(self.arena, self.variables.text("PWD"), word)
    }

    pub fn open(&mut self, word: &str) -> Walk<Stream<'a>> {
        if is_stdin(word) { Ok(self.context.stdin) } else { self.files.open(self.path(word), &mut self.budget) }
    }

    pub fn redirected(&mut self, redirects: &'a [Redirect<'a>], walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        if redirects.is_empty() {
            return walk(self);
        }
        let (mut stdin, mut target) = (self.context.stdin, None);
        for redirect in redirects {
            let word = match *redirect {
                Redirect::Read(word)
                | Redirect::Write { to: word, .. }
                | Redirect::WriteOther(word)
                | Redirect::Other(word) => word,
                Redirect::Text(body) => body.get(),
            };
            let text = self.loosely(&mut |shell| shell.text(word))?;
            match *redirect {
                Redirect::Read(_) => stdin = self.open(text)?,
                Redirect::Text(_) => stdin = self.arena.alloc([Piece::Text(text)]),
                Redirect::Write { appends, .. } => target = Some((text, appends)),
                Redirect::WriteOther(_) if text != "/dev/null" && !hole::is_unknown(text) => {
                    self.may_edit(&[text], Reach::Direct, false)
                }
                Redirect::WriteOther(_) | Redirect::Other(_) => {}
            }
        }
        let entering = self.flow.all();
        let mut run = |shell: &mut Self| shell.with(|context| context.stdin = stdin, &mut *walk);
        match target {
            None => run(self),
            Some(("/dev/null" | "2", _)) => self.with(|context| context.is_captured = false, run),
            Some((path, appends)) => {
                let printed = self.capture(&mut run)?;
                // If the file cannot be opened, even an `echo` fails.
                if self.flow.is_live && self.flow.all() == entering {
                    self.flow = self.flow.or(Flow::failed(entering));
                }
                self.save(path, printed, appends)
            }
        }
    }

    pub fn save(&mut self, word: &str, content: Stream<'a>, appends: bool) -> Walk {
        self.budget.spend(limits::COMMAND + word.len())?;
        self.files.write(self.path(word), content, appends);
        Ok(())
    }

    /// Notes that a program may have changed the files that `args` name.
    pub fn may_edit(&mut self, args: &[&'a str], reach: Reach, is_editor: bool) {
        if !args.is_empty() {
            let (folder, args) = (self.variables.text("PWD"), &*self.arena.alloc_slice_copy(args));
            self.files.edit(Edit { folder, args, reach, is_editor });
        }
    }
}
