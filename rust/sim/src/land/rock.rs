//! Rock: straight stretches with round ends, and the ridges that they make.

use crate::units::chance::rotation;
use crate::units::space::Space;
use glam::Vec2;

/// Lengths of a ridge's middle stretch and of its two arms.
const BAR: (f32, f32) = (3.5, 5.5);
const ARM: (f32, f32) = (1.5, 4.0);
/// An arm bends no further than square to the middle, so no ridge encloses any land.
const BEND_DEGREES: (f32, f32) = (-50.0, 90.0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rock {
    pub(super) middle: Vec2,
    /// From the middle to one end.
    pub(super) half: Vec2,
}

impl Rock {
    /// With the bank, this is more than the longest step, so nobody steps through.
    pub const RADIUS: f32 = 0.5;

    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self { middle: (from + to) / 2.0, half: (to - from) / 2.0 }
    }

    pub fn ends(&self) -> (Vec2, Vec2) {
        (self.middle - self.half, self.middle + self.half)
    }

    /// The way to a point from the nearest place on its spine.
    #[inline]
    pub fn outward(&self, space: Space, point: Vec2) -> Vec2 {
        let offset = space.offset(self.middle, point);
        offset - self.half * (offset.dot(self.half) / (self.half.length_squared() + 1e-9)).clamp(-1.0, 1.0)
    }

    /// Negative inside it.
    #[inline]
    pub fn distance(&self, space: Space, point: Vec2) -> f32 {
        self.outward(space, point).length() - Self::RADIUS
    }

    /// A way off it, for a point that is exactly on its spine.
    pub fn across(&self) -> Vec2 {
        self.half.perp().normalize_or(Vec2::X)
    }
}

/// A U, a Z or an arc inside a box, if it fits. `draw(n)` gives its nth value from 0 to 1.
pub(super) fn ridge(corner: Vec2, room: Vec2, draw: impl Fn(u32) -> f32) -> Option<[Rock; 3]> {
    let between = |(low, high): (f32, f32), nth| low + (high - low) * draw(nth);
    let along = rotation(360.0 * draw(0));
    let bar = along * between(BAR, 1);
    let first = rotation(-between(BEND_DEGREES, 2)).rotate(-along) * between(ARM, 3);
    let last = bar + rotation(between(BEND_DEGREES, 4)).rotate(along) * between(ARM, 5);
    let least = first.min(last).min(bar).min(Vec2::ZERO) - Rock::RADIUS;
    let most = first.max(last).max(bar).max(Vec2::ZERO) + Rock::RADIUS;
    let slack = room - (most - least);
    let origin = corner - least + slack * Vec2::new(draw(6), draw(7));
    let stretches = [(first, Vec2::ZERO), (Vec2::ZERO, bar), (bar, last)];
    (slack.min_element() >= 0.0)
        .then(|| stretches.map(|(from, to)| Rock::between(origin + from, origin + to)))
}
