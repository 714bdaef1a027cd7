//! The pane's top row: its buttons, each shown with its key.

use super::span;
use crate::api::view::{Cell, Line, PaneAction, Tone};
use crate::text;

#[derive(Debug)]
pub struct Button {
    pub key: &'static str,
    pub action: PaneAction,
    pub label: &'static str,
    /// The label where the row is too narrow for all of them.
    pub short: &'static str,
    pub is_on: bool,
}

type Label = fn(&Button) -> &str;

/// The room kept for a note, where there is any: the same for every note, so that the buttons hold still.
const NOTE_COLUMNS: usize = 9;
const LAYOUTS: [(Label, usize); 3] = [(|one| one.label, 2), (|one| one.short, 2), (|one| one.short, 1)];

pub fn button(key: &'static str, action: PaneAction, label: &'static str) -> Button {
    Button { key, action, label, short: label, is_on: false }
}

impl Button {
    pub fn or_short(self, short: &'static str) -> Self {
        Self { short, ..self }
    }
}

pub fn text_cell(text: impl Into<String>, tone: Tone) -> Cell {
    Cell { spans: vec![span(text, tone)], action: None, hotkey: None }
}

/// The host draws a button as its key, a colon, a space and its label.
fn width(buttons: &[Button], label: Label, gap: usize) -> usize {
    buttons.iter().map(|button| 3 + text::width(label(button)) + 2 * usize::from(button.is_on) + gap).sum::<usize>()
        - gap
}

/// The longest labels and widest gap with which the buttons fit on one row.
fn layout(buttons: &[Button], columns: usize) -> Option<(Label, usize)> {
    LAYOUTS.into_iter().find(|(label, gap)| width(buttons, *label, *gap) <= columns)
}

/// The buttons on one row, or on two where one is too narrow.
pub fn rows(buttons: &[Button], columns: usize) -> std::slice::Chunks<'_, Button> {
    buttons.chunks(if layout(buttons, columns).is_some() { buttons.len() } else { buttons.len().div_ceil(2) })
}

/// One row of buttons, with `note` at its right end if there is room.
pub fn bar(buttons: &[Button], note: &str, columns: usize) -> Line {
    let with_note = layout(buttons, columns.saturating_sub(NOTE_COLUMNS));
    let (label, gap) = with_note.or(layout(buttons, columns)).unwrap_or(LAYOUTS[2]);
    let room = columns.saturating_sub(width(buttons, label, gap));
    let mut cells = Vec::new();
    for button in buttons {
        let label = if button.is_on {
            span(format!("[{}]", label(button)), Tone::Strong)
        } else {
            span(label(button), Tone::Dim)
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
