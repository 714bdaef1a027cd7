//! Paths with drive letters and backslashes. The disk here finds a file only as Windows would.

use crate::support::{Disk, NOW, call, record, test, work, writes};
use command_log::api::guard::{Aspect, Dialect, Entry, Found, Lookup, Options};
use command_log::api::journal::{Call, Conversation};
use command_log::api::view::{Frame, PaneAction};
use command_log::guard::Guard;
use command_log::host::profile::Loader;
use command_log::journal::layout;
use command_log::session::Session;

const FILES: &[(&str, &str)] = &[
    (r"C:\Users\me\.gitconfig", "[includeIf \"gitdir/i:c:/work/\"]\npath = C:\\\\Users\\\\me\\\\work.inc\n"),
    (r"C:\Users\me\work.inc", "[url \"git@hub:firm/\"]\ninsteadOf = firm:\n"),
    (r"C:\Users\me\.ssh\config", "Host hub\nHostName github.com\n"),
    (r"C:\Users\me\.bashrc", "source ~/rc/*.sh; . /c/Users/me/more; . 'C:\\Users\\me\\last'"),
    (r"C:\Users\me\rc\a.sh", "alias one='gh issue close 11'"),
    (r"C:\Users\me\more", "alias two='gh issue close 12'"),
    (r"C:\Users\me\last", "alias three='gh issue close 13'"),
    (r"C:\Users\me\own.sh", "gh issue close 3"),
    (r"C:\Users\me\AppData\Roaming\GitHub CLI\config.yml", "aliases:\n  shut: issue close\n"),
    (r"C:\app\.git\config", "[remote \"origin\"]\nurl = https://github.com/sam/kiln\n"),
    (r"C:\app\web\ship.sh", "gh issue close 1"),
    (r"C:\app\web\tools\outer.sh", "bash \"$(dirname \"$0\")/../ship.sh\""),
    (r"C:\app\web\tools\run.py", "import os\nos.system('gh issue close 4 -R a/b')"),
    (r"C:\app\package.json", r#"{"scripts": {"ship": "gh issue close 2"}}"#),
    (r"C:\app\Makefile", "ship:\n\tsh web/ship.sh"),
    (r"C:\app\justfile", "ship:\n  sh web/ship.sh"),
    (r"C:\work\a\.git\config", "[remote \"origin\"]\nurl = firm:a\n"),
    (r"D:\tree\.git", "gitdir: C:/app/.git/worktrees/tree\n"),
    (r"C:\app\.git\worktrees\tree\commondir", "../..\n"),
    (r"\\server\share\.git\config", "[remote \"origin\"]\nurl = https://github.com/sam/shared\n"),
    (r"\\server\share\a\ship.sh", "gh issue close 5"),
];

/// What Windows makes of a path in `C:\app\web`.
fn absolute(path: &str) -> String {
    let path = path.replace('/', "\\");
    let (root, rest) = match path.as_bytes() {
        [b'\\', b'\\', ..] => (r"\\", &path[2..]),
        [_, b':', b'\\', ..] => ("", &*path),
        [b'\\', ..] => ("", &*format!("C:{path}")),
        _ => ("", &*format!(r"C:\app\web\{path}")),
    };
    let mut parts = Vec::new();
    for part in rest.split('\\').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { parts.truncate((parts.len() - 1).max(1)) } else { parts.push(part) }
    }
    [root, &parts.join("\\")].concat()
}

fn read(path: &str) -> Option<String> {
    FILES.iter().find(|(one, _)| one.eq_ignore_ascii_case(&absolute(path))).map(|(_, text)| text.to_string())
}

/// The summaries of a command's writes. `real` spells a real path as the mod or the binary gets it.
fn summaries(command: &str, home: &str, real: fn(String) -> String) -> String {
    let variables = [(home, r"C:\Users\me"), ("APPDATA", r"C:\Users\me\AppData\Roaming")];
    let mut guard = Guard::new(Options::default(), String::new(), variables.map(|(a, b)| (a.into(), b.into())).into());
    guard.set_profile(Loader::new(guard.environment(), None).load(|lookup| match lookup {
        Lookup::File(wanted) => read(&wanted.path).map_or(Found::Nothing, Found::Text),
        Lookup::Folder(folder) => {
            let names = FILES.iter().filter_map(|(path, _)| path.strip_prefix(&(absolute(folder) + "\\")));
            Found::Entries(names.map(|name| Entry { name: name.into(), modified: 0.0 }).collect())
        }
    }));
    let verdict = guard.judge_with(command, Dialect::Bash, |wanted| match wanted.aspect {
        Aspect::RealPath => Some(real(absolute(&wanted.path))),
        _ => read(&wanted.path),
    });
    Vec::from_iter(verdict.iter().flat_map(writes).map(|write| write.summary)).join("; ")
}

