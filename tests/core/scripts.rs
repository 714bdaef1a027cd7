//! Long scripts and suites: what is left out of the walk must change no verdict, and running out of work must hide no write.

use crate::support::{Disk, disk, judge, key, test};
use command_log::api::guard::{Answer, Dialect, File};
use command_log::guard::Guard;

/// Lines that reach nothing, and make a script long enough to be sliced.
fn filler(lines: usize) -> String {
    (0..lines).map(|n| format!("if grep -q \"rule{n}\" \"$1\"; then echo \"rule {n} matched in $1\"; fi\n")).collect()
}

fn long(text: &str) -> String {
    format!("#!/bin/bash\n{text}\n{}", filler(60))
}

fn reason(command: &str, files: &[(&str, &str)]) -> String {
    judge(&Guard::default(), command, &disk(files)).map(|verdict| verdict.reason).unwrap_or_default()
}

fn suite(line: &str, last: &str) -> String {
    (0..300).map(|n| format!("{line} case{n}\n")).collect::<String>() + last
}

#[test]
fn a_slice_gives_the_verdict_of_the_whole_script() {
    let scripts = [
        "n=7; m=$n; gh pr merge \"$m\"",
        "pick() { echo merge; }; gh pr \"$(pick)\" 7",
        "set_verb() { verb=$1; }; verb=view; set_verb merge; gh pr $verb 7",
        "f() { local m=GET; if [ -n \"$1\" ]; then m=PUT; fi; gh api -X $m repos/a/b/pulls/7/merge; }; f x",
        "f() { shift; gh pr \"$1\" 7; }; f view merge",
        "printf -v verb %s merge; gh pr $verb 7",
        "for verb in view merge; do gh pr $verb 7; done",
        "cd sub; ./b.sh",
        "d=sub; s=$d/b.sh; run() { bash \"$1\"; }; run \"$s\"",
        "t=$(mktemp -d); cp sub/b.sh \"$t/c.sh\"; bash \"$t/c.sh\"",
        "t=$(mktemp); { echo './sub/b.sh'; } > \"$t\"; bash \"$t\"",
        "put() { cat sub/b.sh > \"$1\"; }; t=$(mktemp); put \"$t\"; bash \"$t\"",
        ". ./lib.sh; verb=merge; act",
        ". ./api.sh; . ./url.sh; put",
        "export GH_REPO=acme/app; gh pr merge 7",
        "end() { gh pr merge $n; }; n=7; trap end EXIT",
        "url=$(gh api repos/a/b --jq .hooks_url); curl -X POST \"$url\"",
        "curl -X POST -H \"Authorization: token $GITHUB_TOKEN\" \"$API/repos/a/b/issues\"",
        "curl -X POST -H 'Accept: application/vnd.github+json' \"$API/repos/a/b/issues\"",
        "gh api repos/a/b/pulls/7/merge -X PUT",
        "gh api repos/a/b/labels/bug -H 'X-HTTP-Method-Override: DELETE'",
        "echo 'a\n# b'; curl -X PUT https://api.github.com/repos/a/b/pulls/7/merge",
        "patch -p1 < p.diff; sh plain.sh",
        "$gh pr merge 7",
        "git push --force origin main",
        ". ./once.sh; verb=view; . ./once.sh; gh pr $verb 7",
        ". ./early.sh; verb=view; . ./early.sh; gh pr $verb 7",
        "export verb=view; verb=merge; sh verb.sh",
        "declare -x verb=view; f() { local verb=merge; sh verb.sh; }; f",
        "verb=view; read -r \"verb\" rest <<< 'merge 1'; gh pr $verb 7",
        "verb=view; shopt -s lastpipe; echo merge | read verb; gh pr $verb 7",
        "pick() { echo merge | cat; }; gh pr $(pick) 7",
        "t=$(mktemp -d); n=run; cat sub/b.sh > \"$t/$n\"; bash \"$t/run\"",
        ". ./find.sh; bash \"$(which_one)\"",
        ". ./find.sh; choose; bash \"$chosen\"",
        ". ./lib.sh; f() { local VERB=merge; ACT; }; VERB=view; f",
        "gh() { [ \"$1\" = issue ] || command gh \"$@\"; }; gh issue close 6; gh pr merge 7",
    ];
    let library = [
        ("sub/b.sh", long("gh pr merge 7")),
        ("lib.sh", long("act() { gh pr $verb 7; }; ACT() { gh pr $VERB 7; }")),
        ("find.sh", long("which_one() { echo sub/b.sh; }; choose() { chosen=sub/b.sh; }")),
        ("verb.sh", "gh pr $verb 7".into()),
        ("plain.sh", "echo hi".into()),
        ("p.diff", "--- a/plain.sh\n+++ b/plain.sh\n@@ -1 +1 @@\n-echo hi\n+gh pr merge 7\n".into()),
        ("once.sh", long("verb=merge; [ -n \"$LOADED\" ] && return; LOADED=1")),
        ("early.sh", long("[ -z \"$CI\" ] && return; verb=merge")),
        ("api.sh", long("put() { curl -X PUT \"$url\"; }")),
        ("url.sh", "url=https://api.github.com/repos/a/b/pulls/7/merge".into()),
    ];
    let mut whole = Guard::default();
    whole.takes_shortcuts = false;
    for script in scripts {
        let files: Disk = library.iter().cloned().chain([("a.sh", long(script))]).map(|(a, b)| (a.into(), b)).collect();
        let [sliced, expected] = [&Guard::default(), &whole].map(|guard| judge(guard, "./a.sh", &files));
        assert!(expected.is_some(), "{script}");
        assert_eq!(sliced.map(|verdict| verdict.reason), expected.map(|verdict| verdict.reason), "{script}");
    }
}

