//! One simple command: its assignments, its redirections, and who gets its arguments.

use super::files::{self, Files, Piece, Stream};
use super::variables::{INHERITED, Variables};
use super::walk::Shell;
use crate::shell::limits::{self, Budget, Walk};
use crate::shell::runners::programs::{Kind, kind_of};
use crate::shell::syntax::tree::{Node, Redirect, Simple, bare};
use crate::shell::{Setting, hole};
use bumpalo::Bump;

/// A function whose arguments can be read in more ways than this is walked once, with holes.
const MAX_CALLS: usize = 4;

/// One run of a watched program.
pub struct Call<'c, 'a> {
    pub program: &'c str,
    pub args: &'c [&'a str],
    pub is_in_loop: bool,
    /// The words were only handed to a program that may or may not run them.
    pub is_guess: bool,
    /// Another reading of the call before it at the same `site`.
    pub is_alternative: bool,
    pub site: usize,
    pub setting: Setting<'a>,
    arena: &'a Bump,
    stdin: Stream<'a>,
    variables: &'c Variables<'a>,
    files: &'c mut Files<'a>,
    budget: &'c mut Budget,
}

fn is_stdin(path: &str) -> bool {
    matches!(path, "-" | "/dev/stdin" | "/dev/fd/0")
}

impl<'a> Call<'_, 'a> {
    /// A variable's text, if the command or the environment gives it one.
    pub fn variable(&self, name: &str) -> Option<&'a str> {
        Some(self.variables.text(name)).filter(|text| !text.is_empty() && self.variables.get(name) != [INHERITED])
    }

    pub fn has_input(&self) -> bool {
        self.stdin != files::NO_INPUT
    }

    /// The text of a file, or of standard input for `-`: a hole where it cannot be read.
    pub fn read(&mut self, path: &str) -> &'a str {
        let stream = match is_stdin(path) {
            true => self.stdin,
            false => self.files.open(files::resolve(self.arena, self.variables.text("PWD"), path)),
        };
        let text = self.files.read(stream, self.budget).unwrap_or(hole::ONE);
        if self.afford(text.len() / 4) { text } else { hole::ONE }
    }

    /// Pays for the watcher's own work. Once this fails, the walk ends at its limit.
    pub fn afford(&mut self, units: usize) -> bool {
        self.budget.spend(units).is_ok()
    }
}

