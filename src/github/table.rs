//! The catalogue of operations, compiled from `data/`: gh's commands, those that gh lacks, and the API's forms of each.

use crate::shell::flags::Flags;

/// What a command of gh does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Read,
    Local,
    Write,
    /// A write that reaches far, though it can be reversed.
    Drastic,
    Destructive,
    /// Runs other code with the person's login.
    Opaque,
    /// Runs an extension, even with `--help`.
    Extension,
}

/// What an operation is done to, and so what its first operand names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    PullRequest,
    Issue,
    Branch,
    /// Something else in a repository, which `--repo` names.
    Repository,
    /// A repository, which the operand names.
    RepositoryOperand,
    /// Something outside any repository, such as a gist or a key.
    Other,
}

/// An operation's sentence in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sentence {
    pub place: usize,
    /// The operands and flags that it mentions, each with whether it shows the value. No others are kept.
    pub details: &'static [(&'static str, bool)],
}

/// A command of gh, or an operation that is named in the same style.
#[derive(Debug)]
pub struct Command {
    pub name: &'static str,
    pub kind: Kind,
    /// The kind while a flag is given (`--web=read` in the table), or with `None`, while no operand is (`!0=local`).
    pub exceptions: &'static [(Option<&'static str>, Kind)],
    pub subject: Subject,
    /// The link that it prints when it is done, with `N` for its target's number.
    pub link: &'static str,
    pub sentence: Option<Sentence>,
    pub flags: Flags,
}

/// A REST write.
#[derive(Debug, PartialEq)]
pub struct Route {
    /// The first segment of its path, or the first after the repository. The table is sorted by this.
    pub area: &'static str,
    pub method: &'static str,
    pub path: &'static str,
    /// How many parts its path has.
    pub length: u8,
    /// Its operation id, such as `pulls/merge`.
    pub id: &'static str,
}

/// A row of `data/forms.tsv`.
#[derive(Debug)]
pub struct Form {
    pub conditions: &'static [&'static str],
    /// It accounts only for its own fields, so the rows after it are tried too.
    pub is_partial: bool,
    /// None where the call only reads.
    pub command: Option<&'static Command>,
    pub arguments: &'static [&'static str],
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The release of gh that the table describes.
pub const GH_VERSION: &str = "2.102.0";

include!(concat!(env!("OUT_DIR"), "/operations.rs"));

/// The command with this name or built-in alias.
pub fn command(spelling: &str) -> Option<&'static Command> {
    SPELLINGS.binary_search_by_key(&spelling, |(name, _)| name).ok().map(|at| &COMMANDS[SPELLINGS[at].1])
}

/// The same, or an operation that gh has no command for.
pub fn operation(spelling: &str) -> Option<&'static Command> {
    command(spelling).or_else(|| API_OPERATIONS.iter().find(|operation| operation.name == spelling))
}

/// The places in [`FORMS`] of the rows for a REST operation id, a mutation or a tool, if that name is known.
pub fn forms(name: &str) -> Option<&'static [u16]> {
    FORMS_BY_NAME.binary_search_by_key(&name, |(name, _)| name).ok().map(|at| FORMS_BY_NAME[at].1)
}

/// The commands in a group, such as `pr` or `cs ports`.
pub fn under(group: &str) -> impl Iterator<Item = &'static Command> {
    let rest = &SPELLINGS[SPELLINGS.partition_point(|(name, _)| *name <= group)..];
    let is_inside = move |name: &str| name.strip_prefix(group).is_some_and(|rest| rest.starts_with(' '));
    rest.iter().take_while(move |(name, _)| is_inside(name)).map(|(_, at)| &COMMANDS[*at])
}

impl Command {
    pub fn may_write(&self) -> bool {
        !matches!(self.kind, Kind::Read | Kind::Local)
    }

    /// The flags that make it hard to undo, without their dashes.
    pub fn grave_flags(&self) -> impl Iterator<Item = &'static str> {
        self.exceptions
            .iter()
            .filter(|(_, kind)| matches!(kind, Kind::Drastic | Kind::Destructive))
            .filter_map(|(flag, _)| *flag)
    }
}
