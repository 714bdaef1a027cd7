//! Windows' paths. The core joins and splits every path at `/`, which Windows takes too.

/// Whether a path starts at a drive or a share, as `C:\app`, `c:/app` and `\\server\share` do.
pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..] | [b'\\', b'\\', _, ..])
}

/// Whether commands run on Windows, which the form of the home folder's path gives away.
pub fn is_home_in(environment: &[(String, String)]) -> bool {
    environment.iter().any(|(name, value)| name == "HOME" && is_absolute(value))
}

/// The variables with `HOME` among them, which Git Bash and git make from `USERPROFILE` where it is not set.
pub fn with_home(mut environment: Vec<(String, String)>) -> Vec<(String, String)> {
    let has_home = environment.iter().any(|(name, value)| name == "HOME" && !value.is_empty());
    if !has_home && let Some((_, home)) = environment.iter().find(|(name, _)| name == "USERPROFILE").cloned() {
        environment.retain(|(name, _)| name != "HOME");
        environment.push(("HOME".into(), home));
    }
    environment
}

/// The one spelling of a path on Windows, where Git Bash also writes `/c/app` for `C:/app`. A share keeps its
/// backslashes, so that `\\server\share` is one part.
pub fn with_slashes(path: &str) -> String {
    let path = path.replace('\\', "/");
    // A real path comes with this in front.
    let (path, is_share) = match path.strip_prefix("//?/") {
        Some(rest) => rest.strip_prefix("UNC/").map_or((rest, false), |share| (share, true)),
        None => path.strip_prefix("//").map_or((&*path, false), |share| (share, true)),
    };
    let drive =
        |letter: u8, rest: &str| format!("{}:/{}", letter.to_ascii_uppercase() as char, rest.trim_start_matches('/'));
    match *path.as_bytes() {
        _ if is_share => [r"\\", &path.replacen('/', r"\", 1)].concat(),
        [letter, b':', b'/', ..] | [b'/', letter, b'/', ..] | [b'/', letter] if letter.is_ascii_alphabetic() => {
            drive(letter, &path[2..])
        }
        _ => path.into(),
    }
}

/// The same in lower case, since Windows takes names that differ only in case for one.
pub fn folded(path: &str) -> String {
    with_slashes(path).to_lowercase()
}
