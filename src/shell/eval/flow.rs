//! Which watched calls may have run, and how they ended, on the paths that reach a point in the script.
//!
//! The walk takes every branch, so it cannot say what happened. But it can say what each exit status would prove:
//! if `a && b` succeeds then both did, and if `a; b` succeeds then nothing is known of `a`.

use serde::{Deserialize, Serialize};

/// Calls past this many are not followed. The last bit is kept free, so that a path always has a bit set.
const MAX_CALLS: usize = 63;

/// What became of a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Done,
    Failed,
    /// The command was refused, or did not get as far as the call.
    Skipped,
    #[default]
    Unknown,
}

/// A watched call, and how far its own exit status can be believed.
#[derive(Clone, Copy, Debug)]
pub struct Tracked {
    /// The watcher's number for it. Readings of one call, and rounds of one loop, share a number.
    pub number: usize,
    /// False for `curl`, which succeeds when the server refuses.
    pub success_means_done: bool,
    /// False for a call that does several things, and fails if the last one does.
    pub failure_means_failed: bool,
}

/// A set of paths through the script. Bit `n` of a field says that on some path, call `n` had that fate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paths {
    skipped: u64,
    done: u64,
    failed: u64,
}

impl Paths {
    pub const NONE: Self = Self { skipped: 0, done: 0, failed: 0 };
    pub const START: Self = Self { skipped: u64::MAX, done: 0, failed: 0 };
    /// Paths of which nothing is known.
    pub const ANY: Self = Self { skipped: u64::MAX, done: u64::MAX, failed: u64::MAX };

    pub fn or(self, other: Self) -> Self {
        Self { skipped: self.skipped | other.skipped, done: self.done | other.done, failed: self.failed | other.failed }
    }

    /// The same paths, once call `number` has run on each.
    fn after(self, number: usize, may_be_done: bool, may_have_failed: bool) -> Self {
        let bit = if number < MAX_CALLS && self != Self::NONE { 1 << number } else { 0 };
        let only_if = |is_so: bool| if is_so { bit } else { 0 };
        Self {
            skipped: self.skipped & !bit,
            done: self.done | only_if(may_be_done),
            failed: self.failed | only_if(may_have_failed),
        }
    }

    /// What becomes of these paths in a step that turns `before`, of which they are part, into `after`.
    pub fn followed_by(self, before: Self, after: Self) -> Self {
        if self == Self::NONE || after == Self::NONE {
            return Self::NONE;
        }
        let ran = (before.skipped ^ after.skipped) | (after.done & !before.done) | (after.failed & !before.failed);
        let pick = |ours: u64, theirs: u64| (ours & !ran) | (theirs & ran);
        Self {
            skipped: pick(self.skipped, after.skipped),
            done: pick(self.done, after.done),
            failed: pick(self.failed, after.failed),
        }
    }

    /// The fate that call `number` has on every one of the paths.
    pub fn fate(self, number: usize) -> Fate {
        let bit = if number < MAX_CALLS { 1 << number } else { 0 };
        match [self.done, self.failed, self.skipped].map(|calls| calls & bit != 0) {
            [true, false, false] => Fate::Done,
            [false, true, false] => Fate::Failed,
            [false, false, true] => Fate::Skipped,
            _ => Fate::Unknown,
        }
    }
}

/// The paths that reach a point, by the exit status of the last command on them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    pub ok: Paths,
    pub failed: Paths,
    /// False after `return`, `exit` and the like. Code behind `false &&` has no paths, but is live and is walked.
    pub is_live: bool,
}

impl Flow {
    pub const DEAD: Self = Self { ok: Paths::NONE, failed: Paths::NONE, is_live: false };
    pub const ANY: Self = Self::either(Paths::ANY);

    pub const fn ok(paths: Paths) -> Self {
        Self { ok: paths, failed: Paths::NONE, is_live: true }
    }

    pub const fn failed(paths: Paths) -> Self {
        Self { ok: Paths::NONE, failed: paths, is_live: true }
    }

    pub const fn either(paths: Paths) -> Self {
        Self { ok: paths, failed: paths, is_live: true }
    }

    pub fn all(self) -> Paths {
        self.ok.or(self.failed)
    }

    pub fn or(self, other: Self) -> Self {
        Self { ok: self.ok.or(other.ok), failed: self.failed.or(other.failed), is_live: self.is_live || other.is_live }
    }

    pub fn negated(self) -> Self {
        Self { ok: self.failed, failed: self.ok, ..self }
    }

    /// The flow that goes on to the right of `&&` if `wants_success`, or of `||`, and the flow that skips it.
    pub fn split(self, wants_success: bool) -> (Self, Self) {
        let (ok, failed) = (Self { failed: Paths::NONE, ..self }, Self { ok: Paths::NONE, ..self });
        if wants_success { (ok, failed) } else { (failed, ok) }
    }

    /// The same flow, where the calls that `later` has run may have run too, with no effect on the status.
    pub fn including_calls_of(self, later: Paths) -> Self {
        let all = self.all();
        let including = |paths: Paths| paths.or(paths.followed_by(all, later));
        Self { ok: including(self.ok), failed: including(self.failed), ..self }
    }

    /// The flow once a call has run, whose exit status is this flow's.
    pub fn after(self, call: Tracked) -> Self {
        Self {
            ok: self.ok.after(call.number, true, !call.success_means_done),
            failed: self.failed.after(call.number, !call.failure_means_failed, true),
            ..self
        }
    }
}
