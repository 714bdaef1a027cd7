//! What the dialog offers to remember: our own rules, and those of the host's that keep it from asking in our place.

use super::COLUMNS;
use crate::api::guard::{Asking, Button, Choice, HostRule};
use crate::github::{Effect, Operation, PUSH, Way};
use crate::host::Action;
use crate::policy::{List, Rule, Rules, Write};
use crate::text;
use crate::words::message;
use crate::words::rules::listed;

/// More kinds of write than this are too many to weigh at a glance.
const MAX_RULES: usize = 6;

#[derive(Debug)]
pub struct Offer {
    rules: Vec<Rule>,
    pub host_rules: Vec<HostRule>,
    /// The host keeps no rule for a whole tool from a hook, so for a tool the guard remembers the answer itself.
    pub tool: Option<String>,
    /// The host asks about this command, and no rule of its own is narrow enough to stop that.
    will_host_ask: bool,
}

/// The host's rule for commands like the one that makes this write, if `command` spells that out. There is none for a script
/// or for curl, since the host could not tell the next such command from any other.
fn host_pattern(effect: &Effect, command: &str) -> Option<String> {
    let start = match (effect.way(), &effect.operation) {
        (Some(Way::Rest { path, .. }), _) => {
            let path = path.to_string();
            let repository = path.match_indices('/').nth(2).map(|(at, _)| &path[..=at]);
            let repository = repository
                .filter(|start| start.starts_with("repos/") && command.contains(start) && !start.contains('*'));
            return command
                .contains("gh api ")
                .then(|| repository.map_or("gh api *".into(), |start| ["gh api *", start, "*"].concat()));
        }
        (Some(_), _) => "gh api graphql".into(),
        (None, Operation::Command(own)) => ["gh ", own.name].concat(),
        (None, _) => PUSH.into(),
    };
    command.contains(&start).then(|| start + " *")
}

impl Offer {
    pub fn new(writes: &[Write], action: Action, asking: &Asking) -> Option<Self> {
        let (mut rules, mut host_rules) = (Vec::new(), Vec::new());
        let is_needed = asking.beneath.is_only_for_want_of_a_rule();
        let mut will_host_ask = false;
        for (write, offered) in writes.iter().filter_map(|write| Some((write, write.offer.as_ref()?))) {
            rules.extend(Rules::parse(List::Allow, offered).all.into_iter().find(|rule| !rules.contains(rule)));
            if let (Action::Shell { text, .. }, true) = (action, is_needed) {
                // Monitor goes by Bash's rules.
                let rule = |rule_content| HostRule { tool_name: asking.tool.replace("Monitor", "Bash"), rule_content };
                let pattern = host_pattern(&write.effect, text);
                will_host_ask |= pattern.is_none();
                host_rules.extend(pattern.map(rule).filter(|rule| !host_rules.contains(rule)));
            }
        }
        let tool = (is_needed && matches!(action, Action::Tool { .. })).then(|| asking.tool.clone());
        (1..=MAX_RULES).contains(&rules.len()).then_some(Self { rules, host_rules, tool, will_host_ask })
    }

    pub fn rules_text(&self) -> String {
        listed(&self.rules, Rule::text)
    }

    /// The rules as a choice names them, if they are short enough: "issue comment and issue close in sam/kiln".
    fn label(&self) -> Option<String> {
        let scope = &self.rules[0].scope;
        let names = Vec::from_iter(self.rules.iter().map(|rule| rule.pattern.text()));
        let names = names.into_iter().reduce(message::dialog_both)?;
        let label = match &scope.repositories {
            Some(repository) => message::dialog_in(names, repository.text()),
            None => message::dialog_anywhere(names),
        };
        (self.rules.iter().all(|rule| rule.scope == *scope) && text::width(&label) <= COLUMNS).then_some(label)
    }

    pub fn buttons(&self, is_option_locked: bool) -> Vec<Button> {
        let label = self.label().unwrap_or_else(|| message::dialog_those_rules().into());
        let mut buttons = vec![Button { label: message::dialog_conversation(&label), choice: Choice::Conversation }];
        buttons.extend(
            (!is_option_locked).then(|| Button { label: message::dialog_always(label), choice: Choice::Always }),
        );
        buttons
    }

    /// What the question must say, for the choices to be understood.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let in_full = |rule: &Rule| match rule.scope.repositories {
            Some(_) => rule.text(),
            None => message::dialog_anywhere(rule.text()),
        };
        let spelled = |rule: &HostRule| format!("{}({})", rule.tool_name, rule.rule_content);
        let host_rules = Vec::from_iter(self.host_rules.iter().map(spelled)).join(", ");
        let own = self.label().is_none().then(|| message::dialog_rules(listed(&self.rules, in_full)));
        own.into_iter()
            .chain(self.tool.as_ref().map(|_| message::dialog_tool().into()))
            .chain((!host_rules.is_empty()).then(|| message::dialog_host_rules(text::visible(&host_rules))))
            .chain(self.will_host_ask.then(|| message::dialog_host_will_ask().into()))
    }
}
