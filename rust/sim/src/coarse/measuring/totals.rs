//! Each rate takes the value at which the model, shown the trial's months, expects the total that the trial had.

use super::diary::{Diary, Entry};
use crate::coarse::model::{Range, Scene, flows};
use crate::state::{Food, PATCH, Rates, Record, Rulebook, SpeciesRates};
use crate::units::Cause;
use crate::units::energy::Energy;

/// Rates are looked for down to this.
const LEAST: f32 = 1e-3;
/// Enough halvings to find one to a ten-thousandth.
const HALVINGS: u32 = 18;

/// Intake falls at least as fast as the grass, which limits each bite. It falls faster where it is hard to find.
const STEEPNESS: (f32, f32) = (1.0, 4.0);
/// The tiles for each prey animal at which a hunter is half taken up with them.
const HANDLING: (f32, f32) = (1.0, 300.0);
/// Good times are those above this share of all months.
const GOOD_TIMES: f32 = 0.75;

struct Measuring<'a> {
    book: &'a Rulebook,
    diary: &'a Diary,
    rates: Rates,
}

pub(super) fn matching(book: &Rulebook, diary: &Diary) -> Rates {
    let count = book.kinds.len();
    let mut measuring =
        Measuring { book, diary, rates: Rates { patchiness: 1.0, species: vec![blank(count); count] } };
    measuring.sunlight();
    for species in 0..count {
        measuring.bodies(species);
        measuring.dying(species);
        measuring.breeding(species);
        measuring.grazing(species);
    }
    (0..count).for_each(|food| measuring.scraps(food));
    (0..count).for_each(|hunter| measuring.hunting(hunter));
    measuring.rates
}

/// The rates that multiply are 1, so that what the model expects of them is what to divide by.
fn blank(species: usize) -> SpeciesRates {
    SpeciesRates {
        burn: 1.0,
        unevenness: 0.0,
        grazing: 0.0,
        steepness: 1.0,
        well_fed: 0.0,
        catching: vec![[0.0; 2]; species],
        handling: 0.0,
        scraps: vec![0.0; species],
        starving: [0.0; 2],
        thirst: 1.0,
        ageing: 1.0,
        fighting: 1.0,
        injuries: 0.0,
        hunts: 0.0,
        fertility: 1.0,
        territories: 0.0,
        roaming: 0.0,
    }
}

fn ratio(actual: f64, expected: f64) -> f32 {
    if expected > 0.0 { ((actual / expected) as f32).clamp(0.0, Rates::MOST) } else { 0.0 }
}

/// Closes in on a value within a range. The last one that it tries is the answer.
fn halve((mut low, mut high): (f32, f32), mut is_too_low: impl FnMut(f32) -> bool) {
    for _ in 0..HALVINGS {
        let middle = (low * high).sqrt();
        (low, high) = if is_too_low(middle) { (middle, high) } else { (low, middle) };
    }
}

/// The growing and the grown.
fn ages(record: &Record) -> [f32; 2] {
    [record.growing, record.count - record.growing].map(|count| count as f32)
}

