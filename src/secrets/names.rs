//! Secrets known by what stands before them: a name, a flag, a header or the start of a URL.

use super::{Scanner, values};
use std::ops::Range;

/// A name that ends in one of these is a secret's, in any letter case.
const ENDINGS: [&str; 11] = [
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "apikey",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "secret-string",
];
/// Before `key`, these make it a secret in small letters too.
const KEY_KINDS: [&str; 13] = [
    "api",
    "access",
    "secret",
    "private",
    "license",
    "encryption",
    "signing",
    "auth",
    "account",
    "master",
    "client",
    "subscription",
    "app",
];
/// After `token:`, these are a type or a permission.
const NO_VALUES: [&str; 9] = ["str", "string", "String", "bytes", "int", "read", "write", "none", "required"];

pub fn ends_with(name: &str, end: &str) -> bool {
    name.len() >= end.len() && name.as_bytes()[name.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
}

pub fn names_secret(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let is_capitals = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    let (stem, last) = name.rsplit_once(['_', '-', '.']).unwrap_or(("", name));
    let is_last = |word: &str| last.eq_ignore_ascii_case(word);
    if ends_with(name, "key") {
        let kind = name[..name.len() - 3].trim_end_matches(['_', '-', '.']);
        let is_open = ["public", "pub", "cache", "sort", "primary", "foreign", "partition"]
            .iter()
            .any(|open| ends_with(kind, open));
        return (is_capitals && is_last("key") && !is_open) || KEY_KINDS.iter().any(|one| ends_with(kind, one));
    }
    let is_located =
        ["FILE", "PATH", "DIR", "NAME", "ID", "URL", "ARN", "TYPE", "LENGTH", "LIMIT", "COUNT", "TTL"].contains(&last);
    ENDINGS.iter().any(|end| ends_with(name, end))
        || (["pass", "auth", "pat", "pw"].iter().any(|word| is_last(word)) && (is_capitals || !stem.is_empty()))
        || (is_last("pwd") && name != "PWD")
        || (is_capitals && !is_located && stem.split('_').any(|word| matches!(word, "SECRET" | "PASSWORD" | "TOKEN")))
}

/// The length of the `=` or `:` after a name, with the quotes and spaces around it.
fn separator(rest: &[u8]) -> Option<usize> {
    let blanks = |at: usize| at + rest[at..].iter().take(32).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let at = blanks(rest.iter().take(3).take_while(|byte| matches!(byte, b'"' | b'\'' | b'\\' | b']')).count());
    match &rest[at..] {
        [b'=', b'=', ..] | [b':', b':' | b'?' | b'+', ..] => None,
        [b'=', b'>', ..] | [b':', b'-' | b'=', ..] => Some(blanks(at + 2)),
        [b'=', ..] if at == 0 => Some(1),
        [b'=' | b':', ..] => Some(blanks(at + 1)),
        _ => None,
    }
}

/// The length of an authorization's scheme and the space after it, as in `Bearer abc`.
fn scheme(name: &str, value: &str) -> Option<usize> {
    let length = value.bytes().take(20).take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'-').count();
    let is_scheme = ends_with(name, "authorization")
        || ["bearer", "basic", "token"].iter().any(|known| value[..length].eq_ignore_ascii_case(known));
    (length > 0 && is_scheme && value[length..].starts_with(' ')).then_some(length + 1)
}

