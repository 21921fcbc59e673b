//! Passes over some of a crowd. Each fetches what the next few animals will need while one has its turn.

use super::{Animal, Focus, LANES, Now, Population, State, Who};
use crate::units::{Activity, cache};
use std::ops::Range;

/// How many turns ahead an animal is fetched, and then the things that it leads to.
const OWN_LEAD: usize = 8;
const SURROUNDINGS_LEAD: usize = 3;

impl State {
    /// Gives the indices back, for a pass that reads all of each animal and whatever it has its mind on.
    #[inline]
    pub fn visit<'a>(
        &'a self,
        now: &'a Now,
        population: &'a Population,
        indices: &'a [u32],
    ) -> impl Iterator<Item = usize> {
        let coming = if cache::is_outgrown_by(population.len()) { indices } else { &[] };
        coming.iter().take(OWN_LEAD).for_each(|&index| population.fetch(index as usize));
        indices.iter().enumerate().map(move |(nth, &index)| {
            if let Some(&soon) = coming.get(nth + SURROUNDINGS_LEAD) {
                coming.get(nth + OWN_LEAD).into_iter().for_each(|&later| population.fetch(later as usize));
                self.fetch_surroundings(now, population, soon as usize);
            }
            index as usize
        })
    }

    #[inline]
    fn fetch_surroundings(&self, now: &Now, population: &Population, index: usize) {
        let (animal, position) = (&population.animals[index], population.bodies.position(index));
        now.terrain.fetch(now.terrain.tile_at(position));
        if let Some(mother) = animal.mother.filter(|_| animal.is_young()) {
            population.ids.places.fetch(mother);
        }
        match animal.focus {
            Focus::Quarry(species, prey) => self.populations[usize::from(species)].ids.places.fetch(prey),
            Focus::Nothing if animal.activity == Activity::Graze => {
                self.pasture.fetch_round(now.terrain, position)
            }
            _ => {}
        }
    }

    /// What any hunter of a crowd may look up, wherever it is.
    pub fn fetch_for_hunters(&self, hunters: &Population) {
        if cache::is_outgrown_by(hunters.len()) && !hunters.packs.is_empty() {
            hunters.ids.places.fetch_all();
            hunters.packs.ids.places.fetch_all();
            cache::fetch_all(&hunters.packs);
            cache::fetch_all(&self.carcasses);
            cache::fetch_all(&self.chases);
            hunters.packs.iter().for_each(|pack| cache::fetch(&pack.members, 0));
        }
    }
}

impl Population {
    #[inline]
    fn fetch(&self, index: usize) {
        cache::fetch_start::<Animal>(&self.animals, index, std::mem::offset_of!(Animal, spurned));
        cache::fetch(&self.bodies.blocks, index / LANES);
    }

    /// What neighbours read of these animals, and of those about as far through the map in another species.
    pub fn fetch_neighbours(&self, among: &Range<usize>, of: &Self) {
        if cache::is_outgrown_by(self.len()) {
            let scaled = |index: usize| (index as u64 * self.len() as u64 / of.len() as u64) as usize;
            // Those in the next row of chunks are neighbours too.
            let row = 8 * self.len().isqrt();
            let near = scaled(among.start).saturating_sub(row)..(scaled(among.end) + row).min(self.len());
            cache::fetch_all(&self.animals.summaries[near.clone()]);
            cache::fetch_all(&self.ids[near]);
        }
    }

    pub fn band_of(&self, among: &Range<usize>) -> Option<Range<f32>> {
        let blocks = &self.bodies.blocks[among.start / LANES..among.end.div_ceil(LANES)];
        super::layout::band(blocks).filter(|_| cache::is_outgrown_by(self.len()))
    }
}

/// Deals with each item of a list in turn. Each is about the animal that `who` finds in it.
#[inline]
pub(crate) fn for_each<T>(
    items: &[T],
    who: impl Fn(&T) -> Who,
    populations: &mut [Population],
    mut deal: impl FnMut(&T, &mut [Population]),
) {
    /// A shorter list means a world that fits in the cache.
    const LONG: usize = 100;
    let coming = if items.len() >= LONG { items } else { &[] };
    for (nth, item) in items.iter().enumerate() {
        if let Some(Who { species, index }) = coming.get(nth + OWN_LEAD).map(&who) {
            cache::fetch::<Animal>(&populations[species].animals, index);
            cache::fetch(&populations[species].animals.summaries, index);
        }
        deal(item, populations);
    }
}
