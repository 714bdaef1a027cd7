//! Any text can be masked, masking it again changes nothing, and a token in the middle of it never survives.
#![no_main]

use command_log::secrets::mask;

libfuzzer_sys::fuzz_target!(|input: &str| {
    const BODY: &str = "q7Zx9Kw2q7Zx9Kw2q7Zx9Kw2q7Zx9Kw2";
    let (before, after) = input.split_at(input.floor_char_boundary(input.len() / 2));
    let masked = mask(input);
    assert_eq!(mask(&masked), masked);
    assert!(input.contains("q7Zx") || !mask(&format!("{before} ghp_{BODY} {after}")).contains(BODY));
});
