//! What a repository's files say of the remote that a push goes to.

use crate::git::Checkout;
use crate::shell::{Partial, literal};
use bumpalo::Bump;

/// Where a remote's default branch is not recorded, any of these may be it.
const USUAL_DEFAULTS: [&str; 8] = ["main", "master", "trunk", "develop", "development", "dev", "default", "mainline"];

/// Whether a word is plainly a remote or a URL, and so no ref.
pub fn is_remote(checkout: &Checkout, word: Partial) -> bool {
    matches!(word.as_str(), "origin" | "upstream")
        || word.contains("://")
        || word.starts_with("git@")
        || checkout.config.remotes().is_ok_and(|names| names.contains(&word.as_str()))
}

/// The remote that a push without one goes to, by `remote.pushDefault` in git-config(1).
pub fn by_default<'a>(arena: &'a Bump, checkout: &Checkout<'a>, branch: Option<Partial<'a>>) -> Partial<'a> {
    let config = &checkout.config;
    let names = config.remotes().unwrap_or_default();
    let only = if let [only] = names[..] { Some(Partial::clean(arena, only)) } else { None };
    let Some(branch) = branch else {
        // Whichever branch it is, it has the one remote that there is.
        return only.unwrap_or(Partial::UNKNOWN);
    };
    (config.value("branch", Some(&branch), "pushremote"))
        .or_else(|| config.value("remote", None, "pushdefault"))
        .or_else(|| config.value("branch", Some(&branch), "remote"))
        .or(only)
        .unwrap_or(literal("origin"))
}

/// Whether a branch has a name that default branches have.
pub fn is_named_as_default(checkout: &Checkout, branch: Partial) -> bool {
    USUAL_DEFAULTS.contains(&branch.as_str())
        || checkout.config.value("init", None, "defaultbranch").is_some_and(|name| name == branch)
}
