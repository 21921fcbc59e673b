//! What every step of a tick may read, and none can change.

use super::{Animal, Kind, Population, Rulebook, State, Who};
use crate::land::Terrain;
use crate::settings::calendar::Calendar;
use crate::units::Workers;
use crate::units::chance::{Dice, Purpose};
use crate::units::space::Space;
use crate::units::time::{Tempo, Tick};
use glam::Vec2;

pub(crate) struct Now<'a> {
    pub tick: Tick,
    pub tempo: Tempo,
    pub calendar: Calendar,
    /// The mean depth of the snow as the tick began.
    pub snow: f32,
    pub book: &'a Rulebook,
    pub terrain: &'a Terrain,
    pub space: Space,
    pub workers: &'a Workers,
    luck: u64,
}

impl<'a> Now<'a> {
    pub fn new(state: &State, book: &'a Rulebook, workers: &'a Workers) -> Self {
        let (terrain, calendar) = (&book.terrain, Calendar::at(state.tick as u64, &book.settings.climate));
        let tempo = book.settings.tempo();
        Self {
            tick: state.tick,
            tempo,
            calendar,
            snow: state.snow.depth,
            book,
            terrain,
            space: terrain.space,
            workers,
            luck: state.luck,
        }
    }

    /// `id` names whatever the luck falls to: an animal, a tree's site or a patch.
    #[inline]
    pub fn dice(&self, purpose: Purpose, id: u32) -> Dice {
        Dice::new(self.luck, purpose, id, self.tick)
    }

    #[inline]
    pub fn kind_of(&self, population: &Population) -> &'a Kind {
        &self.book.kinds[usize::from(population.species)]
    }
}

/// One animal at this tick, to be read.
#[derive(Clone, Copy)]
pub(crate) struct Individual<'a> {
    pub now: &'a Now<'a>,
    pub population: &'a Population,
    pub kind: &'a Kind,
    pub animal: &'a Animal,
    pub index: usize,
    pub position: Vec2,
}

impl<'a> Individual<'a> {
    #[inline]
    pub fn new(now: &'a Now<'a>, population: &'a Population, index: usize) -> Self {
        let (animal, position) = (&population.animals[index], population.bodies.position(index));
        Self { now, population, kind: now.kind_of(population), animal, index, position }
    }

    #[inline]
    pub fn id(&self) -> crate::units::Id {
        self.population.ids[self.index]
    }

    #[inline]
    pub fn who(&self) -> Who {
        self.population.who(self.index)
    }

    #[inline]
    pub fn is_swimming(&self) -> bool {
        self.kind.swims_at(self.now.terrain, self.position)
    }

    #[inline]
    pub fn toward(&self, point: Vec2) -> Vec2 {
        self.now.space.offset(self.position, point)
    }
}
