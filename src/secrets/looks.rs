//! How much a value looks like a secret, and which values are none wherever they stand.

use super::syntax::holds;

/// From the least like a secret to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// Words, numbers, file names and addresses: `swordfish`, `8080`, `a.txt`.
    Plain,
    /// Words with digits: `hunter2`, but also `python3`.
    Numbered,
    /// What a commit hash or a UUID looks like, and some keys.
    Digest,
    /// `Tr0ub4dor`, `Winter24!`, or hex of a length that no commit hash has.
    Password,
    /// Long, and in no order of capitals, small letters and digits.
    Random,
}

/// What a value is made of.
#[derive(Default)]
struct Makeup {
    capitals: usize,
    smalls: usize,
    digits: usize,
    /// Letters after `f`.
    beyond_hex: usize,
    /// `!`, `#` and the others that password rules ask for.
    symbols: usize,
    /// `-`, `/` and the others that join the parts of a name.
    joiners: usize,
    /// Small letters right after a digit, and capitals that start no word.
    breaks: usize,
    longest_part: usize,
}

/// None for text with spaces, or a pattern.
fn makeup(bytes: &[u8]) -> Option<Makeup> {
    let (mut makeup, mut part, mut last) = (Makeup::default(), 0, 0_u8);
    for (at, &byte) in bytes.iter().enumerate() {
        part += 1;
        match byte {
            b'0'..=b'9' => makeup.digits += 1,
            b'a'..=b'z' => {
                makeup.smalls += 1;
                makeup.beyond_hex += usize::from(byte > b'f');
                makeup.breaks += usize::from(last.is_ascii_digit());
            }
            b'A'..=b'Z' => {
                makeup.capitals += 1;
                makeup.beyond_hex += usize::from(byte > b'F');
                let starts_word = matches!(bytes[at + 1..], [b'a'..=b'z', b'a'..=b'z', ..]);
                makeup.breaks += usize::from(!starts_word && matches!(last, b'a'..=b'z' | b'0'..=b'9'));
            }
            b' ' | b'\n' | b'\\' => return None,
            b'$' if matches!(last, b'.' | b'/') => return None,
            b'*' | b'+' if matches!(last, b'.' | b']' | b'/') && bytes.len() < 24 => return None,
            b'$' if matches!(bytes[at + 1..], [b'{' | b'(', ..] | [b'A'..=b'Z', b'A'..=b'Z' | b'_', ..]) => {
                return None;
            }
            b'!' | b'@' | b'#' | b'$' | b'%' | b'^' | b'&' | b'*' | b'+' | b'?' | b'~' => makeup.symbols += 1,
            b'=' if matches!(bytes[at + 1..], [] | [b'=']) => {}
            _ => (makeup.joiners, part) = (makeup.joiners + 1, 0),
        }
        makeup.longest_part = makeup.longest_part.max(part);
        last = byte;
    }
    Some(makeup)
}

/// Whether it ends like a file or a host: `a.txt`, `me@example.com`.
fn has_extension(bytes: &[u8]) -> bool {
    let letters = bytes.iter().rev().take(9).take_while(|byte| byte.is_ascii_lowercase()).count();
    letters > 0 && bytes.len() > letters + 1 && bytes[bytes.len() - letters - 1] == b'.'
}

/// GitHub's node ids (`PR_kwDO…`, `MDQ6…`), other services' (`cus_Nffr…`), SSH's public keys, checksums, timestamps
/// and Ethereum's addresses.
fn is_identifier(bytes: &[u8]) -> bool {
    let prefix = bytes.iter().take(8).take_while(|byte| byte.is_ascii_alphabetic()).count();
    match bytes.split_at(prefix) {
        ([b'A'..=b'Z', ..], [b'_', b'k' | b'l', ..]) | ([b'M', b'D', ..] | [b'A', b'A', b'A', b'A', ..], _) => true,
        ([], [b'0', b'x', address @ ..]) => address.len() == 40,
        (b"sha" | b"SHA", [b'0'..=b'9', ..]) => true,
        ([], [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]) => true,
        (b"key" | b"sk" | b"tok" | b"api" | b"pat" | b"secret" | b"token" | b"live" | b"test", _) => false,
        ([b'a'..=b'z', ..], [b'_', rest @ ..]) => rest.len() < 30,
        _ => false,
    }
}

