//! Turns a rule's recipe into steps.

use super::Make;
use super::expand::words;
use super::targets::Line;
use super::variables::Guard;
use crate::shell::limits::Walk;
use crate::shell::runners::programs::{Kind, kind_of};
use crate::shell::runners::tasks::steps::{self, Step};
use crate::shell::{Partial, literal};

impl<'a> Make<'_, 'a, '_> {
    /// The commands in one reading of a line, without their prefixes, and whether a failure of any is ignored.
    fn commands(&self, reading: Partial<'a>, starts_make: bool) -> (Vec<Partial<'a>>, bool) {
        let (mut commands, mut is_ignored, mut start) = (Vec::new(), false, 0);
        let ends = memchr::memchr_iter(b'\n', reading.as_bytes()).filter(|&at| !reading[..at].ends_with('\\'));
        for end in ends.chain([reading.len()]) {
            let line = reading.slice(std::mem::replace(&mut start, end + 1)..end);
            // A variable that nothing sets is most often empty here, as `$(Q)` and `$(SUDO)` are.
            let mut command =
                line.part(line.as_str().trim_start_matches(|c| "@-+ \t".contains(c) || Partial::WORDS.contains(c)));
            let prefix = &line[..line.len() - command.len()];
            if command.starts_with('/') && prefix.ends_with(&*Partial::WORDS) {
                command = line.slice(prefix.len() - Partial::WORDS.len()..);
            }
            is_ignored |= prefix.contains('-');
            if !command.is_empty() && (!self.is_dry || starts_make || prefix.contains('+')) {
                commands.push(command.replace(self.arena, "\\\n\t", literal("\\\n")));
            }
        }
        (commands, is_ignored)
    }

    /// Takes `$(PYTHON)` or the like at the start of a line, if nothing sets it, for the program of that name.
    fn with_named_program(&mut self, line: Partial<'a>) -> Partial<'a> {
        let start = line.len() - line.trim_start_matches(['@', '-', '+', ' ']).len();
        let Some((name, rest)) = line.slice(start..).strip_prefix("$(").and_then(|rest| rest.split_around(") ")) else {
            return line;
        };
        let program = name.to_ascii_lowercase();
        if !steps::is_followed(self.shell, &program)
            || self.parsed.variables.get(&name).is_some()
            || self.given(&name).is_some()
        {
            return line;
        }
        Partial::concat(
            self.arena,
            &[line.slice(..start), Partial::clean(self.arena, self.arena.alloc_str(&program)), literal(" "), rest],
        )
    }

    pub fn recipe(&mut self, place: usize, name: Partial<'a>, is_optional: bool) -> Walk {
        let mut lines = self.parsed.rules[place].recipe.clone();
        let is_one_shell = !self.rules_of(".ONESHELL").is_empty();
        if is_one_shell {
            let text = Partial::join(self.arena, &Vec::from_iter(lines.iter().map(|line| line.text)), "\n");
            lines = vec![Line {
                text,
                guards: lines.iter().map(|line| line.guards).find(|it| !it.is_empty()).unwrap_or_default(),
            }];
        }
        let mut steps = Vec::new();
        for Line { text, guards } in lines {
            let text = self.with_named_program(text);
            let starts_make = text.contains("$(MAKE)") || text.contains("${MAKE}");
            let (mut readings, mut is_optional) = (Vec::new(), is_optional || !guards.is_empty());
            // What an `$(eval …)` sets in a line that may be left out may not be set.
            self.guards = if is_optional && text.contains("eval") {
                self.arena.alloc([Guard { condition: self.tick(), holds: true }])
            } else {
                &[]
            };
            for reading in self.readings(text)? {
                self.spend(60 + reading.len() / 2)?;
                let (commands, is_ignored) = self.commands(reading, starts_make);
                // Each line of a variable has a shell of its own.
                let apart =
                    |command: &Partial<'a>| Partial::concat(self.arena, &[literal("( :\n"), *command, literal("\n)")]);
                let text = match commands.len() > 1 && !is_one_shell {
                    true => Partial::join(self.arena, &Vec::from_iter(commands.iter().map(apart)), "\n"),
                    false => Partial::join(self.arena, &commands, "\n"),
                };
                is_optional |= is_ignored || commands.len() != 1;
                readings.extend((!text.is_empty() && !readings.contains(&text)).then_some(text));
            }
            steps.extend((!readings.is_empty()).then_some((readings, is_optional)));
        }
        let (environment, shell) = (self.environment()?, self.value("SHELL")?);
        let program = words(shell).find(|word| matches!(kind_of(word), Some(Kind::Shell | Kind::Interpreter)));
        let interpreter =
            program.filter(|program| *program != "/bin/sh").map_or(&[][..], |it| self.arena.alloc([it, literal("-c")]));
        for (readings, is_optional) in steps {
            self.steps.push(Step {
                name,
                readings,
                folder: self.folder,
                environment,
                interpreter,
                is_optional,
                ..Step::default()
            });
        }
        Ok(())
    }
}
