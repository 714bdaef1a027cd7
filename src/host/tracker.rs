//! Follows one call through its events, and makes its record.
//!
//! The mod keeps all that it has heard of a call, and tells it from the start. A settings hook is a new process for each
//! event, so it takes the call up again from the stored record.

use super::{Action, Ending, Event, Reply, Start};
use crate::api::guard::{Choice, Decision, Permission};
use crate::journal::{Origin, Outcome, Record};
use crate::policy::Lasting;

/// Where no question was heard of, a gap this long before a command ran is taken for the host's own prompt.
const LEAST_WAIT_MS: i64 = 1000;
/// How each of the guard's reasons starts.
const OUR_QUESTION: &str = "command-log: ";

#[derive(Debug)]
pub struct Tracker<'a> {
    record: Record,
    is_inline: bool,
    /// When the question was put to someone.
    asked_ms: Option<i64>,
    /// When the command began to run.
    ran_ms: Option<i64>,
    has_run_unseen: bool,
    choice: Option<Choice>,
    /// Our question was put where there is nobody to answer it.
    is_unattended: bool,
    /// Its end will never be heard.
    is_lost: bool,
    /// The host's answer, and when it came.
    answer: Option<(Reply<'a>, i64)>,
}

/// A call, as far as it has got.
#[derive(Debug)]
pub struct CallSoFar<'a> {
    pub record: Record,
    /// What the command printed, as far as the host has said. It is not masked.
    pub output: &'a str,
    /// The record is of a failure whose text says that the host's exit cut it off. Only time tells if that is true.
    pub may_be_cut_off: bool,
}

impl CallSoFar<'_> {
    /// The record, for a listener that will not see whether the host really went.
    pub fn for_good(self) -> Record {
        if self.may_be_cut_off { Record { outcome: Outcome::Unknown, exit: None, ..self.record } } else { self.record }
    }
}

fn span(from_ms: Option<i64>, to_ms: Option<i64>) -> Option<u64> {
    Some(u64::try_from(to_ms?.saturating_sub(from_ms?)).unwrap_or(0))
}

impl<'a> Tracker<'a> {
    pub fn begin(Start { origin, action, is_inline }: Start) -> Self {
        // A tool's `description` is one of its arguments, and no account of the call.
        let description = if matches!(action, Action::Shell { .. }) { origin.description } else { "" };
        Self {
            is_inline,
            is_lost: is_inline,
            ..Self::resume(Record::begun(Origin { description, ..origin }, &action.text()))
        }
    }

    /// Takes up a call from its stored record, where a write that the guard asked about stands for the question.
    pub fn resume(record: Record) -> Self {
        let asked_ms = record.writes.iter().any(|write| write.verdict == Decision::Ask).then_some(record.start_ms);
        Self {
            record,
            is_inline: false,
            asked_ms,
            ran_ms: None,
            has_run_unseen: false,
            choice: None,
            is_unattended: false,
            is_lost: false,
            answer: None,
        }
    }

    /// Whether this is still what the call does.
    pub fn is_of(&self, action: Action) -> bool {
        self.record.has_command(&action.text())
    }

