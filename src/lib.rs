//! The core of command-log. It makes every decision, does no I/O and reads no clock.
//!
//! Data goes one way: [`host`] → [`shell`] → [`github`] → [`policy`] → [`journal`] → [`view`]. [`guard`] puts the
//! steps from shell text to a verdict behind one call. [`words`], [`secrets`] and [`text`] serve them all. The binary
//! calls the core directly. The mod calls it through `component`, with its state in a [`session`].

pub mod api;
#[cfg(target_arch = "wasm32")]
mod component;
pub mod dialog;
pub mod git;
pub mod github;
pub mod guard;
pub mod host;
pub mod journal;
pub mod policy;
pub mod secrets;
pub mod session;
pub mod shell;
mod sort;
pub mod text;
pub mod view;
mod windows;
pub mod words;
