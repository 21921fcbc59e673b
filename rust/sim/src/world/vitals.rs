//! The facts of one animal's life, cheap enough to ask of every animal.

use super::World;
use crate::units::Id;

/// The part of [`AnimalDetails`](super::AnimalDetails) that needs no search among the other animals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vitals {
    pub age_months: f32,
    pub pregnant: bool,
    pub injured: bool,
    /// A parent may be dead.
    pub mother: Option<Id>,
    pub father: Option<Id>,
}

impl World {
    /// `None` unless an animal with this id is alive.
    pub fn vitals(&self, id: Id) -> Option<Vitals> {
        let (species, index) = self.state.locate(id)?;
        let animal = &self.state.populations[species].animals[index];
        Some(Vitals {
            age_months: animal.age_months(&self.book.kinds[species], self.state.tick),
            pregnant: animal.pregnancy.is_some(),
            injured: animal.wound.is_some(),
            mother: animal.mother,
            father: animal.father,
        })
    }
}
