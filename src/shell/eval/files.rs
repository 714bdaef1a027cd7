//! What flows through a pipe or sits in a file: text that the command wrote, text on disk, or some mix of the two.
//!
//! A stream says where its text would come from. Files are fetched, and checked for edits, only when it is read.

use super::disk::{Disk, FIRST_READ, FULL_READ};
use super::edits::{self, Edit, Reach};
use super::paths;
use crate::api::guard::File;
use crate::secrets;
use crate::shell::limits::{Budget, MAX_NESTING, Stop, Walk};
use crate::shell::{Watchlist, hole};
use bumpalo::Bump;
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Text(&'a str),
    /// What a file held before the command began. If `may_be_new`, a file that is missing is an empty one.
    Disk {
        path: &'a str,
        may_be_new: bool,
    },
    /// A file's content, unless one of the edits in this range reached it.
    Opened {
        path: &'a str,
        content: Stream<'a>,
        edits: (usize, usize),
    },
    /// One or the other, after a write that may not have happened.
    Either(Stream<'a>, Stream<'a>),
    /// No text, but a note that the unknown text beside it was made from this, as by `sed`.
    Source(Stream<'a>),
}

pub type Stream<'a> = &'a [Piece<'a>];
pub const UNKNOWN: Stream = &[Piece::Text(hole::ONE)];
pub const ENVIRONMENT: Stream = &[Piece::Text(hole::ENVIRONMENT)];
/// The input of a command that has no pipe or redirection.
pub const NO_INPUT: Stream = &[Piece::Text(hole::MANY)];

/// What a stream is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    /// As an argument or a body: whatever is in doubt is a hole.
    Data,
    /// As data, where a file on disk is not worth fetching.
    Glance,
    /// To be run: every version of the text is wanted, one after another.
    Code,
}

/// A stream's text, read to be run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Code<'a> {
    pub text: &'a str,
    /// It holds several versions, of which one runs.
    pub has_versions: bool,
    /// It is the text before a change that cannot be followed, and the hole for that change.
    pub edited_with: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
struct Write<'a> {
    path: &'a str,
    content: Stream<'a>,
    appends: bool,
    /// It is in the branch being walked, or one around it.
    is_certain: bool,
    /// How many edits came before it.
    edits: usize,
}

#[derive(Debug)]
pub struct Files<'a> {
    watchlist: &'a dyn Watchlist,
    arena: &'a Bump,
    pub disk: Disk<'a>,
    writes: Vec<Write<'a>>,
    /// The places in `writes` of those to each file name.
    by_name: BTreeMap<&'a str, Vec<usize>>,
    edits: Vec<Edit<'a>>,
    reads: usize,
}

/// A compiled program has a NUL before its first line ends, as bash itself decides.
fn is_binary(start: &str) -> bool {
    start.starts_with("\x7fELF")
        || start.bytes().take(80).take_while(|&byte| byte != b'\n').filter(|&byte| byte == 0).count() > 2
}

/// The hole for the text of a file whose name says that it is a secret, if it does.
fn secrecy(path: &str) -> Option<&'static str> {
    let is_environment = path.starts_with("/proc/") && path.ends_with("/environ");
    if is_environment { Some(hole::ENVIRONMENT) } else { secrets::is_secret_file(path).then_some(hole::SECRET) }
}

impl<'a> Files<'a> {
    pub fn new(arena: &'a Bump, watchlist: &'a dyn Watchlist, fetched: &'a [File]) -> Self {
        let (writes, by_name, edits, reads) = Default::default();
        Self { arena, watchlist, disk: Disk::new(fetched), writes, by_name, edits, reads }
    }

