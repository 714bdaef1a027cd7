//! Shell text → the programs it would run, with their arguments.
//!
//! The text is parsed (`syntax`) and then walked (`eval`, `runners`) as
//! bash would run it, taking every branch. What cannot be known beforehand is a [`hole`] in a word.

mod eval;
pub mod flags;
pub mod hole;
pub mod limits;
mod runners;
mod sign;
pub mod syntax;

use crate::api::guard::{File, Wanted};
use bumpalo::Bump;
pub use eval::call::Call;
pub use eval::flow::{Flow, Tracked};
use eval::jumps::{self, Jump};
use eval::shell::Shell;
use limits::{Budget, Stop};
pub use runners::programs::{is_known, main_program, program_name};
pub use sign::{has_sign, is_api_host};

/// Hears of each run of a program that can reach GitHub by itself: gh, git, curl and the like.
pub trait Watcher {
    /// Answers with the shell text that the program would run in turn, if any.
    fn call(&mut self, call: &mut Call) -> Option<Handoff>;
    /// GitHub is in play, and something could not be read.
    fn doubt(&mut self, doubt: Doubt);
}

/// Why the walk cannot tell whether a watched program runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Text does not parse, or is past a limit.
    Unread(Stop),
    /// A command is made from text that has a sign, and is not known until it runs.
    UnknownCommand,
    /// A script has a sign, and another program may change it before it runs.
    EditedScript,
    /// Code in another language seems to do by itself what a watched program does.
    ForeignCode { language: String },
}

/// Shell text that a watched program hands to `sh -c`.
pub struct Handoff {
    pub text: String,
    pub args: Vec<String>,
}

/// What a command is read against.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub environment: &'a [(String, String)],
    pub files: &'a [File],
    /// Whether git is of interest where the command shows no sign of GitHub.
    pub watches_git: bool,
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
    let is_signed = hole::is_signed(text);
    let parsed = match syntax::parse(&arena, text, 0, &mut budget) {
        Ok(parsed) if !is_signed && setting.takes_shortcuts && runners::programs::is_inert(&parsed, setting) => {
            return Ok(Flow::ANY);
        }
        Ok(parsed) => parsed,
        Err(stop) => {
            if is_signed || !setting.files.is_empty() {
                watcher.doubt(Doubt::Unread(stop));
            }
            return Ok(Flow::ANY);
        }
    };
    let mut shell = Shell::new(&arena, setting, budget, watcher);
    shell.is_signed = is_signed || parsed.has_escapes;
    let tree = &*arena.alloc(parsed.tree);
    let walked = jumps::catch(&mut shell, Jump::Exit, &mut |shell| shell.node(tree));
    if let Err(stop) = walked
        && shell.is_signed
    {
        shell.watcher.doubt(Doubt::Unread(stop));
    }
    // With the work used up, another reading would get no further.
    let work = (spent + granted - shell.budget.left()) as u32;
    let wanted = shell.files.disk.wanted.into_iter().filter(|_| walked != Err(Stop::Work) || !shell.is_signed);
    let wanted: Vec<_> = wanted.map(|wanted| Wanted { work, ..wanted }).collect();
    if wanted.is_empty() { Ok(if walked.is_ok() { shell.flow } else { Flow::ANY }) } else { Err(wanted) }
}
