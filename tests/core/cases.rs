//! The labelled commands in `tests/cases/`, and gh's own table.

use crate::support::{Disk, decision, guard, judge, test};
use command_log::api::guard::{Decision, Dialect};
use command_log::github::table::{COMMANDS, Effect, SPELLINGS};
use command_log::guard::Guard;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub command: String,
    pub expect: String,
    #[serde(default)]
    pub files: Disk,
}

pub fn all() -> Vec<Case> {
    let files = [
        include_str!("../cases/guard.jsonl"),
        include_str!("../cases/http.jsonl"),
        include_str!("../cases/reported.jsonl"),
        include_str!("../cases/shell.jsonl"),
    ];
    files.iter().flat_map(|file| file.lines()).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_write_is_asked_about_and_nothing_else_is() {
    let guard = guard("", "", true);
    let wrong = |case: &Case| {
        let verdict = judge(&guard, &case.command, &case.files);
        let is_wrong = case.expect == if verdict.is_some() { "pass" } else { "ask" };
        is_wrong
            .then(|| format!("should {}: {:?} {:?}", case.expect, case.command, verdict.map(|verdict| verdict.reason)))
    };
    let wrong: Vec<_> = all().iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_shortcuts_change_no_verdict() {
    let (quick, mut full) = (Guard::default(), Guard::default());
    full.takes_shortcuts = false;
    for Case { command, files, .. } in all() {
        assert_eq!(judge(&quick, &command, &files), judge(&full, &command, &files), "{command}");
    }
}

#[test]
fn every_spelling_of_every_command_has_its_effect() {
    let guard = Guard::default();
    for (spelling, index) in SPELLINGS {
        let command = &COMMANDS[*index];
        let line = format!("gh {spelling} {}", if command.name == "help" { "pr" } else { "x" });
        let verdict = judge(&guard, &line, &Disk::new());
        assert_eq!(verdict.is_some(), command.may_write() && command.name != "api", "{line}");
        for write in verdict.iter().flat_map(|verdict| &verdict.writes) {
            assert_eq!(write.irreversible, matches!(command.effect, Effect::Drastic | Effect::Destructive), "{line}");
            assert!(
                !write.summary.contains(['{', '[', '|']) && !write.summary.starts_with("Run `gh"),
                "{line}: {}",
                write.summary
            );
        }
        if command.effect != Effect::Extension {
            assert_eq!(decision(&guard, &format!("{line} --help")), Decision::Pass, "{line} --help");
        }
    }
}

#[test]
fn aliases_come_from_the_home_folder_however_the_file_was_saved() {
    let yaml = "aliases:\n    bugs: issue list\n    land: pr merge\n";
    for text in [
        yaml.into(),
        yaml.replace('\n', "\r\n"),
        format!("\u{feff}{yaml}"),
        "aliases: {bugs: issue list, land: pr merge}".to_owned(),
    ] {
        let files = Disk::from([("/home/me/.config/gh/config.yml".into(), text.clone())]);
        assert_eq!(judge(&guard("", "", true), "gh bugs", &files), None, "{text:?}");
        assert_eq!(
            judge(&guard("", "", true), "gh land 1", &files).unwrap().writes[0].operation,
            "pr merge",
            "{text:?}"
        );
    }
}

#[test]
fn powershell_is_judged_only_where_it_is_one_plain_command() {
    let asks = |command| Guard::default().judge_with(command, Dialect::Powershell, |_| None).is_some();
    for command in [
        "gh pr merge 1",
        r"C:\tools\gh.exe pr close 1",
        "gh pr list | Out-File x",
        "& gh pr list",
        "iex 'gh pr merge 1'",
        "g`h pr merge",
    ] {
        assert!(asks(command), "{command}");
    }
    for command in
        ["gh pr list --search 'a; b'", "Get-ChildItem | Where-Object { $_.Length }", "git commit -m 'gh pr merge'"]
    {
        assert!(!asks(command), "{command}");
    }
}
