//! The `allow` and `deny` options.

use crate::support::{decision, disk, guard, judge, test, token};
use command_log::api::guard::Decision::{Ask, Deny, Pass};
use command_log::api::guard::{Checkup, Options, Permission};
use command_log::guard::{Guard, explain};

#[test]
fn allow_passes_what_it_names_and_no_more() {
    let rows = [
        ("pr comment", "gh pr comment 1 -b hi", Pass),
        ("pr comment", "gh pr comment 1 -b hi && gh pr close 1", Ask),
        ("pr comment", "gh pr comment 1 --delete-last", Ask),
        ("pr comment --delete-last", "gh pr comment 1 --delete-last", Pass),
        ("pr comment", "gh pr comment 1 -b \"$(gh pr close 1)\"", Ask),
        ("pr merge", "gh pr merge 1", Pass),
        ("pr comment", "gh pr comment $N -b \"$TEXT\"", Pass),
        ("pr comment", "gh pr comment 1 $FLAGS", Ask),
        ("repo *", "gh repo edit --visibility public", Ask),
        ("repo edit --visibility", "gh repo edit --visibility public", Pass),
        ("release *", "gh release upload v1 a --clobber", Ask),
        ("api PATCH repos/a/b/*", "gh api -X PATCH repos/a/b/git/refs/heads/main -F force=true", Ask),
        ("api PUT repos/a/b/*", "gh api -X PUT repos/a/b/$X", Ask),
        ("api POST repos/*/comments", "gh api repos/a/b/issues/1/comments -f a=b $FLAGS", Ask),
        ("issue *", "gh issue close 1", Pass),
        ("issue *", "gh issue delete 1", Ask),
        ("issue *", "gh issue $VERB 1", Ask),
        ("*", "gh pr close 1", Pass),
        ("*", "gh pr merge 1", Ask),
        ("*", "gh poi", Ask),
        ("poi", "gh poi --all; gh extension exec poi", Pass),
        (
            "api POST repos/*/issues/*/comments",
            "for n in $(seq 20); do gh api repos/a/b/issues/$n/comments -f body=x; done",
            Pass,
        ),
        ("api POST repos/*/issues/*/comments", "curl -d x https://api.github.com/repos/a/b/issues/1/comments", Pass),
        ("api POST repos/*/issues/*/comments", "gh api -X PATCH repos/a/b/issues/1/comments", Ask),
        ("api POST repos/*/issues/*/comments", "gh api 'repos/a/b/transfer#/issues/1/comments' -f a=b", Ask),
        ("api POST repos/a/b/*", "gh api repos/a/b/../c/issues -f a=b", Ask),
        ("api POST *", "gh api \"$URL\" -f a=b", Ask),
        ("api *", "gh api -X DELETE repos/a/b", Ask),
        ("api graphql addComment", "gh api graphql -f query='mutation{addComment{a}}'", Pass),
        ("api graphql addComment", "gh api graphql -f query='mutation{addComment:closeIssue{a}}'", Ask),
        ("api graphql addComment", "gh api graphql -f query='mutation{addComment{a} closeIssue{a}}'", Ask),
    ];
    for (allow, command, expected) in rows {
        assert_eq!(decision(&guard(allow, "", true), command), expected, "{allow}: {command}");
    }
}

#[test]
fn rules_are_read_as_people_type_them() {
    for allow in [
        "PR Create",
        " gh  pr   new ,, ",
        "\u{feff}issue close\r\npr create\r\n",
        "[\"pr create\"]",
        "pr",
        "pr create *",
        "pr c*",
    ] {
        let guard = guard(allow, "", true);
        assert_eq!((guard.problems(), decision(&guard, "gh pr create -f")), (vec![], Pass), "{allow:?}");
    }
    assert_eq!(decision(&guard("API post /repos/A/B/issues/", "", true), "gh api repos/a/b/issues -f a=b"), Pass);
}

#[test]
fn no_rule_silences_the_secret_warning() {
    assert_eq!(decision(&guard("pr comment", "", true), &format!("gh pr comment 1 -b {}", token())), Ask);
}

#[test]
fn deny_holds_against_allow_and_against_other_spellings() {
    let rows = [
        ("pr merge", "pr merge", true, "gh pr merge 1", Deny),
        ("", "pr merge", false, "sudo gh -R a/b pr merge 1; gh pr view", Deny),
        ("", "pr merge", false, "gh alias set m 'pr merge'; gh m", Deny),
        ("", "pr merge", false, "gh pr comment 1 -b hi", Pass),
        ("", "pr merge", false, "gh pr $VERB 1", Ask),
        ("", "pr merge", false, "gh api -X PUT repos/a/b/pulls/1/merge", Deny),
        ("*", "issue close", true, "gh api -X PATCH repos/a/b/issues/1 --input -", Ask),
        ("api POST repos/*/comments", "pr merge", false, "gh api repos/a/b/issues/1/comments -f a=b", Pass),
        ("api POST repos/*", "api POST repos/a/b/*", true, "gh api repos/$R/issues -f a=b", Ask),
        ("", "api DELETE *", false, "gh repo delete a/b", Ask),
        ("", "repo *", true, "gh repo delete a/b", Deny),
        ("", "git push --force", true, "git push -f", Deny),
        ("", "git push --force", true, "git push origin $BRANCH", Pass),
        ("", "git push --force", true, "git push $FLAGS origin main", Ask),
        ("", "git push --delete", true, "git push --force origin :main", Deny),
        ("api graphql *", "issue close", true, "gh api graphql -f query='mutation{closeIssue{a}}'", Deny),
        ("api POST repos/*/issues", "api POST repos/a/b/*", true, "gh api repos/{owner}/{repo}/issues -f a=b", Ask),
        ("", "", false, "gh pr $VERB 1", Pass),
    ];
    for (allow, deny, asks, command, expected) in rows {
        assert_eq!(decision(&guard(allow, deny, asks), command), expected, "{allow} / {deny}: {command}");
    }
}

