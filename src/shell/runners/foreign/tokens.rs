//! A rough tokenizer for Python, JavaScript, Ruby and the like: names, strings and punctuation.
//!
//! A name that was set once to a string is replaced by that string, so that `processes` sees the words of a command.

use crate::shell::names::NameMap;
use crate::shell::syntax::escapes;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// A string longer than this is not put in the place of its name.
const MAX_CONSTANT: usize = 4096;
/// Nor is any, once that has made this much text.
const MAX_MADE: usize = 1024 * 1024;

/// The string that a name was set to, or none if it was set more than once or to something else.
#[derive(Default)]
struct Constant<'a> {
    value: Option<Partial<'a>>,
}

type Constants<'a> = NameMap<'a, Constant<'a>>;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    /// A string, with a hole for each interpolation.
    Text(Partial<'a>),
    /// Text in backticks, or in Ruby's `%x()` or Perl's `qx()`.
    Ticked(Partial<'a>),
    Mark(u8),
}

/// Replaces `{x}`, `${x}`, `#{x}` and `%s` with constants or holes, as far as the kind of string has them.
fn with_holes<'a>(arena: &'a Bump, text: Partial<'a>, has_braces: bool, constants: &Constants<'a>) -> Partial<'a> {
    let (mut rest, mut pieces, mut made) = (text, Vec::new(), 0);
    while let Some(at) = rest.find(['{', '%']).filter(|_| made < MAX_CONSTANT * 4) {
        let (before, from) = (rest.slice(..at), rest.slice(at..));
        let is_marked = before.ends_with(['$', '#']);
        let is_doubled = has_braces && from.starts_with("{{");
        let length = match from.as_bytes() {
            [b'%', b's' | b'd', ..] => Some(2),
            [b'{', inner @ ..] if !is_doubled && (has_braces || is_marked) => {
                inner.iter().take(80).position(|&byte| byte == b'}').map(|end| end + 2)
            }
            _ => None,
        };
        let constant = |length: usize| constants.get(from.get(1..length - 1)?)?.value;
        let value = length.map_or(from.slice(..1), |length| constant(length).unwrap_or(Partial::UNKNOWN));
        pieces.extend([before.slice(..at - usize::from(length.is_some() && is_marked)), value]);
        made += at + value.len();
        rest = from.slice(length.unwrap_or(1 + usize::from(is_doubled))..);
    }
    pieces.push(rest);
    let text = Partial::concat(arena, &pieces);
    if has_braces { text.replace(arena, "}}", literal("}")) } else { text }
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
    let text = text.filter(|text| text.len() <= MAX_CONSTANT && constants.get(name).is_none()).copied();
    constants.entry(name).value = text;
}

pub fn tokens<'a>(arena: &'a Bump, code: Partial<'a>, is_javascript: bool) -> Vec<Token<'a>> {
    let bytes = code.as_str().as_bytes();
    let comment = if is_javascript { &b"//"[..] } else { b"#" };
    let (mut tokens, mut at) = (Vec::new(), 0);
    let (mut constants, mut statement, mut made) = (Constants::default(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        if matches!(byte, b'\n' | b';') {
            learn(&tokens[statement..], &mut constants);
            statement = tokens.len() + 1;
        }
        if made > MAX_MADE {
            constants = Constants::default();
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
            let text = with_holes(
                arena,
                code.slice(at + opener..at + opener + length).rewritten(arena, escapes::decode),
                has_braces,
                &constants,
            );
            let is_ticked = !is_javascript && (byte == b'`' || rest[1] == b'x' && opener == 3);
            made += text.len();
            tokens.push(if is_ticked { Token::Ticked(text) } else { Token::Text(text) });
            at = end;
        } else if rest.starts_with(comment) {
            at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        } else if name > 0 {
            let (name, after) = code.as_str()[at..].split_at(name);
            let is_value = !after.trim_ascii_start().starts_with(['=', '+', '.', '('])
                && tokens.last() != Some(&Token::Mark(b'.'));
            let constant = constants.get(name).filter(|_| is_value).and_then(|constant| constant.value);
            made += constant.map_or(0, |text| text.len());
            tokens.push(constant.map_or(Token::Name(name), Token::Text));
            at += name.len();
        } else {
            tokens.extend((byte == b'\n' || !byte.is_ascii_whitespace()).then_some(Token::Mark(byte)));
            at += 1;
        }
    }
    tokens
}
