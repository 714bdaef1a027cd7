//! The state of the mod's journal instance: the recorder, the pane, and the reading and deleting
//! that they wait for. The mod does that work for it, one [`Job`] at a time.

mod deletion;
mod forgetting;

use crate::api::guard::Passed;
use crate::api::journal::{Call, Conversation, Handover, Job, Summary, Titled};
use crate::api::view::{ExportFault, Exported, Frame, Request, Screen};
use crate::host::{CallSoFar, plugin};
use crate::journal::forgotten::Mark;
use crate::journal::{Deletion, Filter, Need, Outcome, Record, Recorder, Recount, SLICE, TaskEnd, layout, passed};
use crate::view::command::{self, Command, Folders};
use crate::view::export::{self, Export};
use crate::view::pane::{Pane, Place};
use crate::view::{Listing, messages, status};
use crate::words::message;

/// While the history is being read, what there is so far is drawn after this many jobs.
const JOBS_PER_DRAW: usize = 40;

#[derive(Debug, Default)]
pub struct Session {
    pub recorder: Recorder,
    pub pane: Pane,
    folders: Folders,
    began_ms: i64,
    jobs: usize,
    /// Why saving fails, for as long as it does.
    save_fault: Option<String>,
    /// Whether the model has been told of that, in the main loop and in a subagent.
    has_told_model: [bool; 2],
    /// The last count missed some files, so it is made again when they may be back.
    is_count_partial: bool,
    /// What the person was last told of the count, so that another count does not repeat it.
    count_notice: Option<String>,
    /// The failures that are stored as cut off by the host's exit, each with its file.
    unless_shut_down: Vec<(String, Record)>,
    /// The records that are known to have been forgotten. One that is still running must not be saved when it ends.
    forgotten: Vec<Mark>,
    exporting: Option<Export>,
    /// The conversation's writes, as they are read for `/command-log rules`.
    tallying: Option<Listing>,
    /// The deletion of history that is past its time, and whether it has found any.
    expiry: Option<Deletion>,
    has_expired: bool,
    /// The deletion that the person chose, and how it is going.
    deletion: Option<Deletion>,
    cleared: Option<messages::Cleared>,
}

impl From<Need> for Job {
    fn from(need: Need) -> Self {
        match need {
            Need::List(paths) => Self::ListFolders(paths),
            Need::Read(paths) => Self::ReadFiles(paths),
            Need::About(conversations) => {
                let titled = |(session, folder): &(String, String)| Titled {
                    path: layout::about_path(session),
                    transcript: layout::transcript_path(session, folder),
                };
                Self::ReadTitles(conversations.iter().map(titled).collect())
            }
        }
    }
}

impl Session {
    pub fn begin(&mut self, conversation: Conversation) {
        self.pane.move_to(Place {
            session: conversation.session.clone(),
            project: conversation.project.clone(),
            since_ms: None,
        });
        (self.recorder.writer, self.recorder.session) = (conversation.writer, conversation.session);
        self.folders = Folders { home: conversation.home, project: conversation.project };
        self.began_ms = conversation.now as i64;
        self.recorder.cache.now_ms = self.began_ms;
        self.recorder.cache.refresh();
        self.recorder.recount();
    }

    pub fn adopt(&mut self, handover: &Handover) {
        self.recorder.adopt(&handover.writer, &handover.lines);
        self.pane.reload();
    }

    pub fn observe(&mut self, call: &Call) {
        if self.is_forgotten(&call.id) {
            return;
        }
        let Some(CallSoFar { record, output, may_be_cut_off }) = plugin::track(call) else { return };
        let record = if may_be_cut_off { self.observe_cut_off(record) } else { self.recorder.observe(record, output) };
        self.pane.changed(record);
    }

    /// The host may be gone before it says any more, so the text is believed until the conversation goes on.
    fn observe_cut_off(&mut self, failure: Record) -> Record {
        let record = self.recorder.observe(Record { outcome: Outcome::Interrupted, exit: None, ..failure.clone() }, "");
        let path = self.recorder.cache.unsaved_path_of(&record);
        self.unless_shut_down.extend(path.map(|path| (path.into(), failure)));
        record
    }

    /// The model has answered, so the host was not shutting down: a command that said so printed it, and failed.
    pub fn turn_completed(&mut self) {
        if self.unless_shut_down.is_empty() {
            return;
        }
        for (path, record) in self.unless_shut_down.drain(..) {
            self.recorder.cache.put(&path, record.to_line(), false);
        }
        self.read_again();
    }

    pub fn end_task(&mut self, task_end: TaskEnd) {
        if let Some(record) = self.recorder.end_task(task_end) {
            self.pane.changed(record);
        }
    }

    pub fn summarize(&mut self) -> Summary {
        let progress = self.recorder.count.as_ref().and_then(Recount::progress);
        let status = status(self.recorder.counts()).map(|status| match progress {
            Some(percent) => message::status_counting(status, percent),
            None => status,
        });
        Summary {
            status: if self.is_count_partial { messages::partial_count(status) } else { status },
            unsaved: self.recorder.to_save(),
            metrics: std::mem::take(&mut self.recorder.metrics),
            handover: Handover {
                writer: self.recorder.writer.clone(),
                lines: self.recorder.handover(self.save_fault.is_some()),
            },
        }
    }

