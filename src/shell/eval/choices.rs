//! Reads one command once for each combination of the values its variables may hold.

use super::files::Stream;
use super::shell::Shell;
use super::variables::Value;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::Node;

/// Past this many readings, one last reading takes what each variable's values have in common.
const MAX_READINGS: usize = 32;

struct Pick<'a> {
    key: &'a str,
    index: usize,
    count: usize,
}

#[derive(Default)]
pub struct Choices<'a> {
    picks: Vec<Pick<'a>>,
    is_loose: bool,
    /// What each substitution printed. It is the same in every reading, so it is walked once.
    pub printed: Vec<(&'a Node<'a>, Stream<'a>)>,
}

impl<'a> Choices<'a> {
    /// Which of `count` possibilities this reading takes for `key`. A loose reading takes none.
    pub fn pick(&mut self, key: &'a str, count: usize) -> Option<usize> {
        if count == 1 {
            return Some(0);
        } else if self.is_loose {
            return None;
        }
        let known = self.picks.iter().find(|pick| pick.key == key && pick.count == count).map(|pick| pick.index);
        known.or_else(|| {
            self.picks.push(Pick { key, index: 0, count });
            Some(0)
        })
    }

    /// Moves on to the next combination, as an odometer does.
    fn advance(&mut self) -> bool {
        while let Some(last) = self.picks.last_mut() {
            last.index += 1;
            if last.index < last.count {
                return true;
            }
            self.picks.pop();
        }
        false
    }
}

impl<'a> Shell<'a, '_> {
    pub fn each_choice<T>(&mut self, read: &mut dyn FnMut(&mut Self) -> Walk<T>) -> Walk<Vec<T>> {
        let outer = (std::mem::take(&mut self.choices), self.context.is_alternative);
        let mut readings = vec![read(self)?];
        while !self.choices.is_loose && self.choices.advance() {
            self.choices.is_loose = readings.len() >= MAX_READINGS;
            self.context.is_alternative = true;
            readings.push(read(self)?);
        }
        (self.choices, self.context.is_alternative) = outer;
        Ok(readings)
    }

    /// Reads once, with a hole wherever values differ.
    pub fn loosely<T>(&mut self, read: &mut dyn FnMut(&mut Self) -> Walk<T>) -> Walk<T> {
        let outer = std::mem::replace(&mut self.choices, Choices { is_loose: true, ..Choices::default() });
        let reading = read(self);
        self.choices = outer;
        reading
    }

    /// A variable's value in this reading.
    pub fn chosen(&mut self, name: &'a str) -> Walk<Value<'a>> {
        let values = self.variables.get(name);
        match self.choices.pick(name, values.len()).and_then(|index| values.get(index)) {
            Some(value) => Ok(value),
            None => {
                self.budget.spend(values.iter().map(|value| super::variables::weight(value) * 4).sum())?;
                Ok(self.variables.common(values))
            }
        }
    }
}
