//! Who belongs to which pack.

use crate::state::{Counters, Kind, Now, Pack, Population, Who, mating};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::Tick;
use crate::units::{Event, EventKind, Id, Sex};

const DISPERSAL: Purpose = Purpose::named("dispersal");

/// A pack's pair is chosen afresh, a large pack splits, and a grown member may leave to look for a mate.
pub(crate) fn pass_month(
    now: &Now,
    a_month_older: &[Who],
    populations: &mut [Population],
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    for &Who { species, index } in a_month_older {
        let (kind, population) = (&now.book.kinds[species], &mut populations[species]);
        let Some(rules) = &kind.pack else { continue };
        let (id, group) = (population.ids[index], population.animals[index].group);
        choose_pair(population, kind, group, now.tick);
        let Some(pack) = population.packs.get(group) else { continue };
        if pack.is_led_by(id) {
            split_if_too_large(now, population, index, counters, events);
        } else if pack.members.len() > rules.smallest as usize
            && !pack.is_in_pair(id)
            && population.animals[index].age_months(kind, now.tick) >= rules.dispersal_months
            && now.dice(DISPERSAL, id).chance(rules.dispersal)
        {
            let alone = begin(population, index, counters);
            transfer(now, population, index, alone, events);
            events.push(population.event(index, now, EventKind::Dispersed { pack: group }));
        }
    }
}

pub(crate) fn choose_pair(population: &mut Population, species: &Kind, pack: Id, now: Tick) {
    let Some(members) = population.packs.get(pack).map(|pack| &pack.members) else { return };
    let indices = || members.iter().filter_map(|&id| population.find(id));
    let pair = indices().filter(|&index| population.animals[index].sex == Sex::Female).find_map(|female| {
        let male = indices().find(|&male| mating::are_a_match(population, species, female, male, now))?;
        Some((population.ids[female], population.ids[male]))
    });
    if let Some(pack) = population.packs.get_mut(pack) {
        pack.pair = pair;
    }
}

/// A new pack where an animal stands, with no member yet.
fn begin(population: &mut Population, index: usize, counters: &mut Counters) -> Id {
    let id = counters.new_group();
    population.packs.push(Pack::homeless(id, population.bodies.position(index)));
    id
}

/// Takes an animal off its pack's roll, and reports if that is the end of a territory.
pub(super) fn leave(now: &Now, population: &mut Population, index: usize, events: &mut Vec<Event>) {
    if let Some(ended) = strike_off(now, population, index).filter(|pack| pack.settled) {
        events.push(population.event(index, now, EventKind::PackVanished { pack: ended.id }));
    }
}

/// The same with no report. Gives the pack, if it has no member left.
pub(crate) fn strike_off(now: &Now, population: &mut Population, index: usize) -> Option<Pack> {
    let (id, group) = (population.ids[index], population.animals[index].group);
    let pack = population.packs.get_mut(group)?;
    pack.members.retain(|&member| member != id);
    if pack.members.is_empty() {
        return population.packs.remove(group);
    }
    choose_pair(population, now.kind_of(population), group, now.tick);
    None
}

fn transfer(now: &Now, population: &mut Population, index: usize, group: Id, events: &mut Vec<Event>) {
    if population.animals[index].group == group {
        return;
    }
    leave(now, population, index, events);
    population.animals[index].group = group;
    let id = population.ids[index];
    if let Some(pack) = population.packs.get_mut(group) {
        pack.members.insert(pack.members.partition_point(|&member| member < id), id);
    }
    choose_pair(population, now.kind_of(population), group, now.tick);
}

/// Of two from packs that have no pair, the one with less to lose joins the other.
pub(super) fn pair_up(
    now: &Now,
    population: &mut Population,
    [suitor, mate]: [usize; 2],
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    let unpaired = |index: usize| {
        population.packs.get(population.animals[index].group).filter(|pack| pack.pair.is_none())
    };
    let (Some(own), Some(theirs)) = (unpaired(suitor), unpaired(mate)) else { return };
    let standing = |pack: &Pack| (pack.settled, pack.members.len());
    let (mover, group) = if standing(own) > standing(theirs) { (mate, own.id) } else { (suitor, theirs.id) };
    transfer(now, population, mover, group, events);
    split_if_too_large(now, population, mover, counters, events);
}

/// The younger half of the weaned leaves. The unweaned and the breeding pair stay.
pub(super) fn split_if_too_large(
    now: &Now,
    population: &mut Population,
    member: usize,
    counters: &mut Counters,
    events: &mut Vec<Event>,
) {
    let (group, kind) = (population.animals[member].group, now.kind_of(population));
    let (Some(rules), Some(pack)) = (&kind.pack, population.packs.get(group)) else { return };
    if pack.members.len() <= rules.largest as usize {
        return;
    }
    let youngest_first = pack.members.iter().rev().filter_map(|&id| population.find(id));
    let weaned = youngest_first.filter(|&index| population.animals[index].is_weaned(kind, now.tick));
    let half = weaned.clone().count() / 2;
    let leavers: Vec<usize> =
        weaned.filter(|&index| !pack.is_in_pair(population.ids[index])).take(half).collect();
    let (Some(&first), Some(&leader)) = (leavers.first(), leavers.last()) else { return };
    let new_pack = begin(population, first, counters);
    for index in leavers {
        transfer(now, population, index, new_pack, events);
    }
    events.push(population.event(leader, now, EventKind::PackSplit { pack: group, new_pack }));
}
