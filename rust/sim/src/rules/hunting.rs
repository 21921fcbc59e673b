//! Stalking, chasing and lunging.

use super::steering::{self, Deed};
use super::{Turn, Who, life};
use crate::mind::Pace;
use crate::settings::{Hunting, Species};
use crate::state::{Chase, Focus, Wound};
use crate::time::{BEAT, months, seconds};
use crate::{Activity, Cause, Event, EventKind, HuntOutcome, Id, SpeciesId, Traits};
use glam::Vec2;

const LUNGE_REACH: f32 = 0.8;
const LUNGE_SECONDS: f32 = 0.6;
/// A hunter that has lunged recovers at this share of its speed.
const STUMBLE: f32 = 0.55;
/// Closing by less than this is no progress.
const PROGRESS: f32 = 0.15;

pub(super) fn pursue(turn: &mut Turn, hunter: Who, prey: Who, offset: Vec2, pace: Pace) -> Option<Deed> {
    let hunting = turn.book.kinds[hunter.species].hunting.as_ref()?;
    if pace < Pace::Run {
        return Some(Deed {
            activity: Activity::Stalk,
            course: steering::toward(turn, hunter, offset, pace),
            lasts: None,
        });
    }
    let distance = offset.length();
    let number = join_chase(turn, hunter, prey, distance);
    let prey_bodies = &turn.state.populations[prey.species].bodies;
    let (prey_heading, prey_speed) = (prey_bodies.heading(prey.index), prey_bodies.speed(prey.index));
    // It aims a little ahead of its prey.
    let lead = prey_heading * prey_speed * 2.0 * BEAT as f32;
    let mut course = steering::through(turn, hunter, offset + lead, pace);
    course.swerves &= distance > 2.0 * LUNGE_REACH;
    if distance > LUNGE_REACH {
        return Some(Deed { activity: Activity::Chase, course, lasts: Some(BEAT) });
    }
    if turn.now < turn.state.chases[number].next_lunge {
        course.speed = course.speed.min(prey_speed * 0.9);
        return Some(Deed { activity: Activity::Chase, course, lasts: Some(BEAT) });
    }
    lunge(turn, hunting, hunter, prey, number);
    course.speed *= STUMBLE;
    Some(Deed { activity: Activity::Lunge, course, lasts: Some(seconds(LUNGE_SECONDS)) })
}

/// Gives the index of this prey's chase, begun now if there was none.
fn join_chase(turn: &mut Turn, hunter: Who, prey: Who, distance: f32) -> usize {
    let (now, prey_id, prey_position) = (turn.now, turn.id(prey), turn.position(prey));
    turn.animal(hunter).focus = Focus::Quarry(prey.species as SpeciesId, prey_id);
    let number = turn.state.chase_index(prey_id).unwrap_or_else(|number| {
        let chase = Chase {
            prey: prey_id,
            prey_position,
            begun_by: turn.id(hunter),
            hunter_species: hunter.species as SpeciesId,
            lunges: 0,
            next_lunge: now,
            closest: distance,
            last_progress: now,
        };
        turn.state.chases.insert(number, chase);
        turn.population(hunter).tally.hunts += 1;
        turn.report(hunter, EventKind::HuntBegan { prey: prey_id });
        number
    });
    let chase = &mut turn.state.chases[number];
    chase.prey_position = prey_position;
    if distance < chase.closest - PROGRESS {
        (chase.closest, chase.last_progress) = (distance, now);
    }
    number
}

fn lunge(turn: &mut Turn, hunting: &Hunting, hunter: Who, prey: Who, number: usize) {
    let now = turn.now;
    let chase = &mut turn.state.chases[number];
    chase.lunges += 1;
    chase.next_lunge = now + seconds(hunting.lunge_seconds);
    (chase.closest, chase.last_progress) = (hunting.chase_distance, chase.next_lunge);
    let was_last = chase.lunges >= hunting.lunges;

    if strike(turn, hunting, hunter, prey) {
        end_chase(turn, number, HuntOutcome::Kill);
        life::die(turn, prey, Cause::Predation, Some(hunter));
    } else if was_last {
        end_chase(turn, number, HuntOutcome::Escaped);
    }
}

