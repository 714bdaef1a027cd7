//! The record that is open in the detail, and the search for its output.

use crate::api::journal::{Look, Seen};
use crate::api::view::{Forgetting, Frame};
use crate::host::transcript::{OutputSearch, Reach};
use crate::journal::{Gap, Outcome, Output, Record, Recorder, layout};
use crate::view::{Spans, detail};
use crate::words::Language;

/// The host writes a result to its transcript a moment after the command's end. For this long, one that is missing is
/// looked for again, this often.
const LAG_MS: i64 = 3000;
const AGAIN_MS: i64 = 500;

#[derive(Debug)]
pub struct Detail {
    pub record: Record,
    /// The person has been asked whether to delete it.
    pub is_asking: bool,
    /// The search, and when it began.
    search: Option<(OutputSearch, i64)>,
    /// Its lines, and the width and the language that they were made for.
    lines: Option<((u32, Language), Vec<Spans>)>,
}

impl Detail {
    pub fn new(record: Record) -> Self {
        Self { record, is_asking: false, search: None, lines: None }
    }

    /// A question about it stays open.
    pub fn change(&mut self, record: Record) {
        *self = Self { is_asking: self.is_asking, ..Self::new(record) };
    }

    pub fn forgetting(&self) -> Forgetting {
        let Record { id, start_ms, session, .. } = &self.record;
        Forgetting { id: id.clone(), day: layout::day_of(*start_ms), prefix: layout::session_name(session) + "_" }
    }

    fn output(&self) -> Option<&Output> {
        self.search.as_ref()?.0.output()
    }

    pub fn needs_output(&self) -> bool {
        self.record.outcome != Outcome::Running && self.output().is_none()
    }

    /// Whether the search found nothing, and may only have come too soon.
    pub fn was_too_early(&self) -> bool {
        let Record { start_ms, wait_ms, run_ms, imported, .. } = self.record;
        let ended_ms = start_ms.saturating_add_unsigned(wait_ms).saturating_add_unsigned(run_ms.unwrap_or(0));
        let is_fresh = |(_, began_ms): &(_, i64)| !imported && began_ms.abs_diff(ended_ms) < LAG_MS as u64;
        self.output().is_some_and(|output| matches!(output.gap, Some(Gap::NoResult | Gap::TranscriptGone)))
            && self.search.as_ref().is_some_and(is_fresh)
    }

    /// `config` is the host's own folder.
    pub fn next_look(&mut self, config: &str, now_ms: i64) -> Option<Look> {
        if self.needs_output() && self.search.is_none() {
            self.search = Some((OutputSearch::new(config, &self.record, Reach::IN_MOD), now_ms));
            self.lines = None;
        }
        self.search.as_ref()?.0.next_look()
    }

    /// Another record may have been opened since the look was asked for.
    pub fn saw(&mut self, look: &Look, seen: Seen) {
        if let Some((search, _)) = self.search.as_mut().filter(|(search, _)| search.next_look().as_ref() == Some(look))
        {
            search.saw(seen);
            self.lines = None;
        }
    }

    pub fn lines(&mut self, recorder: &Recorder, frame: Frame) -> &[Spans] {
        let was_too_early = self.was_too_early();
        self.search.take_if(|(_, began_ms)| was_too_early && frame.now as i64 - *began_ms >= AGAIN_MS);
        let shape = (frame.columns, Language::current());
        self.lines.take_if(|(made_for, _)| *made_for != shape || self.record.outcome.is_open());
        if self.lines.is_none() {
            // The last lines of a failure in this session are in memory, even where the host keeps no transcript.
            let (found, remembered) = (self.output().filter(|_| !was_too_early), recorder.tail(&self.record.id));
            let output = found.filter(|output| !output.tail.is_empty()).or(remembered.as_ref()).or(found);
            self.lines = Some((shape, detail::lines(&self.record, output, frame)));
        }
        self.lines.as_ref().map_or(&[], |(_, lines)| lines)
    }
}
