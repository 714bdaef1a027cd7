//! Any payload is refused or read, and what is recorded of it can be read back.
#![no_main]

use command_log::hook::{Event, Fallback, Payload};
use command_log::journal::Record;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Ok(payload) = Payload::parse(input) else {
        Fallback::of(input);
        return;
    };
    let record = match payload.event() {
        Event::Begins(call) => payload.begun(&call, None, 1),
        Event::Ends(call, reply) => payload.ended(&call, &reply, None, || payload.begun(&call, None, 1), 1),
        Event::BatchEnds(_) | Event::Other => return,
    };
    assert_eq!(Record::from_line(record.to_json().as_bytes()), Ok(record));
});
