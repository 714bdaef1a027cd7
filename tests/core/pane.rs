//! What the pane shows.

use crate::support::{Disk, NOW, begin, call, checked, disk, failing, reply, save, test, work};
use crate::{rows, transcripts::see};
use command_log::api::guard::Permission;
use command_log::api::journal::Call;
use command_log::api::view::{Cell, Frame, Line, PaneAction, Reaction, Request};
use command_log::journal::forgotten::{self, Mark};
use command_log::session::Session;
use command_log::text::{align_left, align_right, width};
use command_log::view::plain;

pub struct Open(pub Session, Disk);

impl Open {
    pub fn new(calls: impl IntoIterator<Item = Call>) -> Self {
        let mut open = Self(begin("a", "one"), Disk::new());
        calls.into_iter().for_each(|call| open.0.observe(&call));
        save(&mut open.0, &mut open.1);
        work(&mut open.0, &mut open.1);
        open.0.parse("", NOW as i64);
        open
    }

    pub fn lines(&mut self, columns: u32, rows: u32) -> Vec<String> {
        let frame = Frame { columns, rows, is_focused: true, now: NOW + 65_000.0, utc_offset_minutes: 540 };
        self.0.draw(frame);
        work(&mut self.0, &mut self.1);
        let cell =
            |cell: &Cell| cell.hotkey.iter().map(|key| format!("{key}: ")).collect::<String>() + &plain(&cell.spans);
        let line = |line| match line {
            Line::Cells(cells) => cells.iter().map(cell).collect(),
            Line::Search(field) => format!("{}: {}", field.label, field.text),
        };
        self.0.draw(frame).lines.into_iter().map(line).collect()
    }

    /// The lines under the buttons in a small pane, after some actions.
    fn after(&mut self, actions: &[PaneAction]) -> Vec<String> {
        let rows = |open: &mut Self| if open.lines(120, 6)[1].starts_with("Search") { 7 } else { 6 };
        for action in actions {
            let rows = rows(self);
            self.lines(120, rows);
            self.0.pane.act(*action);
        }
        let rows = rows(self);
        let lines = self.lines(120, rows).into_iter().skip(1).filter(|line| line != "Search: ");
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }
}

#[test]
fn every_row_fits_whatever_its_text_and_keeps_its_duration() {
    let texts = [
        "echo 안녕하세요 ".repeat(30),
        "echo 👨‍👩‍👧 ❤️ 🎉".repeat(30),
        "printf '\x1b[2J\0\x07\u{85}\u{202e}'".into(),
        format!("cat <<E\n{}E", "line\n".repeat(8000)),
    ];
    for (columns, rows) in [(80, 8), (71, 40), (200, 50), (48, 8)] {
        let mut open = Open::new(texts.iter().enumerate().map(|(n, text)| failing(n, text)));
        let lines = open.lines(columns, rows);
        let rows_drawn: Vec<_> = lines.iter().filter(|line| line.starts_with("✗")).collect();
        assert_eq!(rows_drawn.len(), 4);
        for row in rows_drawn {
            assert_eq!(width(row), columns as usize, "{row}");
            assert!(
                row.starts_with("✗ ") && row.ends_with("exit 2   89ms") && !row.contains(char::is_control),
                "{row}"
            );
        }
        for slot in 0..4 {
            open.0.pane.act(PaneAction::Row(slot));
            let detail = open.lines(columns, rows);
            assert!(
                detail.len() <= rows as usize
                    && detail.iter().all(|line| width(line) <= columns as usize && !line.contains(char::is_control)),
                "{detail:?}"
            );
        }
        assert!(lines.iter().all(|line| width(line) <= columns as usize), "{lines:?}");
    }
}

#[test]
fn padding_counts_columns() {
    assert_eq!([align_left("실패", 6), align_right("실패", 6), align_right("실패", 3)], ["실패  ", "  실패", "실패"]);
}

#[test]
fn the_list_is_newest_first_live_and_holds_its_place_once_scrolled() {
    let mut open = Open::new((0..300).map(|n| call(n, &format!("echo {n}"))));
    assert_eq!(open.after(&[])[0], "✓ echo 299 89ms");
    open.0.observe(&Call { reply: None, ..call(300, "make") });
    assert_eq!(open.after(&[])[0], "▸ make running 0s");
    open.0.observe(&Call {
        reply: None,
        ran: None,
        checked: checked(Permission::Ask, NOW),
        ended: None,
        ..call(300, "make")
    });
    assert_eq!(open.after(&[])[0], "▸ make waiting 0s");
    let scrolled = open.after(&[PaneAction::PageDown, PaneAction::PageDown]);
    open.0.observe(&call(301, "ls"));
    assert_eq!(open.after(&[]), scrolled);
    assert_eq!(open.after(&[PaneAction::End])[4], "✓ echo 0 89ms");
    assert_eq!(open.after(&[PaneAction::Home])[0], "✓ ls 89ms");
}

