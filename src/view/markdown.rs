//! Records as Markdown that is short enough for a pull request: what changed on GitHub, and the commands folded away.
//!
//! Everything of the agent's stands in code, where `@name` and `#12` notify nobody.

use super::changes::changes;
use super::{row, status};
use crate::journal::{Counts, Record};
use crate::text;
use crate::words::message;
use std::io::{self, Write};

/// The most commands that are listed, and how much of each.
const MAX_COMMANDS: usize = 100;
const COMMAND_COLUMNS: usize = 72;

/// More backticks than `text` has in a row, and at least `least`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

fn code(text: &str) -> String {
    let text = text::line(text, 400);
    format!("{0} {text} {0}", fence(&text, 1))
}

fn write_changes(records: &[Record], out: &mut dyn Write) -> io::Result<()> {
    let (all, mut heading) = (changes(records, false), "");
    if !all.is_empty() {
        writeln!(out, "### {}", message::markdown_writes())?;
    }
    for change in &all {
        if std::mem::replace(&mut heading, &change.heading) != change.heading {
            writeln!(out, "\n**{}**\n", code(heading))?;
        }
        let link = change.link(records).filter(|link| !link.contains(|c: char| c <= ' ' || "<>".contains(c)));
        let (mark, _) = row::write_mark(change.write(records));
        writeln!(
            out,
            "- {mark} {}{}",
            code(&change.sentence(records)),
            link.map(|link| format!(" <{link}>")).unwrap_or_default()
        )?;
    }
    if all.is_empty() { Ok(()) } else { writeln!(out) }
}

fn write_commands(records: &[Record], out: &mut dyn Write) -> io::Result<()> {
    let mut counts = Counts::default();
    records.iter().for_each(|record| counts.add(record));
    writeln!(out, "### {}\n", message::markdown_commands())?;
    let Some(status) = status(counts) else { return writeln!(out, "{}", message::markdown_empty()) };
    let runs = Vec::from_iter(records.chunk_by(|one, other| {
        (&one.command, one.outcome, one.exit) == (&other.command, other.outcome, other.exit) && one.writes.is_empty()
    }));
    let (earlier, listed) = runs.split_at(runs.len().saturating_sub(MAX_COMMANDS));
    let mut block = String::new();
    for run in listed {
        let notes = [
            Some(row::ending(&run[0])).filter(|ending| !ending.is_empty()),
            (run.len() > 1).then(|| message::times(run.len())),
        ];
        let notes = String::from_iter(notes.iter().flatten().flat_map(|note| ["  (", note, ")"]));
        block += &format!("{} {}{notes}\n", row::record_mark(&run[0]).0, row::command(&run[0], COMMAND_COLUMNS));
    }
    writeln!(out, "<details><summary>{status}</summary>\n")?;
    if !earlier.is_empty() {
        writeln!(out, "{}\n", message::markdown_earlier(earlier.iter().map(|run| run.len()).sum::<usize>()))?;
    }
    writeln!(out, "{0}text\n{block}{0}\n\n</details>", fence(&block, 3))
}

/// `records` are oldest first.
pub fn write(records: &[Record], out: &mut dyn Write) -> io::Result<()> {
    write_changes(records, out)?;
    write_commands(records, out)
}
