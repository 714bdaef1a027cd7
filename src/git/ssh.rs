//! The host that ssh connects to for a name, by the `Host` and `HostName` lines of `~/.ssh/config`.

use super::{MAX_CONFIG, discovery};
use crate::shell::{Call, Partial, literal};
use wildmatch::WildMatch;

/// The deepest `Include` that is followed.
const MAX_DEPTH: usize = 4;

/// Some of the configuration cannot be read, or is a `Match` that only ssh can settle.
struct Unsure;

/// Nothing if it cannot be told.
pub fn real_host<'a>(call: &mut Call<'_, 'a>, alias: &'a str) -> Option<Partial<'a>> {
    let alias = Partial::clean(call.arena(), alias);
    let Some(home) = call.variable("HOME") else { return Some(alias) };
    let name = host_name(call, home, literal("config"), &alias, 0).ok()?;
    Some(name.map_or(alias, |name| name.replace(call.arena(), "%h", alias)))
}

/// The first `HostName` for `alias` in a file, which is the one that counts.
fn host_name<'a>(
    call: &mut Call<'_, 'a>,
    home: Partial<'a>,
    file: Partial<'a>,
    alias: &str,
    depth: usize,
) -> Result<Option<Partial<'a>>, Unsure> {
    if depth > MAX_DEPTH || file.contains(['*', '?', '[', '%', '$']) {
        return Err(Unsure);
    }
    let path = match file.strip_prefix("~/") {
        Some(rest) => call.path(home, rest),
        None => call.path(call.path(home, literal(".ssh")), file),
    };
    let text = discovery::text(call.look(path, MAX_CONFIG)).map_err(|_| Unsure)?.unwrap_or_default();
    if !call.spare(text.len() * 2) {
        return Err(Unsure);
    }
    let mut applies = Some(true);
    for line in Partial::clean(call.arena(), text).lines() {
        let mut words = (line.split_by(|c| matches!(c, ' ' | '\t' | '=')))
            .filter(|word| !word.is_empty())
            .take_while(|word| !word.starts_with('#'))
            .map(|word| word.trim_by('"'));
        match (words.next().unwrap_or_default().to_ascii_lowercase().as_str(), applies) {
            ("host", _) => applies = Some(is_listed(alias, &Vec::from_iter(words))),
            ("match", _) => applies = None,
            ("hostname" | "include", None) => return Err(Unsure),
            ("hostname", Some(true)) => return Ok(words.next()),
            ("include", Some(true)) => {
                for file in words {
                    if let Some(name) = host_name(call, home, file, alias, depth + 1)? {
                        return Ok(Some(name));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Whether one of the patterns fits, and none that starts with `!`.
fn is_listed(alias: &str, patterns: &[Partial]) -> bool {
    let fits = |pattern: &str| WildMatch::new(pattern).matches(alias);
    patterns.iter().any(|pattern| fits(pattern))
        && !patterns.iter().any(|pattern| pattern.strip_prefix("!").is_some_and(|pattern| fits(&pattern)))
}
