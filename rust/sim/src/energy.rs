//! Energy, counted in integers so that the books balance exactly.

use crate::state::State;
use crate::terrain::Terrain;

pub(crate) type Energy = i64;

/// One unit of a world file's energy. It is large enough that a tick's upkeep is a whole number.
pub const UNIT: f32 = 90_000.0;

pub(crate) fn energy(units: f32) -> Energy {
    (units * UNIT) as Energy
}

/// A part of an amount, rounded down and never more than the whole.
pub(crate) fn share(amount: Energy, part: f32) -> Energy {
    ((amount as f64 * f64::from(part)) as Energy).min(amount)
}

/// A world's energy since its founding. `inflow` equals `stored + lost`, exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnergyAudit {
    /// The first plants and animals, and all sunlight since.
    pub inflow: i128,
    /// In plants, animals, the unborn and carcasses.
    pub stored: i128,
    /// To upkeep, digestion, rot and sunlight on plants that were already full.
    pub lost: i128,
}

impl EnergyAudit {
    pub(crate) fn of(state: &State, terrain: &Terrain) -> Self {
        let parts = [state.pasture.audit(terrain), state.woods.audit(), state.far.audit()];
        let sum = |of: fn(&Self) -> i128| parts.iter().map(of).sum::<i128>();
        let animals =
            state.populations.iter().flat_map(|population| &population.animals).map(|animal| animal.energy());
        let carcasses = state.carcasses.iter().map(|carcass| carcass.meat);
        Self {
            inflow: sum(|part| part.inflow) + state.ledger.founded,
            stored: sum(|part| part.stored) + animals.chain(carcasses).map(i128::from).sum::<i128>(),
            lost: sum(|part| part.lost) + state.ledger.lost,
        }
    }
}
