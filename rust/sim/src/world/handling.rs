//! What a host's player does to one animal or carcass. Nothing happens to one that has gone.

use super::tick;
use crate::state::{Carcass, Now, State, Wound, locate};
use crate::systems::death::Deaths;
use crate::units::energy::share;
use crate::units::{Cause, Event, EventKind, Id};

pub(super) fn remove(now: &Now, id: Id, state: &mut State, events: &mut Vec<Event>) {
    let (Some(who), mut deaths) = (locate(&state.populations, id), Deaths::default()) else { return };
    deaths.add(&mut state.populations, who, Cause::Removed, None);
    tick::lay_to_rest(now, &mut deaths, state, events);
}

pub(super) fn kill(now: &Now, id: Id, state: &mut State, events: &mut Vec<Event>) {
    let (Some(who), mut deaths) = (locate(&state.populations, id), Deaths::default()) else { return };
    deaths.add_slain(&mut state.populations, who);
    tick::lay_to_rest(now, &mut deaths, state, events);
}

pub(super) fn wound(now: &Now, id: Id, months: f32, fatal: bool, state: &mut State, events: &mut Vec<Event>) {
    let Some(who) = locate(&state.populations, id) else { return };
    let population = &mut state.populations[who.species];
    let ends = now.tick + now.tempo.months(months);
    population.wound(who.index, Wound { ends, fatal: fatal.then_some(Cause::Injury) });
    events.push(population.event(who.index, now, EventKind::Injured));
}

pub(super) fn feed(now: &Now, id: Id, amount: f32, state: &mut State) {
    let Some(who) = locate(&state.populations, id) else { return };
    let population = &mut state.populations[who.species];
    population.pay_upkeep(who.index, now);
    let animal = &mut population.animals[who.index];
    let eaten = share(animal.sated, amount).min(animal.capacity - animal.reserve).max(0);
    animal.reserve += eaten;
    state.ledger.founded += i128::from(eaten);
}

pub(super) fn harvest(id: Id, part: f32, state: &mut State) {
    let Some(index) = Carcass::find(&state.carcasses, id) else { return };
    let carcass = &mut state.carcasses[index];
    let taken = share(carcass.whole, part).min(carcass.meat);
    carcass.meat -= taken;
    state.ledger.lose(taken);
}
