//! Prepares what the senses draw on in this beat.

use super::Turn;
use crate::grid::{Grid, Near, set_bits};
use crate::rulebook::Kind;
use crate::scratch::{Survey, Threat};
use crate::state::{Glance, Population};
use crate::terrain::Terrain;
use crate::{Activity, cache};
use glam::Vec2;
use wide::{CmpLe, f32x8};

/// Sightings wait until there are this many, by when the animals concerned have been fetched.
const SIGHTINGS: usize = 32;

pub(super) fn map_everyone(turn: &mut Turn) {
    let (state, space) = (&mut *turn.state, turn.book.terrain.space);
    turn.scratch.surveys.resize_with(state.populations.len(), Default::default);
    for ((survey, population), kind) in
        turn.scratch.surveys.iter_mut().zip(&mut state.populations).zip(&turn.book.kinds)
    {
        survey.animals.rebuild(space, population.len(), |index| population.bodies.position_in_turn(index));
        survey.homes.rebuild(space, population.packs.0.len(), |index| population.packs.0[index].home);
        if kind.herd.is_some() {
            let groups = population.animals.glances().map(|animal| animal.group);
            survey.animals.arrange(&mut survey.herds, 0, groups.enumerate());
        }
        survey.ids.rebuild(&population.ids, |&id| id);
        survey.pack_ids.rebuild(&population.packs.0, |pack| pack.id);
    }
    turn.scratch.carcasses.rebuild(space, state.carcasses.len(), |index| state.carcasses[index].position);
    turn.scratch.carcass_ids.rebuild(&state.carcasses, |carcass| carcass.id);
}

/// Hunters are few, so each looks for the prey that it frightens, rather than all prey for hunters.
pub(super) fn raise_alarms(turn: &mut Turn) {
    let (book, populations, scratch) = (turn.book, &mut turn.state.populations, &mut *turn.scratch);
    for (prey, kind) in book.kinds.iter().enumerate() {
        let Some(fleeing) = &kind.fleeing else { continue };
        let (survey, limits) = (&mut scratch.surveys[prey], &mut scratch.values);
        survey.threats.clear();
        survey.threats.resize(populations[prey].len(), None);
        let limit = |animal| fleeing.bolt_distance * watchfulness(kind, animal);
        survey.animals.arrange(limits, 0.0, populations[prey].animals.glances().map(limit).enumerate());
        let widest = f32::from_bits(limits.iter().map(|limit| limit.to_bits()).max().unwrap_or(0));
        let mut earlier = 0;
        for hunter in (0..book.kinds.len()).filter(|&hunter| book.kinds[hunter].prey.contains(&(prey as u8)))
        {
            let Ok([hunters, hunted]) = populations.get_disjoint_mut([hunter, prey]) else { continue };
            let Ok([theirs, survey]) = scratch.surveys.get_disjoint_mut([hunter, prey]) else { continue };
            let Survey { animals: grid, threats, .. } = survey;
            let mut alarm = Alarm {
                terrain: &book.terrain,
                grid,
                limits,
                widest,
                sprint_distance: fleeing.sprint_distance,
                only_young: book.kinds[hunter].young_prey.contains(&(prey as u8)),
                sightings: &mut scratch.sightings,
                threats,
                hunted,
            };
            let is_awake = |hunter: Glance| !matches!(hunter.activity, Activity::Sleep | Activity::Distant);
            theirs.animals.arrange(
                &mut scratch.awake,
                false,
                hunters.animals.glances().map(is_awake).enumerate(),
            );
            // In the grid's order, each hunter reads much the same as the last.
            for ((index, position), _) in
                theirs.animals.points().zip(&scratch.awake).filter(|(_, awake)| **awake)
            {
                alarm.spread(position, earlier + index as u32);
            }
            alarm.heed_sightings();
            earlier += hunters.len() as u32;
        }
    }
}

#[inline]
fn watchfulness(kind: &Kind, animal: Glance) -> f32 {
    match &kind.sleeping {
        Some(sleeping) if animal.activity == Activity::Sleep => animal.wariness * sleeping.alertness,
        _ => animal.wariness,
    }
}

/// The fright that one species gives another.
struct Alarm<'a> {
    terrain: &'a Terrain,
    grid: &'a Grid,
    /// How near a hunter must come to each animal, as the grid arranges them.
    limits: &'a [f32],
    widest: f32,
    sprint_distance: f32,
    only_young: bool,
    /// An animal's index, a hunter within its limit, and where that hunter is.
    sightings: &'a mut Vec<(usize, Threat, Vec2)>,
    threats: &'a mut [Option<Threat>],
    hunted: &'a mut Population,
}

impl Alarm<'_> {
    #[inline]
    fn spread(&mut self, hunter: Vec2, order: u32) {
        self.grid.for_each_batch(self.terrain.space, hunter, self.widest, |batch| {
            let (limit, squares): (f32x8, _) = (batch.of(self.limits), batch.x * batch.x + batch.y * batch.y);
            for lane in set_bits((batch.near & squares.simd_le(limit * limit)).to_bitmask()) {
                let Near { index, offset } = self.grid.point(&batch, lane);
                cache::fetch_item(self.threats, index);
                self.hunted.animals.fetch_glance(index);
                cache::fetch(&self.hunted.bodies.at(index).0.think_in);
                self.sightings.push((index, Threat { offset: -offset, order }, hunter));
            }
        });
        if self.sightings.len() >= SIGHTINGS {
            self.heed_sightings();
        }
    }

    /// Each animal keeps the nearest hunter that it can see, whatever the order of its sightings.
    fn heed_sightings(&mut self) {
        let rank = |threat: Threat| (threat.offset.length_squared(), threat.order);
        for (index, threat, hunter) in self.sightings.drain(..) {
            let activity = self.hunted.animals.glance(index).activity;
            if self.threats[index].is_some_and(|other| rank(other) <= rank(threat))
                || activity == Activity::Distant
                || (self.only_young && !self.hunted.animals[index].is_young())
                || self.terrain.hides(hunter, -threat.offset)
            {
                continue;
            }
            self.threats[index] = Some(threat);
            // One already in flight keeps to its course until the hunter is upon it.
            if threat.offset.length() <= self.sprint_distance || activity != Activity::Flee {
                self.hunted.bodies.think_in(index, 0);
            }
        }
    }
}
