//! Walks the tree as bash would run it, down every branch: variables, expansion, files and control flow.

pub mod builtins;
pub mod choices;
pub mod command;
pub mod expand;
pub mod files;
pub mod parameter;
pub mod variables;
pub mod walk;
