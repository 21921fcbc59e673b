//! A month's mating and bearing on a folded patch.

use super::far_month::{Month, in_range, territories};
use crate::state::{Animal, Kind, Record, mating};
use crate::systems::fertility;
use crate::units::chance::Chance;
use crate::units::time::Tick;

/// The share of the females that could breed which finds a mate.
const MATED: f32 = 0.91;
/// The prey round a hunter's den, as a multiple of its patch's mean.
const PREY_SEEN: f32 = 0.84;
/// Mothers' hungers lie within this of their record's, each way.
const HUNGER_SPREAD: f32 = 0.28;
const FOUNDERS_CONDITION: f32 = 0.5;

/// Founders mated in the last season like anyone else.
pub(super) fn conceive_founders_young(record: &mut Record, kind: &Kind, area: f32, dice: &mut impl Chance) {
    record.mated = -kind.tempo.since_month_began(0, kind.breeding.first_month);
    if record.mated + kind.tempo.months(kind.breeding.gestation_months) > 0 {
        record.unborn = dice.round(conceived(record, kind, area, 1.0, FOUNDERS_CONDITION));
    }
}

pub(super) fn breed(month: &mut Month, species: usize) {
    let (now, kind, area) = (month.now.tick, &month.now.book.kinds[species], month.area);
    let plenty = kind.hunting.as_ref().map_or(1.0, |hunting| {
        let prey =
            kind.prey.iter().map(|&prey| month.far.record(month.patch, prey.into()).count as f32).sum();
        fertility::plenty(hunting, PREY_SEEN * in_range(prey, area, hunting.sense))
    });
    let born = month.far.change(month.patch, species, |record| {
        let dice = &mut month.dice;
        let is_due =
            record.unborn > 0 && now >= record.mated + kind.tempo.months(kind.breeding.gestation_months);
        let born = if is_due { give_birth(record, kind, now, dice) } else { 0 };
        if record.unborn == 0 && mating::is_time_to_mate(kind, record.mated, now) {
            let condition = fertility::condition(&kind.breeding, record.hunger(kind, now).max(0.0));
            (record.mated, record.unborn) =
                (now, dice.round(conceived(record, kind, area, condition, plenty)));
        }
        born
    });
    month.populations[species].tally.births += u64::from(born);
}

/// `condition` and `plenty` run from 0 to 1, as for one mother.
fn conceived(record: &Record, kind: &Kind, area: f32, condition: f32, plenty: f32) -> f32 {
    let (rules, females) = (&kind.breeding, record.adults() as f32 / 2.0);
    let mothers = match &kind.pack {
        _ if record.adults() < 2 => 0.0,
        Some(pack) if pack.one_pair => {
            let packs = females.min(record.count as f32 / pack.smallest as f32);
            if pack.needs_territory { packs.min(territories(pack, area)) } else { packs }
        }
        _ => females,
    };
    let room = fertility::room(rules, in_range(record.count as f32, area, rules.crowd_sense));
    let chance = MATED * fertility::conception_chance(kind, record.mean, condition, room);
    mothers * chance * (1.0 + fertility::mean_siblings(rules, condition * plenty))
}

/// Only mothers with something to spare have paid for their young.
fn give_birth(record: &mut Record, kind: &Kind, now: Tick, dice: &mut impl Chance) -> u32 {
    let to_spare = record.hunger(kind, now) - kind.breeding.gives_above;
    let paid_for = (0.5 + to_spare / (2.0 * HUNGER_SPREAD)).clamp(0.0, 1.0);
    let affordable = (record.energy - record.flesh(kind)).max(0) / Animal::birth_cost(kind).max(1);
    let unborn = std::mem::take(&mut record.unborn);
    let born = i64::from(dice.round(unborn as f32 * paid_for).min(unborn)).min(affordable) as u32;

    let mutation = kind.heredity.mutation;
    let spread = record
        .spread
        .combine(record.spread, |spread, _| (spread * spread / 2.0 + mutation * mutation).sqrt());
    // Strain costs fertility, so the young lie nearer the norm than their parents, the more so the more they vary.
    let pull = |mean: f32, spread: f32| {
        mean - (mean - 1.0) * (2.0 * kind.heredity.strain * spread * spread).min(1.0)
    };
    let mean = record.mean.combine(record.spread, pull);
    record.absorb(Record { count: born, young: born, growing: born, mean, spread, ..Record::EMPTY });
    born
}
