//! Walks the tree as bash or zsh would run it, down every branch.
//!
//! `walk`, `loops`, `jumps` and `traps` follow control flow down to each simple `command`, whose words `expand` turns
//! into arguments. A function or a builtin is run here, and any other program is handed to the runners. These see only
//! the public methods of [`Shell`], and the functions of [`io`], [`scripts`] and [`locate`].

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
pub mod locate;
mod loops;
mod notes;
mod paths;
mod personal;
mod reader;
pub mod scripts;
mod shell;
mod store;
mod tasks;
mod traps;
mod variables;
mod walk;
mod zsh;

use super::limits::{Budget, Stop};
use super::runners::shortcut::{self, Activity};
use super::{Obstacle, Partial, Setting, Watcher, syntax};
use crate::api::guard::Wanted;
pub use builtins::{Builtin, change_folder, expansion_option};
use bumpalo::Bump;
pub use call::{Call, report};
pub use command::invoke;
pub use disk::Found;
pub use edits::Reach;
pub use expand::constant;
pub use files::Piece;
pub use flow::{Fate, Flow, Tracked};
pub use functions::{is_function, once};
use jumps::Jump;
pub use jumps::exit;
pub use notes::{Change, Note};
pub use paths::{file_name, resolve};
pub use reader::Code;
pub use shell::Shell;
pub use tasks::{Sought, Task};

/// Walks `text`, and answers with the paths by which it ends.
/// Where files are wanted, what the watcher heard is incomplete: read them and walk again.
pub fn inspect(text: &str, setting: Setting, watcher: &mut dyn Watcher) -> Result<Flow, Vec<Wanted>> {
    let arena = Bump::with_capacity(4096);
    let spent = setting.files.last().map_or(0, |file| file.wanted.work as usize);
    let mut budget = Budget::after(spent);
    let granted = budget.left();
    let text = Partial::clean(&arena, text);
    let has_sign = setting.watchlist.has_sign(&text);
    let parsed = match syntax::parse_as(setting.dialect, &arena, text.as_str(), 0, &mut budget) {
        Ok(parsed) => parsed,
        Err(stop) => {
            // Where earlier readings have used up the work, the files that they fetched are all there is to go by.
            let mut fetched = setting.files.iter().filter_map(|file| file.text.as_deref());
            if has_sign || fetched.any(|text| setting.watchlist.has_sign(text)) {
                watcher.doubt(Obstacle::Unread(stop));
            }
            return Ok(Flow::ANY);
        }
    };
    let is_tainted = has_sign || parsed.has_escapes;
    let is_personal = |profile| personal::is_named_in(&parsed, profile, setting.watchlist, &arena);
    let activity = (setting.takes_shortcuts && !is_tainted && !setting.profile.is_some_and(is_personal))
        .then(|| shortcut::activity(&arena, &parsed, setting.watchlist));
    if activity == Some(Activity::None) {
        return Ok(Flow::ANY);
    }
    let mut shell = Shell::new(&arena, setting, budget, watcher);
    personal::enter(&mut shell, setting.profile);
    shell.is_tainted = is_tainted;
    shell.context.is_alone = activity == Some(Activity::OneCommand);
    let tree = &*arena.alloc(parsed.tree);
    let walked = jumps::catch(&mut shell, Jump::Exit, &mut |shell| walk::node(shell, tree));
    if let Err(stop) = walked
        && shell.is_tainted
    {
        shell.doubt(Obstacle::Unread(stop));
    }
    let work = granted - shell.budget.left() + shell.files.detail_work;
    // A file that would only add detail is not worth a reading that might run out of work.
    let can_do_without = !shell.files.disk.is_needed && Budget::after(spent + work).left() < work * 2;
    let mut wanted = shell.files.into_wanted();
    // With the work used up, another reading would get no further.
    if wanted.is_empty() || can_do_without || (walked == Err(Stop::Work) && shell.is_tainted) {
        return Ok(if walked.is_ok() { shell.flow } else { Flow::ANY });
    }
    wanted.iter_mut().for_each(|file| file.work = (spent + work) as u32);
    Err(wanted)
}
