//! `git push`, which counts as a write where the person has asked for that.

use super::effect::{Detail, GraveFlags};
use super::{Effect, Operation, Severity, Target};
use crate::shell::flags::{Abbreviated, Flags, OPERAND};
use crate::shell::{Call, Partial, PartialBuf, first_words};

const PUSH: Abbreviated = Abbreviated {
    common: Flags { valued: "--push-option/-o --repo", switches: "--force/-f --delete/-d --dry-run/-n --help/-h" },
    rare: Flags {
        valued: "--receive-pack --exec --recurse-submodules --prefix",
        switches: "--force-with-lease --mirror --prune --all --branches --tags --no-force --no-force-with-lease \
            --no-delete --no-mirror --no-prune --no-dry-run",
    },
};

/// `call.args` starts at git's subcommand.
pub fn judge(call: &Call) -> Option<Effect> {
    let args = match first_words(call.args) {
        ["push", _] => &call.args[1..],
        ["subtree", "push"] => &call.args[2..],
        _ => return None,
    };
    let parsed = PUSH.parse(args);
    if parsed.has("help") || parsed.stands("dry-run") {
        return None;
    }
    let operands: Vec<_> = parsed.values(OPERAND).collect();
    let refs = operands.get(1..).unwrap_or_default();
    let has = |flags: &[&str], mark: char| {
        flags.iter().any(|flag| parsed.stands(flag)) || refs.iter().any(|one| one.starts_with(mark))
    };
    let (is_forced, deletes) =
        (has(&["force", "force-with-lease", "mirror"], '+'), has(&["delete", "prune", "mirror"], ':'));
    let given: Vec<_> = [is_forced.then_some("force"), deletes.then_some("delete")].into_iter().flatten().collect();
    let named = Partial::join(call.arena(), refs, ", ");
    let details = [
        ("0", operands.first().copied().or(parsed.value("repo"))),
        ("*", Some(named).filter(|named| !named.is_empty())),
        ("--all", ["all", "branches", "mirror"].iter().any(|flag| parsed.stands(flag)).then_some(Partial::EMPTY)),
        ("--tags", parsed.stands("tags").then_some(Partial::EMPTY)),
        ("--force", is_forced.then_some(Partial::EMPTY)),
        ("--delete", deletes.then_some(Partial::EMPTY)),
    ];
    let detail = |(name, value): (&str, Option<Partial>)| {
        Some(Detail { name: name.into(), value: Some(PartialBuf::from_word(value?)) })
    };
    // A remote and a branch may be unknown. Any more is likely a flag.
    let may_be_hidden = operands.len() > 2 && operands.iter().any(|word| word.starts_unknown());
    Some(Effect {
        operation: Operation::Push,
        target: Target::unnamed(call, None),
        severity: if given.is_empty() { Severity::Plain } else { Severity::Destructive },
        details: details.into_iter().filter_map(detail).collect(),
        grave_flags: GraveFlags { given, may_be_hidden },
        ..Effect::default()
    })
}
