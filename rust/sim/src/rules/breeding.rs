//! Mating, pregnancy, birth and nursing. Every newborn is paid for from its mother's reserve.

use super::steering::Deed;
use super::tiers::shepherding;
use super::{Turn, Who, fertility, life, packs};
use crate::energy::{energy, share};
use crate::random::Dice;
use crate::scratch::Newborn;
use crate::settings::{Breeding, Species};
use crate::state::{Animal, Population, Pregnancy};
use crate::time::{MONTH, Tick, months, seconds, since_month_began};
use crate::{Activity, EventKind, Sex, Traits};
use glam::Vec2;

const REACH: f32 = 0.9;
const MATING_SECONDS: f32 = 2.0;
/// The unweaned are fed when their hunger is under the first value, up to the second.
const NURSED: (f32, f32) = (0.4, 0.55);
const NURSING_REACH: f32 = 3.0;
const MILK_KEPT: f32 = 0.9;

pub(crate) fn is_in_season(animal: &Animal, species: &Species, now: Tick) -> bool {
    animal.sex == Sex::Female && is_time_to_mate(&species.breeding, animal.mated, now)
}

/// Whether it is the season, and a part of it that began after the last mating.
pub(super) fn is_time_to_mate(rules: &Breeding, mated: Tick, now: Tick) -> bool {
    let (since, season) = (since_month_began(now, rules.first_month), months(rules.season_months));
    let matings = Tick::from(rules.matings);
    since < season && mated < now - since * matings % season / matings
}

/// Whether a female's age, state and place in her pack let her breed.
pub(crate) fn may_breed(population: &Population, species: &Species, index: usize, now: Tick) -> bool {
    let animal = &population.animals[index];
    let pack_allows = || match (&species.pack, population.packs.get(animal.group)) {
        (Some(rules), Some(pack)) => {
            (pack.settled || !rules.needs_territory)
                && (!rules.one_pair || pack.is_in_pair(population.ids[index]))
        }
        _ => true,
    };
    animal.sex == Sex::Female && animal.pregnancy.is_none() && animal.is_mature(species, now) && pack_allows()
}

pub(crate) fn are_a_match(
    population: &Population,
    species: &Species,
    first: usize,
    second: usize,
    now: Tick,
) -> bool {
    let (a, b) = (&population.animals[first], &population.animals[second]);
    a.sex != b.sex
        && a.is_mature(species, now)
        && b.is_mature(species, now)
        && (species.breeding.kin_may_mate || !population.are_kin(first, second))
}

/// At least one. `condition` runs from 0 for a starving mother to 1 for a well-fed one.
pub(crate) fn litter_size(species: &Species, condition: f32, dice: &mut Dice) -> u32 {
    let mean_extra = fertility::mean_siblings(&species.breeding, condition);
    1 + (mean_extra * dice.between(0.5, 1.5) + dice.unit()) as u32
}

pub(crate) fn inherit(species: &Species, mother: Traits, father: Traits, dice: &mut Dice) -> Traits {
    let (least, most) = Traits::LIMITS;
    mother
        .combine(father, |a, b| ((a + b) / 2.0 + species.heredity.mutation * dice.bell()).clamp(least, most))
}

/// On reaching a mate, a female in season conceives; any others become a pack's pair.
pub(super) fn court(turn: &mut Turn, who: Who, mate: usize, offset: Vec2) -> Option<Deed> {
    if offset.length() > REACH {
        return None;
    }
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    let population = turn.population(who);
    if is_in_season(&population.animals[who.index], kind, now) && may_breed(population, kind, who.index, now)
    {
        self::mate(turn, who, mate);
    } else {
        packs::pair_up(turn, who, Who { index: mate, ..who });
    }
    Some(Deed::facing(turn, Activity::Mate, turn.position(who) + offset).lasting(seconds(MATING_SECONDS)))
}

/// A female mates, and may conceive.
pub(super) fn mate(turn: &mut Turn, female: Who, male: usize) {
    let (now, kind) = (turn.now, &turn.book.kinds[female.species]);
    let prospects = Prospects { plenty: prey_plenty(turn, female), room: room(turn, female) };
    conceive(turn.population(female), kind, female.index, male, prospects, now);
}

/// What a mother makes of her surroundings, each from 0 to 1.
struct Prospects {
    plenty: f32,
    room: f32,
}

/// How uncrowded by her own kind she is.
fn room(turn: &Turn, who: Who) -> f32 {
    let rules = &turn.book.kinds[who.species].breeding;
    if rules.crowd == 0.0 {
        return 1.0;
    }
    // She and her mate are no crowd.
    fertility::room(rules, (turn.crowd_round(who) - 2.0).max(0.0))
}

/// How well a hunter's surroundings would feed a litter, from 0 to 1.
fn prey_plenty(turn: &Turn, who: Who) -> f32 {
    let kind = &turn.book.kinds[who.species];
    let Some(hunting) = kind.hunting.as_ref().filter(|hunting| hunting.plenty > 0.0) else { return 1.0 };
    let mut seen = 0.0;
    for &prey in &kind.prey {
        let grid = &turn.scratch.surveys[usize::from(prey)].animals;
        grid.for_each_near(turn.book.terrain.space, turn.position(who), hunting.sense, |_| seen += 1.0);
    }
    fertility::plenty(hunting, seen)
}

