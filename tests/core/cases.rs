//! The labelled commands in `tests/cases/`, and gh's own table.

use crate::support::{Disk, decision, guard, judge, judge_as, test, writes};
use command_log::api::guard::{Decision, Dialect};
use command_log::github::table::{COMMANDS, Kind, SPELLINGS};
use command_log::guard::Guard;
use command_log::journal::GithubWrite;
use serde::Deserialize;
use std::collections::BTreeSet;

#[derive(Deserialize, Debug, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    Pass,
    Ask,
    Deny,
    Either,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub command: String,
    pub expect: Expect,
    /// For `ask` and `deny`, every write that is found, sorted, by the way that it is made.
    /// One that the guard cannot tell starts with `?`.
    operations: Option<Vec<String>>,
    #[serde(default)]
    pub files: Disk,
    /// `zsh`, where it is not bash that runs the command.
    shell: Option<String>,
    #[serde(default)]
    allow: String,
    #[serde(default)]
    deny: String,
    /// Text that the reason must hold, text that it must not, and text that no part of the verdict may.
    #[serde(default)]
    says: Vec<String>,
    #[serde(default)]
    never: Vec<String>,
    #[serde(default)]
    hides: Vec<String>,
    #[serde(default, rename = "kind")]
    _kind: String,
    #[serde(default, rename = "checked")]
    _checked: String,
}

impl Case {
    fn dialect(&self) -> Dialect {
        if self.shell.as_deref() == Some("zsh") { Dialect::Zsh } else { Dialect::Bash }
    }
}

pub fn all() -> Vec<Case> {
    let files = [
        include_str!("../cases/code.jsonl"),
        include_str!("../cases/flow.jsonl"),
        include_str!("../cases/guard.jsonl"),
        include_str!("../cases/http.jsonl"),
        include_str!("../cases/publishers.jsonl"),
        include_str!("../cases/reported.jsonl"),
        include_str!("../cases/runners.jsonl"),
        include_str!("../cases/shell.jsonl"),
        include_str!("../cases/zsh.jsonl"),
    ];
    files.iter().flat_map(|file| file.lines()).map(|line| serde_json::from_str(line).expect(line)).collect()
}

fn fault(case: &Case) -> Option<String> {
    let verdict = judge_as(case.dialect(), &guard(&case.allow, &case.deny, true), &case.command, &case.files);
    let decision = verdict.as_ref().map_or(Decision::Pass, |verdict| verdict.decision);
    let named =
        |write: GithubWrite| [if write.unsure { "?" } else { "" }, &write.way.unwrap_or(write.operation)].concat();
    let operations = Vec::from_iter(BTreeSet::from_iter(verdict.iter().flat_map(writes).map(named)));
    let is_right = match case.expect {
        Expect::Either => true,
        // An ordinary push is the one write that passes with no rule.
        Expect::Pass => {
            decision == Decision::Pass && (!case.allow.is_empty() || operations.iter().all(|name| name == "git push"))
        }
        Expect::Ask => decision == Decision::Ask && case.operations.as_ref() == Some(&operations),
        Expect::Deny => decision == Decision::Deny && case.operations.as_ref() == Some(&operations),
    };
    let (reason, whole) = (verdict.as_ref().map_or("", |verdict| &verdict.reason), format!("{verdict:?}"));
    let is_worded = case.says.iter().all(|text| reason.contains(text))
        && !case.never.iter().any(|text| reason.contains(text))
        && !case.hides.iter().any(|text| whole.contains(text));
    (!is_right || !is_worded).then(|| {
        format!("{:?} should be {:?} {:?}: {operations:?} {reason:?}", case.command, case.expect, case.operations)
    })
}

#[test]
fn every_case_gets_its_verdict_for_the_operations_that_it_names() {
    let faults: Vec<_> = all().iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_script_with_crlf_and_a_bom_gets_the_same_verdict_each_time_that_it_is_run() {
    let is_script = |path: &str| [".sh", ".py", ".js", ".mjs", ".ts", ".rb"].iter().any(|end| path.ends_with(end));
    for case in all().into_iter().filter(|case| case.files.keys().any(|path| is_script(path))) {
        let mut saved = case.files.clone();
        for (_, text) in saved.iter_mut().filter(|(path, text)| is_script(path) && !text.contains('\r')) {
            *text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        }
        let twice = [&*case.command; 2].join("\n");
        let reason = |files| judge_as(case.dialect(), &Guard::default(), &twice, files).map(|verdict| verdict.reason);
        assert_eq!(reason(&saved), reason(&case.files), "{}", case.command);
    }
}

#[test]
fn the_shortcuts_change_no_verdict() {
    let (quick, mut full) = (Guard::default(), Guard::default());
    full.takes_shortcuts = false;
    for case in all() {
        let verdict = |guard| judge_as(case.dialect(), guard, &case.command, &case.files);
        assert_eq!(verdict(&quick), verdict(&full), "{}", case.command);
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
        for write in verdict.iter().flat_map(writes) {
            assert_eq!(write.irreversible, matches!(command.kind, Kind::Drastic | Kind::Destructive), "{line}");
            assert!(
                !write.summary.contains(['{', '[', '|']) && !write.summary.starts_with("Run `gh"),
                "{line}: {}",
                write.summary
            );
        }
        if command.kind != Kind::Extension {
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
            writes(&judge(&guard("", "", true), "gh land 1", &files).unwrap())[0].operation,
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
