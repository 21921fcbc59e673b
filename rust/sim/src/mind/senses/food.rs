//! Finding grass, carcasses and prey. Each of these aims [`Pointer::Food`].

use super::{Pointer, Senses, Subject, View};
use crate::energy::energy;
use crate::grid::Near;
use crate::random::quirk;
use crate::state::{Carcass, Focus};
use crate::{Activity, Ground};
use glam::Vec2;

const NEIGHBOURS: [Vec2; 8] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(-1.0, -1.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, -1.0),
];
/// Grass that gives less than this share of a full bite is not worth walking to.
const MEANEST_BITE: f32 = 0.12;

impl Senses<'_> {
    /// The distance to its next bite: an adjacent tile after a bite, otherwise the best in range.
    pub fn grass(&mut self) -> Option<f32> {
        let spot = match self.view.animal.focus {
            Focus::Grass(spot) => spot,
            _ => self.view.best_grass()?,
        };
        self.notice(Pointer::Food, self.view.toward(spot), Subject::Grass(spot))
    }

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
            Focus::Meal(meal) => Carcass::find(view.state.carcasses, meal.carcass)?,
            _ => view.nearest_meat()?,
        };
        let place =
            view.survey.seats[view.index].map_or(view.state.carcasses[index].position, |seat| seat.place);
        self.notice(Pointer::Food, self.view.toward(place), Subject::Carcass(index))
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
    fn best_grass(&self) -> Option<Vec2> {
        let grazing = self.kind.grazing.as_ref()?;
        let (terrain, heading) = (&self.book.terrain, self.population.bodies.heading(self.index));
        let meanest = energy(grazing.bite * MEANEST_BITE / grazing.bite_share);
        let reaches = [1.0, grazing.sense * 0.4, grazing.sense * 0.7];
        let reaches = if self.animal.activity == Activity::Graze { &reaches[..1] } else { &reaches[..] };
        let mut best = (0.0, None);
        for (ring, reach) in reaches.iter().enumerate() {
            for step in NEIGHBOURS {
                let point = self.space.contain(self.position + step * *reach);
                let standing = self.state.pasture.standing(terrain, terrain.tile_at(point));
                // Of two like tiles it takes the nearer, and the one ahead.
                let appeal = standing as f32 * (1.0 - 0.1 * ring as f32 + 0.08 * step.dot(heading));
                if appeal > best.0 && standing >= meanest {
                    best = (appeal, Some(point));
                }
            }
        }
        let middle = best.1?.map(|along| along as u32 as f32 + 0.5);
        Some(terrain.footing(middle + quirk(self.id) * 0.3))
    }

    fn nearest_meat(&self) -> Option<usize> {
        let hunting = self.kind.hunting.as_ref()?;
        let range = hunting.sense.max(hunting.carrion_sense);
        let found = self.scratch.carcasses.nearest(self.space, self.position, range, |near| {
            let carcass = &self.state.carcasses[near.index];
            let range = if carcass.claimed_by == Some(self.animal.group) {
                hunting.sense
            } else {
                hunting.carrion_sense
            };
            near.offset.length_squared() <= range * range
                && carcass.meat > 0
                && self.kind.prey.contains(&carcass.species)
                && self.animal.spurned != Some(carcass.id)
        });
        found.map(|near| near.index)
    }

    fn nearest_prey(&self) -> Option<(usize, Near)> {
        let (hunting, terrain) = (self.kind.hunting.as_ref()?, &self.book.terrain);
        let nearest_of = |species: usize| {
            let population = &self.state.populations[species];
            let is_visible = |near: Near| {
                near.offset.length() <= hunting.sense_in_cover
                    || terrain.ground(terrain.tile_at(population.bodies.position(near.index)))
                        != Ground::Forest
            };
            let grid = &self.scratch.surveys[species].animals;
            let near = grid.nearest(self.space, self.position, hunting.sense, |near| {
                !population.animals[near.index].dead && is_visible(near)
            });
            Some((species, near?))
        };
        let nearest = self.kind.prey.iter().filter_map(|&species| nearest_of(usize::from(species)));
        nearest.min_by(|(_, a), (_, b)| a.offset.length_squared().total_cmp(&b.offset.length_squared()))
    }
}
