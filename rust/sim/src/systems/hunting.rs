//! Stalking, chasing and lunging.

use super::death::Deaths;
use super::plan::{Claims, Deed, Pursuit};
use super::{selection, steering};
use crate::senses::Survey;
use crate::settings::{Hunting, Species};
use crate::state::{
    Chase, Focus, Individual, Now, Pace, Pasture, Population, State, Traits, Weather, Who, Wound,
};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Cause, Event, EventKind, HuntOutcome, Id};
use glam::Vec2;

const LUNGE: Purpose = Purpose::named("lunge");
const LUNGE_REACH: f32 = 0.8;
const LUNGE_SECONDS: f32 = 0.6;
/// A hunter that has lunged recovers at this share of its speed.
const STUMBLE: f32 = 0.55;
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
    if pace < Pace::Run {
        return Some(Deed::new(Activity::Stalk, steering::toward(me, offset, pace)));
    }
    let (hunted, distance) = (&state.populations[prey.species], offset.length());
    let (id, speed) = (hunted.ids[prey.index], hunted.bodies.speed(prey.index));
    let prey_position = hunted.bodies.position(prey.index);
    let begins = !matches!(me.animal.focus, Focus::Quarry(..)) && Chase::find(&state.chases, id).is_err();
    claims.pursuits.push(Pursuit { hunter: me.who(), prey, prey_id: id, prey_position, distance, begins });
    // It aims a little ahead of its prey.
    let lead = hunted.bodies.heading(prey.index) * speed * 2.0 * BEAT as f32;
    let mut course = steering::through(me, offset + lead, pace);
    course.swerves &= distance > 2.0 * LUNGE_REACH;
    Some(Deed::new(Activity::Chase, course).lasting(BEAT).focused_on(Focus::Quarry(hunted.species, id)))
}

/// What a lunge depends on besides the two animals.
pub(crate) struct Conditions<'a> {
    pub survey: &'a Survey,
    pub pasture: &'a Pasture,
    pub weather: &'a Weather,
}

/// Hunters begin or join chases. Of those in reach of one animal, the first lunges and the rest keep pace.
pub(crate) fn chase(
    now: &Now,
    pursuits: &[Pursuit],
    conditions: &Conditions,
    populations: &mut [Population],
    chases: &mut Vec<Chase>,
    deaths: &mut Deaths,
    events: &mut Vec<Event>,
) {
    for pursuit @ &Pursuit { hunter, prey, distance, .. } in pursuits {
        let Some(hunting) = &now.book.kinds[hunter.species].hunting else { continue };
        let Some(number) = join_chase(now, pursuit, populations, chases, events) else { continue };
        if distance > LUNGE_REACH || populations[hunter].dead {
            continue;
        }
        let (chase, prey_speed) = (&mut chases[number], populations[prey.species].bodies.speed(prey.index));
        let hunters = &mut populations[hunter.species];
        let (block, lane) = hunters.bodies.at_mut(hunter.index);
        if now.tick < chase.next_lunge {
            block.speed[lane] = block.speed[lane].min(prey_speed * 0.9);
            continue;
        }
        block.speed[lane] *= STUMBLE;
        hunters.animals[hunter.index].activity = Activity::Lunge;
        hunters.think_in[hunter.index] = ((seconds(LUNGE_SECONDS) - 1) / BEAT) as u8;
        chase.lunges += 1;
        chase.next_lunge = now.tick + seconds(hunting.lunge_seconds);
        (chase.closest, chase.last_progress) = (hunting.chase_distance, chase.next_lunge);
        if strike(now, hunting, [hunter, prey], conditions, populations, events) {
            events.push(ending(now, chases.remove(number), HuntOutcome::Kill));
            deaths.add(populations, prey, Cause::Predation, Some(hunter));
        } else if chase.lunges >= hunting.lunges {
            events.push(ending(now, chases.remove(number), HuntOutcome::Escaped));
        }
    }
}

