//! The one use of jq that matters here: building a request's body, as in `jq -n --arg q "$Q" '{query: $q}'`.

use crate::shell::eval::shell::Shell;
use crate::shell::flags::Flags;
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;

/// The members of an object filter, split at the commas that are in no string or bracket.
fn members(filter: &str) -> Option<Vec<&str>> {
    let inner = filter.trim().strip_prefix('{')?.strip_suffix('}')?;
    let (mut depth, mut is_in_string, mut is_escaped, mut is_closed) = (0, false, false, false);
    let ends_member = |c: char| {
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        depth += if is_in_string { 0 } else { i32::from("{[(".contains(c)) - i32::from(")]}".contains(c)) };
        is_closed |= depth < 0;
        c == ',' && depth == 0 && !is_in_string
    };
    let members = inner.split(ends_member).collect();
    // A brace closed in the middle means that more follows the object, as in `{a} | {b}`.
    (!is_closed).then_some(members)
}

impl<'a> Shell<'a, '_> {
    /// The JSON that jq prints, if its filter is one object. A member that is computed is a hole.
    pub fn jq_object(&mut self, mut args: &[&'a str]) -> Walk<Option<String>> {
        let (mut named, mut others) = (Vec::new(), Vec::new());
        while let Some(word) = args.split_off_first() {
            match (*word, args) {
                ("--arg" | "--argjson" | "--rawfile" | "--slurpfile", [name, value, rest @ ..]) => {
                    let file = matches!(*word, "--rawfile" | "--slurpfile").then(|| self.open(value)).transpose()?;
                    named.push((*name, file.map_or(Ok(*value), |file| self.files.read(file, &mut self.budget))?));
                    args = rest;
                }
                _ => others.push(*word),
            }
        }
        let operands = Flags::NONE.parse(&others).operands;
        self.budget.scan(operands.first().map_or(0, |filter| filter.len() * 2))?;
        let Some(members) = operands.first().and_then(|filter| members(filter)) else { return Ok(None) };
        let mut pairs = Vec::new();
        for member in members {
            let (key, value) = member.split_once(':').unwrap_or((member, member));
            let value = value.trim();
            let given = named
                .iter()
                .find(|(name, _)| value.strip_prefix('$') == Some(name))
                .map(|(_, text)| String::from(*text));
            let literal =
                value.strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|text| !text.contains("\\("));
            let text = given.or(literal.map(escapes::decode)).unwrap_or_else(|| hole::ONE.into());
            self.budget.scan(text.len() + named.len())?;
            // A hole stays as it is, where JSON would spell it by its number.
            let quoted = |text: &str| {
                let escaped = |piece: &str| {
                    let known = piece.trim_end_matches(hole::is_hole);
                    let json = serde_json::to_string(known).unwrap_or_default();
                    [&json[1..json.len() - 1], &piece[known.len()..]].concat()
                };
                format!("\"{}\"", text.split_inclusive(hole::is_hole).map(escaped).collect::<String>())
            };
            pairs.push([quoted(key.trim().trim_matches(['"', '$'])), quoted(&text)].join(":"));
        }
        Ok(Some(format!("{{{}}}", pairs.join(","))))
    }
}
