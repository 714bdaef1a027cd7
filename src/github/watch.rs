//! What the shell is told to watch for, so that it need know nothing of GitHub.

use crate::shell::Doubt;
use crate::shell::limits::{MAX_BYTES, MAX_DEPTH, MAX_NESTING, Stop};

/// Why the guard cannot tell what a command does.
pub fn reason(doubt: &Doubt) -> String {
    match doubt {
        Doubt::Unread(Stop::Syntax) => "it does not parse as bash".into(),
        Doubt::Unread(Stop::Size) => {
            format!("it is over the limit of {} KiB for a command or script", MAX_BYTES / 1024)
        }
        Doubt::Unread(Stop::Depth) => {
            format!("it is over the limit of {MAX_DEPTH} levels of nested substitutions or shells")
        }
        Doubt::Unread(Stop::Nesting) => {
            format!("it is over the limit of {MAX_NESTING} levels of nested blocks or calls")
        }
        Doubt::Unread(Stop::Work) => "it is over the limit on the work spent reading one command".into(),
        Doubt::UnknownCommand => "it runs text that names gh or GitHub's API, and is not known until then".into(),
        Doubt::EditedScript => {
            "it runs a script that names gh or GitHub's API, and that another program may change first".into()
        }
        Doubt::ForeignCode { language } => {
            format!("its {language} code names GitHub's API and looks as if it sends a write")
        }
    }
}
