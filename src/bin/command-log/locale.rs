//! The language of the locale, and clap's own words in it.

use command_log::words::{Language, in_english, message};
use regex::Regex;
use std::io::Write;
use std::{env, process::ExitCode};

/// The first of these that has a value decides, as POSIX has it.
const VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];
/// What stands in a sentence's blanks, which is how a regex's replacement names its groups.
const BLANKS: [&str; 2] = ["${1}", "${2}"];

pub fn language() -> Language {
    let locale = VARIABLES.into_iter().filter_map(env::var_os).find(|value| !value.is_empty());
    Language::of_locale(&locale.unwrap_or_default().to_string_lossy())
}

fn claps_sentences() -> Vec<String> {
    let [one, other] = BLANKS;
    let with_blanks = [
        message::clap_more(one),
        message::clap_unknown_argument(one),
        message::clap_unknown_command(one),
        message::clap_as_value(one, other),
        message::clap_no_value(one),
        message::clap_bad_value(one, other),
        message::clap_extra_value(one, other),
        message::clap_repeated(one),
        message::clap_conflict(one, other),
        message::clap_conflicts(one),
    ];
    let plain = [
        message::clap_usage(),
        message::clap_commands(),
        message::clap_arguments(),
        message::clap_options(),
        message::clap_help_command(),
        message::clap_help(),
        message::clap_version(),
        message::clap_default(),
        // Apart, so that a line break between the two is kept.
        message::clap_possible(),
        message::clap_values(),
        message::clap_error(),
        message::clap_tip(),
        message::clap_similar_argument(),
        message::clap_similar_command(),
        message::clap_similar_commands(),
        message::clap_similar_value(),
        message::clap_missing(),
        message::clap_not_number(),
        message::clap_empty_number(),
        message::clap_large_number(),
        message::clap_not_boolean(),
        message::clap_not_utf8(),
    ];
    with_blanks.into_iter().chain(plain.map(String::from)).collect()
}

/// clap has no way to change most of its words, so they are replaced in what it wrote. It may have wrapped them.
fn translated(text: String) -> String {
    in_english(claps_sentences).iter().zip(claps_sentences()).fold(text, |text, (english, ours)| {
        let pattern = regex::escape(english).replace(' ', r"\s+");
        let pattern = BLANKS.iter().fold(pattern, |pattern, blank| pattern.replace(&regex::escape(blank), "(.*?)"));
        Regex::new(&pattern).map_or(text.clone(), |found| found.replace_all(&text, ours).into())
    })
}

/// Prints the help, the version or the error that parsing ended in.
pub fn report(error: &clap::Error) -> ExitCode {
    if Language::current() == Language::English {
        error.exit();
    }
    let text = translated(error.render().ansi().to_string());
    _ = if error.use_stderr() { write!(anstream::stderr(), "{text}") } else { write!(anstream::stdout(), "{text}") };
    ExitCode::from(error.exit_code() as u8)
}
