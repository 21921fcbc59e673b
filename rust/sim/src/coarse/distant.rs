//! The distant tier. Its animals keep their places and their names, and nothing happens to them but the model's month,
//! which they live together as if they were one more patch. Lots then say whom its births and deaths fall to.

use super::model::{Books, Month, Scene, flows};
use super::{Circle, PASS, far, rebuilding, stocktaking};
use crate::land::Tile;
use crate::state::{Animal, Course, Focus, Now, Population, Record, State, Who};
use crate::systems::death::Deaths;
use crate::systems::{births, feeding};
use crate::units::chance::{Chance, Dice, Purpose};
use crate::units::energy::share;
use crate::units::{Activity, Cause, Event, Motive, Sex};
use glam::Vec2;

const DISTANT_MONTH: Purpose = Purpose::named("distant month");
const WAKING: Purpose = Purpose::named("waking");

pub(super) fn halt(now: &Now, population: &mut Population, index: usize, events: &mut Vec<Event>) {
    population.pay_upkeep(index, now);
    feeding::leave_meal(now, population, index, false, events);
    let animal = &mut population.animals[index];
    (animal.activity, animal.motive, animal.focus) = (Activity::Distant, Motive::Content, Focus::Nothing);
    population.bodies.steer(index, Course::HALT);
    keep_still(now, population, index);
}

/// It burns nothing and has no thoughts until the next pass.
pub(super) fn keep_still(now: &Now, population: &mut Population, index: usize) {
    if population.animals[index].burn > 0 {
        population.pay_upkeep(index, now);
        population.animals[index].burn = 0;
    }
    population.think_in[index] = u8::MAX;
}

/// It is taken to have found its water and its sleep.
pub(super) fn wake(now: &Now, population: &mut Population, index: usize) {
    population.pay_upkeep(index, now);
    let (kind, position) = (now.kind_of(population), population.bodies.position(index));
    let (dice, animal) = (&mut now.dice(WAKING, population.ids[index]), &mut population.animals[index]);
    let between_drinks = kind.drinking.as_ref().map_or(0.0, |drinking| drinking.every_months);
    animal.drank = now.tick - now.tempo.months(dice.between(0.0, between_drinks));
    (animal.activity, animal.anchor) = (Activity::Idle, (position, now.tick));
    (animal.burn, animal.weariness) = (animal.upkeep, 0.0);
    (population.think_in[index], population.check_in[index]) = (0, 0);
}

pub(crate) fn live(now: &Now, state: &mut State, deaths: &mut Deaths, events: &mut Vec<Event>) {
    let month = now.tempo.month();
    let is_due = now.tick % month == 1 + month / PASS / 2 * PASS;
    let Some(rules) = now.book.settings.tiers.as_ref().filter(|_| is_due) else { return };
    let (tiles, sunlight) = land(now, &super::circles(state, now.book, rules), state);
    let State { pasture, weather, far, populations, ledger, counters, .. } = state;
    let mut range = stocktaking::range(now.terrain, pasture, tiles.iter().copied());
    // Some may stand inside a circle that has come over them since the last pass.
    range.area = range.area.max(1.0);

    let members: Vec<Vec<usize>> = populations.iter_mut().map(|all| youngest_first(now, all)).collect();
    let record = |(all, members): (&Population, &Vec<usize>)| {
        stocktaking::record(members.iter().map(|&index| &all.animals[index]), now.kind_of(all), now.tick)
    };
    let before: Vec<Record> = populations.iter().zip(&members).map(record).collect();
    let (settings, kinds, rates) = (&now.book.settings, &now.book.kinds[..], &far.rates);
    let scene =
        Scene { settings, kinds, rates, tick: now.tick, weather: weather.growth, range, records: &before };
    let (records, mut grass) = (&mut before.clone(), range.grass);
    let (books, dice) = (&mut Books::new(kinds.len()), &mut now.dice(DISTANT_MONTH, 0));
    Month { scene, records, grass: &mut grass, books, dice }.live();

    // Tiles that are grazed evenly are seldom full, so the growth that full ones would have missed is taken too.
    let full = tiles.iter().filter(|&&tile| pasture.fullness(now.terrain, tile) == 1.0).count() as f32;
    let unused = (flows::unused_sunlight(range.fullness(), rates.patchiness) - full / range.area).max(0.0);
    let eaten = range.grass - grass;
    let wanted = eaten + share(range.capacity / pasture.tallest.max(1) * sunlight, unused);
    ledger.lose(pasture.mow(now.terrain, &tiles, wanted as f64 / range.grass.max(1) as f64) - eaten);
    ledger.lost += books.lost;
    far::count_meals_and_hunts(books, populations);

    for (species, happened) in books.species.iter().enumerate() {
        let lots = Lots { now, species, members: &members };
        let mut living = lots.draw_the_dead(&before[species], &happened.deaths, populations, deaths, dice);
        let population = &mut populations[species];
        living.sort_by_key(|&index| {
            (population.animals[index].pregnancy.is_none(), population.animals[index].born)
        });
        let mothers = mothers(now, population, &living);
        for &mother in mothers.iter().cycle().take(happened.born as usize) {
            let (kind, &Animal { traits, group, .. }) = (&kinds[species], &population.animals[mother]);
            let (sex, traits) =
                (Sex::ALL[dice.below(2) as usize], traits.inherit(records[species].mean, kind, dice));
            let young = Animal {
                activity: Activity::Distant,
                ..Animal::new(kind, sex, traits, group, now.tick, now.tick)
            };
            living.push(births::deliver(now, population, mother, young, dice.direction(), counters, events));
        }
        share_out(now, population, &living, &records[species], rates.species[species].unevenness, dice);
    }
}

