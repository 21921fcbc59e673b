//! Herds have no leader and no roll: a herd is the animals that carry its id and can see each other.

use super::{Turn, Who};
use crate::grid::Near;

/// An animal that sees fewer of its herd than this, itself included, takes up with another.
const STRAY_BELOW: usize = 3;

/// Once a month an animal leaves a herd that it has lost, or divides one that has grown too large.
pub(super) fn regroup(turn: &mut Turn, who: Who) {
    let Some(herd) = &turn.book.kinds[who.species].herd else { return };
    let (space, position) = (turn.book.terrain.space, turn.position(who));
    let (survey, fellows) = (&turn.scratch.surveys[who.species], &mut turn.scratch.list);
    let grid = &survey.animals;
    let population = &turn.state.populations[who.species];
    let animal = &population.animals[who.index];
    if let Some(mother) =
        animal.mother.filter(|_| animal.is_young()).and_then(|mother| survey.find(population, mother))
    {
        return turn.set_group(who, population.animals.glance(mother).group);
    }
    fellows.clear();
    survey.for_each_of_herd(space, position, herd.sense, animal.group, |batch, lane| {
        fellows.push(grid.point(batch, lane).index);
    });
    if fellows.len() < STRAY_BELOW {
        let is_stranger = |near: Near| population.animals.glance(near.index).group != animal.group;
        if let Some(stranger) = grid.nearest(space, position, herd.sense, is_stranger) {
            turn.set_group(who, population.animals.glance(stranger.index).group);
        }
    } else if fellows.len() > herd.largest as usize {
        let distance = |index: usize| space.distance(position, population.bodies.position(index));
        fellows.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
        let group = turn.state.new_group();
        for nth in 0..fellows.len() / 2 {
            turn.set_group(Who { index: turn.scratch.list[nth], ..who }, group);
        }
    }
}
