//! Generated scripts, run by real bash and zsh with a stub for gh, against what the guard said they would do.
//!
//! Every write that happens must have been listed, with no false detail, and no result may be claimed that is not so.
//! `SCRIPTS` in the environment sets how many are tried.

use crate::support::{Disk, call, disk, judge_as, record, reply, test};
use command_log::api::guard::Dialect;
use command_log::api::journal::{Call, Guarded};
use command_log::guard::Guard;
use command_log::journal::{Fate, GithubWrite};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;
use std::os::unix::fs::PermissionsExt;
use std::{fs, path::Path, process::Command};
use wildmatch::WildMatch;

/// `coin` takes the next digit of `$TOSSES` for its exit status, and so does `gh`, which logs what it was told.
const COIN: &str = r#"#!/bin/sh
read -r left < "$HOME/tosses"; echo "${left#?}" > "$HOME/tosses"
case $left in 0*) exit 0 ;; *) exit 1 ;; esac
"#;
const GH: &str = r#"#!/bin/sh
case $2 in close|reopen|comment) ;; *) exit 0 ;; esac
text=$5; [ "$4" = -F ] && text=$(cat "$5")
coin; status=$?
printf '%s\t%s\t%s\t%s\n' "$2" "$3" "$(echo $text)" $status >> "$HOME/log"
exit $status
"#;
const FILES: [(&str, &str); 5] = [
    ("body.md", "first\n"),
    ("other.md", "other\n"),
    ("s.sh", "gh issue view 5\n"),
    ("lib.sh", "V=reopen\ncoin && return\nV=view\n"),
    ("list", "8\n9\n"),
];
const STEPS: [&str; 62] = [
    "gh issue $V $N",
    "gh issue $V $N",
    "gh issue close $N",
    "gh issue close 7",
    "gh issue reopen $((N + 1))",
    "gh issue comment $N -b \"$T\"",
    "gh issue comment 3 -F body.md",
    "gh issue comment 4 -b \"$(cat body.md)\"",
    "gh issue \"${A[@]}\"",
    "gh issue \"$@\"",
    "bash s.sh",
    "bash -c 'gh issue close ${N:-6}'",
    "V=close",
    "V=view",
    "V=$W",
    "W=reopen",
    "N=2",
    "T=changed",
    "T+=x",
    "export N",
    "unset N",
    "local N=11",
    "declare -n R=V; R=close",
    "declare -i N; N=N+1",
    "printf -v N %03d 5",
    "read -r V N <<< 'close 12'",
    "read -r N < list",
    "eval \"$(cat list | sed 's/^/N=/')\"",
    "A[1]=13",
    "A[N-1]=reopen",
    "A=(close 14)",
    "set -- close 15",
    "shift",
    ". ./lib.sh",
    "((N++))",
    "let N+=2",
    ": $((N += 3))",
    ": ${A[N++]}",
    "[[ N++ -gt 0 ]]",
    "sed -i s/first/second/ body.md",
    "sed -i s/view/close/ s.sh",
    "perl -pi -e s/5/16/ *.sh",
    "cp other.md body.md",
    "echo third > body.md",
    "echo more >> body.md",
    "sort -o body.md other.md",
    "dd if=other.md of=body.md",
    "echo 'gh issue reopen 17' > s.sh",
    "echo exit > s.sh",
    "coin",
    "false",
    "set -e",
    "set -o pipefail",
    "coin && break",
    "coin && continue",
    "coin && break 2",
    "coin && return",
    "coin || return 1",
    "coin && exit",
    "coin || exit 1",
    "exit 0",
    "f",
];
const BLOCKS: [&str; 20] = [
    "@; %",
    "@; %",
    "@\n%",
    "{ @; } && { %; }",
    "{ @; } || { %; }",
    "coin || { @; } && { %; }",
    "if coin; then @; else %; fi",
    "if ! { @; }; then %; fi",
    "case $V in view) @;; *) %;; esac",
    "case $N in 1) @;& 2) %;; esac",
    "for N in 21 22; do @; done; %",
    "for V in close view; do @; done; %",
    "for ((i = 0; i < 3; i++)); do @; done; %",
    "while coin; do @; %; done",
    "while read -r N <&3; do @; done 3< list; %",
    "( @ ); %",
    "{ @; } | cat; %",
    "x=$( @ ); %",
    "g() { @; }; g; %",
    "trap h EXIT; h() { @; }; %",
];

