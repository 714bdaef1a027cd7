//! Gathers the effects of the calls that the walk reports, and works out what the command's end will prove of each.

use super::target::DEFAULT_HOST;
use super::{Doubt, Effect, Operation, Way, aliases, code, gh, http, publishers, push};
use crate::shell::Partial;
use crate::shell::limits::Stop;
use crate::shell::{self, Call, Fate, Flow, Handoff, PartialBuf, Task, Tracked, Watcher};
use serde::{Deserialize, Serialize};

/// A new effect is compared with this many of the latest, to see whether it is one of them again.
const COMPARED: usize = 64;
const TASK_COLUMNS: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Repetition {
    #[default]
    Once,
    InLoop,
    /// The same write is reached more than once.
    Again,
}

/// What the end of a command will prove of one of its writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The write's fate if the command exits with 0, and if it does not.
    pub if_ok: Fate,
    pub if_failed: Fate,
    /// The link that the write prints once it is done, with `*` for what is not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
}

/// The task by which a write comes to be made.
#[derive(Clone, Debug, PartialEq)]
pub struct ByTask {
    /// The runner and its goal, such as `make release`.
    pub started: PartialBuf,
    /// The script, target or recipe that holds the write, if that is not the goal.
    pub through: Option<PartialBuf>,
}

impl From<Task<'_>> for ByTask {
    fn from(Task { started, name, .. }: Task) -> Self {
        let shown = |text| PartialBuf::from_word(text).masked(TASK_COLUMNS);
        let is_goal =
            name.is_empty() || started.split(' ').skip(1).eq([name]) || started.ends_with(&[" run ", &name].concat());
        Self { started: shown(started), through: (!is_goal).then(|| shown(name)) }
    }
}

/// An effect at one place in a command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub effect: Effect,
    pub repetition: Repetition,
    pub evidence: Evidence,
    pub task: Option<ByTask>,
}

/// What one run of a program does, and how far its exit status tells of that.
#[derive(Debug, Default)]
pub struct Run {
    pub effects: Vec<Effect>,
    /// It exits with 0 even if the server refuses, as curl does.
    pub hides_refusal: bool,
    /// It does more after the write, and fails if that does.
    pub has_later_steps: bool,
    /// It reads from the API, and may print the link of something that was there already.
    pub prints_links: bool,
}

impl Run {
    /// `GH_HOST` is where gh sends whatever names no host. If an argument names github.com, it may be either.
    fn on_default_host(mut self, call: &Call) -> Self {
        let Some(host) = call.variable("GH_HOST") else { return self };
        let is_named = host != DEFAULT_HOST && call.args.iter().any(|arg| arg.contains(DEFAULT_HOST));
        for effect in self.effects.iter_mut().filter(|effect| effect.target.host.is_none()) {
            effect.move_to(if is_named { Partial::UNKNOWN } else { host });
        }
        self
    }
}

