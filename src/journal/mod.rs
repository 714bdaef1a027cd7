//! Records: what they hold, how they are stored, and how they are found again.

mod ending;
mod filter;
pub mod layout;
mod notification;
mod older;
mod record;
mod recorder;
mod results;
mod scan;
mod shelf;
mod stats;
mod sweep;
mod tally;

pub use ending::{Timing, failure_tail};
pub use filter::Filter;
pub use notification::Notification;
pub use record::{Approval, GithubWrite, Outcome, Record, Unread};
pub use recorder::Recorder;
pub use results::Fate;
pub use scan::{Files, Need, Scan, Source, Step, Trouble};
pub use shelf::Shelf;
pub use stats::{Stats, Total};
pub use sweep::Sweep;
pub use tally::{Count, Tally};
