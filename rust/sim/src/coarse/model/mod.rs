//! One month of a place whose animals are only counts. Both coarse tiers live by it.

pub(super) mod flows;
mod month;
#[cfg(test)]
mod tests;

pub(super) use month::{Books, Happened, Month, grow_up};

use crate::settings::Settings;
use crate::state::{Kind, Rates, Record};
use crate::units::energy::Energy;
use crate::units::time::Tick;

/// Some land, apart from its animals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Range {
    /// In tiles.
    pub area: f32,
    /// The share of it that is under trees.
    pub cover: f32,
    /// The grass that stands on it, and the most that could.
    pub grass: Energy,
    pub capacity: Energy,
}

impl Range {
    pub fn fullness(&self) -> f32 {
        (self.grass as f32 / self.capacity.max(1) as f32).min(1.0)
    }
}

/// A place as its month begins. All that is expected of the month follows from this alone.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub settings: &'a Settings,
    pub kinds: &'a [Kind],
    pub rates: &'a Rates,
    pub tick: Tick,
    /// This year's plant growth as a multiple of the mean.
    pub weather: f32,
    pub range: Range,
    /// One for each species.
    pub records: &'a [Record],
}
