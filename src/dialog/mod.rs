//! The mod's own permission dialog: when it can be used, what it says, and what an answer to it means.
//!
//! The guard answers the host's permission check with `ask`. The host then lets hooks settle the question before it draws its
//! own dialog, and the mod asks there. If the mod settles nothing, the host's dialog appears.

mod command;
mod offer;
mod reason;

use crate::api::guard::{Asking, Beneath, Button, Choice, Decision, Dialog, Heard, Permission, Resolution, Verdict};
use crate::guard::in_rows;
use crate::host::Action;
use crate::policy::Write;
use crate::words::message;
use crate::{secrets, text};
use command::Command;
use offer::Offer;

/// The host refuses a question of about 2,000 characters.
const MAX_QUESTION_BYTES: usize = 1900;
/// With the host's frame and four choices, that fills a window of 24 rows.
const QUESTION_ROWS: usize = 12;
/// The width of the question in a window of 80 columns.
const COLUMNS: usize = 74;
/// If it takes more rows to say what remembering adds, that is said above the question.
const OFFER_ROWS: usize = 3;

impl Beneath {
    /// Whether a hook, a mod, a setting or an organization has a question of its own.
    fn is_anothers_question(&self) -> bool {
        let askers = [&self.hook, &self.plugin, &self.setting];
        self.ceiling.is_some() || (self.decision == Permission::Ask && askers.iter().any(|by| by.is_some()))
    }

    /// Whether the host asks only because none of its rules allows the call.
    pub fn is_only_for_want_of_a_rule(&self) -> bool {
        self.decision == Permission::Ask && self.rule.is_none() && !self.is_anothers_question()
    }
}

/// Where the host would put its own dialog after ours, or has something to say that ours would hide.
fn is_left_to_host(asking: &Asking) -> bool {
    asking.approver.as_deref() != Some("person")
        || asking.mode.as_deref() == Some("plan")
        || asking.beneath.is_anothers_question()
}

fn rows(text: &str) -> usize {
    text::wrapped(text, COLUMNS).count()
}

pub fn dialog(verdict: &Verdict, asking: &Asking) -> Option<Dialog> {
    let action = Action::of(&asking.tool, &asking.input)?;
    if verdict.decision != Decision::Ask || is_left_to_host(asking) {
        return None;
    }
    let writes = Vec::from_iter(verdict.writes.iter().map(|packed| Write::unpack(packed)));
    let offer = Offer::new(&writes, action, asking);
    let mut notes = Vec::new();
    notes.extend(asking.agent.as_ref().map(|agent| message::dialog_agent(text::line(agent, 40))));
    notes.extend(asking.is_unsandboxed.then(|| message::dialog_unsandboxed().into()));
    notes.extend(
        asking
            .beneath
            .rule
            .as_ref()
            .filter(|_| asking.beneath.decision == Permission::Ask)
            .map(|rule| message::dialog_host_asks(text::line(rule, 60))),
    );
    let mut above = verdict.previews.clone();
    let has_text = above.iter().any(|preview| preview.heading != message::preview_writes());
    notes.extend(has_text.then(|| message::dialog_read_above().into()));
    let offered = Vec::from_iter(offer.iter().flat_map(Offer::notes)).join("\n");
    let is_offer_above = rows(&offered) > OFFER_ROWS;
    notes.extend(offer.as_ref().and(match is_offer_above {
        true => Some(message::dialog_offer_above().into()),
        false => Some(offered.clone()).filter(|offered| !offered.is_empty()),
    }));
    let notes = notes.join("\n");
    // A blank row stands between the reason, the command and the notes.
    let room = QUESTION_ROWS.saturating_sub(rows(&notes) + 1 + usize::from(!notes.is_empty()));
    let command = Command::new(action, &above);
    let reason = reason::shown(&verdict.reason, &writes, room.saturating_sub(command.least_rows()), &mut above);
    let command = command.shown(room.saturating_sub(rows(&reason)), &mut above);
    if is_offer_above {
        above.extend(in_rows(message::preview_offer().into(), String::new(), &offered));
    }
    let question = [reason, command, notes].join("\n\n").trim_end().to_owned();
    let button = |choice, label: &str| Button { label: label.into(), choice };
    let mut buttons = vec![button(Choice::Yes, message::dialog_yes())];
    buttons.extend(offer.iter().flat_map(|offer| offer.buttons(asking.is_option_locked)));
    // Enter picks the first, so it must not approve what cannot be taken back.
    buttons.insert(if verdict.warning.is_some() { 0 } else { buttons.len() }, button(Choice::No, message::dialog_no()));
    let header = if verdict.warning.is_some() { message::dialog_header_grave() } else { message::dialog_header() };
    let (rules, host_rules, tool) =
        offer.map(|offer| (offer.rules_text(), offer.host_rules, offer.tool)).unwrap_or_default();
    (question.len() <= MAX_QUESTION_BYTES).then(|| Dialog {
        header: header.into(),
        question,
        buttons,
        above,
        rules,
        host_rules,
        tool,
    })
}

/// What the person chose. Nothing, if the dialog was never drawn or something else answered it.
pub fn resolve(dialog: &Dialog, heard: &Heard) -> Option<Resolution> {
    if !heard.is_drawn || heard.is_answered_by_hook || heard.answer != heard.engine_answer {
        return None;
    }
    let no = |message: String, ends_turn| Resolution { choice: Choice::No, message, ends_turn };
    let answer = heard.answer.as_deref().map_or("", str::trim);
    Some(match dialog.buttons.iter().find(|button| button.label == answer).map(|button| button.choice) {
        None if !answer.is_empty() => no(message::declined_with_reason(secrets::mask(answer)), false),
        // With no answer, the dialog was dismissed.
        None | Some(Choice::No) => no(message::declined().into(), true),
        Some(choice) => Resolution { choice, message: String::new(), ends_turn: false },
    })
}
