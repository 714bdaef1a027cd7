//! The end of a command's output, under its detail.

use super::{Spans, span};
use crate::api::view::Tone;
use crate::journal::{Gap, Output};
use crate::text;
use crate::words::message;

/// What there is to say of an output, besides its lines.
pub fn note(output: &Output) -> Option<String> {
    Some(match output.gap {
        None if output.tail.is_empty() => message::output_empty().into(),
        None => return None,
        Some(Gap::TranscriptGone) => message::output_transcript_gone().into(),
        Some(Gap::Unreadable) => message::output_unreadable().into(),
        Some(Gap::NoResult) => message::output_no_result().into(),
        Some(Gap::PastLimit(bytes)) => message::output_past_limit(bytes >> 20),
        Some(Gap::Cut) => message::output_cut().into(),
        Some(Gap::TaskFileGone) => message::output_task_file_gone().into(),
    })
}

/// The bar sets the command's own text apart from ours.
pub fn lines(output: &Output, bar: Tone, columns: usize) -> Vec<Spans> {
    let printed = text::wrapped(&output.tail, columns.saturating_sub(2));
    let mut lines: Vec<_> = printed.map(|line| vec![span("│ ", bar), span(line, Tone::Plain)]).collect();
    lines.extend(
        note(output).iter().flat_map(|note| text::wrapped(note, columns)).map(|line| vec![span(line, Tone::Dim)]),
    );
    lines
}
