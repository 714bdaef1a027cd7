use command_log::api::guard::{Aspect, Decision, Dialect, Options, Permission, Verdict, Wanted};
use command_log::api::journal::{Call, Checked, Conversation, Guarded, Job, ToolResult};
use command_log::guard::Guard;
use command_log::host::plugin;
use command_log::journal::{About, Entry, GithubWrite, Record};
use command_log::policy::Write;
use command_log::session::Session;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

#[cfg(not(target_arch = "wasm32"))]
pub use core::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

/// 2027-01-02 00:00:00 UTC.
pub const NOW: f64 = 1_798_848_000_000.0;
pub type Disk = BTreeMap<String, String>;

pub fn guard(allow: &str, deny: &str, ask_gh_write: bool) -> Guard {
    let options = Options { ask_gh_write, allow: allow.into(), deny: deny.into(), ..Options::default() };
    Guard::new(options, String::new(), vec![("HOME".into(), "/home/me".into())])
}

/// Where a `Disk` keeps the answer: a folder's real path is under its own, with a slash at the end.
pub fn key(wanted: &Wanted) -> String {
    [&*wanted.path, if wanted.aspect == Aspect::RealPath { "/" } else { "" }].concat()
}

pub fn judge(guard: &Guard, command: &str, files: &Disk) -> Option<Verdict> {
    judge_as(guard.dialect(), guard, command, files)
}

pub fn judge_as(dialect: Dialect, guard: &Guard, command: &str, files: &Disk) -> Option<Verdict> {
    guard.judge_with(command, dialect, |wanted| {
        if wanted.aspect == Aspect::Names {
            let folder = &wanted.path;
            let inside = files
                .keys()
                .filter_map(|path| Path::new(path).strip_prefix(if folder == "." { "" } else { folder }).ok());
            let names = BTreeSet::from_iter(inside.filter_map(|path| path.iter().next()?.to_str()));
            return Some(Vec::from_iter(names).join("\n"));
        }
        files.get(&key(wanted)).map(|text| text[..text.floor_char_boundary(wanted.length as usize)].into())
    })
}

/// The verdict's writes, as a record lists them.
pub fn writes(verdict: &Verdict) -> Vec<GithubWrite> {
    verdict.writes.iter().map(|packed| GithubWrite::new(Write::unpack(packed), verdict.decision)).collect()
}

pub fn decision(guard: &Guard, command: &str) -> Decision {
    judge(guard, command, &Disk::new()).map_or(Decision::Pass, |verdict| verdict.decision)
}

pub fn reason(command: &str) -> String {
    judge(&Guard::default(), command, &Disk::new()).map(|verdict| verdict.reason).unwrap_or_default()
}

pub fn disk(files: &[(&str, &str)]) -> Disk {
    files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect()
}

/// A token of a real shape, put together here so that no scanner takes this file for a leak.
pub fn token() -> String {
    ["ghp", "_", &"a1B2c3D4e5F6".repeat(3)].concat()
}

pub fn reply(is_error: bool, text: &str) -> ToolResult {
    ToolResult {
        is_error: Some(is_error),
        deny: None,
        text: Some(text.into()),
        interrupted: None,
        is_done: None,
        background_task_id: None,
        task_id: None,
        timeout_ms: None,
        exit_meaning: None,
        return_code_interpretation: None,
        is_aborted: Some(false),
    }
}

pub fn checked(permission: Permission, at: f64) -> Option<Checked> {
    Some(Checked { permission, has_approver: true, at })
}

pub fn record(call: &Call) -> Record {
    plugin::track(call).unwrap().record
}

