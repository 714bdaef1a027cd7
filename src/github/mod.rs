//! A program and its arguments → its effects on GitHub.
//!
//! `watch` tells the shell walk what to report, and `collector` hands each call to the module for its client: `gh`,
//! `http` or `push`. Each of those yields the same [`Effect`], which is all that the rest of the core knows of a write.

mod aliases;
mod collector;
mod command;
mod effect;
mod gh;
mod graphql;
mod http;
mod operation;
mod placement;
mod push;
pub mod remotes;
mod request;
mod routes;
mod sign;
pub mod table;
mod target;
pub mod watch;

pub use collector::{Collector, Evidence, Finding, Repetition};
pub use effect::{Detail, Doubt, Effect, Posted, Secret, Severity};
pub use operation::{Operation, PUSH};
pub use placement::ENVIRONMENT;
pub use request::endpoint;
pub use sign::has_sign;
pub use target::{Chosen, Target};
