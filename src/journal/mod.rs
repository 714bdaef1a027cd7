//! Records: what they hold, how they are stored, and how they are found again.

mod about;
mod cache;
mod counts;
mod deletion;
mod filter;
pub mod forgotten;
mod imported;
pub mod layout;
mod older;
mod output;
mod passed;
mod record;
mod recorder;
mod results;
mod scan;
mod stats;
mod task;
mod write;

pub use crate::shell::Fate;
pub use about::{About, TRANSCRIPT_END_BYTES};
pub use cache::Cache;
pub use counts::{Counts, Recount};
pub use deletion::Deletion;
pub use filter::Filter;
pub use output::{Gap, Output, failure_tail};
pub use passed::passed;
pub use record::{Origin, Outcome, Record, Unread};
pub use recorder::Recorder;
pub use scan::{HistoryFiles, Need, Progress, ReadFaults, Scan, Source};
pub use stats::{Stats, Total};
pub use task::TaskEnd;
pub use write::{Approval, GithubWrite, Refusal};
