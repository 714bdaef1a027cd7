//! The builtins that change the shell's own state: variables, arguments, the folder and aliases.

use super::variables::{INHERITED, Value, Values, weight};
use super::walk::Shell;
use crate::shell::flags::Flags;
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Part, Word, bare, is_assignment, name_length};

/// Whether programs run a variable of this name as a command.
fn names_a_command(name: &str) -> bool {
    ["PAGER", "BROWSER", "EDITOR", "VISUAL", "_COMMAND"].iter().any(|end| name.ends_with(end))
}

impl<'a> Shell<'a, '_> {
    /// Carries out an assignment, and answers with the variable and what it held.
    pub fn assign(&mut self, word: Word<'a>, exports: bool) -> Walk<(&'a str, Values<'a>)> {
        let [Part::Bare(first), ..] = word else { return Ok(("_", self.variables.get("_"))) };
        let name = &first[..name_length(first)];
        let earlier = self.variables.get(name);
        let values = self.each_choice(&mut |shell| shell.assigned(name, word))?;
        self.budget.spend(values.iter().map(|value| weight(value)).sum())?;
        self.variables.set_any(name, values);
        if exports {
            self.variables.exported.push(name);
        }
        if exports && names_a_command(name) && self.is_signed {
            self.guess(&mut |shell| shell.child_shell(shell.variables.text(name), "sh", &[hole::ONE]))?;
        }
        Ok((name, earlier))
    }

    fn assigned(&mut self, name: &'a str, word: Word<'a>) -> Walk<Value<'a>> {
        let earlier = |shell: &mut Self| shell.chosen(name).map(|value| if value == INHERITED { &[] } else { value });
        if let [Part::Bare(target), Part::Array(elements)] = word {
            let kept = if target.ends_with("+=") { earlier(self)? } else { &[] };
            let keyless = |element: &'a str| {
                element.strip_prefix('[').and_then(|rest| rest.split_once("]=")).map_or(element, |(_, value)| value)
            };
            let added: Vec<_> = self.fields(elements)?.into_iter().map(keyless).collect();
            return Ok(self.arena.alloc_slice_copy(&[kept, &added].concat()));
        }
        let (target, mut text) = self.text(word)?.split_once('=').unwrap_or_default();
        if matches!(word, [Part::Bare(first), ..] if first.starts_with(&[target, "=~/"].concat())) {
            text = self.arena.alloc_str(&[self.variables.text("HOME"), &text[1..]].concat());
        }
        if target == name {
            return Ok(self.arena.alloc([text]));
        }
        let mut elements = earlier(self)?.to_vec();
        let index = target[name.len()..].trim_matches(['[', ']', '+']);
        match elements.get_mut(if index.is_empty() { 0 } else { index.parse().unwrap_or(usize::MAX) }) {
            Some(element) if target.ends_with('+') => {
                self.budget.copy(element.len())?;
                *element = self.arena.alloc_str(&[element, text].concat());
            }
            Some(element) => *element = text,
            None => elements.push(text),
        }
        Ok(self.arena.alloc_slice_copy(&elements))
    }

    /// `export`, `local` and their kin, whose arguments are assignments. Answers whether `name` is one.
    pub fn declare(&mut self, name: &str, words: &'a [Word<'a>]) -> Walk<bool> {
        if !matches!(name, "export" | "local" | "declare" | "typeset" | "readonly") {
            return Ok(false);
        }
        let has = |letter| {
            words
                .iter()
                .take(4)
                .filter_map(|word| bare(word))
                .any(|word| word.starts_with('-') && word.contains(letter))
        };
        let exports = name == "export" || has('x');
        let is_local = !matches!(name, "export" | "readonly") && !self.running.is_empty() && !has('g');
        for word in words {
            let (variable, earlier) = if is_assignment(word) {
                self.assign(word, exports)?
            } else {
                let text = self.loosely(&mut |shell| shell.text(word))?;
                let (variable, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
                let earlier = self.variables.get(variable);
                match value {
                    _ if text.starts_with('-') => continue,
                    Some(value) => self.variables.set(variable, &[value]),
                    None if has('f') => self.export_function(variable),
                    None if is_local => self.variables.set(variable, &[]),
                    None => {}
                }
                self.variables.exported.extend(exports.then_some(variable));
                (variable, earlier)
            };
            if has('n') && name != "export" {
                self.variables.set_all(variable, self.variables.get(self.variables.text(variable)));
            }
            self.locals.extend(is_local.then_some((variable, earlier)));
        }
        Ok(true)
    }

    /// Runs a builtin. Answers whether `name` is one.
    pub fn builtin(&mut self, name: &str, args: &[&'a str]) -> Walk<bool> {
        let operands = Flags::NONE.leading(args).1;
        match name {
            "cd" | "pushd" | "popd" => {
                let folder = match (name, operands) {
                    ("popd", _) | (_, ["-", ..]) => self.variables.text("OLDPWD"),
                    (_, []) => self.variables.text("HOME"),
                    (_, [folder, ..]) => self.path(folder),
                };
                self.budget.scan(folder.len())?;
                self.variables.set_all("OLDPWD", self.variables.get("PWD"));
                self.variables.set("PWD", &[folder]);
            }
            "set" => match (Flags { valued: "-o", switches: "" }).leading(args).1 {
                [first, ..] if first.starts_with('+') => {}
                [] if args.last() != Some(&"--") => {}
                operands => self.variables.set("@", operands),
            },
            "shift" => self.shift(operands.first().map_or(Some(1), |count| count.parse().ok()))?,
            "unset" => operands.iter().for_each(|name| {
                self.undefine(name);
                self.variables.set(name, &[]);
            }),
            "read" | "mapfile" | "readarray" => self.read(name, args)?,
            "getopts" => {
                args.iter().skip(1).take(1).chain(&["OPTARG"]).for_each(|name| self.variables.set(name, &[hole::ONE]))
            }
            "alias" => self.aliases.extend(operands.iter().filter_map(|one| one.split_once('='))),
            "eval" => self.evaluate(self.arena.alloc_str(&args.strip_prefix(&["--"]).unwrap_or(args).join(" ")))?,
            "trap" if operands.len() > 1 => {
                let changes = self.branch(&mut |shell| shell.evaluate(operands[0]))?;
                self.join(&[Vec::new(), changes])?;
            }
            "source" | "." if !operands.is_empty() => self.source(operands[0], &operands[1..])?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn shift(&mut self, count: Option<usize>) -> Walk {
        let mut shifted = Vec::new();
        for args in self.variables.get("@") {
            self.budget.spend(weight(args))?;
            let most = args.iter().take_while(|arg| **arg != hole::MANY).count();
            match count.filter(|_| !self.context.is_in_loop) {
                Some(count) => shifted.push(&args[count.min(most)..]),
                None => shifted.extend((most.min(1)..=most).map(|count| &args[count..])),
            }
        }
        self.variables.set_any("@", shifted);
        Ok(())
    }

    /// `read` and `mapfile`. A file on disk is not fetched for them: its lines are unknown.
    fn read(&mut self, builtin: &str, args: &[&'a str]) -> Walk {
        let valued = if builtin == "read" { "-a -d -i -n -N -p -t -u" } else { "-d -n -O -s -u -C -c" };
        let (parsed, names) = Flags { valued, switches: "" }.leading(args);
        let input = if parsed.has("u") { hole::ONE } else { self.known_input()? };
        let is_whole = parsed.value("d") == Some("");
        let lines: Vec<&str> = if is_whole { vec![input] } else { input.lines().collect() };
        self.budget.scan(input.len() * (1 + names.len()))?;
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
                let known = line.trim_ascii().splitn(names.len(), separates).nth(index);
                &self.arena.alloc([known.unwrap_or_else(|| hole::made_from([*line]))])[..]
            };
            let values: Vec<_> = lines.iter().map(field).collect();
            self.variables.set_any(name, if values.is_empty() { vec![&[""][..]] } else { values });
        }
        Ok(())
    }
}
