//! Splits a program's arguments into flags and operands, as getopt and Go's pflag do.
//!
//! The runners and the watcher both use it. A caller lists only the flags that take a value and those that it asks about.

use super::Partial;

/// A program's flags, each list spelled as `--body/-b --repo/-R`. The first spelling names the flag.
#[derive(Clone, Copy, Debug)]
pub struct Flags {
    pub valued: &'static str,
    pub switches: &'static str,
}

/// The flags of a program that takes any unambiguous start of a long flag for the whole, as `getopt_long` does.
#[derive(Debug)]
pub struct Abbreviated {
    /// The flags with a letter, and any others in common use. Letters are looked for only here, so keep it short.
    pub common: Flags,
    /// The other long flags. A switch need be listed only if it matters, or if its name starts another flag's, as
    /// `--netrc` starts `--netrc-file`.
    pub rare: Flags,
}

/// The name under which [`Abbreviated::parse`] lists an operand. No flag's name holds a `=`.
pub const OPERAND: &str = "=";

/// A long flag's full name, and whether it takes a value.
type Long<'a> = (&'a str, bool);

#[derive(Debug, Default)]
pub struct Parsed<'a> {
    /// Each flag's name, without its dashes, and its value.
    pub flags: Vec<(&'a str, Option<Partial<'a>>)>,
    pub operands: Vec<Partial<'a>>,
}

/// The name of the flag that `list` spells as `dashes` dashes and then `name`.
fn find(list: &'static str, dashes: usize, name: &str) -> Option<&'static str> {
    let bytes = list.as_bytes();
    let is_edge = |byte: Option<&u8>| matches!(byte, None | Some(b' ' | b'/'));
    let at = memchr::memchr_iter(*name.as_bytes().first()?, bytes).find(|&at| {
        bytes[at..].starts_with(name.as_bytes())
            && is_edge(bytes.get(at + name.len()))
            && bytes[..at].iter().rev().take_while(|&&byte| byte == b'-').count() == dashes
            && is_edge(bytes[..at - dashes].last())
    })?;
    let entry = &list[list[..at].rfind(' ').map_or(0, |blank| blank + 1)..];
    entry.split([' ', '/']).next().map(|first| first.trim_start_matches('-'))
}

/// The long names in `list` that begin with `start`.
fn completions(list: &'static str, start: &str) -> impl Iterator<Item = &'static str> {
    let bytes = list.as_bytes();
    memchr::memchr_iter(start.bytes().next().unwrap_or(0), bytes)
        .filter(move |&at| bytes[..at].ends_with(b"--") && bytes[at..].starts_with(start.as_bytes()))
        .filter_map(move |at| list[at..].split([' ', '/']).next())
}

impl Flags {
    pub const NONE: Self = Self { valued: "", switches: "" };

    /// Whether the flag with this long name takes a value.
    pub fn takes_value(self, name: &str) -> bool {
        find(self.valued, 2, name).is_some()
    }

    fn long(self, name: &str) -> Long<'_> {
        find(self.valued, 2, name).map_or((name, false), |name| (name, true))
    }

    /// Reads flags wherever they stand.
    pub fn parse<'a>(self, args: &[Partial<'a>]) -> Parsed<'a> {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let [word, tail @ ..] = rest {
            rest = tail;
            if *word == "--" {
                break;
            } else if !self.flag(*word, &mut rest, &mut parsed, &|name| self.long(name)) {
                parsed.operands.push(*word);
            }
        }
        parsed.operands.extend(rest);
        parsed
    }

    /// Reads flags up to the first operand, and answers with the arguments from there on.
    pub fn leading<'a, 's>(self, args: &'s [Partial<'a>]) -> (Parsed<'a>, &'s [Partial<'a>]) {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let [word, tail @ ..] = rest {
            let mut tail = tail;
            if *word == "--" {
                return (parsed, tail);
            } else if !self.flag(*word, &mut tail, &mut parsed, &|name| self.long(name)) {
                break;
            }
            rest = tail;
        }
        (parsed, rest)
    }

    fn flag<'a>(
        self,
        word: Partial<'a>,
        rest: &mut &[Partial<'a>],
        parsed: &mut Parsed<'a>,
        resolve: &dyn Fn(&'a str) -> Long<'a>,
    ) -> bool {
        let (whole, word) = (word, word.as_str());
        let part = |piece| whole.part(piece);
        let mut next = || rest.split_off_first().copied();
        if let Some(long) = word.strip_prefix("--") {
            let (name, value) = long.split_once('=').map_or((long, None), |(name, value)| (name, Some(part(value))));
            let (name, is_valued) = resolve(name);
            parsed.flags.push((name, if is_valued { value.or_else(next) } else { value }));
            return true;
        }
        let Some(cluster) = word.strip_prefix('-').filter(|cluster| !cluster.is_empty()) else { return false };
        for (at, letter) in cluster.char_indices() {
            let (short, after) = cluster[at..].split_at(letter.len_utf8());
            let attached = after.strip_prefix('=').map(part);
            if let Some(name) = find(self.valued, 1, short) {
                parsed.flags.push((name, if after.is_empty() { next() } else { attached.or(Some(part(after))) }));
                break;
            }
            parsed.flags.push((find(self.switches, 1, short).unwrap_or(short), attached));
            if attached.is_some() {
                break;
            }
        }
        true
    }
}

