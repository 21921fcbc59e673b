//! Moves every animal one tick along its course.

use crate::land::Terrain;
use crate::senses::grid::set_bits;
use crate::state::{BATCH, Block, LANES, Now, Population};
use crate::units::time::MONTH;

/// Footing is checked after this many blocks have moved, which keeps branches out of the loop that moves them.
const WAVE: usize = 32;

pub(crate) fn advance(now: &Now, populations: &mut [Population]) {
    let batches = populations.iter_mut().flat_map(|Population { bodies, think_in, .. }| {
        bodies.blocks.chunks_mut(4 * BATCH / LANES).zip(think_in.chunks_mut(4 * BATCH))
    });
    now.workers.each(batches, |(blocks, think_in)| {
        for (wave, think_in) in blocks.chunks_mut(WAVE).zip(think_in.chunks_mut(WAVE * LANES)) {
            advance_wave(now.terrain, wave, think_in);
        }
    });
}

#[inline]
fn advance_wave(terrain: &Terrain, wave: &mut [Block], think_in: &mut [u8]) {
    const MASKS: usize = WAVE * LANES / 32;
    let (mut arrived, mut unsure) = ([0; MASKS], [0; MASKS]);
    for (number, block) in wave.iter_mut().enumerate() {
        let (masks, first) = (block.stride(terrain.space), number * LANES);
        arrived[first / 32] |= masks.0 << (first % 32);
        unsure[first / 32] |= masks.1 << (first % 32);
    }
    for (first, (arrived, unsure)) in (0..).step_by(32).zip(arrived.into_iter().zip(unsure)) {
        set_bits(arrived).for_each(|bit| think_in[first + bit] = 0);
        for index in set_bits(unsure).map(|bit| first + bit) {
            let (block, lane) = (&mut wave[index / LANES], index % LANES);
            let (position, clearance) = terrain.foothold(block.position.get(lane));
            block.position.set(lane, position);
            block.clearance[lane] = clearance;
        }
    }
}

/// Once a month, which is often enough for most neighbours to be neighbours still.
pub(crate) fn keep_in_map_order(now: &Now, populations: &mut [Population]) {
    if now.tick % MONTH == 1 {
        now.workers.each(populations.iter_mut(), |population| population.sort_by_place(now.terrain));
    }
}
