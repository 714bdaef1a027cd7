//! Where secrets come from: the variables and files whose names say that they hold one.

use super::names::{ends_with, names_secret};
use super::values::{is_path, is_placeholder};

/// Whether a shell variable's name says that it holds a secret. A bare `KEY` does not.
pub fn is_secret_name(name: &str) -> bool {
    let is_any = |ends: &[&str]| ends.iter().any(|end| ends_with(name, end));
    if ends_with(name, "key") {
        // In small letters, only a key of a secret kind counts.
        return names_secret(&name.to_ascii_lowercase());
    }
    is_any(&["database_url", "_dsn", "connection_string"]) || (names_secret(name) && !is_any(&["page_token"]))
}

/// False for what is no secret under any name: nothing, a boolean, a small number, a path or a placeholder.
pub fn could_be_secret(value: &str) -> bool {
    let is_small_number = value.len() < 5 && value.bytes().all(|byte| byte.is_ascii_digit());
    !is_small_number && !is_placeholder(value) && !is_path(value) && value != super::MASK
}

/// Whether a file's name says that all of its content is secret.
pub fn is_secret_file(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""));
    match extension {
        "example" | "sample" | "template" | "dist" | "pub" | "md" => false,
        "env" | "pem" | "key" | "p12" | "pfx" | "token" | "secret" => true,
        _ if name == ".env" || name.starts_with(".env.") => true,
        "" if matches!(name, ".netrc" | ".npmrc" | ".pypirc" | ".pgpass" | ".envrc") => true,
        "" if ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"].iter().any(|key| name.starts_with(key)) => true,
        "" if folder.ends_with("/run/secrets") => true,
        "" | "txt" | "json" => is_secret_name(stem.trim_start_matches('.')),
        _ => false,
    }
}
