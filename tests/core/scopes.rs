//! Rules by repository and branch, and rules across the forms of an operation.

use crate::support::{decision, guard, test};
use command_log::api::guard::Decision::{self, Ask, Deny, Pass};

fn check(rows: &[(&str, &str, &str, Decision)]) {
    for (allow, deny, command, expected) in rows {
        let guard = guard(allow, deny, true);
        assert_eq!((guard.problems(), decision(&guard, command)), (vec![], *expected), "{allow} / {deny}: {command}");
    }
}

#[test]
fn a_scoped_allow_holds_only_where_the_repository_is_known_to_fit() {
    check(&[
        ("* in sam/*", "", "gh issue close 1 -R Sam/Kiln", Pass),
        ("* in sam/*", "", "gh issue close 1 -R \"sam/$NAME\"", Pass),
        ("* in sam/*", "", "gh issue close 1 -R samuel/kiln", Ask),
        ("* in sam/*", "", "gh issue close 1 -R \"$R\"", Ask),
        ("* in sam/*", "", "gh issue close 1", Ask),
        ("* in sam/*", "", "gh pr merge 1 -R sam/kiln", Ask),
        ("* in sam/*", "", "gh gist create a", Ask),
        ("* in sam/*", "", "gh api -X PUT orgs/sam/memberships/kim", Ask),
        ("* in sam/*", "", "gh issue close 1 -R ghe.example/sam/kiln", Ask),
        ("* in sam/*", "", "curl -d {} https://api.corp.ghe.com/repos/sam/kiln/issues", Ask),
        ("* in sam/*", "", "gh api graphql -f query='mutation{closeIssue(input:{issueId:1}){a}}'", Ask),
        ("* in corp.ghe.com/sam/*", "", "curl -d {} https://api.corp.ghe.com/repos/sam/kiln/issues", Pass),
        ("* in ghe.example/*", "", "gh issue close 1 -R ghe.example/sam/kiln", Pass),
        ("pr merge in sam/*", "", "gh pr merge 1 -R sam/kiln", Pass),
        ("issue comment in o/r", "", "gh api repos/o/r/issues/1/comments -f body=hi", Pass),
        ("pr reply in o/r", "", "gh api repos/o/r/pulls/1/comments/2/replies -f body=hi", Pass),
        ("pr create on dev", "", "gh pr create -B dev -f", Pass),
        ("pr create on dev", "", "gh pr create -f", Ask),
        ("git push --force on topic*", "", "git push -f origin topic-1", Pass),
        ("git push --force on topic*", "", "git push -f origin main", Ask),
        ("git push --force, git push --delete", "", "git push --mirror", Pass),
        ("git push --force", "", "git push --mirror", Ask),
    ]);
}

#[test]
fn a_scoped_deny_refuses_what_fits_and_asks_about_what_may() {
    check(&[
        ("*", "* in big/*", "gh issue close 1 -R big/a", Deny),
        ("*", "* in big/*", "gh issue close 1 -R sam/a", Pass),
        ("*", "* in big/*", "gh issue close 1 -R \"sam/$A\"", Pass),
        ("*", "* in big/*", "gh issue close 1 -R \"$R\"", Ask),
        ("*", "* in big/*", "gh issue close 1", Ask),
        ("*", "* in big/*", "gh gist create a", Pass),
        ("*", "* in big/*", "gh api -X PUT orgs/big/memberships/kim", Deny),
        ("*", "* in big/*", "git push git@github.com:big/a.git topic", Deny),
        ("*", "* in big/*", "git push git@github.com:sam/a.git topic", Pass),
        ("*", "* in big/*", "gh api repos/sam/a/newer -f a=b", Pass),
        ("*", "* in big/*", "gh api \"$URL\" -f a=b", Ask),
        ("*", "git push on main", "git push origin main", Deny),
        ("*", "git push on main", "git push origin topic", Pass),
        ("*", "git push on main", "git push origin \"$B\"", Ask),
        ("*", "git push on main", "gh api -X PUT repos/o/r/contents/a -f branch=main", Deny),
        ("*", "git push on main", "gh api -X PUT repos/o/r/contents/a -f branch=topic", Pass),
        ("*", "git push on main", "gh api -X PUT repos/o/r/contents/a -f message=m", Ask),
        ("*, pr merge", "* on main", "gh pr merge 1", Ask),
        ("*", "* on main", "gh pr create -B main -f", Pass),
    ]);
}

