//! The letter keys as they arrive while Hangul input is on, in the standard two-set layout.

/// What each key from `a` to `z` types.
const JAMO: &str = "ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅㅕㅍㅈㅌㅛㅋ";

/// Whether `typed` is what the key for `letter` types.
pub fn is_typed_by(typed: &str, letter: &str) -> bool {
    let mut keys = (b'a'..=b'z').zip(JAMO.chars());
    keys.any(|(key, jamo)| letter.as_bytes() == [key] && typed.chars().eq([jamo]))
}
