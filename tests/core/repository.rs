//! Which repository a gh command is said to land in, from git's files. `npm run compare-remotes` asks real gh the same.

use crate::support::{Disk, disk, guard, judge, test, token, writes};
use command_log::api::guard::{Answer, Decision, Dialect, File};

const ORIGIN: &str = "[remote \"origin\"]\n\turl = git@github.com:sam/kiln.git\n";
const UPSTREAM: &str = "[remote \"upstream\"]\n\turl = https://github.com/big/kiln\n";
const WRITE: &str = "gh label create x";
const CHANGED: &str = "the command may change which that is";
const UNSETTLED: &str = "its settings do not show which";

/// The words for the repository of the command's last write, which must end with `gh label create x` or the like.
fn place(command: &str, files: &Disk) -> String {
    let verdict = judge(&guard("", "", true), command, files).expect(command);
    let summary = writes(&verdict).pop().unwrap().summary;
    summary.split_once(" in ").expect(&summary).1.into()
}

fn clone_with(config: &str) -> Disk {
    disk(&[(".git/config", config), (".git/HEAD", "ref: refs/heads/topic\n")])
}

fn with_url(url: &str) -> String {
    format!("[remote \"origin\"]\nurl = {url}\n")
}

/// The paths that are asked for, round by round.
fn rounds(command: &str, on_disk: &Disk) -> Vec<Vec<String>> {
    let (guard, mut files, mut rounds) = (guard("", "", true), Vec::new(), Vec::new());
    while let Answer::Needs(wanted) = guard.judge(command, Dialect::Bash, &files) {
        rounds.push(wanted.iter().map(crate::support::key).collect());
        files.extend(
            wanted.into_iter().map(|wanted| File { text: on_disk.get(&crate::support::key(&wanted)).cloned(), wanted }),
        );
    }
    rounds
}

#[test]
fn gh_prefers_upstream_and_the_sentence_says_so() {
    let fork = [ORIGIN, UPSTREAM].concat();
    let marked = |value| format!("{fork}[remote \"origin\"]\ngh-resolved = {value}\n");
    for (config, command, expected) in [
        (ORIGIN.into(), WRITE, "sam/kiln"),
        (fork.clone(), WRITE, "big/kiln (remote upstream, not origin)"),
        (fork.replace("big", "Sam"), WRITE, "Sam/kiln"),
        (marked("base"), WRITE, "sam/kiln"),
        (marked("other/r"), WRITE, "other/r (gh's default, not origin)"),
        (marked("base"), "gh variable set A -b b", "big/kiln (remote upstream, not origin)"),
        (fork.clone(), "GH_REPO=x/y gh label create x", "x/y"),
        (fork.replace("github.com/big", "gitlab.com/big"), WRITE, "sam/kiln"),
        (fork.replace("https://github.com", "/srv"), WRITE, "sam/kiln"),
    ] {
        assert_eq!(place(command, &clone_with(&config)), expected, "{command} with {config}");
    }
}

#[test]
fn placeholders_are_filled_each_on_its_own_and_only_by_gh() {
    let repository = |command: &str| {
        writes(&judge(&guard("", "", true), command, &clone_with(ORIGIN)).unwrap()).remove(0).repository
    };
    for (path, expected) in [("{owner}/{repo}", "sam/kiln"), ("{owner}/b", "sam/b"), ("a/:repo", "a/kiln")] {
        assert_eq!(repository(&format!("gh api -X POST 'repos/{path}/labels'")).as_deref(), Some(expected));
        assert_eq!(repository(&format!("curl -g -X POST 'https://api.github.com/repos/{path}/labels'")), None);
    }
}

#[test]
fn another_host_is_named_only_where_no_login_could_change_the_choice() {
    let enterprise = with_url("https://ghe.example.com/team/app.git");
    let both = clone_with(&[&enterprise, UPSTREAM].concat());
    assert_eq!(place(WRITE, &clone_with(&enterprise)), "ghe.example.com/team/app");
    assert_eq!(place(WRITE, &both), "this folder's repository (its remotes are on several hosts)");
    assert_eq!(place("GH_HOST=ghe.example.com gh label create x", &both), "ghe.example.com/team/app");
    assert!(!rounds(WRITE, &both).concat().iter().any(|path| path.contains("hosts.yml")));
}

#[test]
fn an_ssh_alias_is_looked_up() {
    for (ssh, expected) in [
        ("Host work\n  HostName github.com\n", "sam/kiln"),
        ("Host w* !work\n  HostName a.example\nHost *\n  hostname=ssh.github.com\n", "sam/kiln"),
        ("Include more\n", "work.example/sam/kiln"),
        ("Match exec true\n  HostName github.com\n", &format!("this folder's repository ({UNSETTLED})")),
    ] {
        let mut files = clone_with(&with_url("git@work:sam/kiln.git"));
        files.extend(disk(&[("/home/me/.ssh/config", ssh), ("/home/me/.ssh/more", "HostName %h.example")]));
        assert_eq!(place(WRITE, &files), expected, "{ssh}");
    }
}

