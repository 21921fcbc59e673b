//! The far tier. Each folded patch lives the model's month on its own, and sends some animals to a neighbour.

use super::founders;
use super::model::{self, Books, Month, Range, Scene, flows};
use crate::state::{Far, Now, Pasture, Population, Record, Rulebook, State};
use crate::units::chance::{Chance, FoundingDice, Purpose};
use crate::units::energy::share;
use crate::units::space::Space;
use crate::units::{Event, EventKind, SpeciesId};
use glam::Vec2;

const FAR_MONTH: Purpose = Purpose::named("far month");

/// Gives every patch its grass and its founders.
pub(super) fn found(state: &mut State, book: &Rulebook, dice: &mut FoundingDice) {
    let (far, kinds) = (&mut state.far, &book.kinds);
    let mut records = vec![Record::EMPTY; (far.side * far.side) as usize * kinds.len()];
    for (index, records) in records.chunks_mut(kinds.len().max(1)).enumerate() {
        let (corner, size) = far.bounds(index, book.terrain.space.size);
        let patch = state.pasture.untouched_patch(book.terrain.estimate(corner, size), size.x * size.y);
        far.inflow += i128::from(patch.grass);
        far.patches.push(patch);
        for ((heads, record), kind) in far.heads.iter_mut().zip(records).zip(kinds) {
            *record = founders::record(kind, size.x * size.y, dice);
            *heads += u64::from(record.count);
            state.ledger.founded += i128::from(record.energy);
        }
    }
    far.records = records;
}

pub(super) fn live(
    now: &Now,
    patches: impl Iterator<Item = usize>,
    state: &mut State,
    events: &mut Vec<Event>,
) {
    let State { pasture, weather, far, populations, ledger, .. } = state;
    let (settings, kinds) = (&now.book.settings, &now.book.kinds[..]);
    let (books, mut before) = (&mut Books::new(kinds.len()), Vec::new());
    for patch in patches {
        if far.is_unfolded(patch) {
            continue;
        }
        grow_grass(pasture, far, patch);
        let (range, dice) =
            (range_of(far, pasture, patch, now.space), &mut now.dice(FAR_MONTH, patch as u32));
        // Patches keep their months at different times. If migrants always left after one, they would live too many.
        let leave_first = dice.chance(0.5);
        if leave_first {
            migrate(far, now.space, patch, dice);
        }
        let records = &mut far.records[patch * kinds.len()..][..kinds.len()];
        records.clone_into(&mut before);
        let (rates, tick, weather) = (&far.rates, now.tick, weather.growth);
        let scene = Scene { settings, kinds, rates, tick, weather, range, records: &before };
        Month { scene, records, grass: &mut far.patches[patch].grass, books, dice }.live();
        for (species, kind) in kinds.iter().enumerate().filter(|&(species, _)| before[species].count > 0) {
            let record = &mut far.records[patch * kinds.len() + species];
            model::grow_up(record, kind, tick, dice);
            far.heads[species] =
                far.heads[species] + u64::from(record.count) - u64::from(before[species].count);
            if far.heads[species] == 0 && populations[species].len() == 0 {
                let (corner, size) = far.bounds(patch, now.space.size);
                let (species, position) = (species as SpeciesId, corner + size / 2.0);
                events.push(Event {
                    tick: tick as u64,
                    id: 0,
                    species,
                    position,
                    kind: EventKind::Extinction,
                });
            }
        }
        if !leave_first {
            migrate(far, now.space, patch, dice);
        }
    }
    ledger.lost += books.lost;
    count_meals_and_hunts(books, populations);
    for (population, happened) in populations.iter_mut().zip(&books.species) {
        population.tally.births += happened.born;
        for (deaths, ages) in population.tally.deaths.iter_mut().zip(happened.deaths) {
            *deaths += ages.iter().sum::<u64>();
        }
    }
}

pub(super) fn count_meals_and_hunts(books: &Books, populations: &mut [Population]) {
    for (population, happened) in populations.iter_mut().zip(&books.species) {
        happened.meals().for_each(|(food, amount)| population.count_meal(food, amount));
        population.tally.kills += happened.kills;
        population.tally.hunts += happened.hunts;
    }
}

fn range_of(far: &Far, pasture: &Pasture, patch: usize, space: Space) -> Range {
    let (land, area) = (&far.patches[patch], far.bounds(patch, space.size).1.element_product());
    let capacity = pasture.tallest * i64::from(land.richness);
    Range { area, cover: f32::from(land.cover) / 255.0, grass: land.grass, capacity }
}

pub(super) fn grow_grass(pasture: &Pasture, far: &mut Far, patch: usize) {
    let land = &mut far.patches[patch];
    let unused = flows::unused_sunlight(pasture.patch_fullness(land), far.rates.patchiness);
    let (grown, overflow) = pasture.shine_on(land);
    let shed = share(grown, unused).max(overflow);
    land.grass -= shed - overflow;
    far.inflow += i128::from(grown);
    far.shed += i128::from(shed);
}

/// Migrants go to one neighbour. They do not enter an unfolded patch, where they would appear from nowhere.
fn migrate(far: &mut Far, space: Space, patch: usize, dice: &mut impl Chance) {
    let (corner, size) = far.bounds(patch, space.size);
    let step = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][dice.below(4) as usize];
    let neighbour = far.patch_at(space.contain(corner + size / 2.0 + step * (size / 2.0 + 0.5)));
    if neighbour == patch || far.is_unfolded(neighbour) {
        return;
    }
    for species in 0..far.heads.len() {
        let roaming = far.rates.species[species].roaming;
        let migrants = far.change(patch, species, |record| record.send_off(roaming, dice));
        far.change(neighbour, species, |record| record.take_in(migrants));
    }
}
