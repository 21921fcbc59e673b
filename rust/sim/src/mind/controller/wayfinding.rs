//! Getting round rock and water by Bug2, with rays and whiskers alone.
//!
//! An animal heads for its goal until an obstacle is in the way. It follows the wall until it is back on
//! the line from that spot to its goal, and nearer; or until a ray shows open ground that is nearer still.
//! So each obstacle that it meets is nearer its goal than the last.

use super::{Intent, Pace, Pointer, Senses, timing};
use crate::state::{Detour, Landmark, Route};
use crate::units::Motive;
use crate::units::time::{Tick, seconds};
use glam::Vec2;

/// An obstacle this near is in the way.
pub(super) const TOUCH: f32 = 1.0;
/// Leaving a wall must bring it at least this much nearer to its goal.
const GAIN: f32 = 0.5;
/// It has gone right round when it comes within the first distance of where it began, from beyond the second.
const LOOP: (f32, f32) = (0.7, 2.5);
const SULK_SECONDS: f32 = 20.0;
/// Rays at 30°, 60° and 90° from the goal choose which way to go round.
const FAN: [Vec2; 3] = [Vec2::new(0.866, 0.5), Vec2::new(0.5, 0.866), Vec2::new(0.0, 1.0)];

impl Route {
    /// The route of one that is part of the way along a wall.
    pub fn along(side: Pointer, hit: Landmark, motive: Motive, since: Tick) -> Self {
        let goes_left = side == Pointer::WallLeft;
        let detour = Detour { motive, hit, since, goes_left, left_of_line: goes_left, strayed: false };
        Self { detour: Some(detour), given_up: None }
    }

    pub fn has_given_up_on(&self, intent: &Intent, now: Tick) -> bool {
        self.given_up.is_some_and(|(motive, until)| motive == intent.motive && now < until)
            && intent.pointer.has_an_end()
    }
}

/// Gives the same intent if its way is open, and otherwise points it along the wall.
#[inline]
pub(super) fn find_way(senses: &Senses, route: &mut Route, intent: Intent) -> Intent {
    if senses.instincts().wayfinding.is_none() {
        return intent;
    }
    route.detour.take_if(|detour| detour.motive != intent.motive && intent.motive != Motive::Tired);
    if intent.pace == Pace::Still {
        return intent;
    }
    if let Some(mut detour) = route.detour.take() {
        // A zig-zag changes with every step, so a fugitive keeps to its wall until it can run straight.
        let aim = if intent.motive == Motive::Fear { Pointer::Away } else { intent.pointer };
        if aim.has_an_end() && detour.is_hopeless(senses) {
            route.given_up = Some((intent.motive, senses.now() + seconds(SULK_SECONDS)));
        } else if !detour.is_over(senses, aim) && senses.feels_wall(detour.pointer()) {
            route.detour = Some(detour);
            return detour.steer(senses, intent);
        }
    }
    let path = path(senses, intent.pointer);
    match senses.ray(path) {
        None => intent,
        Some(free) if free > TOUCH => timing::short_of(senses, intent, free),
        Some(_) => route.detour.insert(Detour::begin(senses, intent.motive, path)).steer(senses, intent),
    }
}

/// All the way to a pointer's end, or a ray's length along a bare direction.
pub(crate) fn path(senses: &Senses, pointer: Pointer) -> Vec2 {
    senses.way(pointer) * if pointer.has_an_end() { 1.0 } else { senses.ray_reach() }
}

impl Detour {
    /// It takes the side on which a ray is open sooner, or else the one that turns it less.
    fn begin(senses: &Senses, motive: Motive, path: Vec2) -> Self {
        let ahead = path.normalize_or(Vec2::X) * senses.ray_reach();
        let is_open = |turn: Vec2| senses.ray(ahead.rotate(turn)).is_none();
        let sides = FAN.iter().map(|turn| (is_open(Vec2::new(turn.x, -turn.y)), is_open(*turn)));
        let goes_left = match sides.into_iter().find(|(left, right)| *left || *right) {
            // In a species with packs both of a pair seek each other. Left for one and right for the
            // other is the same end of the wall, and any other choice may have them circle it.
            _ if motive == Motive::Courtship && senses.instincts().pack.is_some() => senses.is_female(),
            Some((left, right)) if left != right => left,
            _ => path.perp_dot(senses.way(Pointer::Ahead)) < 0.0,
        };
        Self {
            motive,
            hit: senses.here(),
            since: senses.now(),
            goes_left,
            left_of_line: goes_left,
            strayed: false,
        }
    }

    fn pointer(&self) -> Pointer {
        if self.goes_left { Pointer::WallLeft } else { Pointer::WallRight }
    }

    fn steer(&self, senses: &Senses, intent: Intent) -> Intent {
        timing::along_a_wall(senses, Intent { pointer: self.pointer(), ..intent })
    }

    fn is_over(&mut self, senses: &Senses, aim: Pointer) -> bool {
        let (path, reach) = (path(senses, aim), senses.ray_reach());
        let (blocked, distance) = (senses.ray(path), path.length());
        if !aim.has_an_end() || distance <= reach && blocked.is_none() {
            return blocked.is_none();
        }
        let from_hit = -senses.way_back(self.hit);
        let line = from_hit + path;
        let left_of_line = line.perp_dot(from_hit) < 0.0;
        let crossed = std::mem::replace(&mut self.left_of_line, left_of_line) != left_of_line;
        let (free, gained) = (blocked.unwrap_or(reach), line.length() - distance);
        free > TOUCH + GAIN && ((crossed && gained > GAIN) || gained + free > TOUCH + 2.0 * GAIN)
    }

    fn is_hopeless(&mut self, senses: &Senses) -> bool {
        let patience =
            senses.instincts().wayfinding.as_ref().map_or(0, |rules| seconds(rules.patience_seconds));
        let from_hit = senses.way_back(self.hit).length();
        self.strayed |= from_hit > LOOP.1;
        (self.strayed && from_hit < LOOP.0) || senses.now() - self.since > patience
    }
}
