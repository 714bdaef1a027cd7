//! What git would find in a folder: its configuration, its remotes and its branch.
//!
//! Everything comes from git's own files, read through the walk's [`Call`], and from what the command has done to them
//! so far. `discovery` finds the repository, `load` gathers its [`Config`] with `syntax` and `includes`, and `refs` reads
//! its branches and tags. `address` takes a remote's URL apart, with `ssh` for a host's aliases. An answer is unknown
//! until its files have been fetched, so each step asks at once for all that it may need.

mod address;
mod config;
mod discovery;
mod includes;
mod load;
mod refs;
mod ssh;
mod syntax;

use crate::shell::{Call, Partial};
pub use address::Address;
pub use config::Config;
use discovery::Folders;
pub use refs::RefKind;
use serde::{Deserialize, Serialize};

/// The most that is read of a configuration file, git's or ssh's.
const MAX_CONFIG: u32 = 256 * 1024;
/// The most that is read of a file that holds one path or one ref.
const MAX_POINTER: u32 = 4 * 1024;
/// The most that is read of `packed-refs`.
const MAX_PACKED_REFS: u32 = 1024 * 1024;

/// Why the remotes of a folder are not known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Uncertainty {
    /// The folder is not known, or no repository was found there.
    NotFound,
    /// The command makes the repository, or may change it, before this point.
    Changed,
    /// Some of the configuration cannot be read, or may or may not apply.
    Configuration,
    /// It depends on the hosts that the person is logged in to.
    Hosts,
}

/// The repository that a call runs in.
#[derive(Debug)]
pub struct Checkout<'a> {
    /// The call's own folder.
    folder: Partial<'a>,
    folders: Result<Folders<'a>, Uncertainty>,
    /// Where no repository is found, this still has the person's own settings.
    pub config: Config<'a>,
}

impl<'a> Checkout<'a> {
    pub fn find(call: &mut Call<'_, 'a>) -> Self {
        let folders = discovery::find(call);
        Self { folder: call.folder(), folders, config: load::config(call, folders) }
    }
}
