//! The exports of `wit/command-log.wit`. The mod makes one instance for the guard and another for the
//! journal and its views, so each instance uses one of the two states here.

use crate::api::{bindings, guard, journal, view};
use crate::dialog;
use crate::guard::Guard;
use crate::host::profile::Loader;
use crate::host::{Action, notification, permission};
use crate::journal::forgotten::{self, Mark};
use crate::journal::{About, TRANSCRIPT_END_BYTES, TaskEnd};
use crate::session::Session;
use crate::words::message;
use std::cell::RefCell;

thread_local! {
    static GUARD: RefCell<Guard> = RefCell::default();
    static LOADER: RefCell<Option<Loader>> = RefCell::default();
    static SESSION: RefCell<Session> = RefCell::default();
}

struct Component;

impl guard::Guest for Component {
    fn set_language(language: guard::Language) {
        language.set();
    }

    fn configure(options: guard::Options, granted: String, environment: Vec<(String, String)>) -> Vec<String> {
        GUARD.set(Guard::new(options, granted, environment));
        GUARD.with_borrow(Guard::problems)
    }

    fn begin_profile(first_run: Option<f64>) {
        LOADER.set(Some(GUARD.with_borrow(|guard| Loader::new(guard.environment(), first_run))));
    }

    fn profile_lookups() -> Vec<guard::Lookup> {
        let lookups = LOADER.with_borrow_mut(|loader| loader.as_mut().map(Loader::lookups)).unwrap_or_default();
        if let Some(loader) = LOADER.with_borrow_mut(|loader| loader.take_if(|_| lookups.is_empty())) {
            GUARD.with_borrow_mut(|guard| guard.set_profile(loader.finish()));
        }
        lookups
    }

    fn looked_up(lookup: guard::Lookup, found: guard::Found) {
        LOADER.with_borrow_mut(|loader| loader.as_mut().map(|loader| loader.take(&lookup, found)));
    }

    fn judge(command: String, dialect: guard::Dialect, files: Vec<guard::File>) -> guard::Answer {
        GUARD.with_borrow(|guard| guard.judge(&command, dialect, &files))
    }

    fn judge_call(tool: String, input: String, files: Vec<guard::File>, is_read_only: bool) -> guard::Answer {
        let Some(action) = Action::of(&tool, &input) else { return guard::Answer::Harmless };
        GUARD.with_borrow(|guard| action.marked(is_read_only).judge(guard, &files))
    }

    fn object(verdict: guard::Verdict, check: guard::Check) -> Option<guard::Objection> {
        permission::objection(&verdict, check)
    }

    fn question(verdict: guard::Verdict, theirs: Option<String>) -> Option<String> {
        permission::question(&verdict, theirs.as_deref())
    }

    fn new_dialog(verdict: guard::Verdict, asking: guard::Asking) -> Option<guard::Dialog> {
        dialog::dialog(&verdict, &asking)
    }

    fn resolve(asked: guard::Dialog, heard: guard::Heard) -> Option<guard::Resolution> {
        dialog::resolve(&asked, &heard)
    }

    fn remember(asked: guard::Dialog, choice: guard::Choice, option: Option<String>) -> guard::Grant {
        GUARD.with_borrow(|guard| guard.remember(&asked, choice, option.as_deref()))
    }

    fn is_waived(tool: String, verdict: guard::Verdict, beneath: guard::Beneath) -> bool {
        GUARD.with_borrow(|guard| guard.is_waived(&tool, &verdict, &beneath))
    }

    fn revoke(rules: String, option: Option<String>) -> guard::Grant {
        GUARD.with_borrow(|guard| guard.revoke(&rules, option.as_deref()))
    }

    fn list_rules(passed: Vec<guard::Passed>) -> String {
        GUARD.with_borrow(|guard| guard.list_rules(&passed))
    }

    fn explain(verdict: Option<guard::Verdict>) -> String {
        crate::guard::explain(verdict.as_ref())
    }

    fn allow(rules: String, origin: String) -> guard::Grant {
        GUARD.with_borrow(|guard| guard.grant(&rules, &origin))
    }

    fn sample() -> String {
        GUARD.with_borrow(Guard::sample).into()
    }

    fn doctor(checkup: guard::Checkup) -> String {
        GUARD.with_borrow(|guard| guard.doctor(&checkup))
    }
}

impl journal::Guest for Component {
    fn begin(conversation: journal::Conversation) {
        SESSION.with_borrow_mut(|session| session.begin(conversation));
    }

    fn adopt(handover: journal::Handover) {
        SESSION.with_borrow_mut(|session| session.adopt(&handover));
    }

    fn observe(calls: Vec<journal::Call>) {
        SESSION.with_borrow_mut(|session| calls.iter().for_each(|call| session.observe(call)));
    }

    fn notify(text: String, now: f64) {
        if let Some(task_end) = notification::parse(&text, now as i64) {
            SESSION.with_borrow_mut(|session| session.end_task(task_end));
        }
    }

    fn stopped(task: String, now: f64) {
        SESSION.with_borrow_mut(|session| session.end_task(TaskEnd::stopped(&task, now as i64)));
    }

    fn turn_completed() {
        SESSION.with_borrow_mut(Session::turn_completed);
    }

    fn summarize() -> journal::Summary {
        SESSION.with_borrow_mut(Session::summarize)
    }

    fn merge(path: String, text: String) -> String {
        SESSION.with_borrow_mut(|session| session.merge(&path, &text))
    }

