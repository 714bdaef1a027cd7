//! What the mod has heard of a call, as events.

use super::{Action, CallSoFar, Event, Reply, Start, Tracker};
use crate::api::guard::{Choice, Permission};
use crate::api::journal::{Call, Checked};
use crate::journal::Origin;

/// The origin of a call that the model made.
const ENGINE: &str = "engine";

fn start(call: &Call) -> Option<Start<'_>> {
    let action = Action::of(&call.tool, &call.command).filter(|action| action.is_logged(call.guarded.is_some()))?;
    // An inline shell raises only a permission check, with the id of its skill's call and a suffix after a colon.
    let is_inline = !call.is_announced && matches!(action, Action::Shell { .. });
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
    Some(Start { origin, action, is_inline })
}

/// Of an MCP tool's call the mod hears only the check, and looks for the result afterwards. Whether such a call ran must
/// then be told from the check's answer, and from whose words an error is in.
fn has_run_unseen(call: &Call, reply: Option<Reply>) -> bool {
    let may_pass = |checked: Checked| match checked.permission {
        Permission::Allow => true,
        // Another mod's call runs in spite of a question.
        Permission::Ask => checked.has_approver || call.origin != ENGINE,
        Permission::Deny => false,
    };
    let is_over = !call.is_announced && call.ended.is_some() && call.choice != Some(Choice::No);
    is_over && call.checked.is_some_and(may_pass) && reply.map_or(call.origin != ENGINE, |reply| reply.is_tools_error())
}

fn events(call: &Call) -> [Option<Event<'_>>; 6] {
    let reply = call.reply.as_ref().map(Reply::from);
    [
        call.guarded.as_ref().map(Event::Judged),
        call.checked.map(|checked| Event::Checked {
            permission: checked.permission,
            has_approver: checked.has_approver,
            at_ms: checked.at as i64,
        }),
        call.choice.map(Event::Chose),
        call.ran.map(|at| Event::Running { at_ms: at as i64 }),
        has_run_unseen(call, reply).then_some(Event::RanUnseen),
        match reply {
            Some(reply) => Some(Event::Answered { reply, at_ms: call.ended.unwrap_or(call.started) as i64 }),
            None => (!call.is_announced && call.ended.is_some()).then_some(Event::Lost),
        },
    ]
}

/// The call as far as it has got, unless it is none that we log.
pub fn track(call: &Call) -> Option<CallSoFar<'_>> {
    let mut tracker = Tracker::begin(start(call)?);
    events(call).into_iter().flatten().for_each(|event| tracker.hear(event));
    Some(tracker.finish())
}
