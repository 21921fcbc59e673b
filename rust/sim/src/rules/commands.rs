//! What a host's commands do. They come at the start of any tick, not only of a beat.

use super::{Turn, Who, breeding, feeding, life, packs, steering, survey};
use crate::energy::share;
use crate::mind::Pace;
use crate::random::Dice;
use crate::state::{Animal, Carcass, Focus};
use crate::time::{BEAT, months, seconds};
use crate::{Activity, Cause, EventKind, Id, Motive, Sex, Traits};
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
    let mut populations = turn.state.populations.iter().enumerate();
    let Some(who) = populations.find_map(|(species, all)| Some(Who { species, index: all.find(id)? })) else {
        return;
    };
    prepare(turn);
    life::die(turn, who, Cause::Removed, None);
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
    let born = now - months(kind.life.mature_months.max(kind.life.grown_months)) - 1;
    for member in 0..count as usize {
        let traits = breeding::inherit(kind, Traits::NORMAL, Traits::NORMAL, dice);
        let mut animal = Animal::new(kind, Sex::ALL[member % 2], traits, group, born, now);
        animal.reserve = share(animal.sated, RELEASED_HUNGER);
        turn.state.ledger.founded += i128::from(animal.energy());
        let who = Who { species, index: turn.state.populations[species].len() };
        let position = terrain.footing(at + dice.within(0.8 * (member as f32).sqrt()));
        turn.state.admit(species, animal, position, dice.direction());
        turn.population(who).tally.released += 1;
        turn.report(who, EventKind::Released);
    }
}

/// The rules expect the working memory of a beat.
fn prepare(turn: &mut Turn) {
    survey::map_everyone(turn);
    for (survey, population) in turn.scratch.surveys.iter_mut().zip(&turn.state.populations) {
        survey.seats.clear();
        survey.seats.resize(population.len(), None);
    }
}

/// Deaths and births take effect, as at the end of a beat.
fn settle(turn: &mut Turn) {
    life::remove_the_dead(turn);
    breeding::admit_the_newborn(turn);
}
