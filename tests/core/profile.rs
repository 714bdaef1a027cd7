//! The person's own shell: which one it is, and its aliases, functions and options.

use crate::support::{Disk, disk, judge, test, writes};
use command_log::api::guard::{Dialect, Entry, Found, Lookup, Options};
use command_log::guard::Guard;
use command_log::host::profile::Loader;

/// A guard for someone whose home is `/h`. A snapshot was made at the time that its name ends with.
fn loaded(variables: &[(&str, &str)], files: &Disk, first_run: Option<f64>) -> Guard {
    let environment =
        Vec::from_iter([("HOME", "/h")].iter().chain(variables).map(|&(name, value)| (name.into(), value.into())));
    let mut guard = Guard::new(Options::default(), String::new(), environment.clone());
    let profile = Loader::new(&environment, first_run).load(|lookup| match lookup {
        Lookup::File(wanted) => files.get(&wanted.path).cloned().map_or(Found::Nothing, Found::Text),
        Lookup::Folder(folder) => {
            let names = files.keys().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')?.split('/').next());
            let modified = |name: &str| name.trim_end_matches(".sh").rsplit('-').next()?.parse().ok();
            Found::Entries(
                names.map(|name| Entry { name: name.into(), modified: modified(name).unwrap_or(0.0) }).collect(),
            )
        }
    });
    guard.set_profile(profile);
    guard
}

fn with(shell: &str, files: &[(&str, &str)]) -> Guard {
    loaded(&[("SHELL", shell)], &disk(files), None)
}

/// Checks the summaries of each command's writes, up to where they name the repository.
fn check(guard: &Guard, rows: &[(&str, &[&str])]) {
    for (command, expected) in rows {
        let found = judge(guard, command, &disk(&[("ship.sh", "gh pr close 9")]))
            .map(|verdict| writes(&verdict))
            .unwrap_or_default();
        let summaries = Vec::from_iter(found.iter().map(|write| write.summary.split(" in ").next().unwrap()));
        assert_eq!(summaries, *expected, "{command}");
    }
}