fn conceive(
    population: &mut Population,
    species: &Species,
    female: usize,
    male: usize,
    Prospects { plenty, room }: Prospects,
    now: Tick,
) {
    let (rules, dice) = (&species.breeding, &mut population.life_dice);
    let (father, father_traits) = (Some(population.ids[male]), population.animals[male].traits);
    let mother = &mut population.animals[female];
    let condition = fertility::condition(rules, mother.hunger(now));
    mother.mated = now;
    if dice.chance(fertility::conception_chance(species, mother.traits, condition, room)) {
        let (due, litter) =
            (now + months(rules.gestation_months), litter_size(species, condition * plenty, dice));
        mother.pregnancy = Some(Pregnancy { due, father, father_traits, litter, energy: 0 });
    }
}

/// A mother puts by an even part of what her litter still needs, as far as she can.
pub(super) fn carry_young(turn: &mut Turn, who: Who) {
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    let mother = turn.animal(who);
    let spare = mother.spare(kind.breeding.gives_above, now);
    let Some(pregnancy) = &mut mother.pregnancy else { return };
    let needed = Animal::birth_cost(kind) * i64::from(pregnancy.litter) - pregnancy.energy;
    let given = (needed / ((pregnancy.due - now).max(0) / MONTH + 1)).clamp(0, spare);
    pregnancy.energy += given;
    mother.reserve -= given;
}

/// Bears as many of the litter as were paid for.
pub(super) fn give_birth(turn: &mut Turn, who: Who) {
    carry_young(turn, who);
    let (now, kind, id, position) =
        (turn.now, &turn.book.kinds[who.species], turn.id(who), turn.position(who));
    let Some(mut pregnancy) = turn.animal(who).pregnancy.take() else { return };
    let (traits, group, cost) = (turn.animal(who).traits, turn.animal(who).group, Animal::birth_cost(kind));
    for _ in 0..(pregnancy.energy / cost).min(i64::from(pregnancy.litter)) {
        let dice = &mut turn.state.populations[who.species].life_dice;
        let sex = if dice.chance(0.5) { Sex::Female } else { Sex::Male };
        let mut animal =
            Animal::new(kind, sex, inherit(kind, traits, pregnancy.father_traits, dice), group, now, now);
        (animal.mother, animal.father) = (Some(id), pregnancy.father);
        animal.flesh = share(energy(kind.body.flesh), kind.body.newborn_flesh).min(cost);
        animal.reserve = cost - animal.flesh;
        pregnancy.energy -= cost;
        let heading = dice.direction();
        let position = turn.book.terrain.footing(position + heading * 0.5);
        turn.scratch.newborn.push(Newborn { species: who.species, mother: id, animal, position, heading });
    }
    turn.animal(who).reserve += pregnancy.energy;
}

pub(super) fn admit_the_newborn(turn: &mut Turn) {
    let mut newborn = std::mem::take(&mut turn.scratch.newborn);
    for Newborn { species, mother, animal, position, heading } in newborn.drain(..) {
        let who = Who { species, index: turn.state.populations[species].len() };
        packs::ensure_pack(turn, species, animal.group, position);
        let parents = [animal.mother, animal.father];
        let id = turn.state.admit(species, animal, position, heading);
        shepherding::note_birth(turn.state, id, parents);
        turn.population(who).tally.births += 1;
        turn.report(who, EventKind::Birth { mother });
        packs::split_if_too_large(turn, who);
    }
    turn.scratch.newborn = newborn;
}

/// The unweaned take food and drink from their mother or, in a pack, from the best-fed adult near by.
pub(super) fn nurse(turn: &mut Turn, who: Who) {
    let (now, space, position) = (turn.now, turn.book.terrain.space, turn.position(who));
    turn.animal(who).drank = now;
    let population = &turn.state.populations[who.species];
    let young = &population.animals[who.index];
    if young.hunger(now) >= NURSED.0 {
        return;
    }
    let family = population.packs.get(young.group).map_or(young.mother.as_slice(), |pack| &pack.members);
    let provider = (family.iter().filter_map(|&id| turn.scratch.surveys[who.species].find(population, id)))
        .filter(|&index| !population.animals[index].is_young())
        .filter(|&index| space.distance(position, population.bodies.position(index)) <= NURSING_REACH)
        .map(|index| {
            (population.animals[index].spare(turn.book.kinds[who.species].breeding.gives_above, now), index)
        })
        .max();
    let Some((spare, index)) = provider else { return };
    let given = (share(young.sated, NURSED.1) - young.reserve).clamp(0, spare);
    let provider = Who { index, ..who };
    life::pay_upkeep(turn, provider);
    turn.animal(provider).reserve -= given;
    let kept = share(given, MILK_KEPT);
    turn.animal(who).reserve += kept;
    turn.state.ledger.lose(given - kept);
}
