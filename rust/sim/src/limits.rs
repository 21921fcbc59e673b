//! Limits that end a run before it exhausts the machine. They never trim a population.

use crate::World;

const MOST_ANIMALS: u64 = 2_500_000;
const MOST_TO_A_TILE: u64 = 100;

/// A world has more animals in full detail than its `limits` allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LimitPassed(String);

impl World {
    /// Whatever runs a world should ask this after each step, and stop if there is an answer.
    pub fn limit_passed(&self) -> Option<LimitPassed> {
        let (animals, size) = (self.individuals(), u64::from(self.settings().map.size));
        let tiles = if self.settings().tiers.is_some() { 1024 } else { size * size };
        let (key, limit) = match () {
            () if animals > MOST_ANIMALS => ("limits.animals", MOST_ANIMALS),
            () if animals > MOST_TO_A_TILE * tiles => ("limits.per_tile", MOST_TO_A_TILE),
            () => return None,
        };
        Some(LimitPassed(format!("{animals} animals pass the limit `{key}` of {limit}; raise it to go on")))
    }
}
