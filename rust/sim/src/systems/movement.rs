//! Moves every animal one tick along its course.

use crate::state::{Now, Population};
use crate::units::time::BEAT;

/// One that arrives thinks on the next beat.
pub(crate) fn advance(now: &Now, populations: &mut [Population]) {
    let batches = populations.iter_mut().flat_map(|population| {
        let ways = now.kind_of(population).ways.as_deref();
        population.batches().map(move |batch| (batch, ways))
    });
    now.workers.each(batches, |(mut batch, ways)| batch.advance(now.terrain, ways));
}

/// Often enough for most neighbours to be neighbours still. A small population has less to gain by it.
pub(crate) fn keep_in_map_order(now: &Now, populations: &mut [Population]) {
    const LARGE: usize = 4096;
    let is_due = |population: &&mut Population| {
        now.tick % if population.len() < LARGE { now.tempo.month() } else { 100 * BEAT } == 1
    };
    if populations.iter_mut().any(|population| is_due(&population)) {
        now.workers.each(populations.iter_mut().filter(is_due), |population| {
            population.sort_by_place(now.terrain, now.workers)
        });
    }
}
