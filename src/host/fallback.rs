//! A settings hook's answer to a payload that it could not judge.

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
        match event_name(input).as_deref() {
            _ if !crate::github::has_sign(input) => Self::Pass,
            Some("PreSkillShellCommand") => Self::Refuse,
            Some("PreToolUse") | None => Self::Ask,
            Some(_) => Self::Pass,
        }
    }
}

/// The payload's own `hook_event_name`, if the JSON is sound as far as that. Text inside another field never counts.
fn event_name(input: &str) -> Option<String> {
    struct Finder<'n>(&'n mut Option<String>);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a payload")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
            while let Some(key) = fields.next_key::<String>()? {
                if key == "hook_event_name" {
                    *self.0 = Some(fields.next_value()?);
                    break;
                }
                fields.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut name = None;
    // What follows the name is left unread, which is an error even in a sound payload.
    _ = serde_json::Deserializer::from_str(input.trim_start_matches('\u{feff}')).deserialize_map(Finder(&mut name));
    name
}