#[test]
fn only_the_files_in_view_are_read() {
    let Open(_, mut disk) = Open::new((0..3000).map(|n| Call { session: "old".into(), ..call(n, "ls") }));
    let mut session = begin("b", "one");
    session.parse("", NOW as i64);
    session.pane.act(PaneAction::Scope);
    let (_, reads) = work(&mut session, &mut disk);
    assert!((1..=2).contains(&reads) && disk.len() > 10, "{reads} of {}", disk.len());
}

#[test]
fn filters_scopes_and_search_narrow_the_list() {
    let elsewhere = Call { session: "two".into(), folder: "/apple".into(), ..failing(0, "make Äpfel") };
    let earlier = Call { session: "two".into(), folder: "/app/lib".into(), ..failing(1, "make lib") };
    let mut open = Open::new([elsewhere, earlier, failing(2, "make \"한글\""), call(3, "gh pr close 1")]);
    assert_eq!(
        open.after(&[PaneAction::Github]),
        ["In no repository, or in one that is not known", "#1 ✓ Close pull request #1 in this folder's repository 1m"]
    );
    assert_eq!(open.after(&[PaneAction::Failed]).len(), 1);
    assert_eq!(open.after(&[PaneAction::Scope]).len(), 4, "two rows, each under its conversation");
    assert_eq!(open.after(&[PaneAction::Scope]).len(), 5);
    for (typed, found) in
        [("äPFEL  MAKE", "make Äpfel"), ("\"한글", "한글"), ("outcome", "No failed commands match in the history.")]
    {
        open.0.pane.search(typed.into());
        let lines = open.after(&[]);
        assert!(lines.len() <= 3 && lines.last().unwrap().contains(found), "{lines:?}");
    }
}

#[test]
fn the_detail_has_the_facts_and_hands_over_the_command() {
    let mut open =
        Open::new([Call { description: Some("List".into()), agent: Some("a7".into()), ..failing(0, "ls nowhere") }]);
    let expected = [
        "✗ failed · exit 2 · ran 89ms · 2027-01-02 09:00:00",
        "ls nowhere",
        "│ no such file",
        "Description: List",
        "Folder: /app",
    ];
    assert_eq!(open.after(&[PaneAction::Row(0)]), expected);
    assert_eq!(open.after(&[PaneAction::Down, PaneAction::Down])[4], "Subagent: a7");
    assert_eq!(open.0.pane.act(PaneAction::Copy), Reaction::Copy("ls nowhere".into()));
    assert_eq!(open.0.pane.act(PaneAction::RunAgain), Reaction::Fill("Run again: ls nowhere".into()));
}

#[test]
fn a_folded_change_opens_to_its_writes_and_each_can_be_taken_back() {
    let comment = |n| Call {
        reply: Some(reply(false, &format!("https://github.com/o/r/issues/4#issuecomment-{n}"))),
        ..call(n, &format!("gh issue comment 4 -R o/r -b 'Note {n}'"))
    };
    let mut open = Open::new((1..=3).map(comment));
    assert_eq!(open.after(&[PaneAction::Github]), ["o/r", "#4 ✓ 3 comments on #4 1m"]);
    assert_eq!(open.0.pane.act(PaneAction::CopyLink), Reaction::Copy("https://github.com/o/r/issues/4".into()));
    assert_eq!(open.after(&[PaneAction::Row(0)])[2], "✓ Comment on issue #4: \"Note 2\" 1m");
    let undo = "gh api -X DELETE repos/o/r/issues/comments/2";
    assert_eq!(open.after(&[PaneAction::Row(1)])[4], format!("To take it back: {undo}"));
    assert_eq!(open.0.pane.act(PaneAction::Undo), Reaction::Fill(format!("Run this to take it back: {undo}")));
}

#[test]
fn the_total_and_the_labels_hold_still() {
    let mut open = Open::new((0..900).map(|n| call(n, "ls")));
    for position in ["1/900", "6/900", "11/900"] {
        assert!(open.lines(100, 7)[0].ends_with(position));
        open.0.pane.act(PaneAction::PageDown);
    }
    for columns in [50, 71, 80, 200] {
        assert!(open.lines(columns, 12).concat().contains("w: conversation"));
    }
}

