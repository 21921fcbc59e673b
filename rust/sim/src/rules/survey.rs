//! Prepares what the senses draw on in this beat.

use super::Turn;
use crate::Traits;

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
    let (book, populations) = (turn.book, &mut turn.state.populations);
    for (prey, survey) in turn.scratch.surveys.iter_mut().enumerate() {
        let Some(fleeing) = &book.kinds[prey].fleeing else { continue };
        survey.threats.clear();
        survey.threats.resize(populations[prey].len(), None);
        for hunter in (0..book.kinds.len()).filter(|&hunter| book.kinds[hunter].prey.contains(&(prey as u8)))
        {
            let Ok([hunters, hunted]) = populations.get_disjoint_mut([hunter, prey]) else { continue };
            let widest = fleeing.bolt_distance * Traits::LIMITS.1;
            for index in 0..hunters.len() {
                survey.animals.for_each_near(
                    book.terrain.space,
                    hunters.bodies.position(index),
                    widest,
                    |near| {
                        let limit = fleeing.bolt_distance * hunted.animals[near.index].traits.wariness;
                        let (threat, distance) =
                            (&mut survey.threats[near.index], near.offset.length_squared());
                        if distance <= limit * limit
                            && threat.is_none_or(|nearest| distance < nearest.length_squared())
                        {
                            *threat = Some(-near.offset);
                            hunted.bodies.think_in(near.index, 0);
                        }
                    },
                );
            }
        }
    }
}
