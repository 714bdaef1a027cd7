//! The catalogue: a function for each row in `data/messages/en/`, so that a missing sentence does not compile.
//!
//! A row is a key, a tab and the text. `{name}` is a parameter, `{count:file|files}` is a number and its noun, and `\n`
//! starts a line. Each function answers in the current [`Language`], from the row of that key in its folder. Only what the
//! mod says with no core loaded is written elsewhere.

use super::Language;
use std::fmt::{Display, Write};

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// One text in each language.
type Texts = [&'static str; Language::ALL.len()];

// A copy in each of hundreds of callers would only make the wasm larger.
#[inline(never)]
pub(super) fn pick(texts: &Texts) -> &'static str {
    texts[Language::current() as usize]
}

/// Fills in `{0}` and `{0:file|files}`, whose names the build has turned into places in `values`.
fn render(texts: &Texts, values: &[&dyn Display]) -> String {
    let mut template = pick(texts);
    let mut text = String::with_capacity(template.len() + 32);
    while let Some((before, rest)) = template.split_once('{')
        && let Some((blank, after)) = rest.split_once('}')
    {
        text.push_str(before);
        let start = text.len();
        _ = write!(text, "{}", values[usize::from(blank.as_bytes()[0] - b'0')]);
        if let Some((one, many)) = blank.get(2..).and_then(|nouns| nouns.split_once('|')) {
            let noun = if &text[start..] == "1" { one } else { many };
            text.extend([" ", noun]);
        }
        template = after;
    }
    text + template
}
