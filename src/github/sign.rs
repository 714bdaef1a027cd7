//! Finds a sign of GitHub in text: `gh` as a word, however quoted, or the host of GitHub's API.
//! A `git push` that looks as if it destroys is one too, and any other `git push` is a weaker one.

/// How far from `push` its `git` and its arguments are looked for, which keeps the search linear.
const REACH: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    None,
    /// A push with nothing in sight that forces or deletes.
    OrdinaryPush,
    /// Something that may have to be asked about.
    Write,
}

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
    // A tool's pinned version or a variable, as in `gh = "latest"`, runs nothing.
    let is_defined = matches!(rest, [b'=', ..] | [b' ', b'=', ..]) && !before.ends_with(b"$");
    starts && !is_defined && !rest.first().is_some_and(|&byte| is_word_byte(byte) || byte == b'-')
}

fn is_api_name(before: &[u8], from: &[u8]) -> bool {
    API_NAMES.iter().any(|(head, tail)| {
        from.get(..tail.len()).is_some_and(|text| text.eq_ignore_ascii_case(tail.as_bytes()))
            && before[before.len().saturating_sub(head.len())..].eq_ignore_ascii_case(head.as_bytes())
    })
}

/// Whether a text names the host of GitHub's API, or a variable that holds it.
pub fn names_api(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'g', b'G', bytes).any(|at| is_api_name(&bytes[..at], &bytes[at..]))
}

/// Whether code names a library for GitHub's API, or the token for it. That is a hint, and no sign.
pub fn names_library(text: &str) -> bool {
    /// Each name, parted at a letter that is rare in code.
    const NAMES: [(&str, &str); 11] = [
        ("cto", "kit"),
        ("github", "kit"),
        ("from git", "hub"),
        ("import git", "hub"),
        ("git", "hub.rest."),
        ("git", "hub.graphql"),
        ("vnd.git", "hub"),
        ("g", "hapi"),
        ("GIT", "HUB_TOKEN"),
        ("G", "H_TOKEN"),
        ("gidget", "hub"),
    ];
    let bytes = text.as_bytes();
    memchr::memchr3_iter(b'k', b'h', b'H', bytes).any(|at| {
        let (before, from) = bytes.split_at(at);
        matches!(from.get(1), Some(b'i' | b'u' | b'a' | b'U' | b'_'))
            && matches!(before.last(), Some(b'o' | b'b' | b't' | b'g' | b'T' | b'G'))
            && NAMES.iter().any(|(head, tail)| from.starts_with(tail.as_bytes()) && before.ends_with(head.as_bytes()))
    })
}

pub fn has_sign(text: &str) -> bool {
    strongest_sign(text) == Sign::Write
}

pub fn strongest_sign(text: &str) -> Sign {
    let (bytes, mut names_git) = (text.as_bytes(), false);
    let names_github = memchr::memchr2_iter(b'g', b'G', bytes).any(|at| {
        // Most `g`s are followed by a letter that starts no sign.
        let Some(b'h' | b'H' | b'i' | b'I' | b'\\' | b'\'' | b'"' | b'$') = bytes.get(at + 1) else { return false };
        let (before, from) = bytes.split_at(at);
        if from.starts_with(b"git ") {
            names_git = true;
            return false;
        }
        names_git = names_git || has_word_at(bytes, at, b"git");
        is_gh(before, &from[1..])
            || (matches!(from.get(2), Some(b't' | b'T' | b'e' | b'E')) && is_api_name(before, from))
    });
    match (names_github, names_git) {
        (true, _) => Sign::Write,
        (false, true) => push_sign(bytes),
        (false, false) => Sign::None,
    }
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

/// Whether the byte at `at` ends a shell command.
fn ends_command(text: &[u8], at: usize) -> bool {
    matches!(text[at], b';' | b'&' | b'|') || (text[at] == b'\n' && !text[..at].ends_with(b"\\"))
}

/// Whether a word after `push` looks as if it forces or deletes, or is a variable that is named as if it held flags.
fn may_destroy(word: &[u8]) -> bool {
    let holds = |part: &str| word.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()));
    match word {
        [b'-', b'-', name @ ..] => ["for", "de", "m", "pru"].iter().any(|start| name.starts_with(start.as_bytes())),
        [b'-', letters @ ..] => letters.iter().any(|letter| matches!(letter, b'f' | b'd')),
        [b'+' | b':', _, ..] => true,
        [b'$', ..] => ["force", "flag", "opt", "arg", "@", "*"].into_iter().any(holds),
        _ => false,
    }
}

/// `push` counts if it follows `git` in one command, or starts a string, as in `["git", "push"]`. The text names git:
/// either word alone is too common to be a sign.
fn push_sign(text: &[u8]) -> Sign {
    let mut sign = Sign::None;
    for at in memchr::memchr_iter(b'p', text) {
        if !matches!(text.get(at + 1), Some(b'u' | b'\\' | b'\'' | b'"')) || !has_word_at(text, at, b"push") {
            continue;
        }
        let is_quoted = matches!(text[..at], [.., b'"' | b'\'']);
        let mut before = (at.saturating_sub(REACH)..at).rev().take_while(|&at| !ends_command(text, at));
        if is_quoted || before.any(|at| matches!(text[at], b'g' | b'G') && has_word_at(text, at, b"git")) {
            // A list of strings may go on for several lines.
            let is_end = |&at: &usize| if is_quoted { b"]);".contains(&text[at]) } else { ends_command(text, at) };
            let limit = text.len().min(at + REACH);
            let arguments = &text[at..(at..limit).find(is_end).unwrap_or(limit)];
            if arguments.split(|byte| byte.is_ascii_whitespace() || b"\"'`,\\".contains(byte)).any(may_destroy) {
                return Sign::Write;
            }
            sign = Sign::OrdinaryPush;
        }
    }
    sign
}

/// Whether a lower-case host name is GitHub's API, on github.com or on GitHub Enterprise Cloud.
pub fn is_api_host(host: &str) -> bool {
    let domain = host.strip_prefix("api.").or_else(|| host.strip_prefix("uploads."));
    domain.is_some_and(|domain| domain == "github.com" || domain.ends_with(".ghe.com"))
}
