//! Which shell the host runs commands in, and the files that say what the person has defined there.
//!
//! The host starts a login shell, sources `~/.zshrc` or `~/.bashrc`, and saves the result as a snapshot that every command
//! sources. It does so as the first command starts, so until then the start-up files have to serve. A snapshot's name does
//! not say whose it is, so all that may be ours are read, and a name may mean what any of them says.

use crate::api::guard::{Aspect, Entry, Found, Lookup, Wanted};
use crate::github::watch::GITHUB;
use crate::shell::Dialect;
use crate::shell::limits::MAX_BYTES;
use crate::shell::profile::{Profile, Startup};
use crate::windows;
use wildmatch::WildMatch;

/// The variables that say which shell it is, and where its files are.
pub const ENVIRONMENT: [&str; 4] = ["CLAUDE_CODE_SHELL", "SHELL", "ZDOTDIR", "CLAUDE_CONFIG_DIR"];

const MAX_SNAPSHOTS: usize = 4;
const MAX_SNAPSHOT_BYTES: usize = 4 * 1024 * 1024;
/// The most files and folders that are looked at.
const MAX_LOOKUPS: usize = 400;
/// A sourced file with no hint is skipped if it is longer, as a version manager or a prompt's theme is.
const MAX_UNHINTED_BYTES: usize = 32 * 1024;
/// A file's time may be rounded down by this much.
const CLOCK_SLACK_MS: f64 = 2000.0;
/// The host prefers zsh to bash where the variables name neither.
const ZSH_PATHS: [&str; 4] = ["/bin/zsh", "/usr/bin/zsh", "/usr/local/bin/zsh", "/opt/homebrew/bin/zsh"];

/// Why something is looked at.
#[derive(Clone, Debug, PartialEq)]
enum Purpose {
    /// To see whether this shell is installed.
    Shell,
    SnapshotFolder,
    Snapshot,
    /// A file that the shell reads by itself.
    Startup,
    Sourced,
    /// A folder in which this pattern is to be matched.
    Pattern(String),
}

#[derive(Debug, PartialEq)]
enum Stage {
    Start,
    Shells,
    Snapshots,
    Files,
}

/// Builds a [`Profile`]. The caller answers each of [`Self::lookups`] with [`Self::take`], until there are none.
#[derive(Debug)]
pub struct Loader {
    environment: Vec<(String, String)>,
    /// When the conversation's first command started, if it has.
    first_run: Option<f64>,
    stage: Stage,
    asked: Vec<(String, Purpose)>,
    /// How many of those the caller has been given.
    given: usize,
    installed: Vec<String>,
    snapshots: Vec<String>,
    startup: Startup,
    profile: Profile,
}

fn is_supported(shell: &str) -> bool {
    shell.contains("bash") || shell.contains("zsh")
}

impl Loader {
    pub fn new(environment: &[(String, String)], first_run: Option<f64>) -> Self {
        let (asked, given, installed, snapshots, profile) = Default::default();
        let (startup, environment) = (Startup::new(environment), environment.into());
        Self { environment, first_run, stage: Stage::Start, asked, given, installed, snapshots, startup, profile }
    }

    /// Loads it all at once, answering each lookup with `find`.
    pub fn load(mut self, mut find: impl FnMut(&Lookup) -> Found) -> Profile {
        while let lookups @ [_, ..] = &self.lookups()[..] {
            lookups.iter().for_each(|lookup| self.take(lookup, find(lookup)));
        }
        self.finish()
    }

    pub fn finish(self) -> Profile {
        self.profile
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.environment.iter().find(|(one, value)| one == name && !value.is_empty()).map(|(_, value)| value.clone())
    }

    fn ask(&mut self, path: String, purpose: Purpose) {
        let path = if windows::is_absolute(&path) { windows::with_slashes(&path) } else { path };
        let is_same = |(one, why): &(String, Purpose)| *one == path && (*why == purpose || *why == Purpose::Startup);
        if self.asked.len() < MAX_LOOKUPS && !self.asked.iter().any(is_same) {
            self.asked.push((path, purpose));
        }
    }

    pub fn lookups(&mut self) -> Vec<Lookup> {
        while self.given == self.asked.len() && self.stage != Stage::Files {
            match self.stage {
                Stage::Start => self.ask_for_shells(),
                Stage::Shells => self.ask_for_snapshots(),
                Stage::Snapshots | Stage::Files => self.ask_for_startup_files(),
            }
        }
        self.startup.sourced().into_iter().for_each(|path| self.ask_for_sourced(path));
        let lookup = |(path, purpose): &(String, Purpose)| {
            let length = match purpose {
                Purpose::SnapshotFolder | Purpose::Pattern(_) => return Lookup::Folder(path.clone()),
                Purpose::Shell => 1,
                Purpose::Snapshot => MAX_SNAPSHOT_BYTES,
                Purpose::Startup | Purpose::Sourced => MAX_BYTES - 4,
            };
            Lookup::File(Wanted::new(Aspect::Text, path, length as u32))
        };
        let first = std::mem::replace(&mut self.given, self.asked.len());
        self.asked[first..].iter().map(lookup).collect()
    }

    fn ask_for_shells(&mut self) {
        self.stage = Stage::Shells;
        let mut paths = Vec::from_iter(self.variable("CLAUDE_CODE_SHELL").filter(|shell| is_supported(shell)));
        if !self.variable("SHELL").is_some_and(|shell| is_supported(&shell)) {
            paths.extend(ZSH_PATHS.map(String::from));
        }
        paths.into_iter().for_each(|path| self.ask(path, Purpose::Shell));
    }