#[test]
fn the_configuration_is_read_however_it_is_spelled() {
    for config in [
        ORIGIN.replace('\n', "\r\n"),
        format!("\u{feff}{ORIGIN}"),
        "[Remote \"origin\"] URL=\"https://github.com/sam/\"kiln ; mine".into(),
        "; [remote \"upstream\"]\n[remote.ORIGIN]\nmirror\nurl = https://git\\\r\nhub.com/sam/kiln/\nurl = a:b/c"
            .into(),
        with_url("gh:kiln") + "[url \"x:\"]\ninsteadOf = g\n[url \"https://github.com/sam/\"]\ninsteadOf = gh:\n",
        with_url("/srv/kiln") + "pushurl = ssh://git@ssh.github.com:443/sam/kiln.git\n",
    ] {
        assert_eq!(place(WRITE, &clone_with(&config)), "sam/kiln", "{config:?}");
    }
}

#[test]
fn a_configuration_that_is_broken_too_long_or_endless_names_nothing() {
    for rest in ["[remote \"upstream", "a = \"b\n", "[include]\npath = config\npath = config", &"#\n".repeat(140_000)] {
        let found = place(WRITE, &clone_with(&[ORIGIN, rest].concat()));
        assert_eq!(found, format!("this folder's repository ({UNSETTLED})"), "{rest:.40}");
    }
}

#[test]
fn an_include_counts_where_its_condition_is_known_to_hold() {
    let unsettled = format!("this folder's repository ({UNSETTLED})");
    for (header, included, expected) in [
        ("include", UPSTREAM, "big/kiln (remote upstream, not origin)"),
        ("includeIf \"gitdir:~/work/\"", UPSTREAM, "big/kiln (remote upstream, not origin)"),
        ("includeIf \"gitdir:~/wo/\"", UPSTREAM, "sam/kiln"),
        ("includeIf \"onbranch:topic\"", UPSTREAM, &unsettled),
        ("includeIf \"onbranch:topic\"", "[user]\nname = Sam\n", "sam/kiln"),
    ] {
        let mut files = clone_with(ORIGIN);
        files.extend(disk(&[
            ("/home/me/.gitconfig", &format!("[{header}]\npath = more\n")),
            ("/home/me/more", included),
            (".git/", "/home/me/work/kiln/.git"),
        ]));
        assert_eq!(place(WRITE, &files), expected, "{header}");
    }
}

#[test]
fn the_repository_is_found_from_below_and_through_pointers() {
    let files = disk(&[
        ("./", "/w/kiln/src/deep"),
        ("/w/kiln/.git/config", ORIGIN),
        ("/w/.git/config", &with_url("https://github.com/outer/r")),
        ("/tree/.git", "gitdir: /w/kiln/.git/worktrees/tree\r\n"),
        ("/w/kiln/.git/worktrees/tree/commondir", "../..\n"),
        ("lib/", "/w/kiln/src/deep/lib"),
        ("lib/.git", "gitdir: ../../../.git/modules/lib\n"),
        ("/w/kiln/.git/modules/lib/config", &with_url("https://github.com/sam/lib")),
        ("link/", "/w/other"),
    ]);
    for (start, expected) in [
        ("", "sam/kiln"),
        ("cd /tree &&", "sam/kiln"),
        ("cd lib;", "sam/lib"),
        ("(cd lib);", "sam/kiln"),
        ("env -C link", "outer/r"),
        ("GIT_DIR=/w/.git", "outer/r"),
        ("cd missing &&", "the repository of folder missing"),
        ("cd \"$1\" &&", "the repository of folder …"),
        ("if a; then cd lib; fi;", "the repository of folder …"),
        ("uv run --directory lib", "the repository of folder …"),
    ] {
        assert_eq!(place(&format!("{start} {WRITE}"), &files).replace(".…", "…"), expected, "{start}");
    }
    assert_eq!(place("ssh build 'gh label create x'", &files), "the repository of folder …");
}

