//! `git push`: what is asked about, in which words, and how that compares with what real git does.

use crate::support::{Disk, call, disk, guard, judge, record, reply, test, writes};
use command_log::api::guard::{Answer, Decision, Dialect};
use command_log::api::journal::Call;
use command_log::journal::Fate;

const ORIGIN: &str = "[remote \"origin\"]\nurl = git@github.com:sam/kiln.git\n";

/// A clone of sam/kiln that is on `topic`, with more configuration after that of `origin`.
fn clone_with(config: &str) -> Disk {
    disk(&[
        (".git/HEAD", "ref: refs/heads/topic\n"),
        (".git/config", &[ORIGIN, config, "\n"].concat()),
        (".git/refs/heads/old", "1\n"),
        (".git/packed-refs", "# pack-refs\n1 refs/heads/main\n1 refs/heads/packed\n2 refs/tags/v1\n^3\n"),
    ])
}

/// The decision and each summary, as `ask: one; two`.
fn told(command: &str, files: &Disk) -> String {
    let Some(verdict) = judge(&guard("", "", true), command, files) else { return "nothing".into() };
    let summaries: Vec<_> = writes(&verdict).into_iter().map(|write| write.summary).collect();
    format!("{}: {}", verdict.decision.name(), summaries.join("; "))
}

