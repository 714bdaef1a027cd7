//! The command line. Every flag is defined here, once, and its help is in the catalogue.

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};
use command_log::api::guard::Options;
use command_log::api::view::Format;
use command_log::guard::{ENVIRONMENT, Guard};
use command_log::host::profile;
use command_log::shell::Dialect;
use command_log::words::message;
use jiff::{Span, Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};
use std::{env, path::PathBuf};

#[derive(Parser)]
#[command(
    name = "command-log",
    version,
    about = message::help_about(),
    after_help = message::help_history()
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// The hook starts for every command, so a subcommand's flags are built only once it is chosen.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(after_help = message::help_exit_status(), about = message::help_check())]
    Check(Check),
    #[command(about = message::help_list())]
    List(List),
    #[command(about = message::help_show())]
    Show(Show),
    #[command(about = message::help_sessions())]
    Sessions(Sessions),
    #[command(about = message::help_stats())]
    Stats(Selection),
    #[command(about = message::help_export())]
    Export(Export),
    #[command(about = message::help_import())]
    Import(Import),
    #[command(about = message::help_forget())]
    Forget(Forget),
    #[command(about = message::help_hook())]
    Hook(Hook),
    #[command(about = message::help_settings())]
    Settings(Hook),
    #[command(about = message::help_completions())]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Rules {
    #[arg(help = message::help_rules_ask_gh_write())]
    #[arg(long, value_name = "BOOL", default_value = "true", default_missing_value = "true", num_args = 0..=1, require_equals = true, value_parser = BoolishValueParser::new())]
    pub ask_gh_write: std::primitive::bool,
    #[arg(help = message::help_rules_ask_git_push())]
    #[arg(long, value_name = "BOOL", default_value = "false", default_missing_value = "true", num_args = 0..=1, require_equals = true, value_parser = BoolishValueParser::new())]
    pub ask_git_push: std::primitive::bool,
    #[arg(long, value_name = "RULES", help = message::help_rules_allow())]
    pub allow: Vec<String>,
    #[arg(long, value_name = "RULES", help = message::help_rules_deny())]
    pub deny: Vec<String>,
}

#[derive(Args)]
pub struct Hook {
    #[command(flatten)]
    pub rules: Rules,
    #[arg(long, value_name = "DAYS", default_value_t = 0, help = message::help_hook_retention_days())]
    pub retention_days: u32,
}

#[derive(Args)]
pub struct Check {
    #[arg(long, help = message::help_check_json())]
    pub json: bool,
    #[arg(long, value_name = "NAME", conflicts_with = "words", help = message::help_check_tool())]
    pub tool: Option<String>,
    #[arg(help = message::help_check_shell())]
    #[arg(long, value_name = "SHELL", value_parser = shell, conflicts_with = "tool")]
    pub shell: Option<Dialect>,
    #[command(flatten)]
    pub rules: Rules,
    #[arg(value_name = "CMD", conflicts_with = "words", help = message::help_check_command())]
    pub command: Option<String>,
    #[arg(value_name = "WORD", last = true, help = message::help_check_words())]
    pub words: Vec<String>,
}

#[derive(Args)]
#[group(id = "selection", args = ["failed", "github", "since", "until", "here", "limit", "session", "repo", "regex"])]
pub struct Selection {
    #[command(flatten)]
    pub range: Range,
    #[arg(long, value_name = "ID", help = message::help_selection_session())]
    pub session: Option<String>,
    #[arg(long, value_name = "REPO", value_parser = repository, help = message::help_selection_repo())]
    pub repo: Option<String>,
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true, help = message::help_selection_regex())]
    pub regex: Option<regex::Regex>,
}

#[derive(Args)]
pub struct Sessions {
    #[arg(help = message::help_sessions_id())]
    pub id: Option<String>,
    #[arg(long, value_name = "WORDS", help = message::help_sessions_search())]
    pub search: Option<String>,
    #[command(flatten)]
    pub range: Range,
    #[arg(long, help = message::help_sessions_json())]
    pub json: bool,
}

// The flags that choose conversations as well as commands.
#[derive(Args)]
pub struct Range {
    #[arg(long, help = message::help_range_failed())]
    pub failed: bool,
    #[arg(long, help = message::help_range_github())]
    pub github: bool,
    #[arg(long, value_name = "WHEN", value_parser = moment, help = message::help_range_since())]
    pub since: Option<Timestamp>,
    #[arg(long, value_name = "WHEN", value_parser = moment, help = message::help_range_until())]
    pub until: Option<Timestamp>,
    #[arg(long, help = message::help_range_here())]
    pub here: bool,
    #[arg(long, short = 'n', value_name = "N", help = message::help_range_limit())]
    pub limit: Option<usize>,
}

#[derive(Args)]
pub struct List {
    #[arg(help = message::help_list_text())]
    pub text: Vec<String>,
    #[command(flatten)]
    pub selection: Selection,
    #[arg(long, help = message::help_list_json())]
    pub json: bool,
}

#[derive(Args)]
pub struct Export {
    #[arg(value_parser = format, help = message::help_export_format())]
    pub format: Format,
    #[arg(help = message::help_export_path())]
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct Show {
    #[arg(help = message::help_show_id())]
    pub id: String,
    #[arg(long, help = message::help_show_json())]
    pub json: bool,
}

#[derive(Args)]
pub struct Import {
    #[arg(value_name = "PATH", help = message::help_import_paths())]
    pub paths: Vec<PathBuf>,
    #[arg(long, value_name = "WHEN", value_parser = moment, help = message::help_import_since())]
    pub since: Option<Timestamp>,
    #[arg(long, help = message::help_import_cleared())]
    pub cleared: bool,
    #[arg(long, help = message::help_import_dry_run())]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Forget {
    #[arg(help = message::help_forget_ids())]
    #[arg(value_name = "ID", conflicts_with_all = ["text", "selection"], required_unless_present_any = ["text", "selection"])]
    pub ids: Vec<String>,
    #[arg(long, value_name = "WORDS", value_parser = words, help = message::help_forget_text())]
    pub text: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    #[arg(long, short = 'y', help = message::help_forget_yes())]
    pub yes: bool,
}

/// An empty variable in a script must not choose the whole history.
fn words(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err(message::expected_word()) } else { Ok(text.into()) }
}

fn format(name: &str) -> Result<Format, &'static str> {
    command_log::view::export::format_named(name.trim()).ok_or(message::expected_format())
}

fn shell(name: &str) -> Result<Dialect, &'static str> {
    match name.rsplit('/').next() {
        Some("bash" | "sh" | "zsh") => Ok(Dialect::of(name)),
        _ => Err(message::expected_shell()),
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
    parts.iter().all(is_name).then(|| parts.join("/")).ok_or(message::expected_repository())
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
    time.map(|time| time.timestamp()).map_err(|_| message::expected_time())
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
