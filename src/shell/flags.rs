//! Splits a program's arguments into flags and operands, as getopt and Go's pflag do.

/// A program's flags, each list spelled as `--body/-b --repo/-R`. The first spelling names the flag.
#[derive(Clone, Copy)]
pub struct Flags {
    pub valued: &'static str,
    pub switches: &'static str,
}

/// The flags of a program that takes any unambiguous start of a long flag for the whole, as `getopt_long` does.
pub struct Abbreviated {
    /// Every flag with a letter, and those in common use. Letters are looked for only here, which keeps that cheap.
    /// A switch whose name starts another flag's, as `--head` starts `--header`, must be listed.
    pub common: Flags,
    /// The other long flags that take a value. One that ends in `-` stands for every flag that starts with it.
    pub rare: &'static str,
}

/// The name under which [`Abbreviated::parse`] lists an operand. No flag's name holds a `=`.
pub const OPERAND: &str = "=";

/// A long flag's full name, and whether it takes a value.
type Long<'a> = (&'a str, bool);

#[derive(Default)]
pub struct Parsed<'a> {
    /// Each flag's name, without its dashes, and its value.
    pub flags: Vec<(&'a str, Option<&'a str>)>,
    pub operands: Vec<&'a str>,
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
    pub fn parse<'a>(self, args: &[&'a str]) -> Parsed<'a> {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let [word, tail @ ..] = rest {
            rest = tail;
            if *word == "--" {
                break;
            } else if !self.flag(word, &mut rest, &mut parsed, &|name| self.long(name)) {
                parsed.operands.push(word);
            }
        }
        parsed.operands.extend(rest);
        parsed
    }

    /// Reads flags up to the first operand, and answers with the arguments from there on.
    pub fn leading<'a, 's>(self, args: &'s [&'a str]) -> (Parsed<'a>, &'s [&'a str]) {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let [word, tail @ ..] = rest {
            let mut tail = tail;
            if *word == "--" {
                return (parsed, tail);
            } else if !self.flag(word, &mut tail, &mut parsed, &|name| self.long(name)) {
                break;
            }
            rest = tail;
        }
        (parsed, rest)
    }

    fn flag<'a>(
        self,
        word: &'a str,
        rest: &mut &[&'a str],
        parsed: &mut Parsed<'a>,
        resolve: &dyn Fn(&'a str) -> Long<'a>,
    ) -> bool {
        let mut next = || rest.split_off_first().copied();
        if let Some(long) = word.strip_prefix("--") {
            let (name, value) = long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
            let (name, is_valued) = resolve(name);
            parsed.flags.push((name, if is_valued { value.or_else(next) } else { value }));
            return true;
        }
        let Some(cluster) = word.strip_prefix('-').filter(|cluster| !cluster.is_empty()) else { return false };
        for (at, letter) in cluster.char_indices() {
            let (short, after) = cluster[at..].split_at(letter.len_utf8());
            let attached = after.strip_prefix('=');
            if let Some(name) = find(self.valued, 1, short) {
                parsed.flags.push((name, if after.is_empty() { next() } else { attached.or(Some(after)) }));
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
        let lists = [(self.common.switches, false), (self.common.valued, true), (self.rare, true)];
        if let Some(exact) = lists.iter().find_map(|(list, is_valued)| Some((find(list, 2, typed)?, *is_valued))) {
            return exact;
        }
        if typed.find('-').is_some_and(|dash| find(self.rare, 2, &typed[..=dash]).is_some()) {
            return (typed, true);
        }
        // Older releases of curl ignore letter case. Where several flags fit, the program fails, so any will do.
        let start = ["--", &typed.to_ascii_lowercase()].concat();
        let finder = memchr::memmem::Finder::new(&start);
        let completions = lists.iter().flat_map(|&(list, is_valued)| {
            let name = move |at: usize| list[at + 2..].split([' ', '/']).next().unwrap_or_default();
            finder.find_iter(list.as_bytes()).map(move |at| (name(at), is_valued))
        });
        completions.min_by_key(|(name, _)| name.len()).unwrap_or((typed, false))
    }

    /// Reads flags wherever they stand. Each operand is listed among them as an [`OPERAND`], for a program to which
    /// the order matters.
    pub fn parse<'a>(&self, args: &[&'a str]) -> Parsed<'a> {
        let mut parsed = Parsed::default();
        let mut rest = args;
        while let Some(word) = rest.split_off_first().filter(|word| **word != "--") {
            if !self.common.flag(word, &mut rest, &mut parsed, &|name| self.long(name)) {
                parsed.flags.push((OPERAND, Some(word)));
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

    pub fn values(&self, name: &str) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.flags.iter().filter(move |(flag, _)| *flag == name).filter_map(|(_, value)| *value)
    }

    /// The last value given, which is the one that counts.
    pub fn value(&self, name: &str) -> Option<&'a str> {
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
        last.and_then(|(_, value)| *value).is_some_and(|value| !super::hole::is_known(value))
    }

    /// Whether a switch is surely on: its last mention is bare, or has a value that Go reads as true.
    pub fn is_on(&self, name: &str) -> bool {
        let last = self.flags.iter().rfind(|(flag, _)| *flag == name);
        matches!(last, Some((_, None | Some("1" | "t" | "T" | "true" | "True" | "TRUE"))))
    }
}
