//! How far the reading of the history has come, on standard error, once it has taken a while and if a person is there.

use command_log::words::message;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const UNSEEN: Duration = Duration::from_millis(700);
const BETWEEN: Duration = Duration::from_millis(100);

pub struct Meter {
    due: Option<Instant>,
    /// The length of what is on show.
    shown: usize,
}

impl Meter {
    pub fn start() -> Self {
        Self { due: io::stderr().is_terminal().then(|| Instant::now() + UNSEEN), shown: 0 }
    }

    pub fn show(&mut self, percent: usize) {
        if self.due.is_some_and(|due| Instant::now() > due) {
            let text = message::reading_percent(percent);
            eprint!("{text}\r");
            (self.due, self.shown) = (Some(Instant::now() + BETWEEN), command_log::text::width(&text));
        }
    }

    /// Results are coming, which say more. It would also run into whatever shows them.
    pub fn stop(&mut self) {
        self.due = None;
        if self.shown > 0 {
            eprint!("{}\r", " ".repeat(std::mem::take(&mut self.shown)));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.stop();
    }
}
