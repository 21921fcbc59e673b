//! A watcher's worlds on disk, a numbered folder each. `docs/reference/history.md` describes the files.

mod card;
mod exported;
mod head;
mod index;
mod part;
mod reading;
mod snapshot;
mod writer;

pub use card::Card;
pub(crate) use card::tidy_name;
pub(crate) use exported::save;
pub use exported::{export, import};
pub(crate) use part::Part;
pub use reading::Opened;

use crate::History;
use snapshot::Snapshot;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use weald_sim::{LoadError, TICKS_PER_SECOND, Tempo, World};
use writer::Writer;

/// Rises, once per release, when the layout of a world's folder changes by more than new keys.
pub const FORMAT_VERSION: u32 = 1;

/// The most that a world catches up, however long it was closed.
pub const LONGEST_CATCH_UP: u64 = 50 * Tempo::USUAL.ticks_per_year();

const HEAD: &str = "autosave";
const PARTS: &str = "parts";
const LOCK: &str = "lock";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    #[error("it cannot be read: {0}")]
    Read(io::Error),
    #[error("it cannot be written: {0}")]
    Write(io::Error),
    #[error("its autosave is damaged")]
    Damaged,
    #[error(transparent)]
    Save(LoadError),
    #[error("it was saved by a newer Weald")]
    Newer,
    #[error("it is open in another window")]
    InUse,
    #[error("it is the world that is open")]
    Open,
    /// Why a file cannot be imported.
    #[error("{0}")]
    Refused(String),
}

/// The ticks that a world owes for `seconds` in which it was not played, up to [`LONGEST_CATCH_UP`].
pub fn ticks_missed(seconds: f64) -> u64 {
    // The cast makes 0 of a clock that was set back.
    ((seconds * TICKS_PER_SECOND as f64) as u64).min(LONGEST_CATCH_UP)
}

/// The worlds in one folder, of which at most one is open. Only that one is ever autosaved.
pub struct Library {
    root: PathBuf,
    // Declared first, so that an autosave ends before the lock is released.
    writer: Writer,
    open: Option<Claim>,
    /// Which history of a session the open world is, if a session opened it.
    pub(crate) open_lineage: Option<u64>,
}

/// Keeps other windows from writing the same world.
struct Claim {
    id: u32,
    _lock: Option<File>,
    /// For its next autosave.
    notes: Option<String>,
}

impl Library {
    /// Nothing is written until a world is added.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), writer: Writer::default(), open: None, open_lineage: None }
    }

    pub fn open_id(&self) -> Option<u32> {
        self.open.as_ref().map(|claim| claim.id)
    }

    /// The most recently saved first.
    pub fn list(&mut self) -> Vec<(u32, Card)> {
        self.writer.wait();
        let has_save = |id: &u32| {
            let head = self.folder(*id).join(HEAD);
            head.exists() || weald_files::previous(&head).exists()
        };
        let mut cards: Vec<_> =
            self.ids().filter(has_save).map(|id| (id, Card::read(&self.folder(id)))).collect();
        cards.sort_by(|a, b| b.1.saved_at.total_cmp(&a.1.saved_at).then(b.0.cmp(&a.0)));
        cards
    }

    /// Stores a world under a new id, and makes it the open one. `now` is in seconds since 1970.
    pub fn add(
        &mut self,
        name: &str,
        world: &World,
        history: &History,
        now: f64,
    ) -> Result<u32, LibraryError> {
        self.writer.wait();
        let id = self.make_folder().map_err(LibraryError::Write)?;
        let folder = self.folder(id);
        let stored = self.claim(id).and_then(|claim| {
            Card::edit(&folder, |card| card.rename(name))?;
            Snapshot::take(world, history, now).write(&folder).map(|()| claim)
        });
        self.open = Some(stored.inspect_err(|_| drop(fs::remove_dir_all(&folder)))?);
        self.open_lineage = None;
        Ok(id)
    }

    /// On failure the world that was open stays so. `budget` is as for [`History::new`].
    pub fn open(&mut self, id: u32, budget: usize) -> Result<Opened, LibraryError> {
        self.writer.wait();
        if self.open_id() == Some(id) {
            return Err(LibraryError::Open);
        }
        let claim = self.claim(id)?;
        let opened = reading::read(&self.folder(id), budget)?;
        (self.open, self.open_lineage) = (Some(claim), None);
        Ok(opened)
    }

    /// Begins to store the open world, in the background where there are threads. It first waits for the
    /// last one, so ask [`Self::is_saving`] where a wait would be seen.
    pub fn autosave(&mut self, world: &World, history: &History, now: f64) {
        if let Some(Claim { id, notes, .. }) = &self.open {
            let mut snapshot = Snapshot::take(world, history, now);
            snapshot.notes.clone_from(notes);
            self.writer.start(snapshot, self.folder(*id));
        }
    }

    /// Gives the open world its [`Card::notes`], from its next autosave on.
    pub fn set_notes(&mut self, notes: &str) {
        if let Some(claim) = &mut self.open {
            claim.notes = Some(notes.to_owned());
        }
    }

    pub fn is_saving(&self) -> bool {
        self.writer.is_busy()
    }

    /// Waits for the last autosave, and tells how it went.
    pub fn finish_saving(&mut self) -> Result<(), LibraryError> {
        self.writer.finish()
    }

    pub fn close(&mut self) {
        self.writer.wait();
        self.open = None;
    }

    /// Changes a world's name, or whether it keeps time.
    pub fn edit(&mut self, id: u32, change: impl FnOnce(&mut Card)) -> Result<(), LibraryError> {
        self.writer.wait();
        Card::edit(&self.folder(id), change)
    }

    pub fn delete(&mut self, id: u32) -> Result<(), LibraryError> {
        if self.open_id() == Some(id) {
            self.close();
        }
        // Released at once, because some systems will not remove a file that is open.
        drop(self.claim(id)?);
        fs::remove_dir_all(self.folder(id)).map_err(LibraryError::Write)
    }

    fn folder(&self, id: u32) -> PathBuf {
        self.root.join(id.to_string())
    }

    fn ids(&self) -> impl Iterator<Item = u32> + use<> {
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(|&id| id > 0)
    }

    /// Making the folder is what reserves its number.
    fn make_folder(&self) -> io::Result<u32> {
        fs::create_dir_all(&self.root)?;
        let first = self.ids().max().and_then(|last| last.checked_add(1)).unwrap_or(1);
        for id in first..=u32::MAX {
            match fs::create_dir(self.folder(id)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return made.map(|()| id),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    fn claim(&self, id: u32) -> Result<Claim, LibraryError> {
        Ok(Claim { id, _lock: lock(&self.folder(id))?, notes: None })
    }
}

/// Where files cannot be locked, as in a browser or on a read-only disk, the world opens all the same.
fn lock(folder: &Path) -> Result<Option<File>, LibraryError> {
    let Ok(file) = File::create(folder.join(LOCK)) else { return Ok(None) };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(LibraryError::InUse),
        _ => Ok(Some(file)),
    }
}
