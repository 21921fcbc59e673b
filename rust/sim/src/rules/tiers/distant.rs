//! The cheap second of a distant animal. It ages, bears young and dies by the usual rules, but it neither
//! senses nor moves: it is taken to find its water, its mate and, if the ground round it has any, its food.

use super::{far_deaths, far_month};
use crate::energy::{Energy, energy};
use crate::grid::Near;
use crate::random::quirk;
use crate::rules::{Turn, Who, breeding, hunting, life};
use crate::state::Food;
use crate::time::BEAT;
use crate::{Activity, Cause};

/// Each eats at a hunger of its own, up to this share under its species', so that they do not wake hungry together.
const STAGGER: f32 = 0.3;
/// The chance, each second, that a hungry hunter gets in a lunge.
const LUNGING: f32 = 0.15;

pub(in crate::rules) fn get_by(turn: &mut Turn, who: Who) {
    let (now, kind, id) = (turn.now, &turn.book.kinds[who.species], turn.id(who));
    turn.population(who).bodies.think_in(who.index, (super::PASS / BEAT - 1) as u8);
    if falls_in_a_fight(turn, who) {
        return life::die(turn, who, Cause::Fight, None);
    }
    let animal = turn.animal(who);
    animal.weariness = 0.0;
    if animal.is_thirsty(kind, now) {
        animal.drank = now;
    }
    let hunger = animal.hunger(now) / (1.0 - STAGGER * quirk(id).x.abs());
    if kind.grazing.as_ref().is_some_and(|grazing| hunger < grazing.below_hunger) {
        graze(turn, who);
    }
    if kind.hunting.as_ref().is_some_and(|hunting| hunger < hunting.below_hunger) && !scavenge(turn, who) {
        hunt(turn, who);
    }
    if breeding::is_in_season(turn.animal(who), kind, now)
        && breeding::may_breed(turn.population(who), kind, who.index, now)
    {
        mate(turn, who);
    }
}

/// It meets no rival, so it runs the risk that it would in a record: none if a territory has room for it.
fn falls_in_a_fight(turn: &mut Turn, who: Who) -> bool {
    let (kind, id) = (&turn.book.kinds[who.species], turn.id(who));
    let Some(rules) = &kind.pack else { return false };
    let population = &turn.state.populations[who.species];
    let animal = &population.animals[who.index];
    let is_housed = population.packs.get(animal.group).is_some_and(|pack| {
        pack.settled && pack.members.iter().take(rules.smallest as usize).any(|&member| member == id)
    });
    !is_housed
        && animal.is_weaned(kind, turn.now)
        && turn.state.far.dice.chance(far_deaths::fight_risk(rules) / far_month::SECONDS_A_MONTH)
}

/// One bite from a tile in range, about as often as an active animal could take one.
fn graze(turn: &mut Turn, who: Who) {
    let (terrain, position) = (&turn.book.terrain, turn.position(who));
    let Some(grazing) = turn.book.kinds[who.species].grazing.as_ref().filter(|grazing| grazing.grass) else {
        return;
    };
    if turn.state.far.dice.chance(far_month::bites_a_second(grazing)) {
        let tiles = [(); 3].map(|()| {
            terrain.tile_at(terrain.space.contain(position + turn.state.far.dice.within(grazing.sense)))
        });
        let Some(tile) = tiles.into_iter().max_by_key(|&tile| turn.state.pasture.standing(terrain, tile))
        else {
            return;
        };
        let bitten = turn.state.pasture.bite(terrain, tile, energy(grazing.bite), grazing.bite_share);
        life::digest(turn, who, Food::Grass, bitten);
    }
}

/// Eats its fill from a carcass in range. Gives whether there was one.
fn scavenge(turn: &mut Turn, who: Who) -> bool {
    let (kind, position) = (&turn.book.kinds[who.species], turn.position(who));
    let range = kind.hunting.as_ref().map_or(0.0, |hunting| hunting.sense.max(hunting.carrion_sense));
    let carcasses = &turn.state.carcasses;
    let is_food =
        |near: Near| carcasses[near.index].meat > 0 && kind.meat.contains(&carcasses[near.index].species);
    let Some(near) = turn.scratch.carcasses.nearest(turn.book.terrain.space, position, range, is_food) else {
        return false;
    };
    let animal = turn.animal(who);
    let wanted = ((animal.capacity - animal.reserve).max(0) as f32 / kind.body.digestion) as Energy;
    let carcass = &mut turn.state.carcasses[near.index];
    let (meal, flesh) = (wanted.min(carcass.meat), Food::Flesh(carcass.species));
    carcass.meat -= meal;
    life::digest(turn, who, flesh, meal);
    true
}

/// A lunge at any one of the distant prey in range. Nothing that is shown in full is struck from afar.
fn hunt(turn: &mut Turn, who: Who) {
    let (now, kind, position) = (turn.now, &turn.book.kinds[who.species], turn.position(who));
    let Some(hunting) = &kind.hunting else { return };
    if !turn.animal(who).is_weaned(kind, now) || !turn.state.far.dice.chance(LUNGING) {
        return;
    }
    let (mut seen, mut quarry) = (0, None);
    for &prey in &kind.prey {
        let (species, only_young) = (usize::from(prey), kind.young_prey.contains(&prey));
        turn.scratch.surveys[species].animals.for_each_near(
            turn.book.terrain.space,
            position,
            hunting.sense,
            |near| {
                let animal = &turn.state.populations[species].animals[near.index];
                if animal.activity == Activity::Distant && !animal.dead && (!only_young || animal.is_young())
                {
                    seen += 1;
                    if turn.state.far.dice.below(seen) == 0 {
                        quarry = Some(Who { species, index: near.index });
                    }
                }
            },
        );
    }
    if let Some(prey) = quarry.filter(|&prey| hunting::strike(turn, hunting, who, prey)) {
        life::die(turn, prey, Cause::Predation, Some(who));
    }
}

fn mate(turn: &mut Turn, who: Who) {
    let (now, kind, population) =
        (turn.now, &turn.book.kinds[who.species], &turn.state.populations[who.species]);
    let is_sire = |near: Near| {
        !population.animals[near.index].dead
            && breeding::are_a_match(population, kind, who.index, near.index, now)
    };
    let grid = &turn.scratch.surveys[who.species].animals;
    if let Some(sire) =
        grid.nearest(turn.book.terrain.space, turn.position(who), kind.breeding.sense, is_sire)
    {
        breeding::mate(turn, who, sire.index);
    }
}
