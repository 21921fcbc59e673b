//! Individuals become distant, and then a count. No head and no energy is lost on the way.

use super::Circle;
use super::distant::{halt, keep_still, wake};
use super::rim::Rim;
use crate::land::Terrain;
use crate::state::{Chases, Far, Now, Pasture, Population, Record};
use crate::systems::{hunting, packs};
use crate::units::{Activity, Event};

/// Gathers a patch's grass from its tiles. Its animals follow in [`sort_animals`].
pub(super) fn fold_land(terrain: &Terrain, patch: usize, pasture: &mut Pasture, far: &mut Far) {
    let (corner, size) = far.bounds(patch, terrain.space.size);
    pasture.gather(terrain, corner, size, &mut far.patches[patch]);
    far.unfolded.retain(|&unfolded| unfolded as usize != patch);
    far.folds += 1;
}

/// Puts each individual in its tier. Any on folded land, a straggler included, joins that patch's record.
pub(super) fn sort_animals(
    now: &Now,
    circles: &[Circle],
    populations: &mut [Population],
    far: &mut Far,
    chases: &mut Chases,
    events: &mut Vec<Event>,
) {
    let rim = circles.first().and_then(|&circle| Rim::new(now, circle));
    for population in populations {
        // From the end, since the last takes the place of one that folds.
        for index in (0..population.len()).rev() {
            let position = population.bodies.position(index);
            let is_inside = |circle: &Circle| {
                now.space.offset(circle.at, position).length_squared() <= circle.active * circle.active
            };
            let patch = far.patch_at(position);
            match (
                circles.iter().any(is_inside),
                population.animals.summary(index).activity == Activity::Distant,
            ) {
                (true, true) => wake(now, population, index),
                (true, false) => {}
                _ if !far.is_unfolded(patch) => {
                    halt(now, population, index, events);
                    hunting::call_off_chase(now, chases, population.ids[index], events);
                    fold(now, population, index, far, patch);
                }
                (false, false)
                    if rim.as_ref().is_some_and(|rim| rim.holds(now, population, index, events)) => {}
                (false, false) => halt(now, population, index, events),
                (false, true) => keep_still(now, population, index),
            }
        }
    }
}

fn fold(now: &Now, population: &mut Population, index: usize, far: &mut Far, patch: usize) {
    let newcomer = Record::of(&population.animals[index], now.kind_of(population), now.tick);
    far.change(patch, population.species.into(), |record| record.absorb(newcomer));
    packs::strike_off(now, population, index);
    population.swap_remove(index);
}
