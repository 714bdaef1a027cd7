//! Arithmetic is not worked out. Its result is an unknown number, and so is every variable that it may set.

use super::shell::Shell;
use crate::shell::Partial;
use crate::shell::limits::{MAX_DEPTH, Walk};

/// Whatever is no operator or space may be part of a name, an unknown stretch too.
fn is_in_name(c: char) -> bool {
    c == '_' || !(c.is_ascii_punctuation() || c.is_ascii_whitespace())
}

/// Whether the text after a name changes it: `++`, `=`, `+=`, or a subscript, which may be followed by one.
fn is_changed_by(after: &str) -> bool {
    let operator = after.trim_ascii_start();
    let assigned = operator.trim_start_matches(['+', '-', '*', '/', '%', '&', '|', '^']);
    ["++", "--", "<<=", ">>="].iter().any(|start| operator.starts_with(start))
        || (assigned.starts_with('=') && !assigned.starts_with("=="))
        || operator.strip_prefix('[').is_some_and(|rest| {
            rest.bytes()
                .take(200)
                .enumerate()
                .any(|(at, byte)| byte == b']' && !rest[at + 1..].starts_with('[') && is_changed_by(&rest[at + 1..]))
        })
}

fn forget_assigned<'a>(shell: &mut Shell<'a, '_>, expression: Partial<'a>, depth: usize) -> Walk {
    shell.budget.scan(expression.len() * 4)?;
    let mut rest = expression.as_str();
    while let Some(start) = rest.find(is_in_name) {
        let (before, from) = rest.split_at(start);
        let (name, after) = from.split_at(from.find(|c| !is_in_name(c)).unwrap_or(from.len()));
        rest = after;
        let before = before.trim_ascii_end();
        if name.starts_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        // A variable's value is itself read as an expression.
        for value in shell.variables.get(name).iter().filter_map(|value| value.first()) {
            if depth < MAX_DEPTH && value.len() < 200 && value.contains(['=', '+', '-']) {
                forget_assigned(shell, *value, depth + 1)?;
            }
        }
        if before.ends_with("++") || before.ends_with("--") || is_changed_by(after) {
            shell.variables.set_named(expression.part(name), &[Partial::NUMBER]);
        }
    }
    Ok(())
}

/// Takes in an expression that is already expanded.
pub fn evaluate<'a>(shell: &mut Shell<'a, '_>, expression: Partial<'a>) -> Walk {
    forget_assigned(shell, expression, 0)
}