#[test]
fn a_slash_starts_a_search_and_is_then_text() {
    let mut open = Open::new([call(0, "ls")]);
    assert_eq!([open.0.pane.key("/"), open.0.pane.key("/")], [Some(Reaction::FocusSearch), None]);
}

#[test]
fn stats_show_where_the_time_went() {
    let slow =
        Call { ran: Some(NOW + 5000.0), ended: Some(NOW + 65_000.0), ..call(0, "cd app && timeout 99 gh pr close 1") };
    let mut open = Open::new([slow, failing(1, "cargo test"), failing(2, "cargo test"), failing(3, "ls")]);
    open.0.pane.act(PaneAction::Stats);
    let text = open.lines(80, 20).join("\n").replace(['█', '▏', '▎', '▍', '▌', '▋', '▊', '▉'], "");
    let text = text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    for line in
        ["5.0s waiting on you (1 prompt)", "1m00s gh (1 command)", "178ms cargo (2 commands)", "again\n 2× cargo test"]
    {
        assert!(text.contains(line), "{line}\n{text}");
    }
    assert!(!text.contains("1× ls"));
}

#[test]
fn an_unknown_word_gets_the_usage() {
    for args in ["frobnicate", "export", "export xml", "check", "off now"] {
        assert!(matches!(begin("a", "one").parse(args, 0), Request::Usage(_)), "{args}");
    }
    assert_eq!(begin("a", "one").parse("  CHECK \"gh pr list\" ", 0), Request::Check("gh pr list".into()));
}

fn fetch_output(open: &mut Open, files: &Disk, now: f64) {
    let detail = open.0.pane.opened().unwrap();
    while let Some(look) = detail.next_look("/c", now as i64) {
        detail.saw(&look, see(files, look.clone()));
    }
}

#[test]
fn the_detail_has_the_output_from_the_transcript_or_says_why_not() {
    let mut open = Open::new([Call { id: rows::id(1), ..call(1, "make") }]);
    let printed = (1..=20).map(|n| format!("line {n}\n")).collect::<String>();
    let transcript = rows::text(&[rows::success(1, &printed, serde_json::json!({}))]);
    open.after(&[PaneAction::Row(0)]);
    fetch_output(&mut open, &disk(&[("/c/projects/-app/one.jsonl", &transcript)]), NOW + 60_000.0);
    let lines = open.lines(100, 60);
    assert_eq!([&lines[3], &lines[10], &lines[13]], ["│ line 13", "│ line 20", "│ line 1"]);
    open.after(&[PaneAction::Back, PaneAction::Row(0)]);
    // Just after the command's end, the host may not have written it yet.
    fetch_output(&mut open, &Disk::new(), NOW + 1100.0);
    assert!(!open.after(&[]).concat().contains("is gone"));
    fetch_output(&mut open, &Disk::new(), NOW + 65_000.0);
    assert!(open.after(&[]).concat().contains("is gone"));
}

#[test]
fn a_record_is_deleted_only_after_the_question() {
    let mut open = Open::new([call(1, "echo private")]);
    open.after(&[PaneAction::Row(0)]);
    for before in [&[][..], &[PaneAction::Forget, PaneAction::Keep]] {
        open.after(before);
        assert_eq!(open.0.pane.act(PaneAction::Delete), Reaction::Focus(PaneAction::Back));
    }
    assert_eq!(open.0.pane.act(PaneAction::Forget), Reaction::Focus(PaneAction::Keep));
    let lines = open.after(&[]);
    assert_eq!([&lines[0], &lines[2]], ["Delete this record for good?", "echo private"]);
    let Reaction::Forget(chosen) = open.0.pane.act(PaneAction::Delete) else { panic!() };
    assert!(
        open.1
            .keys()
            .all(|path| path.starts_with(&format!("{}/{}", chosen.day, chosen.prefix)) || !path.ends_with("l"))
    );
    assert_eq!(chosen.id, "toolu_1");
}

#[test]
fn a_forgotten_record_is_not_saved_again_though_it_was_running() {
    let running = Call { reply: None, ended: None, ..call(1, "echo private") };
    let mut open = Open::new([running, call(2, "ls")]);
    open.0.hear_marks(&forgotten::with_marks("", &[Mark::of("toolu_1")]));
    open.0.observe(&call(1, "echo private"));
    assert!(!open.0.summarize().handover.lines.contains("private"));
    // A save that read the file before it was changed has the record still.
    let (path, stale) = open.1.iter().find(|(path, _)| path.ends_with(".jsonl")).unwrap();
    let merged = open.0.merge(path, stale);
    assert!(stale.contains("private") && !merged.contains("private") && merged.contains("\"ls\""));
}