impl From<Effect> for Run {
    fn from(effect: Effect) -> Self {
        Self { effects: vec![effect], ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub struct Collector {
    /// Each finding with its place in the text, unless it is a doubt about the whole.
    found: Vec<(Option<usize>, Finding)>,
    aliases: aliases::Aliases,
    may_print_other_links: bool,
}

fn link_of(effect: &Effect) -> Option<String> {
    let number = effect.target.number.as_ref().and_then(|number| number.known()).unwrap_or("*");
    match (effect.way(), &effect.operation) {
        // The API answers a write with the thing written, and a refusal with no link.
        (Some(Way::Rest { .. }), _) => Some("*".into()),
        (None, Operation::Command(command)) if !command.link.is_empty() => Some(command.link.replace('N', number)),
        _ => None,
    }
}

impl Watcher for Collector {
    fn call(&mut self, call: &mut Call) -> Option<Handoff> {
        let run = match call.program {
            "gh" => match gh::judge(call, &mut self.aliases) {
                gh::Meaning::Run(run) => run.on_default_host(call),
                gh::Meaning::Shell(handoff) => return Some(handoff),
            },
            code::PROGRAM => code::judge(call),
            program if http::is_client(program) => http::judge(call),
            _ => match publishers::judge(call).unwrap_or_else(|| push::judge(call)) {
                gh::Meaning::Run(run) => run,
                gh::Meaning::Shell(handoff) => return Some(handoff),
            },
        };
        self.may_print_other_links |= run.prints_links;
        let is_single = run.effects.len() == 1;
        for effect in run.effects {
            if !call.is_for_the_record() || !call.afford(680 + effect.posted.body.len() / 2) {
                break;
            }
            // gh refuses a second pull request with the link of the first, and a filter may keep only that.
            self.may_print_other_links |= call.has_filtered_errors
                && matches!(effect.operation, Operation::Command(command) if command.name == "pr create");
            let is_sure = effect.doubt.is_none();
            let repetition = if call.is_in_loop { Repetition::InLoop } else { Repetition::Once };
            let number = self.add(Some(call.site), call.is_alternative, effect, repetition);
            self.found[number].1.task = call.task.map(ByTask::from);
            let failure_means_failed = is_sure && is_single && !run.has_later_steps;
            call.track(Tracked { number, success_means_done: is_sure && !run.hides_refusal, failure_means_failed });
        }
        None
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn doubt(&mut self, doubt: shell::Obstacle) {
        let effect = match doubt {
            shell::Obstacle::Unread(Stop::Syntax) => Effect::unsure(Doubt::Syntax),
            shell::Obstacle::Unread(Stop::Size) => Effect::unsure(Doubt::Size),
            shell::Obstacle::Unread(Stop::Depth) => Effect::unsure(Doubt::Depth),
            shell::Obstacle::Unread(Stop::Nesting) => Effect::unsure(Doubt::Nesting),
            shell::Obstacle::Unread(Stop::Work) => Effect::unsure(Doubt::Work),
            shell::Obstacle::UnknownCommand => Effect::unsure(Doubt::UnknownText),
            shell::Obstacle::EditedScript => Effect::unsure(Doubt::EditedScript),
            shell::Obstacle::ForeignCode { language } => Effect::unsure(Doubt::ForeignCode).about_text(&language),
        };
        self.add(None, true, effect, Repetition::Once);
    }
}

impl Collector {
    /// Adds an effect, unless it is one already found at this place, read again. Answers with its number.
    fn add(&mut self, site: Option<usize>, is_alternative: bool, effect: Effect, repetition: Repetition) -> usize {
        let latest = || self.found.iter().enumerate().rev().take(COMPARED).filter(|(_, (place, _))| *place == site);
        let same = latest().find(|(_, (_, known))| known.effect == effect);
        let like = || latest().find(|(_, (_, known))| is_alternative && known.effect.is_like(&effect));
        let Some((number, _)) = same.or_else(like) else {
            self.found.push((site, Finding { effect, repetition, evidence: Evidence::default(), task: None }));
            return self.found.len() - 1;
        };
        let known = &mut self.found[number].1;
        if !is_alternative && effect.doubt.is_none() && known.repetition == Repetition::Once {
            known.repetition = Repetition::Again;
        }
        known.effect.merge(effect);
        number
    }

    /// The findings, given the paths by which the command ends.
    pub fn finish(self, flow: Flow) -> Vec<Finding> {
        let finish = |(number, (site, mut finding)): (usize, (Option<usize>, Finding))| {
            // One link does not prove every round of a loop, unless each round has a finding of its own.
            let is_one = match finding.repetition {
                Repetition::Once => true,
                Repetition::InLoop => {
                    finding.effect.target.number.as_ref().is_some_and(|number| number.known().is_some())
                }
                Repetition::Again => false,
            };
            if site.is_some() {
                let link = link_of(&finding.effect).filter(|_| is_one && !self.may_print_other_links);
                finding.evidence = Evidence { if_ok: flow.ok.fate(number), if_failed: flow.failed.fate(number), link };
            }
            finding
        };
        self.found.into_iter().enumerate().map(finish).collect()
    }
}
