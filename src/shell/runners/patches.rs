//! `patch`, `git apply` and `git am`, which change the files that a diff names.

use crate::shell::eval::{Reach, Shell, io};
use crate::shell::limits::Walk;
use crate::shell::{Partial, literal};

/// More operands than this are not searched for diffs.
const MAX_DIFFS: usize = 8;

/// The diff is on standard input, or in any file that an argument names.
pub fn apply<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk {
    let mut sources = io::stdin(shell).to_vec();
    let operands = args.iter().map(|arg| arg.strip_prefix("--input=").unwrap_or(*arg));
    for path in operands.filter(|arg| !arg.starts_with('-')).take(MAX_DIFFS) {
        sources.extend(io::open(shell, path)?);
    }
    let diff = io::read(shell, shell.arena().alloc_slice_copy(&sources))?;
    io::may_edit(shell, &[literal(".")], Reach::Nearby);
    io::may_edit(shell, &[args, &[diff]].concat(), Reach::Direct);
    io::print_unknown(shell, &[])
}
