//! The one kind of pattern that rules have: `*` is the only wildcard, it runs across `/`, and letter case is ignored.

use crate::github::Fit;
use crate::shell::PartialBuf;

pub fn glob(pattern: &str, text: &str) -> bool {
    if !pattern.contains('*') {
        return pattern.eq_ignore_ascii_case(text);
    }
    wildmatch::WildMatchPattern::<'*', '\u{ffff}'>::new(&pattern.to_ascii_lowercase())
        .matches(&text.to_ascii_lowercase())
}

/// Whether the pattern matches a text with holes. It surely does only where a `*` stands for each, and it may where the two
/// agree as far as both are known.
pub fn fit(pattern: &str, text: &PartialBuf) -> Fit {
    if let Some(text) = text.known() {
        return glob(pattern, text).into();
    } else if glob(pattern, &text.filled("\u{fffe}")) {
        return Fit::Yes;
    }
    let pattern = pattern.to_ascii_lowercase();
    let (start, end) = (text.known_ends().0.to_ascii_lowercase(), text.known_ends().1.to_ascii_lowercase());
    let agrees = pattern.split('*').next().is_some_and(|ours| ours.starts_with(&start) || start.starts_with(ours))
        && pattern.rsplit('*').next().is_some_and(|ours| ours.ends_with(&end) || end.ends_with(ours));
    if agrees { Fit::Maybe } else { Fit::No }
}
