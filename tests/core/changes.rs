//! What changed on GitHub: its grouping, its links, and the commands that take it back.

use crate::support::{Disk, call, failing, judge, record, reply, test, writes};
use command_log::api::journal::Call;
use command_log::api::view::Format;
use command_log::guard::Guard;
use command_log::journal::Record;
use command_log::view::{changes, export, plain, row};

fn printing(n: usize, command: &str, output: &str) -> Record {
    record(&Call { reply: Some(reply(false, output)), ..call(n, command) })
}

/// Oldest first.
fn a_review() -> Vec<Record> {
    let reply = |n| {
        let command = format!("gh api repos/sam/kiln/pulls/141/comments/{n}/replies -f body='Done in {n}'");
        printing(n, &command, &format!(r#"{{"html_url":"https://github.com/sam/kiln/pull/141#discussion_r{n}"}}"#))
    };
    let others = [
        printing(20, "gh issue create -R big/app -t Crash -b x", "https://github.com/big/app/issues/9"),
        record(&failing(21, "gh issue close 7 -R sam/kiln")),
        printing(22, "gh pr merge 141 -R Sam/Kiln --squash", ""),
        printing(23, "gh issue edit 9 -R big/app --add-label bug | tail", ""),
    ];
    (0..12).map(reply).chain(others).collect()
}

#[test]
fn changes_are_grouped_and_folded_each_with_its_result_and_link() {
    let records = Vec::from_iter(a_review().into_iter().rev());
    let lines = Vec::from_iter(
        changes::lines(&records, 200).iter().map(|line| plain(line).split_whitespace().collect::<Vec<_>>().join(" ")),
    );
    let expected = [
        "big/app",
        "oolu_23 #9 ? Edit issue #9 (adds label bug) (result unknown) https://github.com/big/app/issues/9",
        "oolu_20 ✓ Open an issue: \"Crash\" https://github.com/big/app/issues/9",
        "Sam/Kiln",
        "oolu_22 #141 ✓ Merge pull request #141 (squash) https://github.com/Sam/Kiln/pull/141",
        "oolu_11 ✓ 12 review replies on #141 https://github.com/sam/kiln/pull/141",
        "oolu_21 #7 ✗ Close issue #7 (failed) https://github.com/sam/kiln/issues/7",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_markdown_of_a_long_conversation_is_short() {
    let script = |n| {
        record(&call(
            n,
            &format!("cd /home/sam/src/kiln && python3 - <<'E' # {n}\n{}E", "print('a line')\n".repeat(18)),
        ))
    };
    let records = Vec::from_iter(a_review().into_iter().chain((30..111).map(script)));
    let mut bytes = Vec::new();
    export::write(&records, Format::Md, true, &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert!(records.len() == 97 && text.len() < 10_000, "{}", text.len());
    assert!(
        text.contains(
            "**` sam/kiln `**\n\n- ✓ ` 12 review replies on #141 ` <https://github.com/sam/kiln/pull/141>\n- ✓ ` Merge"
        ),
        "{text}"
    );
}

#[test]
fn a_write_keeps_a_printed_link_only_if_it_is_surely_its_own() {
    let link = |number, id| format!("https://github.com/o/r/issues/{number}#issuecomment-{id}\n");
    let urls = |command, output: String| {
        Vec::from_iter(printing(1, command, &output).writes.into_iter().map(|write| write.url.is_some()))
    };
    let post = |number| format!("gh api repos/o/r/issues/{number}/comments -f body=a -q .html_url");
    assert_eq!(urls([post(1), post(2)].join(" && ").leak(), link(1, 5) + &link(2, 6)), [true, true]);
    assert_eq!(urls([post(1), post(1)].join(" && ").leak(), link(1, 5) + &link(1, 6)), [false, false]);
    assert_eq!(
        urls(["gh api repos/o/r/issues/1/comments -q '.[0].html_url' &&", &post(1)].join(" ").leak(), link(1, 4)),
        [false]
    );
}

#[test]
fn a_true_inverse_is_offered_and_is_itself_the_opposite_write() {
    let rows = [
        ("gh issue close 7 -R o/r -r completed", "", "gh issue reopen 7 -R o/r"),
        ("gh api -X PATCH repos/o/r/pulls/7 -f state=closed", "", "gh pr reopen 7 -R o/r"),
        ("gh pr close https://h.example/o/r/pull/7", "", "gh pr reopen 7 -R h.example/o/r"),
        (
            "gh pr comment -b hi",
            "https://github.com/o/r/pull/7#issuecomment-55",
            "gh api -X DELETE repos/o/r/issues/comments/55",
        ),
        (
            "gh api repos/o/r/pulls/7/comments/1/replies -f body=a",
            r#"{"html_url":"https://github.com/o/r/pull/7#discussion_r66"}"#,
            "gh api -X DELETE repos/o/r/pulls/comments/66",
        ),
        (
            "gh issue edit 7 -R o/r --add-label 'good first' --add-label \"it's\" --remove-assignee kim",
            "",
            "gh issue edit 7 -R o/r --remove-label \"good first,it's\" --add-assignee kim",
        ),
        ("gh pr ready 7 -R o/r", "", "gh pr ready 7 -R o/r --undo"),
        ("gh label create 'a; b' -R o/r", "", "gh label delete 'a; b' -R o/r --yes"),
        ("gh repo archive o/r -y", "", "gh repo unarchive o/r --yes"),
        (
            "gh api repos/o/r/git/refs -f ref=refs/heads/a/b -f sha=1",
            "",
            "gh api -X DELETE repos/o/r/git/refs/heads/a/b",
        ),
    ];
    for (command, output, expected) in rows {
        assert_eq!(printing(1, command, output).writes[0].undo().as_deref(), Some(expected), "{command}");
        let [inverse] = &writes(&judge(&Guard::default(), expected, &Disk::new()).unwrap())[..] else {
            panic!("{expected}")
        };
        assert!(!inverse.unsure && inverse.repository.as_deref() == Some("o/r"), "{expected}");
    }
}

#[test]
fn no_inverse_is_offered_as_a_guess() {
    let link = "https://github.com/o/r/pull/7#issuecomment-55";
    let rows = [
        ("gh issue close 7", ""),
        ("gh issue close $N -R o/r", ""),
        ("gh issue close 7 -R o/r | tail", ""),
        ("gh issue close 7 -R o/r", "! Issue o/r#7 (Crash) is already closed"),
        ("gh pr close 7 -R o/r -d", ""),
        ("gh pr merge 7 -R o/r", ""),
        ("gh pr comment 7 -R o/r -b hi", ""),
        ("gh pr comment 7 -R o/r -b hi --edit-last", link),
        ("gh issue edit 7 -R o/r --add-label a -t New", ""),
        ("gh issue edit 7 -R o/r --add-label \"$L\"", ""),
        ("gh label create a --force -R o/r", ""),
    ];
    for (command, output) in rows {
        assert_eq!(printing(1, command, output).writes[0].undo(), None, "{command}");
    }
    assert_eq!(record(&failing(1, "gh issue close 7 -R o/r")).writes[0].undo(), None);
}

#[test]
fn a_row_leads_with_what_matters() {
    let rows = [
        ("cd /a/long/path && cargo test", "… cargo test"),
        ("# Run it\nset -e\ncd 'a && b'; make", "… make"),
        ("cd \"$(rm -r x)\" && make", "cd \"$(rm -r x)\" && make"),
        ("cd a || exit", "cd a || exit"),
        ("cd a", "cd a"),
    ];
    for (command, shown) in rows {
        assert_eq!(row::command(&record(&call(1, command)), 80), shown);
    }
}
