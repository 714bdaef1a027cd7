//! Secrets known by the command they are handed to: `mysql -pX`, `curl -u a:X`, `echo X | gh secret set`.

use super::looks::Look;
use super::syntax::{extent, holds, is_quote, line_before, skip, skip_blanks, words};
use super::{Scanner, is_secret_file, names};
use std::ops::Range;

/// How a command takes a secret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// As the value of one of its flags.
    Flag,
    /// Joined to its flag: `-pX`.
    Joined,
    /// After a user's name: `-u me:X`.
    Pair,
    /// By a flag or on its input.
    Login,
    /// As its last argument.
    Last,
    /// The same after `-b`, and otherwise on its input: `htpasswd`.
    Batch,
    /// On its input.
    Input,
    /// As the value that it is told to store: `secret set`.
    Store,
    /// The same, if the name that it is stored under is a secret's: `variable set`.
    Variable,
}

pub const KINDS: usize = Kind::Variable as usize + 1;

/// A word that tells something of the command that it is in.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    /// With the letters of the flags that take a secret.
    Command(Kind, &'static str),
    /// The command is about logins, so that a word which looks like a password is one.
    Topic,
    /// `-p`, `-u` and the like, in a program that is not listed.
    Flag,
    /// A function that takes a user's name and then a password.
    LoginCall,
    /// A file in which each line ends in a password.
    PasswordFile,
    Echo,
    Sql,
    Manifest,
    Data,
}

#[inline(always)]
pub fn cue(word: &[u8]) -> Option<Cue> {
    let command = Cue::Command;
    Some(match word {
        b"mysql" | b"mysqldump" | b"mysqladmin" | b"mysqlimport" | b"mysqlcheck" | b"mysqlsh" | b"mariadb"
        | b"mariadb-dump" | b"7z" | b"7za" | b"rar" | b"unrar" => command(Kind::Joined, "p"),
        b"curl" | b"curl.exe" | b"lftp" => command(Kind::Pair, "uUb"),
        b"http" | b"https" | b"xh" => command(Kind::Pair, "a"),
        b"smbclient" | b"rpcclient" => command(Kind::Pair, "U"),
        b"mongo" | b"mongosh" | b"mongodump" | b"mongorestore" | b"mongoexport" | b"mongoimport" | b"twine"
        | b"sshpass" | b"cqlsh" | b"cypher-shell" | b"unlock-keychain" | b"create-keychain" => command(Kind::Flag, "p"),
        b"redis-cli" | b"valkey-cli" => command(Kind::Flag, "a"),
        b"zip" | b"unzip" | b"sqlcmd" | b"bcp" | b"mosquitto_pub" | b"mosquitto_sub" | b"ipmitool" => {
            command(Kind::Flag, "P")
        }
        b"ldapsearch"
        | b"ldapmodify"
        | b"ldapadd"
        | b"ldapdelete"
        | b"ldapwhoami"
        | b"add-generic-password"
        | b"add-internet-password" => command(Kind::Flag, "w"),
        b"openssl" => command(Kind::Flag, "kK"),
        b"ssh-keygen" => command(Kind::Flag, "NP"),
        b"snmpwalk" | b"snmpget" => command(Kind::Flag, "cAX"),
        b"login" | b"signin" => command(Kind::Login, "p"),
        [.., b'_' | b't', b'p', b'a', b's', b's', b'w', b'd'] => command(Kind::Batch, ""),
        b"add_user" | b"change_password" | b"authenticate_user" | b"wpa_passphrase" => command(Kind::Last, ""),
        b"sudo" | b"chpasswd" | b"passwd" | b"smbpasswd" | b"kinit" | b"cryptsetup" | b"--password-stdin"
        | b"--with-token" | b"--passphrase-fd" => command(Kind::Input, ""),
        b"secret" | b"secrets" | b"user-secrets" | b"encrypt_string" | b"ConvertTo-SecureString" => {
            command(Kind::Store, "b")
        }
        b"variable" | b"variables" | b"env" => command(Kind::Variable, "b"),
        b"sqlplus" | b"expdp" | b"impdp" => command(Kind::Pair, "/"),
        b"user" | b"users" | b"adduser" | b"useradd" | b"alias" | b"unseal" | b"unlock" | b"encrypt" | b"decrypt"
        | b"connect" | b"authenticate" | b"SecureString" | b"send" | b"--username" | b"config" | b"bcrypt"
        | b"crypt" | b"hmac.new" | b"crypto.createHmac" | b"jwt.encode" | b"jwt.sign" | b"SETUSER" => Cue::Topic,
        [.., b'.', b'l', b'o', b'g', b'i', b'n'] | [.., b'a', b's', b'i', b'c', b'A', b'u', b't', b'h'] => {
            Cue::LoginCall
        }
        [.., b'.', b'p', b'g', b'p', b'a', b's', b's'] => Cue::PasswordFile,
        [.., b'o', b'n', b'n', b'e', b'c', b't']
        | [.., b'C', b'o', b'n', b'n', b'e', b'c', b't', b'i', b'o', b'n']
        | [.., b'_', b'u', b's', b'e', b'r']
        | [.., b's', b'u', b'p', b'e', b'r', b'u', b's', b'e', b'r'] => Cue::Topic,
        [b'-', b'p' | b'P' | b'u' | b'U' | b'a'] | b"--user" => Cue::Flag,
        b"echo" | b"printf" => Cue::Echo,
        b"IDENTIFIED" | b"identified" => Cue::Sql,
        b"Secret" => Cue::Manifest,
        b"data" | b"stringData" => Cue::Data,
        _ => return None,
    })
}

