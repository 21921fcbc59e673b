//! The running totals of heads and of energy.

use crate::units::energy::Energy;
use crate::units::{Cause, SpeciesId};
use serde::{Deserialize, Serialize};

/// What has happened to a species since its world was founded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub births: u64,
    /// Put into the world by commands.
    pub released: u64,
    /// Indexed by `Cause as usize`, in the order of [`Cause::ALL`].
    pub deaths: [u64; Cause::ALL.len()],
    /// Chases that it began.
    pub hunts: u64,
    pub kills: u64,
    /// Energy that it took from plants and carcasses.
    pub eaten: u64,
}

/// The energy that was put into the world as animals, and that left carcasses and far records.
/// Plants and populations keep their own books.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Ledger {
    pub founded: i128,
    pub lost: i128,
}

impl Ledger {
    pub fn lose(&mut self, amount: Energy) {
        self.lost += i128::from(amount);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Food {
    Grass,
    Leaves,
    Flesh(SpeciesId),
}

impl Food {
    /// How many kinds there are in a world with this many species.
    pub fn kinds(species: usize) -> usize {
        2 + species
    }

    pub fn index(self) -> usize {
        match self {
            Self::Grass => 0,
            Self::Leaves => 1,
            Self::Flesh(species) => 2 + usize::from(species),
        }
    }
}
