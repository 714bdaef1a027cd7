//! The types of the contract in `wit/`, which the core uses as its own.

#[allow(unsafe_code)]
pub(crate) mod bindings {
    wit_bindgen::generate!({ world: "command-log", path: "wit", additional_derives: [PartialEq], generate_unused_types: true });
}

pub use bindings::exports::command_log::core::{guard, journal, view};

impl guard::Progress {
    pub const START: Self = Self { stage: guard::Stage::Walk, round: 0, work: 0 };
}

impl guard::Wanted {
    pub fn new(aspect: guard::Aspect, path: &str, length: u32) -> Self {
        Self { aspect, path: path.into(), length, progress: guard::Progress::START }
    }

    /// Whether both ask for the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.aspect, self.length) == (other.aspect, other.length) && self.path == other.path
    }
}
