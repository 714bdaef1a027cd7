//! Finds a mise task: in a configuration file, or as a script in a folder of tasks.

use super::Mise;
use super::toml::{self, Entry};
use crate::shell::eval::resolve;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files::{self, Search};
use crate::shell::runners::tasks::steps;
use crate::shell::{Partial, literal};

/// A folder's configuration files, strongest first. The others are read only for a task that the usual ones lack.
const USUAL: &str = "mise.local.toml mise.toml .mise.toml";
const OTHERS: &str = ".mise.local.toml .config/mise.toml .config/mise/config.toml mise/config.toml .mise/config.toml";
const TASK_FOLDERS: &str = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks";

/// One configuration file.
#[derive(Debug)]
pub struct Config<'a> {
    path: Partial<'a>,
    /// The folder that it is for.
    pub root: Partial<'a>,
    pub entries: Vec<Entry<'a>>,
}

#[derive(Debug)]
pub struct Task<'a> {
    pub name: Partial<'a>,
    pub root: Partial<'a>,
    /// Its settings, by their keys within the task.
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Task<'a> {
    pub fn values(&self, key: &str) -> impl Iterator<Item = Partial<'a>> {
        self.entries.iter().filter(move |(keys, _)| **keys == [key]).map(|(_, value)| *value)
    }
}

impl<'a> Mise<'_, 'a, '_> {
    fn entries(&mut self, text: &'a str) -> Walk<Vec<Entry<'a>>> {
        toml::entries(self.arena, text, &mut |units| self.spend(units))
    }

    /// Reads a file once. `table` is the keys that all of its own are under.
    fn load(&mut self, root: Partial<'a>, name: Partial<'a>, table: &[&'a str]) -> Walk {
        let path = resolve(self.arena, root, name);
        self.spend(40 + self.configs.len() * 4)?;
        if self.configs.iter().any(|config| config.path == path) {
            return Ok(());
        }
        match files::within(self.shell, root, &[name])? {
            Search::Found(file) => {
                self.texts.push(file.text);
                self.spend(file.text.len())?;
                let mut entries = self.entries(steps::without_holes(self.arena, file.text))?;
                for (keys, _) in entries.iter_mut().filter(|_| !table.is_empty()) {
                    *keys = self.arena.alloc_slice_copy(&[table, keys].concat());
                }
                self.configs.push(Config { path, root, entries });
            }
            Search::Unread => self.is_waiting = true,
            Search::Missing => {}
        }
        Ok(())
    }

    /// The tasks in the files read so far that a name, an alias or a pattern means.
    fn configured(&mut self, pattern: Partial<'a>) -> Walk<Vec<Task<'a>>> {
        let count: usize = self.configs.iter().map(|config| config.entries.len()).sum();
        self.spend(count * if pattern.contains('*') || !pattern.is_known() { 200 } else { 10 })?;
        let mut tasks = Vec::<Task>::new();
        for Config { root, entries, .. } in &self.configs {
            for &(keys, value) in entries {
                let ["tasks", name, inner @ ..] = keys else { continue };
                let is_meant = files::fits(pattern, name) || (inner == ["alias"] && value == pattern);
                if is_meant && !tasks.iter().any(|task| task.name == *name) {
                    let own = entries.iter().filter(|(keys, _)| keys.starts_with(&["tasks", name]));
                    let own =
                        own.map(|&(keys, value)| (if keys.len() == 2 { &["run"][..] } else { &keys[2..] }, value));
                    tasks.push(Task { name: Partial::from_walk(name), root: *root, entries: own.collect() });
                }
            }
        }
        self.spend(count * tasks.len()).map(|()| tasks)
    }

    /// The scripts that a name means, with the settings of their `#MISE` lines.
    fn scripts(&mut self, root: Partial<'a>, name: Partial<'a>) -> Walk<Vec<Task<'a>>> {
        let arena = self.arena;
        let entries = self.configs.iter().filter(|config| config.root == root).flat_map(|config| &config.entries);
        let included = entries.filter(|(keys, _)| *keys == ["task_config", "includes"]).map(|(_, value)| *value);
        let (mut tasks, path) = (Vec::new(), name.replace(arena, ":", literal("/")));
        for folder in Vec::from_iter(included.chain(literal(TASK_FOLDERS).split(' '))) {
            if folder.ends_with(".toml") {
                self.load(root, folder, &["tasks"])?;
                continue;
            }
            // A script may have any extension, so its folder is listed.
            let start = resolve(arena, resolve(arena, root, folder), path);
            let mut paths = files::glob(self.shell, root, Partial::concat(arena, &[start, literal("*")]))?;
            paths.retain(|path| {
                name.contains('*')
                    || path.strip_prefix(&start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            });
            paths.extend(paths.contains(&start).then(|| resolve(arena, start, literal("_default"))));
            paths.extend((!paths.contains(&start) && self.shell.may_have_changed(start)).then_some(start));
            self.is_waiting |= self.shell.is_waiting();
            for path in paths {
                let Search::Found(file) = files::first(self.shell, &[root], &[path])? else { continue };
                self.spend(file.text.len() / 4)?;
                let marks = ["#MISE ", "# [MISE] ", "#[MISE] ", "//MISE ", "# mise "];
                let header = file.text.lines().filter_map(|line| marks.iter().find_map(|mark| line.strip_prefix(mark)));
                let header = Partial::join(arena, &Vec::from_iter(header), "\n");
                self.spend(header.len())?;
                let mut entries = self.entries(steps::without_holes(arena, header))?;
                entries.push((&["file"], path));
                tasks.push(Task { name, root, entries });
            }
        }
        Ok(tasks)
    }

    /// The tasks that a name means in the nearest folder that has any, or else in the person's own configuration.
    pub fn find(&mut self, name: Partial<'a>) -> Walk<Vec<Task<'a>>> {
        let home = self.shell.variables().text("HOME");
        let mut tasks = Vec::new();
        for root in
            [vec![self.folder], files::above(self.shell, self.folder), Vec::from_iter(home.is_known().then_some(home))]
                .concat()
        {
            for names in [USUAL, OTHERS] {
                literal(names).split(' ').try_for_each(|name| self.load(root, name, &[]))?;
                tasks = if names == OTHERS { self.scripts(root, name)? } else { Vec::new() };
                tasks.extend(self.configured(name)?);
                let is_found = !tasks.is_empty() && (names == OTHERS || !name.contains('*'));
                if is_found || self.is_waiting {
                    return Ok(tasks);
                }
            }
        }
        Ok(tasks)
    }
}
