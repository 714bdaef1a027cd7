//! The one use of jq that matters here: building a request's body, as in `jq -n --arg q "$Q" '{query: $q}'`.

use crate::shell::eval::{Shell, io};
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// The members of an object filter, split at the commas that are in no string or bracket.
fn members(filter: Partial<'_>) -> Option<Vec<Partial<'_>>> {
    let inner = filter.trim().strip_prefix("{")?.strip_suffix("}")?;
    let (mut depth, mut is_in_string, mut is_escaped, mut is_closed) = (0, false, false, false);
    let ends_member = |c: char| {
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        depth += if is_in_string { 0 } else { i32::from("{[(".contains(c)) - i32::from(")]}".contains(c)) };
        is_closed |= depth < 0;
        c == ',' && depth == 0 && !is_in_string
    };
    let members = inner.split_by(ends_member).collect();
    // A brace closed in the middle means that more follows the object, as in `{a} | {b}`.
    (!is_closed).then_some(members)
}

/// Adds text as a JSON string. A hole stays as it is, where JSON would spell it by its number.
fn push_string<'a>(arena: &'a Bump, json: &mut Vec<Partial<'a>>, text: Partial<'a>) {
    json.push(literal("\""));
    for (known, hole) in text.stretches() {
        let quoted = serde_json::to_string(known).unwrap_or_default();
        json.extend([Partial::clean(arena, arena.alloc_str(&quoted[1..quoted.len() - 1])), hole]);
    }
    json.push(literal("\""));
}

/// The JSON that jq prints, if its filter is one object. A member that is computed is a hole.
pub fn object<'a>(shell: &mut Shell<'a, '_>, mut args: &[Partial<'a>]) -> Walk<Option<Partial<'a>>> {
    let (mut named, mut others) = (Vec::new(), Vec::new());
    while let Some(word) = args.split_off_first() {
        match (word.as_str(), args) {
            (flag @ ("--arg" | "--argjson" | "--rawfile" | "--slurpfile"), &[name, value, ref rest @ ..]) => {
                let file = flag.ends_with("file").then(|| io::open(shell, value)).transpose()?;
                named.push((name, file.map_or(Ok(value), |file| io::read(shell, file))?));
                args = rest;
            }
            _ => others.push(*word),
        }
    }
    let filter = Flags::NONE.parse(&others).operands.first().copied().unwrap_or_default();
    shell.budget().scan(filter.len() * 2)?;
    let Some(members) = members(filter) else { return Ok(None) };
    let (arena, mut json) = (shell.arena(), Vec::new());
    for member in members {
        let (key, value) = member.split_once(':').unwrap_or((member, member));
        let value = value.trim();
        let given = named.iter().find(|(name, _)| value.strip_prefix("$") == Some(*name)).map(|(_, text)| *text);
        let spelled =
            value.strip_prefix("\"").and_then(|text| text.strip_suffix("\"")).filter(|text| !text.contains("\\("));
        let text = given.or(spelled.map(|text| text.rewritten(arena, escapes::decode))).unwrap_or(Partial::UNKNOWN);
        shell.budget().scan(text.len() + named.len())?;
        json.push(literal(if json.is_empty() { "{" } else { "," }));
        push_string(arena, &mut json, key.part(key.trim().as_str().trim_matches(['"', '$'])));
        json.push(literal(":"));
        push_string(arena, &mut json, text);
    }
    json.push(literal("}"));
    Ok(Some(Partial::concat(arena, &json)))
}
