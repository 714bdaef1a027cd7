//! What is Korean for a person who reads it, and what stays English all the same.

use crate::dialog::dialog_for;
use crate::pane::Open;
use crate::support::{Disk, NOW, begin, call, failing, guard, judge, reason, record, save, test, writes};
use command_log::api::guard::Heard;
use command_log::api::view::{Format, PaneAction, Reaction};
use command_log::dialog::resolve;
use command_log::journal::{Counts, GithubWrite, Record};
use command_log::text::width;
use command_log::view::{self, export, row, time};
use command_log::words::{Language, in_english, message};

const MERGE: &str = "gh pr merge 7 -R acme/app --squash";

fn in_korean<T>(make: impl FnOnce() -> T) -> T {
    Language::Korean.speak(make)
}

fn has_hangul(text: &str) -> bool {
    text.chars().any(|c| ('가'..='힣').contains(&c))
}

#[test]
fn a_locale_names_a_language() {
    for locale in ["ko", "ko_KR", "ko_KR.UTF-8", "ko_KR.utf8", "ko-KR", "ko_KR.UTF-8@dict"] {
        assert_eq!(Language::of_locale(locale), Language::Korean, "{locale}");
    }
    for locale in ["", "C", "C.UTF-8", "en_KR.UTF-8", "kok_IN", "ko_KR.EUC-KR"] {
        assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
    }
}

#[test]
fn a_write_is_said_in_korean() {
    let rows = [
        (MERGE, "acme/app에서 PR #7 병합 (스쿼시)"),
        ("gh issue comment 3 -R acme/app -b hi", "acme/app에서 이슈 #3에 댓글 작성: \"hi\""),
        ("gh release create v1 -R acme/app --draft", "acme/app에서 v1 릴리스 초안 작성"),
        ("gh repo delete acme/app --yes", "저장소 acme/app 삭제. 되돌릴 수 없습니다."),
        ("gh api -X PUT repos/acme/app/pulls/7/merge", "acme/app에서 PR #7 병합"),
        ("git push -f https://github.com/acme/app main", "acme/app에 main 강제 푸시"),
        ("gh api -X POST repos/acme/app/hooks", "acme/app에서 Create webhook (POST repos/acme/app/hooks)"),
    ];
    for (command, sentence) in rows {
        let reason = in_korean(|| reason(command));
        assert!(reason.starts_with(&format!("command-log: GitHub 내용이 변경됩니다\n  {sentence}")), "{reason}");
    }
    let counts = Counts { commands: 12, failed: 1, ..Counts::default() };
    assert_eq!(in_korean(|| view::status(counts)).unwrap(), "명령 12 · 실패 1");
}

#[test]
fn the_language_changes_only_what_a_person_reads() {
    for case in crate::cases::all() {
        let [english, korean] = Language::ALL.map(|language| {
            language.speak(|| {
                let verdict = judge(&guard("", "pr merge", true), &case.command, &case.files)?;
                let records = [Record { writes: writes(&verdict), ..record(&call(1, "true")) }];
                let mut files = Vec::new();
                for format in [Format::Jsonl, Format::Csv] {
                    export::write(&records, format, true, &mut files).unwrap();
                }
                let sentences = Vec::from_iter(records[0].writes.iter().map(GithubWrite::sentence));
                Some(((verdict.decision, verdict.refusal, verdict.writes, String::from_utf8(files)), sentences))
            })
        });
        assert_eq!(korean.as_ref().map(|one| &one.0), english.as_ref().map(|one| &one.0), "{}", case.command);
        for sentence in korean.iter().flat_map(|one| &one.1) {
            assert!(has_hangul(sentence) || sentence.contains(" ("), "{}: {sentence}", case.command);
        }
    }
}

#[test]
fn the_files_and_the_notices_for_the_model_are_english() {
    let [english, korean] = Language::ALL.map(|language| {
        language.speak(|| {
            let (mut session, mut disk) = (begin("a", "one"), Disk::new());
            session.observe(&call(1, MERGE));
            save(&mut session, &mut disk);
            session.save_failed("/log", "EISDIR: not a link or a directory");
            let heard = Heard { answer: None, engine_answer: None, is_drawn: true, is_answered_by_hook: false };
            (disk, session.notice_for_model(false).unwrap(), resolve(&dialog_for(MERGE), &heard).unwrap().message)
        })
    });
    assert_eq!(korean, english);
}

#[test]
fn the_dialog_fits_a_small_window() {
    let many = Vec::from_iter((0..30).map(|n| format!("gh issue close {n} -R acme/app"))).join("; ");
    for command in [MERGE, "gh repo delete acme/app", &many] {
        let dialog = in_korean(|| dialog_for(command));
        assert!(width(&dialog.header) <= 12, "{}", dialog.header);
        assert!(command_log::text::wrapped(&dialog.question, 74).count() <= 12, "{}", dialog.question);
        assert!(dialog.buttons.iter().all(|button| has_hangul(&button.label)));
    }
}

