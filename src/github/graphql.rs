//! Tells a GraphQL query from a mutation.
//!
//! Only apollo-parser's lexer is used. A document with holes in it, as in `first: 10 $AFTER`, has no
//! valid tree, yet its operations are plain from its tokens, and tokens cost no stack however deep it is.

use super::{Doubt, Effect, Operation, Severity};
use crate::shell::Partial;
use apollo_parser::{Lexer, TokenKind};

/// What a hole is spelled as, so that it lexes as a name.
const UNKNOWN: &str = "__unknown";

#[derive(Default)]
struct Definition<'d> {
    keyword: &'d str,
    name: Option<&'d str>,
    /// The fields at the top of its selection. A fragment spread there is [`UNKNOWN`].
    fields: Vec<&'d str>,
}

fn definitions(document: &str) -> Option<Vec<Definition<'_>>> {
    let (mut all, mut current) = (Vec::new(), Definition::default());
    let (mut braces, mut brackets) = (0_usize, 0_usize);
    let mut previous = TokenKind::Eof;
    for token in Lexer::new(document) {
        let token = match token {
            Ok(token) => token,
            // The server refuses such a document, so an error inside a selection hides nothing.
            Err(_) if braces + brackets > 0 => continue,
            Err(_) => return None,
        };
        match (token.kind(), braces, brackets) {
            (TokenKind::Whitespace | TokenKind::Comment | TokenKind::Comma | TokenKind::Eof, ..) => continue,
            (TokenKind::LParen, ..) => brackets += 1,
            (TokenKind::RParen, ..) => brackets = brackets.checked_sub(1)?,
            (_, _, 1..) => {}
            (TokenKind::LCurly, ..) => braces += 1,
            (TokenKind::RCurly, 1, _) => {
                braces = 0;
                all.push(std::mem::take(&mut current));
            }
            (TokenKind::RCurly, ..) => braces = braces.checked_sub(1)?,
            (TokenKind::Name, ..) if previous == TokenKind::At => {}
            (TokenKind::Name, 0, _) if current.keyword.is_empty() => current.keyword = token.data(),
            (TokenKind::Name, 0, _) => current.name = current.name.or(Some(token.data())),
            (TokenKind::Name, 1, _) if previous != TokenKind::Spread => current.fields.push(token.data()),
            (TokenKind::Spread, 1, _) => current.fields.push(UNKNOWN),
            // What came before the colon was only an alias.
            (TokenKind::Colon, 1, _) => _ = current.fields.pop(),
            _ => {}
        }
        previous = token.kind();
    }
    if braces > 0 || !current.keyword.is_empty() {
        all.push(current);
    }
    Some(all)
}

fn mutation(field: &str) -> Effect {
    if field.contains(UNKNOWN) {
        return Effect::unsure(Doubt::Mutation);
    }
    let starts = |words: &[&str]| words.iter().any(|word| field.starts_with(word));
    let severity = match field {
        _ if starts(&["delete", "merge", "enablePullRequestAutoMerge", "enqueuePullRequest"]) => Severity::Destructive,
        _ if starts(&["transfer", "archiveRepository"]) => Severity::Drastic,
        _ => Severity::Plain,
    };
    Effect { operation: Operation::Mutation(field.into()), severity, ..Effect::default() }
}

pub fn judge(document: Partial, operation_name: Option<&str>) -> Vec<Effect> {
    let document = document.filled(UNKNOWN);
    let is_readable = |one: &Definition| matches!(one.keyword, "" | "query" | "mutation" | "subscription" | "fragment");
    let Some(all) = definitions(&document).filter(|all| !all.is_empty() && all.iter().all(is_readable)) else {
        return vec![Effect::unsure(Doubt::Document)];
    };
    let chosen =
        operation_name.filter(|name| all.iter().any(|one| one.keyword != "fragment" && one.name == Some(name)));
    let mutations =
        all.iter().filter(|one| one.keyword == "mutation" && chosen.is_none_or(|name| one.name == Some(name)));
    let mut fields: Vec<&str> =
        mutations.flat_map(|one| if one.fields.is_empty() { &[UNKNOWN] } else { &one.fields[..] }).copied().collect();
    fields.dedup();
    fields.into_iter().map(mutation).collect()
}
