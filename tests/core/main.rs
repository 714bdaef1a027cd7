//! Tests of the core. They run natively, and on wasm32, where the stack is small and `usize` has 32 bits.

mod cases;
#[cfg(not(target_arch = "wasm32"))]
mod catalogue;
mod changes;
mod code;
mod details;
mod dialog;
mod history;
mod host;
mod index;
mod korean;
mod limits;
mod masking;
mod operations;
mod pane;
mod profile;
mod prompt;
#[cfg(not(target_arch = "wasm32"))]
mod properties;
mod pushes;
#[cfg(unix)]
mod real_make;
#[cfg(unix)]
mod real_shells;
mod records;
mod repository;
mod results;
mod rows;
mod rules;
mod scopes;
mod scripts;
mod sessions;
mod support;
mod syntax;
mod tasks;
mod tools;
mod transcripts;
mod windows;
