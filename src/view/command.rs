//! The words after `/command-log`.

use super::pane::Page;
use super::{export, time};
use crate::api::view::{Choice, Clearing, Format, Question, Request};
use crate::words::message;

#[derive(Debug)]
pub enum Command {
    Show(Page),
    Export(Format, String),
    Other(Request),
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Text without the quotes that a person may put around all of it.
fn unquoted(text: &str) -> &str {
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote));
    inside('"').or(inside('\'')).or(inside('`')).unwrap_or(text)
}

/// The folders from which a typed path is taken.
#[derive(Debug, Default)]
pub struct Folders {
    pub home: String,
    pub project: String,
}

impl Folders {
    /// The host would take a relative path from wherever the agent last went, so it is given a full one.
    fn full_path(&self, path: &str) -> String {
        let (base, rest) = match path.as_bytes() {
            [b'~', b'/' | b'\\', ..] => (&self.home, &path[2..]),
            [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..] => return path.into(),
            [b'.', b'/' | b'\\', ..] => (&self.project, &path[2..]),
            _ => (&self.project, path),
        };
        if base.is_empty() {
            return path.into();
        }
        let separator = if base.contains('/') { '/' } else { '\\' };
        format!("{}{separator}{rest}", base.trim_end_matches(separator))
    }
}

fn export_request(args: &str, folders: &Folders, now_ms: i64) -> Option<Command> {
    let (name, path) = first_word(args);
    let format = export::format_named(name)?;
    let stamp = time::utc(now_ms).replace([':', '-'], "");
    let file = format!("command-log-{stamp}.{}", export::FORMATS[format as usize].0);
    let path = match unquoted(path) {
        "" => file,
        folder @ ("~" | "." | "..") => format!("{folder}/{file}"),
        folder if folder.ends_with(['/', '\\']) => format!("{folder}{file}"),
        path => path.into(),
    };
    Some(Command::Export(format, folders.full_path(&path)))
}

fn usage(cause: &str) -> Request {
    Request::Usage([cause, message::usage()].join("\n").trim_start().into())
}

pub fn parse(args: &str, folders: &Folders, now_ms: i64) -> Command {
    let (word, rest) = first_word(args);
    Command::Other(match (word.to_ascii_lowercase().as_str(), rest) {
        ("", _) => return Command::Show(Page::All),
        ("failed", "") => return Command::Show(Page::Failed),
        ("github", "") => return Command::Show(Page::Github),
        ("stats", "") => return Command::Show(Page::Stats),
        ("sessions", "") => return Command::Show(Page::Sessions),
        ("off", "") => Request::Close(message::pane_closed().into()),
        ("doctor", "") => Request::Doctor,
        ("check", command) if !command.is_empty() => Request::Check(unquoted(command).into()),
        ("allow", rules) => Request::Allow(rules.into()),
        ("rules", "") => Request::Rules,
        ("revoke", rules) => Request::Revoke(rules.into()),
        ("clear", "") => {
            let text = message::clear_question().into();
            let choices = [
                (Clearing::Nothing, message::clear_nothing()),
                (Clearing::Conversation, message::clear_conversation()),
                (Clearing::All, message::clear_all()),
            ]
            .map(|(clearing, label)| Choice { label: label.into(), clearing });
            Request::Clear(Question { text, choices: choices.into() })
        }
        ("export", _) => {
            return export_request(rest, folders, now_ms)
                .unwrap_or_else(|| Command::Other(usage(message::usage_export())));
        }
        ("help" | "--help" | "-h", _) => usage(""),
        ("check", _) => usage(message::usage_check()),
        _ => usage(&message::usage_unknown(crate::text::line(&crate::secrets::mask(args), 40))),
    })
}
