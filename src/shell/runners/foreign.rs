//! Code in another language. It is not interpreted: where it can start a process, its strings and its
//! lists of strings are tried as commands, and the watchlist searches it for what it does by itself.

use super::literals::tokens;
use super::processes;
use super::programs::{program_name, source_file};
use crate::shell::Doubt;
use crate::shell::eval::edits::Reach;
use crate::shell::eval::files;
use crate::shell::eval::shell::Shell;
use crate::shell::limits::Walk;

impl<'a> Shell<'a, '_> {
    pub fn interpreter(&mut self, name: &str, args: &[&'a str]) -> Walk {
        let is_code_flag = |flag: &str| match flag.strip_prefix('-') {
            Some("-eval" | "-print") => true,
            Some(letters) => letters.len() <= 4 && letters.ends_with(['c', 'e', 'E', 'p', 'r']),
            None => flag == "eval",
        };
        let mut codes: Vec<&str> = args.windows(2).filter(|pair| is_code_flag(pair[0])).map(|pair| pair[1]).collect();
        let operand = args.iter().find(|arg| **arg == "-" || (!arg.starts_with('-') && **arg != "run"));
        let mut handed = args.to_vec();
        if name.ends_with("awk") {
            // awk only reads the files after its program, unless it is told otherwise.
            handed.retain(|arg| args.contains(&"inplace") || arg.contains('>'));
            codes = args.to_vec();
        } else if let Some(path) = source_file(args) {
            handed.retain(|arg| *arg != path);
            for located in self.locate(self.arena.alloc_str(&path))? {
                let code = self.code(located.stream)?.text;
                self.may_edit(&[code], Reach::Nearby, false);
                codes.push(code);
            }
        } else if matches!(operand, None | Some(&"-")) {
            let code = if self.is_tainted { self.code(self.context.stdin)?.text } else { self.known_input()? };
            handed.push(code);
            codes.push(code);
        }
        codes.into_iter().try_for_each(|code| self.foreign_code(name, code))?;
        let edits_in_place =
            matches!(name, "perl" | "ruby") && args.iter().any(|arg| arg.starts_with('-') && arg.contains('i'));
        let own = self.follow_arguments(args)?;
        handed.retain(|arg| !args[own..].contains(arg));
        self.may_edit(&handed, Reach::Direct, edits_in_place);
        self.print_filtered(&[], args)
    }

    pub fn foreign_code(&mut self, interpreter: &str, code: &'a str) -> Walk {
        self.budget.spend(code.len() / 32)?;
        // A file this large is a bundle or a library, which is out of sight as a compiled program is.
        if code.len() > crate::shell::limits::MAX_BYTES || !self.watchlist.has_sign(code) {
            return Ok(());
        }
        self.is_tainted = true;
        self.budget.spend(code.len())?;
        let language = program_name(interpreter);
        let tokens = tokens(code, matches!(&*language, "node" | "nodejs" | "deno" | "bun" | "tsx" | "ts-node" | "zx"));
        if self.watchlist.is_suspect_code(&tokens) {
            self.watcher.doubt(Doubt::ForeignCode { language: language.to_string() });
        }
        let commands = processes::commands(&tokens, &language, self.watchlist, &mut self.budget)?;
        for command in commands {
            let argv: Vec<&str> = command.iter().map(|word| &*self.arena.alloc_str(word)).collect();
            let enter = |context: &mut crate::shell::eval::shell::Context| {
                (context.stdin, context.site) = (files::UNKNOWN, code.as_ptr().addr())
            };
            self.with(enter, |shell| shell.guess(&mut |shell| shell.launch(&argv)))?;
        }
        Ok(())
    }
}
