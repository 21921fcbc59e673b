//! How a pack brings an animal down. No rule here counts the hunters: more of them help because each side of the
//! prey has room for one at a time, because one at bay can face only one way, and because bites add up.

use super::lunging::{self, Conditions};
use crate::settings::{Hunting, Teamwork};
use crate::state::{Chase, Now, Population, Who, Wound, is_in_front, locate};
use crate::units::energy::energy;
use crate::units::time::seconds;
use crate::units::{Activity, Event};

/// An animal that was bitten and got away is lame for this many months.
const LAME_MONTHS: f32 = 1.0;

/// A team can see when its prey has speed to spare, and is not encouraged by gaining on it then.
pub(super) fn looks_hopeless(now: &Now, [hunter, prey]: [Who; 2], populations: &[Population]) -> bool {
    let (own, theirs) = (&now.book.kinds[hunter.species], &now.book.kinds[prey.species]);
    own.teamwork.is_some()
        && populations[prey].activity == Activity::Flee
        && theirs.speed.sprint * populations[prey].vigour(theirs, now.tick) > own.speed.sprint
}

/// The side of its prey on which a hunter is, if there is room there for it to lunge.
pub(super) fn free_side(
    now: &Now,
    chase: &Chase,
    [hunter, prey]: [Who; 2],
    populations: &[Population],
) -> Option<usize> {
    let [from, at] = [hunter, prey].map(|who| populations[who.species].bodies.position(who.index));
    let is_afloat = |(who, point): (Who, _)| now.book.kinds[who.species].swims_at(now.terrain, point);
    let heading = populations[prey.species].bodies.heading(prey.index);
    let outward = now.space.offset(at, from);
    let (ahead, aside) = (heading.dot(outward), heading.perp_dot(outward));
    let side = match ahead < -2.0 * aside.abs() {
        true => 0,
        false => 1 + usize::from(aside > 0.0),
    };
    (now.tick >= chase.sides_free[side] && ![(hunter, from), (prey, at)].into_iter().any(is_afloat))
        .then_some(side)
}

/// One lunge. Gives whether it brings the prey down.
pub(super) fn attack(
    now: &Now,
    (hunting, rules): (&Hunting, &Teamwork),
    chase: &mut Chase,
    [hunter, prey]: [Who; 2],
    conditions: &Conditions,
    populations: &mut [Population],
    events: &mut Vec<Event>,
) -> bool {
    let (kind, bodies) = (&now.book.kinds[prey.species], &populations[prey.species].bodies);
    let outward = now
        .space
        .offset(bodies.position(prey.index), populations[hunter.species].bodies.position(hunter.index));
    let is_at_bay = populations[prey].activity == Activity::Fight;
    let kick =
        kind.defence.as_ref().filter(|_| is_at_bay && is_in_front(bodies.heading(prey.index), outward));
    let (luck, danger) = kick.map_or((1.0, 1.0), |defence| (0.0, defence.kick));
    // Toughness tells in the bites that it takes, so it does not also spoil each of them.
    if !lunging::lunge(
        now,
        hunting,
        [hunter, prey],
        (luck * kind.body.toughness, danger),
        conditions,
        populations,
        events,
    ) {
        return false;
    }
    (chase.bites, chase.closest, chase.last_progress) = (chase.bites + 1, hunting.chase_distance, now.tick);
    let bitten = &mut populations[prey];
    bitten.spend(kind, now.tick, kind.defence.as_ref().map_or(0, |defence| seconds(defence.bite_seconds)));
    let bulk = bitten.flesh as f32 / energy(kind.body.flesh) as f32;
    chase.bites as f32 >= rules.bites * kind.body.toughness * bulk
}

/// Only now, so that an animal that was fit when a chase began is not counted among the weak if it dies in it.
pub(crate) fn lame_the_bitten(now: &Now, ended: &[Chase], populations: &mut [Population]) {
    for chase in ended.iter().filter(|chase| chase.bites > 0) {
        if let Some(who) = locate(populations, chase.prey).filter(|&who| !populations[who].dead) {
            let wound = Wound { ends: now.tick + now.tempo.months(LAME_MONTHS), fatal: None };
            populations[who.species].wound(who.index, wound);
        }
    }
}
