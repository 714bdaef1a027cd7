//! What changed on GitHub: the writes of some records, by repository and by issue or pull request, with repeats folded.
//!
//! The pane's GitHub page, `list --github` and the Markdown export all show these.

use super::{Spans, row, span};
use crate::api::view::Tone;
use crate::github::{Effect, Operation};
use crate::journal::{Fate, GithubWrite, Record};
use crate::sort::sorted;
use crate::text;
use crate::words::{self, message};
use std::collections::BTreeMap;

/// Fewer like writes than this are shown one by one, each with its own text.
const LEAST_FOLDED: usize = 3;

/// One write, or several like ones.
#[derive(Clone, Debug)]
pub struct Change {
    /// The repository that it is listed under.
    pub heading: String,
    pub number: Option<String>,
    /// The places of each write's record, and of the write in that. The first is the one that is shown.
    pub writes: Vec<(usize, usize)>,
}

/// What like writes have in common. Of their details, only the switches change what they do.
fn kind(write: &GithubWrite, number: Option<&str>) -> String {
    let Some(effect) = write.effect.as_ref().filter(|effect| effect.doubt.is_none()) else {
        return [row::write_mark(write).0, &write.summary].concat();
    };
    let details = effect.details.iter().map(|detail| match &detail.value {
        Some(value) if number.is_none() => format!("{}={value}", detail.name),
        _ => detail.name.clone(),
    });
    let branch = effect.target.branch.as_ref().map(ToString::to_string);
    [row::write_mark(write).0.into(), write.operation.clone()].into_iter().chain(details).chain(branch).collect()
}

/// The groups come in the order of their first record, and so do the changes in each.
pub fn changes(records: &[Record], is_newest_first: bool) -> Vec<Change> {
    let (mut places, mut all) = (BTreeMap::<String, usize>::new(), Vec::<Change>::new());
    let mut order = Vec::new();
    for (at, record) in records.iter().enumerate() {
        for step in 0..record.writes.len() {
            let nth = if is_newest_first { record.writes.len() - 1 - step } else { step };
            let (write, target) = (&record.writes[nth], record.writes[nth].target());
            let (heading, number) =
                (words::target::heading(&target), target.number.as_ref().and_then(|number| number.known()));
            let repository = heading.to_ascii_lowercase();
            let subject = [&repository, "\n", number.unwrap_or_default()].concat();
            let like = [&subject, "\n", &kind(write, number)].concat();
            let ranks = [repository, subject, like].map(|key| *places.entry(key).or_insert(all.len()));
            if ranks[2] == all.len() {
                order.push(ranks);
                all.push(Change {
                    heading: all.get(ranks[0]).map_or(heading, |first| first.heading.clone()),
                    number: number.map(String::from),
                    writes: Vec::new(),
                });
            }
            all[ranks[2]].writes.push((at, nth));
        }
    }
    let in_order = sorted(order).into_iter().map(|[.., at]| &all[at]);
    in_order
        .flat_map(|change| if change.writes.len() < LEAST_FOLDED { change.unfolded() } else { vec![change.clone()] })
        .collect()
}

impl Change {
    pub fn unfolded(&self) -> Vec<Self> {
        let one = |place: &(usize, usize)| Self {
            heading: self.heading.clone(),
            number: self.number.clone(),
            writes: vec![*place],
        };
        self.writes.iter().map(one).collect()
    }

    pub fn record<'r>(&self, records: &'r [Record]) -> &'r Record {
        &records[self.writes[0].0]
    }

    pub fn write<'r>(&self, records: &'r [Record]) -> &'r GithubWrite {
        &self.record(records).writes[self.writes[0].1]
    }

    /// The link of one write, or of the page that several are on.
    pub fn link(&self, records: &[Record]) -> Option<String> {
        let link = self.write(records).link()?;
        Some(if self.writes.len() > 1 { link.split('#').next()?.into() } else { link })
    }

    /// What several writes are called together, if they have a plural.
    fn plural(&self, effect: &Effect) -> Option<String> {
        let (count, number) = (self.writes.len(), self.number.as_ref()?);
        let Operation::Command(command) = effect.operation else { return None };
        match (command.name, &effect.details[..]) {
            ("pr reply", _) => Some(message::folded_replies(count, number)),
            ("pr resolve", _) => Some(message::folded_resolutions(count, number)),
            ("pr comment" | "issue comment", []) => Some(message::folded_comments(count, number)),
            ("pr review", [detail]) if detail.name == "--on" => Some(message::folded_review_comments(count, number)),
            _ => None,
        }
    }

    /// What was done, and what became of it unless that is plain from a tick. The repository is left to the heading.
    pub fn sentence(&self, records: &[Record]) -> String {
        let write = self.write(records);
        let sentence = match (&write.effect, self.writes.len()) {
            (_, 1) => write.sentence(),
            (Some(effect), count) => {
                self.plural(effect).unwrap_or_else(|| message::folded(count, words::effect::bare_action(effect)))
            }
            (None, count) => message::folded(count, write.sentence()),
        };
        let named = write.effect.as_ref().filter(|effect| effect.target.known_repository().is_some());
        let sentence =
            named.map_or(sentence.clone(), |effect| words::target::without_repository(&sentence, &effect.target));
        match (write.is_refused(), write.fate()) {
            (_, Fate::Done) => sentence,
            (true, _) => message::with_notes(sentence, message::result_not_run()),
            (false, fate) => message::with_notes(sentence, row::result(fate)),
        }
    }

    /// A row of `columns`, of which `right` takes the end. `is_first` says that it starts the rows of its number.
    pub fn row(&self, records: &[Record], is_first: bool, right: &str, columns: usize) -> Spans {
        let (mark, tone) = row::write_mark(self.write(records));
        let number = self.number.as_ref().filter(|_| is_first).map(|number| ["#", &text::line(number, 9)].concat());
        let number = text::align_right(&number.unwrap_or_default(), 6) + " ";
        let room = columns.saturating_sub(text::width(&number) + 2 + text::width(right)).max(1);
        let sentence = text::line(&self.sentence(records), room);
        let sentence = if right.is_empty() { sentence } else { text::align_left(&sentence, room) };
        vec![
            span(number, Tone::Github),
            span([mark, " "].concat(), tone),
            span(sentence, Tone::Plain),
            span(right, Tone::Dim),
        ]
    }

    pub fn is_with(&self, other: &Self) -> bool {
        (&self.heading, &self.number) == (&other.heading, &other.number)
    }
}

/// The changes as lines for a shell or a transcript, each with its record's id, and with its link on the same line if
/// `columns` has room. `records` are newest first.
pub fn lines(records: &[Record], columns: usize) -> Vec<Spans> {
    let (all, mut lines) = (changes(records, true), Vec::new());
    for (at, change) in all.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &all[before]);
        if before.is_none_or(|before| before.heading != change.heading) {
            lines.push(vec![span(text::line(&change.heading, columns), Tone::Strong)]);
        }
        let id = [&change.record(records).short_id(), " "].concat();
        let mut line = change.row(
            records,
            before.is_none_or(|before| !before.is_with(change)),
            "",
            columns.saturating_sub(id.len()),
        );
        line.insert(0, span(id, Tone::Dim));
        if let Some(link) = change.link(records) {
            if text::width(&super::plain(&line)) + 2 + link.len() > columns {
                lines.push(std::mem::replace(&mut line, vec![span(" ".repeat(15), Tone::Plain)]));
            }
            line.extend([span("  ", Tone::Plain), span(link, Tone::Link)]);
        }
        lines.push(line);
    }
    lines
}
