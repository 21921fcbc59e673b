//! What a month is expected to bring. The forms follow the rules for individuals, and the rates scale them.

use super::Scene;
use crate::state::{Kind, Record, SpeciesRates, Traits};
use crate::systems::fertility;
use crate::systems::lunging::Odds;
use crate::units::Cause;
use crate::units::energy::UNIT;
use crate::units::time::Tick;
use std::f32::consts::PI;

/// The share of a month's growth that falls on full tiles.
pub(in crate::coarse) fn unused_sunlight(fullness: f32, patchiness: f32) -> f32 {
    libm::powf(fullness, patchiness)
}

impl Scene<'_> {
    fn of(&self, species: usize) -> (&Kind, &SpeciesRates, &Record) {
        (&self.kinds[species], &self.rates.species[species], &self.records[species])
    }

    pub fn hunger(&self, species: usize) -> f32 {
        self.records[species].hunger(&self.kinds[species], self.tick)
    }

    /// The energy that a species loses, other than by digesting and dying.
    pub fn burnt(&self, species: usize) -> f32 {
        let (kind, rates, record) = self.of(species);
        let scatter = record.spread.combine(Traits::NORMAL, |spread, one| one + spread).strain(kind);
        rates.burn * UNIT * kind.body.upkeep * record.appetite() * (record.mean.upkeep_factor(kind) + scatter)
    }

    /// The food that would leave all of them full at the end of the month.
    pub fn room(&self, species: usize) -> f32 {
        let (kind, _, record) = self.of(species);
        let lack = (fullest(kind) - self.hunger(species)) * record.sated(kind) as f32;
        (lack + self.burnt(species)).max(0.0) / kind.body.digestion
    }

    /// The share of the most that they could get which they trouble to. It is 1 when even the fattest is under
    /// the hunger at which it looks for food, and falls as the month's meals fill them.
    fn effort(&self, species: usize, below_hunger: f32, most: f32) -> f32 {
        let (kind, rates, record) = self.of(species);
        let band = (fullest(kind) - below_hunger + rates.unevenness) * record.sated(kind) as f32;
        (self.room(species) / (band / kind.body.digestion + most).max(1.0)).min(1.0)
    }

    pub fn grazed(&self, species: usize) -> f32 {
        let (kind, rates, record) = self.of(species);
        let Some(grazing) = kind.grazing.as_ref().filter(|grazing| grazing.grass) else { return 0.0 };
        let most =
            rates.grazing * UNIT * record.appetite() * libm::powf(self.range.fullness(), rates.steepness);
        (most * self.effort(species, grazing.below_hunger, most)).min(self.range.grass as f32)
    }

    /// The number of all the species that a hunter takes.
    pub fn quarry(&self, hunter: usize) -> f32 {
        self.kinds[hunter].prey.iter().map(|&prey| self.records[usize::from(prey)].count as f32).sum()
    }

    /// The chance that a lunge kills a middling animal.
    fn odds(&self, hunter: usize, prey: usize) -> f32 {
        let ((kind, _, hunters), (prey_kind, _, record)) = (self.of(hunter), self.of(prey));
        let odds = Odds {
            vulnerable: 0.5,
            covered: self.range.cover,
            hunter: hunters.mean,
            prey: record.mean,
            neighbours: self.in_range(record.count, prey_kind.breeding.crowd_sense),
        };
        kind.hunting.as_ref().map_or(0.0, |hunting| odds.of_a_kill(hunting, prey_kind, self.weather))
    }

    /// The lunges at such animals that some kills would take.
    pub fn lunges(&self, hunter: usize, prey: usize, kills: f32) -> f32 {
        kills / self.odds(hunter, prey).max(f32::EPSILON)
    }

    /// Each species that a hunter takes, with the risks of its growing and its grown.
    pub fn hunted(&self, hunter: usize) -> impl Iterator<Item = (usize, [f32; 2])> {
        let (kind, rates, hunters) = self.of(hunter);
        let searching = hunters.appetite() / (self.range.area + rates.handling * self.quarry(hunter));
        let at_full_effort = move |&prey: &u8| {
            let (prey, pressure) = (usize::from(prey), self.odds(hunter, prey.into()) * searching);
            (prey, rates.catching[prey].map(|catching| catching * pressure))
        };
        let risks = kind.prey.iter().map(at_full_effort);
        let meat =
            |(prey, risks): (usize, [f32; 2])| rates.scraps[prey] * self.records[prey].energy_of(risks);
        let below_hunger = kind.hunting.as_ref().map_or(0.0, |hunting| hunting.below_hunger);
        let effort = self.effort(hunter, below_hunger, risks.clone().map(meat).sum());
        risks.map(move |(prey, risks)| (prey, risks.map(|risk| (risk * effort).min(1.0))))
    }

    /// For the growing and the grown. Whatever the trial saw, those whose hunger would lie below 0 starve.
    pub fn starving(&self, species: usize) -> [f32; 2] {
        let (rates, hunger) = (&self.rates.species[species], self.hunger(species));
        let (want, empty) = ((rates.well_fed - hunger).max(0.0), 1.0 - self.share_above(species, 0.0));
        rates.starving.map(|risk| (risk * want * want).clamp(empty, 1.0))
    }

    /// The risks that have nothing to do with hunting, for each of a record's ages.
    pub fn risks(&self, species: usize) -> [(Cause, [f32; 3]); 4] {
        let (_, rates, record) = self.of(species);
        let fighting = rates.fighting * record.count.saturating_sub(1) as f32 / self.range.area;
        let [growing, grown] = self.starving(species);
        [
            (Cause::Starvation, [growing, grown, grown]),
            (Cause::Thirst, [rates.thirst; 3]),
            (Cause::OldAge, [0.0, 0.0, rates.ageing]),
            (Cause::Fight, [0.0, fighting, fighting]),
        ]
    }

    /// When the present part of the mating season began. A part that is shorter than a month counts for a month.
    pub fn mating_began(&self, species: usize) -> Option<Tick> {
        let (rules, tempo) = (&self.kinds[species].breeding, self.kinds[species].tempo);
        let since = tempo.since_month_began(self.tick, rules.first_month);
        let (season, matings) = (tempo.months(rules.season_months), Tick::from(rules.matings));
        let part = (since * matings / season).min(matings - 1);
        (since < season.max(tempo.month())).then(|| self.tick - since + part * season / matings)
    }

    /// The young that one round of mating would start.
    pub fn conceived(&self, species: usize) -> f32 {
        let (kind, rates, record) = self.of(species);
        let (rules, females) = (&kind.breeding, record.adults() as f32 / 2.0);
        let mothers = match &kind.pack {
            _ if record.adults() < 2 => 0.0,
            Some(pack) if pack.one_pair && pack.needs_territory => {
                // Females fall on territories by chance, so some hold several and some none.
                let territories = (rates.territories * self.range.area).max(f32::EPSILON);
                territories * (1.0 - libm::expf(-females / territories))
            }
            Some(pack) if pack.one_pair => females.min(record.count as f32 / pack.smallest as f32),
            _ => females,
        };
        let plenty = kind.hunting.as_ref().map_or(1.0, |hunting| {
            let seen = |&prey: &u8| self.in_range(self.records[usize::from(prey)].count, hunting.sense);
            fertility::plenty(hunting, kind.prey.iter().map(seen).sum())
        });
        let condition = fertility::condition(rules, self.hunger(species).max(0.0));
        let room = fertility::room(rules, self.in_range(record.count, rules.crowd_sense));
        let chance = fertility::conception_chance(kind, record.mean, condition, room);
        rates.fertility * mothers * chance * (1.0 + fertility::mean_siblings(rules, condition * plenty))
    }

    /// The share of the unborn whose mothers have had enough to spare for them.
    pub fn paid_for(&self, species: usize) -> f32 {
        self.share_above(species, self.kinds[species].breeding.gives_above)
    }

    fn share_above(&self, species: usize, hunger: f32) -> f32 {
        let width = (2.0 * self.rates.species[species].unevenness).max(f32::EPSILON);
        (0.5 + (self.hunger(species) - hunger) / width).clamp(0.0, 1.0)
    }

    /// How many of some animals are within range of any one spot.
    fn in_range(&self, count: u32, range: f32) -> f32 {
        count as f32 / self.range.area * PI * range * range
    }
}

/// The hunger of one that has eaten its fill.
fn fullest(kind: &Kind) -> f32 {
    1.0 + kind.body.full_months / kind.body.emptying_months
}
