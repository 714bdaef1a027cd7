//! Sets the parser against `bash -n` and `zsh -n` on real scripts: `cargo run --example compare-bash -- FOLDER…`.
//!
//! No script is run. Exits 1 if the parser refuses a script that its shell accepts, and 2 for an error.

use bumpalo::Bump;
use command_log::shell::limits::Budget;
use command_log::shell::syntax::{Dialect, parse_as, tree::Node};
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    BothAccept,
    BothRefuse,
    OnlyShellAccepts,
    OnlyShellRefuses,
    OverLimit,
}

impl Outcome {
    fn label(self) -> &'static str {
        match self {
            Self::BothAccept => "both accept",
            Self::BothRefuse => "both refuse",
            Self::OnlyShellAccepts => "only the shell accepts",
            Self::OnlyShellRefuses => "only the shell refuses",
            Self::OverLimit => "over a limit",
        }
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("compare-bash: {error}");
        ExitCode::from(2)
    })
}

fn run() -> io::Result<ExitCode> {
    let mut scripts = Vec::new();
    for folder in env::args_os().skip(1) {
        find_scripts(Path::new(&folder), &mut scripts)?;
    }
    if scripts.is_empty() {
        return Err(io::Error::other("no scripts found. Usage: compare-bash FOLDER…"));
    }
    scripts.sort();
    let (mut seen, mut totals) = (HashSet::new(), BTreeMap::<Outcome, usize>::new());
    for path in scripts {
        let bytes = fs::read(&path).map_err(about(&path))?;
        if seen.contains(&bytes) {
            continue;
        }
        let (outcome, reason) = compare(&path, &String::from_utf8_lossy(&bytes))?;
        if !matches!(outcome, Outcome::BothAccept | Outcome::BothRefuse) {
            println!("{}: {}: {reason}", path.display(), outcome.label());
        }
        *totals.entry(outcome).or_default() += 1;
        seen.insert(bytes);
    }
    println!("{:>6} distinct scripts", seen.len());
    for (outcome, count) in &totals {
        println!("{count:>6} {}", outcome.label());
    }
    Ok(ExitCode::from(u8::from(totals.contains_key(&Outcome::OnlyShellAccepts))))
}

/// How the two readings of a script compare, and the reason for a refusal.
fn compare(path: &Path, text: &str) -> io::Result<(Outcome, String)> {
    let dialect = dialect(path)?.unwrap_or_default();
    let is_accepted = match parse_as(dialect, &Bump::new(), text, 0, &mut Budget::default()) {
        Ok(parsed) => !matches!(parsed.tree, Node::Broken { .. }),
        Err(limit) => return Ok((Outcome::OverLimit, format!("{limit:?}"))),
    };
    let mut shell = Command::new(dialect.name());
    let options: &[&str] = if dialect == Dialect::Zsh { &["-f"] } else { &["-O", "extglob"] };
    shell.args(options).args(["-n", "--"]).arg(path).env_remove("BASH_ENV").stdin(Stdio::null());
    let checked = shell.output().map_err(about(Path::new(dialect.name())))?;
    let complaint = String::from_utf8_lossy(&checked.stderr).lines().next().unwrap_or_default().to_owned();
    Ok(match (checked.status.success(), is_accepted) {
        (true, true) => (Outcome::BothAccept, String::new()),
        (true, false) => (Outcome::OnlyShellAccepts, "the parser finds a syntax error".to_owned()),
        (false, true) => (Outcome::OnlyShellRefuses, complaint),
        (false, false) => (Outcome::BothRefuse, complaint),
    })
}

/// Links are not followed, so the walk ends.
fn find_scripts(folder: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder).map_err(about(folder))? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        if kind.is_dir() {
            find_scripts(&path, scripts)?;
        } else if kind.is_file() && dialect(&path).map_err(about(&path))?.is_some() {
            scripts.push(path);
        }
    }
    Ok(())
}

/// The dialect of a script, by its `#!` line or else its name. Nothing for any other file.
fn dialect(path: &Path) -> io::Result<Option<Dialect>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(128).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let interpreter = start.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    let mut names =
        interpreter.split(['/', ' ', '\t']).chain(path.extension().and_then(|extension| extension.to_str()));
    Ok(names.find(|name| matches!(*name, "sh" | "bash" | "dash" | "zsh" | "zsh-theme")).map(Dialect::of))
}

/// Puts a path in front of an error.
fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", path.display()))
}