#[test]
fn a_deny_holds_for_whatever_amounts_to_its_operation() {
    check(&[
        ("api PATCH repos/acme/*", "repo archive", "gh api -X PATCH repos/acme/app -F archived=true", Deny),
        ("api PATCH repos/acme/*", "repo archive", "gh api -X PATCH repos/acme/app -f homepage=x", Pass),
        ("", "branch delete", "git push origin :old", Deny),
        ("*", "branch delete", "gh pr close 1 --delete-branch", Deny),
        ("*", "branch delete", "git push origin topic", Pass),
        ("", "git push --force", "gh api -X PATCH repos/o/r/git/refs/heads/a -F force=true", Deny),
        ("", "comment delete", "gh pr comment 1 --delete-last", Deny),
        ("*", "pr close", "gh api -X PATCH repos/o/r/issues/1 -f state=closed", Ask),
        ("*", "pr close", "gh issue close 1", Pass),
    ]);
}

#[test]
fn a_rule_can_name_one_verb_of_an_extension() {
    check(&[
        ("sub-issue list", "", "gh sub-issue list 40", Pass),
        ("sub-issue list", "", "gh extension exec sub-issue list 40", Pass),
        ("sub-issue list", "", "gh sub-issue add 40 41", Ask),
        ("sub-issue list", "", "gh sub-issue --title list add 40", Ask),
        ("sub-issue", "sub-issue add", "gh sub-issue add 40 41", Deny),
        ("sub-issue", "sub-issue add", "gh sub-issue \"$VERB\" 40", Ask),
        ("sub-issue", "sub-issue add", "gh sub-issue list 40", Pass),
        ("stack view", "", "gh stack view", Pass),
        ("milestone", "", "gh milestone delete 1", Pass),
        ("milestone", "", "gh api repos/o/r/milestones -f title=a", Pass),
        ("milestone", "", "gh api -X DELETE repos/o/r/milestones/1", Ask),
    ]);
}

#[test]
fn a_scope_is_read_as_people_type_it() {
    for repository in [
        "Sam/Kiln",
        "github.com/sam/kiln",
        "https://github.com/sam/kiln/",
        "git@github.com:sam/kiln.git",
        "'sam/k*'",
        "*",
    ] {
        check(&[(&format!("gh Issue Close  IN {repository}"), "", "gh issue close 1 -R sam/kiln", Pass)]);
    }
    check(&[("", "git push on refs/heads/main in o/r", "git push git@github.com:o/r main", Deny)]);
    let rows = [
        ("pr merge in sam", "names no repository"),
        ("pr merge in sam/", "names no repository"),
        ("pr merge in ghe.example/sam", "names no repository"),
        ("pr merge in", "not of the form"),
        ("pr merge in a/b c/d", "not of the form"),
        ("issue close on main", "its operation has none"),
        ("merge pr", "taken for an extension"),
        ("comment", "taken for an extension"),
    ];
    for (deny, says) in rows {
        let guard = guard("*", deny, true);
        assert!(guard.problems().concat().contains(says), "{deny}: {:?}", guard.problems());
        assert_eq!(decision(&guard, "gh issue close 1 -R a/b"), Ask, "{deny}");
    }
}

#[test]
fn a_mistyped_allow_is_never_answered_with_a_grave_operation() {
    for typed in ["pr mrege", "merge", "repo delet", "delete"] {
        let problem = guard(typed, "", true).problems().concat();
        let suggested = problem.rsplit('`').nth(1).unwrap();
        assert_eq!(decision(&guard("*", "", true), &format!("gh {suggested} x")), Pass, "{problem}");
    }
}

#[test]
fn a_hole_for_the_owner_alone_hides_no_operation() {
    check(&[
        ("*", "", "gh api -X PATCH repos/$OWNER/app -F private=false", Ask),
        ("*", "repo delete", "gh api -X DELETE repos/$OWNER/app", Deny),
        ("*", "pr merge", "gh api -X PUT repos/$OWNER/app/pulls/1/merge", Deny),
        ("*", "pr merge", "gh api -X PUT repos/$REPO/pulls/1/merge", Deny),
        ("issue comment", "", "gh api repos/$OWNER/app/issues/1/comments -f body=hi", Pass),
        ("*", "", "gh api -X POST \"repos/$REST\" -f a=b", Ask),
        ("*", "api PATCH repos/*", "gh api repos/o/r -f homepage=x", Deny),
    ]);
}