    pub fn hear(&mut self, event: Event<'a>) {
        let (start_ms, is_tool_call) = (self.record.start_ms, self.record.is_tool_call());
        let read = |reply: Reply<'a>| if is_tool_call { reply.of_tool() } else { reply };
        match event {
            Event::Rewritten(action) => self.record.set_command(&action.text()),
            Event::Judged(guarded) => self.record.set_writes(guarded),
            Event::Checked { permission, at_ms, .. } if self.is_inline => match permission {
                Permission::Allow => self.ran_ms = Some(at_ms),
                Permission::Ask | Permission::Deny => {
                    (self.answer, self.is_unattended) = (Some((Reply::REFUSED, at_ms)), permission == Permission::Ask);
                }
            },
            Event::Checked { permission, has_approver, at_ms } => {
                self.asked_ms = (permission == Permission::Ask && has_approver).then_some(at_ms);
                self.is_unattended = permission == Permission::Ask && !has_approver;
            }
            Event::Chose(choice) => self.choice = Some(choice),
            Event::Running { at_ms } => self.ran_ms = Some(at_ms),
            Event::RanUnseen => self.has_run_unseen = true,
            Event::Lost => self.is_lost = true,
            Event::Ran { run_ms, until_ms } => {
                let ran_ms = run_ms.map_or(start_ms, |ms| until_ms.saturating_sub_unsigned(ms));
                self.ran_ms = Some(ran_ms);
                self.asked_ms =
                    self.asked_ms.or((ran_ms.saturating_sub(start_ms) >= LEAST_WAIT_MS).then_some(start_ms));
            }
            Event::Answered { reply, at_ms } => self.answer = Some((read(reply), at_ms)),
            // It tells nothing new of a call whose answer was heard.
            Event::Reported { reply, .. }
                if self.record.outcome != Outcome::Unknown
                    || self.record.task.is_some()
                    || reply.tells_of_shutdown() => {}
            Event::Reported { reply, at_ms } => {
                let reply = read(reply);
                self.asked_ms = (reply.ending == Ending::Declined).then_some(start_ms);
                self.answer = Some((reply, at_ms));
            }
        }
    }

    /// Whether an answer has been heard since the call was begun or taken up.
    pub fn is_answered(&self) -> bool {
        self.answer.is_some()
    }

    pub fn finish(self) -> CallSoFar<'a> {
        let Self { mut record, asked_ms, ran_ms, has_run_unseen, is_lost, answer, choice, is_unattended, .. } = self;
        let (reply, ended_ms) = answer.unzip();
        let has_run = ran_ms.is_some() || has_run_unseen || reply.is_some_and(|reply| shows_a_run(reply.ending));
        record.is_waiting = asked_ms.is_some() && !has_run && reply.is_none() && !is_lost;
        record.wait_ms = span(asked_ms, ran_ms.or(ended_ms)).unwrap_or(0);
        record.run_ms = span(ran_ms, ended_ms);
        (record.outcome, record.exit) = match reply.map(|reply| reply.ending) {
            _ if choice == Some(Choice::No) && (is_lost || reply.is_some()) => (Outcome::Declined, None),
            None if is_lost => (Outcome::Unknown, None),
            None => (Outcome::Running, None),
            Some(Ending::Succeeded { exit }) => (Outcome::Ok, Some(exit)),
            Some(Ending::Failed { exit }) => (Outcome::Failed, Some(exit)),
            Some(Ending::Interrupted { .. }) => (Outcome::Interrupted, None),
            Some(Ending::Declined) if has_run => (Outcome::Interrupted, None),
            Some(Ending::Error) if has_run => (Outcome::Failed, None),
            Some(Ending::Declined) => (Outcome::Declined, None),
            Some(Ending::Error) => (Outcome::Denied, None),
            Some(Ending::Background { task, timeout_ms }) => {
                (record.task, record.timeout_ms, record.run_ms) = (Some(task.into()), timeout_ms, None);
                (Outcome::Background, None)
            }
        };
        if record.is_tool_call() {
            record.exit = None;
        }
        let output = reply.map_or("", |reply| reply.output);
        if has_run {
            // Another mod's call runs in spite of a question, so nobody approved it.
            record.let_through(asked_ms.is_some() && record.plugin.is_none(), choice.and_then(Lasting::of));
            record.keep_links(output);
        } else if matches!(record.outcome, Outcome::Declined | Outcome::Denied) {
            // A settings hook hears of no check, but a refusal for want of a person repeats our question.
            record.refuse(is_unattended || (choice.is_none() && asked_ms.is_none() && output.contains(OUR_QUESTION)));
        }
        record.settle_writes(output);
        CallSoFar { record, output, may_be_cut_off: reply.is_some_and(|reply| reply.tells_of_shutdown()) }
    }
}

fn shows_a_run(ending: Ending) -> bool {
    !matches!(ending, Ending::Declined | Ending::Error | Ending::Interrupted { has_run: false })
}
