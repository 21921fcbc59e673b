//! What follows from a world's settings and seed, worked out once.

use super::Drifts;
use crate::land::{Terrain, Wanderer, Ways};
use crate::network::Brain;
use crate::settings::{Character, Controller, Hunting, Settings, Species};
use crate::tiles::Change;
use crate::units::SpeciesId;
use crate::units::chance::rotation;
use crate::units::time::{Tempo, per_tick};
use glam::Vec2;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub settings: Settings,
    pub seed: u64,
    /// What the land and the places of its trees are made from.
    pub land_seed: u64,
    pub terrain: Terrain,
    /// A digest of the changes that commands have made to the terrain, or 0 with none.
    pub land_revision: u64,
    pub drifts: Drifts,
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
    /// Where it can go, on land with layers.
    pub ways: Option<Arc<Ways>>,
}

impl std::ops::Deref for Kind {
    type Target = Species;

    fn deref(&self) -> &Species {
        &self.species
    }
}

impl Kind {
    /// Whether one of them is out of its depth at a point.
    #[inline]
    pub fn swims_at(&self, terrain: &Terrain, point: Vec2) -> bool {
        self.swimming.is_some() && self.ways.is_some() && terrain.obstacle_distance(point) < 0.0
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

    /// `reshaped` is what commands have done to the land.
    pub fn new(settings: &Settings, seed: u64, reshaped: &[Change]) -> Self {
        let terrain = Terrain::new(settings, settings.map.seed.unwrap_or(seed));
        let changed = (!reshaped.is_empty()).then(|| terrain.changed(reshaped)).flatten();
        let mut book = Self::on(terrain.clone(), settings, seed);
        book.move_to(changed.unwrap_or(terrain), reshaped);
        book
    }

    /// The same land under other settings.
    pub fn under(&self, settings: &Settings) -> Self {
        let mut book =
            Self { land_revision: self.land_revision, ..Self::on(self.terrain.clone(), settings, self.seed) };
        book.find_ways(self.kinds.iter().filter_map(|kind| kind.ways.clone()).collect());
        book
    }

    pub fn move_to(&mut self, terrain: Terrain, reshaped: &[Change]) {
        let bytes = bincode::serde::encode_to_vec(reshaped, bincode::config::legacy())
            .expect("changes are plain data");
        (self.terrain, self.land_revision) = (terrain, if reshaped.is_empty() { 0 } else { xxh3_64(&bytes) });
        self.find_ways(Vec::new());
    }

    /// Species that swim equally far share their ways.
    fn find_ways(&mut self, mut known: Vec<Arc<Ways>>) {
        let Some(country) = &self.terrain.country else { return };
        known.push(country.on_foot.clone());
        for kind in &mut self.kinds {
            let swims = kind.swimming.as_ref().map_or(0, |swimming| swimming.range);
            if known.iter().all(|ways| ways.swims != swims) {
                known.push(Arc::new(country.swimmers_ways(swims)));
            }
            kind.ways = known.iter().find(|ways| ways.swims == swims).cloned();
        }
    }

    fn on(terrain: Terrain, settings: &Settings, seed: u64) -> Self {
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
                ways: None,
            }
        };
        let land_seed = settings.map.seed.unwrap_or(seed);
        Self {
            settings: settings.clone(),
            seed,
            land_seed,
            terrain,
            land_revision: 0,
            drifts: Drifts::new(settings, land_seed),
            kinds: settings.species.values().map(kind).collect(),
            wanderer: settings.tiers.as_ref().map(|rules| Wanderer::new(rules, settings.map.size, seed)),
            turn_calm: rotation(per_tick(settings.motion.turn_calm)),
            turn_with_goal: rotation(per_tick(settings.motion.turn_with_goal)),
            turn_in_panic: rotation(per_tick(settings.motion.turn_in_panic)),
        }
    }
}
