//! Input made to cost too much. Each test would hang or overflow the stack without its limit.

use crate::support::{Disk, disk, judge, reason, test};
use command_log::guard::Guard;

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

#[test]
fn past_a_limit_only_a_command_with_a_sign_is_asked_about_and_the_limit_is_named() {
    let costly = [
        (format!("echo {}", "x".repeat(256 * 1024)), "256 KiB"),
        (nested("echo $(", "true", ")", 9), "8 levels"),
        (nested("echo $(", "true", ")", 5000), "8 levels"),
        (format!("{}true", "eval ".repeat(9)), "8 levels"),
        (nested("( ", "true", " )", 5000), "100 levels"),
        (nested("{ ", "true", "; }", 5000), "100 levels"),
        (nested("echo ${a:-", "x", "}", 5000), "100 levels"),
        (nested("a=(", "x", ")", 5000), "100 levels"),
        (format!("if a; then b; {} fi", "elif a; then b; ".repeat(5000)), "100 levels"),
        (nested("f() { ", "true", "; }", 5000), "100 levels"),
        (format!("{}true", "env ".repeat(5000)), "limit"),
        ("f() { f a$1; f b$1; }; f".into(), "limit"),
        (format!("{}\n", nested("echo $(", "true", ")", 7)).repeat(3900), "work"),
        (format!("a=x; {}", "a=$a$a; ".repeat(60)), "work"),
        (format!("a=(x); {}", "a=(\"${a[@]}\" \"${a[@]}\"); ".repeat(60)), "work"),
        (format!("echo x > a; {} sh a", "cat a a > a; ".repeat(60)), "work"),
        (nested("for a in 1 2 3 4; do ", "true", "; done", 20), "work"),
        (format!("{{ {} }}", "a;".repeat(100_000)), "work"),
        (format!("{{ {} }}", "a && b & ".repeat(25_000)), "work"),
    ];
    for (command, limit) in costly {
        let with_sign = reason(&format!("gh pr list\n{command}"));
        assert!(with_sign.contains("Cannot tell") && with_sign.contains(limit), "{}: {with_sign}", &command[..20]);
        assert_eq!(reason(&command), "", "{}", &command[..20]);
    }
}

#[test]
fn up_to_the_limits_a_command_is_read_to_its_end() {
    let prose = "It retries (twice (or more)), $( echo ) then \"gives up\".\n";
    let step =
        "if [ -f \"$OUT/part\" ]; then\n  size=$(wc -c < \"$OUT/part\")\n  echo \"part: $size\" | tee -a log\nfi\n";
    let large = [
        nested("echo $(", "true", ")", 8),
        format!("cat <<'EOF'\n{}EOF", prose.repeat(4400)),
        format!("cat <<EOF\n{}EOF", "((((((((( a )\n".repeat(17_000)),
        format!("echo {}", "{a,b}".repeat(40)),
        step.repeat(500),
        format!("{{ {} }}", "a;".repeat(5000)),
        format!("{} true", "a && ".repeat(5000)),
        format!("gh api graphql -f query='{}'", nested("{a", "", "}", 50_000)),
    ];
    for command in large {
        assert_eq!(reason(&format!("{command}\ngh pr list")), "", "{}", &command[..20]);
        assert!(reason(&format!("{command}\ngh pr merge 7")).contains("Merge pull request #7"), "{}", &command[..20]);
    }
}

#[test]
fn recursion_ends_and_hides_no_write() {
    let files = disk(&[("a.sh", "./b.sh\n"), ("b.sh", "./a.sh\n. ./b.sh\ngh pr merge 7\n")]);
    let commands = ["f() { f; gh pr merge 7; }; f", "alias a='a; gh pr merge 7'\na", "./a.sh"];
    for command in commands {
        assert!(
            judge(&Guard::default(), command, &files).unwrap().reason.contains("Merge pull request #7"),
            "{command}"
        );
    }
    for command in ["gh alias set a a; gh a", "gh alias set a '!gh a'; gh a", "gh alias set a 'a $1$1'; gh a x"] {
        assert!(reason(command).contains("Cannot tell"), "{command}");
    }
}

#[test]
fn a_script_over_the_size_limit_is_asked_about_only_if_it_shows_a_sign() {
    let filler = "echo configuring\n".repeat(20_000);
    let files = Disk::from([("quiet".into(), filler.clone()), ("loud".into(), filler + "gh pr list\n")]);
    assert_eq!(judge(&Guard::default(), "./quiet; gh pr list", &files), None);
    assert!(judge(&Guard::default(), "./loud", &files).unwrap().reason.contains("256 KiB"));
}

#[test]
fn a_verdict_stays_small_however_many_writes_there_are() {
    let fields: Vec<_> = (0..30_000).map(|n| format!("f{n}")).collect();
    let verdict =
        judge(&Guard::default(), &format!("gh api graphql -f query='mutation{{{}}}'", fields.join(" ")), &Disk::new())
            .unwrap();
    assert!(format!("{verdict:?}").len() < 100_000);
}

#[test]
fn the_readings_of_a_command_share_one_budget() {
    let files: Disk = (0..200).map(|n| (format!("f{n}"), format!("f{}", n + 1))).collect();
    let command = format!("{} f=f0; {} gh pr list", "a|b;".repeat(2000), "f=$(cat $f); ".repeat(200));
    assert!(judge(&Guard::default(), &command, &files).unwrap().reason.contains("limit on the work"));
}

#[test]
fn scripts_that_use_up_the_shared_budget_are_asked_about_only_if_one_shows_a_sign() {
    let costly = format!("./b; a=x; {}", "a=$a$a; ".repeat(60));
    let verdict = |last| judge(&Guard::default(), "./a", &disk(&[("a", &costly), ("b", "./c"), ("c", last)]));
    assert_eq!(verdict("./d"), None);
    assert!(verdict("gh pr merge 7").unwrap().reason.contains("limit on the work"));
}

#[test]
fn at_the_limit_a_script_that_is_only_mentioned_does_not_count() {
    let verdict = |line| {
        let costly = format!("./b; a=x; {}", "a=$a$a; ".repeat(60));
        judge(
            &Guard::default(),
            "./a",
            &disk(&[("a", &costly), ("b", "./c"), ("c", &format!("#!/bin/sh\n{line}")), ("ship.sh", "gh pr merge 7")]),
        )
    };
    assert_eq!(verdict("usage='For more, see ship.sh'"), None);
    for line in [
        "bash ship.sh",
        "sudo bash ship.sh",
        "if true; then ship.sh; fi",
        "run it with \"$D/ship.sh\"",
        "check ship.sh",
    ] {
        assert!(verdict(line).is_some(), "{line}");
    }
}

#[test]
fn a_compiled_program_is_not_read_as_a_script() {
    let files = disk(&[("tool", "\x7fELF\x02\x01\x01\0\0\0\0\ngh pr merge 1\n")]);
    assert_eq!(judge(&Guard::default(), "./tool", &files), None);
}
