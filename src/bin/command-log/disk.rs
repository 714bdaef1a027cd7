//! The file system: the history folder, and the files that the guard asks for.

use anyhow::{Context, Error, Result};
use command_log::api::guard::{self, Aspect, Found, Lookup, Wanted};
use command_log::host::profile::Loader;
use command_log::journal::{About, Draft, Entry, Folder, Need, ReadFaults, Source, TRANSCRIPT_END_BYTES, layout};
use command_log::shell::profile::Profile;
use command_log::words::message;
use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{env, rc::Rc, time::UNIX_EPOCH};

/// The most names that are read from a folder of snapshots or of start-up files.
const MAX_ENTRIES: usize = 10_000;

pub struct History {
    pub root: PathBuf,
    /// The first folder that could not be listed.
    pub fault: Option<Error>,
}

/// Options for writing a file that only its owner can read.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// The start of a regular file, where a folder really is, or the names in it. A pipe or a device is never opened.
pub fn read_start(folder: &Path, wanted: &Wanted) -> Option<String> {
    let path = folder.join(&wanted.path);
    match wanted.aspect {
        Aspect::RealPath => Some(path.canonicalize().ok().filter(|real| real.is_dir())?.to_str()?.into()),
        Aspect::Names => {
            let names = fs::read_dir(&path).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
            Some(Vec::from_iter(BTreeSet::from_iter(names)).join("\n"))
        }
        Aspect::Text => {
            let length = path.metadata().ok().filter(fs::Metadata::is_file)?.len().min(wanted.length.into());
            let (file, mut bytes) = (File::open(&path).ok()?, Vec::with_capacity(length as usize + 1));
            file.take(wanted.length.into()).read_to_end(&mut bytes).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        }
    }
}

/// Reads the person's shell, as the host would find it with these variables.
pub fn profile(environment: &[(String, String)]) -> Profile {
    let entry = |entry: fs::DirEntry| guard::Entry {
        name: entry.file_name().to_string_lossy().into(),
        modified: modified(&entry).unwrap_or(0.0),
    };
    Loader::new(environment, None).load(|lookup| match lookup {
        Lookup::File(wanted) => read_start(Path::new(""), wanted).map_or(Found::Nothing, Found::Text),
        Lookup::Folder(path) => fs::read_dir(path)
            .map_or(Found::Nothing, |entries| Found::Entries(entries.flatten().take(MAX_ENTRIES).map(entry).collect())),
    })
}

/// When it last changed, in Unix milliseconds.
fn modified(entry: &fs::DirEntry) -> Option<f64> {
    Some(entry.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs_f64() * 1000.0)
}

/// The start and the end of a regular file, with a line break for whatever lies between them.
fn read_ends(path: &Path) -> Option<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path.is_file().then_some(path)?).ok()?, Vec::new());
    let most = TRANSCRIPT_END_BYTES as u64;
    if file.metadata().ok()?.len() > 2 * most {
        (&file).take(most).read_to_end(&mut bytes).ok()?;
        bytes.push(b'\n');
        file.seek(SeekFrom::End(-(most as i64))).ok()?;
    }
    file.take(2 * most).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

impl History {
    /// Claude Code's own folder, which the history is in.
    pub fn host_folder(&self) -> &Path {
        self.root.parent().unwrap_or(&self.root)
    }

    pub fn locate() -> Result<Self> {
        let configured = env::var_os("CLAUDE_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = configured.or_else(|| Some(env::home_dir()?.join(".claude")));
        Ok(Self { root: folder.context(message::no_home())?.join("command-log"), fault: None })
    }

    /// Tells of what was skipped. A folder that could not be listed is an error.
    pub fn report(self, faults: ReadFaults) -> Result<()> {
        command_log::view::messages::read_faults(faults).inspect(|faults| eprintln!("command-log: {faults}"));
        self.fault.map_or(Ok(()), Err)
    }

    /// Keeps the title, first prompt, folder and branch of a conversation that has records, from its main transcript.
    pub fn describe(&self, session: &str, transcript: &Path) -> io::Result<()> {
        let path = self.root.join(layout::about_path(session));
        let stored = fs::read(&path).unwrap_or_default();
        let Some(text) = read_ends(transcript).and_then(|ends| About::updated(&stored, &ends)) else { return Ok(()) };
        create_private_folder(&self.root.join(layout::CONVERSATIONS))?;
        let draft = path.with_extension("json.tmp");
        private().create(true).truncate(true).open(&draft)?.write_all(text.as_bytes())?;
        fs::rename(draft, path)
    }
}

impl Source for History {
    fn list(&mut self, path: &str) -> Result<Folder, Need> {
        let entry = |entry: fs::DirEntry| {
            // Only the files of a day are told apart by their size and time.
            let facts = layout::is_day(path).then(|| entry.metadata().ok()).flatten().filter(fs::Metadata::is_file);
            let since = facts.as_ref().and_then(|facts| facts.modified().ok()?.duration_since(UNIX_EPOCH).ok());
            // It is rounded as the host rounds it, so that the mod and the binary can share an index.
            let modified =
                since.map_or(0.0, |since| since.as_secs() as f64 * 1e3 + f64::from(since.subsec_nanos()) / 1e6);
            Entry::spelled(&entry.file_name().to_string_lossy(), facts.map_or(0, |facts| facts.len()), modified as i64)
        };
        let folder = self.root.join(path);
        Ok(match fs::read_dir(&folder) {
            Ok(entries) => String::from_iter(entries.flatten().map(entry)).into(),
            Err(error) if error.kind() == io::ErrorKind::NotFound || path == layout::MONTHS => Folder::default(),
            Err(error) => {
                self.fault.get_or_insert(Error::new(error).context(message::cannot_read(folder.display())));
                Folder::default()
            }
        })
    }

    fn about(&mut self, session: &str, folder: &str) -> Result<About, Need> {
        let stored = || fs::read(self.root.join(layout::about_path(session)));
        let transcript = self.root.with_file_name("").join(layout::transcript_path(session, folder));
        let text = stored().or_else(|_| self.describe(session, &transcript).and_then(|()| stored()));
        Ok(About::parse(&text.unwrap_or_default()))
    }

    fn now_ms(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond()
    }

    fn keep(&mut self, draft: Draft) {
        let path = self.root.join(&draft.path);
        if draft.path.starts_with(layout::MONTHS) {
            _ = create_private_folder(&self.root.join(layout::MONTHS));
        }
        let written = private()
            .create(true)
            .truncate(true)
            .open(&path)
            .and_then(|mut file| file.write_all(draft.text.as_bytes()));
        if written.is_err() || draft.is_current(self) != Ok(true) {
            _ = fs::remove_file(path);
        }
    }

    fn remove_stale(&mut self, paths: &[String]) {
        paths.iter().for_each(|path| _ = fs::remove_file(self.root.join(path)));
    }

    fn read(&mut self, path: &str) -> Result<Option<Rc<Vec<u8>>>, Need> {
        Ok(fs::read(self.root.join(path)).ok().map(Rc::new))
    }
}
