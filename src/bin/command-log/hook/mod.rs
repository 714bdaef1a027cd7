//! `command-log hook`: answers the host, and records the call.
//!
//! It answers `ask` or `deny`, or says nothing. Nothing that goes wrong in recording changes the answer.

mod store;

use crate::args::Hook;
use crate::disk;
use command_log::api::guard::{Objection, Permission, Verdict};
use command_log::host::Action;
use command_log::host::fallback::Fallback;
use command_log::host::hook::{self, Payload, Stage};
use command_log::view::messages;
use command_log::words::{Language, message};
use jiff::Timestamp;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::{env, path::Path, process::ExitCode};
use store::Store;

/// The mod sets this to the id of the conversation that it is guarding and recording.
const LIVE_MARK: &str = "COMMAND_LOG_LIVE";
/// The exit code with which a hook refuses.
const REFUSE: u8 = 2;

struct Run<'r> {
    args: &'r Hook,
    payload: &'r Payload,
    now_ms: i64,
}

/// What the hook has to say besides its decision.
#[derive(Default)]
struct Notices {
    for_person: Vec<String>,
    for_model: Option<String>,
}

fn answer(event: &str, decision: Option<(&str, &str)>, notices: &Notices) {
    let mut answer = Value::Null;
    if let Some((decision, reason)) = decision {
        answer["hookSpecificOutput"] = json!({ "permissionDecision": decision, "permissionDecisionReason": reason });
    }
    if let Some(notice) = &notices.for_model {
        answer["hookSpecificOutput"]["additionalContext"] = notice.as_str().into();
    }
    if !answer.is_null() {
        answer["hookSpecificOutput"]["hookEventName"] = event.into();
    }
    if !notices.for_person.is_empty() {
        answer["systemMessage"] = format!("command-log: {}", notices.for_person.join(" ")).into();
    }
    if !answer.is_null() {
        _ = writeln!(io::stdout(), "{answer}");
    }
}

/// Whether the host was started by `claude -p` or an SDK, where a message for the person may reach nobody.
fn is_headless() -> bool {
    env::var("CLAUDE_CODE_ENTRYPOINT").is_ok_and(|entry| entry.starts_with("sdk-"))
}

/// Where a question may find nobody, the host refuses the call and hands the question to the model.
fn keep_to_english_if_unattended(payload: Option<&Payload>) {
    if is_headless() || payload.is_none_or(Payload::asks_nobody) {
        Language::English.set();
    }
}

/// The hook's own flags are wrong, so its rules are unknown: it says so, and asks about whatever names gh.
pub fn run_misconfigured(error: &str, input: &str) -> ExitCode {
    keep_to_english_if_unattended(Payload::parse(input).ok().as_ref());
    let notice = message::hook_misconfigured(error.lines().next().unwrap_or_default());
    eprintln!("command-log: {notice}");
    ask_blindly(input, &[notice])
}

fn ask_blindly(input: &str, notices: &[String]) -> ExitCode {
    let fallback = Fallback::of(input);
    if fallback == Fallback::Refuse {
        eprintln!("{}", message::hook_unjudged());
        return ExitCode::from(REFUSE);
    }
    let notices = Notices { for_person: notices.into(), for_model: None };
    answer("PreToolUse", (fallback == Fallback::Ask).then_some(("ask", message::hook_unjudged())), &notices);
    ExitCode::SUCCESS
}

pub fn run(args: &Hook, input: &str) -> ExitCode {
    let copy = input.to_owned();
    std::panic::set_hook(Box::new(move |panic| {
        let is_refused = ask_blindly(&copy, &[message::hook_failed(panic)]) != ExitCode::SUCCESS;
        std::process::exit(if is_refused { REFUSE.into() } else { 0 });
    }));
    let payload = Payload::parse(input);
    keep_to_english_if_unattended(payload.as_ref().ok());
    let payload = match payload {
        Ok(payload) => payload,
        Err(cause) => {
            eprintln!("command-log: {}", message::hook_bad_payload(cause));
            return ask_blindly(input, &[]);
        }
    };
    if env::var(LIVE_MARK).is_ok_and(|session| !session.is_empty() && session == payload.session_id) {
        return ExitCode::SUCCESS;
    }
    Run { args, payload: &payload, now_ms: Timestamp::now().as_millisecond() }.handle()
}

impl Run<'_> {
    fn judge(&self, action: Action) -> Option<Verdict> {
        let mut guard = self.args.rules.guard();
        if let Action::Shell { dialect: None, .. } = action {
            guard.set_profile(disk::profile(guard.environment()));
        }
        action.judge_with(&guard, |wanted| disk::read_start(Path::new(&self.payload.cwd), wanted))
    }

    /// Runs `record` on the history, and answers with what should be told of it.
    fn record(&self, record: impl FnOnce(&mut Store) -> io::Result<()>) -> Notices {
        let session = &self.payload.session_id;
        match Store::open(session, self.now_ms)
            .and_then(|mut store| record(&mut store).map(|()| store.is_first).map_err(Into::into))
        {
            Ok(true) => Notices { for_person: self.args.rules.guard().problems(), for_model: None },
            Ok(false) => Notices::default(),
            Err(error) => self.fault_notices(&format!("{error:#}")),
        }
    }

    fn fault_notices(&self, cause: &str) -> Notices {
        let notice = message::hook_unlogged(cause);
        eprintln!("command-log: {notice}");
        let is_untold = |reader: &str| store::is_first_fault(&self.payload.session_id, reader);
        // A subagent may not pass the notice on, so the main loop gets its own.
        let model = if self.payload.agent_id.is_some() { "subagent" } else { "model" };
        let tells_model = is_headless() && self.payload.can_tell_model() && is_untold(model);
        Notices {
            for_person: is_untold("person").then_some(notice).into_iter().collect(),
            for_model: tells_model.then(|| messages::unlogged(cause)),
        }
    }

    fn handle(&self) -> ExitCode {
        let answer = |decision: Option<(&str, &str)>, notices: &Notices| {
            answer(&self.payload.hook_event_name, decision, notices);
        };
        match self.payload.stage(self.now_ms) {
            Some(Stage::Before(start)) => {
                let verdict = self.judge(start.action);
                if !start.action.is_logged(verdict.is_some()) {
                    return ExitCode::SUCCESS;
                }
                let (record, objection) = hook::before(start, verdict);
                let notices = self.record(|store| store.add(&record));
                match objection {
                    None => answer(None, &notices),
                    Some(Objection { reason, .. }) if start.is_inline => {
                        eprintln!("{reason}");
                        return ExitCode::from(REFUSE);
                    }
                    Some(Objection { decision: Permission::Deny, reason }) => answer(Some(("deny", &reason)), &notices),
                    Some(Objection { reason, .. }) => answer(Some(("ask", &reason)), &notices),
                }
            }
            Some(Stage::After(finished)) => {
                let end = |stored| hook::after(&finished, stored, |action| self.judge(action));
                answer(None, &self.record(|store| store.update(finished.start.origin.id, end)));
            }
            Some(Stage::Batch(refused)) => {
                let refuse = |store: &mut Store| {
                    refused.iter().try_for_each(|(id, result)| {
                        store.update(id, |stored| hook::reported(stored?, result, self.now_ms))
                    })
                };
                if !refused.is_empty() {
                    answer(None, &self.record(refuse));
                }
                store::expire(self.args.retention_days, self.now_ms);
                store::describe(self.payload, self.now_ms, false);
            }
            Some(Stage::Rest) => store::describe(self.payload, self.now_ms, true),
            None => {}
        }
        ExitCode::SUCCESS
    }
}
