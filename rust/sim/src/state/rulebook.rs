//! What follows from a world's settings and seed, worked out once.

use crate::land::Terrain;
use crate::land::Wanderer;
use crate::network::Brain;
use crate::settings::{Character, Controller, Hunting, Settings, Species};
use crate::units::SpeciesId;
use crate::units::chance::rotation;
use crate::units::time::{Tempo, per_tick};
use glam::Vec2;

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub settings: Settings,
    pub seed: u64,
    /// What the land and the places of its trees are made from.
    pub land_seed: u64,
    pub terrain: Terrain,
    pub kinds: Vec<Kind>,
    pub wanderer: Option<Wanderer>,
    /// The most that an animal turns in a tick, as rotations.
    pub turn_calm: Vec2,
    pub turn_with_goal: Vec2,
    pub turn_in_panic: Vec2,
}

/// A species, with the names in its settings resolved.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    species: Species,
    pub tempo: Tempo,
    pub character: Character,
    /// All that it hunts; those of them of which it hunts only the young; and all whose carcasses it eats.
    pub prey: Vec<SpeciesId>,
    pub young_prey: Vec<SpeciesId>,
    pub meat: Vec<SpeciesId>,
}

impl std::ops::Deref for Kind {
    type Target = Species;

    fn deref(&self) -> &Species {
        &self.species
    }
}

impl Rulebook {
    pub fn needs_a_brain(&self) -> bool {
        self.kinds.iter().any(|kind| kind.character.controller == Controller::Neural)
    }

    /// The brain that its settings name, if any species needs one.
    pub fn brain(&self) -> Option<Brain> {
        self.needs_a_brain().then(|| self.settings.brain.brain())?
    }

    pub fn new(settings: &Settings, seed: u64) -> Self {
        let kind = |species: &Species| {
            let all = |listed: fn(&Hunting, &String) -> bool| {
                let is_listed = |name| species.hunting.as_ref().is_some_and(|hunting| listed(hunting, name));
                (0..)
                    .zip(settings.species.keys())
                    .filter(|(_, name)| is_listed(name))
                    .map(|(id, _)| id)
                    .collect()
            };
            Kind {
                species: species.clone(),
                tempo: settings.tempo(),
                // Settings are checked before they come here.
                character: Character::of(&species.mind).unwrap_or_default(),
                prey: all(|of, name| of.prey.contains(name) || of.young_prey.contains(name)),
                young_prey: all(|of, name| of.young_prey.contains(name) && !of.prey.contains(name)),
                meat: all(|of, name| {
                    [&of.prey, &of.young_prey, &of.carrion].iter().any(|list| list.contains(name))
                }),
            }
        };
        let land_seed = settings.map.seed.unwrap_or(seed);
        Self {
            settings: settings.clone(),
            seed,
            land_seed,
            terrain: Terrain::new(&settings.map, land_seed),
            kinds: settings.species.values().map(kind).collect(),
            wanderer: settings.tiers.as_ref().map(|rules| Wanderer::new(rules, settings.map.size, seed)),
            turn_calm: rotation(per_tick(settings.motion.turn_calm)),
            turn_with_goal: rotation(per_tick(settings.motion.turn_with_goal)),
            turn_in_panic: rotation(per_tick(settings.motion.turn_in_panic)),
        }
    }
}
