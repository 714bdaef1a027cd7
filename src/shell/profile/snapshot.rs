//! Reads a snapshot: a shell's functions, options and aliases, as that shell prints them.
//!
//! It may be large, and its layout is regular, so it is searched and not parsed.

use super::{Kind, Profile, normalized};
use crate::shell::syntax::escapes;
use memchr::memmem;

/// What may follow the last of zsh's functions.
const AFTER_FUNCTIONS: [&str; 3] = ["\n# Shell Options", "\nsetopt ", "\nalias -- "];

/// The most functions that are read of one, and the most aliases.
const MAX_DEFINITIONS: usize = 4000;
/// The most places that are looked at for those. Most others are inside a function.
const MAX_PLACES: usize = 4 * MAX_DEFINITIONS;

/// The rest of each line that starts with `start`.
fn lines_after<'t>(text: &'t str, start: &'static str) -> impl Iterator<Item = &'t str> {
    let starts = memmem::find_iter(text.as_bytes(), start).take(MAX_PLACES);
    starts.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n').take(MAX_DEFINITIONS).map(move |at| {
        let rest = &text[at + start.len()..];
        &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
    })
}

/// The text of one quoted word.
fn unquoted(word: &str) -> Option<String> {
    if let Some(escaped) = word.strip_prefix("$'") {
        return Some(escapes::decode(&escaped[..escaped.rfind('\'')?]));
    }
    match word.strip_prefix('\'').and_then(|inside| inside.strip_suffix('\'')) {
        Some(inside) if !inside.contains('\'') => Some(inside.into()),
        _ => Some(shlex::split(word)?.join(" ")),
    }
}

impl Profile {
    pub fn read_snapshot(&mut self, text: &str) {
        let text = &*normalized(text);
        self.sources += 1;
        self.read_plain_functions(text);
        // bash's functions are each one line: `eval $'name () \n{ … }'`.
        for definition in lines_after(text, "eval ").filter_map(unquoted) {
            if let Some((name, body)) = definition.split_once("()") {
                self.define(Kind::Function, name.trim_start_matches("function ").trim(), body);
            }
        }
        for (name, value) in lines_after(text, "alias ").filter_map(|line| line.split_once('=')) {
            let name = name.rsplit(' ').next().unwrap_or(name).trim_matches('\'');
            unquoted(value).into_iter().for_each(|value| self.define(Kind::Alias, name, &value));
        }
        lines_after(text, "setopt ").for_each(|name| self.choose(name, true, true));
    }

    /// Each of zsh's functions lasts until the next, since a heredoc in one may have a line that is only a brace.
    fn read_plain_functions(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let heading = |at: usize| {
            let from = at.saturating_sub(200);
            let line =
                memchr::memrchr(b'\n', &bytes[from..at]).map(|end| from + end + 1).or((from == 0).then_some(0))?;
            let name = text[line..at].trim_end();
            (!name.is_empty() && !name.contains([' ', '\t'])).then_some((line, name.trim_matches('\''), at + 3))
        };
        let headings = Vec::from_iter(
            memmem::find_iter(bytes, "() {").take(MAX_PLACES).filter_map(heading).take(MAX_DEFINITIONS + 1),
        );
        for (index, &(_, name, start)) in headings.iter().enumerate().take(MAX_DEFINITIONS) {
            let end = headings.get(index + 1).map(|next| next.0).or_else(|| {
                AFTER_FUNCTIONS
                    .iter()
                    .filter_map(|mark| memmem::find(&bytes[start..], mark.as_bytes()))
                    .min()
                    .map(|at| start + at)
            });
            let body = &text[start..end.unwrap_or(text.len()).max(start)];
            self.define(Kind::Function, name, &body[..body.rfind('}').map_or(0, |at| at + 1)]);
        }
    }
}
