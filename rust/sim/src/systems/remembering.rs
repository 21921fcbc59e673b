//! Keeps a wayfinding animal's remembered places up to date.

use super::plan::Finding;
use crate::senses::{Subject, Target};
use crate::settings::Wayfinding;
use crate::state::{Individual, Recall};
use crate::units::space::Space;
use crate::units::{Activity, Motive};
use glam::Vec2;

/// One that comes this near to its remembered food, and has none in view, forgets it.
const FOUND_GONE: f32 = 2.5;

/// `object` is what it is about to act on or set off for.
#[inline]
pub(super) fn plan_finding(me: &Individual, object: Target, activity: Activity, motive: Motive) -> Finding {
    match (object.subject, activity) {
        _ if me.kind.wayfinding.is_none() => Finding::Nothing,
        (Subject::Shore(shore), Activity::Drink) => Finding::Water(shore),
        (Subject::Prey { .. }, _) | (_, Activity::Graze | Activity::Feed) => {
            Finding::Food(me.now.space.contain(me.position + object.offset))
        }
        (Subject::Place | Subject::Bearing, Activity::Travel) if motive == Motive::Hunger => {
            Finding::NoFoodHere
        }
        _ => Finding::Nothing,
    }
}

pub(super) fn remember(
    recall: &mut Recall,
    rules: &Wayfinding,
    space: Space,
    position: Vec2,
    finding: Finding,
) {
    if recall.crumbs().first().is_none_or(|&last| space.distance(last, position) >= rules.crumb_spacing) {
        recall.drop_crumb(position);
    }
    match finding {
        Finding::Water(shore) => recall.water = Some(shore),
        Finding::Food(place) => recall.food = Some(place),
        Finding::NoFoodHere => _ = recall.food.take_if(|food| space.distance(*food, position) < FOUND_GONE),
        Finding::Nothing => {}
    }
}
