//! Walks the tree as bash would run it, down every branch: variables, expansion, files and control flow.

pub mod arithmetic;
pub mod assign;
pub mod builtins;
pub mod call;
pub mod choices;
pub mod command;
pub mod disk;
pub mod edits;
pub mod expand;
pub mod files;
pub mod flow;
pub mod functions;
pub mod jumps;
pub mod loops;
pub mod parameter;
pub mod paths;
pub mod shell;
pub mod traps;
pub mod variables;
pub mod walk;
