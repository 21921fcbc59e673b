//! Steering on land with layers: round whatever is in the way, and more slowly uphill or through water.

use crate::land::{Country, Underfoot, Way, Ways};
use crate::state::{Individual, Pace};
use crate::tiles::Cover;
use glam::Vec2;

/// How far ahead it must be open for an animal to hold a direction: when calm, and when hurried.
const ROOM_AHEAD: [f32; 2] = [1.0, 2.0];
/// A new direction must be open this much further, so that it lasts.
const SPARE_ROOM: f32 = 0.8;
/// It tries other directions in steps of 22.5°.
const NEXT_TRY: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);
const TRIES_EACH_WAY: usize = 8;
/// What going on as it faces is worth, beside going as it wishes. It keeps one that follows a wall from dithering.
const STEADINESS: f32 = 0.9;
/// Closer to an obstacle than this, there is no room to steer round a neighbour.
const ELBOW_ROOM: f32 = 0.6;
/// It judges the ground this far ahead, and by a shore does so again after this far.
const NEXT_STEP: f32 = 0.4;
const BY_A_SHORE: f32 = 0.8;
/// Shares of its speed.
const WADING: f32 = 0.55;
const IN_MARSH: f32 = 0.75;
/// What a slope of 1 adds to the time that a tile takes: going up, and going down.
const CLIMB: f32 = 1.2;
const DESCENT: f32 = 0.3;

/// The next stretch of an animal's way.
pub(super) struct Stretch {
    /// The offset of what it steers for.
    pub aim: Vec2,
    /// How far it can go before it must look again.
    pub good_for: f32,
    pub swerves: bool,
    /// In tiles a second.
    pub speed: f32,
}

/// `leg` is the part of the way that it can see, and `whole` is all of it, if it has an end.
/// `speed` is what it would make on level ground.
#[inline]
pub(super) fn stretch(
    me: &Individual,
    country: &Country,
    (leg, whole): (Vec2, Option<Vec2>),
    pace: Pace,
    speed: f32,
) -> Stretch {
    let (on_foot, own) = (&*country.on_foot, me.kind.ways.as_deref().unwrap_or(&country.on_foot));
    let room = match on_foot.least_room(me.position) {
        ..ELBOW_ROOM => on_foot.obstacle_distance(me.position),
        room => room,
    };
    // Only a hurry takes it straight into deep water. Otherwise it weighs a swim against the way round.
    let straight = if pace >= Pace::Run { own } else { on_foot };
    let (aim, mut good_for) = match whole {
        Some(whole) if straight.ray(me.position, whole).is_none() => (leg, f32::MAX),
        Some(whole) => match own.way_round(me.position, whole) {
            Way::Straight => (leg, f32::MAX),
            // It aims past the corner, so that it does not stop there.
            Way::Round(corner) => (corner.normalize_or(Vec2::X) * leg.length().max(2.0), corner.length()),
            Way::Barred => turn_aside(me, straight, leg, pace),
        },
        None if leg.length() < room => (leg, f32::MAX),
        None if room < 0.0 && pace < Pace::Run => (way_ashore(me), 2.0),
        None => turn_aside(me, straight, leg, pace),
    };
    let direction = aim.normalize_or_zero();
    let underfoot = country.underfoot(me.now.space.contain(me.position + direction * NEXT_STEP));
    if underfoot.is_near_a_shore && (pace >= Pace::Trot || room < ELBOW_ROOM) {
        good_for = good_for.min(BY_A_SHORE);
    }
    let swerves = !(0.0..ELBOW_ROOM).contains(&room);
    Stretch { aim, good_for, swerves, speed: speed_over(me, underfoot, direction, speed) }
}

pub(super) fn way_ashore(me: &Individual) -> Vec2 {
    me.toward(me.now.terrain.footing(me.position))
}

/// The open direction that is most like the one that it wishes for, and how long that will stay open.
fn turn_aside(me: &Individual, ways: &Ways, wish: Vec2, pace: Pace) -> (Vec2, f32) {
    let needed = ROOM_AHEAD[usize::from(pace >= Pace::Run)];
    let (wish, length) = (wish.normalize_or(Vec2::X), wish.length().max(needed + SPARE_ROOM));
    match ways.ray(me.position, wish * length) {
        None => return (wish * length, f32::MAX),
        Some(free) if free > needed => return (wish * length, free - needed),
        Some(_) => {}
    }
    let heading = me.population.bodies.heading(me.index);
    let mut sides = [(wish, NEXT_TRY), (wish, NEXT_TRY * Vec2::new(1.0, -1.0))];
    // In a pen with no open direction it takes the roomiest.
    let (mut best, mut aside) = ((0.0, f32::MIN), wish);
    for _ in 0..TRIES_EACH_WAY {
        for (direction, turn) in &mut sides {
            *direction = direction.rotate(*turn);
            let liking = direction.dot(wish) + STEADINESS * direction.dot(heading);
            if (needed + SPARE_ROOM, liking) > best {
                let free =
                    ways.ray(me.position, *direction * (needed + SPARE_ROOM)).unwrap_or(needed + SPARE_ROOM);
                if (free, liking) > best {
                    (best, aside) = ((free, liking), *direction);
                }
            }
        }
    }
    // The tries are coarse and shift with its wish, so one that is already going about that way holds its line.
    if heading.dot(aside) > NEXT_TRY.x && ways.ray(me.position, heading * (needed + SPARE_ROOM)).is_none() {
        return (heading * length, SPARE_ROOM);
    }
    match best.0 < needed {
        true => (aside * (best.0 / 2.0), f32::MAX),
        false => (aside * length, SPARE_ROOM),
    }
}

#[inline]
fn speed_over(me: &Individual, underfoot: Underfoot, direction: Vec2, speed: f32) -> f32 {
    let rise = underfoot.rise(direction);
    match (underfoot.cover, &me.kind.swimming) {
        (Cover::Water | Cover::Sea, Some(swimming)) => swimming.speed.min(speed),
        (Cover::Shallows, _) => speed * WADING,
        (Cover::Marsh, _) => speed * IN_MARSH,
        _ => speed / (1.0 + (CLIMB * rise).max(-DESCENT * rise)),
    }
}
