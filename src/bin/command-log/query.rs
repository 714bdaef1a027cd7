//! `list`, `stats` and `export`.

use crate::args::{Export, List, Range, Selection};
use crate::disk::{self, History};
use crate::progress::Meter;
use crate::terminal::Terminal;
use anyhow::{Context, Result};
use command_log::api::view::{Format, Tone};
use command_log::journal::{Filter, Progress, ReadFaults, Record, Rollup, Scan, Source, Stats, layout};
use command_log::view::{self, export, row, sessions, span};
use command_log::words::message;
use jiff::{Timestamp, tz::TimeZone};
use std::io::{self, Write};

pub fn filter(range: &Range) -> Result<Filter> {
    let here = range.here.then(std::env::current_dir).transpose().context(message::no_folder())?;
    Ok(Filter {
        folder: here.map(|folder| command_log::secrets::mask(&folder.to_string_lossy()).into()),
        since_ms: range.since.map(Timestamp::as_millisecond),
        until_ms: range.until.map(Timestamp::as_millisecond),
        is_failed: range.failed,
        is_github: range.github,
        ..Filter::default()
    })
}

impl Selection {
    /// All of it but the regular expression, which the core leaves out to keep the wasm small.
    pub fn filter(&self, text: String) -> Result<Filter> {
        let session = self.session.as_ref().map(|id| id.trim().into());
        Ok(Filter { session, repository: self.repo.clone(), text, ..filter(&self.range)? })
    }

    /// Hands each record that `scan` finds and that is selected to `take`, and answers with how many there were.
    pub fn each(&self, scan: Scan, take: impl FnMut(Record) -> io::Result<()>) -> Result<usize> {
        let is_match = |record: &Record| {
            self.regex.as_ref().is_none_or(|regex| record.searched_texts().iter().any(|text| regex.is_match(text)))
        };
        each_where(scan, self.range.limit, is_match, take)
    }
}

/// The time zone's distance from UTC at some moment, in minutes.
pub fn offset_at(zone: &TimeZone, ms: i64) -> i32 {
    zone.to_offset(Timestamp::from_millisecond(ms).unwrap_or_default()).seconds() / 60
}

/// Hands each matching record to `take`, newest first, and answers with how many there were.
pub fn each_where(
    mut scan: Scan,
    limit: Option<usize>,
    is_match: impl Fn(&Record) -> bool,
    mut take: impl FnMut(Record) -> io::Result<()>,
) -> Result<usize> {
    let (mut history, mut meter) = (History::locate()?, Meter::start());
    let mut count = 0;
    while limit.is_none_or(|limit| count < limit) {
        match scan.step(&mut history) {
            Ok(Progress::Found(record)) if is_match(&record) => {
                if scan.is_for_showing {
                    meter.stop();
                }
                take(*record)?;
                count += 1;
            }
            Ok(Progress::Found(_)) => {}
            Ok(Progress::Worked(_)) => meter.show(scan.percent_done()),
            Ok(Progress::Done) | Err(_) => break,
        }
    }
    meter.stop();
    history.report(scan.faults).map(|()| count)
}

pub fn list(args: &List, out: &mut dyn Write) -> Result<()> {
    let (terminal, zone, now) = (Terminal::detect(), TimeZone::system(), Timestamp::now().as_millisecond());
    // A program that reads the list gets one line for each command, and no heading.
    let heading_columns = terminal.columns.filter(|_| args.selection.session.is_none());
    let (mut history, mut last_session) = (History::locate()?, None);
    let mut changing = Vec::new();
    let count = args.selection.each(Scan::new(args.selection.filter(args.text.join(" "))?), |record| {
        if args.json {
            return out.write_all(export::json_line(&record).as_bytes());
        } else if args.selection.range.github {
            changing.push(record);
            return Ok(());
        }
        if let Some(columns) = heading_columns.filter(|_| last_session.as_ref() != Some(&record.session)) {
            let about = history.about(&record.session, &record.folder).unwrap_or_default();
            terminal.line(&[span(sessions::heading(&record, &about, columns), Tone::Dim)], out)?;
            last_session = Some(record.session.clone());
        }
        let offset = offset_at(&zone, record.start_ms);
        terminal.line(&row::in_text(&record, terminal.row_columns(), now, offset), out)
    })?;
    view::changes::lines(&changing, terminal.row_columns()).iter().try_for_each(|line| terminal.line(line, out))?;
    if count == 0 && terminal.columns.is_some() {
        eprintln!("{}", message::no_commands_in(History::locate()?.root.display()));
    }
    Ok(())
}

fn add_up(selection: &Selection) -> Result<Stats> {
    let (mut stats, filter) = (Stats::default(), selection.filter(String::new())?);
    // A session may be only the start of an id, which summaries do not answer for.
    let is_plain = selection.session.is_none() && selection.regex.is_none() && selection.range.limit.is_none();
    if let Some(mut rollup) = Rollup::for_stats(&filter).filter(|_| is_plain) {
        let (mut history, mut faults, mut meter) = (History::locate()?, ReadFaults::default(), Meter::start());
        while let Ok(Some(_)) = stats.roll_up(&mut rollup, &filter, &mut history, &mut faults) {
            meter.show(rollup.percent_done());
        }
        meter.stop();
        return history.report(faults).map(|()| stats);
    }
    let mut scan = Scan::new(filter);
    // A search must not find what is masked.
    scan.is_for_showing = selection.regex.is_some();
    selection.each(scan, |record| {
        stats.add(&record);
        Ok(())
    })?;
    Ok(stats)
}

pub fn stats(selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let stats = add_up(selection)?;
    let terminal = Terminal::detect();
    Ok(view::stats::lines(&stats, terminal.columns.unwrap_or(100))
        .iter()
        .try_for_each(|line| terminal.line(line, out))?)
}

/// The filter as one for each day, the earliest first, so that only a day is held in memory to be reversed.
fn by_day(whole: &Filter) -> Result<Vec<Filter>> {
    let days = History::locate()?.list("").unwrap_or_default().days();
    let starts = Vec::from_iter(days.iter().filter_map(|day| layout::start_of(day)));
    let day = |start: i64| Filter {
        since_ms: whole.since_ms.max(Some(start)),
        until_ms: Some(whole.until_ms.unwrap_or(i64::MAX).min(start + layout::DAY_MS)),
        ..whole.clone()
    };
    Ok(if starts.is_empty() { vec![whole.clone()] } else { starts.into_iter().map(day).collect() })
}

fn export_to(args: &Export, out: &mut dyn Write) -> Result<()> {
    let whole = args.selection.filter(String::new())?;
    let filters =
        if args.format == Format::Md || args.selection.range.limit.is_some() { vec![whole] } else { by_day(&whole)? };
    for (index, filter) in filters.into_iter().enumerate() {
        let mut records = Vec::new();
        args.selection.each(Scan::new(filter), |record| {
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
