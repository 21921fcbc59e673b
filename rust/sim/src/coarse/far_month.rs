//! A month on a folded patch, as arithmetic on its records: grazing and migration here, and the rest in
//! [`super::far_births`] and [`super::far_deaths`]. Every rate follows from the species' own settings. The
//! constants stand for what individuals get out of moving about, and were fitted to runs in full detail.

use super::{far_births, far_deaths};
use crate::settings::{Grazing, Pack};
use crate::state::{Far, Food, Kind, Ledger, Now, Pasture, Population, Record, State, Traits, Weather};
use crate::units::Event;
use crate::units::chance::{Chance, Dice, Purpose};
use crate::units::energy::{Energy, energy, share};
use crate::units::time::{TICKS_PER_SECOND, Tempo, Tick};
use std::f32::consts::PI;

const FAR_MONTH: Purpose = Purpose::named("far month");
pub(super) const SECONDS_A_MONTH: f32 = (Tempo::USUAL.month() / TICKS_PER_SECOND as Tick) as f32;
/// The walk from one bite to the next.
const STEP_SECONDS: f32 = 1.5;
/// The grass that grazers find, as a multiple of their patch's mean. They crowd together, and miss much.
const GRASS_FOUND: f32 = 0.42;
/// Grazing is uneven. The share of tiles that are full, and so do not grow, is the patch's fullness to this power.
const PATCHINESS: f32 = 5.0;
/// How abruptly intake turns from what grazers want to what they can find.
const ABRUPTNESS: f32 = 5.0;
/// The share of what they lack, up to their usual hunger, that they make good in a month.
const KEENNESS: f32 = 0.8;
/// Territories on a square whose side is their spacing.
const PACKING: f32 = 0.92;
/// The share that leaves for a neighbouring patch each month.
const MIGRATION: f32 = 0.04;

/// One patch's month in progress. Of the populations it changes only the tallies.
pub(super) struct Month<'a> {
    pub now: &'a Now<'a>,
    pub patch: usize,
    pub area: f32,
    pub dice: Dice,
    pub pasture: &'a Pasture,
    pub weather: &'a Weather,
    pub far: &'a mut Far,
    pub populations: &'a mut [Population],
    pub ledger: &'a mut Ledger,
    pub events: &'a mut Vec<Event>,
}

pub(super) fn live(now: &Now, patch: usize, state: &mut State, events: &mut Vec<Event>) {
    let State { pasture, weather, far, populations, ledger, .. } = state;
    grow_grass(pasture, far, patch);
    let (area, dice) =
        (far.bounds(patch, now.space.size).1.element_product(), now.dice(FAR_MONTH, patch as u32));
    let month = &mut Month { now, patch, area, dice, pasture, weather, far, populations, ledger, events };
    for species in 0..now.book.kinds.len() {
        if month.far.record(patch, species).count > 0 {
            grow_up(month, species);
            graze(month, species);
        }
    }
    far_deaths::hunt_and_die(month);
    for species in 0..now.book.kinds.len() {
        if month.far.record(patch, species).count > 0 {
            far_births::breed(month, species);
            migrate(month, species);
        }
    }
}

pub(super) fn grow_grass(pasture: &Pasture, far: &mut Far, patch: usize) {
    let land = &mut far.patches[patch];
    let full_tiles = libm::powf(pasture.patch_fullness(land), PATCHINESS);
    let (grown, overflow) = pasture.shine_on(land);
    let shed = share(grown, full_tiles).max(overflow);
    land.grass -= shed - overflow;
    far.inflow += i128::from(grown);
    far.shed += i128::from(shed);
}

/// Growth turns reserves into flesh, so it changes no record's energy.
fn grow_up(month: &mut Month, species: usize) {
    let life = &month.now.book.kinds[species].life;
    month.far.change(month.patch, species, |record| {
        let dice = &mut month.dice;
        let juveniles = record.young - record.growing;
        let months_juvenile = (life.mature_months - life.grown_months).max(1.0);
        record.young -= dice.round(juveniles as f32 / months_juvenile).min(juveniles);
        record.growth += 1.0 / life.grown_months;
        if record.growing == 0 || record.growth >= (life.mature_months / life.grown_months).min(1.0) {
            (record.growing, record.growth) = (0, 0.0);
        }
    });
}

fn bites_a_bout(grazing: &Grazing) -> f32 {
    (grazing.fewest_bites + grazing.most_bites) as f32 / 2.0
}

