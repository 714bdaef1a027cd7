//! The packs and summaries: that they give what the records give, whatever is done to those, and go with them.

use crate::support::{Disk, NOW, begin, call, failing, record, save, test, work};
use command_log::api::journal::{Call, Job};
use command_log::api::view::{Clearing, Frame, PaneAction};
use command_log::journal::{Stats, layout};
use command_log::session::Session;
use command_log::view::{plain, stats};

const FRAME: Frame = Frame { columns: 100, rows: 30, is_focused: true, now: NOW, utc_offset_minutes: 0 };
const COMMANDS: [&str; 5] = ["make", "cargo test\t-q \\\n  --all", "cd web && npm test", "gh pr close 1", "ls 日本"];

fn past(days: usize, n: usize, session: &str, command: &str) -> Call {
    let started = NOW - (days as i64 * layout::DAY_MS) as f64 + (n % 1000 * 1000) as f64;
    let base = if n.is_multiple_of(3) { failing(n, command) } else { call(n, command) };
    let folder = ["/app", "/app/web", "/apple"][n % 7 % 3].into();
    let ended = Some(started + (n * 7919 % 500) as f64);
    Call { started, ran: Some(started), ended, checked: None, session: session.into(), folder, ..base }
}

/// Forty days up to today, each with twelve commands in four files. `one` is on every day.
fn calls() -> Vec<Call> {
    let session = |n: usize| if n.is_multiple_of(4) { "one".into() } else { format!("s{}-{}", n / 24, n % 4) };
    (0..480).map(|n| past(39 - n / 12, n, &session(n), COMMANDS[n % 5])).collect()
}

fn append(disk: &mut Disk, call: &Call) {
    let path = layout::file_path(&layout::day_of(call.started as i64), &call.session, "a", 1);
    *disk.entry(path).or_default() += &(record(call).to_line() + "\n");
}

fn history() -> Disk {
    let mut disk = Disk::new();
    calls().iter().for_each(|call| append(&mut disk, call));
    disk
}

fn without_index(disk: &Disk) -> Disk {
    disk.clone().into_iter().filter(|(path, _)| !path.ends_with(".idx")).collect()
}

/// A page in the scope that many steps wider than the conversation, and the number of files read for it.
fn page(session: &mut Session, disk: &mut Disk, args: &str, wider: usize, search: &str) -> (String, usize) {
    session.parse(args, NOW as i64);
    (0..wider).for_each(|_| _ = session.pane.act(PaneAction::Scope));
    session.pane.search(search.into());
    let reads = work(session, disk).1;
    (session.pane.print(&session.recorder, FRAME), reads)
}

fn every_page(session: &mut Session, disk: &mut Disk) -> Vec<String> {
    let pages = [
        ("", 2, "edited"),
        ("stats", 2, ""),
        ("stats", 1, ""),
        ("stats", 0, ""),
        ("sessions", 0, ""),
        ("failed", 2, ""),
    ];
    pages.into_iter().map(|(args, wider, search)| page(session, disk, args, wider, search).0).collect()
}

#[test]
fn summaries_give_the_stats_that_the_records_give() {
    let scopes: [fn(&Call) -> bool; 3] = [|call| call.session == "one", |call| call.folder != "/apple", |_| true];
    let mut disk = history();
    for round in 0..2 {
        for (wider, is_in) in scopes.iter().enumerate() {
            let mut added = Stats::default();
            calls().iter().filter(|call| is_in(call)).for_each(|call| added.add(&record(call)));
            let expected = Vec::from_iter(stats::lines(&added, 100).iter().map(|line| plain(line))).join("\n");
            assert_eq!(page(&mut begin("b", "one"), &mut disk, "stats", wider, "").0, expected, "{round} {wider}");
        }
    }
}

#[test]
fn a_warm_history_takes_a_read_for_a_month_or_a_day() {
    let mut disk = history();
    every_page(&mut begin("b", "one"), &mut disk);
    let before = disk.clone();
    // Two months, yesterday, and today's files.
    assert_eq!(page(&mut begin("b", "one"), &mut disk, "stats", 2, "").1, 2 + 1 + 4);
    assert_eq!(work(&mut begin("b", "one"), &mut disk).1, 2 + 1 + 1);
    assert_eq!(page(&mut begin("b", "new"), &mut disk, "", 2, "in vain").1, 39 + 4);
    assert_eq!(disk, before);
}

#[test]
fn no_change_to_a_day_that_is_over_is_missed() {
    const FILE: &str = "2026-12-10/one_a_1.jsonl";
    let changes: [fn(&mut Disk); 8] = [
        |disk| append(disk, &past(23, 999, "one", "edited")),
        |disk| append(disk, &past(90, 999, "one", "edited")),
        |disk| append(disk, &past(23, 999, "new", "edited")),
        |disk| {
            _ = disk.insert(
                FILE.into(),
                disk[FILE].replace("\"ok\"", "\"failed\"").replace("\"command\":\"", "\"command\":\"edited "),
            )
        },
        |disk| *disk.get_mut(FILE).unwrap() += "not json\n",
        |disk| *disk.get_mut(FILE).unwrap() += "{\"v\":2}\n",
        |disk| _ = disk.remove(FILE),
        |disk| disk.retain(|path, _| !path.starts_with("2026-11")),
    ];
    let (mut warm, mut running) = (history(), begin("b", "one"));
    let before = every_page(&mut running, &mut warm);
    for (at, change) in changes.iter().enumerate() {
        let mut disk = warm.clone();
        assert_eq!(every_page(&mut running, &mut disk), before);
        change(&mut disk);
        let mut cold = without_index(&disk);
        let expected = every_page(&mut begin("c", "one"), &mut cold);
        assert_ne!(expected, before, "{at}");
        assert_eq!(every_page(&mut running, &mut disk), expected, "{at}");
        assert_eq!(every_page(&mut running, &mut disk), expected, "{at}");
        assert_eq!(disk, cold, "{at}");
    }
}

