//! The programs in `data/publishers.tsv` with their rows from `data/publisher-commands.tsv`, whose headers explain them.

use crate::github::table::{API_OPERATIONS, COMMANDS, Command};
use crate::shell::flags::Flags;

/// What makes a text worth reading for a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    None,
    Name,
    /// Its name is an everyday word, or most of its commands are local.
    Verb,
}

#[derive(Debug)]
pub struct Publisher {
    pub hint: Hint,
    pub flags: Flags,
    pub has_go_flags: bool,
    pub rows: &'static [Row],
}

#[derive(Debug)]
pub struct Row {
    pub verbs: &'static str,
    pub conditions: &'static str,
    pub steps: &'static [Step],
}

#[derive(Debug)]
pub struct Step {
    pub action: Action,
    /// It does not depend on the program's settings, or on what the program finds.
    pub is_sure: bool,
    pub words: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Operation(&'static Command),
    Push,
    Api,
    Git,
    Unknown,
}

include!(concat!(env!("OUT_DIR"), "/publishers.rs"));

pub fn find(name: impl AsRef<[u8]>) -> Option<&'static Publisher> {
    let name = name.as_ref();
    let names = BY_INITIAL.get(usize::from(name.first()?.wrapping_sub(b'a')))?;
    names.iter().find(|(known, _)| known.as_bytes() == name).map(|(_, place)| &PUBLISHERS[*place])
}

impl Publisher {
    /// Whether a command that starts with this word may write.
    pub fn writes_with(&self, verb: &[u8]) -> bool {
        let first_verbs =
            self.rows.iter().filter(|row| !row.steps.is_empty()).filter_map(|row| row.verbs.split(' ').next());
        first_verbs.flat_map(|verbs| verbs.split('|')).any(|known| known.len() > 1 && known.as_bytes() == verb)
    }
}

/// Whether a text seems to run one of the programs, be it as shell text or as a list of strings.
pub fn is_hinted(text: &str) -> bool {
    /// Flags and their values may stand between a name and its verb.
    const VERB_WITHIN: usize = 4;
    let is_separator = |byte: &u8| !(byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    let mut words = text.as_bytes().split(is_separator).filter(|word| word.len() > 1);
    let mut before = &b""[..];
    while let Some(word) = words.next() {
        let is_hint = match find(word) {
            Some(publisher) if publisher.hint == Hint::Verb => {
                words.clone().take(VERB_WITHIN).any(|verb| publisher.writes_with(verb))
            }
            Some(publisher) => publisher.hint == Hint::Name,
            None => before == b"git" && find([b"git-", word].concat()).is_some(),
        };
        if is_hint {
            return true;
        }
        before = word;
    }
    false
}
