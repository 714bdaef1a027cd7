//! What the host says of a call, whichever way it was heard. Times are Unix milliseconds, and no text is masked yet.

use super::{Action, Reply};
use crate::api::guard::{Choice, Permission};
use crate::api::journal::Guarded;
use crate::journal::Origin;

/// The first that is heard of a call.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    pub origin: Origin<'a>,
    pub action: Action<'a>,
    /// A skill's inline shell. Nobody can be asked about it, and nothing is heard of it after its permission check.
    pub is_inline: bool,
}

/// What may follow a [`Start`].
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Another hook has changed what the call does.
    Rewritten(Action<'a>),
    /// The guard has found these writes in it.
    Judged(&'a Guarded),
    /// The permission check has its answer.
    Checked {
        permission: Permission,
        has_approver: bool,
        at_ms: i64,
    },
    /// The person has answered our own dialog.
    Chose(Choice),
    /// The command begins to run.
    Running {
        at_ms: i64,
    },
    /// The command has run, for this long if the host says. A settings hook hears this in place of `Running`.
    Ran {
        run_ms: Option<u64>,
        until_ms: i64,
    },
    /// The call has run, and nobody timed it.
    RanUnseen,
    /// No answer was found, and none will come.
    Lost,
    Answered {
        reply: Reply<'a>,
        at_ms: i64,
    },
    /// The model has been given this result. That is all that a settings hook hears of a refusal.
    Reported {
        reply: Reply<'a>,
        at_ms: i64,
    },
}
