//! Turns a wish to go somewhere into a course. It avoids the map's edge, all obstacles on land with layers and,
//! for an animal that does not find its own way, the ponds of a flat map.

use super::crossing;
use super::plan::Deed;
use super::{selection, snow};
use crate::mind::Intent;
use crate::senses::{Subject, Target};
use crate::state::{Course, Individual, Pace};
use crate::units::time::{BEAT, per_tick};
use crate::units::{Activity, Motive};
use glam::Vec2;

/// An animal looks this far ahead for ponds, and a bare direction is a goal this far off.
const HORIZON: f32 = 4.0;
/// Nearer than this, a place is not worth a step.
const ALREADY_THERE: f32 = 0.12;

/// Plain movement along a pointer.
pub(super) fn travel(me: &Individual, intent: Intent, target: Target) -> Deed {
    if intent.pace == Pace::Still {
        return Deed::still(Activity::Idle);
    }
    let (terrain, position) = (me.now.terrain, me.position);
    let mut course = match target.subject {
        Subject::Bearing => bearing(me, target.offset, intent.pace),
        _ => {
            let mut offset = target.offset;
            if target.subject == Subject::Place {
                offset = terrain.space.offset(position, terrain.footing(position + offset));
            }
            if offset.length_squared() < ALREADY_THERE * ALREADY_THERE {
                return Deed::still(Activity::Idle);
            }
            toward(me, offset, intent.pace)
        }
    };
    let activity = match intent.motive {
        Motive::Fear => Activity::Flee,
        Motive::Content => Activity::Wander,
        _ => Activity::Travel,
    };
    // Another animal moves, so one that is closing on it must keep looking.
    let closing = matches!(target.subject, Subject::Fellow(_)) && target.offset.length() < 2.5;
    // Veering round the very animal that it is about to reach would make a challenger wobble.
    course.swerves &= !(closing && intent.motive == Motive::Rival);
    Deed { lasts: closing.then_some(BEAT), ..Deed::new(activity, course) }
}

/// Whatever it is making for, it goes this way for now. A deed done on the spot stays as it is.
pub(super) fn along_wall(me: &Individual, deed: Deed, direction: Vec2, pace: Pace) -> Deed {
    use Activity::{Chase, Flee, Stalk, Travel, Wander};
    match deed.activity {
        Wander | Travel | Flee | Stalk | Chase => {
            Deed { course: Course { swerves: false, ..along(me, direction, pace) }, ..deed }
        }
        _ => deed,
    }
}

/// Nobody stops in deep water: one that has nowhere else to go makes for the shore.
#[inline]
pub(super) fn keep_afloat(me: &Individual, deed: Deed) -> Deed {
    match deed.course.speed == 0.0 && me.is_swimming() {
        true => Deed::new(Activity::Travel, toward(me, crossing::way_ashore(me), Pace::Walk)),
        false => deed,
    }
}

/// A course that ends at a place on land.
pub(super) fn toward(me: &Individual, offset: Vec2, pace: Pace) -> Course {
    let distance = offset.length();
    if distance > HORIZON {
        return plot(me, offset * (HORIZON / distance), Some(offset), pace);
    }
    plot(me, offset, Some(offset), pace)
}

/// A course that runs on past a place, so that it does not slow or stop there.
pub(super) fn through(me: &Individual, offset: Vec2, pace: Pace) -> Course {
    plot(me, offset.normalize_or(Vec2::X) * HORIZON, Some(offset), pace)
}

/// The same as [`along`], but bent away from the map's edge. On land with layers the edge is an obstacle like any other.
pub(crate) fn bearing(me: &Individual, direction: Vec2, pace: Pace) -> Course {
    match me.kind.ways {
        Some(_) => along(me, direction, pace),
        None => along(me, me.now.space.turn_from_edge(me.position, direction, pace >= Pace::Run), pace),
    }
}

/// A course with no end, along a unit vector.
pub(crate) fn along(me: &Individual, direction: Vec2, pace: Pace) -> Course {
    plot(me, direction * HORIZON, None, pace)
}

/// `leg` is the part of the way that it can see; `whole` is all of it, if it has an end.
#[inline]
fn plot(me: &Individual, leg: Vec2, whole: Option<Vec2>, pace: Pace) -> Course {
    let (book, position) = (me.now.book, me.position);
    let terrain = &book.terrain;
    let turn = match pace {
        Pace::Still | Pace::Stroll => book.turn_calm,
        Pace::Walk | Pace::Trot => book.turn_with_goal,
        Pace::Run | Pace::Sprint => book.turn_in_panic,
    };
    if let Some(country) = &terrain.country {
        let stretch = crossing::stretch(me, country, (leg, whole), pace, speed(me, pace));
        let speed = per_tick(stretch.speed);
        let beats = (stretch.good_for / (speed * BEAT as f32 + 1e-6) - 1.0) as u8;
        return Course { goal: position + stretch.aim, speed, turn, swerves: stretch.swerves, beats };
    }
    let (block, lane) = me.population.bodies.at(me.index);
    let (mut detour, mut swerves) = (None, true);
    // Ponds keep clear of chunk borders, so the chunk halfway along holds any that matters yet.
    if leg.length_squared() >= block.clearance[lane] * block.clearance[lane]
        && me.kind.wayfinding.is_none()
        && let Some(pond) = terrain.pond_at(terrain.space.contain(position + leg * 0.5))
        && let from = pond.centre + terrain.space.offset(pond.centre, position)
        && !pond.is_beyond(from, whole.unwrap_or(leg))
    {
        detour = pond.detour(from, whole.unwrap_or(leg), whole.is_some());
        swerves = !pond.is_beside(from);
    }
    let goal = position + detour.map_or(leg, |direction| direction * HORIZON);
    Course { goal, speed: per_tick(speed(me, pace)), turn, swerves, beats: u8::MAX }
}

fn speed(me: &Individual, pace: Pace) -> f32 {
    let (kind, animal) = (me.kind, me.animal);
    let fitness = || selection::running(kind, animal.traits) * animal.vigour(kind, me.now.tick);
    pace.speed(&kind.speed) * if pace >= Pace::Run { fitness() } else { 1.0 } * snow::going(me)
}
