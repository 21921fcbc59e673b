//! Who belongs to which pack, and which ground each holds.

use super::steering::Deed;
use super::{Turn, Who, breeding};
use crate::grid::Grid;
use crate::settings::{self, Species};
use crate::space::Space;
use crate::state::{Pack, Population, Wound};
use crate::time::{BEAT, Tick, months, seconds};
use crate::{Activity, Cause, EventKind, Id, Motive, Sex};
use glam::Vec2;

/// A pack claims the place that it was making for once its leader is this near.
const CLAIM_REACH: f32 = 4.5;
/// How many places a homeless leader weighs in a month.
const PLACES_SCOUTED: u32 = 16;
/// A home lies at least this share of the territory spacing from the map's edge.
const EDGE_SHARE: f32 = 0.2;
const FIGHT_REACH: f32 = 0.9;
const FIGHT_SECONDS: f32 = 3.0;

/// Founding packs take their ground in turn, as far as there is room.
pub(crate) fn settle_founders(population: &mut Population, species: &Species, space: Space) {
    let Some(rules) = &species.pack else { return };
    let mut homes = Grid::default();
    homes.rebuild(space, population.packs.0.len(), |index| population.packs.0[index].home);
    for index in 0..population.packs.0.len() {
        let Pack { id, home, .. } = population.packs.0[index];
        population.packs.0[index].settled =
            room_at(&population.packs.0, &homes, rules, space, home) >= rules.territory_spacing;
        choose_pair(population, species, id, 0);
    }
}

/// The distance from a place to the nearest territory's centre, up to the spacing.
fn room_at(packs: &[Pack], homes: &Grid, rules: &settings::Pack, space: Space, place: Vec2) -> f32 {
    let mut room = rules.territory_spacing;
    homes.for_each_near(space, place, rules.territory_spacing, |near| {
        if packs[near.index].settled {
            room = room.min(space.distance(place, packs[near.index].home));
        }
    });
    room
}

pub(super) fn choose_pair(population: &mut Population, species: &Species, pack: Id, now: Tick) {
    let Some(members) = population.packs.get(pack).map(|pack| &pack.members) else { return };
    let indices = || members.iter().filter_map(|&id| population.find(id));
    let pair = indices().filter(|&index| population.animals[index].sex == Sex::Female).find_map(|female| {
        let male = indices().find(|&male| breeding::are_a_match(population, species, female, male, now))?;
        Some((population.ids[female], population.ids[male]))
    });
    if let Some(pack) = population.packs.get_mut(pack) {
        pack.pair = pair;
    }
}

/// Makes sure that a pack with this id exists, in a species that lives in packs.
pub(super) fn ensure_pack(turn: &mut Turn, species: usize, id: Id, home: Vec2) {
    let packs = &mut turn.state.populations[species].packs.0;
    if turn.book.kinds[species].pack.is_some()
        && let Err(place) = packs.binary_search_by_key(&id, |pack| pack.id)
    {
        packs.insert(place, Pack::homeless(id, home));
    }
}

/// Takes an animal off its pack's roll, and reports if that is the end of a territory.
pub(super) fn leave(turn: &mut Turn, who: Who) {
    if strike_off(turn, who) {
        let pack = turn.animal(who).group;
        turn.report(who, EventKind::PackVanished { pack });
    }
}

/// The same with no report. Gives whether it was the last of a pack with a territory.
pub(super) fn strike_off(turn: &mut Turn, who: Who) -> bool {
    let (now, id, group, kind) =
        (turn.now, turn.id(who), turn.animal(who).group, &turn.book.kinds[who.species]);
    let Some(pack) = turn.population(who).packs.get_mut(group) else { return false };
    pack.members.retain(|&member| member != id);
    let was_last = pack.members.is_empty() && std::mem::take(&mut pack.settled);
    choose_pair(turn.population(who), kind, group, now);
    was_last
}

fn transfer(turn: &mut Turn, who: Who, group: Id) {
    let (now, id, kind) = (turn.now, turn.id(who), &turn.book.kinds[who.species]);
    if turn.animal(who).group == group {
        return;
    }
    leave(turn, who);
    ensure_pack(turn, who.species, group, turn.position(who));
    turn.set_group(who, group);
    let population = turn.population(who);
    if let Some(pack) = population.packs.get_mut(group) {
        pack.members.insert(pack.members.partition_point(|&member| member < id), id);
    }
    choose_pair(population, kind, group, now);
}

/// Of two from different packs, the one with less to lose joins the other.
pub(super) fn pair_up(turn: &mut Turn, suitor: Who, mate: Who) {
    let population = turn.population(suitor);
    let [own, theirs] = [suitor, mate].map(|who| population.packs.get(population.animals[who.index].group));
    let (Some(own), Some(theirs)) = (own, theirs) else { return };
    let standing = |pack: &Pack| (pack.settled, pack.members.len());
    let (mover, group) = if standing(own) > standing(theirs) { (mate, own.id) } else { (suitor, theirs.id) };
    transfer(turn, mover, group);
    split_if_too_large(turn, mover);
}

/// The younger half of the weaned leaves. The unweaned and the breeding pair stay.
pub(super) fn split_if_too_large(turn: &mut Turn, member: Who) {
    let (now, group, kind) = (turn.now, turn.animal(member).group, &turn.book.kinds[member.species]);
    let population = &turn.state.populations[member.species];
    let (Some(rules), Some(pack)) = (&kind.pack, population.packs.get(group)) else { return };
    if pack.members.len() <= rules.largest as usize {
        return;
    }
    let youngest_first = pack.members.iter().rev().filter_map(|&id| population.find(id));
    let weaned = youngest_first.filter(|&index| population.animals[index].is_weaned(kind, now));
    let half = weaned.clone().count() / 2;
    let leavers: Vec<usize> =
        weaned.filter(|&index| !pack.is_in_pair(population.ids[index])).take(half).collect();
    let Some(&leader) = leavers.last() else { return };
    let new_pack = turn.state.new_group();
    for index in leavers {
        transfer(turn, Who { index, ..member }, new_pack);
    }
    turn.report(Who { index: leader, ..member }, EventKind::PackSplit { pack: group, new_pack });
}

