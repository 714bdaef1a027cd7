//! Where a shell's state is kept, so that it can be undone and merged.
//!
//! Each name has a slot for each [`Facet`], which holds every value that it may have once branches have met again.
//! Every change leaves a trail, so that a branch or a subshell can be undone. `variables` gives the slots their meaning.

use crate::shell::Partial;
use crate::shell::names::NameMap;

/// One value: an array's elements, or a single one.
pub type Value<'a> = &'a [Partial<'a>];
pub type Values<'a> = &'a [Value<'a>];
/// What one branch left in each slot that it set.
pub type Changes<'a> = Vec<(Key, Values<'a>)>;

/// What a slot says of its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facet {
    Variable,
    Export,
    /// What a variable may turn into at any moment, because a trap or an attribute changes it.
    Drift,
    /// Which of the function's bodies is in force, as that many elements.
    Function,
    Option,
    /// How many calls deep the function is that has made it local, as that many elements.
    Local,
}

const FACETS: [Facet; 6] = [Facet::Variable, Facet::Export, Facet::Drift, Facet::Function, Facet::Option, Facet::Local];

/// Names a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    place: usize,
    pub facet: Facet,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot<'a> {
    /// Nothing until it is first set.
    values: Option<Values<'a>>,
    /// Where [`Store::index_in`] last put its key.
    index: usize,
}

#[derive(Debug, Default)]
pub struct Store<'a> {
    slots: NameMap<'a, [Slot<'a>; FACETS.len()]>,
    /// The earlier value of everything set.
    trail: Changes<'a>,
}

impl<'a> Store<'a> {
    pub fn key(&mut self, facet: Facet, name: &'a str) -> Key {
        Key { place: self.slots.place(name), facet }
    }

    pub fn name(&self, key: Key) -> &'a str {
        self.slots.entries()[key.place].0
    }

    pub fn find(&self, facet: Facet, name: &str) -> Option<Values<'a>> {
        self.slots.get(name)?[facet as usize].values
    }

    pub fn at(&self, key: Key) -> Option<Values<'a>> {
        self.slots.entries()[key.place].1[key.facet as usize].values
    }

    fn slot(&mut self, key: Key) -> &mut Slot<'a> {
        &mut self.slots.at(key.place)[key.facet as usize]
    }

    pub fn replace(&mut self, key: Key, earlier: Values<'a>, values: Values<'a>) {
        self.slot(key).values = Some(values);
        self.trail.push((key, earlier));
    }

    /// Every slot that was ever set, with what it holds now.
    pub fn all(&self) -> Changes<'a> {
        let mut all = Vec::new();
        for (place, (_, slots)) in self.slots.entries().iter().enumerate() {
            all.extend(
                FACETS.iter().zip(slots).filter_map(|(&facet, slot)| Some((Key { place, facet }, slot.values?))),
            );
        }
        all
    }

    /// Where `key` is in a list of distinct keys, to which it is added if it is new. It takes constant time.
    pub fn index_in(&mut self, keys: &mut Vec<Key>, key: Key) -> usize {
        let slot = self.slot(key);
        if keys.get(slot.index) != Some(&key) {
            slot.index = keys.len();
            keys.push(key);
        }
        slot.index
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// What has changed since `mark`.
    pub fn since(&mut self, mark: usize) -> Changes<'a> {
        let mut keys = Vec::new();
        for at in mark..self.trail.len() {
            self.index_in(&mut keys, self.trail[at].0);
        }
        keys.iter().map(|&key| (key, self.at(key).unwrap_or_default())).collect()
    }

    /// Undoes everything set since `mark`.
    pub fn rewind(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some((key, earlier)) = self.trail.pop()
        {
            self.slot(key).values = Some(earlier);
        }
    }
}
