//! The binary in a Korean locale.

use super::{Home, payload};
use serde_json::json;

const KOREAN: &[(&str, &str)] = &[("LANG", "ko_KR.UTF-8")];
const MERGE: &str = "gh pr merge 7 -R acme/app";

/// Whether the text has three English words in a row, outside quotes.
fn has_english_prose(text: &str) -> bool {
    let prose = regex::Regex::new(r"\b[A-Za-z][a-z]+ [a-z]+ [a-z]+\b").unwrap();
    text.split(['\'', '`', '"']).step_by(2).any(|part| prose.is_match(&part.replace("command-log", "")))
}

#[test]
fn the_first_variable_with_a_value_decides() {
    let rows: [(&[(&str, &str)], bool); 5] = [
        (&[], false),
        (KOREAN, true),
        (&[("LC_ALL", "C"), ("LC_MESSAGES", "ko_KR"), ("LANG", "ko_KR")], false),
        (&[("LC_ALL", ""), ("LC_MESSAGES", "ko_KR"), ("LANG", "en_US.UTF-8")], true),
        (&[("LC_MESSAGES", "en_US"), ("LANG", "ko_KR")], false),
    ];
    for (env, is_korean) in rows {
        let ran = Home::empty().run_with(&["check", MERGE], "", env);
        assert_eq!((ran.code, ran.out.contains("acme/app에서 PR #7 병합")), (1, is_korean), "{env:?}");
    }
}

#[test]
fn what_a_program_reads_is_the_same_in_every_locale() {
    let home = Home::with_history();
    home.run_with(&["hook"], &payload("PreToolUse", "toolu_merge77", MERGE, json!({})).to_string(), KOREAN);
    assert_eq!(home.listed(&["-n1"], "writes")[0][0]["summary"], "Merge pull request #7 in acme/app");
    let rows: [&[&str]; 7] = [
        &["check", "--json", MERGE],
        &["list", "--json"],
        &["show", "--json", "merge77"],
        &["sessions", "--json"],
        &["export", "jsonl"],
        &["export", "csv"],
        &["settings"],
    ];
    for args in rows {
        let english = home.run(args).out;
        assert!(!english.is_empty(), "{args:?}");
        assert_eq!(home.run_with(args, "", KOREAN).out, english);
    }
    assert!(home.run_with(&["export", "md"], "", KOREAN).out.contains("### 셸 명령"));
    assert!(home.run_with(&["show", "merge77"], "", KOREAN).out.contains("PR #7 병합"));
}

#[test]
fn the_hook_asks_the_person_in_korean_and_tells_the_model_in_english() {
    let said = |args: &[&str], event: &str, env: &[(&str, &str)]| {
        let input = payload(event, "a", MERGE, json!({})).to_string();
        let ran = Home::empty().run_with(args, &input, &[KOREAN, env].concat());
        ran.out + &ran.err
    };
    assert!(said(&["hook"], "PreToolUse", &[]).contains("PR #7 병합"));
    for text in [
        said(&["hook", "--deny=pr merge"], "PreToolUse", &[]),
        said(&["hook"], "PreSkillShellCommand", &[]),
        said(&["hook"], "PreToolUse", &[("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")]),
        said(&["hook", "--wrong"], "PreSkillShellCommand", &[]),
    ] {
        assert!(text.is_ascii() && text.contains("GitHub"), "{text}");
    }
}

#[test]
fn the_help_is_korean_and_fits_the_window() {
    for command in
        ["", "check", "list", "show", "sessions", "stats", "export", "import", "forget", "hook", "completions"]
    {
        let args = Vec::from_iter([command, "--help"].into_iter().filter(|word| !word.is_empty()));
        let ran = Home::empty().run_with(&args, "", &[KOREAN[0], ("COLUMNS", "80")]);
        assert!(ran.code == 0 && ran.out.contains("사용법:") && ran.out.contains("도움말 출력"), "{}", ran.out);
        assert!(!has_english_prose(&ran.out) && !ran.out.contains(['\x1b']), "{}", ran.out);
        assert!(ran.out.lines().all(|line| command_log::text::width(line) <= 80), "{}", ran.out);
    }
}

#[test]
fn errors_are_korean() {
    let rows: [(&[&str], &str); 14] = [
        (&["lst"], "'lst' 하위 명령은 없습니다"),
        (&["list", "--faild"], "비슷한 인자: '--failed'"),
        (&["check", "--x"], "'-- --x' 형태로"),
        (&["list", "--since"], "값이 필요합니다"),
        (&["list", "--since", "soon"], "2027-01-02 같은 날짜"),
        (&["list", "-n", "x"], "숫자가 아닙니다"),
        (&["list", "--json=1"], "더 받을 수 없습니다"),
        (&["list", "--json", "--json"], "한 번만"),
        (&["check", "--ask-git-push=maybe"], "true 또는 false"),
        (&["check", "--tool", "a", "--shell", "sh"], "함께 쓸 수 없습니다"),
        (&["forget", "abcdefg", "--failed", "--text", "x"], "다음과 함께"),
        (&["completions", "zh"], "[가능한 값:"),
        (&["show"], "필수 인자"),
        (&["show", "nosuchid"], "기록에 없습니다"),
    ];
    for (args, expected) in rows {
        let ran = Home::empty().run_with(args, "", KOREAN);
        assert!(ran.code == 2 && ran.err.contains(expected) && !has_english_prose(&ran.err), "{}", ran.err);
    }
}
