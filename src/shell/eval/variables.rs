//! What a shell process holds: variables, their exports, functions and options.
//!
//! Each has every value that it may hold once branches have met again. They are kept in a `store`, which can undo them.

use super::store::{Changes, Facet, Key, Store, Value, Values};
use crate::secrets;
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

/// What a variable holds that the command never set.
pub const INHERITED: Value = &[Partial::WORDS];
/// Past this many values, a variable keeps only what they have in common.
const MAX_VALUES: usize = 32;
/// A value past this many is taken to outlive its function, where its `local` may not have run.
const MAX_PRIVATE: usize = 64;
/// Only this many of the latest arrays of one element are told from strings.
const MAX_SHORT_ARRAYS: usize = 512;
const ON: Value = &[Partial::EMPTY];
const OFF: Value = &[];

/// The options of `set` and `shopt` that change what runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShellOption {
    AllExport,
    ErrExit,
    NoUnset,
    PipeFail,
    LastPipe,
    NoCaseMatch,
    // The rest are zsh's.
    /// An unquoted variable is split into words, as in bash.
    WordSplit,
    /// Arrays count from 0, and a bare name is the first element, as in bash.
    KshArrays,
    /// The text around an array is joined to each element.
    RcExpand,
    /// A function's changes to the options end with it.
    LocalOptions,
}

impl ShellOption {
    const COUNT: usize = Self::LocalOptions as usize + 1;

    /// Its name for `set -o` or `shopt`.
    pub fn name(self) -> &'static str {
        [
            "allexport",
            "errexit",
            "nounset",
            "pipefail",
            "lastpipe",
            "nocasematch",
            "shwordsplit",
            "ksharrays",
            "rcexpandparam",
            "localoptions",
        ][self as usize]
    }
}

#[derive(Debug)]
pub struct Variables<'a> {
    arena: &'a Bump,
    watchlist: &'a dyn Watchlist,
    store: Store<'a>,
    /// Every value held since a trap was first set, in whatever branch.
    held: Option<Changes<'a>>,
    /// The slot of each option that was ever set. `set -e` is looked at after every command.
    options: [Option<Key>; ShellOption::COUNT],
    /// Whether any drift was ever set. Most commands set none, and are spared looking it up.
    has_drift: bool,
    /// The values given to variables while they were surely local, each with the depth of their function.
    private: Vec<(Key, usize, Value<'a>)>,
    has_locals: bool,
    /// The arrays of one element, which zsh tells from a string.
    short_arrays: Vec<Value<'a>>,
    /// An empty list, kept for its room.
    scratch: Vec<Value<'a>>,
}

/// The state of a variable that a local one hides, and whose local that was.
#[derive(Debug)]
pub struct Hidden<'a> {
    state: [(Key, Values<'a>); 3],
    owner: (Key, Values<'a>),
}

/// The variables that only the shell's own commands change, and no unknown text is taken to.
fn is_structural(name: &str) -> bool {
    matches!(name, "PWD" | "IFS" | "HOME" | "BASH_SOURCE" | "@" | "0")
}

/// `None` stands for a switch that may be on or off.
fn switch(values: Values) -> Option<bool> {
    if let [only] = values { Some(!only.is_empty()) } else { None }
}

/// What runners may do with variables.
impl<'a> Variables<'a> {
    /// The variable as one word, with a hole where its values differ.
    pub fn text(&self, name: &str) -> Partial<'a> {
        self.common(self.get(name)).first().copied().unwrap_or_default()
    }

    /// Sets what a word of the command names: a variable, an element such as `a[1]`, or something unknown.
    pub fn set_named(&mut self, name: Partial<'a>, value: &[Partial<'a>]) {
        self.set_any_named(name, &[self.arena.alloc_slice_copy(value)]);
    }

    /// Exports a variable, or the function of that name. `None` says that it may or may not be exported.
    pub fn export(&mut self, name: &'a str, is_exported: Option<bool>) {
        self.set_switch(Facet::Export, name, is_exported);
    }

    /// The names that may be exported.
    pub fn exports(&self) -> Vec<&'a str> {
        self.store
            .all()
            .iter()
            .filter(|(key, _)| key.facet == Facet::Export)
            .map(|(key, _)| self.store.name(*key))
            .collect()
    }

    /// The variable's text in the environment of a program, where the command or its caller gives it one.
    pub fn in_environment(&self, name: &str) -> Option<Partial<'a>> {
        let text = Some(self.text(name)).filter(|text| !text.is_empty() && self.get(name) != [INHERITED])?;
        match switch(self.find(Facet::Export, name)) {
            Some(is_exported) => is_exported.then_some(text),
            None => Some(self.watchlist.made_from([text])),
        }
    }

    /// A variable's text as the rest of the walk may have it. A secret is a hole, so that it stays one wherever it goes.
    pub fn concealed(&self, name: &str, text: Partial<'a>) -> Partial<'a> {
        // `AUTH=(-H "…")` holds flags beside the secret.
        let is_flag = || {
            text.starts_with('-')
                && text.split(' ').next().is_some_and(|flag| flag.len() == 2 || flag.starts_with("--h"))
        };
        let is_secret = secrets::is_secret_name(name)
            && !is_flag()
            && text.known().is_none_or(|text| secrets::could_be_secret(text) && !self.watchlist.has_sign(text));
        if is_secret { self.watchlist.made_from([text]).merged(Partial::SECRET) } else { text }
    }
}

