//! What flows through a pipe or sits in a file: text that the command wrote, text on disk, or some mix of the two.
//!
//! A stream says where its text would come from. Files are fetched, and checked for edits, only when `reader`
//! reads it.

use super::disk::{Disk, FIRST_READ};
use super::edits::{Edit, Edits, Reach};
use super::notes::Note;
use super::paths;
use crate::api::guard::File;
use crate::shell::limits::{Budget, MAX_FILES, MAX_NESTING, Walk};
use crate::shell::names::NameMap;
use crate::shell::{Partial, Watchlist, literal};
use crate::windows;
use bumpalo::Bump;

/// The longest `#!` line that is read.
const MAX_START: usize = 512;

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Text(Partial<'a>),
    /// What a file held before the command began. If `may_be_new`, a file that is missing is an empty one.
    Disk {
        path: Partial<'a>,
        may_be_new: bool,
    },
    /// A file's content, unless one of the edits in this range reached it.
    Opened {
        path: Partial<'a>,
        content: Stream<'a>,
        edits: (usize, usize),
    },
    /// One or the other, after a write that may not have happened.
    Either(Stream<'a>, Stream<'a>),
    /// No text, but a note that the unknown text beside it was made from this, as by `sed`.
    Source(Stream<'a>),
}

pub type Stream<'a> = &'a [Piece<'a>];

#[derive(Clone, Copy, Debug)]
struct Saved<'a> {
    path: Partial<'a>,
    content: Stream<'a>,
    appends: bool,
    /// It is in the branch being walked, or one around it.
    is_certain: bool,
    /// How many edits came before it.
    edits: usize,
}

impl Saved<'_> {
    fn replaces(&self, path: Partial) -> bool {
        self.is_certain && !self.appends && self.path == path
    }
}

/// A point in the walk, by how many writes and notes came before it.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    writes: usize,
    notes: usize,
}

#[derive(Debug)]
pub struct Files<'a> {
    pub watchlist: &'a dyn Watchlist,
    pub arena: &'a Bump,
    pub disk: Disk<'a>,
    pub is_windows: bool,
    writes: Vec<Saved<'a>>,
    /// The places in `writes` of those to each file name.
    by_name: NameMap<'a, Vec<usize>>,
    /// The folders that may have been copied, each as where from, where to, and how many writes came before.
    copies: Vec<(Partial<'a>, Partial<'a>, usize)>,
    /// The paths and patterns that `chmod` has made executable.
    pub executables: Vec<Partial<'a>>,
    /// Each text that had CRLF, and what was made of it.
    converted: Vec<(Partial<'a>, Partial<'a>)>,
    pub edits: Edits<'a>,
    pub notes: Vec<Note<'a>>,
    /// The work spent on what only adds detail.
    pub detail_work: usize,
    /// How many times a file's text has been used.
    pub reads: usize,
    /// How many times tainted text may have gone into a file, where the text or the file is not known.
    pub spills: usize,
}

/// A compiled program has a NUL before its first line ends, as bash itself decides.
fn is_binary(start: &str) -> bool {
    start.starts_with("\x7fELF")
        || start.bytes().take(80).take_while(|&byte| byte != b'\n').filter(|&byte| byte == 0).count() > 2
}

/// Whether a path is one that [`Files::temporary`] made up.
pub fn is_temporary(path: Partial) -> bool {
    path.strip_prefix(&Partial::UNKNOWN).is_some_and(|number| number.parse::<usize>().is_ok())
}

impl<'a> Files<'a> {
    pub fn new(arena: &'a Bump, watchlist: &'a dyn Watchlist, fetched: &'a [File], is_windows: bool) -> Self {
        let (writes, by_name, copies, executables, edits, notes, detail_work, reads) = Default::default();
        Self {
            arena,
            watchlist,
            disk: Disk::new(fetched),
            is_windows,
            writes,
            by_name,
            copies,
            executables,
            converted: Vec::new(),
            edits,
            notes,
            detail_work,
            reads,
            spills: 0,
        }
    }