/// What zsh is given beside those.
const ZSH_STEPS: &[&str] = &[
    "gh issue $A",
    "gh issue $A[1] $A[-1]",
    "gh issue ${A[1]} ${A[2]}",
    "gh issue $A[1,2]",
    "gh issue \"${(@)A}\"",
    "gh issue ${=S}",
    "gh issue $S",
    "gh issue ${(s: :)S}",
    "gh issue ${${(z)S}[1]} 31",
    "gh issue ${(L)V} ${N:t}",
    "gh issue ${A:#view} 32",
    "gh issue close $#A",
    "gh issue close $N[1]",
    "gh issue close 3${^A[2,2]}",
    "gh issue comment 33 -b \"$A\"",
    "gh issue comment 34 -b ${(j:,:)A}",
    "gh issue comment 35 -b $T:u",
    "gh issue $argv",
    "noglob gh issue $V 36",
    "=gh issue $V 37",
    "cat =(gh issue $V 38)",
    "() { gh issue $1 $2 } $V 39",
    "S='reopen 40'",
    "S=$A",
    "A=(${=S})",
    "A=(close); A+=41",
    "A[1]=close",
    "A[2]=(42 43)",
    "A=reopen",
    "set -A A reopen 44",
    "read -A A <<< 'close 45'",
    "echo close 46 | read V N",
    "argv=(reopen 47)",
    "1=reopen",
    "shift A",
    "print -v N 48",
    ": ${V::=close}",
    "setopt sh_word_split",
    "setopt KSH_ARRAYS",
    "unsetopt shwordsplit",
    "setopt errexit",
    "emulate sh",
    "emulate -L zsh",
    "noglob f",
    "command export N=49",
];
const ZSH_BLOCKS: &[&str] = &[
    "for N (51 52) { @ }; %",
    "for V N in close 53 view 54; do @; done; %",
    "for N in $A[2,-1]; { @ }; %",
    "foreach N (55) :; @; end; %",
    "repeat 2 { @ }; %",
    "if [[ -n $V ]] { @ } else { % }",
    "{ @ } always { % }",
    "function { @ }; %",
    "echo | { @ }; %",
    "case $V { (view|x) @ ;| (*) % ;; }",
];

fn scripts(dialect: Dialect) -> impl Strategy<Value = String> {
    let (mut steps, mut blocks, mut last) = (STEPS.to_vec(), BLOCKS.to_vec(), STEPS[..12].to_vec());
    if dialect == Dialect::Zsh {
        steps.extend(ZSH_STEPS);
        blocks.extend(ZSH_BLOCKS);
        last.extend(&ZSH_STEPS[..22]);
    }
    let step = select(steps).prop_map(String::from);
    let block = step.prop_recursive(3, 10, 2, move |inner| {
        (select(blocks.clone()), inner.clone(), inner).prop_map(|(block, one, other)| {
            let (start, end) = block.split_once('%').unwrap();
            [&start.replacen('@', &one, 1), other.as_str(), end].concat()
        })
    });
    let start = "S='view 1' V=view W=view N=1 T=hello A=(view 1); set -- view close 1; f() { V=close; coin && return; V=view; }";
    (block.clone(), block, select(last)).prop_map(move |(one, other, last)| format!("{start}\n{one}\n{other}\n{last}"))
}

/// A write that really ran.
#[derive(Debug)]
struct Ran {
    verb: String,
    number: String,
    text: String,
    is_done: bool,
}

