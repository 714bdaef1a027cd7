//! Drops a script's comments, for a search that they could only mislead.

use super::Parsed;

impl Parsed<'_> {
    /// The text that was parsed, without its comments.
    pub fn code(&self, text: &str) -> String {
        let (mut code, mut done) = (String::with_capacity(text.len()), 0);
        for comment in &self.comments {
            // One in backticks is part of a copy, and lies outside the text.
            let at = comment.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
            if (done..text.len()).contains(&at) {
                code.push_str(&text[done..at]);
                done = at + comment.len();
            }
        }
        code + &text[done..]
    }
}

/// For a text that is not parsed: it without the lines that start with `#`, unless such a line may run something from within a heredoc.
pub fn without_comments(text: &str) -> String {
    let (bytes, mut code, mut done) = (text.as_bytes(), String::with_capacity(text.len()), 0);
    while let Some(found) = memchr::memchr(b'#', &bytes[done..]) {
        let at = done + found;
        let end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        let starts_line = matches!(bytes[..at].iter().rfind(|byte| !matches!(byte, b' ' | b'\t')), None | Some(b'\n'));
        let runs = || memchr::memchr_iter(b'$', &bytes[at..end]).any(|next| bytes.get(at + next + 1) == Some(&b'('));
        code.push_str(&text[done..if starts_line && !runs() { at } else { end }]);
        done = end;
    }
    code + &text[done..]
}
