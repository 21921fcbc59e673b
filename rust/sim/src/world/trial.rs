//! The short run in full detail from which a tiered world takes the rates of its coarse model.

use super::World;
use crate::coarse::measuring::{self, Diary};
use crate::settings::{Limits, Map, Schedule, Settings};
use crate::state::Rates;

const SIZE: u32 = 128;
/// In the forest its first twenty years have a very good spell and a very bad one, and its packs fill the land as on most seeds.
const SEED: u64 = 4;
/// A crowded trial ends after this many animal-ticks, so that it takes no longer than a few ordinary ones.
const MOST_WORK: u64 = 600_000_000;
/// The rates of the built-in wilderness, so that it opens at once. A test holds them to a fresh trial.
const SHIPPED: &str = include_str!("../../rates/forest.toml");

#[derive(Debug, PartialEq)]
pub(crate) struct Trial {
    settings: Settings,
    years: u32,
}

impl Trial {
    /// `None` for a world without tiers. It is a middling piece of the world, with nothing drawn on it or done to it.
    pub fn of(world: &Settings) -> Option<Self> {
        let (years, mut settings) = (world.tiers.as_ref()?.trial_years, world.clone());
        (settings.name, settings.tiers) = ("trial".to_owned(), None);
        (settings.limits, settings.schedule) = (Limits::default(), Schedule::default());
        let (walls, pools, meadows, groves) = Default::default();
        settings.map =
            Map { size: SIZE, seed: None, variety: 0.0, walls, pools, meadows, groves, ..settings.map };
        for species in settings.species.values_mut().filter(|species| species.founders == 0.0) {
            // It may be released later.
            species.founders = species.founding_group as f32 / 2.0;
        }
        Some(Self { settings, years })
    }

    pub fn rates(&self) -> Rates {
        self.shipped_rates().unwrap_or_else(|| self.run())
    }

    pub fn shipped_rates(&self) -> Option<Rates> {
        let is_shipped =
            Settings::built_in("wilderness@1").is_ok_and(|it| Self::of(&it).as_ref() == Some(self));
        is_shipped.then(|| toml::from_str(SHIPPED).ok())?
    }

    pub fn run(&self) -> Rates {
        let mut world = World::unchecked(self.settings.clone(), SEED, Vec::new(), None);
        let (mut diary, mut work, month) = (Diary::default(), 0, world.tempo().ticks_per_month());
        diary.begin_month(&world.state, &world.book);
        while world.tick() < u64::from(self.years) * 12 * month
            && work < MOST_WORK
            && world.limit_passed().is_none()
        {
            world.step();
            diary.note(&world.events, &world.state, &world.book);
            work += world.individuals();
            if world.tick().is_multiple_of(month) {
                diary.begin_month(&world.state, &world.book);
            }
        }
        measuring::rates(&world.book, &diary)
    }
}
