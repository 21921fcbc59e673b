//! What one seed of a story shows on each anniversary of its start.

use super::stories::Story;
use crate::LabError;
use crate::error::{refused, unless_stopped};
use std::sync::atomic::AtomicBool;
use weald_sim::{Schedule, Settings, SpeciesId, World};

/// Each list begins with the founding. What a world does not have counts as 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub prey: Vec<f64>,
    pub hunters: Vec<f64>,
    pub browse: Vec<f64>,
    pub lichen: Vec<f64>,
    /// The hunters' mean.
    pub inbreeding: Vec<f64>,
}

pub(super) struct Runs {
    pub told: Record,
    /// In the story's order.
    pub controls: Vec<Record>,
}

/// A world on its way through a story.
#[derive(Clone)]
struct Run<'a> {
    world: World,
    /// The prey, and then any hunter.
    species: &'a [SpeciesId],
    record: Record,
}

impl Runs {
    /// A control branches from the story, so the years that they share are run once.
    pub fn take(
        settings: &Settings,
        seed: u64,
        story: &Story,
        species: &[SpeciesId],
        stop: &AtomicBool,
    ) -> Result<Self, LabError> {
        let world = World::new(settings.clone(), seed).map_err(refused)?;
        let (mut told, mut controls) = (Run { world, species, record: Record::default() }, Vec::new());
        told.count();
        for control in story.controls {
            told.run_to(control.years.start, stop)?;
            let mut branch = told.clone();
            let schedule = Schedule::from_toml(&format!("[[schedule]]\n{}", control.entry));
            schedule.and_then(|schedule| branch.world.apply_schedule(&schedule)).map_err(refused)?;
            branch.run_to(control.years.end, stop)?;
            controls.push(branch.record);
        }
        told.run_to(story.years, stop)?;
        Ok(Self { told: told.record, controls })
    }
}

impl Run<'_> {
    fn run_to(&mut self, year: usize, stop: &AtomicBool) -> Result<(), LabError> {
        while self.record.prey.len() <= year {
            for _ in 0..self.world.tempo().ticks_per_year() {
                unless_stopped(stop)?;
                self.world.step();
                if let Some(limit) = self.world.limit_passed() {
                    return Err(limit.into());
                }
            }
            self.count();
        }
        Ok(())
    }

    fn count(&mut self) {
        let Self { world, species, record } = self;
        let (ecology, hunter) = (world.ecology(), species.get(1).copied());
        let inbreeding = hunter.and_then(|hunter| ecology.species[usize::from(hunter)].mean_inbreeding);
        record.prey.push(world.head_count(species[0]).into());
        record.hunters.push(hunter.map_or(0, |hunter| world.head_count(hunter)).into());
        record.browse.push(ecology.browse.unwrap_or(0.0).into());
        record.lichen.push(ecology.lichen.unwrap_or(0.0).into());
        record.inbreeding.push(inbreeding.unwrap_or(0.0).into());
    }
}