/// The unfolded tiles outside every circle, and the mean sunlight on them since their last month.
fn land(now: &Now, circles: &[Circle], State { far, pasture, .. }: &mut State) -> (Vec<Tile>, i64) {
    let (mut tiles, mut sunlight) = (Vec::new(), 0);
    for patch in far.unfolded.iter().map(|&patch| patch as usize) {
        let ((corner, size), known) = (far.bounds(patch, now.space.size), tiles.len());
        let middles =
            (0..size.y as u32).flat_map(|y| (0..size.x as u32).map(move |x| Vec2::new(x as f32, y as f32)));
        let is_outside =
            |&at: &Vec2| circles.iter().all(|circle| now.space.distance(circle.at, at) > circle.active);
        tiles
            .extend(middles.map(|at| corner + at + 0.5).filter(is_outside).map(|at| now.terrain.tile_at(at)));
        let since = pasture.sunlight - std::mem::replace(&mut far.patches[patch].sunlit, pasture.sunlight);
        sunlight += i128::from(since) * (tiles.len() - known) as i128;
    }
    let mean = sunlight / tiles.len().max(1) as i128;
    (tiles, mean as i64)
}

fn youngest_first(now: &Now, population: &mut Population) -> Vec<usize> {
    let is_distant = |animal: &Animal| animal.activity == Activity::Distant && !animal.dead;
    let mut members: Vec<_> =
        (0..population.len()).filter(|&index| is_distant(&population.animals[index])).collect();
    members.sort_by_key(|&index| std::cmp::Reverse((population.animals[index].born, population.ids[index])));
    members.iter().for_each(|&index| population.pay_upkeep(index, now));
    members
}

struct Lots<'a> {
    now: &'a Now<'a>,
    species: usize,
    /// The distant animals of every species.
    members: &'a [Vec<usize>],
}

impl Lots<'_> {
    /// The eldest die of age, the leanest of hunger, and any of the rest. Gives the survivors.
    fn draw_the_dead(
        &self,
        record: &Record,
        counts: &[[u64; 3]],
        populations: &mut [Population],
        deaths: &mut Deaths,
        dice: &mut Dice,
    ) -> Vec<usize> {
        let (&Self { now, species, members }, mut survivors) = (self, Vec::new());
        let hunters =
            (0..members.len()).filter(|&hunter| now.book.kinds[hunter].prey.contains(&(species as u8)));
        let hunters: Vec<Who> = hunters
            .flat_map(|species| members[species].iter().map(move |&index| Who { species, index }))
            .collect();
        let mut rest = &members[species][..];
        for (age, count) in record.ages().into_iter().enumerate() {
            let mut living = rest.split_off(..count as usize).unwrap_or_default().to_vec();
            for cause in
                Cause::ALL.into_iter().flat_map(|cause| vec![cause; counts[cause as usize][age] as usize])
            {
                let hunger = |nth: &usize| populations[species].animals[living[*nth]].hunger(now.tick);
                let nth = match cause {
                    Cause::OldAge => living.len() - 1,
                    Cause::Starvation => {
                        (0..living.len()).min_by(|a, b| hunger(a).total_cmp(&hunger(b))).unwrap_or(0)
                    }
                    _ => dice.below(living.len() as u32) as usize,
                };
                let who = Who { species, index: living.remove(nth) };
                // The model has accounted for its body.
                let animal = &mut populations[who];
                (animal.reserve, animal.flesh, animal.pregnancy) = (0, 0, None);
                let killer = hunters.get(dice.below(hunters.len() as u32) as usize).copied();
                deaths.add(populations, who, cause, killer.filter(|_| cause == Cause::Predation));
            }
            survivors.append(&mut living);
        }
        survivors
    }
}

/// The pregnant, or failing them the grown females, or failing them anyone.
fn mothers(now: &Now, population: &Population, living: &[usize]) -> Vec<usize> {
    let is_dam =
        |animal: &Animal| animal.sex == Sex::Female && animal.is_mature(now.kind_of(population), now.tick);
    let tests: [&dyn Fn(&Animal) -> bool; 3] = [&|animal| animal.pregnancy.is_some(), &is_dam, &|_| true];
    let passing = |test: &dyn Fn(&Animal) -> bool| -> Vec<usize> {
        living.iter().copied().filter(|&index| test(&population.animals[index])).collect()
    };
    tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The living grow a month older, and take the record's energy and unborn among them.
fn share_out(
    now: &Now,
    population: &mut Population,
    living: &[usize],
    record: &Record,
    unevenness: f32,
    dice: &mut Dice,
) {
    let kind = now.kind_of(population);
    let mut animals: Vec<Animal> = living.iter().map(|&index| population.animals[index].clone()).collect();
    for animal in &mut animals {
        animal.fit_to_age(kind, now.tick);
        (animal.flesh, animal.reserve, animal.burn) = (animal.proper_flesh(kind, now.tick), 0, 0);
        (animal.pregnancy, animal.mated, animal.drank) = (None, record.mated, now.tick);
        animal.next_month = now.tick + now.tempo.month() - (now.tick - animal.born) % now.tempo.month();
    }
    rebuilding::fill(&mut animals, record, kind, now.tick, unevenness, dice);
    for (&index, animal) in living.iter().zip(animals) {
        let (block, lane) = population.bodies.at_mut(index);
        block.young[lane] = animal.is_young();
        population.animals[index] = animal;
    }
}
