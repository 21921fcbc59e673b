//! Working memory of one beat. Nothing in it outlives the beat, so it is neither saved nor hashed.

use crate::grid::Grid;
use crate::state::{Animal, Carcass, Population};
use glam::Vec2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Indexed by species.
    pub surveys: Vec<Survey>,
    pub carcasses: Grid,
    pub night: bool,
    /// Pairs of a carcass's index and the index of a hunter beside it.
    pub guests: Vec<(usize, usize)>,
    /// Indices of animals, for whichever rule needs a list.
    pub list: Vec<usize>,
    /// A number for each animal, likewise.
    pub values: Vec<f32>,
    pub fallen: Vec<Carcass>,
    pub newborn: Vec<Newborn>,
}

impl Scratch {
    /// For rules that run outside a beat's order, and expect every animal to have a seat or none.
    pub fn clear_seats(&mut self, populations: &[Population]) {
        self.surveys.resize_with(populations.len(), Default::default);
        for (survey, population) in self.surveys.iter_mut().zip(populations) {
            survey.seats.clear();
            survey.seats.resize(population.len(), None);
        }
    }
}

/// What one species' senses draw on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub animals: Grid,
    /// The homes of its packs.
    pub homes: Grid,
    /// For each animal, the way to the nearest hunter that alarms it.
    pub threats: Vec<Option<Vec2>>,
    /// For each hunter, its place at the carcass that it has reached.
    pub seats: Vec<Option<Seat>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub place: Vec2,
    pub in_ring: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Newborn {
    pub species: usize,
    pub mother: crate::Id,
    pub animal: Animal,
    pub position: Vec2,
    pub heading: Vec2,
}
