//! A month's hunting and dying on a folded patch.

use super::far_month::{digest, need, territories, upkeep};
use crate::energy::{Energy, share};
use crate::rules::Turn;
use crate::settings::{Hunting, Species};
use crate::state::{Food, Record};
use crate::{Cause, Event, EventKind, Settings, SpeciesId};
use std::f32::consts::PI;

/// The most lunges that a hunter gets in a month, and the prey in its range at which it gets half of that.
const MOST_LUNGES: f32 = 8.0;
const HALF_AS_MANY_AT: f32 = 40.0;
/// The share of a kill that its hunters eat, and of other carcasses that they find.
const KILL_EATEN: f32 = 0.65;
const CARRION_FOUND: f32 = 0.5;
/// The share of adults that is old, hurt or weak even when their record is well fed.
const FRAIL: f32 = 0.21;
/// Some starve once a record's hunger is under the first value, and at a hunger of 0 this share does each month.
const STARVING: (f32, f32) = (0.6, 0.88);
/// How much likelier the young are to starve, or to be caught, than their numbers say.
const YOUNG_AT_RISK: f32 = 2.0;
/// The monthly share of adults that dies of age, times the months from maturity to old age.
const AGEING: f32 = 0.22;
/// Fights each month for each animal that no territory has room for.
const FIGHTS: f32 = 0.047;

/// The flesh of each species that has fallen on the patch this month, and can still be eaten.
type Meat = [Energy; Settings::MOST_SPECIES];

pub(super) fn hunt_and_die(turn: &mut Turn, patch: usize, area: f32) {
    let mut meat: Meat = [0; Settings::MOST_SPECIES];
    for species in 0..turn.book.kinds.len() {
        waste_away(turn, patch, species, area, &mut meat);
    }
    for (species, kind) in turn.book.kinds.iter().enumerate() {
        if let Some(hunting) =
            kind.hunting.as_ref().filter(|_| turn.state.far.record(patch, species).count > 0)
        {
            scavenge(turn, patch, species, &mut meat);
            hunt(turn, patch, species, hunting, area, &mut meat);
        }
    }
    turn.state.ledger.lose(meat.iter().sum());
}

/// Upkeep, starvation, old age and fights.
fn waste_away(turn: &mut Turn, patch: usize, species: usize, area: f32, meat: &mut Meat) {
    let (kind, now) = (&turn.book.kinds[species], turn.now);
    if turn.state.far.record(patch, species).count == 0 {
        return;
    }
    let (burnt, record) = turn.state.far.change(patch, species, |record, _| {
        let burnt = upkeep(record, kind).min(record.energy);
        record.energy -= burnt;
        (burnt, *record)
    });
    turn.state.ledger.lose(burnt);
    // Hunters have not had this month's meals yet.
    let unfed = if kind.grazing.is_none() { burnt as f32 / record.sated(kind) as f32 } else { 0.0 };
    let want = (1.0 - (record.hunger(kind, now) + unfed) / STARVING.0).max(0.0);
    let starved = record.count as f32 * STARVING.1 * want * want;
    let aged = record.adults() as f32 * AGEING / (kind.life.old_months - kind.life.mature_months).max(1.0);
    let deaths = [
        (Cause::Starvation, starved, YOUNG_AT_RISK),
        (Cause::OldAge, aged, 0.0),
        (Cause::Fight, fallen_in_fights(&record, kind, area), 0.0),
    ];
    for (cause, expected, young_at_risk) in deaths {
        let dead = kill(turn, patch, species, cause, expected, young_at_risk);
        leave_carrion(turn, species, dead.energy, meat);
    }
}

fn fallen_in_fights(record: &Record, kind: &Species, area: f32) -> f32 {
    let (Some(pack), Some(room)) = (&kind.pack, territories(kind, area)) else { return 0.0 };
    let homeless = (record.count as f32 - room * pack.smallest as f32).max(0.0);
    FIGHTS * homeless * pack.fight_fatal * f32::from(pack.attacks_trespassers)
}

fn leave_carrion(turn: &mut Turn, species: usize, bodies: Energy, meat: &mut Meat) {
    let edible = share(bodies, turn.book.settings.carcasses.carrion_share * CARRION_FOUND);
    meat[species] += edible;
    turn.state.ledger.lose(bodies - edible);
}

/// Takes about this many out of a record and counts their deaths. The caller answers for their energy.
fn kill(
    turn: &mut Turn,
    patch: usize,
    species: usize,
    cause: Cause,
    expected: f32,
    young_at_risk: f32,
) -> Record {
    let (kind, now) = (&turn.book.kinds[species], turn.now);
    let dead = turn.state.far.change(patch, species, |record, dice| {
        let count = dice.round(expected).min(record.count);
        if count == 0 {
            return Record::EMPTY;
        }
        let at_risk = (record.young as f32 * young_at_risk).min(f32::MAX / 2.0);
        let young =
            dice.round(count as f32 * at_risk / (at_risk + record.adults() as f32).max(1.0)).min(count);
        let mut dead = record.split_off(young, count - young, dice);
        if cause == Cause::Starvation && record.count > 0 {
            // Those that starve are the ones with no reserve.
            let reserve = (dead.energy - dead.flesh(kind) - dead.put_by(kind, now)).max(0);
            dead.energy -= reserve;
            record.energy += reserve;
        }
        dead
    });
    turn.state.populations[species].tally.deaths[cause as usize] += u64::from(dead.count);
    if dead.count > 0 && turn.state.head_count(species) == 0 {
        let (corner, size) = turn.state.far.bounds(patch, turn.book.terrain.space.size);
        let (position, kind) = (corner + size / 2.0, EventKind::Extinction);
        turn.events.push(Event { tick: now as u64, id: 0, species: species as SpeciesId, position, kind });
    }
    dead
}

