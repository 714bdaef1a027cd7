//! The walk's contract with its caller: a [`Watchlist`] says what to look for, and a [`Watcher`] hears what is found.
//!
//! A *sign* is text that suggests a watched program may run, such as its name. Text is *tainted* if it has a sign, or is
//! unknown and made from text that had one. The walk guesses and doubts only where there is taint.
//!
//! A *hint* is weaker: it suggests a run that should be heard of, but is not worth a doubt. Text with one is followed as
//! far as it can be read, and taints nothing.

use super::limits::Stop;
use super::{Call, Code, Partial, PartialBuf};
use std::fmt::Debug;

/// What is watched for. Programs are given by their [`program_name`](super::program_name).
pub trait Watchlist: Debug {
    /// Whether the watcher is told of each run of this program.
    fn watches(&self, program: &str) -> bool;
    /// What a watched program's name means among another program's arguments, going by the `args` after it.
    fn mention(&self, program: &str, args: &[Partial]) -> Mention;
    /// Which of the many runs of git the watcher is told of.
    fn watches_git_command(&self, subcommand: &str) -> bool;
    /// Whether a run of a watched program is of no interest, whatever the holes in its arguments stand for.
    fn only_reads(&self, program: &str, args: &[Partial]) -> bool;
    /// Whether a watched program is of interest only with a sign, a marker, or a variable that [`Self::inherited`] knows.
    fn needs_sign(&self, program: &str) -> bool;
    /// Whether the text has a *marker*: no sign, but something that makes a run of such a program of interest.
    fn has_marker(&self, text: &str) -> bool;
    /// The watched programs that a sign names. Code in another language often wraps these in a helper.
    fn main_programs(&self) -> &'static [&'static str];
    /// The watched program that a command would be, given its arguments and whether its unknown name is tainted.
    fn suspect(&self, args: &[Partial], is_tainted: bool) -> &'static str;
    /// A command that has the watcher look at the files which it needs for most others.
    fn typical_command(&self) -> &'static str;
    fn has_sign(&self, text: &str) -> bool;
    /// Whether text with a sign is only an address. What is made from it may be another address, but is no command.
    fn is_address(&self, text: &str) -> bool;
    /// Whether a script seems to run a watched program that has no sign of its own, and that writes.
    fn runs_writer(&self, text: &str) -> bool;
    /// Whether the text has a hint or a sign.
    fn has_hint(&self, text: &str) -> bool;
    /// What a variable is taken to hold where the command does not set it.
    fn inherited(&self, variable: &str) -> Option<Partial<'static>>;
    /// What a watched program prints.
    fn output(&self, program: &str, args: &[Partial]) -> Partial<'static>;
    /// The arguments that name files which a watched program writes.
    fn saved_files<'a>(&self, args: &[Partial<'a>]) -> Vec<Partial<'a>>;
    /// Adds to code in another language, which has a hint, what it does by itself of a watched program's work.
    fn find_requests(&self, code: &mut Code) -> Requests;
}

#[derive(Debug)]
pub struct Requests {
    /// The name under which the watcher is told of each.
    pub program: &'static str,
    /// There seem to be others, which could not be made out.
    pub has_unread: bool,
}

impl dyn Watchlist + '_ {
    pub fn is_tainted(&self, text: Partial) -> bool {
        text.has_taint() || self.has_sign(&text)
    }

    /// Whether words have a hint when they are read as one line.
    pub fn has_hint_in(&self, words: &[Partial]) -> bool {
        self.has_hint(&words.iter().fold(String::new(), |line, word| line + " " + word))
    }

    /// Whether text that a program may run should be tried as a command.
    pub fn is_worth_following(&self, text: Partial) -> bool {
        text.has_taint() || self.has_hint(&text)
    }

    /// Unknown text that is made from `sources`, and so keeps their taint and their secrets.
    pub fn made_from<'a>(&self, sources: impl IntoIterator<Item = Partial<'a>>) -> Partial<'static> {
        sources.into_iter().fold(Partial::UNKNOWN, |made, source| self.absorb(made, source))
    }

    fn absorb(&self, made: Partial<'static>, source: Partial) -> Partial<'static> {
        let origin = || if self.is_address(&source) { Partial::ANSWER } else { Partial::TAINTED };
        let made = if self.has_sign(&source) { made.merged(origin()) } else { made };
        if source.is_known() { made } else { made.merged(source) }
    }
}

/// How likely it is that a watched program runs, where its name is only an argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mention {
    /// It is as likely to be a package or a branch.
    Name,
    /// It is worth a guess where there is taint.
    MayRun,
    Runs,
}

/// Hears of each run of a watched program.
pub trait Watcher {
    /// Answers with the shell text that the program would run in turn, if any.
    fn call(&mut self, call: &mut Call) -> Option<Handoff>;
    /// Something tainted could not be followed.
    fn doubt(&mut self, doubt: Obstacle);
    /// The command is walked again from its start, so what has been heard is void.
    fn restart(&mut self);
}

/// Why the walk cannot tell whether a watched program runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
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
#[derive(Debug)]
pub struct Handoff {
    pub text: PartialBuf,
    pub args: Vec<PartialBuf>,
}
