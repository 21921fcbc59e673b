//! Conditions on which a run ends before its full length.

use crate::error::{LabError, refused};
use serde::{Deserialize, Serialize};
use weald_sim::{Settings, SpeciesId, World};

/// It is asked after every tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StopRule {
    /// Any species has died out.
    Extinction,
    Below {
        species: String,
        count: u32,
    },
    Above {
        species: String,
        count: u32,
    },
}

impl StopRule {
    pub(super) fn check(&self, settings: &Settings) -> Result<(), LabError> {
        match self {
            Self::Below { species, .. } | Self::Above { species, .. }
                if !settings.species.contains_key(species) =>
            {
                let known = settings.species.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                Err(refused(format!("a run cannot stop on `{species}`, since the species are: {known}")))
            }
            Self::Below { species, count: 0 } => {
                Err(refused(format!("no count is below 0; to stop when `{species}` dies out, give 1")))
            }
            _ => Ok(()),
        }
    }

    /// `founded` holds the species that had any founders.
    pub(super) fn is_met(&self, world: &World, founded: &[SpeciesId]) -> bool {
        let heads = |name: &str| {
            let species = world.species_names().position(|known| known == name);
            species.map_or(0, |species| world.head_count(species as SpeciesId))
        };
        match self {
            Self::Extinction => founded.iter().any(|&species| world.head_count(species) == 0),
            Self::Below { species, count } => heads(species) < *count,
            Self::Above { species, count } => heads(species) > *count,
        }
    }
}