    pub fn saved(&mut self, path: &str) {
        self.recorder.saved(path);
        if self.save_fault.is_some() && self.recorder.to_save().is_empty() {
            self.save_fault = None;
            self.look_again();
        }
    }

    /// Forgets what was fetched earlier, and tries again whatever could not be read.
    fn look_again(&mut self) {
        self.recorder.cache.refresh();
        if self.is_count_partial {
            self.recorder.recount();
        }
    }

    pub fn save_failed(&mut self, folder: &str, cause: &str) -> Option<String> {
        let is_new = self.save_fault.replace(messages::save_fault(folder, cause)).is_none();
        is_new.then(|| messages::save_failed(folder, cause))
    }

    /// A subagent may not pass the notice on, so the main loop gets its own.
    pub fn notice_for_model(&mut self, is_subagent: bool) -> Option<String> {
        let fault = self.save_fault.as_ref()?;
        let has_told = std::mem::replace(&mut self.has_told_model[usize::from(is_subagent)], true);
        (!has_told).then(|| messages::unlogged(fault))
    }

    /// Stored records have changed or gone, so the count and the pane start again.
    fn read_again(&mut self) -> Job {
        self.recorder.recount();
        self.pane.reload();
        Job::Redraw
    }

    pub fn next_job(&mut self) -> Option<Job> {
        self.jobs += 1;
        if self.jobs.is_multiple_of(JOBS_PER_DRAW) && (self.pane.needs_records() || self.recorder.count.is_some()) {
            return Some(Job::Redraw);
        }
        let job = self.recorder.cache.next_index_job(false);
        let job = job.or_else(|| self.work().unwrap_or_else(|need| Some(need.into())));
        job.or_else(|| self.recorder.cache.next_index_job(true))
    }

    pub fn about_path(&self) -> Option<String> {
        self.recorder.witness.as_ref().map(|_| layout::about_path(&self.recorder.session))
    }

    /// One slice of the most pressing work.
    fn work(&mut self) -> Result<Option<Job>, Need> {
        if let Some(job) = self.next_clearing_job()? {
            return Ok(Some(job));
        }
        if let Some(counting) = self.recorder.count.as_mut().filter(|_| !self.pane.needs_records()) {
            let mut spent = 0;
            while let Some(cost) = counting.step(&mut self.recorder.cache)? {
                spent += cost;
                if spent >= SLICE {
                    return Ok(Some(Job::Pause));
                }
            }
            return Ok(self.recorder.count.take().map(|count| self.counted(count)));
        }
        if let Some(Export { listing, .. }) =
            self.exporting.as_mut().filter(|one| one.listing.is_short_of(export::MAX_FILE_RECORDS))
        {
            listing.fill(&mut self.recorder, export::MAX_FILE_RECORDS)?;
            return Ok(Some(Job::Pause));
        }
        if let Some(listing) = self.tallying.as_mut().filter(|listing| !listing.is_done) {
            listing.fill(&mut self.recorder, usize::MAX)?;
            return Ok(Some(Job::Pause));
        }
        self.pane.work(&mut self.recorder)
    }

    fn counted(&mut self, Recount { counts, earlier, faults, first_day, rollup, .. }: Recount) -> Job {
        self.recorder.ended.absorb(counts);
        self.recorder.witness = rollup.witness.or(self.recorder.witness.take());
        self.is_count_partial = faults.has_missed_files();
        if self.is_count_partial {
            self.pane.widen();
        } else {
            self.pane.narrow_to(first_day, self.began_ms);
        }
        // The pane may have left out the days that have been added.
        if earlier.is_some_and(|earlier| earlier != counts) {
            self.pane.reload();
        }
        let told = std::mem::replace(&mut self.count_notice, messages::read_faults(faults));
        self.count_notice.clone().filter(|_| self.count_notice != told).map_or(Job::Redraw, Job::Notice)
    }

    pub fn parse(&mut self, args: &str, now_ms: i64) -> Request {
        self.recorder.cache.now_ms = now_ms;
        self.look_again();
        let conversation = Filter { since_ms: None, ..self.pane.conversation() };
        match command::parse(args, &self.folders, now_ms) {
            Command::Show(page) => {
                self.recorder.check_count();
                self.pane.open(page);
                Request::Show
            }
            Command::Export(format, path) => {
                self.exporting = Some(Export::new(Listing::new(conversation), format, path));
                Request::Save
            }
            Command::Other(Request::Rules) => {
                self.tallying = Some(Listing::new(Filter { is_github: true, ..conversation }));
                Request::Rules
            }
            Command::Other(request) => request,
        }
    }

    pub fn tally_rules(&mut self) -> Vec<Passed> {
        self.tallying.take().map(|listing| passed(&listing.records)).unwrap_or_default()
    }

    pub fn draw(&mut self, frame: Frame) -> Screen {
        self.pane.draw(&mut self.recorder, frame)
    }

    pub fn next_export(&mut self) -> Option<Exported> {
        self.exporting.as_mut()?.next_file()
    }

    /// Ends the export, and says how it went.
    pub fn export_report(&mut self, written: &[String], fault: Option<ExportFault>) -> String {
        let faults = self.exporting.take().map(|export| export.listing.scan.faults);
        messages::exported(written, fault, faults.unwrap_or_default())
    }
}
