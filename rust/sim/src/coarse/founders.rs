//! The first animals of a tiered world. A released code or file founds exactly these, so no rate from a trial shapes them.

use crate::settings::Pack;
use crate::state::{Animal, Kind, Record, Traits};
use crate::systems::fertility;
use crate::units::chance::Chance;
use crate::units::energy::{Energy, share};
use std::f32::consts::PI;

const HUNGER: f32 = 0.65;
/// Their reserves lie within this share of the mean, each way.
const UNEVENNESS: f32 = 0.3;
const YOUNG: f32 = 0.25;
const GROWTH: f32 = 0.6;
/// The share of the females that found a mate last season, and how good that season was for their litters.
const MATED: f32 = 0.91;
const PLENTY: f32 = 0.5;
/// Territories on a square whose side is their spacing.
const PACKING: f32 = 0.92;

pub(super) fn record(kind: &Kind, area: f32, dice: &mut impl Chance) -> Record {
    let count = dice.round(kind.founders_on(area));
    let young = dice.round(count as f32 * YOUNG);
    let spread = Traits::NORMAL.combine(Traits::NORMAL, |_, _| kind.heredity.mutation);
    let mated = -kind.tempo.since_month_began(0, kind.breeding.first_month);
    let mut record = Record { count, young, growing: young, growth: GROWTH, spread, mated, ..Record::EMPTY };
    if mated + kind.tempo.months(kind.breeding.gestation_months) > 0 {
        record.unborn = dice.round(unborn(&record, kind, area));
    }
    let reserves = share(record.sated(kind), HUNGER) * i64::from(count > 0);
    record.energy = record.flesh(kind) + record.put_by(kind, 0) + reserves;
    record
}

/// One founder's part of its record's reserves is in proportion to this.
pub(super) fn claim(animal: &Animal, dice: &mut impl Chance) -> Energy {
    share(2 * animal.sated, dice.between(1.0 - UNEVENNESS, 1.0 + UNEVENNESS) / 2.0)
}

/// The side of the square that each territory takes up.
pub(super) fn territory_side(pack: &Pack) -> f32 {
    pack.territory_spacing / PACKING.sqrt()
}

fn unborn(record: &Record, kind: &Kind, area: f32) -> f32 {
    let (rules, females) = (&kind.breeding, record.adults() as f32 / 2.0);
    let mothers = match &kind.pack {
        _ if record.adults() < 2 => 0.0,
        Some(pack) if pack.one_pair => {
            let packs = females.min(record.count as f32 / pack.smallest as f32);
            let territories = area / (territory_side(pack) * territory_side(pack));
            if pack.needs_territory { packs.min(territories) } else { packs }
        }
        _ => females,
    };
    let neighbours = record.count as f32 / area * PI * rules.crowd_sense * rules.crowd_sense;
    let chance = fertility::conception_chance(kind, record.mean, 1.0, fertility::room(rules, neighbours));
    mothers * (MATED * chance) * (1.0 + fertility::mean_siblings(rules, PLENTY))
}
