//! Mating, conceiving and pairing up.

use super::plan::{Claims, Deed};
use super::{fertility, packs};
use crate::senses::Survey;
use crate::state::{Counters, Individual, Now, Population, Pregnancy, Who, mating};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::seconds;
use crate::units::{Activity, Event};
use glam::Vec2;

const CONCEPTION: Purpose = Purpose::named("conception");
const REACH: f32 = 0.9;
const MATING_SECONDS: f32 = 2.0;

pub(super) fn plan_courting(me: &Individual, mate: usize, offset: Vec2, claims: &mut Claims) -> Option<Deed> {
    (offset.length() <= REACH).then(|| {
        claims.courtships.push((me.who(), mate));
        Deed::facing(me.now, Activity::Mate, me.position + offset).lasting(seconds(MATING_SECONDS))
    })
}

/// On reaching a mate, a female in season may conceive. Any others become a pack's pair.
pub(crate) fn court(
    now: &Now,
    courtships: &[(Who, usize)],
    survey: &Survey,
    populations: &mut [Population],
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    for &(who, other) in courtships {
        let population = &mut populations[who.species];
        if population.animals[who.index].dead || population.animals[other].dead {
            continue;
        }
        if mating::wants_a_sire(population, now.kind_of(population), who.index, now.tick) {
            mate(now, survey, population, who.index, other);
        } else {
            packs::pair_up(now, population, [who.index, other], counters, events);
        }
    }
}

pub(crate) fn mate(now: &Now, survey: &Survey, population: &mut Population, female: usize, male: usize) {
    let mother = Individual::new(now, population, female);
    let (kind, dice) = (mother.kind, &mut now.dice(CONCEPTION, mother.id()));
    let condition = fertility::condition(&kind.breeding, mother.animal.hunger(now.tick));
    let chance = fertility::conception_chance(kind, mother.animal.traits, condition, room(&mother, survey));
    let pregnancy = dice.chance(chance).then(|| Pregnancy {
        due: now.tick + now.tempo.months(kind.breeding.gestation_months),
        father: Some(population.ids[male]),
        father_traits: population.animals[male].traits,
        litter: fertility::litter_size(kind, condition * prey_plenty(&mother, survey), dice),
        energy: 0,
    });
    let mother = &mut population.animals[female];
    (mother.mated, mother.pregnancy) = (now.tick, pregnancy);
    population.check_in[female] = 0;
}

/// How uncrowded by her own kind she is, from 0 to 1.
fn room(mother: &Individual, survey: &Survey) -> f32 {
    let rules = &mother.kind.breeding;
    if rules.crowd == 0.0 {
        return 1.0;
    }
    // She and her mate are no crowd.
    fertility::room(rules, (survey.crowd_round(mother) - 2.0).max(0.0))
}

/// How well a hunter's surroundings would feed a litter, from 0 to 1.
fn prey_plenty(mother: &Individual, survey: &Survey) -> f32 {
    let Some(hunting) = mother.kind.hunting.as_ref().filter(|hunting| hunting.plenty > 0.0) else {
        return 1.0;
    };
    let seen = mother.kind.prey.iter().map(|&prey| survey.count_near(mother, prey.into(), hunting.sense));
    fertility::plenty(hunting, seen.sum())
}
