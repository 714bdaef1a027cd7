//! Any files give a verdict, and the same one with CRLF and a BOM. The seeds decide which reader is reached.
#![no_main]

use command_log::api::guard::Dialect;
use command_log_fuzz::{Input, guard};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let input = Input::parse(text);
    input.assert_same_on_windows(|input| input.judge(&guard(input.command.contains("push")), Dialect::Bash));
});