/// Reading and setting.
impl<'a> Variables<'a> {
    pub(super) fn new(arena: &'a Bump, watchlist: &'a dyn Watchlist) -> Self {
        Self {
            arena,
            watchlist,
            store: Store::default(),
            held: None,
            options: Default::default(),
            has_drift: false,
            private: Vec::new(),
            has_locals: false,
            short_arrays: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// What is known from outside the command.
    fn inherited(&self, facet: Facet, name: &str) -> Values<'a> {
        match (facet, name) {
            (Facet::Variable, "PWD") => &[&[Partial::START]],
            (Facet::Variable, "IFS" | "BASH_SOURCE") => &[&[Partial::EMPTY]],
            (Facet::Variable, "SHELL" | "BASH") => const { &[&[literal("bash")]] },
            (Facet::Variable, _) => match self.watchlist.inherited(name) {
                Some(text) => self.arena.alloc([&self.arena.alloc([text])[..]]),
                None => &[INHERITED],
            },
            (Facet::Drift, _) => &[],
            (Facet::Export, _) if name != "IFS" && self.inherited(Facet::Variable, name) != [INHERITED] => &[ON],
            (Facet::Export | Facet::Function | Facet::Option | Facet::Local, _) => &[OFF],
        }
    }

    fn find(&self, facet: Facet, name: &str) -> Values<'a> {
        self.store.find(facet, name).unwrap_or_else(|| self.inherited(facet, name))
    }