    fn kept_file_at(path: String) -> Option<journal::KeptFile> {
        forgotten::kept_file(&path)
    }

    fn hear_marks(text: String) {
        SESSION.with_borrow_mut(|session| session.hear_marks(&text));
    }

    fn with_mark(marks: String, id: String) -> String {
        forgotten::with_marks(&marks, &[Mark::of(&id)])
    }

    fn why_kept() -> String {
        message::forget_newer().into()
    }

    fn without(text: String, id: String) -> Option<String> {
        forgotten::text_without(&text, &[Mark::of(&id)])
    }

    fn saved(path: String) {
        SESSION.with_borrow_mut(|session| session.saved(&path));
    }

    fn save_failed(folder: String, cause: String) -> Option<String> {
        SESSION.with_borrow_mut(|session| session.save_failed(&folder, &cause))
    }

    fn notice_for_model(is_subagent: bool) -> Option<String> {
        SESSION.with_borrow_mut(|session| session.notice_for_model(is_subagent))
    }

    fn next_job() -> Option<journal::Job> {
        SESSION.with_borrow_mut(Session::next_job)
    }

    fn listed(path: String, entries: String) {
        SESSION.with_borrow_mut(|session| session.recorder.cache.listed(path, entries));
    }

    fn list_failed(path: String, cause: String) {
        SESSION.with_borrow_mut(|session| session.recorder.cache.list_failed(path, cause));
    }

    fn removed(path: String, is_gone: bool) {
        SESSION.with_borrow_mut(|session| session.removed(&path, is_gone));
    }

    fn loaded(path: String, text: Option<String>) {
        SESSION.with_borrow_mut(|session| session.recorder.cache.loaded(path, text));
    }

    fn about_path() -> Option<String> {
        SESSION.with_borrow(Session::about_path)
    }

    fn transcript_end_bytes() -> u32 {
        TRANSCRIPT_END_BYTES as u32
    }

    fn describe(stored: String, transcript: String) -> Option<String> {
        About::updated(stored.as_bytes(), transcript.as_bytes())
    }

    fn witness() -> Option<String> {
        SESSION.with_borrow(|session| session.recorder.witness.clone())
    }

    fn vanished() {
        SESSION.with_borrow_mut(Session::vanished);
    }

    fn expire(days: f64, now: f64) {
        SESSION.with_borrow_mut(|session| session.expire(days, now as i64));
    }

    fn next_expiry_job() -> Option<journal::Job> {
        SESSION.with_borrow_mut(Session::next_expiry_job)
    }
}

impl view::Guest for Component {
    fn parse(args: String, now: f64) -> view::Request {
        SESSION.with_borrow_mut(|session| session.parse(&args, now as i64))
    }

    fn title() -> String {
        message::pane_title().into()
    }

    fn copied(is_copied: bool) -> String {
        if is_copied { message::copied() } else { message::not_copied() }.into()
    }

    fn draw(frame: view::Frame) -> view::Screen {
        SESSION.with_borrow_mut(|session| session.draw(frame))
    }

    fn print(frame: view::Frame) -> String {
        SESSION.with_borrow_mut(|session| session.pane.print(&session.recorder, frame))
    }

    fn act(action: view::PaneAction) -> view::Reaction {
        SESSION.with_borrow_mut(|session| session.pane.act(action))
    }

    fn key(name: String) -> Option<view::Reaction> {
        SESSION.with_borrow_mut(|session| session.pane.key(&name))
    }

    fn field_focused() {
        SESSION.with_borrow_mut(|session| session.pane.field_focused());
    }

    fn focused(action: view::PaneAction) {
        SESSION.with_borrow_mut(|session| session.pane.focused(action));
    }

    fn search(text: String) {
        SESSION.with_borrow_mut(|session| session.pane.search(text));
    }

    fn next_export() -> Option<view::Exported> {
        SESSION.with_borrow_mut(Session::next_export)
    }

    fn export_report(written: Vec<String>, fault: Option<view::ExportFault>) -> String {
        SESSION.with_borrow_mut(|session| session.export_report(&written, fault))
    }

    fn tally_rules() -> Vec<guard::Passed> {
        SESSION.with_borrow_mut(Session::tally_rules)
    }

    fn set_waiting(is_waiting: bool) {
        SESSION.with_borrow_mut(|session| session.pane.is_under_dialog = is_waiting);
    }

    fn clear(chosen: view::Clearing) {
        SESSION.with_borrow_mut(|session| session.clear(chosen));
    }

    fn next_look(config: String, now: f64) -> Option<journal::Look> {
        SESSION.with_borrow_mut(|session| session.pane.opened()?.next_look(&config, now as i64))
    }

    fn saw(look: journal::Look, seen: journal::Seen) {
        SESSION.with_borrow_mut(|session| session.pane.opened().map(|detail| detail.saw(&look, seen)));
    }

    fn forgot(id: String, fault: Option<String>) -> String {
        SESSION.with_borrow_mut(|session| session.forgot(&id, fault.as_deref()))
    }

    fn cleared_path(chosen: view::Clearing) -> Option<String> {
        SESSION.with_borrow(|session| session.cleared_path(chosen))
    }

    fn cleared() -> String {
        SESSION.with_borrow_mut(Session::cleared)
    }

    fn closed() {
        SESSION.with_borrow_mut(|session| session.pane.close());
    }
}

#[allow(unsafe_code)]
mod exports {
    use super::{Component, bindings};
    bindings::export!(Component with_types_in bindings);
}
