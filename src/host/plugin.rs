//! What the mod has heard of a call, as events.

use super::{Action, CallSoFar, Event, Start, Tracker};
use crate::api::journal::Call;
use crate::journal::Origin;

/// The origin of a call that the model made.
const ENGINE: &str = "engine";

fn start(call: &Call) -> Option<Start<'_>> {
    // An inline shell raises only a permission check, with the id of its skill's call and a suffix after a colon.
    let is_inline = !call.is_announced;
    if is_inline && !call.id.contains(':') {
        return None;
    }
    let origin = Origin {
        id: &call.id,
        start_ms: call.started as i64,
        session: &call.session,
        folder: &call.folder,
        tool: &call.tool,
        description: call.description.as_deref().unwrap_or_default(),
        agent: call.agent.as_deref(),
        plugin: Some(call.origin.as_str()).filter(|origin| *origin != ENGINE),
    };
    Some(Start { origin, action: Action::of(&call.tool, &call.command)?, is_inline })
}

fn events(call: &Call) -> [Option<Event<'_>>; 4] {
    [
        call.guarded.as_ref().map(Event::Judged),
        call.checked.map(|checked| Event::Checked {
            permission: checked.permission,
            has_approver: checked.has_approver,
            at_ms: checked.at as i64,
        }),
        call.ran.map(|at| Event::Running { at_ms: at as i64 }),
        call.reply
            .as_ref()
            .map(|result| Event::Answered { reply: result.into(), at_ms: call.ended.unwrap_or(call.started) as i64 }),
    ]
}

/// The call as far as it has got, unless it is none that we log.
pub fn track(call: &Call) -> Option<CallSoFar<'_>> {
    let mut tracker = Tracker::begin(start(call)?);
    events(call).into_iter().flatten().for_each(|event| tracker.hear(event));
    Some(tracker.finish())
}
