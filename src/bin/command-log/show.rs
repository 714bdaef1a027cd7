//! `show`: one record, with the end of its output.

use crate::args::Show;
use crate::disk::History;
use crate::stored;
use crate::terminal::{Terminal, utc_offset_minutes};
use anyhow::Result;
use command_log::api::journal::{Look, Seen, Slice};
use command_log::api::view::Frame;
use command_log::host::transcript::{OutputSearch, Reach};
use command_log::journal::{Output, Record, layout};
use command_log::view::{self, detail, export};
use command_log::words::in_english;
use jiff::Timestamp;
use memchr::memmem;
use serde_json::json;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

fn lines(slice: &Slice) -> Option<Vec<String>> {
    let (mut file, mut text) = (File::open(&slice.path).ok()?, Vec::with_capacity(slice.length as usize));
    file.seek(SeekFrom::Start(slice.offset as u64)).ok()?;
    file.take(slice.length.into()).read_to_end(&mut text).ok()?;
    let needles: Vec<_> = slice.needles.iter().map(memmem::Finder::new).collect();
    let lines = layout::lines(&text).map(|line| &text[line]);
    let wanted = lines.filter(|line| needles.iter().all(|needle| needle.find(line).is_some()));
    Some(wanted.map(|line| String::from_utf8_lossy(line).into()).collect())
}

/// Only a regular file has a size, so a pipe or a device is never opened.
fn see(look: &Look) -> Option<Seen> {
    match look {
        Look::Names(path) => stored::names(Path::new(path)).ok().map(Seen::Texts),
        Look::Size(path) => {
            fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| Seen::Size(file.len() as f64))
        }
        Look::Lines(slice) => lines(slice).map(Seen::Texts),
    }
}

fn output(history: &History, record: &Record) -> Output {
    let mut search = OutputSearch::new(&history.host_folder().to_string_lossy(), record, Reach::WHOLE);
    while let Some(look) = search.next_look() {
        search.saw(see(&look).unwrap_or(Seen::Nothing));
    }
    search.output().cloned().unwrap_or_default()
}

pub fn show(args: &Show, out: &mut dyn Write) -> Result<()> {
    let (history, terminal) = (History::locate()?, Terminal::detect());
    for record in stored::records_named(&history.root, std::slice::from_ref(&args.id))? {
        let output = output(&history, &record);
        if args.json {
            let tail = Some(output.tail.as_str()).filter(|tail| !tail.is_empty() || output.gap.is_none());
            let note = in_english(|| view::output::note(&output));
            let (line, more) = (export::json_line(&record), json!({ "output": tail, "output_note": note }));
            writeln!(out, "{},{}", &line[..line.len() - "}\n".len()], &more.to_string()["{".len()..])?;
            continue;
        }
        let frame = Frame {
            columns: terminal.row_columns() as u32,
            rows: 0,
            is_focused: false,
            now: Timestamp::now().as_millisecond() as f64,
            utc_offset_minutes: utc_offset_minutes(record.start_ms),
        };
        detail::lines(&record, Some(&output), frame).iter().try_for_each(|line| terminal.line(line, out))?;
    }
    Ok(())
}
