//! Standard output as a terminal: its width and its colours.

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use command_log::api::view::{Span, Tone};
use jiff::{Timestamp, tz::TimeZone};
use std::io::{self, Write};

/// Where output is no terminal, a command is cut only past this.
const PIPE_COLUMNS: usize = 4096;

pub struct Terminal {
    pub columns: Option<usize>,
    has_colour: bool,
}

pub fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// How far this machine's clocks were from UTC at a time.
pub fn utc_offset_minutes(ms: i64) -> i32 {
    TimeZone::system().to_offset(Timestamp::from_millisecond(ms).unwrap_or_default()).seconds() / 60
}

impl Terminal {
    pub fn detect() -> Self {
        let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        Self { columns, has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never }
    }

    pub fn row_columns(&self) -> usize {
        self.columns.unwrap_or(PIPE_COLUMNS)
    }

    pub fn line(&self, spans: &[Span], out: &mut dyn Write) -> io::Result<()> {
        for Span { text, tone } in spans {
            let style = match tone {
                _ if !self.has_colour => Style::new(),
                Tone::Plain | Tone::Link => Style::new(),
                Tone::Dim => Style::new().dimmed(),
                Tone::Strong => Style::new().bold(),
                Tone::Good => AnsiColor::Green.on_default(),
                Tone::Bad => AnsiColor::Red.on_default(),
                Tone::Busy => AnsiColor::Cyan.on_default(),
                Tone::Github => AnsiColor::Magenta.on_default().bold(),
            };
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)
    }
}
