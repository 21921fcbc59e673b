//! Fetches what the next few thinkers will read while one thinks. Animals think in order of id, which is
//! no order on the map, so in a crowd each would otherwise wait for its own data and for its surroundings.

use super::{Turn, Who};
use crate::state::{Animal, Animals, Focus, LANES};
use crate::{Activity, Id, cache};
use glam::Vec2;

/// How many thoughts ahead each stage runs. A stage reads what the one before it fetched.
const OWN_DATA: usize = 14;
const ADDRESSES: usize = 4;
const SURROUNDINGS: usize = 2;
/// Pages are looked up for this many thinkers together, two such batches ahead.
const BATCH: usize = 16;

/// Lists those of a species that are due to think, if they are a crowd.
pub(super) fn list_thinkers(turn: &mut Turn, species: usize) {
    let (bodies, queue) = (&turn.state.populations[species].bodies, &mut turn.scratch.thinkers);
    queue.clear();
    if cache::is_outgrown_by(bodies.len()) {
        bodies.list(0..bodies.blocks.len(), queue, |block, lane| block.think_in[lane] == 0);
        queue.reverse();
    }
}

#[inline]
pub(super) fn look_ahead(turn: &mut Turn, thinker: Who) {
    while turn.scratch.thinkers.pop_if(|next| *next as usize <= thinker.index).is_some() {
        let queue = &turn.scratch.thinkers;
        if queue.len().is_multiple_of(BATCH) {
            fetch_pages(&turn.state.populations[thinker.species].animals, queue);
        }
        if queue.len() >= OWN_DATA {
            let who = |lead: usize| Who { index: queue[queue.len() - lead] as usize, ..thinker };
            fetch_own_data(turn, who(OWN_DATA));
            fetch_addresses(turn, who(ADDRESSES));
            fetch_surroundings(turn, who(SURROUNDINGS));
        }
    }
}

/// Even a fetch waits while its page is looked up. Made together, those waits overlap.
fn fetch_pages(animals: &Animals, queue: &[u32]) {
    let batch = |nth: usize| queue.rchunks(BATCH).nth(nth).unwrap_or_default().iter().rev();
    batch(3).for_each(|&index| animals.fetch_glance(index as usize));
    batch(2).for_each(|&index| cache::fetch(&animals[index as usize]));
}

fn fetch_own_data(turn: &Turn, Who { species, index }: Who) {
    let (population, survey) = (&turn.state.populations[species], &turn.scratch.surveys[species]);
    cache::fetch_whole(&population.animals[index]);
    cache::fetch_whole(population.bodies.at(index).0);
    cache::fetch_item(&population.ids, index);
    cache::fetch_item(&survey.threats, index);
}

fn fetch_addresses(turn: &Turn, who: Who) {
    let (terrain, survey) = (&turn.book.terrain, &turn.scratch.surveys[who.species]);
    let animal = &turn.state.populations[who.species].animals[who.index];
    let tile = terrain.tile_at(turn.position(who));
    terrain.fetch_address(tile);
    turn.state.pasture.fetch_address(tile);
    survey.pack_ids.fetch(animal.group);
    if let Some((species, id)) = followed(animal, who) {
        turn.scratch.surveys[species].ids.fetch(id);
    }
}

fn fetch_surroundings(turn: &Turn, who: Who) {
    let (terrain, survey) = (&turn.book.terrain, &turn.scratch.surveys[who.species]);
    let population = &turn.state.populations[who.species];
    let (animal, position) = (&population.animals[who.index], turn.position(who));
    terrain.fetch_pond(terrain.tile_at(position));
    match animal.focus {
        Focus::Grass(spot) => turn.state.pasture.fetch(terrain, terrain.tile_at(spot)),
        Focus::Meal(meal) => turn.scratch.carcass_ids.fetch_page(&turn.state.carcasses, meal.carcass),
        // Its next bite will be from a tile beside this one.
        Focus::Nothing if animal.activity == Activity::Graze => {
            for step in [Vec2::NEG_Y, Vec2::ZERO, Vec2::Y] {
                turn.state.pasture.fetch(terrain, terrain.tile_at(position + step));
            }
        }
        _ => {}
    }
    survey.pack_ids.fetch_page(&population.packs.0, animal.group);
    if let Some((species, id)) = followed(animal, who)
        && let Some(index) = turn.scratch.surveys[species].ids.guess(id)
    {
        let others = &turn.state.populations[species];
        cache::fetch_item(&others.ids, index);
        others.animals.fetch_glance(index + 1);
        cache::fetch_item(&others.bodies.blocks, (index + 1) / LANES);
    }
}

/// The species and the id of its quarry or, if it is young, its mother.
#[inline]
fn followed(animal: &Animal, who: Who) -> Option<(usize, Id)> {
    match animal.focus {
        Focus::Quarry(species, id) => Some((species.into(), id)),
        _ => animal.mother.filter(|_| animal.is_young()).map(|id| (who.species, id)),
    }
}