#[test]
fn a_misspelled_rule_is_reported_and_never_weakens_a_deny() {
    for typed in ["pr mrege", "merge", "rp merge"] {
        let guard = guard("pr merge", typed, false);
        assert!(guard.problems()[0].contains("`pr merge`"), "{:?}", guard.problems());
        assert_eq!(decision(&guard, "gh pr merge 1"), Ask);
        assert_eq!(decision(&guard, "gh pr list"), Pass);
    }
}

#[test]
fn an_ordinary_push_is_asked_about_only_with_the_option() {
    let pushy = Guard::new(Options { ask_git_push: true, ..Options::default() }, String::new(), Vec::new());
    for command in [
        "git push",
        "git -C app -c a=b push origin main",
        "retry git push",
        "sh -c 'git push'",
        "git -c alias.p=push p",
    ] {
        assert_eq!((decision(&pushy, command), decision(&Guard::default(), command)), (Ask, Pass), "{command}");
    }
    for command in ["git push --dry-run", "git stash push", "echo git push", "git commit -m push"] {
        assert_eq!(decision(&pushy, command), Pass, "{command}");
    }
}

#[test]
fn only_the_person_can_allow_a_write_for_the_conversation() {
    for origin in ["sdk", "plugin", "peer", ""] {
        assert_eq!(Guard::default().grant("pr comment", origin).rules, "");
    }
    assert_eq!(Guard::default().grant("pr comment, pr coment", "composer").rules, "");
    let grant = Guard::default().grant("pr comment", "composer");
    assert!(grant.text.ends_with("Bash(gh pr comment *)"), "{}", grant.text);
    assert_eq!(decision(&Guard::new(Options::default(), grant.rules, Vec::new()), "gh pr comment 1 -b hi"), Pass);
}

#[test]
fn doctor_calls_the_guard_live_only_if_the_real_check_obeyed_it() {
    let first_line = |decision, heard| {
        let decided_by = Some("command-log".into());
        let checkup = Checkup {
            host_version: "1".into(),
            history: "/h".into(),
            history_fault: None,
            decision,
            decided_by,
            heard,
        };
        Guard::default().doctor(&checkup)
    };
    assert!(first_line(Permission::Ask, true).starts_with("Guard: live"));
    assert!(first_line(Permission::Ask, false).starts_with("Guard: NOT LIVE"));
    assert!(first_line(Permission::Allow, true).starts_with("Guard: OVERRULED"));
}

#[test]
fn every_spelling_of_a_rule_about_pushes_holds() {
    for deny in ["git", "git *", "GIT p*", "git push *", "* push", "*push", "g*", "git*"] {
        let guard = guard("", deny, true);
        let decisions = ["git push", "git push -f origin a", "git status"].map(|command| decision(&guard, command));
        assert_eq!((guard.problems(), decisions), (vec![], [Deny, Deny, Pass]), "{deny}");
    }
    for deny in ["git push -f", "git push --force *", "git * --force", "git push * -f", "*, git push -f"] {
        let guard = guard("", deny, true);
        let decisions = ["git push", "git push origin +a"].map(|command| decision(&guard, command));
        assert_eq!((guard.problems(), decisions), (vec![], [Pass, Deny]), "{deny}");
    }
}

#[test]
fn a_bare_wildcard_covers_a_push_only_where_that_is_a_write() {
    for deny in ["*", "* *", "gh", "gh *"] {
        for (ask_git_push, expected) in [(false, Pass), (true, Deny)] {
            let options = Options { ask_git_push, deny: deny.into(), ..Options::default() };
            let guard = Guard::new(options, String::new(), Vec::new());
            assert_eq!([decision(&guard, "git push"), decision(&guard, "gh pr close 1")], [expected, Deny], "{deny}");
        }
    }
}

#[test]
fn a_rule_that_could_match_nothing_is_reported() {
    let rows = [
        ("git commit", "rules for git"),
        ("git push origin main", "rules for git"),
        ("git push --tags", "rules for git"),
        ("search *", "changes nothing"),
        ("extension exec", "its own name"),
        ("extension", "its own name"),
        ("pr merge --admin", "a flag that rules cannot name"),
        ("curl", "not the program"),
        ("--force", "names no gh command"),
    ];
    for (deny, says) in rows {
        let problems = guard("", deny, true).problems();
        assert!(problems.first().is_some_and(|problem| problem.contains(says)), "{deny}: {problems:?}");
    }
    for deny in ["git push origin main", "push", "Bash(git push:*)"] {
        assert_eq!(decision(&guard("", deny, true), "git push origin main"), Ask, "{deny}");
    }
    assert_eq!(decision(&guard("", "api /graphql", true), "gh api graphql -f query='mutation{addStar{a}}'"), Deny);
}

#[test]
fn check_claims_no_more_than_the_guard_saw() {
    let files = disk(&[("ship.sh", "git push\n")]);
    let check = |guard: Guard, command| explain(judge(&guard, command, &files).as_ref());
    for command in ["git push", "bash ship.sh", "gh pr comment 1 -b hi; git push"] {
        let answer = check(guard("pr comment", "", true), command);
        assert!(answer.starts_with("pass: ") && answer.contains("only with askGitPush"), "{answer}");
        assert!(!answer.contains("nothing in it changes"), "{answer}");
    }
    assert!(check(guard("", "git push -f", true), "bash ship.sh").starts_with("pass: it pushes"));
    assert!(check(guard("", "", false), "gh pr $VERB 1").starts_with("pass: it may change GitHub"));
}
