//! Individuals become distant, and then a count. No head and no energy is lost on the way.

use super::Lamp;
use super::rim::Rim;
use crate::rulebook::Rulebook;
use crate::rules::{Turn, Who, feeding, hunting, life, packs};
use crate::state::{Course, Focus, Record, State};
use crate::{Activity, Motive};

/// Gathers a patch's grass from its tiles. Its animals follow in [`sort_animals`].
pub(super) fn fold_land(state: &mut State, book: &Rulebook, patch: usize) {
    let (corner, size) = state.far.bounds(patch, book.terrain.space.size);
    state.pasture.gather(&book.terrain, corner, size, &mut state.far.patches[patch]);
    state.far.parked.retain(|&parked| parked as usize != patch);
    state.far.folds += 1;
}

/// Puts each individual in its tier. Any on folded land, a straggler included, joins that patch's record.
pub(super) fn sort_animals(turn: &mut Turn, lamps: &[Lamp]) {
    let (space, rim) = (turn.book.terrain.space, lamps.first().and_then(|&lamp| Rim::new(turn, lamp)));
    turn.scratch.clear_seats(&turn.state.populations);
    for species in 0..turn.state.populations.len() {
        for index in 0..turn.state.populations[species].len() {
            let (who, position) = (Who { species, index }, turn.position(Who { species, index }));
            let is_lit =
                |lamp: &Lamp| space.offset(lamp.at, position).length_squared() <= lamp.active * lamp.active;
            let patch = turn.state.far.patch_at(position);
            match (lamps.iter().any(is_lit), turn.animal(who).activity == Activity::Distant) {
                (true, true) => wake(turn, who),
                (true, false) => {}
                _ if !turn.state.far.is_parked(patch) => fold(turn, who, patch),
                (false, false) if rim.as_ref().is_some_and(|rim| rim.holds(turn, who)) => {}
                (false, false) => halt(turn, who),
                (false, true) => {}
            }
        }
        turn.state.populations[species].remove_dead();
        turn.state.populations[species].packs.0.retain(|pack| !pack.members.is_empty());
    }
}

fn wake(turn: &mut Turn, who: Who) {
    let anchor = (turn.position(who), turn.now);
    let animal = turn.animal(who);
    (animal.activity, animal.anchor) = (Activity::Idle, anchor);
}

fn halt(turn: &mut Turn, who: Who) {
    life::pay_upkeep(turn, who);
    feeding::leave_meal(turn, who, false);
    let animal = turn.animal(who);
    (animal.activity, animal.motive, animal.focus) = (Activity::Distant, Motive::Content, Focus::Nothing);
    animal.burn = animal.upkeep;
    turn.population(who).bodies.steer(who.index, Course::HALT);
}

fn fold(turn: &mut Turn, who: Who, patch: usize) {
    halt(turn, who);
    hunting::call_off_chase(turn, turn.id(who));
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    let newcomer = Record::of(turn.animal(who), kind, now);
    turn.state.far.change(patch, who.species, |record, _| record.absorb(newcomer));
    turn.animal(who).dead = true;
    packs::strike_off(turn, who);
}
