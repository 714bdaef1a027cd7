//! Secrets that no name announces: a word that looks like one, where one could stand.

use super::looks::{Look, look};
use super::syntax::{holds, is_quote, line_before, skip};
use super::{Scanner, is_word, names};
use std::ops::Range;

/// How far a password may stand after a word about secrets or logins.
const TOPIC_REACH: usize = 160;
/// No shorter word looks random enough to be masked on any topic.
const SHORTEST_RANDOM: usize = 20;

/// Whether the name says that a random value is no secret.
fn names_identifier(name: &[u8]) -> bool {
    matches!(
        names::lowered(names::split_last(name).1, &mut [0; 16]),
        b"id"
            | b"ids"
            | b"sha"
            | b"hash"
            | b"digest"
            | b"checksum"
            | b"integrity"
            | b"commit"
            | b"rev"
            | b"ref"
            | b"cursor"
            | b"after"
            | b"before"
            | b"etag"
            | b"name"
            | b"uuid"
            | b"guid"
            | b"uid"
            | b"fingerprint"
            | b"nonce"
            | b"version"
            | b"tag"
            | b"image"
            | b"file"
            | b"path"
            | b"data"
            | b"content"
            | b"address"
            | b"user"
            | b"username"
            | b"branch"
            | b"run"
            | b"filter"
            | b"grep"
            | b"match"
            | b"arn"
            | b"cid"
            | b"base"
            | b"sum"
            | b"host"
            | b"tenant"
            | b"subscription"
            | b"project"
            | b"account"
            | b"token"
            | b"secret"
            | b"key"
    )
}

fn ends_value(byte: u8) -> bool {
    byte <= b' '
        || is_quote(byte)
        || matches!(
            byte,
            b'(' | b')' | b',' | b';' | b'|' | b'<' | b'>' | b'`' | b'\\' | b'[' | b']' | b'{' | b'}' | 128..
        )
}

/// The last word of the text, and what follows it. A single letter, such as the prefix of `b'X'`, is no word.
fn word_before(text: &[u8]) -> (&[u8], &[u8]) {
    let text = &text[text.len().saturating_sub(48)..];
    let end = text.windows(2).rposition(|two| is_word(two[0]) && is_word(two[1])).map_or(0, |at| at + 2);
    let start = text[..end].iter().rposition(|&byte| !is_word(byte)).map_or(0, |at| at + 1);
    (&text[start..end], &text[end..])
}

impl Scanner<'_> {
    #[inline(always)]
    pub fn by_look(&mut self, word: Range<usize>) {
        let topic = self.topic.filter(|&end| end < word.start && word.start - end < TOPIC_REACH);
        let has_symbol = matches!(self.text.as_bytes().get(word.end), Some(b'!' | b'@' | b'#' | b'+'));
        let follows_colon = word.start > 0 && self.text.as_bytes()[word.start - 1] == b':';
        if (topic.is_some() || has_symbol || follows_colon || word.len() >= SHORTEST_RANDOM)
            && word.start >= self.guess_end.max(self.value_end)
        {
            self.guess(word, topic);
        }
    }

    fn guess(&mut self, word: Range<usize>, topic: Option<usize>) {
        let bytes = self.text.as_bytes();
        let mut start = word.start;
        while start > self.guess_end && !ends_value(bytes[start - 1]) && !matches!(bytes[start - 1], b'=' | b':') {
            start -= 1;
        }
        let unpadded = skip(bytes, word.end, |byte| !ends_value(byte) && !matches!(byte, b':' | b'='));
        let end = unpadded + bytes[unpadded..].iter().take(2).take_while(|&&byte| byte == b'=').count();
        self.guess_end = end;
        // In `name=X`, the value comes next.
        if end > unpadded && bytes.get(end).is_some_and(|&byte| !ends_value(byte)) {
            return;
        }
        let value = &self.text[start..end];
        // After a token, `&` starts the next parameter or command.
        let value = value
            .split_once('&')
            .filter(|(first, rest)| first.len() >= SHORTEST_RANDOM || rest.starts_with('&'))
            .map_or(value, |(first, _)| first)
            .trim_end_matches('.');
        // `user:X@tcp(host)` and `user:X@host:3306` are addresses with no scheme.
        if let (Some((password, host)), [.., b'a'..=b'z', b':']) = (value.rsplit_once('@'), &bytes[..start])
            && !password.starts_with('/')
            && (matches!(host, "tcp" | "unix") || (host != "sha256" && matches!(bytes[end..], [b':', b'0'..=b'9', ..])))
        {
            return self.hide(start..start + password.len(), Look::Plain);
        }
        let look = look(value);
        if look < Look::Password
            || matches!(bytes[start], b'-' | b'$' | b'@' | b'#')
            || (bytes[start] == b'/' && !value.ends_with('='))
            || matches!(bytes.get(end), Some(b'(' | b':'))
        {
            return;
        }
        let (previous, lead) = word_before(&bytes[..start]);
        let is_on_topic = topic.is_some_and(|topic| {
            let between = &bytes[topic.min(start)..start];
            let breaks = |at: usize| between[at] != b'\n' || !between[..at].ends_with(b"\\");
            !memchr::memchr3_iter(b'\n', b';', b'|', between).any(breaks) && !holds(between, b"&&")
        });
        // A setting, a short flag's value or an argument in code.
        let is_given = match lead {
            [b'=' | b':' | b'(', ..] | [b' ', b'=', ..] | [b'"' | b'\'', b':', ..] => {
                previous == b"code" || !holds(line_before(bytes, start, 200), b"://")
            }
            [.., b',' | b'|', b' ', b'"' | b'\''] => true,
            _ => matches!(previous, [b'-', b'k' | b't' | b'p' | b'a' | b's']),
        };
        // Little else that is quoted alone has all that password rules ask for.
        let has = |is_wanted: fn(&u8) -> bool| value.as_bytes().iter().any(is_wanted);
        let is_by_the_rules = matches!(bytes[..start], [.., b'"' | b'\''])
            && bytes.get(end) == Some(&bytes[start - 1])
            && has(u8::is_ascii_uppercase)
            && has(u8::is_ascii_digit)
            && has(|byte| matches!(byte, b'!' | b'@' | b'#'))
            && !has(|byte| matches!(byte, b'.' | b'/' | b'-'));
        let is_named = names_identifier(previous)
            && !lead.contains(&b',')
            && (lead.contains(&b'=') || lead.contains(&b':') || previous.starts_with(b"-"));
        if !is_named
            && (is_on_topic
                // Programs for Windows take a password after `/p`.
                || matches!(bytes[..start], [.., b' ', b'/', b'p' | b'P', b':' | b' '])
                || is_by_the_rules
                || (is_given
                    && (look == Look::Random
                        || (previous.len() == 2 && previous.starts_with(b"-") && value.len() >= 24))))
        {
            self.hide(start..start + value.len(), Look::Password);
        }
    }
}
