//! What the command has done to git repositories so far, which their files on disk do not show yet.

use crate::shell::Partial;

/// Any part of a change may have holes in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change<'a> {
    /// What is at this path is new, and may be a repository or a worktree.
    Created(Partial<'a>),
    /// This becomes the current branch.
    Branch(Partial<'a>),
    /// The same if a branch has this name, which may also be that of a tag, a commit or a file.
    CheckedOut(Partial<'a>),
    /// The ref with this full name is written.
    Ref(Partial<'a>),
    /// A key of git's configuration gets this value in place of any that it had.
    Setting { key: Partial<'a>, value: Partial<'a> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note<'a> {
    /// The folder in which the change was made.
    pub folder: Partial<'a>,
    pub change: Change<'a>,
    /// The walk is at a point that is reached only if the change succeeded.
    pub(super) is_certain: bool,
    /// The place in the text of the command that made it, if that command's success would prove it.
    pub(super) site: Option<usize>,
}
