//! Conversations in words: a row of their list, a heading between their commands, and the line that resumes one.

use super::{Spans, span, status, time};
use crate::api::view::Tone;
use crate::journal::{About, Conversation, Record};
use crate::secrets::MASK;
use crate::text;
use crate::words::message;

/// This much of an id tells conversations apart, and `--session` takes it.
const SHORT_ID_BYTES: usize = 8;

fn short_id(id: &str) -> String {
    text::line(&id[..id.floor_char_boundary(SHORT_ID_BYTES)], SHORT_ID_BYTES)
}

fn title(id: &str, about: &About) -> String {
    if about.heading().is_empty() { message::untitled(short_id(id)) } else { about.heading().into() }
}

/// The folder's own name, and the branch.
fn project(folder: &str, about: &About) -> String {
    let folder = if about.folder.is_empty() { folder } else { &about.folder };
    let name = folder.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(folder);
    if about.branch.is_empty() { name.into() } else { message::project_on_branch(name, &about.branch) }
}

/// What stands above a stretch of one conversation's commands. A long title gives way to the project.
pub fn heading(record: &Record, about: &About, columns: usize) -> String {
    let project = text::line(&project(&record.folder, about), (columns / 3).max(1));
    let room = columns.saturating_sub(text::width(&message::conversation_heading("", &project))).max(1);
    message::conversation_heading(text::line(&title(&record.session, about), room), project)
}

/// The shell line that takes a conversation up again. The host finds one only from the folder that it began in.
pub fn resume_line(conversation: &Conversation) -> String {
    let quoted = |word: &str| {
        let is_whole = !word.is_empty() && !word.contains(MASK) && !word.contains('\n') && text::visible(word) == word;
        shlex::try_quote(word).ok().filter(|_| is_whole).map(String::from)
    };
    let resume = ["claude --resume ", &quoted(&conversation.id).unwrap_or_default()].concat();
    quoted(conversation.folder()).map_or(resume.clone(), |folder| format!("cd {folder} && {resume}"))
}

/// A row of the pane, exactly `columns` wide.
pub fn in_pane(Conversation { id, outline, about }: &Conversation, columns: usize, now_ms: i64) -> Spans {
    let marked = |mark: &str, count: usize| {
        let text = if count == 0 { String::new() } else { format!(" {mark}{count}") };
        text::align_left(&text, 4)
    };
    let place = text::line(&project(&outline.folder, about), (columns * 3 / 10).max(1));
    let mut right = vec![
        span(if columns < 48 { String::new() } else { ["  ", &place].concat() }, Tone::Dim),
        span(format!(" {:4}", outline.counts.commands), Tone::Plain),
        span(marked("✗", outline.counts.failed), Tone::Bad),
        span(marked("◆", outline.counts.writes), Tone::Github),
        span(time::age_column(now_ms.saturating_sub(outline.last_ms)), Tone::Dim),
    ];
    let room = columns.saturating_sub(text::width(&super::plain(&right))).max(1);
    right.insert(0, span(text::align_left(&text::line(&title(id, about), room), room), Tone::Plain));
    right
}

/// Two lines for a shell or a transcript. `offset_minutes` is the time zone's at its first command.
pub fn in_text(Conversation { id, outline, about }: &Conversation, columns: usize, offset_minutes: i32) -> [Spans; 2] {
    let (id, place) = (short_id(id) + "  ", text::line(&project(&outline.folder, about), (columns / 3).max(1)) + "  ");
    let room = columns.saturating_sub(text::width(&id) + text::width(&place)).max(20);
    let title = if about.heading().is_empty() { message::no_title() } else { about.heading() };
    let start = time::local(outline.first_ms, offset_minutes);
    let length = time::duration(outline.last_ms.abs_diff(outline.first_ms));
    let start = start.rsplit_once(':').map_or("", |(minute, _)| minute);
    let facts = message::conversation_facts(start, length, status(outline.counts).unwrap_or_default());
    [
        vec![span(id, Tone::Dim), span(place, Tone::Busy), span(text::line(title, room), Tone::Strong)],
        vec![span(["  ", &facts].concat(), Tone::Plain)],
    ]
}
