//! How a population lies in memory: in the map's order, and in batches that threads can change apart.

use super::animals::Summary;
use super::{Animal, Block, LANES, Population};
use crate::land::Terrain;
use crate::units::cache;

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
    pub blocks: &'a mut [Block],
    pub think_in: &'a mut [u8],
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

    /// Some indices, for a pass that reads all of each animal.
    #[inline]
    pub fn visit<'a>(&'a self, indices: &'a [u32]) -> impl Iterator<Item = usize> {
        let coming = if cache::is_outgrown_by(self.len()) { indices } else { &[] };
        indices.iter().enumerate().map(move |(nth, &index)| {
            if let Some(&later) = coming.get(nth + LEAD) {
                cache::fetch(&self.animals, later as usize);
                cache::fetch(&self.bodies.blocks, later as usize / LANES);
            }
            index as usize
        })
    }

    /// Puts neighbours on the map near each other in memory, so that each reads much the same as the last.
    pub fn sort_by_place(&mut self, terrain: &Terrain) {
        let place = |index: u32| {
            let tile = terrain.tile_at(self.bodies.position(index as usize));
            (tile.chunk as u64) << 40 | (tile.within as u64) << 32 | u64::from(index)
        };
        let mut places: Vec<u64> = (0..self.len() as u32).map(place).collect();
        places.sort_unstable();
        let mut order: Vec<u32> = places.into_iter().map(|place| place as u32).collect();
        self.ids.reorder(&order);
        self.bodies = order.iter().map(|&old| self.bodies.get(old as usize)).collect();
        for counts in [&mut self.think_in, &mut self.check_in] {
            counts.0 = order.iter().map(|&old| counts[old as usize]).collect();
        }
        // Animals are too large to hold twice, so each cycle of the order is followed in place.
        let (animals, summaries) = self.animals.with_summaries();
        for start in 0..order.len() {
            let mut to = start;
            loop {
                let from = std::mem::replace(&mut order[to], to as u32) as usize;
                if from == start {
                    break;
                }
                cache::fetch(animals, order[from] as usize);
                animals.swap(to, from);
                summaries.swap(to, from);
                to = from;
            }
        }
        self.animals.find_the_wariest();
    }
}

impl Batch<'_> {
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
                cache::fetch(self.animals, later);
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
