//! A TOML document as a flat list of its values, each with the keys that lead to it. A mistake in it is read past.

use crate::shell::Partial;
use crate::shell::limits::Walk;
use bumpalo::Bump;
use std::borrow::Cow;
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

/// The deepest nesting of arrays and inline tables, and the most keys that lead to a value.
const MAX_DEPTH: usize = 16;
const TOKEN: usize = 8;

/// A value. Each element of an array is one, with the array's keys.
pub type Entry<'a> = (&'a [&'a str], Partial<'a>);

/// `spend` is told the work of each token before that is done.
pub fn entries<'a>(arena: &'a Bump, text: &'a str, spend: &mut dyn FnMut(usize) -> Walk) -> Walk<Vec<Entry<'a>>> {
    let (source, mut tokens, mut events) = (Source::new(text), Vec::new(), Vec::<Event>::new());
    for token in source.lex() {
        spend(TOKEN)?;
        tokens.push(token);
    }
    parse_document(&tokens, &mut RecursionGuard::new(&mut events, MAX_DEPTH as u32), &mut ());
    // How many of the keys belong to the table's header, and to each bracket that is open.
    let (mut entries, mut keys, mut open) = (Vec::new(), Vec::new(), vec![0]);
    for event in events {
        let kept = open.last().copied().unwrap_or(0);
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => keys.clear(),
            EventKind::StdTableClose | EventKind::ArrayTableClose => open = vec![keys.len()],
            EventKind::InlineTableOpen | EventKind::ArrayOpen => open.push(keys.len()),
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                open.pop();
                keys.truncate(open.last().copied().unwrap_or(0));
            }
            kind @ (EventKind::SimpleKey | EventKind::Scalar) => {
                let (Some(raw), mut decoded) = (source.get(event), Cow::Borrowed("")) else { continue };
                match event.encoding() {
                    None => decoded = raw.as_str().into(),
                    Some(_) => _ = raw.decode_scalar(&mut decoded, &mut ()),
                }
                let text = Partial::clean(arena, arena.alloc_str(&decoded));
                if kind == EventKind::Scalar {
                    entries.push((&*arena.alloc_slice_copy(&keys), text));
                    keys.truncate(kept);
                } else if keys.len() < MAX_DEPTH {
                    keys.push(text.as_str());
                }
            }
            _ => {}
        }
    }
    Ok(entries)
}
