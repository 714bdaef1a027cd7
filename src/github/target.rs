//! Where a write lands.

use crate::shell::{Call, Partial, PartialBuf, literal};
use serde::{Deserialize, Serialize};

pub const DEFAULT_HOST: &str = "github.com";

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
    /// The organization or the user, for a write that is in none of their repositories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<PartialBuf>,
    /// It is plainly not on GitHub: a push to a path, or to another service.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_elsewhere: bool,
    /// The number of an issue or a pull request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<PartialBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<PartialBuf>,
}

impl Target {
    /// The repository of the folder that `call` runs in.
    pub fn of_folder(call: &Call) -> Self {
        let folder = call.variable("PWD").map_or(".".into(), |folder| PartialBuf::from_word(folder).to_string());
        Self { folder: Some(PartialBuf::from_shown(folder.trim_start_matches("./"))), ..Self::default() }
    }

    /// The repository that gh picks when its arguments name none.
    pub fn by_default(call: &Call) -> Self {
        call.variable("GH_REPO").map_or_else(|| Self::of_folder(call), Self::named)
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

    /// An issue or a pull request, chosen by number, branch or link. A link has its own repository.
    pub fn selected(self, selector: Partial) -> Self {
        let segments: Vec<_> = selector
            .split_around("://")
            .map_or_else(Vec::new, |(_, rest)| rest.split_by(|c| matches!(c, '/' | '#' | '?')).collect());
        if let [host, owner, name, kind, number, ..] = segments[..]
            && matches!(&*kind, "pull" | "issues" | "discussions")
        {
            let [owner, slash, name] = [owner, literal("/"), name].map(PartialBuf::from_word);
            return Self::named(PartialBuf::concat(&[&owner, &slash, &name]).as_word()).on_host(host).selected(number);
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
        for (ours, theirs) in self.parts().into_iter().zip(other.parts()) {
            match (ours, theirs) {
                (Some(ours), Some(theirs)) => ours.merge(theirs),
                (None, None) => {}
                (ours, _) => *ours = Some(PartialBuf::unknown()),
            }
        }
    }
}
