//! What a name says of its value: `DB_PASSWORD` holds a secret, `key` may, and `TOKEN_FILE` does not.

use super::looks::Look::{self, Digest, Numbered, Password, Plain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    /// Chosen by a person, so it may be any word.
    Password,
    /// Made by a machine.
    Token,
    Key,
    /// A secret in some names, and in others not: `DB_PASS` and `PASS`, `NEO4J_AUTH` and `auth`.
    Short,
    /// A secret only if it looks like one.
    Vague,
    /// The second half of a pair, as in `name: TOKEN, value: X`.
    Value,
}

/// The words that end a secret's name. The first that fits counts.
const NOUNS: [(&str, Noun); 41] = [
    ("password", Noun::Password),
    ("passwd", Noun::Password),
    ("passphrase", Noun::Password),
    ("passcode", Noun::Password),
    ("requirepass", Noun::Password),
    ("masterauth", Noun::Password),
    ("storepass", Noun::Password),
    ("keypass", Noun::Password),
    ("sshpass", Noun::Password),
    ("rootpw", Noun::Password),
    ("mnemonic", Noun::Password),
    ("psk", Noun::Password),
    ("token", Noun::Token),
    ("secret", Noun::Token),
    ("credential", Noun::Token),
    ("credentials", Noun::Token),
    ("authorization", Noun::Token),
    ("cookie", Noun::Token),
    ("key", Noun::Key),
    ("pass", Noun::Short),
    ("pwd", Noun::Short),
    ("pw", Noun::Short),
    ("auth", Noun::Short),
    ("pat", Noun::Short),
    ("pin", Noun::Short),
    ("creds", Noun::Short),
    ("salt", Noun::Short),
    ("pepper", Noun::Short),
    ("jwt", Noun::Short),
    ("otp", Noun::Short),
    ("bearer", Noun::Vague),
    ("hmac", Noun::Vague),
    ("sig", Noun::Vague),
    ("signature", Noun::Vague),
    ("appid", Noun::Vague),
    ("sessionid", Noun::Vague),
    ("login", Noun::Vague),
    ("dsn", Noun::Vague),
    ("license", Noun::Vague),
    ("value", Noun::Value),
    ("default", Noun::Value),
];

/// For the last two letters of each noun, a bit for the letter before them. It rules out most words in one step.
static ENDINGS: [u32; 1024] = {
    let mut table = [0; 1024];
    let mut index = 0;
    while index < NOUNS.len() {
        match *NOUNS[index].0.as_bytes() {
            [.., a, b, c] => table[pair(b, c)] |= 1 << (a & 31),
            [b, c] => table[pair(b, c)] = u32::MAX,
            _ => {}
        }
        index += 1;
    }
    table
};

#[inline(always)]
const fn pair(first: u8, second: u8) -> usize {
    (first as usize & 31) << 5 | second as usize & 31
}

#[inline(always)]
pub fn may_end_name(word: &[u8]) -> bool {
    match *word {
        [.., a, b, c] => ENDINGS[pair(b, c)] >> (a & 31) & 1 == 1,
        [b, c] => ENDINGS[pair(b, c)] == u32::MAX,
        _ => false,
    }
}

pub fn ends_with(name: &[u8], end: &str) -> bool {
    name.len() >= end.len() && name.iter().rev().zip(end.bytes().rev()).all(|(one, other)| one | 32 == other | 32)
}

/// A name without its last word, and that word: `db_password` and `dbPassword` start with `db`.
pub fn split_last(mut name: &[u8]) -> (&[u8], &[u8]) {
    while let [rest @ .., b'0'..=b'9' | b'_' | b'-' | b'.'] = name {
        name = rest;
    }
    let mut start = name.len();
    while start > 0 && name[start - 1].is_ascii_alphabetic() {
        start -= 1;
        if name[start] <= b'Z'
            && (matches!(name[..start], [.., b'a'..=b'z']) || matches!(name[start + 1..], [b'a'..=b'z', ..]))
        {
            break;
        }
    }
    name.split_at(start)
}

/// The word in small letters. One that does not fit is in none of the lists here.
pub fn lowered<'b>(word: &[u8], buffer: &'b mut [u8; 16]) -> &'b [u8] {
    let length = word.len().min(buffer.len());
    for (to, from) in buffer.iter_mut().zip(word) {
        *to = from | 32;
    }
    &buffer[..length]
}

/// What the word before the noun makes of it.
enum Qualifier {
    Secret,
    Open,
    Neutral,
}

