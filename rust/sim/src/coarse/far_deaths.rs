//! A month's hunting and dying on a folded patch.

use super::far_month::{Month, digest, in_range, need, territories, upkeep};
use crate::settings::{Hunting, Pack, Settings};
use crate::state::{Food, Kind, Record};
use crate::systems::lunging::Odds;
use crate::units::chance::Chance;
use crate::units::energy::{Energy, share};
use crate::units::{Cause, Event, EventKind, SpeciesId};

/// The most lunges that a hunter gets in a month, and the prey in its range at which it gets half of that.
const MOST_LUNGES: f32 = 6.5;
const HALF_AS_MANY_AT: f32 = 40.0;
/// The share of a kill that its hunters eat, and of other carcasses that they find.
const KILL_EATEN: f32 = 0.69;
const CARRION_FOUND: f32 = 0.5;
/// The share of the grown that is old, hurt or weak even when their record is well fed.
const FRAIL: f32 = 0.27;
/// Some starve once a record's hunger is under this.
const STARVING_BELOW: f32 = 0.75;
/// The monthly share of the grown that starves at a hunger of 0, and how much likelier the growing are to.
const STARVING: f32 = 0.26;
const GROWING_AT_RISK: f32 = 2.0;
/// The monthly share of adults that dies of age, times the months from maturity to old age.
const AGEING: f32 = 0.2;
/// Fights each month for each animal that no territory has room for.
const FIGHTS: f32 = 0.048;

/// The flesh of each species that has fallen on the patch this month, and can still be eaten.
type Meat = [Energy; Settings::MOST_SPECIES];

pub(super) fn hunt_and_die(month: &mut Month) {
    let mut meat: Meat = [0; Settings::MOST_SPECIES];
    for species in 0..month.now.book.kinds.len() {
        waste_away(month, species, &mut meat);
    }
    for (species, kind) in month.now.book.kinds.iter().enumerate() {
        if let Some(hunting) =
            kind.hunting.as_ref().filter(|_| month.far.record(month.patch, species).count > 0)
        {
            scavenge(month, species, &mut meat);
            hunt(month, species, hunting, &mut meat);
        }
    }
    month.ledger.lose(meat.iter().sum());
}

/// Upkeep, starvation, old age and fights.
fn waste_away(month: &mut Month, species: usize, meat: &mut Meat) {
    let (kind, now) = (&month.now.book.kinds[species], month.now.tick);
    if month.far.record(month.patch, species).count == 0 {
        return;
    }
    let (burnt, record) = month.far.change(month.patch, species, |record| {
        let burnt = upkeep(record, kind).min(record.energy);
        record.energy -= burnt;
        (burnt, *record)
    });
    month.ledger.lose(burnt);
    // Hunters have not had this month's meals yet.
    let unfed = if kind.grazing.is_none() { burnt as f32 / record.sated(kind) as f32 } else { 0.0 };
    let want = (1.0 - (record.hunger(kind, now) + unfed) / STARVING_BELOW).max(0.0);
    let starving = STARVING * want * want;
    let ageing = AGEING / (kind.life.old_months - kind.life.mature_months).max(1.0);
    let fighting = kind.pack.as_ref().map_or(0.0, |pack| {
        let surplus = (record.count as f32 - territories(pack, month.area) * pack.smallest as f32).max(0.0);
        fight_risk(pack) * surplus / (record.count - record.growing).max(1) as f32
    });
    let risks = [
        (Cause::Starvation, [GROWING_AT_RISK * starving, starving, starving]),
        (Cause::OldAge, [0.0, 0.0, ageing]),
        (Cause::Fight, [0.0, fighting, fighting]),
    ];
    for (cause, risks) in risks {
        let dead = kill(month, species, cause, risks);
        leave_carrion(month, species, dead.energy, meat);
    }
}

/// The monthly chance of dying in a fight, for an animal that no territory has room for.
pub(super) fn fight_risk(pack: &Pack) -> f32 {
    FIGHTS * pack.fight_fatal * f32::from(pack.attacks_trespassers)
}

fn leave_carrion(month: &mut Month, species: usize, bodies: Energy, meat: &mut Meat) {
    let edible = share(bodies, month.now.book.settings.carcasses.carrion_share * CARRION_FOUND);
    meat[species] += edible;
    month.ledger.lose(bodies - edible);
}