/// One lunge, which may wound the hunter. Gives whether it kills.
pub(super) fn strike(turn: &mut Turn, hunting: &Hunting, hunter: Who, prey: Who) -> bool {
    let (terrain, now) = (&turn.book.terrain, turn.now);
    let odds = Odds {
        vulnerable: f32::from(life::is_vulnerable(turn, prey)),
        covered: f32::from(turn.state.pasture.is_shaded(terrain, terrain.tile_at(turn.position(prey)))),
        hunter: turn.animal(hunter).traits,
        prey: turn.animal(prey).traits,
        neighbours: turn.crowd_round(prey),
    };
    let chance = odds.of_a_kill(hunting, &turn.book.kinds[prey.species], turn.state.weather.growth);
    let dice = &mut turn.population(hunter).combat_dice;
    let kills = dice.chance(chance);
    if dice.chance(hunting.injury / odds.hunter.wariness) {
        let ends = now + months(dice.between(hunting.injury_least_months, hunting.injury_most_months));
        let fatal = dice.chance(hunting.injury_fatal).then_some(Cause::Injury);
        turn.animal(hunter).suffer(Wound { ends, fatal });
        turn.report(hunter, EventKind::Injured);
    }
    turn.population(hunter).tally.kills += u64::from(kills);
    kills
}

/// What decides a lunge, for one animal or on average over many.
pub(super) struct Odds {
    /// The chances that the prey is young, old or weak, and that it is under trees.
    pub vulnerable: f32,
    pub covered: f32,
    pub hunter: Traits,
    pub prey: Traits,
    /// The prey's own kind near by, which want the same hiding places.
    pub neighbours: f32,
}

impl Odds {
    pub fn of_a_kill(&self, hunting: &Hunting, prey: &Species, weather: f32) -> f32 {
        let mix = |chance: f32, if_so: f32, if_not: f32| chance * if_so + (1.0 - chance) * if_not;
        let condition = mix(self.vulnerable, hunting.vulnerable_factor, hunting.healthy_factor);
        let cover = mix(self.covered, hunting.cover_factor, 1.0);
        let advantage = self.hunter.speed / (self.prey.speed * self.prey.wariness);
        let hardship = 1.0 + hunting.hard_year_factor * (1.0 - weather).max(0.0);
        let (crowd, places) =
            (self.neighbours.max(1.0), prey.fleeing.as_ref().map_or(0.0, |fleeing| fleeing.hiding_places));
        let ease = crowd * crowd / (crowd * crowd + places * places) / prey.body.toughness;
        (1.0 - hunting.escape) * condition * cover * advantage * hardship * ease
    }
}

fn end_chase(turn: &mut Turn, number: usize, outcome: HuntOutcome) {
    let chase = turn.state.chases.remove(number);
    turn.events.push(Event {
        tick: turn.now as u64,
        id: chase.begun_by,
        species: chase.hunter_species,
        position: chase.prey_position,
        kind: EventKind::HuntEnded { prey: chase.prey, outcome, lunges: chase.lunges },
    });
}

/// Ends the chase of an animal that died of something else.
pub(super) fn call_off_chase(turn: &mut Turn, prey: Id) {
    if let Ok(number) = turn.state.chase_index(prey) {
        end_chase(turn, number, HuntOutcome::Abandoned);
    }
}

/// A hunter whose chase is over must rest.
pub(super) fn review_chase(turn: &mut Turn, hunter: Who, prey: Id) {
    if turn.state.chase_index(prey).is_ok() {
        return;
    }
    let rest =
        turn.book.kinds[hunter.species].hunting.as_ref().map_or(0, |hunting| seconds(hunting.rest_seconds));
    let until = turn.now + rest;
    let animal = turn.animal(hunter);
    (animal.focus, animal.tired_until) = (Focus::Nothing, until);
}

pub(super) fn end_stalled_chases(turn: &mut Turn) {
    for number in (0..turn.state.chases.len()).rev() {
        let chase = &turn.state.chases[number];
        let hunting = turn.book.kinds[usize::from(chase.hunter_species)].hunting.as_ref();
        if turn.now - chase.last_progress > hunting.map_or(0, |hunting| seconds(hunting.patience_seconds)) {
            end_chase(turn, number, HuntOutcome::Abandoned);
        }
    }
}
