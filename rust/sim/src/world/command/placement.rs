//! One animal, described closely enough to stage a situation.

use super::CommandError;
use crate::units::{Id, Sex, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Begin with [`Placement::new`], and change what matters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    pub species: SpeciesId,
    /// It stands on the land nearest this.
    pub at: Vec2,
    pub heading: Vec2,
    pub sex: Sex,
    /// With `None`, it has just become fully grown and able to breed.
    pub age_months: Option<f32>,
    /// 1 when full, 0 when starved.
    pub hunger: f32,
    /// 0 after a drink; from 1 it is thirsty.
    pub thirst: f32,
    /// The days of sleep that it owes.
    pub weariness: f32,
    /// A living animal of its species whose group it joins. If it is young and that is a female, she is its mother.
    pub joins: Option<Id>,
    /// An animal with `wayfinding` remembers the shore nearest this.
    pub remembers_water: Option<Vec2>,
    pub remembers_food: Option<Vec2>,
}

impl Placement {
    /// A young adult female on her own, facing along x, who wants for nothing.
    pub fn new(species: SpeciesId, at: Vec2) -> Self {
        Self {
            species,
            at,
            heading: Vec2::X,
            sex: Sex::Female,
            age_months: None,
            hunger: 1.0,
            thirst: 0.0,
            weariness: 0.0,
            joins: None,
            remembers_water: None,
            remembers_food: None,
        }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Vec2> {
        [Some(self.at), self.remembers_water, self.remembers_food].into_iter().flatten()
    }

    /// Each with its name and the most that it can be.
    pub(crate) fn amounts(&self) -> [(&'static str, f32, f32); 4] {
        [
            ("age_months", self.age_months.unwrap_or(0.0), 6000.0),
            ("hunger", self.hunger, 1.0),
            ("thirst", self.thirst, 100.0),
            ("weariness", self.weariness, 3.0),
        ]
    }

    pub(super) fn check(&self) -> Result<(), CommandError> {
        if let Some((what, given, most)) =
            self.amounts().into_iter().find(|(_, given, most)| !(0.0..=*most).contains(given))
        {
            return Err(CommandError::Placement { what, most, given });
        }
        self.heading.try_normalize().map(drop).ok_or(CommandError::Heading(self.heading))
    }
}
