//! The builtins that change the shell's own state: variables, arguments, options, the folder and aliases.

use super::flow::Flow;
use super::jumps::{self, Jump};
use super::shell::Shell;
use super::variables::{ShellOption, weight};
use super::{arithmetic, files, traps};
use crate::shell::flags::Flags;
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::Part;

/// Each option's letter, where it has one, and its name for `set -o` or `shopt`.
const OPTIONS: [(ShellOption, &str, &str); 6] = [
    (ShellOption::AllExport, "a", "allexport"),
    (ShellOption::ErrExit, "e", "errexit"),
    (ShellOption::NoUnset, "u", "nounset"),
    (ShellOption::PipeFail, "", "pipefail"),
    (ShellOption::LastPipe, "", "lastpipe"),
    (ShellOption::NoCaseMatch, "", "nocasematch"),
];

impl<'a> Shell<'a, '_> {
    /// Runs a builtin. Answers whether `name` is one.
    pub fn builtin(&mut self, name: &str, args: &[&'a str]) -> Walk<bool> {
        let jump = match name {
            "break" => Jump::Break,
            "continue" => Jump::Continue,
            "return" => Jump::Return,
            "exit" => Jump::Exit,
            _ => {
                self.flow = Flow::either(self.flow.all());
                return self.state_builtin(name, args);
            }
        };
        jumps::builtin(self, jump, args.first().copied()).map(|()| true)
    }

    /// Takes the options at the start of the arguments of `set` or of a shell, and answers with the rest.
    pub fn set_options<'s>(&mut self, mut args: &'s [&'a str]) -> &'s [&'a str] {
        while let [flag, rest @ ..] = args
            && flag.starts_with(['-', '+'])
            && !matches!(*flag, "-" | "--")
        {
            let letters = if flag.starts_with("--") { "" } else { flag };
            let (names, rest) = rest.split_at(letters.matches(['o', 'O']).count().min(rest.len()));
            for (option, letter, name) in OPTIONS {
                if names.contains(&name) || (!letter.is_empty() && letters.contains(letter)) {
                    self.variables.set_option(option, Some(flag.starts_with('-')));
                }
            }
            args = rest;
        }
        args
    }

    fn state_builtin(&mut self, name: &str, args: &[&'a str]) -> Walk<bool> {
        let operands = || Flags::NONE.leading(args).1;
        match name {
            "cd" | "pushd" | "popd" => {
                let folder = match (name, operands()) {
                    ("popd", _) => self.variables.text("DIRSTACK"),
                    (_, ["-", ..]) => self.variables.text("OLDPWD"),
                    (_, []) => self.variables.text("HOME"),
                    (_, [folder, ..]) => self.path(folder),
                };
                self.budget.scan(folder.len())?;
                // Only the top of the stack of folders is kept.
                match name {
                    "pushd" => self.variables.set_all("DIRSTACK", self.variables.get("PWD")),
                    "popd" => self.variables.set("DIRSTACK", &[hole::ONE]),
                    _ => {}
                }
                self.variables.set_all("OLDPWD", self.variables.get("PWD"));
                self.variables.set("PWD", &[folder]);
            }
            "set" if args.is_empty() => self.print(files::ENVIRONMENT)?,
            "set" => {
                match self.set_options(args) {
                    [] => {}
                    ["--" | "-", operands @ ..] | operands => self.variables.set("@", operands),
                }
                self.flow = Flow::ok(self.flow.all());
            }
            "shopt" => {
                let (flags, names) = Flags::NONE.leading(args);
                for (option, ..) in OPTIONS.into_iter().filter(|(.., name)| names.contains(name)) {
                    self.variables.set_option(option, (flags.has("s") || flags.has("u")).then(|| flags.has("s")));
                }
            }
            "shift" => self.shift(operands().first().map_or(Some(1), |count| count.parse().ok()))?,
            "unset" => operands().iter().for_each(|name| self.unset(name, args.contains(&"-f"))),
            "read" | "mapfile" | "readarray" => self.read(name, args)?,
            "let" => args.iter().try_for_each(|expression| arithmetic::evaluate(self, expression))?,
            "getopts" => {
                let names = args.iter().skip(1).take(1).chain(&["OPTARG", "OPTIND"]);
                names.for_each(|name| self.variables.set(name, &[hole::ONE]));
            }
            "wait" => Flags { valued: "-p", switches: "" }
                .leading(args)
                .0
                .values("p")
                .for_each(|name| self.variables.set(name, &[hole::ONE])),
            // Where the word is not bare, as in `command export a=b`.
            "export" | "local" | "declare" | "typeset" | "readonly" => {
                let word = |arg: &&'a str| &self.arena.alloc([Part::Quoted(arg)])[..];
                let flag_or_word = |arg: &&'a str| {
                    if arg.starts_with('-') { &self.arena.alloc([Part::Bare(arg)])[..] } else { word(arg) }
                };
                self.declare(name, self.arena.alloc_slice_fill_iter(args.iter().map(flag_or_word)))?;
            }
            "alias" => self.aliases.extend(operands().iter().filter_map(|one| one.split_once('='))),
            "eval" => self.evaluate(self.arena.alloc_str(&args.strip_prefix(&["--"]).unwrap_or(args).join(" ")))?,
            "trap" => {
                if let [text, signals @ ..] = operands()
                    && !signals.is_empty()
                    && *text != "-"
                {
                    traps::set(self, text, signals)?;
                }
            }
            "source" | "." => operands().split_first().map_or(Ok(()), |(path, args)| self.source(path, args))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn unset(&mut self, name: &'a str, is_function: bool) {
        // Without `-f`, a function goes only if there is no variable of its name, and the environment may hold one.
        if is_function {
            return self.variables.define(name, None);
        } else if self.functions.contains_key(name) {
            self.variables.may_undefine(name);
        }
        self.variables.set(name, &[]);
        self.variables.export(name, Some(false));
    }

    fn shift(&mut self, count: Option<usize>) -> Walk {
        let mut shifted = Vec::new();
        for args in self.variables.get("@") {
            self.budget.spend(weight(args))?;
            let most = args.iter().take_while(|arg| **arg != hole::MANY).count();
            match count.filter(|_| !self.context.is_in_loop) {
                // A shift past the end fails, and changes nothing.
                Some(count) if count > args.len() && most == args.len() => shifted.push(*args),
                Some(count) => shifted.push(&args[count.min(most)..]),
                None => {
                    shifted.extend((if count.is_some() { most.min(1) } else { 0 }..=most).map(|count| &args[count..]))
                }
            }
        }
        self.variables.set_any("@", shifted);
        Ok(())
    }

    /// `read` and `mapfile`. A file on disk is not fetched for them: its lines are unknown.
    fn read(&mut self, builtin: &str, args: &[&'a str]) -> Walk {
        let valued = if builtin == "read" { "-a -d -i -n -N -p -t -u" } else { "-d -n -O -s -u -C -c" };
        let (parsed, names) = Flags { valued, switches: "" }.leading(args);
        let input = self.known_input()?;
        // These flags change which text is taken.
        let is_plain = ["u", "n", "N", "s", "O"].iter().all(|flag| !parsed.has(flag))
            && matches!(parsed.value("d"), None | Some("" | "\n"));
        let input = if is_plain && (parsed.has("r") || builtin != "read" || !input.contains('\\')) {
            input
        } else {
            self.watchlist.made_from([input])
        };
        let is_whole = parsed.value("d") == Some("");
        let lines: Vec<&str> = if is_whole { vec![input] } else { input.lines().collect() };
        self.budget.scan(
            input.len().saturating_mul(1 + names.len())
                + lines.len().saturating_mul(names.len().saturating_mul(names.len())),
        )?;
        let as_list = |items: Vec<&'a str>| {
            items.into_iter().map(|item| if item == hole::ONE { hole::MANY } else { item }).collect::<Vec<_>>()
        };
        if builtin != "read" {
            self.variables.set(names.first().unwrap_or(&"MAPFILE"), &as_list(lines));
            return Ok(());
        }
        let separators = self.variables.text("IFS");
        let separates = |c: char| if separators.is_empty() { c.is_ascii_whitespace() } else { separators.contains(c) };
        if let Some(array) = parsed.value("a") {
            self.variables.set(array, &as_list(input.split(separates).filter(|word| !word.is_empty()).collect()));
        }
        let names = if names.is_empty() { &["REPLY"] } else { names };
        for (index, name) in names.iter().enumerate() {
            let field = |line: &&'a str| {
                let mut rest = line.trim_ascii();
                for _ in 0..index {
                    rest = rest.split_once(separates).map_or("", |(_, rest)| rest.trim_ascii_start());
                }
                let field = if index + 1 == names.len() { rest } else { rest.split(separates).next().unwrap_or(rest) };
                let known = Some(field).filter(|field| !field.is_empty() && (index == 0 || hole::is_known(line)));
                &self.arena.alloc([known.unwrap_or_else(|| self.watchlist.made_from([*line]))])[..]
            };
            let values: Vec<_> = lines.iter().map(field).collect();
            self.variables.set_any(name, if values.is_empty() { vec![&[""][..]] } else { values });
        }
        Ok(())
    }
}
