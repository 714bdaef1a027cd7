//! Which of the code may run. All of the file that is run counts. Of a module that it imports, the top level counts,
//! and each function or string that is named in code which counts.

use super::outline::{Change, Outline, Span};
use super::tokens::TEMPLATE;
use super::tokens::Token::{Line, Mark, Name, Text};

/// The stretches of imported modules that count only once their name is used.
fn dormant<'a>(outline: &Outline<'a>, start: usize) -> Vec<(&'a str, Span)> {
    let functions = outline.functions.iter().filter(|function| function.outer.is_none());
    let mut all = Vec::from_iter(
        functions.map(|function| (function.name, function.parameters.start.saturating_sub(2)..function.body.end)),
    );
    for (name, uses) in outline.names.entries() {
        let constants = uses.assignments.iter().filter(|one| one.scope.is_none() && one.change == Change::Set);
        let strings = constants.filter(|one| matches!(outline.token(one.value.start), Text(_) | Mark(TEMPLATE)));
        all.extend(strings.map(|one| (*name, one.value.start.saturating_sub(2)..one.value.end)));
    }
    for at in start..outline.tokens.len() {
        match [0, 1, 2, 3].map(|next| outline.token(at + next)) {
            [Line(0), Name("if"), Name("__name__" | "__FILE__"), _]
            | [Line(0), Name("if"), Mark(b'('), Name("require")] => {
                all.push(("", at..outline.block_end(at + 1, 0)));
            }
            // A list of exports uses none of them.
            [Name("exports"), Mark(b'='), Mark(b'{'), _] => {
                let is_list =
                    outline.inside(at + 2).all(|at| matches!(outline.token(at), Name(_) | Line(_) | Mark(b',' | b':')));
                all.extend(is_list.then(|| ("", outline.inside(at + 2))));
            }
            [Name("export"), Mark(b'{'), ..] => all.push(("", outline.inside(at + 1))),
            _ => {}
        }
    }
    all.retain(|(_, span)| span.start >= start && span.start <= span.end && span.end <= outline.tokens.len());
    all
}

/// For each token, whether it may run.
pub fn reached(outline: &Outline) -> Vec<bool> {
    let mut is_reached = vec![true; outline.tokens.len()];
    let Some(&start) = outline.files.get(1) else { return is_reached };
    let mut waiting = crate::shell::names::NameMap::<Vec<Span>>::default();
    for (name, span) in dormant(outline, start) {
        // A default export is known by whatever name its importer gives it.
        let mut before = (span.start.saturating_sub(3)..=span.start).map(|at| outline.token(at));
        if name.is_empty() || (name != "exports" && !before.any(|token| token == Name("default"))) {
            is_reached[span.clone()].fill(false);
            waiting.entry(name).push(span);
        }
    }
    let mut unread = Vec::from_iter((0..is_reached.len()).filter(|at| is_reached[*at]));
    while let Some(at) = unread.pop() {
        let Name(name) = outline.tokens[at] else { continue };
        let is_imported = at >= start && matches!(outline.before(at), Name("import" | "def" | "function"));
        if !is_imported && waiting.get(name).is_some() {
            for span in std::mem::take(waiting.entry(name)) {
                is_reached[span.clone()].fill(true);
                unread.extend(span);
            }
        }
    }
    is_reached
}
