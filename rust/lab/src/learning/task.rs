//! What every episode of a batch shares.

use crate::error::{LabError, refused, species_named};
use std::num::{NonZeroU32, NonZeroU64};
use weald_sim::{Command, Settings, SpeciesId, TICKS_PER_SECOND, World};

/// Where episodes begin.
#[derive(Clone, Debug)]
pub enum Origin {
    /// Each seed founds a world.
    Founding(Box<Settings>),
    /// Each seed is new luck for the same animals on the same land.
    Living(Box<World>),
}

impl Origin {
    pub fn settings(&self) -> &Settings {
        match self {
            Self::Founding(settings) => settings,
            Self::Living(world) => world.settings(),
        }
    }

    pub(super) fn open(&self, seed: u64) -> Result<World, LabError> {
        match self {
            Self::Founding(settings) => World::new(Settings::clone(settings), seed).map_err(refused),
            Self::Living(world) => {
                let mut world = World::clone(world);
                world.command(Command::NewLuck { seed }).map(|()| world).map_err(refused)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Task {
    pub(super) origin: Origin,
    pub(super) species: SpeciesId,
    /// With a number, only so many animals of a world are agents, and another takes the row of one that dies.
    /// Without, every animal of the species is one.
    pub agents: Option<NonZeroU32>,
    pub ticks_per_step: NonZeroU64,
    /// Without a number, an episode lasts up to a year.
    pub max_steps: Option<NonZeroU64>,
    /// Whether a world whose episode is over begins the next one in the same step.
    pub restarts: bool,
}

impl Task {
    /// A step lasts a second, in which a calm animal thinks once. The species is the world's first by default.
    pub fn new(origin: Origin, species: Option<&str>) -> Result<Self, LabError> {
        let settings = origin.settings();
        if settings.tiers.is_some() {
            return Err(refused(
                "a world with `tiers` cannot be learnt in, since its animals come and go without births and deaths",
            ));
        }
        let species = species.map_or(Ok(0), |name| species_named(settings, name))?;
        let ticks_per_step = const { NonZeroU64::new(TICKS_PER_SECOND).unwrap() };
        Ok(Self { origin, species, agents: None, ticks_per_step, max_steps: None, restarts: true })
    }

    pub fn settings(&self) -> &Settings {
        self.origin.settings()
    }

    pub fn species_name(&self) -> &str {
        self.settings().species.keys().nth(self.species.into()).map_or("", String::as_str)
    }

    /// After this many steps an episode is cut short.
    pub fn step_limit(&self) -> u64 {
        let year = self.settings().tempo().ticks_per_year();
        self.max_steps.map_or(year.div_ceil(self.ticks_per_step.get()), NonZeroU64::get)
    }
}
