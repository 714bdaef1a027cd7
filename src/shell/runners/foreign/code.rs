//! Code in another language, and the ways of reading one of its calls.
//!
//! A *reading* takes one caller for each function whose parameters matter, and one choice among the values that a name
//! may have. `expression` and `variables` work out the values within a reading.

use super::imports::Module;
use super::outline::{Invocation, Outline, Span};
use super::reach;
use super::tokens::Token::{self, Line, Mark, Name, Text};
use super::tokens::{Language, TEMPLATE, Tokenizer};
use super::value::Value;
use crate::shell::{Partial, Watchlist};
use bumpalo::Bump;

/// Through how many helpers an argument is followed.
const MAX_HELPERS: usize = 4;
/// The work on one call after which no more callers are looked for.
const WORK_PER_CALL: usize = 80_000;
/// The work on one reading after which its values are unknown.
const WORK_PER_READING: usize = 12_000;
/// The most values of a name that are tried.
pub const MAX_CHOICES: usize = 32;
/// Calls on these are of a library, even where the code has a function of the same name.
const LIBRARIES: [&str; 10] =
    ["octokit", "subprocess", "os", "requests", "httpx", "axios", "session", "child_process", "cp", "JSON"];

/// Whether a name holds one of these words, in any case.
pub fn holds_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    words.iter().any(|word| name.contains(word))
}

/// A command that the code may start, or a request that it may send.
#[derive(Debug, PartialEq)]
pub struct Launch<'a> {
    pub argv: Vec<Partial<'a>>,
    /// It is the one before it again, for other values of its variables.
    pub is_alternative: bool,
}

#[derive(Debug)]
pub struct Code<'a> {
    pub arena: &'a Bump,
    pub(super) watchlist: &'a dyn Watchlist,
    pub(super) outline: Outline<'a>,
    /// The path of each file, which is empty for code that has none.
    pub(super) paths: Vec<Partial<'a>>,
    is_reached: Vec<bool>,
    /// The strings that have been a part of some value.
    pub(super) is_used: Vec<bool>,
    /// Those of them that the present reading was the first to use.
    pub(super) newly_used: Vec<usize>,
    /// The work that is left. At `reading_floor`, every value is unknown.
    pub(super) work: usize,
    /// With less work left than this, the call that is being read has had its share.
    floor: usize,
    reading_floor: usize,
    pub(super) depth: usize,
    /// The functions that this reading has a caller for, each with the arguments of that call.
    pub(super) callers: Vec<(usize, Span)>,
    /// A function whose parameter was asked for, and that has no caller yet.
    pub(super) wanted: Option<usize>,
    pub(super) choice: usize,
    pub(super) choices: usize,
    found: Vec<Launch<'a>>,
    /// Whether another choice for the same callers has found something.
    has_added: bool,
}

impl<'a> Code<'a> {
    /// The first of `files` is run, and imports the others.
    pub(super) fn new(
        arena: &'a Bump,
        watchlist: &'a dyn Watchlist,
        language: Language,
        files: &[Module<'a>],
        work: usize,
    ) -> Self {
        let (mut tokenizer, mut starts) = (Tokenizer::new(arena, language), Vec::new());
        for file in files {
            starts.push(tokenizer.tokens.len());
            tokenizer.add_file(file.code);
        }
        let outline = Outline::new(language, tokenizer.tokens, starts);
        let (is_reached, is_used) = (reach::reached(&outline), vec![false; outline.tokens.len()]);
        let (depth, callers, wanted, choice, choices, found) = Default::default();
        Self {
            arena,
            watchlist,
            outline,
            paths: files.iter().map(|file| file.path).collect(),
            is_reached,
            is_used,
            newly_used: Vec::new(),
            work,
            floor: 0,
            reading_floor: 0,
            depth,
            callers,
            wanted,
            choice,
            choices,
            found,
            has_added: false,
        }
    }

    /// Pays for some work, and answers whether there is any left.
    pub fn afford(&mut self, units: usize) -> bool {
        self.work = self.work.saturating_sub(units);
        self.work > self.reading_floor
    }

    /// Runs `read` on the share of work that one reading has.
    pub(super) fn within_share<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.reading_floor = self.work.saturating_sub(WORK_PER_READING);
        let answer = read(self);
        self.reading_floor = 0;
        answer
    }

    pub fn is_python(&self) -> bool {
        self.outline.language == Language::Python
    }

    pub(super) fn mark_used(&mut self, at: usize) {
        if !std::mem::replace(&mut self.is_used[at], true) {
            self.newly_used.push(at);
        }
    }

