//! Mends the host's JSON, which may hold half of a surrogate pair. That is no character, and serde_json refuses it.

use serde_json::Value;

/// JSON with U+FFFD for each escaped surrogate. `JSON.stringify` escapes only those that have no partner.
pub fn without_lone_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    if !json.contains("\\ud") || serde_json::from_str::<Value>(json).is_ok() {
        return json.into();
    }
    let pieces = json.split("\\\\").map(|piece| {
        let mut parts = piece.split("\\ud");
        let first = String::from(parts.next().unwrap_or_default());
        parts.fold(first, |text, part| text + "\\ufffd" + part.get(3..).unwrap_or_default())
    });
    pieces.collect::<Vec<_>>().join("\\\\").into()
}
