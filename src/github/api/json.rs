//! A JSON body, which may have holes in it → its fields.

use super::fields::{Fields, nested};
use crate::shell::{Partial, PartialBuf};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

type Flat = Vec<(String, String)>;

/// JSON with more values than this is not read. Each costs a copy of its key, and a search for secrets.
pub const MAX_VALUES: usize = 20_000;

/// Lists each scalar in a value under its key. A null is as good as absent.
struct Flatten<'f> {
    key: &'f str,
    into: &'f mut Flat,
}

impl Flatten<'_> {
    fn scalar<E: Error>(self, text: String) -> Result<(), E> {
        if self.into.len() == MAX_VALUES {
            return Err(E::custom("too many values"));
        }
        self.into.push((self.key.into(), text));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Flatten<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Flatten<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value.to_string())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value.to_string())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        // A model may write an issue's number as `7.0`.
        self.scalar(if value.fract() == 0.0 {
            (value as i64).to_string()
        } else {
            serde_json::json!(value).to_string()
        })
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Flatten { key: self.key, into: self.into })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(member) = members.next_key::<String>()? {
            members.next_value_seed(Flatten { key: &nested(self.key, &member), into: self.into })?;
        }
        Ok(())
    }
}

struct Document(Flat);

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut flat = Vec::new();
        Flatten { key: "", into: &mut flat }.deserialize(deserializer).map(|()| Self(flat))
    }
}

/// The text with `filler` for each hole, as a string of its own where the hole is outside one. A line break that the shell
/// put inside a string is escaped.
fn filled(json: Partial, filler: &str) -> String {
    let (mut filled, mut is_in_string, mut is_escaped) = (String::with_capacity(json.len()), false, false);
    for (known, hole) in json.stretches() {
        for c in known.chars() {
            match c {
                '\n' | '\r' | '\t' if is_in_string => filled.push_str("\\n"),
                _ => filled.push(c),
            }
            is_in_string ^= c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
        }
        if !hole.is_empty() {
            filled.extend(if is_in_string { ["", filler, ""] } else { ["\"", filler, "\""] });
        }
    }
    filled
}

fn flat(json: &str) -> Option<Flat> {
    let json = json.trim_start_matches('\u{feff}');
    json.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(json).ok())?.map(|Document(flat)| flat)
}

impl Fields {
    /// Adds the members of JSON that has no holes. Answers with whether it parses.
    pub fn add_known_json(&mut self, json: &str) -> bool {
        let Some(members) = flat(json) else { return false };
        members.into_iter().for_each(|(key, value)| self.push(key, PartialBuf::literal(&value)));
        true
    }

    pub fn add_json(&mut self, json: Partial) {
        if json.trim().is_empty() || json.known().is_some_and(|json| self.add_known_json(json)) {
            return;
        }
        let [Some(one), Some(other)] = PartialBuf::FILLERS.map(|filler| flat(&filled(json, filler))) else {
            self.is_incomplete = true;
            return;
        };
        let unknown = json.without_secret();
        for ((key, value), (other_key, other_value)) in one.into_iter().zip(other) {
            self.is_incomplete |= key != other_key;
            self.push(key, PartialBuf::from_readings(unknown, [&value, &other_value]));
        }
    }
}
