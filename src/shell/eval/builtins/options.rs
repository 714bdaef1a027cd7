//! `set` and `shopt`, and the same options on a shell's own command line.

use super::zsh;
use crate::shell::eval::io;
use crate::shell::eval::shell::Shell;
use crate::shell::eval::variables::ShellOption;
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::{Partial, has_word};

/// Each option, and its letter where it has one.
const OPTIONS: [(ShellOption, Option<char>); 6] = [
    (ShellOption::AllExport, Some('a')),
    (ShellOption::ErrExit, Some('e')),
    (ShellOption::NoUnset, Some('u')),
    (ShellOption::PipeFail, None),
    (ShellOption::LastPipe, None),
    (ShellOption::NoCaseMatch, None),
];

fn ends_options(word: Partial) -> bool {
    word == "-" || word == "--"
}

/// Applies the options at the start of the arguments of `set` or of a shell, and answers with the rest.
pub fn take_options<'s, 'a>(shell: &mut Shell, mut args: &'s [Partial<'a>]) -> &'s [Partial<'a>] {
    while let [flag, rest @ ..] = args
        && flag.starts_with(['-', '+'])
        && !ends_options(*flag)
    {
        let letters = if flag.starts_with("--") { "" } else { flag.as_str() };
        let (names, rest) = rest.split_at(letters.matches(['o', 'O']).count().min(rest.len()));
        for (option, letter) in OPTIONS {
            if has_word(names, option.name()) || letter.is_some_and(|letter| letters.contains(letter)) {
                shell.variables.set_option(option, Some(flag.starts_with('-')));
            }
        }
        args = rest;
        if shell.is_zsh() {
            names.iter().for_each(|name| zsh::set_option(shell, name, Some(flag.starts_with('-'))));
            match (flag.strip_prefix("--"), rest) {
                (Some(name), [mode, rest @ ..]) if name == "emulate" => {
                    zsh::take_mode(shell, *mode);
                    args = rest;
                }
                (Some(name), _) => zsh::set_option(shell, &name, Some(true)),
                (None, _) if letters.contains('y') => {
                    zsh::set_option(shell, "shwordsplit", Some(flag.starts_with('-')))
                }
                (None, _) => {}
            }
        }
    }
    args
}

pub fn set<'a>(shell: &mut Shell<'a, '_>, _: &str, args: &[Partial<'a>]) -> Walk {
    if args.is_empty() {
        return io::print(shell, io::ENVIRONMENT);
    }
    if shell.is_zsh()
        && let [flag, name, elements @ ..] = args
        && flag.ends_with('A')
    {
        // `+A` keeps the elements that it does not replace.
        return if *flag == "-A" {
            zsh::set_array(shell, *name, elements)
        } else {
            zsh::set_named(shell, "set", &args[1..])
        };
    }
    if let operands @ [first, ..] = take_options(shell, args) {
        shell.variables.set("@", &operands[usize::from(ends_options(*first))..]);
    }
    shell.set_status(Some(true));
    Ok(())
}

pub fn shopt(shell: &mut Shell, _: &str, args: &[Partial]) -> Walk {
    let (flags, names) = Flags::NONE.leading(args);
    for (option, _) in OPTIONS.into_iter().filter(|(option, _)| has_word(names, option.name())) {
        shell.variables.set_option(option, (flags.has("s") || flags.has("u")).then(|| flags.has("s")));
    }
    Ok(())
}