impl Scanner<'_> {
    pub fn by_command(&mut self, cue: Cue, word: Range<usize>) {
        let bytes = self.text.as_bytes();
        let previous = &bytes[self.previous.clone()];
        match cue {
            Cue::Topic => self.topic = Some(word.end),
            // mysql's `-p` takes only what is joined to it, and the next word is a database.
            Cue::Flag if word.start < self.command_ends[Kind::Joined as usize] => {}
            Cue::Flag => self.unlisted_flag(word),
            Cue::LoginCall => {
                self.topic = Some(word.end);
                self.second_argument(word.end);
            }
            Cue::PasswordFile => self.password_lines(word),
            Cue::Echo => self.echo(word.end),
            Cue::Sql => {
                let rest = &bytes[word.end..bytes.len().min(word.end + 48)];
                if let Some(by) = rest.windows(4).position(|four| four.eq_ignore_ascii_case(b" by ")) {
                    let at = word.end + by + 4;
                    let is_sure = bytes[word.start] == b'I' || bytes.get(at) == Some(&b'\'');
                    self.hide_value(at, b";", if is_sure { Look::Plain } else { Look::Password });
                }
            }
            Cue::Manifest => self.is_kubernetes_secret |= previous == b"kind",
            Cue::Data if self.is_kubernetes_secret && bytes[word.end..].starts_with(b":\n") => self.hide_entries(word),
            Cue::Data => {}
            // After these, a program's name is that of a folder, a container or a package.
            Cue::Command(..)
                if self.previous.end + 1 == word.start
                    && matches!(previous, b"--name" | b"find" | b"mkdir" | b"grep" | b"logs" | b"install" | b"ls") => {}
            Cue::Command(kind, flags) => {
                if matches!(kind, Kind::Login | Kind::Store | Kind::Last | Kind::Batch)
                    && !bytes[..word.start].ends_with(b"/")
                {
                    self.topic = Some(word.end);
                }
                if word.start >= self.command_ends[kind as usize]
                    && matches!(bytes[word.end..], [] | [b' ' | b'\t' | b'\n' | b'"' | b'\'', ..])
                {
                    self.command(kind, flags, word);
                }
            }
        }
    }

    fn command(&mut self, kind: Kind, flags: &str, word: Range<usize>) {
        let bytes = self.text.as_bytes();
        let name = &bytes[word.clone()];
        let is_closed = matches!(bytes[word.end..], [b'"' | b'\'', ..]);
        let (words, end) = if is_closed { (Vec::new(), word.end) } else { words(self.text, word.end) };
        let mut arguments = words.iter().map(|word| &bytes[word.clone()]);
        // `sudo` runs a command, which may take input of its own.
        self.command_ends[kind as usize] = if name == b"sudo" && end - word.end < 128 { word.end } else { end };
        let mut input = None;
        match kind {
            Kind::Flag | Kind::Joined | Kind::Pair => self.hide_flagged(kind, flags, name, &words),
            Kind::Login => {
                let is_program = self.previous.end + 1 == word.start && bytes[self.previous.start] != b'-';
                if is_program {
                    self.hide_flagged(kind, flags, name, &words);
                    words.first().into_iter().for_each(|first| self.hide(first.clone(), Look::Digest));
                    input = Some(Look::Numbered);
                }
            }
            Kind::Last => self.hide_last_argument(word.end),
            Kind::Batch if arguments.any(|flag| flag.starts_with(b"-") && flag.contains(&b'b')) => {
                self.hide_last_argument(word.end)
            }
            Kind::Batch => input = Some(Look::Plain),
            Kind::Input
                if name == b"sudo"
                    && !arguments.clone().take(3).any(|flag| matches!(flag, b"-S" | b"-kS" | b"-Sk")) => {}
            Kind::Input => input = (!bytes[..word.start].ends_with(b"/")).then_some(Look::Plain),
            Kind::Store | Kind::Variable => {
                let is_stored = |word: &[u8]| matches!(word, b"set" | b"put" | b"add" | b"create" | b"update");
                let is_verb = arguments.clone().take(3).any(is_stored) || is_stored(&bytes[self.previous.clone()]);
                let is_secret = kind == Kind::Store
                    || arguments.any(|word| names::read(word).is_some_and(|name| name.least == Look::Plain));
                if matches!(name, b"encrypt_string" | b"ConvertTo-SecureString") {
                    words
                        .first()
                        .filter(|first| bytes.get(first.start) != Some(&b'-'))
                        .into_iter()
                        .for_each(|first| self.hide(first.clone(), Look::Plain));
                } else if is_verb && is_secret {
                    self.hide_stored(&words);
                    input = Some(Look::Plain);
                }
            }
        }
        if let Some(least) = input {
            self.hide_piped(word.start, least);
            self.hide_redirected(word.start, end, least);
        }
    }

    fn hide_flagged(&mut self, kind: Kind, flags: &str, program: &[u8], words: &[Range<usize>]) {
        let bytes = self.text.as_bytes();
        for (index, word) in words.iter().enumerate() {
            let takes = |letter: &u8| flags.as_bytes().contains(letter);
            let (letter, joined) = match &bytes[word.clone()] {
                [b'-', letter, ..] if takes(letter) => (*letter, 2),
                // `-fsSLu` ends in curl's `-u`.
                [b'-', b'a'..=b'z' | b'A'..=b'Z', .., b'u'] if kind == Kind::Pair => (b'u', word.len()),
                [b'-', b'-', name @ ..] if kind == Kind::Pair => match name.split(|&byte| byte == b'=').next() {
                    Some(name @ (b"user" | b"proxy-user" | b"auth")) => (b'u', name.len() + 2),
                    Some(b"cookie") => (b'b', 8),
                    _ => continue,
                },
                [b'p', b'a', b's', b's', b':', ..] => (b'p', 5),
                // Oracle's `user/password@database`.
                [b'a'..=b'z' | b'A'..=b'Z', ..] if flags == "/" => (b'u', 0),
                _ => continue,
            };
            let value = match (&bytes[word.start + joined..word.end], words.get(index + 1)) {
                ([], Some(next)) if kind != Kind::Joined && bytes.get(next.start) != Some(&b'-') => next.clone(),
                ([], _) => continue,
                ([b'=', ..], _) => extent(self.text, word.start + joined + 1, b";|").0,
                ([b'"' | b'\'' | b'\\', ..], _) => extent(self.text, word.start + joined, b";|").0,
                // `-keyout` and `-print` are flags of their own.
                _ if program == b"openssl" && joined == 2 => continue,
                _ => word.start + joined..word.end,
            };
            match (kind, letter) {
                (Kind::Pair, b'b') if bytes[value.clone()].contains(&b'=') && !holds(&bytes[value.clone()], b"=$") => {
                    self.hide(value, Look::Plain)
                }
                (Kind::Pair, b'b') => {}
                (Kind::Pair, _) if flags == "/" => {
                    let end = skip(&bytes[..value.end], value.start, |byte| byte != b'@');
                    self.hide_after_user(value.start..end, b"/", Look::Plain);
                }
                (Kind::Pair, _) => self.hide_after_user(value, b":%,", Look::Plain),
                _ if is_port(&bytes[value.clone()]) => {}
                _ => self.hide(value, Look::Plain),
            }
            // What follows is the command that it runs.
            if program == b"sshpass" {
                break;
            }
        }
    }

    /// `user:password`. With no password, the user's name is the key.
    fn hide_after_user(&mut self, pair: Range<usize>, separators: &[u8], least: Look) {
        let bytes = &self.text.as_bytes()[pair.clone()];
        match bytes.iter().position(|byte| separators.contains(byte)) {
            Some(at) if at + 1 == bytes.len() => self.hide(pair.start..pair.end - 1, least),
            Some(at) => {
                self.hide(pair.start..pair.start + at, Look::Random);
                self.hide(pair.start + at + 1..pair.end, least);
            }
            None => {}
        }
    }

    /// In any program, `-u me:X` and `-p X` hold a password if it looks like one. Less is asked after a user's name.
    fn unlisted_flag(&mut self, flag: Range<usize>) {
        let bytes = self.text.as_bytes();
        let at = skip_blanks(bytes, flag.end);
        if at == flag.end || bytes.get(at).is_none_or(|&byte| byte == b'-') || at < self.guess_end {
            return;
        }
        let value = extent(self.text, at, b";|").0;
        if value.len() > 128 {
            return self.guess_end = value.end;
        }
        let letter = bytes[flag.start + 1 + usize::from(flag.len() > 2)] | 32;
        if letter == b'u' {
            self.topic = Some(flag.end).filter(|_| {
                !matches!(
                    &bytes[self.previous.clone()],
                    b"push" | b"sort" | b"diff" | b"add" | b"date" | b"set" | b"get"
                )
            });
        }
        if matches!(letter, b'u' | b'a') && !holds(&bytes[value.clone()], b"://") {
            return self.hide_after_user(value, b":%", if letter == b'u' { Look::Numbered } else { Look::Password });
        }
        let is_after_user = self.topic.is_some_and(|end| end < flag.start && flag.start - end < 40);
        if letter == b'p'
            && !bytes[value.clone()].iter().any(|byte| matches!(byte, b'/' | b':' | b'=' | b'{'))
            && &bytes[self.previous.clone()] != b"mkdir"
        {
            self.hide(value, if is_after_user { Look::Numbered } else { Look::Password });
        }
    }

    /// Masks the second of a call's arguments, if it is a string and the last: `("me", "X")`.
    fn second_argument(&mut self, at: usize) {
        let bytes = &self.text.as_bytes()[..self.text.len().min(at + 128)];
        let comma = skip(bytes, at + 1, |byte| !matches!(byte, b',' | b'(' | b')' | b'\n'));
        if bytes.get(at) == Some(&b'(') && bytes.get(comma) == Some(&b',') {
            let start = skip_blanks(bytes, comma + 1);
            if matches!(bytes[start..], [b'"' | b'\'' | b'\\', ..]) {
                self.hide_value(start, b")", Look::Plain);
            }
        }
    }

    /// Masks the end of each `host:port:database:user:X` on the lines around the file's name.
    fn password_lines(&mut self, word: Range<usize>) {
        let bytes = self.text.as_bytes();
        let (mut at, end) = (word.start - line_before(bytes, word.start, 200).len(), bytes.len().min(word.end + 400));
        while at < end {
            let stop = skip(&bytes[..end], at, |byte| byte > b' ' && !is_quote(byte));
            if let Some(fourth) =
                memchr::memchr_iter(b':', &bytes[at..stop]).nth(3).filter(|_| stop < end || end == bytes.len())
            {
                self.hide(at + fourth + 1..stop, Look::Plain);
            }
            at = stop + 1;
        }
    }

    /// Masks the last argument of the command that goes on at `at`.
    pub fn hide_last_argument(&mut self, at: usize) {
        let (words, end) = words(self.text, at);
        self.value_end = self.value_end.max(if end - at > 128 { end } else { 0 });
        let is_argument = |word: &&Range<usize>| {
            !matches!(self.text.as_bytes()[word.start..], [b'>' | b'<' | b'#', ..] | [b'2', b'>', ..])
        };
        if let Some(last) = words.iter().take_while(is_argument).last() {
            self.hide(last.clone(), Look::Plain);
        }
    }

    /// Masks the values in a command that stores secrets.
    fn hide_stored(&mut self, words: &[Range<usize>]) {
        let bytes = self.text.as_bytes();
        for (index, word) in words.iter().enumerate() {
            let text = &bytes[word.clone()];
            let length = if text.starts_with(b"-b") { 2 } else { skip(text, 0, |byte| byte != b'=') };
            let value = match words.get(index + 1) {
                Some(next) if length == text.len() => next.clone(),
                _ if length == text.len() => continue,
                _ => extent(self.text, word.start + length + usize::from(text[length] == b'='), b";|").0,
            };
            match &text[..length] {
                b"-b" | b"--body" | b"--value" => self.hide(value, Look::Plain),
                // `secrets set Smtp:Password X`
                [b'A'..=b'Z' | b'a'..=b'z', ..]
                    if length == text.len()
                        && index > 0
                        && &bytes[words[index - 1].clone()] == b"set"
                        && !matches!(bytes[value.start..], [b'-' | b'<' | b'>', ..] | [b'2', b'>', ..] | [])
                        && !bytes[value.clone()].contains(&b'=')
                        && names::read(text).is_some() =>
                {
                    self.hide(value, Look::Plain)
                }
                b"--from-literal" => {
                    if let Some(at) = bytes[value.clone()].iter().position(|&byte| byte == b'=') {
                        self.hide(extent(self.text, value.start + at + 1, b";|").0, Look::Digest);
                    }
                }
                [b'A'..=b'Z', ..] if length < text.len() => self.hide(value, Look::Digest),
                _ => {}
            }
        }
    }

    /// Masks every value under the `data:` of a Kubernetes secret.
    fn hide_entries(&mut self, key: Range<usize>) {
        self.is_kubernetes_secret = false;
        let bytes = self.text.as_bytes();
        for line in self.block(key.start, key.end) {
            let colon = skip(&bytes[..line.end], line.start, super::is_word);
            let at = if bytes[colon..line.end].starts_with(b": ") { skip_blanks(bytes, colon + 1) } else { line.start };
            match bytes[at..line.end] {
                [b'"' | b'\'', .., b'"' | b'\''] => self.hide(at + 1..line.end - 1, Look::Plain),
                [b'|' | b'>' | b'#', ..] => {}
                _ => self.hide(at..line.end, Look::Plain),
            }
        }
    }

    /// Notes an `echo` for the command that it may feed, and masks what it writes to a secret's file or has encoded.
    fn echo(&mut self, at: usize) {
        self.last_echo = Some(at);
        if at < self.echo_end {
            return;
        }
        let bytes = self.text.as_bytes();
        self.echo_end = memchr::memchr3(b'>', b'|', b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
        let target = skip(bytes, self.echo_end, |byte| matches!(byte, b'>' | b'|' | b' '));
        match bytes[self.echo_end..] {
            [b'>', ..] if !matches!(bytes[target..], [b'&', ..] | [b'/', b'd', b'e', b'v', ..]) => {
                let path = &self.text[target..skip(bytes, target, |byte| {
                    byte > b' ' && !matches!(byte, b';' | b'|' | b'>' | b'&' | b')')
                })]
                    .trim_matches(['"', '\'']);
                if !is_secret_file(path) {
                    return;
                }
                let (words, end) = words(self.text, at);
                self.echo_end = self.echo_end.max(end);
                // A line of settings is judged by its names.
                if words.iter().all(|word| !bytes[word.clone()].iter().any(|byte| matches!(byte, b'=' | b' ')))
                    && end >= target
                {
                    self.hide_printed(at, Look::Plain);
                }
            }
            [b'|', ..]
                if bytes[target..].starts_with(b"base64")
                    && !matches!(bytes[target + 6..], [b' ', b'-', b'd' | b'D' | b'-', ..]) =>
            {
                self.topic = Some(at);
            }
            _ => {}
        }
    }

    /// Masks what an `echo` pipes to the command at `start`.
    fn hide_piped(&mut self, start: usize, least: Look) {
        let Some(echo) = self.last_echo.take() else { return };
        let between = self.text.get(words(self.text, echo).1..start).and_then(|text| text.strip_prefix('|'));
        if between.is_some_and(|text| {
            !text.starts_with('|') && !text.trim_start().replace("\\\n", "").contains(['\n', ';', '&'])
        }) {
            if self.text[start..].starts_with("chpasswd") {
                return words(self.text, echo).0.into_iter().for_each(|pair| self.hide_after_user(pair, b":", least));
            }
            self.hide_printed(echo, least);
        }
    }

    /// Masks the here-string or heredoc on the line of the command between `start` and `end`.
    fn hide_redirected(&mut self, start: usize, end: usize, least: Look) {
        let bytes = self.text.as_bytes();
        let line = start - line_before(bytes, start, 128).len();
        let Some(after) = memchr::memrchr(b'<', &bytes[line..end]).map(|at| line + at + 1) else { return };
        if !bytes[..after].ends_with(b"<<") || after < self.heredoc_end {
            return;
        }
        let word = extent(self.text, skip(bytes, after, |byte| matches!(byte, b'-' | b' ')), b";|").0;
        if bytes[..after].ends_with(b"<<<") {
            self.heredoc_end = word.end;
            return self.hide(word, least);
        }
        let delimiter = self.text[word].trim_start_matches('\\');
        let body = self.text[after..].find('\n').map_or(self.text.len(), |at| after + at + 1);
        let lines = self.text[body..].split_inclusive('\n').take_while(|line| line.trim() != delimiter);
        self.heredoc_end = body + self.text[body..body + lines.map(str::len).sum::<usize>()].trim_end().len();
        self.hide(body..self.heredoc_end, least);
    }
}

/// `3306:3306`, as Docker's `-p` takes.
fn is_port(value: &[u8]) -> bool {
    value.contains(&b':') && value.iter().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.'))
}
