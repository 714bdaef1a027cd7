//! Storing records, and finding them again.

use crate::support::{Disk, NOW, begin, call, failing, reply, save, test, work};
use command_log::api::journal::Call;
use command_log::api::view::Clearing;
use command_log::api::view::Frame;
use command_log::journal::{Outcome, Record, layout};
use command_log::session::Session;
use command_log::view::command::{self, Command, Folders};

const FORMAT_1: &str = include_str!("../fixtures/format-1/2027-01-02/one_sample_1.jsonl");

fn status(session: &mut Session, disk: &mut Disk) -> Option<String> {
    work(session, disk);
    session.summarize().status
}

fn exported(session: &mut Session, disk: &mut Disk, format: &str) -> Vec<(String, String)> {
    session.parse(&format!("export {format} out.{format}"), NOW as i64);
    let next = || {
        work(session, disk);
        session.next_export().map(|file| (file.path, file.text))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn format_1_opens_whole() {
    for text in [
        FORMAT_1.into(),
        FORMAT_1.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{}", FORMAT_1.trim_end()),
        FORMAT_1.replace("\":", "\": "),
    ] {
        let mut disk = Disk::from([("2027-01-02/one_sample_1.jsonl".into(), text)]);
        let mut session = begin("a", "one");
        assert_eq!(status(&mut session, &mut disk).unwrap(), "commands 9 · failed 2 · GitHub writes 2");
        assert_eq!(exported(&mut session, &mut disk, "jsonl")[0].1, FORMAT_1);
    }
}

#[test]
fn a_record_is_one_line_that_reads_unknown_until_its_end_is_heard() {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    let outcomes = |disk: &Disk| {
        disk.values()
            .flat_map(|text| text.lines())
            .map(|line| Record::from_line(line.as_bytes()).unwrap().outcome)
            .collect::<Vec<_>>()
    };
    session.observe(&Call { reply: None, ended: None, ..call(0, "make") });
    session.observe(&call(1, "ls"));
    save(&mut session, &mut disk);
    assert_eq!(outcomes(&disk), [Outcome::Unknown, Outcome::Ok]);
    assert_eq!(status(&mut session, &mut disk).unwrap(), "commands 2 · failed 0 · running 1");
    session.observe(&failing(0, "make"));
    save(&mut session, &mut disk);
    assert_eq!(outcomes(&disk), [Outcome::Failed, Outcome::Ok]);
    assert_eq!(status(&mut session, &mut disk).unwrap(), "commands 2 · failed 1");
}

#[test]
fn a_change_made_while_a_save_is_under_way_is_saved_next() {
    let mut session = begin("a", "one");
    session.observe(&Call { reply: None, ..call(0, "make") });
    let path = session.summarize().unsaved.remove(0);
    session.recorder.cache.merge(&path, "");
    session.observe(&failing(0, "make"));
    session.saved(&path);
    assert!(session.recorder.cache.merge(&path, "").contains("\"failed\""));
}

#[test]
fn files_stay_small_and_a_long_export_loses_nothing() {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    (0..12_000).for_each(|n| session.observe(&call(n, &format!("echo {n} {}", "x".repeat(300)))));
    save(&mut session, &mut disk);
    assert!(disk.values().all(|text| text.len() < layout::FILE_BYTES + 1000));
    let files = exported(&mut begin("b", "one"), &mut disk, "jsonl");
    assert_eq!(files[1].0, "/app/out-2.jsonl");
    assert!(files.iter().all(|(_, text)| text.len() <= 4 << 20));
    let ids = files
        .iter()
        .rev()
        .flat_map(|(_, text)| text.lines())
        .map(|line| Record::from_line(line.as_bytes()).unwrap().id);
    assert!(ids.eq((0..12_000).map(|n| format!("toolu_{n}"))));
}

#[test]
fn two_hosts_in_one_conversation_are_read_in_order() {
    let (mut hosts, mut disk) = ([begin("a", "one"), begin("b", "one")], Disk::new());
    (0..600).for_each(|n| hosts[n % 2].observe(&call(n, "ls")));
    hosts.iter_mut().for_each(|host| save(host, &mut disk));
    let text = exported(&mut begin("c", "one"), &mut disk, "jsonl").remove(0).1;
    assert!(
        text.lines()
            .map(|line| Record::from_line(line.as_bytes()).unwrap().id)
            .eq((0..600).map(|n| format!("toolu_{n}")))
    );
}

#[test]
fn a_reload_takes_over_what_is_running_and_what_could_not_be_saved() {
    let (mut old, mut disk) = (begin("a", "one"), Disk::new());
    old.observe(&failing(0, "ls"));
    old.observe(&Call { reply: None, ..call(1, "make") });
    assert!(old.save_failed("/history", "ENOSPC").unwrap().contains("ENOSPC"));
    assert_eq!(old.save_failed("/history", "ENOSPC"), None);
    let mut new = begin("b", "one");
    new.adopt(&old.summarize().handover);
    assert!(new.summarize().unsaved.is_empty(), "the old copy may still write that file");
    assert_eq!(status(&mut new, &mut disk).unwrap(), "commands 2 · failed 1 · running 1");
    old.observe(&failing(1, "make"));
    new.adopt(&old.summarize().handover);
    save(&mut new, &mut disk);
    assert_eq!(disk.values().flat_map(|text| text.lines()).count(), 2);
    assert_eq!(status(&mut new, &mut disk).unwrap(), "commands 2 · failed 2");
}

#[test]
fn a_damaged_line_is_counted_and_a_newer_file_is_left_alone() {
    let damaged = format!("{}\nnot json\n{FORMAT_1}", &FORMAT_1[..70]);
    let newer = "{\"v\":2,\"shape\":\"unknown\"}\n";
    let mut disk =
        Disk::from([("2027-01-02/one_a_1.jsonl".into(), damaged), ("2027-01-02/one_b_1.jsonl".into(), newer.into())]);
    let mut session = begin("c", "one");
    let (notices, _) = work(&mut session, &mut disk);
    assert!(
        notices[0].starts_with("Skipped 2 damaged lines in the history. Left 1 history file of a newer format alone"),
        "{notices:?}"
    );
    assert!(session.summarize().status.unwrap().starts_with("commands 9 "));
    session.clear(Clearing::All);
    work(&mut session, &mut disk);
    assert_eq!(Vec::from_iter(disk.values()), [newer]);
    assert_eq!(session.cleared(), "Deleted 1 history file. Left alone 1 file that this release cannot read.");
}

#[test]
fn nothing_is_deleted_but_what_was_chosen() {
    let names =
        ["2026-12-25/one_a_1.jsonl", "2026-12-26/notes.txt", "2026-12-26/two_a_1.jsonl", "2027-01-02/one_a_2.jsonl"];
    let left_after = |change: &dyn Fn(&mut Session)| {
        let (mut session, mut disk) = (begin("b", "one"), Disk::from(names.map(|name| (name.into(), FORMAT_1.into()))));
        change(&mut session);
        work(&mut session, &mut disk);
        disk.into_keys().collect::<Vec<_>>()
    };
    assert_eq!(left_after(&|session| session.expire(0.0, NOW as i64)), names);
    assert_eq!(left_after(&|session| session.expire(7.0, NOW as i64 + 1)), names[1..]);
    assert_eq!(left_after(&|session| session.clear(Clearing::Nothing)), names);
    assert_eq!(left_after(&|session| session.clear(Clearing::Conversation)), names[1..3]);
}

#[test]
fn a_command_stays_text_in_csv_and_markdown() {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    session.observe(&call(0, "=cmd|' /C calc'!A0"));
    session.observe(&call(1, "cat <<'E'\n````\n\x1b[31m\"a,b\"\nE"));
    session.observe(&call(2, "gh pr comment 1 -b 'hi `@all`'"));
    let csv = exported(&mut session, &mut disk, "csv").remove(0).1;
    let commands: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(|row| row.unwrap()[5].to_owned()).collect();
    assert_eq!(commands[..2], ["'=cmd|' /C calc'!A0", "cat <<'E'\n````\n␛[31m\"a,b\"\nE"]);
    let markdown = exported(&mut session, &mut disk, "md").remove(0).1;
    assert_eq!(markdown.lines().filter(|line| line.starts_with('`')).collect::<Vec<_>>(), ["`````text", "`````"]);
    assert!(
        markdown.contains("- ✓ `` Comment on pull request #1 in this folder's repository: \"hi `@all`\" ``"),
        "{markdown}"
    );
}

#[test]
fn an_export_has_a_full_path_taken_from_the_project() {
    let rows = [
        ("/app", "log.md", "/app/log.md"),
        ("/app", "./docs/log.md", "/app/docs/log.md"),
        ("/app", "", "/app/command-log-20270102T000000Z.md"),
        ("/app", "~", "/home/me/command-log-20270102T000000Z.md"),
        ("/app", "~/log.md", "/home/me/log.md"),
        ("/app", "/tmp/log.md", "/tmp/log.md"),
        ("/", "log.md", "/log.md"),
        (r"C:\app", r".\log.md", r"C:\app\log.md"),
        (r"C:\app", "D:/log.md", "D:/log.md"),
        (r"C:\app", r"d:\logs\", r"d:\logs\command-log-20270102T000000Z.md"),
        (r"C:\app", r"\\server\share\log.md", r"\\server\share\log.md"),
    ];
    for (project, typed, expected) in rows {
        let folders = Folders { home: "/home/me".into(), project: project.into() };
        let parsed = command::parse(&format!("export md {typed}"), &folders, NOW as i64);
        let Command::Export(_, path) = parsed else { panic!("{typed} is no export") };
        assert_eq!(path, expected);
    }
}

#[test]
fn a_folder_that_cannot_be_listed_never_reads_as_empty_and_is_read_once_it_can_be() {
    let frame = Frame { columns: 100, rows: 12, is_focused: true, now: NOW, utc_offset_minutes: 0 };
    for (folder, name) in [("", "the history folder"), ("2026-12-25", "the history of 2026-12-25")] {
        let told = format!("Could not list {name} (ENOTDIR).");
        let mut disk = Disk::from([("2026-12-25/one_a_1.jsonl".into(), FORMAT_1.into()), (folder.into(), "".into())]);
        let mut session = begin("b", "one");
        assert_eq!(work(&mut session, &mut disk).0, [told.as_str()]);
        assert_eq!(session.summarize().status.unwrap(), "some history is unreadable");
        for page in ["", "stats"] {
            session.parse(page, NOW as i64);
            assert!(work(&mut session, &mut disk).0.is_empty(), "the notice was repeated");
            assert!(format!("{:?}", session.draw(frame)).contains(&told));
            let printed = session.pane.print(&session.recorder, frame);
            assert_eq!(printed, format!("No commands in what could be read.\n{told}"));
        }
        assert_eq!(exported(&mut session, &mut disk, "csv"), []);
        assert_eq!(session.export_report(&[], None), format!("Nothing was exported.\n{told}"));
        session.clear(Clearing::All);
        work(&mut session, &mut disk);
        assert_eq!(session.cleared(), told);

        disk.remove(folder);
        assert_eq!(exported(&mut session, &mut disk, "jsonl")[0].1.lines().count(), 9);
        assert!(status(&mut session, &mut disk).unwrap().ends_with("GitHub writes 2"));
    }
}

#[test]
fn retention_holds_up_no_other_job_and_spares_every_file_with_a_newer_line() {
    let file = |n: usize| {
        let newer = if n.is_multiple_of(100) { "{\"v\":2}\n" } else { "" };
        (format!("2026-11-{:02}/old_a_{n}.jsonl", n % 28 + 1), format!("{FORMAT_1}{newer}"))
    };
    let (mut session, mut disk) = (begin("a", "one"), (0..2000).map(file).collect::<Disk>());
    work(&mut session, &mut disk);
    session.expire(7.0, NOW as i64);
    assert!(session.next_job().is_none());
    work(&mut session, &mut disk);
    assert_eq!(disk, (0..2000).step_by(100).map(file).collect());
}

#[test]
fn a_command_cut_off_by_the_hosts_exit_is_interrupted_unless_the_conversation_goes_on() {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    let note = "This command was cut off: it was killed while Claude Code was shutting down, so…";
    for (n, output) in [format!("built\n\n{note}"), format!("{note}\nKilled")].iter().enumerate() {
        session.observe(&Call { reply: Some(reply(true, &format!("Exit code 137\n{output}"))), ..call(n, "make") });
    }
    let mut endings = |session: &mut Session| {
        save(session, &mut disk);
        let records = disk.values().flat_map(|text| text.lines()).flat_map(|line| Record::from_line(line.as_bytes()));
        (Vec::from_iter(records.map(|record| (record.outcome, record.exit))), status(session, &mut disk).unwrap())
    };
    let failed = (Outcome::Failed, Some(137));
    assert_eq!(endings(&mut session), (vec![(Outcome::Interrupted, None), failed], "commands 2 · failed 1".into()));
    session.turn_completed();
    assert_eq!(endings(&mut session), (vec![failed, failed], "commands 2 · failed 2".into()));
}
