//! What is expected of a month is made to happen, in whole animals and with no energy lost track of.

use super::Scene;
use crate::state::{Animal, Food, Kind, Record};
use crate::units::Cause;
use crate::units::chance::Chance;
use crate::units::energy::{Energy, share};
use crate::units::time::Tick;

/// Monthly steps make births up to this late, so the young would miss a season that came any sooner.
const LATEST_BIRTH_MONTHS: f32 = 2.0;

/// What has happened in some months, for the caller to enter in the world's own books.
#[derive(Clone, Debug)]
pub(in crate::coarse) struct Books {
    pub species: Vec<Happened>,
    /// The energy that left the records and the grass for nowhere.
    pub lost: i128,
    /// The flesh of each species that has fallen this month, and can still be eaten.
    meat: Vec<Energy>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::coarse) struct Happened {
    pub born: u64,
    /// For each cause, and each of a record's ages.
    pub deaths: [[u64; 3]; Cause::ALL.len()],
    pub kills: u64,
    pub hunts: u64,
    pub grass: Energy,
    /// For each species.
    pub flesh: Vec<Energy>,
}

impl Books {
    pub fn new(species: usize) -> Self {
        let blank = Happened { flesh: vec![0; species], ..Happened::default() };
        Self { species: vec![blank; species], lost: 0, meat: vec![0; species] }
    }
}

impl Happened {
    pub fn meals(&self) -> impl Iterator<Item = (Food, Energy)> {
        let flesh = (0..).zip(&self.flesh).map(|(species, &amount)| (Food::Flesh(species), amount));
        flesh.chain([(Food::Grass, self.grass)])
    }
}

/// One place's month in progress. `records` and `grass` begin as the scene has them.
pub(in crate::coarse) struct Month<'a, D> {
    pub scene: Scene<'a>,
    pub records: &'a mut [Record],
    pub grass: &'a mut Energy,
    pub books: &'a mut Books,
    pub dice: &'a mut D,
}

