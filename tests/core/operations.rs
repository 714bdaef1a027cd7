//! One operation has one severity and one sentence, by gh, REST, GraphQL or MCP.

use crate::support::{Disk, decision, guard, judge, reason, test, token, writes};
use command_log::api::guard::Decision::{Ask, Deny, Pass};
use command_log::github::table::{API_OPERATIONS, FORMS, ROUTES};
use command_log::github::{Way, mcp};
use command_log::guard::Guard;
use command_log::journal::GithubWrite;

fn of_command(command: &str) -> Vec<GithubWrite> {
    judge(&Guard::default(), command, &Disk::new()).iter().flat_map(writes).collect()
}

fn of_tool(tool: &str, input: &str) -> Vec<GithubWrite> {
    Guard::default().judge_tool(&["mcp__github__", tool].concat(), input, false).iter().flat_map(writes).collect()
}

fn mutation(selection: &str) -> String {
    format!("gh api graphql -f query='mutation{{{selection}{{clientMutationId}}}}'")
}

#[test]
fn every_form_of_a_merge_is_the_same_write() {
    let sentence = "Merge pull request #4 in acme/app (squash)";
    let forms = [
        of_command("gh pr merge 4 -R acme/app --squash"),
        of_command("gh api -X PUT repos/acme/app/pulls/4/merge -f merge_method=squash"),
        of_command("gh api -X PUT '/repos/acme/app/pulls/4/%6Derge?merge_method=squash'"),
        of_command(r#"curl -X PUT https://api.github.com/repos/acme/app/pulls/4/merge -d '{"merge_method":"squash"}'"#),
        of_command("http PUT api.github.com/repos/acme/app/pulls/4/merge merge_method=squash"),
        of_tool("merge_pull_request", r#"{"owner":"acme","repo":"app","pullNumber":4.0,"merge_method":"squash"}"#),
    ];
    for form in forms {
        let [write] = &form[..] else { panic!("{form:?}") };
        assert_eq!((&*write.operation, &*write.summary, write.irreversible), ("pr merge", sentence, true));
        assert_eq!(write.repository.as_deref(), Some("acme/app"));
        assert_eq!(write.sentence(), sentence);
    }
    let write = &of_command(&mutation(r#"mergePullRequest(input:{pullRequestId:"x",mergeMethod:SQUASH})"#))[0];
    assert_eq!((&*write.operation, write.irreversible, &write.repository), ("pr merge", true, &None));
    assert_eq!(write.way.as_deref(), Some("api graphql mergePullRequest"));
}

#[test]
fn fields_decide_the_effect() {
    let rows: &[(&str, &[&str], bool, &str)] = &[
        ("gh api -X PATCH repos/o/r/pulls/1 -f state=closed", &["pr close"], false, "Close pull request #1"),
        ("gh api repos/o/r/pulls/1 -f state=closed", &["pr close"], false, "Close pull request #1"),
        ("gh api -X PATCH repos/o/r/pulls/1 -f state=open -f title=x", &["pr reopen", "pr edit"], false, "new title"),
        (
            "gh api -X PATCH repos/o/r/issues/1 -f state=closed -f state_reason=not_planned",
            &["issue close"],
            false,
            "as not_planned",
        ),
        ("gh api repos/o/r/pulls/1/reviews -f event=APPROVE", &["pr review"], false, "Approve pull request #1"),
        ("gh api -X PATCH repos/o/r -F private=false", &["repo edit"], true, "makes it public"),
        ("gh api -X PATCH repos/o/r -F has_wiki=false", &["repo edit"], false, "has_wiki=false"),
        ("gh api -X PATCH repos/o/r -F archived=true", &["repo archive"], true, "Archive o/r"),
        ("gh api -X PATCH repos/o/r -f name=r -f homepage=x", &["repo edit"], false, "homepage=x"),
        ("gh api -X PATCH repos/o/r -f name=s", &["repo rename"], true, "Rename o/r to s"),
        ("gh api -X PATCH repos/o/r/git/refs/heads/a/b -f sha=1", &["branch update"], false, "Move branch a/b"),
        (
            "echo '{\"force\": true}' | gh api -X PATCH repos/o/r/git/refs/heads/a --input -",
            &["branch update"],
            true,
            "Force branch a",
        ),
        ("gh api -X DELETE repos/o/r/git/refs/tags/v1", &["tag delete"], true, "Delete tag v1"),
        ("gh api -X DELETE repos/o/r/issues/1/labels/good%20first", &["issue edit"], false, "removes label good first"),
        ("gh api repos/o/r/issues/1/labels -f 'labels[]=a' -f 'labels[]=b'", &["issue edit"], false, "adds label a, b"),
        (
            "gh api -X PUT repos/o/r/rulesets/77 -f enforcement=disabled",
            &["ruleset edit"],
            false,
            "enforcement=disabled",
        ),
        (
            "gh api -X PUT repos/o/r/collaborators/kim -f permission=admin",
            &["collaborator add"],
            false,
            "kim access to o/r (permission=admin)",
        ),
        ("gh api -X PATCH repos/o/r/releases/1 -F draft=false", &["release edit"], false, "Publish"),
        ("gh release edit v1 --draft=false", &["release edit"], false, "Publish"),
        ("gh api orgs/acme/repos -f name=new", &["repo create"], false, "public repository acme/new"),
        ("gh api -X PATCH repositories/12 -F archived=true", &["repo archive"], true, "Archive"),
        (
            "gh api repos/o/r/hooks -f 'config[url]=https://a.example'",
            &["api POST repos/o/r/hooks"],
            false,
            "Create webhook in o/r",
        ),
        ("gh api -X DELETE orgs/acme/teams/core", &["api DELETE orgs/acme/teams/core"], true, "Delete team"),
        ("gh api -X DELETE repos/o/r/newer/thing", &["api DELETE repos/o/r/newer/thing"], true, "Send DELETE"),
        (
            "gh api graphql -f query='mutation($f: Boolean) {updateRef(input:{force:$f}){a}}' -F f=true",
            &["branch update"],
            true,
            "Force",
        ),
        (
            "gh api graphql -f query='mutation($i: I!) {updateIssue(input:$i){a}}' -f 'i[state]=CLOSED'",
            &["issue close"],
            false,
            "Close an issue",
        ),
        (
            "gh api graphql -f query='mutation{deleteEnvironment(input:{id:1}){a}}'",
            &["api graphql deleteEnvironment"],
            true,
            "Delete environment",
        ),
        ("gh api orgs/o/attestations/bulk-list -f 'subject_digests[]=a'", &[], false, ""),
    ];
    for (command, operations, is_grave, says) in rows {
        let found = of_command(command);
        assert_eq!(Vec::from_iter(found.iter().map(|write| &*write.operation)), *operations, "{command}");
        assert_eq!(found.iter().any(|write| write.irreversible), *is_grave, "{command}");
        assert!(reason(command).contains(says), "{command}: {}", reason(command));
    }
}

#[test]
fn a_field_that_is_not_known_may_be_anything_that_it_could_decide() {
    let rows = [
        ("issue edit", "", "gh api -X PATCH repos/o/r/issues/1 -f body=\"$B\"", Pass),
        ("issue edit", "", "gh api -X PATCH repos/o/r/issues/1 -f state=\"$S\"", Ask),
        ("issue edit", "", "gh api -X PATCH repos/o/r/issues/1 -f \"$KEY=closed\"", Ask),
        ("issue *", "", "gh api -X PATCH repos/o/r/issues/1 --input missing.json", Pass),
        ("issue *", "issue close", "gh api -X PATCH repos/o/r/issues/1 --input missing.json", Ask),
        ("*", "", "gh api -X PATCH repos/o/r --input missing.json", Ask),
        ("*", "", "curl -X PATCH api.github.com/repos/o/r -d \"{\\\"private\\\": $P}\"", Ask),
        ("*", "", "curl -X PATCH api.github.com/repos/o/r -d \"{\\\"homepage\\\": \\\"$P\\\"}\"", Pass),
        ("api PATCH repos/o/r", "", "gh api -X PATCH repos/o/r --input missing.json", Pass),
        ("*", "", "gh api graphql -f query=\"mutation{updateRef(input:{refId:1 $MORE}){a}}\"", Ask),
        ("*", "", "gh api graphql -f query='mutation($f: Boolean = true) {updateRef(input:{force:$f}){a}}'", Ask),
        ("*", "", "gh api graphql -f query='mutation($f: Boolean) {updateRef(input:{force:$f}){a}}'", Pass),
    ];
    for (allow, deny, command, expected) in rows {
        assert_eq!(decision(&guard(allow, deny, true), command), expected, "{allow} / {deny}: {command}");
    }
    assert!(reason("gh api -X PATCH repos/o/r --input missing.json").contains("may also be repo archive"));
}

#[test]
fn every_listed_write_is_found_by_its_own_route_and_has_words() {
    assert_eq!(ROUTES.len(), 588);
    for route in ROUTES {
        let part = |part: &'static str| if part.starts_with('{') { "7" } else { part.split('|').next().unwrap() };
        let path = Vec::from_iter(route.path.split('/').map(part)).join("/");
        let name = format!("api {} {path}", route.method);
        assert!(matches!(Way::named(&name), Some(Way::Rest { route: Some(found), .. }) if found == route), "{name}");
        for write in of_command(&format!("gh api -X {} {path}", route.method)) {
            let is_plain = !write.summary.contains(['{', '[', '|']) && !write.summary.starts_with("Send ");
            assert!(is_plain && !write.unsure, "{name}: {}", write.summary);
            assert_eq!(write.way.as_ref(), Some(&name));
        }
    }
    for operation in API_OPERATIONS {
        assert!(FORMS.iter().any(|form| form.command == Some(operation)), "{} has no form", operation.name);
        assert_eq!(guard("", operation.name, true).problems(), [""; 0]);
    }
}

#[test]
fn the_people_whom_a_text_mentions_are_listed() {
    let mentioned = |body: &str| {
        let summary = &of_command(&format!("gh pr comment 1 -R o/r -b '{body}'"))[0].summary;
        summary.split_once("(mentions ").map_or("", |(_, rest)| rest.split(')').next().unwrap()).to_owned()
    };
    assert_eq!(mentioned("Could @rob-k or (@acme/core) look? cc @Rob-K."), "@rob-k @acme/core");
    assert_eq!(mentioned("Mail a@b.example, see x.example/@c, `@d` and\n```\n@e ` @f\n```"), "");
    assert_eq!(mentioned("One ` is no code, @kim"), "@kim");
    assert!(mentioned(&String::from_iter((0..50).map(|n| format!("@u{n} ")))).ends_with("@u7 …"));
}

#[test]
fn a_tool_is_githubs_by_its_servers_name() {
    for server in
        ["github", "plugin_github_github", "claude_ai_GitHub_MCP", "gh-enterprise", "my_GH", "gateway__github"]
    {
        assert!(mcp::is_github_tool(&format!("mcp__{server}__create_issue")), "{server}");
    }
    for name in
        ["mcp__tracker__create_issue", "mcp__lighthouse__run", "mcp__ghost__post", "mcp__a__github_search", "Read"]
    {
        assert!(!mcp::is_github_tool(name), "{name}");
        assert_eq!(Guard::default().judge_tool(name, "{}", false), None);
    }
}

#[test]
fn a_tool_that_cannot_be_read_is_asked_about_and_still_denied() {
    let verdict = |guard: Guard, tool: &str, input: &str, is_read_only| {
        guard.judge_tool(&["mcp__github__", tool].concat(), input, is_read_only).map(|verdict| verdict.decision)
    };
    assert_eq!(verdict(guard("*", "", true), "new_tool", "{}", false), Some(Ask));
    assert_eq!(verdict(guard("mcp new_tool", "", true), "new_tool", "{}", false), Some(Pass));
    assert_eq!(verdict(guard("", "", true), "new_tool", "{}", true), None);
    assert_eq!(verdict(guard("", "", true), "create_issue", "{}", true), Some(Ask));
    assert_eq!(verdict(guard("*", "", true), "label_write", r#"{"method":"burn"}"#, false), Some(Ask));
    let long = format!(r#"{{"body":"{}"}}"#, "a".repeat(mcp::MAX_INPUT_BYTES));
    assert_eq!(verdict(guard("*", "", true), "create_issue", &long, false), Some(Ask));
    assert_eq!(verdict(guard("", "issue create", true), "create_issue", &long, false), Some(Deny));
}

#[test]
fn a_secret_in_any_field_is_warned_of_and_never_shown() {
    let token = token();
    let input = format!(r#"{{"owner":"o","repo":"r","branch":"a","files":[{{"path":"a","content":"x\n{token}"}}]}}"#);
    let verdicts = [
        Guard::default().judge_tool("mcp__github__push_files", &input, false),
        judge(
            &Guard::default(),
            &format!("gh api repos/o/r/hooks -f 'config[url]=https://a.example/?t={token}'"),
            &Disk::new(),
        ),
        judge(&Guard::default(), &mutation(&format!(r#"addComment(input:{{body:"a\n{token}"}})"#)), &Disk::new()),
    ];
    for verdict in verdicts {
        assert!(verdict.as_ref().unwrap().reason.contains("WARNING"), "{verdict:?}");
        assert!(!format!("{verdict:?}").contains(&token[4..]), "{verdict:?}");
    }
    let secret =
        judge(&Guard::default(), "gh api -X PUT repos/o/r/actions/secrets/A -f encrypted_value=abcdef", &Disk::new());
    assert!(!format!("{secret:?}").contains("abcdef"));
}

#[test]
fn a_sentence_claims_only_what_is_known() {
    let rows = [
        ("gh repo delete \"$R\"", "Delete an unknown repository"),
        ("gh api user/repos --input missing.json", "Create a repository (some of its fields"),
        ("gh api orgs/o/repos -f name=a -F private=true -f visibility=public", "Create a public repository o/a"),
        ("gh api gists --input missing.json", "Create a gist (public may be on)"),
        ("gh api repos/o/r/releases -f tag_name=v1 -F draft=$D", "Create release v1 in o/r (draft may be on)"),
        ("gh api gists -f 'files[a][content]=@dataclass'", "Create a secret gist: "),
        (
            &mutation(r#"deleteBranchProtectionRule(input:{branchProtectionRuleId:"B"})"#),
            "Remove the protection of branch …",
        ),
        (&mutation(r#"deleteLinkedBranch(input:{linkedBranchId:"B"})"#), "Edit an issue"),
        ("gh api -X PATCH repos/o/r/secret-scanning/alerts/1", "Update secret scanning alert in o/r"),
        ("gh api -X PUT repos/o/r/actions/permissions", "Set GitHub actions permissions in o/r"),
        ("gh api -X PATCH repos/o/r/properties/values", "Create or update repository values of custom properties"),
        ("gh api -X PATCH user", "Update user"),
        ("gh api -X DELETE orgs/o", "Delete organization"),
    ];
    for (command, start) in rows {
        let summary = &of_command(command)[0].summary;
        assert!(summary.starts_with(start), "{command}: {summary}");
    }
}

#[test]
fn a_sentence_leaves_out_nothing_that_matters() {
    let rows = [
        ("gh api repos/o/r/pulls/1/requested_reviewers -f 'reviewers[]=a' -f 'team_reviewers[]=b'", "team_reviewers=b"),
        ("gh api -X PATCH repos/o/r -F private=$P", "may also be repo edit --visibility"),
        (
            "gh api -X PATCH repos/o/r -f 'security_and_analysis[secret_scanning_push_protection][status]=disabled'",
            "status=disabled",
        ),
    ];
    for (command, says) in rows {
        assert!(reason(command).contains(says), "{command}: {}", reason(command));
    }
    let names = |found: Vec<GithubWrite>| Vec::from_iter(found.into_iter().map(|write| write.operation));
    let both =
        of_tool("add_issue_comment", r#"{"owner":"o","repo":"r","issue_number":1,"reaction":"eyes","body":"a"}"#);
    assert_eq!(names(both), ["reaction add", "issue comment"]);
    let commit =
        mutation(r#"createCommitOnBranch(input:{fileChanges:{additions:[{path:"a"}],deletions:[{path:"b"}]}})"#);
    assert_eq!(names(of_command(&commit)), ["file commit", "file delete"]);
    assert_eq!(of_tool("create_issue", r#"{"owner":"o"}"#)[0].summary, "Open an issue in o/…");
}

#[test]
fn no_secret_is_shown_as_a_mention_or_a_setting() {
    for command in [
        "gh pr comment 1 -b 'password: @Hunter2abc99'",
        "gh api repos/o/r/dispatches -f 'client_payload[secrets][db]=Hunter2abc99'",
        "gh api repos/o/r/dispatches -f 'client_payload[passwords][]=Hunter2abc99'",
    ] {
        let summary = &of_command(command)[0].summary;
        assert!(!summary.contains("Hunter2"), "{summary}");
    }
}

#[test]
fn json_with_too_many_values_is_not_read() {
    let is_unsure = |count| of_tool("create_issue", &format!(r#"{{"labels":{:?}}}"#, vec![1; count]))[0].unsure;
    assert_eq!([mcp::MAX_VALUES, mcp::MAX_VALUES + 1].map(is_unsure), [false, true]);
    let input = format!(r#"{{"body":"a\n{}","labels":{:?}}}"#, token(), vec![1; mcp::MAX_VALUES]);
    let verdict = guard("issue create", "", true).judge_tool("mcp__github__create_issue", &input, false).unwrap();
    assert!(verdict.decision == Ask && verdict.reason.contains("WARNING"), "{verdict:?}");
}
