//! The command line. Every flag is defined here, once.

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};
use command_log::api::guard::Options;
use command_log::api::view::Format;
use command_log::guard::{ENVIRONMENT, Guard};
use command_log::host::profile;
use command_log::shell::Dialect;
use jiff::{Span, Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};
use std::{env, path::PathBuf};

/// Search the shell commands that Claude Code ran, and check whether one would change GitHub.
#[derive(Parser)]
#[command(
    name = "command-log",
    version,
    after_help = "History is kept in command-log/ under $CLAUDE_CONFIG_DIR, or else ~/.claude."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether a shell command would change GitHub, without running it
    #[command(after_help = "Exit status: 0 pass, 1 ask, 3 deny, 2 error.")]
    Check(Check),
    /// List recorded commands, newest first
    List(List),
    /// Show one recorded command, with the end of its output from Claude Code's transcript
    Show(Show),
    /// List conversations, the latest first, or show one with its commands and the line that resumes it
    Sessions(Sessions),
    /// Show where the time went
    Stats(Selection),
    /// Write recorded commands as JSON Lines, CSV or Markdown, oldest first
    Export(Export),
    /// Add the commands in Claude Code's transcripts to the history
    Import(Import),
    /// Delete chosen records for good, after showing them and asking
    Forget(Forget),
    /// Act as a Claude Code settings hook, reading its JSON on standard input
    Hook(Hook),
    /// Print the hooks to paste into Claude Code's settings.json
    Settings(Hook),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Rules {
    /// Ask before a write to GitHub
    #[arg(long, value_name = "BOOL", default_value = "true", default_missing_value = "true", num_args = 0..=1, require_equals = true, value_parser = BoolishValueParser::new())]
    pub ask_gh_write: std::primitive::bool,
    /// Treat `git push` as a write too
    #[arg(long, value_name = "BOOL", default_value = "false", default_missing_value = "true", num_args = 0..=1, require_equals = true, value_parser = BoolishValueParser::new())]
    pub ask_git_push: std::primitive::bool,
    /// Writes not to ask about, such as "pr comment, issue *"
    #[arg(long, value_name = "RULES")]
    pub allow: Vec<String>,
    /// Writes to refuse outright
    #[arg(long, value_name = "RULES")]
    pub deny: Vec<String>,
}

#[derive(Args)]
pub struct Hook {
    #[command(flatten)]
    pub rules: Rules,
    /// Delete history older than this. 0 keeps everything
    #[arg(long, value_name = "DAYS", default_value_t = 0)]
    pub retention_days: u32,
}

#[derive(Args)]
pub struct Check {
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
    /// Judge a call of this MCP tool, such as mcp__github__merge_pull_request. CMD is then its arguments, as JSON
    #[arg(long, value_name = "NAME", conflicts_with = "words")]
    pub tool: Option<String>,
    /// The shell that would run it [default: $CLAUDE_CODE_SHELL or $SHELL, and else bash]
    #[arg(long, value_name = "SHELL", value_parser = shell, conflicts_with = "tool")]
    pub shell: Option<Dialect>,
    #[command(flatten)]
    pub rules: Rules,
    /// The command, quoted as one argument. Standard input if there is none
    #[arg(value_name = "CMD", conflicts_with = "words")]
    pub command: Option<String>,
    /// The command as separate words, after `--`
    #[arg(value_name = "WORD", last = true)]
    pub words: Vec<String>,
}

#[derive(Args)]
#[group(id = "selection", args = ["failed", "github", "since", "until", "here", "limit", "session", "repo", "regex"])]
pub struct Selection {
    #[command(flatten)]
    pub range: Range,
    /// Only one conversation, by its id or the start of it
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Only commands with a GitHub write to this repository: OWNER/REPO, REPO or its address
    #[arg(long, value_name = "REPO", value_parser = repository)]
    pub repo: Option<String>,
    /// Only where a regular expression matches the command, its description or a write's summary. (?i) ignores case
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    pub regex: Option<regex::Regex>,
}

#[derive(Args)]
pub struct Sessions {
    /// The conversation to show, by its id or the start of it. The flags then choose among its commands
    pub id: Option<String>,
    /// Words that must each be in the title, the first prompt, the folder or the branch
    #[arg(long, value_name = "WORDS")]
    pub search: Option<String>,
    #[command(flatten)]
    pub range: Range,
    /// Print each conversation as a line of JSON
    #[arg(long)]
    pub json: bool,
}

