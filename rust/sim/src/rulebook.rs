//! What follows from a world's settings and seed, worked out once.

use crate::SpeciesId;
use crate::random::rotation;
use crate::settings::{Settings, Species};
use crate::terrain::Terrain;
use crate::time::per_tick;
use glam::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub settings: Settings,
    pub terrain: Terrain,
    pub kinds: Vec<Kind>,
    /// The most that an animal turns in a tick, as rotations.
    pub turn_calm: Vec2,
    pub turn_with_goal: Vec2,
    pub turn_in_panic: Vec2,
}

/// A species, with the names in its settings resolved.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    species: Species,
    pub prey: Vec<SpeciesId>,
}

impl std::ops::Deref for Kind {
    type Target = Species;

    fn deref(&self) -> &Species {
        &self.species
    }
}

impl Rulebook {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let kind = |species: &Species| Kind {
            species: species.clone(),
            prey: (0..)
                .zip(settings.species.keys())
                .filter(|(_, name)| {
                    species.hunting.as_ref().is_some_and(|hunting| hunting.prey.contains(name))
                })
                .map(|(id, _)| id)
                .collect(),
        };
        Self {
            settings: settings.clone(),
            terrain: Terrain::new(&settings.map, seed),
            kinds: settings.species.values().map(kind).collect(),
            turn_calm: rotation(per_tick(settings.motion.turn_calm)),
            turn_with_goal: rotation(per_tick(settings.motion.turn_with_goal)),
            turn_in_panic: rotation(per_tick(settings.motion.turn_in_panic)),
        }
    }
}
