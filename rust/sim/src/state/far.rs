//! The far country of a tiered world: patches of land, and a record of each species on each.

use super::animal::NEWBORN_STATURE;
use super::{Animal, Kind, Rates, Traits};
use crate::settings::Settings;
use crate::units::Id;
use crate::units::chance::Chance;
use crate::units::energy::{Energy, EnergyAudit, energy, share};
use crate::units::time::{LONG_AGO, Tick};
use glam::Vec2;
use serde::Serialize;

/// Tiles along the side of a patch.
pub const PATCH: u32 = 32;
/// A record follows the growth of one season's young. Any that are this much further on count as grown.
const SEASONS_APART: f32 = 0.5;

/// In a world without tiers it has no patches.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Far {
    pub side: u32,
    /// Row by row.
    pub patches: Vec<Patch>,
    /// At `patch × species + species id`.
    pub records: Vec<Record>,
    /// The sum of each species' records.
    pub heads: Vec<u64>,
    /// The patches whose animals are individuals and whose records are empty, in rising order.
    pub unfolded: Vec<u32>,
    pub lines: Vec<Line>,
    /// Patches folded and rebuilt so far.
    pub folds: u64,
    pub rebuilds: u64,
    /// The first grass and all sunlight on folded patches, and what of that was too much for them.
    pub inflow: i128,
    pub shed: i128,
    pub rates: Rates,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Patch {
    /// The sum of its tiles' richness. It is an estimate until the patch has been unfolded.
    pub richness: u32,
    /// The share of it that is forest, out of 255.
    pub cover: u8,
    /// While it is unfolded, only what did not divide evenly among its tiles.
    pub grass: Energy,
    /// The pasture's sunlight when it last lived a month.
    pub sunlit: i64,
}

/// All the animals of one species on one folded patch.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Record {
    pub count: u32,
    /// Those of them under breeding age.
    pub young: u32,
    /// Those of the young that are not yet full size, and their mean growth from 0 to 1.
    pub growing: u32,
    pub growth: f32,
    pub unborn: u32,
    /// When they last mated, or on average when the unborn were conceived.
    pub mated: Tick,
    /// In flesh, reserves and the unborn.
    pub energy: Energy,
    pub mean: Traits,
    /// Standard deviations.
    pub spread: Traits,
}

/// A shepherded family: one marked animal and its descendants.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Line {
    pub founder: Id,
    /// Those that were alive at the last pass, and any born since.
    pub members: Vec<Id>,
}

impl Record {
    pub const EMPTY: Self = Self {
        count: 0,
        young: 0,
        growing: 0,
        growth: 0.0,
        unborn: 0,
        mated: LONG_AGO,
        energy: 0,
        mean: Traits::NORMAL,
        spread: Traits { size: 0.0, speed: 0.0, wariness: 0.0 },
    };

    pub fn of(animal: &Animal, species: &Kind, now: Tick) -> Self {
        let young = !animal.is_mature(species, now);
        Self {
            count: 1,
            young: young.into(),
            growing: (young && animal.is_young()).into(),
            growth: animal.growth(species, now).max(0.0),
            unborn: animal.pregnancy.map_or(0, |pregnancy| pregnancy.litter),
            mated: animal.mated,
            energy: animal.energy(),
            mean: animal.traits,
            ..Self::EMPTY
        }
    }

    /// The newcomers shift its averages by their share of the whole.
    pub fn absorb(&mut self, others: Self) {
        self.count = self.count.saturating_add(others.count);
        self.young = self.young.saturating_add(others.young);
        self.add_growing(others.growing, others.growth);
        self.unborn = self.unborn.saturating_add(others.unborn);
        self.mated = match self.unborn {
            0 => self.mated.max(others.mated),
            all => {
                self.mated
                    + ((others.mated - self.mated) as f64 * f64::from(others.unborn) / f64::from(all)) as Tick
            }
        };
        self.energy += others.energy;
        self.blend(others.count, others.mean, others.spread);
    }

    fn add_growing(&mut self, count: u32, growth: f32) {
        if count == 0 {
            return;
        }
        if self.growing == 0 || self.growth > growth + SEASONS_APART {
            (self.growing, self.growth) = (count, growth);
        } else if growth <= self.growth + SEASONS_APART {
            self.growing = self.growing.saturating_add(count);
            self.growth += (growth - self.growth) * count as f32 / self.growing as f32;
            self.growth = self.growth.clamp(0.0, 1.0);
        }
    }

    /// Makes its traits those of a group in which `count` of its members have these.
    fn blend(&mut self, count: u32, mean: Traits, spread: Traits) {
        let part = count as f32 / self.count.max(1) as f32;
        let gap = mean.combine(self.mean, |theirs, ours| theirs - ours);
        let within =
            self.spread.combine(spread, |ours, theirs| (1.0 - part) * ours * ours + part * theirs * theirs);
        self.spread = within.combine(gap, |within, gap| (within + part * (1.0 - part) * gap * gap).sqrt());
        let (least, most) = Traits::LIMITS;
        self.mean = self.mean.combine(gap, |ours, gap| (ours + part * gap).clamp(least, most));
    }

