//! What a command prints, where that can be known: it may become an argument, a script or a request.

use crate::shell::eval::files::{Piece, Stream};
use crate::shell::eval::walk::Shell;
use crate::shell::flags::Flags;
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;

impl<'a> Shell<'a, '_> {
    pub fn print(&mut self, stream: &[Piece<'a>]) -> Walk {
        if !self.context.is_captured {
            return Ok(());
        } else if self.context.is_output_uncertain {
            let unknown = self.made_from(stream, &[])?;
            self.output.push(Piece::Text(unknown));
        } else {
            self.output.extend(stream);
        }
        self.budget.spend(stream.len())
    }

    fn print_text(&mut self, text: &str) -> Walk {
        self.budget.copy(text.len())?;
        self.print(&[Piece::Text(self.arena.alloc_str(text))])
    }

    /// The hole for something made from a stream's known text and some arguments.
    fn made_from(&mut self, stream: &[Piece<'a>], args: &[&'a str]) -> Walk<&'static str> {
        let texts = stream.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(*text) } else { None });
        let sources = texts.chain(args.iter().copied());
        self.budget.copy(sources.clone().map(|text| text.len() + 16).sum())?;
        Ok(hole::made_from(sources))
    }

    /// Prints something unknown, made from the command's arguments and input.
    pub fn print_unknown(&mut self, args: &[&'a str]) -> Walk {
        if !self.context.is_captured {
            return Ok(());
        }
        let unknown = self.made_from(self.context.stdin, args)?;
        self.print(&[Piece::Text(unknown)])
    }

    /// Standard input, with a hole for each file on disk, which is not worth fetching here.
    pub fn known_input(&mut self) -> Walk<&'a str> {
        let known = |piece: &Piece<'a>| match *piece {
            Piece::File(_) | Piece::Earlier(_) => Piece::Text(hole::ONE),
            text => text,
        };
        let stream: Stream = self.arena.alloc_slice_fill_iter(self.context.stdin.iter().map(known));
        self.files.read(stream, &mut self.budget)
    }

    /// Runs a program that only prints or files its arguments.
    pub fn text_program(&mut self, name: &str, args: &[&'a str]) -> Walk {
        let (flags, operands) = Flags::NONE.leading(args);
        match (name, args, operands) {
            ("printf", ["-v", variable, format, values @ ..], _) => {
                let text = self.printf(format, values)?;
                self.variables.set(variable, &[self.arena.alloc_str(&text)]);
                Ok(())
            }
            ("tee", ..) => {
                let input = self.context.stdin;
                operands.iter().try_for_each(|path| self.save(path, input, flags.has("a") || flags.has("append")))?;
                self.print(input)
            }
            ("cp" | "mv" | "ln", _, [from, to]) => {
                let name = from.rsplit('/').next().unwrap_or(from);
                self.save(&[to, "/", name].concat(), self.open(from), false)?;
                self.save(to, self.open(from), false)
            }
            _ if !self.context.is_captured => Ok(()),
            (":" | "true" | "false" | "test" | "[" | "[[" | "sleep" | "mkdir" | "chmod" | "touch" | "rm", ..) => Ok(()),
            ("echo", ..) => {
                let is_flag = |arg: &&&str| {
                    arg.strip_prefix('-')
                        .is_some_and(|rest| !rest.is_empty() && rest.trim_matches(['n', 'e', 'E']).is_empty())
                };
                let (flags, words) = args.split_at(args.iter().take_while(is_flag).count());
                let has = |letter| flags.iter().any(|flag| flag.contains(letter));
                let text = if has('e') { escapes::decode(&words.join(" ")) } else { words.join(" ") };
                self.print_text(&(text + if has('n') { "" } else { "\n" }))
            }
            ("printf", ["--", format, values @ ..] | [format, values @ ..], _) => {
                let text = self.printf(format, values)?;
                self.print_text(&text)
            }
            ("jq", ..) => match self.jq_object(args)? {
                Some(object) => self.print_text(&object),
                None => self.print_filtered(operands, args),
            },
            ("tr", ..) if operands.iter().all(|set| escapes::decode(set).trim().is_empty()) => {
                self.print(self.context.stdin)
            }
            ("cat" | "envsubst", _, []) => self.print(self.context.stdin),
            ("cat", ..) => operands.iter().try_for_each(|path| self.print(self.open(path))),
            ("which" | "type", _, [program]) => self.print_text(program),
            ("pwd", ..) => self.print_text(self.variables.text("PWD")),
            ("realpath" | "readlink", _, [path]) => self.print_text(self.path(path)),
            ("dirname", _, [path]) if path.starts_with(hole::START) => {
                self.print_text(self.path(&[path, "/.."].concat()))
            }
            ("dirname", _, [path]) if !hole::is_unknown(path) => self.print_text(
                path.rsplit_once('/').map_or(".", |(folder, _)| if folder.is_empty() { "/" } else { folder }),
            ),
            ("mktemp", ..) => {
                let path = self.files.temporary();
                self.print_text(path)
            }
            _ => self.print_filtered(operands, args),
        }
    }

    /// Prints something unknown, made from the input and the files that `operands` name.
    fn print_filtered(&mut self, operands: &[&'a str], args: &[&'a str]) -> Walk {
        let input: Vec<_> = operands.iter().take(8).map(|path| self.open(path)).chain([self.context.stdin]).collect();
        let input = input.concat();
        let source = |piece: &Piece<'a>| match *piece {
            Piece::File(path) | Piece::Source(path) => Some(Piece::Source(path)),
            _ => None,
        };
        let unknown = Piece::Text(self.made_from(&input, args)?);
        self.print(&Vec::from_iter([unknown].into_iter().chain(input.iter().filter_map(source).take(16))))
    }

    fn printf(&mut self, format: &str, mut values: &[&str]) -> Walk<String> {
        let format = escapes::decode(format);
        let mut text = String::new();
        loop {
            self.budget.scan(format.len() * 2)?;
            let (mut rest, before) = (format.as_str(), values.len());
            while let Some((literal, directive)) = rest.split_once('%') {
                text.push_str(literal);
                let mut after =
                    directive.trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.".contains(c)).chars();
                match after.next() {
                    Some('%') => text.push('%'),
                    conversion => {
                        let value = values.split_off_first().copied().unwrap_or_default();
                        text.push_str(&match conversion {
                            Some('b') => escapes::decode(value),
                            Some('q') => ["'", &value.replace('\'', r"'\''"), "'"].concat(),
                            _ => value.into(),
                        });
                    }
                }
                rest = after.as_str();
            }
            text.push_str(rest);
            if values.is_empty() || values.len() == before {
                return Ok(text);
            }
        }
    }
}
