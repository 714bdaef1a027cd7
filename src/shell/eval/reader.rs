//! Turns a stream into text: it fetches files, and makes a hole of whatever an edit or a doubtful write may have changed.

use super::disk::FULL_READ;
use super::edits::Reach;
use super::files::{Files, Piece, Stream};
use super::paths;
use crate::secrets;
use crate::shell::limits::{Budget, MAX_NESTING, Stop, Walk};
use crate::shell::{Dialect, Partial, literal};
use crate::text::is_same;

/// Past this many edits, only those that name a script are compared with its path.
const MANY_EDITS: usize = 32;

/// What a stream is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    /// As an argument or a body: whatever is in doubt is a hole.
    Data,
    /// To be quoted to a person. Forgetting it costs no prompt, so any program may have changed a file on disk.
    Quote,
    /// As data, where a file on disk is not worth fetching.
    Glance,
    /// To be run: every version of the text is wanted, one after another.
    Code,
}

/// A stream's text, read to be run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Code<'a> {
    pub text: Partial<'a>,
    /// The shell that is started to run it, if one is.
    pub dialect: Dialect,
    /// It was read from a file or a pipe, and is not a word of the command.
    pub is_from_stream: bool,
    /// It holds several versions, of which one runs.
    pub has_versions: bool,
    /// It is the text before a change that cannot be followed, and the hole for that change.
    pub edited_with: Option<Partial<'a>>,
}

impl Code<'_> {
    pub fn run_by(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }
}

impl<'a> From<Partial<'a>> for Code<'a> {
    fn from(text: Partial<'a>) -> Self {
        Self { text, ..Self::default() }
    }
}

/// The hole for the text of a file whose name says that it is a secret, if it does.
fn secrecy(path: &str) -> Option<Partial<'static>> {
    let is_environment = path.starts_with("/proc/") && path.ends_with("/environ");
    if is_environment { Some(Partial::ENVIRONMENT) } else { secrets::is_secret_file(path).then_some(Partial::SECRET) }
}

impl<'a> Files<'a> {
    /// A stream's text, with a hole for whatever is not known.
    pub fn read(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<Partial<'a>> {
        Ok(Reader::new(self, budget, Purpose::Data).text(stream, 0)?.unwrap_or_default())
    }

    pub fn quote(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<Partial<'a>> {
        Ok(Reader::new(self, budget, Purpose::Quote).text(stream, 0)?.unwrap_or_default())
    }

