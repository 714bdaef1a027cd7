//! Shell text → the programs it would run, with their arguments.
//!
//! The text is parsed (`syntax`) and then walked (`eval`, `runners`) as
//! bash would run it, taking every branch. What cannot be known beforehand is a [`hole`] in a word.

mod eval;
pub mod flags;
pub mod hole;
pub mod limits;
pub mod partial;
mod runners;
pub mod syntax;
mod watch;

use crate::api::guard::{File, Wanted};
use bumpalo::Bump;
pub use eval::call::Call;
pub use eval::flow::{Fate, Flow, Tracked};
use eval::jumps::{self, Jump};
use eval::shell::Shell;
use limits::{Budget, Stop};
pub use partial::PartialBuf;
pub use runners::literals::Token;
pub use runners::programs::{is_listed, main_program, program_name};
pub use watch::{Doubt, Handoff, Watcher, Watchlist};

/// What a command is read against.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub environment: &'a [(String, String)],
    pub files: &'a [File],
    pub watchlist: &'a dyn Watchlist,
    /// Whether to skip text that plainly runs nothing of interest. Only tests turn this off.
    pub takes_shortcuts: bool,
}

/// Walks `text`, and answers with the paths by which it ends.
/// Where files are wanted, what the watcher heard is incomplete: read them and walk again.
pub fn inspect(text: &str, setting: Setting, watcher: &mut dyn Watcher) -> Result<Flow, Vec<Wanted>> {
    let arena = Bump::with_capacity(4096);
    let spent = setting.files.last().map_or(0, |file| file.wanted.work as usize);
    let mut budget = Budget::after(spent);
    let granted = budget.left();
    let text = &*hole::cleaned(text);
    let is_tainted = setting.watchlist.is_tainted(text);
    let parsed = match syntax::parse(&arena, text, 0, &mut budget) {
        Ok(parsed) if !is_tainted && setting.takes_shortcuts && runners::programs::is_inert(&parsed, setting) => {
            return Ok(Flow::ANY);
        }
        Ok(parsed) => parsed,
        Err(stop) => {
            if is_tainted || !setting.files.is_empty() {
                watcher.doubt(Doubt::Unread(stop));
            }
            return Ok(Flow::ANY);
        }
    };
    let mut shell = Shell::new(&arena, setting, budget, watcher);
    shell.is_tainted = is_tainted || parsed.has_escapes;
    let tree = &*arena.alloc(parsed.tree);
    let walked = jumps::catch(&mut shell, Jump::Exit, &mut |shell| shell.node(tree));
    if let Err(stop) = walked
        && shell.is_tainted
    {
        shell.watcher.doubt(Doubt::Unread(stop));
    }
    // With the work used up, another reading would get no further.
    let work = (spent + granted - shell.budget.left()) as u32;
    let wanted = shell.files.disk.wanted.into_iter().filter(|_| walked != Err(Stop::Work) || !shell.is_tainted);
    let wanted: Vec<_> = wanted.map(|wanted| Wanted { work, ..wanted }).collect();
    if wanted.is_empty() { Ok(if walked.is_ok() { shell.flow } else { Flow::ANY }) } else { Err(wanted) }
}
