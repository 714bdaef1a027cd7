//! Which of a call's fields a person is shown: the text that it posts, and the settings that it changes.

use super::fields::Fields;
use crate::github::{Operation, Posted};
use crate::secrets;
use crate::shell::PartialBuf;

const TITLES: [&str; 4] = ["title", "commit_title", "commitHeadline", "message.headline"];
const BODIES: [&str; 12] = [
    "body",
    "message",
    "message.body",
    "commit_message",
    "commitBody",
    "comments.body",
    "threads.body",
    "text",
    "note",
    "description",
    "problem_statement",
    "custom_instructions",
];
/// The last words of keys whose values are bulky, secret, or of no help in judging a write.
const HIDDEN: [&str; 19] = [
    "authorization",
    "expected_head_sha",
    "content",
    "contents",
    "value",
    "encrypted_value",
    "key",
    "armored_public_key",
    "sarif",
    "sha",
    "oid",
    "expectedHeadOid",
    "line",
    "side",
    "start_line",
    "start_side",
    "startLine",
    "startSide",
    "position",
];
/// The settings that are shown first, because they decide who can do what.
const WEIGHTY: [&str; 12] = [
    "permission",
    "role",
    "enforcement",
    "visibility",
    "private",
    "state",
    "active",
    "enabled",
    "url",
    "enforce_admins",
    "allow_force_pushes",
    "allow_deletions",
];
const MAX_SETTINGS: usize = 5;
/// A longer key loses its outer parts, so that there is room for its value.
const KEY_COLUMNS: usize = 42;

fn last_word(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

fn shortened(mut key: &str) -> &str {
    while let Some((_, inner)) = key.split_once('.').filter(|_| key.len() > KEY_COLUMNS) {
        key = inner;
    }
    key
}

/// Whether its name, or that of an object that it is in, says that a field holds a secret.
fn is_secret(key: &str) -> bool {
    key.split('.').any(|word| secrets::is_secret_name(word) || secrets::is_secret_name(word.trim_end_matches('s')))
}

/// Whether a field only says what the call is about, and changes nothing.
pub fn is_naming(key: &str) -> bool {
    matches!(
        last_word(key),
        "owner" | "repo" | "method" | "action" | "request" | "thread" | "id" | "repositoryNameWithOwner"
    ) || ["_id", "Id", "ID", "_number", "Number"].iter().any(|end| key.ends_with(end))
}

fn joined<'v>(values: impl Iterator<Item = &'v PartialBuf>, separator: &str) -> PartialBuf {
    let separator = PartialBuf::literal(separator);
    PartialBuf::concat(&Vec::from_iter(values.flat_map(|value| [&separator, value]).skip(1)))
}

pub fn posted(fields: &Fields, operation: &Operation) -> Posted {
    let is_gist = matches!(operation, Operation::Command(command) if command.name.starts_with("gist "));
    let is_body = |key: &str| BODIES.contains(&key) || (is_gist && last_word(key) == "content");
    let mut posted = Posted {
        title: TITLES.into_iter().find_map(|key| fields.get(key)).cloned().unwrap_or_default(),
        body: joined(fields.all.iter().filter(|(key, _)| is_body(key)).map(|(_, value)| value), "\n\n"),
        ..Posted::default()
    };
    for (key, value) in &fields.all[fields.in_path..] {
        // With its name, because that is all that tells a password from a word.
        posted.search(
            PartialBuf::concat(&[&PartialBuf::literal(last_word(key)), &PartialBuf::literal("="), value]).as_word(),
        );
    }
    posted
}

/// A few fields as `key=value`, but for those in `used`, and then a hole if there are more.
pub fn settings(fields: &Fields, used: &[&str]) -> Vec<PartialBuf> {
    let is_shown = |key: &&str| {
        let is_said = [&TITLES[..], &BODIES, used].iter().any(|keys| keys.contains(key));
        !(is_said || key.is_empty() || is_naming(key) || HIDDEN.contains(&last_word(key)) || is_secret(key))
    };
    let all = fields.all[fields.in_path..].iter().map(|(key, _)| key.as_str());
    let mut keys = Vec::new();
    for key in all.clone().filter(|key| WEIGHTY.contains(&last_word(key))).chain(all).filter(is_shown) {
        if keys.len() > MAX_SETTINGS {
            break;
        } else if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let setting = |(at, key): (usize, &str)| match at {
        MAX_SETTINGS => PartialBuf::unknown(),
        _ => PartialBuf::concat(&[
            &PartialBuf::literal(&[shortened(key), "="].concat()),
            &joined(fields.values(key), ","),
        ]),
    };
    keys.into_iter().enumerate().map(setting).collect()
}
