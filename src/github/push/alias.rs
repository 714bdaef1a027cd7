//! git's aliases, from its configuration files. One may be a push under another name.

use crate::git::Checkout;
use crate::shell::{Call, Handoff, Partial, PartialBuf, literal};

/// git's own commands that send nothing, mostly from `git --list-cmds=builtins`.
const COMMANDS: &str = "\
    add am annotate apply archive bisect blame branch bugreport bundle cat-file check-attr check-ignore \
    check-mailmap check-ref-format checkout checkout-index cherry cherry-pick clean clone column commit \
    commit-graph commit-tree config count-objects credential credential-cache credential-store describe diagnose \
    diff diff-files diff-index diff-tree difftool fast-export fast-import fetch fetch-pack filter-branch \
    fmt-merge-msg for-each-ref for-each-repo format-patch fsck fsck-objects gc get-tar-commit-id grep hash-object \
    help hook index-pack init init-db interpret-trailers log ls-files ls-remote ls-tree mailinfo mailsplit \
    maintenance merge merge-base merge-file merge-index merge-ours merge-recursive merge-recursive-ours \
    merge-recursive-theirs merge-subtree merge-tree mergetool mktag mktree multi-pack-index mv name-rev notes \
    pack-objects pack-redundant pack-refs patch-id pickaxe prune prune-packed pull range-diff read-tree rebase \
    receive-pack reflog refs remote remote-ext remote-fd repack replace replay rerere reset restore rev-list \
    rev-parse revert rm shortlog show show-branch show-index show-ref sparse-checkout stage stash status \
    stripspace submodule switch symbolic-ref tag unpack-file unpack-objects update-index update-ref \
    update-server-info upload-archive upload-pack var verify-commit verify-pack verify-tag version whatchanged \
    worktree write-tree";

/// git ignores an alias that has the name of one of its own commands, so those need no file to be read.
pub fn may_be_alias(subcommand: &str) -> bool {
    let is_whole = |at: usize| {
        let is_gap = |at: usize| COMMANDS.as_bytes().get(at).is_none_or(|byte| *byte == b' ');
        is_gap(at.wrapping_sub(1)) && is_gap(at + subcommand.len())
    };
    !memchr::memmem::find_iter(COMMANDS.as_bytes(), subcommand).any(is_whole)
}

/// The shell text that the call's subcommand stands for, if it is an alias.
pub fn expand(call: &mut Call) -> Option<Handoff> {
    let (name, args) = call.args.split_first()?;
    let name = name.known()?;
    let alias = Checkout::find(call).config.value("alias", None, name).filter(|alias| !alias.is_unknown())?;
    let (start, text) = alias.strip_prefix("!").map_or(("git ", alias), |text| ("", text));
    let text = PartialBuf::from_word(Partial::concat(call.arena(), &[literal(start), text, literal(" \"$@\"")]));
    Some(Handoff { text, args: args.iter().copied().map(PartialBuf::from_word).collect() })
}