    pub(super) fn at(&self, key: Key) -> Values<'a> {
        self.store.at(key).unwrap_or_else(|| self.inherited(key.facet, self.store.name(key)))
    }

    /// The name of the variable whose values `key` holds, if it holds a variable's.
    pub(super) fn variable_of(&self, key: Key) -> Option<&'a str> {
        (key.facet == Facet::Variable).then(|| self.store.name(key))
    }

    fn put(&mut self, key: Key, values: Values<'a>) {
        let earlier = self.at(key);
        self.store.replace(key, earlier, values);
        self.held.iter_mut().for_each(|held| held.extend([(key, earlier), (key, values)]));
    }

    /// Lets a slot hold any of `values` and `more`.
    fn put_any(&mut self, key: Key, values: &[Value<'a>], more: &[Value<'a>]) {
        if let ([only], []) = (values, more) {
            return self.put(key, self.arena.alloc([*only]));
        }
        let mut distinct = std::mem::take(&mut self.scratch);
        for value in values.iter().chain(more) {
            if distinct.len() > MAX_VALUES
                || !distinct.iter().any(|known| std::ptr::eq(*known, *value) || known == value)
            {
                distinct.push(value);
            }
        }
        if distinct.len() > MAX_VALUES && key.facet != Facet::Function {
            distinct = vec![self.common(&distinct)];
        }
        self.put(key, self.arena.alloc_slice_copy(&distinct));
        distinct.clear();
        self.scratch = distinct;
    }

    /// Adds to the values that a slot may have.
    fn allow(&mut self, facet: Facet, name: &'a str, values: &[Value<'a>]) {
        let key = self.store.key(facet, name);
        self.put_any(key, self.at(key), values);
    }

    pub(super) fn get(&self, name: &str) -> Values<'a> {
        self.find(Facet::Variable, name)
    }

    pub(super) fn set(&mut self, name: &'a str, value: &[Partial<'a>]) {
        self.set_all(name, self.arena.alloc([&*self.arena.alloc_slice_copy(value)]));
    }

    /// Sets a variable to values that are already distinct.
    pub(super) fn set_all(&mut self, name: &'a str, values: Values<'a>) {
        let key = self.store.key(Facet::Variable, name);
        self.put(key, values);
        self.apply_modes(name);
    }

    /// Sets a variable to any one of `values`.
    pub(super) fn set_any(&mut self, name: &'a str, values: &[Value<'a>]) {
        let key = self.store.key(Facet::Variable, name);
        self.put_any(key, values, &[]);
        self.apply_modes(name);
    }

    pub(super) fn set_any_named(&mut self, name: Partial<'a>, values: &[Value<'a>]) {
        let whole = name.split_once('[').map_or(name, |(whole, _)| whole);
        match whole.known() {
            None => self.doubt_all(),
            Some(whole) if name == whole => self.set_any(whole, values),
            Some(whole) => self.set(whole, self.unknown(&[self.get(whole), values].concat())),
        }
    }

    /// What else follows from setting a variable.
    fn apply_modes(&mut self, name: &'a str) {
        if !matches!(name, "@" | "0") {
            if self.has_drift
                && let drift @ [_, ..] = self.find(Facet::Drift, name)
            {
                self.allow(Facet::Variable, name, drift);
            }
            if self.option(ShellOption::AllExport) != Some(false) {
                self.export(name, self.option(ShellOption::AllExport));
            }
        }
        if self.has_locals && name != "@" {
            self.note_privacy(name);
        }
    }

    fn note_privacy(&mut self, name: &'a str) {
        let key = self.store.key(Facet::Variable, name);
        let values = self.at(key);
        let depth = if let [only] = self.find(Facet::Local, name) { only.len() } else { 0 };
        self.private.retain(|(other, at, value)| *other != key || (*at < depth || !values.contains(value)));
        let room = if depth > 0 { MAX_PRIVATE - self.private.len() } else { 0 };
        self.private.extend(values.iter().take(room).map(|value| (key, depth, *value)));
    }

    fn set_switch(&mut self, facet: Facet, name: &'a str, is_on: Option<bool>) {
        let key = self.store.key(facet, name);
        self.put(key, is_on.map_or(&[OFF, ON], |is_on| if is_on { &[ON] } else { &[OFF] }));
    }

    pub(super) fn option(&self, option: ShellOption) -> Option<bool> {
        self.options[option as usize].map_or(Some(false), |key| switch(self.at(key)))
    }

    pub(super) fn set_option(&mut self, option: ShellOption, is_on: Option<bool>) {
        self.options[option as usize] = Some(self.store.key(Facet::Option, option.name()));
        self.set_switch(Facet::Option, option.name(), is_on);
    }

    /// Says that a value is an array, whatever its length.
    pub(super) fn note_array(&mut self, value: Value<'a>) {
        self.short_arrays.extend((value.len() == 1).then_some(value));
    }

    pub(super) fn is_array(&self, value: Value<'a>) -> bool {
        value.len() != 1 || self.short_arrays.iter().rev().take(MAX_SHORT_ARRAYS).any(|one| std::ptr::eq(*one, value))
    }

    pub(super) fn define(&mut self, name: &'a str, body: Option<usize>) {
        let key = self.store.key(Facet::Function, name);
        let Some(number) = body else { return self.put(key, &[OFF]) };
        self.put(key, self.arena.alloc([&*self.arena.alloc_slice_fill_copy(number + 1, Partial::EMPTY)]));
    }

    pub(super) fn may_undefine(&mut self, name: &'a str) {
        self.allow(Facet::Function, name, &[OFF]);
    }

    /// The number of each body that the function may have, and `None` if it may have none.
    pub(super) fn definitions(&self, name: &str) -> impl Iterator<Item = Option<usize>> + use<'a> {
        self.find(Facet::Function, name).iter().map(|value| value.len().checked_sub(1))
    }
}

