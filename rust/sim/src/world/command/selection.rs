//! Some of the animals of one species, for a cull to take or a stocking to add.

use super::{CommandError, MOST_RELEASED};
use crate::units::chance::Chance;
use crate::units::space::Space;
use crate::units::{Sex, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Begin with [`Selection::new`], and narrow it if need be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Selection {
    pub species: SpeciesId,
    pub amount: Amount,
    pub sex: Option<Sex>,
    pub age: Option<AgeClass>,
    pub area: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Amount {
    Count(u32),
    /// From 0 to 1. It is rounded up or down by chance, so that on average it is exact.
    Share(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgeClass {
    /// Under breeding age.
    Young,
    /// Of breeding age or more, the old included.
    Adult,
    Old,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Area {
    Circle {
        at: Vec2,
        radius: f32,
    },
    /// Between two opposite corners.
    Box {
        from: Vec2,
        to: Vec2,
    },
}

impl Selection {
    /// Of either sex and any age, anywhere.
    pub fn new(species: SpeciesId, amount: Amount) -> Self {
        Self { species, amount, sex: None, age: None, area: None }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Vec2> {
        let points = self.area.map(|area| match area {
            Area::Circle { at, .. } => [at, at],
            Area::Box { from, to } => [from, to],
        });
        points.into_iter().flatten()
    }

    pub(super) fn check(&self) -> Result<(), CommandError> {
        if let Amount::Share(share) = self.amount {
            CommandError::unless_within("a share", share, 1.0)?;
        }
        match self.area {
            Some(Area::Circle { radius, .. }) => {
                CommandError::unless_within("a radius", radius, Area::WIDEST)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_as_a_release(&self) -> Result<(), CommandError> {
        match self.amount {
            Amount::Count(count) if !(1..=MOST_RELEASED).contains(&count) => Err(CommandError::Count(count)),
            _ => self.check(),
        }
    }
}

impl Amount {
    /// How many it comes to, where a share is of `all`.
    pub(crate) fn of(self, all: u64, dice: &mut impl Chance) -> u64 {
        match self {
            Self::Count(count) => count.into(),
            Self::Share(share) => {
                // An `f32` is a little off the decimal that was typed, and a fifth of 100 must be 20.
                let exact = (f64::from(share) * 1e7).round() * all as f64 / 1e7;
                (exact + f64::from(dice.unit())) as u64
            }
        }
    }
}

impl AgeClass {
    pub const ALL: &[Self] = &[Self::Young, Self::Adult, Self::Old];

    pub fn name(self) -> &'static str {
        match self {
            Self::Young => "young",
            Self::Adult => "adult",
            Self::Old => "old",
        }
    }
}

impl Area {
    /// A radius that spans the largest map from its corner.
    pub(crate) const WIDEST: f32 = 16384.0;

    pub(crate) fn holds(self, point: Vec2, space: Space) -> bool {
        match self {
            Self::Circle { at, radius } => space.distance(at, point) <= radius,
            Self::Box { from, to } => point.cmpge(from.min(to)).all() && point.cmple(from.max(to)).all(),
        }
    }

    pub(crate) fn middle(self) -> Vec2 {
        match self {
            Self::Circle { at, .. } => at,
            Self::Box { from, to } => (from + to) / 2.0,
        }
    }

    /// Any point of it is as likely as any other.
    pub(crate) fn somewhere(self, dice: &mut impl Chance) -> Vec2 {
        match self {
            Self::Circle { at, radius } => at + dice.within(radius),
            Self::Box { from, to } => Vec2::new(dice.between(from.x, to.x), dice.between(from.y, to.y)),
        }
    }
}
