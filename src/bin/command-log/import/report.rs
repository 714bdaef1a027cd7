//! What an import says, as it goes and at its end.

use super::sources::{MAX_LINE_BYTES, Transcript};
use command_log::words::message;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// How often progress is told at a terminal, where it is drawn over, and elsewhere, where each telling is a line.
const AT_TERMINAL: Duration = Duration::from_millis(100);
const ELSEWHERE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Tally {
    pub transcripts: usize,
    pub imported: usize,
    pub writes: usize,
    pub known: usize,
    /// Records of an earlier import whose ends are now known.
    pub ended: usize,
    pub forgotten: usize,
    pub cleared: usize,
    pub unended: usize,
    pub damaged: usize,
    pub overlong: usize,
}

impl Tally {
    pub fn report(&self, is_dry_run: bool) -> String {
        let head = if is_dry_run { message::import_dry } else { message::import_done };
        let rest = [
            (self.known, message::import_known(self.known)),
            (self.ended, message::import_ended(self.ended)),
            (self.forgotten, message::import_forgotten(self.forgotten)),
            (self.cleared, message::import_cleared(self.cleared)),
            (self.unended, message::import_unended(self.unended)),
            (self.damaged, message::import_damaged(self.damaged)),
            (self.overlong, message::import_overlong(self.overlong, MAX_LINE_BYTES >> 20)),
        ];
        let told = rest.into_iter().filter(|(count, _)| *count > 0);
        told.fold(head(self.imported, self.transcripts, self.writes), |text, (_, line)| text + "\n" + &line)
    }
}

/// Tells on standard error how far the reading has got, and wipes that from a terminal when it is dropped.
pub struct Progress {
    total_bytes: u64,
    read_bytes: u64,
    is_at_terminal: bool,
    told: Instant,
    columns_drawn: usize,
}

impl Progress {
    pub fn new(transcripts: &[Transcript]) -> Self {
        Self {
            total_bytes: transcripts.iter().map(|transcript| transcript.bytes).sum(),
            read_bytes: 0,
            is_at_terminal: io::stderr().is_terminal(),
            told: Instant::now(),
            columns_drawn: 0,
        }
    }

    pub fn advance(&mut self, bytes: usize, imported: usize) {
        self.read_bytes += bytes as u64;
        if self.told.elapsed() < if self.is_at_terminal { AT_TERMINAL } else { ELSEWHERE } {
            return;
        }
        let percent = self.read_bytes * 100 / self.total_bytes.max(1);
        let line = message::import_progress(percent, self.total_bytes.div_ceil(1_000_000), imported);
        self.told = Instant::now();
        if self.is_at_terminal {
            self.columns_drawn = command_log::text::width(&line);
            _ = write!(io::stderr(), "\r{line}");
        } else {
            _ = writeln!(io::stderr(), "{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.columns_drawn > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.columns_drawn));
        }
    }
}