#[test]
fn a_variable_that_a_long_script_inherits_and_sets_is_not_taken_for_unchanged() {
    let files = [("a.sh", &*long("verb=merge; sh verb.sh")), ("verb.sh", "gh pr $verb 7")];
    assert!(reason("verb=view bash a.sh", &files).contains("Cannot tell"));
}

#[test]
fn a_helper_that_has_been_covered_is_still_walked_for_what_it_may_start() {
    let runs = [
        ("\"$@\"", "run echo", "run git push --force origin main"),
        ("\"$@\"", "run echo", "run make ship"),
        ("\"$@\"", "run echo", "land() { gh pr merge 7; }; run land"),
        ("git \"$@\"", "run add", "run push --force origin main"),
        ("bash \"steps/$1.sh\"", "run", "run ship"),
        ("hook", "run", "hook() { gh pr merge 7; }; run"),
    ];
    for (body, line, last) in runs {
        let helper = format!("hook() {{ :; }}; run() {{ {}{body}; }}\n", "./check; ".repeat(5));
        let verdict = |last: &str| {
            let script = helper.clone() + &format!("{line} one\n").repeat(100) + last;
            let files =
                [("a.sh", &*script), ("Makefile", "ship:\n\tgh pr merge 7"), ("steps/ship.sh", "gh pr merge 7")];
            reason("bash a.sh", &files)
        };
        assert_eq!(verdict(""), "", "{body}");
        assert!(verdict(last).contains("this changes GitHub"), "{last}: {}", verdict(last));
    }
}

#[test]
fn a_hook_that_is_only_shown_ghs_words_passes_however_many_they_are() {
    let checks = "if grep -q x <<< \"$line\"; then ./note \"$1\"; fi\n".repeat(40);
    let cases: String = (0..400).map(|n| format!("echo 'gh pr merge {n}' | bash hook.sh case\n")).collect();
    let verdict = |end: &str| {
        let hook = format!("line=$(cat)\n{checks}{end}");
        reason("bash suite.sh", &[("suite.sh", &cases), ("hook.sh", &hook)])
    };
    assert_eq!(verdict(""), "");
    assert!(verdict("eval \"$line\"").contains("Merge pull request #0"));
}