impl Scanner<'_> {
    pub fn by_name(&mut self, word: Range<usize>, previous: Range<usize>) {
        let rest = &self.text.as_bytes()[word.end..];
        match rest {
            [b':', b'/', b'/', ..] => self.url(word.end + 3),
            _ if word.start < self.value_end => {}
            [b' ', next, ..] if !matches!(next, b'=' | b':' | b' ') => self.before_blank(word, previous),
            [b'>', ..] if self.text[..word.start].ends_with('<') && names_secret(&self.text[word.clone()]) => {
                self.hide_value(word.end + 1, b"<")
            }
            [b'=' | b':' | b'"' | b'\'' | b'\\' | b' ' | b'\t' | b']', ..] => match separator(rest) {
                Some(length) => self.assignment(word, previous, length),
                None => self.before_blank(word, previous),
            },
            _ => {}
        }
    }

    /// `--password X`, `config set token X`, `Bearer X`, netrc's `password X` and SQL's `PASSWORD 'X'`.
    fn before_blank(&mut self, word: Range<usize>, previous: Range<usize>) {
        let bytes = self.text.as_bytes();
        let is_introduced = match (&bytes[word.clone()], &bytes[previous.clone()]) {
            ([b'-' | b'_', _, _, _, ..], _) | (_, b"set" | b"config" | b"setenv" | b"ENV") => true,
            (b"Bearer" | b"password" | b"PASSWORD" | b"BY" | b"by", _) => false,
            _ => return,
        };
        let (name, before) = (&self.text[word.clone()], &self.text[..word.start]);
        // A flag in a list of arguments has a quote and a comma after it.
        let rest = &self.text[word.end..];
        let rest = rest
            .strip_prefix(['"', '\''])
            .filter(|_| before.ends_with(['"', '\'']))
            .map_or(rest, |rest| rest.trim_start_matches(','));
        let value = rest.trim_start_matches([' ', '\t']);
        let value = value.strip_prefix("\\\n").map_or(value, str::trim_ascii_start);
        let is_switch = ["--no-", "--show-", "--with-", "--ask-", "--use-"].iter().any(|start| name.starts_with(start));
        let is_secret = match name {
            _ if value.len() == self.text.len() - word.end
                || value.starts_with(['-', '<', '>', '|', '&', ';', ']']) =>
            {
                false
            }
            _ if is_introduced => !is_switch && names_secret(name) && (!name.starts_with('_') || before.ends_with(':')),
            "Bearer" => value.bytes().take(16).take_while(|byte| super::IS_WORD[usize::from(*byte)]).count() == 16,
            "BY" | "by" => self.text[previous].eq_ignore_ascii_case("identified"),
            _ => {
                value.starts_with('\'')
                    || before[before.ceil_char_boundary(before.len().saturating_sub(120))..].contains("machine ")
            }
        };
        if is_secret {
            self.hide_value(self.text.len() - value.len(), b"");
        }
    }

    fn assignment(&mut self, word: Range<usize>, previous: Range<usize>, separator: usize) {
        let name = &self.text[word.clone()];
        let (before, at) = (&self.text[..word.start], word.end + separator);
        let is_in_url = before.ends_with(['?', '&']);
        // Kubernetes has `name: DB_PASSWORD`, and then `value: X`.
        let name = if name == "value" { &self.text[previous] } else { name };
        if before.ends_with('$')
            || !(names_secret(name) || (is_in_url && matches!(name, "key" | "sig" | "X-Amz-Signature")))
        {
            return;
        }
        let quotes = self.text[at..].bytes().take(2).take_while(|byte| matches!(byte, b'"' | b'\'' | b'\\')).count();
        if let Some(length) = scheme(name, &self.text[at + quotes..]) {
            return self.hide_value(at + quotes + length, b"");
        } else if ends_with(name, "cookie") && quotes == 0 && separator > 1 {
            self.value_end = self.text[at..].find(['"', '\'', '\n']).map_or(self.text.len(), |length| at + length);
            return self.hide(at..self.value_end);
        }
        let stops: &[u8] = match before.bytes().next_back() {
            Some(b'?' | b'&') => b"&#",
            Some(b';') => b";",
            _ => b"",
        };
        if quotes > 0 {
            return self.hide_value(at, stops);
        }
        let (range, end) = values::extent(self.text, at, b";|&");
        let (value, after) = (&self.text[range], self.text[end..].trim_start_matches([' ', '\r']));
        if NO_VALUES.contains(&value) || value == name {
            // `password: str = "X"` has its value after its type.
            let typed = after.strip_prefix("= ").filter(|rest| rest.starts_with(['"', '\'']));
            return typed.into_iter().for_each(|rest| self.hide_value(self.text.len() - rest.len(), b""));
        }
        // `token: abc` and `token = abc` are settings only where the line ends with the value. Anything else is
        // prose or code: `auth: fix the login`, `token = read()`.
        let is_random = value.len() >= 8 && value.contains(|c: char| c.is_ascii_digit());
        let is_code = value.contains(['(', '['])
            || ["{", "os.", "process.", "self."].iter().any(|start| value.starts_with(start));
        let is_setting = !is_code
            && (is_random || after.is_empty() || after.starts_with(['\n', '"', '\'', '#', '\\', ';', '|', '&']));
        if is_setting || matches!(&self.text[word.end..at], "=" | ":-" | ":=" | "]=") {
            self.hide_value(at, stops);
        } else if value.len() > 256 {
            self.value_end = end;
        }
    }

    /// `scheme://user:password@host`, or a long user name alone, which is a token.
    fn url(&mut self, start: usize) {
        if start < self.url_end {
            return;
        }
        let rest = &self.text[start..];
        let url = &rest[..rest
            .bytes()
            .position(|byte| byte.is_ascii_whitespace() || matches!(byte, b'"' | b'\''))
            .unwrap_or(rest.len())];
        let url = &url[..url.find("://").unwrap_or(url.len())];
        self.url_end = start + url.len();
        let authority = url.split(['/', '?']).next().unwrap_or(url);
        let colon = authority.find(':');
        // A password may hold a `/`, where a port cannot hold a letter.
        let has_port = colon.is_none_or(|at| {
            authority[at + 1..].bytes().all(|byte| byte.is_ascii_digit()) || authority[at + 1..].starts_with(['$', ':'])
        });
        let end = authority.rfind('@').or_else(|| url.find('@').filter(|_| !has_port));
        match (colon, end) {
            (Some(colon), Some(end)) if colon < end && &url[colon + 1..end] != "x-oauth-basic" => {
                self.hide(start + colon + 1..start + end)
            }
            (_, Some(end)) if end >= 20 => self.hide(start..start + end),
            _ => {}
        }
    }
}
