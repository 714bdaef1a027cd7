//! Conditions in a task file that cannot be decided beforehand. A text is read once for each way that they may fall.

/// The most readings of one text. One more follows them, with a hole for whatever a condition decides.
const MAX_READINGS: usize = 8;

#[derive(Debug, Default)]
pub struct Choices {
    /// Each condition met so far in this reading, and whether it is taken to hold.
    made: Vec<(usize, bool)>,
    readings: usize,
    /// How many times a condition has been asked about.
    pub asked: usize,
}

impl Choices {
    /// For a single reading, which decides nothing.
    pub const NONE: Self = Self { made: Vec::new(), readings: MAX_READINGS, asked: 0 };

    /// Whether the condition with this number holds in this reading, unless that is the one with holes.
    pub fn holds(&mut self, condition: usize) -> Option<bool> {
        self.asked += 1;
        if self.has_holes() {
            return None;
        }
        let made = self.made.iter().find(|(other, _)| *other == condition).map(|(_, holds)| *holds);
        self.made.extend(made.is_none().then_some((condition, true)));
        Some(made.unwrap_or(true))
    }

    pub fn has_holes(&self) -> bool {
        self.readings == MAX_READINGS
    }

    /// Moves to the next reading, if there is one.
    pub fn advance(&mut self) -> bool {
        while self.made.pop_if(|(_, holds)| !*holds).is_some() {}
        let Some((_, holds)) = self.made.last_mut().filter(|_| self.readings < MAX_READINGS) else { return false };
        *holds = false;
        self.readings += 1;
        true
    }
}
