//! Walks the tree as bash or zsh would run it, down every branch.
//!
//! `walk`, `loops`, `jumps` and `traps` follow control flow down to each simple `command`, whose words `expand` turns
//! into arguments. A function or a builtin is run here, and any other program is handed to the runners. These see only
//! the public methods of [`Shell`], and the functions of [`io`], [`scripts`] and [`locate`].

mod alternatives;
mod arithmetic;
mod assign;
mod builtins;
mod call;
mod command;
mod conditions;
mod disk;
mod edits;
mod expand;
mod files;
mod flow;
mod functions;
pub mod io;
mod jumps;
mod library;
pub mod locate;
mod loops;
mod notes;
mod paths;
mod personal;
mod reader;
mod readings;
mod repeats;
pub mod scripts;
mod search;
mod shell;
mod store;
mod tasks;
mod traps;
mod variables;
mod walk;
mod zsh;

pub use builtins::{Builtin, change_folder, declares, expansion_option};
pub use call::{Call, report};
pub use command::invoke;
pub use disk::Found;
pub use edits::Reach;
pub use expand::constant;
pub use files::Piece;
pub use flow::{Fate, Flow, Tracked};
pub use functions::{is_function, is_running, once};
pub use jumps::exit;
pub use library::Library;
pub use notes::{Change, Note};
pub use paths::{file_name, resolve};
pub use reader::Code;
pub use readings::{Outcome, inspect};
pub use search::SCRIPT_ENDINGS;
pub use shell::Shell;
pub use tasks::{Sought, Task};
