//! Stalking and chasing.

use super::death::Deaths;
use super::lunging::{Conditions, lunge};
use super::plan::{Claims, Deed, Pursuit};
use super::{steering, teamwork};
use crate::senses::Survey;
use crate::settings::Teamwork;
use crate::state::{Chase, Chases, Focus, Individual, Now, Pace, Population, State, Who};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Cause, Event, EventKind, HuntOutcome, Id};
use glam::Vec2;

pub(super) const LUNGE_REACH: f32 = 0.8;
pub(super) const LUNGE_SECONDS: f32 = 0.6;
/// A hunter that has lunged recovers at this share of its speed.
const STUMBLE: f32 = 0.55;
/// Within the first distance of prey that stands, one of a team slows, and it stops short by the second.
const BESIDE: f32 = 2.2;
const AT_ITS_HEELS: f32 = 0.55;
const IN_PLACE: f32 = 0.1;
/// Closing by less than this is no progress.
const PROGRESS: f32 = 0.15;

pub(super) fn plan_pursuit(
    me: &Individual,
    prey: Who,
    offset: Vec2,
    pace: Pace,
    state: &State,
    claims: &mut Claims,
) -> Option<Deed> {
    me.kind.hunting.as_ref()?;
    // A pack runs at a herd to test it, and sprints only at the one that it has picked.
    if pace < if me.kind.teamwork.is_some() { Pace::Sprint } else { Pace::Run } {
        return Some(Deed::new(Activity::Stalk, steering::toward(me, offset, pace)));
    }
    let hunted = &state.populations[prey.species];
    let (id, speed) = (hunted.ids[prey.index], hunted.bodies.speed(prey.index));
    let prey_position = hunted.bodies.position(prey.index);
    // One of a team may be aiming to the side of it.
    let distance = if me.kind.teamwork.is_some() { me.toward(prey_position) } else { offset }.length();
    let joins = !matches!(me.animal.focus, Focus::Quarry(..));
    let begins = joins && Chase::find(&state.chases, id).is_err();
    claims.pursuits.push(Pursuit {
        hunter: me.who(),
        prey,
        prey_id: id,
        prey_position,
        distance,
        begins,
        joins,
    });
    let quarry = Focus::Quarry(hunted.species, id);
    // It aims a little ahead of its prey.
    let lead = hunted.bodies.heading(prey.index) * speed * 2.0 * BEAT as f32;
    let mut course = steering::through(me, offset + lead, pace);
    if speed == 0.0 && distance < BESIDE && me.kind.teamwork.is_some() {
        let to_go = offset.length() - AT_ITS_HEELS;
        // With nowhere left to run, it faces its prey and snaps at it until there is room to lunge.
        if to_go < IN_PLACE {
            return Some(
                Deed::facing(me.now, Activity::Fight, prey_position).lasting(BEAT).focused_on(quarry),
            );
        }
        course = steering::toward(me, offset.clamp_length_max(to_go), Pace::Run);
    }
    course.swerves &= distance > 2.0 * LUNGE_REACH;
    Some(Deed::new(Activity::Chase, course).lasting(BEAT).focused_on(quarry))
}

/// Hunters begin or join chases. Of those in reach of one animal, any with room to lunges, and the rest keep pace.
pub(crate) fn chase(
    now: &Now,
    pursuits: &[Pursuit],
    conditions: &Conditions,
    populations: &mut [Population],
    chases: &mut Chases,
    deaths: &mut Deaths,
    events: &mut Vec<Event>,
) {
    for pursuit @ &Pursuit { hunter, prey, distance, .. } in pursuits {
        let kind = &now.book.kinds[hunter.species];
        let Some(hunting) = &kind.hunting else { continue };
        let Some(number) = join_chase(now, pursuit, populations, &mut chases.running, events) else {
            continue;
        };
        if populations[prey].is_hidden(
            &now.book.kinds[prey.species],
            now.space,
            now.tick,
            pursuit.prey_position,
        ) {
            end(now, chases, number, HuntOutcome::Escaped, events);
            continue;
        }
        let chase = &mut chases.running[number];
        if pursuit.joins {
            chase.hunters = chase.hunters.max(count_pursuers(now, pursuit, conditions.survey, populations));
        }
        if distance > LUNGE_REACH || populations[hunter].dead {
            continue;
        }
        let prey_speed = populations[prey.species].bodies.speed(prey.index);
        let next_lunge = match kind.teamwork {
            Some(_) => teamwork::free_side(now, chase, [hunter, prey], populations)
                .map(|side| &mut chase.sides_free[side]),
            None => Some(&mut chase.next_lunge).filter(|next| now.tick >= **next),
        };
        let hunters = &mut populations[hunter.species];
        let (block, lane) = hunters.bodies.at_mut(hunter.index);
        let Some(next_lunge) = next_lunge else {
            // One of a team is free to work round prey that stands.
            if prey_speed > 0.0 || kind.teamwork.is_none() {
                block.speed[lane] = block.speed[lane].min(prey_speed * 0.9);
            }
            continue;
        };
        block.speed[lane] *= STUMBLE;
        hunters.animals[hunter.index].activity = Activity::Lunge;
        hunters.think_in[hunter.index] = ((seconds(LUNGE_SECONDS) - 1) / BEAT) as u8;
        *next_lunge = now.tick + seconds(hunting.lunge_seconds);
        chase.lunges += 1;
        let kills = match &kind.teamwork {
            Some(rules) => teamwork::attack(
                now,
                (hunting, rules),
                chase,
                [hunter, prey],
                conditions,
                populations,
                events,
            ),
            None => {
                (chase.closest, chase.last_progress) = (hunting.chase_distance, chase.next_lunge);
                lunge(now, hunting, [hunter, prey], (1.0, 1.0), conditions, populations, events)
            }
        };
        if kills {
            populations[hunter.species].tally.kills += 1;
            end(now, chases, number, HuntOutcome::Kill, events);
            deaths.add(populations, prey, Cause::Predation, Some(hunter));
        } else if chase.lunges >= hunting.lunges {
            end(now, chases, number, HuntOutcome::Escaped, events);
        }
    }
}

