//! What the prompt says.

use crate::support::{disk, judge, reason, test, token};
use command_log::guard::Guard;

#[test]
fn the_prompt_has_a_line_for_each_write() {
    assert_eq!(
        reason("gh pr merge 42 -R acme/app -sd && gh issue comment 7 -b 'Fixed in #42, thanks'"),
        "command-log: this changes GitHub\n  \
         Merge pull request #42 in acme/app (squash, deletes the branch). Cannot be undone.\n  \
         Comment on issue #7 in this folder's repository: \"Fixed in #42, thanks\""
    );
}

#[test]
fn a_line_says_what_is_done_to_what_and_where() {
    let lines = [
        ("gh pr merge", "Merge the current branch's pull request in this folder's repository. Cannot be undone."),
        ("gh pr close https://github.com/acme/app/pull/9", "Close pull request #9 in acme/app."),
        ("GH_REPO=acme/app gh issue close $N", "Close issue #… in acme/app."),
        ("cd ../lib && gh pr ready 3 --undo", "Mark pull request #3 in the repository of folder ../lib as a draft."),
        ("gh pr merge 3 --disable-auto -R a/b", "Turn off auto-merge for pull request #3 in a/b."),
        (
            "gh pr comment 3 --delete-last -R a/b",
            "Delete your last comment on pull request #3 in a/b. Cannot be undone.",
        ),
        ("gh pr create -dt Title -b Body -B main -R a/b", "Open a draft pull request in a/b (into main): \"Title\""),
        (
            "gh issue edit 1 2 --add-label bug -t true -R a/b",
            "Edit issue #1 in a/b (adds label bug, new title): \"true\"\n  Edit issue #2 in a/b (adds label bug, new title): \"true\"",
        ),
        ("gh repo edit a/b --visibility public", "Change the settings of a/b (makes it public). Hard to undo."),
        ("GH_REPO=x/y gh repo archive -y", "Archive this folder's repository. Hard to undo."),
        ("gh pr close https://git.example.com/a/b/pull/1", "Close pull request #1 in git.example.com/a/b."),
        ("gh pr close 1 -R https://me:hunter22@github.com/a/b.git", "Close pull request #1 in a/b."),
        ("gh api --hostname h.test -X POST 'repos/{owner}/b/forks'", "Fork h.test/…/b."),
        ("make && D=--draft || D=; gh pr create -R a/b ${D:+-d}", "Open a pull request in a/b (--draft may be on)."),
        ("gh repo archive a/b -y", "Archive a/b. Hard to undo."),
        ("gh release create v1 --draft=false -R a/b", "Publish release v1 in a/b."),
        ("gh secret set KEY -b hunter22 -o acme", "Set secret KEY in organization acme."),
        ("gh api -X PUT repos/a/b/pulls/4/merge", "Merge pull request #4 in a/b. Cannot be undone."),
        (
            "curl -d '{\"body\":\"hi\"}' https://api.github.com/repos/a/b/issues/4/comments",
            "Comment on issue or pull request #4 in a/b: \"hi\"",
        ),
        (
            "gh api graphql -f query='mutation { x: deleteIssue(input: {}) { a } }'",
            "Delete an issue in an unknown repository. Cannot be undone.",
        ),
        ("f() { gh run rerun 5 -R a/b; }; f; f", "Rerun workflow run 5 in a/b. Runs more than once."),
        ("seq 9 | while read n; do gh run rerun 5 -R a/b; done", "Rerun workflow run 5 in a/b. Runs in a loop."),
    ];
    for (command, line) in lines {
        assert_eq!(reason(command), format!("command-log: this changes GitHub\n  {line}"));
    }
}

#[test]
fn where_the_guard_cannot_tell_it_says_so_and_claims_no_write() {
    assert_eq!(
        reason("gh api -X \"$M\" repos/a/b"),
        "command-log: this may change GitHub\n  Cannot tell: the method of the request to repos/a/b is not known until it runs."
    );
}

#[test]
fn a_write_read_with_several_values_is_one_write() {
    let verdict = judge(&Guard::default(), "gh pr close ${N:-1}", &disk(&[])).unwrap();
    assert_eq!(verdict.writes.len(), 1);
    assert!(verdict.reason.contains("Close pull request #… in"), "{}", verdict.reason);
    assert_eq!(judge(&Guard::default(), "gh pr close 1; gh pr close 1", &disk(&[])).unwrap().writes.len(), 2);
}

#[test]
fn the_gravest_write_comes_first_and_no_reason_is_long_enough_to_be_folded() {
    for (other, count) in [
        ("gh issue comment 1 -b 'Thanks for the report. This was fixed in the latest release';", 5),
        ("gh pr merge 1;", 9),
        ("gh pr close 1;", 300),
    ] {
        for gravest in ["gh repo delete a/b", "gh api -X DELETE repos/a/b"] {
            let reason = reason(&format!("{} {gravest}", other.repeat(count)));
            assert!(reason.lines().nth(1).unwrap().contains(" a/b"), "{reason}");
            assert!(command_log::text::wrapped(&reason, 72).count() <= 9, "{reason}");
            let counted: usize = reason.rsplit("And ").next().unwrap().split(' ').next().unwrap().parse().unwrap();
            assert_eq!(reason.lines().count() - 2 + counted, count + 1, "{reason}");
        }
    }
}

#[test]
fn a_secret_about_to_be_posted_is_warned_of_and_never_shown() {
    let token = token();
    let files = disk(&[("body.md", &format!("{}\n{token}", "Fine.\n".repeat(3000)))]);
    let commands = [
        format!("gh issue comment 1 -b '{}{token}'", "x ".repeat(25)),
        format!("gh api repos/a/b/issues -f body={token}"),
        format!("echo {token} | gh gist create"),
        "gh pr create -t T -F body.md".into(),
        "gh pr comment 1 -b \"$(cat body.md)\"".into(),
        "gh pr comment 1 -b \"token: $(gh auth token)\"".into(),
    ];
    for command in commands {
        let verdict = judge(&Guard::default(), &command, &files).unwrap();
        assert!(verdict.reason.contains("WARNING: the text to be posted looks like it holds"), "{command}");
        assert!(!format!("{verdict:?}").contains("a1B2c3"), "{verdict:?}");
    }
    for command in [
        &format!("gh secret set A -b {token}"),
        "gh pr comment 1 -b 'Set TOKEN=yours first. Fixed in 3f786850e387550fdab836ed7e6dc881de23001b'",
    ] {
        assert!(!reason(command).contains("WARNING"), "{command}");
    }
}

#[test]
fn text_from_the_command_cannot_forge_a_line() {
    let reason = reason("gh label create $'a\\n  Nothing will change\\x1b[2K\\u202e'");
    assert_eq!(reason.lines().count(), 2);
    assert!(!reason.contains(['\x1b', '\u{202e}']));
}

#[test]
fn a_refusal_tells_the_model_which_rule_would_allow_it() {
    let verdict = judge(&Guard::default(), "gh api repos/a/b/issues/$N/comments -f body=x", &disk(&[])).unwrap();
    assert!(
        verdict.refusal.contains("add `issue comment in a/b` to command-log's `allow` option"),
        "{}",
        verdict.refusal
    );
}
