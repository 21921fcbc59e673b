//! Gradient noise, which has none of the straight edges that value noise shows in a hillside.

use crate::tiles::Sheet;
use crate::units::chance::{hashed, rotation};
use glam::Vec2;

/// Smooth values from about −1 to 1. They repeat with a torus.
pub(super) struct Waves {
    slopes: Vec<Vec2>,
    period: i32,
    per_tile: f32,
    origin: Vec2,
}

impl Waves {
    /// `layer` tells apart the waves of one seed.
    pub fn new(sheet: Sheet, seed: u64, layer: u32, wavelength: f32) -> Self {
        let size = sheet.extent().max_element() as f32;
        let (period, per_tile) = match sheet.torus {
            true => {
                ((size / wavelength + 0.5).max(2.0) as u32, (size / wavelength + 0.5).max(2.0).floor() / size)
            }
            false => ((size / wavelength) as u32 + 4, 1.0 / wavelength),
        };
        let draw = |nth: u32, purpose: u32| hashed(seed, [nth, layer, 400 + purpose]);
        let slopes = (0..period * period).map(|nth| rotation(360.0 * draw(nth, 0))).collect();
        Self { slopes, period: period as i32, per_tile, origin: Vec2::new(draw(0, 1), draw(1, 1)) }
    }

    pub fn at(&self, point: Vec2) -> f32 {
        /// The most that a corner's slope adds is about the inverse of this.
        const GAIN: f32 = 1.6;
        let scaled = point * self.per_tile + self.origin;
        let (cell, within) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
        let corner = |x: i32, y: i32| {
            let nth =
                (cell.y + y).rem_euclid(self.period) * self.period + (cell.x + x).rem_euclid(self.period);
            self.slopes[nth as usize].dot(within - Vec2::new(x as f32, y as f32))
        };
        let ease = within.map(|share| share * share * share * (share * (6.0 * share - 15.0) + 10.0));
        let along = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x;
        let (top, bottom) = (along(0), along(1));
        GAIN * (top + (bottom - top) * ease.y)
    }
}
