//! The id of an operation that has no sentence → words: `secret-scanning/update-alert` is "Update secret scanning alert".

use crate::github::Way;

/// The areas whose ids say too little without them.
const AREAS: [&str; 12] = [
    "apps",
    "checks",
    "code-quality",
    "code-scanning",
    "code-security",
    "copilot-spaces",
    "dependabot",
    "gists",
    "interactions",
    "migrations",
    "projects",
    "secret-scanning",
];
/// Names and abbreviations, as they are written.
const SPELLINGS: [&str; 11] =
    ["GitHub", "Copilot", "Dependabot", "CodeQL", "OIDC", "IP", "CVE", "SARIF", "LFS", "PR", "AI"];
const IN_FULL: [(&str, &str); 4] =
    [("org", "organization"), ("repo", "repository"), ("repos", "repositories"), ("pat", "personal access token")];

fn written(word: &str) -> &str {
    let spelling = SPELLINGS.into_iter().find(|known| known.eq_ignore_ascii_case(word));
    spelling.or(IN_FULL.into_iter().find(|(short, _)| *short == word).map(|(_, full)| full)).unwrap_or(word)
}

/// Drops a last `for-org` or `repository`, because the path says whose it is.
fn drop_owner(words: &mut Vec<&str>) {
    let is_owner = |word: &&str| ["repo", "repository", "org", "organization", "authenticated", "user"].contains(word);
    let Some(last) = words.iter().rposition(|word| !is_owner(word)) else { return };
    match words[last] {
        "for" | "in" | "from" | "legacy" if last > 0 => words.truncate(last),
        "permissions" | "settings" => words.truncate(last + 1),
        _ => {}
    }
}

pub fn from_name(way: &Way) -> String {
    let owned = way.words();
    let mut words = Vec::from_iter(owned.iter().map(String::as_str));
    words.retain(|word| !matches!(*word, "an" | "v2"));
    // `custom-properties-for-repos-delete-…` has its verb in the middle.
    if let [kind, "properties", "for", _, ref rest @ ..] = words[..] {
        words = [rest, &["of", kind, "properties"]].concat();
    }
    if let Way::Rest { route: Some(route), .. } = way {
        drop_owner(&mut words);
        words.pop_if(|word| *word == "authenticated");
        let area = route.id.split('/').next().unwrap_or_default();
        let nouns = Vec::from_iter(area.trim_end_matches('s').split('-'));
        let is_said = nouns.iter().any(|noun| words.iter().any(|word| word.starts_with(noun)));
        if !is_said && (words.len() == 1 || (words.len() <= 3 && AREAS.contains(&area))) {
            let at = (1 + usize::from(words.first() == Some(&"bulk"))).min(words.len());
            words = [&words[..at], &nouns, &words[at..]].concat();
        }
    }
    let mut text = Vec::from_iter(words.into_iter().map(written)).join(" ");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
