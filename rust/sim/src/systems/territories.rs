//! Which ground each pack holds.

use crate::senses::grid::Grid;
use crate::settings;
use crate::state::{Individual, Now, Pack, Packs, Population, Who};
use crate::units::chance::{Chance, Purpose};
use crate::units::space::Space;
use crate::units::time::{BEAT, Tick};
use crate::units::{Event, EventKind};
use glam::Vec2;

const SCOUTING: Purpose = Purpose::named("scouting");
/// A pack claims the place that it was making for once its leader is this near.
const CLAIM_REACH: f32 = 4.5;
/// Claims are made once in this many beats.
const CLAIMING_BEATS: Tick = 5;
/// How many places a homeless leader weighs in a month.
const PLACES_SCOUTED: u32 = 16;
/// A home lies at least this share of the territory spacing from the map's edge.
const EDGE_SHARE: f32 = 0.2;

/// The centres of one species' territories.
struct Homes {
    grid: Grid,
    /// Those claimed since the grid was made.
    newer: Vec<Vec2>,
    space: Space,
    spacing: f32,
}

impl Homes {
    fn of(packs: &Packs, rules: &settings::Pack, space: Space) -> Self {
        let grid = Grid::of(space, packs.settled().map(|pack| pack.home));
        Self { grid, newer: Vec::new(), space, spacing: rules.territory_spacing }
    }

    /// The distance from a place to the nearest, up to the spacing.
    fn room_at(&self, place: Vec2) -> f32 {
        let mut room =
            self.newer.iter().fold(self.spacing, |room, &home| room.min(self.space.distance(place, home)));
        self.grid
            .for_each_near(self.space, place, self.spacing, |near| room = room.min(near.offset.length()));
        room
    }

    fn is_free(&self, place: Vec2) -> bool {
        self.room_at(place) >= self.spacing
    }
}

/// Founding packs take their ground in turn, as far as there is room.
pub(crate) fn settle_founders(packs: &mut Packs, rules: &settings::Pack, space: Space) {
    let grid = Grid::of(space, packs.iter().map(|pack| pack.home));
    for index in 0..packs.len() {
        let (Pack { id, home, .. }, mut is_free) = (&packs[index], true);
        grid.for_each_near(space, *home, rules.territory_spacing, |near| {
            let other = &packs[near.index];
            is_free &= !other.settled || space.distance(*home, other.home) >= rules.territory_spacing;
        });
        packs.get_mut(*id).into_iter().for_each(|pack| pack.settled = is_free);
    }
}

/// A homeless leader with no free ground in mind makes for the place in range that smells least of others.
pub(crate) fn scout(now: &Now, a_month_older: &[Who], populations: &mut [Population]) {
    for scouts in a_month_older.chunk_by(|a, b| a.species == b.species) {
        let population = &mut populations[scouts[0].species];
        let Some(rules) = &now.kind_of(population).pack else { continue };
        let mut homes = None;
        for &Who { index, .. } in scouts {
            let (id, group) = (population.ids[index], population.animals[index].group);
            let is_searching = |pack: &&Pack| !pack.settled && pack.is_led_by(id);
            let Some(pack) = population.packs.get(group).filter(is_searching) else { continue };
            let homes = homes.get_or_insert_with(|| Homes::of(&population.packs, rules, now.space));
            if pack.members.len() == 1 || !homes.is_free(pack.home) {
                let scout = Individual::new(now, population, index);
                let place = roomiest_place(&scout, rules, homes);
                population.packs.get_mut(group).into_iter().for_each(|pack| pack.home = place);
            }
        }
    }
}

fn roomiest_place(scout: &Individual, rules: &settings::Pack, homes: &Homes) -> Vec2 {
    let (now, from) = (scout.now, scout.position);
    let (mut dice, mut best) = (now.dice(SCOUTING, scout.id()), (-1.0, from));
    for _ in 0..PLACES_SCOUTED {
        let place = now.space.inset(from + dice.within(rules.sense), rules.territory_spacing * EDGE_SHARE);
        let place = now.terrain.footing(place);
        let room = homes.room_at(place);
        if room > best.0 && scout.kind.ways.as_ref().is_none_or(|ways| ways.connects(from, place)) {
            best = (room, place);
        }
    }
    best.1
}

/// A pack of two or more settles when its leader reaches free ground.
pub(crate) fn claim_ground(now: &Now, populations: &mut [Population], events: &mut Vec<Event>) {
    if now.tick / BEAT % CLAIMING_BEATS != 0 {
        return;
    }
    for population in populations {
        let Some(rules) = &now.kind_of(population).pack else { continue };
        let mut homes = None;
        for nth in 0..population.packs.len() {
            let Pack { id, home, settled: false, ref members, .. } = population.packs[nth] else { continue };
            let [leader, _, ..] = members[..] else { continue };
            let has_arrived =
                |&leader: &usize| now.space.distance(population.bodies.position(leader), home) <= CLAIM_REACH;
            let Some(leader) = population.find(leader).filter(has_arrived) else { continue };
            let homes = homes.get_or_insert_with(|| Homes::of(&population.packs, rules, now.space));
            if homes.is_free(home) {
                homes.newer.push(home);
                population.packs.get_mut(id).into_iter().for_each(|pack| pack.settled = true);
                events.push(population.event(leader, now, EventKind::PackFormed { pack: id }));
            }
        }
    }
}
