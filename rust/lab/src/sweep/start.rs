//! The world with which each run of a plan begins: founded or loaded, and given its schedules.

use super::{Job, Plan};
use crate::error::{LabError, refused};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use weald_sim::{Command, LoadError, SaveInfo, Schedule, World};
use xxhash_rust::xxh3::xxh3_128;

/// A save from which every run starts. Each seed is then new luck for the same animals on the same land.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    /// As the commands that repeat a run name it.
    path: String,
    digest: String,
    tick: u64,
    /// A folder keeps only the digest, which is enough to report and to merge.
    #[serde(skip)]
    bytes: Option<Arc<[u8]>>,
}

impl Save {
    pub fn new(path: String, bytes: &[u8]) -> Result<Self, LoadError> {
        let (digest, tick) = (format!("{:032x}", xxh3_128(bytes)), SaveInfo::read(bytes)?.tick);
        Ok(Self { path, digest, tick, bytes: Some(bytes.into()) })
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    fn world(&self) -> Result<World, LabError> {
        let bytes =
            self.bytes.as_ref().ok_or_else(|| refused(format!("more runs need the save {}", self.path)))?;
        World::load(bytes).map_err(|cause| refused(format!("{}: {cause}", self.path)))
    }
}

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

/// A schedule, and the path by which messages and commands name it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScheduleFile {
    pub path: String,
    pub schedule: Schedule,
}

impl PartialEq for ScheduleFile {
    fn eq(&self, other: &Self) -> bool {
        self.schedule == other.schedule
    }
}

impl ScheduleFile {
    /// Logs it in a world, with its times counted from that world's present tick.
    pub fn apply_to(&self, world: &mut World) -> Result<(), LabError> {
        world.apply_schedule(&self.schedule).map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> LabError {
        refused(format!("{}: {cause}", self.path))
    }
}

impl Plan {
    /// The world of one job, before its first step.
    pub fn start(&self, job: Job) -> Result<World, LabError> {
        let mut world = match &self.extras.save {
            Some(save) => {
                let mut world = save.world()?;
                world.command(Command::NewLuck { seed: job.seed }).map_err(refused)?;
                world
            }
            None => World::new(self.settings(job.cell).clone(), job.seed).map_err(refused)?,
        };
        self.intervene(&mut world, job.cell).map(|()| world)
    }

    /// The tick at which every run starts.
    pub fn first_tick(&self) -> u64 {
        self.extras.save.as_ref().map_or(0, |save| save.tick)
    }

    pub(crate) fn schedules(&self, cell: usize) -> impl Iterator<Item = &ScheduleFile> {
        self.extras.schedules.iter().chain(self.treatment(cell).map(|treatment| &treatment.file))
    }

    fn intervene(&self, world: &mut World, cell: usize) -> Result<(), LabError> {
        let changes: Vec<_> =
            self.changes(cell).map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        if self.extras.save.is_some() && !changes.is_empty() {
            world.command(Command::Set(changes)).map_err(refused)?;
        }
        self.schedules(cell).try_for_each(|file| file.apply_to(world))
    }

    /// So that no fault is found hours into a sweep.
    pub(super) fn check_every_start(&self) -> Result<(), LabError> {
        let Some(save) = &self.extras.save else {
            return (0..self.cells())
                .try_for_each(|cell| self.check_founding(cell).map_err(|fault| self.fault_in(cell, fault)));
        };
        let mut world = save.world()?;
        let log = world.log().to_vec();
        (0..self.cells()).try_for_each(|cell| {
            self.intervene(&mut world, cell).map_err(|fault| self.fault_in(cell, fault))?;
            world.follow(&log).map_err(refused)
        })
    }

    fn check_founding(&self, cell: usize) -> Result<(), LabError> {
        let settings = self.settings(cell);
        let (founders, limit) = (settings.founder_count(), settings.limits.animals);
        // Such a world would stop at its first tick.
        if settings.tiers.is_none() && founders > limit.into() {
            return Err(refused(format!(
                "the world begins with {founders} animals, and `limits.animals` is {limit}"
            )));
        }
        settings
            .schedule
            .check(settings)
            .map_err(|cause| refused(format!("{}: {cause}", self.request.world)))?;
        match self.schedules(cell).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            [only] if settings.schedule.is_empty() => {
                only.schedule.check(settings).map_err(|cause| only.fault(cause))
            }
            // One may rely on what another sets, and only a world can judge them together.
            _ => self.start(Job { cell, seed: 0 }).map(drop),
        }
    }
}
