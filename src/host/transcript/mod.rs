//! The host's own transcripts: a file of JSON Lines for each conversation, and one for each of its subagents.
//!
//! `row` reads a line, and `answer` a call's result in it. A [`Reader`] makes records of a whole transcript, for
//! `import`. An [`OutputSearch`] finds one call's output.

mod answer;
mod reader;
mod row;
mod search;

pub use reader::{Reader, Sink};
pub use row::{Damaged, first_time};
pub use search::{OutputSearch, Reach};

/// The folder of transcripts, in the host's own.
pub const FOLDER: &str = "projects";
