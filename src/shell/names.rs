//! A map from names, for variables, functions, aliases and files.
//!
//! Each type of map adds several KB to the wasm, so all of these share one that holds only places.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct NameMap<'a, V> {
    places: FxHashMap<&'a str, usize>,
    entries: Vec<(&'a str, V)>,
}

impl<V> Default for NameMap<'_, V> {
    fn default() -> Self {
        Self { places: FxHashMap::default(), entries: Vec::new() }
    }
}

impl<'a, V: Default> NameMap<'a, V> {
    pub fn get(&self, name: &str) -> Option<&V> {
        self.places.get(name).map(|&place| &self.entries[place].1)
    }

    /// Where the name is in [`Self::entries`], once it has been added if it was missing.
    pub fn place(&mut self, name: &'a str) -> usize {
        let place = *self.places.entry(name).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push((name, V::default()));
        }
        place
    }

    pub fn at(&mut self, place: usize) -> &mut V {
        &mut self.entries[place].1
    }

    pub fn entry(&mut self, name: &'a str) -> &mut V {
        let place = self.place(name);
        self.at(place)
    }

    /// Every name and its value, in the order in which they were added.
    pub fn entries(&self) -> &[(&'a str, V)] {
        &self.entries
    }
}
