//! Limits that end a run before it exhausts the machine. They never trim a population.

use super::World;
use crate::state::Excess;

/// A world has more animals in full detail than its `limits` allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LimitPassed(String);

impl World {
    /// Whatever runs a world should ask this after each step, and stop if there is an answer. The world is
    /// whole, and can be saved or go on with a higher limit.
    pub fn limit_passed(&self) -> Option<LimitPassed> {
        let limits = &self.settings().limits;
        let on_a_tile = || {
            self.workspace.survey.species.iter().enumerate().find_map(|(species, survey)| {
                Some(Excess::OnATile { species, count: survey.grid.fullest_tile_over(limits.per_tile)? })
            })
        };
        let (found, key, limit) = match self.state.excess_with(self.workspace.too_full).or_else(on_a_tile)? {
            Excess::InAll(count) => (format!("{count} animals in full detail"), "animals", limits.animals),
            Excess::OnATile { species, count } => {
                let name = self.species_names().nth(species)?;
                (format!("{count} of `{name}` on one tile"), "per_tile", limits.per_tile)
            }
        };
        Some(LimitPassed(format!(
            "the world has come to {found}, which is past its limit of {limit}; raise the setting `limits.{key}` to go on"
        )))
    }
}