impl Measuring<'_> {
    /// The total over the trial of something that is found from each month's beginning and the next one's.
    fn actual(&self, of: impl Fn(&Entry, &Entry) -> f32) -> f64 {
        self.diary.months().map(|(month, next)| f64::from(of(month, next))).sum()
    }

    fn expected(&self, of: impl Fn(Scene) -> f32) -> f64 {
        self.actual(|month, _| of(month.scene(self.book, &self.rates)))
    }

    fn dead(&self, species: usize, cause: Cause) -> [f64; 2] {
        [0, 1].map(|age| self.actual(|month, _| month.species[species].deaths[cause as usize][age]))
    }

    fn eaten(&self, species: usize, food: Food) -> f64 {
        let intake = |entry: &Entry| entry.species[species].intake[food.index()];
        self.actual(|month, next| (intake(next) - intake(month)) as f32)
    }

    /// The value that this share of the months in which a species lived lie below.
    fn quantile(&self, species: usize, share: f32, of: impl Fn(Scene) -> f32) -> f32 {
        let months = self.diary.months().filter(|(month, _)| month.records[species].count > 0);
        let mut values: Vec<f32> = months.map(|(month, _)| of(month.scene(self.book, &self.rates))).collect();
        values.sort_by(f32::total_cmp);
        values.get((share * values.len() as f32) as usize).copied().unwrap_or_default()
    }

    /// Sets a rate for a total that rises with it.
    fn solve(
        &mut self,
        rate: impl Fn(&mut Rates) -> &mut f32,
        actual: f64,
        of: impl Fn(Scene) -> f32 + Copy,
    ) {
        halve((LEAST, Rates::MOST), |tried| {
            *rate(&mut self.rates) = tried;
            self.expected(of) < actual
        });
    }

    fn sunlight(&mut self) {
        let grown = |month: &Entry, next: &Entry| (next.sunlight.inflow - month.sunlight.inflow) as f32;
        let unused = self.actual(|month, next| (next.sunlight.lost - month.sunlight.lost) as f32);
        halve((LEAST, 1.0 / LEAST), |tried| {
            self.rates.patchiness = tried;
            self.actual(|month, next| {
                grown(month, next) * flows::unused_sunlight(month.range.fullness(), tried)
            }) > unused
        });
    }

    /// What the model would take out of a record with the month's dead of one cause.
    fn energy_of_the_dead(&self, month: &Entry, species: usize, cause: Cause) -> f32 {
        let (mut record, dead) = (month.records[species], month.species[species].deaths[cause as usize]);
        if cause == Cause::Starvation {
            record.energy = record.flesh(&self.book.kinds[species]);
        }
        record.energy_of([0, 1].map(|age| dead[age] / ages(&record)[age].max(1.0)))
    }

    fn bodies(&mut self, species: usize) {
        let heads = |month: &Entry| month.records[species].count as f32;
        let variance = self.actual(|month, _| heads(month) * month.species[species].variance_of_hunger);
        // Values that lie evenly within this of their mean have that variance.
        let unevenness = (3.0 * ratio(variance, self.actual(|month, _| heads(month)))).sqrt();

        let digestion = self.book.kinds[species].body.digestion;
        let burnt = self.actual(|month, next| {
            let eaten = (next.species[species].tally.eaten - month.species[species].tally.eaten) as f32;
            let gained: Energy = next.records[species].energy - month.records[species].energy;
            let dead: f32 =
                Cause::ALL.into_iter().map(|cause| self.energy_of_the_dead(month, species, cause)).sum();
            digestion * eaten - gained as f32 - dead
        });
        let burn = ratio(burnt, self.expected(|scene| scene.burnt(species)));

        // A random walk between patches spreads as far in a year.
        let travels = self.diary.travels.get(species).map_or(&[][..], Vec::as_slice);
        let spread = ratio(travels.iter().copied().map(f64::from).sum(), travels.len() as f64);
        let rates = &mut self.rates.species[species];
        (rates.unevenness, rates.burn) = (unevenness, burn);
        rates.roaming = (spread / 12.0 / (PATCH * PATCH) as f32).min(0.5);
    }

    fn dying(&mut self, species: usize) {
        let well_fed = self.quantile(species, GOOD_TIMES, |scene| scene.hunger(species));
        self.rates.species[species].well_fed = well_fed.clamp(0.0, Rates::MOST);
        let starved = self.dead(species, Cause::Starvation);
        for (age, starved) in starved.into_iter().enumerate() {
            let expected = |scene: Scene| scene.starving(species)[age] * ages(&scene.records[species])[age];
            self.solve(|rates| &mut rates.species[species].starving[age], starved, expected);
        }
        let of_cause = |cause: Cause| {
            let expected = self.expected(|scene| {
                let risks = scene
                    .risks(species)
                    .into_iter()
                    .filter(|&(of, _)| of == cause)
                    .flat_map(|(_, risks)| risks);
                risks.zip(scene.records[species].ages()).map(|(risk, count)| risk * count as f32).sum()
            });
            ratio(self.dead(species, cause).iter().sum(), expected)
        };
        let [thirst, ageing, fighting] = [Cause::Thirst, Cause::OldAge, Cause::Fight].map(of_cause);
        let rates = &mut self.rates.species[species];
        (rates.thirst, rates.ageing, rates.fighting) = (thirst, ageing, fighting);
    }

    fn breeding(&mut self, species: usize) {
        let kind = &self.book.kinds[species];
        let packing = |(month, _): (&Entry, _)| month.species[species].territories as f32 / month.range.area;
        self.rates.species[species].territories = self.diary.months().map(packing).fold(0.0, f32::max);

        // The founders' young were conceived before the trial, so the count begins with its first mating.
        let (mut mated, mut unborn, mut expected, mut actual) = (None, 0.0, 0.0, 0.0);
        let gestation = kind.tempo.months(kind.breeding.gestation_months);
        let mut first_due = None;
        for (month, next) in self.diary.months() {
            let (scene, notes) = (month.scene(self.book, &self.rates), &month.species[species]);
            let dead: f32 = notes.deaths.iter().map(|ages| ages[1]).sum();
            unborn *= (1.0 - dead / ages(&month.records[species])[1].max(1.0)).max(0.0);
            if mated.is_some_and(|mated| month.tick >= mated + gestation) {
                expected += f64::from(std::mem::take(&mut unborn) * scene.paid_for(species));
            }
            if let Some(began) =
                scene.mating_began(species).filter(|&began| unborn == 0.0 && mated < Some(began))
            {
                (mated, unborn) = (Some(month.tick), scene.conceived(species));
                first_due.get_or_insert(began + gestation);
            }
            if first_due.is_some_and(|due| next.tick > due) {
                actual += (next.species[species].tally.births - notes.tally.births) as f64;
            }
        }
        // A trial that ends before any are due says nothing against the settings.
        self.rates.species[species].fertility = if expected > 0.0 { ratio(actual, expected) } else { 1.0 };
    }

    /// Its two rates match both the whole trial and the leaner half of it.
    fn grazing(&mut self, species: usize) {
        let middling = self.quantile(species, 0.5, |scene| scene.range.fullness());
        let if_lean = |range: Range, amount: f32| if range.fullness() < middling { amount } else { 0.0 };
        let grass = |entry: &Entry| entry.species[species].intake[Food::Grass.index()];
        let when_lean = self.actual(|month, next| if_lean(month.range, (grass(next) - grass(month)) as f32));
        let in_all = self.eaten(species, Food::Grass);
        halve(STEEPNESS, |tried| {
            self.rates.species[species].steepness = tried;
            self.solve(|rates| &mut rates.species[species].grazing, in_all, |scene| scene.grazed(species));
            self.expected(|scene| if_lean(scene.range, scene.grazed(species))) > when_lean
        });
    }

    fn scraps(&mut self, food: usize) {
        let edible =
            |cause| if cause == Cause::Predation { 1.0 } else { self.book.settings.carcasses.carrion_share };
        let mut left = self.actual(|month, _| {
            Cause::ALL
                .into_iter()
                .map(|cause| edible(cause) * self.energy_of_the_dead(month, food, cause))
                .sum()
        });
        for species in 0..self.book.kinds.len() {
            let eaten = self.eaten(species, Food::Flesh(food as u8));
            self.rates.species[species].scraps[food] = ratio(eaten, left.max(eaten));
            left -= eaten;
        }
    }

    /// Its rates match the kills of each prey over the whole trial, and of all prey in the half when they were scarcer.
    fn hunting(&mut self, hunter: usize) {
        let kills = |month: &Entry| month.species[hunter].kills.as_flattened().iter().sum::<f32>();
        let in_all = self.actual(|month, _| kills(month));
        if in_all == 0.0 {
            return;
        }
        let middling = self.quantile(hunter, 0.5, |scene| scene.quarry(hunter));
        let if_lean = |scene: Scene, kills: f32| if scene.quarry(hunter) < middling { kills } else { 0.0 };
        let when_lean = self.actual(|month, _| if_lean(month.scene(self.book, &self.rates), kills(month)));
        halve(HANDLING, |tried| {
            self.rates.species[hunter].handling = tried;
            self.catching(hunter);
            self.expected(|scene| if_lean(scene, expected_kills(scene, hunter, |_, _| true))) < when_lean
        });
        let lunges = self.actual(|month, _| {
            let (scene, kills) = (month.scene(self.book, &self.rates), month.species[hunter].kills.iter());
            kills.enumerate().map(|(prey, kills)| scene.lunges(hunter, prey, kills.iter().sum())).sum()
        });
        let hunts = |entry: &Entry| entry.species[hunter].tally.hunts;
        let hunts = ratio(self.actual(|month, next| (hunts(next) - hunts(month)) as f32), lunges);
        let injuries = ratio(self.dead(hunter, Cause::Injury).iter().sum(), lunges);
        let rates = &mut self.rates.species[hunter];
        (rates.hunts, rates.injuries) = (hunts, injuries);
    }

    /// The rates for a hunter's several prey depend on each other, and settle as this is repeated.
    fn catching(&mut self, hunter: usize) {
        for (prey, age) in
            self.book.kinds[hunter].prey.iter().flat_map(|&prey| [0, 1].map(|age| (usize::from(prey), age)))
        {
            let kills = self.actual(|month, _| month.species[hunter].kills[prey][age]);
            if kills > 0.0 {
                let expected =
                    |scene: Scene| expected_kills(scene, hunter, |of, aged| (of, aged) == (prey, age));
                self.solve(|rates| &mut rates.species[hunter].catching[prey][age], kills, expected);
            }
        }
    }
}

fn expected_kills(scene: Scene, hunter: usize, counts: impl Fn(usize, usize) -> bool + Copy) -> f32 {
    let of_prey = |(prey, risks): (usize, [f32; 2])| {
        (0..2)
            .filter(move |&age| counts(prey, age))
            .map(move |age| risks[age] * ages(&scene.records[prey])[age])
    };
    scene.hunted(hunter).flat_map(of_prey).sum()
}
