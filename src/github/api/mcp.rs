//! The tools of GitHub's MCP server, and the host's own `CodeHost` → their effects.
//!
//! The host calls a tool `mcp__SERVER__TOOL`, and tells nothing of a server but the name that its user gave it.

use super::Sent;
use super::fields::Fields;
pub use super::json::MAX_VALUES;
use crate::github::table::{self, FORMS};
use crate::github::{Doubt, Effect, Operation, Target, Way};
use crate::shell::PartialBuf;

const CODE_HOST: &str = "CodeHost";
/// The most JSON that is read, as for a command. Text full of secrets takes the host seconds for each mebibyte.
pub const MAX_INPUT_BYTES: usize = crate::shell::limits::MAX_BYTES;
/// A regular expression, as the host reads one, that matches at least the tools of [`is_github_tool`].
pub const MATCHER: &str = "^CodeHost$|^mcp__.*[Gg][Ii][Tt][Hh][Uu][Bb]|^mcp_(.*[^A-Za-z])[Gg][Hh]([Ee][Ss]?)?[^A-Za-z]";

/// The server's name in lower case, and the tool's own name, for a tool of GitHub's.
fn split(name: &str) -> Option<(String, &str)> {
    if name == CODE_HOST {
        return Some((String::new(), name));
    }
    let (server, tool) = name.strip_prefix("mcp__")?.rsplit_once("__")?;
    let server = server.to_ascii_lowercase();
    (server.contains("github") || has_word(&server, &["gh", "ghe", "ghes"])).then_some((server, tool))
}

fn has_word(server: &str, words: &[&str]) -> bool {
    server.split(|c: char| !c.is_ascii_alphabetic()).any(|word| words.contains(&word))
}

pub fn is_github_tool(name: &str) -> bool {
    split(name).is_some()
}

pub fn is_known_read(name: &str) -> bool {
    let rows = split(name).and_then(|(_, tool)| table::forms(tool));
    matches!(rows, Some(&[row]) if FORMS[usize::from(row)].command.is_none())
}

fn target(server: &str, fields: &Fields) -> Target {
    let mut target = match (fields.get("owner"), fields.get("repo")) {
        (Some(owner), Some(name)) => Target {
            repository: Some(PartialBuf::concat(&[owner, &PartialBuf::literal("/"), name])),
            ..Target::default()
        },
        (owner, _) => Target { owner: owner.cloned(), ..Target::default() },
    };
    // Such a server is not github.com's, and nothing tells whose it is.
    target.host = has_word(server, &["enterprise", "ghe", "ghes"]).then(PartialBuf::unknown);
    target
}

/// `input` is the tool's arguments as JSON. `is_read_only` is the server's word, which counts only for an unknown tool.
pub fn effects(name: &str, input: &str, is_read_only: bool) -> Vec<Effect> {
    let Some((server, tool)) = split(name) else { return Vec::new() };
    if is_known_read(name) || (is_read_only && table::forms(tool).is_none()) {
        return Vec::new();
    }
    let mut fields = Fields::default();
    fields.is_incomplete = input.len() > MAX_INPUT_BYTES || !fields.add_known_json(input);
    let is_unread = fields.is_incomplete;
    let target = target(&server, &fields);
    let mut effects = Sent { name: Some(tool), way: Way::Tool(tool.into()), fields, target }.effects();
    for effect in &mut effects {
        effect.doubt = match effect.operation {
            _ if is_unread => Some(Doubt::ToolInput),
            Operation::Unnamed(_) => Some(Doubt::UnknownTool),
            _ => None,
        };
    }
    if let Some(last) = effects.last_mut().filter(|_| is_unread) {
        // What could not be read has not been searched for secrets. An escaped line break would hide one that starts a line.
        let text = input[..input.floor_char_boundary(MAX_INPUT_BYTES)].replace("\\n", "\n");
        last.posted.search(PartialBuf::literal(&text).as_word());
    }
    effects
}
