//! Where a write lands.

use super::remotes::{self, Choice};
use crate::git::Uncertainty;
use crate::shell::{Call, Partial, PartialBuf, literal};
use serde::{Deserialize, Serialize};

pub const DEFAULT_HOST: &str = "github.com";

/// What led gh to a repository other than that of `origin`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chosen {
    Remote(PartialBuf),
    /// `gh repo set-default` named it.
    Default,
}

/// A part that is absent does not apply, or is left to gh. One that is there may still be unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    /// Any host but github.com.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<PartialBuf>,
    /// `OWNER/REPO`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repository: Option<PartialBuf>,
    /// Where no repository is named, the folder whose repository it is, from the one that the command starts in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<PartialBuf>,
    /// Why that folder's repository has no name here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncertainty: Option<Uncertainty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen_by: Option<Chosen>,
    /// The organization or the user, for a write that is in none of their repositories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<PartialBuf>,
    /// It is plainly not on GitHub: a push to a path, or to another service.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_elsewhere: bool,
    /// An argument that is not known may lead to another repository, as a link or a `--repo` would.
    #[serde(skip)]
    pub may_be_overridden: bool,
    /// The number of an issue or a pull request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<PartialBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<PartialBuf>,
}

impl Target {
    /// The repository of the folder that `call` runs in, where it cannot be named.
    pub fn unnamed(call: &Call, why: Option<Uncertainty>) -> Self {
        let folder = PartialBuf::from_word(call.folder()).to_string();
        let folder = Some(PartialBuf::from_shown(folder.trim_start_matches("./")));
        Self { folder, uncertainty: why.filter(|why| *why != Uncertainty::NotFound), ..Self::default() }
    }

    /// The repository that gh picks from the remotes of the folder that `call` runs in.
    pub fn of_folder(call: &mut Call, choice: Choice) -> Self {
        remotes::pick(call, choice).unwrap_or_else(|why| Self::unnamed(call, Some(why)))
    }

    /// The repository that gh picks when its arguments name none.
    pub fn by_default(call: &mut Call, choice: Choice) -> Self {
        call.variable("GH_REPO").map_or_else(|| Self::of_folder(call, choice), Self::named)
    }

    /// `OWNER/REPO` from a path of the API, in which gh fills in `{owner}` and `{repo}` each on its own.
    pub fn in_path(name: Partial, call: &mut Call) -> Self {
        let is_placeholder = |part: Partial| part.starts_with(['{', ':']);
        if !name.split('/').any(is_placeholder) {
            return Self::named(name);
        }
        let mut default = if call.program == "gh" { Self::by_default(call, Choice::Default) } else { Self::default() };
        // The request goes to gh's default host, which may or may not be the repository's.
        if default.host.take().is_some() && call.variable("GH_HOST").is_none() {
            default.host = Some(PartialBuf::unknown());
        }
        if matches!(&*name, "{owner}/{repo}" | ":owner/:repo") && call.program == "gh" {
            return default;
        }
        let filling = default.repository.as_ref().and_then(|name| name.as_word().split_once('/'));
        let filled = name.split('/').map(|part| match (part.as_str(), filling) {
            ("{owner}" | ":owner", Some((owner, _))) => owner,
            ("{repo}" | ":repo", Some((_, repository))) => repository,
            _ if is_placeholder(part) => Partial::UNKNOWN,
            _ => part,
        });
        Self { host: default.host.clone(), ..Self::named(Partial::join(call.arena(), &Vec::from_iter(filled), "/")) }
    }

    /// `OWNER/REPO`, `HOST/OWNER/REPO` or a git URL. A URL's login is dropped.
    pub fn named(name: Partial) -> Self {
        let (host, repository) = match (name.split_around("://"), name.split_once(':')) {
            (Some((_, rest)), _) => rest.split_once('/').unwrap_or((rest, Partial::UNKNOWN)),
            (None, Some(scp)) => scp,
            (None, None) if name.matches('/').count() == 2 && !name.starts_unknown() => {
                name.split_once('/').unwrap_or_default()
            }
            (None, None) => (literal(DEFAULT_HOST), name),
        };
        let repository = if name.contains(':') {
            repository.part(repository.as_str().trim_matches('/').trim_end_matches(".git"))
        } else {
            repository
        };
        Self { repository: Some(PartialBuf::from_word(repository)), ..Self::default() }
            .on_host(host.split('@').next_back().unwrap_or(host))
    }

    pub fn on_host(self, host: Partial) -> Self {
        let is_default = host.trim_start_matches("www.").eq_ignore_ascii_case(DEFAULT_HOST);
        Self { host: (!is_default).then(|| PartialBuf::from_word(host)), ..self }
    }

    /// The issue or the pull request that a link leads to, if `selector` is one.
    pub fn linked(selector: Partial) -> Option<Self> {
        let segments = Vec::from_iter(selector.split_around("://")?.1.split_by(|c| matches!(c, '/' | '#' | '?')));
        let [host, owner, name, kind, number, ..] = segments[..] else { return None };
        let [owner, slash, name] = [owner, literal("/"), name].map(PartialBuf::from_word);
        matches!(&*kind, "pull" | "issues" | "discussions")
            .then(|| Self::named(PartialBuf::concat(&[&owner, &slash, &name]).as_word()).on_host(host).selected(number))
    }

    /// An issue or a pull request, chosen by number, branch or link. A link has its own repository.
    pub fn selected(self, selector: Partial) -> Self {
        if let Some(linked) = Self::linked(selector) {
            return linked;
        }
        match selector.part(selector.as_str().trim_start_matches('#')) {
            Partial::EMPTY => Self { number: Some(PartialBuf::unknown()), ..self },
            number if number.known_chars().all(|c| c.is_ascii_digit()) => {
                Self { number: Some(PartialBuf::from_word(number)), ..self }
            }
            _ => Self { branch: Some(PartialBuf::from_word(selector)), ..self },
        }
    }

    /// `OWNER/REPO`, where both are known.
    pub fn known_repository(&self) -> Option<&str> {
        self.repository.as_ref()?.known().filter(|name| name.matches('/').count() == 1 && !name.contains('*'))
    }

    pub fn parts(&mut self) -> [&mut Option<PartialBuf>; 6] {
        [&mut self.host, &mut self.repository, &mut self.folder, &mut self.owner, &mut self.number, &mut self.branch]
    }

    /// Becomes what is known of a target that is either this one or `other`.
    pub fn merge(&mut self, mut other: Self) {
        self.is_elsewhere &= other.is_elsewhere;
        self.may_be_overridden |= other.may_be_overridden;
        self.uncertainty = self.uncertainty.or(other.uncertainty);
        self.chosen_by
            .take_if(|chosen| Some(&*chosen) != other.chosen_by.as_ref() || self.repository != other.repository);
        for (ours, theirs) in self.parts().into_iter().zip(other.parts()) {
            match (ours, theirs) {
                (Some(ours), Some(theirs)) => ours.merge(theirs),
                (None, None) => {}
                (ours, _) => *ours = Some(PartialBuf::unknown()),
            }
        }
    }
}
