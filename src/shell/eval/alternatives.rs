//! Cuts down the readings of a command in a script, since what it runs is walked once for each.

use super::shell::Shell;
use super::store::Value;
use super::{file_name, repeats};
use crate::shell::Partial;
use crate::shell::limits::Walk;

/// A function or a script whose arguments can be read in more ways than this is walked once, with holes.
pub const MAX_CALLS: usize = 4;

/// Where a reading has the path of the script that it runs or sources.
fn script_place(reading: Value) -> Option<usize> {
    let runs_next = matches!(reading.first()?.as_str(), "bash" | "sh" | "source" | "." | "exec");
    Some(usize::from(runs_next)).filter(|&at| reading.get(at).is_some_and(|word| word.ends_with(".sh")))
}

/// Whether `reading` differs from `other` only in that the folder of its script is not known. It would be guessed, and
/// the known one is the best guess.
fn is_vaguer(reading: Value, other: Value, at: usize) -> bool {
    let is_lost = |path: Partial| path.starts_unknown();
    reading.len() == other.len()
        && (is_lost(reading[at]) && !is_lost(other[at]))
        && file_name(reading[at]) == file_name(other[at])
        && reading[..at] == other[..at]
        && reading[at + 1..] == other[at + 1..]
}

/// One reading that covers several, with a hole wherever they differ.
fn merged<'a>(shell: &Shell<'a, '_>, readings: &[Value<'a>]) -> Value<'a> {
    let shortest = readings.iter().map(|reading| reading.len()).min().unwrap_or_default();
    let is_even = readings.iter().all(|reading| reading.len() == shortest);
    if shortest == 0 {
        return shell.variables.unknown(readings);
    }
    let mut words = Vec::new();
    for at in 0..shortest {
        let is_last = at + 1 == shortest && !is_even;
        let column = readings.iter().map(|reading| if is_last { &reading[at..] } else { &reading[at..=at] });
        words.extend(shell.variables.common(&Vec::from_iter(column)));
    }
    shell.arena.alloc_slice_copy(&words)
}

pub fn fewer<'a>(shell: &mut Shell<'a, '_>, readings: Vec<Value<'a>>) -> Walk<Vec<Value<'a>>> {
    let is_clue = |word: &Partial| repeats::may_start(shell, *word) || shell.watchlist.is_worth_following(*word);
    if readings.len() > MAX_CALLS * 2 && shell.is_hurried() && !readings.iter().copied().flatten().any(is_clue) {
        return Ok(vec![merged(shell, &readings)]);
    }
    // Each group runs one script, or is one reading that runs none.
    let mut groups = Vec::<Vec<Value>>::new();
    for &reading in &readings {
        shell.budget.spend(readings.len() / 4)?;
        let place = script_place(reading);
        if place.is_some_and(|at| readings.iter().any(|other| is_vaguer(reading, other, at))) {
            continue;
        }
        let is_like = |first: Value| place.map_or(first == reading, |at| first.get(..=at) == Some(&reading[..=at]));
        match groups.iter_mut().find(|group| is_like(group[0])) {
            Some(group) => group.extend((!group.contains(&reading)).then_some(reading)),
            None => groups.push(vec![reading]),
        }
    }
    let names_script = |reading: &Value| reading.iter().skip(2).any(|word| word.ends_with(".sh"));
    let is_merged = |group: &[Value]| group.len() > MAX_CALLS && shell.is_hurried() && !group.iter().any(names_script);
    Ok(groups
        .into_iter()
        .flat_map(|group| if is_merged(&group) { vec![merged(shell, &group)] } else { group })
        .collect())
}
