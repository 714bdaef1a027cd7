//! Where secrets come from: the variables and files whose names say that they hold one.

use super::looks::{Look, is_path, is_placeholder, look};
use super::names::{self, Noun, ends_with};

/// Whether a shell variable's name says that it holds a secret. A bare `KEY` does not.
pub fn is_secret_name(name: &str) -> bool {
    let bytes = name.as_bytes();
    let Some(name) = names::read(bytes) else {
        return ["database_url", "connection_string"].iter().any(|end| ends_with(bytes, end));
    };
    let is_qualified = !names::split_last(bytes).0.is_empty();
    match name.noun {
        Noun::Password | Noun::Token => name.least == Look::Plain,
        // `STRIPE_KEY` and `BUILD_KEY` cannot be told apart, and a needless warning costs less than a leak.
        Noun::Key | Noun::Short => is_qualified && name.least == Look::Plain,
        Noun::Vague => ends_with(bytes, "_dsn"),
        Noun::Value => false,
    }
}

/// False for what is no secret under any name: nothing, a boolean, a small number, a placeholder, or a path
/// or an address with no password in it.
pub fn could_be_secret(value: &str) -> bool {
    let is_small_number = value.len() < 5 && value.bytes().all(|byte| byte.is_ascii_digit());
    !is_small_number && !is_placeholder(value) && (!is_path(value) || !super::values(value).is_empty())
}

/// Whether a value with no telling name is a secret, given that it is kept among secrets.
pub fn looks_secret(value: &str) -> bool {
    let is_name_or_version = value.len() < 8 || value.contains(['.', '-', '_']);
    could_be_secret(value) && look(value) >= if is_name_or_version { Look::Digest } else { Look::Numbered }
}

/// Whether a file's name says that all of its content is secret.
pub fn is_secret_file(path: &str) -> bool {
    let path = path.trim_end_matches('*');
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