/// For an animal that does nothing but eat and chew.
pub(super) fn bites_a_second(grazing: &Grazing) -> f32 {
    let bites = bites_a_bout(grazing);
    bites / (bites * (grazing.bite_seconds + STEP_SECONDS) + grazing.chewing_seconds)
}

/// What a record must eat this month to pay its upkeep and come near to a hunger.
pub(super) fn need(record: &Record, kind: &Kind, hunger: f32, now: Tick) -> f32 {
    let lack = (hunger - record.hunger(kind, now)) * record.sated(kind) as f32;
    ((upkeep(record, kind) as f32 + KEENNESS * lack) / kind.body.digestion).max(0.0)
}

pub(super) fn upkeep(record: &Record, kind: &Kind) -> Energy {
    let scatter = record.spread.combine(Traits::NORMAL, |spread, one| one + spread).strain(kind);
    energy(kind.body.upkeep * record.appetite() * (record.mean.upkeep_factor(kind) + scatter))
}

/// Adds food to a record's energy, less what is not digested.
pub(super) fn digest(month: &mut Month, species: usize, food: Food, amount: Energy) {
    let kept = share(amount, month.now.book.kinds[species].body.digestion);
    month.far.change(month.patch, species, |record| record.energy += kept);
    month.ledger.lose(amount - kept);
    month.populations[species].count_meal(food, amount);
}

fn graze(month: &mut Month, species: usize) {
    let kind = &month.now.book.kinds[species];
    let Some(grazing) = kind.grazing.as_ref().filter(|grazing| grazing.grass) else { return };
    let record = *month.far.record(month.patch, species);
    let land = &mut month.far.patches[month.patch];
    let standing = month.pasture.patch_fullness(land) * month.now.book.settings.grass.capacity;
    let bite = energy(grazing.bite.min(grazing.bite_share * standing * GRASS_FOUND));
    let most = bite as f32 * record.appetite() * bites_a_second(grazing) * SECONDS_A_MONTH;
    // A bout begins at the threshold, so on average a grazer is half a bout above it.
    let bout = bite as f32 * bites_a_bout(grazing) * kind.body.digestion * record.appetite();
    let usual = (grazing.below_hunger + bout / record.sated(kind) as f32 / 2.0).min(1.0);
    let wanted = need(&record, kind, usual, month.now.tick);
    // Some are on poor ground and go short before the rest do, so the limit sets in gently.
    let excess = wanted / most.max(1.0);
    let eaten = (wanted / libm::powf(1.0 + libm::powf(excess, ABRUPTNESS), 1.0 / ABRUPTNESS)).min(most);
    let eaten = (eaten as Energy).min(land.grass);
    land.grass -= eaten;
    digest(month, species, Food::Grass, eaten);
}

/// The side of the square that each territory takes up.
pub(super) fn territory_side(pack: &Pack) -> f32 {
    pack.territory_spacing / PACKING.sqrt()
}

pub(super) fn territories(pack: &Pack, area: f32) -> f32 {
    area / (territory_side(pack) * territory_side(pack))
}

/// How many of a patch's animals are within range of a place on it.
pub(super) fn in_range(count: f32, area: f32, range: f32) -> f32 {
    count / area * PI * range * range
}

/// Migrants go to one neighbour. They do not enter a unfolded patch, where they would appear from nowhere.
fn migrate(month: &mut Month, species: usize) {
    let (space, far) = (month.now.space, &mut *month.far);
    let (corner, size) = far.bounds(month.patch, space.size);
    let step = [glam::Vec2::X, glam::Vec2::Y, -glam::Vec2::X, -glam::Vec2::Y][month.dice.below(4) as usize];
    let neighbour = far.patch_at(space.contain(corner + size / 2.0 + step * (size / 2.0 + 0.5)));
    if neighbour != month.patch && !far.is_unfolded(neighbour) {
        let migrants = far.change(month.patch, species, |record| {
            let dice = &mut month.dice;
            record.split_off(record.ages().map(|count| dice.round(count as f32 * MIGRATION)), dice)
        });
        if migrants.count > 0 {
            // The neighbours keep their own calendar, unless there are none.
            far.change(neighbour, species, |record| {
                record.absorb(Record {
                    mated: if record.count > 0 { record.mated } else { migrants.mated },
                    ..migrants
                });
            });
        }
    }
}
