//! The facts of one animal's life, cheap enough to ask of every animal.

use super::World;
use crate::units::{Id, Sex};

/// The part of [`AnimalDetails`](super::AnimalDetails) that needs no search among the other animals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vitals {
    pub sex: Sex,
    pub age_months: f32,
    pub pregnant: bool,
    pub injured: bool,
    /// A parent may be dead.
    pub mother: Option<Id>,
    pub father: Option<Id>,
    /// Whether it has its species' `disease`, and whether it has got over it and cannot catch it.
    pub ill: bool,
    pub immune: bool,
    /// Its inbreeding coefficient, if its species' pedigree is kept. That of the young of two siblings is 0.25.
    pub inbreeding: Option<f32>,
    /// Whether it is inside its own thicket, in a species with a `shelter` table.
    pub hidden: bool,
}

impl World {
    /// `None` unless an animal with this id is alive.
    pub fn vitals(&self, id: Id) -> Option<Vitals> {
        let (species, index) = self.state.locate(id)?;
        let population = &self.state.populations[species];
        let animal = &population.animals[index];
        Some(Vitals {
            sex: animal.sex,
            age_months: animal.age_months(&self.book.kinds[species], self.state.tick),
            pregnant: animal.pregnancy.is_some(),
            injured: animal.wound.is_some(),
            mother: animal.mother,
            father: animal.father,
            ill: animal.health.is_ill(),
            immune: animal.health.is_immune(),
            inbreeding: self.book.kinds[species].inbreeding.as_ref().map(|_| animal.inbreeding),
            hidden: animal.is_hidden(
                &self.book.kinds[species],
                self.book.terrain.space,
                self.state.tick,
                population.bodies.position(index),
            ),
        })
    }
}
