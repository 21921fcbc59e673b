//! Writes a world's folder.

use super::head::{Head, Index};
use super::{Card, HEAD, LibraryError, PARTS, Part};
use crate::History;
use crate::history::Volume;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};
use weald_sim::World;

/// All that an autosave writes. Taking one copies the world and shares the rest; packing is left to `write`.
pub(super) struct Snapshot {
    world: World,
    /// Saved in place of a world that is adrift from its history.
    stand_in: Option<Part>,
    end: u64,
    exact_since: u64,
    checkpoints: Vec<(u64, Part)>,
    volumes: Vec<Arc<Volume>>,
    now: f64,
}

impl Snapshot {
    pub fn take(world: &World, history: &History, now: f64) -> Self {
        let checkpoints: Vec<_> =
            history.checkpoints.iter().map(|(tick, save)| (tick, save.clone())).collect();
        Self {
            world: world.clone(),
            stand_in: checkpoints.last().filter(|_| history.adrift).map(|(_, save)| save.clone()),
            end: history.end,
            exact_since: history.exact_since,
            checkpoints,
            volumes: history.record.volumes().collect(),
            now,
        }
    }

    /// Parts first, then the head that names them, and only then is anything removed:
    /// stopped at any point, the folder still opens.
    pub fn write(&self, folder: &Path) -> Result<(), LibraryError> {
        let index = self.write_parts(&folder.join(PARTS)).map_err(LibraryError::Write)?;
        let save = self.stand_in.as_ref().map_or_else(|| self.world.save(), |save| save.bytes().to_vec());
        let head = Head { index, save };

        let path = folder.join(HEAD);
        let (written, previous) = match Head::read(&path) {
            Ok(old) => (weald_files::write_keeping_previous(&path, &head.to_bytes()), Some(old)),
            // A damaged one must not displace the good one before it.
            Err(_) => (
                weald_files::write_atomically(&path, &head.to_bytes()),
                Head::read(&weald_files::previous(&path)).ok(),
            ),
        };
        written.map_err(LibraryError::Write)?;
        Card::edit(folder, |card| card.describe(&self.world, self.now))?;
        sweep(folder, &head.index, previous.as_ref().map(|head| &head.index));
        Ok(())
    }

    fn write_parts(&self, folder: &Path) -> io::Result<Index> {
        fs::create_dir_all(folder)?;
        let write = |name: String, part: &Part| {
            let path = folder.join(&name);
            if path.exists() {
                Ok(name)
            } else {
                weald_files::write_atomically(&path, part.bytes()).map(|()| name)
            }
        };
        let checkpoints = self
            .checkpoints
            .iter()
            .map(|(tick, save)| Ok((*tick, write(save.checkpoint_name(*tick), save)?)));
        let volumes = self.volumes.iter().map(|volume| Part::of_volume(volume));
        Ok(Index {
            end: self.end,
            exact_since: self.exact_since,
            checkpoints: checkpoints.collect::<io::Result<_>>()?,
            volumes: volumes.map(|part| write(part.volume_name(), part)).collect::<io::Result<_>>()?,
        })
    }
}

/// Removes what is no longer needed, and drafts that a crash left. The previous head keeps its volumes;
/// it can do without checkpoints that have been thinned since.
fn sweep(folder: &Path, index: &Index, previous: Option<&Index>) {
    let needed: BTreeSet<&str> = (index.checkpoints.iter().map(|(_, name)| name))
        .chain(&index.volumes)
        .chain(previous.iter().flat_map(|previous| &previous.volumes))
        .map(String::as_str)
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