/// Gives the index of the prey's chase, unless that has ended in this beat.
fn join_chase(
    now: &Now,
    &Pursuit { hunter, prey, prey_id, prey_position, distance, begins }: &Pursuit,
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
            };
            chases.insert(number, chase);
            hunters.tally.hunts += 1;
            events.push(hunters.event(hunter.index, now, EventKind::HuntBegan { prey: prey_id }));
            number
        }
    };
    let chase = &mut chases[number];
    chase.prey_position = prey_position;
    if distance < chase.closest - PROGRESS {
        (chase.closest, chase.last_progress) = (distance, now.tick);
    }
    Some(number)
}

/// One lunge, which may wound the hunter. Gives whether it kills.
pub(crate) fn strike(
    now: &Now,
    hunting: &Hunting,
    [hunter, prey]: [Who; 2],
    &Conditions { survey, pasture, weather }: &Conditions,
    populations: &mut [Population],
    events: &mut Vec<Event>,
) -> bool {
    let prey = Individual::new(now, &populations[prey.species], prey.index);
    let hides = prey.kind.fleeing.as_ref().is_some_and(|fleeing| fleeing.hiding_places > 0.0);
    let odds = Odds {
        vulnerable: f32::from(is_vulnerable(&prey)),
        covered: f32::from(pasture.is_shaded(now.terrain, now.terrain.tile_at(prey.position))),
        hunter: populations[hunter].traits,
        prey: prey.animal.traits,
        neighbours: if hides { survey.crowd_round(&prey) } else { 1.0 },
    };
    let edge =
        selection::edge(&now.book.kinds[hunter.species], odds.hunter) / selection::edge(prey.kind, odds.prey);
    let chance = odds.of_a_kill(hunting, prey.kind, weather.growth) * edge;
    let hunters = &mut populations[hunter.species];
    let dice = &mut now.dice(LUNGE, hunters.ids[hunter.index]);
    let kills = dice.chance(chance);
    if dice.chance(hunting.injury / odds.hunter.wariness) {
        let ends = now.tick
            + now.tempo.months(dice.between(hunting.injury_least_months, hunting.injury_most_months));
        hunters.wound(
            hunter.index,
            Wound { ends, fatal: dice.chance(hunting.injury_fatal).then_some(Cause::Injury) },
        );
        events.push(hunters.event(hunter.index, now, EventKind::Injured));
    }
    hunters.tally.kills += u64::from(kills);
    kills
}

/// Young, old or weak, in the eyes of any species that hunts it.
pub(super) fn is_vulnerable(prey: &Individual) -> bool {
    let hunters = prey.now.book.kinds.iter().filter(|kind| kind.prey.contains(&prey.population.species));
    let mut huntings = hunters.filter_map(|kind| kind.hunting.as_ref());
    prey.animal.is_frail(prey.kind, prey.now.tick)
        || huntings.any(|hunting| prey.animal.hunger(prey.now.tick) < hunting.weak_below_hunger)
}

/// What decides a lunge, for one animal or on average over many.
pub(crate) struct Odds {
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

fn ending(now: &Now, chase: Chase, outcome: HuntOutcome) -> Event {
    Event {
        tick: now.tick as u64,
        id: chase.begun_by,
        species: chase.hunter_species,
        position: chase.prey_position,
        kind: EventKind::HuntEnded { prey: chase.prey, outcome, lunges: chase.lunges },
    }
}

/// Ends the chase of an animal that has gone for another reason.
pub(crate) fn call_off_chase(now: &Now, chases: &mut Vec<Chase>, prey: Id, events: &mut Vec<Event>) {
    if let Ok(number) = Chase::find(chases, prey) {
        events.push(ending(now, chases.remove(number), HuntOutcome::Abandoned));
    }
}

pub(crate) fn end_stalled_chases(now: &Now, chases: &mut Vec<Chase>, events: &mut Vec<Event>) {
    let is_stalled = |chase: &mut Chase| {
        let hunting = now.book.kinds[usize::from(chase.hunter_species)].hunting.as_ref();
        now.tick - chase.last_progress > hunting.map_or(0, |hunting| seconds(hunting.patience_seconds))
    };
    events.extend(chases.extract_if(.., is_stalled).map(|chase| ending(now, chase, HuntOutcome::Abandoned)));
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
