//! Which of its possible values each variable takes in one reading of a command.

#[derive(Debug)]
struct Pick<'a> {
    key: &'a str,
    index: usize,
    count: usize,
}

#[derive(Debug, Default)]
pub struct Choices<'a> {
    picks: Vec<Pick<'a>>,
    /// A loose reading picks nothing, and has a hole wherever values differ.
    pub is_loose: bool,
}

impl<'a> Choices<'a> {
    /// Which of `count` possibilities this reading takes for `key`.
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

    /// Moves on to the next combination, as an odometer does. Answers whether there is one.
    pub fn advance(&mut self) -> bool {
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
