//! Which of the code may run. All of the file that is run counts. Of a module that it imports, the top level counts,
//! and each function or string that is named in code which counts.

use super::outline::{Change, Outline, Span};
use super::tokens::Token::{Line, Mark, Name, Text};
use super::tokens::{Language, TEMPLATE};

/// The items of a list of imports or exports, which uses none of them. One that is given another name counts once that
/// is used: the last word of `a as b` and of `a: b`, or with `is_keyed` the first.
fn listed<'a>(outline: &Outline<'a>, list: Span, is_keyed: bool) -> impl Iterator<Item = (&'a str, Span)> {
    outline.items(list).into_iter().filter_map(move |item| {
        match (item.len(), outline.token(item.start), outline.token(if is_keyed { item.start } else { item.end - 1 })) {
            (1, Name(_), _) => Some(("", item)),
            (3, Name(_), Name(other)) if other != "default" => Some((other, item)),
            _ => None,
        }
    })
}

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
            [Name("exports"), Mark(b'='), Mark(b'{'), _] => {
                let is_list =
                    outline.inside(at + 2).all(|at| matches!(outline.token(at), Name(_) | Line(_) | Mark(b',' | b':')));
                all.extend(listed(outline, if is_list { outline.inside(at + 2) } else { 0..0 }, true));
            }
            [Name("export" | "import"), Mark(b'{' | b'('), ..] => {
                all.extend(listed(outline, outline.inside(at + 1), false))
            }
            [Name("import"), Name(_), Mark(b',') | Name("as"), _] if outline.language == Language::Python => {
                all.extend(listed(outline, outline.expression(at + 1, true), false));
            }
            [Name("const"), Mark(b'{'), ..] if outline.token(outline.after(at + 1) + 1) == Name("require") => {
                all.extend(listed(outline, outline.inside(at + 1), false));
            }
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
