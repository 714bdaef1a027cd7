//! A command is read again each time that files arrive. This decides what each reading does, and what it may spend.

use super::jumps::{self, Jump};
use super::{Flow, Shell, personal, scripts, search, walk};
use crate::api::guard::{Aspect, File, Progress, Stage, Wanted};
use crate::shell::limits::{self, Budget, Stop};
use crate::shell::runners::shortcut::{self, Activity};
use crate::shell::slice::Aim;
use crate::shell::{Obstacle, Partial, Setting, Watcher, syntax};
use bumpalo::Bump;

/// A walk finds out which of more scripts than this are run for less than it takes to read them all.
const MAX_SEARCHED: usize = 64;
/// Less of scripts than this is soon walked again.
const MIN_AHEAD_BYTES: usize = 1024;

/// How far a reading has come.
#[derive(Debug)]
pub struct Outcome {
    /// The files to read, before the command is read again. With none, this reading is the last.
    pub wanted: Vec<Wanted>,
    /// The paths by which the command ends, where the watcher has heard all: if every wanted file is missing.
    pub flow: Option<Flow>,
}

impl From<Flow> for Outcome {
    fn from(flow: Flow) -> Self {
        Self { wanted: Vec::new(), flow: Some(flow) }
    }
}

struct Reader<'s, 'w> {
    text: &'s str,
    setting: Setting<'s>,
    progress: Progress,
    watcher: &'w mut dyn Watcher,
}

/// Reads `text` with the files that have arrived so far.
pub fn inspect(text: &str, setting: Setting, watcher: &mut dyn Watcher) -> Outcome {
    let progress = setting.files.last().map_or(Progress::START, |file| file.wanted.progress);
    let latest = &setting.files[setting.files.partition_point(|file| file.wanted.progress.round < progress.round)..];
    let mut reader = Reader { text, setting, progress, watcher };
    match progress.stage {
        Stage::Walk | Stage::Recheck => reader.fetch_ahead(latest).unwrap_or_else(|| reader.walk()),
        Stage::Search => reader.search(latest),
        Stage::LastSearch => reader.past_limit(Stop::Work, latest),
    }
}

impl Reader<'_, '_> {
    fn spent(&self) -> usize {
        self.progress.work as usize
    }

    fn needs(&self, stage: Stage, mut wanted: Vec<Wanted>, flow: Option<Flow>) -> Outcome {
        let progress = Progress { stage, round: self.progress.round + 1, ..self.progress };
        wanted.iter_mut().for_each(|file| file.progress = progress);
        Outcome { wanted, flow }
    }

    /// Asks for what the scripts among the `latest` files seem to need, so that they are walked only once.
    fn fetch_ahead(&mut self, latest: &[File]) -> Option<Outcome> {
        let Setting { files, watchlist, takes_shortcuts, .. } = self.setting;
        if !takes_shortcuts || search::scripts(files).map(|(_, text)| text.len()).sum::<usize>() < MIN_AHEAD_BYTES {
            return None;
        }
        let mut wanted = search::ahead(latest, files);
        let is_begun = latest.iter().any(|file| file.wanted.aspect == Aspect::RealPath);
        if is_begun || search::scripts(latest).any(|(_, text)| watchlist.has_sign(text)) {
            let mut typical = Reader { text: watchlist.typical_command(), watcher: &mut *self.watcher, ..*self };
            wanted.extend(typical.read(Budget::default()).into_iter().flat_map(|outcome| outcome.wanted));
            self.watcher.restart();
        }
        (!wanted.is_empty()).then(|| self.needs(Stage::Walk, wanted, None))
    }

    fn walk(&mut self) -> Outcome {
        if self.spent() >= limits::WITHOUT_SIGN {
            return self.walk_on();
        }
        self.read(Budget::until_sign(self.spent())).unwrap_or_else(|| {
            self.watcher.restart();
            self.progress.work = limits::WITHOUT_SIGN as u32;
            self.search(self.setting.files)
        })
    }

    fn walk_on(&mut self) -> Outcome {
        self.read(Budget::after(self.spent())).unwrap_or(Flow::ANY.into())
    }

    fn has_suspect(&self, files: &[File], hint_counts: bool) -> bool {
        search::has_suspect(files, hint_counts, self.setting.library, self.setting.watchlist)
    }

    /// Goes on with a long walk only if a script that is named has a hint. All but the `latest` files have none.
    fn search(&mut self, latest: &[File]) -> Outcome {
        if self.has_suspect(latest, true) {
            return self.walk_on();
        }
        match search::remaining(self.text, latest, self.setting.files) {
            wanted if wanted.is_empty() => Flow::ANY.into(),
            wanted if wanted.len() > MAX_SEARCHED => self.walk_on(),
            wanted => self.needs(Stage::Search, wanted, None),
        }
    }

