//! Decides the plain tests in the person's own functions and in those named `gh` or `git`, such as `[ "$1" = land ]`.
//!
//! Elsewhere the walk takes every branch. But a wrapper named `gh` runs for each read too, and its branch for one verb
//! would have them all asked about.

use super::expand::Expander;
use super::shell::Shell;
use super::zsh::PATTERN_MARKS;
use crate::shell::Partial;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Link, Node, Part, Word, bare};
use wildmatch::WildMatch;

/// Longer words are not matched against a pattern.
const MAX_MATCHED: usize = 256;

/// Whether both hold, or with `Link::Or` either, where each may not be known.
fn linked(one: Option<bool>, link: Link, other: Option<bool>) -> Option<bool> {
    let settling = Some(link == Link::Or);
    if one == settling || other == settling { settling } else { one.and(other) }
}

/// Whether a condition holds, if it is only tests of known words. It then runs nothing, and need not be walked.
pub fn decided<'a>(shell: &mut Shell<'a, '_>, condition: &Node<'a>) -> Walk<Option<bool>> {
    if (shell.context.personal.running.is_empty() && !shell.context.is_in_stand_in) || !is_only_tests(condition) {
        return Ok(None);
    }
    match *condition {
        Node::Test(words) => test(shell, words, true),
        Node::Simple(simple) => {
            let is_closed = simple.words.last().copied().and_then(bare) == Some("]");
            test(shell, &simple.words[1..simple.words.len() - usize::from(is_closed)], false)
        }
        Node::Not(inner) => Ok(decided(shell, inner)?.map(|holds| !holds)),
        Node::Chain { first, links } => {
            let holds = decided(shell, first)?;
            links.iter().try_fold(holds, |holds, (link, next)| Ok(linked(holds, *link, decided(shell, next)?)))
        }
        _ => Ok(None),
    }
}

fn is_only_tests(condition: &Node) -> bool {
    let is_text = |part: &Part| matches!(part, Part::Bare(_) | Part::Quoted(_));
    let is_plain = |part: &Part| match part {
        Part::Parameter { parameter, .. } => {
            parameter.inner.is_none()
                && parameter.index.unwrap_or_default().iter().chain(parameter.operand).all(is_text)
        }
        _ => is_text(part),
    };
    let are_plain = |words: &[Word]| words.iter().copied().flatten().all(is_plain);
    match *condition {
        Node::Test(words) => are_plain(words),
        Node::Simple(simple) => {
            matches!(simple.words, [[Part::Bare("[" | "test")], _, ..])
                && simple.redirects.is_empty()
                && are_plain(simple.words)
        }
        Node::Not(inner) => is_only_tests(inner),
        Node::Chain { first, links } => is_only_tests(first) && links.iter().all(|(_, next)| is_only_tests(next)),
        _ => false,
    }
}

fn test<'a>(shell: &mut Shell<'a, '_>, words: &[Word<'a>], has_patterns: bool) -> Walk<Option<bool>> {
    let is = |word: &Word, operators: [&str; 2]| bare(word).is_some_and(|text| operators.contains(&text));
    if words.iter().any(|word| is(word, ["(", ")"]) || matches!(word, [Part::Quoted("(")])) {
        return Ok(None);
    }
    let mut any = Some(false);
    for alternative in words.split(|word| is(word, ["||", "-o"])) {
        let mut all = Some(true);
        for comparison in alternative.split(|word| is(word, ["&&", "-a"])) {
            all = linked(all, Link::And, compared(shell, comparison, has_patterns)?);
        }
        any = linked(any, Link::Or, all);
    }
    Ok(any)
}

fn text<'a>(shell: &mut Shell<'a, '_>, word: Word<'a>) -> Walk<Partial<'a>> {
    match (word, shell.variables.get("@")) {
        ([Part::Parameter { parameter, .. }], [args])
            if parameter.name == "#" && !args.iter().any(|arg| arg.is_unknown()) =>
        {
            Ok(Partial::from_walk(shell.arena.alloc_str(&args.len().to_string())))
        }
        _ => Expander::loose(shell).text(word),
    }
}

fn compared<'a>(shell: &mut Shell<'a, '_>, words: &[Word<'a>], has_patterns: bool) -> Walk<Option<bool>> {
    let is_negated = words.first().copied().and_then(bare) == Some("!");
    let holds = match words[usize::from(is_negated)..] {
        [[Part::Bare(operator @ ("-z" | "-n"))], word] => Some(text(shell, word)?)
            .filter(|text| !text.is_unknown())
            .map(|text| text.is_empty() == (*operator == "-z")),
        [left, [Part::Bare(operator)], pattern] => {
            let (left, right) = (text(shell, left)?, text(shell, pattern)?);
            let is_literal = !has_patterns || pattern.iter().all(|part| matches!(part, Part::Quoted(_)));
            let is_simple = !right.contains(['[', '(', '\\']) && !right.contains(PATTERN_MARKS);
            let order =
                left.parse::<usize>().ok().zip(right.parse::<usize>().ok()).map(|(left, right)| left.cmp(&right));
            match *operator {
                _ if !left.is_known() || !right.is_known() || left.len().max(right.len()) > MAX_MATCHED => None,
                "=" | "==" | "!=" if is_literal => Some((left == right) != (*operator == "!=")),
                // Where a part of the pattern is quoted, a `*` in it may be text, so only a mismatch is sure.
                "=" | "==" | "!=" if is_simple => Some(WildMatch::new(&right).matches(&left))
                    .filter(|is_match| !is_match || pattern.iter().all(is_unquoted_if_wild))
                    .map(|is_match| is_match != (*operator == "!=")),
                "-eq" => order.map(|order| order.is_eq()),
                "-ne" => order.map(|order| order.is_ne()),
                "-lt" => order.map(|order| order.is_lt()),
                "-le" => order.map(|order| order.is_le()),
                "-gt" => order.map(|order| order.is_gt()),
                "-ge" => order.map(|order| order.is_ge()),
                _ => None,
            }
        }
        _ => None,
    };
    Ok(holds.map(|holds| holds != is_negated))
}

fn is_unquoted_if_wild(part: &Part) -> bool {
    matches!(part, Part::Bare(_)) || matches!(part, Part::Quoted(text) if !text.contains(['*', '?']))
}
