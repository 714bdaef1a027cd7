//! Where a gh command lands, by its arguments, its environment and the folder that it runs in.

use super::Target;
use super::remotes::Choice;
use super::table::{Command, Subject};
use crate::shell::flags::{Flags, Parsed};
use crate::shell::{Call, Change, Partial, cloned_folder, has_word, literal};

/// The variables that the guard wants from the environment that commands run in.
pub const ENVIRONMENT: [&str; 18] = [
    "HOME",
    "USERPROFILE",
    "XDG_CONFIG_HOME",
    "APPDATA",
    "GH_CONFIG_DIR",
    "GH_REPO",
    "GH_HOST",
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_CEILING_DIRECTORIES",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
    "GIT_CONFIG_COUNT",
    // The keys show whether these settings matter. Their values may hold credentials, and are left alone.
    "GIT_CONFIG_KEY_0",
    "GIT_CONFIG_KEY_1",
    "GIT_CONFIG_KEY_2",
    "GIT_CONFIG_KEY_3",
];

fn choice(command: &Command) -> Choice {
    match command.name.split(' ').next() {
        Some("variable" | "secret") => Choice::First,
        Some("project" | "agent-task" | "skill" | "codespace") => Choice::Either,
        _ => Choice::Default,
    }
}

/// The targets: one, but for `gh issue edit`, which takes several issues.
pub fn targets(command: &Command, parsed: &Parsed, call: &mut Call) -> Vec<Target> {
    let named = parsed.value("repo").filter(|name| !name.is_empty());
    let has_selector = matches!(command.subject, Subject::PullRequest | Subject::Issue);
    let may_be_overridden =
        parsed.operands.iter().any(|word| word.starts_unknown() && !word.is_number() && has_selector)
            || parsed.operands.iter().skip(1).any(|word| *word == Partial::WORDS);
    let mut by_default = || Target { may_be_overridden, ..Target::by_default(call, choice(command)) };
    let mut repository = || named.map_or_else(&mut by_default, Target::named);
    // A link has its own repository, so no file need be read.
    let mut selected = |selector: Partial| Target::linked(selector).unwrap_or_else(|| repository().selected(selector));
    vec![match (command.subject, &parsed.operands[..]) {
        (Subject::Issue, [first, others @ ..]) if command.name == "issue edit" => {
            // A word that may be several is taken for flags.
            let issues = [first].into_iter().chain(others.iter().filter(|word| **word != Partial::WORDS));
            return issues.map(|issue| selected(*issue)).collect();
        }
        (Subject::PullRequest | Subject::Issue, [selector, ..]) => selected(*selector),
        (Subject::RepositoryOperand, [name, ..]) => Target::named(*name),
        (Subject::RepositoryOperand, []) if command.name == "repo create" => Target::default(),
        // These commands ignore `GH_REPO`.
        (Subject::RepositoryOperand, []) => Target::of_folder(call, Choice::Default),
        (Subject::Other, _) => Target::default(),
        _ if parsed.has("org") || parsed.is_on("user") || parsed.has("team") => Target::default(),
        _ => repository(),
    }]
}

/// Notes what a command of gh does to the remotes and the branch of its folder, for the calls that follow it.
pub fn note_changes<'a>(command: &Command, args: &[Partial<'a>], call: &mut Call<'_, 'a>) {
    let remotes = Change::Setting {
        key: Partial::concat(call.arena(), &[literal("remote."), Partial::UNKNOWN]),
        value: Partial::UNKNOWN,
    };
    let branch = Change::Branch(Partial::UNKNOWN);
    let own = args.split(|arg| *arg == "--").next().unwrap_or_default();
    let has = |flag| command.flags.parse(own).has(flag);
    let clone = |operands: &[Partial<'a>]| match *operands {
        [name] => Change::Created(cloned_folder(name)),
        [_, folder] => Change::Created(folder),
        _ => Change::Created(literal("*")),
    };
    let change = match command.name {
        "repo clone" => clone(&Flags { valued: "--upstream-remote-name/-u", switches: "" }.parse(own).operands),
        "repo fork" | "repo create" if has("clone") => clone(&[]),
        "repo create" if has("source") => remotes,
        "repo set-default" if has_word(args, "--view") || has_word(args, "-v") => return,
        "repo set-default" | "repo fork" | "repo rename" => remotes,
        "pr checkout" => branch,
        "issue develop" if has("checkout") => branch,
        "pr merge" | "pr close" if has("delete-branch") => branch,
        _ => return,
    };
    call.note(change);
}
