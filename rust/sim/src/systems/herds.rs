//! Herds have no leader and no roll: a herd is the animals that carry its id and can see each other.

use crate::senses::Survey;
use crate::senses::grid::Near;
use crate::state::{Counters, Now, Population, Who};

/// An animal that sees fewer of its herd than this, itself included, takes up with another.
const STRAY_BELOW: usize = 3;

/// An animal leaves a herd that it has lost, or divides one that has grown too large.
pub(crate) fn regroup(
    now: &Now,
    a_month_older: &[Who],
    survey: &Survey,
    populations: &mut [Population],
    counters: &mut Counters,
) {
    for &Who { species, index } in a_month_older {
        let Some(herd) = &now.book.kinds[species].herd else { continue };
        let (population, grid) = (&mut populations[species], &survey.species[species].grid);
        let (animal, position) = (&population.animals[index], population.bodies.position(index));
        let group_of = |index| population.animals.summary(index).group;
        if let Some(mother) = animal.mother.filter(|_| animal.is_young()).and_then(|id| population.find(id)) {
            population.animals[index].group = group_of(mother);
            continue;
        }
        let is_a_fellow = |near: Near| group_of(near.index) == animal.group;
        let mut seen = 0;
        grid.for_each_near(now.space, position, herd.sense, |near| seen += usize::from(is_a_fellow(near)));
        if seen < STRAY_BELOW {
            if let Some(stranger) = grid.nearest(now.space, position, herd.sense, |near| !is_a_fellow(near)) {
                population.animals[index].group = group_of(stranger.index);
            }
        } else if seen > herd.largest as usize {
            let mut fellows = Vec::with_capacity(seen);
            grid.for_each_near(now.space, position, herd.sense, |near| {
                fellows.extend(is_a_fellow(near).then_some((near.offset.length_squared(), near.index)));
            });
            fellows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let group = counters.new_group();
            fellows[..seen / 2].iter().for_each(|&(_, fellow)| population.animals[fellow].group = group);
        }
    }
}
