//! Where a gh command lands, by its arguments, its environment and the folder that it runs in.

use super::Target;
use super::table::{Command, Subject};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Partial};

/// The targets: one, but for `gh issue edit`, which takes several issues.
pub fn targets(command: &Command, parsed: &Parsed, call: &Call) -> Vec<Target> {
    let repository =
        || parsed.value("repo").filter(|name| !name.is_empty()).map_or_else(|| Target::by_default(call), Target::named);
    vec![match (command.subject, &parsed.operands[..]) {
        (Subject::Issue, [first, others @ ..]) if command.name == "issue edit" => {
            // A word that may be several is taken for flags.
            let issues = [first].into_iter().chain(others.iter().filter(|word| **word != Partial::WORDS));
            return issues.map(|issue| repository().selected(*issue)).collect();
        }
        (Subject::PullRequest | Subject::Issue, [selector, ..]) => repository().selected(*selector),
        (Subject::RepositoryOperand, [name, ..]) => Target::named(*name),
        (Subject::RepositoryOperand, []) if command.name == "repo create" => Target::default(),
        // These commands ignore `GH_REPO`.
        (Subject::RepositoryOperand, []) => Target::of_folder(call),
        (Subject::Other, _) => Target::default(),
        _ if parsed.has("org") || parsed.is_on("user") || parsed.has("team") => Target::default(),
        _ => repository(),
    }]
}

/// The variables that the guard wants from the environment that commands run in.
pub const ENVIRONMENT: [&str; 5] = ["HOME", "XDG_CONFIG_HOME", "APPDATA", "GH_CONFIG_DIR", "GH_REPO"];
