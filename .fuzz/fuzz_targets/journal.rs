//! Any history file can be counted, listed, opened, added up and exported, and draws no control character.
#![no_main]

use command_log::api::journal::{Conversation, Job};
use command_log::api::view::{Frame, Line, PaneAction};
use command_log::journal::Entry;
use command_log::session::Session;

fn work(session: &mut Session, text: &str) {
    while let Some(job) = session.next_job() {
        match job {
            Job::ListFolders(paths) => {
                for path in paths {
                    let name = if path.is_empty() { "2027-01-02" } else { "one_a_1.jsonl" };
                    session.recorder.cache.listed(path, Entry::spelled(name, text.len() as u64, 0));
                }
            }
            Job::ReadTitles(all) => {
                all.into_iter().for_each(|titled| session.recorder.cache.loaded(titled.path, Some(text.into())));
            }
            Job::ReadFiles(paths) => {
                paths.into_iter().for_each(|path| session.recorder.cache.loaded(path, Some(text.into())));
            }
            _ => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = Session::default();
    let (writer, project, home) = Default::default();
    session.begin(Conversation { writer, session: "one".into(), project, home, now: 0.0 });
    session.parse("", 0);
    for action in [
        PaneAction::Down,
        PaneAction::Row(0),
        PaneAction::End,
        PaneAction::Back,
        PaneAction::Github,
        PaneAction::Scope,
        PaneAction::Stats,
    ] {
        work(&mut session, text);
        let frame =
            Frame { columns: text.len() as u32 % 90, rows: 12, is_focused: true, now: 0.0, utc_offset_minutes: 0 };
        for line in session.draw(frame).lines {
            let Line::Cells(cells) = line else { continue };
            assert!(!cells.iter().flat_map(|cell| &cell.spans).any(|span| span.text.contains(char::is_control)));
        }
        session.pane.act(action);
    }
    for format in ["export jsonl", "export csv", "export md"] {
        session.parse(format, 0);
        work(&mut session, text);
        session.next_export();
    }
});
