//! Prepares what the senses draw on in this beat.

use super::Turn;
use crate::grid::set_bits;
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
        let Some(fleeing) = &book.kinds[prey].fleeing else { continue };
        let animals = &populations[prey].animals;
        survey.threats.clear();
        survey.threats.resize(animals.len(), None);
        survey.animals.arrange(limits, |index| fleeing.bolt_distance * animals[index].traits.wariness);
        let widest = f32::from_bits(limits.iter().map(|limit| limit.to_bits()).max().unwrap_or(0));
        for hunter in (0..book.kinds.len()).filter(|&hunter| book.kinds[hunter].prey.contains(&(prey as u8)))
        {
            let Ok([hunters, hunted]) = populations.get_disjoint_mut([hunter, prey]) else { continue };
            for index in 0..hunters.len() {
                survey.animals.for_each_batch(
                    book.terrain.space,
                    hunters.bodies.position(index),
                    widest,
                    |batch| {
                        let (limit, squares): (f32x8, _) =
                            (batch.of(limits), batch.x * batch.x + batch.y * batch.y);
                        for lane in set_bits((batch.near & squares.simd_le(limit * limit)).to_bitmask()) {
                            let near = survey.animals.point(&batch, lane);
                            if note_threat(&mut survey.threats[near.index], -near.offset) {
                                // One already in flight keeps to its course until the hunter is upon it.
                                let (animal, close) = (
                                    &hunted.animals[near.index],
                                    near.offset.length() <= fleeing.sprint_distance,
                                );
                                if close || animal.activity != crate::Activity::Flee {
                                    hunted.bodies.think_in(near.index, 0);
                                }
                            }
                        }
                    },
                );
            }
        }
    }
}

/// Keeps the nearer threat, and gives whether that is the new one.
fn note_threat(nearest: &mut Option<Vec2>, threat: Vec2) -> bool {
    let nearer = nearest.is_none_or(|nearest| threat.length_squared() < nearest.length_squared());
    if nearer {
        *nearest = Some(threat);
    }
    nearer
}
