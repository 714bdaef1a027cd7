//! What a command prints, where that can be known: it may become an argument, a script or a request.

use super::programs::Program;
use crate::secrets;
use crate::shell::eval::edits::Reach;
use crate::shell::eval::files::{self, Piece};
use crate::shell::eval::flow::Flow;
use crate::shell::eval::paths;
use crate::shell::eval::shell::Shell;
use crate::shell::flags::Flags;
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;
use crate::shell::syntax::tree::name_length;

/// The hole for a secret if an operand names one, as in `vault kv get db/password` or `jq .token`, and else nothing.
fn secret_asked_for(args: &[&str]) -> &'static str {
    let names_one = |arg: &&str| {
        let name = arg.trim_matches(['^', '=', '$']).rsplit(['/', '.', ':']).next().unwrap_or(arg);
        arg.len() < 80 && !arg.starts_with('-') && !arg.contains(' ') && secrets::is_secret_name(name)
    };
    if args.iter().take(16).any(names_one) { hole::SECRET } else { "" }
}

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
    pub fn made_from(&mut self, stream: &[Piece<'a>], args: &[&'a str]) -> Walk<&'static str> {
        let input = self.files.glance(stream, &mut self.budget)?;
        self.budget.copy(input.len() + args.iter().map(|text| text.len() + 16).sum::<usize>())?;
        Ok(self.watchlist.made_from(args.iter().copied().chain([input])))
    }

    /// Prints something unknown, made from the command's input. Its arguments may steer it, but are not printed.
    pub fn print_unknown(&mut self, args: &[&'a str]) -> Walk {
        if !self.context.is_captured {
            return Ok(());
        }
        self.budget.copy(args.iter().map(|text| text.len() + 16).sum())?;
        let unknown = self
            .made_from(self.context.stdin, &[self.watchlist.answer_to(args.iter().copied()), secret_asked_for(args)])?;
        self.print(&[Piece::Text(unknown)])
    }

    /// Standard input, with a hole for each file on disk, which is not worth fetching here.
    pub fn known_input(&mut self) -> Walk<&'a str> {
        self.files.glance(self.context.stdin, &mut self.budget)
    }

    /// `cp`, `mv` and `ln`.
    fn copy(&mut self, args: &[&'a str]) -> Walk {
        let parsed = Flags { valued: "--target-directory/-t --suffix/-S", switches: "" }.parse(args);
        let (to, sources) = match (parsed.value("target-directory"), parsed.operands.split_last()) {
            (Some(folder), _) => (folder, &parsed.operands[..]),
            (None, Some((to, sources))) => (*to, sources),
            (None, None) => return Ok(()),
        };
        // The files inside a folder that is copied are not followed.
        self.may_edit(&[self.arena.alloc_str(&[to, "/*"].concat())], Reach::Nearby, false);
        let may_keep = ["n", "no-clobber", "u", "update", "i"].iter().any(|flag| parsed.has(flag));
        let mut copy = |shell: &mut Self| {
            for from in sources {
                let content = shell.open(from)?;
                match from.contains(['*', '?']) {
                    true => shell.may_edit(
                        &[shell.arena.alloc_str(&[to, "/", paths::file_name(from)].concat()), to],
                        Reach::Direct,
                        false,
                    ),
                    false => shell.save(&[to, "/", paths::file_name(from)].concat(), content, false)?,
                }
                if sources.len() == 1 {
                    shell.save(to, content, false)?;
                }
            }
            Ok(())
        };
        if may_keep { self.maybe(&mut copy) } else { copy(self) }
    }

    /// Runs a program that only prints or files its arguments.
    pub fn text_program(&mut self, name: &str, program: &Program, args: &[&'a str]) -> Walk {
        let (flags, operands) = Flags::NONE.leading(args);
        match name {
            ":" | "true" | "echo" => self.flow = Flow::ok(self.flow.all()),
            "false" => self.flow = Flow::failed(self.flow.all()),
            _ if program.edits(args) => self.may_edit(args, Reach::Direct, true),
            _ => {}
        }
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
            ("cp" | "mv" | "ln", ..) => self.copy(args),
            ("rm", ..) => {
                operands.iter().filter(|path| hole::is_known(path)).try_for_each(|path| self.save(path, &[], false))
            }
            _ if !self.context.is_captured => Ok(()),
            (":" | "true" | "false" | "test" | "[" | "[[" | "sleep" | "mkdir" | "chmod" | "touch", ..) => Ok(()),
            ("printenv", _, []) => self.print(files::ENVIRONMENT),
            ("printenv", ..) => operands.iter().try_for_each(|name| {
                let text = self
                    .variables
                    .in_environment(name)
                    .unwrap_or(self.watchlist.made_from([self.variables.text(name)]));
                self.print(&[Piece::Text(self.readable(name, text)), Piece::Text("\n")])
            }),
            // These tell of a file, and print none of its text.
            (
                "wc" | "ls" | "stat" | "du" | "md5sum" | "shasum" | "sha1sum" | "sha256sum" | "sha512sum" | "cksum",
                ..,
            ) => self.print(files::UNKNOWN),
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
            ("envsubst", ..) => {
                let template = self.files.read(self.context.stdin, &mut self.budget)?;
                self.budget.scan(template.len() * 2)?;
                let mut pieces = template.split('$');
                self.print_text(pieces.next().unwrap_or_default())?;
                pieces.try_for_each(|piece| {
                    let inner = piece.strip_prefix('{').unwrap_or(piece);
                    let (name, rest) = inner.split_at(name_length(inner));
                    let value = self.watchlist.made_from([self.readable(name, self.variables.text(name))]);
                    self.print(&[
                        Piece::Text(value),
                        Piece::Text(rest.strip_prefix('}').filter(|_| piece != inner).unwrap_or(rest)),
                    ])
                })
            }
            ("cat", [], _) => self.print(self.context.stdin),
            ("cat", ..) if flags.flags.is_empty() => {
                operands.iter().try_for_each(|path| self.open(path).and_then(|file| self.print(file)))
            }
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
    pub fn print_filtered(&mut self, operands: &[&'a str], args: &[&'a str]) -> Walk {
        if !self.context.is_captured {
            return Ok(());
        }
        let mut input = self.context.stdin.to_vec();
        for path in operands.iter().take(8).filter(|path| path.len() < 256) {
            input.extend(self.open(path)?);
        }
        let unknown = Piece::Text(self.made_from(&input, &[args, &[secret_asked_for(args)]].concat())?);
        input.retain(|piece| !matches!(piece, Piece::Text(_)));
        self.print(&[unknown, Piece::Source(self.arena.alloc_slice_copy(&input))])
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
                        // A width, a precision or a base is not worked out.
                        let is_plain = directive.len() == after.as_str().len() + 1;
                        text.push_str(&match conversion {
                            _ if !is_plain || !matches!(conversion, Some('s' | 'b' | 'q' | 'd' | 'i')) => {
                                self.watchlist.made_from([value]).into()
                            }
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
