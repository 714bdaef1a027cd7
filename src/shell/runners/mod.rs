//! Programs that run or print other things: wrappers, shells, scripts and other languages.

pub mod foreign;
pub mod jq;
pub mod launch;
pub mod literals;
pub mod output;
pub mod processes;
pub mod programs;
pub mod repeaters;
pub mod script;
