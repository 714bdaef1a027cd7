//! Finds a sign of GitHub in text: `gh` as a word, however quoted, or the host of GitHub's API.
//! Where pushes are watched, `git push` is one too.

/// Text that starts with a `g`, with what must come before it.
const API_NAMES: [(&str, &str); 5] = [
    ("api.", "github.com"),
    ("uploads.", "github.com"),
    (".", "ghe.com"),
    ("", "GITHUB_API_URL"),
    ("", "GITHUB_GRAPHQL_URL"),
];

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The text after any quotes, backslashes and line continuations.
fn unquoted(mut rest: &[u8]) -> &[u8] {
    while let [b'\\', b'\n', tail @ ..] | [b'$', b'\'' | b'"', tail @ ..] | [b'\\' | b'\'' | b'"', tail @ ..] = rest {
        rest = tail;
    }
    rest
}

fn is_gh(before: &[u8], after: &[u8]) -> bool {
    let [b'h' | b'H', rest @ ..] = unquoted(after) else { return false };
    let starts = matches!(before, [.., b'\\', b'n' | b't']) || !before.last().is_some_and(|&byte| is_word_byte(byte));
    starts && !rest.first().is_some_and(|&byte| is_word_byte(byte) || byte == b'-')
}

fn is_api_name(before: &[u8], from: &[u8]) -> bool {
    API_NAMES.iter().any(|(head, tail)| {
        from.get(..tail.len()).is_some_and(|text| text.eq_ignore_ascii_case(tail.as_bytes()))
            && before[before.len().saturating_sub(head.len())..].eq_ignore_ascii_case(head.as_bytes())
    })
}

pub fn has_sign(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'g', b'G', bytes).any(|at| {
        // Most `g`s are followed by a letter that starts no sign.
        let Some(b'h' | b'H' | b'i' | b'I' | b'\\' | b'\'' | b'"' | b'$') = bytes.get(at + 1) else { return false };
        let (before, from) = bytes.split_at(at);
        is_gh(before, &from[1..])
            || (matches!(from.get(2), Some(b't' | b'T' | b'e' | b'E')) && is_api_name(before, from))
    })
}

/// Whether `text` has `word` at `at`, as a word of its own.
fn has_word_at(text: &[u8], at: usize, word: &[u8]) -> bool {
    let (before, from) = text.split_at(at);
    let starts = matches!(before, [.., b'\\', b'n' | b't']) || !before.last().is_some_and(u8::is_ascii_alphanumeric);
    let rest = word.iter().try_fold(from, |rest, letter| {
        unquoted(rest).split_first().filter(|(first, _)| first.eq_ignore_ascii_case(letter)).map(|(_, rest)| rest)
    });
    starts && rest.is_some_and(|rest| !rest.first().is_some_and(|&byte| is_word_byte(byte) || byte == b'-'))
}

/// Whether `push` follows `git` in one command, or starts a string in text that names git, as in `["git", "push"]`.
/// Either word alone is too common to be a sign.
pub fn has_push_sign(text: &str) -> bool {
    let bytes = text.as_bytes();
    if !memchr::memchr2_iter(b'g', b'G', bytes).any(|at| has_word_at(bytes, at, b"git")) {
        return false;
    }
    // Where the last `git` is, until a `push` has been compared with it.
    let mut in_git = None;
    memchr::memchr3_iter(b'g', b'G', b'p', bytes).any(|at| {
        if has_word_at(bytes, at, b"git") {
            in_git = Some(at);
        }
        has_word_at(bytes, at, b"push") && {
            let between = in_git.take().map(|from| &text[from..at]);
            text[..at].ends_with(['"', '\''])
                || between.is_some_and(|between| !between.replace("\\\n", "").contains(['\n', ';', '&', '|']))
        }
    })
}

/// Whether a lower-case host name is GitHub's API, on github.com or on GitHub Enterprise Cloud.
pub fn is_api_host(host: &str) -> bool {
    let domain = host.strip_prefix("api.").or_else(|| host.strip_prefix("uploads."));
    domain.is_some_and(|domain| domain == "github.com" || domain.ends_with(".ghe.com"))
}
