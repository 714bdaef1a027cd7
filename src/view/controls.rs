//! The pane's top rows: its buttons, each shown with its key.

use super::span;
use crate::api::view::{Cell, Line, PaneAction, Tone};
use crate::text;

#[derive(Debug)]
pub struct Button {
    pub key: &'static str,
    pub action: PaneAction,
    pub label: &'static str,
    pub is_on: bool,
}

/// The room kept for a note: the same for every note, so that the buttons hold still.
const NOTE_COLUMNS: usize = 10;

pub fn button(key: &'static str, action: PaneAction, label: &'static str) -> Button {
    Button { key, action, label, is_on: false }
}

pub fn text_cell(text: impl Into<String>, tone: Tone) -> Cell {
    Cell { spans: vec![span(text, tone)], action: None, hotkey: None }
}

/// The host draws a button as its key, a colon, a space and its label.
fn width(buttons: &[Button], gap: usize) -> usize {
    buttons.iter().map(|button| 3 + text::width(button.label) + 2 * usize::from(button.is_on) + gap).sum::<usize>()
        - gap
}

/// The buttons on as few rows as hold them. A label is the same at every width.
pub fn rows(buttons: &[Button], columns: usize) -> std::slice::Chunks<'_, Button> {
    let fits = |length: &usize| {
        buttons
            .chunks(*length)
            .enumerate()
            .all(|(at, row)| width(row, 1) + if at == 0 { NOTE_COLUMNS } else { 0 } <= columns)
    };
    buttons.chunks(
        (1..=buttons.len())
            .map(|rows| buttons.len().div_ceil(rows))
            .take(3)
            .find(fits)
            .unwrap_or(buttons.len().div_ceil(2)),
    )
}

/// One row of buttons, with `note` at its right end if there is room.
pub fn bar(buttons: &[Button], note: &str, columns: usize) -> Line {
    let gap = if width(buttons, 2) + NOTE_COLUMNS <= columns { 2 } else { 1 };
    let room = columns.saturating_sub(width(buttons, gap));
    let mut cells = Vec::new();
    for button in buttons {
        let label = if button.is_on {
            span(format!("[{}]", button.label), Tone::Strong)
        } else {
            span(button.label, Tone::Dim)
        };
        cells.push(Cell { spans: vec![label], action: Some(button.action), hotkey: Some(button.key.into()) });
        cells.push(text_cell(" ".repeat(gap), Tone::Plain));
    }
    cells.pop();
    if !note.is_empty() && room > text::width(note) {
        cells.push(text_cell(" ".repeat(room - text::width(note)) + note, Tone::Dim));
    }
    Line::Cells(cells)
}
