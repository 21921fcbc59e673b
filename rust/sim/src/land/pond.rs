//! One pond: an ellipse with a wavy shore. Every ray from its centre crosses the shore once,
//! so it has no islands and no enclosed bays.

use crate::units::chance::rotation;
use glam::Vec2;

/// The shore lies between 0.76 and 1 of the way out to the ellipse.
const MEAN_SHORE: f32 = 0.88;
const LOBES: [f32; 2] = [0.085, 0.035];
/// Animals that pass a pond aim at this multiple of its ellipse.
const BERTH: f32 = 1.15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pond {
    pub centre: Vec2,
    axis: Vec2,
    radii: Vec2,
    lobes: [Vec2; 2],
}

impl Pond {
    /// `draw(n)` gives the pond's nth value from 0 to 1.
    pub(super) fn new(centre: Vec2, radius: f32, draw: impl Fn(u32) -> f32) -> Self {
        Self {
            centre,
            axis: rotation(360.0 * draw(0)),
            radii: Vec2::new(radius, radius * (0.62 + 0.28 * draw(1))),
            lobes: [rotation(360.0 * draw(2)) * LOBES[0], rotation(360.0 * draw(3)) * LOBES[1]],
        }
    }

    /// No shore is further than this from the centre.
    pub fn radius(&self) -> f32 {
        self.radii.x
    }

    /// A vector in the space where the ellipse is the unit circle.
    fn squeeze(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.axis), self.axis.perp_dot(vector)) / self.radii
    }

    /// Tiles from the centre to the shore along a unit vector.
    fn reach(&self, outward: Vec2) -> f32 {
        let squeezed = self.squeeze(outward);
        let length = squeezed.length();
        self.shore_along(squeezed / length) / length
    }

    /// How far out to the ellipse the shore lies, along a unit vector of the squeezed space.
    #[inline]
    fn shore_along(&self, once: Vec2) -> f32 {
        let twice = once.rotate(once);
        let thrice = twice.rotate(once);
        MEAN_SHORE + thrice.dot(self.lobes[0]) + thrice.rotate(twice).dot(self.lobes[1])
    }

    /// Measured along the ray from the centre; negative in the water.
    pub fn shore_distance(&self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        offset.length() - self.reach(offset.normalize_or(Vec2::X))
    }

    /// The point `back` tiles from the shore, on the ray from the centre along `outward`.
    pub fn bank(&self, outward: Vec2, back: f32) -> Vec2 {
        let outward = outward.normalize_or(Vec2::X);
        self.centre + outward * (self.reach(outward) + back)
    }

    /// Whether a path is too short to come beside it.
    #[inline]
    pub fn is_beyond(&self, from: Vec2, path: Vec2) -> bool {
        let reach = self.radius() * BERTH + path.x.abs() + path.y.abs();
        from.distance_squared(self.centre) > reach * reach
    }

    /// Whether a point is no further out than those who pass keep.
    pub fn is_beside(&self, point: Vec2) -> bool {
        self.squeeze(point - self.centre).length_squared() <= BERTH * BERTH
    }

    /// Never more than the true distance to the line `back` tiles from the shore; negative inside that.
    #[inline]
    pub fn clearance(&self, point: Vec2, back: f32) -> f32 {
        let offset = point - self.centre;
        let squeezed = self.squeeze(offset);
        let length = squeezed.length() + 1e-9;
        let to_ellipse = (length - 1.0) * self.radii.y - back;
        if to_ellipse > 0.3 {
            return to_ellipse;
        }
        // No shore leans more than 60° from square to its ray.
        (offset.length() * (1.0 - self.shore_along(squeezed / length) / length) - back) * 0.5
    }

    /// If the pond lies across `path`, the direction that skirts it on the nearer side.
    /// A path that `ends_ashore` may come as close to the water as its end is.
    pub fn detour(&self, from: Vec2, path: Vec2, ends_ashore: bool) -> Option<Vec2> {
        let (start, path) = (self.squeeze(from - self.centre), self.squeeze(path));
        let approach = -start.dot(path);
        if approach <= 0.0 {
            return None;
        }
        let distance = start.length();
        let berth = BERTH.min(distance).min(if ends_ashore { (start + path).length() } else { BERTH });
        let closest = start + path * (approach / path.length_squared()).min(1.0);
        if closest.length() > berth - 0.03 {
            return None;
        }
        let sin = BERTH.min(distance) / distance;
        let tangent = Vec2::new((1.0 - sin * sin).sqrt(), sin.copysign(path.perp_dot(start))).rotate(-start);
        self.axis.rotate(tangent * self.radii).try_normalize()
    }
}