/// How many of a hunter's species are chasing its prey, itself included.
fn count_pursuers(now: &Now, pursuit: &Pursuit, survey: &Survey, populations: &[Population]) -> u32 {
    /// Nobody who is still in a chase has fallen further behind than this.
    const STRAGGLING: f32 = 8.0;
    let (species, mut count) = (pursuit.hunter.species, 0);
    let kind = &now.book.kinds[species];
    let reach = kind.hunting.as_ref().map_or(0.0, |hunting| hunting.chase_distance) + STRAGGLING;
    survey.species[species].grid.for_each_near(
        now.space,
        pursuit.prey_position,
        reach.max(pursuit.distance + 0.1),
        |near| {
            let other = populations[species].animals.summary(near.index);
            count += u32::from(other.is_in_a_chase && other.target == pursuit.prey_id);
        },
    );
    count
}

/// Gives the index of the prey's chase, unless that has ended in this beat.
fn join_chase(
    now: &Now,
    &Pursuit { hunter, prey, prey_id, prey_position, distance, begins, .. }: &Pursuit,
    populations: &mut [Population],
    chases: &mut Vec<Chase>,
    events: &mut Vec<Event>,
) -> Option<usize> {
    let number = match Chase::find(chases, prey_id) {
        Ok(number) => number,
        Err(_) if !begins || populations[prey].dead => return None,
        Err(number) => {
            let hunters = &mut populations[hunter.species];
            let chase = Chase {
                prey: prey_id,
                prey_position,
                begun_by: hunters.ids[hunter.index],
                hunter_species: hunters.species,
                lunges: 0,
                next_lunge: now.tick,
                closest: distance,
                last_progress: now.tick,
                beats: 0,
                hunters: 1,
                bites: 0,
                sides_free: [now.tick; 3],
            };
            chases.insert(number, chase);
            hunters.tally.hunts += 1;
            events.push(hunters.event(hunter.index, now, EventKind::HuntBegan { prey: prey_id }));
            number
        }
    };
    let chase = &mut chases[number];
    chase.prey_position = prey_position;
    if distance < chase.closest - PROGRESS && !teamwork::looks_hopeless(now, [hunter, prey], populations) {
        (chase.closest, chase.last_progress) = (distance, now.tick);
    }
    Some(number)
}

fn end(now: &Now, chases: &mut Chases, number: usize, outcome: HuntOutcome, events: &mut Vec<Event>) {
    let chase = chases.running.remove(number);
    events.push(ending(now, &chase, outcome));
    chases.ended.push(chase);
}

fn ending(now: &Now, chase: &Chase, outcome: HuntOutcome) -> Event {
    Event {
        tick: now.tick as u64,
        id: chase.begun_by,
        species: chase.hunter_species,
        position: chase.prey_position,
        kind: EventKind::HuntEnded { prey: chase.prey, outcome, lunges: chase.lunges },
    }
}

/// Ends the chase of an animal that has gone for another reason.
pub(crate) fn call_off_chase(now: &Now, chases: &mut Chases, prey: Id, events: &mut Vec<Event>) {
    if let Ok(number) = Chase::find(chases, prey) {
        end(now, chases, number, HuntOutcome::Abandoned, events);
    }
}

/// Hunters give up when they stop gaining, and a team also when it has run as long as it can.
pub(crate) fn end_stalled_chases(now: &Now, chases: &mut Chases, events: &mut Vec<Event>) {
    let is_stalled = |chase: &mut Chase| {
        let kind = &now.book.kinds[usize::from(chase.hunter_species)];
        let patience = kind.hunting.as_ref().map_or(0, |hunting| seconds(hunting.patience_seconds));
        let is_spent = |team: &Teamwork| i64::from(chase.beats) * BEAT >= seconds(team.endurance_seconds);
        let is_stalled =
            now.tick - chase.last_progress > patience || kind.teamwork.as_ref().is_some_and(is_spent);
        chase.beats += u32::from(!is_stalled);
        is_stalled
    };
    for chase in chases.running.extract_if(.., is_stalled) {
        events.push(ending(now, &chase, HuntOutcome::Abandoned));
        chases.ended.push(chase);
    }
}

/// A hunter whose chase is over must rest.
pub(crate) fn tire(now: &Now, chases: &[Chase], populations: &mut [Population]) {
    let batches = populations.iter_mut().filter_map(|population| {
        let rest = seconds(now.kind_of(population).hunting.as_ref()?.rest_seconds);
        Some(population.batches().map(move |batch| (rest, batch)))
    });
    now.workers.each(batches.flatten(), |(rest, mut batch)| {
        batch.change_those(
            |hunter| hunter.is_in_a_chase && Chase::find(chases, hunter.target).is_err(),
            |hunter| (hunter.focus, hunter.tired_until) = (Focus::Nothing, now.tick + rest),
        );
    });
}
