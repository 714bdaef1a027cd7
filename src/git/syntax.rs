//! The text of one of git's configuration files → its settings, by the rules under "Syntax" in git-config(1).

use super::config::Setting;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// The settings in order. Nothing if git would refuse the file.
pub fn parse<'a>(arena: &'a Bump, text: &'a str) -> Option<Vec<Setting<'a>>> {
    let text = Partial::clean(arena, text);
    let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
    let text = if has_returns { text.replace(arena, "\r\n", literal("\n")) } else { text };
    let (mut rest, mut settings, mut section, mut subsection) = (text, Vec::new(), "", None);
    loop {
        rest = rest.part(rest.as_str().trim_ascii_start());
        match rest.as_bytes().first() {
            None => return Some(settings),
            Some(b'#' | b';') => rest = rest.slice(line_end(&rest)..),
            Some(b'[') => (section, subsection, rest) = header(arena, rest.slice(1..))?,
            Some(first) if first.is_ascii_alphabetic() => {
                let (name, after) = rest.split_at(name_end(&rest));
                let after = after.slice(after.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..);
                let found;
                (found, rest) = match after.as_bytes().first() {
                    Some(b'=') => value(arena, after.slice(1..))?,
                    None | Some(b'\n') => (literal("true"), after),
                    Some(_) => return None,
                };
                settings.push(Setting { section, subsection, name: name.as_str(), value: found, doubt: None });
            }
            Some(_) => return None,
        }
    }
}

fn line_end(text: &str) -> usize {
    memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

fn name_end(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'-').count()
}

/// The section and subsection of `remote "origin"]` or the older `remote.origin]`, and the text after it.
fn header<'a>(arena: &'a Bump, text: Partial<'a>) -> Option<(&'a str, Option<&'a str>, Partial<'a>)> {
    let (section, rest) = text.split_at(name_end(&text));
    if let Some(rest) = rest.strip_prefix("]") {
        return Some((section.as_str(), None, rest));
    } else if let Some(rest) = rest.strip_prefix(".") {
        let (name, rest) = rest.split_once(']').filter(|(name, _)| !name.contains(['"', '\n']))?;
        return Some((section.as_str(), Some(arena.alloc_str(&name.to_ascii_lowercase())), rest));
    }
    let quoted = rest.part(rest.as_str().trim_ascii_start()).strip_prefix("\"")?;
    let (mut name, mut chars) = (bumpalo::collections::String::new_in(arena), quoted.as_str().chars());
    loop {
        match chars.next()? {
            '"' => {
                return Some((
                    section.as_str(),
                    Some(name.into_bump_str()),
                    quoted.part(chars.as_str()).strip_prefix("]")?,
                ));
            }
            '\n' => return None,
            '\\' => name.push(chars.next()?),
            other => name.push(other),
        }
    }
}

/// The value that `text` starts with, and the text after it.
fn value<'a>(arena: &'a Bump, text: Partial<'a>) -> Option<(Partial<'a>, Partial<'a>)> {
    let (line, rest) = text.split_at(line_end(&text));
    if memchr::memchr3(b'"', b'\\', b'#', line.as_bytes()).or_else(|| memchr::memchr(b';', line.as_bytes())).is_none() {
        return Some((line.part(line.as_str().trim_ascii()), rest));
    }
    // `kept` leaves out the white space at the end, unless that is quoted.
    let (mut value, mut kept, mut is_quoted, mut chars) = (String::new(), 0, false, text.as_str().chars());
    loop {
        let rest = text.part(chars.as_str());
        match chars.next().unwrap_or('\n') {
            '\n' if is_quoted => return None,
            '\n' | '#' | ';' if !is_quoted => {
                return Some((Partial::clean(arena, arena.alloc_str(&value[..kept])), rest));
            }
            space @ (' ' | '\t' | '\r') if !is_quoted => {
                value.extend((!value.is_empty()).then_some(space));
                continue;
            }
            '"' => is_quoted = !is_quoted,
            '\\' => match chars.next().unwrap_or('\n') {
                '\n' => {}
                'n' => value.push('\n'),
                't' => value.push('\t'),
                'b' => value.push('\x08'),
                same @ ('\\' | '"') => value.push(same),
                _ => return None,
            },
            other => value.push(other),
        }
        kept = value.len();
    }
}
