//! A patch's records become individuals again, with exactly their heads and their energy.

use super::{far, founders};
use crate::settings::{self};
use crate::state::{Animal, Kind, Pack, Pregnancy, Record, Rulebook, State, Traits};
use crate::systems::packs;
use crate::units::chance::Chance;
use crate::units::energy::{Energy, share};
use crate::units::time::Tick;
use crate::units::{Activity, Id, Sex};
use glam::Vec2;

/// Nobody is given less than this hunger's share of what there is.
const LEANEST: f32 = 0.02;

/// It unfolds the patch, so it happens once however long the wanderer stays.
pub(super) fn rebuild(state: &mut State, book: &Rulebook, patch: usize, dice: &mut impl Chance) {
    let (corner, size) = state.far.bounds(patch, book.terrain.space.size);
    far::grow_grass(&state.pasture, &mut state.far, patch);
    state.pasture.scatter(&book.terrain, corner, size, &mut state.far.patches[patch]);
    let place = state.far.unfolded.partition_point(|&unfolded| (unfolded as usize) < patch);
    state.far.unfolded.insert(place, patch as u32);
    state.far.rebuilds += 1;
    for species in 0..book.kinds.len() {
        let record = state.far.change(patch, species, |record| std::mem::replace(record, Record::EMPTY));
        if record.count > 0 {
            let (kind, unevenness) = (&book.kinds[species], state.far.rates.species[species].unevenness);
            let mut animals = individuals(&record, kind, state.tick, dice);
            if state.tick == 0 {
                make_pregnant(&mut animals, &record, kind, 0);
                share_out(&mut animals, record.energy, |animal| founders::claim(animal, dice));
            } else {
                fill(&mut animals, &record, kind, state.tick, unevenness, dice);
            }
            settle(state, book, species, animals, (corner, size), dice);
        }
    }
}

/// Oldest first, with no reserves and in no group yet.
fn individuals(record: &Record, kind: &Kind, now: Tick, dice: &mut impl Chance) -> Vec<Animal> {
    let (least, most) = Traits::LIMITS;
    let mut births: Vec<Tick> = (0..record.count).map(|nth| now - age(record, nth, kind, dice)).collect();
    births.sort_unstable();
    let first_sex = dice.below(2) as usize;
    let mut animals = Vec::new();
    for (nth, born) in births.into_iter().enumerate() {
        let traits = record
            .mean
            .combine(record.spread, |mean, spread| (mean + spread * dice.bell()).clamp(least, most));
        let mut animal = Animal::new(kind, Sex::ALL[(first_sex + nth) % 2], traits, 0, born, now);
        (animal.activity, animal.burn, animal.mated) = (Activity::Distant, 0, record.mated);
        if let Some(drinking) = &kind.drinking {
            animal.drank -= kind.tempo.months(dice.between(0.0, drinking.every_months));
        }
        animals.push(animal);
    }
    animals
}

/// Deals a record's unborn and its energy to animals that have only their bodies.
pub(super) fn fill(
    animals: &mut [Animal],
    record: &Record,
    kind: &Kind,
    now: Tick,
    unevenness: f32,
    dice: &mut impl Chance,
) {
    make_pregnant(animals, record, kind, now);
    let hunger = record.hunger(kind, now).min(1.0);
    share_out(animals, record.energy, |animal| {
        share(animal.sated, (hunger + dice.between(-unevenness, unevenness)).clamp(LEANEST, 1.0))
    });
}

/// That of a record's nth animal, youngest first. Adults are more often young than old.
fn age(record: &Record, nth: u32, kind: &Kind, dice: &mut impl Chance) -> Tick {
    let (life, mature) = (&kind.life, kind.tempo.months(kind.life.mature_months));
    if nth >= record.young {
        return mature + kind.tempo.months(1.5 * life.old_months * dice.unit() * dice.unit());
    }
    let age = match nth < record.growing {
        true => record.growth * life.grown_months + dice.between(-0.5, 0.5),
        false => dice.between(life.grown_months, life.mature_months),
    };
    kind.tempo.months(age).min(mature - 1).max(0)
}

/// The first females carry the unborn, in litters of the usual size.
fn make_pregnant(animals: &mut [Animal], record: &Record, kind: &Kind, now: Tick) {
    let is_dam = |animal: &Animal| animal.sex == Sex::Female && animal.is_mature(kind, now);
    let wanted = libm::ceilf(record.unborn as f32 / kind.breeding.litter) as u32;
    let dams = wanted.min(animals.iter().filter(|animal| is_dam(animal)).count() as u32);
    let each = record.put_by(kind, now) / i64::from(record.unborn.max(1));
    for (nth, dam) in (0..dams).zip(animals.iter_mut().filter(|animal| is_dam(animal))) {
        let litter =
            (record.unborn / dams + u32::from(nth < record.unborn % dams)).min(Pregnancy::LARGEST_LITTER);
        dam.pregnancy = Some(Pregnancy {
            due: record.mated + kind.tempo.months(kind.breeding.gestation_months),
            father: None,
            father_traits: record.mean,
            litter,
            energy: each * i64::from(litter),
        });
    }
}

