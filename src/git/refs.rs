//! A repository's current branch, and which branches and tags it has.

use super::{Checkout, MAX_PACKED_REFS, MAX_POINTER};
use crate::shell::{Call, Change, Found, Partial, literal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefKind {
    Branch,
    Tag,
}

/// The name after `prefix` in a file such as `HEAD`, which points to another ref.
fn pointed_to<'a>(found: Found<'a>, prefix: &str) -> Option<&'a str> {
    let Found::Text(text) = found else { return None };
    // A repository that keeps its refs in a reftable has `.invalid` here. No ref's name has a blank or a line break.
    let is_name = |name: &&str| !name.starts_with('.') && name.bytes().all(|byte| byte > b' ');
    text.strip_prefix("ref:")?.trim().strip_prefix(prefix).filter(is_name)
}

impl<'a> Checkout<'a> {
    /// The file at `path` in the common folder. While the search goes on, it is asked for at its likeliest place.
    fn file(&self, call: &mut Call<'_, 'a>, path: &[&str], limit: u32) -> Found<'a> {
        let (arena, path) = (call.arena(), path.concat());
        let folder = match self.folders {
            Ok(folders) if path == "HEAD" => folders.own,
            Ok(folders) => folders.common,
            Err(_) => call.path(self.folder, literal(".git")),
        };
        // No ref has this in its name, and it would lead out of the folder.
        if path.contains("..") {
            return Found::Unknown;
        }
        let found = call.look(call.path(folder, Partial::clean(arena, arena.alloc_str(&path))), limit);
        if self.folders.is_ok() { found } else { Found::Unknown }
    }

    /// The current branch, if there surely is one.
    pub fn branch(&self, call: &mut Call<'_, 'a>) -> Option<Partial<'a>> {
        let moves = |change| matches!(change, Change::Branch(_) | Change::CheckedOut(_));
        let Some(&note) = call.notes().iter().rfind(|note| moves(note.change)) else {
            let head = self.file(call, &["HEAD"], MAX_POINTER);
            return pointed_to(head, "refs/heads/").map(|name| Partial::clean(call.arena(), name));
        };
        match note.change {
            _ if !call.is_sure_of(&note) => None,
            Change::Branch(name) if name.is_known() => Some(name),
            Change::CheckedOut(name) => (self.kind_of(call, None, name.known()?)? == RefKind::Branch).then_some(name),
            _ => None,
        }
    }

    /// A remote's default branch, as it was when `refs/remotes/NAME/HEAD` was last set.
    pub fn default_branch(&self, call: &mut Call<'_, 'a>, remote: &str) -> Option<&'a str> {
        let is_set = |change| matches!(change, Change::Ref(name) if name.starts_with("refs/remotes/"));
        if call.notes().iter().any(|note| is_set(note.change)) {
            return None;
        }
        let prefix = ["refs/remotes/", remote, "/"].concat();
        pointed_to(self.file(call, &[&prefix, "HEAD"], MAX_POINTER), &prefix)
    }

    /// Whether a short name is a branch or a tag, if it is just one of them. A branch of `remote` counts too.
    pub fn kind_of(&self, call: &mut Call<'_, 'a>, remote: Option<&str>, name: &str) -> Option<RefKind> {
        let Found::Text(packed) = (match self.file(call, &["packed-refs"], MAX_PACKED_REFS) {
            Found::Missing => Found::Text(""),
            Found::Text(text) if call.spare(text.len() / 8) => Found::Text(text),
            _ => Found::Unknown,
        }) else {
            // Asked for now, they arrive with it.
            self.has_ref(call, "", "refs/heads/", name);
            self.has_ref(call, "", "refs/tags/", name);
            return None;
        };
        let is_tag = self.has_ref(call, packed, "refs/tags/", name);
        let is_branch = self.has_ref(call, packed, "refs/heads/", name)?
            || remote.map_or(Some(false), |remote| {
                self.has_ref(call, packed, &["refs/remotes/", remote, "/"].concat(), name)
            })?;
        (is_branch != is_tag?).then_some(if is_branch { RefKind::Branch } else { RefKind::Tag })
    }

    fn has_ref(&self, call: &mut Call<'_, 'a>, packed: &str, prefix: &str, name: &str) -> Option<bool> {
        let is_made = call.notes().iter().any(|note| match note.change {
            Change::Ref(made) => made.strip_prefix(prefix).is_some_and(|made| made == name),
            Change::Branch(made) => prefix == "refs/heads/" && made == name,
            _ => false,
        });
        let line = [" ", prefix, name].concat();
        let is_packed = || {
            let mut found = memchr::memmem::find_iter(packed.as_bytes(), &line);
            found.any(|at| matches!(packed.as_bytes().get(at + line.len()), None | Some(b'\n' | b'\r')))
        };
        match self.file(call, &[prefix, name], MAX_POINTER) {
            Found::Text(_) => Some(true),
            Found::Missing => Some(is_made || is_packed()),
            _ => None,
        }
    }
}
