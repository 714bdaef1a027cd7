//! A settings hook's answer to a payload that it could not judge.

use super::Action;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

/// What to do with a payload that could not be judged.
#[derive(Debug, PartialEq)]
pub enum Fallback {
    Pass,
    Ask,
    /// It is a skill's inline shell, about which nobody can be asked.
    Refuse,
}

impl Fallback {
    pub fn of(input: &str) -> Self {
        let Names { event, tool } = names(input);
        let may_write = match tool.as_deref() {
            Some(tool) if Action::may_write(tool) => true,
            Some(tool) if tool.starts_with("mcp__") => false,
            _ => crate::github::has_sign(input),
        };
        match event.as_deref() {
            _ if !may_write => Self::Pass,
            Some("PreSkillShellCommand") => Self::Refuse,
            Some("PreToolUse") | None => Self::Ask,
            Some(_) => Self::Pass,
        }
    }
}

#[derive(Default)]
struct Names {
    event: Option<String>,
    tool: Option<String>,
}

/// The payload's own event and tool, if the JSON is sound as far as those. Text inside another field never counts.
fn names(input: &str) -> Names {
    struct Finder<'n>(&'n mut Names);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a payload")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
            while let Some(key) = fields.next_key::<String>()? {
                match key.as_str() {
                    "hook_event_name" => _ = self.0.event.get_or_insert(fields.next_value()?),
                    "tool_name" => _ = self.0.tool.get_or_insert(fields.next_value()?),
                    _ => _ = fields.next_value::<IgnoredAny>()?,
                }
            }
            Ok(())
        }
    }

    let mut names = Names::default();
    _ = serde_json::Deserializer::from_str(input.trim_start_matches('\u{feff}')).deserialize_map(Finder(&mut names));
    names
}
