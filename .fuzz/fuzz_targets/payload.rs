//! Any payload is refused or read, and what is recorded of it can be read back.
#![no_main]

use command_log::host::fallback::Fallback;
use command_log::host::hook::{self, Payload, Stage};
use command_log::journal::Record;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Ok(payload) = Payload::parse(input) else {
        Fallback::of(input);
        return;
    };
    let record = match payload.stage(1) {
        Some(Stage::Before(start)) => Some(hook::before(start, None).0),
        Some(Stage::After(finished)) => hook::after(&finished, None, |_| None),
        Some(Stage::Batch(_) | Stage::Rest) | None => None,
    };
    let Some(record) = record else { return };
    assert_eq!(Record::from_line(record.to_json().as_bytes()), Ok(record));
});
