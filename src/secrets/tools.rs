//! Secrets known by the program they are handed to: `mysql -pX`, `curl -u a:X`, `echo X | gh secret set`.

use super::Scanner;
use super::names::names_secret;
use super::values::{extent, words};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Mysql,
    /// curl and HTTPie, which take `user:password`.
    Curl,
    Httpie,
    GhSecret,
    GhVariable,
    /// `docker login`, `gh auth login` and the others that take `-p PASSWORD`.
    Login,
    Sshpass,
    Redis,
    Zip,
    Ldap,
    Openssl,
    Sudo,
}

pub const COUNT: usize = Tool::Sudo as usize + 1;

fn tool(word: &[u8], previous: &[u8]) -> Option<Tool> {
    Some(match word {
        _ if previous.starts_with(b"--name") => return None,
        [b'm', b'y', b's', b'q', b'l', ..] | b"mariadb" | b"mariadb-dump" | b"7z" => Tool::Mysql,
        b"curl" | b"curl.exe" => Tool::Curl,
        b"http" | b"https" | b"xh" => Tool::Httpie,
        b"secret" => Tool::GhSecret,
        b"variable" => Tool::GhVariable,
        b"login"
            if matches!(
                previous,
                b"docker"
                    | b"podman"
                    | b"buildah"
                    | b"skopeo"
                    | b"registry"
                    | b"az"
                    | b"oc"
                    | b"cf"
                    | b"auth"
                    | b"oras"
            ) =>
        {
            Tool::Login
        }
        b"mongo" | b"mongosh" | b"mongodump" | b"mongorestore" | b"twine" => Tool::Login,
        b"sshpass" => Tool::Sshpass,
        b"redis-cli" => Tool::Redis,
        b"zip" | b"unzip" | b"sqlcmd" => Tool::Zip,
        b"ldapsearch" | b"ldapmodify" | b"ldapadd" => Tool::Ldap,
        b"openssl" => Tool::Openssl,
        b"sudo" => Tool::Sudo,
        _ => return None,
    })
}

impl Tool {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Mysql | Self::Login | Self::Sshpass => &["-p"],
            Self::Curl => &["-u", "--user", "-U", "--proxy-user", "-b", "--oauth2-bearer"],
            Self::Httpie => &["-a", "--auth"],
            Self::GhSecret | Self::GhVariable => &["-b", "--body"],
            Self::Redis => &["-a"],
            Self::Zip => &["-P"],
            Self::Ldap => &["-w"],
            Self::Openssl => &["-k", "pass:"],
            Self::Sudo => &[],
        }
    }
}

impl Scanner<'_> {
    pub fn by_tool(&mut self, word: Range<usize>, previous: Range<usize>) {
        let bytes = self.text.as_bytes();
        if matches!(&bytes[word.clone()], b"echo" | b"printf") {
            return self.last_echo = Some(word.end);
        }
        let Some(tool) = tool(&bytes[word.clone()], &bytes[previous]) else { return };
        if word.start < self.tool_ends[tool as usize] || !self.text[word.end..].starts_with([' ', '\t']) {
            return;
        }
        let (words, end) = words(self.text, word.end);
        self.tool_ends[tool as usize] = end;
        let text = self.text;
        let has = |wanted: &str| words.iter().any(|word| text[word.clone()] == *wanted);
        let is_setting = has("set") || has("put");
        match tool {
            Tool::GhSecret if !is_setting => return,
            Tool::GhVariable if !is_setting || !words.iter().any(|word| names_secret(&text[word.clone()])) => return,
            _ => self.hide_flagged(tool, &words),
        }
        if matches!(tool, Tool::GhSecret | Tool::GhVariable)
            || has("--password-stdin")
            || has("--with-token")
            || (tool == Tool::Sudo && has("-S"))
        {
            self.hide_piped(word.start);
            self.hide_redirected(word.start, end);
        }
    }

    fn hide_flagged(&mut self, tool: Tool, words: &[Range<usize>]) {
        for (index, word) in words.iter().enumerate() {
            let text = &self.text[word.clone()];
            // `-fsSLu` ends in curl's `-u`.
            let is_cluster = tool == Tool::Curl
                && text.ends_with('u')
                && text.strip_prefix('-').is_some_and(|letters| letters.bytes().all(|byte| byte.is_ascii_alphabetic()));
            let Some(flag) =
                tool.flags().iter().find(|flag| text.starts_with(**flag)).copied().or(is_cluster.then_some(text))
            else {
                continue;
            };
            let value = match (&text[flag.len()..], words.get(index + 1)) {
                ("", Some(next)) if tool != Tool::Mysql => next.clone(),
                (rest, _) if rest.starts_with('=') => extent(self.text, word.start + flag.len() + 1, b";|").0,
                _ if flag.starts_with("--") || flag == "-k" => continue,
                _ => extent(self.text, word.start + flag.len(), b";|").0,
            };
            match self.text[value.clone()].find(':') {
                _ if !matches!(tool, Tool::Curl | Tool::Httpie) || flag == "--oauth2-bearer" => self.hide(value),
                _ if flag == "-b" && self.text[value.clone()].contains('=') => self.hide(value),
                // With no password, the user name is the key.
                Some(colon) if colon + 1 == value.len() => self.hide(value.start..value.end - 1),
                Some(colon) => self.hide(value.start + colon + 1..value.end),
                None => {}
            }
            // What follows is the command that it runs.
            if tool == Tool::Sshpass {
                break;
            }
        }
    }

    /// Masks what an `echo` pipes to the command at `start`.
    fn hide_piped(&mut self, start: usize) {
        let Some(echo) = self.last_echo.take() else { return };
        let between = self.text.get(words(self.text, echo).1..start).and_then(|text| text.strip_prefix('|'));
        if between.is_some_and(|text| !text.trim_start().replace("\\\n", "").contains(['\n', ';', '&'])) {
            self.hide_printed(echo);
        }
    }

    /// Masks the here-string or heredoc on the line of the command between `start` and `end`.
    fn hide_redirected(&mut self, start: usize, end: usize) {
        let near = self.text.ceil_char_boundary(start.saturating_sub(256));
        let line = self.text[near..start].rfind('\n').map_or(near, |at| near + at + 1);
        let Some(after) = self.text[line..end].rfind("<<").map(|at| line + at + 2) else { return };
        let word = self.text[after..].trim_start_matches(['-', ' ']);
        let word = extent(self.text, self.text.len() - word.len(), b";|").0;
        if self.text[..after].ends_with("<<<") {
            return self.hide(word);
        } else if after < self.heredoc_end {
            return;
        }
        let delimiter = self.text[word].trim_start_matches('\\');
        let body = self.text[after..].find('\n').map_or(self.text.len(), |at| after + at + 1);
        let lines = self.text[body..].split_inclusive('\n').take_while(|line| line.trim() != delimiter);
        self.heredoc_end = body + self.text[body..body + lines.map(str::len).sum::<usize>()].trim_end().len();
        self.hide(body..self.heredoc_end);
    }
}
