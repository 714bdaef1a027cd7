//! The rules that the person has given for one conversation. The mod keeps them as text, a rule to a line.

use super::{List, Rule, Rules};

/// What marks a line as chosen in the dialog. No rule starts with it.
const CHOSEN: char = '+';
/// What marks a line as a tool's name.
const TOOL: char = '@';

/// Where an `allow` rule came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Option,
    /// `/command-log allow`.
    Typed,
    Dialog,
}

#[derive(Clone, Debug, Default)]
pub struct Granted {
    pub rules: Vec<(Source, Rule)>,
    /// The tools for which the person has waived the host's own question, wherever a rule of ours passes the call.
    pub tools: Vec<String>,
}

impl Granted {
    pub fn parse(text: &str) -> Self {
        let mut granted = Self::default();
        for line in text.lines() {
            if let Some(tool) = line.strip_prefix(TOOL) {
                granted.tools.push(tool.into());
                continue;
            }
            let source = if line.starts_with(CHOSEN) { Source::Dialog } else { Source::Typed };
            granted.add(source, Rules::parse(List::Allow, line.trim_start_matches(CHOSEN)).all);
        }
        granted
    }

    pub fn add(&mut self, source: Source, rules: Vec<Rule>) {
        for rule in rules {
            if self.rules.iter().all(|(_, known)| *known != rule) {
                self.rules.push((source, rule));
            }
        }
    }

    pub fn text(&self) -> String {
        let line = |(source, rule): &(Source, Rule)| {
            String::from_iter((*source == Source::Dialog).then_some(CHOSEN)) + &rule.text() + "\n"
        };
        self.rules.iter().map(line).chain(self.tools.iter().map(|tool| format!("{TOOL}{tool}\n"))).collect()
    }
}