    /// A word that names a file. Only on Windows is a backslash no part of a name, and `/c` a drive.
    pub fn with_slashes<'p>(&self, word: Partial<'p>) -> Partial<'p>
    where
        'a: 'p,
    {
        if self.is_windows { word.rewritten(self.arena, windows::with_slashes) } else { word }
    }

    /// The path that a word names from `folder`.
    pub fn path(&self, folder: Partial, word: Partial) -> Partial<'a> {
        paths::resolve(self.arena, folder, self.with_slashes(word))
    }

    /// Code with plain line ends. A file gets one copy, since a second run of it is known by where its text is.
    pub fn without_crlf(&mut self, text: Partial<'a>) -> Partial<'a> {
        if memchr::memchr(b'\r', text.as_bytes()).is_none() {
            return text;
        }
        let known = self.converted.iter().take(MAX_FILES).find(|(one, _)| std::ptr::eq(one.as_str(), text.as_str()));
        known.map(|(_, made)| *made).unwrap_or_else(|| {
            let made = text.replace(self.arena, "\r\n", literal("\n"));
            self.converted.push((text, made));
            made
        })
    }

    /// The file as it is at this point of the command.
    pub fn open(&self, path: Partial<'a>, budget: &mut Budget) -> Walk<Stream<'a>> {
        let mut stream = self.open_as_written(path, false, budget)?;
        let is_rewritten = |since: usize| {
            let places = self.by_name.get(&paths::file_name(path)).and_then(|places| places.last());
            places.filter(|&&at| at >= since).map(|&at| self.writes[at]).is_some_and(|write| write.replaces(path))
        };
        budget.spend(self.copies.len())?;
        for &(from, to, since) in &self.copies {
            if let Some(rest) = path.strip_prefix(&to).and_then(|rest| rest.strip_prefix("/"))
                && !is_rewritten(since)
            {
                let original = self.open_as_written(paths::resolve(self.arena, from, rest), true, budget)?;
                stream = self.arena.alloc([Piece::Either(original, stream)]);
            }
        }
        Ok(stream)
    }

    fn open_as_written(&self, path: Partial<'a>, may_be_new: bool, budget: &mut Budget) -> Walk<Stream<'a>> {
        let places = self.by_name.get(&paths::file_name(path)).map_or(&[][..], Vec::as_slice);
        budget.spend(1 + places.len())?;
        let mut writes =
            places.iter().map(|&at| self.writes[at]).filter(|write| paths::may_be_same(write.path, path)).peekable();
        let (mut content, mut since) =
            (vec![Piece::Disk { path, may_be_new: may_be_new || writes.peek().is_some() }], 0);
        for write in writes {
            match (write.appends, write.is_certain && write.path == path) {
                (false, true) => (content, since) = (write.content.to_vec(), write.edits),
                (false, false) => content = vec![Piece::Either(write.content, self.arena.alloc_slice_copy(&content))],
                (true, true) => content.extend(write.content),
                (true, false) => content.push(Piece::Either(write.content, &[Piece::Text(Partial::EMPTY)])),
            }
            budget.spend(write.content.len() / 4)?;
        }
        let content = self.arena.alloc_slice_copy(&content);
        Ok(self.arena.alloc([Piece::Opened { path, content, edits: (since, self.edits.all.len()) }]))
    }

    pub fn write(&mut self, path: Partial<'a>, content: Stream<'a>, appends: bool) {
        self.by_name.entry(paths::file_name(path).as_str()).push(self.writes.len());
        self.writes.push(Saved { path, content, appends, is_certain: true, edits: self.edits.all.len() });
    }

    pub fn copy_folder(&mut self, from: Partial<'a>, to: Partial<'a>) {
        self.copies.push((from, to, self.writes.len()));
    }

    pub fn edit(&mut self, edit: Edit<'a>) {
        let is_repeat = self.edits.all.last() == Some(&edit)
            && self.writes.last().is_none_or(|write| write.edits < self.edits.all.len());
        self.edits.all.extend((!is_repeat).then_some(edit));
        self.spills += usize::from(edit.args.iter().any(|arg| arg.len() < 8 && arg.has_taint()));
    }

    fn last_write(&self, path: Partial) -> Option<&Saved<'a>> {
        let places = self.by_name.get(&paths::file_name(path))?;
        places.iter().rev().take(64).map(|&at| &self.writes[at]).find(|write| write.path == path)
    }

    pub fn is_written(&self, path: Partial) -> bool {
        self.last_write(path).is_some()
    }

    /// Whether the command has surely written this file, has not removed it, and has made it executable.
    pub fn is_surely_executable(&self, path: Partial) -> bool {
        let names_it = |pattern: &Partial| match pattern.strip_suffix("*") {
            Some(start) => path.starts_with(&*start),
            None => *pattern == path,
        };
        // Two paths that start with the same hole may differ, unless it is a temporary folder's.
        let top = path.split('/').next().unwrap_or_default();
        (top.is_known() || is_temporary(top))
            && self.last_write(path).is_some_and(|write| write.is_certain && !write.content.is_empty())
            && self.executables.iter().rev().take(64).any(names_it)
    }

    /// Whether the command has written tainted text to this path.
    pub fn may_have_written_taint(&self, path: Partial) -> bool {
        let is_tainted = |piece: &Piece| matches!(piece, Piece::Text(text) if self.watchlist.is_tainted(*text));
        let places = self.by_name.get(&paths::file_name(path)).into_iter().flatten();
        places.rev().take(64).any(|&at| self.writes[at].content.iter().any(is_tainted))
    }

    /// An empty file, with a name that no other has.
    pub fn temporary(&mut self) -> Partial<'a> {
        let path = Partial::concat(
            self.arena,
            &[Partial::UNKNOWN, Partial::clean(self.arena, &self.writes.len().to_string())],
        );
        self.write(path, &[], false);
        path
    }

    pub fn mark(&self) -> Mark {
        Mark { writes: self.writes.len(), notes: self.notes.len() }
    }

    /// Undoes the writes and notes since `mark`, and all but the first `edits`.
    pub fn rewind(&mut self, mark: Mark, edits: usize) {
        for write in self.writes.split_off(mark.writes) {
            self.by_name.entry(paths::file_name(write.path).as_str()).pop();
        }
        self.copies.retain(|(.., since)| *since <= mark.writes);
        self.notes.truncate(mark.notes);
        self.edits.truncate(edits);
    }

    /// The writes since `mark` may not have happened. Answers with how many they are.
    pub fn doubt_since(&mut self, mark: Mark) -> usize {
        self.writes[mark.writes..].iter_mut().map(|write| write.is_certain = false).count()
            + self.doubt_notes_since(mark)
    }

    pub fn doubt_notes_since(&mut self, mark: Mark) -> usize {
        self.notes[mark.notes..].iter_mut().map(|note| note.is_certain = false).count()
    }

    /// What follows is reached only if the command at `site`, which was just walked, succeeded.
    pub fn confirm_notes(&mut self, since: Mark, site: usize) {
        self.notes[since.notes..]
            .iter_mut()
            .filter(|note| note.site == Some(site))
            .for_each(|note| note.is_certain = true);
    }

    /// The work that [`Self::may_have_changed`] takes, and going through the notes.
    pub fn history_cost(&self) -> usize {
        self.writes.len() * 2 + self.notes.len() * 8
    }

    /// Whether the command has written to this path, removed a folder that holds it, or handed it to a program. A
    /// word that is not known is not taken to be it.
    pub fn may_have_changed(&mut self, path: Partial) -> bool {
        let holds = |folder: Partial| path.strip_prefix(&folder).is_some_and(|rest| rest.starts_with('/'));
        let name = paths::file_name(path);
        let (aimed, work) = self.edits.aimed_at(&name, 0..self.edits.all.len());
        self.detail_work += work + aimed.len() * 8;
        let is_written = |write: &Saved| {
            (write.path.ends_with(&*name) && paths::may_be_same(write.path, path))
                || (write.content.is_empty() && holds(write.path))
        };
        let is_edited = |edit: &Edit| {
            edit.args.iter().filter(|arg| arg.ends_with(&*name)).any(|arg| {
                let named = Edit { args: self.arena.alloc([*arg]), ..*edit };
                named.reaches(self.arena, path) >= Some(Reach::Direct)
            })
        };
        self.writes.iter().any(is_written) || aimed.into_iter().map(|at| &self.edits.all[at]).any(is_edited)
    }

    /// How many reads and changes there have been, for [`Self::has_read_and_written_since`].
    pub fn activity(&self) -> (usize, usize) {
        (self.reads, self.writes.len() + self.edits.all.len() + self.notes.len())
    }

    pub fn has_read_and_written_since(&self, (reads, changes): (usize, usize)) -> bool {
        self.activity().0 > reads && self.activity().1 > changes
    }

    /// Enough of a stream to tell what kind of script it is. Nothing if it is missing, or is a compiled program.
    pub fn start(&mut self, stream: Stream<'a>) -> Walk<Option<Partial<'a>>> {
        let mut pending: Vec<Stream> = vec![stream];
        for _ in 0..MAX_NESTING * 4 {
            let Some(stream) = pending.pop() else { break };
            let [piece, rest @ ..] = stream else { continue };
            pending.push(rest);
            match *piece {
                Piece::Text(text) => return Ok(Some(text)),
                Piece::Disk { path, .. } => {
                    if let Some(text) = self.disk.fetch(path, FIRST_READ)? {
                        return Ok((!is_binary(text))
                            .then(|| Partial::clean(self.arena, &text[..text.floor_char_boundary(MAX_START)])));
                    }
                }
                Piece::Opened { content, .. } => pending.push(content),
                Piece::Either(one, other) => pending.extend([other, one]),
                Piece::Source(_) => {}
            }
        }
        Ok((!pending.is_empty()).then_some(Partial::EMPTY))
    }
}
