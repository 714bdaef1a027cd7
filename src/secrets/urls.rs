//! Secrets that are part of a URL's authority or path. Its query is read as any other settings are.

use super::{Scanner, looks::Look, syntax::holds};

impl Scanner<'_> {
    /// `scheme://user:password@host`, or a long user name alone, which is a token.
    pub fn by_url(&mut self, start: usize) {
        if start < self.url_end {
            return;
        }
        let bytes = self.text.as_bytes();
        let mut end = start;
        while !matches!(bytes[end..], [] | [..=b' ' | b'"' | b'\'', ..] | [b':', b'/', b'/', ..]) {
            end += 1;
        }
        self.url_end = end;
        let url = &self.text[start..end];
        if memchr::memchr(b'@', url.as_bytes()).is_none() {
            return self.hide_hook(start, url);
        }
        let authority = url.split(['/', '?']).next().unwrap_or(url);
        let colon = authority.find(':');
        // A password may hold a `/`, where a port cannot hold a letter.
        let has_port = colon.is_none_or(|at| {
            authority[at + 1..].bytes().all(|byte| byte.is_ascii_digit()) || authority[at + 1..].starts_with(['$', ':'])
        });
        let end = authority.rfind('@').or_else(|| url.find('@').filter(|_| !has_port));
        match (colon, end) {
            (Some(colon), Some(end)) if colon < end && &url[colon + 1..end] != "x-oauth-basic" => {
                self.hide(start + colon + 1..start + end, Look::Plain)
            }
            (_, Some(end)) if end >= 20 => self.hide(start..start + end, Look::Numbered),
            _ => self.hide_hook(start, url),
        }
    }

    /// A webhook's address is its password: the last part of its path is random.
    fn hide_hook(&mut self, start: usize, url: &str) {
        if url.len() < 40 || !holds(url.as_bytes(), b"hook") {
            return;
        }
        let path = url.split(['?', ')', ';']).next().unwrap_or(url).trim_end_matches('/');
        if let Some((_, last)) = path.rsplit_once('/').filter(|(_, last)| last.len() >= 16) {
            self.hide(start + path.len() - last.len()..start + path.len(), Look::Password);
        }
    }
}
