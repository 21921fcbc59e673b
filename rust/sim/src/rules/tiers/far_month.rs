//! A month on a folded patch, as arithmetic on its records: grazing, breeding and migration here, and
//! hunting and dying in [`super::far_deaths`]. Every rate follows from the species' own settings. The
//! constants stand for what individuals get out of moving about, and were fitted to the forest in full detail.

use super::far_deaths;
use crate::Traits;
use crate::energy::{Energy, energy, share};
use crate::random::Dice;
use crate::rules::Turn;
use crate::settings::{Grazing, Species};
use crate::state::{Animal, Food, Record, State};
use crate::time::{MONTH, TICKS_PER_SECOND, Tick, months, since_month_began};
use std::f32::consts::PI;

const SECONDS_A_MONTH: f32 = (MONTH / TICKS_PER_SECOND as Tick) as f32;
/// The walk from one bite to the next.
const STEP_SECONDS: f32 = 1.5;
/// The grass that grazers find, as a multiple of their patch's mean. They crowd together, and miss much.
const GRASS_FOUND: f32 = 0.51;
/// The share of what they lack, up to their usual hunger, that they make good in a month.
const KEENNESS: f32 = 0.85;
/// The share of those that could breed which finds a mate and carries to term.
const FERTILITY: f32 = 0.76;
/// Territories on a square whose side is their spacing.
const PACKING: f32 = 0.74;
/// The share that leaves for a neighbouring patch each month.
const MIGRATION: f32 = 0.04;
const FOUNDERS_CONDITION: f32 = 0.5;

pub(super) fn live(turn: &mut Turn, patch: usize) {
    grow_grass(turn.state, patch);
    let area = turn.state.far.bounds(patch, turn.book.terrain.space.size).1.element_product();
    for species in 0..turn.book.kinds.len() {
        if turn.state.far.record(patch, species).count > 0 {
            graze(turn, patch, species);
        }
    }
    far_deaths::hunt_and_die(turn, patch, area);
    for species in 0..turn.book.kinds.len() {
        if turn.state.far.record(patch, species).count > 0 {
            breed(turn, patch, species, area);
            migrate(turn, patch, species);
        }
    }
}

pub(super) fn grow_grass(state: &mut State, patch: usize) {
    let (grown, shed) = state.pasture.shine_on(&mut state.far.patches[patch]);
    state.far.inflow += i128::from(grown);
    state.far.shed += i128::from(shed);
}

/// For an animal that does nothing but eat and chew.
pub(super) fn bites_a_second(grazing: &Grazing) -> f32 {
    let bites = (grazing.fewest_bites + grazing.most_bites) as f32 / 2.0;
    bites / (bites * (grazing.bite_seconds + STEP_SECONDS) + grazing.chewing_seconds)
}

/// What a record must eat this month to pay its upkeep and come near to a hunger.
pub(super) fn need(record: &Record, kind: &Species, hunger: f32, now: Tick) -> f32 {
    let lack = (hunger - record.hunger(kind, now)) * record.sated(kind) as f32;
    ((upkeep(record, kind) as f32 + KEENNESS * lack) / kind.body.digestion).max(0.0)
}

pub(super) fn upkeep(record: &Record, kind: &Species) -> Energy {
    let scatter = record.spread.combine(Traits::NORMAL, |spread, one| one + spread).strain(kind);
    energy(kind.body.upkeep * record.appetite() * (record.mean.upkeep_factor(kind) + scatter))
}

/// Adds food to a record's energy, less what is not digested.
pub(super) fn digest(turn: &mut Turn, patch: usize, species: usize, food: Food, amount: Energy) {
    let kept = share(amount, turn.book.kinds[species].body.digestion);
    turn.state.far.change(patch, species, |record, _| record.energy += kept);
    turn.state.ledger.lose(amount - kept);
    turn.state.populations[species].count_meal(food, amount);
}

fn graze(turn: &mut Turn, patch: usize, species: usize) {
    let kind = &turn.book.kinds[species];
    let Some(grazing) = kind.grazing.as_ref().filter(|grazing| grazing.grass) else { return };
    let record = *turn.state.far.record(patch, species);
    let land = &mut turn.state.far.patches[patch];
    let standing = turn.state.pasture.patch_fullness(land) * turn.book.settings.grass.capacity;
    let bite = energy(grazing.bite.min(grazing.bite_share * standing * GRASS_FOUND));
    let most = bite as f32 * record.appetite() * bites_a_second(grazing) * SECONDS_A_MONTH;
    let eaten = (need(&record, kind, grazing.below_hunger, turn.now).min(most) as Energy).min(land.grass);
    land.grass -= eaten;
    digest(turn, patch, species, Food::Grass, eaten);
}

pub(super) fn territories(kind: &Species, area: f32) -> Option<f32> {
    kind.pack.as_ref().map(|pack| PACKING * area / (pack.territory_spacing * pack.territory_spacing))
}