/// Takes about these shares of a record's ages out of it and counts their deaths. The caller answers for
/// their energy.
fn kill(month: &mut Month, species: usize, cause: Cause, risks: [f32; 3]) -> Record {
    let (kind, now) = (&month.now.book.kinds[species], month.now.tick);
    let dead = month.far.change(month.patch, species, |record| {
        let dice = &mut month.dice;
        let ages = record.ages();
        let dying = std::array::from_fn(|age| match ages[age] as f32 * risks[age] {
            expected if expected > 0.0 => dice.round(expected),
            _ => 0,
        });
        if dying == [0; 3] {
            return Record::EMPTY;
        }
        let mut dead = record.split_off(dying, dice);
        if cause == Cause::Starvation && record.count > 0 {
            // Those that starve are the ones with no reserve.
            let reserve = (dead.energy - dead.flesh(kind) - dead.put_by(kind, now)).max(0);
            dead.energy -= reserve;
            record.energy += reserve;
        }
        dead
    });
    month.populations[species].tally.deaths[cause as usize] += u64::from(dead.count);
    if dead.count > 0 && month.far.heads[species] == 0 && month.populations[species].len() == 0 {
        let (corner, size) = month.far.bounds(month.patch, month.now.book.terrain.space.size);
        let (position, kind) = (corner + size / 2.0, EventKind::Extinction);
        month.events.push(Event { tick: now as u64, id: 0, species: species as SpeciesId, position, kind });
    }
    dead
}

/// What a record has room for, before digestion.
fn room(record: &Record, kind: &Kind, month: &Month) -> Energy {
    let fullest = 1.0 + kind.body.full_months / kind.body.emptying_months;
    ((fullest - record.hunger(kind, month.now.tick)).max(0.0) * record.sated(kind) as f32
        / kind.body.digestion) as Energy
}

fn scavenge(month: &mut Month, species: usize, meat: &mut Meat) {
    let kind = &month.now.book.kinds[species];
    for &food in &kind.meat {
        let meal = room(month.far.record(month.patch, species), kind, month).min(meat[usize::from(food)]);
        meat[usize::from(food)] -= meal;
        digest(month, species, Food::Flesh(food), meal);
    }
}

/// Hunters lunge as often as their hunger asks, as far as they meet prey, and at any of it alike.
fn hunt(month: &mut Month, species: usize, hunting: &Hunting, meat: &mut Meat) {
    let (book, now) = (month.now.book, month.now.tick);
    let (kind, hunters) = (&book.kinds[species], *month.far.record(month.patch, species));
    let mut chances = [[0.0; 3]; Settings::MOST_SPECIES];
    let (mut quarry, mut winnable) = (0.0, 0.0);
    for &prey in &kind.prey {
        let record = month.far.record(month.patch, prey.into());
        let chance = |vulnerable| kill_chance(month, &hunters, hunting, prey, vulnerable);
        let grown = (record.count - record.growing) as f32;
        let (at_growing, at_grown, grown_hunted) = match kind.young_prey.contains(&prey) {
            true => (chance(1.0), 0.0, 0.0),
            false => (chance(1.0), chance(FRAIL), grown),
        };
        chances[usize::from(prey)] = [at_growing, at_grown, at_grown];
        quarry += record.growing as f32 + grown_hunted;
        let in_an_adult = record.energy as f32 / record.appetite().max(f32::EPSILON);
        winnable += in_an_adult * (at_growing * (record.appetite() - grown) + at_grown * grown);
    }
    if quarry == 0.0 {
        return;
    }
    let seen = in_range(quarry, month.area, hunting.sense);
    let most = hunters.appetite() * MOST_LUNGES * seen / (seen + HALF_AS_MANY_AT);
    let meat_a_lunge = KILL_EATEN * winnable / quarry;
    let lunges = (need(&hunters, kind, hunting.below_hunger, now) / meat_a_lunge.max(1.0)).min(most);

    for &prey in &kind.prey {
        let risks = chances[usize::from(prey)].map(|chance| chance * lunges / quarry);
        let dead = kill(month, prey.into(), Cause::Predation, risks);
        let meal =
            room(month.far.record(month.patch, species), kind, month).min(share(dead.energy, KILL_EATEN));
        digest(month, species, Food::Flesh(prey), meal);
        leave_carrion(month, prey.into(), dead.energy - meal, meat);
        month.populations[species].tally.kills += u64::from(dead.count);
    }
    let tally = &mut month.populations[species].tally;
    tally.hunts += u64::from(month.dice.round(lunges / hunting.lunges as f32));
    let fatal = lunges * hunting.injury * hunting.injury_fatal / hunters.mean.wariness;
    let dead = kill(month, species, Cause::Injury, [fatal / hunters.count as f32; 3]);
    leave_carrion(month, species, dead.energy, meat);
}

/// The mean chance of one lunge at prey of which this share is vulnerable.
fn kill_chance(month: &Month, hunters: &Record, hunting: &Hunting, prey: SpeciesId, vulnerable: f32) -> f32 {
    let (kind, record) =
        (&month.now.book.kinds[usize::from(prey)], month.far.record(month.patch, prey.into()));
    let odds = Odds {
        vulnerable,
        covered: f32::from(month.far.patches[month.patch].cover) / 255.0,
        hunter: hunters.mean,
        prey: record.mean,
        neighbours: in_range(record.count as f32, month.area, kind.breeding.crowd_sense),
    };
    odds.of_a_kill(hunting, kind, month.weather.growth)
}