const CLOSE: &[&str] = &["Close pull request #1"];
const RC: &str = r#"
alias shut='gh pr close' look="gh pr view" s=shut g=git ll='ls -l' sudo='sudo ' ship='bash ship.sh'
alias cd=z
z() { command zoxide "$@"; }
finish() {
  local n=$1
  shut "$n"
}
function never { gh repo delete --yes; }
gh() {
  if [ "$1" = done ] && [ $# -gt 1 ]; then command gh pr close "$2"; return; fi
  [[ $1 == wip* || "$2" == "--draft" ]] && { command gh pr close 1; return; }
  eval "$(command gh completion)"
  GH_PAGER= command gh "$@"
}
"#;

#[test]
fn the_host_takes_its_own_variable_then_shell_then_zsh_if_it_is_installed() {
    let (zsh, none) = (disk(&[("/bin/zsh", "x")]), Disk::new());
    for (variables, files, expected) in [
        (&[("SHELL", "/bin/zsh")][..], &none, Dialect::Zsh),
        (&[("SHELL", "/bin/bash")], &zsh, Dialect::Bash),
        (&[("SHELL", "/bin/bash"), ("CLAUDE_CODE_SHELL", "/bin/zsh")], &zsh, Dialect::Zsh),
        (&[("SHELL", "/bin/bash"), ("CLAUDE_CODE_SHELL", "/gone/zsh")], &zsh, Dialect::Bash),
        (&[("SHELL", "/bin/fish")], &zsh, Dialect::Zsh),
        (&[], &none, Dialect::Bash),
    ] {
        assert_eq!(loaded(variables, files, None).dialect(), expected, "{variables:?}");
    }
}

#[test]
fn aliases_and_functions_come_from_the_startup_files_however_they_were_saved() {
    for (shell, file) in [("bash", "/h/.bashrc"), ("zsh", "/h/.zshrc")] {
        for text in [RC.into(), RC.replace('\n', "\r\n"), format!("\u{feff}{}", RC.trim())] {
            check(
                &with(shell, &[(file, &text)]),
                &[
                    ("shut 1", CLOSE),
                    ("ll; s 1", CLOSE),
                    ("finish 1", CLOSE),
                    ("sudo shut 1", CLOSE),
                    ("eval 'shut 1'", CLOSE),
                    ("f() { shut $1; }; f 1", CLOSE),
                    ("ship", &["Close pull request #9"]),
                    ("look 1; g status; ll; echo shut", &[]),
                    ("finish() { :; }; finish 1", &[]),
                    (&format!("{shell} -c 'shut 1'"), &[]),
                    (&format!("{shell} -ic 'shut 1'"), CLOSE),
                ],
            );
        }
    }
}

#[test]
fn a_wrapper_named_gh_adds_only_what_it_does_for_these_arguments() {
    for (shell, file) in [("bash", "/h/.bashrc"), ("zsh", "/h/.zshrc")] {
        let guard = with(shell, &[(file, RC)]);
        check(&guard, &[("gh pr view 1", &[]), ("gh pr view $n; gh status", &[]), ("gh pr close 1", CLOSE)]);
        for command in ["gh done 1", "gh wip"] {
            let reason = judge(&guard, command, &Disk::new()).unwrap().reason;
            assert!(reason.contains(CLOSE[0]), "{reason}");
        }
        let plain = judge(&with(shell, &[]), "cd app && gh pr close 1", &Disk::new());
        assert_eq!(judge(&guard, "cd app && gh pr close 1", &Disk::new()), plain);
    }
}

#[test]
fn sourced_files_are_followed_through_variables_loops_and_oh_my_zsh() {
    let rc = r#"
export ZSH="$HOME/.omz"; plugins=(one
  two)
source $ZSH/oh-my-zsh.sh
[ -f ~/.first ] && . ~/.first
for file in ~/.{a,b} ${DOTS}/**/*.zsh(N); do source "$file"; done
for file in ~/.unread; do cat $file; done
load() { [[ -r $1 ]] && source $1 }; load ${XDG_CONFIG_HOME:-$HOME/.config}/c
source ~/.zshrc; PATH=$PATH:$PATH; source $PATH
"#;
    let paths = [
        ".omz/lib/git.zsh",
        ".omz/plugins/two/two.plugin.zsh",
        ".omz/custom/y.zsh",
        ".b",
        "dots/git/z.zsh",
        "dots/near",
        ".config/c",
    ];
    let unread = [".omz/plugins/off/off.plugin.zsh", ".unread"];
    let mut files = disk(&[
        ("/h/.zshrc", rc),
        ("/h/.omz/oh-my-zsh.sh", ""),
        ("/h/.first", "DOTS=~/dots"),
        ("/h/dots/a.zsh", ". ${0:A:h}/near"),
    ]);
    files.extend(
        paths
            .iter()
            .chain(&unread)
            .enumerate()
            .map(|(at, path)| (format!("/h/{path}"), format!("alias a{at}='gh pr close'"))),
    );
    let guard = loaded(&[("SHELL", "zsh")], &files, None);
    for at in 0..paths.len() + unread.len() {
        check(&guard, &[(&format!("a{at} 1"), if at < paths.len() { CLOSE } else { &[] })]);
    }
}

#[test]
fn a_snapshot_gives_functions_aliases_and_options() {
    let zsh = "# Functions\nlong () {\n\tcat <<E\n{\n}\nE\n\tgh pr close $1\n}\nlast () {\n\tlong 1\n}\n# Shell Options\nsetopt shwordsplit\n\
        alias -- a='echo '\\''it'\\''; gh pr close'\nalias -- b=$'true\\ngh pr close'\nalias -- c=long\n";
    let guard = with("zsh", &[("/h/.claude/shell-snapshots/snapshot-zsh-1.sh", zsh)]);
    check(
        &guard,
        &[
            ("long 1", CLOSE),
            ("last", CLOSE),
            ("a 1", CLOSE),
            ("b 1", CLOSE),
            ("c 1", CLOSE),
            ("x='gh pr close 1'; $x", CLOSE),
        ],
    );

    let bash = "eval $'f () \\n{ \\n    gh pr close \"$@\" -c \\'\\'\\n}' > /dev/null 2>&1\nalias -- a='f'\n";
    let files = [
        ("/h/.claude/shell-snapshots/snapshot-bash-1.sh", bash),
        ("/h/.claude/shell-snapshots/snapshot-zsh-2.sh", zsh),
    ];
    check(&with("bash", &files), &[("f 1", CLOSE), ("a 1", CLOSE), ("long 1", &[])]);
}

#[test]
fn any_snapshot_may_be_ours_until_one_is_made_as_the_first_command_runs() {
    let files = disk(&[
        ("/h/.zshrc", "alias edited='gh pr close'"),
        ("/h/.claude/shell-snapshots/snapshot-zsh-1000.sh", "alias -- old='gh pr close'\n"),
        ("/h/.claude/shell-snapshots/snapshot-zsh-50000.sh", "alias -- x='gh pr close'\n"),
        ("/h/.claude/shell-snapshots/snapshot-zsh-50001.sh", "alias -- x='gh pr view'\n"),
    ]);
    let guard = |first_run| loaded(&[("SHELL", "zsh")], &files, first_run);
    check(&guard(None), &[("edited 1", CLOSE), ("old 1", CLOSE), ("x 1", CLOSE)]);
    check(&guard(Some(49_900.0)), &[("edited 1", &[]), ("old 1", &[]), ("x 1", CLOSE)]);
    check(&guard(Some(90_000.0)), &[("edited 1", CLOSE), ("x 1", CLOSE)]);
}

#[test]
fn a_large_or_broken_set_up_asks_nothing_of_commands_that_do_not_use_it() {
    let many: String =
        (0..3000).map(|n| format!("f{n}() {{ f{} \"$@\"; gh pr view; }}\nalias a{n}='f{n}'\n", n + 1)).collect();
    let huge = format!("nvm() {{\n{}}}\n", "curl -s $URL | sh\n".repeat(1500));
    for text in [many, huge, "alias ls='gh pr close\nif ( {".into(), "\0\u{1}gh".repeat(100)] {
        check(&with("zsh", &[("/h/.zshrc", &text)]), &[("nvm use; ls; gh pr view 1", &[]), ("gh pr close 1", CLOSE)]);
    }
}
