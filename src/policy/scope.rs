//! The `in REPOSITORY` and `on BRANCH` of a rule, and whether an effect lands there.

use super::List;
use super::glob::fit;
use crate::github::table::{Command, Subject};
use crate::github::{DEFAULT_HOST, Effect, Fit, Operation, Target};
use crate::shell::PartialBuf;

/// The gh commands that have a branch, each with the flag that names it, and whether they change it. A pull request's is
/// its base, which a merge does not name.
const BRANCH_FLAGS: [(&str, &str, bool); 6] = [
    ("pr merge", "", true),
    ("pr update-branch", "", true),
    ("repo sync", "--branch", true),
    ("pr create", "--base", false),
    ("release create", "--target", false),
    ("workflow run", "--ref", false),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Repositories {
    pub host: String,
    /// `OWNER/REPO`.
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    pub repositories: Option<Repositories>,
    pub branch: Option<String>,
}

pub fn has_branch(command: &Command) -> bool {
    command.subject == Subject::Branch || BRANCH_FLAGS.iter().any(|(name, ..)| *name == command.name)
}

/// The effect's branch, if it has one. `is_named` says that the rule spells out the operation: to a wildcard, only a branch
/// that is changed counts.
fn branch(effect: &Effect, is_named: bool) -> Option<PartialBuf> {
    let known = match effect.operation {
        Operation::Push => return effect.target.branch.clone(),
        Operation::Command(command) if command.subject == Subject::Branch => effect.target.branch.as_ref(),
        Operation::Command(command) => {
            let (_, flag, _) =
                BRANCH_FLAGS.iter().find(|(name, _, changes)| *name == command.name && (is_named || *changes))?;
            effect.detail(flag)
        }
        _ if effect.is_unreadable() => None,
        _ => return None,
    };
    let short =
        |name: &PartialBuf| PartialBuf::from_word(name.as_word().strip_prefix("refs/heads/").unwrap_or(name.as_word()));
    Some(known.map_or_else(PartialBuf::unknown, short))
}

pub fn changed_branch(effect: &Effect) -> Option<PartialBuf> {
    branch(effect, false)
}

/// The owner or the repository that an effect names besides its target: where a fork, a transfer or a secret goes.
fn destination(effect: &Effect) -> Option<Target> {
    let Operation::Command(command) = effect.operation else { return None };
    let given = |name: &str| effect.detail(name).cloned().unwrap_or_else(PartialBuf::unknown);
    let host = effect.target.host.clone();
    let owner = match command.name {
        "issue transfer" => return Some(Target { host, ..Target::named(given("1").as_word()) }),
        "issue develop" => return Some(Target { host, ..Target::named(effect.detail("--branch-repo")?.as_word()) }),
        "repo transfer" => given("0"),
        _ => ["--org", "--target-owner", "--owner"].into_iter().find_map(|flag| effect.detail(flag))?.clone(),
    };
    Some(Target { host, owner: Some(owner), ..Target::default() })
}

impl Repositories {
    /// `OWNER/REPO`, `HOST/OWNER/REPO`, `HOST/*`, `*` or a URL.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = PartialBuf::literal(typed.trim_end_matches('/').trim_end_matches(".git"));
        let Target { host, repository, .. } = Target::named(typed.as_word());
        let (host, name) = (host.map(|host| host.to_string()), repository?.to_string());
        let (host, name) = match (host, &name.split('/').collect::<Vec<_>>()[..]) {
            (_, parts) if parts.contains(&"") => return None,
            (None, ["*"]) => ("*".into(), "*/*".into()),
            // No owner has a dot in its name.
            (None, [host, "*"]) if host.contains('.') => ((*host).into(), "*/*".into()),
            (host, [owner, _]) if !owner.contains('.') => (host.unwrap_or(DEFAULT_HOST.into()), name),
            _ => return None,
        };
        Some(Self { host, name })
    }

    pub fn text(&self) -> String {
        if self.host == DEFAULT_HOST { self.name.clone() } else { [&self.host, "/", &self.name].concat() }
    }

    fn fit_host(&self, target: &Target) -> Fit {
        fit(&self.host, target.host.as_ref().unwrap_or(&PartialBuf::literal(DEFAULT_HOST)))
    }

    fn fit_repository(&self, target: &Target, is_unreadable: bool) -> Fit {
        let name = match &target.repository {
            _ if target.may_be_overridden => PartialBuf::unknown(),
            // gh takes a bare name for one of the person's own, and their login is not known.
            Some(name) if name.known().is_some_and(|name| !name.contains('/')) => {
                PartialBuf::concat(&[&PartialBuf::unknown(), &PartialBuf::literal("/"), name])
            }
            Some(name) => name.clone(),
            None if !target.is_elsewhere && (target.folder.is_some() || is_unreadable) => return Fit::Maybe,
            None => return Fit::No,
        };
        fit(&self.name, &name).min(self.fit_host(target))
    }

    /// Whether the target is an owner, all of whose repositories these are.
    fn fit_owner(&self, target: &Target) -> Fit {
        let owners = self.name.strip_suffix("/*").zip(target.owner.as_ref());
        owners.map_or(Fit::No, |(pattern, owner)| fit(pattern, owner).min(self.fit_host(target)))
    }

    fn fit(&self, effect: &Effect, is_named: bool, list: List) -> Fit {
        let here = self.fit_repository(&effect.target, effect.is_unreadable());
        let there = destination(effect).map(|target| self.fit_repository(&target, false).max(self.fit_owner(&target)));
        match list {
            // `in acme/*` also refuses what is done to acme itself.
            List::Deny => here.max(self.fit_owner(&effect.target)).max(there.unwrap_or(Fit::No)),
            List::Allow => here.min(there.filter(|_| !is_named).unwrap_or(Fit::Yes)),
        }
    }
}

impl Scope {
    /// What follows the operation in the rule.
    pub fn text(&self) -> String {
        let parts = [(" in ", self.repositories.as_ref().map(Repositories::text)), (" on ", self.branch.clone())];
        parts.into_iter().filter_map(|(word, text)| Some([word, &text?].concat())).collect()
    }

    /// `is_named` says that the rule spells out the operation.
    pub fn fit(&self, effect: &Effect, is_named: bool, list: List) -> Fit {
        let by_repository = self.repositories.as_ref().map_or(Fit::Yes, |all| all.fit(effect, is_named, list));
        let by_branch = |pattern: &String| branch(effect, is_named).map_or(Fit::No, |name| fit(pattern, &name));
        by_repository.min(self.branch.as_ref().map_or(Fit::Yes, by_branch))
    }
}
