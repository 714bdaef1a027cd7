//! `include` and `includeIf`: which file is meant, and whether its condition holds.

use super::config::Setting;
use super::discovery::{self, Folders};
use crate::shell::{Call, Found, Partial, literal};
use crate::windows;

/// The sections that bear on where a write lands.
const SECTIONS: [&str; 8] = ["remote", "url", "branch", "push", "alias", "init", "include", "includeif"];

pub fn is_of_no_interest(setting: &Setting) -> bool {
    !SECTIONS.iter().any(|section| setting.section.eq_ignore_ascii_case(section))
}

/// The path that the file at `source` means by `written`.
pub fn path<'a>(call: &mut Call<'_, 'a>, source: Partial<'a>, written: Partial<'a>) -> Option<Partial<'a>> {
    match written.strip_prefix("~/") {
        Some(rest) => Some(call.path(call.variable("HOME")?, rest)),
        None if written.starts_with(['~', '%']) => None,
        None => discovery::beside(call, call.path(source, literal("..")), written.known()?).ok(),
    }
}

/// Whether a condition holds, if that can be told. It can for `gitdir:` with a plain folder, which is the usual one.
pub fn holds<'a>(
    call: &mut Call<'_, 'a>,
    folders: Folders<'a>,
    source: Partial<'a>,
    condition: &'a str,
) -> Option<bool> {
    let (kind, pattern) = condition.split_once(':').filter(|(kind, _)| matches!(*kind, "gitdir" | "gitdir/i"))?;
    let pattern = pattern.strip_suffix("**").unwrap_or(pattern);
    let is_absolute = pattern.starts_with(['~', '/']) || windows::is_absolute(pattern);
    if !is_absolute || !pattern.ends_with('/') || pattern.contains(['*', '?', '[', '\\']) {
        return None;
    }
    let folder = path(call, source, Partial::clean(call.arena(), pattern))?;
    let (Found::Text(own), real) = (call.real_path(folders.own), call.real_path(folder)) else { return None };
    let is_in = |folder: &str| {
        let start = own.get(..folder.len()).filter(|_| folder.ends_with('/') || own[folder.len()..].starts_with('/'));
        start.is_some_and(|start| start == folder || (kind == "gitdir/i" && start.eq_ignore_ascii_case(folder)))
    };
    match real {
        _ if is_in(&folder) => Some(true),
        // By way of a link, it depends on how the shell came to the folder.
        Found::Text(real) if !is_in(real) && !folders.own.starts_with(&*folder) => Some(false),
        Found::Missing => Some(false),
        _ => None,
    }
}