    fn ask_for_snapshots(&mut self) {
        self.stage = Stage::Snapshots;
        let chosen = self.variable("CLAUDE_CODE_SHELL").filter(|shell| self.installed.contains(shell));
        let shell = chosen.or(self.variable("SHELL").filter(|shell| is_supported(shell))).or(self.installed.pop());
        self.profile.dialect = shell.map_or(Dialect::Bash, |shell| Dialect::of(&shell));
        if let Some(folder) = self.variable("CLAUDE_CONFIG_DIR").or(self.variable("HOME").map(|home| home + "/.claude"))
        {
            self.ask(folder + "/shell-snapshots", Purpose::SnapshotFolder);
        }
    }

    fn ask_for_startup_files(&mut self) {
        self.stage = Stage::Files;
        let Some(home) = self.variable("HOME") else { return };
        let dotted = self.variable("ZDOTDIR").unwrap_or(home.clone());
        self.profile.is_own &= self.profile.sources > 0;
        let files: &[(&String, &str)] = match (self.profile.dialect, self.profile.is_own) {
            // zsh reads this one afresh for each command.
            (Dialect::Zsh, true) => &[(&dotted, "/.zshenv")],
            (Dialect::Bash, true) => &[],
            // The host takes `.zshrc` from the home folder, whatever `ZDOTDIR` says.
            (Dialect::Zsh, false) => {
                &[(&dotted, "/.zshenv"), (&dotted, "/.zprofile"), (&dotted, "/.zlogin"), (&home, "/.zshrc")]
            }
            (Dialect::Bash, false) => {
                &[(&home, "/.bash_profile"), (&home, "/.bash_login"), (&home, "/.profile"), (&home, "/.bashrc")]
            }
        };
        self.profile.sources += usize::from(!self.profile.is_own);
        files.iter().for_each(|(folder, name)| self.ask([folder.as_str(), name].concat(), Purpose::Startup));
    }

    fn ask_for_sourced(&mut self, path: String) {
        let path = if windows::is_home_in(&self.environment) { windows::with_slashes(&path) } else { path };
        match path.find('*').and_then(|at| path[..at].rfind('/')) {
            Some(at) => self.ask(path[..at].into(), Purpose::Pattern(path[at + 1..].into())),
            None if path.starts_with("/dev/") || path.starts_with("/proc/") || path.ends_with('/') => {}
            None => self.ask(path, Purpose::Sourced),
        }
    }

    /// Ours is among the first that were made once the first command had started. Before that, the newest are a guess.
    fn choose_snapshots(&mut self, folder: &str, entries: &[Entry]) {
        let start = ["snapshot-", self.profile.dialect.name(), "-"].concat();
        let mut left = Vec::from_iter(entries.iter().filter(|entry| entry.name.starts_with(&start)));
        let is_new = |entry: &&Entry| self.first_run.is_some_and(|time| entry.modified >= time - CLOCK_SLACK_MS);
        self.profile.is_own = left.iter().any(is_new);
        left.retain(|entry| !self.profile.is_own || is_new(entry));
        let order = if self.profile.is_own { 1.0 } else { -1.0 };
        for _ in 0..MAX_SNAPSHOTS {
            let rank = |at: &usize| left[*at].modified * order;
            let Some(best) = (0..left.len()).min_by(|one, other| rank(one).total_cmp(&rank(other))) else { break };
            self.ask([folder, "/", &left.swap_remove(best).name].concat(), Purpose::Snapshot);
        }
    }

    fn match_pattern(&mut self, folder: &str, pattern: &str, entries: &[Entry]) {
        let (first, rest) = pattern.split_at(pattern.find('/').unwrap_or(pattern.len()));
        // `**` is taken for no folder or one.
        if first == "**" {
            self.ask_for_sourced([folder, rest].concat());
        }
        let matcher = WildMatch::new(first);
        let matches = |name: &str| {
            matcher.matches(name) && name.starts_with('.') == first.starts_with('.') && !name.contains('*')
        };
        for entry in entries.iter().filter(|entry| matches(&entry.name)) {
            self.ask_for_sourced([folder, "/", &entry.name, rest].concat());
        }
    }

    pub fn take(&mut self, lookup: &Lookup, found: Found) {
        let (Lookup::File(Wanted { path, .. }) | Lookup::Folder(path)) = lookup;
        let purposes = Vec::from_iter(self.asked.iter().filter(|(one, _)| one == path).map(|(_, why)| why.clone()));
        for purpose in purposes {
            match (purpose, &found) {
                (Purpose::Shell, Found::Text(_)) => self.installed.push(path.clone()),
                (Purpose::SnapshotFolder, Found::Entries(entries)) => self.choose_snapshots(path, entries),
                (Purpose::Pattern(pattern), Found::Entries(entries)) => self.match_pattern(path, &pattern, entries),
                (Purpose::Snapshot, Found::Text(text)) if !self.snapshots.contains(text) => {
                    let before: usize = self.snapshots.iter().map(String::len).sum();
                    if before > 0 && before + text.len() > MAX_SNAPSHOT_BYTES {
                        // It may be ours, so the start-up files have to stand in for it.
                        self.profile.is_own = false;
                        continue;
                    }
                    self.profile.read_snapshot(text);
                    self.snapshots.push(text.clone());
                }
                (Purpose::Sourced, Found::Text(text)) if text.len() > MAX_UNHINTED_BYTES && !GITHUB.has_hint(text) => {}
                (Purpose::Startup | Purpose::Sourced, Found::Text(text)) => {
                    self.startup.read(path, text, &mut self.profile, GITHUB)
                }
                _ => {}
            }
        }
    }
}
