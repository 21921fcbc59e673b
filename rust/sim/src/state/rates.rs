//! What a tiered world's coarse model knows of its animals beyond their settings. A trial in full detail measures it.

use serde::{Deserialize, Serialize};

/// In a world without tiers it has no species.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rates {
    /// Grazing is uneven. The share of tiles that are full, and so do not grow, is a place's fullness to this power.
    pub patchiness: f32,
    pub species: Vec<SpeciesRates>,
}

/// Each is for one month. A pair is for the growing and then for the grown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpeciesRates {
    /// The energy that it loses, as a multiple of its upkeep.
    pub burn: f32,
    /// How far hungers lie from their mean, each way.
    pub unevenness: f32,
    /// The grass that a hungry adult gets where it stands full, and the power of the fullness by which that falls.
    pub grazing: f32,
    pub steepness: f32,
    /// For each species, the tiles that a hungry adult would clear of it if every lunge killed.
    pub catching: Vec<[f32; 2]>,
    /// Time spent on prey limits that. It is halved where there is one of them to this many tiles.
    pub handling: f32,
    /// For each species, the share of its dead that this one eats.
    pub scraps: Vec<f32>,
    /// The mean hunger of good times, and the risk of starving for each square of the way below it.
    pub well_fed: f32,
    pub starving: [f32; 2],
    /// The risks of dying of thirst and, for an adult, of age.
    pub thirst: f32,
    pub ageing: f32,
    /// The risk of dying in a fight, where there is one of them to a tile.
    pub fighting: f32,
    /// Deaths from wounds, and chases, for each lunge.
    pub injuries: f32,
    pub hunts: f32,
    /// Births, as a multiple of those that its settings promise.
    pub fertility: f32,
    /// How many territories fit on a tile.
    pub territories: f32,
    /// The share that leaves a patch for a neighbouring one.
    pub roaming: f32,
}

impl Rates {
    /// No measurement goes beyond this, and so no sum in the model can overflow.
    pub const MOST: f32 = 1e6;

    pub fn is_empty(&self) -> bool {
        self.species.is_empty()
    }

    pub fn fit(&self, species: usize) -> bool {
        let is_possible = |rate: &f32| (0.0..=Self::MOST).contains(rate);
        let fits = |rates: &SpeciesRates| {
            let &SpeciesRates { burn, unevenness, grazing, steepness, well_fed, thirst, ageing, .. } = rates;
            let &SpeciesRates {
                handling, fighting, injuries, hunts, fertility, territories, roaming, ..
            } = rates;
            (rates.catching.len(), rates.scraps.len()) == (species, species)
                && [burn, unevenness, grazing, steepness, well_fed, thirst, ageing].iter().all(is_possible)
                && [handling, fighting, injuries, hunts, fertility, territories, roaming]
                    .iter()
                    .all(is_possible)
                && rates.catching.as_flattened().iter().chain(&rates.scraps).all(is_possible)
                && rates.starving.iter().all(is_possible)
        };
        self.species.len() == species && is_possible(&self.patchiness) && self.species.iter().all(fits)
    }
}
