//! Paths of files, which may have holes in them: resolving them, and comparing two.

use crate::shell::Partial;
use crate::windows;
use bumpalo::Bump;
use wildmatch::WildMatch;

/// A path with slashes, if it starts at a drive or a share. No other system has such a path.
pub fn with_slashes<'a>(arena: &'a Bump, path: Partial<'a>) -> Partial<'a> {
    if windows::is_absolute(&path) { path.rewritten(arena, windows::with_slashes) } else { path }
}

/// `path` from `folder`, without `.` and with each `..` applied.
pub fn resolve<'a>(arena: &'a Bump, folder: Partial, path: Partial) -> Partial<'a> {
    let is_rooted = path.starts_with('/') || path.starts_unknown() || windows::is_absolute(&path);
    let (start, rest) = if is_rooted { (path, Partial::EMPTY) } else { (folder, path) };
    let (is_absolute, has_drive) = (start.starts_with('/'), windows::is_absolute(&start));
    // An empty first part gives the leading slash.
    let root = usize::from(is_absolute);
    let mut parts = vec![Partial::EMPTY; root];
    let written = with_slashes(arena, start).split('/').chain(rest.split('/'));
    for part in written.filter(|part| !part.is_empty() && *part != ".") {
        match parts[root..].last() {
            Some(_) if part == ".." && has_drive && parts.len() == 1 => {}
            Some(&last) if part == ".." && last != ".." && last != Partial::START.slice(1..) => {
                parts.pop_if(|last| !last.is_unknown());
            }
            _ => parts.push(part),
        }
    }
    // A root ends with its slash.
    parts.extend((parts.len() == 1 && (is_absolute || has_drive)).then_some(Partial::EMPTY));
    let joined = Partial::join(arena, &parts, "/");
    // Quoted or not, an unknown stretch of a path is the same stretch.
    joined.as_one_word(arena)
}

pub fn file_name(path: Partial<'_>) -> Partial<'_> {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Whether two resolved paths may be one file. The folder that the command starts in has no name here, so
/// `/home/me/app/a.sh` may be `./a.sh`, and so may `$DIR/a.sh`.
pub fn may_be_same(one: Partial, other: Partial) -> bool {
    let ends = |path: Partial, longer: Partial| {
        let tail = path.known_end().rsplit("/..").next().unwrap_or_default();
        !path.is_known()
            && tail.starts_with('/')
            && longer.ends_with(tail)
            && !(path.starts_with(&*Partial::START) && longer.starts_with(&*Partial::START))
    };
    one == other || ends(one, other) || ends(other, one)
}

/// Whether `pattern`, with its wildcards and holes, may name the file at `path`.
pub fn may_match(pattern: Partial, path: Partial) -> bool {
    let (start, rest) =
        pattern.strip_prefix(&Partial::START).map_or((Partial::EMPTY, pattern), |rest| (Partial::START, rest));
    let (rest, end) = rest.split_once('[').map_or((rest, ""), |(before, _)| (before, "*"));
    WildMatch::new(&[&start, rest.filled("*").as_str(), end].concat()).matches(&path)
}
