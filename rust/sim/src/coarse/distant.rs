//! The cheap second of a distant animal. It ages, bears young and dies by the usual rules, but it neither
//! senses nor moves: it is taken to find its water, its mate and, if the ground round it has any, its food.

use super::{far_deaths, far_month};
use crate::senses::Survey;
use crate::senses::grid::Near;
use crate::state::{Carcass, Food, Individual, Now, Pasture, Population, State, Who, mating};
use crate::systems::courtship;
use crate::systems::death::Deaths;
use crate::systems::lunging::{self, Conditions};
use crate::units::chance::{Chance, Dice, Purpose, quirk};
use crate::units::energy::{Energy, energy};
use crate::units::time::BEAT;
use crate::units::{Activity, Cause, Event};

const GETTING_BY: Purpose = Purpose::named("getting by");
/// Each eats at a hunger of its own, up to this share under its species', so that they do not wake hungry together.
const STAGGER: f32 = 0.3;
/// The chance, each second, that a hungry hunter gets in a lunge.
const LUNGING: f32 = 0.15;

pub(crate) fn get_by(
    now: &Now,
    distant: &[Who],
    survey: &Survey,
    State { populations, pasture, weather, carcasses, .. }: &mut State,
    deaths: &mut Deaths,
    events: &mut Vec<Event>,
) {
    for &who in distant {
        let Who { species, index } = who;
        let (kind, population) = (&now.book.kinds[species], &mut populations[species]);
        let id = population.ids[index];
        // A rival may have drawn it into a fight in this beat.
        if population.animals[index].dead || population.animals[index].activity != Activity::Distant {
            continue;
        }
        let dice = &mut now.dice(GETTING_BY, id);
        population.think_in[index] = (super::PASS / BEAT - 1) as u8;
        if falls_in_a_fight(&Individual::new(now, population, index), dice) {
            deaths.add(populations, who, Cause::Fight, None);
            continue;
        }
        population.pay_upkeep(index, now);
        let animal = &mut population.animals[index];
        animal.weariness = 0.0;
        if animal.is_thirsty(kind, now.tick) {
            animal.drank = now.tick;
        }
        let hunger = animal.hunger(now.tick) / (1.0 - STAGGER * quirk(id).x.abs());
        if kind.grazing.as_ref().is_some_and(|grazing| hunger < grazing.below_hunger) {
            graze(now, population, index, pasture, dice);
        }
        if let Some(hunting) = kind.hunting.as_ref().filter(|hunting| hunger < hunting.below_hunger)
            && !scavenge(now, survey, population, index, carcasses)
            && let Some(prey) =
                quarry(&Individual::new(now, &populations[species], index), survey, populations, dice)
            && lunging::lunge(
                now,
                hunting,
                [who, prey],
                (1.0, 1.0),
                &Conditions { survey, pasture, weather },
                populations,
                events,
            )
        {
            populations[species].tally.kills += 1;
            deaths.add(populations, prey, Cause::Predation, Some(who));
        }
        if mating::wants_a_sire(&populations[species], kind, index, now.tick) {
            mate(now, survey, &mut populations[species], index);
        }
    }
}

/// It meets no rival, so it runs the risk that it would in a record: none if a territory has room for it.
fn falls_in_a_fight(me: &Individual, dice: &mut Dice) -> bool {
    let Some(rules) = &me.kind.pack else { return false };
    let is_housed = me.population.packs.get(me.animal.group).is_some_and(|pack| {
        pack.settled && pack.members.iter().take(rules.smallest as usize).any(|&member| member == me.id())
    });
    !is_housed
        && me.animal.is_weaned(me.kind, me.now.tick)
        && dice.chance(far_deaths::fight_risk(rules) / far_month::SECONDS_A_MONTH)
}

/// One bite from a tile in range, about as often as an active animal could take one.
fn graze(now: &Now, population: &mut Population, index: usize, pasture: &mut Pasture, dice: &mut Dice) {
    let (terrain, position) = (now.terrain, population.bodies.position(index));
    let Some(grazing) = now.kind_of(population).grazing.as_ref().filter(|grazing| grazing.grass) else {
        return;
    };
    if dice.chance(far_month::bites_a_second(grazing)) {
        let tiles =
            [(); 3].map(|()| terrain.tile_at(now.space.contain(position + dice.within(grazing.sense))));
        let Some(tile) = tiles.into_iter().max_by_key(|&tile| pasture.standing(terrain, tile)) else {
            return;
        };
        let bitten = pasture.bite(terrain, tile, energy(grazing.bite), grazing.bite_share);
        population.digest(index, now, Food::Grass, bitten);
    }
}

/// Eats its fill from a carcass in range. Gives whether there was one.
fn scavenge(
    now: &Now,
    survey: &Survey,
    population: &mut Population,
    index: usize,
    carcasses: &mut [Carcass],
) -> bool {
    let Individual { kind, animal, position, .. } = Individual::new(now, population, index);
    let range = kind.hunting.as_ref().map_or(0.0, |hunting| hunting.sense.max(hunting.carrion_sense));
    let is_food =
        |near: Near| carcasses[near.index].meat > 0 && kind.meat.contains(&carcasses[near.index].species);
    let Some(near) = survey.carcasses.nearest(now.space, position, range, is_food) else { return false };
    let wanted = ((animal.capacity - animal.reserve).max(0) as f32 / kind.body.digestion) as Energy;
    let carcass = &mut carcasses[near.index];
    let meal = wanted.min(carcass.meat);
    carcass.meat -= meal;
    population.digest(index, now, Food::Flesh(carcass.species), meal);
    true
}

/// Any one of the distant prey in range, if it gets a lunge. Nothing that is shown in full is struck from afar.
fn quarry(me: &Individual, survey: &Survey, populations: &[Population], dice: &mut Dice) -> Option<Who> {
    let hunting = me.kind.hunting.as_ref()?;
    if !me.animal.is_weaned(me.kind, me.now.tick) || !dice.chance(LUNGING) {
        return None;
    }
    let (mut seen, mut quarry) = (0, None);
    for &prey in &me.kind.prey {
        let (species, only_young) = (usize::from(prey), me.kind.young_prey.contains(&prey));
        survey.species[species].grid.for_each_near(me.now.space, me.position, hunting.sense, |near| {
            let animal = &populations[species].animals[near.index];
            if animal.activity == Activity::Distant && !animal.dead && (!only_young || animal.is_young()) {
                seen += 1;
                if dice.below(seen) == 0 {
                    quarry = Some(Who { species, index: near.index });
                }
            }
        });
    }
    quarry
}

fn mate(now: &Now, survey: &Survey, population: &mut Population, index: usize) {
    let (kind, grid) = (now.kind_of(population), &survey.species[usize::from(population.species)].grid);
    let is_sire = |near: Near| {
        !population.animals[near.index].dead
            && mating::are_a_match(population, kind, index, near.index, now.tick)
    };
    if let Some(sire) =
        grid.nearest(now.space, population.bodies.position(index), kind.breeding.sense, is_sire)
    {
        courtship::mate(now, survey, population, index, sire.index);
    }
}
