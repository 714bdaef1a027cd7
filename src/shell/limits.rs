//! The bounds on reading one command. The host cannot stop a loop inside wasm, so all work is paid
//! for from one budget, shared by every nested shell and script.

/// The longest command or script that is read.
pub const MAX_BYTES: usize = 256 * 1024;
/// The deepest nesting of substitutions, shells and scripts.
pub const MAX_DEPTH: usize = 8;
/// The deepest nesting of blocks and expansions in one text. It bounds the stack.
pub const MAX_NESTING: usize = 100;
/// The same in a walk, where a script that runs another takes some twenty levels.
pub const MAX_WALKED_NESTING: usize = 240;
/// The most files that one command makes the caller read.
pub const MAX_FILES: usize = 256;
/// The most of those that are looked for as modules which code imports.
pub const MAX_IMPORTS: usize = 64;

/// A unit of work takes up to half a microsecond in a host with no JIT.
const BUDGET: usize = 1_600_000;
/// The most for all the readings of a command together, which is read again as its files arrive.
pub const TOTAL_BUDGET: usize = 2_400_000;
/// The most for all the readings while nothing shows a sign of a write. After that, the scripts are only searched for one.
pub const WITHOUT_SIGN: usize = 160_000;
/// After this much of a reading, the values in a script's loops are given up sooner.
pub const UNHURRIED: usize = 60_000;
/// The most that one reading spends, beside its budget, on what only adds detail to a verdict.
pub const DETAILS: usize = 400_000;
pub const WORD: usize = 6;
pub const COMMAND: usize = 30;

/// Why reading ended early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Syntax,
    Size,
    Depth,
    Nesting,
    Work,
}

pub type Walk<T = ()> = Result<T, Stop>;

#[derive(Debug)]
pub struct Budget {
    left: usize,
    granted: usize,
    /// What is kept back until there is a sign.
    reserve: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self::after(0)
    }
}

impl Budget {
    /// The budget of a reading that follows others, which spent `spent`.
    pub fn after(spent: usize) -> Self {
        let granted = BUDGET.min(TOTAL_BUDGET.saturating_sub(spent));
        Self { left: granted, granted, reserve: 0 }
    }

    /// The same, of which only what is left of [`WITHOUT_SIGN`] can be spent before [`Self::extend`].
    pub fn until_sign(spent: usize) -> Self {
        let (all, granted) = (Self::after(spent).left, WITHOUT_SIGN.saturating_sub(spent));
        Self { left: granted, granted, reserve: all - granted }
    }

    pub fn extend(&mut self) {
        let reserve = std::mem::take(&mut self.reserve);
        (self.left, self.granted) = (self.left + reserve, self.granted + reserve);
    }

    pub fn has_reserve(&self) -> bool {
        self.reserve > 0
    }

    pub fn spent(&self) -> usize {
        self.granted - self.left
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn spend(&mut self, units: usize) -> Walk {
        self.left = self.left.saturating_sub(units);
        if self.left == 0 { Err(Stop::Work) } else { Ok(()) }
    }

    /// Pays for looking at each byte of a text.
    pub fn scan(&mut self, bytes: usize) -> Walk {
        self.spend(1 + bytes / 4)
    }

    /// Pays for copying a text, or for a vectorised search through it.
    pub fn copy(&mut self, bytes: usize) -> Walk {
        self.spend(1 + bytes / 16)
    }
}
