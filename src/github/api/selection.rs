//! A GraphQL document → its operations, the fields that each selects, and their arguments.
//!
//! Only apollo-parser's lexer is used. A document with holes in it, as in `first: 10 $AFTER`, has no
//! valid tree, yet its operations are plain from its tokens, and tokens cost no stack however deep it is.

use apollo_parser::{Lexer, Token, TokenKind};

/// What a hole is spelled as, so that it lexes as a name.
pub const UNKNOWN: &str = "__unknown";

/// A field at the top of a selection. A fragment spread there is named [`UNKNOWN`].
#[derive(Default)]
pub struct Selected<'d> {
    pub name: &'d str,
    /// The tokens between its parentheses.
    pub arguments: Vec<Token<'d>>,
    /// Some of those do not lex.
    pub is_damaged: bool,
}

#[derive(Default)]
pub struct Definition<'d> {
    pub keyword: &'d str,
    pub name: Option<&'d str>,
    /// Some variable of its has a default value.
    pub has_defaults: bool,
    pub fields: Vec<Selected<'d>>,
}

pub fn definitions(document: &str) -> Option<Vec<Definition<'_>>> {
    let (mut all, mut current) = (Vec::new(), Definition::default());
    let (mut braces, mut brackets) = (0_usize, 0_usize);
    let mut previous = TokenKind::Eof;
    for token in Lexer::new(document) {
        let token = match token {
            Ok(token) => token,
            // The server refuses such a document, so an error inside a selection hides no operation.
            Err(_) if braces + brackets > 0 => {
                current.fields.last_mut().into_iter().for_each(|field| field.is_damaged = true);
                continue;
            }
            Err(_) => return None,
        };
        let kind = token.kind();
        let selected = |name| Selected { name, ..Selected::default() };
        match (kind, braces, brackets) {
            (TokenKind::Whitespace | TokenKind::Comment | TokenKind::Comma | TokenKind::Eof, ..) => continue,
            (TokenKind::LParen, ..) => brackets += 1,
            (TokenKind::RParen, ..) => brackets = brackets.checked_sub(1)?,
            (TokenKind::Eq, 0, 1..) => current.has_defaults = true,
            (_, 1, 1..) if current.keyword == "mutation" => current.fields.last_mut()?.arguments.push(token),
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
            (TokenKind::Name, 1, _) if previous != TokenKind::Spread => current.fields.push(selected(token.data())),
            (TokenKind::Spread, 1, _) => current.fields.push(selected(UNKNOWN)),
            // What came before the colon was only an alias.
            (TokenKind::Colon, 1, _) => _ = current.fields.pop(),
            _ => {}
        }
        previous = kind;
    }
    if braces > 0 || !current.keyword.is_empty() {
        all.push(current);
    }
    Some(all)
}