fn run(shell: &str, script: &str, files: &Disk, tosses: &str, home: &Path) -> (i32, Vec<Ran>) {
    for (name, text) in files.iter().map(|(name, text)| (&**name, &**text)).chain([("log", ""), ("tosses", tosses)]) {
        fs::write(home.join(name), text).unwrap();
    }
    let path = format!("{}/bin:{}", home.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new(shell);
    let output = shell.args(["-c", script]).current_dir(home).env_clear().env("HOME", home).env("PATH", path).output();
    let ran = |line: &str| {
        let [verb, number, text, status] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Ran { verb: verb.into(), number: number.into(), text: text.into(), is_done: status == "0" }
    };
    (
        output.unwrap().status.code().unwrap_or(139),
        fs::read_to_string(home.join("log")).unwrap().lines().map(ran).collect(),
    )
}

/// Whether nothing that the guard said of a write is false of this one.
fn is_true_of(write: &GithubWrite, ran: &Ran) -> bool {
    let (sentence, quote) = write.summary.split_once(": \"").unwrap_or((&write.summary, "…\""));
    let number = sentence.split_once("issue ").map_or("…", |(_, rest)| rest.split(" in ").next().unwrap());
    let fits = |said: &str, real: &str| {
        WildMatch::new(&said.replace('…', "*").replace(" ↵ ", " ").replace("* ", "*").replace(" *", "*")).matches(real)
    };
    // With its number missing, gh takes the next word for it, and fails.
    let is_malformed = ran.number.is_empty() || ran.number.starts_with('-');
    write.unsure
        || (write.operation == format!("issue {}", ran.verb)
            && (is_malformed
                || (fits(number.trim_start_matches('#'), &ran.number) && fits(&quote[..quote.len() - 1], &ran.text))))
}

#[test]
fn the_guard_lists_the_writes_that_bash_makes_and_the_log_claims_no_other_result() {
    compare_with("bash", Dialect::Bash, Form::Command);
}

#[test]
fn the_same_holds_for_a_script_that_is_long_enough_to_be_sliced() {
    compare_with("bash", Dialect::Bash, Form::LongScript);
}

#[test]
fn the_guard_lists_the_writes_that_zsh_makes_and_the_log_claims_no_other_result() {
    compare_with("zsh", Dialect::Zsh, Form::Command);
}

/// How the generated text is handed to the shell.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Command,
    /// As a file of over 1 KiB, with the library that it sources just as long.
    LongScript,
}

fn compare_with(shell: &str, dialect: Dialect, form: Form) {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("bin")).unwrap();
    for (name, text) in [("bin/coin", COIN), ("bin/gh", GH)] {
        fs::write(home.path().join(name), text).unwrap();
        fs::set_permissions(home.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let cases = std::env::var("SCRIPTS").map_or(1000, |count| count.parse().unwrap());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(cases.into()), failure_persistence: None, ..Config::default() };
    let [all, exact, settled]: [Cell<u32>; 3] = Default::default();
    let compare = |(script, tosses): (String, Vec<&str>)| {
        let (mut command, mut files) = (script.as_str(), disk(&FILES));
        if form == Form::LongScript {
            let padded = |text: &str| format!("{text}\n{}", "# padding\n".repeat(110));
            files.extend([("long".into(), padded(&script)), ("lib.sh".into(), padded(&files["lib.sh"]))]);
            command = "bash long";
        }
        let (exit, ran) = run(shell, command, &files, &tosses.concat(), home.path());
        let verdict = judge_as(dialect, &Guard::default(), command, &files);
        let guarded = verdict.map(|verdict| Guarded { decision: verdict.decision, writes: verdict.writes });
        let reply = Some(reply(exit != 0, &format!("Exit code {exit}")));
        let listed = record(&Call { guarded, reply, ..call(0, "bash") }).writes;
        let report = format!(
            "\n{script}\nexit {exit}, ran {ran:?}\nlisted {:?}",
            Vec::from_iter(listed.iter().map(|write| (&write.summary, write.fate())))
        );
        for one in &ran {
            let fate = if one.is_done { Fate::Done } else { Fate::Failed };
            let covering: Vec<_> = listed
                .iter()
                .filter(|write| is_true_of(write, one) && [fate, Fate::Unknown].contains(&write.fate()))
                .collect();
            prop_assert!(!covering.is_empty(), "{one:?} is not listed{report}");
            all.set(all.get() + 1);
            exact.set(
                exact.get() + u32::from(covering.iter().any(|write| !write.unsure && !write.summary.contains('…'))),
            );
            settled.set(settled.get() + u32::from(covering.iter().any(|write| write.fate() == fate)));
        }
        for write in listed.iter().filter(|write| matches!(write.fate(), Fate::Done | Fate::Failed)) {
            let happened = |one: &Ran| is_true_of(write, one) && one.is_done == (write.fate() == Fate::Done);
            prop_assert!(ran.iter().any(happened), "{} is claimed{report}", write.summary);
        }
        Ok(())
    };
    let tosses = prop::collection::vec(select(&["0", "0", "1"][..]), 12);
    TestRunner::new(config).run(&(scripts(dialect), tosses), compare).unwrap_or_else(|error| panic!("{error}"));
    let (all, exact, settled) = (all.get(), exact.get(), settled.get());
    println!("{cases} {shell} scripts made {all} writes: {exact} were named in full, and {settled} had a result");
    // Saying "unknown" of everything would pass the checks above.
    // zsh has more ways to end in the middle, so an exit status proves less.
    let least_settled = if dialect == Dialect::Zsh { all / 8 } else { all / 6 };
    assert!(all > cases / 2 && exact > all * 2 / 5 && settled > least_settled, "{all} {exact} {settled}");
}
