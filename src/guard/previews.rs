//! The whole of the text that a command is about to post, made safe to draw above a question.

use crate::api::guard::Preview;
use crate::github::Effect;
use crate::shell::PartialBuf;
use crate::words::message;

/// The host draws the first 100,000 characters of a row, so a longer text takes several.
const ROW_BYTES: usize = 60_000;

/// A preview for each row that it takes to draw the text.
pub fn in_rows(heading: String, title: String, mut body: &str) -> Vec<Preview> {
    let mut rows = Vec::new();
    loop {
        let end = body.floor_char_boundary(ROW_BYTES);
        let (part, rest) =
            body.split_at(if end < body.len() { body[..end].rfind('\n').map_or(end, |at| at + 1) } else { end });
        rows.push(match rows.is_empty() {
            true => Preview { heading: heading.clone(), title: title.clone(), body: part.into() },
            false => Preview { heading: message::preview_continued().into(), title: String::new(), body: part.into() },
        });
        body = rest;
        if body.is_empty() {
            return rows;
        }
    }
}

/// The `lines` of a reason, a write to each, where the question has no room for them all.
pub fn list_of_writes(lines: &str) -> Vec<Preview> {
    let lines = Vec::from_iter(lines.trim().lines().map(str::trim_start));
    in_rows(message::preview_writes().into(), String::new(), &lines.join("\n"))
}

/// `effect` is not masked, and `shown` is the same, masked. A text that its sentence quotes in full needs no preview.
pub fn previews(effect: &Effect, shown: &Effect) -> Vec<Preview> {
    let posted = &effect.posted;
    let body = posted.body_now.as_ref().unwrap_or(&posted.body);
    let [title, text] = [&posted.title, body]
        .map(|text: &PartialBuf| if text.is_blank(' ') { String::new() } else { text.masked_whole() });
    if [&*title, &text].concat().trim() == shown.quote.to_string() {
        return Vec::new();
    }
    let write = crate::words::effect::bare_action(shown);
    let heading = match posted.body_now {
        Some(_) => message::preview_may_change(write),
        None if body.known().and(posted.title.known()).is_none() => message::preview_partial(write),
        None => message::preview(write),
    };
    in_rows(heading, title, text.trim_matches('\n'))
}
