//! zsh's flags, as in `${(s:,:)list}`, and its modifiers, as in `${path:h}`. Those that are not here make a value unknown.

use super::Expander;
use super::zsh::Expanded;
use crate::shell::eval::io;
use crate::shell::eval::variables::weight;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::Parameter;
use crate::shell::{Obstacle, Partial, literal};

/// An array longer than this is not searched for repeats.
const MAX_UNIQUE: usize = 64;

/// The flags of one parameter.
#[derive(Debug, Default)]
struct Flags<'a> {
    letters: String,
    joiner: Option<&'a str>,
    separator: Option<&'a str>,
}

impl<'a> Flags<'a> {
    fn read(text: &'a str) -> Self {
        let (mut flags, mut rest) = (Self::default(), text.chars());
        while let Some(letter) = rest.next() {
            let mut argument = || {
                let opener = rest.next()?;
                let closer = "([{<".find(opener).map_or(opener, |at| char::from(b")]}>"[at]));
                let (argument, after) = rest.as_str().split_once(closer)?;
                rest = after.chars();
                Some(argument)
            };
            match letter {
                'f' => flags.separator = Some("\n"),
                'F' => flags.joiner = Some("\n"),
                's' => flags.separator = argument(),
                'j' => flags.joiner = argument(),
                _ => flags.letters.push(letter),
            }
        }
        flags
    }
}

impl<'a> Expander<'_, 'a, '_> {
    /// An array as a string, with `joiner` or else the first of `$IFS` between its elements.
    pub(super) fn joined(&mut self, value: Expanded<'a>, joiner: Option<&'a str>) -> Walk<Expanded<'a>> {
        let separators = self.shell.variables.text("IFS");
        let usual =
            if separators.is_empty() { literal(" ") } else { separators.slice(..separators.ceil_char_boundary(1)) };
        let joiner = joiner.map_or(usual, Partial::from_walk);
        self.shell.budget.copy(value.words.iter().map(|word| 16 + word.len() + joiner.len()).sum())?;
        let pieces = Vec::from_iter(value.words.iter().flat_map(|word| [joiner, *word]).skip(1));
        Ok(self.string(Partial::concat(self.shell.arena, &pieces)))
    }

    pub(super) fn flagged(
        &mut self,
        mut value: Expanded<'a>,
        parameter: &'a Parameter<'a>,
        is_quoted: bool,
    ) -> Walk<Expanded<'a>> {
        let splits_at_blanks = parameter.prefix.matches('=').count() == 1;
        if parameter.flags.is_empty() && !splits_at_blanks {
            return Ok(value);
        }
        let (flags, arena) = (Flags::read(parameter.flags), self.shell.arena);
        self.shell.budget.scan(
            value.words.iter().map(|word| 4 + word.len() * 2).sum::<usize>().saturating_mul(1 + flags.letters.len()),
        )?;
        if flags.letters == "%" && matches!(value.words, [text] if *text == "%x" || *text == "%N") {
            return Ok(self.string(self.shell.variables.text("BASH_SOURCE")));
        } else if flags.letters.contains('P') {
            let name = value.words.first().copied().unwrap_or_default().as_str();
            let words = self.concealed(name)?;
            value = self.forgotten(Expanded { words, is_array: true });
        }
        // `e` runs the substitutions in the value.
        let runs =
            |word: &Partial| word.has_taint() || (word.contains(['(', '`']) && self.shell.watchlist.has_sign(word));
        if flags.letters.contains('e') && value.words.iter().any(runs) {
            self.shell.doubt(Obstacle::UnknownCommand);
        }
        if value.is_array && (flags.joiner.is_some() || flags.separator.is_some()) {
            value = self.joined(value, flags.joiner)?;
        }
        if splits_at_blanks || flags.separator.is_some() {
            value = self.split(value, flags.separator, is_quoted && flags.letters.contains('@'))?;
        }
        let each = |value: Expanded<'a>, edit: fn(&str) -> String| Expanded {
            words: arena.alloc_slice_fill_iter(value.words.iter().map(|word| word.rewritten(arena, edit))),
            ..value
        };
        for letter in flags.letters.chars() {
            value = match letter {
                '@' => value,
                'L' => each(value, str::to_lowercase),
                'U' => each(value, str::to_uppercase),
                'u' if value.words.len() <= MAX_UNIQUE && value.words.iter().all(|word| word.is_known()) => {
                    let firsts = value.words.iter().enumerate().filter(|(at, word)| !value.words[..*at].contains(word));
                    Expanded { words: arena.alloc_slice_copy(&Vec::from_iter(firsts.map(|(_, word)| *word))), ..value }
                }
                'z' if value.words.iter().all(|word| !word.contains(|c: char| "\"'\\`$;&|<>(){}\n".contains(c))) => {
                    self.split(value, None, false)?
                }
                'z' | 'Z' | '0' | 'p' | 'A' => self.forgotten(Expanded { is_array: true, ..value }),
                _ => self.forgotten(value),
            };
        }
        Ok(value)
    }

    /// The pieces between each `separator`, or else the words that bash would make.
    fn split(&mut self, value: Expanded<'a>, separator: Option<&str>, keeps_empty: bool) -> Walk<Expanded<'a>> {
        let mut fields = super::Fields::new(self.shell.arena, value.words.len(), true);
        for &word in value.words {
            match separator {
                _ if word == Partial::UNKNOWN => fields.push(Partial::WORDS),
                Some(separator) => {
                    let pieces = word.as_str().split(separator).filter(|piece| keeps_empty || !piece.is_empty());
                    fields.done.extend(pieces.map(|piece| word.part(piece)));
                }
                None => self.insert(word, false, &mut fields)?,
            }
            fields.end();
        }
        Ok(Expanded { words: fields.done.into_bump_slice(), is_array: true })
    }

    /// A value after modifiers such as `A:h`.
    pub(super) fn modified(&mut self, value: Expanded<'a>, modifiers: Partial<'a>) -> Walk<Expanded<'a>> {
        let arena = self.shell.arena;
        let words = arena.alloc_slice_copy(value.words);
        for modifier in modifiers.split(':') {
            self.shell.budget.spend(weight(words) * 8)?;
            for word in words.iter_mut() {
                let path = word.strip_suffix("/").unwrap_or(*word);
                let (folder, name) = path.rsplit_once('/').unwrap_or((literal("."), path));
                let (stem, extension) =
                    word.rsplit_once('.').filter(|(_, end)| !end.contains('/')).unwrap_or((*word, Partial::EMPTY));
                *word = match modifier.as_str() {
                    "a" | "A" | "P" => io::path(self.shell, *word),
                    "l" => word.rewritten(arena, str::to_lowercase),
                    "u" => word.rewritten(arena, str::to_uppercase),
                    "h" if word.starts_with(&*Partial::START) => {
                        io::path(self.shell, Partial::concat(arena, &[*word, literal("/..")]))
                    }
                    "h" if name.is_known() && !name.is_empty() => {
                        if folder.is_empty() {
                            literal("/")
                        } else {
                            folder
                        }
                    }
                    "t" if name.is_known() => name,
                    "r" if name.is_known() => stem,
                    "e" if name.is_known() => extension,
                    _ => {
                        let sources = arena.alloc_slice_copy(&[value.words, &[modifiers]].concat());
                        return Ok(self.forgotten(Expanded { words: sources, ..value }));
                    }
                };
            }
        }
        Ok(Expanded { words, ..value })
    }
}
