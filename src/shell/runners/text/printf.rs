//! The text that `echo` and `printf` make of their arguments.

use crate::shell::eval::Shell;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;
use crate::shell::{Partial, literal};

pub fn echo<'a>(shell: &Shell<'a, '_>, args: &[Partial<'a>]) -> Partial<'a> {
    let is_flag = |arg: &&Partial| {
        arg.strip_prefix("-").is_some_and(|rest| !rest.is_empty() && rest.trim_matches(['n', 'e', 'E']).is_empty())
    };
    let (flags, words) = args.split_at(args.iter().take_while(is_flag).count());
    let has = |letter| flags.iter().any(|flag| flag.contains(letter));
    let text = Partial::join(shell.arena(), words, " ");
    let text =
        if has('e') || (shell.is_zsh() && !has('E')) { text.rewritten(shell.arena(), escapes::decode) } else { text };
    if has('n') { text } else { Partial::concat(shell.arena(), &[text, literal("\n")]) }
}

pub fn printf<'a>(shell: &mut Shell<'a, '_>, format: Partial<'a>, mut values: &[Partial<'a>]) -> Walk<Partial<'a>> {
    let (arena, mut pieces) = (shell.arena(), Vec::new());
    let format = format.rewritten(arena, escapes::decode);
    loop {
        shell.budget().scan(format.len() * 2)?;
        let (mut rest, before) = (format, values.len());
        while let Some((plain, directive)) = rest.split_once('%') {
            let mut after =
                directive.as_str().trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.".contains(c)).chars();
            let conversion = after.next();
            let value =
                if conversion == Some('%') { None } else { values.split_off_first().copied() }.unwrap_or_default();
            let converted = match conversion {
                Some('%') => literal("%"),
                // A width, a precision or a base is not worked out.
                _ if directive.len() != after.as_str().len() + 1 => shell.watchlist().made_from([value]),
                Some('s' | 'd' | 'i') => value,
                Some('b') => value.rewritten(arena, escapes::decode),
                Some('q') => {
                    Partial::concat(arena, &[literal("'"), value.replace(arena, "'", literal(r"'\''")), literal("'")])
                }
                _ => shell.watchlist().made_from([value]),
            };
            pieces.extend([plain, converted]);
            rest = directive.part(after.as_str());
        }
        pieces.push(rest);
        if values.is_empty() || values.len() == before {
            return Ok(Partial::concat(arena, &pieces));
        }
    }
}