/// The `n`th call of a conversation: it starts `n` seconds into the day, and succeeds in 89 ms.
pub fn call(n: usize, command: &str) -> Call {
    let started = NOW + n as f64 * 1000.0;
    let verdict = judge(&Guard::default(), command, &Disk::new());
    Call {
        id: format!("toolu_{n}"),
        tool: "Bash".into(),
        command: command.into(),
        description: None,
        folder: "/app".into(),
        session: "one".into(),
        agent: None,
        origin: "engine".into(),
        is_announced: true,
        started,
        checked: checked(if verdict.is_some() { Permission::Ask } else { Permission::Allow }, started),
        choice: None,
        ran: Some(started),
        ended: Some(started + 89.0),
        guarded: verdict.map(|verdict| Guarded { decision: verdict.decision, writes: verdict.writes }),
        reply: Some(reply(false, "")),
    }
}

pub fn failing(n: usize, command: &str) -> Call {
    Call { reply: Some(reply(true, "Exit code 2\nno such file")), ..call(n, command) }
}

pub fn begin(writer: &str, session: &str) -> Session {
    let mut begun = Session::default();
    let (writer, session) = (writer.into(), session.into());
    begun.begin(Conversation { writer, session, project: "/app".into(), home: "/home/me".into(), now: NOW });
    begun
}

/// Saves as the mod does.
pub fn save(session: &mut Session, disk: &mut Disk) {
    for path in session.summarize().unsaved {
        let merged = session.merge(&path, disk.get(&path).map_or("", String::as_str));
        disk.insert(path.clone(), merged);
        session.saved(&path);
    }
}

/// A folder as the mod lists it. A file last changed as its latest command began.
fn entries(disk: &Disk, folder: &str) -> String {
    let entry = |(path, text): (&String, &String)| {
        let (day, name) = path.split_once('/')?;
        let starts = text.split("\"start_ms\":").skip(1).filter_map(|rest| rest.split(',').next()?.trim().parse().ok());
        match folder {
            "" => Some(Entry::spelled(day, 0, 0)),
            _ => (folder == day).then(|| Entry::spelled(name, text.len() as u64, starts.max().unwrap_or(0))),
        }
    };
    let mut entries: Vec<_> = disk.iter().filter_map(entry).collect();
    entries.dedup();
    entries.concat()
}

/// Does the jobs as the mod does, and answers with the notices and the number of files read. A folder cannot be
/// listed while a file has its name.
pub fn work(session: &mut Session, disk: &mut Disk) -> (Vec<String>, usize) {
    work_with(session, disk, |_, _| {})
}

/// The same, with something that happens before each job.
pub fn work_with(session: &mut Session, disk: &mut Disk, before: fn(&Job, &mut Disk)) -> (Vec<String>, usize) {
    let (mut notices, mut reads) = (Vec::new(), 0);
    while let Some(job) = session.next_job().or_else(|| session.next_expiry_job()) {
        before(&job, disk);
        match job {
            Job::ListFolders(folders) => {
                for folder in folders {
                    if disk.contains_key(&folder) {
                        session.recorder.cache.list_failed(folder, "$.fs.list failed: ENOTDIR".into());
                    } else {
                        session.recorder.cache.listed(folder.clone(), entries(disk, &folder));
                    }
                }
            }
            Job::ReadTitles(all) => {
                for titled in all {
                    let transcript =
                        disk.get(&format!("../{}", titled.transcript)).filter(|_| !disk.contains_key(&titled.path));
                    let made = transcript.and_then(|transcript| About::updated(b"", transcript.as_bytes()));
                    disk.extend(made.map(|text| (titled.path.clone(), text)));
                    session.recorder.cache.loaded(titled.path.clone(), disk.get(&titled.path).cloned());
                }
            }
            Job::Write(files) => disk.extend(files.into_iter().map(|file| (file.path, file.text))),
            Job::ReadFiles(paths) => {
                reads += paths.len();
                paths.iter().for_each(|path| session.recorder.cache.loaded(path.clone(), disk.get(path).cloned()));
            }
            Job::Remove(paths) => paths.iter().for_each(|path| session.removed(path, disk.remove(path).is_some())),
            Job::Notice(text) => notices.push(text),
            Job::Pause | Job::Redraw => {}
        }
    }
    (notices, reads)
}
