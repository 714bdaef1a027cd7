//! A secret's name, and then its value: in shell, flags, headers, queries, code, and files of settings.

use super::Scanner;
use super::looks::{Look, look};
use super::names::{self, Name, Noun, ends_with};
use super::syntax::{extent, holds, is_quote, line_before, skip, skip_blanks};
use std::ops::Range;

/// How far a pair's value may stand from its name.
const PAIR_REACH: usize = 120;

/// Whether a value could follow the word that `rest` comes after, if that were a name.
#[inline(always)]
pub fn may_follow_name(rest: &[u8]) -> bool {
    matches!(
        rest,
        [b'=' | b':', ..] | [b' ', b'=', ..] | [b'"' | b'\'', b':' | b']' | b',', ..] | [b'\\', b'"', b':', ..]
    )
}

/// What joins a name to its value.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `name=X`
    Tight,
    /// `name: X`, `name = X`, `"name" => X`
    Loose,
    /// `name X`
    Blank,
    /// `"name", "X"`
    Comma,
    /// `name("X")`
    Call,
    /// `<name>X`
    Tag,
}

/// The link after the name that ends at `end`, and where the value starts.
fn link(bytes: &[u8], end: usize) -> Option<(Link, usize)> {
    let closed =
        end + bytes[end..].iter().take(3).take_while(|byte| matches!(byte, b'"' | b'\'' | b'\\' | b']')).count();
    let at = skip_blanks(bytes, closed);
    let (link, length) = match bytes[at..] {
        [b'=', b'=' | b'~', ..] | [b':', b':' | b'?' | b'+', ..] | [] => return None,
        [b':', b'-' | b'=', ..] if at == end => return Some((Link::Tight, at + 2)),
        [b'=', b'>', ..] | [b':' | b'?', b'=', ..] => (Link::Loose, 2),
        [b'=', ..] if at == closed => return Some((Link::Tight, at + 1)),
        [b'=' | b':', ..] => (Link::Loose, 1),
        // `env.SECRET || "X"` falls back on a default.
        [b'|', b'|', b' ', b'"' | b'\'', ..] | [b'?', b'?', b' ', b'"' | b'\'', ..] => (Link::Loose, 2),
        [b',', ..] if closed > end => (Link::Comma, 1),
        [b'(', ..] if at == end => (Link::Call, 1),
        [b'>', ..] if at == closed => (Link::Tag, 1),
        [b'\\', b'\n', ..] if bytes.get(skip_blanks(bytes, at + 2)) != Some(&b'-') => (Link::Blank, 2),
        [b'\\', b'\n', ..] => return None,
        [b'-' | b'<' | b'>' | b'|' | b'&' | b';' | b'\n' | b'(' | b')' | b'{' | b'#', ..] => return None,
        _ if at > closed => (Link::Blank, 0),
        _ => return None,
    };
    Some((link, skip_blanks(bytes, at + length)))
}

/// The words that follow a name in a sentence: "the --token option".
fn is_prose(word: &[u8]) -> bool {
    matches!(
        word,
        b"option"
            | b"options"
            | b"flag"
            | b"flags"
            | b"argument"
            | b"parameter"
            | b"value"
            | b"is"
            | b"was"
            | b"to"
            | b"and"
            | b"or"
            | b"in"
            | b"for"
            | b"the"
            | b"when"
            | b"with"
            | b"from"
            | b"as"
            | b"if"
            | b"of"
            | b"not"
            | b"support"
            | b"instead"
            | b"header"
            | b"are"
            | b"can"
            | b"must"
            | b"will"
            | b"now"
            | b"that"
            | b"by"
            | b"at"
    )
}

/// Whether a value without quotes is an expression or a type: `read()`, `args.token`, `new_password`, `String`.
fn is_code(value: &[u8]) -> bool {
    let start = skip(value, 0, |byte| matches!(byte, b'&' | b'*' | b'!' | b'@' | b':'));
    let end = skip(value, start, |byte| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b'.' | b':'));
    match value[end..] {
        [b'(' | b'[' | b'{' | b'<', ..] | [b'6', b'4', b'.' | b'(', ..] | [b'?', b'.', ..] => true,
        [] | [b'!' | b'?'] => {
            let is_type = matches!(
                value,
                b"String" | b"bytes" | b"int" | b"bool" | b"boolean" | b"number" | b"any" | b"Token" | b"SecretStr"
            );
            is_type || (start > 0 && end == value.len()) || value.contains(&b'.') || holds(value, b"::")
        }
        _ => value.ends_with(b"Array"),
    }
}