#[test]
fn an_index_that_is_cut_short_or_overwritten_is_made_again() {
    let mut warm = history();
    let expected = every_page(&mut begin("b", "one"), &mut warm);
    let damages: [fn(&str) -> String; 3] =
        [|_| String::new(), |text| text[..text.floor_char_boundary(90)].into(), |text| text.repeat(2)];
    for damage in damages {
        let mut disk = warm.clone();
        disk.iter_mut().filter(|(path, _)| path.ends_with(".idx")).for_each(|(_, text)| *text = damage(text));
        assert_eq!(every_page(&mut begin("b", "one"), &mut disk), expected);
    }
}

#[test]
fn whatever_holds_a_deleted_record_goes_with_it() {
    let mut warm = history();
    append(&mut warm, &past(30, 999, "gone", "hunter"));
    warm.insert(layout::about_path("gone"), r#"{"v":1,"title":"hunter"}"#.into());
    warm.insert(layout::about_path("one"), r#"{"v":1,"title":"kept"}"#.into());
    every_page(&mut begin("b", "one"), &mut warm);
    let holders = |disk: &Disk| {
        Vec::from_iter(disk.iter().filter(|(_, text)| text.contains("hunter")).map(|(path, _)| path.clone()))
    };
    let file = "2026-12-03/gone_a_1.jsonl";
    let mut named = [&layout::derived_from(file)[..], &[file.into(), layout::about_path("gone")]].concat();
    named.sort();
    assert_eq!(holders(&warm), named);
    let after = |delete: &dyn Fn(&mut Session)| {
        let (mut session, mut disk) = (begin("b", "gone"), warm.clone());
        delete(&mut session);
        work(&mut session, &mut disk);
        disk
    };
    for disk in
        [after(&|session| session.clear(Clearing::Conversation)), after(&|session| session.expire(20.0, NOW as i64))]
    {
        assert!(holders(&disk).is_empty() && disk.contains_key(&layout::about_path("one")));
    }
    assert_eq!(after(&|session| session.clear(Clearing::All)), Disk::new());
}

#[test]
fn a_pack_of_records_that_were_cleared_while_it_was_made_is_removed() {
    let (mut session, mut disk) = (begin("b", "new"), history());
    session.parse("", NOW as i64);
    (0..2).for_each(|_| _ = session.pane.act(PaneAction::Scope));
    session.pane.search("in vain".into());
    crate::support::work_with(&mut session, &mut disk, |job, disk| {
        if matches!(job, Job::Write(_)) {
            disk.clear();
        }
    });
    assert_eq!(disk, Disk::new());
}

#[test]
fn a_task_from_an_earlier_day_is_counted_once() {
    let (mut session, mut disk) = (begin("b", "one"), history());
    let running = Call { reply: None, ended: None, ..past(5, 999, "one", "serve") };
    session.observe(&running);
    save(&mut session, &mut disk);
    every_page(&mut begin("c", "one"), &mut disk);
    session.parse("stats", NOW as i64);
    work(&mut session, &mut disk);
    assert!(session.summarize().status.unwrap().starts_with("commands 121 · failed 40 · running 1"));
    session.observe(&past(5, 999, "one", "serve"));
    assert!(session.pane.print(&session.recorder, FRAME).starts_with("commands 121 · failed 41"));
}

#[test]
fn calls_that_ended_out_of_order_are_listed_by_their_start() {
    let mut disk = Disk::new();
    let order = (0..40).map(|n| n * 17 % 40);
    order.for_each(|n| append(&mut disk, &past(3, n, ["a", "b", "c"][n % 3], &format!("echo {n}"))));
    for _ in ["file by file", "from the pack"] {
        let text = page(&mut begin("b", "new"), &mut disk, "", 2, "").0;
        let numbers = text.lines().filter_map(|line| line.rsplit_once("echo ")?.1.parse().ok());
        assert_eq!(Vec::<usize>::from_iter(numbers), Vec::from_iter((0..40).rev()));
    }
}

#[test]
fn the_count_follows_another_conversations_clear() {
    let (mut session, mut disk) = (begin("a", "one"), Disk::new());
    session.observe(&call(0, "ls"));
    save(&mut session, &mut disk);
    work(&mut session, &mut disk);
    assert!(disk.contains_key(session.recorder.witness.as_ref().unwrap()));
    disk.clear();
    session.vanished();
    work(&mut session, &mut disk);
    assert_eq!((session.summarize().status, &session.recorder.witness), (None, &None));
}