/// Giving up on what is known.
impl<'a> Variables<'a> {
    /// The hole for text that is made from any of `values`.
    pub(super) fn made_from(&self, values: &[&[Partial<'a>]]) -> Partial<'a> {
        self.watchlist.made_from(values.iter().flat_map(|value| value.iter().copied()))
    }

    /// A value with any number of elements, made from `values`. Unlike [`INHERITED`], it is not taken to be empty.
    pub(super) fn unknown(&self, values: &[&[Partial<'a>]]) -> Value<'a> {
        self.arena.alloc([self.made_from(values), Partial::WORDS])
    }

    /// One value that covers all of `values`: the start they share, and then a hole.
    pub(super) fn common(&self, values: &[Value<'a>]) -> Value<'a> {
        let (first, others) = match values {
            [] => return &[],
            [only] => return only,
            [first, others @ ..] => (first, others),
        };
        let shared =
            (0..first.len()).take_while(|&at| others.iter().all(|other| other.get(at) == first.get(at))).count();
        let is_scalar = values.iter().all(|value| value.len() == 1);
        if is_scalar && shared == 0 && values.iter().all(|value| value[0].is_number()) {
            return &[Partial::NUMBERS];
        }
        let mut start = if is_scalar && shared == 0 { first[0] } else { Partial::EMPTY };
        for other in others.iter().filter(|_| is_scalar) {
            let length = start.bytes().zip(other[0].bytes()).take_while(|(a, b)| a == b).count();
            start = start.slice(..start.floor_char_boundary(length));
        }
        let rest = match self.watchlist.made_from(values.iter().flat_map(|value| value[shared..].iter().copied())) {
            Partial::UNKNOWN if start.is_empty() || start.contains(' ') => Partial::WORDS,
            rest => rest,
        };
        self.arena.alloc_slice_copy(&[&first[..shared], &[Partial::concat(self.arena, &[start, rest])]].concat())
    }

    /// Gives up on listing what a variable may hold, and keeps the start that its values share.
    pub(super) fn widen(&mut self, key: Key) {
        if let Facet::Variable | Facet::Drift = key.facet {
            let values = self.at(key);
            self.put_any(key, &[self.common(values), self.unknown(values)], &[]);
        }
    }

    /// Text that cannot be read has run in this shell, so any variable may or may not have changed.
    pub(super) fn doubt_all(&mut self) {
        for (key, values) in self.store.all() {
            if self.variable_of(key).is_some_and(|name| !is_structural(name)) && !values.contains(&INHERITED) {
                self.put_any(key, values, &[INHERITED]);
            }
        }
    }

    /// Makes each variable unknown, unless it holds a path or is tainted. Answers with the number of slots weighed.
    pub(super) fn forget_all_but_paths(&mut self) -> usize {
        let all = self.store.all();
        let is_kept = |text: &Partial| text.contains('/') || text.starts_unknown() || self.watchlist.is_tainted(*text);
        let is_forgotten = |(key, values): &&(Key, Values)| {
            self.variable_of(*key).is_some_and(|name| !is_structural(name))
                && !values.iter().copied().flatten().any(is_kept)
        };
        let keys: Vec<Key> = all.iter().filter(is_forgotten).map(|(key, _)| *key).collect();
        keys.into_iter().for_each(|key| self.put(key, &[INHERITED]));
        all.len() * 4
    }

    /// From now on the variable may hold one of `values`, whatever it is set to.
    pub(super) fn unsettle(&mut self, name: &'a str, values: Values<'a>) {
        self.has_drift = true;
        self.allow(Facet::Drift, name, values);
        self.allow(Facet::Variable, name, values);
    }

    /// Undoes [`Self::unsettle`], for a local variable that hides another.
    fn settle(&mut self, name: &'a str) {
        let key = self.store.key(Facet::Drift, name);
        self.restore(&[(key, &[])]);
    }
}

/// Scopes and branches.
impl<'a> Variables<'a> {
    /// A variable's whole state, for [`Self::restore`].
    pub(super) fn saved(&mut self, name: &'a str) -> [(Key, Values<'a>); 3] {
        [Facet::Variable, Facet::Export, Facet::Drift].map(|facet| {
            let key = self.store.key(facet, name);
            (key, self.at(key))
        })
    }

    /// Makes a variable local to the function that is `depth` calls deep. Answers with what it was before.
    pub(super) fn localize(&mut self, name: &'a str, depth: usize) -> Hidden<'a> {
        let (state, key) = (self.saved(name), self.store.key(Facet::Local, name));
        let hidden = Hidden { state, owner: (key, self.at(key)) };
        self.has_locals = true;
        self.put(key, self.arena.alloc([&*self.arena.alloc_slice_fill_copy(depth, Partial::EMPTY)]));
        self.settle(name);
        hidden
    }

    /// Ends the local variables of the function at `depth`. Answers with the number of values weighed.
    pub(super) fn unhide(&mut self, hidden: &[Hidden<'a>], depth: usize) -> usize {
        let mut weighed = self.private.len() / 16;
        for Hidden { state, owner } in hidden.iter().rev() {
            // On a path that never came to the `local`, what was assigned outlives the function.
            let (key, mut lasting) = (state[0].0, Vec::new());
            if self.at(owner.0).iter().any(|owner| owner.len() != depth) {
                let is_private = |value: &&Value| {
                    // By address, since a join keeps the first of two equal values, and that may not be the private one.
                    self.private
                        .iter()
                        .any(|(other, at, one)| (*other, *at) == (key, depth) && std::ptr::eq(*one, **value))
                };
                lasting.extend(self.at(key).iter().filter(|value| !is_private(value)));
                weighed += self.at(key).len() * (1 + self.private.len() / 8);
            }
            self.restore(state);
            self.restore(&[*owner]);
            if lasting.iter().any(|value| !state[0].1.contains(value)) {
                self.put_any(key, state[0].1, &lasting);
            }
        }
        self.private.retain(|(_, at, _)| *at < depth);
        weighed
    }

    pub(super) fn restore(&mut self, saved: &[(Key, Values<'a>)]) {
        for &(key, values) in saved.iter().rev() {
            let now = self.at(key);
            if !(std::ptr::eq(now, values) || (values.is_empty() && now.is_empty())) {
                self.put(key, values);
            }
        }
    }

    pub(super) fn mark(&self) -> usize {
        self.store.mark()
    }

    pub(super) fn since(&mut self, mark: usize) -> Changes<'a> {
        self.store.since(mark)
    }

    pub(super) fn rewind(&mut self, mark: usize) {
        self.store.rewind(mark);
    }

    /// Lets each slot hold what any of `branches` left in it. Answers with the number of values weighed.
    pub(super) fn join(&mut self, branches: &[&[(Key, Values<'a>)]]) -> usize {
        let mut keys = Vec::new();
        let mut gathered = Vec::<(usize, ArenaVec<Value>)>::with_capacity(branches.iter().map(|one| one.len()).sum());
        for (key, values) in branches.iter().copied().flatten() {
            let index = self.store.index_in(&mut keys, *key);
            if index == gathered.len() {
                gathered.push((0, ArenaVec::with_capacity_in(values.len() * 2, self.arena)));
            }
            let (count, all) = &mut gathered[index];
            *count += 1;
            // Branches mostly leave what the one before them did.
            if !all.ends_with(values) {
                all.extend_from_slice_copy(values);
            }
        }
        let mut weighed = 0;
        for (key, (count, values)) in keys.iter().zip(&gathered) {
            let now = self.at(*key);
            let untouched = if *count < branches.len() { now } else { &[] };
            weighed += count + untouched.iter().chain(values).map(|value| weight(value)).sum::<usize>();
            // A local variable is as it was once its function has returned, and need not be joined again further out.
            if values[..] != *now {
                self.put_any(*key, untouched, values);
            }
        }
        weighed
    }

    /// Starts keeping every value that is held, and answers with the place to give to [`Self::recall`].
    pub(super) fn hold(&mut self) -> usize {
        self.held.get_or_insert_default().len()
    }

    /// Lets each slot have any value that it has held since `place`. Answers with the number of values weighed.
    pub(super) fn recall(&mut self, place: usize) -> usize {
        let held = self.held.take().unwrap_or_default();
        let mut keys = Vec::new();
        held[place..].iter().for_each(|(key, _)| _ = self.store.index_in(&mut keys, *key));
        let now: Changes = keys.iter().map(|key| (*key, self.at(*key))).collect();
        let weighed = self.join(&[&now, &held[place..]]);
        self.held = Some(held);
        weighed
    }

    /// Enters a child shell, which may not see what was never exported. Answers with the number of values weighed.
    /// `may_share_functions` is for text that may hold a copy of one, as `bash -c "$(declare -f run); run"` does.
    pub(super) fn enter_process(&mut self, may_share_functions: bool) -> usize {
        let keeps_functions = may_share_functions || self.option(ShellOption::AllExport) != Some(false);
        let (all, mut private, mut reset) = (self.store.all(), Vec::new(), Vec::new());
        for &(key, values) in &all {
            match (key.facet, self.store.name(key)) {
                (Facet::Variable, "@" | "0") | (Facet::Export, _) => {}
                (Facet::Variable | Facet::Function, name) if switch(self.find(Facet::Export, name)) == Some(true) => {}
                (Facet::Function, name)
                    if !keeps_functions && switch(self.find(Facet::Export, name)) == Some(false) =>
                {
                    reset.extend((values != [OFF]).then_some((key, &[OFF][..])))
                }
                // The caller's environment may export a variable of the same name.
                (Facet::Variable | Facet::Function, name) => private.push((key, self.inherited(key.facet, name))),
                (Facet::Drift | Facet::Option | Facet::Local, name) => {
                    reset.push((key, self.inherited(key.facet, name)))
                }
            }
        }
        self.restore(&reset);
        all.len() + self.join(&[&private, &[]])
    }
}

/// A measure of the work that it takes to compare or copy a value.
pub fn weight(value: &[Partial]) -> usize {
    1 + value.iter().map(|element| 1 + element.len() / 64).sum::<usize>()
}
