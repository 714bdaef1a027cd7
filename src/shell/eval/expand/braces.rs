//! Finds the braces in `a{b,c}` and `{1..3}`.

use crate::shell::Partial;

/// The first braces in `text` that expand, as the text before them, their items and the text after.
/// The items of a range are not listed.
pub fn first(text: Partial<'_>) -> Option<(Partial<'_>, Vec<Partial<'_>>, Partial<'_>)> {
    let mut start = None;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, start) {
            (b'{', _) => start = Some(at),
            (b'}', Some(open)) => {
                let (before, inner, after) = (text.slice(..open), text.slice(open + 1..at), text.slice(at + 1..));
                if inner.contains(',') {
                    return Some((before, inner.split(',').collect(), after));
                } else if let Some((from, to)) = inner.split_around("..") {
                    let item = if from.is_number() && to.is_number() { Partial::NUMBERS } else { Partial::UNKNOWN };
                    return Some((before, vec![item], after));
                }
                start = None;
            }
            _ => {}
        }
    }
    None
}
