//! Task runners: npm and its like, make, just and mise.
//!
//! Each reads its `files`, and turns the goal that it is given into `steps`: the shell text that it would run, with the
//! folder and the environment. Only those are walked, so the rest of the file counts for nothing.

mod choices;
mod files;
mod just;
mod make;
mod mise;
mod packages;
mod steps;

use super::programs::Program;
use crate::shell::eval::Shell;
use crate::shell::limits::Walk;
use crate::shell::{Partial, first_words};
pub use make::Makefiles;

/// Runs a program of the kind `tasks`.
pub fn run<'a>(shell: &mut Shell<'a, '_>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    match name {
        "make" | "gmake" | "gnumake" => make::run(shell, program, args),
        "just" => just::run(shell, program, args),
        "mise" | "rtx" => mise::run(shell, program, args),
        "concurrently" | "conc" => packages::groups::concurrently(shell, program, args),
        "npm-run-all" | "npm-run-all2" | "run-s" | "run-p" => packages::groups::run_all(shell, program, args),
        "turbo" | "lerna" => packages::groups::across_workspaces(shell, name, program, args),
        _ => packages::run(shell, name, program, args),
    }
}

/// The package manager's row, where an interpreter's arguments may make it act as one: `bun run build`, `node --run test`.
pub fn as_manager(name: &str, args: &[Partial]) -> Option<&'static Program> {
    let [first] = first_words(args);
    let is_manager = (name == "bun" && !matches!(first, "" | "-e" | "--eval" | "-p" | "--print"))
        || (name == "node" && first.starts_with("--run"));
    is_manager.then(|| super::programs::lookup("pnpm")).flatten()
}