    /// Takes out some of each of its [`Self::ages`], with their share of everything.
    pub fn split_off(&mut self, ages: [u32; 3], dice: &mut impl Chance) -> Self {
        let [growing, juveniles, adults] = std::array::from_fn(|age| ages[age].min(self.ages()[age]));
        let (young, count) = (growing + juveniles, growing + juveniles + adults);
        if count == self.count {
            return std::mem::replace(self, Self { mated: self.mated, ..Self::EMPTY });
        }
        let mut taken = Self { count, young, growing, ..*self };
        taken.energy = share(self.energy, taken.appetite() / self.appetite()).min(self.energy);
        taken.unborn =
            dice.round(self.unborn as f32 * adults as f32 / self.adults().max(1) as f32).min(self.unborn);
        self.count -= count;
        self.young -= young;
        self.growing -= growing;
        self.unborn -= taken.unborn;
        self.energy -= taken.energy;
        taken
    }

    /// Takes out about this share of each age.
    pub fn send_off(&mut self, share: f32, dice: &mut impl Chance) -> Self {
        match self.ages().map(|count| dice.round(count as f32 * share)) {
            [0, 0, 0] => Self::EMPTY,
            ages => self.split_off(ages, dice),
        }
    }

    /// Migrants that carry no young take up the calendar of those that they join.
    pub fn take_in(&mut self, migrants: Self) {
        if migrants.count > 0 {
            self.absorb(Self {
                mated: if self.count > 0 && migrants.unborn == 0 { self.mated } else { migrants.mated },
                ..migrants
            });
        }
    }

    /// The energy in these shares of its growing and of its grown.
    pub fn energy_of(&self, [growing, grown]: [f32; 2]) -> f32 {
        let (appetite, adults) = (self.appetite(), (self.count - self.growing) as f32);
        self.energy as f32 * (growing * (appetite - adults) + grown * adults) / appetite.max(f32::EPSILON)
    }

    /// The growing, the juveniles (full size but under breeding age) and the adults.
    pub fn ages(&self) -> [u32; 3] {
        [self.growing, self.young - self.growing, self.adults()]
    }

    pub fn adults(&self) -> u32 {
        self.count - self.young
    }

    /// How many adults it would take to burn as much.
    pub fn appetite(&self) -> f32 {
        self.in_adults(NEWBORN_STATURE)
    }

    pub fn flesh(&self, species: &Kind) -> Energy {
        energy(species.body.flesh * self.mean.size * self.in_adults(species.body.newborn_flesh))
    }

    /// Its count, by a measure of which a newborn has this share.
    fn in_adults(&self, newborn: f32) -> f32 {
        self.count as f32 - self.growing as f32 * (1.0 - newborn) * (1.0 - self.growth)
    }

    /// What its mothers should by now have put by for the unborn.
    pub fn put_by(&self, species: &Kind, now: Tick) -> Energy {
        let gone = ((now - self.mated) as f32
            / species.tempo.months(species.breeding.gestation_months) as f32)
            .clamp(0.0, 1.0);
        (Animal::birth_cost(species) as f32 * self.unborn as f32 * gone) as Energy
    }

    /// The reserves at which its hunger reads 1.
    pub fn sated(&self, species: &Kind) -> Energy {
        energy(species.body.upkeep * self.appetite() * self.mean.size * species.body.emptying_months).max(1)
    }

    /// Unlike an animal's, it may pass 1, and fall below 0.
    pub fn hunger(&self, species: &Kind, now: Tick) -> f32 {
        (self.energy - self.flesh(species) - self.put_by(species, now)) as f32 / self.sated(species) as f32
    }
}

impl Far {
    /// With no patches yet.
    pub fn new(settings: &Settings) -> Self {
        Self {
            side: settings.tiers.as_ref().map_or(0, |_| settings.map.size.div_ceil(PATCH)),
            patches: Vec::new(),
            records: Vec::new(),
            heads: vec![0; settings.species.len()],
            unfolded: Vec::new(),
            lines: Vec::new(),
            folds: 0,
            rebuilds: 0,
            inflow: 0,
            shed: 0,
            rates: Rates::default(),
        }
    }

    pub fn patch_at(&self, point: Vec2) -> usize {
        let line = |along: f32| (along as u32 / PATCH).min(self.side - 1);
        (line(point.y) * self.side + line(point.x)) as usize
    }

    /// Its least corner and its size, which is smaller at a ragged edge of the map.
    pub fn bounds(&self, patch: usize, map_size: f32) -> (Vec2, Vec2) {
        let corner =
            Vec2::new((patch as u32 % self.side) as f32, (patch as u32 / self.side) as f32) * PATCH as f32;
        (corner, (map_size - corner).min(Vec2::splat(PATCH as f32)))
    }

    pub fn is_unfolded(&self, patch: usize) -> bool {
        self.unfolded.binary_search(&(patch as u32)).is_ok()
    }

    pub fn record(&self, patch: usize, species: usize) -> &Record {
        &self.records[patch * self.heads.len() + species]
    }

    /// It keeps `heads` true.
    pub fn change<T>(&mut self, patch: usize, species: usize, change: impl FnOnce(&mut Record) -> T) -> T {
        let record = &mut self.records[patch * self.heads.len() + species];
        self.heads[species] -= u64::from(record.count);
        let result = change(record);
        self.heads[species] += u64::from(record.count);
        result
    }

    pub fn records_of(&self, species: usize) -> impl Iterator<Item = &Record> {
        self.records.iter().skip(species).step_by(self.heads.len())
    }

    pub fn is_shepherded(&self, id: Id) -> bool {
        self.lines.iter().any(|line| line.members.contains(&id))
    }

    pub fn audit(&self) -> EnergyAudit {
        let grass = self.patches.iter().map(|patch| patch.grass);
        let stored = grass.chain(self.records.iter().map(|record| record.energy)).map(i128::from).sum();
        EnergyAudit { inflow: self.inflow, stored, lost: self.shed }
    }
}
