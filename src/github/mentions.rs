//! The people and teams whom a posted text @-mentions, and whom GitHub will therefore notify.

use super::Operation;
use crate::secrets;
use crate::shell::Partial;
use std::borrow::Cow;

/// GitHub's limit on the length of a login.
const LOGIN_BYTES: usize = 39;

fn is_login_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// The length of the `login` or `org/team` that `text` starts with.
fn name_length(text: &[u8]) -> Option<usize> {
    let word = |text: &[u8]| text.iter().take(LOGIN_BYTES + 1).take_while(|byte| is_login_byte(byte)).count();
    let login = word(text);
    let team = text[login..].strip_prefix(b"/").map_or(0, word);
    (text.first()?.is_ascii_alphanumeric() && login <= LOGIN_BYTES).then_some(login + team + team.min(1))
}

/// Whether a mention in what the operation posts may notify. One in a gist's files or in a description does not.
pub fn notifies(operation: &Operation) -> bool {
    let Operation::Command(command) = operation else { return true };
    !matches!(command.name.split(' ').next(), Some("gist" | "repo" | "label" | "milestone"))
}

/// The text in which to look for mentions. It is masked, because a password may have an `@` in it.
pub fn searched(text: Partial<'_>) -> Cow<'_, str> {
    if mentions(text.as_str()).next().is_some() { secrets::mask(text.as_str()) } else { Cow::from("") }
}

/// Each mention, with its `@`, as often as it is made. One in code, or in an address, notifies nobody.
pub fn mentions(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    // The length of the run of backticks that began the code, and how far the text has been read.
    let (mut open, mut read) = (None, 0);
    // A backtick that nothing closes is only a character.
    let last_backtick = memchr::memrchr(b'`', bytes).unwrap_or(0);
    memchr::memchr2_iter(b'@', b'`', bytes).filter_map(move |at| {
        if at < read {
            return None;
        } else if bytes[at] == b'`' {
            let run = bytes[at..].iter().take_while(|&&byte| byte == b'`').count();
            read = at + run;
            open = if open.is_some() {
                open.filter(|&length| length != run)
            } else {
                (read <= last_backtick).then_some(run)
            };
            return None;
        }
        let is_joined =
            bytes[..at].last().is_some_and(|before| before.is_ascii_alphanumeric() || b"_/@".contains(before));
        name_length(&bytes[at + 1..]).filter(|_| open.is_none() && !is_joined).map(|length| &text[at..=at + length])
    })
}
