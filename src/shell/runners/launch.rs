//! Starts a program, and follows one that starts another.

use super::programs::{self, Kind, Program, program_name, watched_kind};
use crate::shell::eval::edits::Reach;
use crate::shell::eval::files::{self, Piece};
use crate::shell::eval::jumps;
use crate::shell::eval::shell::Shell;
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::name_length;
use crate::shell::{Doubt, hole};

/// Flags after which a program that we do not know probably takes shell text.
const TEXT_FLAGS: [&str; 7] = ["-c", "-lc", "--command", "--cmd", "--run", "--exec", "--call"];

/// git's subcommands that change files in the work tree.
const GIT_EDITS: [&str; 14] = [
    "checkout",
    "switch",
    "restore",
    "reset",
    "pull",
    "merge",
    "rebase",
    "stash",
    "apply",
    "am",
    "cherry-pick",
    "revert",
    "mv",
    "rm",
];

impl<'a> Shell<'a, '_> {
    pub fn launch(&mut self, argv: &[&'a str]) -> Walk {
        let [word, args @ ..] = argv else { return Ok(()) };
        self.budget.spend(limits::WORD + args.len() + word.len() / 4)?;
        if self.builtin(word, args)? {
            return Ok(());
        }
        let name = program_name(word);
        let Some(program) = programs::find(&name, self.watchlist) else {
            return match hole::is_known(&name) {
                true if word.contains('/') => self.script_file(word, args, None),
                true => self.unknown_program(args),
                false => self.unknown_name(word, args),
            };
        };
        self.with(
            |_| {},
            |shell| match program.kind {
                Kind::Client => shell.client(&name, args),
                Kind::Git => shell.git(program, args),
                Kind::Shell => shell.shell_program(args),
                Kind::Interpreter => shell.interpreter(&name, args),
                Kind::Xargs => shell.xargs(program, args),
                Kind::Find => shell.find(args),
                Kind::Wrapper => shell.wrapper(&name, program, args),
                Kind::Joiner => shell.joiner(&name, program, args),
                Kind::Relay => shell.relay(args),
                Kind::Text | Kind::Evaluator => shell.text_program(&name, program, args),
            },
        )
    }

    /// Runs something that may be no command at all, so that only a sure write counts.
    pub fn guess(&mut self, walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        self.with(|context| (context.is_guess, context.is_captured) = (true, false), |shell| shell.detached(walk))
    }

    fn client(&mut self, name: &str, args: &[&'a str]) -> Walk {
        self.is_tainted |= self.watchlist.has_sign(name) && !self.context.is_guess;
        self.report(name, args)?;
        self.may_edit(&self.watchlist.saved_files(args), Reach::Direct, false);
        self.print(&[Piece::Text(self.watchlist.output(name, args))])
    }

    /// A program of which nothing is known: it may run its arguments, and may change the files that they name.
    pub fn unknown_program(&mut self, args: &[&'a str]) -> Walk {
        let own = self.follow_arguments(args)?;
        self.may_edit(&args[..own], Reach::Direct, false);
        self.print_unknown(args)
    }

    /// Looks among the arguments for a command that the program might run. Answers with how many come before it.
    pub fn follow_arguments(&mut self, args: &[&'a str]) -> Walk<usize> {
        let mut own = args.len();
        for (at, word) in args.iter().enumerate() {
            self.budget.spend(1)?;
            if programs::is_handed_over(args[..at].last().unwrap_or(&""), word, self.setting) {
                self.guess(&mut |shell| shell.launch(&args[at..]))?;
                own = own.min(at);
                continue;
            } else if !self.is_tainted {
                continue;
            }
            self.budget.spend(limits::WORD + word.len() / 4)?;
            let rest = &args[at + 1..];
            let rest = rest.strip_prefix(&["--"]).unwrap_or(rest);
            match watched_kind(word, self.watchlist) {
                Some(Kind::Client) => self.guess(&mut |shell| shell.report(&program_name(word), rest))?,
                Some(Kind::Git) if self.watchlist.watches("git") => {
                    self.guess(&mut |shell| shell.launch(&args[at..]))?
                }
                Some(Kind::Shell | Kind::Interpreter | Kind::Relay | Kind::Joiner) => {
                    self.guess(&mut |shell| shell.launch(&args[at..]))?
                }
                _ if hole::is_made_from_sign(word) => {
                    self.guess(&mut |shell| shell.report(shell.watchlist.suspect(rest, true), rest))?
                }
                _ if self.functions.contains_key(word) => {
                    return self.guess(&mut |shell| shell.invoke(&args[at..])).map(|()| own.min(at));
                }
                _ if at > 0 && TEXT_FLAGS.contains(&args[at - 1]) && self.watchlist.is_tainted(word) => {
                    self.guess(&mut |shell| shell.child_shell(word, "sh", &[]))?;
                }
                _ => continue,
            }
            own = own.min(at);
        }
        Ok(own)
    }

    /// A command whose name is not known until it runs.
    fn unknown_name(&mut self, word: &'a str, args: &[&'a str]) -> Walk {
        let is_tainted = self.watchlist.is_tainted(word);
        if is_tainted && self.is_tainted && !self.context.is_guess {
            match args.first().is_some_and(|first| hole::is_known(first)) {
                true => self.report(self.watchlist.suspect(args, true), args)?,
                false => self.watcher.doubt(Doubt::UnknownCommand),
            }
        } else if is_tainted || self.is_tainted {
            self.guess(&mut |shell| shell.report(shell.watchlist.suspect(args, is_tainted), args))?;
        }
        // Any file written to an unknown path could be this one, which matters only if it has a sign.
        if self.context.is_evaluated && (args.is_empty() || word.contains('=')) {
            self.variables.doubt_all();
        }
        if hole::is_unknown(word) && !self.files.may_have_written_sign(self.path(word)) {
            self.unknown_program(args)
        } else {
            self.script_file(word, args, None)
        }
    }

    fn wrapper(&mut self, name: &str, program: &Program, args: &[&'a str]) -> Walk {
        let (mut parsed, mut command) = program.flags.leading(args);
        for expected in program.lead.split_terminator(' ') {
            match command.split_first() {
                Some((word, rest)) if expected == "_" || expected.split('|').any(|one| one == *word) => {
                    let (more, rest) = program.flags.leading(rest);
                    parsed.flags.extend(more.flags);
                    command = rest;
                }
                _ => return self.unknown_program(args),
            }
        }
        // Tools that load an environment take their own operands up to a `--`.
        if program.lead.starts_with(char::is_alphabetic)
            && let Some(at) = args.iter().position(|arg| *arg == "--")
            && command.first().is_some_and(|first| watched_kind(first, self.watchlist).is_none())
        {
            command = &args[at + 1..];
        }
        match name {
            "command" if parsed.has("v") || parsed.has("V") => return self.launch(&[&["which"], command].concat()),
            "command" | "builtin" => return self.launch(command),
            _ => {}
        }
        let split = parsed
            .value("split-string")
            .map(|text| shlex::split(text).unwrap_or_else(|| vec![self.watchlist.made_from([text]).into()]));
        let split: Vec<&str> = split.iter().flatten().map(|word| &*self.arena.alloc_str(word)).collect();
        let command = [&split, command].concat();
        let mut run = |shell: &mut Self| {
            let is_env = matches!(name, "env" | "genv");
            // `env -i` starts with no variables, and which ones `sudo` keeps is up to its configuration.
            let is_cleared =
                is_env && (parsed.has("i") || parsed.has("ignore-environment") || command.first() == Some(&"-"));
            if is_cleared || matches!(name, "sudo" | "doas") {
                for variable in shell.variables.exports().into_iter().filter(|name| !matches!(*name, "HOME" | "PWD")) {
                    shell.variables.export(variable, is_cleared.then_some(false));
                }
            }
            parsed.values("unset").for_each(|variable| shell.variables.export(variable, Some(false)));
            if let Some(folder) = parsed.value("chdir") {
                shell.builtin("cd", &[folder])?;
            }
            let mut command = command.strip_prefix(&["-"]).unwrap_or(&command);
            while let Some((variable, value)) = command.first().and_then(|word| word.split_once('='))
                && (name_length(variable) == variable.len() || !hole::is_known(variable))
            {
                shell.variables.set(variable, &[value]);
                shell.variables.export(variable, Some(true));
                command = &command[1..];
            }
            match command {
                // `sudo -s` and `flock FILE -c TEXT` start a shell.
                [] if name == "sudo" && (parsed.has("s") || parsed.has("i")) => shell.shell_program(&[]),
                [text] | [text, _]
                    if text.contains(' ')
                        && shell.watchlist.is_tainted(text)
                        && !shell.watchlist.main_programs().contains(&&*program_name(text)) =>
                {
                    shell.child_shell(text, "sh", &[])
                }
                [] if is_env && !is_cleared => shell.print(files::ENVIRONMENT),
                [] => parsed.value("command").map_or(Ok(()), |text| shell.child_shell(text, "sh", &[])),
                _ => shell.launch(command),
            }
        };
        match name {
            "setsid" => self.detached(&mut run),
            "sudo" if parsed.has("b") || parsed.has("background") => self.detached(&mut run),
            "exec" if command.first().is_some_and(|first| !hole::is_unknown(first)) => {
                self.subshell(&mut run).and_then(|()| jumps::exit(self))
            }
            _ => self.subshell(&mut run),
        }
    }

    pub fn relay(&mut self, args: &[&'a str]) -> Walk {
        let input = self.known_input()?;
        for text in
            args.iter().chain([&input]).filter(|text| text.contains([' ', '\n']) && self.watchlist.is_tainted(text))
        {
            self.with(
                |context| context.stdin = files::UNKNOWN,
                |shell| shell.detached(&mut |shell| shell.child_shell(text, "sh", &[])),
            )?;
        }
        self.with(|context| context.stdin = files::UNKNOWN, |shell| shell.unknown_program(args))
    }

    /// git runs shell text for an alias that starts with `!`, and for a few of its subcommands.
    fn git(&mut self, program: &Program, args: &[&'a str]) -> Walk {
        let (parsed, command) = program.flags.leading(args);
        let [subcommand, rest @ ..] = command else { return Ok(()) };
        if let ("config", [.., key, value]) = (*subcommand, rest) {
            self.aliases.insert(self.arena.alloc_str(&["git ", key].concat()), value);
        }
        let key = ["git alias.", subcommand].concat();
        let given = parsed.values("c").find_map(|setting| setting.strip_prefix(&key[4..])?.strip_prefix('='));
        if let Some(alias) = given.or(self.aliases.get(key.as_str()).copied()) {
            let line = alias
                .strip_prefix('!')
                .map_or_else(|| ["git ", alias, " \"$@\""].concat(), |text| [text, " \"$@\""].concat());
            self.once(0, &[&[alias], rest].concat(), &mut |shell| {
                shell.child_shell(shell.arena.alloc_str(&line), "sh", rest)
            })?;
        }
        if self.is_tainted && matches!(*subcommand, "rebase" | "submodule" | "bisect" | "filter-branch" | "difftool") {
            let texts: Vec<_> = rest.iter().map(|arg| arg.strip_prefix("--exec=").unwrap_or(arg)).collect();
            self.with(|context| context.is_in_loop = true, |shell| shell.relay(&texts))?;
        }
        self.subshell(&mut |shell| {
            parsed.values("C").try_for_each(|folder| shell.builtin("cd", &[folder]).map(drop))?;
            if shell.watchlist.watches("git") { shell.report("git", command) } else { Ok(()) }
        })?;
        if GIT_EDITS.contains(subcommand) {
            // A new branch changes no file, and any other checkout may change all of them.
            let is_new_branch =
                matches!(rest, ["-b" | "-B" | "-c" | "-C", _]) && matches!(*subcommand, "checkout" | "switch");
            self.may_edit(if is_new_branch { &[] } else { &["."] }, Reach::Nearby, false);
            self.may_edit(rest, Reach::Direct, false);
        }
        self.print_unknown(rest)
    }
}