    /// The file as it is at this point of the command.
    pub fn open(&self, path: &'a str, budget: &mut Budget) -> Walk<Stream<'a>> {
        let places = self.by_name.get(paths::file_name(path)).map_or(&[][..], Vec::as_slice);
        budget.spend(1 + places.len())?;
        let mut writes =
            places.iter().map(|&at| self.writes[at]).filter(|write| paths::may_be_same(write.path, path)).peekable();
        let (mut content, mut since) = (vec![Piece::Disk { path, may_be_new: writes.peek().is_some() }], 0);
        for write in writes {
            match (write.appends, write.is_certain && write.path == path) {
                (false, true) => (content, since) = (write.content.to_vec(), write.edits),
                (false, false) => content = vec![Piece::Either(write.content, self.arena.alloc_slice_copy(&content))],
                (true, true) => content.extend(write.content),
                (true, false) => content.push(Piece::Either(write.content, &[Piece::Text("")])),
            }
            budget.spend(write.content.len() / 4)?;
        }
        let content = self.arena.alloc_slice_copy(&content);
        Ok(self.arena.alloc([Piece::Opened { path, content, edits: (since, self.edits.len()) }]))
    }

    pub fn write(&mut self, path: &'a str, content: Stream<'a>, appends: bool) {
        self.by_name.entry(paths::file_name(path)).or_default().push(self.writes.len());
        self.writes.push(Write { path, content, appends, is_certain: true, edits: self.edits.len() });
    }

    pub fn edit(&mut self, edit: Edit<'a>) {
        let is_repeat =
            self.edits.last() == Some(&edit) && self.writes.last().is_none_or(|write| write.edits < self.edits.len());
        self.edits.extend((!is_repeat).then_some(edit));
    }

    /// Whether the command has written text with a sign to this path.
    pub fn may_have_written_sign(&self, path: &str) -> bool {
        let is_tainted = |piece: &Piece| matches!(piece, Piece::Text(text) if self.watchlist.is_tainted(text));
        let places = self.by_name.get(paths::file_name(path)).into_iter().flatten();
        places.rev().take(64).any(|&at| self.writes[at].content.iter().any(is_tainted))
    }

    /// An empty file, with a name that no other has.
    pub fn temporary(&mut self) -> &'a str {
        let path = &*self.arena.alloc_str(&format!("{}{}", hole::ONE, self.writes.len()));
        self.write(path, &[], false);
        path
    }

    pub fn mark(&self) -> usize {
        self.writes.len()
    }

    /// The writes since `mark` may not have happened. Answers with how many they are.
    pub fn doubt_since(&mut self, mark: usize) -> usize {
        self.writes[mark..].iter_mut().map(|write| write.is_certain = false).count()
    }

    /// How many reads and changes there have been, for [`Self::has_read_and_written_since`].
    pub fn activity(&self) -> (usize, usize) {
        (self.reads, self.writes.len() + self.edits.len())
    }

    pub fn has_read_and_written_since(&self, (reads, changes): (usize, usize)) -> bool {
        self.activity().0 > reads && self.activity().1 > changes
    }

