//! Backslash escapes, as `$'…'`, `printf` and the string literals of most languages spell them.

use crate::shell::partial::clean_char;

/// Whether a character that is spelled by its number may hide a name: it is a part of one, or stands just before one.
/// Separators such as `\x1f` and colours such as `\033[1m` hide nothing.
pub fn may_hide_name(text: &str) -> bool {
    let is_numbered = |escape: &&str| escape.starts_with(|c: char| c.is_digit(8) || matches!(c, 'x' | 'u' | 'U'));
    text.split('\\').skip(1).filter(is_numbered).any(|escape| {
        let decoded = decode(&["\\", escape].concat());
        let mut characters = decoded.chars();
        characters.next().is_some_and(|c| c.is_ascii_graphic()) || characters.next().is_some_and(char::is_alphabetic)
    })
}

/// Decodes the escapes. A NUL separates items wherever it is used, so it becomes a newline.
pub fn decode(mut text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once('\\') {
        decoded.push_str(before);
        let numbered = |skip: usize, most: usize, radix: u32| {
            let digits = after[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
            let code = u32::from_str_radix(&after[skip..skip + digits], radix).ok()?;
            Some((char::from_u32(code).filter(|c| *c != '\0').map_or('\n', clean_char), skip + digits))
        };
        let (character, length) = match after.chars().next() {
            Some('n') => Some(('\n', 1)),
            Some('t') => Some(('\t', 1)),
            Some('r') => Some(('\r', 1)),
            Some('a') => Some((clean_char('\x07'), 1)),
            Some('b') => Some((clean_char('\x08'), 1)),
            Some('v') => Some(('\x0b', 1)),
            Some('f') => Some(('\x0c', 1)),
            Some('e' | 'E') => Some(('\x1b', 1)),
            Some(same @ ('\\' | '\'' | '"')) => Some((same, 1)),
            Some('x') => numbered(1, 2, 16),
            Some('u') => numbered(1, 4, 16),
            Some('U') => numbered(1, 8, 16),
            Some('0'..='7') => numbered(0, 3, 8),
            _ => None,
        }
        .unwrap_or(('\\', 0));
        decoded.push(character);
        text = &after[length..];
    }
    decoded + text
}

/// Removes the backslash before each of `characters`.
pub fn strip(text: &str, characters: &str) -> String {
    let mut stripped = String::with_capacity(text.len());
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        stripped.push(rest.next_if(|next| c == '\\' && characters.contains(*next)).unwrap_or(c));
    }
    stripped
}
