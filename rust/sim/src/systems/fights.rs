//! Fights between the leaders of packs.

use super::plan::{Claims, Deed};
use crate::settings;
use crate::state::{Individual, Now, Population, Who, Wound};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Cause, Event, EventKind, Motive};
use glam::Vec2;

const FIGHT: Purpose = Purpose::named("fight");
const REACH: f32 = 0.9;
const FIGHT_SECONDS: f32 = 3.0;

pub(super) fn plan_challenge(
    me: &Individual,
    rival: usize,
    offset: Vec2,
    claims: &mut Claims,
) -> Option<Deed> {
    (offset.length() <= REACH).then(|| {
        claims.challenges.push((me.who(), rival));
        Deed::facing(me.now, Activity::Fight, me.position + offset).lasting(seconds(FIGHT_SECONDS))
    })
}

pub(crate) fn fight(
    now: &Now,
    challenges: &[(Who, usize)],
    populations: &mut [Population],
    events: &mut Vec<Event>,
) {
    for &(who, rival) in challenges {
        let population = &mut populations[who.species];
        let Some(rules) = &now.kind_of(population).pack else { continue };
        // Two that challenge each other in one beat fight once, since that fight begins a truce.
        let theirs = population.packs.get(population.animals[rival].group);
        if let Some(at_border) = theirs.filter(|pack| pack.truce_until <= now.tick).map(|pack| pack.settled) {
            stand_ground(now, population, rival, population.bodies.position(who.index));
            events.push(settle(now, rules, population, [who.index, rival], at_border));
        }
    }
}

fn stand_ground(now: &Now, population: &mut Population, index: usize, challenger: Vec2) {
    population.pay_upkeep(index, now);
    let animal = &mut population.animals[index];
    (animal.activity, animal.motive) = (Activity::Fight, Motive::Rival);
    let course = Deed::facing(now, Activity::Fight, challenger).course;
    population.force(index, course, (seconds(FIGHT_SECONDS) / BEAT) as u8);
}

/// The larger leader with the larger pack is likelier to win. A fatal wound kills as the fight ends.
fn settle(
    now: &Now,
    rules: &settings::Pack,
    population: &mut Population,
    sides: [usize; 2],
    at_border: bool,
) -> Event {
    let truce_until =
        now.tick + now.tempo.months(if at_border { rules.truce_months } else { rules.trespass_truce_months });
    let [mine, theirs] = sides.map(|side| {
        let animal = &population.animals[side];
        let backing = population.packs.get_mut(animal.group).map_or(1, |pack| {
            pack.truce_until = pack.truce_until.max(truce_until);
            pack.members.len()
        });
        animal.traits.size * animal.traits.size * backing as f32
    });
    let dice = &mut now.dice(FIGHT, population.ids[sides[0]]);
    let [winner, loser] = if dice.chance(mine / (mine + theirs)) { sides } else { [sides[1], sides[0]] };
    let fatal = dice.chance(rules.fight_fatal);
    if fatal {
        population.wound(
            loser,
            Wound { ends: now.tick + seconds(FIGHT_SECONDS) - BEAT, fatal: Some(Cause::Fight) },
        );
    }
    population.event(winner, now, EventKind::Fight { loser: population.ids[loser], fatal })
}
