//! `sessions`: the list of conversations, and one of them with its commands.

use crate::args::Sessions;
use crate::disk::History;
use crate::progress::Meter;
use crate::query::{self, offset_at};
use crate::terminal::Terminal;
use anyhow::{Result, bail};
use command_log::api::view::Tone;
use command_log::journal::{Conversation, Conversations, Filter, Progress, ReadFaults, Record, Scan};
use command_log::view::{row, sessions, span};
use command_log::words::message;
use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Hands each matching conversation to `take`, the latest first, and answers with how many there were.
fn each(filter: Filter, limit: Option<usize>, mut take: impl FnMut(Conversation) -> io::Result<()>) -> Result<usize> {
    let (mut history, mut all, mut meter) = (History::locate()?, Conversations::new(filter), Meter::start());
    let (mut count, mut faults) = (0, ReadFaults::default());
    while limit.is_none_or(|limit| count < limit) {
        match all.step(&mut history, &mut faults) {
            Ok(Progress::Found(conversation)) => {
                meter.stop();
                take(*conversation)?;
                count += 1;
            }
            Ok(Progress::Worked(_)) => meter.show(all.percent_done()),
            Ok(Progress::Done) | Err(_) => break,
        }
    }
    meter.stop();
    history.report(faults).map(|()| count)
}

fn to_json(conversation: &Conversation) -> Value {
    let Conversation { id, outline, about } = conversation;
    let known = |text: &str| Some(String::from(text)).filter(|text| !text.is_empty());
    json!({
        "session": id,
        "title": known(about.heading()),
        "folder": conversation.folder(),
        "branch": known(&about.branch),
        "first_ms": outline.first_ms,
        "last_ms": outline.last_ms,
        "commands": outline.counts.commands,
        "failed": outline.counts.failed,
        "writes": outline.counts.writes,
        "resume": sessions::resume_line(conversation),
    })
}

pub fn run(args: &Sessions, out: &mut dyn Write) -> Result<()> {
    let (terminal, zone) = (Terminal::detect(), TimeZone::system());
    let describe = |conversation: &Conversation, out: &mut dyn Write| {
        if args.json {
            return writeln!(out, "{}", to_json(conversation));
        }
        let offset = offset_at(&zone, conversation.outline.first_ms);
        sessions::in_text(conversation, terminal.row_columns(), offset)
            .iter()
            .try_for_each(|line| terminal.line(line, out))
    };
    let filter = Filter { text: args.search.clone().unwrap_or_default(), ..query::filter(&args.range)? };
    let Some(id) = args.id.as_deref().map(str::trim) else {
        if each(filter, args.range.limit, |conversation| describe(&conversation, out))? == 0
            && terminal.columns.is_some()
        {
            eprintln!("{}", message::no_conversations_in(History::locate()?.root.display()));
        }
        return Ok(());
    };
    let mut found = Vec::new();
    each(Filter { session: Some(id.to_ascii_lowercase()), ..Filter::default() }, None, |conversation| {
        found.push(conversation);
        Ok(())
    })?;
    let conversation = match (found.iter().find(|one| one.id == id), &found[..]) {
        (Some(one), _) | (_, [one]) => one,
        (_, []) => bail!(message::no_such_conversation(id)),
        _ => bail!(message::several_conversations(id)),
    };
    describe(conversation, out)?;
    if args.json {
        return Ok(());
    }
    terminal.line(&[span(["  ", &sessions::resume_line(conversation), "\n"].concat(), Tone::Plain)], out)?;
    let (own, now) = (conversation.filter(), Timestamp::now().as_millisecond());
    let scan = Scan::new(Filter { session: own.session, since_ms: filter.since_ms.max(own.since_ms), ..filter });
    let is_own = |record: &Record| record.session == conversation.id;
    query::each_where(scan, args.range.limit, is_own, |record| {
        terminal.line(&row::in_text(&record, terminal.row_columns(), now, offset_at(&zone, record.start_ms)), out)
    })
    .map(drop)
}