    /// A stream's text, with a hole for each file on disk too.
    pub fn glance(&mut self, stream: &[Piece<'a>], budget: &mut Budget) -> Walk<Partial<'a>> {
        Ok(Reader::new(self, budget, Purpose::Glance).text(stream, 0)?.unwrap_or_default())
    }

    pub fn code(&mut self, stream: Stream<'a>, budget: &mut Budget) -> Walk<Code<'a>> {
        let mut reader = Reader::new(self, budget, Purpose::Code);
        let text = reader.text(stream, 0)?.unwrap_or_default();
        Ok(Code { text, is_from_stream: true, ..reader.code })
    }
}

/// One reading of a stream.
struct Reader<'r, 'a> {
    files: &'r mut Files<'a>,
    budget: &'r mut Budget,
    purpose: Purpose,
    code: Code<'a>,
    /// The versions of code that have been read.
    versions: Vec<Stream<'a>>,
}

impl<'r, 'a> Reader<'r, 'a> {
    fn new(files: &'r mut Files<'a>, budget: &'r mut Budget, purpose: Purpose) -> Self {
        Self { files, budget, purpose, code: Code::default(), versions: Vec::new() }
    }

    /// The stream's text, or nothing if it is only files that do not exist yet.
    fn text(&mut self, stream: &[Piece<'a>], depth: usize) -> Walk<Option<Partial<'a>>> {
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
            [] => stream.is_empty().then_some(Partial::EMPTY),
            [only] => Some(only),
            _ => Some(Partial::concat(self.files.arena, &texts)),
        })
    }

    /// One side of a [`Piece::Either`]. Copies of copies lead to the same version of code in many ways, and once is enough.
    fn version(&mut self, stream: Stream<'a>, depth: usize) -> Walk<Option<Partial<'a>>> {
        if self.purpose == Purpose::Code {
            self.budget.spend(self.versions.len() / 8)?;
            if self.versions.iter().any(|seen| std::ptr::eq(*seen, stream)) {
                self.code.has_versions = true;
                return Ok(None);
            }
            self.versions.push(stream);
        }
        self.text(stream, depth)
    }

    fn piece(&mut self, piece: Piece<'a>, depth: usize) -> Walk<Option<Partial<'a>>> {
        let is_code = self.purpose == Purpose::Code;
        Ok(match piece {
            Piece::Text(text) => Some(text),
            Piece::Disk { path, may_be_new } => match secrecy(&path).filter(|_| !is_code) {
                Some(secret) => Some(secret),
                None if self.purpose == Purpose::Glance => {
                    (!may_be_new || paths::file_name(path).is_known()).then_some(Partial::UNKNOWN)
                }
                None => self
                    .files
                    .disk
                    .fetch(path, FULL_READ)?
                    .map(|text| Partial::clean(self.files.arena, text))
                    .or((!may_be_new).then_some(Partial::UNKNOWN)),
            },
            Piece::Opened { path, content, edits } => {
                self.files.reads += usize::from(self.purpose != Purpose::Glance);
                let text = self.text(content, depth)?;
                let is_quoted_from_disk = self.purpose == Purpose::Quote && matches!(content, [Piece::Disk { .. }]);
                self.after_edits(path, text, edits, if is_quoted_from_disk { Reach::Anywhere } else { Reach::Nearby })?
            }
            Piece::Either(one, other) => match (self.version(one, depth)?, self.version(other, depth)?) {
                (Some(one), Some(other)) if !is_same(&one, &other) && is_code => {
                    self.code.has_versions = true;
                    Some(Partial::join(self.files.arena, &[one, other], "\n"))
                }
                (Some(one), Some(other)) if !is_same(&one, &other) => Some(self.unknown(&[one, other])?),
                (one, other) => one.or(other),
            },
            Piece::Source(source) if is_code => {
                let text = self.text(source, depth)?.unwrap_or_default();
                self.code.edited_with.get_or_insert(Partial::UNKNOWN);
                Some(Partial::concat(self.files.arena, &[literal("\n"), text]))
            }
            Piece::Source(_) => None,
        })
    }

    /// The hole for text that may be any of `texts`, or be made from them. A secret in them may still be in it.
    fn unknown(&mut self, texts: &[Partial<'a>]) -> Walk<Partial<'a>> {
        self.budget.scan(texts.iter().map(|text| text.len() * 2).sum())?;
        let secret = texts.iter().any(|text| secrets::suspect(text).is_some()).then_some(Partial::SECRET);
        Ok(self.files.watchlist.made_from(texts.iter().copied().chain(secret)))
    }

    fn after_edits(
        &mut self,
        path: Partial,
        text: Option<Partial<'a>>,
        (from, to): (usize, usize),
        least: Reach,
    ) -> Walk<Option<Partial<'a>>> {
        if self.purpose == Purpose::Glance && text.is_some_and(Partial::is_unknown) {
            return Ok(text);
        }
        let (mut reach, mut args) = (None, Vec::<Partial>::new());
        // Text that is not known has nothing to lose to an edit that is not aimed at it.
        let is_exact = matches!(self.purpose, Purpose::Data | Purpose::Quote) && !text.is_some_and(Partial::is_unknown);
        let places = if to - from > MANY_EDITS && !is_exact {
            let (aimed, work) = self.files.edits.aimed_at(&paths::file_name(path), from..to);
            self.budget.spend(work)?;
            reach = Some(Reach::Nearby);
            aimed
        } else {
            Vec::from_iter(from..to)
        };
        for edit in places.into_iter().map(|at| &self.files.edits.all[at]) {
            self.budget.spend(edit.cost())?;
            if let Some(one) = edit.reaches(self.files.arena, path) {
                reach = reach.max(Some(one));
                args.extend(edit.args.iter().filter(|_| one > Reach::Nearby));
            }
        }
        if reach < Some(least) {
            return Ok(text);
        }
        let change = self.files.watchlist.made_from(args);
        Ok(match (reach, self.purpose) {
            // A formatter or a checkout seldom changes what a script does, and asking after each would be a nuisance.
            (Some(Reach::Nearby), Purpose::Code) => text,
            (Some(_), Purpose::Code) => {
                self.code.edited_with =
                    Some(self.files.watchlist.made_from([change, self.code.edited_with.unwrap_or_default()]));
                text
            }
            _ => Some(self.unknown(&[text.unwrap_or_default(), change])?),
        })
    }
}
