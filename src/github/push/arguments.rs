//! The arguments of `git push`, `git subtree push` and `git send-pack`, read as git reads them.

use super::refspec::Refspec;
use crate::shell::flags::{Abbreviated, Flags, OPERAND, Parsed};
use crate::shell::{Partial, first_words};

/// Where an abbreviation fits several flags git fails, so only those that matter or take a value are listed.
const PUSH: Abbreviated = Abbreviated {
    common: Flags { valued: "--push-option/-o --repo", switches: "--force/-f --delete/-d --dry-run/-n --help/-h" },
    rare: Flags {
        valued: "--receive-pack --exec --recurse-submodules --remote",
        switches: "--force-with-lease --mirror --prune --all --branches --tags --stdin --no-force \
            --no-force-with-lease --no-delete --no-mirror --no-prune --no-all --no-branches --no-tags --no-dry-run",
    },
};
const SUBTREE: Abbreviated = Abbreviated {
    common: Flags { valued: "--prefix/-P --branch/-b --message/-m", switches: "--help/-h" },
    rare: Flags { valued: "--annotate --onto", switches: "" },
};

#[derive(Debug, Default)]
pub struct Arguments<'a> {
    /// A remote's name, or a URL.
    pub remote: Option<Partial<'a>>,
    pub refspecs: Vec<Refspec<'a>>,
    pub forces: bool,
    pub mirrors: bool,
    pub prunes: bool,
    pub has_all: bool,
    pub has_tags: bool,
    /// The ref that each `--force-with-lease` names, or `None` where it is for every ref.
    pub leases: Vec<Option<Partial<'a>>>,
    operands: Vec<Partial<'a>>,
    has_unknown_flag: bool,
}

fn leases<'a>(parsed: &Parsed<'a>) -> Vec<Option<Partial<'a>>> {
    let standing = parsed.flags.iter().rev().take_while(|(flag, _)| *flag != "no-force-with-lease");
    let values = standing.filter(|(flag, _)| *flag == "force-with-lease").map(|(_, value)| *value);
    values.map(|value| value.map(|value| value.split_once(':').map_or(value, |(name, _)| name))).collect()
}

fn refspecs<'a>(mut words: &[Partial<'a>], deletes: bool) -> Vec<Refspec<'a>> {
    let mut found = Vec::new();
    while let Some(&word) = words.split_off_first() {
        let tag = if word == "tag" { words.split_off_first() } else { None };
        let refspec = tag.map_or_else(|| Refspec::parse(word), |name| Some(Refspec::of_tag(*name)));
        found.extend(refspec.map(|refspec| if deletes { refspec.as_deletion() } else { refspec }));
    }
    found
}

impl<'a> Arguments<'a> {
    /// `command` starts at git's subcommand. Nothing if it sends nothing.
    pub fn parse(command: &[Partial<'a>]) -> Option<Self> {
        Self::of_command(command).filter(|arguments| !arguments.has_empty_name())
    }

    /// git refuses the whole push for one empty name, which is what a script's missing argument leaves.
    fn has_empty_name(&self) -> bool {
        let names = self.refspecs.iter().filter_map(|refspec| refspec.destination.name());
        names.chain(self.remote).any(|name| name.is_empty())
    }

    fn of_command(command: &[Partial<'a>]) -> Option<Self> {
        match first_words(command) {
            ["push"] => Self::of_push(&PUSH.parse(&command[1..])),
            ["send-pack"] => {
                let parsed = PUSH.parse(&command[1..]);
                let mut arguments = Self::of_push(&parsed)?;
                arguments.has_unknown_flag |= parsed.has("stdin");
                if arguments.refspecs.is_empty() && !arguments.has_all && !arguments.mirrors {
                    arguments.refspecs.push(Refspec::MATCHING);
                }
                Some(arguments)
            }
            ["subtree"] => Self::of_subtree(&SUBTREE.parse(&command[1..])),
            _ => None,
        }
    }

    fn of_push(parsed: &Parsed<'a>) -> Option<Self> {
        if parsed.has("help") || parsed.stands("dry-run") {
            return None;
        }
        let operands: Vec<_> = parsed.values(OPERAND).collect();
        let mut alls = parsed.flags.iter().filter(|(flag, _)| flag.ends_with("all") || flag.ends_with("branches"));
        // One unknown stretch of words may hold the refs as well as the remote.
        let refs = if operands == [Partial::WORDS] { &operands } else { operands.get(1..).unwrap_or_default() };
        Some(Self {
            remote: operands.first().copied().or(parsed.value("repo")),
            refspecs: refspecs(refs, parsed.stands("delete")),
            forces: parsed.stands("force"),
            mirrors: parsed.stands("mirror"),
            prunes: parsed.stands("prune"),
            has_all: alls.next_back().is_some_and(|(flag, _)| !flag.starts_with("no-")),
            has_tags: parsed.stands("tags"),
            leases: leases(parsed),
            // `--delete` needs a ref, so without one an unknown word must hold it.
            has_unknown_flag: parsed.has_unknown_flag() || (parsed.stands("delete") && operands.len() < 2),
            operands,
        })
    }

    /// It pushes the commit that it splits off to a branch, and drops a `+`, so it never forces.
    fn of_subtree(parsed: &Parsed<'a>) -> Option<Self> {
        let operands: Vec<_> = parsed.values(OPERAND).collect();
        let [verb, remote, ref names @ ..] = operands[..] else { return None };
        let name = names.last().copied().unwrap_or(Partial::UNKNOWN);
        let name = name.strip_prefix("+").unwrap_or(name);
        let refspec = Refspec::to_branch(name.split_once(':').map_or(name, |(_, branch)| branch));
        (verb == "push" && !parsed.has("help")).then(|| Self {
            remote: Some(remote),
            refspecs: vec![refspec],
            ..Self::default()
        })
    }

    /// Whether an unknown word may be a flag. One that stands where a remote or a ref is expected is taken for that.
    pub fn may_hide_flags(&self, is_remote: impl Fn(Partial<'a>) -> bool) -> bool {
        self.has_unknown_flag
            || match self.operands[..] {
                [only] => only == Partial::WORDS && !(self.has_all || self.has_tags),
                [first, second, ..] if first.starts_unknown() && is_remote(second) => true,
                [first, second, _, ..] => {
                    self.operands.contains(&Partial::WORDS) || (first.starts_unknown() && second.starts_unknown())
                }
                _ => false,
            }
    }

    /// Drops unknown words before a remote: they are flags, or nothing.
    pub fn skip_to_remote(&mut self, is_remote: impl Fn(Partial<'a>) -> bool) {
        let unknown = self.operands.iter().take_while(|word| word.is_unknown()).count();
        if let Some(&remote) = self.operands.get(unknown).filter(|word| unknown > 0 && is_remote(**word)) {
            self.remote = Some(remote);
            self.refspecs.drain(..unknown.min(self.refspecs.len()));
        }
    }
}
