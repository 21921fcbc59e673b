//! A cull takes animals by chance from among all that fit its selection, those in far records included.

use super::{AgeClass, Selection, World, tick};
use crate::state::{Now, Population, State};
use crate::systems::death::Deaths;
use crate::units::chance::{Chance, Purpose};
use crate::units::{Cause, Event, EventKind, Workers};
use glam::Vec2;

const HOW_MANY: Purpose = Purpose::named("size of a cull");
const WHO: Purpose = Purpose::named("victims of a cull");
const IN_A_RECORD: Purpose = Purpose::named("cull of a record");
/// How much of a patch lies in an area is judged from this many points along each side.
const SAMPLES: u32 = 8;

/// Those of one far record that fit, in the order of `Record::ages`.
struct FarCandidates {
    patch: usize,
    ages: [u32; 3],
}

impl World {
    /// How many living animals fit a selection's species, sex, age and area, whatever its amount.
    pub fn selectable(&self, selection: &Selection) -> u64 {
        let now = &Now::new(&self.state, &self.book, &Workers::ONE);
        let Some(population) = self.state.populations.get(usize::from(selection.species)) else { return 0 };
        count(&candidates(now, selection, population), &far_candidates(now, selection, &self.state))
    }
}

pub(super) fn cull(now: &Now, selection: &Selection, state: &mut State, events: &mut Vec<Event>) {
    let species = usize::from(selection.species);
    let mut near = candidates(now, selection, &state.populations[species]);
    let far = far_candidates(now, selection, state);
    let (all, dice) = (count(&near, &far), &mut now.dice(HOW_MANY, selection.species.into()));
    let wanted = selection.amount.of(all, dice).min(all);
    if wanted == 0 {
        return;
    }
    // Each lot gives its share of the cull, and what is left over from rounding is carried to the next.
    let mut carried = u128::from(dice.bits()) % u128::from(all);
    let mut quota = |lot: u32| {
        let owed = carried + u128::from(lot) * u128::from(wanted);
        carried = owed % u128::from(all);
        (owed / u128::from(all)) as u32
    };
    for FarCandidates { patch, ages } in far {
        take_from_record(now, selection, patch, ages.map(&mut quota), state, events);
    }
    let population = &state.populations[species];
    near.sort_by_cached_key(|&index| (now.dice(WHO, population.ids[index]).bits(), population.ids[index]));
    near.truncate(quota(near.len() as u32) as usize);
    let mut deaths = Deaths::default();
    for index in near {
        let who = state.populations[species].who(index);
        deaths.add(&mut state.populations, who, Cause::Removed, None);
    }
    tick::lay_to_rest(now, &mut deaths, state, events);
}

fn count(near: &[usize], far: &[FarCandidates]) -> u64 {
    near.len() as u64 + far.iter().flat_map(|record| record.ages).map(u64::from).sum::<u64>()
}

fn candidates(now: &Now, selection: &Selection, population: &Population) -> Vec<usize> {
    let kind = now.kind_of(population);
    let fits = |&index: &usize| {
        let animal = &population.animals[index];
        selection.sex.is_none_or(|sex| animal.sex == sex)
            && selection.area.is_none_or(|area| area.holds(population.bodies.position(index), now.space))
            && selection.age.is_none_or(|age| match age {
                AgeClass::Young => !animal.is_mature(kind, now.tick),
                AgeClass::Adult => animal.is_mature(kind, now.tick),
                AgeClass::Old => animal.is_old(kind, now.tick),
            })
    };
    (0..population.len()).filter(fits).collect()
}

/// A record keeps no places, sexes or exact ages. Its animals count as spread evenly, half of each sex, and not old.
fn far_candidates(now: &Now, selection: &Selection, state: &State) -> Vec<FarCandidates> {
    let of_an_age = match selection.age {
        None => [1.0, 1.0, 1.0],
        Some(AgeClass::Young) => [1.0, 1.0, 0.0],
        Some(AgeClass::Adult) => [0.0, 0.0, 1.0],
        Some(AgeClass::Old) => return Vec::new(),
    };
    let of_a_sex = if selection.sex.is_some() { 0.5 } else { 1.0 };
    let in_the_area = |patch: usize| {
        let Some(area) = selection.area else { return 1.0 };
        let (corner, size) = state.far.bounds(patch, now.space.size);
        let step = size / SAMPLES as f32;
        let sample =
            |nth: u32| corner + (Vec2::new((nth % SAMPLES) as f32, (nth / SAMPLES) as f32) + 0.5) * step;
        let inside = (0..SAMPLES * SAMPLES).filter(|&nth| area.holds(sample(nth), now.space));
        inside.count() as f32 / (SAMPLES * SAMPLES) as f32
    };
    let patches =
        (0..state.far.patches.len()).map(|patch| (patch, state.far.record(patch, selection.species.into())));
    (patches.filter(|(_, record)| record.count > 0))
        .map(|(patch, record)| {
            let (share, dice) = (of_a_sex * in_the_area(patch), &mut now.dice(IN_A_RECORD, patch as u32));
            let fitting = |age: usize| {
                dice.round(record.ages()[age] as f32 * share * of_an_age[age]).min(record.ages()[age])
            };
            FarCandidates { patch, ages: std::array::from_fn(fitting) }
        })
        .collect()
}

fn take_from_record(
    now: &Now,
    selection: &Selection,
    patch: usize,
    ages: [u32; 3],
    state: &mut State,
    events: &mut Vec<Event>,
) {
    if ages == [0; 3] {
        return;
    }
    let (species, dice) = (usize::from(selection.species), &mut now.dice(WHO, patch as u32));
    let taken = state.far.change(patch, species, |record| record.split_off(ages, dice));
    state.ledger.lose(taken.energy);
    state.populations[species].tally.deaths[Cause::Removed as usize] += u64::from(taken.count);
    if state.head_count(species) == 0 {
        let (corner, size) = state.far.bounds(patch, now.space.size);
        let (position, kind) = (corner + size / 2.0, EventKind::Extinction);
        events.push(Event { tick: now.tick as u64, id: 0, species: selection.species, position, kind });
    }
}
