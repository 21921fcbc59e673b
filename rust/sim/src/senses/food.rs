//! Finding carcasses and prey. Each of these aims [`Pointer::Food`].

use super::grid::Near;
use super::{Senses, Subject, View};
use crate::state::{Carcass, Focus, Pointer};

impl Senses<'_> {
    /// Whether it is on its way to a carcass, or at one.
    pub fn is_at_a_meal(&self) -> bool {
        matches!(self.view.animal.focus, Focus::Meal(_))
    }

    pub fn is_in_a_chase(&self) -> bool {
        matches!(self.view.animal.focus, Focus::Quarry(..))
    }

    /// The distance to a carcass with meat on it or, once there, to its own place.
    pub fn carcass(&mut self) -> Option<f32> {
        let view = &self.view;
        let index = match view.animal.focus {
            Focus::Meal(meal) => Carcass::find(&view.state.carcasses, meal.carcass)?,
            _ => view.nearest_meat()?,
        };
        let place =
            view.survey.seats.of(view.index).map_or(view.state.carcasses[index].position, |seat| seat.place);
        self.notice(Pointer::Food, self.view.toward(place), Subject::Carcass(index))
    }

    /// Whether a fence, rock or water that it cannot swim lies between it and the food that it last noticed.
    pub fn is_cut_off_from_food(&self) -> bool {
        let (view, food) = (&self.view, self.resolve(Pointer::Food));
        view.kind.ways.as_ref().is_some_and(|ways| ways.ray(view.position, food.offset).is_some())
    }

    /// Whether the food that it last noticed is a grown animal in its prime.
    pub fn sees_fit_prey(&self) -> bool {
        let (view, Subject::Prey { species, index }) = (&self.view, self.resolve(Pointer::Food).subject)
        else {
            return false;
        };
        !view.state.populations[species].animals[index].is_frail(&view.book.kinds[species], self.now())
    }

    /// The distance to the prey that it is chasing, or else to the nearest that it can see.
    pub fn prey(&mut self) -> Option<f32> {
        let view = &self.view;
        let (species, Near { index, offset }) = match view.animal.focus {
            Focus::Quarry(species, id) => {
                let population = &view.state.populations[usize::from(species)];
                let index = population.find(id)?;
                (usize::from(species), Near { index, offset: view.toward(population.bodies.position(index)) })
            }
            _ => view.nearest_prey()?,
        };
        self.notice(Pointer::Food, offset, Subject::Prey { species, index })
    }
}

impl View<'_> {
    fn nearest_meat(&self) -> Option<usize> {
        let hunting = self.kind.hunting.as_ref()?;
        let range = hunting.sense.max(hunting.carrion_sense);
        let found = self.everyone.carcasses.nearest(self.space, self.position, range, |near| {
            let carcass = &self.state.carcasses[near.index];
            let range = if carcass.claimed_by == Some(self.animal.group) {
                hunting.sense
            } else {
                hunting.carrion_sense
            };
            near.offset.length_squared() <= range * range
                && carcass.meat > 0
                && self.kind.meat.contains(&carcass.species)
                && self.animal.spurned != Some(carcass.id)
                && self.can_reach(near.offset)
        });
        found.map(|near| near.index)
    }

    fn nearest_prey(&self) -> Option<(usize, Near)> {
        let range = self.kind.hunting.as_ref()?.sense;
        let nearest_of = |species: usize| {
            let grid = &self.everyone.species[species].grid;
            let range = range * self.salience(species);
            Some((
                species,
                grid.nearest(self.space, self.position, range, |near| self.could_hunt(species, near))?,
            ))
        };
        let seeming =
            |&(species, near): &(usize, Near)| (near.offset / self.salience(species)).length_squared();
        let nearest = self.kind.prey.iter().filter_map(|&species| nearest_of(usize::from(species)));
        nearest.min_by(|a, b| seeming(a).total_cmp(&seeming(b)))
    }

    /// How near a kind of prey must be to catch its eye, beside the kind that it is looking for.
    pub(super) fn salience(&self, species: usize) -> f32 {
        match (&self.kind.search_image, self.animal.search_image) {
            (Some(rules), Some(image)) if usize::from(image) != species => rules.others,
            _ => 1.0,
        }
    }

    /// Whether an animal of a species that it hunts is of an age to take, can be seen, and can be got at.
    #[inline]
    pub(super) fn could_hunt(&self, species: usize, Near { index, offset }: Near) -> bool {
        let (population, terrain) = (&self.state.populations[species], &self.book.terrain);
        let in_cover = self.kind.hunting.as_ref().map_or(0.0, |hunting| hunting.sense_in_cover);
        let tile = || terrain.tile_at(population.bodies.position(index));
        (!self.kind.young_prey.contains(&(species as u8)) || population.animals[index].is_young())
            && (offset.length() <= in_cover || !self.state.pasture.is_shaded(terrain, tile()))
            && self.kind.ways.as_ref().is_none_or(|ways| ways.obstacle_distance(self.position + offset) > 0.0)
            && self.can_reach(offset)
            && !terrain.hides(self.position, offset)
            && !population.animals[index].is_hidden(
                &self.book.kinds[species],
                self.space,
                self.now.tick,
                self.position + offset,
            )
    }
}
