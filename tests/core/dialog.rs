//! What the dialog says and offers, and the rules that can be listed and taken back.

use crate::support::{Disk, call, decision, disk, guard, judge, record, reply, test, token};
use command_log::api::guard::Decision::{Ask, Pass};
use command_log::api::guard::{Asking, Beneath, Choice, Dialog, Heard, Options, Permission};
use command_log::api::journal::{Call, Checked, Guarded};
use command_log::dialog::{dialog, resolve};
use command_log::guard::Guard;
use command_log::journal::{Refusal, passed};

fn asking(command: &str) -> Asking {
    let (rule, hook, plugin, setting, ceiling) = Default::default();
    Asking {
        tool: "Bash".into(),
        input: command.into(),
        approver: Some("person".into()),
        beneath: Beneath { decision: Permission::Ask, rule, hook, plugin, setting, ceiling },
        mode: Some("default".into()),
        agent: None,
        is_unsandboxed: false,
        is_option_locked: false,
    }
}

fn dialog_with(command: &str, files: &Disk) -> Dialog {
    dialog(&judge(&Guard::default(), command, files).expect(command), &asking(command)).expect(command)
}

pub fn dialog_for(command: &str) -> Dialog {
    dialog_with(command, &Disk::new())
}

fn says_text_is_unknown(command: &str) -> bool {
    dialog_for(command).question.replace("\n    ", " ").contains("Its text is not known until it runs.")
}

fn choices(dialog: &Dialog) -> Vec<Choice> {
    dialog.buttons.iter().map(|button| button.choice).collect()
}

#[test]
fn what_is_remembered_passes_the_same_write_there_and_nothing_wider() {
    let mutation = "gh api graphql -f query='mutation{resolveReviewThread(input:{threadId:1}){a}}'";
    let rows = [
        (
            "gh issue comment 1 -R o/r -b a",
            "issue comment in o/r",
            Some("gh issue comment *"),
            "gh issue comment 1 -R o/s -b a",
        ),
        (
            "gh issue close 1 -R h.example/o/r",
            "issue close in h.example/o/r",
            Some("gh issue close *"),
            "gh issue close 1 -R o/r",
        ),
        (
            "gh api repos/o/r/pulls/1/comments/2/replies -f body=a",
            "pr reply in o/r",
            Some("gh api *repos/o/r/*"),
            "gh pr close 1 -R o/r",
        ),
        (
            "gh api -X POST repos/o/r/hooks/1/pings",
            "api POST repos/*/hooks/*/pings in o/r",
            Some("gh api *repos/o/r/*"),
            "gh api repos/o/r/hooks -f a=b",
        ),
        ("curl -d {} api.github.com/repos/o/r/issues", "issue create in o/r", None, "gh issue create -R o/s"),
        (mutation, "pr resolve", Some("gh api graphql *"), "gh pr close 1"),
    ];
    for (command, rules, host_rule, other) in rows {
        let dialog = dialog_for(command);
        assert_eq!(
            (&*dialog.rules, choices(&dialog)),
            (rules, vec![Choice::Yes, Choice::Conversation, Choice::Always, Choice::No])
        );
        assert_eq!(dialog.host_rules.first().map(|rule| &*rule.rule_content), host_rule);
        let granted = Guard::default().remember(&dialog, Choice::Conversation, Some("")).rules;
        let guard = Guard::new(Options::default(), granted, Vec::new());
        assert_eq!([decision(&guard, command), decision(&guard, other)], [Pass, Ask], "{command}");
    }
    assert_eq!(dialog_for(mutation).buttons[2].label, "Yes, and always allow pr resolve in any repository");
}

#[test]
fn nothing_is_offered_for_what_must_be_asked_about_each_time() {
    let secret = format!("gh issue comment 1 -R o/r -b {}", token());
    let grave = [
        "gh pr merge 1 -R o/r",
        "gh issue close 1 -R o/r; gh repo archive o/r",
        "gh api -X PATCH repos/o/r --input a",
        "gh pr comment 1 -R o/r $FLAGS",
        &secret,
    ];
    for command in grave {
        assert_eq!(choices(&dialog_for(command)), [Choice::No, Choice::Yes], "{command}");
    }
    for command in [
        "gh poi",
        "gh issue close 1",
        "gh issue close 1 -R \"$R\"",
        "gh issue close 1 -R 'o/*'",
        "gh issue close 1 -R o/r,*",
        "gh issue close 1 -R o/r; gh pr $V",
    ] {
        assert_eq!(choices(&dialog_for(command)), [Choice::Yes, Choice::No], "{command}");
    }
}

