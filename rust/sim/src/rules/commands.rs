//! What a host's commands do. They come at the start of any tick, not only of a beat.

use super::{Turn, Who, breeding, feeding, life, packs, steering, survey};
use crate::energy::share;
use crate::mind::Pace;
use crate::random::Dice;
use crate::settings::Species;
use crate::state::{Animal, Carcass, Focus};
use crate::time::{BEAT, Tick, months, seconds};
use crate::{Activity, Cause, EventKind, Id, Motive, Placement, Sex, SpeciesId, Traits};
use glam::Vec2;

/// A scared animal runs for at most this long before it looks round.
const FRIGHT_SECONDS: f32 = 3.0;
const RELEASED_HUNGER: f32 = 0.9;

pub(crate) fn scare(turn: &mut Turn, at: Vec2, radius: f32) {
    prepare(turn);
    let space = turn.book.terrain.space;
    for species in 0..turn.state.populations.len() {
        let mut scared = Vec::new();
        let grid = &turn.scratch.surveys[species].animals;
        grid.for_each_near(space, space.contain(at), radius, |near| scared.push(near.index));
        scared.sort_unstable();
        for index in scared {
            bolt(turn, Who { species, index }, at);
        }
    }
    settle(turn);
}

fn bolt(turn: &mut Turn, who: Who, from: Vec2) {
    let (space, position) = (turn.book.terrain.space, turn.position(who));
    let away = space.offset(from, position).normalize_or(turn.population(who).bodies.heading(who.index));
    let course = steering::along(turn, who, space.turn_from_edge(position, away, true), Pace::Run);
    feeding::leave_meal(turn, who, false);
    let animal = turn.animal(who);
    (animal.activity, animal.motive, animal.focus) = (Activity::Flee, Motive::Fear, Focus::Nothing);
    // A host may scare it without pause, and it must still age and starve.
    if life::live(turn, who) {
        let bodies = &mut turn.population(who).bodies;
        bodies.steer(who.index, course);
        bodies.think_in(who.index, (seconds(FRIGHT_SECONDS) / BEAT) as u8);
    }
}

pub(crate) fn remove(turn: &mut Turn, id: Id) {
    let Some((species, index)) = turn.state.locate(id) else { return };
    prepare(turn);
    life::die(turn, Who { species, index }, Cause::Removed, None);
    settle(turn);
    if let Some(index) = Carcass::find(&turn.state.carcasses, id) {
        let body = turn.state.carcasses.remove(index);
        turn.state.ledger.lose(body.meat);
    }
}

pub(crate) fn release(turn: &mut Turn, species: usize, at: Vec2, count: u32) {
    let (now, kind, terrain) = (turn.now, &turn.book.kinds[species], &turn.book.terrain);
    let group = turn.state.new_group();
    let dice = &mut Dice::new(turn.state.seed, &format!("release/{species}/{group}"));
    packs::ensure_pack(turn, species, group, terrain.footing(at));
    let born = now - young_adults_age(kind);
    for member in 0..count as usize {
        let traits = breeding::inherit(kind, Traits::NORMAL, Traits::NORMAL, dice);
        let mut animal = Animal::new(kind, Sex::ALL[member % 2], traits, group, born, now);
        animal.reserve = share(animal.sated, RELEASED_HUNGER);
        let position = terrain.footing(at + dice.within(0.8 * (member as f32).sqrt()));
        let_in(turn, species, animal, position, dice.direction());
    }
}

pub(crate) fn place(turn: &mut Turn, placement: &Placement) {
    let species = usize::from(placement.species);
    let (now, kind, terrain) = (turn.now, &turn.book.kinds[species], &turn.book.terrain);
    let population = &turn.state.populations[species];
    let joined = placement.joins.and_then(|id| population.find(id)).map(|index| &population.animals[index]);
    let joins_a_female = joined.is_some_and(|other| other.sex == Sex::Female);
    let group = joined.map(|other| other.group).unwrap_or_else(|| turn.state.new_group());
    let born = now - placement.age_months.map_or(young_adults_age(kind), months);
    let mut animal = Animal::new(kind, placement.sex, Traits::NORMAL, group, born, now);
    animal.mother = placement.joins.filter(|_| joins_a_female && animal.is_young());
    animal.reserve = share(animal.sated, placement.hunger);
    animal.drank -=
        kind.drinking.as_ref().map_or(0, |drinking| months(drinking.every_months * placement.thirst));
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
    packs::ensure_pack(turn, species, group, position);
    let_in(turn, species, animal, position, placement.heading.normalize_or(Vec2::X));
}

pub(crate) fn lay_carcass(turn: &mut Turn, species: SpeciesId, at: Vec2) {
    let (now, kind) = (turn.now, &turn.book.kinds[usize::from(species)]);
    let body = Animal::new(kind, Sex::Female, Traits::NORMAL, 0, now - young_adults_age(kind), now);
    let meat = body.flesh + share(body.sated, RELEASED_HUNGER);
    turn.state.ledger.founded += i128::from(meat);
    turn.state.last_animal += 1;
    turn.state.carcasses.push(Carcass {
        id: turn.state.last_animal,
        species,
        sex: body.sex,
        position: turn.book.terrain.footing(at),
        heading: Vec2::X,
        growth: 1.0,
        cause: Cause::OldAge,
        died: now,
        claimed_by: None,
        meat,
        whole: meat,
    });
}

fn young_adults_age(kind: &Species) -> Tick {
    months(kind.life.mature_months.max(kind.life.grown_months)) + 1
}

fn let_in(turn: &mut Turn, species: usize, animal: Animal, position: Vec2, heading: Vec2) {
    turn.state.ledger.founded += i128::from(animal.energy());
    let who = Who { species, index: turn.state.populations[species].len() };
    turn.state.admit(species, animal, position, heading);
    turn.population(who).tally.released += 1;
    turn.report(who, EventKind::Released);
}

/// The rules expect the working memory of a beat.
fn prepare(turn: &mut Turn) {
    survey::map_everyone(turn);
    turn.scratch.clear_seats(&turn.state.populations);
}

/// Deaths and births take effect, as at the end of a beat.
fn settle(turn: &mut Turn) {
    life::remove_the_dead(turn);
    breeding::admit_the_newborn(turn);
}
