//! What decides a conception and the size of a litter, for one mother or on average over a far record.

use crate::settings::{Breeding, Hunting, Species};
use crate::state::Traits;
use crate::units::chance::Chance;

/// From 0 for a starving mother to 1 for a well-fed one.
pub(crate) fn condition(rules: &Breeding, hunger: f32) -> f32 {
    if hunger < rules.well_fed { hunger / rules.well_fed } else { 1.0 }
}

/// From 1 with no others of her kind near to 0 in a crowd.
pub(crate) fn room(rules: &Breeding, others: f32) -> f32 {
    let crowding = if rules.crowd > 0.0 { others / rules.crowd } else { 0.0 };
    (1.0 - crowding * crowding).max(0.0)
}

/// How well so much prey in range would feed a litter, from 0 to 1.
pub(crate) fn plenty(hunting: &Hunting, prey: f32) -> f32 {
    let plenty = if hunting.plenty > 0.0 { (prey / hunting.plenty).min(1.0) } else { 1.0 };
    (plenty * plenty).max(hunting.scarcity_litter)
}

pub(crate) fn conception_chance(species: &Species, traits: Traits, condition: f32, room: f32) -> f32 {
    species.breeding.conception * condition * room / (1.0 + traits.strain(species))
}

/// The mean number in a litter beyond the first.
pub(crate) fn mean_siblings(rules: &Breeding, condition: f32) -> f32 {
    (rules.litter - 1.0) * condition
}

/// At least one. `condition` runs from 0 for a starving mother to 1 for a well-fed one.
pub(crate) fn litter_size(species: &Species, condition: f32, dice: &mut impl Chance) -> u32 {
    let mean_extra = mean_siblings(&species.breeding, condition);
    1 + (mean_extra * dice.between(0.5, 1.5) + dice.unit()) as u32
}
