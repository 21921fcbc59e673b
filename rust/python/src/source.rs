//! Which world to start from.

use crate::failure::{Fallible, detached, in_file, refused};
use pyo3::prelude::*;
use std::path::PathBuf;
use weald_lab::Minds;
use weald_lab::learning::Origin;
use weald_lab::sweep::ScheduleFile;
use weald_sim::brain::Brain;
use weald_sim::{Command, Expected, LoadError, SaveInfo, Schedule, Settings, World};

/// That of a save. Naming the wrong file must not fill the memory.
const LARGEST_FILE: u64 = 1 << 30;

/// A file's name and its bytes.
pub type Named = (String, Vec<u8>);

/// Read from the class of the same name in `_source.py`.
#[derive(FromPyObject)]
pub struct Source {
    pub name: String,
    /// `None` for a built-in world.
    pub contents: Option<Vec<u8>>,
    must_be_a_save: bool,
    size: Option<String>,
    settings: Vec<(String, String)>,
    controller: Option<String>,
    pub brain: Option<Named>,
}

impl Source {
    /// The world that it names, before any changes. A seed cannot change a save, so it must agree with it.
    pub fn unchanged(&self, seed: Option<u64>) -> Fallible<Origin> {
        let Some(bytes) = &self.contents else {
            return Ok(Origin::Founding(Settings::built_in(&self.name).map_err(refused)?.into()));
        };
        if !self.must_be_a_save && matches!(SaveInfo::read(bytes), Err(LoadError::Foreign | LoadError::Empty))
        {
            let settings = Settings::from_file_bytes(bytes).map_err(|cause| in_file(&self.name, cause))?;
            return Ok(Origin::Founding(settings.into()));
        }
        let no_size = |_| refused("`size` must be a whole number of tiles");
        let size = self.size.as_deref().map(str::parse).transpose().map_err(no_size)?;
        let world = World::load_expecting(bytes, Expected { seed, size });
        Ok(Origin::Living(world.map_err(|cause| in_file(&self.name, cause))?.into()))
    }

    pub fn changes(&self, origin: &Origin) -> Fallible<Vec<(String, String)>> {
        let brain = |(name, bytes): &Named| Brain::from_bytes(bytes).map_err(|cause| in_file(name, cause));
        let minds =
            Minds { controller: self.controller.clone(), brain: self.brain.as_ref().map(brain).transpose()? };
        let size = self.size.clone().filter(|_| matches!(origin, Origin::Founding(_)));
        let others = minds.changes(origin.settings(), &self.settings).map_err(refused)?;
        Ok(size.map(|size| ("map.size".to_owned(), size)).into_iter().chain(others).collect())
    }

    pub fn changed(&self, seed: Option<u64>) -> Fallible<Origin> {
        self.change(self.unchanged(seed)?)
    }

    /// A living world gets its changes as a command for its next tick.
    pub fn change(&self, mut origin: Origin) -> Fallible<Origin> {
        let changes = self.changes(&origin)?;
        match &mut origin {
            Origin::Founding(settings) => {
                changes.iter().try_for_each(|(key, value)| settings.set(key, value)).map_err(refused)?;
                settings.check().map_err(refused)?;
                settings.schedule.check(settings).map_err(|cause| in_file(&self.name, cause))?;
            }
            Origin::Living(_) if changes.is_empty() => {}
            Origin::Living(world) => world.command(Command::Set(changes)).map_err(refused)?,
        }
        Ok(origin)
    }
}

pub fn schedule((name, bytes): Named) -> Fallible<ScheduleFile> {
    let schedule = Schedule::from_file_bytes(&bytes).map_err(|cause| in_file(&name, cause))?;
    Ok(ScheduleFile { path: name, schedule })
}

#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf, kind: &str) -> PyResult<Vec<u8>> {
    detached(py, || weald_files::read_within(&path, LARGEST_FILE, kind).map_err(refused))
}