pub fn look(value: &str) -> Look {
    // More of a long value tells nothing new.
    let bytes = &value.as_bytes()[..value.len().min(96)];
    if bytes.len() < 6 || has_extension(value.as_bytes()) {
        return Look::Plain;
    }
    let Some(Makeup { capitals, smalls, digits, beyond_hex, symbols, joiners, breaks, longest_part }) = makeup(bytes)
    else {
        return Look::Plain;
    };
    let is_mixed = capitals > 0 && smalls > 0;
    if capitals + smalls == 0 {
        return Look::Plain;
    } else if beyond_hex + symbols == 0 && digits > 0 && !is_mixed {
        return match (bytes.len(), joiners) {
            (36, 4) | (13..=23 | 40 | 64, 0) => Look::Digest,
            (24.., 0) => Look::Password,
            _ => Look::Numbered,
        };
    }
    let is_disordered = breaks * 7 >= bytes.len();
    // `owner/repo#12`, `react@18.2` and `main~2` are references.
    let is_reference = symbols == 1 && {
        let rest = bytes.iter().rev().find(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'v'));
        matches!(rest, Some(b'#' | b'@' | b'~' | b'^')) && (!is_mixed || joiners > 0)
    };
    let is_exclaimed = symbols == 1 && matches!(bytes, [.., b'!' | b'?']) && !is_disordered;
    let is_password = match joiners {
        _ if symbols > 0 => !is_reference && smalls > 0 && (digits > 0 || (is_mixed && !is_exclaimed)) && joiners < 3,
        0 if is_mixed && digits == 0 => bytes.len() >= 8 && breaks > 1 && is_disordered,
        0 if is_mixed => {
            bytes.len() >= 8
                && digits > 0
                && (breaks > 1 || (breaks == 1 && matches!(bytes.len(), 9..14)) || digits > 2)
        }
        0 => bytes.len() >= 8 && digits > 0 && breaks > 1 && is_disordered,
        1 if matches!(bytes, [b'A'..=b'Z', b'a'..=b'z', .., b'a'..=b'z', b'0'..=b'9', b'0'..=b'9']) => true,
        _ => {
            (is_mixed && digits > 0 && breaks > 1 && is_disordered)
                || (longest_part >= 24 && joiners == 1 && is_disordered && !matches!(longest_part, 40 | 64))
        }
    };
    if is_identifier(bytes) {
        if digits > 0 { Look::Numbered } else { Look::Plain }
    } else if is_mixed && (is_disordered || bytes.ends_with(b"==")) && bytes.len() >= 20 && longest_part >= 12 {
        Look::Random
    } else if is_password {
        Look::Password
    } else if digits > 0 && !is_reference && !bytes.contains(&b'/') {
        Look::Numbered
    } else {
        Look::Plain
    }
}

pub fn is_path(value: &str) -> bool {
    let bytes = value.as_bytes();
    let is_rooted = matches!(bytes, [b'/', b'a'..=b'z', b'a'..=b'z', ..] | [b'/', b'U', b's', b'e', b'r', b's', ..]);
    let is_file = has_extension(bytes)
        && value.rsplit_once('.').is_some_and(|(_, end)| {
            matches!(
                end.as_bytes(),
                b"pem"
                    | b"key"
                    | b"json"
                    | b"pub"
                    | b"txt"
                    | b"crt"
                    | b"yml"
                    | b"yaml"
                    | b"env"
                    | b"gpg"
                    | b"asc"
                    | b"toml"
                    | b"conf"
                    | b"ini"
                    | b"xml"
                    | b"csv"
                    | b"log"
                    | b"md"
                    | b"js"
                    | b"ts"
                    | b"py"
                    | b"rs"
                    | b"go"
                    | b"sh"
                    | b"html"
            )
        });
    is_file
        || matches!(bytes, [b'~' | b'.', b'/', ..] | [b'.', b'.', b'/', ..] | [.., b'.', b'p', b'1', b'2' | b'8'])
        || (is_rooted && !value.contains(['+', '=']) && look(value) < Look::Password)
        // An address says where a secret is kept. One that holds a password is masked as a URL.
        || (bytes.len() > 7 && (holds(&bytes[..bytes.len().min(16)], b"://") || value.starts_with("arn:")))
}

/// Whether it only stands for a value, or is a switch, a type or a pattern.
pub fn is_placeholder(value: &str) -> bool {
    match value.as_bytes() {
        [] | [_] | [b'`', ..] | [b'{', b'{', ..] | [b'*', b'*', b'*'] | [b'.', b'.', b'.', ..] => true,
        [b'<', .., b'>'] | [b'{', .., b'}'] | [b'[', .., b']'] | [b'%', .., b'%'] | [b'_', b'_', .., b'_', b'_'] => {
            look(&value[1..value.len() - 1]) < Look::Password
        }
        [b'<', b'y' | b'Y', b'o' | b'O', ..]
        | [b'/', b'{', ..]
        | [b'<', _]
        | [b'<', _, _]
        | [b'<', b'(' | b'<', ..]
        | [b'%', b's' | b'v' | b'q' | b'(', ..]
        | [b'#', b'{', ..] => true,
        [b'.', b'*' | b'+', ..]
        | [b'\\', b'(' | b'S' | b'w' | b's' | b'K' | b'1', ..]
        | [b'(' | b'[', b'.' | b'[' | b'^' | b'?', ..] => true,
        [b'[', _, b'-', ..] | [b'y' | b'Y', b'o' | b'O', b'u' | b'U', b'r' | b'R', b'_' | b'-', ..] => true,
        b"true" | b"false" | b"True" | b"False" | b"TRUE" | b"FALSE" | b"yes" | b"no" | b"on" | b"off" | b"None"
        | b"none" | b"null" | b"NULL" | b"nil" | b"undefined" | b"REDACTED" | b"redacted" | b"include" | b"omit"
        | b"same-origin" | b"inherit" | b"required" | b"optional" | b"enabled" | b"disabled" | b"read" | b"write"
        | b"str" | b"string" => true,
        bytes => bytes.iter().all(|byte| matches!(byte, b'x' | b'X' | b'*')),
    }
}

/// Whether it was made up for a manual: `AKIA…EXAMPLE`, `ghp_xxxx`, `your-token-123`.
pub fn is_example(value: &str) -> bool {
    let value = value[..value.floor_char_boundary(128)].to_ascii_lowercase();
    ["example", "xxxxx", "your", "placeholder", "redacted", "changeme", "dummy", "..."]
        .iter()
        .any(|word| value.contains(word))
}
