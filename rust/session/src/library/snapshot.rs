//! Writes a world's folder.

use super::head::Head;
use super::index::{Entry, Index};
use super::{Card, HEAD, LibraryError, PARTS, Part};
use crate::History;
use crate::history::{Line, Page, Place, Volume};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};
use weald_sim::{LoggedCommand, RULES_VERSION, World};

/// All that an autosave writes. Taking one copies the world and shares the rest; packing is left to `write`.
pub(super) struct Snapshot {
    world: World,
    /// Saved in place of a world that is adrift from its history.
    stand_in: Option<Part>,
    shown: Past,
    others: Vec<Past>,
    now: f64,
    /// In place of the card's, if there are any.
    pub notes: Option<String>,
}

/// One branch of a snapshot.
struct Past {
    place: Place,
    end: u64,
    exact_since: u64,
    log: Vec<LoggedCommand>,
    checkpoints: Vec<(u64, Part)>,
    volumes: Vec<Arc<Volume>>,
    pages: Vec<Arc<Page>>,
}

impl Past {
    fn of(line: &Line) -> Self {
        Self {
            place: line.place.clone(),
            end: line.end,
            exact_since: line.exact_since,
            log: line.log.clone(),
            checkpoints: line.checkpoints.iter().map(|(tick, save)| (tick, save.clone())).collect(),
            volumes: line.record.volumes().collect(),
            pages: line.chronicle.pages().collect(),
        }
    }

    fn pack<E>(&self, store: &mut impl FnMut(&str, &Part) -> Result<(), E>) -> Result<Entry, E> {
        let mut stored = |name: String, part: &Part| store(&name, part).map(|()| name);
        let checkpoints = (self.checkpoints.iter())
            .map(|(tick, save)| Ok((*tick, stored(save.checkpoint_name(*tick), save)?)))
            .collect::<Result<_, E>>()?;
        let volumes = self.volumes.iter().map(|volume| Part::of_volume(volume));
        let pages = self.pages.iter().map(|page| Part::of_page(page));
        Ok(Entry {
            end: self.end,
            exact_since: self.exact_since,
            checkpoints,
            volumes: volumes.map(|part| stored(part.volume_name(), part)).collect::<Result<_, E>>()?,
            lives: pages.map(|part| stored(part.page_name(), part)).collect::<Result<_, E>>()?,
            branch: self.place.clone(),
            log: self.log.clone(),
        })
    }
}

impl Snapshot {
    pub fn take(world: &World, history: &History, now: f64) -> Self {
        let shown = Past { log: Vec::new(), ..Past::of(history.line()) };
        let others = history.lines.values().filter(|line| line.place.id != history.current);
        Self {
            world: world.clone(),
            stand_in: shown.checkpoints.last().filter(|_| history.adrift).map(|(_, save)| save.clone()),
            shown,
            others: others.map(Past::of).collect(),
            now,
            notes: None,
        }
    }

    /// Keeps of each branch its latest checkpoint, and those that a replay could not make again.
    pub fn without_spare_checkpoints(mut self) -> Self {
        for past in self.others.iter_mut().chain([&mut self.shown]) {
            let latest = past.checkpoints.last().map(|(tick, _)| *tick);
            past.checkpoints.retain(|(tick, _)| Some(*tick) == latest || *tick <= past.exact_since);
        }
        self
    }

    /// Hands each part to `store` with its name, and gives the head that names them.
    pub fn pack<E>(&self, mut store: impl FnMut(&str, &Part) -> Result<(), E>) -> Result<Head, E> {
        let index = Index {
            shown: self.shown.pack(&mut store)?,
            others: self.others.iter().map(|past| past.pack(&mut store)).collect::<Result<_, E>>()?,
            rules: RULES_VERSION,
            attached: Vec::new(),
        };
        let save = self.stand_in.as_ref().map_or_else(|| self.world.save(), |save| save.bytes().to_vec());
        Ok(Head { index, attached: BTreeMap::new(), save })
    }

    /// Parts first, then the head that names them, and only then is anything removed:
    /// stopped at any point, the folder still opens.
    pub fn write(&self, folder: &Path) -> Result<(), LibraryError> {
        let mut head = self.write_parts(&folder.join(PARTS)).map_err(LibraryError::Write)?;
        let path = folder.join(HEAD);
        let (written, previous) = match Head::read(&path) {
            Ok(old) => (weald_files::write_keeping_previous(&path, &head.encode()), Some(old)),
            // A damaged one must not displace the good one before it.
            Err(_) => (
                weald_files::write_atomically(&path, &head.encode()),
                Head::read(&weald_files::previous(&path)).ok(),
            ),
        };
        written.map_err(LibraryError::Write)?;
        Card::edit(folder, |card| {
            card.describe(&self.world, self.now);
            if let Some(notes) = &self.notes {
                card.notes.clone_from(notes);
            }
        })?;
        sweep(folder, &head.index, previous.as_ref().map(|head| &head.index));
        Ok(())
    }

    fn write_parts(&self, folder: &Path) -> io::Result<Head> {
        fs::create_dir_all(folder)?;
        self.pack(|name, part| {
            let path = folder.join(name);
            if path.exists() { Ok(()) } else { weald_files::write_atomically(&path, part.bytes()) }
        })
    }
}

/// Removes what is no longer needed, and drafts that a crash left. The previous head keeps its volumes;
/// it can do without checkpoints that have been thinned since.
fn sweep(folder: &Path, index: &Index, previous: Option<&Index>) {
    let needed: BTreeSet<&str> = index
        .checkpoints()
        .chain(index.volumes())
        .chain(previous.into_iter().flat_map(Index::volumes))
        .collect();
    let remove = |folder: &Path, unwanted: &dyn Fn(&str) -> bool| {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(unwanted) {
                // What cannot be removed now is tried again next time.
                let _ = fs::remove_file(entry.path());
            }
        }
    };
    remove(&folder.join(PARTS), &|name| !needed.contains(name));
    remove(folder, &|name| name.ends_with(".tmp"));
}