impl Abbreviated {
    fn long<'a>(&self, typed: &'a str) -> Long<'a> {
        // Older releases of curl ignore letter case.
        let start = typed.to_ascii_lowercase();
        let Self { common, rare } = self;
        // Where several flags start so, the program fails, and any will do.
        let mut found = None;
        for (list, is_valued) in
            [(common.switches, false), (common.valued, true), (rare.switches, false), (rare.valued, true)]
        {
            for name in completions(list, &start) {
                if name.len() == start.len() {
                    return (name, is_valued);
                }
                found = found.or(Some((name, is_valued)));
            }
        }
        // curl has an `--expand-NAME` for each flag that takes a value.
        found.unwrap_or((typed, typed.starts_with("expand-")))
    }

    /// Reads flags wherever they stand. Each operand is listed among them as an [`OPERAND`], for a program to which
    /// the order matters.
    pub fn parse<'a>(&self, args: &[Partial<'a>]) -> Parsed<'a> {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let Some(word) = rest.split_off_first().filter(|word| **word != "--") {
            if !self.common.flag(*word, &mut rest, &mut parsed, &|name| self.long(name)) {
                parsed.flags.push((OPERAND, Some(*word)));
            }
        }
        parsed.flags.extend(rest.iter().map(|word| (OPERAND, Some(*word))));
        parsed
    }
}

impl<'a> Parsed<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|(flag, _)| *flag == name)
    }

    /// Whether some flag's very name is not known, as in `--$NAME`.
    pub fn has_unknown_flag(&self) -> bool {
        self.flags.iter().any(|(flag, _)| !Partial::from_walk(flag).is_known())
    }

    pub fn values(&self, name: &str) -> impl DoubleEndedIterator<Item = Partial<'a>> + Clone {
        self.flags.iter().filter(move |(flag, _)| *flag == name).filter_map(|(_, value)| *value)
    }

    /// The last value given, which is the one that counts.
    pub fn value(&self, name: &str) -> Option<Partial<'a>> {
        self.values(name).next_back()
    }

    /// Whether a switch is given, and no later `--no-NAME` takes it back.
    pub fn stands(&self, name: &str) -> bool {
        let last = self.flags.iter().rfind(|(flag, _)| flag.strip_prefix("no-").unwrap_or(flag) == name);
        last.is_some_and(|(flag, _)| *flag == name)
    }

    /// Whether a switch was last given a value that is not known, as in `--draft=$D`.
    pub fn is_undecided(&self, name: &str) -> bool {
        let last = self.flags.iter().rfind(|(flag, _)| *flag == name);
        last.and_then(|(_, value)| *value).is_some_and(|value| !value.is_known())
    }

    /// Whether a switch is surely on: its last mention is bare, or has a value that Go reads as true.
    pub fn is_on(&self, name: &str) -> bool {
        let last = self.flags.iter().rfind(|(flag, _)| *flag == name);
        last.is_some_and(|(_, value)| {
            value.is_none_or(|value| matches!(&*value, "1" | "t" | "T" | "true" | "True" | "TRUE"))
        })
    }
}
