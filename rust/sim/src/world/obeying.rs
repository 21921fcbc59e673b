//! What a host's commands do. They come at the start of any tick, not only of a beat.

use super::{Command, Placement, World, split, tick};
use crate::coarse::shepherding;
use crate::state::{
    Animal, Carcass, Focus, Individual, Kind, Now, Pace, Pack, Population, Rulebook, State, Traits, locate,
};
use crate::systems::death::Deaths;
use crate::systems::{feeding, steering};
use crate::units::chance::{Chance, Purpose};
use crate::units::energy::share;
use crate::units::time::{BEAT, Tick, seconds};
use crate::units::{Activity, Cause, Event, EventKind, Id, Motive, Sex, SpeciesId, Workers};
use glam::Vec2;

const RELEASE: Purpose = Purpose::named("release");
/// A scared animal runs for at most this long before it looks round.
const FRIGHT_SECONDS: f32 = 3.0;
const RELEASED_HUNGER: f32 = 0.9;

impl World {
    /// Carries out the commands of the tick that has just begun. Each was rehearsed when it entered the log.
    pub(super) fn obey(&mut self) {
        let Self { state, book, journal, events, .. } = self;
        let tick = state.tick as u64;
        for entry in split(split(&journal.log, tick).0, tick - 1).1 {
            let now = &Now::new(state, book, &Workers::ONE);
            match entry.command {
                Command::Set(ref changes) => set(changes, state, book),
                Command::Scare { at, radius } => scare(now, at, radius, &mut state.populations, events),
                Command::Remove { id } => remove(now, id, state, events),
                Command::Release { species, at, count } => {
                    release(now, species.into(), at, count, state, events)
                }
                Command::Shepherd { id } => {
                    shepherding::shepherd(now, id, &state.populations, &mut state.far)
                }
                Command::LetGo { id } => shepherding::let_go(id, &mut state.far.lines),
                Command::Place(ref placement) => place(now, placement, state, events),
                Command::LayCarcass { species, at } => lay_carcass(now, species, at, state),
            }
        }
    }
}

fn set(changes: &[(String, String)], state: &mut State, book: &mut Rulebook) {
    let Ok(settings) = state.settings.changed_mid_life(changes) else { return };
    *book = Rulebook::new(&settings, state.seed);
    let keeps_brain = book.needs_a_brain() && settings.brain == state.settings.brain;
    let kept = state.brain.take().filter(|_| keeps_brain);
    (state.brain, state.settings) = (kept.or_else(|| book.brain()), settings);
}

fn scare(now: &Now, at: Vec2, radius: f32, populations: &mut [Population], events: &mut Vec<Event>) {
    for population in populations {
        for index in 0..population.len() {
            let away = now.space.offset(at, population.bodies.position(index));
            if away.length_squared() <= radius * radius {
                bolt(now, population, index, away.normalize_or(population.bodies.heading(index)), events);
            }
        }
    }
}

fn bolt(now: &Now, population: &mut Population, index: usize, away: Vec2, events: &mut Vec<Event>) {
    let scared = Individual::new(now, population, index);
    let course = steering::along(&scared, now.space.turn_from_edge(scared.position, away, true), Pace::Run);
    population.pay_upkeep(index, now);
    feeding::leave_meal(now, population, index, false, events);
    let animal = &mut population.animals[index];
    (animal.activity, animal.motive, animal.focus) = (Activity::Flee, Motive::Fear, Focus::Nothing);
    population.force(index, course, (seconds(FRIGHT_SECONDS) / BEAT) as u8);
}

fn remove(now: &Now, id: Id, state: &mut State, events: &mut Vec<Event>) {
    let (Some(who), mut deaths) = (locate(&state.populations, id), Deaths::default()) else { return };
    deaths.add(&mut state.populations, who, Cause::Removed, None);
    tick::lay_to_rest(now, &mut deaths, state, events);
}

