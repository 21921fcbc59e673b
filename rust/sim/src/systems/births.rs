//! Pregnancy and birth. Every newborn is paid for from its mother's reserve.

use super::packs;
use crate::state::{Animal, Counters, Kind, Now, Population, Who};
use crate::units::chance::{Chance, Purpose};
use crate::units::energy::{energy, share};
use crate::units::time::Tick;
use crate::units::{Event, EventKind, Sex};
use glam::Vec2;

const BIRTH: Purpose = Purpose::named("birth");
/// Any more wait for the next beat, so that no one step can exhaust the memory before a limit ends the run.
const MOST_IN_A_BEAT: u32 = 250_000;

pub(crate) fn carry_young(now: &Now, a_month_older: &[Who], populations: &mut [Population]) {
    for &who in a_month_older {
        put_by(&mut populations[who], &now.book.kinds[who.species], now.tick);
    }
}

/// A mother puts by an even part of what her litter still needs, as far as she can.
fn put_by(mother: &mut Animal, kind: &Kind, now: Tick) {
    let spare = mother.spare(kind.breeding.gives_above, now);
    let Some(pregnancy) = &mut mother.pregnancy else { return };
    let needed = Animal::birth_cost(kind) * i64::from(pregnancy.litter) - pregnancy.energy;
    let given = (needed / ((pregnancy.due - now).max(0) / kind.tempo.month() + 1)).clamp(0, spare);
    pregnancy.energy += given;
    mother.reserve -= given;
}

/// Each mother whose time has come bears as many of her litter as were paid for.
pub(crate) fn give_birth(
    now: &Now,
    due: &[Who],
    populations: &mut [Population],
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    let last_before = counters.last_animal;
    for &who in due {
        if counters.last_animal - last_before >= MOST_IN_A_BEAT {
            break;
        }
        let mother = &populations[who];
        if !mother.dead && mother.pregnancy.is_some_and(|pregnancy| pregnancy.due <= now.tick) {
            bear(now, &mut populations[who.species], who.index, counters, events);
        }
    }
}

fn bear(
    now: &Now,
    population: &mut Population,
    index: usize,
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    let (kind, id) = (now.kind_of(population), population.ids[index]);
    let (mother, cost) = (&mut population.animals[index], Animal::birth_cost(kind));
    put_by(mother, kind, now.tick);
    let Some(pregnancy) = mother.pregnancy.take() else { return };
    let litter = (pregnancy.energy / cost).min(i64::from(pregnancy.litter));
    mother.reserve += pregnancy.energy - litter * cost;
    let (traits, group, dice) = (mother.traits, mother.group, &mut now.dice(BIRTH, id));
    for _ in 0..litter {
        let sex = if dice.chance(0.5) { Sex::Female } else { Sex::Male };
        let traits = traits.inherit(pregnancy.father_traits, kind, dice);
        let mut animal = Animal::new(kind, sex, traits, group, now.tick, now.tick);
        animal.father = pregnancy.father;
        animal.flesh = share(energy(kind.body.flesh), kind.body.newborn_flesh).min(cost);
        animal.reserve = cost - animal.flesh;
        deliver(now, population, index, animal, dice.direction(), counters, events);
    }
}

/// Lays a newborn beside its mother, and gives its index.
pub(crate) fn deliver(
    now: &Now,
    population: &mut Population,
    mother: usize,
    mut animal: Animal,
    heading: Vec2,
    counters: &mut Counters,
    events: &mut Vec<Event>,
) -> usize {
    let (position, mother) = (population.bodies.position(mother), population.ids[mother]);
    animal.mother = Some(mother);
    let newborn = population.admit(counters, animal, now.terrain.footing(position + heading * 0.5), heading);
    population.tally.births += 1;
    events.push(population.event(newborn, now, EventKind::Birth { mother }));
    packs::split_if_too_large(now, population, newborn, counters, events);
    newborn
}
