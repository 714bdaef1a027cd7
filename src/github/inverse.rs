//! A write → the command that takes it back, from `data/inverses.tsv`. There is none unless every part of it is known.

use super::table::INVERSES;
use super::{DEFAULT_HOST, Effect, Operation, Target, link};
use crate::secrets::MASK;
use crate::shell::PartialBuf;

/// The flags of an edit that each have an opposite.
const OPPOSITES: [[&str; 2]; 3] = [
    ["--add-label", "--remove-label"],
    ["--add-assignee", "--remove-assignee"],
    ["--add-reviewer", "--remove-reviewer"],
];
/// How a link names a comment, and the API's collection of such comments.
const COMMENTS: [(&str, &str); 2] = [("#issuecomment-", "issues/comments"), ("#discussion_r", "pulls/comments")];

/// A value as one word for a shell, unless it is masked, cut short or could be read as a flag.
fn word(value: &str) -> Option<String> {
    let is_whole =
        !value.is_empty() && !value.contains(MASK) && !value.starts_with('-') && !value.contains(['↵', '\u{fffd}']);
    shlex::try_quote(value).ok().filter(|_| is_whole).map(String::from)
}

/// The flags that reverse an edit, if each of its changes has an opposite.
fn reversed_edits(effect: &Effect) -> Option<String> {
    let reversed = |detail: &super::Detail| {
        let pair = OPPOSITES.iter().find(|pair| pair.contains(&detail.name.as_str()))?;
        let values = word(&detail.value.as_ref()?.known()?.replace(", ", ","))?;
        Some([pair[usize::from(pair[0] == detail.name)], " ", &values].concat())
    };
    let flags: Vec<_> = effect.details.iter().map(reversed).collect::<Option<_>>()?;
    (!flags.is_empty() && effect.fields.is_empty()).then(|| flags.join(" "))
}

fn comment(link: &str) -> Option<String> {
    let named = |(mark, collection): &(&str, &str)| {
        let id = link.split_once(mark)?.1;
        (!id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())).then(|| [collection, "/", id].concat())
    };
    COMMENTS.iter().find_map(named)
}

/// `target` is the write's, with whatever its `link` adds.
pub fn inverse(effect: &Effect, target: &Target, link: Option<&str>) -> Option<String> {
    let Operation::Command(command) = effect.operation else { return None };
    let (host, repository) = target.address()?;
    let is_given = |flag: &str| effect.details.iter().any(|detail| detail.name == flag);
    let holds = |condition: &str| {
        condition.strip_prefix('!').map_or_else(|| effect.detail(condition).is_some(), |flag| !is_given(flag))
    };
    let applies = |(operations, conditions, _): &&(&str, &str, &str)| {
        operations.split(", ").any(|name| name == command.name) && conditions.split_whitespace().all(holds)
    };
    let (.., template) =
        INVERSES.iter().find(applies).filter(|_| effect.doubt.is_none() && !is_given(Effect::MAY_BE))?;
    let plain = |part: Option<&PartialBuf>| part.and_then(link::plain).map(String::from);
    let blank = |name: &str| match name {
        "repo" if host == DEFAULT_HOST => Some(repository.into()),
        "repo" => Some([host, "/", repository].concat()),
        "api" if host == DEFAULT_HOST => Some("api".into()),
        "api" => Some(["api --hostname ", host].concat()),
        "name" => Some(repository.into()),
        "number" => plain(target.number.as_ref()),
        "branch" => plain(target.branch.as_ref()),
        "comment" => comment(link?),
        "edits" => reversed_edits(effect),
        _ => word(effect.detail(name)?.known()?),
    };
    let mut parts = template.split(['{', '}']).enumerate();
    parts.try_fold(String::from("gh "), |text, (at, part)| {
        Some(text + &if at % 2 == 0 { part.into() } else { blank(part)? })
    })
}
