//! Energy, counted in integers so that the books balance exactly.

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
