//! The builtins whose arguments are assignments: `export`, `local` and their kin.

use crate::shell::Partial;
use crate::shell::eval::assign::{assign, assigned_name};
use crate::shell::eval::expand::Expander;
use crate::shell::eval::shell::Shell;
use crate::shell::eval::variables::INHERITED;
use crate::shell::eval::{functions, io};
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Part, Word, bare, is_assignment};

pub fn declares(name: &str) -> bool {
    matches!(name, "export" | "local" | "declare" | "typeset" | "readonly" | "integer")
}

/// Where the builtin's name is not bare, as in `command export a=b`, its arguments have been expanded as any others are.
pub fn declare_expanded<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let arena = shell.arena;
    let word = |arg: &Partial<'a>| {
        &arena.alloc([if arg.starts_with('-') { Part::Bare(arg.as_str()) } else { Part::Quoted(arg.as_str()) }])[..]
    };
    declare(shell, name, arena.alloc_slice_fill_iter(args.iter().map(word)))
}

pub fn declare<'a>(shell: &mut Shell<'a, '_>, name: &str, words: &'a [Word<'a>]) -> Walk {
    // Outside a function bash refuses `local`, and zsh takes it.
    if name == "local" && !shell.is_zsh() && !shell.context.is_in_function {
        return shell.maybe(&mut |shell| declare(shell, "declare", words));
    }
    let flags: String =
        words.iter().take(4).filter_map(|word| bare(word)).filter(|word| word.starts_with('-')).collect();
    let has = |letter: char| flags.contains(letter);
    let is_export = name == "export";
    let exports = if is_export && has('n') { Some(false) } else { (is_export || has('x')).then_some(true) };
    let is_local = !matches!(name, "export" | "readonly") && shell.context.is_in_function && !has('g');
    let mut declared = Vec::new();
    let mut add = |shell: &mut Shell<'a, '_>, variable: &'a str| {
        declared.push(variable);
        if is_local {
            functions::localize(shell, variable);
        }
    };
    for word in words {
        if is_assignment(word) {
            add(shell, assigned_name(word));
            assign(shell, word, exports == Some(true))?;
            continue;
        }
        for text in Expander::loose(shell).fields(&[word])?.iter().filter(|text| !text.starts_with(['-', '+'])) {
            let (variable, value) = text.split_once('=').map_or((*text, None), |(name, value)| (name, Some(value)));
            add(shell, variable.as_str());
            if value.is_some() || is_local || !variable.is_known() {
                shell.variables.set_named(variable, value.as_slice());
            }
        }
    }
    // zsh's tables hold keys beside their values, and its other attributes pad a value or drop repeats.
    let is_reshaped = shell.is_zsh() && flags.contains(['A', 'U', 'T', 'L', 'R', 'Z', 'E', 'F']);
    let variables = &mut shell.variables;
    for &variable in &declared {
        if exports.is_some() {
            variables.export(variable, exports);
        }
        if has('n') && !is_export {
            // Setting either name of a reference sets the other.
            let target = variables.text(variable).as_str();
            variables.set_all(variable, variables.get(target));
            [variable, target].into_iter().for_each(|name| variables.unsettle(name, &[INHERITED]));
        } else if is_reshaped {
            variables.unsettle(variable, &[INHERITED]);
        } else if has('i') || name == "integer" {
            variables.unsettle(variable, &[&[Partial::NUMBER]]);
        } else if has('l') || has('u') {
            variables.unsettle(variable, &[&[Partial::UNKNOWN]]);
        } else if name == "readonly" || has('r') {
            variables.unsettle(variable, variables.get(variable));
        }
    }
    if has('p') && !declared.is_empty() {
        let values = declared.iter().map(|name| variables.concealed(name, variables.text(name)));
        let printed = shell.watchlist.made_from(values);
        io::print_text(shell, printed)?;
    } else if declared.is_empty() && name != "local" && !has('f') && !has('F') {
        io::print(shell, io::ENVIRONMENT)?;
    }
    shell.set_status(None);
    Ok(())
}
