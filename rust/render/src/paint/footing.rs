//! How a body sits on a slope or in water.

use super::lens::{Lens, Spot};
use super::projection::{HALF_TILE, PIXELS_PER_HEIGHT, PIXELS_PER_TILE};
use super::sprite::{Drawn, Sprite, ramp};
use super::surface::slope;
use weald_session::Scene;
use weald_sim::Vec2;

/// A swimmer floats with its feet this share of its height under the surface.
const DRAUGHT: f32 = 0.52;
/// Antlers add height but no depth, so the draught is at most this share of its length.
const DEEPEST: f32 = 0.5;
/// A body follows the slope across the picture up to this gradient.
const MOST_SKEW: f32 = 0.34;

#[derive(Clone, Copy)]
pub(super) struct Footing {
    skew: f32,
    /// In tiles.
    water: f32,
}

impl Footing {
    pub fn at(scene: &dyn Scene, lens: &Lens, position: Vec2) -> Self {
        if lens.is_distant() {
            return Self { skew: 0.0, water: 0.0 };
        }
        let rise = if lens.has_hills() { slope(scene, position) } else { Vec2::ZERO };
        let skew = (rise.y - rise.x) * PIXELS_PER_HEIGHT / (2.0 * HALF_TILE.x);
        let shore = scene.shore_distance(position);
        let water = if shore < 0.0 { scene.water_depth(position) * ramp(0.0, -0.35, shore) } else { 0.0 };
        Self { skew: skew.clamp(-MOST_SKEW, MOST_SKEW), water }
    }

    /// The spot of a body that floats in water deeper than `draught` tiles.
    pub fn settle(self, spot: Spot, draught: f32) -> Spot {
        Spot { skew: self.skew, sunk: self.water.min(draught) * PIXELS_PER_HEIGHT * spot.scale, ..spot }
    }
}

/// How deep a swimmer's feet are. All three are in tiles.
pub(super) fn draught(length: f32, height: f32) -> f32 {
    (height * DRAUGHT).min(length * DEEPEST)
}

/// The rings that spread round a body in water. `luck` keeps neighbours out of step.
pub(super) fn ripples(spot: &Spot, length: f32, luck: f32) -> Option<Sprite> {
    (spot.sunk > 0.0).then(|| {
        let reach = Vec2::X * length * PIXELS_PER_TILE * spot.scale * 0.85;
        let rings = Sprite::stroke(Drawn::Ripples, spot, [spot.foot - reach, spot.foot + reach], reach.x);
        Sprite { tint: Vec2::new(1.0, luck), ..rings.faded(ramp(0.0, 5.0, spot.sunk)) }
    })
}
