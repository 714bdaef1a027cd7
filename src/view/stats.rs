//! Where the time went, drawn as bars.

use super::time::{duration, duration_columns};
use super::{Spans, span, status};
use crate::api::view::Tone;
use crate::journal::Stats;
use crate::text;
use crate::words::message;

/// A bar for each `(size, figure, label)`, scaled to the largest.
fn chart(title: &str, tone: Tone, columns: usize, items: Vec<(u64, String, String)>) -> Vec<Spans> {
    let (width, figures) = ((columns / 5).clamp(3, 24), duration_columns() + 1);
    let Some(largest) = items.iter().map(|(size, ..)| u128::from(*size).max(1)).max() else { return Vec::new() };
    let bars = items.into_iter().map(|(size, figure, label)| {
        let eighths = (u128::from(size) * width as u128 * 8 / largest).max(1) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        // Stats are added up from the records as they are stored, and an earlier release masked less.
        let label = text::line(&crate::secrets::mask(&label), columns.saturating_sub(figures + width + 2).max(1));
        vec![
            span(text::align_right(&figure, figures) + " ", Tone::Plain),
            span(text::align_left(&bar, width + 1), tone),
            span(label, Tone::Plain),
        ]
    });
    [vec![span(title, Tone::Strong)]].into_iter().chain(bars).collect()
}

pub fn lines(stats: &Stats, columns: usize) -> Vec<Spans> {
    let Some(heading) = status(stats.counts) else { return vec![vec![span(message::stats_empty(), Tone::Dim)]] };
    let timed = |ms: u64, label: String| (ms, duration(ms), label);
    let waiting = message::stats_waiting(stats.waits.count);
    let programs =
        stats.by_program().into_iter().map(|(name, total)| timed(total.ms, message::stats_program(name, total.count)));
    let failures = stats
        .repeated_failures()
        .into_iter()
        .map(|(command, total)| (total.count as u64, message::times(total.count), command.into()));
    let charts = [
        chart(
            &text::line(&heading, columns),
            Tone::Busy,
            columns,
            vec![timed(stats.run_ms, message::stats_spent().into()), timed(stats.waits.ms, waiting)],
        ),
        chart(
            message::stats_slowest(),
            Tone::Busy,
            columns,
            stats.slowest.iter().map(|(ms, command)| timed(*ms, command.clone())).collect(),
        ),
        chart(message::stats_by_program(), Tone::Busy, columns, programs.collect()),
        chart(message::stats_repeated_failures(), Tone::Bad, columns, failures.collect()),
    ];
    charts.concat()
}