    /// Ends a walk that did not get through: with a doubt, if a script that is named has a sign.
    fn past_limit(&mut self, stop: Stop, latest: &[File]) -> Outcome {
        if self.has_suspect(latest, false) {
            self.watcher.doubt(Obstacle::Unread(stop));
            return Flow::ANY.into();
        }
        match search::remaining(self.text, latest, self.setting.files) {
            wanted if wanted.is_empty() => Flow::ANY.into(),
            // Another walk comes to any other limit again, and so can name it.
            wanted => self.needs(if stop == Stop::Work { Stage::LastSearch } else { Stage::Walk }, wanted, None),
        }
    }

    fn stopped(&mut self, stop: Stop, is_suspect: bool) -> Outcome {
        if !is_suspect {
            return self.past_limit(stop, self.setting.files);
        }
        self.watcher.doubt(Obstacle::Unread(stop));
        Flow::ANY.into()
    }

    /// One reading. It has no outcome if it ran out of work with some in reserve.
    fn read(&mut self, mut budget: Budget) -> Option<Outcome> {
        let (arena, setting) = (Bump::with_capacity(4096), self.setting);
        let text = Partial::clean(&arena, self.text);
        let has_sign = setting.watchlist.has_sign(&text);
        if has_sign || !setting.takes_shortcuts {
            budget.extend();
        }
        let parsed = match syntax::parse_as(setting.dialect, &arena, text.as_str(), 0, &mut budget) {
            Ok(parsed) => parsed,
            Err(Stop::Work) if budget.has_reserve() && scripts::is_of_interest(setting.watchlist, text) => {
                return Some(self.walk_on());
            }
            Err(Stop::Work) if budget.has_reserve() => return None,
            Err(stop) => return Some(self.stopped(stop, has_sign)),
        };
        let is_tainted = has_sign || parsed.has_escapes;
        let is_personal = |profile| personal::is_named_in(&parsed, profile, setting.watchlist, &arena);
        let is_plain = setting.takes_shortcuts && !is_tainted && !setting.profile.is_some_and(is_personal);
        let activity = is_plain.then(|| shortcut::activity(&arena, &parsed, setting.watchlist));
        if activity == Some(Activity::None) {
            return Some(Flow::ANY.into());
        }
        let tree = &*arena.alloc(parsed.tree);
        let is_of_interest = !is_plain || scripts::is_of_interest(setting.watchlist, text);
        if is_of_interest {
            budget.extend();
        }
        let mut aim = if is_of_interest { Aim::Everything } else { Aim::Scripts };
        let (shell, walked) = loop {
            let mut shell = Shell::new(&arena, setting, budget, &mut *self.watcher);
            (shell.is_tainted, shell.is_suspect, shell.aim) = (is_tainted, is_tainted, aim);
            personal::enter(&mut shell, setting.profile);
            shell.context.is_alone = activity == Some(Activity::OneCommand);
            let walked = jumps::catch(&mut shell, Jump::Exit, &mut |shell| walk::node(shell, tree));
            if !(shell.has_left_out && (shell.aim == Aim::Everything || shell.is_tainted)) {
                break (shell, walked);
            }
            (aim, budget) = (Aim::Everything, shell.budget);
            self.watcher.restart();
        };
        if walked == Err(Stop::Work) && shell.budget.has_reserve() {
            return None;
        }
        let has_unread_text = shell.has_unread_text;
        let (Shell { flow, is_suspect, .. }, work) = (&shell, shell.budget.spent() + shell.files.detail_work);
        let (flow, is_suspect, disk) = (*flow, *is_suspect, shell.files.disk);
        self.progress.work += work as u32;
        // A file that would only add detail is not worth a reading that might run out of work.
        let can_do_without = !disk.is_needed && Budget::after(self.spent()).left() < work * 2;
        // With the work used up, another reading would get no further.
        if disk.wanted.is_empty() || can_do_without || walked == Err(Stop::Work) {
            return Some(match walked {
                Err(stop) => self.stopped(stop, is_suspect),
                Ok(()) if has_unread_text => self.past_limit(Stop::Size, setting.files),
                Ok(()) => flow.into(),
            });
        }
        let is_whole = walked.is_ok() && !has_unread_text && disk.waits == 0 && !disk.lacks_detail;
        Some(self.needs(Stage::Walk, disk.wanted, is_whole.then_some(flow)))
    }
}
