//! Where a write lands → words.

use super::message;
use crate::github::Target;

pub fn repository(target: &Target) -> String {
    match (&target.repository, &target.folder, &target.host) {
        (Some(name), ..) if name.is_blank('/') => message::unknown_repository().into(),
        (Some(name), _, Some(host)) => format!("{host}/{name}"),
        (Some(name), _, None) => name.to_string(),
        (None, Some(folder), _) if folder.known() != Some(".") => message::repository_of_folder(folder),
        (None, ..) => message::current_repository().into(),
    }
}

pub fn selector(target: &Target) -> Option<String> {
    target
        .number
        .as_ref()
        .map(|number| format!("#{number}"))
        .or_else(|| target.branch.as_ref().map(ToString::to_string))
}
