//! Biting a host's player, and going round its zones.

use super::hunting::{LUNGE_REACH, LUNGE_SECONDS};
use super::plan::{Claims, Deed};
use super::steering;
use crate::senses::{Subject, Target};
use crate::state::{Bite, Focus, Individual, Pace, Presences, Response};
use crate::units::Activity;
use crate::units::time::{BEAT, seconds};
use glam::Vec2;

/// It passes a zone this far outside its edge.
const BERTH: f32 = 0.5;
/// What the way that it faces counts for in choosing a side, so that it does not dither before a zone.
const STEADINESS: f32 = 0.5;

/// It closes in, bites, and gathers itself for `hunting.lunge_seconds` before the next bite.
#[cold]
pub(super) fn plan_attack(
    me: &Individual,
    presence: u32,
    offset: Vec2,
    pace: Pace,
    claims: &mut Claims,
) -> Option<Deed> {
    let hunting = me.kind.hunting.as_ref()?;
    let facing = |activity, lasts: f32| {
        Deed::facing(me.now, activity, me.position + offset).lasting(seconds(lasts).max(BEAT))
    };
    Some(if me.animal.activity == Activity::Lunge {
        facing(Activity::Idle, hunting.lunge_seconds)
    } else if offset.length() <= LUNGE_REACH && !me.is_swimming() {
        claims.bites.push(Bite { presence, hunter: me.id(), species: me.population.species });
        facing(Activity::Lunge, LUNGE_SECONDS)
    } else if pace < Pace::Run {
        Deed::new(Activity::Stalk, steering::toward(me, offset, pace))
    } else {
        Deed::new(Activity::Chase, steering::toward(me, offset, pace)).lasting(BEAT)
    })
}

pub(crate) fn bite(bites: &[Bite], presences: &mut Presences) {
    presences.bites.extend_from_slice(bites);
}

/// A course that would enter a zone which it avoids is bent to pass it.
#[inline]
pub(super) fn keep_out(me: &Individual, presences: &Presences, aim: (Target, Pace), deed: Deed) -> Deed {
    if presences.is_empty() { deed } else { go_round(me, presences, aim, deed).unwrap_or(deed) }
}

#[cold]
fn go_round(
    me: &Individual,
    presences: &Presences,
    (target, pace): (Target, Pace),
    deed: Deed,
) -> Option<Deed> {
    (deed.course.speed > 0.0 && !me.animal.memory.is_steered()).then_some(())?;
    let (direction, length) = me.toward(deed.course.goal).normalize_and_length();
    let is_in_the_way = |&(centre, radius): &(Vec2, f32)| {
        let nearest = direction * direction.dot(centre).clamp(0.0, length);
        centre.length() >= radius && nearest.distance(centre) < radius
    };
    let (centre, radius) = (presences.met_with(me.population.species, Response::Avoid))
        .map(|zone| (me.toward(zone.at), zone.radius))
        .filter(is_in_the_way)
        .min_by(|a, b| (a.0.length() - a.1).total_cmp(&(b.0.length() - b.1)))?;

    let (inward, distance) = centre.normalize_and_length();
    let side = inward.perp_dot(direction + STEADINESS * me.population.bodies.heading(me.index)).signum();
    let sine = ((radius + BERTH) / distance).min(1.0);
    let tangent = inward.rotate(Vec2::new((1.0 - sine * sine).sqrt(), sine * side));
    let is_lost = target.subject != Subject::Bearing && target.offset.distance(centre) < radius;
    Some(Deed {
        course: steering::bearing(me, tangent, pace.max(Pace::Stroll)),
        focus: if is_lost { Focus::Nothing } else { deed.focus },
        lasts: deed.lasts.or(Some(2 * BEAT)),
        ..deed
    })
}
