//! A world and all its branches in one file, which is an autosave with its parts attached.

use super::head::Head;
use super::reading::{self, Opened};
use super::snapshot::Snapshot;
use super::{LibraryError, Part};
use crate::history::Record;
use crate::{History, room};
use std::collections::BTreeMap;
use std::convert::Infallible;
use weald_sim::World;

/// An ordinary save, which the command line reads too, with the censuses of the branch that is shown.
pub(crate) fn save(world: &World, history: &History) -> Vec<u8> {
    let mut record = history.record().shared();
    // After a rewind it also holds the future, which a save does not have.
    record.cut_after(world.tick());
    let volumes = record.volumes().map(|volume| Part::of_volume(&volume).bytes().to_vec());
    world.save_with(&volumes.collect::<Vec<_>>())
}

/// A world with no branches is exported as an ordinary save, with its censuses. Otherwise the
/// file also has every branch, with its name, its commands, its censuses and its latest checkpoint.
pub fn export(world: &World, history: &History) -> Vec<u8> {
    if history.branches().count() == 1 {
        return save(world, history);
    }
    let mut parts = BTreeMap::new();
    let Ok(mut head) = Snapshot::take(world, history, 0.0).without_spare_checkpoints().pack(|name, part| {
        parts.insert(name.to_owned(), part.clone());
        Ok::<(), Infallible>(())
    });
    head.attached = parts;
    head.encode()
}

/// Opens what [`export`] wrote, or any save. `budget` is as for [`History::new`].
pub fn import(bytes: &[u8], budget: usize) -> Result<Opened, LibraryError> {
    if !Head::begins(bytes) {
        let (world, volumes) = room::load_with(bytes).map_err(LibraryError::Refused)?;
        let mut history = History::new(&world, budget);
        let mut record = Record::default();
        for volume in volumes.into_iter().filter_map(|bytes| Part::from(bytes).to_volume()) {
            record.take_in(volume, &world, world.tick());
        }
        // In place of the census that a new history opens with, so that saving again gives the same bytes.
        if record.censuses().next().is_some() {
            history.line_mut().record = record;
        }
        return Ok(Opened { history, world, notices: Vec::new() });
    }
    let mut head = Head::from_bytes(bytes).map_err(|error| match error {
        LibraryError::Damaged => LibraryError::Refused("the file is damaged or cut short".to_owned()),
        other => other,
    })?;
    let world = room::load(&head.save).map_err(LibraryError::Refused)?;
    let parts = std::mem::take(&mut head.attached);
    let find = |name: &str, true_name: &dyn Fn(&Part) -> String| {
        parts.get(name).filter(|part| true_name(part) == name).cloned()
    };
    Ok(reading::assemble(head, world, budget, &find))
}
