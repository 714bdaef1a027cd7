//! A query's results so far, newest first: read from the history as needed, and kept up to date.

use crate::journal::{
    About, Conversation, Conversations, Filter, Need, Progress, Record, Recorder, Rollup, SLICE, Scan, Source, Stats,
};

#[derive(Debug)]
pub struct Listing {
    pub records: Vec<Record>,
    /// Where this is set, records are added up and not kept.
    pub stats: Option<Stats>,
    /// Where this is set, it fills `conversations`, and no record is read.
    pub finder: Option<Conversations>,
    pub conversations: Vec<Conversation>,
    /// Where this is set, it gets what each record's conversation is called.
    pub titles: Option<Vec<(String, About)>>,
    /// The conversations that it still lacks, each with a folder that it ran in.
    untitled: Vec<(String, String)>,
    pub is_done: bool,
    pub scan: Scan,
    /// Records that changed while the scan was under way, and that it must not give again.
    changed: Vec<String>,
    /// What stands in for the scan where summaries can give the stats. It is made when the reading starts.
    rollup: Option<Rollup>,
}

impl Listing {
    pub fn new(filter: Filter) -> Self {
        let (records, stats, finder, conversations, titles, untitled, is_done, changed, rollup) = Default::default();
        let scan = Scan::new(filter);
        Self { records, stats, finder, conversations, titles, untitled, is_done, scan, changed, rollup }
    }

    pub fn is_short_of(&self, wanted: usize) -> bool {
        self.lacks_rows(wanted) || !self.untitled.is_empty()
    }

    fn lacks_rows(&self, wanted: usize) -> bool {
        !self.is_done && self.records.len() + self.conversations.len() < wanted
    }

    pub fn about(&self, session: &str) -> Option<&About> {
        self.titles.as_ref()?.iter().rfind(|(other, _)| other == session).map(|(_, about)| about)
    }

    fn want_title(&mut self, record: &Record) {
        let is_wanted = |(session, _): &(String, String)| *session == record.session;
        if self.titles.is_some() && self.about(&record.session).is_none() && !self.untitled.iter().any(is_wanted) {
            self.untitled.push((record.session.clone(), record.folder.clone()));
        }
    }

    fn read_titles(&mut self, source: &mut dyn Source) -> Result<(), Need> {
        while let Some((session, folder)) = self.untitled.last() {
            let about =
                source.about(session, folder).map_err(|_| source.lacking(Need::About(self.untitled.clone())))?;
            self.titles.get_or_insert_default().extend(self.untitled.pop().map(|(session, _)| (session, about)));
        }
        Ok(())
    }

    pub fn percent_done(&self) -> usize {
        match (&self.finder, &self.rollup) {
            (Some(finder), _) => finder.percent_done(),
            (_, Some(rollup)) => rollup.percent_done(),
            _ => self.scan.percent_done(),
        }
    }

    /// Reads one slice towards having `wanted` records.
    pub fn fill(&mut self, recorder: &mut Recorder, wanted: usize) -> Result<(), Need> {
        if self.stats.is_some() && self.rollup.is_none() {
            self.rollup = Rollup::for_stats(&self.scan.filter);
            self.rollup.iter_mut().for_each(|rollup| recorder.leave_open_out(rollup));
        }
        self.read_titles(&mut recorder.cache)?;
        let mut spent = 0;
        while spent < SLICE && self.lacks_rows(wanted) {
            match self.step(recorder)? {
                Some(cost) => spent += 1 + cost,
                None => self.is_done = true,
            }
        }
        Ok(())
    }

    /// Answers with what the step cost, unless there was none left.
    fn step(&mut self, recorder: &mut Recorder) -> Result<Option<usize>, Need> {
        if let (Some(stats), Some(rollup)) = (&mut self.stats, &mut self.rollup) {
            rollup.left_out.append(&mut self.changed);
            return stats.roll_up(rollup, &self.scan.filter, &mut recorder.cache, &mut self.scan.faults);
        } else if let Some(finder) = &mut self.finder {
            return Ok(match finder.step(&mut recorder.cache, &mut self.scan.faults)? {
                Progress::Found(conversation) => {
                    self.conversations.push(*conversation);
                    Some(10)
                }
                Progress::Worked(cost) => Some(cost),
                Progress::Done => None,
            });
        }
        match self.scan.step(&mut recorder.cache)? {
            Progress::Found(record) if self.changed.contains(&record.id) => {}
            Progress::Found(record) => {
                let record = recorder.live(&record.id).cloned().unwrap_or(*record);
                self.want_title(&record);
                match &mut self.stats {
                    // One that has not ended is added when it does.
                    Some(_) if record.outcome.is_open() => {}
                    Some(stats) => stats.add(&record),
                    None => self.records.push(record),
                }
            }
            Progress::Worked(cost) => return Ok(Some(cost)),
            Progress::Done => return Ok(None),
        }
        Ok(Some(1))
    }

    /// Takes in a new or changed record. Answers with its place, if it is new here.
    pub fn change(&mut self, record: Record) -> Option<usize> {
        if self.finder.is_some() || !self.scan.filter.matches(&record) {
            return None;
        } else if !self.is_done {
            self.changed.push(record.id.clone());
        }
        if let Some(stats) = &mut self.stats {
            if !record.outcome.is_open() {
                stats.add(&record);
            }
            return None;
        }
        self.want_title(&record);
        let place = self.records.partition_point(|other| other.start_ms > record.start_ms);
        let mut peers = self.records[place..].iter_mut().take_while(|other| other.start_ms == record.start_ms);
        match peers.find(|other| other.id == record.id) {
            Some(known) => *known = record,
            None => {
                self.records.insert(place, record);
                return Some(place);
            }
        }
        None
    }
}
