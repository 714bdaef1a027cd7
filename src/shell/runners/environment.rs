//! What code in another language may print of the environment.

use crate::secrets;
use crate::shell::Partial;
use crate::shell::syntax::tree::name_length;

/// What languages call the environment, or the function that reads it.
const NAMES: [&str; 6] = ["process.env", "environ", "getenv", "ENV", "ENVIRON", "Deno.env"];

/// The hole for the whole environment if `code` uses it whole, for a secret if it reads one by name, and else nothing.
pub fn read_by(code: &str, is_jq: bool) -> Partial<'static> {
    let mut found = Partial::EMPTY;
    for name in NAMES.into_iter().chain(is_jq.then_some("env")) {
        for at in memchr::memmem::find_iter(code.as_bytes(), name) {
            let rest = &code[at + name.len()..];
            let is_in_word = name_length(rest) > 0
                || code[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_' || (is_jq && c == '.'));
            if is_in_word {
                continue;
            }
            let member = [".get(", ".fetch("].iter().find_map(|call| rest.strip_prefix(call)).unwrap_or(rest);
            let key = member.trim_start_matches(['.', '[', '(', '{', '"', '\'']);
            let key = if rest.starts_with(['.', '[', '(', '{']) { &key[..name_length(key)] } else { "" };
            // A variable's name has a capital. Anything else is a method such as `items`, or a name that is computed.
            if !key.contains(|c: char| c.is_ascii_uppercase()) {
                return Partial::ENVIRONMENT;
            } else if secrets::is_secret_name(key) {
                found = Partial::SECRET;
            }
        }
    }
    found
}