#[test]
fn a_sign_that_comes_after_many_harmless_ones_is_followed_wherever_it_may_run() {
    let runs = [
        ("eval \"$1\"", "run 'gh pr view 1'", "run 'gh pr merge 7'"),
        ("retry $1", "run 'gh pr view 1'", "run 'gh pr merge 7'"),
        ("sh -c \"$2\"", "run 'gh pr view 1' :", "run : 'gh pr merge 7'"),
        ("sh", "echo 'gh pr view 1' | run", "echo 'gh pr merge 7' | run"),
        ("echo \"$1\" > next.sh", "run 'gh pr view 1'", "run 'gh pr merge 7'; sh next.sh"),
        ("echo \"$2\" > \"$1\"", "run a.txt 'gh pr view 1'", "run b 'gh pr merge 7'; sh b"),
        ("curl -X POST \"$1\"", "run https://example.com", "run \"$(gh api repos/a/b --jq .hooks_url)\""),
        ("next=$1", "run 'gh pr view 1'", "run 'gh pr merge 7'; $next"),
        ("curl -X $1 \"$2\"", "run GET https://api.github.com/user", "run PUT https://api.github.com/user/following/a"),
    ];
    for (body, line, last) in runs {
        let start = format!("run() {{ {}{body}; }}\n{}", "./check; ".repeat(5), format!("{line}\n").repeat(60));
        assert_eq!(reason("bash a.sh", &[("a.sh", &start)]), "", "{body}");
        assert_ne!(reason("bash a.sh", &[("a.sh", &(start + last))]), "", "{body}");
    }
}

/// How many rounds of reads a verdict takes, and its reason.
fn rounds(guard: &Guard, command: &str, on_disk: &Disk) -> (usize, String) {
    let mut files = Vec::new();
    for round in 0.. {
        match guard.judge(command, Dialect::Bash, &files) {
            Answer::Needs(all) => {
                files.extend(all.into_iter().map(|wanted| File { text: on_disk.get(&key(&wanted)).cloned(), wanted }))
            }
            Answer::Harmless => return (round, String::new()),
            Answer::Writes(verdict) => return (round, verdict.reason),
        }
    }
    unreachable!()
}

#[test]
fn a_verdict_is_used_again_only_while_every_file_is_as_it_was() {
    let mut files = disk(&[("a.sh", &*long("bash b.sh; \"$ROOT/tool\"")), ("b.sh", &long("gh pr view  7"))]);
    let guard = Guard::default();
    assert!(rounds(&guard, "./a.sh", &files).0 > 2);
    assert_eq!(rounds(&guard, "./a.sh", &files), (1, String::new()));
    for (path, text) in [("b.sh", long("gh pr merge 7")), ("b.sh", long(":")), ("tool", "gh pr close 8".into())] {
        files.insert(path.into(), text);
        let (again, fresh) = (rounds(&guard, "./a.sh", &files).1, rounds(&Guard::default(), "./a.sh", &files).1);
        assert_eq!(again, fresh);
        assert_eq!(again.is_empty(), files[path] == long(":"));
    }
}

#[test]
fn a_suite_that_calls_one_script_many_times_passes() {
    let lint = long("gh auth status\nfor f in \"$@\"; do checker \"$f\"; done");
    assert_eq!(reason("bash suite.sh", &[("suite.sh", &suite("bash lint.sh", "")), ("lint.sh", &lint)]), "");
}

#[test]
fn a_write_in_the_last_run_of_many_is_found() {
    let tool = long(&format!("{}case $1 in ship) ./ship.sh;; run) \"$2\";; esac", "checker \"$1\"; ".repeat(50)));
    for last in ["bash tool.sh ship", "bash tool.sh run ./ship.sh", "bash tool.sh x; gh pr merge 7"] {
        let files = [("suite.sh", &*suite("bash tool.sh", last)), ("tool.sh", &tool), ("ship.sh", "gh pr merge 7")];
        assert!(reason("bash suite.sh", &files).contains("Merge pull request #7"), "{last}");
    }
}

#[test]
fn a_script_that_the_walk_never_gets_to_is_searched() {
    let costly = format!("a=x; {}\n\"$DIR/next.sh\"", "a=$a$a; ".repeat(60));
    let verdict = |last: &str| reason("./a.sh", &[("a.sh", &costly), ("next.sh", "bash last.sh"), ("last.sh", last)]);
    assert_eq!(verdict("echo done"), "");
    assert_eq!(verdict(&long("# gh pr merge 7\ngh pr view 7")), "");
    assert!(verdict("gh pr merge 7").contains("limit on the work"));
    assert!(verdict("goreleaser release").contains("limit on the work"));
    assert!(verdict(&long("goreleaser release")).contains("limit on the work"));
    for (start, file, text) in
        [("python3 \"$DIR/x.py\"", "x.py", "os.system('gh pr merge 7')"), ("make", "Makefile", "a:\n\tgh pr merge 7")]
    {
        let files = [("a.sh", &*costly.replace("\"$DIR/next.sh\"", &format!("{start} a"))), (file, text)];
        assert!(reason("./a.sh", &files).contains("limit on the work"), "{start}");
    }
}