fn check(rows: &[(&str, &str, &str)]) {
    let fault = |(config, command, expected): &(&str, &str, &str)| {
        let told = told(command, &clone_with(config));
        (told != *expected).then(|| format!("{command} with {config:?}\n  gave {told}\n  not  {expected}"))
    };
    let faults: Vec<_> = rows.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_arguments_say_what_is_pushed_and_how() {
    check(&[
        ("", "git push", "pass: Push to topic in sam/kiln"),
        ("", "git push -u origin @", "pass: Push to topic in sam/kiln"),
        ("", "git push origin old:main", "pass: Push old to main in sam/kiln"),
        ("", "git push origin v1 packed", "pass: Push tag v1 to sam/kiln; Push to packed in sam/kiln"),
        ("", "git push origin new", "pass: Push new to sam/kiln"),
        ("", "git push origin tag v2", "pass: Push tag v2 to sam/kiln"),
        ("", "git push origin refs/notes/commits", "pass: Push refs/notes/commits to sam/kiln"),
        ("", "git push --tags", "pass: Push every tag to sam/kiln"),
        ("", "git push origin :", "pass: Push every matching branch to sam/kiln"),
        ("", "git push origin 'refs/heads/*' ^refs/heads/old", "pass: Push every branch to sam/kiln"),
        ("", "git push -f --no-force origin old", "pass: Push to old in sam/kiln"),
        ("", "git push --force-if-includes origin main", "pass: Push to main in sam/kiln"),
        ("", "git push -o -f origin main", "pass: Push to main in sam/kiln"),
        ("", "git push -n --no-dry --recurse-submodules check origin old", "pass: Push to old in sam/kiln"),
        ("", "git subtree push -P dist origin +gh-pages", "pass: Push to gh-pages in sam/kiln"),
        ("", "git push -uf origin main", "ask: Force-push to main in sam/kiln"),
        ("", "git push origin +old main", "ask: Force-push to old in sam/kiln; Push to main in sam/kiln"),
        ("", "git push --del origin old", "ask: Delete branch old in sam/kiln"),
        ("", "git push origin :v1", "ask: Delete tag v1 in sam/kiln"),
        ("", "git push origin -d tag v2", "ask: Delete tag v2 in sam/kiln"),
        ("", "git push origin :gone", "ask: Delete branch or tag gone in sam/kiln"),
        ("", "git push origin -d \"$B\"", "ask: Delete an unknown branch or tag in sam/kiln"),
        ("", "git push --prune --all", "ask: Push every branch to sam/kiln (deletes the refs there that are not here)"),
        ("", "git push -f https://me:pw@github.com/o/r.git HEAD", "ask: Force-push to topic in o/r"),
        ("", "git push -f --repo git@github.com:o/r", "ask: Force-push to topic in o/r"),
        ("", "git send-pack --force git@github.com:o/r main", "ask: Force-push to main in o/r"),
        ("", "git push -f \"$URL\" main", "ask: Force-push to main in an unknown repository"),
        ("", "git push -fn", "nothing"),
        ("", "git push origin -d ''; git push -f '' main; git push -f origin main: old", "nothing"),
        ("", "git push -f ../backup.git main", "nothing"),
        ("", "git push -f git@gitlab.com:o/r main", "nothing"),
        ("", "git stash push -m wip; git subtree split -P dist", "nothing"),
    ]);
}

#[test]
fn the_configuration_says_what_the_arguments_leave_out() {
    const FORK: &str = "[remote \"fork\"]\nurl = https://github.com/me/kiln\n";
    const TRACKS: &str = "[branch \"topic\"]\nremote = origin\nmerge = refs/heads/main\n[push]\ndefault = upstream";
    let with_fork = |more: &str| [FORK, more].concat();
    check(&[
        (&with_fork("[branch \"topic\"]\nremote = fork"), "git push", "pass: Push to topic in me/kiln"),
        (&with_fork("[remote]\npushDefault = fork"), "git push", "pass: Push to topic in me/kiln"),
        (
            &with_fork("[remote]\npushDefault = fork\n[branch \"topic\"]\npushRemote = origin"),
            "git push",
            "pass: Push to topic in sam/kiln",
        ),
        (TRACKS, "git push -f", "ask: Force-push topic to main in sam/kiln"),
        (TRACKS, "git push origin topic", "pass: Push topic to main in sam/kiln"),
        (TRACKS, "git push origin HEAD", "pass: Push to topic in sam/kiln"),
        ("", "git -c push.default=matching push", "pass: Push every matching branch to sam/kiln"),
        ("push = +HEAD", "git push", "ask: Force-push to topic in sam/kiln (set by remote.origin.push)"),
        (
            "push = +refs/heads/*:refs/heads/sam/*",
            "git push origin old",
            "ask: Force-push old to sam/old in sam/kiln (set by remote.origin.push)",
        ),
        (
            "mirror",
            "git push",
            "ask: Mirror every branch and tag to sam/kiln (overwrites and deletes whatever differs there, set by \
             remote.origin.mirror)",
        ),
        (
            "pushurl = git@github.com:a/b\npushurl = ../c\npushurl = git@github.com:d/e",
            "git push",
            "pass: Push to topic in a/b; Push to topic in d/e",
        ),
        ("[url \"/srv/\"]\npushInsteadOf = git@github.com:", "git push -f", "nothing"),
        ("[alias]\npf = push -f\nup = pf origin", "git up main", "ask: Force-push to main in sam/kiln"),
        ("[alias]\nship = !git add . && git push -f", "git ship", "ask: Force-push to topic in sam/kiln"),
        ("", "git -c alias.p=push p", "pass: Push to topic in sam/kiln"),
        ("[alias]\nstatus = push -f\nco = checkout", "git status; git co main", "nothing"),
    ]);
}

#[test]
fn what_the_command_does_first_counts() {
    check(&[
        ("", "git checkout -b next && git push -u origin HEAD", "pass: Push to next in sam/kiln"),
        ("", "git tag v3 && git push origin v3", "pass: Push tag v3 to sam/kiln"),
        ("", "git switch main && git push --force-with-lease", "ask: Force-push to main in sam/kiln (with a lease)"),
        (
            "",
            "git switch main; git push --force-with-lease",
            "ask: Force-push the current branch to sam/kiln (with a lease)",
        ),
        ("", "git remote add up git@github.com:o/r && git push -f up old", "ask: Force-push to old in o/r"),
        (
            "",
            "git fetch && git rebase origin/main && git push --force-with-lease",
            "pass: Force-push to topic in sam/kiln (with a lease)",
        ),
    ]);
}

#[test]
fn a_lease_is_asked_about_unless_the_branch_is_known_and_not_the_default() {
    let asks = |arguments: &str, files: &Disk| told(&format!("git push {arguments}"), files).starts_with("ask");
    let (plain, mut with_head) = (clone_with("[init]\ndefaultBranch = stem"), clone_with(""));
    with_head.insert(".git/refs/remotes/origin/HEAD".into(), "ref: refs/remotes/origin/old\n".into());
    for (refs, by_name, by_head) in [
        ("", false, false),
        ("origin main", true, false),
        ("origin stem", true, false),
        ("origin HEAD:old", false, true),
        ("origin \"$B\"", true, true),
        ("origin v1", true, true),
        ("--all", true, true),
        ("--force", true, true),
        ("--no-force-with-lease origin main", false, false),
    ] {
        let arguments = format!("--force-w {refs}");
        assert_eq!((asks(&arguments, &plain), asks(&arguments, &with_head)), (by_name, by_head), "{refs}");
    }
    assert!(asks("--force-with-lease=refs/heads/main:abc origin main", &plain));
    assert!(!asks("--force-with-lease=topic:abc origin main topic", &plain));
    assert!(asks("--force-with-lease", &Disk::new()));
    let denied = judge(&guard("", "git push --force", true), "git push --force-with-lease", &plain);
    assert_eq!(denied.unwrap().decision, Decision::Deny);
}

#[test]
fn an_unknown_word_is_asked_about_only_where_it_may_be_a_flag() {
    for arguments in [
        "origin \"$BRANCH\"",
        "-u origin \"$(git branch --show-current)\"",
        "$REMOTE $BRANCH",
        "origin main \"$TAG\"",
        "origin \"HEAD:$B\" v$V",
        "\"$REMOTE\" --tags",
    ] {
        assert!(told(&format!("git push {arguments}"), &clone_with("")).starts_with("pass"), "{arguments}");
    }
    for arguments in ["$FLAGS origin main", "\"$F\" origin", "origin main $FLAGS", "$ARGS", "--$HOW origin main"] {
        let told = told(&format!("git push {arguments}"), &clone_with(""));
        assert!(told.starts_with("ask") && told.contains("sam/kiln") != (arguments == "$ARGS"), "{told}");
        assert!(told.contains("may force or delete"), "{told}");
        assert!(arguments != "$ARGS" || !told.contains("topic"), "{told}");
    }
}

#[test]
fn a_push_is_found_wherever_it_is_run_and_only_a_destroying_one_asks() {
    for form in [
        "tmux new -d 'git push ARG'",
        "retry /usr/bin/git -C . push ARG",
        "runner -c 'git push ARG'",
        "flock /tmp/l -c 'git push ARG'",
        "git submodule foreach git push ARG",
        "git submodule foreach 'git push ARG'",
        "echo 'git push ARG' | sh",
        "\"$GIT\" push ARG",
        "python3 -c 'import subprocess; subprocess.run([\"git\", \"push\", \"ARG\"])'",
        "python3 -c 'import subprocess; c = [\"git\", \"push\"]; c.append(\"ARG\"); subprocess.run(c)'",
        "node -e 'require(\"child_process\").execSync(\"git push ARG\")'",
    ] {
        let told = |argument| told(&form.replace("ARG", argument), &clone_with(""));
        assert!(told("-q").starts_with("pass: Push"), "{form}: {}", told("-q"));
        assert!(told("-f").starts_with("ask: Force-push"), "{form}: {}", told("-f"));
    }
}

#[test]
fn a_push_in_another_folder_is_not_put_down_to_this_repository() {
    // With this push URL, a push that was taken for this folder's would pass.
    for files in [clone_with(""), clone_with("pushurl = ../backup.git")] {
        for command in [
            "ssh box 'git push -f'",
            "tmux send-keys -t work 'git push -f' Enter",
            "find . -name .git -execdir git push -f ';'",
            "git submodule foreach git push -f",
            "git -C \"$DIR\" push -f",
            "for d in */; do (cd $d && git push -f); done",
        ] {
            let told = told(command, &files);
            assert!(
                told.starts_with("ask") && !told.contains("sam/kiln") && !told.contains("topic"),
                "{command}: {told}"
            );
        }
    }
}

#[test]
fn a_push_elsewhere_that_a_rule_stops_is_named_once() {
    for (remote, name) in [("git@gitlab.com:o/group/r.git", "gitlab.com/o/group/r"), ("../backup", "../backup")] {
        let verdict = judge(&guard("", "git push", true), &format!("git push {remote} old"), &clone_with("")).unwrap();
        assert_eq!(writes(&verdict)[0].summary, format!("Push to old in {name}"));
    }
}

#[test]
fn everyday_git_reads_no_file() {
    for command in [
        "git status --short && git diff HEAD | head; git log -3",
        "git add -A && git commit -m \"$MESSAGE\"",
        "git checkout -b topic && git fetch origin && git rebase origin/main",
        "git stash push -m wip; git push --dry-run",
    ] {
        let answer = guard("", "", true).judge(command, Dialect::Bash, &[]);
        assert!(matches!(answer, Answer::Harmless), "{command}: {answer:?}");
    }
}

#[test]
fn what_cannot_be_read_asks_only_if_it_may_hold_a_destroying_push() {
    let long = format!("git push ARG; : {}", "x".repeat(2_000_000));
    for form in ["if then git push ARG; 'open", "eval \"$(echo 'git push ARG' | rev | rev)\"", &long] {
        let decide = |deny, argument| {
            let verdict = judge(&guard("", deny, true), &form.replace("ARG", argument), &Disk::new());
            verdict.map_or(Decision::Pass, |verdict| verdict.decision)
        };
        for ordinary in ["", "-u origin $B", "--follow-tags origin a:b && rm -f x"] {
            assert_eq!(decide("", ordinary), Decision::Pass, "{form:.40} {ordinary}");
            assert_ne!(decide("git push", ordinary), Decision::Pass, "{form:.40} {ordinary}");
        }
        for destroying in ["-uf", "origin +a", "origin :a", "--mirror", "--del origin a", "$FLAGS origin a"] {
            assert_eq!(decide("", destroying), Decision::Ask, "{form:.40} {destroying}");
        }
    }
}

#[test]
fn a_failure_proves_nothing_of_a_push_of_several_refs() {
    let results = |command: &str, is_error, output: &str| -> Vec<_> {
        let ended = Call { reply: Some(reply(is_error, output)), ..call(1, command) };
        record(&ended).writes.iter().map(|write| write.result.unwrap()).collect()
    };
    assert_eq!(results("git push origin a b", false, ""), [Fate::Done; 2]);
    assert_eq!(results("git push origin a", true, "Exit code 1"), [Fate::Failed]);
    assert_eq!(results("git push origin a b", true, "Exit code 1"), [Fate::Unknown; 2]);
    assert_eq!(results("git push --all", true, "Exit code 1"), [Fate::Unknown]);
    let offer = "remote: https://github.com/o/r/pull/new/a\nTo https://github.com/o/r.git";
    assert_eq!(results("git push origin a; gh pr create -f | tail -1", false, offer), [Fate::Unknown; 2]);
    let advisory = "remote: https://github.com/o/r/security/dependabot/1";
    assert_eq!(results("git push; gh api -X POST repos/o/r/forks | tail -1", false, advisory), [Fate::Unknown; 2]);
}

/// Generated configurations and arguments, pushed by real git to bare repositories in a temporary folder.
/// `PUSHES` in the environment sets how many are tried.
#[cfg(unix)]
mod real_git {
    use super::*;
    use command_log::api::guard::Options;
    use command_log::api::guard::Verdict;
    use command_log::github::Effect;
    use command_log::guard::Guard;
    use command_log::policy::Write;
    use proptest::prelude::*;
    use proptest::sample::{select, subsequence};
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    use std::{cell::Cell, fs, path::Path, process::Command};

    /// Each ref has diverged from the remotes', but for `ahead`, which only adds, and `fresh` and `v2`, which are new.
    const SET_UP: &str = "git init -q -b main app; cd app
        commit() { git commit-tree $(git mktree < /dev/null) -m \"$@\"; }
        theirs=$(commit theirs); ours=$(commit ours)
        for ref in heads/main heads/topic heads/ahead heads/gone tags/v1; do git update-ref refs/$ref $theirs; done
        for remote in origin fork; do
            git clone -q --bare . ../$remote.git; git remote add $remote ../$remote.git; git fetch -q $remote
            git remote set-head $remote main
        done
        git branch -qD gone; git update-ref refs/heads/ahead $(commit more -p $theirs)
        for ref in heads/main heads/topic tags/v1; do git update-ref refs/$ref $ours; done
        git pack-refs --all; git branch fresh $ours; git tag v2 $ours";
    const SETTINGS: [&str; 14] = [
        "[push]\ndefault = current",
        "[push]\ndefault = upstream",
        "[push]\ndefault = matching",
        "[remote]\npushDefault = fork",
        "[branch \"topic\"]\nremote = origin\nmerge = refs/heads/main",
        "[branch \"ahead\"]\nremote = fork\nmerge = refs/heads/ahead",
        "[branch \"main\"]\nremote = origin\nmerge = refs/heads/main",
        "[branch \"topic\"]\npushRemote = fork",
        "[remote \"origin\"]\npush = +refs/heads/topic:refs/heads/main",
        "[remote \"origin\"]\npush = refs/heads/*:refs/heads/sam/*",
        "[remote \"fork\"]\npush = +HEAD",
        "[remote \"fork\"]\npush = +refs/tags/*:refs/tags/*\npush = +topic",
        "[remote \"fork\"]\nmirror = yes",
        "[remote \"origin\"]\npushurl = ../fork.git\npushurl = ../origin.git",
    ];
    const FLAGS: &str = "-f -uf -f --force --no-force --force-w --force-with-lease --force-with-lease=main \
        --force-with-lease=topic:origin/topic --no-force-with-lease --force-if-includes -d --del --no-delete --mirror \
        --mi --no-mirror --prune --all --branches --no-all --tags -n --no-dry-run --repo=fork -u";
    const REFSPECS: &str = "main topic ahead fresh v1 v2 HEAD @ +HEAD +topic +v1 : +: :gone :v1 gone topic:main \
        +HEAD:main HEAD:refs/heads/new HEAD:new v2:v3 heads/topic refs/tags/v1 tag_v1 +refs/heads/*:refs/heads/* \
        ^refs/heads/main ahead:refs/notes/x :refs/heads/topic '' topic:";

    fn run(root: &Path, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(root).env_clear().env("PATH", std::env::var("PATH").unwrap());
        let output = shell.env("HOME", root).env("GIT_CONFIG_NOSYSTEM", "1").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// Whether an effect stands for this ref at this URL. Any name that it gives must be the right one.
    fn covers(effect: &Effect, url: &str, name: &str) -> bool {
        let (branch, tag) = (name.strip_prefix("refs/heads/"), name.strip_prefix("refs/tags/"));
        let detail = |name| effect.detail(name).map(ToString::to_string);
        effect.target.known_repository() == Some(&format!("sam/{}", &url[3..url.len() - 4]))
            && match effect.target.branch.as_ref().map(|branch| branch.known()) {
                Some(None) => true,
                Some(known) => known == branch || (detail("name").is_some() && known == tag),
                None if tag.is_some() => detail("--tags").is_some() || detail("tag").as_deref() == tag,
                None => detail("*").as_deref() == Some(name),
            }
    }

    #[test]
    fn every_ref_that_git_changes_is_listed_and_every_loss_is_asked_about() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::write(root.join(".gitconfig"), "[user]\nname = a\nemail = a@example.com\n[init]\ntemplateDir =\n").unwrap();
        run(root, &format!("mkdir clean; cd clean; {SET_UP}"));
        let base = fs::read_to_string(root.join("clean/app/.git/config")).unwrap();
        let words = |list: &'static str| prop::collection::vec(select(Vec::from_iter(list.split_whitespace())), 0..3);
        let setups = (subsequence(&SETTINGS[..], 0..4), select(&["main", "topic", "ahead", "fresh"][..]));
        let remotes = select(&["", "", "origin", "origin", "fork", "../fork.git"][..]);
        let cases = std::env::var("PUSHES").map_or(150, |count| count.parse().unwrap());
        let config = Config { cases, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() };
        let (changes, losses) = (Cell::new(0), Cell::new(0));
        let guard = Guard::new(Options::default(), String::new(), Vec::new());
        let inputs = (setups, words(FLAGS), remotes, words(REFSPECS));
        let outcome = TestRunner::new(config).run(&inputs, |((settings, head), flags, remote, refspecs)| {
            let refspecs = if remote.is_empty() { String::new() } else { refspecs.join(" ").replace('_', " ") };
            let command = format!("set -f; git push --porcelain {} {remote} {refspecs}", flags.join(" "));
            let app = root.join("clean/app");
            fs::write(app.join(".git/config"), format!("{base}{}\n", settings.join("\n"))).unwrap();
            fs::write(app.join(".git/HEAD"), format!("ref: refs/heads/{head}\n")).unwrap();
            let printed = run(root, &format!("rm -rf used; cp -R clean used; cd used/app; {command}"));
            // The guard sees the same files, with GitHub in place of the folder that holds the remotes.
            let on_github = |text: &str| text.replace("../", "git@github.com:sam/");
            let verdict = guard.judge_with(&on_github(&command), Dialect::Bash, |wanted| {
                fs::read_to_string(app.join(&wanted.path)).ok().map(|text| on_github(&text))
            });
            let (effects, mut url) = (effects(verdict.as_ref()), "");
            let is_dry = flags.iter().rfind(|flag| ["-n", "--no-dry-run"].contains(flag)) == Some(&"-n");
            for line in printed.lines().filter(|_| !is_dry) {
                url = line.strip_prefix("To ").unwrap_or(url);
                let [mark, refs, _] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
                let name = refs.rsplit(':').next().unwrap();
                let listed: Vec<_> = effects.iter().filter(|effect| covers(effect, url, name)).collect();
                prop_assert!(!listed.is_empty(), "{command}: {line} at {url} is not in {effects:?}");
                let is_leased = name.strip_prefix("refs/heads/").is_some_and(|branch| branch != "main")
                    && listed.iter().any(|effect| effect.detail("lease").is_some());
                let is_loss = mark == "-" || (mark == "+" && !is_leased);
                prop_assert!(!is_loss || listed.iter().any(|effect| effect.is_hard_to_undo()), "{command}: {line}");
                changes.set(changes.get() + 1);
                losses.set(losses.get() + u32::from(is_loss));
            }
            // Where git went through with it, no branch may be named that git did not report.
            let named = effects.iter().filter_map(|effect| effect.target.branch.as_ref()?.known());
            for branch in named.filter(|_| printed.contains('\t') && !refspecs.contains('^')) {
                prop_assert!(printed.contains(&format!("/{branch}\t")), "{command}: {branch} is not in {printed}");
            }
            Ok(())
        });
        outcome.unwrap();
        println!("{} refs, of which {} were lost", changes.get(), losses.get());
        assert!(losses.get() >= cases / 8, "only {} of {} refs were lost", losses.get(), changes.get());
    }

    fn effects(verdict: Option<&Verdict>) -> Vec<Effect> {
        verdict.iter().flat_map(|verdict| &verdict.writes).map(|packed| Write::unpack(packed).effect).collect()
    }
}
