//! Keeps a wayfinding animal's remembered places up to date.

use super::{Turn, Who};
use crate::mind::{Subject, Target};
use crate::{Activity, Motive};

/// One that comes this near to its remembered food, and has none in view, forgets it.
const FOUND_GONE: f32 = 2.5;

/// `object` is what it has just acted on or set off for.
pub(super) fn remember(turn: &mut Turn, who: Who, object: Target, activity: Activity) {
    let Some(rules) = &turn.book.kinds[who.species].wayfinding else { return };
    let (space, position) = (turn.book.terrain.space, turn.position(who));
    let animal = turn.animal(who);
    let recall = &mut animal.recall;
    if recall.crumbs().first().is_none_or(|&last| space.distance(last, position) >= rules.crumb_spacing) {
        recall.drop_crumb(position);
    }
    match (object.subject, activity) {
        (Subject::Shore(shore), Activity::Drink) => recall.water = Some(shore),
        (Subject::Prey { .. }, _) | (_, Activity::Graze | Activity::Feed) => {
            recall.food = Some(space.contain(position + object.offset));
        }
        (Subject::Place | Subject::Bearing, Activity::Travel) if animal.motive == Motive::Hunger => {
            recall.food.take_if(|food| space.distance(*food, position) < FOUND_GONE);
        }
        _ => {}
    }
}
