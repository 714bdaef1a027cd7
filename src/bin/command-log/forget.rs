//! `forget`: deletes chosen records from every file that has them. `journal::forgotten` explains how that is safe beside
//! a running mod.

use crate::args::Forget;
use crate::disk::{self, History};
use crate::stored::{self, HOOK_LOCK, is_older, unless_missing};
use crate::terminal::{Terminal, utc_offset_minutes};
use anyhow::{Context, Result, bail, ensure};
use command_log::journal::forgotten::{self, BUSY_MS, Mark};
use command_log::journal::{Record, Scan, layout};
use command_log::view::row;
use command_log::words::message;
use jiff::Timestamp;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// No more of the chosen records are shown than this.
const MAX_SHOWN: usize = 200;
/// A draft is renamed within moments, so one of this age was left by a writer that died.
const STALE_DRAFT: Duration = Duration::from_secs(60);

#[derive(Default)]
struct Chosen {
    marks: HashSet<Mark>,
    shown: Vec<Record>,
}

/// The right to take records out of one history file, until it is dropped.
struct Busy(PathBuf);

impl Busy {
    fn take(path: PathBuf) -> Result<Self> {
        let (longest, began) = (Duration::from_millis(BUSY_MS), Instant::now());
        loop {
            match disk::private().create_new(true).open(&path) {
                Ok(_) => return Ok(Self(path)),
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => bail!(error),
                Err(_) if began.elapsed() > 2 * longest => bail!(message::forget_busy()),
                Err(_) if is_older(&path, longest) => unless_missing(fs::remove_file(&path))?,
                Err(_) => thread::sleep(Duration::from_millis(10)),
            }
        }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

/// Takes records out of the history file at `path`, whose writer may be running. Those that `stay_out` leave their marks.
pub fn take_out(root: &Path, path: &str, marks: &[Mark], stay_out: bool) -> Result<()> {
    let file = root.join(path);
    let is_hooks = forgotten::is_hooks(path);
    let _lock = is_hooks.then(|| stored::lock(root, HOOK_LOCK)).transpose()?;
    let change = || {
        disk::create_private_folder(&root.join(forgotten::FOLDER))?;
        let _busy = Busy::take(root.join(forgotten::busy_path(path)))?;
        if stay_out {
            let marks_file = root.join(forgotten::marks_path(path));
            let all = forgotten::with_marks(&String::from_utf8_lossy(&stored::read(&marks_file)?), marks);
            stored::replace(&marks_file, "tmp", all.as_bytes())?;
        }
        for ending in ["tmp", forgotten::DRAFT_ENDING] {
            unless_missing(fs::remove_file(file.with_added_extension(ending)))?;
        }
        let kept = forgotten::without(&stored::read(&file)?, marks).context(message::forget_newer())?;
        if kept.is_empty() && !is_hooks {
            unless_missing(fs::remove_file(&file))?;
        } else {
            stored::replace(&file, forgotten::DRAFT_ENDING, &kept)?;
        }
        layout::derived_from(path)
            .iter()
            .try_for_each(|derived| unless_missing(fs::remove_file(root.join(derived))))?;
        anyhow::Ok(())
    };
    change().with_context(|| message::cannot_write(file.display()))
}

fn choose(args: &Forget, root: &Path) -> Result<Chosen> {
    let mut chosen = Chosen::default();
    let mut add = |record: Record| {
        if chosen.marks.insert(Mark::of(&record.id)) && chosen.shown.len() < MAX_SHOWN {
            chosen.shown.push(record);
        }
        Ok(())
    };
    if args.ids.is_empty() {
        let filter = args.selection.filter(args.text.clone().unwrap_or_default())?;
        ensure!(filter.session.as_deref() != Some(""), message::forget_no_session());
        args.selection.each(Scan::new(filter), add)?;
    } else {
        let named = stored::records_named(root, &args.ids);
        named
            .map_err(|error| anyhow::anyhow!(message::id_or_text(format!("{error:#}"))))?
            .into_iter()
            .try_for_each(&mut add)?;
    }
    Ok(chosen)
}

fn is_confirmed(count: usize) -> Result<bool> {
    ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), message::forget_no_terminal(count));
    print!("{} ", message::forget_question(count));
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(message::answers_for_yes().split(' ').any(|yes| yes.eq_ignore_ascii_case(answer.trim())))
}

fn delete(root: &Path, marks: &HashSet<Mark>) -> Result<()> {
    let (mut by_file, mut stale) = (BTreeMap::<String, Vec<Mark>>::new(), Vec::new());
    stored::each_file(
        root,
        |path| path.contains(".jsonl"),
        |path, text| {
            let found =
                layout::lines(text).filter_map(|line| Mark::of_line(&text[line])).filter(|mark| marks.contains(mark));
            let found: Vec<_> = found.collect();
            let Some(file) = forgotten::file_of(path) else { return };
            // What a dead writer left may hold the text of a record that was never saved, and so cannot be chosen.
            if file != path && is_older(&root.join(path), STALE_DRAFT) {
                stale.push(root.join(path));
            }
            if !found.is_empty() {
                by_file.entry(file.into()).or_default().extend(found);
            }
        },
    )?;
    stale.iter().try_for_each(|path| unless_missing(fs::remove_file(path)))?;
    // One file that cannot be changed must not keep the records in the rest.
    let results: Vec<_> = by_file.iter().map(|(path, marks)| take_out(root, path, marks, true)).collect();
    remove_titles(root, by_file.keys().map(|path| layout::session_of(path)).collect())?;
    results.into_iter().collect()
}

/// Removes the title of each of these conversations that has no record left.
fn remove_titles(root: &Path, mut sessions: HashSet<&str>) -> Result<()> {
    for path in stored::paths(root)?.iter().filter(|path| stored::is_history(path)) {
        if sessions.contains(layout::session_of(path)) && fs::metadata(root.join(path)).is_ok_and(|file| file.len() > 0)
        {
            sessions.remove(layout::session_of(path));
        }
    }
    Ok(sessions
        .iter()
        .try_for_each(|session| unless_missing(fs::remove_file(root.join(layout::about_path(session)))))?)
}

pub fn forget(args: &Forget, out: &mut dyn Write) -> Result<()> {
    let (root, terminal) = (History::locate()?.root, Terminal::detect());
    let Chosen { marks, shown } = choose(args, &root)?;
    if marks.is_empty() {
        return Ok(writeln!(out, "{}", message::forget_nothing())?);
    }
    let mut show = || {
        let now = Timestamp::now().as_millisecond();
        for record in &shown {
            terminal
                .line(&row::in_text(record, terminal.row_columns(), now, utc_offset_minutes(record.start_ms)), out)?;
        }
        if marks.len() > shown.len() {
            writeln!(out, "{}", message::forget_more(marks.len() - shown.len()))?;
        }
        out.flush()
    };
    // A reader that has gone, as `head` does, must not end a deletion that was asked for.
    show().or_else(|error| if args.yes { Ok(()) } else { Err(error) })?;
    if !args.yes && !is_confirmed(marks.len())? {
        return Ok(writeln!(out, "{}", message::forget_kept())?);
    }
    delete(&root, &marks)?;
    Ok(writeln!(out, "{}", message::forget_done(marks.len()))?)
}