pub(super) fn pass_month(turn: &mut Turn, who: Who) {
    let (now, id, kind) = (turn.now, turn.id(who), &turn.book.kinds[who.species]);
    let Some(rules) = &kind.pack else { return };
    let (group, age) = (turn.animal(who).group, turn.animal(who).age_months(now));
    let population = turn.population(who);
    choose_pair(population, kind, group, now);
    let Some(pack) = population.packs.get(group) else { return };
    if pack.is_led_by(id) {
        scout(turn, who, rules);
        split_if_too_large(turn, who);
    } else if pack.members.len() > rules.smallest as usize
        && !pack.is_in_pair(id)
        && age >= rules.dispersal_months
        && population.life_dice.chance(rules.dispersal)
    {
        let alone = turn.state.new_group();
        transfer(turn, who, alone);
        turn.report(who, EventKind::Dispersed { pack: group });
        scout(turn, who, rules);
    }
}

/// A homeless leader with no free ground in mind makes for the place in range that smells least of others.
fn scout(turn: &mut Turn, leader: Who, rules: &settings::Pack) {
    let (terrain, position, group) = (&turn.book.terrain, turn.position(leader), turn.animal(leader).group);
    let homes = &turn.scratch.surveys[leader.species].homes;
    let Population { packs, life_dice, .. } = &mut turn.state.populations[leader.species];
    let room = |place| room_at(&packs.0, homes, rules, terrain.space, place);
    if packs.get(group).is_none_or(|pack| {
        pack.settled || (pack.members.len() > 1 && room(pack.home) >= rules.territory_spacing)
    }) {
        return;
    }
    let mut best = (-1.0, position);
    for _ in 0..PLACES_SCOUTED {
        let place = terrain
            .space
            .inset(position + life_dice.within(rules.sense), rules.territory_spacing * EDGE_SHARE);
        let place = terrain.footing(place);
        if room(place) > best.0 {
            best = (room(place), place);
        }
    }
    if let Some(pack) = packs.get_mut(group) {
        pack.home = best.1;
    }
}

/// A pack of two or more settles when its leader reaches free ground.
pub(super) fn claim_ground(turn: &mut Turn, who: Who) {
    let Some(rules) = &turn.book.kinds[who.species].pack else { return };
    let (space, id, position, group) =
        (turn.book.terrain.space, turn.id(who), turn.position(who), turn.animal(who).group);
    let (population, survey) = (&mut turn.state.populations[who.species], &turn.scratch.surveys[who.species]);
    let may_claim = |pack: &&Pack| !pack.settled && pack.is_led_by(id) && pack.members.len() > 1;
    let Some(home) = survey.pack(population, group).filter(may_claim).map(|pack| pack.home) else { return };
    let packs = &mut population.packs;
    if space.distance(position, home) > CLAIM_REACH
        || room_at(&packs.0, &survey.homes, rules, space, home) < rules.territory_spacing
    {
        return;
    }
    if let Some(pack) = packs.get_mut(group) {
        pack.settled = true;
    }
    // Others may claim in this same beat, and must see this home where it now is.
    turn.scratch.surveys[who.species].homes.rebuild(space, packs.0.len(), |index| packs.0[index].home);
    turn.report(who, EventKind::PackFormed { pack: group });
}

/// The larger leader with the larger pack is likelier to win. A fatal wound kills as the fight ends.
pub(super) fn fight(turn: &mut Turn, who: Who, rival: usize, offset: Vec2) -> Option<Deed> {
    let rules = turn.book.kinds[who.species].pack.as_ref().filter(|_| offset.length() <= FIGHT_REACH)?;
    let (now, rival, lasts) = (turn.now, Who { index: rival, ..who }, seconds(FIGHT_SECONDS));
    let population = turn.population(who);
    let at_border =
        population.packs.get(population.animals[rival.index].group).is_some_and(|pack| pack.settled);
    let truce_until = now + months(if at_border { rules.truce_months } else { rules.trespass_truce_months });
    let [mine, theirs] = [who, rival].map(|side| {
        let animal = &population.animals[side.index];
        let backing = population.packs.get_mut(animal.group).map_or(1, |pack| {
            pack.truce_until = pack.truce_until.max(truce_until);
            pack.members.len()
        });
        animal.traits.size * animal.traits.size * backing as f32
    });
    let (winner, loser) =
        if population.combat_dice.chance(mine / (mine + theirs)) { (who, rival) } else { (rival, who) };
    let fatal = population.combat_dice.chance(rules.fight_fatal);
    if fatal {
        turn.animal(loser).suffer(Wound { ends: now + lasts - BEAT, fatal: Some(Cause::Fight) });
    }
    turn.report(winner, EventKind::Fight { loser: turn.id(loser), fatal });

    let stand = Deed::facing(turn, Activity::Fight, turn.position(who));
    let animal = turn.animal(rival);
    (animal.activity, animal.motive) = (Activity::Fight, Motive::Rival);
    let bodies = &mut turn.population(who).bodies;
    bodies.steer(rival.index, stand.course);
    bodies.think_in(rival.index, (lasts / BEAT) as u8);
    Some(Deed::facing(turn, Activity::Fight, turn.position(rival)).lasting(lasts))
}