/// Bodies come first, shrunk alike if there is too little. What is left makes their reserves.
fn share_out(animals: &mut [Animal], energy: Energy, mut claim: impl FnMut(&Animal) -> Energy) {
    let bodies: Energy = animals.iter().map(Animal::energy).sum();
    if bodies > energy {
        let shrink = |amount: &mut Energy| {
            *amount = (i128::from(*amount) * i128::from(energy) / i128::from(bodies)) as Energy
        };
        for animal in animals.iter_mut() {
            shrink(&mut animal.flesh);
            animal.pregnancy.iter_mut().for_each(|pregnancy| shrink(&mut pregnancy.energy));
        }
    }
    let mut left = energy - animals.iter().map(Animal::energy).sum::<Energy>();
    let claims: Vec<Energy> = animals.iter().map(|animal| claim(animal).max(1)).collect();
    let mut unmet: i128 = claims.iter().copied().map(i128::from).sum();
    for (animal, claim) in animals.iter_mut().zip(claims) {
        animal.reserve = (i128::from(left) * i128::from(claim) / unmet) as Energy;
        left -= animal.reserve;
        unmet -= i128::from(claim);
    }
}

/// Deals them into families, each round a home of its own.
fn settle(
    state: &mut State,
    book: &Rulebook,
    species: usize,
    animals: Vec<Animal>,
    (corner, size): (Vec2, Vec2),
    dice: &mut impl Chance,
) {
    let (kind, now) = (&book.kinds[species], state.tick);
    let family_size =
        kind.pack.as_ref().map_or(kind.founding_group, |pack| pack.smallest.midpoint(pack.largest));
    let mut count = (animals.len() as u32).div_ceil(family_size) as usize;
    let mut sites = Vec::new();
    if let Some(rules) = &kind.pack {
        sites = free_territories(state, book, species, rules, (corner, size));
        count = count.max(sites.len().min(animals.len() / rules.smallest.max(2) as usize));
    }
    let mut families: Vec<(Id, Vec2, Option<Id>)> = Vec::new();
    for _ in 0..count {
        let group = state.counters.new_group();
        let site = (!sites.is_empty()).then(|| sites.swap_remove(dice.below(sites.len() as u32) as usize));
        let home = site.unwrap_or_else(|| corner + size * Vec2::new(dice.unit(), dice.unit()));
        if kind.pack.is_some() {
            let pack = Pack { settled: site.is_some(), ..Pack::homeless(group, book.terrain.footing(home)) };
            state.populations[species].packs.push(pack);
        }
        families.push((group, home, None));
    }
    // Neighbours in age are of opposite sex, so dealing them in twos gives each family a pair.
    for (nth, mut animal) in animals.into_iter().enumerate() {
        let (group, home, mother) = &mut families[nth / 2 % count];
        let is_dam = animal.sex == Sex::Female && animal.is_mature(kind, now);
        (animal.group, animal.mother) = (*group, mother.filter(|_| !animal.is_mature(kind, now)));
        let spot = *home + dice.within(0.8 * (family_size as f32).sqrt());
        let position = book.terrain.footing(spot.clamp(corner + 0.01, corner + size - 0.01));
        let heading = dice.direction();
        let population = &mut state.populations[species];
        let index = population.admit(&mut state.counters, animal, position, heading);
        let id = population.ids[index];
        if is_dam {
            *mother = Some(id);
        }
    }
    let population = &mut state.populations[species];
    for (group, ..) in families {
        packs::choose_pair(population, kind, group, now);
        if population.packs.get(group).is_some_and(|pack| pack.members.is_empty()) {
            population.packs.remove(group);
        }
    }
}

/// Rebuilt packs hold ground on one lattice over the whole map, as closely as records take them to. If each
/// chose the roomiest place, all would crowd toward the folded land, which looks empty.
fn free_territories(
    state: &State,
    book: &Rulebook,
    species: usize,
    rules: &settings::Pack,
    (corner, size): (Vec2, Vec2),
) -> Vec<Vec2> {
    let packing = state.far.rates.species[species].territories.max(f32::EPSILON);
    let side = match state.tick {
        0 => founders::territory_side(rules),
        _ => (1.0 / packing).sqrt().max(rules.territory_spacing),
    };
    let terrain = &book.terrain;
    let [first, end] = [corner, corner + size].map(|edge| (edge / side - 0.5).ceil().as_uvec2());
    let cells = (first.y..end.y).flat_map(|row| (first.x..end.x).map(move |column| (column, row)));
    let is_free = |site: &Vec2| {
        let mut held = state.populations[species].packs.settled();
        held.all(|pack| terrain.space.distance(*site, pack.home) >= rules.territory_spacing)
    };
    let middle = |(column, row)| terrain.footing((Vec2::new(column as f32, row as f32) + 0.5) * side);
    cells.map(middle).filter(is_free).collect()
}
