//! Any start-up files and snapshots can be loaded, and give the same verdict with CRLF and a BOM.
#![no_main]

use command_log::host::profile::Loader;
use command_log_fuzz::{Input, guard};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let shell = if text.contains("zsh") { "/bin/zsh" } else { "/bin/bash" };
    let environment = [("HOME".into(), "/h".into()), ("SHELL".into(), shell.into())];
    let first_run = text.len().is_multiple_of(2).then_some(0.0);
    Input::parse(text).assert_same_on_windows(|input| {
        let mut guard = guard(false);
        guard.set_profile(Loader::new(&environment, first_run).load(|lookup| input.find(lookup)));
        input.judge(&guard, guard.dialect())
    });
});
