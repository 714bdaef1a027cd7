//! Gathers git's settings in git's order: the system's, the person's, the repository's, then the environment's.

use super::config::{Config, Setting, is_true};
use super::discovery::{self, Folders, inside};
use super::{MAX_CONFIG, Uncertainty, includes, syntax};
use crate::shell::{Call, Change, Partial, literal};

/// git's own limit on includes within includes.
const MAX_DEPTH: usize = 10;
/// The most settings that are taken from `GIT_CONFIG_KEY_0` and so on.
const MAX_NUMBERED: usize = 64;

struct Loader<'l, 'c, 'a> {
    call: &'l mut Call<'c, 'a>,
    folders: Option<Folders<'a>>,
    config: Config<'a>,
}

pub fn config<'a>(call: &mut Call<'_, 'a>, folders: Result<Folders<'a>, Uncertainty>) -> Config<'a> {
    let config = Config { arena: call.arena(), settings: Vec::new(), gap: folders.err() };
    let mut loader = Loader { call, folders: folders.ok(), config };
    for path in personal_files(loader.call) {
        loader.add_file(path, 0, None);
    }
    if let Ok(Folders { own, common }) = folders {
        loader.add_file(inside(loader.call, common, "config"), 0, None);
        if loader.config.is_on("extensions", None, "worktreeconfig") {
            loader.add_file(inside(loader.call, own, "config.worktree"), 0, None);
        }
    }
    loader.add_changes();
    loader.add_environment();
    loader.config
}

/// The files that apply in every repository.
fn personal_files<'a>(call: &Call<'_, 'a>) -> Vec<Partial<'a>> {
    let given = |name| call.variable(name).map(|path| call.path(call.folder(), path));
    let (home, under) = (given("HOME"), |folder: Option<Partial>, path| Some(inside(call, folder?, path)));
    let has_system = !call.variable("GIT_CONFIG_NOSYSTEM").is_some_and(|value| is_true(&value));
    let system = has_system.then(|| given("GIT_CONFIG_SYSTEM").unwrap_or(literal("/etc/gitconfig")));
    let global = match given("GIT_CONFIG_GLOBAL") {
        None => [
            under(given("XDG_CONFIG_HOME"), "git/config").or_else(|| under(home, ".config/git/config")),
            under(home, ".gitconfig"),
        ],
        path => [path, None],
    };
    [system].into_iter().chain(global).flatten().collect()
}

impl<'a> Loader<'_, '_, 'a> {
    fn note_gap(&mut self, why: Uncertainty) {
        self.config.gap.get_or_insert(why);
    }

    /// A file's settings. A file that is missing has none.
    fn read(&mut self, path: Partial<'a>) -> Vec<Setting<'a>> {
        let text = discovery::text(self.call.look(path, MAX_CONFIG));
        let parsed = text.and_then(|text| {
            let text = Some(text.unwrap_or_default()).filter(|text| self.call.spare(text.len()));
            text.and_then(|text| syntax::parse(self.call.arena(), text)).ok_or(Uncertainty::Configuration)
        });
        parsed.map_err(|why| self.note_gap(why)).unwrap_or_default()
    }

    fn add_file(&mut self, path: Partial<'a>, depth: usize, doubt: Option<Uncertainty>) {
        for setting in self.read(path) {
            self.add(Setting { doubt, ..setting }, path, depth);
        }
    }

    /// Adds a setting from the file at `source`, with the file that it includes, if any.
    fn add(&mut self, setting: Setting<'a>, source: Partial<'a>, depth: usize) {
        self.config.settings.push(setting);
        if !setting.is(if setting.subsection.is_some() { "includeif" } else { "include" }, "path") {
            return;
        }
        let Some(path) = includes::path(self.call, source, setting.value).filter(|_| depth < MAX_DEPTH) else {
            return self.note_gap(setting.doubt.unwrap_or(Uncertainty::Configuration));
        };
        let applies = match setting.subsection {
            None => Some(true),
            // Most such files only say who the person is, and a condition takes more files to settle.
            Some(_) if self.read(path).iter().all(includes::is_of_no_interest) => Some(false),
            Some(condition) => self.folders.and_then(|folders| includes::holds(self.call, folders, source, condition)),
        };
        if applies != Some(false) {
            self.add_file(path, depth + 1, setting.doubt.or(applies.is_none().then_some(Uncertainty::Configuration)));
        }
    }

    /// What the command has set so far.
    fn add_changes(&mut self) {
        for note in self.call.notes().to_vec() {
            let Change::Setting { key, value } = note.change else { continue };
            if !self.call.spare(self.config.size() * 8) {
                return self.note_gap(Uncertainty::Changed);
            }
            let is_sure = self.call.is_sure_of(&note) && key.is_known() && !value.is_unknown();
            let setting = Setting::new(key, value, (!is_sure).then_some(Uncertainty::Changed));
            if setting.is("include", "path") || setting.is("includeif", "path") {
                self.note_gap(Uncertainty::Changed);
            }
            // With one remote, a branch can come to track no other.
            let is_moot = setting.section == "branch"
                && setting.name == "remote"
                && !is_sure
                && self.config.remotes().is_ok_and(|names| names.len() == 1);
            if !is_moot {
                self.config.replace(setting);
            }
        }
    }

    /// git passes `-c` on in `GIT_CONFIG_PARAMETERS`, and so does the walk.
    fn add_environment(&mut self) {
        let (call, mut pairs) = (&*self.call, Vec::new());
        let unknown = (Partial::UNKNOWN, Partial::UNKNOWN);
        match call.variable("GIT_CONFIG_COUNT").map_or(Ok(0), |count| count.parse()) {
            Ok(count @ 0..=MAX_NUMBERED) => pairs.extend((0..count).map(|at| {
                let part = |name| call.variable(&format!("GIT_CONFIG_{name}_{at}")).unwrap_or(Partial::UNKNOWN);
                (part("KEY"), part("VALUE"))
            })),
            _ => pairs.push(unknown),
        }
        if let Some(text) = call.variable("GIT_CONFIG_PARAMETERS") {
            let words = text.shell_words(call.arena()).unwrap_or_else(|| vec![Partial::UNKNOWN]);
            pairs.extend(words.into_iter().map(|word| match word.split_once('=') {
                None if word.is_known() => (word, literal("true")),
                pair => pair.unwrap_or(unknown),
            }));
        }
        for (key, value) in pairs {
            self.add(Setting::new(key, value, None), Partial::UNKNOWN, 0);
        }
    }
}