impl<D: Chance> Month<'_, D> {
    pub fn live(mut self) {
        let before = self.scene.records;
        let present = || (0..before.len()).filter(|&species| before[species].count > 0);
        present().for_each(|species| self.graze(species));
        // It comes before the deaths, or the survivors of a famine would pay for the dead.
        present().for_each(|species| self.burn(species));
        present().for_each(|species| self.hunt(species));
        present().for_each(|species| self.waste_away(species));
        present().for_each(|species| self.eat_meat(species));
        self.books.lost +=
            self.books.meat.iter_mut().map(|meat| i128::from(std::mem::take(meat))).sum::<i128>();
        present().for_each(|species| self.breed(species));
    }

    fn graze(&mut self, species: usize) {
        let eaten = (self.scene.grazed(species) as Energy).min(*self.grass);
        *self.grass -= eaten;
        self.digest(species, eaten);
        let grass = &mut self.books.species[species].grass;
        *grass = grass.saturating_add(eaten);
    }

    fn hunt(&mut self, hunter: usize) {
        let (scene, mut kills, mut lunges) = (self.scene, 0, 0.0);
        if scene.kinds[hunter].prey.is_empty() {
            return;
        }
        for (prey, [growing, grown]) in scene.hunted(hunter) {
            let dead = self.kill(prey, Cause::Predation, [growing, grown, grown]);
            self.books.meat[prey] += dead.energy;
            kills += u64::from(dead.count);
            lunges += scene.lunges(hunter, prey, dead.count as f32);
        }
        let (rates, happened) = (&scene.rates.species[hunter], &mut self.books.species[hunter]);
        happened.kills += kills;
        happened.hunts += u64::from(self.dice.round(lunges * rates.hunts));
        self.fall(hunter, Cause::Injury, [rates.injuries * lunges / scene.records[hunter].count as f32; 3]);
    }

    fn waste_away(&mut self, species: usize) {
        for (cause, risks) in self.scene.risks(species) {
            self.fall(species, cause, risks);
        }
    }

    /// Some die and become carrion.
    fn fall(&mut self, species: usize, cause: Cause, risks: [f32; 3]) {
        let bodies = self.kill(species, cause, risks).energy;
        let edible = share(bodies, self.scene.settings.carcasses.carrion_share);
        self.books.meat[species] += edible;
        self.books.lost += i128::from(bodies - edible);
    }

    /// Takes about these shares of each age out of a record. The caller answers for their energy.
    fn kill(&mut self, species: usize, cause: Cause, risks: [f32; 3]) -> Record {
        let (kind, ages) = (&self.scene.kinds[species], self.scene.records[species].ages());
        let dying = std::array::from_fn(|age| match ages[age] as f32 * risks[age] {
            expected if expected > 0.0 => self.dice.round(expected),
            _ => 0,
        });
        if dying == [0; 3] {
            return Record::EMPTY;
        }
        let record = &mut self.records[species];
        let mut dead = record.split_off(dying, self.dice);
        if cause == Cause::Starvation && record.count > 0 {
            // Those that starve are the leanest. They have no reserve, and in a famine less than none.
            let survivors = record.count as f32 / (record.count + dead.count) as f32;
            let hunger = dead.hunger(kind, self.scene.tick);
            let leaner_by = hunger.max(self.scene.rates.species[species].unevenness * survivors);
            let left_to_them = ((leaner_by * dead.sated(kind) as f32) as Energy).clamp(0, dead.energy);
            dead.energy -= left_to_them;
            record.energy += left_to_them;
        }
        for (deaths, count) in self.books.species[species].deaths[cause as usize].iter_mut().zip(dead.ages())
        {
            *deaths += u64::from(count);
        }
        dead
    }

    /// Species eat in order, each its share of what those before it have left.
    fn eat_meat(&mut self, species: usize) {
        let scene = self.scene;
        if scene.kinds[species].meat.is_empty() || self.records[species].count == 0 {
            return;
        }
        let mut room = (scene.room(species) - scene.grazed(species)).max(0.0) as Energy;
        for food in scene.kinds[species].meat.iter().map(|&food| usize::from(food)) {
            let meal = share(self.books.meat[food], scene.rates.species[species].scraps[food]).min(room);
            (self.books.meat[food], room) = (self.books.meat[food] - meal, room - meal);
            self.digest(species, meal);
            let flesh = &mut self.books.species[species].flesh[food];
            *flesh = flesh.saturating_add(meal);
        }
    }

    fn digest(&mut self, species: usize, amount: Energy) {
        let kept = share(amount, self.scene.kinds[species].body.digestion);
        self.records[species].energy += kept;
        self.books.lost += i128::from(amount - kept);
    }

    fn burn(&mut self, species: usize) {
        let burnt = (self.scene.burnt(species) as Energy).min(self.records[species].energy);
        self.records[species].energy -= burnt;
        self.books.lost += i128::from(burnt);
    }

    /// Some may have mated as individuals already, and then a round of mating only makes up the rest.
    fn breed(&mut self, species: usize) {
        let (scene, record) = (&self.scene, &mut self.records[species]);
        let kind = &scene.kinds[species];
        if record.count == 0 {
            return;
        }
        if record.unborn > 0 && scene.tick >= record.mated + kind.tempo.months(kind.breeding.gestation_months)
        {
            self.books.species[species].born +=
                u64::from(give_birth(record, kind, scene.paid_for(species), self.dice));
        }
        let Some(began) = scene.mating_began(species) else { return };
        if record.unborn == 0 && record.mated < began {
            (record.mated, record.unborn) = (scene.tick, self.dice.round(scene.conceived(species)));
        } else if record.unborn > 0 && record.mated >= began {
            record.unborn = record.unborn.max(scene.conceived(species) as u32);
        }
    }
}

fn give_birth(record: &mut Record, kind: &Kind, paid_for: f32, dice: &mut impl Chance) -> u32 {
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

/// A month of ageing, for animals that have no birthdays. Growth turns reserves into flesh, so it changes no energy.
pub(in crate::coarse) fn grow_up(record: &mut Record, kind: &Kind, now: Tick, dice: &mut impl Chance) {
    let (life, juveniles) = (&kind.life, record.young - record.growing);
    record.young -= dice.round(juveniles as f32 * coming_of_age(kind, now)).min(juveniles);
    record.growth += 1.0 / life.grown_months;
    if record.growing == 0 || record.growth >= (life.mature_months / life.grown_months).min(1.0) {
        (record.growing, record.growth) = (0, 0.0);
    }
}

/// The share of juveniles that mature this month. They were conceived in one season, and so they mature in one.
fn coming_of_age(kind: &Kind, now: Tick) -> f32 {
    let (life, rules, tempo) = (&kind.life, &kind.breeding, kind.tempo);
    let months_juvenile = (life.mature_months - life.grown_months).max(1.0);
    if months_juvenile <= LATEST_BIRTH_MONTHS {
        return 1.0 / months_juvenile;
    }
    let (conceived, season) =
        (now - tempo.months(rules.gestation_months + life.mature_months), rules.season_months.max(1.0));
    let is_in_season = tempo.since_month_began(conceived, rules.first_month) < tempo.months(season);
    f32::from(is_in_season) * 12.0 / season / months_juvenile
}
