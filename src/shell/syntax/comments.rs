//! Drops a script's comments without parsing it, for a search that they could only mislead.

/// The text without the lines that start with `#`, unless such a line may run something from within a heredoc.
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