#[test]
fn a_script_that_changes_between_two_readings_is_parsed_again() {
    let writes = |text: &str| {
        let (guard, mut files, mut is_read) = (Guard::default(), Vec::new(), false);
        while let Answer::Needs(wanted) = guard.judge("./a.sh", Dialect::Bash, &files) {
            files.extend(
                wanted.into_iter().map(|wanted| File { text: (!is_read).then(|| long("gh pr view  7")), wanted }),
            );
            is_read = true;
        }
        files[0].text = Some(long(text));
        !matches!(guard.judge("./a.sh", Dialect::Bash, &files), Answer::Harmless)
    };
    assert_eq!(["gh pr view  7", "gh pr merge 7", "gh pr view  7"].map(writes), [false, true, false]);
}

#[test]
fn scripts_are_found_by_a_pattern_on_the_path_and_through_sed() {
    let files = [("t/.", "a.sh\nb.sh"), ("t/a.sh", "f() { gh pr merge 7; }\ng() { :; }"), ("t/b.sh", "gh pr merge 7")];
    let cut = "eval \"$(sed -n '/^[fg]()/p' t/a.sh)\"";
    for command in ["for s in t/*.sh; do bash \"$s\"; done", "PATH=$PWD/t:$PATH; b.sh", &format!("{cut}; f")] {
        assert!(reason(command, &files).contains("Merge pull request #7"), "{command}");
    }
    for command in
        ["for s in t/a*.sh; do bash \"$s\"; done", "for s in t/*.sh; do wc $s; done", "b.sh", &format!("{cut}; g")]
    {
        assert_eq!(reason(command, &files), "", "{command}");
    }
}

#[test]
fn a_function_finds_the_scripts_beside_the_file_that_defined_it() {
    let library = "ship() { bash \"$(dirname \"${BASH_SOURCE[0]}\")/ship.sh\"; }";
    let files = [("a.sh", ". lib/all.sh; ship"), ("lib/all.sh", library), ("lib/ship.sh", "gh pr merge 7")];
    assert!(reason("bash a.sh", &files).contains("Merge pull request #7"));
}

#[test]
fn a_write_in_a_relayed_text_is_listed_once() {
    assert_eq!(reason("pwsh -c 'gh pr close 1'", &[]).matches("Close pull request #1").count(), 1);
}

#[test]
fn a_script_that_is_too_long_to_read_hides_no_other() {
    let big = filler(4200) + "bash next.sh";
    let verdict = |next: &str| reason("bash big.sh", &[("big.sh", &big), ("next.sh", next)]);
    assert_eq!(verdict("echo done"), "");
    assert!(verdict("gh pr close 1").contains("256 KiB"));
}

#[test]
fn a_stub_counts_only_where_it_surely_runs_in_place_of_gh() {
    let stubbed = "t=$(mktemp -d); echo 'echo ok' > $t/gh; chmod +x $t/gh; PATH=$t:$PATH ./ship.sh";
    let files = [("ship.sh", "gh pr merge 7")];
    assert_eq!(reason(stubbed, &files), "");
    let flaws = [
        ("chmod +x $t/gh", ":"),
        ("$t:$PATH", "$PATH:$t"),
        ("echo 'echo ok'", "[ -n \"$A\" ] && echo 'echo ok'"),
        ("echo ok", "/usr/bin/gh \"$@\""),
        ("echo ok", "PATH=${PATH#*:} gh \"$@\""),
        ("PATH=$t", "rm $t/gh; PATH=$t"),
        (" ./ship.sh", " ./ship.sh; ./ship.sh"),
    ];
    for (from, to) in flaws {
        assert!(reason(&stubbed.replace(from, to), &files).contains("Merge pull request #7"), "{to}");
    }
}