impl Scanner<'_> {
    pub fn by_name(&mut self, word: Range<usize>) {
        let bytes = self.text.as_bytes();
        let Some(mut name) = names::read(&bytes[word.clone()]) else { return };
        let before = bytes[..word.start].last().copied().unwrap_or(b'\n');
        if before == b'$' {
            return;
        } else if name.noun == Noun::Value {
            let Some(least) = self.pair(word.start) else { return };
            name.least = least;
        } else {
            self.unanswered = Some((word.end, name.least));
            if name.noun != Noun::Key || name.least == Look::Plain {
                self.topic = Some(word.end).filter(|_| before != b'/' && name.least < Look::Password).or(self.topic);
            }
        }
        let Some((link, at)) = link(bytes, word.end).filter(|&(_, at)| at < bytes.len()) else { return };
        let is_quoted = matches!(bytes[at..], [b'"' | b'\'', ..] | [b'\\', b'"', ..]);
        match link {
            Link::Tight | Link::Loose => {
                self.unanswered = None;
                if !self.header(&word, at, link) {
                    self.assignment(word, name, link, at);
                }
            }
            Link::Blank => self.after_blank(word, name, at),
            Link::Comma | Link::Call if is_quoted => {
                let (text, value) = (&bytes[word], &self.text[extent(self.text, at, b"").0]);
                // A list of names has one after another, and a function that reads a secret is given its name.
                let is_setter =
                    text[0] == b'-' || (link == Link::Call && name.noun == Noun::Password && !holds(text, b"get"));
                let is_default =
                    link == Link::Comma && text[text.len() - 1] <= b'Z' && value.bytes().any(|byte| byte > b'_');
                let is_sure = (is_setter || is_default) && !value.starts_with('-') && !value.contains(' ');
                let least = if is_sure {
                    Look::Plain
                } else if name.noun == Noun::Password {
                    Look::Numbered
                } else {
                    Look::Digest
                };
                self.hide_value(at, b"", name.least.max(least));
            }
            Link::Tag if before == b'<' && !matches!(bytes[at], b'<' | b'\n') => {
                let end = skip(bytes, at, |byte| !matches!(byte, b'<' | b'\n'));
                if bytes[end..].starts_with(b"</") {
                    self.hide(at..end, name.least);
                }
            }
            _ => {}
        }
    }

    /// The least look of the value at `at`, if a secret's name came just before it and no other name since.
    fn pair(&mut self, at: usize) -> Option<Look> {
        let (end, least) = self.unanswered.take().filter(|&(end, _)| at - end < PAIR_REACH)?;
        let between = &self.text.as_bytes()[end..at];
        let is_apart = [&b"name:"[..], b"name\"", b"}", b"&&", b";"].iter().any(|part| holds(between, part));
        (!is_apart).then_some(least)
    }

    /// `Authorization: Scheme X` and `Cookie: X`. False if it is neither.
    fn header(&mut self, word: &Range<usize>, at: usize, link: Link) -> bool {
        let bytes = self.text.as_bytes();
        let (name, start) =
            (&bytes[word.clone()], skip(bytes, at, |byte| is_quote(byte) || matches!(byte, b'\\' | b'`')));
        let end = skip(&bytes[..bytes.len().min(start + 20)], start, |byte| byte.is_ascii_alphabetic() || byte == b'-');
        let is_known = matches!(&bytes[start..end], b"Bearer" | b"bearer" | b"Basic" | b"basic" | b"Token" | b"token");
        if end > start && bytes.get(end) == Some(&b' ') && (is_known || ends_with(name, "authorization")) {
            let next = skip(bytes, end + 1, |byte| byte.is_ascii_lowercase());
            let is_sentence = is_prose(&bytes[end + 1..next])
                || (!is_known && bytes[start] > b'Z' && !is_quote(*bytes.get(next).unwrap_or(&0)));
            self.hide_value(end + 1, b"", if is_sentence { Look::Numbered } else { Look::Plain });
        } else if ends_with(name, "cookie") && start == at && link == Link::Loose {
            let end = skip(bytes, at, |byte| !is_quote(byte) && !matches!(byte, b'\n' | b'\\'));
            let is_jar = bytes[word.end] == b':' && bytes[at..end].contains(&b'=') && !holds(&bytes[at..end], b"=$");
            self.value_end = if is_jar || end - at > 128 { end } else { self.value_end };
            self.hide(at..end, if is_jar { Look::Plain } else { Look::Numbered });
        } else {
            return is_known
                && !bytes.get(end).is_some_and(|&byte| super::is_word(byte))
                && ends_with(name, "authorization");
        }
        true
    }

    fn assignment(&mut self, word: Range<usize>, name: Name, link: Link, at: usize) {
        let bytes = self.text.as_bytes();
        let before = &bytes[..word.start];
        // `--secret=db` names a secret, and `acme/token:1.4` is an image.
        let is_bare_colon = bytes[word.end] == b':' && at == word.end + 1;
        let least =
            name.least.max(match &bytes[word.clone()] {
                _ if is_bare_colon && matches!(before, [.., b'/' | b':']) => return,
                b"--secret" | b"--credentials" | b"secret" | b"PASS"
                    if link == Link::Tight || name.noun == Noun::Short =>
                {
                    if bytes[word.start] == b'-' || link == Link::Loose { Look::Digest } else { Look::Plain }
                }
                _ if is_bare_colon && !is_quote(bytes[at]) && !matches!(before, [.., b'"' | b'\'']) => Look::Digest,
                _ => Look::Plain,
            });
        // `NEO4J_AUTH=user/X` and `BASIC_AUTH=user:X` hold a password, however plain.
        if ends_with(&bytes[word.clone()], "auth") && bytes[word.end - 1] <= b'Z' {
            let pair = extent(self.text, at, b";|").0;
            let user = skip(bytes, pair.start, |byte| byte.is_ascii_alphanumeric());
            if user > pair.start
                && matches!(bytes[user..], [b'/' | b':', b'0'..=b'9' | b'A'.., ..])
                && user < pair.end
                && look(&self.text[pair.clone()]) < least
            {
                return self.hide(user + 1..pair.end, Look::Plain);
            }
        }
        match bytes[at..] {
            [b'"' | b'\'', ..] | [b'\\', b'"', ..] | [b'$', b'\'', ..] => self.literal(name, least, link, at),
            [b'b' | b'r' | b'u' | b'@', b'"' | b'\'', next, ..] if next.is_ascii_alphanumeric() => {
                self.literal(name, least, link, at + 1)
            }
            [b'|' | b'>', b'\n', ..] | [b'|' | b'>', b'-' | b'+', b'\n', ..] if link == Link::Loose => {
                for line in self.block(word.start, at) {
                    self.hide(line, least);
                }
            }
            _ if link == Link::Tight => self.tight(word, least, at),
            _ => self.loose(word, least, at),
        }
    }

    /// A value in quotes. With spaces it may be a message about the secret: `"password": "Enter your password"`.
    fn literal(&mut self, name: Name, least: Look, link: Link, at: usize) {
        let bytes = self.text.as_bytes();
        let start = &bytes[at + 1..bytes.len().min(at + 48)];
        let start = &start[..skip(start, 0, |byte| !is_quote(byte))];
        let is_message = link == Link::Loose
            && (start == b"Password"
                || (start.contains(&b' ')
                    && (name.noun != Noun::Password
                        || holds(start, b"assword")
                        || start.split(|&byte| byte == b' ').any(is_prose))));
        if !is_message {
            self.hide_value(at, b"", least);
        }
    }

    /// `name=X` without quotes, whose end depends on what it is part of.
    fn tight(&mut self, word: Range<usize>, least: Look, at: usize) {
        let bytes = self.text.as_bytes();

        let stops: &[u8] = match bytes[..word.start] {
            [.., b'?' | b'&'] => b"&#;|",
            _ if self.is_in_substitution(word.start) => b"/#|",
            [.., b'('] | [.., b',', b' '] => {
                let value = &self.text[extent(self.text, at, b",)").0];
                self.value_end = at + value.len().saturating_sub(64);
                let is_name = is_code(value.as_bytes()) || look(value) < Look::Digest;
                if !is_name {
                    self.hide_value(at, b",)", least);
                }
                return;
            }
            [.., b','] => b",;|",
            // A line of a settings file has no syntax after its `=`.
            [.., b'\n'] if self.is_in_heredoc(word.start) => b"",
            _ => b";|<>",
        };
        let end = skip(&bytes[..bytes.len().min(at + 128)], at, |byte| {
            !byte.is_ascii_whitespace() && !is_quote(byte) && !stops.contains(&byte)
        });
        let value = &bytes[at..end];
        let is_argument = matches!(bytes[..word.start], [.., b' ', b' ']) && matches!(value, [.., b',' | b')']);
        let is_expression = bytes[word.end - 1] > b'Z'
            && bytes[word.start] != b'-'
            && (value.contains(&b'(') || value.contains(&b'['))
            && is_code(value);
        if is_argument || is_expression {
            return;
        }
        // In `password=X&user=me` and `password=X,user=me`, the next setting is no part of it.
        let next = (1..value.len()).find(|&index| {
            matches!(value[index], b'&' | b',') && {
                let name_end = skip(value, index + 1, |byte| {
                    byte.is_ascii_lowercase() || matches!(byte, b'_' | b'.' | b'A'..=b'Z')
                });
                name_end > index + 2 && value.get(name_end) == Some(&b'=')
            }
        });
        match next {
            Some(length) => self.hide(at..at + length, least),
            None => self.hide_value(at, stops, least),
        }
    }

    /// Whether the name at `at` starts a part of sed's or Perl's `s/a/b/`.
    fn is_in_substitution(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        matches!(bytes[..at], [.., b'/' | b'^' | b'#']) && {
            let line = line_before(bytes, at, 80);
            holds(line, b"sed ") || holds(line, b"'s/")
        }
    }

    fn is_in_heredoc(&self, at: usize) -> bool {
        let before = &self.text.as_bytes()[at.saturating_sub(1024)..at];
        memchr::memrchr(b'<', before).is_some_and(|last| before[..last].ends_with(b"<"))
    }

    /// `name: X` and `name = X` without quotes are settings only on a line of their own. Anything else is prose or code.
    fn loose(&mut self, word: Range<usize>, least: Look, at: usize) {
        let bytes = self.text.as_bytes();
        let (range, end) = extent(self.text, at, b"");
        let (value, after) = (&bytes[range.clone()], skip_blanks(bytes, end));
        if value.len() > 128 {
            self.value_end = end;
        }
        // `password: str = "X"` has its value after its type.
        if let [b'=', b' ', b'"' | b'\'', ..] = bytes[after..] {
            return self.hide_value(after + 2, b"", least);
        } else if is_code(value) {
            return;
        }
        let indent =
            bytes[..word.start].iter().rev().take(64).take_while(|byte| matches!(byte, b' ' | b'\t' | b'-')).count();
        let starts_line = matches!(bytes[..word.start - indent], [] | [.., b'\n' | b'"' | b'\''] | [.., b'\\']);
        let ends_line =
            range.end == end && matches!(bytes[after..], [] | [b'\n' | b'\r' | b'"' | b'\'' | b'#' | b'\\', ..]);
        let is_variable = value == &bytes[word.clone()] && bytes[word.end] != b':'
            || (bytes[word.end] != b':' && indent > 1 && look(&self.text[range.clone()]) == Look::Plain)
            || (bytes[word.end] != b':'
                && !value.contains(&b'-')
                && names::read(value).is_some()
                && !names::split_last(value).0.is_empty());
        let stops: &[u8] = if self.is_in_substitution(word.start) {
            b"/#|"
        } else if ends_line {
            b""
        } else {
            b";|"
        };
        let floor = match starts_line && ends_line {
            true if !is_variable => Look::Plain,
            _ if ends_line || ends_with(&bytes[word], "password") => Look::Numbered,
            _ => Look::Digest,
        };
        self.hide_value(at, stops, least.max(floor));
    }

    /// `--password X`, `config set token X`, `AUTH X`, netrc's `password X` and SQL's `PASSWORD 'X'`.
    fn after_blank(&mut self, word: Range<usize>, name: Name, mut at: usize) {
        let bytes = self.text.as_bytes();
        let (text, previous) = (&bytes[word.clone()], &bytes[self.previous.clone()]);
        let next = skip(bytes, at, |byte| byte.is_ascii_alphabetic());
        let mut is_sentence = is_prose(names::lowered(&bytes[at..next], &mut [0; 16]))
            && !bytes.get(next).is_some_and(|&byte| byte > b'"' && !matches!(byte, b'\'' | b'.' | b','));
        if is_sentence {
            if !matches!(&bytes[at..next], b"is" | b"to") {
                return;
            }
            at = skip_blanks(bytes, next);
        }
        // After the quote that closes `grep "password"` comes a file.
        is_sentence |= is_quote(bytes[word.end])
            && !matches!(previous, b"set" | b"setx")
            && !bytes.get(at).is_some_and(|&byte| is_quote(byte));
        let is_password = name.noun == Noun::Password;
        let floor = match text {
            _ if is_sentence => {
                if is_password {
                    Look::Numbered
                } else {
                    Look::Password
                }
            }
            b"--secret" | b"--credentials" | b"--cookie" | b"--pwd" => Look::Digest,
            [b'-', ..] => Look::Plain,
            _ if matches!(
                previous,
                b"set" | b"SET" | b"config" | b"setenv" | b"setx" | b"ENV" | b"--global" | b"--secret" | b"-x" | b"-gx"
            ) && text != b"secret"
                && !text.starts_with(b"set-") =>
            {
                Look::Plain
            }
            b"requirepass" | b"masterauth" | b"rootpw" | b"_authToken" => Look::Plain,
            b"AUTH" if holds(line_before(bytes, word.start, 80), b"redis") => return self.hide_last_argument(at),
            b"password" | b"PASSWORD"
                if bytes[at] == b'\'' || bytes[at..].starts_with(b"\\\"") || self.is_netrc(word.start) =>
            {
                Look::Plain
            }
            _ if is_password && text != b"passwd" => Look::Numbered,
            _ => Look::Digest,
        };
        // A flag named by a short noun has no other use: `--pin 1234`.
        let least = if text[0] == b'-' && name.noun == Noun::Short && (ends_with(text, "pin") || ends_with(text, "otp"))
        {
            floor
        } else {
            name.least.max(floor)
        };
        // `--token NAME=X` and `token --ttl=1h` hold a setting, which is judged by its own name.
        let next = skip(bytes, at, super::is_word);
        if least == Look::Plain || !matches!(bytes[next..], [b'=', b'!'..=b'<' | b'>'.., ..] | [b':', ..] | [b'(', ..])
        {
            self.hide_value(at, b";|<>", least);
        }
    }

    fn is_netrc(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        let before = &bytes[at.saturating_sub(120)..at];
        holds(before, b"login ") && holds(before, b"machine ")
    }

    /// The lines, without their indent, that YAML nests under the key at `key`, whose line goes on to `at`.
    pub fn block(&mut self, key: usize, at: usize) -> Vec<Range<usize>> {
        let bytes = self.text.as_bytes();
        let indent = line_before(bytes, key, 128).len();
        let (mut lines, mut end) = (Vec::new(), skip(bytes, at, |byte| byte != b'\n'));
        while end < bytes.len() && skip_blanks(bytes, end + 1) - (end + 1) > indent {
            let start = skip_blanks(bytes, end + 1);
            end = skip(bytes, start, |byte| byte != b'\n');
            lines.push(start..end);
        }
        self.value_end = end;
        lines
    }
}