#[test]
fn history_that_was_stored_in_english_is_shown_in_korean() {
    let mut open = Open::new([call(1, MERGE), failing(2, "ls nowhere")]);
    open.0.pane.act(PaneAction::Github);
    assert!(in_korean(|| open.lines(78, 12)).iter().any(|line| line.contains("#7 ✓ PR #7 병합 (스쿼시)")));
    open.0.pane.act(PaneAction::Row(0));
    assert!(open.lines(78, 12).concat().contains("Merge pull request #7"));
    assert!(in_korean(|| open.lines(78, 12)).concat().contains("acme/app에서 PR #7 병합 (스쿼시) (완료, 직접 승인)"));
    // A record of 0.1 has only the sentence.
    let mut old = in_korean(|| record(&call(1, MERGE))).writes.remove(0);
    old.effect = None;
    assert_eq!(in_korean(|| old.sentence()), "Merge pull request #7 in acme/app (squash)");
}

#[test]
fn columns_line_up_in_each_language() {
    for language in Language::ALL {
        language.speak(|| {
            for ms in [0, 999, 59_900, 3_599_000] {
                assert!(width(&time::duration(ms)) <= time::duration_columns());
            }
            let ages = [0, 59, 47 * 60, 999 * 1440, 1 << 40].map(|minutes| time::age_column(minutes * 60_000));
            assert!(ages.iter().all(|age| age.starts_with(' ') && width(age) == width(&ages[0])), "{ages:?}");
            let starts = [call(1, "x"), failing(2, "x")].map(|call| {
                let record = Record { run_ms: Some(if call.id.ends_with('1') { 5 } else { 754_000 }), ..record(&call) };
                assert_eq!(width(&view::plain(&row::in_pane(&record, 60, NOW as i64, true))), 60);
                width(&view::plain(&row::in_text(&record, 200, NOW as i64, 0)))
            });
            assert_eq!(starts[0], starts[1]);
        });
    }
    let mut open = Open::new([call(1, MERGE), failing(2, "ls nowhere")]);
    for action in [PaneAction::Failed, PaneAction::Stats, PaneAction::Sessions, PaneAction::Github, PaneAction::Row(0)]
    {
        open.lines(78, 12);
        open.0.pane.act(action);
        for columns in [48, 71, 78] {
            let lines = in_korean(|| open.lines(columns, 12));
            assert!(lines.iter().all(|line| width(line) <= columns as usize), "{lines:#?}");
        }
    }
}

#[test]
fn every_letter_key_works_with_hangul_input_on() {
    use PaneAction::{
        All, Back, Close, Copy, CopyLink, Delete, Failed, Forget, Github, Keep, Row, RunAgain, Scope, Sessions, Stats,
        Undo,
    };
    let rows: [(&[_], &[_]); 3] = [
        (
            &[],
            &[
                ("ㅁ", All),
                ("ㄹ", Failed),
                ("ㅎ", Github),
                ("ㄴ", Stats),
                ("ㄷ", Sessions),
                ("ㅈ", Scope),
                ("ㅂ", Close),
            ],
        ),
        (&[Row(0)], &[("ㅠ", Back), ("ㅊ", Copy), ("ㅣ", CopyLink), ("ㄱ", RunAgain), ("ㅕ", Undo), ("ㅇ", Forget)]),
        (&[Row(0), Forget], &[("ㅜ", Keep), ("ㅛ", Delete)]),
    ];
    for (before, keys) in rows {
        for (jamo, action) in keys {
            let after = |press: &dyn Fn(&mut Open) -> Option<Reaction>| {
                let mut open = Open::new([call(1, "gh issue close 3 -R acme/app")]);
                open.lines(78, 12);
                before.iter().for_each(|action| _ = open.0.pane.act(*action));
                (press(&mut open), open.lines(78, 12))
            };
            assert_eq!(after(&|open| open.0.pane.key(jamo)), after(&|open| Some(open.0.pane.act(*action))), "{jamo}");
            // The host wakes the mod only for the keys that it lists.
            assert!(include_str!("../../plugin/hooks/hangul.ts").contains(jamo), "{jamo}");
        }
    }
    let mut open = Open::new([call(1, "ls")]);
    assert_eq!((open.0.pane.key("ㅛ"), open.0.pane.key("가")), (None, None));
    open.0.pane.act(PaneAction::Search);
    assert_eq!(open.0.pane.key("ㄹ"), None);
}

#[test]
fn english_is_spoken_only_for_as_long_as_it_is_asked_for() {
    assert_eq!(in_korean(|| [in_english(message::dialog_yes), message::dialog_yes()]), ["Yes", "예"]);
}