fn qualifier(word: &[u8], noun: Noun) -> Qualifier {
    match lowered(word, &mut [0; 16]) {
        b"public" | b"pub" | b"publishable" | b"page" | b"next" | b"continuation" | b"max" | b"min" | b"eos"
        | b"bos" | b"pad" | b"unk" | b"sep" | b"cls" | b"mask" | b"stop" | b"start" | b"end" | b"cancellation"
        | b"existing" | b"pull" | b"no" | b"show" | b"with" | b"ask" | b"use" | b"has" | b"is" | b"skip" | b"first"
        | b"second" | b"last" | b"idempotency" | b"starting" | b"disabled" => Qualifier::Open,
        b"tests" | b"all" | b"should" | b"did" | b"render" | b"checks" | b"lint" if noun == Noun::Short => {
            Qualifier::Open
        }
        _ if noun != Noun::Key => Qualifier::Neutral,
        b"cache" | b"sort" | b"primary" | b"foreign" | b"partition" | b"issue" | b"project" | b"object" | b"s"
        | b"routing" | b"ticket" | b"state" | b"lock" | b"row" | b"hash" | b"range" | b"group" | b"config"
        | b"host" | b"gpg" | b"redis" | b"tag" | b"label" | b"parameter" | b"unique" | b"file" | b"recv" | b"flag"
        | b"meta" | b"hot" => Qualifier::Open,
        b"api" | b"access" | b"secret" | b"private" | b"license" | b"encryption" | b"signing" | b"auth"
        | b"account" | b"master" | b"client" | b"subscription" | b"app" | b"admin" | b"role" | b"shared"
        | b"preshared" | b"deploy" | b"write" | b"unseal" | b"hmac" | b"jwt" | b"service" => Qualifier::Secret,
        _ => Qualifier::Neutral,
    }
}

/// What a name says.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub noun: Noun,
    /// The least look that makes its value a secret.
    pub least: Look,
}

fn ending_in_noun(stem: &[u8], last: &[u8]) -> Option<Name> {
    if !may_end_name(last) {
        return None;
    }
    let end = last[last.len() - 1] | 32;
    let &(word, noun) =
        NOUNS.iter().find(|(word, _)| word.as_bytes()[word.len() - 1] == end && ends_with(last, word))?;
    // What is glued to the noun, as in `PGPASSWORD`, or else the word before it.
    let glued = &last[..last.len() - word.len()];
    let before = if glued.is_empty() { split_last(stem).1 } else { glued };
    let is_capitals = last[last.len() - 1] <= b'Z';
    let least = match (noun, qualifier(before, noun)) {
        (Noun::Value, _) if word == "default" && !before.is_empty() => return None,
        (Noun::Value, _) => Plain,
        (_, Qualifier::Open) => return None,
        // git's `user.signingkey` is the id of a public key.
        (Noun::Key, _) if ends_with(stem, "user.") => Password,
        (Noun::Password | Noun::Token, _) | (_, Qualifier::Secret) => Plain,
        (Noun::Short, _) if matches!(glued, b"DB" | b"db" | b"PG") => Plain,
        (Noun::Short, _) if word == "pass" && is_capitals && glued.len() > 3 => Plain,
        _ if !glued.is_empty() => Password,
        (Noun::Key, _) if is_capitals => Plain,
        (Noun::Short, _) if is_capitals && word != "auth" && word != "pwd" => Plain,
        (Noun::Short, _) if matches!(word, "pass" | "pwd" | "pw") && (last != b"PWD" || !stem.is_empty()) => Plain,
        (Noun::Short, _) => Numbered,
        _ => Digest,
    };
    Some(Name { noun, least })
}

pub fn read(name: &[u8]) -> Option<Name> {
    let (stem, last) = split_last(name);
    let own = ending_in_noun(stem, last);
    if stem.len() < 4 || own.is_some_and(|name| name.noun != Noun::Value) {
        return own;
    }
    // The noun may be followed by one more word: `DB_PASSWORD_PROD`, but also `TOKEN_FILE`.
    let (stem, before) = split_last(stem);
    let Some(name) = ending_in_noun(stem, before).filter(|name| name.noun != Noun::Value) else { return own };
    let least = match lowered(last, &mut [0; 16]) {
        b"prod" | b"production" | b"staging" | b"dev" | b"test" | b"live" | b"old" | b"new" | b"base" | b"value"
        | b"string" | b"confirmation" | b"confirm" | b"b" | b"v" | b"hex" | b"plain" => name.least,
        b"id" | b"ids" | b"name" | b"file" | b"path" | b"dir" | b"url" | b"arn" | b"ref" | b"sha" | b"version"
        | b"fingerprint" => return None,
        _ => Password,
    };
    Some(Name { least, ..name })
}
