//! `list`, `stats` and `export`.

use crate::args::{Export, List, Selection};
use crate::disk::{self, History};
use crate::terminal::Terminal;
use anyhow::{Context, Result};
use command_log::api::view::Format;
use command_log::journal::{Filter, Progress, Record, Scan, Source, Stats, layout};
use command_log::view::{self, export, messages, row};
use command_log::words::message;
use jiff::{Timestamp, tz::TimeZone};
use std::io::{self, Write};

pub fn filter(selection: &Selection, text: String) -> Result<Filter> {
    let here = selection.here.then(std::env::current_dir).transpose().context(message::no_folder())?;
    Ok(Filter {
        session: selection.session.as_ref().map(|id| id.trim().into()),
        folder: here.map(|folder| command_log::secrets::mask(&folder.to_string_lossy()).into()),
        since_ms: selection.since.map(Timestamp::as_millisecond),
        until_ms: None,
        is_failed: selection.failed,
        is_github: selection.github,
        text,
    })
}

/// Hands each matching record to `take`, newest first, and answers with how many there were.
pub fn each(mut scan: Scan, limit: Option<usize>, mut take: impl FnMut(Record) -> io::Result<()>) -> Result<usize> {
    let mut history = History::locate()?;
    let mut count = 0;
    while limit.is_none_or(|limit| count < limit) {
        match scan.step(&mut history) {
            Ok(Progress::Found(record)) => {
                take(*record)?;
                count += 1;
            }
            Ok(Progress::Worked(_)) => {}
            Ok(Progress::Done) | Err(_) => break,
        }
    }
    messages::read_faults(scan.faults).inspect(|faults| eprintln!("command-log: {faults}"));
    history.fault.map_or(Ok(count), Err)
}

pub fn list(args: &List, out: &mut dyn Write) -> Result<()> {
    let (terminal, zone, now) = (Terminal::detect(), TimeZone::system(), Timestamp::now().as_millisecond());
    let mut changing = Vec::new();
    let count = each(Scan::new(filter(&args.selection, args.text.join(" "))?), args.selection.limit, |record| {
        if args.json {
            return out.write_all(export::json_line(&record).as_bytes());
        } else if args.selection.github {
            changing.push(record);
            return Ok(());
        }
        let offset = zone.to_offset(Timestamp::from_millisecond(record.start_ms).unwrap_or_default()).seconds() / 60;
        terminal.line(&row::in_text(&record, terminal.row_columns(), now, offset), out)
    })?;
    view::changes::lines(&changing, terminal.row_columns()).iter().try_for_each(|line| terminal.line(line, out))?;
    if count == 0 && terminal.columns.is_some() {
        eprintln!("{}", message::no_commands_in(History::locate()?.root.display()));
    }
    Ok(())
}

pub fn stats(selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let mut stats = Stats::default();
    let mut scan = Scan::new(filter(selection, String::new())?);
    scan.is_for_showing = false;
    each(scan, selection.limit, |record| {
        stats.add(&record);
        Ok(())
    })?;
    let terminal = Terminal::detect();
    Ok(view::stats::lines(&stats, terminal.columns.unwrap_or(100))
        .iter()
        .try_for_each(|line| terminal.line(line, out))?)
}

/// The filter as one for each day, the earliest first, so that only a day is held in memory to be reversed.
fn by_day(whole: &Filter) -> Result<Vec<Filter>> {
    let days = History::locate()?.list("").unwrap_or_default();
    let mut starts: Vec<_> =
        days.iter().filter(|day| layout::is_day(&day.name)).filter_map(|day| layout::start_of(&day.name)).collect();
    starts.sort_unstable();
    let day = |start: i64| Filter {
        since_ms: whole.since_ms.max(Some(start)),
        until_ms: Some(start + layout::DAY_MS),
        ..whole.clone()
    };
    Ok(if starts.is_empty() { vec![whole.clone()] } else { starts.into_iter().map(day).collect() })
}

fn export_to(args: &Export, out: &mut dyn Write) -> Result<()> {
    let whole = filter(&args.selection, String::new())?;
    let filters =
        if args.format == Format::Md || args.selection.limit.is_some() { vec![whole] } else { by_day(&whole)? };
    for (index, filter) in filters.into_iter().enumerate() {
        let mut records = Vec::new();
        each(Scan::new(filter), args.selection.limit, |record| {
            records.push(record);
            Ok(())
        })?;
        records.reverse();
        export::write(&records, args.format, index == 0, out)?;
    }
    Ok(out.flush()?)
}

pub fn export(args: &Export, out: &mut dyn Write) -> Result<()> {
    let Some(path) = args.path.as_ref().filter(|path| path.as_os_str() != "-") else { return export_to(args, out) };
    let file = disk::private().create_new(true).open(path).with_context(|| message::cannot_write(path.display()))?;
    export_to(args, &mut io::BufWriter::new(file))
}