/// What a record has room for, before digestion.
fn room(record: &Record, kind: &Species, turn: &Turn) -> Energy {
    let fullest = 1.0 + kind.body.full_months / kind.body.emptying_months;
    ((fullest - record.hunger(kind, turn.now)).max(0.0) * record.sated(kind) as f32 / kind.body.digestion)
        as Energy
}

fn scavenge(turn: &mut Turn, patch: usize, species: usize, meat: &mut Meat) {
    let kind = &turn.book.kinds[species];
    for &food in &kind.meat {
        let meal = room(turn.state.far.record(patch, species), kind, turn).min(meat[usize::from(food)]);
        meat[usize::from(food)] -= meal;
        digest(turn, patch, species, Food::Flesh(food), meal);
    }
}

/// Hunters lunge as often as their hunger asks, as far as they meet prey.
fn hunt(turn: &mut Turn, patch: usize, species: usize, hunting: &Hunting, area: f32, meat: &mut Meat) {
    let (book, now) = (turn.book, turn.now);
    let (kind, hunters) = (&book.kinds[species], *turn.state.far.record(patch, species));
    let quarry = |turn: &Turn, prey: SpeciesId| {
        let record = turn.state.far.record(patch, prey.into());
        (if kind.young_prey.contains(&prey) { record.young } else { record.count }) as f32
    };
    let all: f32 = kind.prey.iter().map(|&prey| quarry(turn, prey)).sum();
    if all == 0.0 {
        return;
    }
    let odds = |turn: &Turn, prey| {
        quarry(turn, prey) / all * kill_chance(turn, patch, &hunters, species, hunting, prey, area)
    };
    let meat_a_lunge: f32 = (kind.prey.iter())
        .map(|&prey| {
            let record = turn.state.far.record(patch, prey.into());
            odds(turn, prey) * KILL_EATEN * record.energy as f32 / record.count.max(1) as f32
        })
        .sum();
    let in_range = all / area * PI * hunting.sense * hunting.sense;
    let most = hunters.appetite() * MOST_LUNGES * in_range / (in_range + HALF_AS_MANY_AT);
    let wanted = need(&hunters, kind, hunting.below_hunger, now);
    let lunges = if wanted > 0.0 { (wanted / meat_a_lunge.max(1.0)).min(most) } else { 0.0 };

    for &prey in &kind.prey {
        let young_at_risk = if kind.young_prey.contains(&prey) { f32::MAX } else { YOUNG_AT_RISK };
        let expected = (lunges * odds(turn, prey)).min(quarry(turn, prey));
        let dead = kill(turn, patch, prey.into(), Cause::Predation, expected, young_at_risk);
        let meal =
            room(turn.state.far.record(patch, species), kind, turn).min(share(dead.energy, KILL_EATEN));
        digest(turn, patch, species, Food::Flesh(prey), meal);
        leave_carrion(turn, prey.into(), dead.energy - meal, meat);
        turn.state.populations[species].tally.kills += u64::from(dead.count);
    }
    let tally = &mut turn.state.populations[species].tally;
    tally.hunts += u64::from(turn.state.far.dice.round(lunges / hunting.lunges as f32));
    let fatal = lunges * hunting.injury * hunting.injury_fatal / hunters.mean.wariness;
    let dead = kill(turn, patch, species, Cause::Injury, fatal, 1.0);
    leave_carrion(turn, species, dead.energy, meat);
}

/// The mean of one lunge's chance over a record of prey.
fn kill_chance(
    turn: &Turn,
    patch: usize,
    hunters: &Record,
    species: usize,
    hunting: &Hunting,
    prey: SpeciesId,
    area: f32,
) -> f32 {
    let (kind, record) = (&turn.book.kinds[usize::from(prey)], turn.state.far.record(patch, prey.into()));
    let young = match turn.book.kinds[species].young_prey.contains(&prey) {
        true => 1.0,
        false => record.young as f32 / record.count.max(1) as f32,
    };
    let vulnerable = young + (1.0 - young) * FRAIL;
    let covered = f32::from(turn.state.far.patches[patch].cover) / 255.0;
    let neighbours = record.count as f32 / area * PI * kind.breeding.crowd_sense * kind.breeding.crowd_sense;
    let odds = crate::rules::hunting::Odds {
        vulnerable,
        covered,
        hunter: hunters.mean,
        prey: record.mean,
        neighbours,
    };
    odds.of_a_kill(hunting, kind, turn.state.weather.growth)
}
