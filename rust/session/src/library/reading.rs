//! Reads a world's folder, making the most of whatever in it is sound.

use super::head::{Head, Index};
use super::{HEAD, LibraryError, PARTS, Part};
use crate::History;
use crate::history::{Checkpoints, Record};
use std::path::Path;
use weald_sim::{LoadError, RULES_VERSION, SaveInfo, World};

/// A world as it was left.
pub struct Opened {
    pub world: World,
    pub history: History,
    /// What its watcher should be told, such as that the last autosave was damaged.
    pub notices: Vec<&'static str>,
}

pub(super) fn read(folder: &Path, budget: usize) -> Result<Opened, LibraryError> {
    let path = folder.join(HEAD);
    let mut notices = Vec::new();
    let (head, world) = match load(&path) {
        Ok(loaded) => loaded,
        // Falling back would end in writing over it.
        Err(LibraryError::Newer) => return Err(LibraryError::Newer),
        Err(error) => {
            notices.push("The last autosave was damaged, so the one before it has been opened.");
            load(&weald_files::previous(&path)).map_err(|_| error)?
        }
    };
    let parts = folder.join(PARTS);
    let mut history = History {
        record: Record::default(),
        checkpoints: read_checkpoints(&parts, &head.index, budget),
        end: head.index.end.max(world.tick()),
        exact_since: head.index.exact_since,
        adrift: false,
        log: world.log().to_vec(),
    };
    if !read_record(&parts, &head.index, &world, &mut history.record) {
        notices.push("Some of this world's chart was damaged. Replaying those years draws it again.");
    }
    if SaveInfo::read(&head.save).is_ok_and(|info| info.rules < RULES_VERSION) {
        notices
            .push("This world lived under older rules. It carries on, but rewinds only to stored moments.");
        // It carries on from the latest moment that is stored whole.
        history.checkpoints.insert(world.tick(), head.save.into());
        history.exact_since = history.checkpoint_ticks().last().unwrap_or(world.tick());
        history.cut_after(history.exact_since);
    }
    history.adrift = world.tick() < history.exact_since;
    Ok(Opened { world, history, notices })
}

fn load(path: &Path) -> Result<(Head, World), LibraryError> {
    let head = Head::read(path)?;
    match World::load(&head.save) {
        Ok(world) => Ok((head, world)),
        Err(LoadError::Newer { .. }) => Err(LibraryError::Newer),
        Err(error) => Err(LibraryError::Save(error)),
    }
}

/// A missing checkpoint only makes some seeks longer.
fn read_checkpoints(folder: &Path, index: &Index, budget: usize) -> Checkpoints {
    let mut checkpoints = Checkpoints::new(budget);
    for (tick, name) in &index.checkpoints {
        if let Some(save) = read_part(folder, name, |part| part.checkpoint_name(*tick)) {
            checkpoints.insert(*tick, save);
        }
    }
    checkpoints
}

/// Returns whether all of it was there.
fn read_record(folder: &Path, index: &Index, world: &World, record: &mut Record) -> bool {
    let mut whole = true;
    for name in &index.volumes {
        let censuses = read_part(folder, name, Part::volume_name).and_then(|part| part.to_censuses());
        whole &= censuses.is_some();
        let fitting = censuses.into_iter().flatten().filter(|census| {
            census.species.len() == world.settings().species.len() && census.tick <= index.end
        });
        fitting.for_each(|census| record.note(census));
    }
    whole
}

/// A damaged part is removed, or it would pass for the sound one when that is made again.
fn read_part(folder: &Path, name: &str, true_name: impl Fn(&Part) -> String) -> Option<Part> {
    let path = folder.join(Path::new(name).file_name()?);
    let part = Part::from(std::fs::read(&path).ok()?);
    if true_name(&part) != name {
        let _ = std::fs::remove_file(path);
        return None;
    }
    Some(part)
}
