//! What an animal inherits, and what an unusual build costs it.

use crate::settings::Species;
use crate::units::chance::Chance;
use serde::{Deserialize, Serialize};

/// What an animal inherits. Each is a multiple of its species' norm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traits {
    pub size: f32,
    pub speed: f32,
    pub wariness: f32,
}

impl Traits {
    pub(crate) const NORMAL: Self = Self { size: 1.0, speed: 1.0, wariness: 1.0 };
    pub(crate) const LIMITS: (f32, f32) = (0.5, 1.5);

    pub(crate) fn combine(self, other: Self, mut each: impl FnMut(f32, f32) -> f32) -> Self {
        Self {
            size: each(self.size, other.size),
            speed: each(self.speed, other.speed),
            wariness: each(self.wariness, other.wariness),
        }
    }

    /// Those of a child of two parents.
    pub(crate) fn inherit(self, other: Self, species: &Species, dice: &mut impl Chance) -> Self {
        let (least, most) = Self::LIMITS;
        self.combine(other, |a, b| {
            ((a + b) / 2.0 + species.heredity.mutation * dice.bell()).clamp(least, most)
        })
    }

    /// The price of an unusual build, in either direction.
    pub(crate) fn strain(self, species: &Species) -> f32 {
        let square = |value: f32| (value - 1.0) * (value - 1.0);
        species.heredity.strain * (square(self.size) + square(self.speed) + square(self.wariness))
    }

    pub(crate) fn upkeep_factor(self, species: &Species) -> f32 {
        let heredity = &species.heredity;
        let extra = (self.size - 1.0) * heredity.size_cost
            + (self.speed - 1.0) * heredity.speed_cost
            + (self.wariness - 1.0) * heredity.wariness_cost;
        (1.0 + extra + self.strain(species)).max(0.1)
    }
}
