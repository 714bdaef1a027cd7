//! Claude Code's side of things: what it says of a call, and what it is told back.
//!
//! The host speaks in three ways: to the mod ([`plugin`]), to a settings hook ([`hook`]) and in its files
//! ([`transcript`]). Each is turned into [`Event`]s, and one [`Tracker`] makes a record of those. Nothing else in the
//! core knows a tool's name, a payload's field or the wording of a result.

mod action;
mod event;
pub mod fallback;
pub mod hook;
mod json;
pub mod notification;
pub mod permission;
pub mod plugin;
pub mod profile;
mod reply;
mod result;
mod tool_line;
mod tracker;
pub mod transcript;

pub use action::{Action, matcher};
pub use event::{Event, Start};
pub use reply::{Ending, Reply};
pub use tracker::{CallSoFar, Tracker};
