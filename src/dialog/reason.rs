//! The guard's reason as the dialog shows it. A question that is too tall loses its start, where the gravest writes are, so
//! those that do not fit are listed above it.

use super::COLUMNS;
use crate::api::guard::Preview;
use crate::github::Doubt;
use crate::guard::list_of_writes;
use crate::policy::Write;
use crate::text;
use crate::words::message;

/// A write's line in rows that are all indented, so that the text it quotes cannot start a row as our own words do.
fn indented(line: &str) -> Vec<String> {
    if text::width(line) <= COLUMNS {
        return vec![line.into()];
    }
    let row = |(at, row): (usize, String)| [if at == 0 { "  " } else { "    " }, row.trim_end()].concat();
    text::wrapped(line.trim_start(), COLUMNS - 4).enumerate().map(row).collect()
}

fn count(writes: &[Write]) -> usize {
    let stands_for = |write: &Write| match write.effect.doubt {
        Some(Doubt::MoreWrites) => write.effect.subject_of_doubt().to_string().parse().unwrap_or(1),
        _ => 1,
    };
    writes.iter().map(stands_for).sum()
}

/// The heading, the first write, and as many more as fit in `room` rows.
pub fn shown(reason: &str, writes: &[Write], room: usize, above: &mut Vec<Preview>) -> String {
    let Some((heading, list)) = reason.split_once('\n') else { return reason.into() };
    let mut lines = Vec::from_iter(list.lines().map(indented));
    let height = |lines: &[Vec<String>]| 1 + lines.iter().map(Vec::len).sum::<usize>();
    let is_listed = above.iter().any(|preview| preview.heading == message::preview_writes());
    if lines.len() > 1 && (is_listed || height(&lines) > room) {
        // Where the list is above already, the reason's last line only counts the rest.
        lines.pop();
        while lines.len() > 1 && height(&lines) >= room {
            lines.pop();
        }
        lines.push(vec![["  ", &message::dialog_more_writes(count(writes).saturating_sub(lines.len()))].concat()]);
        if !is_listed {
            above.extend(list_of_writes(list));
        }
    }
    [heading, "\n", &lines.concat().join("\n")].concat()
}
