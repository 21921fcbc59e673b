//! Prepares what the senses draw on in this beat.

use super::Turn;
use crate::Activity;
use crate::grid::{Near, set_bits};
use crate::rulebook::Kind;
use crate::scratch::Survey;
use crate::state::{Animal, Population};
use crate::terrain::Terrain;
use glam::Vec2;
use wide::{CmpLe, f32x8};

pub(super) fn map_everyone(turn: &mut Turn) {
    let (state, space) = (&*turn.state, turn.book.terrain.space);
    turn.scratch.surveys.resize_with(state.populations.len(), Default::default);
    for (survey, population) in turn.scratch.surveys.iter_mut().zip(&state.populations) {
        survey.animals.rebuild(space, population.len(), |index| population.bodies.position(index));
        survey.homes.rebuild(space, population.packs.0.len(), |index| population.packs.0[index].home);
    }
    turn.scratch.carcasses.rebuild(space, state.carcasses.len(), |index| state.carcasses[index].position);
}

/// Hunters are few, so each looks for the prey that it frightens, rather than all prey for hunters.
pub(super) fn raise_alarms(turn: &mut Turn) {
    let (book, populations, limits) = (turn.book, &mut turn.state.populations, &mut turn.scratch.values);
    for (prey, survey) in turn.scratch.surveys.iter_mut().enumerate() {
        let kind = &book.kinds[prey];
        let Some(fleeing) = &kind.fleeing else { continue };
        let animals = &populations[prey].animals;
        survey.threats.clear();
        survey.threats.resize(animals.len(), None);
        survey.animals.arrange(limits, |index| fleeing.bolt_distance * watchfulness(kind, &animals[index]));
        let widest = f32::from_bits(limits.iter().map(|limit| limit.to_bits()).max().unwrap_or(0));
        let alarm =
            Alarm { terrain: &book.terrain, limits, widest, sprint_distance: fleeing.sprint_distance };
        for hunter in (0..book.kinds.len()).filter(|&hunter| book.kinds[hunter].prey.contains(&(prey as u8)))
        {
            let Ok([hunters, hunted]) = populations.get_disjoint_mut([hunter, prey]) else { continue };
            let only_young = book.kinds[hunter].young_prey.contains(&(prey as u8));
            for index in (0..hunters.len()).filter(|&index| {
                !matches!(hunters.animals[index].activity, Activity::Sleep | Activity::Distant)
            }) {
                alarm.spread(hunters.bodies.position(index), only_young, survey, hunted);
            }
        }
    }
}

#[inline]
fn watchfulness(kind: &Kind, animal: &Animal) -> f32 {
    match &kind.sleeping {
        Some(sleeping) if animal.activity == Activity::Sleep => animal.traits.wariness * sleeping.alertness,
        _ => animal.traits.wariness,
    }
}

/// How near a hunter must come to frighten each animal of one species.
struct Alarm<'a> {
    terrain: &'a Terrain,
    /// As the species' grid arranges them.
    limits: &'a [f32],
    widest: f32,
    sprint_distance: f32,
}

impl Alarm<'_> {
    /// Each animal keeps the nearest hunter that it can see.
    #[inline]
    fn spread(&self, hunter: Vec2, only_young: bool, survey: &mut Survey, hunted: &mut Population) {
        survey.animals.for_each_batch(self.terrain.space, hunter, self.widest, |batch| {
            let (limit, squares): (f32x8, _) = (batch.of(self.limits), batch.x * batch.x + batch.y * batch.y);
            for lane in set_bits((batch.near & squares.simd_le(limit * limit)).to_bitmask()) {
                let Near { index, offset } = survey.animals.point(&batch, lane);
                let (animal, threat) = (&hunted.animals[index], &mut survey.threats[index]);
                if threat.is_some_and(|other| other.length_squared() <= offset.length_squared())
                    || animal.activity == Activity::Distant
                    || (only_young && !animal.is_young())
                    || self.terrain.hides(hunter, offset)
                {
                    continue;
                }
                *threat = Some(-offset);
                // One already in flight keeps to its course until the hunter is upon it.
                if offset.length() <= self.sprint_distance || animal.activity != Activity::Flee {
                    hunted.bodies.think_in(index, 0);
                }
            }
        });
    }
}
