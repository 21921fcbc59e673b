//! Herds have no leader and no roll: a herd is the animals that carry its id and can see each other.

use super::{Turn, Who};
use crate::grid::Near;

/// An animal that sees fewer of its herd than this, itself included, takes up with another.
const STRAY_BELOW: usize = 3;

/// Once a month an animal leaves a herd that it has lost, or divides one that has grown too large.
pub(super) fn regroup(turn: &mut Turn, who: Who) {
    let Some(herd) = &turn.book.kinds[who.species].herd else { return };
    let (space, position) = (turn.book.terrain.space, turn.position(who));
    let (grid, fellows) = (&turn.scratch.surveys[who.species].animals, &mut turn.scratch.list);
    let population = &mut turn.state.populations[who.species];
    let animal = &population.animals[who.index];
    if let Some(mother) =
        animal.mother.filter(|_| animal.is_young()).and_then(|mother| population.find(mother))
    {
        population.animals[who.index].group = population.animals[mother].group;
        return;
    }
    let is_fellow = |near: Near| population.animals[near.index].group == animal.group;
    fellows.clear();
    grid.for_each_near(space, position, herd.sense, |near| {
        if is_fellow(near) {
            fellows.push(near.index);
        }
    });
    if fellows.len() < STRAY_BELOW {
        if let Some(stranger) = grid.nearest(space, position, herd.sense, |near| !is_fellow(near)) {
            population.animals[who.index].group = population.animals[stranger.index].group;
        }
    } else if fellows.len() > herd.largest as usize {
        let distance = |index: usize| space.distance(position, population.bodies.position(index));
        fellows.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
        let group = turn.state.new_group();
        for &index in &fellows[..fellows.len() / 2] {
            turn.state.populations[who.species].animals[index].group = group;
        }
    }
}
