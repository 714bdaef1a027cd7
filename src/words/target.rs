//! Where a write lands → words.

use super::message;
use crate::git::Uncertainty;
use crate::github::{Chosen, Target};

/// The repository, with why it is not `origin`'s or why it has no name.
pub fn repository(target: &Target) -> String {
    let name = name(target);
    match (&target.chosen_by, target.uncertainty) {
        (Some(Chosen::Remote(remote)), _) => message::chosen_by_remote(name, remote),
        (Some(Chosen::Default), _) => message::chosen_by_default(name),
        (_, Some(Uncertainty::Changed)) => message::repository_may_change(name),
        (_, Some(Uncertainty::Configuration)) => message::repository_unsettled(name),
        (_, Some(Uncertainty::Hosts)) => message::repository_by_login(name),
        _ => name,
    }
}

fn name(target: &Target) -> String {
    match (&target.repository, &target.folder, &target.host) {
        (Some(name), ..) if name.is_blank('/') => message::unknown_repository().into(),
        (Some(name), _, Some(host)) => format!("{host}/{name}"),
        (Some(name), _, None) => name.to_string(),
        (None, Some(folder), _) if folder.known() != Some(".") => message::repository_of_folder(folder),
        (None, ..) => message::current_repository().into(),
    }
}

/// What the writes to this target are listed under.
pub fn heading(target: &Target) -> String {
    match (&target.repository, &target.owner) {
        _ if target.known_repository().is_some() => name(target),
        (None, Some(owner)) => owner.to_string(),
        _ => message::heading_elsewhere().into(),
    }
}

/// A sentence about the target, for where a heading has already named its repository.
pub fn without_repository(sentence: &str, target: &Target) -> String {
    sentence.replacen(&message::in_repository("", repository(target)), "", 1)
}

pub fn selector(target: &Target) -> Option<String> {
    target
        .number
        .as_ref()
        .map(|number| format!("#{number}"))
        .or_else(|| target.branch.as_ref().map(ToString::to_string))
}
