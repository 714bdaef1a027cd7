//! Compiles the tables and the catalogue of messages in `data/` into Rust, and the secret patterns into an automaton, so that
//! nothing is parsed or built when the guard starts.

#[path = "build/messages.rs"]
mod messages;
#[path = "build/operations.rs"]
mod operations;
#[path = "build/programs.rs"]
mod programs;
#[path = "build/secrets.rs"]
mod secrets;

use std::{env, error::Error, fs, path::PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A table's rows, each padded to `N` columns.
fn rows<const N: usize>(name: &str) -> Result<Vec<[String; N]>> {
    let text = fs::read_to_string(format!("data/{name}.tsv"))?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let row = |line: &str| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default().to_owned())
    };
    Ok(lines.map(row).collect())
}

fn emit(name: &str, content: impl AsRef<[u8]>) -> Result {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), content)?)
}

/// `pull-request` as `PullRequest`.
fn variant(words: &str) -> String {
    words.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// The hook starts for every command, and relocating the tables' pointers took a fifth of its time.
fn link_at_fixed_address() {
    let is = |variable: &str, value: &str| std::env::var(variable).is_ok_and(|given| given == value);
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

fn main() -> Result {
    link_at_fixed_address();
    println!("cargo::rerun-if-changed=data");
    messages::messages()?;
    operations::operations()?;
    programs::programs()?;
    operations::sdk_methods()?;
    secrets::secret_shapes()
}
