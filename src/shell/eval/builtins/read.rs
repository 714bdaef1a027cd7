//! `read` and `mapfile`. A file on disk is not fetched for them: its lines are unknown.

use crate::shell::eval::io;
use crate::shell::eval::shell::Shell;
use crate::shell::eval::store::Value;
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::{Partial, literal};

/// Unknown input may be any number of elements.
fn as_list(item: Partial<'_>) -> Partial<'_> {
    if item == Partial::UNKNOWN { Partial::WORDS } else { item }
}

pub fn read<'a>(shell: &mut Shell<'a, '_>, builtin: &str, args: &[Partial<'a>]) -> Walk {
    let (arena, watchlist) = (shell.arena, shell.watchlist);
    let is_zsh = shell.is_zsh() && builtin == "read";
    let valued = match builtin {
        _ if is_zsh => "-d -u",
        "read" => "-a -d -i -n -N -p -t -u",
        _ => "-d -n -O -s -u -C -c",
    };
    let (parsed, mut names) = Flags { valued, switches: "" }.leading(args);
    if is_zsh {
        // A number is the value of `-k` or `-t`, and a prompt follows a `?`.
        let name = |word: &Partial<'a>| word.split_once('?').map_or(*word, |(name, _)| name);
        names = arena.alloc_slice_copy(&Vec::from_iter(
            names.iter().map(name).filter(|name| !name.is_empty() && !name.is_number()),
        ));
    }
    let (input, delimiter) = (io::known_input(shell)?, parsed.value("d").map(Partial::as_str));
    // These flags change which text is taken.
    let is_plain = ["u", "n", "N", "s", "O", "k", "q", "z"].iter().all(|flag| !parsed.has(flag))
        && matches!(delimiter, None | Some("" | "\n"))
        && (parsed.has("r") || builtin != "read" || !input.contains('\\'));
    let input = if is_plain { input } else { watchlist.made_from([input]) };
    let lines: Vec<Partial> = if delimiter == Some("") { vec![input] } else { input.lines().collect() };
    shell.budget.scan(
        input.len().saturating_mul(1 + names.len())
            + lines.len().saturating_mul(names.len().saturating_mul(names.len())),
    )?;
    if builtin != "read" {
        let name = names.first().copied().unwrap_or(literal("MAPFILE"));
        shell.variables.set_named(name, &Vec::from_iter(lines.into_iter().map(as_list)));
        return Ok(());
    }
    let separators: Vec<char> = shell.variables.text("IFS").known_chars().take(8).collect();
    let separates = |c: char| if separators.is_empty() { c.is_ascii_whitespace() } else { separators.contains(&c) };
    if is_zsh && parsed.has("A") {
        let words = Vec::from_iter(input.split_by(separates).filter(|word| !word.is_empty()).map(as_list));
        let words = if lines.len() > 1 { shell.variables.unknown(&[&words]) } else { &words };
        return super::zsh::set_array(shell, names.first().copied().unwrap_or(literal("reply")), words);
    } else if let Some(array) = parsed.value("a") {
        let words = input.split_by(separates).filter(|word| !word.is_empty());
        shell.variables.set_named(array, &Vec::from_iter(words.map(as_list)));
    }
    let names = if names.is_empty() { const { &[literal("REPLY")] } } else { names };
    for (index, name) in names.iter().enumerate() {
        let field = |line: &Partial<'a>| {
            let mut rest = line.as_str().trim_ascii();
            for _ in 0..index {
                rest = rest.split_once(separates).map_or("", |(_, rest)| rest.trim_ascii_start());
            }
            let field = if index + 1 == names.len() { rest } else { rest.split(separates).next().unwrap_or(rest) };
            let is_found = !field.is_empty() && (index == 0 || line.is_known());
            &arena.alloc([if is_found { line.part(field) } else { watchlist.made_from([*line]) }])[..]
        };
        let values: Vec<Value> = lines.iter().map(field).collect();
        shell.variables.set_any_named(*name, if values.is_empty() { &[&[Partial::EMPTY]] } else { &values });
    }
    Ok(())
}