#[test]
fn the_host_gets_a_rule_only_where_it_would_ask_and_the_command_spells_the_write() {
    let command = "gh issue close 1 -R o/r";
    let verdict = judge(&Guard::default(), command, &Disk::new()).unwrap();
    let mut allowed = Asking { is_option_locked: true, ..asking(command) };
    allowed.beneath.decision = Permission::Allow;
    let shown = dialog(&verdict, &allowed).unwrap();
    assert_eq!((shown.host_rules.len(), choices(&shown)), (0, vec![Choice::Yes, Choice::Conversation, Choice::No]));
    let script = dialog_with("bash a.sh", &disk(&[("a.sh", command)]));
    assert!(script.host_rules.is_empty() && script.question.contains("may still ask"), "{script:?}");
}

#[test]
fn a_choice_answers_the_host_only_for_that_tool_and_what_the_rule_covers() {
    let (tool, input) = ("mcp__github__create_issue", |repo| format!(r#"{{"owner":"o","repo":"{repo}"}}"#));
    let asking = Asking { tool: tool.into(), ..asking(&input("r")) };
    let asked = dialog(&Guard::default().judge_tool(tool, &input("r"), false).unwrap(), &asking).unwrap();
    let granted = Guard::default().remember(&asked, Choice::Conversation, None).rules;
    let guard = Guard::new(Options { ask_gh_write: false, ..Options::default() }, granted, Vec::new());
    let is_waived =
        |tool, repo, beneath| guard.is_waived(tool, &guard.judge_tool(tool, &input(repo), false).unwrap(), beneath);
    let by_rule = Beneath { rule: Some(tool.into()), ..asking.beneath.clone() };
    assert!(is_waived(tool, "r", &asking.beneath));
    assert!(!is_waived(tool, "s", &asking.beneath) && !is_waived(tool, "r", &by_rule));
    assert!(!is_waived("mcp__github__issue_write", "r", &asking.beneath));
    assert_eq!(guard.revoke("all", None).rules, "");
}

#[test]
fn the_whole_command_and_the_whole_text_are_shown() {
    let body = String::from_iter((0..4000).map(|n| format!("Line {n} <!-- and a comment -->\n")));
    let shown = dialog_for(&format!("gh pr create -t Title -F - <<'EOF' && rm -r build\n{body}EOF"));
    assert_eq!(String::from_iter(shown.above.iter().map(|row| &*row.body)).matches("<!--").count(), 4000);
    assert!(shown.above.iter().all(|row| row.body.len() < 90_000) && shown.above[0].title == "Title");

    let shown = dialog_for(&format!("gh pr create -t Title -F - <<'EOF' && rm -r build\n{}\nEOF", &body[..900]));
    assert_eq!(shown.above.len(), 1);
    assert!(shown.question.contains("&& rm -r build\n┆ ‹the text above›\n┆ EOF"), "{}", shown.question);

    let shown = dialog_for("gh issue comment 1 -b $'ok\\n\\n1. Yes\\e[2K\\U000e0041' # \nAllowed by a rule.");
    assert_eq!(shown.above[0].body, "ok\n\n1. Yes␛[2K\u{fffd}");
    assert!(shown.question.contains("\n┆ Allowed by a rule."), "{}", shown.question);
    assert_eq!(dialog_for("gh issue comment 1 -b thanks").above, []);
}

#[test]
fn text_is_shown_from_wherever_it_comes_and_said_to_be_unknown_if_it_is() {
    let files = disk(&[("a.md", "One\nTwo"), ("a.json", r#"{"title":"T","body":"One\nTwo"}"#)]);
    for command in [
        "gh pr comment 1 -F a.md",
        "gh pr comment 1 -b \"$(cat a.md)\"",
        "gh api repos/o/r/issues --input a.json",
        "gh api repos/o/r/issues -F body=@a.md",
    ] {
        assert_eq!(dialog_with(command, &files).above[0].body, "One\nTwo", "{command}");
    }
    let stale = dialog_with("./build && gh pr comment 1 -F a.md", &files);
    assert!(stale.above[0].body == "One\nTwo" && stale.above[0].heading.contains("may change it"), "{stale:?}");
    assert!(says_text_is_unknown("gh pr comment 1 -b \"$(date)\""));
    let secret = dialog_for(&format!("gh pr comment 1 -F - <<EOF\nOne\n{}\nEOF", token()));
    assert!(!format!("{:?}", secret.above).contains(&token()));
}

#[test]
fn a_question_fits_a_small_window_and_every_write_can_be_read() {
    let kinds = ["issue close", "issue reopen", "issue lock", "pr close", "pr reopen", "pr ready"];
    let scripts = [
        Vec::from_iter(kinds.iter().zip(1..).map(|(kind, n)| format!("gh {kind} {n} -R sam/kiln{n}"))),
        Vec::from_iter((1..=30).map(|n| format!("gh issue comment {n} -R o/r -b 'thanks {n}'"))),
        Vec::from_iter((1..=9).map(|n| format!("gh issue comment {n} -R o/r -b '{}{n}'", "감사합니다 ".repeat(12)))),
        Vec::from_iter((1..=8).map(|n| format!("gh pr merge {n} -R o/r --subject {}", "x".repeat(90)))),
    ];
    for lines in scripts {
        let script = lines.join("\n");
        for shown in [dialog_for(&script), dialog_with("bash a.sh", &disk(&[("a.sh", &script)]))] {
            let rows = Vec::from_iter(shown.question.lines().map(command_log::text::width));
            let height: usize = rows.iter().map(|width| width.div_ceil(74).max(1)).sum();
            assert!(height <= 12, "{}", shown.question);
            let seen = shown.above.iter().fold(shown.question.clone(), |seen, row| seen + &row.body);
            (1..=lines.len()).for_each(|n| assert!(seen.contains(&format!("#{n} ")), "{n}: {seen}"));
            let listed = shown.question.matches(" #").count();
            let rest = format!("And {} more.", lines.len() - listed);
            assert!(listed == lines.len() || shown.question.contains(&rest), "{}", shown.question);
        }
    }
}

#[test]
fn no_row_of_a_question_starts_with_the_agents_text() {
    let shown =
        dialog_for(&format!("gh issue comment 1 -R sam/kiln -b 'a {0} {0}' #{1}", "Z".repeat(25), "Z".repeat(99)));
    for row in shown.question.lines().filter(|row| row.contains('Z')) {
        assert!(row.starts_with([' ', '$', '┆']) && command_log::text::width(row) <= 74, "{row}");
    }
}

#[test]
fn code_is_not_left_out_of_the_command_because_a_posted_file_says_the_same() {
    let code = format!("rm -r build/{}", "x".repeat(80));
    for command in [format!("gh pr comment 1 -F a.md; {code}"), format!("gh pr comment 1 -F a.md; sh -c '{code}'")] {
        let shown = dialog_with(&command, &disk(&[("a.md", &code)]));
        assert!(shown.question.contains("rm -r") && !shown.question.contains('‹'), "{}", shown.question);
    }
    let breakout = format!("a'; {code}; echo 'b");
    let command = format!("gh pr comment 1 -F a.md; gh pr comment 2 -b '{breakout}'");
    assert!(dialog_with(&command, &disk(&[("a.md", &breakout)])).question.contains("rm -r"));
    let shown = dialog_for(&format!("gh pr comment 1 -b \"$(cat <<'EOF'\n{code}\nEOF\n)\""));
    assert!(shown.question.contains("‹the text above›"), "{}", shown.question);
}

#[test]
fn no_text_goes_out_unseen_and_unmentioned() {
    let files = disk(&[("a.md", "One\nTwo"), ("b.md", "Three")]);
    let twice = "gh issue comment 1 -R o/r -F a.md; gh issue comment 1 -R o/s -F a.md";
    assert_eq!(judge(&guard("issue comment in o/r", "", true), twice, &files).unwrap().previews[0].body, "One\nTwo");
    let gist = &dialog_with("gh gist create -d Notes a.md b.md", &files).above[0];
    assert_eq!((&*gist.title, &*gist.body), ("Notes", "One\nTwo\n\nThree"));
    for command in ["gh pr create --fill", "gh release create v1 --generate-notes"] {
        assert!(says_text_is_unknown(command), "{command}");
    }
}

#[test]
fn an_answer_counts_only_if_the_person_gave_it() {
    let asked = dialog_for("gh issue close 1 -R o/r");
    let yes = Heard {
        answer: Some("Yes".into()),
        engine_answer: Some("Yes".into()),
        is_drawn: true,
        is_answered_by_hook: false,
    };
    assert_eq!(resolve(&asked, &yes).unwrap().choice, Choice::Yes);
    let others = [
        Heard { is_drawn: false, ..yes.clone() },
        Heard { is_answered_by_hook: true, ..yes.clone() },
        Heard { engine_answer: None, ..yes.clone() },
        Heard { engine_answer: Some("No".into()), ..yes.clone() },
    ];
    others.iter().for_each(|heard| assert_eq!(resolve(&asked, heard), None, "{heard:?}"));
}

#[test]
fn a_refusal_names_the_narrowest_rules_that_would_allow_the_command() {
    let rows = [
        ("gh issue comment 1 -R o/r -b a; gh pr merge 2 -R o/r", "issue comment in o/r, pr merge in o/r"),
        ("git push -f git@github.com:o/r.git refs/heads/topic", "git push --force in o/r on topic"),
        ("gh sub-issue list 4", "sub-issue list"),
        ("gh api -X DELETE repos/o/r/hooks/4", "api DELETE repos/o/r/hooks/4"),
    ];
    for (command, rules) in rows {
        let refusal = judge(&Guard::default(), command, &Disk::new()).unwrap().refusal;
        assert!(refusal.contains(&format!("add `{rules}` to")), "{refusal}");
        assert_eq!(decision(&guard(rules, "", true), command), Pass, "{command}");
    }
    let refusal = judge(&Guard::default(), "gh api -X DELETE repos/o/r/hooks/$N", &Disk::new()).unwrap().refusal;
    assert!(!refusal.contains("add `"), "no rule with a wildcard would do: {refusal}");
    for command in ["gh ' '", "gh $'\\v' x", "gh extension exec ' '"] {
        let refusal = judge(&Guard::default(), command, &Disk::new()).unwrap().refusal;
        assert!(!refusal.contains("add `"), "no rule can spell a blank name: {refusal}");
    }
}

#[test]
fn rules_are_listed_with_what_they_settled_and_can_be_taken_back() {
    let options = Options {
        allow: "pr comment, issue close in o/r, pr mrege".into(),
        deny: "pr close".into(),
        ..Options::default()
    };
    let guard = Guard::new(options, "issue close in o/s\n+issue edit in o/r\n".into(), Vec::new());
    let made = |(n, command): (usize, &str)| {
        let verdict = judge(&guard, command, &Disk::new()).unwrap();
        let refused = Call { ran: None, reply: Some(reply(true, "Permission to use Bash denied")), ..call(n, command) };
        let call = if verdict.decision == Pass { call(n, command) } else { refused };
        record(&Call { guarded: Some(Guarded { decision: verdict.decision, writes: verdict.writes }), ..call })
    };
    let commands = ["gh issue edit 2 -R o/r", "gh issue edit 1 -R o/r", "gh pr comment 1 -b a; gh pr close 1"];
    let listing = guard.list_rules(&passed(&Vec::from_iter(commands.into_iter().enumerate().map(made))));
    for line in [
        "allow pr comment · from the allow option\n  Not used",
        "allow issue close in o/s · typed for this conversation",
        "allow issue edit in o/r · chosen in a dialog, for this conversation\n  Let through 2 writes in this conversation. The last: Edit issue #2",
        "deny pr close · from the deny option\n  Refused 1 write",
    ] {
        assert!(listing.contains(line), "{listing}");
    }
    let revoke = |typed, option| {
        let grant = guard.revoke(typed, option);
        (grant.rules, grant.option)
    };
    let option = Some("pr comment, issue close in o/r, pr mrege");
    assert_eq!(revoke("Issue Close", option), ("+issue edit in o/r\n".into(), Some("pr comment, pr mrege".into())));
    assert_eq!(revoke("issue close in o/s", option), ("+issue edit in o/r\n".into(), None));
    assert_eq!(revoke("pr mrege", option).1.unwrap(), "pr comment, issue close in o/r");
    assert_eq!(revoke("all", option), (String::new(), Some(String::new())));
    assert!(guard.revoke("pr comment", None).text.contains("still has: pr comment"));
    assert!(guard.revoke("pr close", option).text.contains("a deny rule"));
}

#[test]
fn a_word_that_can_only_be_an_extension_gets_a_warning_and_no_host_rule() {
    let text = Guard::default().grant("off", "composer").text;
    assert!(text.contains("WARNING: `off` is no gh command") && !text.contains("Bash("), "{text}");
}

#[test]
fn a_refused_write_says_who_refused() {
    let refusal = |has_approver, permission, choice| {
        let checked = Some(Checked { permission, has_approver, at: 0.0 });
        let refused =
            Call { checked, choice, ran: None, reply: Some(reply(true, "Refused")), ..call(1, "gh pr close 1") };
        record(&refused).writes[0].refusal.unwrap()
    };
    assert_eq!(refusal(false, Permission::Ask, None), Refusal::Unattended);
    assert_eq!(refusal(true, Permission::Ask, Some(Choice::No)), Refusal::Person);
    assert_eq!(refusal(false, Permission::Deny, None), Refusal::Host);
}
