//! Any command gets a verdict that is safe to draw, and the same one without the shortcuts.
//! The text after a form feed is the content of every file that the guard asks for, and also the input of the tool
//! that the text before it names.
#![no_main]

use command_log::api::guard::{Dialect, Options};
use command_log::guard::Guard;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (command, file) = input.split_once('\x0c').map_or((input, None), |(command, file)| (command, Some(file)));
    let judge = |takes_shortcuts: bool| {
        // Watching git changes what counts as a sign, so half of the inputs do.
        let options = Options { ask_git_push: input.len().is_multiple_of(2), ..Options::default() };
        let mut guard = Guard::new(options, String::new(), Vec::new());
        guard.takes_shortcuts = takes_shortcuts;
        guard.judge_with(command, Dialect::Bash, |_| file.map(String::from))
    };
    let verdict = judge(true);
    assert_eq!(verdict.is_some(), judge(false).is_some());
    let of_tool = file.and_then(|json| Guard::default().judge_tool(&["mcp__github__", command].concat(), json, false));
    for verdict in verdict.into_iter().chain(of_tool) {
        assert!(!verdict.refusal.contains(|c: char| c.is_control() && c != '\n'));
    }
});
