//! The status line, the pane and the exports, as text fitted to a width.

pub mod changes;
pub mod command;
mod controls;
pub mod detail;
pub mod export;
mod listing;
mod markdown;
pub mod messages;
pub mod output;
pub mod pane;
pub mod row;
pub mod sessions;
pub mod stats;
pub mod time;

use crate::api::view::{Span, Tone};
use crate::journal::Counts;
use crate::words::message;
pub use listing::Listing;

/// One line of text, in stretches that each have a tone.
pub type Spans = Vec<Span>;

pub fn span(text: impl Into<String>, tone: Tone) -> Span {
    Span { text: text.into(), tone }
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// The status line. There is none until there is a command.
pub fn status(counts: Counts) -> Option<String> {
    let parts = [
        Some(message::status(counts.commands, counts.failed)),
        (counts.running > 0).then(|| message::status_running(counts.running)),
        (counts.writes > 0).then(|| message::status_writes(counts.writes)),
    ];
    (counts.commands > 0).then(|| parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}
