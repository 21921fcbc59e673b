//! Everything that survives from one tick to the next. It is saved and hashed whole.

mod animal;
mod animals;
mod bodies;
mod books;
mod countdowns;
mod excess;
mod far;
mod genome;
mod health;
mod hunt;
mod layout;
mod lichen;
pub(crate) mod mating;
mod memory;
mod now;
mod order;
mod pack;
mod pasture;
mod pedigree;
mod places;
mod pointer;
mod population;
mod presence;
mod rates;
mod recall;
mod roll;
mod rulebook;
mod shelters;
mod snow;
mod traits;
pub(crate) mod visits;
mod woods;

pub(crate) use animal::{Animal, Focus, Meal, Pregnancy, Wound};
pub(crate) use animals::{Animals, Summary};
pub(crate) use bodies::{Block, Bodies, Body, Course, LANES, Vectors};
pub use books::Tally;
pub(crate) use books::{Food, Ledger};
pub(crate) use countdowns::Countdowns;
pub(crate) use excess::Excess;
pub(crate) use far::{Far, Line, PATCH, Patch, Record};
pub(crate) use genome::Genome;
pub use health::Ailment;
pub(crate) use health::{Health, Toll};
pub(crate) use hunt::{Carcass, Chase, Chases, is_in_front};
pub(crate) use layout::{BATCH, Batch, Own};
pub(crate) use lichen::Mats;
pub(crate) use memory::{Cues, Detour, Errand, Landmark, Memory, Notes, Reins, Route, Routine};
pub(crate) use now::{Individual, Now};
pub use order::Order;
pub(crate) use pack::{Pack, Packs};
pub(crate) use pasture::Pasture;
pub(crate) use pedigree::{Ancestor, Pedigree};
pub use pointer::Pace;
pub(crate) use pointer::Pointer;
pub(crate) use population::{Population, Who};
pub(crate) use presence::Presences;
pub use presence::{Bite, Presence, Response};
pub(crate) use rates::{Rates, SpeciesRates};
pub(crate) use recall::{LazyRecall, Recall};
pub(crate) use roll::Roll;
pub(crate) use rulebook::{Kind, Rulebook};
pub(crate) use snow::{Drifts, Snowpack};
pub use traits::Traits;
pub(crate) use woods::{SITE, Tree, Woods};

use crate::land::Terrain;
use crate::network::Brain;
use crate::settings::Settings;
use crate::tiles::Change;
use crate::units::Id;
use crate::units::energy::EnergyAudit;
use crate::units::time::Tick;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct State {
    pub settings: Settings,
    /// What made the land and the founders.
    pub seed: u64,
    /// What every throw of the dice since the founding is keyed by.
    pub luck: u64,
    pub tick: Tick,
    pub counters: Counters,
    pub weather: Weather,
    /// The tiles that commands have changed, in order. The rest of the land follows from the settings and the seed.
    pub reshaped: Vec<Change>,
    pub pasture: Pasture,
    pub woods: Woods,
    pub lichen: Mats,
    pub snow: Snowpack,
    /// Indexed by species.
    pub populations: Vec<Population>,
    /// Kept whole, so that a save does not depend on which brain is built in. `None` unless a species is neural.
    pub brain: Option<Brain>,
    /// In order of id.
    pub carcasses: Vec<Carcass>,
    pub chases: Chases,
    pub far: Far,
    pub ledger: Ledger,
    #[serde(skip_serializing_if = "Presences::is_empty")]
    pub presences: Presences,
}

/// The last ids given out.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Counters {
    pub last_animal: Id,
    pub last_group: Id,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Weather {
    /// This year's plant growth as a multiple of the mean.
    pub growth: f32,
    /// What it is moving toward.
    pub spell: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drought: Option<Drought>,
}

/// A command has cut the growth of plants for a time.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Drought {
    pub ends: Tick,
    /// The share of growth that is lost.
    pub severity: f32,
    /// What the year's growth would be without it.
    pub usual_growth: f32,
}

impl Counters {
    pub fn new_animal(&mut self) -> Id {
        self.last_animal += 1;
        self.last_animal
    }

    pub fn new_group(&mut self) -> Id {
        self.last_group += 1;
        self.last_group
    }
}

/// The living individual with this id.
pub(crate) fn locate(populations: &[Population], id: Id) -> Option<Who> {
    populations.iter().find_map(|population| Some(population.who(population.find(id)?)))
}

impl State {
    /// The species and the index of a living individual.
    pub fn locate(&self, id: Id) -> Option<(usize, usize)> {
        locate(&self.populations, id).map(|who| (who.species, who.index))
    }

    /// Individuals and far records together.
    pub fn head_count(&self, species: usize) -> u64 {
        self.populations[species].len() as u64 + self.far.heads[species]
    }

    pub fn audit(&self, terrain: &Terrain) -> EnergyAudit {
        let parts = [self.pasture.audit(terrain), self.woods.audit(), self.lichen.audit(), self.far.audit()];
        let sum = |of: fn(&EnergyAudit) -> i128| parts.iter().map(of).sum::<i128>();
        let animals = self.populations.iter().flat_map(|all| all.animals.iter()).map(Animal::energy);
        let carcasses = self.carcasses.iter().map(|carcass| carcass.meat);
        let burnt: i128 = self.populations.iter().map(|population| population.lost).sum();
        EnergyAudit {
            inflow: sum(|part| part.inflow) + self.ledger.founded,
            stored: sum(|part| part.stored) + animals.chain(carcasses).map(i128::from).sum::<i128>(),
            lost: sum(|part| part.lost) + self.ledger.lost + burnt,
        }
    }
}