    /// Enough of a stream to tell what kind of script it is. Nothing if it is missing, or is a compiled program.
    pub fn start(&mut self, stream: Stream<'a>) -> Walk<Option<&'a str>> {
        let mut pending: Vec<Stream> = vec![stream];
        for _ in 0..MAX_NESTING * 4 {
            let Some(stream) = pending.pop() else { break };
            let [piece, rest @ ..] = stream else { continue };
            pending.push(rest);
            match *piece {
                Piece::Text(text) => return Ok(Some(text)),
                Piece::Disk { path, .. } => {
                    if let Some(text) = self.disk.fetch(path, FIRST_READ)? {
                        return Ok((!is_binary(text)).then_some(text));
                    }
                }
                Piece::Opened { content, .. } => pending.push(content),
                Piece::Either(one, other) => pending.extend([other, one]),
                Piece::Source(_) => {}
            }
        }
        Ok((!pending.is_empty()).then_some(""))
    }

    /// A stream's text, with a hole for whatever is not known.
    pub fn read(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<&'a str> {
        Ok(Reader::new(self, budget, Purpose::Data).text(stream, 0)?.unwrap_or_default())
    }

    /// The same, with a hole for each file on disk too.
    pub fn glance(&mut self, stream: &[Piece<'a>], budget: &mut Budget) -> Walk<&'a str> {
        Ok(Reader::new(self, budget, Purpose::Glance).text(stream, 0)?.unwrap_or_default())
    }

    pub fn code(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<Code<'a>> {
        let mut reader = Reader::new(self, budget, Purpose::Code);
        let text = reader.text(stream, 0)?.unwrap_or_default();
        Ok(Code { text, ..reader.code })
    }
}

/// One reading of a stream.
struct Reader<'r, 'a> {
    files: &'r mut Files<'a>,
    budget: &'r mut Budget,
    purpose: Purpose,
    code: Code<'a>,
}

impl<'r, 'a> Reader<'r, 'a> {
    fn new(files: &'r mut Files<'a>, budget: &'r mut Budget, purpose: Purpose) -> Self {
        Self { files, budget, purpose, code: Code::default() }
    }

    /// The stream's text, or nothing if it is only files that do not exist yet.
    fn text(&mut self, stream: &[Piece<'a>], depth: usize) -> Walk<Option<&'a str>> {
        if depth > MAX_NESTING * 2 {
            return Err(Stop::Nesting);
        }
        let mut texts = Vec::new();
        for piece in stream {
            let text = self.piece(*piece, depth + 1)?;
            self.budget.spend(1 + text.map_or(0, |text| text.len() / 64))?;
            texts.extend(text);
        }
        Ok(match texts[..] {
            [] => stream.is_empty().then_some(""),
            [only] => Some(only),
            _ => Some(self.files.arena.alloc_str(&texts.concat())),
        })
    }

    fn piece(&mut self, piece: Piece<'a>, depth: usize) -> Walk<Option<&'a str>> {
        let is_code = self.purpose == Purpose::Code;
        Ok(match piece {
            Piece::Text(text) => Some(text),
            Piece::Disk { path, may_be_new } => match secrecy(path).filter(|_| !is_code) {
                Some(secret) => Some(secret),
                None if self.purpose == Purpose::Glance => {
                    (!may_be_new || hole::is_known(paths::file_name(path))).then_some(hole::ONE)
                }
                None => self
                    .files
                    .disk
                    .fetch(path, FULL_READ)?
                    .map(|text| self.cleaned(text))
                    .or((!may_be_new).then_some(hole::ONE)),
            },
            Piece::Opened { path, content, edits } => {
                self.files.reads += usize::from(self.purpose != Purpose::Glance);
                let text = self.text(content, depth)?;
                self.after_edits(path, text, edits)?
            }
            Piece::Either(one, other) => match (self.text(one, depth)?, self.text(other, depth)?) {
                (Some(one), Some(other)) if one != other && is_code => {
                    self.code.has_versions = true;
                    Some(self.files.arena.alloc_str(&[one, "\n", other].concat()))
                }
                (Some(one), Some(other)) if one != other => Some(self.unknown(&[one, other])?),
                (one, other) => one.or(other),
            },
            Piece::Source(source) if is_code => {
                let text = self.text(source, depth)?.unwrap_or_default();
                self.code.edited_with.get_or_insert(hole::ONE);
                Some(self.files.arena.alloc_str(&["\n", text].concat()))
            }
            Piece::Source(_) => None,
        })
    }

    fn cleaned(&self, text: &'a str) -> &'a str {
        match hole::cleaned(text) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.files.arena.alloc_str(&text),
        }
    }

    /// The hole for text that may be any of `texts`, or be made from them. A secret in them may still be in it.
    fn unknown(&mut self, texts: &[&'a str]) -> Walk<&'static str> {
        self.budget.scan(texts.iter().map(|text| text.len() * 2).sum())?;
        let secret = texts.iter().any(|text| secrets::suspect(text).is_some()).then_some(hole::SECRET);
        Ok(self.files.watchlist.made_from(texts.iter().copied().chain(secret)))
    }

    fn after_edits(&mut self, path: &str, text: Option<&'a str>, (from, to): (usize, usize)) -> Walk<Option<&'a str>> {
        if self.purpose == Purpose::Glance && text.is_some_and(hole::is_unknown) {
            return Ok(text);
        }
        let (mut reach, mut args) = (None, Vec::new());
        for edit in &self.files.edits[from..to] {
            self.budget.spend(edit.cost())?;
            if let Some(one) = edit.reaches(self.files.arena, path) {
                reach = edits::stronger(reach, one);
                args.extend(edit.args.iter().filter(|_| one == Reach::Direct));
            }
        }
        let change = self.files.watchlist.made_from(args);
        Ok(match (reach, self.purpose) {
            // A formatter or a checkout seldom changes what a script does, and asking after each would be a nuisance.
            (None, _) | (Some(Reach::Nearby), Purpose::Code) => text,
            (Some(Reach::Direct), Purpose::Code) => {
                self.code.edited_with =
                    Some(self.files.watchlist.made_from([change, self.code.edited_with.unwrap_or_default()]));
                text
            }
            (Some(_), _) => Some(self.unknown(&[text.unwrap_or_default(), change])?),
        })
    }
}