fn release(now: &Now, species: usize, at: Vec2, count: u32, state: &mut State, events: &mut Vec<Event>) {
    let (kind, group) = (&now.book.kinds[species], new_group(now, species, at, state));
    let (dice, born) = (&mut now.dice(RELEASE, group), now.tick - young_adults_age(kind));
    for member in 0..count as usize {
        let traits = Traits::NORMAL.inherit(Traits::NORMAL, kind, dice);
        let mut animal = Animal::new(kind, Sex::ALL[member % 2], traits, group, born, now.tick);
        animal.reserve = share(animal.sated, RELEASED_HUNGER);
        let position = now.terrain.footing(at + dice.within(0.8 * (member as f32).sqrt()));
        events.push(let_in(now, species, animal, position, dice.direction(), state));
    }
}

fn place(now: &Now, placement: &Placement, state: &mut State, events: &mut Vec<Event>) {
    let species = usize::from(placement.species);
    let (kind, terrain) = (&now.book.kinds[species], now.terrain);
    let population = &state.populations[species];
    let joined = placement.joins.and_then(|id| population.find(id)).map(|index| &population.animals[index]);
    let joins_a_female = joined.is_some_and(|other| other.sex == Sex::Female);
    let group =
        joined.map(|other| other.group).unwrap_or_else(|| new_group(now, species, placement.at, state));
    let born = now.tick - placement.age_months.map_or(young_adults_age(kind), |age| kind.tempo.months(age));
    let mut animal = Animal::new(kind, placement.sex, Traits::NORMAL, group, born, now.tick);
    animal.mother = placement.joins.filter(|_| joins_a_female && animal.is_young());
    animal.reserve = share(animal.sated, placement.hunger);
    animal.drank -= kind
        .drinking
        .as_ref()
        .map_or(0, |drinking| kind.tempo.months(drinking.every_months * placement.thirst));
    if kind.sleeping.is_some() {
        animal.weariness = placement.weariness;
    }
    if kind.wayfinding.is_some() {
        animal.recall.food = placement.remembers_food.map(|food| terrain.footing(food));
        animal.recall.water = placement.remembers_water.and_then(|water| {
            let (pond, _) = terrain.nearest_pond(terrain.space.contain(water), terrain.space.size)?;
            Some(terrain.footing(pond.bank(terrain.space.offset(pond.centre, placement.at), 0.0)))
        });
    }
    let position = terrain.footing(placement.at);
    events.push(let_in(now, species, animal, position, placement.heading.normalize_or(Vec2::X), state));
}

fn lay_carcass(now: &Now, species: SpeciesId, at: Vec2, state: &mut State) {
    let kind = &now.book.kinds[usize::from(species)];
    let body = Animal::new(kind, Sex::Female, Traits::NORMAL, 0, now.tick - young_adults_age(kind), now.tick);
    let meat = body.flesh + share(body.sated, RELEASED_HUNGER);
    state.ledger.founded += i128::from(meat);
    state.carcasses.push(Carcass {
        id: state.counters.new_animal(),
        species,
        sex: body.sex,
        position: now.terrain.footing(at),
        heading: Vec2::X,
        growth: 1.0,
        cause: Cause::OldAge,
        died: now.tick,
        claimed_by: None,
        meat,
        whole: meat,
    });
}

fn young_adults_age(kind: &Kind) -> Tick {
    kind.tempo.months(kind.life.mature_months.max(kind.life.grown_months)) + 1
}

/// A herd, or a pack with no territory.
fn new_group(now: &Now, species: usize, at: Vec2, state: &mut State) -> Id {
    let group = state.counters.new_group();
    if now.book.kinds[species].pack.is_some() {
        state.populations[species].packs.push(Pack::homeless(group, now.terrain.footing(at)));
    }
    group
}

fn let_in(
    now: &Now,
    species: usize,
    animal: Animal,
    position: Vec2,
    heading: Vec2,
    state: &mut State,
) -> Event {
    state.ledger.founded += i128::from(animal.energy());
    let population = &mut state.populations[species];
    let index = population.admit(&mut state.counters, animal, position, heading);
    population.tally.released += 1;
    population.event(index, now, EventKind::Released)
}
