//! `git push` → one effect for each ref that it changes, at each URL that it goes to.
//!
//! `arguments` and `refspec` read the command line, and `remote` and `destination` add what git takes from its configuration.
//! `alias` follows a subcommand that git does not have, which may be a push under another name.

mod alias;
mod arguments;
mod destination;
mod refspec;
mod remote;

use super::collector::Run;
use super::effect::{Detail, GraveFlags};
use super::gh::Meaning;
use super::{Effect, Operation, Severity, Target};
use crate::shell::{Call, Partial, PartialBuf};
use arguments::Arguments;
use destination::{Force, Plan, Update};
use refspec::{Ref, Source, is_head};

/// Whether git's subcommand may send anything.
pub fn may_push(subcommand: &str) -> bool {
    is_push(subcommand) || alias::may_be_alias(subcommand)
}

fn is_push(subcommand: &str) -> bool {
    matches!(subcommand, "push" | "subtree" | "send-pack")
}

/// `call.args` starts at git's subcommand.
pub fn judge(call: &mut Call) -> Meaning {
    if call.args.first().is_some_and(|subcommand| !is_push(subcommand)) {
        return alias::expand(call).map_or_else(|| Meaning::Run(Run::default()), Meaning::Shell);
    }
    Meaning::Run(run(call.args, call))
}

/// What a push with these words, from git's subcommand on, would do in the folder of `call`.
pub fn run<'a>(command: &[Partial<'a>], call: &mut Call<'_, 'a>) -> Run {
    let Some(arguments) = Arguments::parse(command) else { return Run::default() };
    let plan = Plan::new(call, arguments);
    let pairs = plan.targets.iter().flat_map(|target| plan.updates.iter().map(move |update| (target, update)));
    // Building an effect costs work too, so that many refs at many URLs end at the limit.
    let effects =
        pairs.take_while(|_| call.afford(100)).map(|(target, update)| effect(&plan, target, update)).collect();
    // git sends each ref by itself, so a push of several may fail with some of them sent.
    let has_later_steps = plan.may_hide_flags || plan.updates.iter().any(|update| update.destination.is_many());
    Run { effects, has_later_steps, ..Run::default() }
}

/// The detail by which the sentence names a destination, where the target's branch does not.
fn naming(destination: Ref<'_>) -> Option<(&'static str, Partial<'_>)> {
    let switch = |name| Some((name, Partial::EMPTY));
    match destination {
        Ref::Branch(name) if name == "*" => switch("--all"),
        Ref::Tag(name) if name == "*" => switch("--tags"),
        Ref::Branch(name) | Ref::BranchOrTag(name) if name.is_unknown() => switch("unknown"),
        Ref::Branch(name) => name.contains('*').then_some(("*", name)),
        Ref::Tag(name) => Some(("tag", name)),
        Ref::BranchOrTag(name) => Some(("name", name)),
        Ref::Other(name) => Some(("*", name)),
        Ref::Current => switch("current"),
        Ref::Matching => switch("matching"),
        Ref::Everything => switch("everything"),
    }
}

fn effect(plan: &Plan, target: &Target, update: &Update) -> Effect {
    let Update { source, destination, force, setting, .. } = *update;
    let is_deletion = source == Source::Nothing;
    let branch = match destination {
        Ref::Tag(_) | Ref::Other(_) => None,
        Ref::Branch(name) | Ref::BranchOrTag(name) if !name.contains('*') => Some(PartialBuf::from_word(name)),
        _ => Some(PartialBuf::unknown()),
    };
    let from = match source {
        Source::Named(name) if name.is_known() && !is_head(name) && !destination.is_many() => {
            Ref::parse(name).name().filter(|name| Some(*name) != destination.name())
        }
        _ => None,
    };
    let switches = [
        ("--mirror", plan.mirrors),
        ("--prune", plan.prunes && !plan.mirrors),
        ("--delete", is_deletion),
        ("--force", force != Force::None),
        ("lease", matches!(force, Force::Lease { .. })),
        ("default", update.is_default_branch),
        ("hidden", plan.may_hide_flags),
    ];
    let remote = plan.shown_remote.filter(|_| target.repository.as_ref().is_none_or(|name| name.known().is_none()));
    let details = switches
        .into_iter()
        .filter_map(|(name, is_on)| is_on.then_some((name, Partial::EMPTY)))
        .chain(naming(destination))
        .chain(
            [("from", from), ("0", remote), ("setting", setting)]
                .into_iter()
                .filter_map(|(name, value)| Some((name, value?))),
        )
        .map(|(name, value)| Detail { name: name.into(), value: Some(PartialBuf::from_word(value)) });
    let deletes = is_deletion || plan.prunes || plan.mirrors;
    let given = [(force != Force::None).then_some("force"), deletes.then_some("delete")];
    let destroys = deletes || !matches!(force, Force::None | Force::Lease { is_on_side_branch: true });
    Effect {
        operation: Operation::Push,
        target: Target { branch, ..target.clone() },
        severity: if destroys { Severity::Destructive } else { Severity::Plain },
        details: details.collect(),
        grave_flags: GraveFlags { given: given.into_iter().flatten().collect(), may_be_hidden: plan.may_hide_flags },
        ..Effect::default()
    }
}
