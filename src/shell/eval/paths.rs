//! Paths of files, which may have holes in them.

use crate::shell::hole;
use bumpalo::Bump;
use wildmatch::WildMatch;

/// `path` from `folder`, without `.` and with each `..` applied.
pub fn resolve<'a>(arena: &'a Bump, folder: &str, path: &str) -> &'a str {
    let is_rooted = path.starts_with('/') || hole::leads(path) || path.get(1..2) == Some(":");
    let folder = if is_rooted { "" } else { folder };
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." && last != &hole::START[1..] => {
                parts.pop_if(|last| !hole::is_unknown(last));
            }
            _ => parts.push(part),
        }
    }
    let root = if (if is_rooted { path } else { folder }).starts_with('/') { "/" } else { "" };
    // Quoted or not, an unknown stretch of a path is the same stretch.
    arena.alloc_str(&[root, &parts.join("/")].concat().replace(hole::MANY, hole::ONE))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether two resolved paths may be one file. The folder that the command starts in has no name here, so
/// `/home/me/app/a.sh` may be `./a.sh`, and so may `$DIR/a.sh`.
pub fn may_be_same(one: &str, other: &str) -> bool {
    let ends = |path: &str, longer: &str| {
        let Some((_, tail)) = path.rsplit_once(hole::is_hole) else { return false };
        let tail = tail.rsplit("/..").next().unwrap_or(tail);
        tail.starts_with('/')
            && longer.ends_with(tail)
            && !(path.starts_with(hole::START) && longer.starts_with(hole::START))
    };
    one == other || ends(one, other) || ends(other, one)
}

/// Whether `pattern`, with its wildcards and holes, may name the file at `path`.
pub fn may_match(pattern: &str, path: &str) -> bool {
    let (start, rest) = pattern.split_at(if pattern.starts_with(hole::START) { hole::START.len() } else { 0 });
    let rest = match rest.split_once('[') {
        Some((before, _)) => [before, "*"].concat(),
        None => rest.into(),
    };
    WildMatch::new(&[start, &rest.replace(hole::is_hole, "*")].concat()).matches(path)
}