impl<'a> Shell<'a, '_> {
    pub fn simple(&mut self, simple: &'a Simple<'a>) -> Walk {
        self.budget.spend(limits::COMMAND)?;
        let (assignments, words) = simple.split();
        let Some(first) = words.first() else {
            assignments.iter().try_for_each(|word| self.assign(word, false).map(drop))?;
            return self.redirected(simple.redirects, &mut |_| Ok(()));
        };
        let name = bare(first).unwrap_or_default();
        if self.declare(name, &words[1..])? {
            return self.redirected(simple.redirects, &mut |_| Ok(()));
        }
        // A command that only prints or tests has nothing to gain from being read with each value in turn.
        let is_plain = kind_of(name) == Some(Kind::Text)
            && !self.functions.contains_key(name)
            && !matches!(name, "printf" | "cp" | "mv");
        let mut read = |shell: &mut Self| shell.fields(words);
        let mut readings = if is_plain { Vec::new() } else { self.each_choice(&mut read)? };
        if is_plain || (readings.len() > MAX_CALLS && self.functions.contains_key(name)) {
            readings = vec![self.loosely(&mut read)?];
        }
        let mut earlier = Vec::new();
        for word in assignments {
            earlier.push(self.assign(word, true)?);
        }
        let site = std::ptr::from_ref(simple).addr();
        let mut run =
            |shell: &mut Self| shell.with(|context| context.site = site, |shell| shell.run_readings(&readings));
        self.redirected(simple.redirects, &mut run)?;
        earlier.into_iter().rev().for_each(|(name, values)| self.variables.set_all(name, values));
        Ok(())
    }

    fn run_readings(&mut self, readings: &[Vec<&'a str>]) -> Walk {
        if let [only] = readings {
            return self.invoke(only);
        }
        let mut branches = Vec::new();
        for (index, argv) in readings.iter().enumerate() {
            let run = |shell: &mut Self| shell.branch(&mut |shell| shell.invoke(argv));
            branches.push(self.with(|context| context.is_alternative |= index > 0, run)?);
        }
        self.join(&branches)
    }

    /// Runs an alias, a function, a builtin or a program, in bash's order.
    pub fn invoke(&mut self, argv: &[&'a str]) -> Walk {
        let [name, args @ ..] = argv else { return Ok(()) };
        if let Some(text) = self.aliases.remove(name) {
            let line = self.arena.alloc_str(&[text, " \"$@\""].concat());
            self.with_arguments(args, &mut |shell| shell.evaluate(line))?;
            self.aliases.insert(name, text);
            // A shell that is not interactive may leave the alias unexpanded.
        }
        if !self.functions.is_empty() && self.call_functions(argv)? { Ok(()) } else { self.launch(argv) }
    }

    fn function_key(&self, name: &str) -> &'a str {
        self.arena.alloc_str(&["()", name].concat())
    }

    pub fn define(&mut self, name: &'a str, body: &'a Node<'a>) {
        let key = self.function_key(name);
        let bodies = self.functions.entry(name).or_default();
        self.variables.set(key, &[self.arena.alloc_str(&bodies.len().to_string())]);
        bodies.push(body);
    }

    pub fn undefine(&mut self, name: &str) {
        self.variables.set(self.function_key(name), INHERITED);
    }

    pub fn export_function(&mut self, name: &str) {
        self.variables.exported.push(self.function_key(name));
    }

    /// Calls each function that the name may mean, as `do_$step` does several. Answers whether it surely means one.
    fn call_functions(&mut self, argv: &[&'a str]) -> Walk<bool> {
        let name = argv[0];
        if let Some((start, _)) = name.split_once(hole::is_hole) {
            self.budget.spend(self.functions.len())?;
            let names: Vec<_> =
                self.functions.keys().filter(|one| !start.is_empty() && one.starts_with(start)).copied().collect();
            for one in names {
                let changes =
                    self.branch(&mut |shell| shell.call_functions(&[&[one], &argv[1..]].concat()).map(drop))?;
                self.join(&[Vec::new(), changes])?;
            }
            return Ok(false);
        }
        let Some(bodies) = self.functions.get(name) else { return Ok(false) };
        let body = |value: &&[&str]| bodies.get(value.first()?.parse::<usize>().ok()?).copied();
        let in_force: Vec<_> = self.variables.get(self.function_key(name)).iter().map(body).collect();
        let call = |shell: &mut Self, body: &'a Node<'a>| {
            shell.once(std::ptr::from_ref(body).addr(), argv, &mut |shell| {
                let locals = shell.locals.len();
                shell.with_arguments(&argv[1..], &mut |shell| shell.node(body))?;
                for (name, values) in shell.locals.split_off(locals).into_iter().rev() {
                    shell.variables.set_all(name, values);
                }
                Ok(())
            })
        };
        if let [Some(only)] = in_force[..] {
            return call(self, only).map(|()| true);
        }
        let mut branches = Vec::new();
        for body in &in_force {
            branches.push(self.branch(&mut |shell| body.map_or(Ok(()), |body| call(shell, body)))?);
        }
        self.join(&branches)?;
        Ok(in_force.iter().all(Option::is_some))
    }

    /// Runs a function or script, unless the same `body` is already running with the same arguments.
    pub fn once(&mut self, body: usize, argv: &[&'a str], walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        self.budget.spend(limits::COMMAND + argv.len() + self.running.len())?;
        if self.running.iter().any(|(other, args)| *other == body && args == argv) {
            return Ok(());
        }
        self.running.push((body, argv.to_vec()));
        let walked = self.with(|_| {}, walk);
        self.running.pop();
        walked
    }

    pub fn with_arguments(&mut self, args: &[&'a str], walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        let outer = self.variables.get("@");
        self.variables.set("@", args);
        walk(self)?;
        self.variables.set_all("@", outer);
        Ok(())
    }

    pub fn path(&self, word: &str) -> &'a str {
        files::resolve(self.arena, self.variables.text("PWD"), word)
    }

    pub fn open(&self, word: &str) -> Stream<'a> {
        if is_stdin(word) { self.context.stdin } else { self.files.open(self.path(word)) }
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
                Redirect::Read(_) => stdin = self.open(text),
                Redirect::Text(_) => stdin = self.arena.alloc([Piece::Text(text)]),
                Redirect::Write { appends, .. } => target = Some((text, appends)),
                Redirect::WriteOther(_) | Redirect::Other(_) => {}
            }
        }
        let mut run = |shell: &mut Self| shell.with(|context| context.stdin = stdin, &mut *walk);
        match target {
            None => run(self),
            Some(("/dev/null" | "2", _)) => self.with(|context| context.is_captured = false, run),
            Some((path, appends)) => {
                let printed = self.capture(&mut run)?;
                self.save(path, printed, appends)
            }
        }
    }

    /// Writes a file. After a write that may not happen, the file holds both texts.
    pub fn save(&mut self, word: &str, content: Stream<'a>, appends: bool) -> Walk {
        self.budget.spend(limits::COMMAND + word.len())?;
        let path = self.path(word);
        let earlier = self.files.earlier(path);
        let content = match (appends, self.context.is_uncertain) {
            (true, _) => &[earlier, content][..],
            (false, true) => &[content, &[Piece::Text("\n")], earlier],
            (false, false) => &[content],
        };
        self.files.write(path, content, &mut self.budget)
    }

    /// Tells the watcher of a call, and runs any shell text that it hands back.
    pub fn report(&mut self, program: &str, args: &[&'a str]) -> Walk {
        self.budget.spend(limits::COMMAND * 4 + args.iter().map(|arg| limits::WORD + arg.len() / 4).sum::<usize>())?;
        let Self { context, variables, files, budget, .. } = self;
        let mut call = Call {
            program,
            args,
            is_in_loop: context.is_in_loop,
            is_guess: context.is_guess,
            is_alternative: context.is_alternative,
            site: context.site,
            setting: self.setting,
            arena: self.arena,
            stdin: context.stdin,
            variables,
            files,
            budget,
        };
        if let Some(handoff) = self.watcher.call(&mut call) {
            let args: Vec<&str> = handoff.args.iter().map(|arg| &*self.arena.alloc_str(arg)).collect();
            self.child_shell(self.arena.alloc_str(&handoff.text), "sh", &args)?;
        }
        self.budget.spend(1)
    }
}
