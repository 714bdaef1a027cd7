//! Which programs print only numbers. A word that is made of those cannot be a link or a flag.

use crate::shell::Partial;
use crate::shell::eval::{Shell, io};
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;

const JQ: Flags = Flags { valued: "--indent --from-file/-f", switches: "" };

/// Whether the last step of a jq filter takes a field called `number`, as in `.[] | select(.draft) | .number`.
pub fn selects_numbers(filter: &str) -> bool {
    let mut steps = filter.rsplit('|').map(str::trim);
    let is_in_path = |byte: u8| byte.is_ascii_alphanumeric() || b"._[]?".contains(&byte);
    match steps.next().unwrap_or_default() {
        ".[]" => steps.next() == Some("map(.number)"),
        "map(.number)[]" => true,
        last => last.ends_with(".number") && last.bytes().all(is_in_path),
    }
}

pub fn are_printed(shell: &mut Shell, name: &str, args: &[Partial]) -> Walk<bool> {
    let is_flag = |arg: &Partial| arg.starts_with('-');
    Ok(match name {
        // Its other flags set a format or a separator.
        "seq" => args.iter().all(|arg| !is_flag(arg) || *arg == "-w" || arg.slice(1..).is_number()),
        "jq" => {
            // `--arg` takes two words, a name and a value.
            let first = args.iter().rposition(|arg| arg.starts_with("--arg")).map_or(0, |at| at + 3);
            JQ.parse(args.get(first..).unwrap_or_default()).operands.first().is_some_and(|code| selects_numbers(code))
        }
        // These keep or drop whole lines. Any other word may name a file.
        "head" | "tail" | "sort" | "uniq" | "tac" | "grep"
            if args.iter().all(|arg| is_flag(arg) || arg.trim_by('+').is_number()) =>
        {
            io::known_input(shell).map(|input| input.is_many() && input.is_number())?
        }
        _ => false,
    })
}