#[test]
fn a_file_that_the_command_may_change_first_gives_no_name() {
    for start in [
        "git remote add upstream https://github.com/big/kiln;",
        "git remote set-url origin https://github.com/big/kiln;",
        "git remote set-url origin https://github.com/big/kiln ||",
        "! git remote set-url origin https://github.com/big/kiln &&",
        "git remote set-url origin https://github.com/big/kiln | cat &&",
        "(set -e; git remote set-url origin https://github.com/big/kiln);",
        "git -C .. remote set-url origin https://github.com/big/kiln &&",
        "git --git-dir=/a remote set-url origin https://github.com/big/kiln &&",
        "u=a/b; c && u=c/d; git remote set-url origin https://github.com/$u &&",
        "git remote rename origin old &&",
        "git config --unset remote.origin.url &&",
        "git config --global url.a:.insteadOf git@github.com: &&",
        "git config include.path more &&",
        "git config \"$1\" b &&",
        "gh repo set-default big/kiln &&",
        "gh repo fork --remote &&",
        "git init &&",
        "git clone https://github.com/big/lib.git && cd lib &&",
        "gh repo clone big/other lib && cd lib &&",
        "git worktree add -b b lib && cd lib &&",
        "rm -r lib; tar xf a.tar; cd lib;",
        "mv lib old; mv new lib; cd lib;",
        "mv .git old;",
        "rm -rf .git;",
        "sed -i s/sam/big/ .git/config;",
        "cat more >> ~/.gitconfig;",
    ] {
        let mut files = clone_with(ORIGIN);
        files.insert("lib/.git/config".into(), ORIGIN.into());
        let found = place(&format!("{start} {WRITE}"), &files);
        assert!(found.contains(CHANGED), "{start}: {found}");
    }
    let looped = "while a; do gh label create x; git remote remove origin; done";
    assert!(!place(looped, &clone_with(ORIGIN)).contains("sam/kiln"));
}

#[test]
fn a_change_that_surely_happened_or_is_beside_the_point_keeps_the_name() {
    for (start, expected) in [
        ("git remote set-url origin https://github.com/big/kiln &&", "big/kiln"),
        ("set -e; git config remote.origin.url https://github.com/big/kiln;", "big/kiln"),
        ("git checkout -b fix; git add .; git commit -m a; git push -u origin fix;", "sam/kiln"),
        ("git config user.name Sam; git remote -v; git config --get remote.origin.url;", "sam/kiln"),
        ("git clone https://github.com/big/lib /tmp/lib; mv a b; sed -i s/a/b/ \"$f\"; npm test;", "sam/kiln"),
        ("GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory", "sam/kiln"),
        ("gh repo set-default --view; gh pr checkout 1;", "sam/kiln"),
    ] {
        assert_eq!(place(&format!("{start} {WRITE}"), &clone_with(ORIGIN)), expected, "{start}");
    }
}

#[test]
fn a_login_in_a_url_is_kept_nowhere() {
    let files = clone_with(&with_url(&format!("https://sam:{0}@github.com/sam/kiln.git?key={0}", token())));
    assert_eq!(place(WRITE, &files), "sam/kiln");
    assert!(!format!("{:?}", judge(&guard("", "", true), WRITE, &files)).contains("ghp_"));
}

#[test]
fn files_are_read_in_few_rounds_and_only_for_a_write_that_names_no_repository() {
    let files = disk(&[
        (".git/config", ORIGIN),
        ("a/b/c/", "/w/a/b/c"),
        ("far/", "/w/1/2/3/4/5/6/7/8"),
        ("/w/.git/config", ORIGIN),
    ]);
    for (command, count) in [
        ("gh pr list; git status; gh api 'repos/{owner}/{repo}'", 0),
        ("gh label create x -R a/b; gh pr close https://github.com/a/b/pull/1", 0),
        ("gh label create x; gh pr close 1", 1),
        ("cd a/b/c && gh label create x", 2),
        ("cd far && gh label create x", 3),
    ] {
        assert_eq!(rounds(command, &files).len(), count, "{command}");
    }
}

#[test]
fn naming_never_costs_a_long_command_its_verdict() {
    let config = ORIGIN.to_owned() + &"[branch \"b\"]\nremote = origin\n".repeat(2000);
    for count in [30, 300, 900] {
        let verdict =
            judge(&guard("label create", "", true), &"gh label create x\n".repeat(count), &clone_with(&config));
        assert_eq!(verdict.unwrap().decision, Decision::Pass, "{count}");
    }
}

#[test]
fn a_remote_with_a_vast_number_of_urls_names_nothing_and_its_push_is_still_asked_about() {
    let pair = |n| format!("[url \"x{n}\"]\ninsteadOf = y{n}\n[remote \"origin\"]\npushurl = git@github.com:a/b{n}\n");
    for (count, expected) in [(2, 2), (1000, 1)] {
        let files = clone_with(&(ORIGIN.to_owned() + &String::from_iter((0..count).map(pair))));
        let pushes = writes(&judge(&guard("", "", true), "git push -f origin x", &files).unwrap());
        assert_eq!((pushes.len(), pushes[0].repository.is_some()), (expected, count == 2));
    }
}

#[test]
fn a_head_that_names_no_valid_ref_gives_no_branch() {
    for (head, is_named) in [("topic\r\n", true), ("topic\nmore\n", false), ("topic more", false)] {
        let files = disk(&[(".git/config", ORIGIN), (".git/HEAD", &format!("ref: refs/heads/{head}"))]);
        let reason = judge(&guard("", "", true), "git push -f origin HEAD", &files).unwrap().reason;
        assert_eq!(reason.contains("topic"), is_named, "{reason}");
    }
}
