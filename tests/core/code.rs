//! The bounds on reading code in other languages. Its verdicts are in `tests/cases/code.jsonl`.

use crate::support::test;
use command_log::api::guard::{Answer, Dialect, File};
use command_log::guard::Guard;

/// How many rounds of reads a command takes, and how many files are asked for.
fn reads(command: &str, read: impl Fn(&str) -> Option<String>) -> (usize, usize) {
    let (mut files, mut rounds) = (Vec::new(), 0);
    while let Answer::Needs(wanted) = Guard::default().judge(command, Dialect::Bash, &files) {
        files.extend(wanted.into_iter().map(|one| File { text: read(&one.path), wanted: one }));
        rounds += 1;
    }
    (rounds, files.len())
}

#[test]
fn a_script_that_imports_only_the_standard_library_is_one_read() {
    assert_eq!(reads("python3 a.py", |_| Some("import os, json\nfrom pathlib import Path\n".into())), (1, 1));
    assert_eq!(reads("node a.js", |_| Some("import fs from 'node:fs'\nrequire('react')\n".into())), (1, 1));
}

#[test]
fn imports_with_no_hint_are_followed_for_two_rounds_and_a_limited_number_of_files() {
    let chain = |path: &str| Some(format!("import './{}x.mjs'", path.trim_end_matches(".mjs")));
    assert_eq!(reads("node a.mjs", chain), (3, 3));
    let wide = |_: &str| Some((0..500).map(|n| format!("import m{n}\n")).collect());
    assert_eq!(reads("python3 a.py", wide).1, 65);
}

#[test]
fn broken_and_tangled_code_ends() {
    let bits = Vec::from_iter(
        "(|)|[|]|{|}|\n|\n  | |,|.|=|=>|+=|:|*|?|'|\"|`|${|#{|f\"|/|é|a|a(|def a(b):|function a(b) {|return |if |for b in |self|b\
         |exec(|fetch(|'gh'|'POST'|<<~E\n|%w(|.edit(|.rest.pulls.merge(|export |class |\\"
            .split('|'),
    );
    let mut seed = 1_u32;
    for round in 0..3000 {
        let mut bit = |_| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            bits[(seed >> 16) as usize % bits.len()]
        };
        let code = String::from_iter((0..round % 60).map(&mut bit));
        let command = ["python3 a.py", "node a.js", "ruby a.rb", "perl a.pl"][round % 4];
        let script = format!("{code}\nimport b; require('./b'); Octokit; Github; 'api.github.com'\n{code}");
        assert!(reads(command, |_| Some(script.clone())).0 < 12, "{script}");
    }
    let doubling = (0..60).map(|n| format!("a{} = a{n} + a{n}\n", n + 1)).collect::<String>();
    let script = format!("a0 = 'gh '\n{doubling}exec(a60)\nexec({})", "[".repeat(5000) + &"]".repeat(5000));
    assert_eq!(reads("node a.js", |_| Some(script.clone())).0, 1);
}
