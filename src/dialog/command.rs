//! The command as the dialog shows it. A Yes runs all of it, so all of it is shown: in the question, or else above it.

use super::COLUMNS;
use crate::api::guard::Preview;
use crate::guard::in_rows;
use crate::host::Action;
use crate::text;
use crate::words::message;

/// A shorter text is left where it stands in the command.
const ELIDED_BYTES: usize = 80;

/// The command, with a pointer in place of each long text that is shown above it.
fn without_posted(mut command: String, above: &[Preview]) -> String {
    for body in above.iter().take(16).map(|preview| preview.body.trim()).filter(|body| body.len() > ELIDED_BYTES) {
        if command.matches(body).count() == 1 {
            command = command.replacen(body, message::dialog_text_above(), 1);
        }
    }
    command
}

/// At most `room` rows for the question. If those are not the whole command, that is added to `above`.
pub fn shown(action: Action, room: usize, above: &mut Vec<Preview>) -> String {
    let command = without_posted(text::visible(action.whole_text().trim()), above);
    // Each row has a mark of ours before it, so that none can pass for a sentence of ours.
    let marked = |(at, row): (usize, String)| [if at == 0 { "$ " } else { "┆ " }, &row].concat();
    let mut rows = Vec::from_iter(text::wrapped(&command, COLUMNS).take(room + 1).enumerate().map(marked));
    if rows.len() > room {
        rows.truncate(1);
        rows.push(message::dialog_command_above().into());
        above.extend(in_rows(message::preview_command().into(), String::new(), &command));
    }
    rows.join("\n")
}
