//! The command as the dialog shows it. A Yes runs all of it, so all of it is shown: in the question, or else above it.

use super::COLUMNS;
use crate::api::guard::{Dialect, Preview};
use crate::guard::{Guard, in_rows};
use crate::host::Action;
use crate::text;
use crate::words::message;

/// A shorter text is left where it stands in the command.
const ELIDED_BYTES: usize = 80;
const MAX_ELIDED: usize = 16;

/// The command with `stand_in(n)` in place of each text.
fn replaced(command: &str, texts: &[&str], stand_in: &dyn Fn(usize) -> String) -> String {
    texts
        .iter()
        .enumerate()
        .fold(command.into(), |command: String, (at, text)| command.replacen(text, &stand_in(at), 1))
}

/// Whether what stands in those places of the command is what gets posted: other words there would change that, and
/// nothing else. The same words may be in a file that is posted, and in the command as code.
fn is_posted_from(action: Action, command: &str, texts: &[&str]) -> bool {
    let Action::Shell { dialect, .. } = action else { return true };
    let probe = |at: usize| format!("{}{at}.", message::dialog_text_above());
    let bodies = |command: &str| {
        let findings = Guard::default().findings_with(command, dialect.unwrap_or(Dialect::Bash), |_| None);
        Vec::from_iter(findings.iter().map(|finding| finding.effect.posted.body.to_string()))
    };
    let expected = Vec::from_iter(bodies(command).iter().map(|body| replaced(body, texts, &probe)));
    (0..texts.len()).all(|at| expected.iter().any(|body| body.contains(&probe(at))))
        && bodies(&replaced(command, texts, &probe)) == expected
}

/// The command, with a pointer in place of each long text that is shown above it.
fn without_posted(action: Action, above: &[Preview]) -> String {
    let command = text::visible(action.whole_text().trim());
    let bodies = above.iter().take(MAX_ELIDED).map(|preview| preview.body.trim());
    let texts = Vec::from_iter(bodies.filter(|body| body.len() > ELIDED_BYTES && command.matches(body).count() == 1));
    if texts.is_empty() || command.contains(message::dialog_text_above()) || !is_posted_from(action, &command, &texts) {
        return command;
    }
    replaced(&command, &texts, &|_| message::dialog_text_above().into())
}

/// The command's rows, as far as the question could have room for them, and all of its text.
#[derive(Debug)]
pub struct Command {
    rows: Vec<String>,
    text: String,
}

impl Command {
    pub fn new(action: Action, above: &[Preview]) -> Self {
        let text = without_posted(action, above);
        // Each row has a mark of ours before it, so that none can pass for a sentence of ours.
        let marked = |(at, row): (usize, String)| [if at == 0 { "$ " } else { "┆ " }, &row].concat();
        let rows = text::wrapped(&text, COLUMNS - 2).take(super::QUESTION_ROWS).enumerate().map(marked).collect();
        Self { rows, text }
    }

    /// The fewest rows that it can be shown in.
    pub fn least_rows(&self) -> usize {
        self.rows.len().min(2)
    }

    /// At most `room` rows for the question. If those are not the whole command, that is added to `above`.
    pub fn shown(mut self, room: usize, above: &mut Vec<Preview>) -> String {
        let room = room.max(self.least_rows());
        if self.rows.len() > room {
            self.rows.truncate(room - 1);
            self.rows.push(message::dialog_command_above().into());
            above.extend(in_rows(message::preview_command().into(), String::new(), &self.text));
        }
        self.rows.join("\n")
    }
}
