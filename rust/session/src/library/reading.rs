//! Reads a world's folder, making the most of whatever in it is sound.

use super::head::Head;
use super::index::Entry;
use super::{HEAD, LibraryError, PARTS, Part, tidy_name};
use crate::History;
use crate::history::{BranchId, Checkpoints, Chronicle, Line, Page, Place, Record};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use weald_sim::{LoadError, RULES_VERSION, SaveInfo, World};

/// A world as it was left.
pub struct Opened {
    pub world: World,
    pub history: History,
    /// What its watcher should be told, such as that the last autosave was damaged.
    pub notices: Vec<&'static str>,
}

/// Gives the part of a name, if the function makes that name of its contents.
type FindPart<'a> = &'a dyn Fn(&str, &dyn Fn(&Part) -> String) -> Option<Part>;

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
    let mut opened = assemble(head, world, budget, &|name, true_name| read_part(&parts, name, true_name));
    opened.notices.splice(..0, notices);
    Ok(opened)
}

pub(super) fn assemble(head: Head, world: World, budget: usize, find: FindPart) -> Opened {
    let mut reader = Reader {
        find,
        world: &world,
        budget,
        saves: BTreeMap::new(),
        pages: BTreeMap::new(),
        is_whole: true,
    };
    let mut lines: BTreeMap<BranchId, Line> = BTreeMap::new();
    for entry in head.index.entries() {
        let mut line = reader.line(entry);
        lines.values().for_each(|other| line.record.share_with(&other.record));
        lines.insert(line.place.id, line);
    }
    let mut notices = Vec::new();
    if !reader.is_whole {
        notices.push("Some of this world's chart was damaged. Replaying those years draws it again.");
    }
    let current = head.index.shown.branch.id;
    let is_older = SaveInfo::read(&head.save).is_ok_and(|info| info.rules < RULES_VERSION);
    lines.entry(current).and_modify(|line| {
        (line.end, line.log) = (line.end.max(world.tick()), world.log().to_vec());
        if is_older {
            line.checkpoints.insert(world.tick(), head.save.into());
        }
    });
    let mut history = History { lines, current, adrift: false, cherished: Vec::new() };
    if is_older {
        notices
            .push("This world lived under older rules. It carries on, but rewinds only to stored moments.");
        carry_on_from_last_checkpoint(&mut history, current);
    }
    for other in head.index.others.iter().filter(|_| head.index.rules < RULES_VERSION) {
        carry_on_from_last_checkpoint(&mut history, other.branch.id);
    }
    history.adrift = world.tick() < history.exact_since();
    if history.adrift {
        notices
            .push("It was left in its years under older rules. Return to the present to add to its history.");
    }
    Opened { world, history, notices }
}

/// Under new rules, a branch can go on only from the latest moment that is stored whole.
fn carry_on_from_last_checkpoint(history: &mut History, id: BranchId) {
    let Some(line) = history.lines.get_mut(&id) else { return };
    let last = line.checkpoints.iter().next_back().map_or(0, |(tick, _)| tick);
    line.exact_since = last;
    history.cut_after(id, last);
}

fn load(path: &Path) -> Result<(Head, World), LibraryError> {
    let head = Head::read(path)?;
    match World::load(&head.save) {
        Ok(world) => Ok((head, world)),
        Err(LoadError::Newer { .. }) => Err(LibraryError::Newer),
        Err(error) => Err(LibraryError::Save(error)),
    }
}

struct Reader<'a> {
    find: FindPart<'a>,
    world: &'a World,
    budget: usize,
    /// By name, so that branches share them as they did before.
    saves: BTreeMap<String, Option<Part>>,
    pages: BTreeMap<String, Option<Arc<Page>>>,
    /// Whether every volume of censuses has been there.
    is_whole: bool,
}

impl Reader<'_> {
    fn line(&mut self, entry: &Entry) -> Line {
        Line {
            place: Place { name: tidy_name(&entry.branch.name), ..entry.branch.clone() },
            record: self.record(entry),
            chronicle: self.chronicle(entry),
            checkpoints: self.checkpoints(entry),
            end: entry.end,
            exact_since: entry.exact_since,
            log: entry.log.clone(),
        }
    }

    /// A missing checkpoint only makes some seeks longer.
    fn checkpoints(&mut self, entry: &Entry) -> Checkpoints {
        let mut checkpoints = Checkpoints::new(self.budget);
        for (tick, name) in &entry.checkpoints {
            let read = || (self.find)(name, &|part| part.checkpoint_name(*tick));
            if let Some(save) = self.saves.entry(name.clone()).or_insert_with(read) {
                checkpoints.insert(*tick, save.clone());
            }
        }
        checkpoints
    }

    /// A missing page only leaves some life stories shorter.
    fn chronicle(&mut self, entry: &Entry) -> Chronicle {
        let page = |name: &String| {
            let read =
                || (self.find)(name, &Part::page_name)?.to_page().filter(|page| page.suits(self.world));
            self.pages.entry(name.clone()).or_insert_with(|| read().map(Arc::new)).clone()
        };
        entry.lives.iter().filter_map(page).collect()
    }

    fn record(&mut self, entry: &Entry) -> Record {
        let mut record = Record::default();
        for name in &entry.volumes {
            let volume = (self.find)(name, &Part::volume_name).and_then(|part| part.to_volume());
            self.is_whole &= volume.is_some();
            record.take_in(volume.unwrap_or_default(), self.world, entry.end);
        }
        record
    }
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
