//! Tells from its words alone that a run of gh only reads, so that a script's slice can leave it out.

use super::table;
use crate::shell::Partial;

/// The flags of `gh api` that take a value and leave the request a GET.
const HARMLESS_VALUED: [&str; 7] = ["--jq", "-q", "--template", "-t", "--header", "-H", "--cache"];
const HARMLESS_SWITCHES: [&str; 5] = ["--paginate", "--slurp", "--silent", "--include", "-i"];

/// A header such as `X-HTTP-Method-Override` makes a request another kind.
fn may_set_method(header: Partial) -> bool {
    header.split_once(':').is_none_or(|(name, _)| !name.is_known() || name.to_ascii_lowercase().contains("method"))
}

fn is_get(mut args: &[Partial]) -> bool {
    loop {
        args = match args {
            [] => return true,
            [flag, header, ..] if (*flag == "-H" || *flag == "--header") && may_set_method(*header) => return false,
            [flag, value, rest @ ..] if HARMLESS_VALUED.contains(&flag.as_str()) && *value != Partial::WORDS => rest,
            [flag, rest @ ..] if HARMLESS_SWITCHES.contains(&flag.as_str()) => rest,
            [path, rest @ ..] if !path.starts_with('-') && !path.starts_unknown() && *path != "graphql" => rest,
            _ => return false,
        };
    }
}

/// Whether gh changes nothing with these arguments, on GitHub or here, whatever their holes stand for.
pub fn only_reads(args: &[Partial]) -> bool {
    match args {
        [word, rest @ ..] if *word == "api" => is_get(rest),
        [group, name, ..] => table::command(&[group.as_str(), " ", name].concat())
            .is_some_and(|command| command.kind == table::Kind::Read && command.exceptions.is_empty()),
        [flag] => *flag == "--version",
        [] => false,
    }
}
