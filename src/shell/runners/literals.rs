//! A rough tokenizer for Python, JavaScript, Ruby and the like: names, strings and punctuation.

use crate::shell::hole;
use crate::shell::syntax::escapes;
use std::collections::BTreeMap;

/// A string longer than this is not put in the place of its name.
const MAX_CONSTANT: usize = 4096;
/// Nor is any, once that has made this much text.
const MAX_MADE: usize = 1024 * 1024;

/// The string that each name was set to, or none if it was set more than once or to something else.
type Constants<'a> = BTreeMap<&'a str, Option<String>>;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    /// A string, with a hole for each interpolation.
    Text(String),
    /// Text in backticks, or in Ruby's `%x()` or Perl's `qx()`.
    Ticked(String),
    Mark(u8),
}

/// Replaces `{x}`, `${x}`, `#{x}` and `%s` with constants or holes, as far as the kind of string has them.
fn with_holes(text: &str, has_braces: bool, constants: &Constants) -> String {
    let mut rest = text;
    let mut holed = String::new();
    while let Some(at) = rest.find(['{', '%']).filter(|_| holed.len() < MAX_CONSTANT * 4) {
        let (before, from) = rest.split_at(at);
        let is_marked = before.ends_with(['$', '#']);
        let length = match from.as_bytes() {
            [b'%', b's' | b'd', ..] => Some(2),
            [b'{', b'{', ..] if has_braces => {
                holed.extend([before, "{"]);
                rest = &from[2..];
                continue;
            }
            [b'{', inner @ ..] if has_braces || is_marked => {
                inner.iter().take(80).position(|&byte| byte == b'}').map(|end| end + 2)
            }
            _ => None,
        };
        holed.push_str(if length.is_some() && is_marked { &before[..at - 1] } else { before });
        let value = |length: usize| {
            from.get(1..length - 1).and_then(|name| constants.get(name)?.as_deref()).unwrap_or(hole::ONE)
        };
        holed.push_str(length.map_or(&from[..1], value));
        rest = &from[length.unwrap_or(1)..];
    }
    holed.push_str(rest);
    if has_braces { holed.replace("}}", "}") } else { holed }
}

/// The length of a string's body, up to `closer`. Only some strings go on past the end of a line.
fn body_length(text: &[u8], closer: &[u8], is_multiline: bool) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(closer[0], b'\\', b'\n', text.get(at..)?)?;
        match text[at] {
            _ if text[at..].starts_with(closer) => return Some(at),
            b'\n' if !is_multiline => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Notes a statement such as `GIT = "git"` or `GIT = shutil.which("git")`.
fn learn<'a>(statement: &[Token<'a>], constants: &mut Constants<'a>) {
    let statement =
        if let [Token::Name("const" | "let" | "var" | "my"), rest @ ..] = statement { rest } else { statement };
    let [Token::Name(name), Token::Mark(b'=' | b'+'), value @ ..] = statement else { return };
    let text = match value {
        [Token::Text(text)] | [.., Token::Name("which"), Token::Mark(b'('), Token::Text(text), Token::Mark(b')')] => {
            Some(text)
        }
        _ => None,
    };
    let text = text.filter(|text| text.len() <= MAX_CONSTANT && !constants.contains_key(name)).cloned();
    constants.insert(name, text);
}

pub fn tokens<'a>(code: &'a str, is_javascript: bool) -> Vec<Token<'a>> {
    let bytes = code.as_bytes();
    let comment = if is_javascript { &b"//"[..] } else { b"#" };
    let (mut tokens, mut at) = (Vec::new(), 0);
    let (mut constants, mut statement, mut made) = (Constants::new(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        if matches!(byte, b'\n' | b';') {
            learn(&tokens[statement..], &mut constants);
            statement = tokens.len() + 1;
        }
        if made > MAX_MADE {
            constants.clear();
        }
        let rest = &bytes[at..];
        let name =
            rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 128..)).count();
        let quote: Option<(usize, &[u8])> = match rest {
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some((3, &rest[..3])),
            [b'"' | b'\'' | b'`', ..] => Some((1, &rest[..1])),
            [b'%' | b'q', b'x' | b'w', b'(', ..] => Some((3, b")")),
            [b'%' | b'q', b'x' | b'w', b'{', ..] => Some((3, b"}")),
            [b'%' | b'q', b'x' | b'w', b'[', ..] => Some((3, b"]")),
            _ => None,
        };
        if let Some((opener, closer)) = quote {
            let is_multiline = opener == 3 || byte == b'`';
            let Some(length) = body_length(&rest[opener..], closer, is_multiline) else {
                // An unclosed quote, as in a regular expression, spoils only its own line.
                at += if is_multiline { rest.len() } else { memchr::memchr(b'\n', rest).unwrap_or(rest.len()) };
                continue;
            };
            let is_formatted = matches!(tokens.last(), Some(Token::Name("f" | "rf" | "fr" | "F")));
            if is_formatted || matches!(tokens.last(), Some(Token::Name("r" | "b"))) {
                tokens.pop();
            }
            let end = at + opener + length + closer.len();
            let has_braces = is_formatted || bytes[end..].starts_with(b".format");
            let text = with_holes(&escapes::decode(&code[at + opener..at + opener + length]), has_braces, &constants);
            let is_ticked = !is_javascript && (byte == b'`' || rest[1] == b'x' && opener == 3);
            made += text.len();
            tokens.push(if is_ticked { Token::Ticked(text) } else { Token::Text(text) });
            at = end;
        } else if rest.starts_with(comment) {
            at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        } else if name > 0 {
            let (name, after) = code[at..].split_at(name);
            let is_value = !after.trim_ascii_start().starts_with(['=', '+', '.', '('])
                && tokens.last() != Some(&Token::Mark(b'.'));
            let constant = constants.get(name).filter(|_| is_value).cloned().flatten();
            made += constant.as_ref().map_or(0, String::len);
            tokens.push(constant.map_or(Token::Name(name), Token::Text));
            at += name.len();
        } else {
            tokens.extend((byte == b'\n' || !byte.is_ascii_whitespace()).then_some(Token::Mark(byte)));
            at += 1;
        }
    }
    tokens
}
