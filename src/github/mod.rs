//! A program and its arguments → its effects on GitHub.
//!
//! `watch` tells the shell walk what to report, and `collector` hands each call to the module for its client: `gh`,
//! `http`, `push` or `publishers`. `api` reads what is sent by REST, GraphQL or an MCP tool. Each of those yields the same [`Effect`], which is all that the rest of the core knows of a write.

mod aliases;
mod api;
mod code;
mod collector;
mod command;
mod effect;
mod gh;
mod http;
pub mod inverse;
pub mod link;
mod mentions;
mod operation;
mod placement;
mod publishers;
mod push;
pub mod reads;
mod remotes;
mod sign;
pub mod table;
mod target;
pub mod watch;
mod way;

pub use api::request::endpoint;
pub use api::{Fit, mcp};
pub use collector::{ByTask, Collector, Evidence, Finding, Repetition};
pub use effect::{Detail, Doubt, Effect, Posted, Secret, Severity};
pub use operation::{Operation, PUSH};
pub use placement::ENVIRONMENT;
pub use sign::has_sign;
pub use target::{Chosen, DEFAULT_HOST, Target};
pub use way::Way;
