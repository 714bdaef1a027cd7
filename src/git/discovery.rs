//! Finds a folder's repository as git does: `GIT_DIR`, or else the nearest `.git`, which may point elsewhere.

use super::{MAX_CONFIG, MAX_POINTER, Uncertainty};
use crate::shell::{Call, Change, Found, Partial, literal};
use wildmatch::WildMatch;

/// The most folders above the call's own that are searched.
const MAX_ANCESTORS: usize = 24;
/// Each file costs the caller time, so this many folders are tried before all the rest are.
const NEAR_ANCESTORS: usize = 3;

/// Where a repository's files are. The two differ in a linked worktree.
#[derive(Clone, Copy, Debug)]
pub struct Folders<'a> {
    /// Holds `HEAD`.
    pub own: Partial<'a>,
    /// Holds `config` and the refs.
    pub common: Partial<'a>,
}

/// What a place turns out to be: a repository, surely none, or not known.
type Search<'a> = Result<Option<Folders<'a>>, Uncertainty>;

pub fn find<'a>(call: &mut Call<'_, 'a>) -> Result<Folders<'a>, Uncertainty> {
    let folder = call.folder();
    let given = call.variable("GIT_DIR").map(|path| call.path(folder, path));
    if !call.spare(call.notes().len() * (40 + folder.len())) || is_new(call, given.unwrap_or(folder)) {
        return Err(Uncertainty::Changed);
    } else if call.variable("GIT_COMMON_DIR").is_some() {
        return Err(Uncertainty::Configuration);
    }
    let found = match given {
        Some(path) => at(call, path)?,
        None => nearest(call, folder)?,
    };
    found.ok_or(Uncertainty::NotFound)
}

/// Whether the command may have put another repository where `folder` is.
fn is_new(call: &Call, folder: Partial) -> bool {
    let is_from_start = |path: Partial| path.starts_with(&*Partial::START);
    let pattern = |path: Partial| path.strip_prefix(&Partial::START).unwrap_or(path).filled("*");
    call.notes().iter().any(|note| {
        let Change::Created(path) = note.change else { return false };
        let path = call.path(note.folder, path);
        let (made, inside) = (pattern(path), pattern(folder) + "/");
        match (is_from_start(path), is_from_start(folder)) {
            // `..` leads to a folder that may hold any other.
            _ if note.change == Change::Created(literal("..")) || made.ends_with("..") => true,
            // The folder that the command starts in has no name here, so only the last name can tell two apart.
            (true, false) | (false, true) => {
                let name = made.rsplit('/').next().unwrap_or_default();
                name.is_empty() || WildMatch::new(&["*/", name, "/*"].concat()).matches(&inside)
            }
            _ => WildMatch::new(&(made + "/*")).matches(&inside),
        }
    })
}

fn nearest<'a>(call: &mut Call<'_, 'a>, folder: Partial<'a>) -> Search<'a> {
    let here = at(call, inside(call, folder, ".git"));
    if let Ok(Some(_)) | Err(Uncertainty::Changed) = here {
        return here;
    }
    // git climbs from where the folder really is, whatever links lead there.
    let (Found::Text(real), Ok(None)) = (call.real_path(folder), here) else { return here };
    if call.variable("GIT_CEILING_DIRECTORIES").is_some() {
        return Err(Uncertainty::Configuration);
    }
    let (mut folder, mut places) = (Partial::clean(call.arena(), real), Vec::new());
    while let Some((above, name)) = folder.rsplit_once('/').filter(|_| places.len() < MAX_ANCESTORS) {
        // A bare repository is its own git folder.
        places.extend(name.ends_with(".git").then_some(folder));
        places.push(inside(call, above, ".git"));
        folder = above;
    }
    for batch in <[_; 2]>::from(places.split_at(NEAR_ANCESTORS.min(places.len()))) {
        // All are asked for before any answer is used, so that one round fetches them.
        let searches: Vec<_> = batch.iter().map(|place| at(call, *place)).collect();
        if let Some(found) = searches.into_iter().find(|search| !matches!(search, Ok(None))) {
            return found;
        }
    }
    Ok(None)
}

/// The repository whose git folder is at `place`, or is named by a file there.
fn at<'a>(call: &mut Call<'_, 'a>, place: Partial<'a>) -> Search<'a> {
    let config = call.look(inside(call, place, "config"), MAX_CONFIG);
    if let Found::Text(_) = config {
        return Ok(Some(Folders { own: place, common: place }));
    }
    let (pointer, _) = (text(call.look(place, MAX_POINTER))?, text(config)?);
    let own = match pointer {
        Some(pointer) => {
            let path = pointer.strip_prefix("gitdir: ").ok_or(Uncertainty::Configuration)?;
            beside(call, call.path(place, literal("..")), path)?
        }
        None if place.ends_with("/.git") => return Ok(None),
        None => place,
    };
    let common = text(call.look(inside(call, own, "commondir"), MAX_POINTER));
    // A linked worktree's own folder is `worktrees/NAME` in the common one, so its settings can be asked for already.
    let is_linked = call.path(own, literal("..")).ends_with("/worktrees");
    call.look(call.path(own, literal(if is_linked { "../../config" } else { "config" })), MAX_CONFIG);
    let common = common?.map_or(own, |path| call.path(own, Partial::clean(call.arena(), path.trim_end())));
    Ok(Some(Folders { own, common }))
}

/// A plain name in a folder, which takes less work than [`Call::path`].
pub fn inside<'a>(call: &Call<'_, 'a>, folder: Partial, name: &'static str) -> Partial<'a> {
    Partial::join(call.arena(), &[folder, literal(name)], "/")
}

/// The path that a file in `folder` names. `..` leads up from where the folder really is.
pub fn beside<'a>(call: &mut Call<'_, 'a>, folder: Partial<'a>, path: &'a str) -> Result<Partial<'a>, Uncertainty> {
    let path = Partial::clean(call.arena(), path.trim_end_matches(['\r', '\n']));
    if !path.starts_with("..") {
        return Ok(call.path(folder, path));
    }
    let real = text(call.real_path(folder))?.ok_or(Uncertainty::NotFound)?;
    Ok(call.path(Partial::clean(call.arena(), real), path))
}

/// A file's text, or nothing if it is missing.
pub fn text(found: Found<'_>) -> Result<Option<&str>, Uncertainty> {
    match found {
        Found::Text(text) => Ok(Some(text)),
        Found::Missing => Ok(None),
        Found::Unknown => Err(Uncertainty::NotFound),
        Found::TooLong => Err(Uncertainty::Configuration),
        Found::Changed => Err(Uncertainty::Changed),
    }
}
