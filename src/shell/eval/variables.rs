//! What a shell process holds: variables, their exports, functions and options.
//!
//! Each has every value that it may hold once branches have met again. Every change leaves a trail, so that a branch
//! or a subshell can be undone.

use crate::shell::{Watchlist, hole};
use bumpalo::Bump;
use std::collections::BTreeMap;

/// One value: an array's elements, or a single one.
pub type Value<'a> = &'a [&'a str];
pub type Values<'a> = &'a [Value<'a>];
/// What one branch left in each thing that it set.
pub type Changes<'a> = Vec<(Key<'a>, Values<'a>)>;

/// What a variable holds that the command never set.
pub const INHERITED: Value = &[hole::MANY];
/// Past this many values, a variable keeps only what they have in common.
const MAX_VALUES: usize = 32;
const ON: Value = &[""];
const OFF: Value = &[];

/// The options of `set` and `shopt` that change what runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShellOption {
    AllExport,
    ErrExit,
    NoUnset,
    PipeFail,
    LastPipe,
    NoCaseMatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Variable(&'a str),
    Export(&'a str),
    /// What a variable may turn into at any moment, because a trap or an attribute changes it.
    Drift(&'a str),
    /// The number of the body in force.
    Function(&'a str),
    Option(ShellOption),
}

#[derive(Debug)]
pub struct Variables<'a> {
    arena: &'a Bump,
    watchlist: &'a dyn Watchlist,
    values: BTreeMap<Key<'a>, Values<'a>>,
    /// The earlier value of everything set.
    trail: Changes<'a>,
    /// Every value held since a trap was first set, in whatever branch.
    held: Option<Changes<'a>>,
    /// Whether any option or drift was ever set. Most commands set none, and are spared looking them up.
    has_modes: bool,
}

/// The variables that only the shell's own commands change, and no unknown text is taken to.
fn is_structural(name: &str) -> bool {
    matches!(name, "PWD" | "IFS" | "HOME" | "BASH_SOURCE" | "@" | "0")
}

impl<'a> Variables<'a> {
    pub fn new(arena: &'a Bump, watchlist: &'a dyn Watchlist) -> Self {
        Self { arena, watchlist, values: BTreeMap::new(), trail: Vec::new(), held: None, has_modes: false }
    }

    /// What is known from outside the command.
    fn inherited(&self, key: Key) -> Values<'a> {
        match key {
            Key::Variable("PWD") => &[&[hole::START]],
            Key::Variable("IFS" | "BASH_SOURCE") => &[&[""]],
            Key::Variable("SHELL" | "BASH") => &[&["bash"]],
            Key::Variable(name) => match self.watchlist.inherited(name) {
                Some(text) => self.arena.alloc([&self.arena.alloc([text])[..]]),
                None => &[INHERITED],
            },
            Key::Drift(_) => &[],
            Key::Export(name) if name != "IFS" && self.inherited(Key::Variable(name)) != [INHERITED] => &[ON],
            Key::Export(_) | Key::Function(_) | Key::Option(_) => &[OFF],
        }
    }

    pub fn at(&self, key: Key) -> Values<'a> {
        self.values.get(&key).copied().unwrap_or_else(|| self.inherited(key))
    }

    pub fn put(&mut self, key: Key<'a>, values: Values<'a>) {
        let earlier = self.values.insert(key, values).unwrap_or_else(|| self.inherited(key));
        self.trail.push((key, earlier));
        self.held.iter_mut().for_each(|held| held.extend([(key, earlier), (key, values)]));
    }

    fn put_any(&mut self, key: Key<'a>, values: impl IntoIterator<Item = Value<'a>>) {
        let mut distinct: Vec<Value> = Vec::new();
        for value in values {
            if distinct.len() > MAX_VALUES || !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        if distinct.len() > MAX_VALUES && !matches!(key, Key::Function(_)) {
            distinct = vec![self.common(&distinct)];
        }
        self.put(key, self.arena.alloc_slice_copy(&distinct));
    }

    /// Adds to the values that `key` may have.
    fn allow(&mut self, key: Key<'a>, values: &[Value<'a>]) {
        self.put_any(key, self.at(key).iter().chain(values).copied());
    }

    pub fn get(&self, name: &str) -> Values<'a> {
        self.at(Key::Variable(name))
    }

    /// The variable as one word, with a hole where its values differ.
    pub fn text(&self, name: &str) -> &'a str {
        self.common(self.get(name)).first().copied().unwrap_or_default()
    }

    pub fn set_all(&mut self, name: &'a str, values: Values<'a>) {
        self.put(Key::Variable(name), values);
        self.assigned(name);
    }

    pub fn set(&mut self, name: &'a str, value: &[&'a str]) {
        self.set_all(name, self.arena.alloc([&*self.arena.alloc_slice_copy(value)]));
    }

    /// Sets a variable to any one of `values`.
    pub fn set_any(&mut self, name: &'a str, values: impl IntoIterator<Item = Value<'a>>) {
        self.put_any(Key::Variable(name), values);
        self.assigned(name);
    }

    /// What else follows from setting `name`, which may be `a[1]` or not be known at all.
    fn assigned(&mut self, name: &'a str) {
        let whole = name.split('[').next().unwrap_or(name);
        if !hole::is_known(whole) {
            self.doubt_all();
        } else if whole != name {
            let element = self.text(name);
            self.forget(whole, element);
        } else if self.has_modes && !matches!(name, "@" | "0") {
            if let drift @ [_, ..] = self.at(Key::Drift(name)) {
                self.allow(Key::Variable(name), drift);
            }
            if self.option(ShellOption::AllExport) != Some(false) {
                self.export(name, self.option(ShellOption::AllExport));
            }
        }
    }

    /// Makes a variable unknown: something has changed it, perhaps with the help of `source`.
    pub fn forget(&mut self, name: &'a str, source: &'a str) {
        self.set(name, self.unknown(self.get(name).iter().flat_map(|value| value.iter().copied()).chain([source])));
    }

    /// A value with any number of elements, made from `sources`. Unlike [`INHERITED`], it is not taken to be empty.
    pub fn unknown(&self, sources: impl IntoIterator<Item = &'a str>) -> Value<'a> {
        self.arena.alloc([self.watchlist.made_from(sources), hole::MANY])
    }

    /// Gives up on listing what a variable may hold, and keeps the start that its values share.
    pub fn widen(&mut self, key: Key<'a>) {
        if let Key::Variable(_) | Key::Drift(_) = key {
            let values = self.at(key);
            let covers_all = self.unknown(values.iter().flat_map(|value| value.iter().copied()));
            self.put_any(key, [self.common(values), covers_all]);
        }
    }

    /// Text that cannot be read has run in this shell, so any variable may or may not have changed.
    pub fn doubt_all(&mut self) {
        let is_doubted = |(key, values): &(&Key, &Values)| {
            matches!(key, Key::Variable(name) if !is_structural(name)) && !values.contains(&INHERITED)
        };
        let doubted: Vec<Key> = self.values.iter().filter(is_doubted).map(|(key, _)| *key).collect();
        doubted.into_iter().for_each(|key| self.allow(key, &[INHERITED]));
    }

    /// From now on the variable may hold one of `values`, whatever it is set to.
    pub fn unsettle(&mut self, name: &'a str, values: Values<'a>) {
        self.has_modes = true;
        self.allow(Key::Drift(name), values);
        self.allow(Key::Variable(name), values);
    }

    /// Undoes [`Self::unsettle`], for a local variable that hides another.
    pub fn settle(&mut self, name: &'a str) {
        self.restore(&[(Key::Drift(name), &[])]);
    }

    /// A variable's whole state, for [`Self::restore`].
    pub fn saved(&self, name: &'a str) -> [(Key<'a>, Values<'a>); 3] {
        [Key::Variable(name), Key::Export(name), Key::Drift(name)].map(|key| (key, self.at(key)))
    }

    pub fn restore(&mut self, saved: &[(Key<'a>, Values<'a>)]) {
        for &(key, values) in saved.iter().rev() {
            let is_unchanged = std::ptr::eq(self.at(key), values) || (values.is_empty() && self.at(key).is_empty());
            if !is_unchanged {
                self.put(key, values);
            }
        }
    }

    /// `None` stands for a switch that may be on or off.
    fn switch(&self, key: Key) -> Option<bool> {
        if let [only] = self.at(key) { Some(!only.is_empty()) } else { None }
    }

    fn set_switch(&mut self, key: Key<'a>, is_on: Option<bool>) {
        self.put(key, is_on.map_or(&[OFF, ON], |is_on| if is_on { &[ON] } else { &[OFF] }));
    }

    pub fn option(&self, option: ShellOption) -> Option<bool> {
        if self.has_modes { self.switch(Key::Option(option)) } else { Some(false) }
    }

    pub fn set_option(&mut self, option: ShellOption, is_on: Option<bool>) {
        self.has_modes = true;
        self.set_switch(Key::Option(option), is_on);
    }

    /// Exports a variable, or the function of that name.
    pub fn export(&mut self, name: &'a str, is_exported: Option<bool>) {
        self.set_switch(Key::Export(name), is_exported);
    }

    /// The names that may be exported.
    pub fn exports(&self) -> Vec<&'a str> {
        let name = |key: &Key<'a>| if let Key::Export(name) = *key { Some(name) } else { None };
        self.values.keys().filter_map(name).collect()
    }

    /// The variable's text in the environment of a program, where the command or its caller gives it one.
    pub fn in_environment(&self, name: &str) -> Option<&'a str> {
        let text = Some(self.text(name)).filter(|text| !text.is_empty() && self.get(name) != [INHERITED])?;
        match self.switch(Key::Export(name)) {
            Some(is_exported) => is_exported.then_some(text),
            None => Some(self.watchlist.made_from([text])),
        }
    }

    pub fn define(&mut self, name: &'a str, body: Option<usize>) {
        let number = body.map(|number| &*self.arena.alloc_str(&number.to_string()));
        self.put(Key::Function(name), self.arena.alloc([&*self.arena.alloc_slice_copy(number.as_slice())]));
    }

    pub fn may_undefine(&mut self, name: &'a str) {
        self.allow(Key::Function(name), &[OFF]);
    }

    /// The number of each body that the function may have, and `None` if it may have none.
    pub fn definitions(&self, name: &'a str) -> impl Iterator<Item = Option<usize>> + use<'a> {
        self.at(Key::Function(name)).iter().map(|value| value.first()?.parse().ok())
    }

    /// One value that covers all of `values`: the start they share, and then a hole.
    pub fn common(&self, values: &[Value<'a>]) -> Value<'a> {
        let (first, others) = match values {
            [] => return &[],
            [only] => return only,
            [first, others @ ..] => (first, others),
        };
        let shared =
            (0..first.len()).take_while(|&at| others.iter().all(|other| other.get(at) == first.get(at))).count();
        let is_scalar = values.iter().all(|value| value.len() == 1);
        let mut start = if is_scalar && shared == 0 { first[0] } else { "" };
        for other in others.iter().filter(|_| is_scalar) {
            let length = start.bytes().zip(other[0].bytes()).take_while(|(a, b)| a == b).count();
            start = &start[..start.floor_char_boundary(length)];
        }
        let rest = match self.watchlist.made_from(values.iter().flat_map(|value| value[shared..].iter().copied())) {
            hole::ONE if start.is_empty() || start.contains(' ') => hole::MANY,
            rest => rest,
        };
        let last = &*self.arena.alloc_str(&[start, rest].concat());
        self.arena.alloc_slice_copy(&[&first[..shared], &[last]].concat())
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// What has changed since `mark`.
    pub fn since(&self, mark: usize) -> Changes<'a> {
        let keys: BTreeMap<Key, Values> = self.trail[mark..].iter().copied().collect();
        keys.into_keys().map(|key| (key, self.at(key))).collect()
    }

    /// Undoes everything set since `mark`.
    pub fn rewind(&mut self, mark: usize) {
        for (key, earlier) in self.trail.drain(mark..).rev() {
            self.values.insert(key, earlier);
        }
    }

    /// Lets each thing hold what any of `branches` left in it. Answers with the number of values weighed.
    pub fn join(&mut self, branches: &[&[(Key<'a>, Values<'a>)]]) -> usize {
        let mut gathered: BTreeMap<Key, (usize, Vec<Value>)> = BTreeMap::new();
        for (key, values) in branches.iter().copied().flatten() {
            let (count, all) = gathered.entry(*key).or_default();
            *count += 1;
            all.extend(*values);
        }
        let mut weighed = 0;
        for (key, (count, values)) in gathered {
            let untouched = if count < branches.len() { self.at(key) } else { &[] };
            weighed += untouched.iter().chain(&values).map(|value| weight(value)).sum::<usize>();
            self.put_any(key, untouched.iter().copied().chain(values));
        }
        weighed
    }

    /// Starts keeping every value that is held, and answers with the place to give to [`Self::recall`].
    pub fn hold(&mut self) -> usize {
        self.held.get_or_insert_default().len()
    }

    /// Lets each thing have any value that it has held since `place`. Answers with the number of values weighed.
    pub fn recall(&mut self, place: usize) -> usize {
        let held = self.held.take().unwrap_or_default();
        let now = held[place..].iter().map(|(key, _)| (*key, self.at(*key))).collect::<BTreeMap<_, _>>();
        let weighed = self.join(&[&Vec::from_iter(now.into_iter().chain(held[place..].iter().copied()))]);
        self.held = Some(held);
        weighed
    }

    /// Enters a child shell, which may not see what was never exported. Answers with the number of values weighed.
    pub fn enter_process(&mut self) -> usize {
        let (mut private, mut reset) = (Vec::new(), Vec::new());
        for &key in self.values.keys() {
            match key {
                Key::Variable("@" | "0") | Key::Export(_) => {}
                Key::Variable(name) | Key::Function(name) if self.switch(Key::Export(name)) == Some(true) => {}
                // The caller's environment may export a variable of the same name.
                Key::Variable(_) | Key::Function(_) => private.push((key, self.inherited(key))),
                Key::Drift(_) | Key::Option(_) => reset.push((key, self.inherited(key))),
            }
        }
        self.restore(&reset);
        self.values.len() + self.join(&[&private, &[]])
    }
}

/// A measure of the work that it takes to compare or copy a value.
pub fn weight(value: &[&str]) -> usize {
    1 + value.iter().map(|element| 1 + element.len() / 64).sum::<usize>()
}
