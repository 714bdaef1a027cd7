//! `git push`, which counts as a write where the person has asked for that.

use super::{Change, Severity};
use crate::shell::flags::{Abbreviated, Flags, OPERAND};
use crate::shell::{Call, hole};

const PUSH: Abbreviated = Abbreviated {
    common: Flags { valued: "--push-option/-o --repo", switches: "--force/-f --delete/-d --dry-run/-n --help/-h" },
    rare: Flags {
        valued: "--receive-pack --exec --recurse-submodules --prefix",
        switches: "--force-with-lease --mirror --prune --all --branches --tags --no-force --no-force-with-lease \
            --no-delete --no-mirror --no-prune --no-dry-run",
    },
};

/// `call.args` starts at git's subcommand.
pub fn judge(call: &Call) -> Option<Change> {
    let (["push", args @ ..] | ["subtree", "push", args @ ..]) = call.args else { return None };
    let parsed = PUSH.parse(args);
    if parsed.has("help") || parsed.stands("dry-run") {
        return None;
    }
    let operands: Vec<_> = parsed.values(OPERAND).collect();
    let default_remote = parsed.value("repo").unwrap_or("its remote");
    let (remote, refs) = operands.split_first().unwrap_or((&default_remote, &[]));
    let has = |flags: &[&str], mark: char| {
        flags.iter().any(|flag| parsed.stands(flag)) || refs.iter().any(|one| one.starts_with(mark))
    };
    let what = match refs {
        [] if ["all", "branches", "mirror"].iter().any(|flag| parsed.stands(flag)) => "every branch".into(),
        [] if parsed.stands("tags") => "every tag".into(),
        [] => "the current branch".into(),
        _ => refs.join(", "),
    };
    let grave = [
        (has(&["force", "force-with-lease", "mirror"], '+'), "--force", " (forced)"),
        (has(&["delete", "prune", "mirror"], ':'), "--delete", " (deletes branches there)"),
    ];
    let (aggravated_by, notes): (Vec<_>, String) =
        grave.into_iter().filter(|(is_so, ..)| *is_so).map(|(_, flag, note)| (flag, note)).unzip();
    Some(Change {
        operation: "git push".into(),
        summary: format!("Push {what} to {remote}{notes}"),
        severity: if aggravated_by.is_empty() { Severity::Plain } else { Severity::Destructive },
        aggravated_by,
        // A remote and a branch may be unknown. Any more is likely a flag.
        may_be_aggravated: operands.len() > 2 && operands.iter().any(|word| hole::leads(word)),
        ..Change::default()
    })
}
