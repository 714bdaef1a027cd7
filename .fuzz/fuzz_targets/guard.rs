//! Any command gets a verdict in each dialect, and is asked about or not whether or not the shortcuts are taken. That
//! also holds where it is a script long enough to be sliced.
#![no_main]

use command_log::api::guard::Dialect;
use command_log_fuzz::{Input, guard};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut input = Input::parse(text);
    // The length picks among these, so that each run stays short.
    let (asks_pushes, way) = (text.len().is_multiple_of(2), text.len() / 2 % 8);
    let dialect = match way {
        0..5 => Dialect::Bash,
        5..7 => Dialect::Zsh,
        _ => Dialect::Powershell,
    };
    if way < 2 {
        input.files.push(("long.sh", format!("#{}\n{}", "-".repeat(1024), input.command).into()));
        input.command = "bash long.sh";
    }
    let is_asked = |takes_shortcuts: bool| {
        let mut guard = guard(asks_pushes);
        guard.takes_shortcuts = takes_shortcuts;
        input.judge(&guard, dialect).is_some()
    };
    assert_eq!(is_asked(true), is_asked(false));
});