#[test]
fn scripts_runners_and_repositories_are_found_by_each_spelling() {
    let verbatim =
        |path: String| path.strip_prefix(r"\\").map_or(format!(r"\\?\{path}"), |rest| format!(r"\\?\UNC\{rest}"));
    let mut wrong = Vec::new();
    for (command, number, repository) in [
        ("bash ship.sh", 1, "sam/kiln"),
        (r"bash 'C:\app\web\ship.sh'", 1, "sam/kiln"),
        (r#""C:\app\web\ship.sh""#, 1, "sam/kiln"),
        ("bash c:/app/web/ship.sh", 1, "sam/kiln"),
        ("/c/app/web/ship.sh", 1, "sam/kiln"),
        ("bash C:/../app/web/ship.sh", 1, "sam/kiln"),
        (r"bash 'tools\outer.sh'", 1, "sam/kiln"),
        (r"bash 'C:\app\web\tools\outer.sh'", 1, "sam/kiln"),
        (r"cd 'C:\app\web\tools' && cd .. && ./ship.sh", 1, "sam/kiln"),
        (r"cd '..\web\tools' && bash ../ship.sh", 1, "sam/kiln"),
        ("bash ~/own.sh", 3, "sam/kiln"),
        (r"python 'tools\run.py'", 4, "a/b"),
        (r"echo 'gh issue close 6' > /c/new.sh; bash 'c:\new.sh'", 6, "sam/kiln"),
        (r"cd 'C:\app\web\tools' && npm run ship", 2, "sam/kiln"),
        ("npm --prefix /c/app run ship", 2, "sam/kiln"),
        ("make -C /c/app", 1, "sam/kiln"),
        (r"just -f 'C:\app\justfile'", 1, "sam/kiln"),
        ("gh shut 7", 7, "sam/kiln"),
        ("one", 11, "sam/kiln"),
        ("two", 12, "sam/kiln"),
        ("three", 13, "sam/kiln"),
        ("cd /c/work/a/src && gh issue close 8", 8, "firm/a"),
        (r"cd 'D:\tree' && gh issue close 8", 8, "sam/kiln"),
        (r"cd '\\server\share\a' && ./ship.sh", 5, "sam/shared"),
        ("cd //server/share/a && ./ship.sh", 5, "sam/shared"),
    ] {
        let found = [summaries(command, "HOME", verbatim), summaries(command, "USERPROFILE", |path| path)];
        let expected = format!("Close issue #{number} in {repository}");
        wrong.extend((found != [&*expected; 2]).then(|| format!("{command}: {found:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn elsewhere_a_backslash_or_a_colon_is_part_of_a_name() {
    for (command, path) in [(r"bash 'a\b.sh'", r"a\b.sh"), ("bash /c/a.sh", "/c/a.sh"), ("cd x; sh a:b.sh", "x/a:b.sh")]
    {
        let read = |wanted: &_| (crate::support::key(wanted) == path).then(|| "gh issue close 1".into());
        assert!(crate::support::guard("", "", true).judge_with(command, Dialect::Bash, read).is_some(), "{command}");
    }
}

#[test]
fn a_project_has_the_history_of_its_folders_however_they_are_spelled() {
    const FRAME: Frame = Frame { columns: 100, rows: 30, is_focused: true, now: NOW, utc_offset_minutes: 0 };
    let folders = [r"C:\Work\app", r"c:\work\App\web", "C:/Work/app/", r"C:\Work\apple", r"D:\Work\app"];
    let mut disk = Disk::new();
    // Today's records are read, and those of a day that is over are summarized.
    for started in [NOW, NOW - 3.0 * layout::DAY_MS as f64] {
        for (n, folder) in folders.iter().enumerate() {
            let (session, id) = (format!("s{n}"), format!("toolu_{n}_{started}"));
            let path = layout::file_path(&layout::day_of(started as i64), &session, "a", 1);
            let call = Call { id, folder: folder.to_string(), session, started, ..call(0, &format!("echo in-{n}")) };
            disk.insert(path, record(&call).to_line() + "\n");
        }
    }
    for project in [r"C:\Work\app", "c:/work/app", r"\\?\C:\Work\app\"] {
        let mut page = |args: &str| {
            let mut session = Session::default();
            let (writer, home) = ("b".into(), r"C:\Users\me".into());
            session.begin(Conversation { writer, session: "new".into(), project: project.into(), home, now: NOW });
            session.parse(args, NOW as i64);
            session.pane.act(PaneAction::Scope);
            work(&mut session, &mut disk);
            session.pane.print(&session.recorder, FRAME)
        };
        let list = page("");
        assert_eq!([0, 1, 2, 3, 4].map(|n| list.matches(&format!("in-{n}")).count()), [2, 2, 2, 0, 0], "{list}");
        let conversations = page("sessions");
        assert!(conversations.contains(" web") && !conversations.contains('\\'), "{conversations}");
        assert!(page("stats").contains("commands 6"), "{project}");
    }
}
