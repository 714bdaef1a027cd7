//! Programs that print, search or file their arguments, and never run them.
//!
//! What they print is worked out where it can be, since it may become an argument, a script or a request.

mod files;
mod jq;
mod numbers;
mod printf;

use super::environment;
use super::programs::{Kind, Program, kind_of};
use crate::shell::eval::{Piece, Reach, Shell, file_name, io};
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::syntax::escapes;
use crate::shell::syntax::tree::name_length;
use crate::shell::{Partial, literal};
pub use numbers::selects_numbers;

/// Whether a program sets no variable and moves no file, so that one reading of its arguments, with holes, is enough.
pub fn only_prints(name: &str) -> bool {
    kind_of(name) == Some(Kind::Text) && !matches!(name, "printf" | "print" | "cp" | "mv" | "rm")
}

pub fn run<'a>(shell: &mut Shell<'a, '_>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    match name {
        ":" | "true" | "echo" => shell.set_status(Some(true)),
        "rm" | "mv" => io::may_remove(shell, args),
        "false" => shell.set_status(Some(false)),
        _ if program.edits(args) => io::may_edit(shell, args, Reach::Editor),
        _ => {}
    }
    match (name, args) {
        ("printf", &[flag, variable, format, ref values @ ..]) if flag == "-v" => {
            let text = printf::printf(shell, format, values)?;
            shell.variables().set_named(variable, &[text]);
            Ok(())
        }
        ("print", _) if let Some(at) = args.iter().position(|arg| *arg == "-v") => {
            let text = shell.watchlist().made_from(args.iter().copied());
            shell.variables().set_named(args.get(at + 1).copied().unwrap_or_default(), &[text]);
            Ok(())
        }
        ("tee", _) => files::tee(shell, args),
        ("cp" | "mv" | "ln", _) => files::copy(shell, name, args),
        ("uniq", [.., from, to]) if !to.starts_with('-') && (*from == "-" || !from.starts_with('-')) => {
            files::filter(shell, *from, *to)
        }
        ("rm", _) => files::remove(shell, args),
        ("chmod", _) => {
            io::change_mode(shell, args);
            Ok(())
        }
        _ if io::is_captured(shell) => print(shell, name, args),
        _ => Ok(()),
    }
}

fn print<'a>(shell: &mut Shell<'a, '_>, name: &str, args: &[Partial<'a>]) -> Walk {
    let (flags, operands) = Flags::NONE.leading(args);
    let text = match (name, operands) {
        _ if numbers::are_printed(shell, name, args)? => Partial::NUMBERS,
        (":" | "true" | "false" | "test" | "[" | "[[" | "sleep" | "mkdir" | "chmod" | "touch", _) => return Ok(()),
        ("printenv", []) => Partial::ENVIRONMENT,
        ("printenv", _) => return operands.iter().try_for_each(|name| printenv(shell, name)),
        // These tell of a file, and print none of its text.
        ("wc" | "ls" | "stat" | "du" | "md5sum" | "shasum" | "sha1sum" | "sha256sum" | "sha512sum" | "cksum", _) => {
            Partial::UNKNOWN
        }
        ("echo", _) => printf::echo(shell, args),
        ("printf", _) if !args.is_empty() => {
            let at = usize::from(args.len() > 1 && args[0] == "--");
            printf::printf(shell, args[at], &args[at + 1..])?
        }
        ("jq", _) => match jq::object(shell, args)? {
            Some(object) => object,
            None => {
                operands.iter().take(4).try_for_each(|code| io::print_text(shell, environment::read_by(code, true)))?;
                return io::print_filtered(shell, operands.get(1..).unwrap_or_default(), args);
            }
        },
        ("tr", _) if operands.iter().all(|set| escapes::decode(set).trim().is_empty()) => {
            return io::print(shell, io::stdin(shell));
        }
        ("envsubst", _) => return envsubst(shell),
        ("cat", _) if args.is_empty() => return io::print(shell, io::stdin(shell)),
        ("cat", _) if flags.flags.is_empty() => {
            return operands.iter().try_for_each(|path| io::open(shell, *path).and_then(|file| io::print(shell, file)));
        }
        // The path goes on meaning the real program once a stub has been put before it.
        ("which" | "type", &[program]) if shell.watchlist().main_programs().contains(&program.as_str()) => {
            Partial::join(shell.arena(), &[Partial::UNKNOWN, program], "/")
        }
        ("which" | "type", &[program]) => program,
        ("pwd", _) => shell.variables().text("PWD"),
        ("realpath" | "readlink", &[path]) => io::path(shell, path),
        ("dirname", &[path]) if path.starts_with(&*Partial::START) => {
            io::path(shell, Partial::concat(shell.arena(), &[path, literal("/..")]))
        }
        ("dirname", &[path]) if !path.is_unknown() => path
            .rsplit_once('/')
            .map_or(literal("."), |(folder, _)| if folder.is_empty() { literal("/") } else { folder }),
        ("basename", &[path]) if path.is_known() && !path.ends_with('/') => file_name(path),
        // These do not open the files that they name.
        ("basename" | "dirname" | "date" | "tr", _) => return io::print_filtered(shell, &[], args),
        ("mktemp", _) => io::temporary(shell),
        _ => return io::print_filtered(shell, operands, args),
    };
    io::print_text(shell, text)
}

fn printenv(shell: &mut Shell, name: &str) -> Walk {
    let (watchlist, variables) = (shell.watchlist(), shell.variables());
    let text = variables.in_environment(name).unwrap_or_else(|| watchlist.made_from([variables.text(name)]));
    let text = variables.concealed(name, text);
    io::print(shell, &[Piece::Text(text), Piece::Text(literal("\n"))])
}

fn envsubst(shell: &mut Shell) -> Walk {
    let template = io::read(shell, io::stdin(shell))?;
    shell.budget().scan(template.len() * 2)?;
    let mut pieces = template.split('$');
    io::print_text(shell, pieces.next().unwrap_or_default())?;
    pieces.try_for_each(|piece| {
        let inner = piece.strip_prefix("{").unwrap_or(piece);
        let (name, rest) = (&inner[..name_length(&inner)], inner.slice(name_length(&inner)..));
        let (watchlist, variables) = (shell.watchlist(), shell.variables());
        let value = watchlist.made_from([variables.concealed(name, variables.text(name))]);
        let rest = rest.strip_prefix("}").filter(|_| piece != inner).unwrap_or(rest);
        io::print(shell, &[Piece::Text(value), Piece::Text(rest)])
    })
}
