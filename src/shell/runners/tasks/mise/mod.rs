//! mise: its command line, and the tasks that a goal leads to.

mod config;
mod toml;

use super::files;
use super::steps::{self, Allowance, MAX_DEPTH, Step};
use crate::shell::eval::{Shell, io, resolve};
use crate::shell::limits::{Stop, Walk};
use crate::shell::runners::programs::Program;
use crate::shell::runners::{unknown, wrappers};
use crate::shell::{Partial, literal};
use bumpalo::Bump;
use config::{Config, Task};

/// mise's own commands. Any other word is a task.
const COMMANDS: &str = "activate alias b backends bin-paths cache completion config cfg current deactivate doctor dr edit en \
    env e fmt generate gen help hook-env i implode install install-into latest link list lock ls ls-remote mcp outdated \
    plugin plugins p prune registry reshim search self-update set settings shell sh sync tasks t tool trust uninstall unset \
    unuse up upgrade use u v version where which";

/// One run of mise.
struct Mise<'s, 'a, 'w> {
    shell: &'s mut Shell<'a, 'w>,
    arena: &'a Bump,
    allowance: Allowance,
    folder: Partial<'a>,
    skips_dependencies: bool,
    configs: Vec<Config<'a>>,
    texts: Vec<Partial<'a>>,
    /// A file has yet to be fetched, so the folders above are not searched in this reading.
    is_waiting: bool,
    /// Each task that has run, as its name and its arguments.
    done: Vec<Vec<Partial<'a>>>,
    steps: Vec<Step<'a>>,
}

pub fn run<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (mut parsed, words) = program.flags.leading(args);
    let (more, words) = match words {
        [verb, ..] if *verb == "exec" || *verb == "x" => {
            // The words before `--` are tools to put on the `PATH`.
            let end = words.iter().position(|word| *word == "--").unwrap_or(1);
            let is_kept =
                |at: &usize| !(1..end).contains(at) || words[*at].starts_with('-') || words[at - 1].starts_with('-');
            let kept = Vec::from_iter((0..words.len()).filter(is_kept).map(|at| words[at]));
            return wrappers::wrapper(shell, "mise", program, &[&args[..args.len() - words.len()], &kept].concat());
        }
        [tasks, verb, rest @ ..] if *tasks == "tasks" && (*verb == "run" || *verb == "r") => {
            program.flags.leading(rest)
        }
        [verb, rest @ ..] if matches!(verb.as_str(), "run" | "r" | "watch" | "w") => program.flags.leading(rest),
        [verb, ..] if !COMMANDS.split(' ').any(|own| *verb == own) => program.flags.leading(words),
        _ => return unknown::program(shell, args),
    };
    parsed.flags.extend(more.flags);
    if ["n", "dry-run", "h", "help"].iter().any(|flag| parsed.has(flag)) {
        return steps::run(shell, &[], &[], args);
    }
    let (arena, folder) = (shell.arena(), io::path(shell, parsed.value("cd").unwrap_or_default()));
    let (configs, texts, is_waiting, done, steps) = Default::default();
    let (allowance, skips_dependencies) = (Allowance::FULL, parsed.has("skip-deps"));
    let mut mise =
        Mise { shell, arena, allowance, folder, skips_dependencies, configs, texts, is_waiting, done, steps };
    let planned = words.split(|word| *word == ":::").try_for_each(|words| mise.invoke(words, 0));
    let Mise { steps, texts, .. } = mise;
    steps::recover(shell, planned, &texts)?;
    steps::run(shell, &[&[literal("mise run")], &words[..words.len().min(1)]].concat(), &steps, args)
}

impl<'a> Mise<'_, 'a, '_> {
    fn spend(&mut self, units: usize) -> Walk {
        self.allowance.spend(self.shell.budget(), units)
    }

