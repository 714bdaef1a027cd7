//! Finds secrets in text. The text is any mix of shell, code and prose, so it is scanned word by word and never parsed.
//!
//! Some secrets are known by their shape alone (`shapes`). For the rest, two signs are weighed: the place where a value
//! stands, and its look (`looks`). The surer the place, the plainer the value may be. A place is after a secret's name
//! (`names`, `settings`), in a URL (`urls`), or in a command about secrets or logins (`commands`, `guesses`).

mod commands;
mod guesses;
mod looks;
mod names;
mod settings;
mod shapes;
mod sources;
mod syntax;
mod urls;
mod values;

use crate::sort::sorted;
use looks::Look;
pub use shapes::Kind;
pub use sources::{could_be_secret, is_secret_file, is_secret_name, looks_secret};
use std::{borrow::Cow, ops::Range};

pub const MASK: &str = "***";
/// A mask changes what stands around other words, so masked text is read again, at most this often.
const MAX_PASSES: usize = 4;

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const JOINER: u8 = 4;
/// The class of each byte that words are made of, and 0 for the others.
static CLASSES: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b'0'..=b'9' => DIGIT,
            b'_' | b'-' | b'.' => JOINER,
            _ => 0,
        };
        byte += 1;
    }
    table
};

fn is_word(byte: u8) -> bool {
    CLASSES[usize::from(byte)] != 0
}

/// Why some text is taken for a secret.
enum Sign {
    /// It has the shape of this kind of token.
    Shape(Kind),
    /// It stands where any value of this look, or more, is one.
    Place(Look),
}

struct Found {
    range: Range<usize>,
    sign: Sign,
}

#[derive(Default)]
struct Scanner<'t> {
    text: &'t str,
    found: Vec<Found>,
    /// The word before the one that is being read.
    previous: Range<usize>,
    /// Variables that stand where a secret does, so that what they were set to is one too.
    references: Vec<&'t str>,
    /// Where the arguments start of each `echo` whose output stands there.
    printed: Vec<usize>,
    /// Where the last secret's name ends that still lacks its value, and the least look of that value.
    unanswered: Option<(usize, Look)>,
    /// Where the last word about secrets or logins ends.
    topic: Option<usize>,
    last_echo: Option<usize>,
    is_kubernetes_secret: bool,
    /// How far each kind of look-ahead has gone, so that no text is read over and over.
    value_end: usize,
    guess_end: usize,
    url_end: usize,
    echo_end: usize,
    heredoc_end: usize,
    command_ends: [usize; commands::KINDS],
}

fn find(text: &str) -> Vec<Found> {
    let mut scanner = Scanner { text, ..Scanner::default() };
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        let (start, mut classes, mut next) = (at, 0, 0);
        while at < bytes.len() {
            next = bytes[at];
            let class = CLASSES[usize::from(next)];
            if class == 0 {
                break;
            }
            classes |= class;
            at += 1;
        }
        if at - start >= 2 && classes & LETTER != 0 {
            let word = &bytes[start..at];
            if word.len() >= shapes::SHORTEST_WORD {
                scanner.by_shape(start..at);
            }
            if next == b':' && matches!(bytes[at..], [_, b'/', b'/', ..]) {
                scanner.by_url(at + 3);
            } else if start >= scanner.value_end {
                // A name may have one more word after its noun: `DB_PASSWORD_PROD=X`, `--secret-string X`.
                let is_long_flag = || word.len() > 12 && word[0] == b'-';
                if names::may_end_name(word)
                    || (classes != LETTER && (settings::may_follow_name(&bytes[at..]) || is_long_flag()))
                {
                    scanner.by_name(start..at);
                }
                if let Some(cue) = commands::cue(word) {
                    scanner.by_command(cue, start..at);
                } else if classes & DIGIT != 0 || matches!(next, b'!' | b'@' | b'#') {
                    scanner.by_look(start..at);
                }
            }
            scanner.previous = start..at;
        }
        at += 1;
    }
    scanner.follow_references();
    scanner.found
}

/// The secrets' places in order, with those that touch joined.
fn places(text: &str) -> Vec<Range<usize>> {
    let ends = sorted(find(text).into_iter().map(|Found { range, .. }| (range.start, range.end)));
    let mut places: Vec<_> = ends.into_iter().map(|(start, end)| start..end).collect();
    places.dedup_by(|next, place| {
        let touches = next.start <= place.end;
        if touches {
            place.end = place.end.max(next.end);
        }
        touches
    });
    places
}

/// The text with each secret replaced by [`MASK`].
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    for _ in 0..MAX_PASSES {
        let places = places(&text);
        if places.is_empty() {
            break;
        }
        let (mut masked, mut at) = (String::with_capacity(text.len()), 0);
        for place in places {
            masked.push_str(&text[at..place.start]);
            masked.push_str(MASK);
            at = place.end;
        }
        text = (masked + &text[at..]).into();
    }
    text
}

/// The secrets that [`mask`] would hide in the text.
pub fn values(text: &str) -> Vec<&str> {
    places(text).into_iter().map(|place| &text[place]).collect()
}

/// What the text seems to hold, if that is very likely a real secret and not an example.
pub fn suspect(text: &str) -> Option<Kind> {
    let mut by_place = None;
    for Found { range, sign } in find(text) {
        let value = &text[range];
        let least = match sign {
            Sign::Shape(kind) if !looks::is_example(value) => return Some(kind),
            Sign::Place(Look::Plain) => Look::Numbered,
            Sign::Place(Look::Numbered | Look::Digest) => Look::Password,
            _ => continue,
        };
        let is_passphrase =
            least == Look::Numbered && value.len() >= 14 && value.bytes().all(|byte| byte.is_ascii_lowercase());
        if value.len() >= 8 && (is_passphrase || looks::look(value) >= least) && !looks::is_example(value) {
            by_place = Some(Kind::Password);
        }
    }
    by_place
}
