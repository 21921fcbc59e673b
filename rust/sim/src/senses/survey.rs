//! What the senses draw on in one beat. Nothing in it outlives the beat, so it is neither saved nor hashed.

use super::alarms::Alarms;
use super::grid::Grid;
use super::seats::Seats;
use crate::state::{Individual, Now, Population, State};
use crate::units::cache;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub species: Vec<SpeciesSurvey>,
    pub carcasses: Grid,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SpeciesSurvey {
    pub grid: Grid,
    pub alarms: Alarms,
    pub seats: Seats,
}

impl Survey {
    /// One in which nobody has noticed anything.
    pub fn blank(species: usize) -> Self {
        Self { species: vec![Default::default(); species], carcasses: Grid::default() }
    }

    pub fn take(&mut self, now: &Now, State { populations, carcasses, presences, .. }: &State) {
        let Self { species, carcasses: carcass_grid } = self;
        species.resize_with(populations.len(), Default::default);
        let map_the_living = || {
            now.workers.each(species.iter_mut().zip(populations), |(survey, population)| {
                survey.grid.map_bodies(now.space, &population.bodies);
                survey.seats.arrange(now, population, carcasses);
            });
        };
        let map_the_dead = || carcass_grid.map_points(now.space, carcasses.iter().map(|body| body.position));
        now.workers.both(map_the_living, map_the_dead);
        for (survey, prey) in self.species.iter_mut().zip(populations) {
            survey.alarms.raise(now, &survey.grid, prey, populations);
            survey.alarms.raise_at_presences(now, &survey.grid, prey, presences);
        }
    }

    /// Those of a batch whose time to think has come. `list` is working memory.
    #[inline]
    pub fn thinkers<'a>(
        &self,
        now: &'a Now,
        state: &'a State,
        (population, batch): (&'a Population, Range<usize>),
        list: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = Individual<'a>> {
        self.fetch_for(state, population, &batch);
        population.think_in.list_due(batch, list);
        state.visit(now, population, list).map(|index| Individual::new(now, population, index))
    }

    fn fetch_for(&self, state: &State, population: &Population, batch: &Range<usize>) {
        if batch.start == 0 {
            state.fetch_for_hunters(population);
        }
        if let Some(band) = population.band_of(batch) {
            let survey = &self.species[usize::from(population.species)];
            survey.grid.fetch_band(&band);
            survey.alarms.fetch(batch);
            population.fetch_neighbours(batch, population);
        }
    }

    /// How many of a species are within range of an animal, itself included.
    pub fn count_near(&self, animal: &Individual, species: usize, range: f32) -> f32 {
        let mut count = 0.0;
        self.species[species].grid.for_each_near(animal.now.space, animal.position, range, |_| count += 1.0);
        count
    }

    /// How many of its kind are near enough to crowd an animal, itself included.
    pub fn crowd_round(&self, animal: &Individual) -> f32 {
        self.count_near(animal, animal.who().species, animal.kind.breeding.crowd_sense)
    }
}

/// A value for a few animals, which is as quick to clear as they are few.
#[derive(Clone, Debug)]
pub(super) struct Sparse<T> {
    /// For each animal, its place in `values`, or else a place past any end.
    places: Vec<u32>,
    values: Vec<(usize, T)>,
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }
}

impl<T: Copy> Sparse<T> {
    pub fn clear(&mut self, animals: usize) {
        self.values.drain(..).for_each(|(index, _)| self.places[index] = u32::MAX);
        self.places.resize(animals, u32::MAX);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.values.get(*self.places.get(index)? as usize).map(|&(_, value)| value)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        match self.values.get_mut(self.places[index] as usize) {
            Some(entry) => entry.1 = value,
            None => {
                self.places[index] = self.values.len() as u32;
                self.values.push((index, value));
            }
        }
    }

    pub fn fetch(&self, among: &Range<usize>) {
        cache::fetch_all(self.places.get(among.clone()).unwrap_or_default());
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        self.values.iter().copied()
    }
}