/// The flags that choose conversations as well as commands.
#[derive(Args)]
pub struct Range {
    /// Only commands that failed
    #[arg(long)]
    pub failed: bool,
    /// Only GitHub writes
    #[arg(long)]
    pub github: bool,
    /// Only since a time: 90m, 2h, 7d, "1 week", today, yesterday, 2027-01-02 or "2027-01-02 15:00"
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    pub since: Option<Timestamp>,
    /// Only before a time, given as for --since. A date means the start of that day
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    pub until: Option<Timestamp>,
    /// Only commands run in this folder or below it
    #[arg(long)]
    pub here: bool,
    /// Only the newest N
    #[arg(long, short = 'n', value_name = "N")]
    pub limit: Option<usize>,
}

#[derive(Args)]
pub struct List {
    /// Words that must each be in the command, its description or a write's summary, in any letter case
    pub text: Vec<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// Print whole records as JSON Lines
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Export {
    /// jsonl, csv or md
    #[arg(value_parser = format)]
    pub format: Format,
    /// A new file to write. Standard output if there is none
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct Show {
    /// The command's id, or its end, as `list` prints it
    pub id: String,
    /// Print the record as JSON, with the output in `output`
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Import {
    /// Transcripts, or folders of them. All of Claude Code's if there is none
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only since a time, as for `list`
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    pub since: Option<Timestamp>,
    /// Also bring back the commands from before a `/command-log clear`
    #[arg(long)]
    pub cleared: bool,
    /// Count what would be imported, and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Forget {
    /// The commands' ids, or their ends, as `list` prints them
    #[arg(value_name = "ID", conflicts_with_all = ["text", "selection"], required_unless_present_any = ["text", "selection"])]
    pub ids: Vec<String>,
    /// Only commands with each of these words, as `list WORDS` finds them
    #[arg(long, value_name = "WORDS", value_parser = words)]
    pub text: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// Do not ask
    #[arg(long, short = 'y')]
    pub yes: bool,
}

/// An empty variable in a script must not choose the whole history.
fn words(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("expected at least one word") } else { Ok(text.into()) }
}

fn format(name: &str) -> Result<Format, &'static str> {
    command_log::view::export::format_named(name.trim()).ok_or("the formats are jsonl, csv and md")
}

fn shell(name: &str) -> Result<Dialect, &'static str> {
    match name.rsplit('/').next() {
        Some("bash" | "sh" | "zsh") => Ok(Dialect::of(name)),
        _ => Err("the shells are bash, sh and zsh"),
    }
}

fn repository(text: &str) -> Result<String, &'static str> {
    let text = text.trim().trim_end_matches('/').trim_end_matches(".git");
    let path = match text.split_once("://") {
        Some((_, address)) => address.split_once('/').unwrap_or_default().1,
        None => text.split_once(':').map_or(text, |(_, path)| path),
    };
    let mut parts = Vec::from_iter(path.split('/'));
    // No owner has a dot in their name, so this is a host.
    if parts.len() > 2 && parts[0].contains('.') {
        parts.remove(0);
    }
    parts.truncate(2);
    let is_name =
        |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    parts.iter().all(is_name).then(|| parts.join("/")).ok_or("expected a repository such as acme/app")
}

fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let (text, now) = (text.trim().to_ascii_lowercase(), ZonedDateTime::now());
    let time = match text.as_str() {
        "today" => now.start_of_day(),
        "yesterday" => now.yesterday().and_then(|day| day.start_of_day()),
        _ => (text.parse::<Span>().and_then(|span| now.checked_sub(span.abs())))
            .or_else(|_| text.parse::<Timestamp>().map(|time| time.to_zoned_datetime(TimeZone::UTC)))
            .or_else(|_| text.parse::<DateTime>().and_then(|time| time.to_zoned_datetime(TimeZone::system()))),
    };
    time.map(|time| time.timestamp()).map_err(|_| "expected a span such as 2h or 7d, or a date such as 2027-01-02")
}

impl Rules {
    pub fn guard(&self) -> Guard {
        let options = Options {
            ask_gh_write: self.ask_gh_write,
            ask_git_push: self.ask_git_push,
            allow: self.allow.join(","),
            deny: self.deny.join(","),
        };
        let environment = ENVIRONMENT
            .iter()
            .chain(&profile::ENVIRONMENT)
            .filter_map(|name| Some((String::from(*name), env::var(name).ok()?)));
        Guard::new(options, String::new(), environment.collect())
    }
}