/// `condition` and `plenty` run from 0 to 1, as for one mother.
fn litters(record: &Record, kind: &Species, area: f32, condition: f32, plenty: f32) -> f32 {
    let (rules, females) = (&kind.breeding, record.adults() as f32 / 2.0);
    let mothers = match (&kind.pack, territories(kind, area)) {
        (Some(pack), Some(room)) if pack.one_pair => {
            let packs = females.min(record.count as f32 / pack.smallest as f32);
            if pack.needs_territory { packs.min(room) } else { packs }
        }
        _ => females * FERTILITY,
    };
    let neighbours = record.count as f32 / area * PI * rules.crowd_sense * rules.crowd_sense;
    let crowding = if rules.crowd > 0.0 { neighbours / rules.crowd } else { 0.0 };
    let chance = rules.conception * condition * (1.0 - crowding * crowding).max(0.0)
        / (1.0 + record.mean.strain(kind));
    f32::from(record.adults() >= 2) * mothers * chance * (1.0 + (rules.litter - 1.0) * condition * plenty)
}

/// Founders mated in the last season like anyone else.
pub(super) fn conceive_founders_young(record: &mut Record, kind: &Species, area: f32, dice: &mut Dice) {
    record.mated = -since_month_began(0, kind.breeding.first_month);
    if record.mated + months(kind.breeding.gestation_months) > 0 {
        record.unborn = dice.round(litters(record, kind, area, 1.0, FOUNDERS_CONDITION));
    }
}

fn breed(turn: &mut Turn, patch: usize, species: usize, area: f32) {
    let (now, kind) = (turn.now, &turn.book.kinds[species]);
    let plenty = kind.hunting.as_ref().filter(|hunting| hunting.plenty > 0.0).map_or(1.0, |hunting| {
        let prey: f32 =
            kind.prey.iter().map(|&prey| turn.state.far.record(patch, prey.into()).count as f32).sum();
        let plenty = (prey / area * PI * hunting.sense * hunting.sense / hunting.plenty).min(1.0);
        (plenty * plenty).max(hunting.scarcity_litter)
    });
    let born = turn.state.far.change(patch, species, |record, dice| {
        record.young -= dice.round(record.young as f32 / kind.life.mature_months).min(record.young);
        let is_due = now >= record.mated + months(kind.breeding.gestation_months);
        let born = if is_due { give_birth(record, kind) } else { 0 };
        if record.unborn == 0 && crate::rules::breeding::is_time_to_mate(&kind.breeding, record.mated, now) {
            let hunger = record.hunger(kind, now).max(0.0);
            let condition =
                if hunger < kind.breeding.well_fed { hunger / kind.breeding.well_fed } else { 1.0 };
            (record.mated, record.unborn) = (now, dice.round(litters(record, kind, area, condition, plenty)));
        }
        born
    });
    turn.state.populations[species].tally.births += u64::from(born);
}

/// As many are born as the record's reserves can pay for.
fn give_birth(record: &mut Record, kind: &Species) -> u32 {
    let affordable = (record.energy - record.flesh(kind)).max(0) / Animal::birth_cost(kind).max(1);
    let born = i64::from(std::mem::take(&mut record.unborn)).min(affordable) as u32;
    record.count = record.count.saturating_add(born);
    record.young = record.young.saturating_add(born);
    let mutation = kind.heredity.mutation;
    let spread = record
        .spread
        .combine(record.spread, |spread, _| (spread * spread / 2.0 + mutation * mutation).sqrt());
    // Strain costs fertility, so the young lie nearer the norm than their parents, the more so the more they vary.
    let pull = |mean: f32, spread: f32| {
        mean - (mean - 1.0) * (2.0 * kind.heredity.strain * spread * spread).min(1.0)
    };
    record.blend(born, record.mean.combine(record.spread, pull), spread);
    born
}

/// Migrants go to one neighbour. They do not enter a parked patch, where they would appear from nowhere.
fn migrate(turn: &mut Turn, patch: usize, species: usize) {
    let (space, far) = (turn.book.terrain.space, &mut turn.state.far);
    let (corner, size) = far.bounds(patch, space.size);
    let step = [glam::Vec2::X, glam::Vec2::Y, -glam::Vec2::X, -glam::Vec2::Y][far.dice.below(4) as usize];
    let neighbour = far.patch_at(space.contain(corner + size / 2.0 + step * (size / 2.0 + 0.5)));
    if neighbour != patch && !far.is_parked(neighbour) {
        let migrants = far.change(patch, species, |record, dice| {
            let [young, adults] =
                [record.young, record.adults()].map(|count| dice.round(count as f32 * MIGRATION));
            record.split_off(young, adults, dice)
        });
        if migrants.count > 0 {
            // The neighbours keep their own calendar, unless there are none.
            far.change(neighbour, species, |record, _| {
                record.absorb(Record {
                    mated: if record.count > 0 { record.mated } else { migrants.mated },
                    ..migrants
                });
            });
        }
    }
}
