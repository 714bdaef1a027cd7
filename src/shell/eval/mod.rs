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
mod library;
pub mod locate;
mod loops;
mod notes;
mod paths;
mod personal;
mod reader;
mod repeats;
pub mod scripts;
mod shell;
mod store;
mod tasks;
mod traps;
mod unread;
mod variables;
mod walk;
mod zsh;

use super::limits::{self, Budget, Stop};
use super::runners::shortcut::{self, Activity};
use super::slice::Aim;
use super::{Obstacle, Partial, Setting, Watcher, syntax};
use crate::api::guard::Wanted;
pub use builtins::{Builtin, change_folder, declares, expansion_option};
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
pub use library::Library;
pub use notes::{Change, Note};
pub use paths::{file_name, resolve};
pub use reader::Code;
pub use shell::Shell;
pub use tasks::{Sought, Task};

/// Walks `text`, and answers with the paths by which it ends.
/// Where files are wanted, what the watcher heard is incomplete: read them and walk again.
pub fn inspect(text: &str, setting: Setting, watcher: &mut dyn Watcher) -> Result<Flow, Vec<Wanted>> {
    let spent = setting.files.last().map_or(0, |file| file.wanted.work as usize);
    if spent < limits::WITHOUT_SIGN {
        if let Some(read) = read(text, setting, spent, Budget::until_sign(spent), watcher) {
            return read;
        }
        watcher.restart();
    }
    // Only a search leaves the work at just that figure. It goes on until its files are there.
    let spent = spent.max(limits::WITHOUT_SIGN);
    if spent == limits::WITHOUT_SIGN && !unread::is_suspect(text, setting, spent)? {
        return Ok(Flow::ANY);
    }
    read(text, setting, spent, Budget::after(spent), watcher).unwrap_or(Ok(Flow::ANY))
}

/// One reading, after others that spent `spent`. It has no answer if it ran out of work with some in reserve.
fn read(
    text: &str,
    setting: Setting,
    spent: usize,
    mut budget: Budget,
    watcher: &mut dyn Watcher,
) -> Option<Result<Flow, Vec<Wanted>>> {
    let arena = Bump::with_capacity(4096);
    let text = Partial::clean(&arena, text);
    let has_sign = setting.watchlist.has_sign(&text);
    if has_sign || !setting.takes_shortcuts {
        budget.extend();
    }
    let parsed = match syntax::parse_as(setting.dialect, &arena, text.as_str(), 0, &mut budget) {
        Ok(parsed) => parsed,
        Err(Stop::Work) if budget.has_reserve() => return None,
        Err(stop) => return Some(past_limit(text, stop, has_sign, setting, watcher)),
    };
    let is_tainted = has_sign || parsed.has_escapes;
    let is_personal = |profile| personal::is_named_in(&parsed, profile, setting.watchlist, &arena);
    let is_plain = setting.takes_shortcuts && !is_tainted && !setting.profile.is_some_and(is_personal);
    let activity = is_plain.then(|| shortcut::activity(&arena, &parsed, setting.watchlist));
    if activity == Some(Activity::None) {
        return Some(Ok(Flow::ANY));
    }
    let tree = &*arena.alloc(parsed.tree);
    let is_of_interest = !is_plain || scripts::is_of_interest(setting.watchlist, text);
    if is_of_interest {
        budget.extend();
    }
    let mut aim = if is_of_interest { Aim::Everything } else { Aim::Scripts };
    let (shell, walked) = loop {
        let mut shell = Shell::new(&arena, setting, budget, &mut *watcher);
        (shell.is_tainted, shell.is_suspect, shell.aim) = (is_tainted, is_tainted, aim);
        personal::enter(&mut shell, setting.profile);
        shell.context.is_alone = activity == Some(Activity::OneCommand);
        let walked = jumps::catch(&mut shell, Jump::Exit, &mut |shell| walk::node(shell, tree));
        if !(shell.has_left_out && (shell.aim == Aim::Everything || shell.is_tainted)) {
            break (shell, walked);
        }
        (aim, budget) = (Aim::Everything, shell.budget);
        watcher.restart();
    };
    if walked == Err(Stop::Work) && shell.budget.has_reserve() {
        return None;
    }
    let work = shell.budget.spent() + shell.files.detail_work;
    // A file that would only add detail is not worth a reading that might run out of work.
    let can_do_without = !shell.files.disk.is_needed && Budget::after(spent + work).left() < work * 2;
    let (flow, is_suspect, mut wanted) = (shell.flow, shell.is_suspect, shell.files.into_wanted());
    // With the work used up, another reading would get no further.
    if wanted.is_empty() || can_do_without || walked == Err(Stop::Work) {
        return Some(walked.map_or_else(|stop| past_limit(text, stop, is_suspect, setting, watcher), |()| Ok(flow)));
    }
    let spent = spent + work + usize::from(spent + work == limits::WITHOUT_SIGN);
    wanted.iter_mut().for_each(|file| file.work = spent as u32);
    Some(Err(wanted))
}

/// Ends a reading that did not get through: with a doubt, if there is a sign in the command or in a script that it names.
fn past_limit(
    text: Partial,
    stop: Stop,
    is_suspect: bool,
    setting: Setting,
    watcher: &mut dyn Watcher,
) -> Result<Flow, Vec<Wanted>> {
    // The readings that only bring more files to search have no work left, and so come straight here.
    if is_suspect || unread::is_suspect(&text, setting, limits::TOTAL_BUDGET)? {
        watcher.doubt(Obstacle::Unread(stop));
    }
    Ok(Flow::ANY)
}
