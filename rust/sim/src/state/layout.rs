//! How a population lies in memory: in the map's order, and in batches that threads can change apart.

use super::animals::Summary;
use super::{Animal, Block, LANES, Population};
use crate::land::{Terrain, Ways};
use crate::units::{Workers, cache};
use std::ops::Range;

/// The animals in one job of a thread. No result depends on it.
pub(crate) const BATCH: usize = 1024;
/// In a crowd, an animal is fetched this many visits before its own.
const LEAD: usize = 6;

/// Up to [`BATCH`] neighbours of one species.
pub(crate) struct Batch<'a> {
    first: usize,
    is_of_a_crowd: bool,
    animals: &'a mut [Animal],
    summaries: &'a mut [Summary],
    blocks: &'a mut [Block],
    think_in: &'a mut [u8],
}

/// All that belongs to one animal alone.
pub(crate) struct Own<'a> {
    pub animal: &'a mut Animal,
    pub block: &'a mut Block,
    pub lane: usize,
    pub think_in: &'a mut u8,
}

impl Population {
    pub fn batches(&mut self) -> impl Iterator<Item = Batch<'_>> {
        let is_of_a_crowd = cache::is_outgrown_by(self.len());
        let (animals, summaries) = self.animals.with_summaries();
        let animals = animals.chunks_mut(BATCH).zip(summaries.chunks_mut(BATCH));
        let bodies = self.bodies.blocks.chunks_mut(BATCH / LANES).zip(self.think_in.chunks_mut(BATCH));
        animals.zip(bodies).enumerate().map(move |(number, ((animals, summaries), (blocks, think_in)))| {
            Batch { first: number * BATCH, is_of_a_crowd, animals, summaries, blocks, think_in }
        })
    }

    /// The range of indices of each batch.
    pub fn batch_ranges(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        (0..self.len()).step_by(BATCH).map(|first| first..self.len().min(first + BATCH))
    }

    /// Puts neighbours on the map near each other in memory, so that each reads much the same as the last.
    pub fn sort_by_place(&mut self, terrain: &Terrain, workers: &Workers) {
        let place = |index: u32| {
            let tile = terrain.tile_at(self.bodies.position(index as usize));
            (tile.chunk as u64) << 40 | (tile.within as u64) << 32 | u64::from(index)
        };
        let mut places: Vec<u64> = (0..self.len() as u32).map(place).collect();
        places.sort_unstable();
        let order: Vec<u32> = places.into_iter().map(|place| place as u32).collect();
        let Self { ids, animals, bodies, think_in, check_in, .. } = self;
        let reorder_the_rest = || {
            ids.reorder(&order);
            bodies.reorder(&order);
            for counts in [think_in, check_in] {
                counts.0 = order.iter().map(|&old| counts[old as usize]).collect();
            }
        };
        workers.both(|| animals.reorder(order.clone()), reorder_the_rest);
    }
}

impl Batch<'_> {
    /// Moves every body one tick, and keeps its feet on land.
    pub fn advance(&mut self, terrain: &Terrain, ways: Option<&Ways>) {
        /// Footing is checked after this many blocks have moved, which keeps branches out of the loop that moves them.
        const WAVE: usize = 32;
        for (wave, think_in) in self.blocks.chunks_mut(WAVE).zip(self.think_in.chunks_mut(WAVE * LANES)) {
            let (mut arrived, mut unsure) = ([0; WAVE], [0; WAVE]);
            for number in 0..wave.len() {
                if self.is_of_a_crowd {
                    cache::fetch(wave, number + LEAD);
                }
                (arrived[number], unsure[number]) = wave[number].stride(terrain.space);
            }
            lanes_in(&arrived, |index| think_in[index] = 0);
            if self.is_of_a_crowd {
                lanes_in(&unsure, |index| {
                    terrain.fetch(terrain.tile_at(wave[index / LANES].position.get(index % LANES)))
                });
            }
            lanes_in(&unsure, |index| {
                let (block, lane) = (&mut wave[index / LANES], index % LANES);
                let (position, clearance) = terrain.foothold_of(ways, block.position.get(lane));
                block.position.set(lane, position);
                block.clearance[lane] = clearance;
            });
        }
    }

    pub fn band(&self) -> Option<Range<f32>> {
        band(self.blocks).filter(|_| self.is_of_a_crowd)
    }

    /// Those with even numbers if `first` is 0, and otherwise the rest.
    #[inline]
    pub fn every_other_block(&mut self, first: usize, mut change: impl FnMut(&mut Block)) {
        for number in (first..self.blocks.len()).step_by(2) {
            cache::fetch(self.blocks, number + 4);
            change(&mut self.blocks[number]);
        }
    }

    #[inline]
    pub fn change_those(&mut self, chosen: impl Fn(&Summary) -> bool, change: impl Fn(&mut Animal)) {
        for (animal, summary) in
            self.animals.iter_mut().zip(&mut *self.summaries).filter(|(_, it)| chosen(it))
        {
            change(animal);
            *summary = Summary::of(animal);
        }
    }

    /// Makes a change for each item of a list, to the animal whose index the item gives.
    #[inline]
    pub fn change_each<T>(
        &mut self,
        items: &[T],
        index_of: impl Fn(&T) -> usize,
        mut change: impl FnMut(&T, Own),
    ) {
        let coming = if self.is_of_a_crowd { items } else { &[] };
        for (nth, item) in items.iter().enumerate() {
            if let Some(later) = coming.get(nth + LEAD).map(|later| index_of(later) - self.first) {
                cache::fetch_start(self.animals, later, std::mem::offset_of!(Animal, born));
                cache::fetch(self.blocks, later / LANES);
            }
            let index = index_of(item) - self.first;
            let (animal, think_in) = (&mut self.animals[index], &mut self.think_in[index]);
            change(
                item,
                Own { animal, block: &mut self.blocks[index / LANES], lane: index % LANES, think_in },
            );
            self.summaries[index] = Summary::of(animal);
        }
    }
}

/// The least and the greatest y of some blocks, if the map's order still holds well enough to tell.
pub(super) fn band(blocks: &[Block]) -> Option<Range<f32>> {
    const WIDEST: f32 = 128.0;
    let (first, last) = (blocks.first()?.position.y[0], blocks.last()?.position.y[0]);
    ((first - last).abs() < WIDEST).then(|| first.min(last)..first.max(last))
}

/// Visits the index of each lane that is set in the masks of some blocks.
#[inline(always)]
fn lanes_in(masks: &[u8], mut visit: impl FnMut(usize)) {
    for (first, &masks) in (0..).step_by(64).zip(masks.as_chunks().0) {
        let mut lanes = u64::from_le_bytes(masks);
        while lanes != 0 {
            visit(first + lanes.trailing_zeros() as usize);
            lanes &= lanes - 1;
        }
    }
}
