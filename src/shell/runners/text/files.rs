//! Programs that put text in files, which may later be run or posted: `tee`, `cp`, `mv`, `ln`, `uniq` and `rm`.

use crate::shell::eval::{Piece, Reach, Shell, file_name, io};
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::{Change, Partial, literal};

pub fn tee(shell: &mut Shell, args: &[Partial]) -> Walk {
    let (input, (flags, paths)) = (io::stdin(shell), Flags::NONE.leading(args));
    paths.iter().try_for_each(|path| io::save(shell, *path, input, flags.has("a") || flags.has("append")))?;
    io::print(shell, input)
}

/// Writes `to` with some of the text of `from`.
pub fn filter(shell: &mut Shell, from: Partial, to: Partial) -> Walk {
    let content = io::open(shell, from)?;
    // Either reading is right for code, and as data the two together are unknown.
    io::save(shell, to, shell.arena().alloc([Piece::Either(content, io::UNKNOWN)]), false)
}

pub fn remove(shell: &mut Shell, args: &[Partial]) -> Walk {
    Flags::NONE
        .leading(args)
        .1
        .iter()
        .filter(|path| path.is_known())
        .try_for_each(|path| io::save(shell, *path, &[], false))
}

/// `cp`, `mv` and `ln`.
pub fn copy<'a, 'w>(shell: &mut Shell<'a, 'w>, name: &str, args: &[Partial<'a>]) -> Walk {
    let parsed = Flags { valued: "--target-directory/-t --suffix/-S", switches: "" }.parse(args);
    let (to, sources) = match (parsed.value("target-directory"), parsed.operands.split_last()) {
        (Some(folder), _) => (folder, &parsed.operands[..]),
        (None, Some((to, sources))) => (*to, sources),
        (None, None) => return Ok(()),
    };
    let arena = shell.arena();
    let inside = |name: Partial| Partial::join(arena, &[to, name], "/");
    let takes_folders = name != "cp" || ["r", "R", "a", "recursive", "archive"].iter().any(|flag| parsed.has(flag));
    for &from in sources.iter().filter(|from| takes_folders && !from.is_unknown()) {
        // A folder goes inside one that is there already, and otherwise takes its name.
        io::copy_folder(shell, from.strip_suffix("/*").unwrap_or(from), to);
        io::copy_folder(shell, from, inside(file_name(from.strip_suffix("/").unwrap_or(from))));
    }
    // Another repository may now be found where a folder was moved from, at a link, or at a copy of `.git`.
    let moved = sources.iter().filter_map(|&from| match name {
        "ln" => Some(to),
        _ if file_name(from.trim_by('/')) == ".git" => Some(literal("..")),
        "mv" => Some(from),
        _ => None,
    });
    moved.filter(|path| !path.is_unknown()).for_each(|path| shell.note(Change::Created(path)));
    io::may_edit(shell, &[inside(literal("*"))], Reach::Nearby);
    let mut copy = |shell: &mut Shell<'a, 'w>| {
        for &from in sources {
            let content = io::open(shell, from)?;
            match from.contains(['*', '?']) {
                true => io::may_edit(shell, &[inside(file_name(from)), to], Reach::Direct),
                false => io::save(shell, inside(file_name(from)), content, false)?,
            }
            if sources.len() == 1 {
                io::save(shell, to, content, false)?;
            }
        }
        Ok(())
    };
    let may_keep = ["n", "no-clobber", "u", "update", "i"].iter().any(|flag| parsed.has(flag));
    if may_keep { shell.maybe(&mut copy) } else { copy(shell) }
}