    /// Runs the tasks that the first word means, with the others as their arguments.
    fn invoke(&mut self, words: &[Partial<'a>], depth: usize) -> Walk {
        let (name, args) = words.split_first().map_or((literal("default"), words), |(name, args)| (*name, args));
        let args = args.strip_prefix(&[literal("--")]).unwrap_or(args);
        if depth > MAX_DEPTH {
            return Err(Stop::Nesting);
        } else if name.is_unknown() && (depth > 0 || !steps::is_any_goal(self.shell, name)) {
            return Ok(());
        }
        for task in self.find(name)? {
            let run = [&[task.name], &Vec::from_iter(task.values("file"))[..], args].concat();
            self.spend(self.done.len() * 4)?;
            if !self.done.contains(&run) {
                self.done.push(run);
                self.others(&task, "depends", depth)?;
                self.commands(&task, args, !name.is_known())?;
                self.others(&task, "run", depth)?;
                self.others(&task, "depends_post", depth)?;
            }
        }
        Ok(())
    }

    /// Runs the tasks that a key names, as `"build --fast"` or as `{ task = "build", args = ["--fast"] }`.
    fn others(&mut self, task: &Task<'a>, key: &str, depth: usize) -> Walk {
        let mut lines = Vec::<Vec<Partial>>::new();
        for &(keys, value) in task
            .entries
            .iter()
            .filter(|(keys, _)| keys.first() == Some(&key) && (key == "run" || !self.skips_dependencies))
            .collect::<Vec<_>>()
        {
            let value = self.rendered(task, value, &[], 0)?;
            match (&keys[1..], lines.last_mut()) {
                (["args"], Some(line)) => line.push(value),
                ([], _) if key == "run" => {}
                ([] | ["task" | "tasks"], _) => lines.extend(value.shell_words(self.arena)),
                _ => {}
            }
        }
        for line in &lines {
            let start = line.iter().take_while(|word| word.contains('=')).count();
            self.invoke(&line[start..], depth + 1)?;
        }
        Ok(())
    }

    fn commands(&mut self, task: &Task<'a>, args: &[Partial<'a>], is_optional: bool) -> Walk {
        let (arena, mut environment) = (self.arena, Vec::new());
        for name in ["MISE_PROJECT_ROOT", "MISE_CONFIG_ROOT"] {
            environment.push((literal(name), task.root));
        }
        let entries = self.configs.iter().rev().flat_map(|config| &config.entries).chain(&task.entries);
        for (keys, value) in Vec::from_iter(entries.filter(|(keys, _)| keys.first() == Some(&"env")).copied()) {
            if let [_, name] | [_, name, "value"] = *keys {
                environment.push((Partial::from_walk(name), self.rendered(task, value, &[], 0)?));
            }
        }
        // The variables that `usage` makes of the arguments are not worked out.
        let folder = self.rendered(task, task.values("dir").next().unwrap_or_default(), &[], 0)?;
        let shell = task.values("shell").next().and_then(|shell| shell.shell_words(arena)).unwrap_or_default();
        let step = Step {
            name: task.name,
            folder: resolve(arena, task.root, folder),
            environment: arena.alloc_slice_copy(&environment),
            is_optional,
            ..Step::default()
        };
        let count = task.values("run").count();
        for (at, text) in task.values("run").enumerate() {
            let is_last = at + 1 == count && !["arg(", "option(", "flag("].iter().any(|call| text.contains(call));
            let (text, own) = (self.rendered(task, text, args, 0)?.trim(), if is_last { args } else { &[] });
            let (text, args) = match text.starts_with("#!") {
                true => (text, &*arena.alloc_slice_copy(own)),
                false => (
                    steps::with_arguments(arena, text, if task.values("usage").next().is_some() { &[] } else { own }),
                    &[][..],
                ),
            };
            self.steps.push(Step {
                readings: vec![text],
                args,
                interpreter: arena.alloc_slice_copy(&shell),
                ..step.clone()
            });
        }
        for path in task.values("file") {
            let path = resolve(arena, task.root, self.rendered(task, path, &[], 0)?);
            self.steps.push(Step {
                readings: vec![path],
                args: arena.alloc_slice_copy(args),
                is_path: true,
                ..step.clone()
            });
        }
        Ok(())
    }

    /// Text with values in place of its `{{…}}`. Both sides of a `{% if %}` are kept.
    fn rendered(
        &mut self,
        task: &Task<'a>,
        mut rest: Partial<'a>,
        args: &[Partial<'a>],
        depth: usize,
    ) -> Walk<Partial<'a>> {
        let mut parts = Vec::new();
        self.spend(20 + rest.len() / 2)?;
        while let Some(at) = rest.as_bytes().windows(2).position(|pair| matches!(pair, b"{{" | b"{%")) {
            let is_value = rest[at..].starts_with("{{");
            let Some((inner, after)) = rest.slice(at + 2..).split_around(if is_value { "}}" } else { "%}" }) else {
                break;
            };
            self.spend(40 + self.configs.iter().map(|config| config.entries.len()).sum::<usize>())?;
            let value = match inner
                .trim()
                .split_once('.')
                .map_or((inner.trim().as_str(), ""), |(table, key)| (table.as_str(), key.as_str()))
            {
                _ if !is_value => Some(Partial::EMPTY),
                ("config_root", "") => Some(task.root),
                ("cwd", "") => Some(files::current_folder(self.shell)),
                (table @ ("vars" | "env"), key) if depth < 4 => {
                    let mut entries = task.entries.iter().chain(self.configs.iter().flat_map(|config| &config.entries));
                    match entries.find(|(keys, _)| **keys == [table, key]) {
                        Some(&(_, text)) => Some(self.rendered(task, text, &[], depth + 1)?),
                        None => steps::given(self.shell, key),
                    }
                }
                _ => None,
            };
            let made = || self.shell.watchlist().made_from(args.iter().copied().chain([inner]));
            parts.extend([rest.slice(..at), value.unwrap_or_else(made)]);
            rest = after;
        }
        parts.push(rest);
        self.spend(parts.iter().map(|part| part.len() / 4).sum())?;
        Ok(Partial::concat(self.arena, &parts))
    }
}