    /// The reading has come to nothing, so its strings are still unaccounted for.
    pub(super) fn take_back_used(&mut self) {
        self.newly_used.drain(..).for_each(|at| self.is_used[at] = false);
    }

    /// The calls that may run.
    pub fn calls(&self) -> Vec<Invocation<'a>> {
        self.outline.calls.iter().filter(|call| self.is_reached[call.at]).cloned().collect()
    }

    /// Every name in the code, and the start of every string.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.outline.tokens.iter().filter_map(|token| match token {
            Name(name) => Some(*name),
            Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The strings that may run, each with its place. One with values in it is given up to the first.
    pub fn strings(&self) -> Vec<(usize, Partial<'a>)> {
        let string = |(at, token): (usize, &Token<'a>)| match *token {
            Text(text) if self.is_reached[at] => {
                Some((at - usize::from(self.outline.before(at) == Mark(TEMPLATE)), text))
            }
            _ => None,
        };
        self.outline.tokens.iter().enumerate().filter_map(string).collect()
    }

    /// Whether the string here is handed on, or stored under a name that holds one of `names`, and has been no part of any
    /// value so far.
    pub fn is_stray(&self, at: usize, names: &[&str]) -> bool {
        let is_listed =
            |open: usize| self.outline.tokens[open] == Mark(b'[') || self.outline.before(open) == Name("in");
        let is_for_other = match (self.outline.back(at, 2), self.outline.before(at)) {
            (Name(key), Mark(b':' | b'=')) => !holds_any(key, names),
            (Text(key), Mark(b':')) => !holds_any(&key, names),
            _ => false,
        };
        !self.is_used[at]
            && !is_for_other
            && matches!(self.outline.before(at), Mark(b':' | b'=' | b'(' | b','))
            && !self.opener(at).is_some_and(is_listed)
    }

    /// The bracket that a place is in, if that is near.
    pub(super) fn opener(&self, mut at: usize) -> Option<usize> {
        for _ in 0..64 {
            at = at.checked_sub(1)?;
            match self.outline.partners[at] {
                partner if partner > at => return Some(at),
                partner => at = partner,
            }
        }
        None
    }

    /// The function of the code's own that a call is of.
    pub fn callee(&self, call: &Invocation) -> Option<usize> {
        let outline = &self.outline;
        let name = if call.path[0] == "new" { call.path[1] } else { call.path[0] };
        let all = &outline.names.get(name).filter(|_| !LIBRARIES.contains(&call.path[1]))?.functions;
        let others = all.iter().copied().filter(|one| !outline.functions[*one].body.contains(&call.at));
        let is_near = |one: &usize| outline.file_of(outline.functions[*one].body.start) == outline.file_of(call.at);
        let is_alike = |one: &usize| outline.functions[*one].is_method != call.path[1].is_empty();
        others.min_by_key(|one| (!is_alike(one), !is_near(one)))
    }

    /// What the call is made on, as `repo` in `repo.delete()`.
    pub fn receiver(&mut self, call: &Invocation) -> Value<'a> {
        let (outline, mut start) = (&self.outline, call.at);
        while outline.before(start) == Mark(b'.') && start > 1 {
            start -= 2;
            while matches!(outline.token(start), Mark(b')' | b']')) && outline.partners[start] < start {
                start = outline.partners[start];
                let is_applied = matches!(outline.before(start), Name(_) | Mark(b')' | b']'));
                start = start.saturating_sub(usize::from(is_applied));
            }
        }
        if start == call.at { Value::Nothing } else { self.value(start..call.at - 1) }
    }

    /// The name that a call's first argument starts with.
    pub fn first_name(&self, call: &Invocation) -> Option<&'a str> {
        if let Name(name) = self.outline.token(call.arguments.start) { Some(name) } else { None }
    }

    /// The string that a call's first argument starts with.
    pub fn first_text(&self, call: &Invocation) -> Option<Partial<'a>> {
        let start = call.arguments.start + usize::from(self.outline.token(call.arguments.start) == Mark(TEMPLATE));
        if let Text(text) = self.outline.token(start) { Some(text) } else { None }
    }

    pub fn arguments(&mut self, call: &Invocation) -> Value<'a> {
        Value::List(self.entries(call.arguments.clone(), false))
    }

    /// The text of the expression that starts with the string here.
    pub fn text_at(&mut self, at: usize) -> Partial<'a> {
        let value = self.value(self.outline.expression(at, false));
        self.text(value)
    }

    /// Whether this reading lacks a parameter's value because nothing calls the function by name.
    pub fn is_uncalled(&self) -> bool {
        self.wanted.is_some() && self.may_add_caller()
    }

    fn may_add_caller(&self) -> bool {
        self.callers.len() < MAX_HELPERS && self.work > self.floor
    }

    /// Lists a command or a request as found by this reading.
    pub fn add(&mut self, argv: Vec<Partial<'a>>) {
        if self.afford(self.found.len() + argv.len() * 8) && self.found.iter().all(|known| known.argv != argv) {
            self.found
                .push(Launch { argv, is_alternative: std::mem::replace(&mut self.has_added, true) && self.choice > 0 });
        }
    }

    pub(super) fn take_found(&mut self) -> Vec<Launch<'a>> {
        std::mem::take(&mut self.found)
    }

    /// Goes through the readings of the code at a place. `read` works out what it needs, and answers with nothing if
    /// no caller could make that matter. `keep` is given each answer that no caller can add to.
    pub fn readings<T>(
        &mut self,
        at: usize,
        read: &dyn Fn(&mut Self) -> Option<T>,
        keep: &mut dyn FnMut(&mut Self, T),
    ) {
        let mut answer = None;
        self.floor = self.work.saturating_sub(WORK_PER_CALL);
        self.each_reading(at, &mut |code, is_final| match is_final {
            false => {
                answer = read(code);
                answer.is_some()
            }
            true => answer.take().map(|answer| keep(code, answer)).is_some(),
        });
    }

    fn each_reading(&mut self, at: usize, step: &mut dyn FnMut(&mut Self, bool) -> bool) {
        let (mut choice, mut choices) = (0, 1);
        self.has_added = false;
        while choice < choices && (choice < 2 || self.work > self.floor) && self.afford(20) {
            (self.choice, self.choices, self.wanted) = (choice, 1, None);
            self.newly_used.clear();
            let matters = self.within_share(|code| step(code, false) && !code.is_ruled_out(at));
            (choice, choices) = (choice + 1, choices.max(self.choices));
            let callers = match self.wanted.filter(|_| matters && self.may_add_caller()) {
                Some(function) => self.callers_of(function),
                None => Vec::new(),
            };
            if matters && callers.is_empty() {
                step(self, true);
            } else if matters {
                self.take_back_used();
                for caller in callers {
                    self.callers.push(caller);
                    self.each_reading(at, step);
                    self.callers.pop();
                }
                // Those readings have been through every choice.
                break;
            }
        }
        (self.choice, self.wanted) = (0, None);
    }

    fn callers_of(&mut self, function: usize) -> Vec<(usize, Span)> {
        self.afford(self.outline.calls.len() / 8);
        let name = self.outline.functions[function].name;
        let named = self.outline.calls.iter().filter(|call| call.path[usize::from(call.path[0] == "new")] == name);
        let callers = named.filter(|call| self.is_reached[call.at] && self.callee(call) == Some(function));
        callers.map(|call| (function, call.arguments.clone())).collect()
    }

    /// Whether the `if` or the loop just around a place surely skips it, for the arguments of this reading's callers.
    pub(super) fn is_ruled_out(&mut self, at: usize) -> bool {
        if self.callers.is_empty() {
            return false;
        }
        let outline = &self.outline;
        let mut lines = (at.saturating_sub(200)..at).rev().filter_map(|at| match outline.tokens[at] {
            Line(depth) => Some((at + 1, depth)),
            _ => None,
        });
        let Some((own, depth)) = lines.next() else { return false };
        let is_header = |at: usize| matches!(outline.token(at), Name("if" | "elif" | "for"));
        let outer = lines.find(|(_, outer)| *outer < depth).map(|(at, _)| at);
        let header = Some(own)
            .filter(|own| is_header(*own) && outline.after(own + 1) <= at && outline.language == Language::JavaScript);
        let Some(header) = header.or(outer.filter(|at| is_header(*at))) else { return false };
        let mut test = match outline.language {
            Language::JavaScript => outline.inside(header + 1),
            _ => outline.expression(header + 1, true),
        };
        test.end = outline.tokens.len().min(test.end - usize::from(outline.before(test.end) == Mark(b':')));
        if outline.token(header) == Name("for") {
            let Some(word) = outline.top(test.clone()).find(|at| matches!(outline.tokens[*at], Name("in" | "of")))
            else {
                return false;
            };
            test.start = word + 1;
        }
        let wanted = self.wanted;
        let truth = self.truth(test);
        self.wanted = wanted;
        truth == Some(false)
    }
}
