//! The pane's state: what it shows and where the person is in it. `input` changes it and `draw` shows it.

mod buttons;
mod draw;
mod hangul;
mod input;
mod list;
mod opened;
mod sessions;

use super::Listing;
use super::changes::Change;
use crate::api::journal::Job;
use crate::journal::{Conversations, Filter, Need, Record, Recorder, Stats};
use opened::Detail;

/// As text, the pane lists this many commands.
const PRINTED_ROWS: usize = 50;
/// Changes are grouped, so they cannot be read as they scroll into view. The page has those of this many commands.
const GROUPED_RECORDS: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    All,
    Failed,
    Github,
    Stats,
    Sessions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Scope {
    #[default]
    Conversation,
    Project,
    History,
}

#[derive(Debug, Default)]
pub struct Place {
    pub session: String,
    pub project: String,
    /// The conversation has no record before this.
    pub since_ms: Option<i64>,
}

#[derive(Debug, Default)]
pub struct Pane {
    pub is_under_dialog: bool,
    place: Place,
    page: Page,
    scope: Scope,
    search: String,
    /// While the person types in the search field, the text that it opened with. Drawing it with any newer text
    /// would drop the keys typed in the meantime.
    typing: Option<String>,
    /// None while the pane is closed.
    listing: Option<Listing>,
    /// The rows of the GitHub page, and of how many records they were made, unless one has changed since.
    changes: Vec<Change>,
    grouped: Option<usize>,
    selected: usize,
    /// The first row in view, and how many fit.
    top: usize,
    rows: usize,
    detail: Option<Detail>,
    /// The first line in view of the detail or the stats.
    scrolled: usize,
    /// The conversation that was opened from the list of them.
    opened: Option<sessions::Opened>,
}

impl Pane {
    pub fn move_to(&mut self, place: Place) {
        (self.place, self.detail) = (place, None);
        self.reload();
    }

    /// Learns the conversation's first day, if it has any records, so that no earlier day is searched for it.
    pub fn narrow_to(&mut self, first_day: Option<String>, now_ms: i64) {
        let start = first_day.and_then(|day| crate::journal::layout::start_of(&day));
        self.place.since_ms = Some(start.unwrap_or(now_ms) - crate::journal::layout::DAY_MS);
    }

    /// Forgets what `narrow_to` learnt.
    pub fn widen(&mut self) {
        self.place.since_ms = None;
    }

    pub fn conversation(&self) -> Filter {
        Filter { session: Some(self.place.session.clone()), since_ms: self.place.since_ms, ..Filter::default() }
    }

    pub fn open(&mut self, page: Page) {
        *self = Self { place: std::mem::take(&mut self.place), page, rows: PRINTED_ROWS, ..Self::default() };
        self.query();
    }

    pub fn close(&mut self) {
        (self.listing, self.detail) = (None, None);
    }

    pub fn opened(&mut self) -> Option<&mut Detail> {
        self.detail.as_mut()
    }

    /// Leaves the detail, if it is of one of some records that are gone.
    pub fn let_go(&mut self, is_chosen: &dyn Fn(&str) -> bool) {
        self.detail.take_if(|detail| is_chosen(&detail.record.id));
    }

    /// Reads the history again, if the pane is open.
    pub fn reload(&mut self) {
        if self.listing.is_some() {
            self.query();
        }
    }

    fn query(&mut self) {
        let scope = match self.scope() {
            Scope::Conversation => {
                self.opened.as_ref().map_or_else(|| self.conversation(), |opened| opened.conversation.filter())
            }
            Scope::Project => Filter { folder: Some(self.place.project.clone()), ..Filter::default() },
            Scope::History => Filter::default(),
        };
        let text = self.search.clone();
        let mut listing = Listing::new(Filter {
            is_failed: self.page == Page::Failed,
            is_github: self.page == Page::Github,
            text,
            ..scope
        });
        listing.stats = (self.page == Page::Stats).then(Stats::default);
        listing.scan.is_for_showing = listing.stats.is_none();
        listing.finder = (self.page == Page::Sessions).then(|| Conversations::new(listing.scan.filter.clone()));
        listing.titles = self.has_conversation_headings().then(Vec::new);
        (self.listing, self.selected, self.top, self.scrolled) = (Some(listing), 0, 0, 0);
        (self.changes, self.grouped) = (Vec::new(), None);
    }

    pub fn changed(&mut self, record: Record) {
        let Some(listing) = &mut self.listing else { return };
        if let Some(detail) = self.detail.as_mut().filter(|detail| detail.record.id == record.id) {
            detail.change(record.clone());
        }
        if self.page == Page::Github {
            self.grouped.take_if(|_| !record.writes.is_empty());
            listing.change(record);
            return self.regroup();
        }
        // At the top the list follows the newest command. Further down it stays on the one selected.
        if listing.change(record).is_some_and(|place| place <= self.selected)
            && (self.selected > 0 || self.detail.is_some())
        {
            self.selected += 1;
            self.top += 1;
        }
    }

    /// The records needed to fill the view, and one more to know that there are more.
    fn wanted(&self) -> usize {
        match self.page {
            Page::Stats => usize::MAX,
            Page::Github => GROUPED_RECORDS,
            Page::All | Page::Failed | Page::Sessions => self.top.max(self.selected).saturating_add(self.rows + 1),
        }
    }

    /// Whether the list will get no longer, however far the person scrolls.
    fn is_whole(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.is_done)
            || (self.page == Page::Github && !self.needs_records())
    }

    pub fn needs_records(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.is_short_of(self.wanted()))
    }

    /// One slice of reading, if the view is not full yet.
    pub fn work(&mut self, recorder: &mut Recorder) -> Result<Option<Job>, Need> {
        let wanted = self.wanted();
        let Some(listing) = self.listing.as_mut().filter(|listing| listing.is_short_of(wanted)) else {
            return Ok(None);
        };
        listing.fill(recorder, wanted)?;
        Ok(Some(if listing.is_short_of(wanted) { Job::Pause } else { Job::Redraw }))
    }
}
