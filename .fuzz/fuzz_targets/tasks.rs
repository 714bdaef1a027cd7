//! Any text, as the file of each task runner, gets a verdict that is safe to draw, and the same one with CRLF.
//! The text after a form feed is the runner's arguments.
#![no_main]

use command_log::api::guard::Dialect;
use command_log::guard::Guard;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (file, args) = input.split_once('\x0c').unwrap_or((input, "a"));
    let file = file.replace('\r', "");
    for runner in ["make", "just", "mise run", "npm run", "pnpm -r"] {
        let judge = |file: &str| {
            Guard::default().judge_with(&format!("{runner} {args}"), Dialect::Bash, |_| Some(file.to_owned()))
        };
        let verdict = judge(&file);
        assert_eq!(verdict.is_some(), judge(&file.replace('\n', "\r\n")).is_some());
        assert!(verdict.is_none_or(|verdict| !verdict.refusal.contains(|c: char| c.is_control() && c != '\n')));
    }
});