#[test]
fn a_scope_holds_for_every_place_that_a_write_reaches() {
    let project = "gh api graphql -f query='mutation{createProjectV2(input:{ownerId:1}){a}}'";
    check(&[
        ("* in sam/*", "", "gh repo fork sam/kiln --org big", Ask),
        ("* in sam/*", "", "gh issue develop 1 -R sam/kiln --branch-repo big/a", Ask),
        ("* in sam/*", "", "gh issue develop 1 -R sam/kiln", Pass),
        ("* in sam/*", "", "gh api user/repos -f name=x -f org=sam", Ask),
        ("* in sam/*", "", "gh api orgs/sam/repos -f name=x", Pass),
        ("repo fork in sam/*", "", "gh repo fork sam/kiln --org big", Pass),
        ("*", "* in big/*", "gh repo fork sam/kiln --org big", Deny),
        ("*", "* in big/*", "gh issue transfer 1 big/a -R sam/kiln", Deny),
        ("*", "* in big/*", "gh api repos/sam/kiln/transfer -f new_owner=big", Deny),
        ("*", "* in big/*", "gh variable set A -b 1 --org big", Deny),
        ("*", "* in big/*", "gh variable set A -b 1 --org sam", Pass),
        ("*", "* in big/*", "gh project create --owner big --title a", Deny),
        ("*", "* in big/*", "gh api -X PUT teams/7/memberships/kim", Ask),
        ("*", "* in big/*", project, Ask),
    ]);
}

#[test]
fn an_unknown_argument_may_lead_to_another_repository() {
    check(&[
        ("* in sam/*", "", "GH_REPO=sam/kiln gh pr close 1", Pass),
        ("* in sam/*", "", "GH_REPO=sam/kiln gh pr close \"$PR\"", Ask),
        ("* in sam/*", "", "GH_REPO=sam/kiln gh pr close 1 $MORE", Ask),
        ("* in sam/*", "", "GH_REPO=sam/kiln gh label create \"$NAME\"", Pass),
        ("* in sam/*", "", "gh pr close \"$PR\" -R sam/kiln", Pass),
        ("*", "* in big/*", "GH_REPO=sam/kiln gh pr close \"$PR\"", Ask),
    ]);
}

#[test]
fn a_deny_holds_for_what_a_flag_adds() {
    check(&[
        ("*", "branch delete", "F=; if [ -f x ]; then F=-d; fi; gh pr close 1 $F", Ask),
        ("*", "pr comment", "gh pr close 1 --comment done", Deny),
        ("*", "issue comment", "gh issue close 1", Pass),
        ("*", "issue comment", "gh api -X PATCH repos/o/r/issues/1 -f state=closed -f body=a", Pass),
        ("", "git push --force on main", "gh repo sync o/r --branch main --force", Deny),
        ("*", "git push on main", "gh repo sync o/r --branch dev", Pass),
        ("*", "git push", "gh api repos/o/r/git/refs -f ref=refs/tags/v1", Deny),
        ("*", "git push on main", "gh api repos/o/r/git/refs -f ref=refs/tags/v1", Pass),
    ]);
}

#[test]
fn a_selector_that_can_only_be_digits_is_no_link_to_another_repository() {
    let guard = guard("issue close in sam/kiln", "", true);
    let verdict = |command: &str| decision(&guard, &format!("export GH_REPO=sam/kiln; {command}"));
    for command in [
        "for n in $(seq 3 9); do gh issue close $n; done",
        "for n in {3..9}; do gh issue close \"$n\"; done",
        "for ((n = 1; n < 9; n++)); do gh issue close $n; done",
        "n=1; while true; do gh issue close $n; n=$((n + 1)); done",
        "for n in $(gh issue list --json number --jq '.[].number'); do gh issue close \"$n\"; done",
        "n=$(gh issue view 1 --json number -q .number); gh issue close \"$n\" -r completed",
        "gh issue list --json number | jq -r '.[] | select(.a | not) | .number' | while read -r n; do gh issue close \"$n\"; done",
        "gh issue list --label \"${L:-old}\" --json number -q '.[].number' | sort -n | head -5 | xargs -n1 gh issue close",
        "seq 5 | xargs -I{} gh issue close {}",
        "while IFS= read -r n; do gh issue close $n; done < <(jq --arg a b '.[].number' list.json)",
        "mapfile -t all < <(seq 5); for n in \"${all[@]}\"; do gh issue close $n; done",
    ] {
        assert_eq!(verdict(command), Pass, "{command}");
    }
    for command in [
        "gh issue close \"$n\"",
        "for n in $(gh issue list --json url --jq '.[].url'); do gh issue close \"$n\"; done",
        "for n in $(gh issue list --jq '.[] | .url, .number'); do gh issue close \"$n\"; done",
        "for n in $(gh issue list --jq '.[] | .url // .number'); do gh issue close \"$n\"; done",
        "for n in $(seq -f 'https://github.com/a/b/issues/%g' 3); do gh issue close $n; done",
        "for n in $(seq 3; cat links); do gh issue close $n; done",
        "seq 3 | sed \"s|^|$BASE|\" | xargs -n1 gh issue close",
        "seq 3 | head links | xargs -n1 gh issue close",
        "set -- $(seq \"$N\") \"$LINK\"; gh issue close \"$1\"",
    ] {
        assert_eq!(verdict(command), Ask, "{command}");
    }
}
