//! A summary's line as cells with tabs between them. JSON would take the host three times as long to read.

use std::{borrow::Cow, fmt::Write};

/// Text with no tab or line break in it, and in which no text's start is spelled otherwise than it is alone.
pub fn escaped(text: &str) -> Cow<'_, str> {
    match memchr::memchr3(b'\\', b'\t', b'\n', text.as_bytes()) {
        Some(_) => text.replace('\\', "\\b").replace('\t', "\\t").replace('\n', "\\n").into(),
        None => text.into(),
    }
}

pub fn put_text(line: &mut String, text: &str) {
    line.extend([&escaped(text), "\t"]);
}

pub fn put_numbers(line: &mut String, numbers: &[u64]) {
    numbers.iter().for_each(|number| _ = write!(line, "{number}\t"));
}

/// The cells of a line that are yet to be read. Past its end, each is empty or 0.
#[derive(Debug)]
pub struct Cells<'l>(pub &'l [u8]);

impl<'l> Cells<'l> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn text(&mut self) -> Cow<'l, str> {
        let end = memchr::memchr(b'\t', self.0).unwrap_or(self.0.len());
        let text = str::from_utf8(&self.0[..end]).unwrap_or_default();
        self.0 = self.0.get(end + 1..).unwrap_or_default();
        let mut rest = text;
        let mut plain = String::new();
        while let Some(at) = memchr::memchr(b'\\', rest.as_bytes()) {
            let meant = match rest.as_bytes().get(at + 1) {
                Some(b't') => "\t",
                Some(b'n') => "\n",
                _ => "\\",
            };
            plain.extend([&rest[..at], meant]);
            rest = rest.get(at + 2..).unwrap_or_default();
        }
        if plain.is_empty() { text.into() } else { (plain + rest).into() }
    }

    pub fn number(&mut self) -> u64 {
        let mut number: u64 = 0;
        while let [byte, rest @ ..] = self.0 {
            self.0 = rest;
            if *byte == b'\t' {
                break;
            }
            number = number.wrapping_mul(10).wrapping_add(u64::from(byte & 15));
        }
        number
    }

    /// A number of things. It is kept small enough to be added up, whatever has been done to the file.
    pub fn count(&mut self) -> usize {
        self.number().min(1 << 24) as usize
    }
}
